//! Restating a matrix so that it is easier to search. The solutions stay the same.
//!
//! A restatement may add options of its own. They always come after those of the matrix, so a
//! solution is translated back by leaving them out.

mod assignment;
mod colours;
mod packing;
mod presolve;
mod presolved;

pub(crate) use assignment::Assignment;
pub(crate) use colours::without_colours;
pub(crate) use packing::tighten;
pub(crate) use presolved::Presolved;
