//! The path from the root of the search tree to the choice being explored.
//!
//! It stands in for the call stack, so a search can pause anywhere and go to any depth.

use bumpalo::Bump;

use crate::{Detail, Matrix, Observer};

/// Which way the search goes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    Down,
    Back,
    Finished,
}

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
    pub(crate) heading: Heading,
    /// The branches tried so far.
    pub(crate) steps: u64,
    levels: &'a mut [Level],
    depth: usize,
    /// The levels below this are assumptions, and are never taken back.
    floor: usize,
    /// The branches on the path that have not been started.
    untried: u64,
}

impl<'a> Path<'a> {
    pub(crate) fn new(matrix: &Matrix, arena: &'a Bump) -> Self {
        let levels = arena.alloc_slice_fill_copy(Self::max_depth(matrix), Level::default());
        Self { heading: Heading::Down, steps: 0, levels, depth: 0, floor: 0, untried: 0 }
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
        debug_assert!(level.done < level.branches);
        self.levels[self.depth] = level;
        self.depth += 1;
        self.untried += u64::from(level.branches - level.done - 1);
    }

    /// Adds a level that [`Path::back_up`] never returns.
    pub(crate) fn push_assumption(&mut self, item: u32, node: u32) {
        self.push(Level { item, node, done: 0, branches: 1 });
        self.floor = self.depth;
    }

    /// Pops a level, or finishes the search. Once every level is on its last branch, all that
    /// remains is to restore the links, which is only worth doing for someone who is watching.
    #[inline]
    pub(crate) fn back_up<O: Observer>(&mut self) -> Option<Level> {
        let pointless = matches!(O::DETAIL, Detail::Nothing) && self.untried == 0;
        if pointless || self.depth == self.floor {
            self.heading = Heading::Finished;
            return None;
        }
        self.depth -= 1;
        let level = self.levels[self.depth];
        self.untried -= u64::from(level.branches - level.done - 1);
        Some(level)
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
