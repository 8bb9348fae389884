//! What the requests have in common.

use quadrille_formats::{Entry, Fault};
use quadrille_sudoku::{Limits, Puzzle};
use serde::Serialize;

use crate::record::Record;
use crate::unread::solve_if_unread;
use crate::workspace::Workspace;

/// A request that can be made of any puzzle.
pub trait Operation {
    /// The fields that it adds to a record.
    type Detail: Serialize;

    /// Carries it out under the rules that the puzzle has as data. A limit that is reached is part of
    /// the record. For a puzzle from a file, use [`Self::on_entry`].
    fn on(
        &self,
        puzzle: &Puzzle,
        workspace: &mut Workspace,
        limits: &Limits,
    ) -> Record<Self::Detail>;

    /// Adds what is known from the puzzle's text.
    fn annotate(&self, record: &mut Record<Self::Detail>, entry: &Entry) {
        record.describe(entry);
    }

    /// Carries it out on what the reader gave.
    ///
    /// # Errors
    /// The entry is not a puzzle, or has unread matter that leaves it [no verdict](solve_if_unread).
    fn on_entry(
        &self,
        entry: &Entry,
        workspace: &mut Workspace,
        limits: &Limits,
    ) -> Result<Record<Self::Detail>, Box<Fault>> {
        let stop = solve_if_unread(entry, workspace, limits)?.and_then(|solved| solved.stop);
        let mut record = self.on(entry.puzzle.as_ref().map_err(Box::clone)?, workspace, limits);
        if let Some(stop) = stop {
            record.give_up(stop);
        }
        self.annotate(&mut record, entry);
        Ok(record)
    }
}
