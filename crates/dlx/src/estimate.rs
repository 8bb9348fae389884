//! Knuth's estimate of the size of a search (*Estimating the efficiency of backtrack programs*,
//! 1975).

use std::fmt;

use crate::path::Heading;
use crate::random::Random;
use crate::{Event, Limits, Matrix, Observer, Outcome, Stop};

/// A guess at the size of a whole search on dancing links. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The steps that it would take. A number too large for an `f64` is infinite here.
    pub steps: f64,
    /// The solutions that it would find, which means nothing unless some probe reached one.
    pub solutions: f64,
    /// The logarithm of `steps`, to base 10. It does not overflow.
    pub log_steps: f64,
    /// The logarithm of `solutions`, or `None` if no probe reached one.
    pub log_solutions: Option<f64>,
    /// How many probes were made.
    pub probes: u32,
    /// How many of them reached a solution.
    pub hits: u32,
}

impl Matrix {
    /// Estimates the search tree from so many `probes`, at least one.
    ///
    /// A probe walks down one random path, and supposes every choice to be like the one that it
    /// met at that depth. That is right on average, but one probe may be out by any factor. The
    /// real search breaks ties by its own dead ends, which shifts its size a little. A limit
    /// on steps is for each probe.
    pub fn estimate(&self, probes: u32, seed: u64, limits: &Limits) -> Result<Estimate, Stop> {
        let probes = probes.max(1);
        let mut probe = Probe {
            random: Random(seed),
            log_widths: vec![0.0],
            ahead: Vec::new(),
            log_steps: f64::NEG_INFINITY,
            log_solutions: f64::NEG_INFINITY,
            hits: 0,
        };
        let mut search = self.search();
        for _ in 0..probes {
            let outcome = search.change(|dance| {
                // An observed search ends with its links as they began.
                dance.path.heading = Heading::Down;
                dance.advance_while(limits, &mut probe, || true)
            });
            if let Outcome::Paused(stop) = outcome {
                return Err(stop);
            }
        }
        let log_steps = probe.log_steps - f64::from(probes).log10();
        let log_solutions = probe.log_solutions - f64::from(probes).log10();
        Ok(Estimate {
            steps: 10f64.powf(log_steps),
            solutions: 10f64.powf(log_solutions),
            log_steps,
            log_solutions: (probe.hits > 0).then_some(log_solutions),
            probes,
            hits: probe.hits,
        })
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { probes, hits, .. } = self;
        write!(f, "About {} steps", spell(self.log_steps))?;
        let Some(log_solutions) = self.log_solutions else {
            return write!(
                f,
                ", from {probes} probes; none met a solution, so their number is unknown"
            );
        };
        // A probe has met a solution, so there is one at least.
        write!(f, " and {} solutions, from {probes} probes", spell(log_solutions.max(0.0)))?;
        if *hits < 10 && hits < probes {
            write!(f, "; only {hits} met a solution, so that may be far out")?;
        }
        Ok(())
    }
}

/// The number that has this logarithm, such as `992` or `3.16e400`.
fn spell(log: f64) -> String {
    if log < 6.0 {
        return format!("{:.0}", 10f64.powf(log));
    }
    // The small addition keeps 9.999 from being rounded to 10.00.
    let exponent = (log + 0.00022).floor();
    format!("{:.2}e{exponent}", 10f64.powf(log - exponent))
}

/// Prunes all branches of each choice but one. Its numbers are logarithms, to base 10.
struct Probe {
    random: Random,
    /// By depth: how many branches the tree is supposed to have there.
    log_widths: Vec<f64>,
    /// By depth: how many branches come before the one to follow.
    ahead: Vec<isize>,
    /// The sums over all probes so far.
    log_steps: f64,
    log_solutions: f64,
    hits: u32,
}

impl Observer for Probe {
    fn observe(&mut self, event: Event) {
        let log_width = self.log_widths[self.ahead.len()];
        match event {
            Event::Choose { branches, .. } => {
                let log_width = log_width + (branches as f64).log10();
                self.log_steps = log_of_sum(self.log_steps, log_width);
                self.log_widths.push(log_width);
                self.ahead.push(self.random.below(branches) as isize);
            }
            Event::Leave(_) => {
                self.log_widths.pop();
                self.ahead.pop();
            }
            Event::Solution => {
                self.log_solutions = log_of_sum(self.log_solutions, log_width);
                self.hits += 1;
            }
            _ => {}
        }
    }

    fn prune(&mut self) -> bool {
        self.ahead.last_mut().is_some_and(|ahead| {
            *ahead -= 1;
            *ahead != -1
        })
    }
}

/// The logarithm of the sum of two numbers that are given by their logarithms.
fn log_of_sum(a: f64, b: f64) -> f64 {
    let (larger, smaller) = (a.max(b), a.min(b));
    if smaller == f64::NEG_INFINITY {
        return larger;
    }
    larger + (1.0 + 10f64.powf(smaller - larger)).log10()
}
