//! Cells that run on from line to line, with no regard for rows.

use std::sync::Arc;

use super::chunk::{Body, Found};
use super::window::Window;
use crate::alphabet::{is_any_blank, size_of_grid};
use crate::classify::{Class, Layout, Line, Row};
use crate::entry::Note;
use crate::format::Format;
use crate::passage::{MAX_CELLS, Token};

/// Nothing is wrapped more narrowly than this. Shorter lines are a grid's rows.
const NARROWEST: usize = 17;

/// Lines of digits and dots that add up to 81 cells. No more may follow, or these could be the
/// first rows of a large grid, or a damaged puzzle and the number of the next.
pub(super) fn nine(window: &mut Window) -> Option<Found> {
    if !window.options.allows(&[Format::Line, Format::Csv]) {
        return None;
    }
    let is_cell = |c: char| c == '.' || c.is_ascii_digit();
    let (mut row, mut end) = (Row::empty(&window.get(0)?.row.line), 0);
    while row.width() < 81 {
        let line = window.get(end)?;
        let (text, left) = (line.text(), 81 - row.width());
        let is_last = text.len() == left && end > 0;
        let is_wrapped =
            (NARROWEST..left).contains(&text.len()) && size_of_grid(text.len()).is_none();
        if !(is_last || is_wrapped) || !text.chars().all(is_cell) {
            return None;
        }
        row.cells.extend(Token::new(&line.row.line, text).unpacked());
        end += 1;
    }
    let more_follow = window.get(end).is_some_and(|line| {
        let first = line.text().split([' ', '\t', ',', ';']).next();
        first.is_some_and(|token| token.len() >= 9 && token.contains(is_cell))
    });
    (!more_follow).then(|| Found::one(Body::Line(row, Some(Note::Wrapped)), end))
}

/// A cell on each line, where a line of nothing or of spaces is a blank.
pub(super) fn one_cell_a_line(window: &mut Window) -> Option<Found> {
    if !window.options.allows(&[Format::Spaced]) {
        return None;
    }
    let is_cell = |line: &Arc<Line>| line.text().len() < 3 && !line.is_comment();
    let mut lines: Vec<_> =
        (0..MAX_CELLS).map_while(|index| window.get(index).filter(is_cell)).collect();
    let end = lines.len();
    // Where blanks are written out, an empty line is no cell.
    if lines.iter().any(|line| !line.raw.text.is_empty() && is_any_blank(line.text())) {
        lines.retain(|line| !line.raw.text.is_empty());
    }
    size_of_grid(lines.len())?;
    let clues = lines.iter().filter(|line| !is_any_blank(line.text())).count();
    let cells = lines.iter().map(|line| Token::new(&line.row.line, line.text())).collect();
    let row = Row { cells, layout: Layout::Spaced, ..Row::empty(&lines[0].row.line) };
    (clues >= 4).then(|| Found::one(Body::Line(row, None), end))
}

/// A box size, and then exactly as many cells as it needs, however they are wrapped.
pub(super) fn after_box_size(window: &mut Window, numbers_above: &[usize]) -> Option<Found> {
    let first = window.get(0)?;
    let Class::Numbers(numbers) = &first.class else { return None };
    let [box_size @ 2..=6] = numbers[..] else { return None };
    if numbers_above.len() >= 2 || !window.options.allows(&[Format::Spaced]) {
        return None;
    }
    let wanted = box_size.pow(4);
    let (mut row, mut end) = (Row { layout: Layout::Spaced, ..Row::empty(&first.row.line) }, 1);
    while end <= 2 * wanted
        && let Some(line) = window.get(end)
    {
        let tokens = line.text().split_whitespace().take(wanted + 1);
        let is_cell = |token: &str| {
            token.chars().count() == 1 || (token.parse::<i8>().is_ok() && token.len() == 2)
        };
        if !tokens.clone().all(is_cell) || line.text().contains('|') {
            break;
        } else if row.cells.is_empty() && tokens.clone().count() == box_size * box_size {
            return None; // Plain rows, whose faults can be named more exactly.
        }
        row.cells.extend(tokens.map(|token| Token::new(&line.row.line, token)));
        if row.width() > wanted {
            return None;
        }
        end += 1;
    }
    (row.width() == wanted).then(|| Found::one(Body::Line(row, None), end))
}
