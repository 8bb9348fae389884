//! Small services for text: making it plain for the reader, and safe for whoever is shown it.

use std::borrow::Cow;

pub(crate) use quadrille_sudoku::words::counted;
pub use quadrille_sudoku::words::escape;

/// The most fields of a line that are read, which is more than any puzzle has cells.
const MAX_FIELDS: usize = 5000;

/// The starts of a formula, and those that the reader would take for quoting.
const GUARDED_STARTS: [char; 6] = ['=', '+', '-', '@', '"', '\''];

/// JSON in which the characters that [`escape`] spells out are spelled out in JSON's own way.
///
/// # Panics
/// If the value has no JSON, as a map whose keys are lists has none.
pub fn json_text(value: &impl serde::Serialize) -> String {
    let text = serde_json::to_string(value).expect("records have strings for keys");
    if text.bytes().all(|byte| byte < 0x7F) || escape(&text) == text {
        return text;
    }
    let spell = |c: char| match escape(c.encode_utf8(&mut [0; 4])).starts_with("\\u") {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.into(),
    };
    text.chars().map(spell).collect()
}

/// The start of a text, if it is too long for a message.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// Where `part`, a slice of `whole`, starts.
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// The number of line feeds in a text.
pub(crate) fn count_lines(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

/// Undoes what word processors and input methods do to a grid.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.ends_with('\x1A') {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.trim_end_matches('\x1A').chars() {
        match c {
            '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{AD}' => {}
            '…' => plain.push_str("..."),
            '‐'..='―' | '−' => plain.push('-'),
            '·' | '•' | '∙' | '⋅' | '・' | '□' => plain.push('.'),
            '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' | '‖' => plain.push('|'),
            '“' | '”' | '„' => plain.push('"'),
            '‘' | '’' => plain.push('\''),
            '！'..='～' => plain.extend(char::from_u32(c as u32 - 0xFEE0)),
            _ if c != '\t' && c.is_whitespace() => plain.push(' '),
            _ => plain.push(c),
        }
    }
    plain.into()
}

/// Rewrites cells such as `5.000000e+00`, which numerical programs save, as whole numbers.
pub(crate) fn whole_numbers(text: &str) -> Cow<'_, str> {
    let has_exponent = text.contains("+0") && text.contains(['e', 'E']);
    if !has_exponent && text.matches(".00").nth(3).is_none() {
        return text.into();
    }
    let separators = [' ', '\t', ',', ';', '"'];
    let mut whole = String::new();
    for part in text.split_inclusive(separators) {
        let token = part.trim_end_matches(separators);
        let decimal = token.contains(['.', '+'])
            && matches!(
                token.as_bytes(),
                [b'0'..=b'9', b'.' | b'e' | b'E', ..] | [b'1'..=b'3', b'0'..=b'9', b'.', ..]
            );
        match token.parse::<f64>() {
            Ok(number) if decimal && number.fract() == 0.0 && number <= 36.0 => {
                whole += &format!("{number}{}", &part[token.len()..]);
            }
            _ => whole += part,
        }
    }
    whole.into()
}

/// A number from 0 as letters: `a` to `z`, and then `aa`, `ab` and so on.
pub(crate) fn letters(number: usize) -> String {
    let mut text = (number / 26).checked_sub(1).map_or(String::new(), letters);
    text.push(char::from(b'a' + (number % 26) as u8));
    text
}

/// The fields of one line of CSV, unquoted, each with the bytes of the line that it came from.
pub(crate) fn csv_fields(line: &str, delimiter: char) -> Vec<(&str, Cow<'_, str>)> {
    let parts = line.split(delimiter).take(MAX_FIELDS).map(str::trim);
    // Without quotes the two agree, and a CSV reader takes far longer to set up than a line to read.
    if !line.contains('"') {
        return parts.map(|part| (part, part.into())).collect();
    }
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).delimiter(delimiter as u8).trim(csv::Trim::All);
    let record = builder.from_reader(line.as_bytes()).into_records().next();
    let record = record.and_then(Result::ok).unwrap_or_default();
    // A quote after a space is not CSV's own, and is left in the field.
    let bare = |field: &str| unquote(field, '"').to_owned().into();
    parts.zip(record.iter().map(bare)).collect()
}

/// A line that may have been saved as the first field of a spreadsheet's row.
pub(crate) fn lone_field(line: &str) -> Cow<'_, str> {
    let line = line.trim();
    let bare = line.trim_end_matches([',', ';']);
    match bare.starts_with('"') && bare.ends_with('"') {
        true => csv_fields(bare, '\0').pop().map_or(line.into(), |(_, field)| field),
        false => line.into(),
    }
}

pub(crate) fn unquote(text: &str, quote: char) -> &str {
    text.strip_prefix(quote).and_then(|text| text.strip_suffix(quote)).map_or(text, str::trim)
}

/// Text for one field of a table. A spreadsheet takes a field that starts with `=`, `+`, `-` or `@`
/// for a formula, even in quotes, so that gets an apostrophe, which the reader drops again.
pub(crate) fn table_field(text: &str) -> String {
    let text = escape(text);
    if text.starts_with(GUARDED_STARTS) { format!("'{text}") } else { text.into() }
}

/// Undoes [`table_field`].
pub(crate) fn without_apostrophe(field: &str) -> &str {
    field.strip_prefix('\'').filter(|rest| rest.starts_with(GUARDED_STARTS)).unwrap_or(field)
}
