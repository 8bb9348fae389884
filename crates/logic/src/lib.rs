#![doc = include_str!("../README.md")]

mod bits;
mod board;
mod deduction;
mod generate;
mod grade;
mod ladder;
mod layout;
mod meter;
mod reasoner;
mod rules;
mod technique;
mod wording;

pub use board::Board;
pub use deduction::{Deduction, Reason};
pub use generate::{GenerateError, Generated, Generator, Recipe, Symmetry};
pub use grade::{Grade, GradeError, Level, Rating};
pub use quadrille_sudoku::Placement;
pub use reasoner::{End, Finding, Path, Reasoner};
pub use technique::{Technique, UnknownName};
