//! The start of every search for the cheapest: branch and bound on dancing links.

use quadrille_dlx::{CostSearch, Limits, Matrix, OptionId, Stop};

use super::probe::patience;
use crate::engine::{Engine, Rationale};
use crate::searcher::{Searcher, Turn};
use crate::task::Task;

#[derive(Debug)]
pub(crate) struct Bounded {
    search: CostSearch,
    /// The step at which other engines are worth starting, unless that is past or not wanted.
    long_at: Option<u64>,
    step_time: u64,
}

impl Bounded {
    pub(crate) fn new(matrix: &Matrix, task: &Task) -> Self {
        Self {
            search: matrix.cost_search(),
            long_at: (task.settings.engine == Engine::Auto).then(|| patience(matrix)),
            step_time: 50 + matrix.node_count() as u64 / 16,
        }
    }
}

impl Searcher for Bounded {
    fn advance(&mut self, _: &Matrix, task: &mut Task, limits: &Limits) -> Result<Turn, Stop> {
        task.floor = task.floor.max(self.search.floor());
        if self.long_at.take_if(|step| self.search.steps() >= *step).is_some() {
            return Ok(Turn::Long { is_narrow: false });
        }
        let steps = self.long_at.map_or(u64::MAX, |step| step - self.search.steps());
        Turn::after(self.search.advance(task.cutoff, &limits.at_most(steps)))
    }

    fn solution(&self) -> Vec<OptionId> {
        self.search.solution()
    }

    fn identity(&self) -> (Engine, Rationale) {
        (Engine::Dlx, if self.long_at.is_some() { Rationale::Short } else { Rationale::Narrow })
    }

    fn steps(&self) -> u64 {
        self.search.steps()
    }

    fn work(&self) -> u64 {
        self.search.steps() * self.step_time
    }
}
