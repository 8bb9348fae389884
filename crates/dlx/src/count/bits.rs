//! Algorithms X, C and M on bit sets.
//!
//! A subproblem is two sets: the options that are *live*, and the primary items that are *needy*:
//! those that must still be covered. Each level of the search has its own copy, so nothing but a
//! quota ever has to be undone.

use std::sync::Arc;

use super::frame::{Frame, Table, count_common, ones};
use super::memo::Memo;
use super::number::Count;
use super::split::Part;
use super::worker::{Skip, Worker, passes};
use crate::limits::Meter;
use crate::multiplicities::Quota;
use crate::{Limits, OptionId, Outcome, Stop, path};

/// Packing one option costs about as much as counting so many words.
const PACKING_COST: u64 = 40;

#[derive(Clone, Debug, Default)]
struct Level {
    /// Where its live options, and then its needy items, are in `sets`.
    at: usize,
    frame: usize,
    item: u32,
    /// The option being tried, or `None` while the item is skipped.
    option: Option<u32>,
    done: u32,
    branches: u32,
    count: Count,
    /// The steps taken before it began.
    started: u64,
    /// If its count is to be remembered: its key's hash, and the steps saved before it began.
    memo: Option<(u64, f64)>,
}

#[derive(Debug)]
pub(super) struct Bits {
    table: Arc<Table>,
    /// The whole matrix.
    root: Arc<Frame>,
    /// Ever narrower frames. A level's `frame` counts the root as 0.
    frames: Vec<Frame>,
    sets: Vec<u64>,
    quotas: Vec<Quota>,
    has_quotas: bool,
    levels: Vec<Level>,
    /// The level that is about to be entered, if any: its `at` and `frame`.
    next: Option<(usize, usize)>,
    assumed: Vec<OptionId>,
    /// By depth: sixteen times a running mean of the steps below a level that branches.
    typical: Vec<u64>,
    memo: Option<Memo>,
    /// The keys of the levels that are to be remembered, end to end.
    keys: Vec<u64>,
    count: Count,
    steps: u64,
}

impl Bits {
    pub(super) fn new(table: Arc<Table>, root: Arc<Frame>, memory: usize) -> Self {
        let mut bits = Self {
            quotas: table.quotas.clone(),
            has_quotas: table.has_quotas,
            table,
            root,
            frames: Vec::new(),
            sets: Vec::new(),
            levels: Vec::new(),
            assumed: Vec::new(),
            typical: Vec::new(),
            keys: Vec::new(),
            count: Count::default(),
            next: None,
            memo: None,
            steps: 0,
        };
        bits.memo = Memo::new(bits.key_width(), memory);
        bits
    }

    #[inline(always)]
    fn run(&mut self, limits: &Limits, skip: &mut Skip) -> Result<Outcome, Stop> {
        let mut meter = Meter::new(limits, self.steps, self.root.holders.len());
        loop {
            if let Some((at, frame)) = self.next {
                meter.check(self.steps)?;
                self.next = None;
                if self.enter(at, frame, skip) {
                    return Ok(Outcome::Solution);
                }
            }
            match self.levels.last() {
                None => return Ok(Outcome::Exhausted),
                Some(level) if level.done == level.branches => self.leave(),
                Some(_) => self.branch(),
            }
        }
    }

    /// Looks at a new subproblem, and adds a level for it unless its count is plain to see.
    /// Returns whether it is a solution to stop at.
    #[inline(always)]
    fn enter(&mut self, mut at: usize, mut frame: usize, skip: &mut Skip) -> bool {
        let Some((item, branches)) = self.choose(at, frame) else {
            self.credit(&Count::from(1));
            return !passes(skip, &Count::from(1));
        };
        if branches == 0 {
            return false;
        }
        let mut memo = None;
        if branches > 1 && self.memo.is_some() {
            match self.recall(at, skip) {
                Ok(count) => {
                    self.credit(&count);
                    return false;
                }
                Err(note) => memo = note,
            }
        } else if branches > 1 {
            (at, frame) = self.repack(at, frame);
        }
        let (started, count) = (self.steps, Count::default());
        self.levels.push(Level {
            at,
            frame,
            item,
            option: None,
            done: 0,
            branches,
            count,
            started,
            memo,
        });
        false
    }

    /// The item with the fewest branches, and how many it has; `None` for a solution.
    #[inline(always)]
    fn choose(&self, at: usize, frame: usize) -> Option<(u32, u32)> {
        let frame = frame_at(&self.root, &self.frames, frame);
        let (live, needy) =
            self.sets[at..][..frame.width + self.table.item_width].split_at(frame.width);
        // A constant width lets the compiler keep the live options in registers.
        let best = match frame.width {
            1 => self.fewest(frame, &live[..1], needy),
            2 => self.fewest(frame, &live[..2], needy),
            3 => self.fewest(frame, &live[..3], needy),
            4 => self.fewest(frame, &live[..4], needy),
            _ => self.fewest(frame, live, needy),
        };
        best.or_else(|| {
            // Every need is met, but options that are still live may be added.
            let option = frame.options[ones(live).next()?];
            let item = self.table.items(option).min()?;
            Some((item, count_common(live, frame.holders(item)) + 1))
        })
    }

