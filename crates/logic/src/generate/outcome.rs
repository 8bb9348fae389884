//! What the generator gives back.

use quadrille_sudoku::{Grid, Puzzle, Rule, RuleError, Stop};

use crate::{Level, Technique};

/// A puzzle and its only solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub clues: Grid,
    /// Its solution.
    pub solution: Grid,
    /// Its rules: none, for classic Sudoku.
    pub rules: Vec<Rule>,
}

impl Generated {
    /// The clues under the rules.
    ///
    /// # Panics
    /// If the rules have been changed, and no longer fit.
    pub fn puzzle(&self) -> Puzzle {
        Puzzle::new(self.clues.clone()).with_rules(self.rules.clone()).expect("the rules fit")
    }
}

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The technique is harder than the level allows.
    #[error("a puzzle that needs {} is at least {}, so it cannot be {level}", technique.name(), technique.rating().level())]
    Contradictory {
        /// The technique that was required.
        technique: Technique,
        /// The level that was asked for.
        level: Level,
    },
    /// Many grids were tried, and none gave such a puzzle.
    #[error("none of {attempts} grids gave such a puzzle; at this size there may be none")]
    NotFound {
        /// How many grids.
        attempts: usize,
    },
    /// A limit was reached first.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// A rule does not fit the grid.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// The rules cannot all be kept.
    #[error("no grid of this size keeps these rules")]
    NoGrid,
    /// The solution that is stored with a setter's puzzle is not one.
    #[error("the stored solution does not keep the rules and the clues")]
    WrongSolution,
    /// The technique that was required is not used under these rules.
    #[error("{} is not used under these rules", .0.name())]
    Unused(Technique),
    /// No puzzle has so few clues, or so many.
    #[error("at this size, the number or the pattern must give from {least} to {most} clues")]
    ClueCount {
        /// None has fewer, and perhaps none has so few.
        least: usize,
        /// The number of cells.
        most: usize,
    },
    /// No puzzle has its clues as they were asked for.
    #[error("{0}")]
    Impossible(&'static str),
}
