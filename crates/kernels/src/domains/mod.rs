//! Two searches on variables that have several values, for variant rules: [`Learner`] and
//! [`Backtracker`].
//!
//! As exact cover a sum is hundreds of options, and each choice strikes them out one by one. Here
//! a variable's remaining values are one bit mask, a sum is checked with a few shifts, and a
//! *literal* says that a variable lies in a set. So one literal can say "is 5", "is not 5" or
//! "is at most 5", and a learned clause has at most one literal for each variable. Such clauses
//! are known as *signed*.
//!
//! | Module | Job |
//! |---|---|
//! | `model` | the problem as the caller states it |
//! | `implied` | further sums that follow from it: innies and outies |
//! | `compile` | states both as clauses and filters, with variables for combinations |
//! | `trail` | the domains, and why each value left |
//! | `clauses`, `filter` | what draws consequences, and explains them |
//! | `network` | runs those until nothing more follows |
//! | `analyse` | turns a conflict into a clause |
//! | `activity` | picks the next decision |
//! | `search` | the loop: propagate, then learn or decide |
//! | `plain` | the other search, which uses only `model` and `implied` |

mod activity;
mod analyse;
mod clauses;
mod compile;
mod filter;
mod implied;
mod model;
mod network;
mod plain;
mod search;
mod trail;

pub use model::{Edge, Model};
pub use plain::Backtracker;
pub use search::Learner;
