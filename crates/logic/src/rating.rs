//! The scale of difficulty.

use std::fmt;
use std::str::FromStr;

use crate::name::{UnknownName, by_id};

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

/// What length adds to a chain's rating: a tenth for each of 4, 6, 8, 12, 16, 24... that it exceeds.
pub(crate) fn tenths_for_length(length: usize) -> u8 {
    if length <= 4 {
        return 0;
    }
    // Those thresholds are the powers of two and the points halfway between them.
    let power = (length - 1).ilog2();
    (2 * power - 3) as u8 + ((length - 1) >> (power - 1) & 1) as u8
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
    /// Up to 6.9: wings, uniqueness, quads, X-chains and short contradictions.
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
