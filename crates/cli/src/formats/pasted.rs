//! A 9×9 line as it arrives when pasted: wrapped over a few lines, or with commas between its rows.

use std::rc::Rc;

use super::draft::Draft;
use super::row::{Cell, offset_in};
use super::source::{Cursor, Passage, Source};
use super::{Format, size_of_grid};

/// Nothing is wrapped more narrowly than this. Shorter lines are a grid's rows.
const NARROWEST: usize = 17;

/// Reads such a puzzle, if one starts on `line`, which ends at `next`.
pub(super) fn read(source: &mut Source, line: &Rc<Passage>, next: Cursor) -> Option<Draft> {
    let draft = |pieces: Vec<Cell>| {
        let cells = pieces.iter().flat_map(Cell::unpacked).collect();
        Draft { packed: true, ..Draft::new(cells, Format::Line) }
    };
    joined_rows(line).map(draft).or_else(|| {
        let notes = vec!["lines that add up to 81 cells are read as one wrapped puzzle".into()];
        Some(Draft { notes, ..draft(wrapped(source, line, next)?) })
    })
}

/// Nine rows of nine cells, with commas or semicolons between them.
fn joined_rows(line: &Rc<Passage>) -> Option<Vec<Cell>> {
    let fields = line.text.trim().trim_end_matches([',', ';']).split([',', ';']);
    let row = |field| piece(line, field).filter(|row| row.text.len() == 9);
    let rows: Vec<Cell> = fields.take(10).map(row).collect::<Option<_>>()?;
    // Where every digit stands in its own place, these are the pencil marks of one row.
    let is_marks = |row: &Cell| row.text.bytes().zip(b'1'..).all(|(b, own)| b == own || b <= b'0');
    (rows.len() == 9 && !rows.iter().all(is_marks)).then_some(rows)
}

/// Lines that add up to 81 cells. No more may follow, or these could be the first rows of a large
/// grid, or a damaged puzzle and the number of the next.
fn wrapped(source: &mut Source, line: &Rc<Passage>, mut end: Cursor) -> Option<Vec<Cell>> {
    let mut pieces = vec![piece(line, &line.text)?];
    let mut count = pieces[0].text.len();
    while count < 81 {
        pieces.last().filter(|last| {
            last.text.len() >= NARROWEST && size_of_grid(last.text.len()).is_none()
        })?;
        let line = source.line(&mut end)?;
        pieces.push(piece(&line, &line.text)?);
        count += line.text.trim().len();
    }
    if count > 81 || pieces.len() == 1 {
        return None;
    }
    let is_cells = |line: Rc<Passage>| {
        let first = line.text.split([' ', '\t', ',', ';']).find(|token| !token.is_empty());
        first.is_some_and(|token| token.len() >= 9 && token.contains(is_cell))
    };
    if source.line(&mut { end }).is_some_and(is_cells) {
        return None;
    }
    source.at = end;
    Some(pieces)
}

/// `text`, a part of `line`, if it is nothing but digits and dots.
fn piece(line: &Rc<Passage>, text: &str) -> Option<Cell> {
    let text = text.trim();
    let is_piece = (1..=81).contains(&text.len()) && text.chars().all(is_cell);
    is_piece.then(|| Cell::new(text, line, offset_in(&line.text, text)))
}

fn is_cell(c: char) -> bool {
    c == '.' || c.is_ascii_digit()
}
