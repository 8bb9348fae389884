//! One puzzle of an assignment, and the truth about it.

use std::ops::ControlFlow::{Break, Continue};

use quadrille_formats::Entry;
use quadrille_sudoku::{Grid, Limits};

use crate::{Operation, Outcome, Solve, Workspace};

/// Nobody is asked to show more solutions than this. Of a puzzle that has more, two will do.
const MOST_SOLUTIONS: usize = 10_000;

/// No verdict depends on the list of all solutions, so the search for it always has a limit.
const LISTING_STEPS: u64 = 2_000_000;

/// A puzzle, and what a full answer to it holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// The puzzle, or why it is bad.
    pub entry: Entry,
    /// The true verdict.
    pub verdict: Outcome,
    /// Every solution; or two, if they are too many or too hard to list.
    pub solutions: Vec<Grid>,
    /// Whether there is no other solution.
    pub has_all_solutions: bool,
}

impl Case {
    pub(super) fn new(
        mut entry: Entry,
        workspace: &mut Workspace,
        limits: impl Fn() -> Limits,
    ) -> Self {
        let (verdict, solutions) = match Solve::default().on_entry(&entry, workspace, &limits()) {
            Ok(record) => (record.verdict.unwrap_or(Outcome::Undecided), record.solutions),
            Err(fault) => {
                entry.puzzle = Err(fault);
                (Outcome::Bad, None)
            }
        };
        let solutions = solutions.unwrap_or_default();
        let has_all_solutions = !matches!(verdict, Outcome::Multiple | Outcome::Undecided);
        let mut case = Self { entry, verdict, solutions, has_all_solutions };
        if verdict == Outcome::Multiple {
            case.list_solutions(workspace, limits());
        }
        case
    }

    fn list_solutions(&mut self, workspace: &mut Workspace, limits: Limits) {
        let Ok(puzzle) = &self.entry.puzzle else { return };
        let (steps, mut all) = (limits.max_steps().min(LISTING_STEPS), Vec::new());
        let listed = workspace.solver().for_each(puzzle, &limits.with_max_steps(steps), |grid| {
            all.push(grid.clone());
            if all.len() > MOST_SOLUTIONS { Break(()) } else { Continue(()) }
        });
        if listed.is_ok() && all.len() <= MOST_SOLUTIONS {
            (self.solutions, self.has_all_solutions) = (all, true);
        }
    }
}
