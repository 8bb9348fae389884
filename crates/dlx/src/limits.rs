//! When to give up: after so many steps, at a deadline, or when asked to.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// Bounds on one piece of work. The default has none.
///
/// Steps are counted, so a limit on them stops at the same place on every machine.
///
/// ```
/// use std::time::{Duration, Instant};
/// use quadrille_dlx::{Limits, Stop};
///
/// let limits = Limits::new().with_max_steps(1000).with_deadline(Instant::now() + Duration::from_secs(60));
/// assert_eq!(limits.check(1000), Err(Stop::Steps));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    steps: Option<u64>,
    deadline: Option<Instant>,
    cancel: Option<Arc<AtomicBool>>,
}

/// Why work stopped before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// It used all its steps.
    #[error("gave up at the limit on steps")]
    Steps,
    /// The deadline passed.
    #[error("gave up at the time limit")]
    Deadline,
    /// The cancel flag was raised.
    #[error("cancelled")]
    Cancelled,
    /// It needed more memory than it was allowed.
    #[error("gave up at the limit on memory")]
    Memory,
    /// The engine that was asked for cannot take the problem.
    #[error("this engine does not support {0}")]
    Unsupported(&'static str),
}

/// How a call to [`Search::advance`](crate::Search::advance) ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome {
    /// A solution was found. Advance again for the next.
    Solution,
    /// There are no more solutions.
    Exhausted,
    /// A limit was reached. Advance again to go on from the same place.
    Paused(Stop),
}

impl Limits {
    /// No limits.
    pub const fn new() -> Self {
        Self { steps: None, deadline: None, cancel: None }
    }

    /// Stop as soon as this many steps are taken, even if the last one reached a solution. A
    /// step is one branch of the search tree.
    #[must_use]
    pub fn with_max_steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Stop soon after this moment.
    #[must_use]
    pub fn with_deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Stop soon after `flag` becomes true.
    #[must_use]
    pub fn with_cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// What is left of these limits once so many `steps` are spent.
    #[must_use]
    pub fn after(&self, steps: u64) -> Self {
        Self { steps: self.steps.map(|most| most.saturating_sub(steps)), ..self.clone() }
    }

    /// These limits, but with no more than so many `steps`.
    #[must_use]
    pub fn at_most(&self, steps: u64) -> Self {
        self.clone().with_max_steps(steps.min(self.max_steps()))
    }

    /// The limit on steps, or `u64::MAX` if there is none.
    pub fn max_steps(&self) -> u64 {
        self.steps.unwrap_or(u64::MAX)
    }

    /// Says whether work that has taken `steps` may go on. It may read the clock.
    pub fn check(&self, steps: u64) -> Result<(), Stop> {
        if self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            Err(Stop::Cancelled)
        } else if steps >= self.max_steps() {
            Err(Stop::Steps)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Deadline)
        } else {
            Ok(())
        }
    }
}

/// Applies limits to a running count of steps, at the cost of one comparison for most of them.
pub(crate) struct Meter<'a> {
    limits: &'a Limits,
    start: u64,
    next_check: u64,
    period: u64,
}

impl<'a> Meter<'a> {
    /// `start` is the count so far. One step may touch all `nodes`, so large matrices are
    /// checked more often.
    pub(crate) fn new(limits: &'a Limits, start: u64, nodes: usize) -> Self {
        let period = ((1 << 24) / (nodes as u64 + 1)).clamp(1, 1024);
        Self { limits, start, next_check: start, period }
    }

    #[inline]
    pub(crate) fn check(&mut self, steps: u64) -> Result<(), Stop> {
        if steps >= self.next_check {
            let taken = steps - self.start;
            self.limits.check(taken)?;
            self.next_check = steps + self.period.min(self.limits.max_steps() - taken);
        }
        Ok(())
    }
}
