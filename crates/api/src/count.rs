//! How many solutions a puzzle has.

use quadrille_formats::{Doubt, Entry, Fault};
use quadrille_sudoku::{Count, Limits, Puzzle};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::operation::Operation;
use crate::record::{Outcome, Record};
use crate::workspace::Workspace;

/// Counts a puzzle's solutions.
#[derive(Clone, Copy, Debug, Default)]
pub struct CountSolutions {
    /// Where to stop counting.
    pub limit: Option<u64>,
}

/// The count.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Counted {
    /// The solutions counted.
    #[serde(serialize_with = "exactly")]
    pub count: Count,
    /// Whether those are all.
    pub complete: bool,
}

/// A number with all its digits, however many.
fn exactly<S: Serializer>(count: &Count, serializer: S) -> Result<S::Ok, S::Error> {
    RawValue::from_string(count.to_string())
        .map_err(serde::ser::Error::custom)?
        .serialize(serializer)
}

impl Operation for CountSolutions {
    type Detail = Counted;

    fn on_entry(
        &self,
        entry: &Entry,
        workspace: &mut Workspace,
        limits: &Limits,
    ) -> Result<Record<Counted>, Box<Fault>> {
        let puzzle = entry.puzzle.as_ref().map_err(Box::clone)?;
        if !puzzle.unread().is_empty() {
            return Err(entry.refusal(Doubt::Count));
        }
        let mut record = self.on(puzzle, workspace, limits);
        self.annotate(&mut record, entry);
        Ok(record)
    }

    fn on(&self, puzzle: &Puzzle, workspace: &mut Workspace, limits: &Limits) -> Record<Counted> {
        let solver = workspace.solver();
        let (result, stats) = (solver.count(puzzle, self.limit, limits), solver.stats());
        let complete = result.is_ok() && Some(stats.solutions) != self.limit;
        let count = result.clone().unwrap_or(stats.solutions.into());
        let mut record =
            Record { stats: Some(stats), ..Record::new(puzzle, Counted { count, complete }) };
        match (result, stats.solutions) {
            (Err(stop), _) => record.give_up(stop),
            (_, 0) => record.decide(Outcome::Unsolvable),
            (_, 1) => record.decide(if complete { Outcome::Unique } else { Outcome::Solved }),
            _ => record.decide(Outcome::Multiple),
        }
        record
    }
}
