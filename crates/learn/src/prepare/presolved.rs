//! The problem that the engines search, once `presolve.rs` has taken every forced option.
//!
//! It is renumbered densely, so that it fits the processor's caches. There are no colours in it,
//! and no secondary items: each item is just covered between a least and a most number of times.

use quadrille_dlx::OptionId;

use crate::lists::Lists;

#[derive(Clone, Debug)]
pub(crate) struct Presolved {
    /// The options that are in every solution.
    pub(crate) forced: Vec<OptionId>,
    /// Each remaining option's number in the matrix, in order.
    pub(crate) origin: Vec<OptionId>,
    /// How many of the remaining items are covered exactly once. They come first.
    pub(crate) exact: usize,
    /// By item: the least and most times, where the most is never above its number of options.
    pub(crate) times: Vec<(u32, u32)>,
    /// The items of each option.
    pub(crate) items: Lists<u32>,
    /// The options of each item.
    pub(crate) options: Lists<u32>,
    /// A solution costs `base_cost`, and the `costs` of its remaining options.
    pub(crate) base_cost: i128,
    pub(crate) costs: Vec<i128>,
}
