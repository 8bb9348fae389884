//! Weights that no options can balance: the colouring argument, found by linear programming.
//!
//! Let every item be covered too seldom or too often, at a cost of 1 for each time. If even the
//! relaxation must then pay something, its prices are such weights (Farkas, 1902). They lie from -1
//! to 1 and show the largest imbalance, which for a mutilated board is that of its colouring.

use quadrille_dlx::{ItemId, Limits, Matrix, OptionId};

use super::{Demand, Explanation, Weight};
use crate::linear::{Simplex, Status};
use crate::lists::Lists;

/// Each item's range is widened by this. That is a small charge on every weight, which keeps the
/// items that play no part at 0.
const SPARSITY: f64 = 1e-5;
/// The relaxation is given up after so many iterations for each item.
const MOST_ITERATIONS_PER_ITEM: u64 = 100;

pub(super) fn unbalanced(
    matrix: &Matrix,
    demand: impl Fn(ItemId) -> Demand,
    limits: &Limits,
) -> Option<Explanation> {
    let prices = prices(matrix, limits)?;
    // Try ever finer roundings. The first that is exact has the smallest numbers.
    (1..64).chain((6..30).map(|power| 1 << power)).find_map(|scale: i32| {
        let weights =
            Vec::from_iter(prices.iter().map(|price| (price * f64::from(scale)).round() as i64));
        let weight_of =
            |option| plain_items(matrix, option).map(|item| i128::from(weights[item.index()]));
        let available = matrix.options().map(|option| weight_of(option).sum::<i128>().max(0)).sum();
        let entry = |(item, &weight): (usize, &i64)| {
            let (least, most) = times(matrix, ItemId::new(item));
            Weight {
                item: demand(ItemId::new(item)),
                weight,
                times: if weight > 0 { least } else { most },
            }
        };
        let weights = Vec::from_iter(
            weights.iter().enumerate().filter(|(_, weight)| **weight != 0).map(entry),
        );
        let needed = weights.iter().map(|it| i128::from(it.weight) * i128::from(it.times)).sum();
        (needed > available).then_some(Explanation::Unbalanced { weights, needed, available })
    })
}

/// The prices of the items when they may be broken at a cost.
fn prices(matrix: &Matrix, limits: &Limits) -> Option<Vec<f64>> {
    let (items, options) = (matrix.item_count(), matrix.option_count());
    // No variable comes near this, so it stands for having no bound.
    let far = options as f64 + 2.0;
    let (mut columns, mut costs, mut bounds) = (Lists::new(), Vec::new(), Vec::new());
    for option in matrix.options() {
        columns.push(plain_items(matrix, option).map(|item| item.index() as u32));
        costs.push(0.0);
        // If an item already keeps the option from being used twice, its own bound need play no
        // part. Then the option cannot weigh more than 0, which is simpler to check.
        let is_limited = plain_items(matrix, option).any(|item| times(matrix, item).1 <= 1);
        bounds.push((0.0, if is_limited { far } else { 1.0 }));
    }
    for item in 0..items as u32 {
        columns.push([item]);
        columns.push([item]);
        costs.extend([1.0, -1.0]);
        bounds.extend([(0.0, far), (-far, 0.0)]);
    }
    let range = |(least, most): (u32, u32)| {
        (f64::from(least) - SPARSITY, f64::from(most).min(far) + SPARSITY)
    };
    let ranges = Vec::from_iter((0..items).map(|item| range(times(matrix, ItemId::new(item)))));
    let mut simplex = Simplex::new(columns, &ranges, &costs, 0);
    bounds.into_iter().enumerate().for_each(|(column, bounds)| simplex.set_bounds(column, bounds));
    while simplex.solve(32, f64::INFINITY) == Status::Paused {
        limits.check(simplex.iterations).ok()?;
        if simplex.iterations > MOST_ITERATIONS_PER_ITEM * (items as u64 + 10) {
            break;
        }
    }
    Some(simplex.prices())
}

/// The items that an option uses without a colour.
fn plain_items(matrix: &Matrix, option: OptionId) -> impl Iterator<Item = ItemId> {
    matrix.coloured_items(option).filter(|(_, colour)| colour.is_none()).map(|(item, _)| item)
}

/// The least and most times that an item is used without a colour.
fn times(matrix: &Matrix, item: ItemId) -> (u32, u32) {
    if matrix.is_primary(item) { matrix.multiplicity(item).into_inner() } else { (0, 1) }
}
