//! What a trace is made of. Items and options are numbers into a [`Labelled`](crate::Labelled).

use serde::{Deserialize, Serialize};

use crate::Heuristic;

/// How much a trace tells. Each level includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verbosity {
    /// The search tree: `Choose`, `Try`, `Undo`, `Skip`, `Unskip`, `Leave`, `Solution` and `End`.
    #[default]
    Choices,
    /// Also `Cover`, `Uncover`, `Purify` and `Unpurify`.
    Covers,
    /// Also `Hide`, `Unhide`, `Unlink` and `Relink`.
    Links,
}

/// One thing that the search does, and what it means.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TraceEvent {
    /// What it does. In JSON its fields stand beside the others, with its kind under `event`.
    #[serde(flatten)]
    pub action: Action,
    /// The branches tried so far.
    pub step: u64,
    /// How many branches are on the path, not counting one that this event adds or takes back.
    pub depth: usize,
    /// The event in the words of exact cover.
    pub text: String,
    /// The event in the words of Sudoku, if it means something on the grid.
    pub sudoku: Option<String>,
}

/// What the search does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Action {
    /// An item is chosen to branch on. A `Leave` follows when its branches are done.
    Choose {
        /// The item.
        item: usize,
        /// The options that it has left.
        options: Vec<usize>,
        /// Its branches: as many as its options, unless it has a multiplicity. 0 is a dead end.
        branches: usize,
    },
    /// An option joins the partial solution.
    Try {
        /// The option.
        option: usize,
    },
    /// The latest option leaves the partial solution.
    Undo {
        /// The option.
        option: usize,
    },
    /// An item that has been covered often enough takes no further option.
    Skip {
        /// The item.
        item: usize,
    },
    /// A `Skip` is taken back.
    Unskip {
        /// The item.
        item: usize,
    },
    /// Every branch of the item has been tried.
    Leave {
        /// The item.
        item: usize,
    },
    /// Every primary item is covered.
    Solution {
        /// Which solution this is, from 1.
        number: u64,
        /// Its options, in the order they were tried.
        options: Vec<usize>,
    },
    /// An item is covered.
    Cover {
        /// The item.
        item: usize,
        /// The options that this hides.
        options: Vec<usize>,
    },
    /// A `Cover` is undone.
    Uncover {
        /// The item.
        item: usize,
        /// The options that come back.
        options: Vec<usize>,
    },
    /// A secondary item gets a colour.
    Purify {
        /// The item.
        item: usize,
        /// The colour's name.
        colour: String,
        /// The options that disagree, and are hidden.
        options: Vec<usize>,
    },
    /// A `Purify` is undone.
    Unpurify {
        /// The item.
        item: usize,
        /// The options that come back.
        options: Vec<usize>,
    },
    /// An option is about to leave the lists of its other items.
    Hide {
        /// The option.
        option: usize,
    },
    /// An option is about to return to them.
    Unhide {
        /// The option.
        option: usize,
    },
    /// A node leaves its item's list: its neighbours now point past it.
    Unlink {
        /// The node's item.
        item: usize,
        /// The node's option.
        option: usize,
        /// The option of the node above it, or `None` for the head of the list.
        above: Option<usize>,
        /// The option of the node below it, or `None` for the head of the list.
        below: Option<usize>,
    },
    /// A node returns between the neighbours that it remembers.
    Relink {
        /// The node's item.
        item: usize,
        /// The node's option.
        option: usize,
        /// The option of the node above it, or `None` for the head of the list.
        above: Option<usize>,
        /// The option of the node below it, or `None` for the head of the list.
        below: Option<usize>,
    },
    /// The last event of every trace.
    End(Summary),
}

impl Action {
    /// The least detail at which it is told.
    pub const fn detail(&self) -> Verbosity {
        use Action::*;
        match self {
            Hide { .. } | Unhide { .. } | Unlink { .. } | Relink { .. } => Verbosity::Links,
            Cover { .. } | Uncover { .. } | Purify { .. } | Unpurify { .. } => Verbosity::Covers,
            _ => Verbosity::Choices,
        }
    }

    /// The item that it is about, if any.
    pub(crate) const fn item(&self) -> Option<usize> {
        use Action::*;
        match *self {
            Choose { item, .. } | Skip { item } | Unskip { item } | Leave { item } => Some(item),
            Cover { item, .. } | Uncover { item, .. } => Some(item),
            Purify { item, .. } | Unpurify { item, .. } => Some(item),
            Unlink { item, .. } | Relink { item, .. } => Some(item),
            _ => None,
        }
    }

    /// The option that it is about, if any.
    pub(crate) const fn option(&self) -> Option<usize> {
        use Action::*;
        match *self {
            Try { option } | Undo { option } | Hide { option } | Unhide { option } => Some(option),
            Unlink { option, .. } | Relink { option, .. } => Some(option),
            _ => None,
        }
    }
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Its branching rule.
    pub rule: Heuristic,
    /// What it showed.
    pub verdict: TraceVerdict,
    /// The solutions that it found.
    pub solutions: u64,
    /// The branches that it tried.
    pub steps: u64,
    /// The boxes in its [`Tree`](crate::Tree): one at the top, and one for each step.
    #[serde(rename = "nodes")]
    pub tree_size: u64,
    /// Whether it searched the whole tree.
    pub exhausted: bool,
    /// Whether a limit on steps or time, or a cancel flag, cut it short.
    pub stopped: bool,
}

/// What a search showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TraceVerdict {
    /// There is exactly one solution.
    Unique,
    /// There are at least two.
    Multiple,
    /// There is none.
    Unsolvable,
    /// There is one, and no other was asked for.
    Solved,
    /// A limit came first.
    Undecided,
}

impl TraceVerdict {
    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Solved => "solved",
            Self::Undecided => "undecided",
        }
    }
}
