//! Why a problem has no solution, in terms that a person can check.

mod core;
mod weights;
mod wording;

use quadrille_dlx::{ItemId, Limits, Matrix, OptionId, Stop};

/// Something that every solution must cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    /// An item of the matrix.
    Item(ItemId),
    /// An option that an assumption requires. It counts as an item that only that option has.
    Required(OptionId),
}

/// Why there is no solution. [`Explanation::describe`] puts it into words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Explanation {
    /// An item is in fewer options than it needs.
    Starved {
        /// The item.
        item: Demand,
        /// How many options it needs.
        needs: u32,
        /// How many it is in.
        options: u32,
    },
    /// Give each item a weight, and each option the sum of its items' weights. The items then call
    /// for more weight than the options can bring. An item that an option colours adds nothing.
    Unbalanced {
        /// The weights that are not 0.
        weights: Vec<Weight>,
        /// The sum of each weight times its `times`. Every solution would weigh so much, or more.
        needed: i128,
        /// What all the options that weigh more than 0 weigh together. Usually there are none.
        available: i128,
    },
    /// No options cover all of these items at once, within the limits of all the others.
    Conflict {
        /// The items.
        items: Vec<Demand>,
        /// Whether the rest can be covered once any one of them is let off. This is false only if
        /// a limit came first.
        is_minimal: bool,
    },
}

/// An item's part in [`Explanation::Unbalanced`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weight {
    /// The item.
    pub item: Demand,
    /// Its weight.
    pub weight: i64,
    /// The least times that it is covered, if its weight is above 0, or else the most.
    pub times: u32,
}

/// Explains a matrix that has no solution. `demand` says what each of its items stands for, and
/// `is_solvable` searches another matrix.
pub(crate) fn explain(
    matrix: &Matrix,
    demand: impl Fn(ItemId) -> Demand,
    limits: &Limits,
    is_solvable: impl FnMut(&Matrix) -> Result<bool, Stop>,
) -> Explanation {
    let mut lengths = vec![0; matrix.item_count()];
    matrix
        .options()
        .flat_map(|option| matrix.items(option))
        .for_each(|item| lengths[item.index()] += 1);
    for item in matrix.primary_items() {
        let (needs, options) = (*matrix.multiplicity(item).start(), lengths[item.index()]);
        if options < needs {
            return Explanation::Starved { item: demand(item), needs, options };
        }
    }
    weights::unbalanced(matrix, &demand, limits).unwrap_or_else(|| {
        let (items, is_minimal) = core::minimal_core(matrix, is_solvable);
        Explanation::Conflict { items: items.into_iter().map(demand).collect(), is_minimal }
    })
}
