//! Choosing the item to branch on. The choice changes the size of a search, never its solutions.

use bumpalo::Bump;

use crate::links::{Links, Listener};
use crate::{Event, Matrix, Observer};

/// How a search chooses the item to branch on. Any rule finds the same solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Branching {
    /// An item with the fewest options left: Knuth's rule. A tie goes to the item that has most
    /// often been a dead end, which halves the search on hard Sudoku, and then to the first.
    #[default]
    Fewest,
    /// The first item that is not yet covered.
    First,
    /// As `Fewest`, but among the first so many items for as long as one of them is left.
    FewestAmongFirst(usize),
}

impl Branching {
    /// Applies the rule by plain scanning, where an item has `branches(item)` ways to go on.
    /// `None` if every item is covered.
    pub(crate) fn scan(self, links: &Links<'_>, branches: impl Fn(u32) -> u32) -> Option<u32> {
        let first = links.open_items().next()?;
        let end = match self {
            Self::First => return Some(first),
            Self::FewestAmongFirst(end) if (first as usize) < end => end,
            _ => usize::MAX,
        };
        links.open_items().take_while(|&item| (item as usize) < end).min_by_key(|&i| branches(i))
    }
}

/// What Algorithm X remembers so that [`Branching::Fewest`] is quick and breaks ties well.
#[derive(Debug)]
pub(crate) struct Chooser<'a> {
    /// A stack of the *scarce* items, which have fallen to one option or none, which spares most
    /// steps a scan. Lengths only fall until the search turns back, so an item enters at most
    /// twice.
    scarce: &'a mut [u32],
    scarce_count: usize,
    /// How much of `scarce` is known to hold no open item without options.
    scarce_checked: usize,
    /// By item: how often it has been left without options, up to `u16::MAX`.
    dead_ends: &'a mut [u32],
    most_dead_ends: u32,
}

impl<'a> Chooser<'a> {
    pub(crate) fn new(links: &Links<'_>, arena: &'a Bump) -> Self {
        let mut chooser = Self {
            scarce: arena.alloc_slice_fill_copy(2 * links.item_count() + 1, 0),
            scarce_count: 0,
            scarce_checked: 0,
            dead_ends: arena.alloc_slice_fill_copy(links.item_count(), 0),
            most_dead_ends: 0,
        };
        links.open_items().for_each(|item| chooser.note_if_scarce(item, links.length(item)));
        chooser
    }

    /// The bytes that [`Chooser::new`] takes from an arena.
    pub(crate) fn bytes(matrix: &Matrix) -> usize {
        (3 * matrix.item_count() + 1) * size_of::<u32>()
    }

    /// The listener for every change that shortens a list. It passes events on to `observer`.
    #[inline(always)]
    pub(crate) fn beside<'b, O>(&'b mut self, observer: &'b mut O) -> Beside<'b, 'a, O> {
        Beside(self, observer)
    }

    /// Always writes the item, but moves the top of the stack only if it is scarce. That is quicker
    /// than an `if`, which the processor could not predict.
    #[inline(always)]
    fn note_if_scarce(&mut self, item: u32, length: u32) {
        self.scarce[self.scarce_count] = item;
        self.scarce_count += usize::from(length <= 1);
    }

    /// To be called whenever the search turns back. Nothing is lost: `Fewest` only branches
    /// where no item is scarce, and the other rules do not use the stack.
    #[inline]
    pub(crate) fn turn_back(&mut self) {
        (self.scarce_count, self.scarce_checked) = (0, 0);
    }

    /// The item to branch on, or `None` if all are covered.
    #[inline]
    pub(crate) fn choose(&mut self, links: &Links<'_>, rule: Branching) -> Option<u32> {
        match rule {
            Branching::Fewest => self.scarcest(links).or_else(|| self.fewest(links)),
            _ => rule.scan(links, |item| links.length(item)),
        }
    }

    /// An open item without options if there is one, or else one with a single option.
    #[inline]
    fn scarcest(&mut self, links: &Links<'_>) -> Option<u32> {
        let mut kept = self.scarce_checked;
        for at in self.scarce_checked..self.scarce_count {
            let item = self.scarce[at];
            if links.length(item) < u32::from(links.is_open(item)) {
                let dead_ends = &mut self.dead_ends[item as usize];
                *dead_ends = (*dead_ends + 1).min(u16::MAX.into());
                self.most_dead_ends = self.most_dead_ends.max(*dead_ends);
                return Some(item);
            }
            self.scarce[kept] = item;
            kept += usize::from(links.is_open(item));
        }
        let forced = self.scarce[..kept].iter().rposition(|&item| links.is_open(item));
        (self.scarce_count, self.scarce_checked) = (forced.unwrap_or(0), forced.unwrap_or(0));
        forced.map(|at| self.scarce[at])
    }

    /// The best open item, given that none is scarce.
    #[inline]
    fn fewest(&self, links: &Links<'_>) -> Option<u32> {
        let rank = |length: u32, dead_ends: u32| u64::from(length) << 32 | u64::from(!dead_ends);
        let (mut best, mut least) = (None, u64::MAX);
        for item in links.open_items() {
            let its_rank = rank(links.length(item), self.dead_ends[item as usize]);
            if its_rank < least {
                (best, least) = (Some(item), its_rank);
                if least <= rank(2, self.most_dead_ends) {
                    break; // None can be better.
                }
            }
        }
        best
    }
}

pub(crate) struct Beside<'a, 'b, O>(&'a mut Chooser<'b>, &'a mut O);

impl<O: Observer> Listener for Beside<'_, '_, O> {
    #[inline(always)]
    fn tell(&mut self, event: impl FnOnce() -> Event) {
        self.1.tell(event);
    }

    #[inline(always)]
    fn shortened(&mut self, item: u32, length: u32) {
        self.0.note_if_scarce(item, length);
    }
}
