//! The cutoff as a constraint for the engines that solve no linear programs.
//!
//! A solution costs at least the taxes' floor, plus a *price* for each option that it treats
//! against the sign of its net cost. To be wanted, it must keep those prices within the gap
//! between the floor and the cutoff.

use std::cmp::Reverse;

use super::taxes::{SCALE, Taxes};
use crate::prepare::{Assignment, Presolved};
use crate::task::Task;

/// Prices are rounded down until they fit in so many bits, so that their sums fit in 64.
const BITS: u32 = 36;

/// It costs `price` to choose this option, or else to refuse it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    pub(crate) option: u32,
    pub(crate) chosen: bool,
    pub(crate) price: u64,
}

#[derive(Debug)]
pub(crate) struct Budget {
    /// What the prices may add up to, or `None` if even the floor is too dear.
    pub(crate) allowance: Option<u64>,
    /// The dearest first.
    pub(crate) terms: Vec<Term>,
    /// By option: its price, which is negative if that is for refusing it.
    net: Vec<i64>,
    /// What it was made from.
    cutoff: Option<i128>,
    floor: Option<i128>,
}

impl Budget {
    pub(crate) fn new(problem: &Presolved, task: &Task) -> Self {
        let untaxed = || {
            Taxes::new(problem, &Assignment::new(problem), &vec![0.0; problem.times.len()]).into()
        };
        let taxes = task.taxes.clone().unwrap_or_else(untaxed);
        let gap = task.cutoff.map(|cutoff| cutoff * SCALE - taxes.floor);
        let largest = gap.or_else(|| taxes.net.iter().map(|net| net.abs()).max()).unwrap_or(0);
        let shift = (largest.max(1).ilog2() + 1).saturating_sub(BITS);
        let round = |net: &i128| (net.signum() * (net.abs() >> shift).min(1 << BITS)) as i64;
        let net = Vec::from_iter(taxes.net.iter().map(round));
        let term = |(option, &net): (u32, &i64)| Term {
            option,
            chosen: net > 0,
            price: net.unsigned_abs(),
        };
        let mut terms = Vec::from_iter((0..).zip(&net).map(term).filter(|term| term.price > 0));
        terms.sort_unstable_by_key(|term| (Reverse(term.price), term.option));
        Self {
            allowance: gap.map_or(Some(u64::MAX), |gap| u64::try_from(gap >> shift).ok()),
            terms,
            net,
            cutoff: task.cutoff,
            floor: task.taxes.as_ref().map(|taxes| taxes.floor),
        }
    }

    /// Whether the task would still give the same budget.
    pub(crate) fn is_current(&self, task: &Task) -> bool {
        (self.cutoff, self.floor) == (task.cutoff, task.taxes.as_ref().map(|taxes| taxes.floor))
    }

    pub(crate) fn net(&self, option: u32) -> i64 {
        self.net[option as usize]
    }

    /// What it costs to choose an option, or to refuse it.
    #[inline]
    pub(crate) fn price(&self, option: u32, chosen: bool) -> u64 {
        let net = self.net(option);
        (if chosen { net } else { -net }).max(0) as u64
    }
}
