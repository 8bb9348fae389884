//! Remembering the counts of subproblems, for as long as that pays.
//!
//! Where subproblems repeat, a memo can make a count faster by any factor. Where they do not, it
//! makes it about three times slower. So it counts the steps that it has saved, and gives up if
//! they are few.

use super::number::Count;

/// The memo is first judged after this many steps, and again each time they double.
const FIRST_AUDIT: u64 = 1 << 14;

/// It stays if it has saved this many steps for each one taken.
const WORTHWHILE: f64 = 1.0;

/// How far from its home slot an entry may be.
const PROBES: usize = 4;

#[derive(Clone, Debug, Default)]
struct Entry {
    hash: u64,
    /// The steps that the subproblem would take without a memo. 0 marks an empty slot.
    worth: f32,
    count: Count,
}

/// A hash table whose keys are all `width` words. It is a cache: when the budget is spent, an
/// entry replaces the least valuable of those near it.
#[derive(Debug)]
pub(super) struct Memo {
    width: usize,
    keys: Vec<u64>,
    entries: Vec<Entry>,
    filled: usize,
    most_slots: usize,
    /// The steps saved so far.
    pub(super) saved: f64,
    next_audit: u64,
}

impl Memo {
    /// `None` if `bytes` is too little to be of use.
    pub(super) fn new(width: usize, bytes: usize) -> Option<Self> {
        // While the table doubles, the old half is still there.
        let slots = bytes / 3 * 2 / (width * size_of::<u64>() + size_of::<Entry>());
        let most_slots = 1 << slots.checked_ilog2().filter(|_| slots >= PROBES)?;
        let mut memo = Self {
            width,
            keys: Vec::new(),
            entries: Vec::new(),
            filled: 0,
            most_slots,
            saved: 0.0,
            next_audit: FIRST_AUDIT,
        };
        memo.resize(most_slots.min(256));
        Some(memo)
    }

    #[inline]
    pub(super) fn hash(key: &[u64]) -> u64 {
        key.iter().fold(0, |hash, &word| {
            let product = u128::from(hash ^ word ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        })
    }

    /// The count of a subproblem that has been met before, and the steps that it took. Keys are
    /// compared in full, so a collision of hashes cannot give a wrong count.
    #[inline]
    pub(super) fn get(&self, hash: u64, key: &[u64]) -> Option<(Count, f64)> {
        let is_match = |&slot: &usize| {
            let entry = &self.entries[slot];
            entry.hash == hash
                && entry.worth > 0.0
                && self.keys[slot * self.width..][..self.width] == *key
        };
        let entry = &self.entries[self.slots(hash).find(is_match)?];
        Some((entry.count.clone(), f64::from(entry.worth)))
    }

    pub(super) fn insert(&mut self, hash: u64, key: &[u64], count: Count, worth: f64) {
        debug_assert!(key.len() == self.width && hash == Self::hash(key));
        if 2 * self.filled > self.entries.len() && self.entries.len() < self.most_slots {
            self.resize(2 * self.entries.len());
        }
        self.place(key, Entry { hash, worth: worth.clamp(1.0, 1e30) as f32, count });
    }

    /// Whether the memo should stay, after so many steps in all.
    pub(super) fn pays(&mut self, steps: u64) -> bool {
        if steps < self.next_audit {
            return true;
        }
        self.next_audit = 2 * steps;
        self.saved >= WORTHWHILE * steps as f64
    }

    #[inline]
    fn slots(&self, hash: u64) -> impl Iterator<Item = usize> + use<> {
        let mask = self.entries.len() - 1;
        (0..PROBES).map(move |probe| (hash as usize ^ probe) & mask)
    }

    fn place(&mut self, key: &[u64], entry: Entry) {
        let least = self.slots(entry.hash).min_by_key(|&slot| self.entries[slot].worth.to_bits());
        let slot = least.unwrap_or_default();
        self.filled += usize::from(self.entries[slot].worth == 0.0);
        self.entries[slot] = entry;
        self.keys[slot * self.width..][..self.width].copy_from_slice(key);
    }

    fn resize(&mut self, slots: usize) {
        let keys = std::mem::replace(&mut self.keys, vec![0; slots * self.width]);
        let entries = std::mem::replace(&mut self.entries, vec![Entry::default(); slots]);
        self.filled = 0;
        for (key, entry) in keys.chunks_exact(self.width).zip(entries) {
            if entry.worth > 0.0 {
                self.place(key, entry);
            }
        }
    }
}
