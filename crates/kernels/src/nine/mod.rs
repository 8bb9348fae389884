//! The kernel for classic 9×9 Sudoku.
//!
//! # Layout
//!
//! A *board* is 81 cells, each a 9-bit set of the digits that it may still hold. The kernel works
//! on sixteen boards at once, one in each *lane* of a vector:
//!
//! ```text
//!              lane 0   lane 1        lane 15
//!   cell 0   [ 1 4 9  |   7    | … |  2 3    ]   one vector of 16 × 16 bits
//!   cell 1   [   2    | 1 3 8  | … |   5     ]
//!     ⋮
//!   cell 80  [  5 6   |   4    | … | 1 6 7 9 ]
//! ```
//!
//! The rules of Sudoku then need no shuffles, look-ups or branches: "the digits of this row" is
//! the OR of nine vectors, for sixteen boards together. A *sweep* (`propagate.rs`) applies every rule
//! once to every lane. Between sweeps (`search.rs`), each lane that has failed, finished or
//! stalled gets its own attention: it takes back a guess, takes a new puzzle, or guesses
//! (`guess.rs`). No lane ever waits for another.
//!
//! Counting many solutions has a method of its own, in `count/`.
//!
//! The vector instructions are chosen at run time, and every choice gives the same answers.

mod count;
mod guess;
mod propagate;
mod search;

pub use count::Counter;
pub use search::{Kernel, News};

/// For each cell, row by row, the digits that it may hold: bit 0 for 1, up to bit 8 for 9. The
/// higher bits must be clear.
pub type Board = [u16; 81];

/// A cell that may hold any digit.
pub const ANY: u16 = 0x1ff;
