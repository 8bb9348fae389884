//! Taking every forced option of a matrix, which leaves a [`Presolved`] problem, and translating
//! solutions between the two.

use quadrille_dlx::{ItemId, Matrix, OptionId};

use super::{Assignment, Presolved};
use crate::lists::Lists;

impl Presolved {
    /// `None` if the forced options already fail. The matrix has no colours.
    pub(crate) fn new(matrix: &Matrix) -> Option<Self> {
        let mut items = Lists::new();
        for option in matrix.options() {
            items.push(matrix.items(option).iter().map(|item| item.index() as u32));
        }
        let options = items.transposed(matrix.item_count());
        let mut times = Vec::with_capacity(options.len());
        for (item, options) in options.iter().enumerate() {
            let (item, length) = (ItemId::new(item), options.len() as u32);
            let (least, most) = if matrix.is_primary(item) {
                matrix.multiplicity(item).into_inner()
            } else {
                (0, 1)
            };
            if least > length {
                return None;
            }
            times.push((least, most.min(length)));
        }
        let whole = Self {
            forced: Vec::new(),
            origin: matrix.options().collect(),
            exact: 0,
            times,
            items,
            options,
            base_cost: 0,
            costs: matrix.options().map(|option| matrix.cost(option)).collect(),
        };
        let mut assignment = Assignment::new(&whole);
        assignment.propagate(&whole).ok()?;
        Some(whole.restricted(&assignment))
    }

    /// What an assignment leaves, once it has been propagated without a conflict.
    pub(crate) fn restricted(&self, assignment: &Assignment) -> Self {
        // An item goes if no choice of its open options could break it.
        let mut kept = Vec::new();
        for (item, standing) in assignment.items.iter().enumerate() {
            let open = standing.spare + standing.need();
            if standing.need() > 0 || standing.room < open {
                kept.push((item, (standing.need().max(0) as u32, standing.room.min(open) as u32)));
            }
        }
        kept.sort_by_key(|&(_, times)| times != (1, 1));
        let mut renumbered = vec![None; self.times.len()];
        for (number, &(item, _)) in (0..).zip(&kept) {
            renumbered[item] = Some(number);
        }
        let mut items = Lists::new();
        for option in assignment.open() {
            items.push(self.items[option as usize].iter().filter_map(|&i| renumbered[i as usize]));
        }
        let chosen = Vec::from_iter(assignment.chosen());
        let mut rest = Self {
            forced: self.expand(&chosen),
            origin: assignment.open().map(|option| self.origin[option as usize]).collect(),
            exact: kept.iter().filter(|&&(_, times)| times == (1, 1)).count(),
            times: kept.iter().map(|&(_, times)| times).collect(),
            options: items.transposed(kept.len()),
            items,
            base_cost: self.base_cost
                + chosen.iter().map(|&o| self.costs[o as usize]).sum::<i128>(),
            costs: assignment.open().map(|option| self.costs[option as usize]).collect(),
        };
        rest.take_out_common_costs();
        rest
    }

    /// Every solution pays for one option of an exact item, and so for the cheapest at least. With
    /// that taken out, small differences between large costs survive floating point.
    fn take_out_common_costs(&mut self) {
        if self.costs.iter().all(|cost| cost.unsigned_abs() < 1 << 20) {
            return;
        }
        for options in self.options.iter().take(self.exact) {
            let least =
                options.iter().map(|&option| self.costs[option as usize]).min().unwrap_or(0);
            if least > 0 {
                options.iter().for_each(|&option| self.costs[option as usize] -= least);
                self.base_cost += least;
            }
        }
    }

    /// The solution of the matrix that has these remaining options.
    pub(crate) fn expand(&self, options: &[u32]) -> Vec<OptionId> {
        let chosen = options.iter().map(|&option| self.origin[option as usize]);
        self.forced.iter().copied().chain(chosen).collect()
    }

    /// Those of these options of the matrix that remain, in the same order.
    pub(crate) fn shrink(&self, options: &[OptionId]) -> Vec<u32> {
        let remaining = options.iter().filter_map(|option| self.origin.binary_search(option).ok());
        remaining.map(|option| option as u32).collect()
    }
}
