//! The one rule for a puzzle that has *unread matter*: prose, drawings or data in its file that may
//! state a rule, and that the reader did not understand.
//!
//! A rule that was not read can take solutions away, and one that is redefined can add them. So if
//! the rules that were read give one solution, and the file stores no other, that solution stands.
//! Anything else is no verdict, and neither is any count.

use quadrille_formats::{Doubt, Entry, Fault};
use quadrille_sudoku::{Limits, Puzzle, Verdict};

use crate::record::{Outcome, Record};
use crate::workspace::Workspace;

/// Applies the rule to an entry. Without unread matter there is nothing to check, and this gives
/// `None`. With some, it solves the puzzle and gives the record, which has the one solution unless
/// a limit came first.
///
/// # Errors
/// The entry is not a puzzle, or can have no verdict.
pub fn solve_if_unread(
    entry: &Entry,
    workspace: &mut Workspace,
    limits: &Limits,
) -> Result<Option<Record<()>>, Box<Fault>> {
    let puzzle = entry.puzzle.as_ref().map_err(Box::clone)?;
    if puzzle.unread().is_empty() {
        return Ok(None);
    }
    let solver = workspace.solver();
    let stored = puzzle.extras().solution.as_ref();
    let doubt = match solver.solve(puzzle, limits) {
        Ok(Verdict::Multiple(..)) => Doubt::Several,
        Ok(Verdict::Unsolvable) => Doubt::NoSolution,
        Ok(Verdict::Unique(only)) if stored.is_some_and(|stored| *stored != only) => {
            Doubt::OtherSolution
        }
        Ok(Verdict::Unique(only)) => {
            let record = Record::of_search(puzzle, solver.stats(), Some(Outcome::Unique), None);
            return Ok(Some(Record { solutions: Some(vec![only]), ..record }));
        }
        Err(stop) => return Ok(Some(Record::of_search(puzzle, solver.stats(), None, Some(stop)))),
    };
    Err(entry.refusal(doubt))
}

/// What follows a word such as "Unique" or "Right", to say which rules it is about.
pub fn scope(puzzle: &Puzzle) -> &'static str {
    if puzzle.unread().is_empty() { "" } else { " under the rules that were read" }
}
