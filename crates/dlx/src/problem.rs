//! Problems in the caller's own terms: labels over a [`Matrix`].

use std::borrow::{Borrow, Cow};

use crate::{Count, ItemId, Limits, Matrix, OptionId, Search, Uniqueness};

/// An exact-cover problem whose items are `I`s and whose options carry `O`s.
#[derive(Clone, Debug)]
pub struct Problem<I, O> {
    matrix: Matrix,
    items: Vec<I>,
    options: Vec<O>,
}

impl<I, O> Problem<I, O> {
    /// All solutions, lazily. Each lists its options in the order they were added.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<&O>> {
        self.matrix.solutions().map(|solution| self.labels(solution))
    }

    /// Whether there is no solution, one, or more. The search stops at the second.
    pub fn uniqueness(&self) -> Uniqueness<Vec<&O>> {
        self.matrix.uniqueness().map(|solution| self.labels(solution))
    }

    /// The number of solutions. [`Matrix::census`] offers limits, shards and progress.
    pub fn count(&self) -> Count {
        self.matrix.count()
    }

    /// The `k` cheapest solutions, each with its cost, cheapest first.
    pub fn cheapest(&self, k: usize) -> Vec<(i128, Vec<&O>)> {
        let found = self.matrix.cheapest(k, &Limits::new()).expect("there are no limits");
        found.into_iter().map(|(cost, options)| (cost, self.labels(options))).collect()
    }

    /// Starts a search that can make assumptions, be watched, and pause.
    pub fn search(&self) -> Search {
        self.matrix.search()
    }

    /// The problem without its labels.
    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// Puts labels on a matrix that has as many items and options.
    pub(crate) fn labelled(matrix: Matrix, items: Vec<I>, options: Vec<O>) -> Self {
        Self { matrix, items, options }
    }

    /// The label of an item.
    ///
    /// # Panics
    /// If the item is not in this problem.
    pub fn item(&self, item: ItemId) -> &I {
        &self.items[item.index()]
    }

    /// The label of an option.
    ///
    /// # Panics
    /// If the option is not in this problem.
    pub fn option(&self, option: OptionId) -> &O {
        &self.options[option.index()]
    }

    /// Every item with its label. To look up many labels, collect these into a map.
    pub fn items(&self) -> impl ExactSizeIterator<Item = (&I, ItemId)> {
        self.items.iter().enumerate().map(|(index, label)| (label, ItemId::new(index)))
    }

    /// Every option with its label. To look up many labels, collect these into a map.
    pub fn options(&self) -> impl ExactSizeIterator<Item = (&O, OptionId)> {
        self.options.iter().zip(self.matrix.options())
    }

    /// The item with this label, found by going through them.
    pub fn item_id<L: PartialEq + ?Sized>(&self, label: &L) -> Option<ItemId>
    where
        I: Borrow<L>,
    {
        self.items.iter().position(|item| item.borrow() == label).map(ItemId::new)
    }

    /// The first option with this label, found by going through them.
    pub fn option_id<L: PartialEq + ?Sized>(&self, label: &L) -> Option<OptionId>
    where
        O: Borrow<L>,
    {
        self.options.iter().position(|option| option.borrow() == label).map(OptionId::new)
    }

    /// Takes the problem apart: its matrix, and the labels of its items and of its options.
    pub fn into_parts(self) -> (Matrix, Vec<I>, Vec<O>) {
        (self.matrix, self.items, self.options)
    }

    /// The labels of some options, such as those of [`Search::solution`].
    ///
    /// # Panics
    /// If an option is not in this problem.
    pub fn labels(&self, options: impl IntoIterator<Item = OptionId>) -> Vec<&O> {
        options.into_iter().map(|option| self.option(option)).collect()
    }
}

impl<'a, I, O> From<&'a Problem<I, O>> for Cow<'a, Matrix> {
    fn from(problem: &'a Problem<I, O>) -> Self {
        Self::Borrowed(problem.matrix())
    }
}
