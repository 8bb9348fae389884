//! The matrix as bit sets.
//!
//! A *frame* numbers some of the options from 0, and holds sets of them, one bit each:
//!
//! - for each primary item, the options that cover it;
//! - for each option, those that it does not rule out by itself.
//!
//! Trying an option is then one AND, and an item's options are counted by one AND and a population
//! count for each word. As options are ruled out, the rest are packed into a narrower frame.

use std::collections::HashMap;

use crate::multiplicities::Quota;
use crate::{ItemId, Matrix};

/// The matrix, arranged for making frames.
///
/// A *claim* is an item with a colour, or without one. The first claims are the plain items.
#[derive(Debug)]
pub(super) struct Table {
    /// For each option, its claims.
    claims: Vec<Vec<Claim>>,
    /// For each option, the primary items that it covers and that can be covered again.
    pub(super) shared_items: Vec<Vec<u32>>,
    /// For each option, the set of the primary items that it fills by itself.
    pub(super) fills: Vec<u64>,
    /// The words in a set of primary items.
    pub(super) item_width: usize,
    pub(super) quotas: Vec<Quota>,
    pub(super) has_quotas: bool,
    claim_count: usize,
}

#[derive(Clone, Copy, Debug)]
struct Claim {
    item: u32,
    /// The number of the claim, if it has a colour; and otherwise the item again.
    claim: u32,
    /// Whether it rules out the other options on the item, apart from those of its colour.
    exclusive: bool,
}

impl Table {
    pub(super) fn new(matrix: &Matrix) -> Self {
        let quotas = Quota::all(matrix);
        let is_shared = |item: ItemId| quotas.get(item.index()).is_some_and(|quota| quota.room > 1);
        let (mut coloured, mut claims, mut shared_items) = (HashMap::new(), Vec::new(), Vec::new());
        let item_width = matrix.primary_count().div_ceil(64);
        let mut fills = vec![0; matrix.option_count() * item_width];
        for option in matrix.options() {
            for &item in
                matrix.items(option).iter().filter(|&&i| matrix.is_primary(i) && !is_shared(i))
            {
                fills[option.index() * item_width + item.index() / 64] |= 1 << (item.index() % 64);
            }
            let items = matrix.coloured_items(option);
            claims.push(Vec::from_iter(items.map(|(item, colour)| {
                let next = (matrix.item_count() + coloured.len()) as u32;
                let claim = colour.map_or(item.0, |c| *coloured.entry((item, c)).or_insert(next));
                Claim { item: item.0, claim, exclusive: !is_shared(item) }
            })));
            let shared = matrix.items(option).iter().filter(|&&item| is_shared(item));
            shared_items.push(shared.map(|item| item.0).collect());
        }
        let claim_count = matrix.item_count() + coloured.len();
        let has_quotas = matrix.has_multiplicities();
        Self { claims, shared_items, fills, item_width, quotas, has_quotas, claim_count }
    }

    /// The items of an option, primary or not.
    #[inline]
    pub(super) fn items(&self, option: u32) -> impl Iterator<Item = u32> {
        self.claims[option as usize].iter().map(|claim| claim.item)
    }

    /// At most how many bytes the table's sets and the widest frame take.
    pub(super) fn bytes(matrix: &Matrix) -> usize {
        let colours = if matrix.has_colours() { matrix.node_count() } else { 0 };
        let sets = matrix.item_count() + colours + matrix.option_count();
        let needs = matrix.option_count().saturating_mul(matrix.primary_count().div_ceil(64) * 8);
        sets.saturating_mul(matrix.option_count().div_ceil(64) * 8).saturating_add(needs)
    }
}

#[derive(Debug, Default)]
pub(super) struct Frame {
    /// The words in each set.
    pub(super) width: usize,
    /// The option that each bit stands for.
    pub(super) options: Vec<u32>,
    /// For each claim, the options that make it; for a plain item, in any colour.
    pub(super) holders: Vec<u64>,
    /// For each bit, the other options that can be chosen with it.
    pub(super) friends: Vec<u64>,
}

impl Frame {
    /// The frame of all the options.
    pub(super) fn whole(table: &Table) -> Self {
        let (mut frame, options) = (Self::default(), table.claims.len());
        frame.pack(table, options.div_ceil(64).max(1), 0..options as u32);
        frame
    }

    #[inline(always)]
    pub(super) fn holders(&self, item: u32) -> &[u64] {
        &self.holders[item as usize * self.width..][..self.width]
    }

    /// Makes this the frame of `options`, in sets of `width` words.
    #[inline(always)]
    pub(super) fn pack(&mut self, table: &Table, width: usize, options: impl Iterator<Item = u32>) {
        self.width = width;
        self.options.clear();
        self.options.extend(options);
        self.holders.clear();
        self.holders.resize(table.claim_count * width, 0);
        for (bit, &option) in self.options.iter().enumerate() {
            for claim in &table.claims[option as usize] {
                self.holders[claim.item as usize * width + bit / 64] |= 1 << (bit % 64);
                if claim.claim != claim.item {
                    self.holders[claim.claim as usize * width + bit / 64] |= 1 << (bit % 64);
                }
            }
        }
        self.friends.clear();
        self.friends.resize(self.options.len() * width, !0);
        let sets = self.friends.chunks_exact_mut(width);
        for (bit, (&option, friends)) in self.options.iter().zip(sets).enumerate() {
            friends[bit / 64] = !(1 << (bit % 64));
            for claim in table.claims[option as usize].iter().filter(|claim| claim.exclusive) {
                let holders = &self.holders[claim.item as usize * width..][..width];
                if claim.claim == claim.item {
                    (0..width).for_each(|word| friends[word] &= !holders[word]);
                } else {
                    let agreeing = &self.holders[claim.claim as usize * width..][..width];
                    (0..width).for_each(|word| friends[word] &= !holders[word] | agreeing[word]);
                }
            }
        }
    }
}

/// The bits that are set, in order.
#[inline(always)]
pub(super) fn ones(set: &[u64]) -> impl Iterator<Item = usize> {
    let (mut next, mut word) = (0, 0u64);
    std::iter::from_fn(move || {
        while word == 0 {
            word = *set.get(next)?;
            next += 1;
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(64 * (next - 1) + bit)
    })
}

/// The size of the intersection of two sets of one width.
#[inline(always)]
pub(super) fn count_common(a: &[u64], b: &[u64]) -> u32 {
    a.iter().zip(b).map(|(a, b)| (a & b).count_ones()).sum()
}
