//! How hard a puzzle is.

use std::fmt;
use std::str::FromStr;

use quadrille_sudoku::Stop;

use crate::technique::by_id;
use crate::{Deduction, Technique, UnknownName};

/// A difficulty on Sudoku Explainer's scale, such as 4.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(crate) u8);

impl Rating {
    /// The rating times ten, which is exact.
    pub fn tenths(self) -> u32 {
        self.0.into()
    }

    /// The level that the rating falls in.
    pub fn level(self) -> Level {
        Level::ALL.iter().copied().find(|level| self <= level.ceiling()).unwrap_or(Level::Extreme)
    }
}

impl From<Rating> for f64 {
    fn from(rating: Rating) -> Self {
        f64::from(rating.0) / 10.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

/// A band of ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Up to 1.5: hidden singles are enough.
    Easy,
    /// Up to 2.5: every step still fills a cell, so no pencil marks are needed.
    Medium,
    /// Up to 4.0: pointing, claiming, pairs, triples and the smaller fish.
    Hard,
    /// Up to 6.9: wings, uniqueness, quads and X-chains.
    Expert,
    /// From 7.0: other chains, or more than the techniques can do.
    Extreme,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// Its name, such as `easy`, which `Display` writes and `FromStr` reads.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "extreme"][self as usize]
    }

    /// The highest rating of this level.
    pub(crate) fn ceiling(self) -> Rating {
        Rating([15, 25, 40, 69, u8::MAX][self as usize])
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        by_id(name, Self::ALL, Self::name)
    }
}

/// What it takes to solve a puzzle when the easiest step is always taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    hardest: Rating,
    pub(crate) finished: bool,
    uses: [u32; Technique::ALL.len()],
}

impl Grade {
    pub(crate) fn new() -> Self {
        Self { hardest: Rating(0), finished: false, uses: [0; Technique::ALL.len()] }
    }

    pub(crate) fn record(&mut self, step: &Deduction) {
        self.hardest = self.hardest.max(step.rating);
        self.uses[step.technique as usize] += 1;
    }

    /// The rating of the hardest step (0.0 for a full grid), or `None` if the techniques do not
    /// finish the puzzle.
    pub fn rating(&self) -> Option<Rating> {
        self.finished.then_some(self.hardest)
    }

    /// The rating's level. A puzzle that the techniques do not finish is extreme.
    pub fn level(&self) -> Level {
        self.rating().map_or(Level::Extreme, Rating::level)
    }

    /// How many steps used a technique.
    pub fn uses(&self, technique: Technique) -> usize {
        self.uses[technique as usize] as usize
    }

    /// The techniques that were used and how often, easiest first.
    pub fn techniques(&self) -> impl Iterator<Item = (Technique, usize)> {
        Technique::ALL.iter().map(|&each| (each, self.uses(each))).filter(|&(_, uses)| uses > 0)
    }
}

/// Why a puzzle has no grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GradeError {
    /// It has no solution.
    #[error("the puzzle has no solution")]
    Unsolvable,
    /// It has more than one solution.
    #[error("the puzzle has more than one solution")]
    Multiple,
    /// A limit was reached first.
    #[error(transparent)]
    Stopped(#[from] Stop),
}
