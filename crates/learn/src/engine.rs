//! The engines by name, and the statistics of a search.

use std::fmt;
use std::str::FromStr;

/// A way to search. All find the same solutions, though not in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever of the others suit the problem.
    #[default]
    Auto,
    /// Algorithm X on dancing links: the reference.
    Dlx,
    /// Algorithm X on bit sets, with a memo of subproblems. For a Sudoku, this asks for
    /// [`Engine::Nine`] or [`Engine::Domains`] where one of those applies.
    Bits,
    /// Clause learning.
    Learn,
    /// Backtracking that starts again and again, and branches where it has failed before.
    Restarts,
    /// Branch and bound on the linear relaxation.
    Linear,
    /// The kernel for classic 9×9 Sudoku. It takes no matrix. For a Sudoku, asking for it is the
    /// same as asking for [`Engine::Bits`].
    Nine,
    /// The kernel for variant Sudoku: clause learning on each cell's values. It takes no matrix.
    Domains,
}

impl Engine {
    /// The engines that can be asked for on any problem.
    pub const ALL: &[Self] =
        &[Self::Auto, Self::Dlx, Self::Learn, Self::Bits, Self::Restarts, Self::Linear];

    /// Its name on the command line and in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dlx => "dlx",
            Self::Bits => "bits",
            Self::Learn => "learn",
            Self::Restarts => "restarts",
            Self::Linear => "linear",
            Self::Nine => "nine",
            Self::Domains => "domains",
        }
    }
}

/// A name that is not one of [`Engine::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected auto, dlx, learn, bits, restarts or linear")]
pub struct UnknownEngine;

impl FromStr for Engine {
    type Err = UnknownEngine;

    fn from_str(text: &str) -> Result<Self, UnknownEngine> {
        Self::ALL.iter().copied().find(|engine| engine.name() == text).ok_or(UnknownEngine)
    }
}

/// Why an engine had the search. It prints as a phrase that can follow "since".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rationale {
    /// The caller chose it.
    #[default]
    Asked,
    /// The search ended before another engine was worth starting.
    Short,
    /// Few items are left where the search spends its time.
    Narrow,
    /// Many items are left where the search spends its time.
    Wide,
    /// It was called in when backtracking went on for long, and did best.
    Outran,
    /// The problem is of a kind that has a method of its own, as a 9×9 Sudoku has.
    Tailored,
}

/// What a search took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The engine that ended it, or gave its latest solution, or else did the most work.
    pub engine: Engine,
    /// Why that one.
    pub reason: Rationale,
    /// If the matrix is a tight packing: the most secondary items that a solution leaves unused.
    /// They were then searched as primary items.
    pub spare_items: Option<u32>,
    /// The steps of all engines together. Each counts in its own way, but never by the clock.
    pub steps: u64,
    /// The solutions found or counted, up to `u64::MAX`, even if a limit then ended the search.
    pub solutions: u64,
}

impl Stats {
    /// The statistics of a search that this engine is about to begin.
    pub fn new(engine: Engine, reason: Rationale) -> Self {
        Self { engine, reason, ..Self::default() }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Rationale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Asked => "it was asked for",
            Self::Short => "the search was short",
            Self::Narrow => "most steps have few items left",
            Self::Wide => "most steps have many items or options left",
            Self::Outran => "it did better than plain backtracking",
            Self::Tailored => "it is made for this kind of puzzle",
        })
    }
}

impl fmt::Display for Stats {
    /// For example, `800 steps of dlx, since the search was short`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} steps of {}, since {}", self.steps, self.engine, self.reason)?;
        match self.spare_items {
            Some(spare) => write!(f, "; a tight packing, with {spare} to spare"),
            None => Ok(()),
        }
    }
}
