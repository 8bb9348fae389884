//! What every engine is given: the job, the settings, and what has been found so far.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use quadrille_dlx::{Census, Count, Matrix, OptionId, Shard};

use crate::engine::Engine;
use crate::linear::Taxes;
use crate::prepare::{Presolved, without_colours};

/// What a search is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Job {
    /// To give solutions one by one.
    List,
    /// To count them, perhaps no further than so many.
    Count(Option<Count>),
    /// To find so many of the cheapest, at least one.
    Cheapest(usize),
}

/// What the caller has asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) engine: Engine,
    /// Whether `Auto` keeps to backtracking and clause learning.
    pub(crate) is_focused: bool,
    pub(crate) threads: usize,
    pub(crate) seed: u64,
    pub(crate) shard: Option<Shard>,
    pub(crate) memory: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            is_focused: false,
            threads: 1,
            seed: 0,
            shard: None,
            memory: Census::DEFAULT_MEMORY,
        }
    }
}

/// What the engines of one search have in common.
#[derive(Debug)]
pub(crate) struct Task {
    pub(crate) job: Job,
    pub(crate) settings: Settings,
    /// Solutions that are known, with their costs. For the cheapest these are the best so far.
    /// Otherwise they are all that were given while more than one engine might meet them.
    pub(crate) known: BTreeSet<(i128, Vec<OptionId>)>,
    /// The most that a solution may cost and still be wanted, once that is known.
    pub(crate) cutoff: Option<i128>,
    /// The least that a wanted solution can cost, as far as any engine has proved.
    pub(crate) floor: i128,
    /// The linear relaxation's taxes on [`Task::presolved`], once it has been solved.
    pub(crate) taxes: Option<Arc<Taxes>>,
    presolved: OnceLock<Option<Arc<Presolved>>>,
}

impl Task {
    pub(crate) fn new(job: Job, settings: Settings) -> Self {
        Self {
            job,
            settings,
            known: BTreeSet::new(),
            cutoff: None,
            floor: 0,
            taxes: None,
            presolved: OnceLock::new(),
        }
    }

    pub(crate) fn has_costs(&self) -> bool {
        matches!(self.job, Job::Cheapest(_))
    }

    /// [`Task::presolved`], if an engine has asked for it.
    pub(crate) fn presolved_so_far(&self) -> Option<&Presolved> {
        self.presolved.get()?.as_deref()
    }

    /// The matrix without its colours and forced options, or `None` if those already fail.
    pub(crate) fn presolved(&self, matrix: &Matrix) -> Option<Arc<Presolved>> {
        let presolve = || {
            let plain = without_colours(matrix).expect("`check` has refused a matrix that large");
            Presolved::new(&plain).map(Arc::new)
        };
        self.presolved.get_or_init(presolve).clone()
    }
}
