#![doc = include_str!("../README.md")]

pub mod advice;
pub mod book;
pub mod candidates;
pub mod check;
mod columns;
pub mod grade;
mod grid;
pub mod hint;
pub mod marks;
pub mod matrix;
mod message;
#[cfg(feature = "play")]
pub mod play;
mod puzzles;
pub mod reference;
mod report;
pub mod solutions;
mod status;
mod style;
pub mod trace;

use grid::{draw, draw_grid};
pub use message::{Severity, describe, stderr_has_color};
pub use puzzles::Place;
pub use quadrille_api::Outcome;
pub use quadrille_formats::{escape, json_text};
pub use report::{Job, Placed, Report, Totals};
pub use status::Status;
pub use style::Screen;
use style::{BLANK, CLUE, FAULT, FILLED, HIGHLIGHT, paint};
