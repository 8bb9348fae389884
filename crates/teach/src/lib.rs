//! The matrix and the search, labelled and explained.
//!
//! [`Labelled`] puts names on the solver's own matrix. [`Trace`] runs the solver's own search on
//! it, and says what each event means, both as exact cover and as Sudoku. [`export`], [`picture`] and
//! [`Tree`] write them down for other programs, and draw them.
//!
//! ```
//! use quadrille_sudoku::{Grid, Limits, Puzzle, Shape};
//! use quadrille_teach::{Action, Labelled, Rule, Settings, Trace, Verdict};
//!
//! let clues = vec![0, 0, 3, 0,  3, 0, 0, 2,  0, 1, 0, 0,  0, 0, 2, 0];
//! let puzzle = Puzzle::new(Grid::from_values(Shape::new(2, 2)?, clues)?);
//! let labelled = Labelled::new(&puzzle, &Limits::new())?;
//! let settings = Settings { rule: Rule::First, ..Settings::default() };
//! let events: Vec<_> = Trace::new(&labelled, settings, Limits::new().with_max_steps(100)).collect();
//! assert!(events[0].text.starts_with("Choose r1c1"));
//! let Action::End(summary) = events[events.len() - 1].action else { unreachable!() };
//! assert_eq!(summary.verdict, Verdict::Unique);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod event;
pub mod export;
mod labelled;
mod naming;
mod narrate;
pub mod picture;
mod rule;
mod trace;
mod tree;

pub use event::{Action, Detail, Event, Summary, Verdict};
pub use labelled::{Board, Family, Fate, ItemLabel, LabelError, Labelled, OptionLabel};
pub use rule::Rule;
pub use trace::{Settings, Trace, compare};
pub use tree::Tree;
