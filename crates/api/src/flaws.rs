//! What keeps a grid from being a solution, in words and as JSON.

use quadrille_sudoku::explain::{AnswerFault, check_answer};
use quadrille_sudoku::{Grid, Puzzle};
use serde::Serialize;

use crate::wording::{Broken, Repeated, cell_names};

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "fault", rename_all = "snake_case")]
pub(crate) enum Kind {
    ChangedClue { cells: Vec<String> },
    OutsideMarks { cells: Vec<String> },
    Blank { cells: Vec<String> },
    Repeat(Repeated),
    BrokenRule(Broken),
    Other,
}

pub(crate) struct Flaw {
    pub(crate) kind: Kind,
    pub(crate) words: String,
    /// The cells to point out.
    pub(crate) cells: Vec<usize>,
}

/// The flaws of a grid. All its blank cells count as one flaw, which comes last.
pub(crate) fn flaws(puzzle: &Puzzle, answer: &Grid) -> Vec<Flaw> {
    let name = |grid: &Grid, cell| grid.get(cell).map_or("", |value| puzzle.symbols().name(value));
    let holds = |cell| format!("{} is '{}'", puzzle.shape().cell_name(cell), name(answer, cell));
    let (mut blanks, mut flaws) = (Vec::new(), Vec::new());
    for fault in check_answer(puzzle, answer) {
        let named = |cell| cell_names(puzzle, &[cell]);
        let (words, cells, kind) = match fault {
            AnswerFault::Blank(cell) => {
                blanks.push(cell);
                continue;
            }
            AnswerFault::ChangedClue(cell) => {
                let clue = name(puzzle.clues(), cell);
                let words = format!("{}, but the clue there is '{clue}'", holds(cell));
                (words, vec![cell], Kind::ChangedClue { cells: named(cell) })
            }
            AnswerFault::OutsideMarks(cell) => {
                let words = format!("{}, but its pencil marks rule that out", holds(cell));
                (words, vec![cell], Kind::OutsideMarks { cells: named(cell) })
            }
            AnswerFault::Repeat(repeat) => {
                let repeated = Repeated::new(puzzle, &repeat);
                (repeated.words(), repeat.cells, Kind::Repeat(repeated))
            }
            AnswerFault::Breach(breach) => {
                let broken = Broken::new(puzzle, &breach);
                (broken.words(), breach.cells, Kind::BrokenRule(broken))
            }
            _ => ("the answer does not fit the puzzle".into(), vec![], Kind::Other),
        };
        flaws.push(Flaw { kind, words, cells });
    }
    let cells = cell_names(puzzle, &blanks);
    let words = match &cells[..] {
        [] => return flaws,
        [only] => format!("{only} is blank"),
        _ => format!("{} cells are blank", cells.len()),
    };
    flaws.push(Flaw { kind: Kind::Blank { cells }, words, cells: Vec::new() });
    flaws
}
