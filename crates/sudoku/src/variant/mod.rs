//! Variant rules. Classic Sudoku needs nothing from here, so a first reading can skip it.
//!
//! ```text
//! Rule ─catalogue, translate→ units and Constraints ─encode→ Matrix
//!                                                   └search→ bit masks with clause learning
//! ```

mod catalogue;
mod cell;
mod constraint;
mod diagram;
pub(crate) mod encode;
mod look;
mod rule;
pub(crate) mod rulebook;
pub(crate) mod search;
mod translate;
mod validate;
mod wording;

pub use cell::{Cell, Direction};
pub use constraint::Constraint;
pub use look::{Decoration, Drawing, Label, Rgb, Spot};
pub use rule::{Relation, Rule};
pub use validate::{Flaw, MAX_NODES, MatrixTooLarge, RuleError};