    #[inline(always)]
    fn fewest(&self, frame: &Frame, live: &[u64], needy: &[u64]) -> Option<(u32, u32)> {
        let mut best = u64::MAX;
        for item in ones(needy) {
            let mut branches =
                count_common(live, &frame.holders[item * live.len()..][..live.len()]);
            if self.has_quotas {
                branches = self.quotas[item].branches(branches);
            }
            if branches == 0 {
                return Some((item as u32, 0));
            }
            best = best.min(u64::from(branches) << 32 | item as u64);
        }
        (best != u64::MAX).then_some((best as u32, (best >> 32) as u32))
    }

    /// Sets up the next branch of the last level.
    #[inline(always)]
    fn branch(&mut self) {
        let Some(level) = self.levels.last_mut() else { return };
        release(&self.table, &mut self.quotas, level.option.filter(|_| self.has_quotas));
        let frame = frame_at(&self.root, &self.frames, level.frame);
        let state = frame.width + self.table.item_width;
        if self.sets.len() < level.at + 2 * state {
            self.sets.resize(level.at + 2 * state, 0);
        }
        let (parent, child) = self.sets[level.at..][..2 * state].split_at_mut(state);
        let mut options =
            parent.iter().zip(frame.holders(level.item)).map(|(a, b)| a & b).enumerate();
        if let Some((word, bits)) = options.find(|&(_, bits)| bits != 0) {
            let bit = 64 * word + bits.trailing_zeros() as usize;
            parent[word] &= !(1 << (bit % 64));
            level.option = Some(frame.options[bit]);
            take(&self.table, frame, &mut self.quotas, bit, parent, child);
        } else {
            debug_assert!(self.quotas[level.item as usize].need() == 0, "a needy item is skipped");
            level.option = None;
            child.copy_from_slice(parent);
        }
        level.done += 1;
        self.steps += 1;
        self.next = Some((level.at + state, level.frame));
    }

    /// Removes the last level, which is finished.
    #[inline(always)]
    fn leave(&mut self) {
        let Some(level) = self.levels.pop() else { return };
        release(&self.table, &mut self.quotas, level.option.filter(|_| self.has_quotas));
        let steps = self.steps - level.started;
        if let Some(typical) =
            self.typical.get_mut(self.levels.len()).filter(|_| level.branches > 1)
        {
            *typical = *typical - *typical / 16 + steps;
        }
        if let Some((hash, saved_before)) = level.memo {
            let start = self.keys.len() - self.key_width();
            if let Some(memo) = &mut self.memo {
                let worth = steps as f64 + memo.saved - saved_before;
                memo.insert(hash, &self.keys[start..], level.count.clone(), worth);
            }
            self.keys.truncate(start);
        }
        self.credit(&level.count);
    }

    #[inline(always)]
    fn credit(&mut self, count: &Count) {
        *self.levels.last_mut().map_or(&mut self.count, |level| &mut level.count) += count;
    }

    /// The words that identify a subproblem of the root frame.
    #[inline(always)]
    fn key_width(&self) -> usize {
        let quotas = if self.has_quotas { self.quotas.len().div_ceil(2) } else { 0 };
        self.root.width + self.table.item_width + quotas
    }

    /// Looks the subproblem up in the memo. This gives its count, if that is known and none of its
    /// solutions is to be shown. If it is not there, this gives what is needed to store its count
    /// later.
    #[inline(always)]
    fn recall(&mut self, at: usize, skip: &mut Skip) -> Result<Count, Option<(u64, f64)>> {
        self.memo.take_if(|memo| !memo.pays(self.steps));
        let memo = self.memo.as_mut().ok_or(None)?;
        let start = self.keys.len();
        self.keys.extend_from_slice(&self.sets[at..][..self.root.width + self.table.item_width]);
        if self.has_quotas {
            let pack =
                |pair: &[Quota]| pair.iter().fold(0, |word, q| word << 32 | u64::from(q.room));
            self.keys.extend(self.quotas.chunks(2).map(pack));
        }
        let hash = Memo::hash(&self.keys[start..]);
        let (count, worth) = memo.get(hash, &self.keys[start..]).ok_or(Some((hash, memo.saved)))?;
        self.keys.truncate(start);
        if !passes(skip, &count) {
            return Err(None);
        }
        memo.saved += worth;
        Ok(count)
    }

