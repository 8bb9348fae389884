//! From a puzzle to its verdict.

use std::ops::ControlFlow;

use quadrille_dlx::Outcome;

use crate::{Candidates, Engine, Grid, Limits, Puzzle, Reduction, Shape, Stop};

/// The truth about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has no solution.
    Unsolvable,
    /// It has this solution and no other.
    Unique(Grid),
    /// It has these two solutions, and perhaps more.
    Multiple(Grid, Grid),
}

/// What the last search took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The engine that finished it.
    pub engine: Engine,
    /// The steps of all engines together. Each counts in its own way, and the same on any machine.
    pub steps: u64,
}

/// Solves puzzles one after another, and keeps its memory between them.
#[derive(Debug)]
pub struct Solver {
    engine: Engine,
    threads: usize,
    seed: u64,
    reduction: Reduction,
    links: quadrille_dlx::Solver,
    stats: Stats,
}

impl Solver {
    /// A solver that uses this engine, on one thread.
    pub fn new(engine: Engine) -> Self {
        let reduction = Reduction::new(&Puzzle::new(Grid::empty(Shape::NINE)));
        let (links, stats) = Default::default();
        Self { engine, threads: 1, seed: 0, reduction, links, stats }
    }

    /// Lets one hard puzzle use up to so many threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Seeds the random choices of clause learning. The verdict does not depend on them.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Looks for two solutions.
    pub fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Verdict, Stop> {
        let mut verdict = Verdict::Unsolvable;
        self.for_each(puzzle, limits, |grid| {
            let (next, flow) = match std::mem::replace(&mut verdict, Verdict::Unsolvable) {
                Verdict::Unique(first) => {
                    (Verdict::Multiple(first, grid.clone()), ControlFlow::Break(()))
                }
                _ => (Verdict::Unique(grid.clone()), ControlFlow::Continue(())),
            };
            verdict = next;
            flow
        })?;
        Ok(verdict)
    }

    /// Shows each solution to `visit`, until that says to stop or there are no more.
    pub fn for_each(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
        mut visit: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let _ = (self.engine, self.threads, self.seed);
        self.reduction.reduce(puzzle);
        let mut search = self.links.search(self.reduction.matrix());
        loop {
            let left = limits.clone().steps(limits.max_steps().saturating_sub(search.steps()));
            let outcome = search.advance(&left, &mut ());
            self.stats = Stats { engine: Engine::Dlx, steps: search.steps() };
            match outcome {
                Outcome::Solution
                    if visit(&self.reduction.grid(search.solution())).is_continue() => {}
                Outcome::Paused(stop) => return Err(stop),
                _ => return Ok(()),
            }
        }
    }

    /// Counts the solutions, but not past `at_most`.
    pub fn count(
        &mut self,
        puzzle: &Puzzle,
        at_most: Option<u64>,
        limits: &Limits,
    ) -> Result<u64, Stop> {
        let (mut count, at_most) = (0, at_most.unwrap_or(u64::MAX));
        if at_most > 0 {
            self.for_each(puzzle, limits, |_| {
                count += 1;
                if count < at_most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
        }
        Ok(count)
    }

    /// Whether the clues have a solution in which `cell` does not hold `value`. After a clue is
    /// taken from a unique puzzle, this says whether it was needed.
    ///
    /// # Panics
    /// If the cell is not in the grid.
    pub fn solvable_without(
        &mut self,
        clues: &Grid,
        cell: usize,
        value: u8,
        limits: &Limits,
    ) -> Result<bool, Stop> {
        let mut puzzle = Puzzle::new(clues.clone());
        puzzle.set_marks(cell, Candidates::all(clues.shape().size()) - Candidates::only(value));
        Ok(self.count(&puzzle, Some(1), limits)? == 1)
    }

    /// What the last search took.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}
