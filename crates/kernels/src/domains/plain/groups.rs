//! What a few cells that all differ can hold between them.
//!
//! With nine values there are only 512 sets of values. So the sets that the cells can make are
//! themselves a set of 512 bits, and giving one more cell a value is a shift. The same question
//! comes up again and again in a search, so the answers are kept in a cache.

use std::array::from_fn;

/// The most values, and so the most cells in a group.
pub(super) const SIZE: usize = 9;
pub(super) const ALL: u16 = (1 << SIZE) - 1;

/// The cache has 2 to this power entries.
const CACHE_BITS: u32 = 14;

/// The cells' domains, nine bits each, with the last cell lowest.
pub(super) type Packed = u128;

/// Which sets of values a group may hold.
#[derive(Clone, Copy, Debug)]
pub(super) enum Allowed {
    /// Those whose sum lies between these two, inclusive.
    Sums(u8, u8),
    /// Those of consecutive values.
    Runs,
}

/// What is left to a group.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    /// Each cell's values that are part of an allowed set, or 0 if there is no such set.
    pub(super) domains: Packed,
    /// The values that all those sets have.
    pub(super) required: u16,
}

/// The greatest sum of a set.
pub(super) const MOST: u8 = 45;

/// For each set of values, its sum.
pub(super) static SUM_OF: [u8; 512] = {
    let (mut sums, mut set) = ([0; 512], 1usize);
    while set < 512 {
        sums[set] = sums[set & (set - 1)] + set.trailing_zeros() as u8 + 1;
        set += 1;
    }
    sums
};

/// A set of sets of values. Each set, read as a number, is the place of its bit.
#[derive(Clone, Copy, Debug, Default)]
struct Family([u64; 8]);

/// For each of the six low values, the places in a word of the sets that lack it. The three high
/// values choose the word.
const LACKING: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

impl Family {
    fn of(is_member: impl Fn(usize) -> bool) -> Self {
        let word = |at| (0..64).map(|bit| u64::from(is_member(64 * at + bit)) << bit).sum();
        Self(from_fn(word))
    }

    /// The sets that lack the value with this `bit`, each with it added.
    #[inline(always)]
    fn with(&self, bit: usize) -> Self {
        Self(from_fn(|at| match LACKING.get(bit) {
            Some(lacking) => (self.0[at] & lacking) << (1 << bit),
            None if at & 1 << (bit - 6) != 0 => self.0[at ^ 1 << (bit - 6)],
            None => 0,
        }))
    }

    /// The sets that have the value, each with it taken away.
    #[inline(always)]
    fn without(&self, bit: usize) -> Self {
        Self(from_fn(|at| match LACKING.get(bit) {
            Some(lacking) => self.0[at] >> (1 << bit) & lacking,
            None if at & 1 << (bit - 6) == 0 => self.0[at ^ 1 << (bit - 6)],
            None => 0,
        }))
    }

    /// Adds the sets of another, if `bit` is in `domain`. A branch on that could not be predicted.
    #[inline(always)]
    fn add_if(&mut self, other: &Self, domain: u16, bit: usize) {
        let mask = u64::from(domain >> bit & 1).wrapping_neg();
        self.0 = from_fn(|at| self.0[at] | other.0[at] & mask);
    }

    #[inline(always)]
    fn meets(&self, other: &Self) -> bool {
        (0..8).fold(0, |common, at| common | self.0[at] & other.0[at]) != 0
    }
}

/// Repeats a statement for each value's bit, so that each shift is by a constant.
macro_rules! for_each_bit {
    ($bit:ident, $body:expr) => {
        for_each_bit!($bit, $body, 0 1 2 3 4 5 6 7 8)
    };
    ($bit:ident, $body:expr, $($each:literal)+) => {{
        $(let $bit: usize = $each; $body;)+
    }};
}

#[derive(Debug)]
pub(super) struct Groups {
    /// Each entry is a question, of domains and what is allowed, and its packed answer.
    cache: Vec<[u128; 2]>,
    pub(super) misses: u64,
    /// By number: the sets whose sum is less.
    below: Vec<Family>,
    runs: Family,
    /// By value: the sets that lack it.
    lacking: [Family; SIZE],
}

impl Groups {
    pub(super) fn new() -> Self {
        let is_run = |set: usize| set != 0 && ((set >> set.trailing_zeros()) + 1).is_power_of_two();
        Self {
            cache: vec![[0; 2]; 1 << CACHE_BITS],
            misses: 0,
            below: (0..=MOST + 1).map(|sum| Family::of(|set| SUM_OF[set] < sum)).collect(),
            runs: Family::of(is_run),
            lacking: from_fn(|bit| Family::of(|set| set >> bit & 1 == 0)),
        }
    }

    /// What is left to cells with these `domains`, of which none is empty.
    #[inline(always)]
    pub(super) fn outlook(&mut self, domains: Packed, allowed: Allowed) -> Outlook {
        const TOP: usize = SIZE * SIZE;
        let code = match allowed {
            Allowed::Sums(least, most) => u16::from_le_bytes([least, most]),
            Allowed::Runs => u16::MAX,
        };
        let key = domains | u128::from(code) << TOP;
        let high = ((key >> 64) as u64).wrapping_mul(0x2545_f491_4f6c_dd1d);
        let place = (key as u64 ^ high).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE_BITS);
        if self.cache[place as usize][0] != key {
            let Outlook { domains, required } = self.work_out(domains, allowed);
            self.cache[place as usize] = [key, domains | u128::from(required) << TOP];
            self.misses += 1;
        }
        let answer = self.cache[place as usize][1];
        Outlook { domains: answer & ((1 << TOP) - 1), required: (answer >> TOP) as u16 }
    }

    #[inline(never)]
    fn work_out(&self, domains: Packed, allowed: Allowed) -> Outlook {
        let count = (128 - domains.leading_zeros() as usize).div_ceil(SIZE);
        let domain = |place: usize| (domains >> (SIZE * place)) as u16 & ALL;

        // The sets that the first so many cells can make. No cells make the empty set.
        let mut made = [Family::default(); SIZE + 1];
        made[0].0[0] = 1;
        for place in 0..count {
            let (mut next, domain) = (Family::default(), domain(place));
            for_each_bit!(bit, next.add_if(&made[place].with(bit), domain, bit));
            made[place + 1] = next;
        }

        let is_allowed = |at: usize| match allowed {
            Allowed::Sums(least, most) => {
                self.below[usize::from(most) + 1].0[at] & !self.below[usize::from(least)].0[at]
            }
            Allowed::Runs => self.runs.0[at],
        };
        let mut wanted = Family(from_fn(|at| made[count].0[at] & is_allowed(at)));
        let is_required = |bit: usize| u16::from(!wanted.meets(&self.lacking[bit])) << bit;
        let mut outlook = Outlook { domains: 0, required: (0..SIZE).map(is_required).sum() };

        // Going back, `wanted` is the sets that the cells after this place can finish.
        for place in (0..count).rev() {
            let (mut earlier, domain, mut kept) = (Family::default(), domain(place), 0);
            for_each_bit!(bit, {
                let rest = wanted.without(bit);
                kept |= u16::from(rest.meets(&made[place])) << bit;
                earlier.add_if(&rest, domain, bit);
            });
            outlook.domains |= Packed::from(kept & domain) << (SIZE * place);
            wanted = earlier;
        }
        outlook
    }
}
