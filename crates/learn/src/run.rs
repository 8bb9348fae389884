//! One search as the caller sees it: the schedule, on the matrix that is best to search, with its
//! solutions translated back and its progress reported.

use std::fmt;
use std::sync::Arc;

use quadrille_dlx::{Count, Limits, Matrix, OptionId, Outcome, Stop};

use crate::classes;
use crate::engine::Stats;
use crate::prepare::tighten;
use crate::schedule::Schedule;
use crate::task::{Job, Settings};

/// Progress is reported at most once in so many steps.
const STEPS_PER_REPORT: u64 = 1 << 10;

/// How far a long search has come.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The share of the search tree that is done, if an engine at work can tell.
    pub share: Option<f64>,
    /// The solutions found or counted so far.
    pub solutions: Count,
    /// For the cheapest or the dearest: the best cost so far, and the best that is still possible.
    pub best: Option<i128>,
    /// See `best`.
    pub bound: Option<i128>,
}

/// Whom to tell of progress.
#[derive(Clone)]
pub(crate) struct Watcher(pub(crate) Arc<dyn Fn(Progress) + Send + Sync>);

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Watcher")
    }
}

/// A search of one matrix, which every call is given.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) schedule: Schedule,
    /// If the matrix is a tight packing: its form with fillers, and the most that can be used.
    tight: Option<(Matrix, u32)>,
    /// For a listing up to symmetry.
    classes: Option<Classes>,
    watcher: Option<Watcher>,
    next_report: u64,
}

#[derive(Debug, Default)]
struct Classes {
    /// `None` until they have been found.
    symmetries: Option<Vec<Vec<OptionId>>>,
    /// Whether the schedule's solution has yet to be looked at.
    is_pending: bool,
    count: u64,
}

impl Run {
    pub(crate) fn new(
        matrix: &Matrix,
        job: Job,
        settings: Settings,
        watcher: Option<Watcher>,
    ) -> Self {
        let tight = tighten(matrix);
        let searched = tight.as_ref().map_or(matrix, |(tight, _)| tight);
        Self {
            schedule: Schedule::new(searched, job, settings),
            tight,
            classes: None,
            watcher,
            next_report: 0,
        }
    }

    /// Has a listing give one solution from each class.
    pub(crate) fn up_to_symmetry(self) -> Self {
        Self { classes: Some(Classes::default()), ..self }
    }

    /// Searches until the end or a limit, and in a listing until the next solution.
    pub(crate) fn advance(&mut self, matrix: &Matrix, limits: &Limits) -> Outcome {
        match self.classes.take() {
            None => self.advance_schedule(matrix, limits),
            Some(mut classes) => {
                let outcome = self.next_class(&mut classes, matrix, limits);
                self.classes = Some(classes);
                outcome.unwrap_or_else(Outcome::Paused)
            }
        }
    }

    fn advance_schedule(&mut self, matrix: &Matrix, limits: &Limits) -> Outcome {
        let searched = self.tight.as_ref().map_or(matrix, |(tight, _)| tight);
        self.schedule.advance((searched, matrix), limits, |schedule| {
            if let Some(Watcher(report)) = self.watcher.as_ref()
                && schedule.stats.steps >= self.next_report
            {
                self.next_report = schedule.stats.steps + STEPS_PER_REPORT;
                let has_costs = schedule.task.has_costs();
                report(Progress {
                    share: schedule.progress().filter(|_| !has_costs),
                    solutions: schedule.count.clone(),
                    best: schedule.task.known.first().filter(|_| has_costs).map(|(cost, _)| *cost),
                    bound: has_costs.then(|| schedule.lower_bound()),
                });
            }
        })
    }

    fn next_class(
        &mut self,
        classes: &mut Classes,
        matrix: &Matrix,
        limits: &Limits,
    ) -> Result<Outcome, Stop> {
        let symmetries = match &classes.symmetries {
            Some(symmetries) => symmetries,
            None => classes.symmetries.insert(matrix.symmetries(limits)?),
        };
        let start = self.schedule.stats.steps;
        loop {
            if !classes.is_pending {
                match self
                    .advance_schedule(matrix, &limits.after(self.schedule.stats.steps - start))
                {
                    Outcome::Solution => classes.is_pending = true,
                    outcome => return Ok(outcome),
                }
            }
            let memory = self.schedule.task.settings.memory.max(1 << 24);
            let is_least = classes::is_least(&self.schedule.solution, symmetries, memory, limits)?;
            classes.is_pending = false;
            if is_least {
                classes.count += 1;
                return Ok(Outcome::Solution);
            }
        }
    }

    /// The solutions, or the classes, so far.
    pub(crate) fn count(&self) -> Count {
        self.classes
            .as_ref()
            .map_or_else(|| self.schedule.count.clone(), |classes| classes.count.into())
    }

    pub(crate) fn stats(&self) -> Stats {
        Stats {
            spare_items: self.tight.as_ref().map(|&(_, spare)| spare),
            solutions: self.count().to_u64().unwrap_or(u64::MAX),
            ..self.schedule.stats
        }
    }
}
