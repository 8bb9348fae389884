//! Grids drawn with box lines.

use anstyle::Style;
use quadrille_formats::{Frame, escape};
use quadrille_sudoku::{Grid, Puzzle};
use unicode_width::UnicodeWidthStr;

use crate::style::{BLANK, CLUE, FILLED, paint};

/// Appends a grid with box lines. `cell` gives each cell's text, which is escaped, and its style.
pub(crate) fn draw(
    out: &mut String,
    puzzle: &Puzzle,
    color: bool,
    cell: impl Fn(usize) -> (String, Style),
) {
    let shape = puzzle.shape();
    let cells = (0..shape.cell_count()).map(cell);
    let cells: Vec<_> = cells.map(|(text, style)| (escape(&text).into_owned(), style)).collect();
    let width = cells.iter().map(|(text, _)| text.width()).max().unwrap_or(1);
    Frame::around(puzzle).draw(out, shape, width, |out, cell| {
        let (text, style) = &cells[cell];
        out.push_str(&" ".repeat(width - text.width()));
        out.push_str(&paint(text, *style, color));
    });
}

/// Appends a puzzle's clues, or one of its solutions, with the cells in `marked` standing out.
///
/// Without colour, brackets take its place: around the marked cells, or else around a solution's
/// clues.
pub(crate) fn draw_grid(
    out: &mut String,
    puzzle: &Puzzle,
    grid: &Grid,
    marked: (&[usize], Style),
    color: bool,
) {
    let (marked, mark_style) = marked;
    let bracket_clues = marked.is_empty() && grid != puzzle.clues();
    draw(out, puzzle, color, |cell| {
        let name = grid.get(cell).map_or(".", |value| puzzle.symbols().name(value));
        let is_clue = puzzle.clues().get(cell).is_some();
        let style = match grid.get(cell) {
            _ if marked.contains(&cell) => mark_style,
            None => BLANK,
            Some(_) if is_clue => CLUE,
            Some(_) => FILLED,
        };
        let text = if color || (marked.is_empty() && !bracket_clues) {
            name.into()
        } else if marked.contains(&cell) || (bracket_clues && is_clue) {
            format!("[{name}]")
        } else {
            format!(" {name} ")
        };
        (text, style)
    });
}
