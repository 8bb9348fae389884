//! Counting a puzzle's solutions.

use std::ops::ControlFlow::{Break, Continue};

use super::{Solver, take_over};
use crate::plan::Question;
use crate::{Count, Engine, Limits, Puzzle, Stop, variant};

/// A count that stops at this many, or fewer, is simply a search for that many solutions.
const FEW: u64 = 1000;

impl Solver {
    /// Counts the solutions, but not past `at_most`. A large count need not visit each of them.
    pub fn count(
        &mut self,
        puzzle: &Puzzle,
        at_most: Option<u64>,
        limits: &Limits,
    ) -> Result<Count, Stop> {
        let most = at_most.unwrap_or(u64::MAX);
        if most <= FEW {
            let solutions = self.find(puzzle, most as usize, limits)?;
            return Ok(Count::from(solutions.len() as u64));
        }
        let engine = self.begin(puzzle, Question::Count, limits)?;
        #[cfg(feature = "simd")]
        if engine == Engine::Nine
            && let Some(count) =
                self.nine.count(puzzle, at_most, self.threads, limits, &mut self.stats)?
        {
            return Ok(count);
        }
        if engine == Engine::Domains {
            let mut count = 0;
            variant::search::for_each(puzzle, limits, &mut self.stats, |_| {
                count += 1;
                if count < most { Continue(()) } else { Break(()) }
            })?;
            return Ok(Count::from(count));
        }
        self.reduction.reduce(puzzle);
        let mut solver = self.solver_on(engine, &self.reduction)?;
        let result = solver.count_up_to(at_most, &limits.after(self.stats.steps));
        take_over(&mut self.stats, solver.stats());
        result
    }
}
