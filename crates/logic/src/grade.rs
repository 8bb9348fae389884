//! How hard a puzzle is.

use quadrille_sudoku::Stop;

use crate::{Deduction, Level, Rating, Technique};

/// What it takes to solve a puzzle when the easiest step is always taken.
///
/// One search for forcing chains yields many, and all are taken that do not raise the rating. So
/// a grade may count more of them than a [`Path`](crate::Path) has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    hardest: Rating,
    pub(crate) finished: bool,
    pub(crate) comparable: bool,
    uses: [u32; Technique::ALL.len()],
}

impl Grade {
    pub(crate) fn new() -> Self {
        Self {
            hardest: Rating(0),
            finished: false,
            comparable: true,
            uses: [0; Technique::ALL.len()],
        }
    }

    pub(crate) fn record(&mut self, step: &Deduction) {
        self.hardest = self.hardest.max(step.rating);
        self.uses[step.technique as usize] += 1;
        if let Some(alias) = step.alias {
            self.uses[alias as usize] += 1;
        }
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

    /// How many steps used a technique, or had it as their alias.
    pub fn uses(&self, technique: Technique) -> usize {
        self.uses[technique as usize] as usize
    }

    /// The techniques that were used and how often, easiest first.
    pub fn techniques(&self) -> impl Iterator<Item = (Technique, usize)> {
        let known = if self.comparable { Technique::CLASSIC } else { Technique::under_rules() };
        known.iter().map(|&each| (each, self.uses(each))).filter(|&(_, uses)| uses > 0)
    }

    /// Whether it can be set beside the grade of a classic puzzle. That of a variant cannot: it
    /// may use [their techniques](Technique::is_variant), and never uses those that need uniqueness.
    pub fn is_comparable(&self) -> bool {
        self.comparable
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
