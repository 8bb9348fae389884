//! A census in progress: workers take parts of the search from a shared list.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::number::Count;
use super::split::Part;
use super::worker::{Skip, Worker};
use crate::{Limits, OptionId, Outcome, on_threads};

/// A [`Census`](crate::Census) that has begun, and goes on from wherever it pauses. It has its
/// own copy of the matrix.
pub struct Traversal {
    parts: Vec<Part>,
    /// The first part that no worker has taken.
    next: AtomicUsize,
    threads: Vec<Thread>,
    solution: Vec<OptionId>,
}

/// One thread's worker, and how far it has come.
struct Thread {
    worker: Box<dyn Worker>,
    skip: Skip,
    /// The part that it is in.
    part: Option<usize>,
    /// The solutions of the parts that it has finished, and their share of the tree.
    count: Count,
    share: f64,
}

impl Traversal {
    pub(super) fn new(parts: Vec<Part>, workers: Vec<Box<dyn Worker>>, skip: Skip) -> Self {
        debug_assert!(skip.is_none() || workers.len() == 1, "a listing has one thread");
        let thread =
            |worker| Thread { worker, skip: skip.clone(), part: None, count: 0.into(), share: 0.0 };
        let threads = workers.into_iter().map(thread).collect();
        Self { parts, next: AtomicUsize::new(0), threads, solution: Vec::new() }
    }

    /// Searches until the end or a limit, and in a listing until the next solution. The limit on
    /// steps is for this call alone, and for each thread.
    pub fn advance(&mut self, limits: &Limits) -> Outcome {
        let work = |thread: &mut Thread| thread.work(&self.parts, &self.next, limits);
        if let [only] = &mut self.threads[..] {
            let outcome = work(only);
            if outcome == Outcome::Solution {
                only.worker.solution(&mut self.solution);
            }
            return outcome;
        }
        let mut outcomes = on_threads(&mut self.threads, work).into_iter();
        outcomes.find(|&outcome| outcome != Outcome::Exhausted).unwrap_or(Outcome::Exhausted)
    }

    /// The latest solution of a listing.
    pub fn solution(&self) -> &[OptionId] {
        &self.solution
    }

    /// The solutions so far. After [`Outcome::Exhausted`] that is all of them.
    pub fn count(&self) -> Count {
        let mut count = Count::default();
        for thread in &self.threads {
            count += &thread.count;
            if let Some(part) = thread.part {
                count += &thread.worker.count().times(self.parts[part].weight);
            }
        }
        count
    }

    /// The steps so far, on all threads together.
    pub fn steps(&self) -> u64 {
        self.threads.iter().map(|thread| thread.worker.steps()).sum()
    }

    /// The share that is done, as [`Search::progress`](crate::Search::progress) reckons it.
    pub fn progress(&self) -> f64 {
        let done = |thread: &Thread| {
            let begun = thread.part.map(|part| self.parts[part].share * thread.worker.progress());
            thread.share + begun.unwrap_or(0.0)
        };
        let total: f64 = self.parts.iter().map(|part| part.share).sum();
        (self.threads.iter().map(done).sum::<f64>() / total).min(1.0)
    }

    /// Begins again, but keeps what the memo has learned.
    pub(super) fn rewind(&mut self) {
        *self.next.get_mut() = 0;
        for thread in &mut self.threads {
            (thread.part, thread.count, thread.share) = (None, 0.into(), 0.0);
        }
    }

    /// Has the one worker pass over so many solutions, and stop at the next.
    pub(super) fn skip(&mut self, solutions: Count) {
        self.threads[0].skip = Some(solutions);
    }
}

impl Thread {
    fn work(&mut self, parts: &[Part], next: &AtomicUsize, limits: &Limits) -> Outcome {
        let start = self.worker.steps();
        while let Some(part) = self.part.or_else(|| self.begin(parts, next)) {
            let limits = limits.after(self.worker.steps() - start);
            let outcome = self.worker.advance(&limits, &mut self.skip);
            if outcome != Outcome::Exhausted {
                return outcome;
            }
            self.count += &self.worker.count().times(parts[part].weight);
            self.share += parts[part].share;
            self.part = None;
        }
        Outcome::Exhausted
    }

    /// Starts the worker on the next part, if one is left.
    fn begin(&mut self, parts: &[Part], next: &AtomicUsize) -> Option<usize> {
        let part = next.fetch_add(1, Ordering::Relaxed);
        self.worker.start(parts.get(part)?);
        self.part = Some(part);
        self.part
    }
}

impl fmt::Debug for Traversal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Traversal").field("steps", &self.steps()).finish_non_exhaustive()
    }
}
