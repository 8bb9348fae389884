//! What a search finds.

use crate::Grid;

/// The truth about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has no solution.
    Unsolvable,
    /// It has this solution and no other.
    Unique(Grid),
    /// It has these two solutions, and perhaps more.
    Multiple(Grid, Grid),
}
