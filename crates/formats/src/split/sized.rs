//! The sized format: the size, the symbols, then the rows. Its symbols may be any tokens, so it
//! goes by the words of each line, and not by the line's class.

use std::sync::Arc;

use quadrille_sudoku::Shape;

use super::chunk::{Body, Found, Sized};
use super::window::Window;
use crate::alphabet::is_blank;
use crate::classify::{Class, Layout, Line};
use crate::format::Format;
use crate::passage::{MAX_CELLS, Token};
use crate::text::plain;

/// A line that holds anything.
struct Words {
    index: usize,
    line: Arc<Line>,
    words: Vec<Token>,
}

/// The first such line from `index` on.
fn next_words(window: &mut Window, index: usize) -> Option<Words> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\x1A');
    let mut lines = (index..).map_while(|index| Some((index, window.get(index)?)));
    lines.find_map(|(index, line)| {
        let words = line.raw.text.split(is_gap).filter(|word| !word.is_empty()).take(MAX_CELLS);
        let words: Vec<_> = words.map(|word| Token::new(&line.raw, word)).collect();
        (!words.is_empty()).then_some(Words { index, line, words })
    })
}

/// The size and the symbols, if the line at `index` is a lone number and symbols follow it.
fn header(window: &mut Window, index: usize) -> Option<(usize, Words)> {
    let line = window.get(index).filter(|_| window.options.allows(&[Format::Sized]))?;
    let size = usize::from(line.text().parse::<u8>().ok()?);
    if line.text().starts_with(['0', '+']) {
        return None;
    }
    let symbols = next_words(window, index + 1)?;
    if window.options.from == Some(Format::Sized) {
        return Some((size, symbols));
    }

    let names: Vec<_> = symbols.words.iter().take(100).map(|name| plain(name.text())).collect();
    if names.len() < 2 || names.iter().any(|name| name == "-") {
        return None;
    }
    let are_distinct = (0..names.len()).all(|at| !names[..at].contains(&names[at]));
    let are_symbols = are_distinct && !names.iter().any(|name| is_blank(name));
    let (row, class) = (&symbols.line.row, &symbols.line.class);
    let is_header = (are_symbols && names.len() == size) || {
        // The symbols are faulty or unusual. It is still a header if a whole grid follows them.
        let mut next = symbols.index + 1;
        let mut is_row = |_| {
            let row = next_words(window, next).filter(|row| row.words.len() == size);
            row.inspect(|row| next = row.index + 1).is_some()
        };
        let grid_follows = (4..=64).contains(&size) && (0..size).all(&mut is_row) && !is_row(size);
        let is_cells = matches!(class, Class::Cells | Class::Numbers(_));
        let is_list =
            matches!(class, Class::Cells) && row.layout == Layout::Spaced && row.bars.is_empty();
        (grid_follows && (names.len() == size || is_cells))
            || (are_symbols && is_list && names.len() != size * size && names.len() == row.width())
    };
    is_header.then_some((size, symbols))
}

pub(super) fn starts_at(window: &mut Window, index: usize) -> bool {
    header(window, index).is_some()
}

/// Splits off the puzzle that starts the window, with any surplus rows.
pub(super) fn split(window: &mut Window) -> Option<Found> {
    let (size, symbols) = header(window, 0)?;
    let (mut rows, mut end) = (Vec::new(), symbols.index + 1);
    while let Some(next) = next_words(window, end)
        && belongs(window, &next, &symbols.words, size, rows.len(), next.index > end)
    {
        end = next.index + 1;
        if rows.len() <= size.min(Shape::MAX_SIZE) {
            rows.push(next.words);
        }
    }
    let size_line = window.raw(0)?;
    Some(Found::one(Body::Sized(Sized { size, size_line, symbols: symbols.words, rows }), end))
}

/// Whether a line is a row, sound or not, of the puzzle that has so many `rows` above it.
fn belongs(
    window: &mut Window,
    next: &Words,
    symbols: &[Token],
    size: usize,
    rows: usize,
    is_after_gap: bool,
) -> bool {
    let is_cell = |word: &Token| {
        plain(word.text()) == "-" || symbols.iter().any(|name| name.text() == word.text())
    };
    let is_own = next.words.iter().all(is_cell);
    let is_row = is_own || matches!(next.line.class, Class::Cells | Class::Numbers(_));
    if starts_at(window, next.index) {
        return false;
    } else if !is_own
        && !matches!(
            next.line.class,
            Class::Cells | Class::Numbers(_) | Class::Prose | Class::Frame | Class::Dashes
        )
    {
        return rows < size
            && next.words.len() == size
            && !matches!(next.line.class, Class::Declaration(_));
    } else if !is_after_gap && rows < size {
        return true;
    }
    // The rows from this one up to the next gap; or, if this puzzle is complete, across gaps.
    let (mut alike, mut index) = (1, next.index + 1);
    while alike < size
        && let Some(other) = next_words(window, index)
    {
        let is_frame = matches!(other.line.class, Class::Frame);
        let is_cells =
            matches!(other.line.class, Class::Cells | Class::Numbers(_)) && other.index == index;
        if (rows < size && other.index > index)
            || !(is_frame || is_cells || other.words.len() == next.words.len())
            || starts_at(window, other.index)
        {
            break;
        }
        (alike, index) = (alike + usize::from(!is_frame), other.index + 1);
    }
    if rows < size {
        // After a gap, rows go on only if they do not overrun the grid by much.
        (is_own || next.words.len() == size || (is_row && 2 * next.words.len() >= size))
            && (rows + alike <= size + 1 || (is_own && rows == 0))
    } else {
        // Prose and other puzzles may follow the grid. A few more rows may not.
        let is_surplus =
            is_own || next.words.len() == size || (!is_after_gap && next.words.len() > 2);
        is_row && is_surplus && (2 * alike <= size || (is_own && !is_after_gap))
    }
}
