//! Cutting a search into parts, for threads and for shards.
//!
//! The cut is made by dancing links, from the matrix and the number of parts alone, so it is the
//! same on any machine and for any engine.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::str::FromStr;

use crate::{Error, Event, Limits, Matrix, Observer, OptionId, Outcome, Search, Stop};

/// One of several disjoint shares of a search, which together hold every solution.
///
/// Shards add up only if they come from the same matrix and the same version of this crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    of: u32,
}

impl Shard {
    /// The whole search.
    pub(super) const WHOLE: Self = Self { number: 1, of: 1 };

    /// Shard `number`, counted from 1, `of` so many.
    pub fn new(number: u32, of: u32) -> Result<Self, Error> {
        (1..=of).contains(&number).then_some(Self { number, of }).ok_or(Error::BadShard)
    }

    /// Its number, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// How many shards there are.
    pub fn of(self) -> u32 {
        self.of
    }

    /// Its parts. They are dealt out like cards, many to each shard, to even out the work.
    pub(super) fn parts(self, matrix: &Matrix, limits: &Limits) -> Result<Vec<Part>, Stop> {
        let wanted =
            if self.of == 1 { 1 } else { (self.of as usize).saturating_mul(PARTS_PER_SHARD) };
        let all = split(matrix, vec![Part::WHOLE], wanted, limits)?;
        Ok(all.into_iter().skip(self.number as usize - 1).step_by(self.of as usize).collect())
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl FromStr for Shard {
    type Err = Error;

    /// Reads `I/N`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (number, of) = text.split_once('/').ok_or(Error::BadShard)?;
        let parse = |text: &str| text.parse().map_err(|_| Error::BadShard);
        Self::new(parse(number)?, parse(of)?)
    }
}

const PARTS_PER_SHARD: usize = 64;

/// Cutting stops after linking about this many nodes, so that it never outweighs a search.
const MOST_EFFORT: usize = 1 << 28;

/// The solutions that hold some options and lack some others.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) assumed: Vec<OptionId>,
    pub(super) forbidden: Vec<OptionId>,
    /// Its share of the tree, if sibling branches are taken to be equally large.
    pub(super) share: f64,
    /// How many parts with the same count it stands for.
    pub(super) weight: u64,
}

impl Part {
    const WHOLE: Self = Self { assumed: Vec::new(), forbidden: Vec::new(), share: 1.0, weight: 1 };

    /// Narrows a fresh search to this part.
    pub(super) fn narrow(&self, search: &mut Search) {
        let mut apply = || {
            self.forbidden.iter().try_for_each(|&option| search.forbid(option))?;
            self.assumed.iter().try_for_each(|&option| search.assume(option))
        };
        apply().expect("a part's options come from this matrix");
    }
}

/// Cuts the largest part at its first real choice, again and again, until there are enough.
pub(super) fn split(
    matrix: &Matrix,
    mut parts: Vec<Part>,
    wanted: usize,
    limits: &Limits,
) -> Result<Vec<Part>, Stop> {
    let limits = limits.clone().with_max_steps(u64::MAX);
    // A share is a positive float, and those sort in the same order as their bits do.
    let entry = |at: usize, part: &Part| (part.share.to_bits(), Reverse(at));
    let mut largest: BinaryHeap<_> = parts.iter().enumerate().map(|(at, p)| entry(at, p)).collect();
    let mut effort = 0;
    while parts.len() < wanted && effort < MOST_EFFORT {
        let Some((_, Reverse(at))) = largest.pop() else { break };
        let mut fork = Fork { forced: parts[at].clone(), branches: 0, children: Vec::new() };
        let mut search = matrix.search();
        parts[at].narrow(&mut search);
        if let Outcome::Paused(stop) = search.advance(&limits, &mut fork) {
            return Err(stop);
        }
        effort += matrix.node_count() + fork.children.len().pow(2);
        if fork.children.is_empty() || effort > MOST_EFFORT {
            continue;
        }
        let count = parts.len();
        for (place, child) in std::iter::once(at).chain(count..).zip(fork.into_parts()) {
            largest.push(entry(place, &child));
            if place == at { parts[at] = child } else { parts.push(child) }
        }
    }
    Ok(parts)
}

/// Follows a search through its forced moves, and lists the branches of its first real choice.
struct Fork {
    forced: Part,
    /// Of the latest choice.
    branches: usize,
    /// The option of each branch, or `None` for skipping the item.
    children: Vec<Option<OptionId>>,
}

impl Fork {
    /// A branch holds its own option, and lacks those of the branches before it.
    fn into_parts(self) -> impl Iterator<Item = Part> {
        let mut rest =
            Part { share: self.forced.share / self.children.len() as f64, ..self.forced };
        self.children.into_iter().map(move |option| {
            let mut part = rest.clone();
            part.assumed.extend(option);
            rest.forbidden.extend(option);
            part
        })
    }
}

impl Observer for Fork {
    fn observe(&mut self, event: Event) {
        match event {
            Event::Choose { branches, .. } => self.branches = branches,
            Event::Try(option) if self.branches == 1 => self.forced.assumed.push(option),
            Event::Try(option) => self.children.push(Some(option)),
            Event::Skip(_) if self.branches > 1 => self.children.push(None),
            _ => {}
        }
    }

    fn prune(&mut self) -> bool {
        self.branches > 1
    }
}
