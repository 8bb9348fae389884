//! Exact cover on dancing links: choose options so that every item is covered exactly once.
//!
//! Tilings, timetables and Sudoku are all of this kind. So are the eight queens: each rank and
//! file is taken exactly once, and each diagonal at most once.
//!
//! ```
//! use quadrille_dlx::Problem;
//!
//! #[derive(PartialEq, Eq, Hash)]
//! enum Line { Rank(i8), File(i8), Up(i8), Down(i8) }
//! use Line::*;
//!
//! let mut builder = Problem::builder();
//! builder.primary((0..8).flat_map(|i| [Rank(i), File(i)]))?;
//! builder.secondary((0..15).flat_map(|i| [Up(i), Down(i - 7)]))?;
//! for (r, f) in (0..64).map(|square| (square / 8, square % 8)) {
//!     builder.option((r, f), [Rank(r), File(f), Up(r + f), Down(r - f)])?;
//! }
//! let queens = builder.build();
//! println!("{:?}", queens.solutions().next());
//! assert_eq!(queens.count(), 92);
//! # Ok::<(), quadrille_dlx::Error>(())
//! ```
//!
//! # What to call
//!
//! A [`Problem`] is your own labels over a [`Matrix`] of numbered items and options.
//!
//! | To | Use |
//! |---|---|
//! | list solutions lazily | [`Problem::solutions`] |
//! | learn if there is none, one or more | [`Problem::uniqueness`] |
//! | count them | [`Problem::count`]; for threads, shards, limits and progress, [`Census`] |
//! | let options share an item if they agree | [`Builder::coloured_option`] |
//! | cover an item several times | [`Builder::primary_times`] |
//! | find the cheapest | [`Builder::cost`] and [`Problem::cheapest`] |
//! | require or forbid some options | [`Problem::assuming`] |
//! | limit, pause, watch or prune | [`Search`], [`Limits`] and [`Observer`] |
//! | solve many small problems in one arena | [`Solver`] |
//! | guess how long it will take | [`Matrix::estimate`] |
//! | draw solutions at random | [`Census::sampler`] |
//! | find the ways in which the problem is symmetrical | [`Matrix::symmetries`] |
//! | read or write Knuth's files | [`text`] |
//!
//! Colours, multiplicities and costs work in any combination, with all of these.
//!
//! These calls are plain backtracking. For a hard problem, the `Solver` of `quadrille-learn` adds
//! clause learning and linear programming, and that crate offers all the types of this one too.
//!
//! The feature `simd` lets a [`Census`] use the processor's best instructions, chosen at run time.
//!
//! # Reading the source
//!
//! `links.rs` is the data structure and `search.rs` is Algorithm X, for which `branching.rs`
//! chooses the items and `arena.rs` holds the memory. Every other module is a convenience or an
//! extension, and costs nothing to a problem that does not use it.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod arena;
mod assumptions;
mod audit;
mod branching;
mod builder;
mod colours;
mod costs;
mod count;
mod error;
mod estimate;
mod limits;
mod links;
mod matrix;
mod multiplicities;
mod observer;
mod path;
mod problem;
mod random;
mod search;
mod solutions;
pub mod text;
mod threads;

pub use arena::Search;
pub use branching::Branching;
pub use builder::Builder;
pub use bumpalo::Bump;
pub use costs::CostSearch;
pub use count::{Census, Count, Method, Sampler, Shard, Traversal};
pub use error::{Error, Rejected};
pub use estimate::Estimate;
pub use limits::{Limits, Outcome, Stop};
pub use matrix::{Colour, ItemId, Matrix, OptionId};
pub use observer::{Detail, Event, Observer};
pub use problem::Problem;
pub use solutions::{Solutions, Solver, Uniqueness};
pub use threads::on_threads;
