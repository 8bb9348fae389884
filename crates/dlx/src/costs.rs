//! The cheapest solutions, by branch and bound (after Knuth's Algorithm 7.2.2.1X$).
//!
//! Every solution covers an item of fixed multiplicity equally often. So a *tax* can be taken
//! from the cost of each of its options, and every solution gets cheaper by the same amount.
//! Taxes are raised for as long as no option's cost falls below 0. What is left of the costs on
//! a path is then a lower bound, and a far better one than the costs themselves.
//!
//! This is the simple method. The `Solver` of `quadrille-learn` finds the best taxes by linear
//! programming, and so solves far larger problems.

use std::collections::BinaryHeap;

use crate::{Event, ItemId, Limits, Matrix, Observer, OptionId, Outcome, Search, Stop};

/// Costs are multiplied by this, so that a tax can be a fraction.
const SCALE: i128 = 1 << 16;

/// A search that passes over the solutions that must cost too much.
#[derive(Debug)]
pub struct CostSearch {
    search: Search,
    /// The options of the matrix, in the order in which the search has them.
    order: Vec<OptionId>,
    bound: Bound,
    floor: i128,
}

impl CostSearch {
    /// As [`Search::advance`]. It passes over most solutions that cost more than `cutoff`, which
    /// may fall from one call to the next.
    pub fn advance(&mut self, cutoff: Option<i128>, limits: &Limits) -> Outcome {
        self.bound.most = cutoff.map_or(i128::MAX, |cutoff| cutoff * SCALE);
        self.search.advance(limits, &mut self.bound)
    }

    /// The solution at which it has stopped, in the order of the matrix.
    pub fn solution(&self) -> Vec<OptionId> {
        let mut options = Vec::from_iter(self.search.solution().map(|o| self.order[o.index()]));
        options.sort_unstable();
        options
    }

    /// No solution costs less than this.
    pub fn floor(&self) -> i128 {
        self.floor
    }

    /// The branches tried so far.
    pub fn steps(&self) -> u64 {
        self.search.steps()
    }
}

impl Matrix {
    /// The `k` cheapest solutions, each with its cost, cheapest first. There are fewer if the
    /// matrix has fewer. A tie goes the same way in every run.
    pub fn cheapest(&self, k: usize, limits: &Limits) -> Result<Vec<(i128, Vec<OptionId>)>, Stop> {
        let (mut search, mut best) = (self.cost_search(), BinaryHeap::<(i128, _)>::new());
        loop {
            // Costs are whole numbers, so a better solution is cheaper by 1 at least.
            let cutoff = best.peek().filter(|_| best.len() == k).map(|(dearest, _)| dearest - 1);
            if k == 0 || cutoff.is_some_and(|cutoff| cutoff < search.floor()) {
                return Ok(best.into_sorted_vec());
            }
            match search.advance(cutoff, &limits.after(search.steps())) {
                Outcome::Solution => {
                    let options = search.solution();
                    best.push((options.iter().map(|&option| self.cost(option)).sum(), options));
                }
                Outcome::Exhausted => return Ok(best.into_sorted_vec()),
                Outcome::Paused(stop) => return Err(stop),
            }
            if best.len() > k {
                best.pop();
            }
        }
    }

    /// Starts a search for cheap solutions, which can be paused.
    pub fn cost_search(&self) -> CostSearch {
        let (net, taxes) = self.net_costs();
        // Trying cheap options first finds good solutions early, and those prune the rest.
        let mut order: Vec<OptionId> = self.options().collect();
        order.sort_by_key(|option| net[option.index()]);
        // An option whose cost is still below 0 is counted as taken from the start.
        let least = taxes + net.iter().filter(|&&cost| cost < 0).sum::<i128>();
        let net = order.iter().map(|option| net[option.index()].max(0)).collect();
        CostSearch {
            search: self.with_options(&order).search(),
            order,
            bound: Bound { net, least, most: i128::MAX },
            floor: (least + SCALE - 1).div_euclid(SCALE),
        }
    }

    /// Each option's cost after tax, and the tax on a whole solution.
    fn net_costs(&self) -> (Vec<i128>, i128) {
        let mut net: Vec<i128> = self.options().map(|o| self.cost(o) * SCALE).collect();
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
                let share = |&option: &usize| {
                    net[option].div_euclid(if fair { sharers[option] } else { 1 })
                };
                let tax = options.iter().map(share).min().unwrap_or(0);
                for &option in options {
                    net[option] -= tax;
                    sharers[option] -= i128::from(fair);
                }
                let times = times(ItemId::new(item)).map_or(0, |times| *times.end());
                taxes += tax * i128::from(times).min(options.len() as i128);
            }
        }
        (net, taxes)
    }
}

/// Prunes the paths that must cost too much.
#[derive(Debug)]
struct Bound {
    net: Vec<i128>,
    /// The least that a solution on the current path can cost.
    least: i128,
    most: i128,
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
