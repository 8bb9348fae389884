//! The interface that every engine offers the schedule.

use std::fmt::Debug;

use quadrille_dlx::{Count, Limits, Matrix, OptionId, Outcome, Stop};

use crate::engine::{Engine, Rationale};
use crate::task::Task;

/// How an engine's turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    /// It has more to do.
    Paused,
    /// It has a solution, which may be one that is already known.
    Solution,
    /// It has met every solution that is wanted.
    Exhausted,
    /// The search has turned out to be long, so other engines are worth starting.
    Long {
        /// Whether few items are left where it spends its time.
        is_narrow: bool,
    },
    /// It can be of no more use.
    Retired,
}

impl Turn {
    /// The end of a turn that stopped in this way. Running out of steps is only a pause.
    pub(crate) fn after(outcome: Outcome) -> Result<Self, Stop> {
        match outcome {
            Outcome::Solution => Ok(Self::Solution),
            Outcome::Exhausted => Ok(Self::Exhausted),
            Outcome::Paused(Stop::Steps) => Ok(Self::Paused),
            Outcome::Paused(stop) => Err(stop),
        }
    }
}

/// An engine at work on one matrix.
///
/// An engine that restarts may give a solution twice. It may do so only with its first
/// [`REPEATS_END`] solutions, which the schedule remembers and so can drop.
pub(crate) trait Searcher: Debug + Send {
    /// Searches for about as many steps as the limits allow.
    fn advance(&mut self, matrix: &Matrix, task: &mut Task, limits: &Limits) -> Result<Turn, Stop>;

    /// The solution at which it has stopped. Options that a restatement added may be among these.
    fn solution(&self) -> Vec<OptionId>;

    /// Which engine it is, and why that was chosen if the caller left the choice open.
    fn identity(&self) -> (Engine, Rationale);

    fn steps(&self) -> u64;

    /// An estimate of the nanoseconds that it has taken. It is worked out from counts and never
    /// from the clock, so that the engines take the same turns in every run.
    fn work(&self) -> u64;

    /// The solutions that it has counted without giving them, if that is how it counts.
    fn count(&self) -> Option<Count> {
        None
    }

    /// The share of its search tree that is done, if it can tell.
    fn progress(&self) -> Option<f64> {
        None
    }

    /// Hears of a solution that another engine has found, and need not look for that one. It is
    /// of the `original` matrix, before any restatement.
    fn hear(&mut self, _original: &Matrix, _solution: &[OptionId]) {}
}

/// See [`Searcher`].
pub(crate) const REPEATS_END: u64 = 64;

/// The engine for a matrix whose forced options already fail.
#[derive(Debug)]
pub(crate) struct Refuted(pub(crate) Engine);

impl Searcher for Refuted {
    fn advance(&mut self, _: &Matrix, _: &mut Task, _: &Limits) -> Result<Turn, Stop> {
        Ok(Turn::Exhausted)
    }

    fn solution(&self) -> Vec<OptionId> {
        Vec::new()
    }

    fn identity(&self) -> (Engine, Rationale) {
        (self.0, Rationale::Outran)
    }

    fn steps(&self) -> u64 {
        0
    }

    fn work(&self) -> u64 {
        0
    }
}
