//! The sum over the triples of profiles that match.
//!
//! Two profiles match if their deals do in each of the three stacks, and then they fix the third.
//! The profiles of the smallest band are the bits of a set. For each deal of the middle band there
//! is the set of those that match it, so one AND of three sets gives all of a profile's partners.

use super::boxes::{DEAL_BITS, Deal, WHOLE_DEAL};
use super::chute::{Chute, Profile};

const WHOLE_PROFILE: Profile = (1 << (3 * DEAL_BITS)) - 1;

/// A profile, and how many fillings have it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed(2))]
struct Entry {
    profile: Profile,
    /// At most 6³ × 8.
    ways: u16,
}

/// How often each profile has come up: a hash table with linear probing.
#[derive(Debug, Default)]
pub(super) struct Tally {
    slots: Vec<Entry>,
    shift: u32,
}

impl Tally {
    /// Empties it, and makes room for so many.
    pub(super) fn reset(&mut self, room: usize) {
        let slots = (2 * room).next_power_of_two().max(2);
        self.slots.clear();
        self.slots.resize(slots, Entry::default());
        self.shift = u64::BITS - slots.ilog2();
    }

    #[inline(always)]
    fn find(&self, profile: Profile) -> usize {
        let mut at = (profile.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift) as usize;
        while (self.slots[at].ways != 0) & (self.slots[at].profile != profile) {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    #[inline(always)]
    pub(super) fn add(&mut self, profile: Profile) {
        let at = self.find(profile);
        self.slots[at] = Entry { profile, ways: self.slots[at].ways + 1 };
    }

    /// Moves the entries to the front, and returns them. It is then no longer a hash table.
    #[inline(always)]
    fn entries(&mut self) -> &[Entry] {
        let mut kept = 0;
        for at in 0..self.slots.len() {
            self.slots[kept] = self.slots[at];
            kept += usize::from(self.slots[at].ways != 0);
        }
        &self.slots[..kept]
    }
}

#[inline(always)]
fn ways(entry: Entry) -> u64 {
    entry.ways.into()
}

#[inline(always)]
fn deal(entry: Entry, stack: usize) -> Deal {
    (entry.profile >> (DEAL_BITS * stack as u32)) as Deal & WHOLE_DEAL
}

#[derive(Debug, Default)]
pub(super) struct Join {
    /// Of the three bands, from the smallest.
    pub(super) tallies: [Tally; 3],
    /// By deal of the smallest band in one stack, the set of its profiles that have it.
    holders: Vec<u64>,
    /// By stack and deal of the middle band, the set of the smallest band's profiles that match.
    partners: [Vec<u64>; 3],
    common: Vec<u64>,
}

impl Join {
    /// The number of solutions. `bands` says which box of a stack belongs to each tally.
    #[inline(always)]
    pub(super) fn sum(&mut self, stacks: &[Chute], bands: [usize; 3], work: &mut u64) -> u64 {
        let [small, middle, large] = &mut self.tallies;
        let (small, middle) = (small.entries(), middle.entries());
        let width = small.len().div_ceil(256) * 4;
        for (at, (stack, partners)) in stacks.iter().zip(&mut self.partners).enumerate() {
            let deals = &stack.deals[bands[0]];
            self.holders.clear();
            self.holders.resize(deals.list.len() * width, 0);
            for (bit, &entry) in small.iter().enumerate() {
                self.holders[deals.number(deal(entry, at)) * width + bit / 64] |= 1 << (bit % 64);
            }
            partners.clear();
            partners.resize(stack.deals[bands[1]].list.len() * width, 0);
            for numbers in &stack.matches {
                let [from, to, _] = bands.map(|band| usize::from(numbers[band]) * width);
                let words = partners[to..][..width].iter_mut().zip(&self.holders[from..][..width]);
                words.for_each(|(partners, holders)| *partners |= holders);
            }
        }

        let mut total = 0;
        for &entry in middle {
            let set = |at: usize| {
                let number = stacks[at].deals[bands[1]].number(deal(entry, at));
                &self.partners[at][number * width..][..width]
            };
            // The words that are not empty, each after its place, are listed without branching.
            self.common.resize(2 * width, 0);
            let (common, mut kept) = (self.common.as_chunks_mut().0, 0);
            for (place, (a, (b, c))) in (0..).zip(set(0).iter().zip(set(1).iter().zip(set(2)))) {
                common[kept] = [place, a & b & c];
                kept += usize::from(a & b & c != 0);
            }
            let mut sum = 0;
            for &[place, mut word] in &common[..kept] {
                while word != 0 {
                    let partner = small[64 * place as usize + word.trailing_zeros() as usize];
                    word &= word - 1;
                    let third = !(entry.profile | partner.profile) & WHOLE_PROFILE;
                    sum += ways(partner) * ways(large.slots[large.find(third)]);
                }
            }
            total += ways(entry) * sum;
            *work += (kept + width / 8) as u64;
        }
        total
    }
}
