//! Small pieces of wording that every crate with something to say needs.

use std::borrow::{Borrow, Cow};
use std::fmt::Display;

/// `1 row`, `2 rows`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `a`, `a and b` or `a, b and c`, where the `conjunction` is "and".
pub fn joined<S: Borrow<str>>(items: &[S], conjunction: &str) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => {
            format!("{} {conjunction} {}", rest.join(", "), last.borrow())
        }
        _ => items.concat(),
    }
}

/// The text with a capital as its first letter.
pub fn capitalised(text: &str) -> String {
    let mut rest = text.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}

/// A spreadsheet takes a field that starts with one of these for a formula, even in quotes.
pub const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// Makes one line of anybody's text safe for a terminal: control characters (other than tab) and
/// those that reorder text are spelled out, as in `\u{1b}`.
pub fn escape(text: &str) -> Cow<'_, str> {
    spell_out(text, |c| {
        (c.is_control() && c != '\t')
            || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    })
}

/// Makes a text fit for a picture: the characters that have no shape, or that XML forbids, are
/// spelled out.
pub fn visible(text: &str) -> Cow<'_, str> {
    spell_out(text, |c| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'))
}

/// A text as the content of an XML element, in which it is [`visible`] and cannot be markup.
pub fn xml_text(text: &str) -> String {
    visible(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn spell_out(text: &str, is_unsafe: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&is_unsafe) {
        return text.into();
    }
    let mut safe = String::new();
    for c in text.chars() {
        if is_unsafe(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe.into()
}
