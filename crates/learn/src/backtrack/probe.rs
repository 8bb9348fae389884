//! The start of every search: dancing links, which cost least to set up, watched for a while.
//!
//! Most problems end here. For the others, it shows what the search is like where it spends its
//! time, which the matrix alone does not.

use quadrille_dlx::{Limits, Matrix, Method, Outcome, Search, Stop};

use crate::engine::{Engine, Rationale};
use crate::searcher::REPEATS_END;

/// Starting another engine costs about as much as `EFFORT / nodes` steps of this one.
const EFFORT: u64 = 1 << 20;
/// How many samples the probe takes of the search before it may call it stuck.
const SAMPLES: u64 = 16;
/// Unlinking and relinking a node costs about as much as counting so many words of a bit set.
const WORDS_PER_NODE: f64 = 24.0;
/// The nanoseconds that it takes to unlink and relink a node, and to count a word.
const NODE_TIME: f64 = 4.0;
const WORD_TIME: f64 = 0.6;

#[derive(Debug)]
pub(crate) struct Probe {
    pub(crate) search: Search,
    pub(crate) solutions: u64,
    /// How many steps it may take without a new solution, and the step of the last.
    patience: u64,
    last_solution: u64,
    next_sample: u64,
    /// The mean number of items in an option, and of primary ones.
    length: f64,
    primary_length: f64,
    /// Above 0 if most recent samples favour bit sets.
    votes: f64,
    /// Running means of the nanoseconds for a step on links, and on bit sets.
    link_time: f64,
    bit_time: f64,
}

/// What a probe has seen of a search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Survey {
    /// The method that suits it.
    pub(crate) method: Method,
    /// About how many nanoseconds a step then takes.
    pub(crate) step_time: u64,
}

impl Survey {
    pub(crate) fn identity(self) -> (Engine, Rationale) {
        match self.method {
            Method::Bits => (Engine::Bits, Rationale::Narrow),
            _ => (Engine::Dlx, Rationale::Wide),
        }
    }
}

/// The steps after which backtracking has cost as much as starting another engine would.
pub(super) fn patience(matrix: &Matrix) -> u64 {
    matrix.primary_count() as u64 + (EFFORT / (matrix.node_count() as u64 + 1)).max(SAMPLES)
}

impl Probe {
    pub(crate) fn new(matrix: &Matrix) -> Self {
        let (search, options) = (matrix.search(), matrix.option_count().max(1) as f64);
        Self {
            length: (matrix.node_count() - matrix.item_count()) as f64 / options,
            primary_length: search.remaining().map(|(_, n)| n).sum::<usize>() as f64 / options,
            search,
            solutions: 0,
            patience: patience(matrix),
            last_solution: 0,
            next_sample: patience(matrix) / SAMPLES,
            votes: 0.0,
            link_time: 100.0,
            bit_time: 100.0,
        }
    }

    /// Probes a matrix only to see what its search is like.
    pub(crate) fn survey_of(matrix: &Matrix, limits: &Limits) -> Result<Survey, Stop> {
        let (mut probe, limits) = (Self::new(matrix), limits.clone().with_max_steps(u64::MAX));
        while !probe.is_stuck() && !probe.is_rich() {
            match probe.advance(&limits) {
                Outcome::Solution | Outcome::Paused(Stop::Steps) => {}
                Outcome::Paused(stop) => return Err(stop),
                Outcome::Exhausted => break,
            }
        }
        Ok(probe.survey(matrix))
    }

    /// Searches until a solution, the end, a limit or the next sample.
    pub(crate) fn advance(&mut self, limits: &Limits) -> Outcome {
        let limits = limits.at_most(self.next_sample - self.search.steps());
        let outcome = self.search.advance(&limits, &mut ());
        if outcome == Outcome::Solution {
            self.solutions += 1;
            self.last_solution = self.search.steps();
        } else if self.search.steps() == self.next_sample {
            self.next_sample += self.patience / SAMPLES;
            self.sample();
        }
        outcome
    }

    /// Works out what a step from here would cost on links, and on bit sets.
    fn sample(&mut self) {
        let (mut items, mut nodes) = (0.0, 0.0);
        for (_, options) in self.search.remaining() {
            (items, nodes) = (items + 1.0, nodes + options as f64);
        }
        // Bit sets count each item's options. Links unlink the options of the items covered.
        let words = items * (nodes / self.primary_length / 64.0).ceil();
        let unlinked = self.length * (nodes / f64::max(items, 1.0)).max(1.0) * self.length / 2.0;
        self.votes = 0.9 * self.votes + if words <= WORDS_PER_NODE * unlinked { 1.0 } else { -1.0 };
        self.link_time += 0.2 * (30.0 + items + NODE_TIME * unlinked - self.link_time);
        self.bit_time += 0.2 * (30.0 + items + WORD_TIME * words - self.bit_time);
    }

    pub(crate) fn survey(&self, matrix: &Matrix) -> Survey {
        if self.votes >= 0.0 && matrix.census().method() == Method::Bits {
            Survey { method: Method::Bits, step_time: self.bit_time as u64 }
        } else {
            Survey { method: Method::Links, step_time: self.step_time() }
        }
    }

    /// About how many nanoseconds its own steps take.
    pub(crate) fn step_time(&self) -> u64 {
        self.link_time as u64
    }

    /// Whether it has gone without a new solution for longer than its patience.
    pub(crate) fn is_stuck(&self) -> bool {
        self.search.steps() - self.last_solution >= self.patience
    }

    /// Whether solutions are so many that the best method is worth starting afresh.
    pub(crate) fn is_rich(&self) -> bool {
        self.solutions >= REPEATS_END
    }
}
