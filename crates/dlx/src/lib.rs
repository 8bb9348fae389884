//! Exact cover on dancing links.

mod colours;
mod error;
mod limits;
mod links;
mod matrix;
mod multiplicities;
mod observer;
mod path;
mod problem;
mod search;
mod slab;
mod solutions;

pub use bumpalo::Bump;
pub use error::Error;
pub use limits::{Limits, Stop};
pub use links::Branching;
pub use matrix::{Colour, ItemId, Matrix, OptionId};
pub use observer::{Detail, Event, Observer};
pub use problem::{Builder, Problem};
pub use search::{Outcome, Search};
pub use solutions::{Solutions, Solver, Uniqueness};
