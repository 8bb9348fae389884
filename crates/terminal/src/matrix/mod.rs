//! `matrix`: the matrix as a table, and one of its items or options in words.

mod lookup;
mod table;

pub use lookup::describe;
pub(crate) use table::glossary;
pub use table::report;
