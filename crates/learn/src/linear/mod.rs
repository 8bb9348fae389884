//! The linear relaxation: the problem in which an option may be chosen in part.
//!
//! It is quick to solve, and no true solution is cheaper than its best. If even it has no solution,
//! the problem has none. Floating point only proposes: whatever the simplex method finds is rounded
//! to whole numbers and checked exactly before it rules anything out.
//!
//! | Module | Job |
//! |---|---|
//! | `simplex` | solves a linear program, on a basis that `factors` inverts |
//! | `taxes` | turns its prices into an exact bound |
//! | `budget` | passes that bound on to the other engines |
//! | `tree` | branch and bound, which renews the bound at every node |
//! | `root` | tightens the relaxation before that, with `cuts` |
//! | `node`, `branching` | its nodes, and the option on which one is split |
//! | `remainders` | arguments by parity, which the relaxation cannot see |

mod branching;
mod budget;
mod cuts;
mod factors;
mod node;
mod remainders;
mod root;
mod simplex;
mod taxes;
mod tree;

pub(crate) use budget::{Budget, Term};
pub(crate) use simplex::{Simplex, Status};
pub(crate) use taxes::Taxes;
pub(crate) use tree::Tree;
