//! The steps of a hint, in words and on the grid.

use std::fmt::Write;

use quadrille_api::{Extent, Hinted, Outcome, Record};
use quadrille_formats::{Format, escape};
use quadrille_logic::{Board, Deduction, End, Finding, Path, Reason};
use quadrille_sudoku::Puzzle;

use crate::candidates::{self, MAX_DRAWN};
use crate::grid::draw_grid;
use crate::report::{Job, Report};
use crate::style::{CLUE, HIGHLIGHT, paint};

/// Counts a hint and writes it. A whole path is numbered, and neither it nor a list of
/// alternatives is drawn.
pub fn write(
    report: &mut Report,
    job: &Job,
    record: &Record<Option<Hinted>>,
    extent: Extent,
    json: bool,
) {
    let whole = extent == Extent::Whole;
    let is_drawn = matches!(extent, Extent::Step | Extent::Placement);
    let (puzzle, verdict) = (&record.puzzle, record.verdict.unwrap_or(Outcome::Undecided));
    let path = record.detail.as_ref().map(|hinted| &hinted.path);
    let path = path.filter(|_| verdict != Outcome::Unsolvable);
    // A hint is a success, even if the solutions were not counted.
    let has_hint = verdict == Outcome::Undecided && path.is_some_and(|path| path.end != End::Stuck);
    report.record(if has_hint { Outcome::Solved } else { verdict }, 1);
    report.explain(job, record);
    if json {
        return report.json(job, record);
    }
    report.begin(job.index, Format::Grid);
    let Some(path) = path else { return report.line(verdict.words()) };
    let (out, color) = (&mut report.text, report.screen.color);
    let mut board = Board::new(puzzle);
    for (index, step) in path.steps.iter().enumerate() {
        if whole {
            let _ = write!(out, "{}. ", index + 1);
        } else if index > 0 && is_drawn {
            out.push('\n');
        }
        let name = paint(step.alias.unwrap_or(step.technique), CLUE, color);
        let words = step.explain(puzzle.shape(), puzzle.symbols());
        let general = step.alias.map(|_| format!("{}, ", step.technique)).unwrap_or_default();
        let _ = writeln!(out, "{name} ({general}{}): {}", step.rating, escape(&words));
        if let Some(eureka) = step.eureka(puzzle.shape(), puzzle.symbols()) {
            let _ = writeln!(out, "  Eureka: {}", escape(&eureka));
        }
        if is_drawn {
            show(out, puzzle, &board, step, color);
            board.apply(step);
        }
    }
    conclude(out, puzzle, path, whole, color);
    if is_drawn && path.end == End::Unfinished && path.board.grid() == puzzle.clues() {
        report.note("this step fills no cell; --place goes on to one that does");
    }
}

/// Draws the board before a step, with its candidates if the step depends on them.
fn show(out: &mut String, puzzle: &Puzzle, board: &Board, step: &Deduction, color: bool) {
    let (cells, symbols) = (step.cells(), puzzle.symbols());
    if step.placement.is_none() && puzzle.shape().size() <= MAX_DRAWN {
        return candidates::draw(out, board, puzzle, Some(step), color);
    }
    draw_grid(out, puzzle, board.grid(), (&cells, HIGHLIGHT), color);
    if step.placement.is_none() && !matches!(step.reason, Reason::Confined { .. }) {
        *out += "Candidates:\n";
        candidates::list(out, board, symbols, cells.into_iter());
    }
}

/// Says how the path ends, where that is not plain from its steps.
fn conclude(out: &mut String, puzzle: &Puzzle, path: &Path, whole: bool, color: bool) {
    let blanks = puzzle.shape().cell_count() - path.board.grid().filled();
    let words = match path.end {
        End::Solved if path.steps.is_empty() => "The grid is already solved.".into(),
        End::Solved if whole => "Solved.".into(),
        End::Stuck if path.solutions == Finding::Multiple => format!(
            "No technique applies, with {blanks} cells blank. The puzzle has more than one solution, so logic alone cannot finish it."
        ),
        End::Stuck => format!(
            "The techniques run out here, with {blanks} cells blank. Going on takes a harder technique, or trial and error."
        ),
        _ => return,
    };
    let _ = writeln!(out, "{words}");
    if whole && !path.steps.is_empty() {
        if blanks > 0 && puzzle.shape().size() <= MAX_DRAWN {
            candidates::draw(out, &path.board, puzzle, None, color);
        } else {
            draw_grid(out, puzzle, path.board.grid(), (&[], HIGHLIGHT), color);
        }
    }
}
