//! What each blank cell can hold.

use std::ops::ControlFlow::{Break, Continue};

use quadrille_logic::{Board, Finding, GradeError, Technique};
use quadrille_sudoku::explain::breaches;
use quadrille_sudoku::{Candidates, Limits, Puzzle, Solver, Stop};
use serde::Serialize;

use crate::operation::Operation;
use crate::record::Record;
use crate::workspace::Workspace;

/// Listing so many solutions costs less than a search for each cell, and often settles them all.
const LISTED: usize = 64;

/// Lists the candidates. The record has a verdict only if they show that there is no solution.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListCandidates {
    /// First remove those that techniques rule out, up to this one.
    pub prune: Option<Technique>,
    /// Instead, leave just those that stand in some solution.
    pub exact: bool,
}

/// The candidates of every cell.
#[derive(Clone, Debug, Serialize)]
pub struct Listed {
    /// By rows, with nothing for a clue.
    candidates: Vec<Vec<Option<Vec<String>>>>,
    /// The same, to draw.
    #[serde(skip)]
    pub board: Board,
}

impl Listed {
    /// The puzzle with the candidates as its pencil marks.
    pub fn as_marks(&self, puzzle: &Puzzle) -> Puzzle {
        let mut marked = puzzle.clone();
        let blanks =
            (0..puzzle.shape().cell_count()).filter(|&cell| puzzle.clues().get(cell).is_none());
        blanks.for_each(|cell| marked.set_marks(cell, self.board.candidates(cell)));
        marked
    }
}

impl Operation for ListCandidates {
    /// Nothing, if a limit came first.
    type Detail = Option<Listed>;

    fn on(
        &self,
        puzzle: &Puzzle,
        workspace: &mut Workspace,
        limits: &Limits,
    ) -> Record<Self::Detail> {
        let size = puzzle.shape().size();
        let clues = puzzle.clues();
        let mut record = Record::new(puzzle, None);
        let is_broken = !puzzle.repeats(clues).is_empty() || !breaches(puzzle, clues).is_empty();
        let found = match self.prune {
            _ if self.exact => possible(puzzle, workspace.solver(), limits)
                .map(|marked| (Board::new(&marked), is_broken)),
            Some(up_to) => (workspace.reasoner().prune(puzzle, up_to, limits))
                .map(|path| (path.board, path.solutions == Finding::Unsolvable)),
            None => Ok((Board::new(puzzle), is_broken)),
        };
        let Ok((board, is_broken)) = found.inspect_err(|&stop| record.give_up(stop)) else {
            return record;
        };
        let names = |cell| {
            board.candidates(cell).iter().map(|value| puzzle.symbols().name(value).into()).collect()
        };
        let row = |row| {
            (row * size..(row + 1) * size)
                .map(|cell| clues.get(cell).is_none().then(|| names(cell)))
                .collect()
        };
        let candidates: Vec<Vec<Option<Vec<_>>>> = (0..size).map(row).collect();
        if is_broken || candidates.iter().flatten().flatten().any(Vec::is_empty) {
            record.refuse(GradeError::Unsolvable);
        }
        Record { detail: Some(Listed { candidates, board }), ..record }
    }
}

/// The puzzle, with the values that stand in some solution as the marks of its blank cells.
///
/// Each solution shows one possible value for every cell. So a cell takes one search for each of
/// its values that no solution has shown yet, and one more to rule out all the rest.
fn possible(puzzle: &Puzzle, solver: &mut Solver, limits: &Limits) -> Result<Puzzle, Stop> {
    let (mut marked, board) = (puzzle.clone(), Board::new(puzzle));
    let mut seen = vec![Candidates::NONE; puzzle.shape().cell_count()];
    let mut list = |puzzle: &Puzzle, most: usize, seen: &mut [Candidates]| {
        let mut count = 0;
        let searched = solver.for_each(puzzle, limits, |grid| {
            seen.iter_mut().zip(grid.values()).for_each(|(seen, &value)| seen.insert(value));
            count += 1;
            if count < most { Continue(()) } else { Break(()) }
        });
        searched.map(|()| count)
    };
    let has_more = list(puzzle, LISTED, &mut seen)? == LISTED;
    for cell in (0..seen.len()).filter(|&cell| puzzle.clues().get(cell).is_none()) {
        while has_more && board.candidates(cell) != seen[cell] {
            marked.set_marks(cell, board.candidates(cell) - seen[cell]);
            if list(&marked, 1, &mut seen)? == 0 {
                break;
            }
        }
        marked.set_marks(cell, seen[cell]);
    }
    Ok(marked)
}
