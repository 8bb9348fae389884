//! From a puzzle to its verdict: reduce it to a matrix, search that, and stop at two solutions.
//!
//! `search_matrix` is the whole method. The [`plan`] sends some puzzles to a kernel instead, which
//! gives the same answers sooner.

use std::ops::ControlFlow::{self, Break, Continue};

use quadrille_dlx::Error;

#[cfg(feature = "simd")]
use crate::nine::Nine;
use crate::plan::{Plan, Question, plan};
use crate::{
    Candidates, Count, Engine, Grid, Limits, Placement, Puzzle, Reduction, Shape, Stats, Stop,
    Verdict, variant,
};

/// A count up to so many is a search for that many solutions. A larger one is made in bulk.
const FEW: u64 = 1000;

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
        let engine = match engine {
            Engine::Nine => match self.nine.find(puzzle, most, limits, &mut self.stats)? {
                Some(solutions) => return Ok(solutions),
                None => Engine::Auto,
            },
            other => other,
        };
        self.search(engine, puzzle, limits, |grid| {
            solutions.push(grid);
            if solutions.len() < most { Continue(()) } else { Break(()) }
        })?;
        Ok(solutions)
    }

    /// Shows each solution to `visit`, until that says to stop or there are no more.
    pub fn for_each(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
        mut visit: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let engine = self.begin(puzzle, Question::List, limits)?;
        self.search(engine, puzzle, limits, |grid| visit(&grid))
    }

    fn search(
        &mut self,
        engine: Engine,
        puzzle: &Puzzle,
        limits: &Limits,
        mut visit: impl FnMut(Grid) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        if engine == Engine::Domains {
            return variant::search::for_each(puzzle, limits, &mut self.stats, visit);
        }
        self.search_matrix(engine, puzzle, limits, |reduction, solver, limits| {
            solver.for_each(limits, |options| visit(reduction.grid(options.iter().copied())))
        })
    }

    /// Reduces the puzzle, and has `search` put a question to the solver of its matrix.
    fn search_matrix<T>(
        &mut self,
        engine: Engine,
        puzzle: &Puzzle,
        limits: &Limits,
        search: impl FnOnce(&Reduction, &mut quadrille_learn::Solver<'_>, &Limits) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        self.reduction.reduce(puzzle);
        let solver = self.solver_of(&self.reduction).with_engine(engine);
        let mut solver = solver.map_err(|refusal| match refusal {
            Error::Unsupported(what) => Stop::Unsupported(what),
            _ => Stop::Memory,
        })?;
        // A kernel that gave up may have taken some steps already.
        let result = search(&self.reduction, &mut solver, &limits.after(self.stats.steps));
        let earlier = std::mem::replace(&mut self.stats, solver.stats());
        self.stats.steps += earlier.steps;
        result
    }

    /// Counts the solutions, but not past `at_most`. Most of a large count is made in bulk.
    pub fn count(
        &mut self,
        puzzle: &Puzzle,
        at_most: Option<u64>,
        limits: &Limits,
    ) -> Result<Count, Stop> {
        if let Some(most @ ..=FEW) = at_most {
            return Ok((self.find(puzzle, most as usize, limits)?.len() as u64).into());
        }
        let (engine, most) =
            (self.begin(puzzle, Question::Count, limits)?, at_most.unwrap_or(u64::MAX));
        #[cfg(feature = "simd")]
        let engine = match engine {
            Engine::Nine => {
                match self.nine.count(puzzle, at_most, self.threads, limits, &mut self.stats)? {
                    Some(count) => return Ok(count),
                    None => Engine::Auto,
                }
            }
            other => other,
        };
        if engine != Engine::Domains {
            return self.search_matrix(engine, puzzle, limits, |_, solver, limits| {
                solver.count_up_to(at_most, limits)
            });
        }
        let mut count = 0;
        self.search(engine, puzzle, limits, |_| {
            count += 1;
            if count < most { Continue(()) } else { Break(()) }
        })?;
        Ok(count.into())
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

    /// How it would go about a question.
    pub fn plan(&self, puzzle: &Puzzle, question: Question) -> Plan {
        plan(puzzle, question, self.engine, self.is_for_collection)
    }

    /// What the last search took.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Opens the account of a new search, and gives its engine.
    fn begin(
        &mut self,
        puzzle: &Puzzle,
        question: Question,
        limits: &Limits,
    ) -> Result<Engine, Stop> {
        let Plan { engine, reason } = self.plan(puzzle, question);
        self.stats = Stats::new(engine, reason);
        limits.check(0).map(|()| engine)
    }

    pub(crate) fn solver_of<'a>(&self, reduction: &'a Reduction) -> quadrille_learn::Solver<'a> {
        let solver = quadrille_learn::Solver::new(reduction.matrix());
        solver.focused().with_threads(self.threads).with_seed(self.seed)
    }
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

    /// Says that puzzles will come in numbers, so that classic 9×9 ones are worth the kernel.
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
