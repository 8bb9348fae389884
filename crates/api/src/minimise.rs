//! A puzzle with no clue to spare.

use quadrille_logic::{GradeError, Symmetry, minimise};
use quadrille_sudoku::{Limits, Puzzle};
use serde::Serialize;

use crate::operation::Operation;
use crate::record::{Outcome, Record};
use crate::solve::Solve;
use crate::wording::cell_names;
use crate::workspace::Workspace;

/// Removes clues until none can go. The record's puzzle is the result.
#[derive(Clone, Copy, Debug)]
pub struct Minimise {
    /// The symmetry that the clues have, and keep.
    pub symmetry: Symmetry,
    /// Which of the many results.
    pub seed: u64,
}

/// What was done to a puzzle.
#[derive(Clone, Debug, Serialize)]
pub struct Minimised {
    clues: usize,
    removed: Vec<String>,
    /// False if a limit came first.
    minimal: bool,
}

impl Operation for Minimise {
    /// Nothing, unless the puzzle has one solution and the symmetry.
    type Detail = Option<Minimised>;

    fn on(
        &self,
        puzzle: &Puzzle,
        workspace: &mut Workspace,
        limits: &Limits,
    ) -> Record<Self::Detail> {
        let (Self { symmetry, seed }, clues) = (*self, puzzle.clues());
        let mut record = Solve::default().on(puzzle, workspace, limits).map(|()| None);
        match record.verdict {
            Some(Outcome::Unique) if symmetry.holds_for(clues) => {
                let solver = workspace.solver();
                record.stop = minimise(&mut record.puzzle, symmetry, seed, solver, limits).err();
                record.reason =
                    record.stop.map(|stop| format!("{stop}, so some clues may be spare"));
                let left = record.puzzle.clues();
                let removed = cell_names(puzzle, &clues.differences(left));
                let minimal = record.stop.is_none();
                record.detail = Some(Minimised { clues: left.filled(), removed, minimal });
            }
            Some(Outcome::Unique) => {
                record.reason = Some(format!("the clues have no {symmetry} symmetry to keep"));
            }
            Some(Outcome::Multiple) => record.refuse(GradeError::Multiple),
            Some(Outcome::Unsolvable) => record.refuse(GradeError::Unsolvable),
            _ => {}
        }
        record
    }
}
