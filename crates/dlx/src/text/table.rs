//! Reading a table of 0s and 1s, with a column for each item and a row for each option.
//!
//! The first line may be a row, the number of columns, or their names. Only a comparison with the
//! second line shows which.

use super::document::{Document, LineFault, Located, quote};
use super::knuth::{self, number, words};
use crate::ItemId;

/// Reads lines that are neither blank nor comments. `None` if they are not meant as a table.
pub(super) fn read<'a>(
    lines: impl Iterator<Item = (usize, &'a [u8])> + Clone,
) -> Option<Result<Document, Located>> {
    // A spreadsheet saves an empty row as its separators.
    let mut lines =
        lines.filter(|(_, text)| !text.iter().all(|byte| b",;".contains(byte))).peekable();
    let (first_number, first_text) = lines.next()?;
    let (second_number, second_text) = *lines.peek().unwrap_or(&(first_number, first_text));
    let (first, second) = (cells(first_text), cells(second_text));

    let could_be_row = first.iter().all(|cell| bit(cell).is_some());
    let has_corner = first.len() > 1 && matches!(&first[0][..], b"" | b"option");
    // A name and one entry would do for a row, but is more likely a faulty option.
    let entries = second.iter().filter(|cell| is_entry(cell)).count();
    let has_second_row =
        lines.peek().is_some() && (2 * entries > second.len() || (has_corner && entries > 0));
    if !could_be_row && !has_second_row {
        return None;
    }
    let is_row = could_be_row && (!has_second_row || number(first_text) != Some(second.len()));
    // One damaged entry must not turn a column into names, so every row has to look named.
    let looks_named = |(_, text)| !is_entry(&cells(text)[0]);
    let named_rows = !is_row && (has_corner || lines.clone().all(looks_named));
    let width = second.len() - usize::from(named_rows);

    let table = match number(first_text) {
        _ if is_row => Table::numbered(first.len()),
        Some(expected) if expected != width => {
            return Some(Err((second_number, LineFault::RowLength { found: width, expected })));
        }
        Some(_) => Table::numbered(width),
        None => {
            Table::named(&first[usize::from(has_corner || (named_rows && first.len() > width))..])
        }
    };
    let rows = is_row.then_some((first_number, first_text)).into_iter().chain(lines);
    Some(
        table.map_err(|fault| (first_number, fault)).and_then(|table| {
            table.fill(rows.map(|(number, text)| (number, cells(text))), named_rows)
        }),
    )
}

pub(super) type Cells = Vec<Vec<u8>>;

/// A table that has its columns.
pub(super) struct Table(knuth::Reader);

impl Table {
    pub(super) fn numbered(columns: usize) -> Result<Self, LineFault> {
        Self::named(&(1..=columns).map(|column| column.to_string().into_bytes()).collect::<Cells>())
    }

    fn named(names: &[Vec<u8>]) -> Result<Self, LineFault> {
        let mut reader = knuth::Reader::default();
        reader.item_line(names.iter().map(Vec::as_slice), |name| !name.is_empty())?;
        Ok(Self(reader))
    }

    /// Adds the rows, each with the number of its line.
    pub(super) fn fill(
        mut self,
        rows: impl Iterator<Item = (usize, Cells)>,
        named_rows: bool,
    ) -> Result<Document, Located> {
        for (line, cells) in rows {
            let (name, cells) = cells.split_at(usize::from(named_rows));
            self.row(line, name.first(), cells).map_err(|fault| (line, fault))?;
        }
        Ok(self.0.finish())
    }

    fn row(
        &mut self,
        line: usize,
        name: Option<&Vec<u8>>,
        cells: &[Vec<u8>],
    ) -> Result<(), LineFault> {
        let reader = &mut self.0;
        let (found, expected) = (cells.len(), reader.items.len());
        if found != expected {
            return Err(LineFault::RowLength { found, expected });
        }
        let mut entries = Vec::new();
        for (column, cell) in cells.iter().enumerate() {
            let item = ItemId::new(column);
            match (bit(cell), colour(cell)) {
                (Some(false), _) => {}
                (Some(true), _) => entries.push((item, None)),
                (_, Some(colour)) if !reader.matrix.is_primary(item) => {
                    entries.push((item, Some(reader.colour(colour))));
                }
                _ => return Err(LineFault::BadEntry { column: column + 1, entry: quote(cell) }),
            }
        }
        let items = entries.iter().map(|(item, _)| reader.items[item.index()].as_bytes());
        let label = name.cloned().unwrap_or_else(|| items.collect::<Vec<_>>().join(&b' '));
        reader.push(line, &entries, 0, &label)
    }
}

/// `0` or `1`, also as NumPy and spreadsheets write them: `1.`, `1.000e+00`, `True`.
fn bit(cell: &[u8]) -> Option<bool> {
    match cell {
        b"0" | b"False" | b"FALSE" | b"false" => Some(false),
        b"1" | b"True" | b"TRUE" | b"true" => Some(true),
        [digit @ (b'0' | b'1'), b'.', fraction @ ..] => {
            let fraction = fraction.strip_suffix(b"e+00").unwrap_or(fraction);
            fraction.iter().all(|&byte| byte == b'0').then_some(*digit == b'1')
        }
        _ => None,
    }
}

/// The colour in `1:COLOUR`.
fn colour(cell: &[u8]) -> Option<&[u8]> {
    cell.strip_prefix(b"1:").filter(|colour| !colour.is_empty())
}

fn is_entry(cell: &[u8]) -> bool {
    bit(cell).is_some() || colour(cell).is_some()
}

/// The cells of a line that is not empty: CSV if it has a comma or a semicolon, or else words, or
/// else bare digits.
fn cells(line: &[u8]) -> Cells {
    if line.iter().all(|byte| b"01".contains(byte)) {
        return line.iter().map(|&digit| vec![digit]).collect();
    } else if !line.iter().any(|byte| b",;".contains(byte)) {
        return words(line).map(<[u8]>::to_vec).collect();
    }
    let (mut cells, mut cell, mut quoted) = (Vec::new(), Vec::new(), false);
    for (at, &byte) in line.iter().enumerate() {
        quoted ^= byte == b'"';
        match byte {
            b',' | b';' if !quoted => cells.push(std::mem::take(&mut cell)),
            // Of two quotation marks within a quoted cell, the second is text.
            b'"' if !(quoted && line[..at].ends_with(b"\"")) => {}
            _ => cell.push(byte),
        }
    }
    // A separator at the end of the line begins no cell.
    if !cell.is_empty() || cells.is_empty() {
        cells.push(cell);
    }
    cells.iter().map(|cell| cell.trim_ascii().to_vec()).collect()
}
