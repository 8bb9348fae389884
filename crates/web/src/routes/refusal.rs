//! Why a request has no answer.

use std::fmt::Display;

use quadrille_logic::GenerateError;
use quadrille_sudoku::Stop;

/// Why a request has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The route is unknown.
    #[error("there is no such route")]
    NoRoute,
    /// The request is not what the route takes.
    #[error("{0}")]
    Request(String),
    /// Its text is not a puzzle.
    #[error("{0}")]
    Puzzle(String),
    /// It is sound, but what it asks for cannot be made.
    #[error("{0}")]
    Impossible(String),
    /// A limit came first.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Refusal {
    pub(super) fn request(reason: impl Display) -> Self {
        Self::Request(reason.to_string())
    }

    pub(super) fn puzzle(reason: impl Display) -> Self {
        Self::Puzzle(reason.to_string())
    }
}

impl From<GenerateError> for Refusal {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::Stopped(stop) => stop.into(),
            other => Self::Impossible(other.to_string()),
        }
    }
}
