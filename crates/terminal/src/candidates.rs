//! What each blank cell can hold, as a drawing or a list.

use std::fmt::Write;

use anstyle::Style;
use quadrille_api::{Listed, Outcome, Record};
use quadrille_formats::{Format, Frame, escape};
use quadrille_logic::{Board, Deduction, Placement};
use quadrille_sudoku::{Puzzle, Symbols};
use unicode_width::UnicodeWidthStr;

use crate::report::{Job, Report};
use crate::style::{CLUE, FAULT, FILLED, HIGHLIGHT, paint};

/// The largest grid whose candidates fit across a usual terminal.
pub(crate) const MAX_DRAWN: usize = 9;

/// Writes the grid with its candidates, or else a line for each blank cell.
pub fn write(report: &mut Report, job: &Job, record: &Record<Option<Listed>>, as_list: bool) {
    let (puzzle, shape) = (&record.puzzle, record.puzzle.shape());
    report.begin(job.index, Format::Marks);
    let Some(board) = record.detail.as_ref().map(|listed| &listed.board) else {
        return report.line(Outcome::Undecided.words());
    };
    if as_list {
        let blanks = (0..shape.cell_count()).filter(|&cell| puzzle.clues().get(cell).is_none());
        return list(&mut report.text, board, puzzle.symbols(), blanks);
    }
    draw(&mut report.text, board, puzzle, None, report.screen.color);
    if report.screen.is_terminal && shape.size() > MAX_DRAWN {
        report.note("if the grid is too wide, use --list or a pager such as less -S");
    }
}

/// Appends a line for each cell: its name, then its candidates.
pub(crate) fn list(
    out: &mut String,
    board: &Board,
    symbols: &Symbols,
    cells: impl Iterator<Item = usize>,
) {
    for cell in cells {
        let _ = write!(out, "{}:", board.shape().cell_name(cell));
        for value in board.candidates(cell).iter() {
            let _ = write!(out, " {}", escape(symbols.name(value)));
        }
        out.push('\n');
    }
}

/// Appends the grid with its candidates. A step's cells and the candidates that it removes stand
/// out; without colour, the cells are in brackets and the candidates in parentheses.
pub(crate) fn draw(
    out: &mut String,
    board: &Board,
    puzzle: &Puzzle,
    step: Option<&Deduction>,
    color: bool,
) {
    let symbols = puzzle.symbols();
    let pattern = step.map(Deduction::cells).unwrap_or_default();
    let removed = step.map_or(&[][..], |step| &step.eliminations);
    let joint = if symbols.iter().all(|name| name.chars().count() == 1) { "" } else { "," };
    let spans = |cell: usize| -> Vec<(String, Style)> {
        if let Some(value) = board.grid().get(cell) {
            return vec![(format!("<{}>", escape(symbols.name(value))), CLUE)];
        }
        let marked = pattern.contains(&cell);
        let plain = if marked { HIGHLIGHT } else { FILLED };
        let candidates = board.candidates(cell).iter().enumerate().map(|(index, value)| {
            let (name, joint) = (escape(symbols.name(value)), if index == 0 { "" } else { joint });
            match removed.contains(&Placement { cell, value }) {
                true if color => (format!("{joint}{name}"), FAULT.underline()),
                true => (format!("{joint}({name})"), plain),
                false => (format!("{joint}{name}"), plain),
            }
        });
        let mut spans: Vec<_> = candidates.collect();
        if spans.is_empty() {
            spans.push(("!".into(), FAULT));
        } else if marked && !color {
            spans.insert(0, ("[".into(), plain));
            spans.push(("]".into(), plain));
        }
        spans
    };
    let cells: Vec<_> = (0..board.shape().cell_count()).map(spans).collect();
    let width_of = |spans: &Vec<(String, Style)>| spans.iter().map(|(text, _)| text.width()).sum();
    let width: usize = cells.iter().map(width_of).max().unwrap_or(1);
    Frame::around(puzzle).draw(out, board.shape(), width, |out, cell| {
        out.extend(cells[cell].iter().map(|(text, style)| paint(text, *style, color)));
        out.push_str(&" ".repeat(width - width_of(&cells[cell])));
    });
}
