//! The exact-cover matrix: numbered items, and options that list them.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

use crate::Error;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) u32);

        impl $name {
            /// The one with this number, counted from 0.
            #[inline]
            pub const fn new(index: usize) -> Self {
                // No matrix reaches u32::MAX, so an oversized index stays unknown.
                Self(if index > u32::MAX as usize { u32::MAX } else { index as u32 })
            }

            /// Its number, counted from 0.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

id! {
    /// An item: a column of the matrix. The primary items are numbered first.
    ItemId
}
id! {
    /// An option: a row of the matrix. Options are numbered in the order they were added.
    OptionId
}

/// What an option says about a secondary item. Options that agree on it may share the item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour(pub u32);

impl From<char> for Colour {
    fn from(letter: char) -> Self {
        Self(letter.into())
    }
}

/// An exact-cover problem without labels. [`Problem`](crate::Problem) adds them.
///
/// A solution is a set of options that covers every primary item exactly once and every
/// secondary item at most once. Searching never changes the matrix.
///
/// ```
/// use quadrille_dlx::{ItemId, Matrix};
///
/// let [a, b, c] = [0, 1, 2].map(ItemId::new);
/// let mut matrix = Matrix::new(3, 0)?;
/// let left = matrix.push(&[a, b])?;
/// matrix.push(&[b, c])?;
/// let right = matrix.push(&[c])?;
/// assert_eq!(matrix.solutions().collect::<Vec<_>>(), [[left, right]]);
/// # Ok::<(), quadrille_dlx::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Matrix {
    primary: usize,
    secondary: usize,
    /// The items of all options, end to end.
    entries: Vec<ItemId>,
    /// Where each option ends in `entries`.
    ends: Vec<u32>,
    // Each of these lists ends at its last value that is not the default, so a plain problem leaves
    // them empty.
    colours: Vec<Option<Colour>>,
    multiplicities: Vec<(u32, u32)>,
    costs: Vec<i128>,
}

impl Matrix {
    /// The most nodes that a matrix may have: one per item, and one per item of each option.
    pub const MAX_NODES: usize = i32::MAX as usize;

    /// A matrix with so many primary and secondary items, and no options yet.
    pub fn new(primary: usize, secondary: usize) -> Result<Self, Error> {
        let mut matrix = Self::default();
        matrix.reset(primary, secondary)?;
        Ok(matrix)
    }

    /// Starts again as [`Matrix::new`] does, but keeps the memory.
    pub fn reset(&mut self, primary: usize, secondary: usize) -> Result<(), Error> {
        if primary.saturating_add(secondary) > Self::MAX_NODES {
            return Err(Error::TooLarge);
        }
        (self.primary, self.secondary) = (primary, secondary);
        self.entries.clear();
        self.ends.clear();
        self.colours.clear();
        self.multiplicities.clear();
        self.costs.clear();
        Ok(())
    }

    /// Adds an option that covers `items`.
    #[inline]
    pub fn push(&mut self, items: &[ItemId]) -> Result<OptionId, Error> {
        // Items in rising order, the usual case, cannot repeat and need only their ends checked.
        let is_plain = matches!(items, [first, .., last] if self.is_primary(*first) && last.index() < self.item_count());
        if !(is_plain && items.is_sorted_by(|a, b| a < b)) {
            self.check(items)?;
        }
        if self.node_count() + items.len() > Self::MAX_NODES {
            return Err(Error::TooLarge);
        }
        self.entries.extend_from_slice(items);
        self.ends.push(self.entries.len() as u32);
        Ok(OptionId(self.ends.len() as u32 - 1))
    }

    fn check(&self, items: &[ItemId]) -> Result<(), Error> {
        if let Some(position) = items.iter().position(|item| item.index() >= self.item_count()) {
            Err(Error::UnknownItem { position })
        } else if let Some(position) = first_repeat(items) {
            Err(Error::RepeatedItem { position })
        } else if !items.iter().any(|&item| self.is_primary(item)) {
            Err(Error::NoPrimaryItem)
        } else {
            Ok(())
        }
    }

    /// Adds an option in which secondary items may have colours.
    pub fn push_coloured(&mut self, items: &[(ItemId, Option<Colour>)]) -> Result<OptionId, Error> {
        let misplaced =
            |&(item, colour): &(_, Option<_>)| colour.is_some() && self.is_primary(item);
        if let Some(position) = items.iter().position(misplaced) {
            return Err(Error::ColouredPrimaryItem { position });
        }
        let start = self.entries.len();
        let option = self.push(&items.iter().map(|&(item, _)| item).collect::<Vec<_>>())?;
        for (entry, &(_, colour)) in (start..).zip(items).filter(|(_, item)| item.1.is_some()) {
            set_unusual(&mut self.colours, entry, colour, None);
        }
        Ok(option)
    }

    /// Asks that a primary item be covered some number of `times`, in place of exactly once.
    pub fn set_multiplicity(
        &mut self,
        item: ItemId,
        times: RangeInclusive<u32>,
    ) -> Result<(), Error> {
        if !self.is_primary(item) {
            return Err(Error::BadMultiplicity);
        }
        set_unusual(&mut self.multiplicities, item.index(), bounds(&times)?, (1, 1));
        Ok(())
    }

