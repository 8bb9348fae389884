//! Stating a [`Problem`] item by item and option by option.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::RangeInclusive;

use crate::matrix::{bounds, checked_cost, first_repeat};
use crate::{Colour, Error, ItemId, Matrix, OptionId, Problem, Rejected};

impl<I: Hash + Eq, O> Problem<I, O> {
    /// Starts a problem with no items and no options.
    pub fn builder() -> Builder<I, O> {
        Builder { ids: HashMap::new(), times: Vec::new(), entries: Vec::new(), options: Vec::new() }
    }
}

/// Gathers the items and options of a [`Problem`]. An item must be declared before it is used.
///
/// An error holds the labels of the item and the option at fault.
///
/// ```
/// let mut builder = quadrille_dlx::Problem::builder();
/// builder.primary(["soup", "fish"])?;
/// let fault = builder.option("menu 1", ["soup", "cake"]).unwrap_err();
/// assert_eq!(fault.to_string(), r#"option "menu 1": the item "cake" was never declared"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    cost: i128,
}

impl<I: Hash + Eq, O> Builder<I, O> {
    /// Declares items that a solution covers exactly once.
    pub fn primary(
        &mut self,
        items: impl IntoIterator<Item = I>,
    ) -> Result<&mut Self, Rejected<I, O>> {
        self.declare(items, Some((1, 1)))
    }

    /// Declares primary items that a solution covers some number of `times`.
    pub fn primary_times(
        &mut self,
        items: impl IntoIterator<Item = I>,
        times: RangeInclusive<u32>,
    ) -> Result<&mut Self, Rejected<I, O>> {
        match bounds(&times) {
            Ok(times) => self.declare(items, Some(times)),
            Err(error) => Err(Rejected { error, item: items.into_iter().next(), option: None }),
        }
    }

    /// Declares items that a solution covers at most once, or else in one colour.
    pub fn secondary(
        &mut self,
        items: impl IntoIterator<Item = I>,
    ) -> Result<&mut Self, Rejected<I, O>> {
        self.declare(items, None)
    }

    fn declare(
        &mut self,
        items: impl IntoIterator<Item = I>,
        times: Option<(u32, u32)>,
    ) -> Result<&mut Self, Rejected<I, O>> {
        let before = self.times.len();
        for (position, item) in items.into_iter().enumerate() {
            let full = self.times.len() + self.entries.len() == Matrix::MAX_NODES;
            if full || self.ids.contains_key(&item) {
                self.ids.retain(|_, id| id.index() < before);
                self.times.truncate(before);
                let error = if full { Error::TooLarge } else { Error::RepeatedItem { position } };
                return Err(Rejected { error, item: Some(item), option: None });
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
    ) -> Result<OptionId, Rejected<I, O>> {
        self.coloured_option(label, items.into_iter().map(|item| (item, None)))
    }

    /// Adds an option in which secondary items may have colours.
    pub fn coloured_option(
        &mut self,
        label: O,
        items: impl IntoIterator<Item = (I, Option<Colour>)>,
    ) -> Result<OptionId, Rejected<I, O>> {
        let (mut labels, colours): (Vec<I>, Vec<_>) = items.into_iter().unzip();
        let ids = match self.check(&labels, &colours) {
            Ok(ids) => ids,
            Err(error) => {
                let item = error.position().map(|position| labels.swap_remove(position));
                return Err(Rejected { error, item, option: Some(label) });
            }
        };
        self.entries.extend(ids.into_iter().zip(colours));
        self.options.push(Draft { label, end: self.entries.len(), cost: 0 });
        Ok(OptionId::new(self.options.len() - 1))
    }

    /// The numbers of an option's items, if it is a sound option.
    fn check(&self, items: &[I], colours: &[Option<Colour>]) -> Result<Vec<ItemId>, Error> {
        let (mut ids, mut has_primary) = (Vec::with_capacity(items.len()), false);
        for (position, (item, colour)) in items.iter().zip(colours).enumerate() {
            let id = *self.ids.get(item).ok_or(Error::UnknownItem { position })?;
            let primary = self.times[id.index()].is_some();
            if primary && colour.is_some() {
                return Err(Error::ColouredPrimaryItem { position });
            }
            has_primary |= primary;
            ids.push(id);
        }
        if let Some(position) = first_repeat(&ids) {
            Err(Error::RepeatedItem { position })
        } else if !has_primary {
            Err(Error::NoPrimaryItem)
        } else if self.times.len() + self.entries.len() + ids.len() > Matrix::MAX_NODES {
            Err(Error::TooLarge)
        } else {
            Ok(ids)
        }
    }

    /// Sets what an option costs, which may be negative: any `i64` or `u64`. The default is 0.
    pub fn cost(
        &mut self,
        option: OptionId,
        cost: impl Into<i128>,
    ) -> Result<&mut Self, Rejected<I, O>> {
        let rejected = |error| Rejected { error, item: None, option: None };
        let draft = self.options.get_mut(option.index()).ok_or(rejected(Error::UnknownOption))?;
        draft.cost = checked_cost(cost.into()).map_err(rejected)?;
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
        Ok(Problem::labelled(matrix, items, options))
    }
}
