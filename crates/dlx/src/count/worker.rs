//! What a census needs of an engine, and dancing links in that role.

use std::sync::Arc;

use super::number::Count;
use super::split::Part;
use crate::solutions::search_after;
use crate::{Limits, Matrix, OptionId, Outcome, Search};

/// How many solutions to pass over before stopping at one: 0 to list them, and `None` to count
/// them all without stopping.
pub(super) type Skip = Option<Count>;

/// Whether so many solutions are passed over. If so they are taken from `skip`.
#[inline(always)]
pub(super) fn passes(skip: &mut Skip, solutions: &Count) -> bool {
    skip.as_mut().is_none_or(|skip| skip.take(solutions))
}

/// An engine that searches one part after another.
pub(super) trait Worker: Send {
    /// Begins a part. The steps carry over from the last.
    fn start(&mut self, part: &Part);
    /// Searches on, and counts, until a solution that it is not to `skip`.
    fn advance(&mut self, limits: &Limits, skip: &mut Skip) -> Outcome;
    /// Writes out the solution at which it has stopped.
    fn solution(&self, options: &mut Vec<OptionId>);
    /// The share of the part that is done, while it is paused.
    fn progress(&self) -> f64;
    /// The solutions of the part that it has counted so far.
    fn count(&self) -> Count;
    fn steps(&self) -> u64;
}

pub(super) struct LinksWorker {
    matrix: Arc<Matrix>,
    search: Option<Search>,
    count: u64,
    steps: u64,
}

impl LinksWorker {
    pub(super) fn new(matrix: Arc<Matrix>) -> Self {
        Self { matrix, search: None, count: 0, steps: 0 }
    }
}

impl Worker for LinksWorker {
    fn start(&mut self, part: &Part) {
        part.narrow(search_after(&mut self.search, &self.matrix));
        self.count = 0;
    }

    fn advance(&mut self, limits: &Limits, skip: &mut Skip) -> Outcome {
        let Some(search) = &mut self.search else { return Outcome::Exhausted };
        let before = search.steps();
        let go_on = || {
            self.count += 1;
            passes(skip, &Count::from(1))
        };
        let outcome = search.change(|dance| dance.advance_while(limits, &mut (), go_on));
        self.steps += search.steps() - before;
        outcome
    }

    fn solution(&self, options: &mut Vec<OptionId>) {
        options.clear();
        options.extend(self.search.iter().flat_map(Search::solution));
    }

    fn progress(&self) -> f64 {
        self.search.as_ref().map_or(0.0, Search::progress)
    }

    fn count(&self) -> Count {
        self.count.into()
    }

    fn steps(&self) -> u64 {
        self.steps
    }
}
