//! From bytes to lines, and from those to whichever form the text is in.

use std::io::Read;

use super::document::{Document, LineFault, Located, ReadError};
use super::document::{MAX_LINE_BYTES, MAX_LINES, MAX_TEXT_BYTES};
use super::{knuth, list, table};
use crate::Matrix;

/// Reads a problem in Knuth's format, or a table of 0s and 1s.
///
/// Beyond what Knuth's programs read, it accepts long names and colours, `//` comments, a
/// byte-order mark, and colours, multiplicities and costs together.
///
/// Almost any text is legal in his format, so three kinds are refused although his programs take
/// them: a lone item line, items between brackets, and a text that is another problem when read as
/// a table. A bar on the item line shows that the last two are meant.
pub fn read(source: impl Read) -> Result<Document, ReadError> {
    let mut text = Vec::new();
    source.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut text)?;
    if text.len() > MAX_TEXT_BYTES {
        return Err(ReadError::TooLong);
    }
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text);
    check_lines(text)
        .and_then(|()| any_form(text))
        .map_err(|(line, fault)| ReadError::Bad { line, fault })
}

/// The lines that are not blank, trimmed, each with its number.
fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> + Clone {
    let numbered = (1..).zip(text.split(|&byte| byte == b'\n'));
    // A lone carriage return ends a line too.
    let parts = numbered.flat_map(|(number, line)| {
        line.split(|&byte| byte == b'\r').map(move |part| (number, part.trim_ascii()))
    });
    parts.filter(|(_, line)| knuth::words(line).next().is_some())
}

fn check_lines(text: &[u8]) -> Result<(), Located> {
    for (count, (number, line)) in (1..).zip(lines(text)) {
        if line.contains(&0) {
            return Err((number, LineFault::NotText));
        } else if count > MAX_LINES || line.len() > MAX_LINE_BYTES {
            return Err((number, LineFault::TooLarge));
        }
    }
    Ok(())
}

fn any_form(text: &[u8]) -> Result<Document, Located> {
    let content = || lines(text).filter(|(_, line)| !knuth::is_comment(line));
    let Some((first_number, first_line)) = content().next() else {
        return Err((1, LineFault::NoItems));
    };
    let as_knuth = knuth::read(lines(text));
    if as_knuth.is_ok() && first_line.contains(&b'|') {
        return as_knuth;
    }
    let as_table =
        if list::begins(first_line) { Some(list::read(content())) } else { table::read(content()) };
    match (as_knuth, as_table) {
        (Ok(knuth), Some(Ok(table)))
            if !is_same(knuth.problem.matrix(), table.problem.matrix()) =>
        {
            Err((first_number, LineFault::Ambiguous))
        }
        (Ok(document), _) | (Err(_), Some(Ok(document))) => Ok(document),
        // Both readers failed. The one that got further into the text has the better message.
        (Err(knuth), Some(Err(table))) if table.0 >= knuth.0 => Err(table),
        (Err(fault), _) => Err(fault),
    }
}

fn is_same(one: &Matrix, other: &Matrix) -> bool {
    (one.item_count(), one.option_count()) == (other.item_count(), other.option_count())
        && one.options().all(|option| one.items(option) == other.items(option))
}
