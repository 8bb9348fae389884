//! Problems in the caller's own terms: labels over a [`Matrix`].

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::RangeInclusive;

use bumpalo::Bump;

use crate::matrix::{bounds, first_repeat};
use crate::{Colour, Count, Error, ItemId, Limits, Matrix, OptionId, Search, Uniqueness};

/// An exact-cover problem whose items are `I`s and whose options carry `O`s.
#[derive(Clone, Debug)]
pub struct Problem<I, O> {
    matrix: Matrix,
    items: Vec<I>,
    options: Vec<O>,
}

impl<I: Hash + Eq, O> Problem<I, O> {
    /// Starts a problem with no items and no options.
    pub fn builder() -> Builder<I, O> {
        Builder { ids: HashMap::new(), times: Vec::new(), entries: Vec::new(), options: Vec::new() }
    }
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
    pub fn cheapest(&self, k: usize) -> Vec<(u128, Vec<&O>)> {
        let found = self.matrix.cheapest(k, &Limits::new()).expect("there are no limits");
        found.into_iter().map(|(cost, options)| (cost, self.labels(options))).collect()
    }

    /// Starts a search that can make assumptions, be watched, and pause.
    pub fn search(&self) -> Search<'static> {
        self.matrix.search()
    }

    /// As [`Problem::search`], with the nodes in `arena`.
    pub fn search_in<'a>(&self, arena: &'a Bump) -> Search<'a> {
        self.matrix.search_in(arena)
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

    /// The labels of some options, such as those of [`Search::solution`].
    ///
    /// # Panics
    /// If an option is not in this problem.
    pub fn labels(&self, options: impl IntoIterator<Item = OptionId>) -> Vec<&O> {
        options.into_iter().map(|option| self.option(option)).collect()
    }
}

/// Gathers the items and options of a [`Problem`]. An item must be declared before it is used.
#[derive(Clone, Debug)]
pub struct Builder<I, O> {
    /// Items are numbered as they are declared; `build` moves the primary ones to the front.
    ids: HashMap<I, ItemId>,
    /// Each item's multiplicity, or `None` if it is secondary.
    times: Vec<Option<(u32, u32)>>,
    entries: Vec<(ItemId, Option<Colour>)>,
    options: Vec<Draft<O>>,
}

#[derive(Clone, Debug)]
struct Draft<O> {
    label: O,
    /// Where it ends in `entries`.
    end: usize,
    cost: u64,
}

impl<I: Hash + Eq, O> Builder<I, O> {
    /// Declares items that a solution covers exactly once.
    pub fn primary(&mut self, items: impl IntoIterator<Item = I>) -> Result<&mut Self, Error> {
        self.declare(items, Some((1, 1)))
    }

    /// Declares primary items that a solution covers some number of `times`.
    pub fn primary_times(
        &mut self,
        items: impl IntoIterator<Item = I>,
        times: RangeInclusive<u32>,
    ) -> Result<&mut Self, Error> {
        self.declare(items, Some(bounds(&times)?))
    }

    /// Declares items that a solution covers at most once, or else in one colour.
    pub fn secondary(&mut self, items: impl IntoIterator<Item = I>) -> Result<&mut Self, Error> {
        self.declare(items, None)
    }

    fn declare(
        &mut self,
        items: impl IntoIterator<Item = I>,
        times: Option<(u32, u32)>,
    ) -> Result<&mut Self, Error> {
        let before = self.times.len();
        for (position, item) in items.into_iter().enumerate() {
            let full = self.times.len() + self.entries.len() == Matrix::MAX_NODES;
            if full || self.ids.contains_key(&item) {
                self.ids.retain(|_, id| id.index() < before);
                self.times.truncate(before);
                return Err(if full { Error::TooLarge } else { Error::RepeatedItem { position } });
            }
            self.ids.insert(item, ItemId::new(self.times.len()));
            self.times.push(times);
        }
        Ok(self)
    }

    /// Adds an option that covers `items`.
    pub fn option(
        &mut self,
        label: O,
        items: impl IntoIterator<Item = I>,
    ) -> Result<OptionId, Error> {
        self.coloured_option(label, items.into_iter().map(|item| (item, None)))
    }

    /// Adds an option in which secondary items may have colours.
    pub fn coloured_option(
        &mut self,
        label: O,
        items: impl IntoIterator<Item = (I, Option<Colour>)>,
    ) -> Result<OptionId, Error> {
        let (mut ids, mut colours, mut has_primary) = (Vec::new(), Vec::new(), false);
        for (position, (item, colour)) in items.into_iter().enumerate() {
            let id = *self.ids.get(&item).ok_or(Error::UnknownItem { position })?;
            let primary = self.times[id.index()].is_some();
            if primary && colour.is_some() {
                return Err(Error::ColouredPrimaryItem { position });
            }
            has_primary |= primary;
            ids.push(id);
            colours.push(colour);
        }
        if let Some(position) = first_repeat(&ids) {
            return Err(Error::RepeatedItem { position });
        } else if !has_primary {
            return Err(Error::NoPrimaryItem);
        } else if self.times.len() + self.entries.len() + ids.len() > Matrix::MAX_NODES {
            return Err(Error::TooLarge);
        }
        self.entries.extend(ids.into_iter().zip(colours));
        self.options.push(Draft { label, end: self.entries.len(), cost: 0 });
        Ok(OptionId::new(self.options.len() - 1))
    }

    /// Sets what an option costs. The default is 0.
    pub fn cost(&mut self, option: OptionId, cost: u64) -> Result<&mut Self, Error> {
        self.options.get_mut(option.index()).ok_or(Error::UnknownOption)?.cost = cost;
        Ok(self)
    }

    /// Finishes the problem.
    pub fn build(self) -> Problem<I, O> {
        self.assemble().expect("every item and option was checked when it was added")
    }

    fn assemble(mut self) -> Result<Problem<I, O>, Error> {
        let mut items: Vec<(I, ItemId)> = self.ids.into_iter().collect();
        items.sort_unstable_by_key(|(_, id)| (self.times[id.index()].is_none(), *id));
        let primary = self.times.iter().flatten().count();
        let mut matrix = Matrix::new(primary, items.len() - primary)?;
        let mut renumbered = vec![ItemId(0); items.len()];
        for (place, (_, id)) in items.iter().enumerate() {
            renumbered[id.index()] = ItemId::new(place);
            if let Some((least, most)) = self.times[id.index()] {
                matrix.set_multiplicity(ItemId::new(place), least..=most)?;
            }
        }
        self.entries.iter_mut().for_each(|(id, _)| *id = renumbered[id.index()]);
        let mut start = 0;
        for draft in &self.options {
            let option = matrix.push_coloured(&self.entries[start..draft.end])?;
            matrix.set_cost(option, draft.cost)?;
            start = draft.end;
        }
        let items = items.into_iter().map(|(label, _)| label).collect();
        let options = self.options.into_iter().map(|draft| draft.label).collect();
        Ok(Problem { matrix, items, options })
    }
}
