//! Sudoku from 4×4 to 36×36, solved as exact cover.
//!
//! ```
//! use quadrille_sudoku::{Limits, Puzzle, Solver};
//!
//! let puzzle: Puzzle = "..3.3..2.1....2.".parse()?;
//! let verdict = Solver::default().solve(&puzzle, &Limits::new())?;
//! assert_eq!(verdict.to_string(), "1234341221434321");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Words
//!
//! A [`Grid`] has *cells*, numbered row by row from 0. Its *rows*, *columns* and *boxes* are all
//! [`Unit`]s. A cell holds a *value* from 1 to the size, which people see as one of the
//! [`Symbols`]. A [`Puzzle`] gives some values as *clues*, and may narrow others with pencil
//! marks. A *solution* keeps those, and has each value once in every unit. A variant
//! puzzle has further [`Rule`]s.
//!
//! [`Reduction`] turns a puzzle into a matrix, and [`Solver`] turns that into a [`Verdict`].
//!
//! # Features
//!
//! `simd`, which is on by default, brings in the 9×9 kernel and its vector library. Without it
//! every call gives the same verdicts and counts, more slowly.

pub mod batch;
mod candidates;
mod error;
pub mod explain;
mod extras;
mod grid;
mod line;
mod meaning;
#[cfg(feature = "simd")]
mod nine;
mod plan;
mod proof;
mod puzzle;
mod reduction;
mod shape;
mod solver;
mod symbols;
mod variant;
mod verdict;
pub mod words;

pub use candidates::Candidates;
pub use error::Error;
pub use extras::{Extras, Matter};
pub use grid::{Grid, Repeat};
pub use meaning::{Choice, Claim, Fact, Item, Placement};
pub use plan::{Plan, Question};
pub use puzzle::Puzzle;
pub use quadrille_dlx::{Count, Limits, Stop};
pub use quadrille_learn::{Engine, ProofError, Rationale, Stats};
pub use reduction::Reduction;
pub use shape::{Shape, Unit};
pub use solver::Solver;
pub use symbols::Symbols;
pub use variant::{
    Cell, Constraint, Decoration, Direction, Drawing, Flaw, Label, MAX_NODES, MatrixTooLarge,
    Relation, Rgb, Rule, RuleError, Spot,
};
pub use verdict::Verdict;
