//! The path from the root of the search tree to the node being explored.
//!
//! It stands in for the call stack, so a search can pause anywhere and go to any depth.

use bumpalo::Bump;

use crate::Matrix;
use crate::slab::Slab;

/// One choice on the path.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Level {
    /// The item that was chosen.
    pub(crate) item: u32,
    /// The node in its list that is being tried. The head stands for skipping the item.
    pub(crate) node: u32,
    /// How many of its branches are finished.
    pub(crate) done: u32,
    /// How many branches it has.
    pub(crate) branches: u32,
}

#[derive(Debug)]
pub(crate) struct Path<'a> {
    levels: Slab<'a, Level>,
    depth: usize,
    /// The levels below this are assumptions, and are never taken back.
    floor: usize,
    /// The branches on the path that have not been started.
    untried: u64,
}

impl<'a> Path<'a> {
    pub(crate) fn new(matrix: &Matrix, arena: Option<&'a Bump>) -> Self {
        Self { levels: Slab::new(arena, Self::max_depth(matrix)), depth: 0, floor: 0, untried: 0 }
    }

    /// The bytes that [`Path::new`] takes from an arena.
    pub(crate) fn bytes(matrix: &Matrix) -> usize {
        Self::max_depth(matrix) * size_of::<Level>()
    }

    /// Each level covers a primary item, or, with multiplicities, at least uses up an option.
    fn max_depth(matrix: &Matrix) -> usize {
        matrix.primary_count() + if matrix.has_multiplicities() { matrix.option_count() } else { 0 }
    }

    #[inline]
    pub(crate) fn push(&mut self, level: Level) {
        self.levels[self.depth] = level;
        self.depth += 1;
        self.untried += u64::from(level.branches - level.done - 1);
    }

    /// Adds a level that [`Path::pop`] never returns.
    pub(crate) fn push_assumption(&mut self, item: u32, node: u32) {
        self.push(Level { item, node, done: 0, branches: 1 });
        self.floor = self.depth;
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Level> {
        if self.depth == self.floor {
            return None;
        }
        self.depth -= 1;
        let level = self.levels[self.depth];
        self.untried -= u64::from(level.branches - level.done - 1);
        Some(level)
    }

    /// Whether every level is on its last branch.
    #[inline]
    pub(crate) fn is_last(&self) -> bool {
        self.untried == 0
    }

    #[inline]
    pub(crate) fn levels(&self) -> &[Level] {
        &self.levels[..self.depth]
    }
}

/// The share of a tree that lies to the left of a path of `(done, branches)`, if the branches
/// of each node are taken to be equally large.
pub(crate) fn share(path: impl DoubleEndedIterator<Item = (u32, u32)>) -> f64 {
    path.rfold(0.0, |below, (done, branches)| (f64::from(done) + below) / f64::from(branches))
}
