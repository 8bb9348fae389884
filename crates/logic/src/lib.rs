#![doc = include_str!("../README.md")]

mod bits;
mod bitset;
mod board;
mod canonical;
mod deduction;
mod extras;
mod forcing;
mod generate;
mod grade;
mod layout;
mod meter;
mod name;
mod proof;
mod rating;
mod reasoner;
mod relevance;
mod rules;
mod stepper;
mod technique;
mod wording;

pub use board::Board;
pub use canonical::{Fingerprint, canonical};
pub use deduction::{Deduction, Reason};
pub use generate::{GenerateError, Generated, Generator, Recipe, RuleKind, Symmetry, minimise};
pub use grade::{Grade, GradeError};
pub use name::UnknownName;
pub use proof::{Branch, Cause, Contradiction, ExactlyOne, Inference, Link, Requirement};
pub use quadrille_sudoku::Placement;
pub use rating::{Level, Rating};
pub use reasoner::{End, Finding, Path, Reasoner};
pub use technique::Technique;