    /// Moves a subproblem to a narrower frame, if subtrees at this depth tend to be large enough to
    /// repay the cost.
    #[inline(always)]
    fn repack(&mut self, at: usize, frame: usize) -> (usize, usize) {
        let (depth, width) = (self.levels.len(), frame_at(&self.root, &self.frames, frame).width);
        if width == 1 {
            return (at, frame);
        } else if self.typical.len() <= depth {
            self.typical.resize(depth + 1, 0);
        }
        let state = width + self.table.item_width;
        let (live, needy) = self.sets[at..][..state].split_at(width);
        let (options, items) = (count_common(live, live) as usize, count_common(needy, needy));
        let narrow = options.div_ceil(64);
        let saving = self.typical[depth] / 16 * u64::from(items) * (width - narrow) as u64;
        if 2 * narrow > width || saving / 2 < options as u64 * (PACKING_COST + 2 * narrow as u64) {
            return (at, frame);
        }
        if self.frames.len() == frame {
            self.frames.push(Frame::default());
        }
        let (wider, rest) = self.frames.split_at_mut(frame);
        let old = frame_at(&self.root, wider, frame);
        rest[0].pack(&self.table, narrow, ones(live).map(|bit| old.options[bit]));
        self.sets.copy_within(at + width..at + state, at + narrow);
        self.sets[at..at + narrow].fill(!0);
        self.sets[at + narrow - 1] >>= 64 * narrow - options;
        (at, frame + 1)
    }
}

impl Worker for Bits {
    fn start(&mut self, part: &Part) {
        let (width, state) = (self.root.width, self.root.width + self.table.item_width);
        self.levels.clear();
        self.keys.clear();
        self.quotas.clone_from(&self.table.quotas);
        self.sets.clear();
        self.sets.resize(2 * state, 0);
        let needy = (0..self.quotas.len()).filter(|&item| self.quotas[item].need() > 0);
        for bit in (0..self.root.options.len()).chain(needy.map(|item| 64 * width + item)) {
            self.sets[bit / 64] |= 1 << (bit % 64);
        }
        for item in (0..self.quotas.len()).filter(|&item| self.quotas[item].room == 0) {
            let holders = self.root.holders(item as u32);
            self.sets.iter_mut().zip(holders).for_each(|(word, holders)| *word &= !holders);
        }
        part.forbidden.iter().for_each(|o| self.sets[o.index() / 64] &= !(1 << (o.index() % 64)));
        for option in &part.assumed {
            let (parent, child) = self.sets.split_at_mut(state);
            take(&self.table, &self.root, &mut self.quotas, option.index(), parent, child);
            parent.copy_from_slice(child);
        }
        self.assumed.clone_from(&part.assumed);
        (self.next, self.count) = (Some((0, 0)), Count::default());
    }

    fn advance(&mut self, limits: &Limits, skip: &mut Skip) -> Outcome {
        #[cfg(feature = "simd")]
        let outcome =
            fearless_simd::dispatch!(fearless_simd::Level::new(), _ => self.run(limits, skip));
        #[cfg(not(feature = "simd"))]
        let outcome = self.run(limits, skip);
        outcome.unwrap_or_else(Outcome::Paused)
    }

    fn solution(&self, options: &mut Vec<OptionId>) {
        options.clone_from(&self.assumed);
        options.extend(self.levels.iter().filter_map(|level| level.option.map(OptionId)));
    }

    fn progress(&self) -> f64 {
        path::share(self.levels.iter().map(|level| (level.done - 1, level.branches)))
    }

    fn count(&self) -> Count {
        self.levels.iter().map(|level| &level.count).chain([&self.count]).cloned().sum()
    }

    fn steps(&self) -> u64 {
        self.steps
    }
}

#[inline(always)]
fn frame_at<'a>(root: &'a Frame, frames: &'a [Frame], frame: usize) -> &'a Frame {
    frame.checked_sub(1).map_or(root, |frame| &frames[frame])
}

/// Writes in `child` what is left of `parent` once the option at `bit` is chosen.
#[inline(always)]
fn take(
    table: &Table,
    frame: &Frame,
    quotas: &mut [Quota],
    bit: usize,
    parent: &[u64],
    child: &mut [u64],
) {
    let (option, width) = (frame.options[bit] as usize, frame.width);
    debug_assert!(frame.friends[bit * width + bit / 64] >> (bit % 64) & 1 == 0, "its own friend");
    let (live, needy) = child.split_at_mut(width);
    let friends = &frame.friends[bit * width..][..width];
    for (word, (was, friends)) in live.iter_mut().zip(parent.iter().zip(friends)) {
        *word = was & friends;
    }
    let fills = &table.fills[option * table.item_width..];
    for (word, (was, fills)) in needy.iter_mut().zip(parent[width..].iter().zip(fills)) {
        *word = was & !fills;
    }
    for &item in &table.shared_items[option] {
        let quota = &mut quotas[item as usize];
        quota.room -= 1;
        needy[item as usize / 64] &= !(u64::from(quota.need() == 0) << (item % 64));
        if quota.room == 0 {
            live.iter_mut().zip(frame.holders(item)).for_each(|(word, holders)| *word &= !holders);
        }
    }
}

/// Gives back what [`take`] took from the quotas.
#[inline(always)]
fn release(table: &Table, quotas: &mut [Quota], option: Option<u32>) {
    if let Some(option) = option {
        table.shared_items[option as usize]
            .iter()
            .for_each(|&item| quotas[item as usize].room += 1);
    }
}
