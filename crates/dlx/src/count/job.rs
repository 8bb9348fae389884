//! Carrying out a census: workers take parts of the search from a shared list.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::bits::Bits;
use super::frame::{Frame, Table};
use super::split::Part;
use super::{Census, Count, Method};
use crate::{Limits, Matrix, OptionId, Outcome, Search, Stop};

/// The steps between two reports of progress.
const STEPS_PER_REPORT: u64 = 1 << 18;

type Report<'a> = &'a mut (dyn FnMut(f64) + Send);
type Visit<'a> = &'a mut dyn FnMut(&[OptionId]) -> ControlFlow<()>;

/// A worker's count, and the steps that it took.
type Tally = (Result<Count, Stop>, u64);

pub(super) struct Job<'a> {
    matrix: &'a Matrix,
    limits: &'a Limits,
    /// The matrix as bit sets, if that is the method.
    sets: Option<(Table, Frame)>,
    parts: Vec<Part>,
    next: AtomicUsize,
    /// The share of all `parts` that is done, and whom to tell.
    progress: Option<Mutex<(f64, Report<'a>)>>,
}

impl<'a> Job<'a> {
    pub(super) fn new(
        census: &'a mut Census<'_>,
        mut parts: Vec<Part>,
        limits: &'a Limits,
    ) -> Self {
        let matrix = census.matrix;
        let sets = (census.method == Method::Bits).then(|| {
            let (table, mut frame, options) =
                (Table::new(matrix), Frame::default(), matrix.option_count());
            frame.pack(&table, options.div_ceil(64).max(1), 0..options as u32);
            (table, frame)
        });
        let total: f64 = parts.iter().map(|part| part.share).sum();
        parts.iter_mut().for_each(|part| part.share /= total);
        let progress =
            census.on_progress.as_mut().map(|report| Mutex::new((0.0, &mut **report as _)));
        Self { matrix, limits, sets, parts, next: AtomicUsize::new(0), progress }
    }

    /// Counts with so many workers, each with so much `memory` for its memo.
    pub(super) fn work_on(&self, threads: usize, memory: usize) -> Vec<Tally> {
        #[cfg(feature = "parallel")]
        if threads > 1 {
            use rayon::prelude::*;
            return (0..threads).into_par_iter().map(|_| self.work(memory, None)).collect();
        }
        (0..threads).map(|_| self.work(memory, None)).collect()
    }

    /// Searches parts until none is left, or `visit` has seen enough.
    pub(super) fn work(&self, memory: usize, visit: Option<Visit<'_>>) -> Tally {
        match &self.sets {
            Some((table, frame)) => {
                self.drive(Bits::new(table, frame, self.matrix.has_multiplicities(), memory), visit)
            }
            None => {
                self.drive(Links { matrix: self.matrix, search: None, count: 0, steps: 0 }, visit)
            }
        }
    }

    fn drive(&self, mut worker: impl Worker, mut visit: Option<Visit<'_>>) -> Tally {
        let mut solution = Vec::new();
        'parts: while let Some(part) = self.parts.get(self.next.fetch_add(1, Ordering::Relaxed)) {
            worker.start(part);
            let (mut reported, mut due) = (0.0, worker.steps() + STEPS_PER_REPORT);
            loop {
                let end = due.min(self.limits.max_steps());
                let stretch =
                    self.limits.clone().with_max_steps(end.saturating_sub(worker.steps()));
                match (worker.advance(&stretch, visit.is_some()), &mut visit) {
                    (Outcome::Solution, Some(visit)) => {
                        worker.solution(&mut solution);
                        if visit(&solution).is_break() {
                            break 'parts;
                        }
                    }
                    (Outcome::Paused(Stop::Steps), _)
                        if worker.steps() < self.limits.max_steps() =>
                    {
                        let done = worker.progress();
                        self.report(part.share * (done - reported));
                        (reported, due) = (done, worker.steps() + STEPS_PER_REPORT);
                    }
                    (Outcome::Paused(stop), _) => return (Err(stop), worker.steps()),
                    _ => break self.report(part.share * (1.0 - reported)),
                }
            }
        }
        (Ok(worker.count()), worker.steps())
    }

    fn report(&self, more: f64) {
        if let Some(Ok(mut progress)) = self.progress.as_ref().map(Mutex::lock) {
            let (done, report) = &mut *progress;
            *done = (*done + more.max(0.0)).min(1.0);
            report(*done);
        }
    }
}

/// What a job needs of an engine.
pub(super) trait Worker {
    /// Begins a part. The count and the steps carry over from the last.
    fn start(&mut self, part: &Part);
    /// Searches on, and counts. It stops at each solution only if `listing`.
    fn advance(&mut self, limits: &Limits, listing: bool) -> Outcome;
    /// Writes out the solution at which it has stopped.
    fn solution(&self, options: &mut Vec<OptionId>);
    /// The share of the part that is done, while it is paused.
    fn progress(&self) -> f64;
    fn count(&self) -> Count;
    fn steps(&self) -> u64;
}

struct Links<'a> {
    matrix: &'a Matrix,
    search: Option<Search<'static>>,
    count: u64,
    steps: u64,
}

impl Worker for Links<'_> {
    fn start(&mut self, part: &Part) {
        self.search = None; // So that two copies of the links never exist at once.
        self.search = Some(part.narrow(self.matrix.search()));
    }

    fn advance(&mut self, limits: &Limits, listing: bool) -> Outcome {
        let Some(search) = &mut self.search else { return Outcome::Exhausted };
        let before = search.steps();
        let outcome = search.advance_while(limits, &mut (), || {
            self.count += 1;
            !listing
        });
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
