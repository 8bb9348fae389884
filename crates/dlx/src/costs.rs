//! The cheapest solutions, by branch and bound (after Knuth's Algorithm 7.2.2.1X$).
//!
//! Every solution covers an item of fixed multiplicity equally often. So a *tax* can be taken
//! from the cost of each of its options, and every solution gets cheaper by the same amount.
//! Taxes are raised for as long as no option's cost falls below 0. What is left of the costs on
//! a path is then a lower bound, and a far better one than the costs themselves.

use std::collections::BinaryHeap;

use crate::random::in_order;
use crate::{Event, ItemId, Limits, Matrix, Observer, OptionId, Outcome, Stop};

/// Costs are multiplied by this, so that a tax can be a fraction.
const SCALE: u128 = 1 << 16;

impl Matrix {
    /// The `k` cheapest solutions, each with its cost, cheapest first. There are fewer if the
    /// matrix has fewer. A tie goes the same way in every run.
    pub fn cheapest(&self, k: usize, limits: &Limits) -> Result<Vec<(u128, Vec<OptionId>)>, Stop> {
        if k == 0 {
            return Ok(Vec::new());
        }
        let (net, taxes) = self.net_costs();
        // Trying cheap options first finds good solutions early, and those prune the rest.
        let mut order: Vec<OptionId> = self.options().collect();
        order.sort_by_key(|option| net[option.index()]);
        let net = order.iter().map(|option| net[option.index()]).collect();
        let mut bound = Bound { net, least: taxes, most: u128::MAX };
        let (mut search, mut best) = (self.reordered(&order).search(), BinaryHeap::new());
        loop {
            match search.advance(&limits.after(search.steps()), &mut bound) {
                Outcome::Solution => {
                    best.push((bound.least / SCALE, in_order(search.solution(), &order)))
                }
                Outcome::Exhausted => return Ok(best.into_sorted_vec()),
                Outcome::Paused(stop) => return Err(stop),
            }
            if best.len() > k {
                best.pop();
            }
            if let Some((dearest, _)) = best.peek().filter(|_| best.len() == k) {
                // Costs are whole numbers, so a better solution is cheaper by 1 at least.
                match dearest.checked_sub(1) {
                    Some(most) => bound.most = most * SCALE,
                    None => return Ok(best.into_sorted_vec()),
                }
            }
        }
    }

    /// Each option's cost after tax, and the tax on a whole solution.
    fn net_costs(&self) -> (Vec<u128>, u128) {
        let mut net: Vec<u128> = self.options().map(|o| u128::from(self.cost(o)) * SCALE).collect();
        let times = |item: ItemId| Some(self.multiplicity(item)).filter(|t| t.start() == t.end());
        let is_taxed = |item: &&ItemId| self.is_primary(**item) && times(**item).is_some();
        let mut holders = vec![Vec::new(); self.primary_count()];
        let mut sharers = vec![0; self.option_count()];
        for option in self.options() {
            for item in self.items(option).iter().filter(is_taxed) {
                holders[item.index()].push(option.index());
                sharers[option.index()] += 1;
            }
        }
        // First each item takes a fair share of its options' costs, and then whatever is left.
        let mut taxes = 0;
        for fair in [true, false] {
            for (item, options) in holders.iter().enumerate() {
                let share = |&option: &usize| net[option] / if fair { sharers[option] } else { 1 };
                let tax = options.iter().map(share).min().unwrap_or(0);
                for &option in options {
                    net[option] -= tax;
                    sharers[option] -= u128::from(fair);
                }
                let times = times(ItemId::new(item)).map_or(0, |times| *times.end());
                taxes += tax * u128::from(times).min(options.len() as u128);
            }
        }
        (net, taxes)
    }
}

/// Prunes the paths that must cost too much.
struct Bound {
    net: Vec<u128>,
    /// The least that a solution on the current path can cost.
    least: u128,
    most: u128,
}

impl Observer for Bound {
    fn observe(&mut self, event: Event) {
        match event {
            Event::Try(option) => self.least += self.net[option.index()],
            Event::Undo(option) => self.least -= self.net[option.index()],
            _ => {}
        }
    }

    fn prune(&mut self) -> bool {
        self.least > self.most
    }
}
