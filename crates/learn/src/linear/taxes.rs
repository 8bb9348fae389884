//! An exact lower bound on costs, from any prices at all.
//!
//! Put a *tax* on each item, and take it from the cost of each of its options. A solution's cost
//! is then its options' *net* costs, plus each tax times how often its item is covered. Neither
//! part can be below what the bounds on options and items allow, and that gives a floor. Good
//! taxes make it high, but any taxes make it true. So the simplex method's prices are rounded, and
//! everything here is done in whole numbers.
//!
//! With all costs 0, a floor above 0 proves that there is no solution.

use crate::prepare::{Assignment, Presolved};

/// Costs are multiplied by this, so that a tax can be a fraction.
pub(super) const SCALE: i128 = 1 << 24;

/// Taxes are held below this. There are under 2²⁷ entries, so no sum can overflow.
const MOST_TAX: f64 = (1u128 << 96) as f64;

#[derive(Debug)]
pub(crate) struct Taxes {
    /// No solution costs less than this, times [`SCALE`].
    pub(super) floor: i128,
    /// By open option. If this is above 0, a solution that has the option costs so much more than
    /// the floor. If it is below, so does one that lacks it.
    pub(super) net: Vec<i128>,
}

impl Taxes {
    /// The bound on the solutions that extend `assignment`.
    pub(super) fn new(problem: &Presolved, assignment: &Assignment, prices: &[f64]) -> Self {
        let cost = |option: u32| problem.costs[option as usize] * SCALE;
        let mut taxes = Self::on(problem, assignment, prices, cost);
        taxes.floor += problem.base_cost * SCALE + assignment.chosen().map(cost).sum::<i128>();
        taxes
    }

    /// Whether these `weights` for the items prove that no solution extends `assignment`.
    pub(super) fn refute(problem: &Presolved, assignment: &Assignment, weights: &[f64]) -> bool {
        Self::on(problem, assignment, weights, |_| 0).floor > 0
    }

    /// The same bound for the `whole` problem. This one is for a `part` of it: what was left once
    /// the options that every wanted solution has, and those that none has, were taken out.
    pub(super) fn widened(&self, part: &Presolved, whole: &Presolved) -> Self {
        let mut net = vec![MOST_TAX as i128; whole.origin.len()];
        for option in whole.shrink(&part.forced) {
            net[option as usize] *= -1;
        }
        for (option, &its_net) in whole.shrink(&part.origin).into_iter().zip(&self.net) {
            net[option as usize] = its_net;
        }
        Self { floor: self.floor, net }
    }

    /// The bound on what the open options add.
    fn on(
        problem: &Presolved,
        assignment: &Assignment,
        prices: &[f64],
        cost: impl Fn(u32) -> i128,
    ) -> Self {
        let round = |&price: &f64| match price {
            0.0 => 0,
            _ => (price * SCALE as f64).clamp(-MOST_TAX, MOST_TAX).round() as i128,
        };
        let taxes = Vec::from_iter(prices.iter().map(round));
        let mut floor = 0;
        for (&tax, standing) in taxes.iter().zip(&assignment.items) {
            let times = if tax > 0 { standing.need().max(0) } else { standing.room };
            floor += tax * i128::from(times);
        }
        let mut net = vec![0; problem.items.len()];
        for option in assignment.open() {
            let items = problem.items[option as usize].iter();
            net[option as usize] =
                cost(option) - items.map(|&item| taxes[item as usize]).sum::<i128>();
            floor += net[option as usize].min(0);
        }
        Self { floor, net }
    }
}

/// The least whole cost that a floor allows.
pub(super) fn least_cost(floor: i128) -> i128 {
    (floor + SCALE - 1).div_euclid(SCALE)
}
