//! The one rule for a puzzle that has unread matter.
//!
//! A rule that was not read can take solutions away, and one that is redefined can add them. So if
//! the rules that were read give one solution, and the file stores no other, that solution stands.
//! Anything else is no verdict, and neither is any count.

use quadrille_formats::{Doubt, Entry, Fault};
use quadrille_sudoku::{Limits, Puzzle};

use crate::operation::Operation;
use crate::record::{Outcome, Record};
use crate::solve::Solve;
use crate::workspace::Workspace;

/// Applies the rule to an entry. If it has unread matter, this gives the record of the search that
/// that takes, which has the one solution unless a limit came first.
///
/// # Errors
/// The entry is not a puzzle, or can have no verdict.
pub fn vouch(
    entry: &Entry,
    workspace: &mut Workspace,
    limits: &Limits,
) -> Result<Option<Record<()>>, Box<Fault>> {
    let puzzle = entry.puzzle.as_ref().map_err(Box::clone)?;
    if puzzle.unread().is_empty() {
        return Ok(None);
    }
    let record = Solve::default().on(puzzle, workspace, limits);
    let (found, stored) = (record.solutions.iter().flatten().next(), &puzzle.extras().solution);
    let doubt = match record.verdict {
        Some(Outcome::Multiple) => Doubt::Several,
        Some(Outcome::Unsolvable) => Doubt::NoSolution,
        _ if found.zip(stored.as_ref()).is_some_and(|(found, stored)| found != stored) => {
            Doubt::OtherSolution
        }
        _ => return Ok(Some(record)),
    };
    Err(entry.refusal(doubt))
}

/// What follows a word such as "Unique" or "Right", to say which rules it is about.
pub fn scope(puzzle: &Puzzle) -> &'static str {
    if puzzle.unread().is_empty() { "" } else { " under the rules that were read" }
}
