//! The engines that backtrack.
//!
//! | Module | Job |
//! |---|---|
//! | `plain` | Algorithm X, first as the `probe` on dancing links, and then as a census |
//! | `bounded` | the same for the cheapest, which prunes by simple taxes |
//! | `restarts` | starts again and again, and branches where it has failed before |

mod bounded;
mod plain;
mod probe;
mod restarts;

pub(crate) use bounded::Bounded;
pub(crate) use plain::Backtracker;
pub(crate) use probe::{Probe, Survey};
pub(crate) use restarts::Restarts;
