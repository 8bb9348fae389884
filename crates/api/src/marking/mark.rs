//! Right or wrong, and why.

use std::io;

use serde::Serialize;

use crate::Outcome;

/// The judgement of one output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// Whether it is right; `None` if that depends on a verdict that a limit kept from us.
    pub correct: Option<bool>,
    /// The verdict that it claims, if it claims just one, about one puzzle.
    pub claimed: Option<Outcome>,
    /// Why it is right or wrong. Not escaped.
    pub reason: String,
    /// Where it departs from the prescribed form, if it is otherwise right.
    pub lapses: Vec<String>,
    /// Whether it holds no verdict and no full grid.
    #[serde(skip)]
    pub(super) is_silent: bool,
}

impl Mark {
    /// The mark for an output that cannot be had.
    pub fn absent(reason: impl Into<String>) -> Self {
        let (reason, lapses) = (reason.into(), Vec::new());
        Self { correct: Some(false), claimed: None, reason, lapses, is_silent: true }
    }

    /// Whether the output holds no verdict and no full grid, as a log or a copy of the puzzle.
    pub fn is_silent(&self) -> bool {
        self.is_silent
    }

    /// The place of the mark that counts, among those of files that might all be meant as one
    /// output. Those that say anything must all be right, so a log does no harm.
    pub fn deciding(marks: &[Self]) -> Option<usize> {
        let order = |mark: &Self| (mark.is_silent, mark.rank(), mark.lapses.len());
        (0..marks.len()).min_by_key(|&at| order(&marks[at]))
    }

    /// The mark where any lapse is wrong.
    #[must_use]
    pub fn strict(self) -> Self {
        if self.lapses.is_empty() {
            return self;
        }
        Self { correct: Some(false), reason: self.lapses.join("; "), ..self }
    }

    /// Orders marks from the worst: wrong, then undecided, then right.
    pub(super) fn rank(&self) -> u8 {
        match self.correct {
            Some(false) => 0,
            None => 1,
            Some(true) => 2,
        }
    }
}

/// That an output cannot be read is the student's fault.
impl From<&io::Error> for Mark {
    fn from(error: &io::Error) -> Self {
        Self::absent(match error.kind() {
            io::ErrorKind::NotFound => "the file is missing".into(),
            kind => format!("it cannot be read ({kind})"),
        })
    }
}
