//! From a puzzle to its verdict: reduce it to a matrix, search that, and stop at two solutions.
//!
//! Read `solve`, `find` and `search_matrix`, in that order. The [`plan`] sends some puzzles to a
//! kernel instead, which skips the matrix and gives the same answers sooner.

mod count;

use std::ops::ControlFlow::{self, Break, Continue};

use quadrille_dlx::Error;

#[cfg(feature = "simd")]
use crate::nine::Nine;
use crate::plan::{Plan, Question, plan};
use crate::{
    Candidates, Engine, Grid, Limits, Placement, Puzzle, Reduction, Shape, Stats, Stop, Verdict,
    variant,
};

/// Solves puzzles one after another, and keeps its memory between them.
#[derive(Debug)]
pub struct Solver {
    engine: Engine,
    threads: usize,
    seed: u64,
    is_for_collection: bool,
    reduction: Reduction,
    #[cfg(feature = "simd")]
    nine: Nine,
    pub(crate) stats: Stats,
}

impl Solver {
    /// Looks for two solutions.
    pub fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Verdict, Stop> {
        let mut solutions = self.find(puzzle, 2, limits)?.into_iter();
        Ok(match (solutions.next(), solutions.next()) {
            (None, _) => Verdict::Unsolvable,
            (Some(only), None) => Verdict::Unique(only),
            (Some(first), Some(second)) => Verdict::Multiple(first, second),
        })
    }

    /// Looks for so many solutions, and gives fewer if there are no more.
    pub fn find(
        &mut self,
        puzzle: &Puzzle,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Grid>, Stop> {
        let engine = self.begin(puzzle, Question::Find, limits)?;
        let mut solutions = Vec::new();
        if most == 0 {
            return Ok(solutions);
        }
        #[cfg(feature = "simd")]
        if engine == Engine::Nine
            && let Some(found) = self.nine.find(puzzle, most, limits, &mut self.stats)?
        {
            return Ok(found);
        }
        let keep = |grid| {
            solutions.push(grid);
            if solutions.len() < most { Continue(()) } else { Break(()) }
        };
        match engine {
            Engine::Domains => variant::search::for_each(puzzle, limits, &mut self.stats, keep)?,
            _ => self.search_matrix(engine, puzzle, limits, keep)?,
        }
        Ok(solutions)
    }

    /// Reduces the puzzle to a matrix, finds its exact covers, and shows each to `visit` as a grid.
    ///
    /// `quadrille_learn::Solver` begins with Algorithm X on dancing links, which is `search.rs` in
    /// `quadrille-dlx`, unless another engine was asked for. Most searches end there. It brings in
    /// other engines only if the search turns out to be long.
    fn search_matrix(
        &mut self,
        engine: Engine,
        puzzle: &Puzzle,
        limits: &Limits,
        mut visit: impl FnMut(Grid) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        self.reduction.reduce(puzzle);
        let mut solver = self.solver_on(engine, &self.reduction)?;
        let result = solver.for_each(&limits.after(self.stats.steps), |options| {
            visit(self.reduction.grid(options.iter().copied()))
        });
        take_over(&mut self.stats, solver.stats());
        result
    }

    /// Shows each solution to `visit`, until that says to stop or there are no more.
    pub fn for_each(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
        mut visit: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let mut visit = |grid: Grid| visit(&grid);
        let engine = self.begin(puzzle, Question::Find, limits)?;
        #[cfg(feature = "simd")]
        if engine == Engine::Nine
            && self.nine.for_each(puzzle, limits, &mut self.stats, &mut visit)?
        {
            return Ok(());
        }
        match engine {
            Engine::Domains => variant::search::for_each(puzzle, limits, &mut self.stats, visit),
            _ => self.search_matrix(engine, puzzle, limits, &mut visit),
        }
    }

    /// Whether the puzzle has a solution without this placement. After a clue is taken from a
    /// unique puzzle, this says whether it was needed.
    ///
    /// # Panics
    /// If the cell is not in the grid.
    pub fn solvable_without(
        &mut self,
        puzzle: &Puzzle,
        Placement { cell, value }: Placement,
        limits: &Limits,
    ) -> Result<bool, Stop> {
        let mut puzzle = puzzle.clone();
        puzzle.set_marks(cell, puzzle.marks(cell) - Candidates::only(value));
        Ok(!self.find(&puzzle, 1, limits)?.is_empty())
    }

    /// Which engine it would use to answer a question about this puzzle, and why.
    pub fn plan(&self, puzzle: &Puzzle, question: Question) -> Plan {
        plan(puzzle, question, self.engine, self.is_for_collection)
    }

    /// What the last search took.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Resets the statistics for a new search, and returns the engine that the plan chooses.
    fn begin(
        &mut self,
        puzzle: &Puzzle,
        question: Question,
        limits: &Limits,
    ) -> Result<Engine, Stop> {
        let Plan { engine, reason } = self.plan(puzzle, question);
        self.stats = Stats::new(engine, reason);
        limits.check(0)?;
        Ok(engine)
    }

    /// An exact-cover solver for a puzzle's matrix, with this solver's threads and seed.
    pub(crate) fn solver_of<'a>(&self, reduction: &'a Reduction) -> quadrille_learn::Solver<'a> {
        let solver = quadrille_learn::Solver::new(reduction.matrix());
        solver.focused().with_threads(self.threads).with_seed(self.seed)
    }

    /// The same, on the planned engine.
    fn solver_on<'a>(
        &self,
        engine: Engine,
        reduction: &'a Reduction,
    ) -> Result<quadrille_learn::Solver<'a>, Stop> {
        // A puzzle that was planned for the 9×9 kernel comes here only if that gave up.
        let engine = if engine == Engine::Nine { Engine::Auto } else { engine };
        self.solver_of(reduction).with_engine(engine).map_err(|refusal| match refusal {
            Error::Unsupported(what) => Stop::Unsupported(what),
            _ => Stop::Memory,
        })
    }
}

/// Replaces `stats` by those of a later search, but keeps the steps of a kernel that gave up.
fn take_over(stats: &mut Stats, later: Stats) {
    let earlier_steps = stats.steps;
    *stats = later;
    stats.steps += earlier_steps;
}

/// Setting up.
impl Solver {
    /// A solver that uses this engine, on one thread.
    pub fn new(engine: Engine) -> Self {
        Self {
            engine,
            threads: 1,
            seed: 0,
            is_for_collection: false,
            reduction: Reduction::new(&Puzzle::new(Grid::empty(Shape::FOUR))),
            #[cfg(feature = "simd")]
            nine: Nine::default(),
            stats: Stats::default(),
        }
    }

    /// Says that many puzzles will follow, so classic 9×9 ones go to the kernel that is made for them.
    #[must_use]
    pub fn for_collection(self) -> Self {
        Self { is_for_collection: true, ..self }
    }

    /// Lets one hard puzzle, or one count, use up to so many threads. The solutions found may
    /// depend on how many, but are the same in every run.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Seeds the engines' random choices. The verdict does not depend on them.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Engine::Auto)
    }
}
