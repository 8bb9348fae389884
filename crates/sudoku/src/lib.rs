//! Sudoku from 4×4 to 36×36, solved as exact cover.
//!
//! ```
//! use quadrille_sudoku::{Engine, Grid, Limits, Puzzle, Shape, Solver, Verdict};
//!
//! let clues = vec![0, 0, 3, 0,
//!                  3, 0, 0, 2,
//!                  0, 1, 0, 0,
//!                  0, 0, 2, 0];
//! let puzzle = Puzzle::new(Grid::from_values(Shape::new(2, 2)?, clues)?);
//! match Solver::new(Engine::Auto).solve(&puzzle, &Limits::new())? {
//!     Verdict::Unique(grid) => assert_eq!(grid.values()[..4], [1, 2, 3, 4]),
//!     other => panic!("{other:?}"),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Words
//!
//! A [`Grid`] has *cells*, numbered row by row from 0. Its *rows*, *columns* and *boxes* are all
//! [`Unit`]s. A cell holds a *value* from 1 to the size, which people see as one of the
//! [`Symbols`]. A [`Puzzle`] gives some values as *clues*, and may narrow others with pencil
//! marks. A *solution* keeps those, and has each value once in every unit.
//!
//! [`Reduction`] turns a puzzle into a matrix, and [`Solver`] turns that into a [`Verdict`].

pub mod batch;
mod candidates;
mod engine;
mod error;
pub mod explain;
mod grid;
mod puzzle;
mod reduction;
mod shape;
mod solver;
mod symbols;

pub use candidates::Candidates;
pub use engine::Engine;
pub use error::Error;
pub use grid::{Grid, Repeat};
pub use puzzle::Puzzle;
pub use quadrille_dlx::{Limits, Stop};
pub use reduction::{Item, Placement, Reduction};
pub use shape::{Shape, Unit};
pub use solver::{Solver, Stats, Verdict};
pub use symbols::Symbols;
