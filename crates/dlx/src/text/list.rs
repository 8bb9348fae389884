//! Reading rows of 0s and 1s in square brackets, as Python and NumPy print them:
//! `[[0, 1], [1, 0]]`, `m = np.array([[0, 1], [1, 0]])`, or a row in brackets on each line.

use super::document::{Document, LineFault, Located};
use super::knuth::words;
use super::table::{Cells, Table};

/// Whether a text with this first line is meant as a list.
pub(super) fn begins(line: &[u8]) -> bool {
    let Some(bracket) = line.iter().position(|&byte| byte == b'[') else { return false };
    matches!(line[..bracket].trim_ascii_end(), [] | [.., b'=' | b'('])
}

/// Reads lines that are neither blank nor comments.
pub(super) fn read<'a>(
    lines: impl Iterator<Item = (usize, &'a [u8])>,
) -> Result<Document, Located> {
    let rows = rows(lines)?;
    let (line, first) = &rows[0];
    let table = Table::numbered(first.len()).map_err(|fault| (*line, fault))?;
    table.fill(rows.into_iter(), false)
}

/// Where the reader stands.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Start,
    InRow,
    BetweenRows,
    End,
}

/// The rows, of which there is at least one, each with the line on which it begins.
fn rows<'a>(
    lines: impl Iterator<Item = (usize, &'a [u8])>,
) -> Result<Vec<(usize, Cells)>, Located> {
    let (mut rows, mut row) = (Vec::new(), (1, Cells::new()));
    let (mut place, mut has_outer_list, mut last_line) = (Place::Start, false, 1);
    for (number, line) in lines {
        last_line = number;
        for piece in line.split_inclusive(|byte| b"[]".contains(byte)) {
            let (text, bracket) = match piece {
                [text @ .., bracket @ (b'[' | b']')] => (text, Some(*bracket)),
                text => (text, None),
            };
            let mut entries = text.split(|&byte| byte == b',').flat_map(words);
            let is_harmless =
                |word: &[u8]| matches!(word, b")" | b");" | b";") || word.starts_with(b"dtype=");
            match place {
                Place::Start => {}
                Place::InRow => row.1.extend(entries.map(<[u8]>::to_vec)),
                _ if entries.all(is_harmless) => {}
                _ => return Err((number, LineFault::BadList)),
            }
            place = match (place, bracket) {
                (_, None) => place,
                (Place::Start | Place::BetweenRows, Some(b'[')) => {
                    row.0 = number;
                    Place::InRow
                }
                // The first bracket turns out to have opened the list of rows.
                (Place::InRow, Some(b'['))
                    if !has_outer_list && rows.is_empty() && row.1.is_empty() =>
                {
                    (has_outer_list, row.0) = (true, number);
                    Place::InRow
                }
                (Place::InRow, Some(b']')) if !row.1.is_empty() => {
                    rows.push(std::mem::take(&mut row));
                    Place::BetweenRows
                }
                (Place::BetweenRows, Some(b']')) if has_outer_list => Place::End,
                _ => return Err((number, LineFault::BadList)),
            };
        }
    }
    let end = if has_outer_list { Place::End } else { Place::BetweenRows };
    if place == end { Ok(rows) } else { Err((last_line, LineFault::BadList)) }
}
