//! Exact cover for hard problems: one solution or all, how many, the cheapest, or why there is none.
//!
//! State a [`Problem`], and ask a [`Solver`]. This crate offers the types of `quadrille-dlx` that
//! go with them, so it is the only one that a program needs.
//!
//! ```
//! use quadrille_learn::{Limits, Problem, Solver};
//!
//! let mut builder = Problem::builder();
//! builder.primary(["soup", "fish", "cake"])?;
//! for (dishes, price) in [(&["soup", "fish"][..], 12), (&["fish", "cake"], 11), (&["soup"], 4), (&["cake"], 5)] {
//!     let menu = builder.option(dishes.join(" and "), dishes.iter().copied())?;
//!     builder.cost(menu, price)?;
//! }
//! let problem = builder.build();
//!
//! let mut solver = Solver::new(&problem);
//! assert_eq!(solver.count(&Limits::new())?, 2);
//! let (cost, menus) = solver.cheapest(1, &Limits::new())?.remove(0);
//! assert_eq!((cost, problem.labels(menus)), (15, vec![&"fish and cake".into(), &"soup".into()]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Reading the source
//!
//! A short search goes straight down to dancing links: `Solver::advance` calls `Run::advance`, that
//! calls `Schedule::advance`, whose only engine so far is the `Backtracker`, whose `Probe` calls
//! `quadrille_dlx::Search::advance`. The rest is for searches that turn out to be long.
//!
//! | Module | Job |
//! |---|---|
//! | `solver` | the jobs, each of which is a `run` of the schedule |
//! | `schedule` | gives turns to engines, through the interface in `searcher` and on one `task` |
//! | `turns` | whose turn it is, and for how long |
//! | `line_up` | which engines take part, and with what shares |
//! | `backtrack`, `cdcl`, `linear` | the engines: backtracking, clause learning, and the linear relaxation |
//! | `prepare` | restates a matrix for them |
//! | `explain`, `sample`, `classes`, `shards` | the jobs that need more than a search |
//! | `cnf`, `proof` | the matrix as a formula, and the proof that it has no other solution |

mod backtrack;
mod cdcl;
mod classes;
mod cnf;
mod engine;
mod explain;
mod line_up;
mod linear;
mod lists;
mod prepare;
mod proof;
mod run;
mod sample;
mod schedule;
mod searcher;
mod shards;
mod solver;
mod task;
pub mod turns;

pub use cnf::Cnf;
pub use engine::{Engine, Rationale, Stats, UnknownEngine};
pub use explain::{Demand, Explanation, Weight};
pub use proof::ProofError;
pub use quadrille_dlx::{
    Builder, Colour, Count, Error, Estimate, ItemId, Limits, Matrix, OptionId, Outcome, Problem,
    Rejected, Shard, Stop, Uniqueness, text,
};
pub use run::Progress;
pub use sample::Samples;
pub use shards::{MergeError, ShardCount};
pub use solver::{Ranked, Solver, Unproved};
