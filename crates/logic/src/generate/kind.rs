//! The kinds of rule that the generator draws for itself.

use std::fmt;
use std::str::FromStr;

use quadrille_sudoku::Rule;

use crate::UnknownName;
use crate::name::by_id;

/// A kind of rule that the generator can draw at random, so that it fits the puzzle's solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleKind {
    /// Regions in place of the boxes.
    Jigsaw,
    /// Cages of two or more cells, over the whole grid.
    Killer,
    /// Lines along which the values rise.
    Thermometer,
    /// White dots between consecutive values, and black dots where one is twice the other.
    Kropki,
    /// Lines that sum to the value in their bulb.
    Arrow,
    /// Cells that are marked as odd or as even.
    OddEven,
}

impl RuleKind {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::Jigsaw, Self::Killer, Self::Thermometer, Self::Kropki, Self::Arrow, Self::OddEven];

    /// Its name, such as `odd-even`, which `Display` writes and `FromStr` reads.
    pub fn name(self) -> &'static str {
        ["jigsaw", "killer", "thermometer", "kropki", "arrow", "odd-even"][self as usize]
    }

    /// The kind of a rule, if it is of one.
    pub fn of(rule: &Rule) -> Option<Self> {
        match rule {
            Rule::Jigsaw { .. } => Some(Self::Jigsaw),
            Rule::Cage { .. } => Some(Self::Killer),
            Rule::Thermometer { .. } => Some(Self::Thermometer),
            Rule::Difference { .. } | Rule::Ratio { .. } => Some(Self::Kropki),
            Rule::Arrow { .. } => Some(Self::Arrow),
            Rule::Odd { .. } | Rule::Even { .. } => Some(Self::OddEven),
            _ => None,
        }
    }
}

impl fmt::Display for RuleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for RuleKind {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        by_id(name, Self::ALL, Self::name)
    }
}
