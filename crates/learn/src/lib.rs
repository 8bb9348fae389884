//! Clause learning on an exact-cover matrix, for searches that dancing links cannot finish. Use
//! it through `quadrille-sudoku`: this crate's API serves that one, and may change with it.
//!
//! Backtracking forgets why it failed, and on a large matrix it fails for one reason a million
//! times over. Here each failure leaves a clause that prevents it.
//!
//! | Module | Job |
//! |---|---|
//! | `residue` | takes the forced options, and renumbers the rest |
//! | `formula` | states that as groups of variables, with exactly one true in each |
//! | `propagate` | draws consequences, from `groups` and learned `clauses`, onto the `trail` |
//! | `prover` | the learning loop: decide by `cube` and `order`, propagate, and `analyse` |
//! | `walk` | a local search guided by `belief`, which finds solutions but proves nothing |
//! | `team` | shares the time between the two, and between threads |
//! | `tuning` | every tunable |

mod analyse;
mod belief;
mod clauses;
mod cube;
mod formula;
mod groups;
mod lists;
mod order;
mod propagate;
mod prover;
mod queue;
mod residue;
mod team;
mod trail;
mod tuning;
mod walk;

use std::ops::ControlFlow;

use quadrille_dlx::{Error, Limits, Matrix, OptionId, Outcome, Stop};

use crate::prover::Found;
use crate::residue::Residue;
use crate::team::Team;

/// A search for the solutions of one matrix.
///
/// Its memory is bounded, apart from one clause for each solution that it has given.
#[derive(Debug)]
pub struct Learner {
    /// `None` if the forced options already fail.
    team: Option<Team>,
    solution: Vec<OptionId>,
}

impl Learner {
    /// Starts a search that may use up to so many `threads`. The same matrix, threads and seed
    /// give the same solutions in the same order.
    pub fn new(matrix: &Matrix, threads: usize, seed: u64) -> Result<Self, Error> {
        if matrix.has_colours() {
            return Err(Error::Unsupported("colours"));
        } else if matrix.has_multiplicities() {
            return Err(Error::Unsupported("multiplicities"));
        } else if matrix.node_count() > 1 << 24 {
            return Err(Error::Unsupported("a matrix this large"));
        }
        let team = Residue::new(matrix).map(|residue| Team::new(residue, threads, seed));
        Ok(Self { team, solution: Vec::new() })
    }

    /// Rules out a solution that another engine has already found.
    pub fn exclude(&mut self, solution: &[OptionId]) {
        if let Some(team) = &mut self.team {
            team.exclude(&Found::new(team.residue.shrink(solution)));
        }
    }

    /// Searches until the next solution, the end, or a limit. Limits are checked every few
    /// milliseconds, so one on steps can be passed by a little.
    pub fn advance(&mut self, limits: &Limits) -> Outcome {
        let Some(team) = &mut self.team else { return Outcome::Exhausted };
        let start = team.ticks;
        while !team.is_exhausted() {
            if let Err(stop) = limits.check((team.ticks - start) / tuning::TICKS_PER_STEP) {
                return Outcome::Paused(stop);
            }
            if let Some(found) = team.round() {
                team.exclude(&found);
                self.solution = team.residue.expand(&found.options);
                return Outcome::Solution;
            }
        }
        Outcome::Exhausted
    }

    /// Shows each further solution to `visit`, until that says to stop or there are no more.
    pub fn for_each(
        &mut self,
        limits: &Limits,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let start = self.steps();
        loop {
            match self.advance(&limits.after(self.steps() - start)) {
                Outcome::Paused(stop) => return Err(stop),
                Outcome::Solution if visit(self.solution()).is_continue() => {}
                _ => return Ok(()),
            }
        }
    }

    /// The latest solution.
    pub fn solution(&self) -> &[OptionId] {
        &self.solution
    }

    /// The work done so far on one thread, in steps of about the size of dancing links'.
    pub fn steps(&self) -> u64 {
        self.team.as_ref().map_or(0, |team| team.ticks / tuning::TICKS_PER_STEP)
    }
}
