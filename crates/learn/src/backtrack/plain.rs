//! Plain backtracking, in stages that each cost more to start than the last.
//!
//! 1. The probe, on dancing links.
//! 2. A census on trial: bit sets and their memo, if those suit the search.
//! 3. If that goes on for long, a census that searches only one of the branches that a symmetry
//!    makes alike. A count also gets its threads here.
//! 4. For a listing that needs the other branches too, a census of them all.

use quadrille_dlx::{Count, Limits, Matrix, Method, OptionId, Outcome, Stop, Traversal};

use super::{Probe, Survey};
use crate::engine::{Engine, Rationale};
use crate::searcher::{Searcher, Turn};
use crate::task::{Job, Task};

/// A census runs for this many steps before it looks for symmetries, since looking costs about as
/// much.
const TRIAL: u64 = 1 << 15;

/// A search is *folded* when it takes only one of each set of symmetrical branches. A listing stays
/// folded for this many solutions, which is enough for a verdict.
const FOLDED_SOLUTIONS: u64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Trial,
    Folded,
    Whole,
}

#[derive(Debug)]
pub(crate) struct Backtracker {
    probe: Option<Probe>,
    census: Option<(Stage, Traversal)>,
    /// How the census searches, and how many solutions it has given.
    survey: Survey,
    given: u64,
    has_called_for_help: bool,
    is_counting: bool,
    steps: u64,
    work: u64,
}

impl Backtracker {
    /// `engine` is `Auto`, to begin with the probe, or else the method of the census.
    pub(crate) fn new(matrix: &Matrix, engine: Engine) -> Self {
        let method = if engine == Engine::Bits { Method::Bits } else { Method::Links };
        Self {
            probe: (engine == Engine::Auto).then(|| Probe::new(matrix)),
            census: None,
            survey: Survey { method, step_time: 50 + matrix.node_count() as u64 / 32 },
            given: 0,
            has_called_for_help: engine != Engine::Auto,
            is_counting: false,
            steps: 0,
            work: 0,
        }
    }

    fn run_probe(&mut self, matrix: &Matrix, limits: &Limits) -> Result<Turn, Stop> {
        let Some(probe) = &mut self.probe else { return Ok(Turn::Paused) };
        let start = probe.search.steps();
        let outcome = loop {
            if probe.is_rich() || (probe.is_stuck() && !self.has_called_for_help) {
                break None;
            }
            let left = limits.after(probe.search.steps() - start);
            match probe.advance(&left) {
                Outcome::Paused(Stop::Steps)
                    if probe.search.steps() - start < limits.max_steps() => {}
                outcome => break Some(outcome),
            }
        };
        self.steps += probe.search.steps() - start;
        self.work += (probe.search.steps() - start) * probe.step_time();
        if let Some(outcome) = outcome {
            return Turn::after(outcome);
        }
        self.survey = probe.survey(matrix);
        let is_narrow = self.survey.method == Method::Bits;
        if is_narrow || probe.is_rich() {
            self.probe = None;
        }
        let had_called = std::mem::replace(&mut self.has_called_for_help, true);
        Ok(if had_called { Turn::Paused } else { Turn::Long { is_narrow: self.probe.is_none() } })
    }

    /// The stage that the census should now be in.
    fn stage(&self, task: &Task) -> Stage {
        // Whoever asks for dancing links wants the plain search.
        let may_fold = task.settings.engine != Engine::Dlx;
        match &self.census {
            None => Stage::Trial,
            // A listing that is finding solutions has no need to start again.
            Some((Stage::Trial, census)) if census.steps() < TRIAL || self.given > 0 => {
                Stage::Trial
            }
            Some((Stage::Trial, _)) if may_fold => Stage::Folded,
            Some((Stage::Trial, _)) if self.is_counting => Stage::Whole,
            Some((Stage::Folded, _)) if self.given >= FOLDED_SOLUTIONS => Stage::Whole,
            Some((stage, _)) => *stage,
        }
    }

    fn begin(
        &mut self,
        stage: Stage,
        matrix: &Matrix,
        task: &Task,
        limits: &Limits,
    ) -> Result<(), Stop> {
        let census = matrix.census().with_method(self.survey.method).map_err(|_| Stop::Memory)?;
        let mut census = census.with_memory(task.settings.memory);
        if stage != Stage::Trial {
            census = census.with_threads(task.settings.threads);
        }
        if stage == Stage::Folded {
            census = census.with_symmetry();
        }
        if let Some(shard) = task.settings.shard {
            census = census.with_shard(shard);
        }
        // Bit sets have a set of options for each option.
        self.work += 20 * matrix.node_count() as u64 + matrix.option_count().pow(2) as u64 / 32;
        self.is_counting = matches!(task.job, Job::Count(_));
        let traversal =
            if self.is_counting { census.counting(limits) } else { census.listing(limits) }?;
        self.census = Some((stage, traversal));
        self.given = 0;
        Ok(())
    }
}

impl Searcher for Backtracker {
    fn advance(&mut self, matrix: &Matrix, task: &mut Task, limits: &Limits) -> Result<Turn, Stop> {
        if task.has_costs() && task.settings.engine == Engine::Auto && !task.known.is_empty() {
            // This engine knows nothing of costs, and ran only in case there is no solution at all.
            return Ok(Turn::Retired);
        } else if self.probe.is_some() && task.settings.shard.is_some() {
            // A probe is of the whole matrix, so for a shard it serves only to choose the method.
            self.survey = Probe::survey_of(matrix, limits)?;
            self.probe = None;
        } else if self.probe.is_some() {
            return self.run_probe(matrix, limits);
        }
        let stage = self.stage(task);
        if self.census.as_ref().is_none_or(|(current, _)| *current != stage) {
            self.begin(stage, matrix, task, limits)?;
        }
        let Some((_, census)) = &mut self.census else { return Ok(Turn::Paused) };
        let before = census.steps();
        let outcome = census.advance(limits);
        self.steps += census.steps() - before;
        self.work += (census.steps() - before) * self.survey.step_time;
        self.given += u64::from(outcome == Outcome::Solution);
        if outcome == Outcome::Exhausted && !self.is_counting && census.count() != self.given {
            // The branches that the symmetries left out have solutions too.
            self.given = FOLDED_SOLUTIONS;
            return Ok(Turn::Paused);
        }
        Turn::after(outcome)
    }

    fn solution(&self) -> Vec<OptionId> {
        match (&self.probe, &self.census) {
            (Some(probe), _) => probe.search.solution().collect(),
            (_, census) => {
                census.iter().flat_map(|(_, census)| census.solution()).copied().collect()
            }
        }
    }

    fn identity(&self) -> (Engine, Rationale) {
        let is_short = self.probe.is_some() && !self.has_called_for_help;
        if is_short { (Engine::Dlx, Rationale::Short) } else { self.survey.identity() }
    }

    fn steps(&self) -> u64 {
        self.steps
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn count(&self) -> Option<Count> {
        self.census.as_ref().filter(|_| self.is_counting).map(|(_, census)| census.count())
    }

    fn progress(&self) -> Option<f64> {
        match &self.probe {
            Some(probe) => Some(probe.search.progress()),
            None => self.census.as_ref().map(|(_, census)| census.progress()),
        }
    }
}