    /// Sets what an option costs, which may be negative: any `i64` or `u64`. The default is 0.
    pub fn set_cost(&mut self, option: OptionId, cost: impl Into<i128>) -> Result<(), Error> {
        if option.index() >= self.option_count() {
            return Err(Error::UnknownOption);
        }
        set_unusual(&mut self.costs, option.index(), checked_cost(cost.into())?, 0);
        Ok(())
    }

    /// The number of items, primary and secondary.
    #[inline]
    pub fn item_count(&self) -> usize {
        self.primary + self.secondary
    }

    /// The number of primary items.
    #[inline]
    pub fn primary_count(&self) -> usize {
        self.primary
    }

    /// The number of options.
    #[inline]
    pub fn option_count(&self) -> usize {
        self.ends.len()
    }

    /// The number of nodes in the links: one per item, and one per item of each option.
    #[inline]
    pub fn node_count(&self) -> usize {
        self.item_count() + self.entries.len()
    }

    /// Whether a solution must cover `item`.
    #[inline]
    pub fn is_primary(&self, item: ItemId) -> bool {
        item.index() < self.primary
    }

    /// All options, in order.
    pub fn options(&self) -> impl ExactSizeIterator<Item = OptionId> + Clone + use<> {
        (0..self.ends.len() as u32).map(OptionId)
    }

    /// The primary items, in order.
    pub fn primary_items(&self) -> impl ExactSizeIterator<Item = ItemId> + Clone + use<> {
        (0..self.primary as u32).map(ItemId)
    }

    /// The items of every option, in order.
    #[inline]
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[ItemId]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| {
            &self.entries[std::mem::replace(&mut start, end as usize)..end as usize]
        })
    }

    /// The items of an option.
    ///
    /// # Panics
    /// If the option is not in this matrix.
    #[inline]
    pub fn items(&self, option: OptionId) -> &[ItemId] {
        &self.entries[self.span(option)]
    }

    /// The items of an option, each with its colour.
    ///
    /// # Panics
    /// If the option is not in this matrix.
    pub fn coloured_items(
        &self,
        option: OptionId,
    ) -> impl Iterator<Item = (ItemId, Option<Colour>)> + Clone {
        self.span(option).map(|at| (self.entries[at], self.colours.get(at).copied().flatten()))
    }

    /// How many times a solution covers a primary item.
    pub fn multiplicity(&self, item: ItemId) -> RangeInclusive<u32> {
        let (least, most) = self.multiplicities.get(item.index()).copied().unwrap_or((1, 1));
        least..=most
    }

    /// What an option costs.
    pub fn cost(&self, option: OptionId) -> i128 {
        self.costs.get(option.index()).copied().unwrap_or(0)
    }

    /// Whether any option gives an item a colour.
    pub fn has_colours(&self) -> bool {
        !self.colours.is_empty()
    }

    /// Whether any item has a multiplicity other than exactly once.
    pub fn has_multiplicities(&self) -> bool {
        !self.multiplicities.is_empty()
    }

    /// The same items with only these options, numbered afresh in this order.
    ///
    /// # Panics
    /// If an option is not in this matrix.
    pub fn with_options(&self, order: &[OptionId]) -> Self {
        let multiplicities = self.multiplicities.clone();
        let (primary, secondary) = (self.primary, self.secondary);
        let mut matrix = Self { primary, secondary, multiplicities, ..Self::default() };
        for &option in order {
            for (item, colour) in self.coloured_items(option) {
                set_unusual(&mut matrix.colours, matrix.entries.len(), colour, None);
                matrix.entries.push(item);
            }
            set_unusual(&mut matrix.costs, matrix.ends.len(), self.cost(option), 0);
            matrix.ends.push(matrix.entries.len() as u32);
        }
        matrix
    }

    #[inline]
    fn span(&self, option: OptionId) -> Range<usize> {
        let start = option.index().checked_sub(1).map_or(0, |before| self.ends[before]);
        start as usize..self.ends[option.index()] as usize
    }
}

impl From<Matrix> for Cow<'_, Matrix> {
    fn from(matrix: Matrix) -> Self {
        Self::Owned(matrix)
    }
}

impl<'a> From<&'a Matrix> for Cow<'a, Matrix> {
    fn from(matrix: &'a Matrix) -> Self {
        Self::Borrowed(matrix)
    }
}

/// The least and most of a multiplicity, if it is a sensible one.
pub(crate) fn bounds(times: &RangeInclusive<u32>) -> Result<(u32, u32), Error> {
    if times.is_empty() {
        return Err(Error::BadMultiplicity);
    }
    Ok((*times.start(), *times.end()))
}

/// The cost, if it is small enough for every sum of costs to be exact.
pub(crate) fn checked_cost(cost: i128) -> Result<i128, Error> {
    if cost.unsigned_abs() > u64::MAX.into() { Err(Error::BadCost) } else { Ok(cost) }
}

/// The position of the first item that repeats an earlier one.
pub(crate) fn first_repeat(items: &[ItemId]) -> Option<usize> {
    if items.len() <= 32 {
        return (1..items.len()).find(|&at| (0..at).any(|before| items[before] == items[at]));
    }
    let mut seen = std::collections::HashSet::new();
    items.iter().position(|item| !seen.insert(item))
}

/// Stores a value in a list that leaves out the `usual` values at its end.
fn set_unusual<T: Copy + PartialEq>(list: &mut Vec<T>, at: usize, value: T, usual: T) {
    if at < list.len() {
        list[at] = value;
        while list.pop_if(|last| *last == usual).is_some() {}
    } else if value != usual {
        list.resize(at, usual);
        list.push(value);
    }
}
