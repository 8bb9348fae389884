//! How a run went.

use quadrille_api::Outcome;

/// How a run went. Of several outcomes, the greatest is reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Exactly one solution; or success, where no verdict was asked for.
    #[default]
    Success,
    /// A puzzle has several solutions.
    Multiple,
    /// A puzzle has none.
    Unsolvable,
    /// Some input is not a puzzle.
    BadInput,
    /// A limit came first.
    Undecided,
    /// An answer is wrong.
    WrongAnswer,
    /// Input or output failed.
    Failure,
    /// The request makes no sense.
    Usage,
    /// The user stopped it.
    Interrupted,
}

impl Status {
    /// Whether every puzzle was dealt with, whatever its verdict.
    pub fn is_complete(self) -> bool {
        self < Self::Failure
    }
}

impl From<Outcome> for Status {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Unique | Outcome::Solved => Self::Success,
            Outcome::Multiple => Self::Multiple,
            Outcome::Unsolvable => Self::Unsolvable,
            Outcome::Bad => Self::BadInput,
            Outcome::Undecided => Self::Undecided,
        }
    }
}
