//! The matrix and the search, labelled and explained.
//!
//! [`Labelled`] puts names on the solver's own matrix. [`Trace`] runs the solver's own search on
//! it, and says what each event means, both as exact cover and as Sudoku. [`export`], [`picture`] and
//! [`Tree`] write them down for other programs, and draw them.
//!
//! ```
//! use quadrille_sudoku::{Grid, Limits, Puzzle, Shape};
//! use quadrille_teach::{Action, Labelled, Heuristic, TraceSettings, Trace, TraceVerdict};
//!
//! let clues = vec![0, 0, 3, 0,  3, 0, 0, 2,  0, 1, 0, 0,  0, 0, 2, 0];
//! let puzzle = Puzzle::new(Grid::from_values(Shape::new(2, 2)?, clues)?);
//! let labelled = Labelled::new(&puzzle, &Limits::new())?;
//! let settings = TraceSettings { rule: Heuristic::First, ..TraceSettings::default() };
//! let events: Vec<_> = Trace::new(&labelled, settings, Limits::new().with_max_steps(100)).collect();
//! assert!(events[0].text.starts_with("Choose r1c1"));
//! let Action::End(summary) = events[events.len() - 1].action else { unreachable!() };
//! assert_eq!(summary.verdict, TraceVerdict::Unique);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod event;
pub mod export;
mod glossary;
mod heuristic;
mod labelled;
mod modelling;
mod naming;
mod narrate;
pub mod picture;
mod trace;
mod tree;

pub use event::{Action, Summary, TraceEvent, TraceVerdict, Verbosity};
pub use heuristic::Heuristic;
pub use labelled::{Family, Fate, ItemLabel, LabelError, Labelled, OptionLabel, PuzzleLabel};
pub use modelling::{FirstSolutions, colouring, list_solutions};
pub use trace::{Trace, TraceSettings, compare};
pub use tree::Tree;
