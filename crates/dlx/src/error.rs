//! The ways in which a caller can misuse the library.

use std::fmt;

/// A request that makes no sense. The matrix, builder or search is left as it was.
///
/// Items need not be printable, so an error gives an item's `position` in the list that was
/// passed, counted from 0. [`Rejected`] adds the labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An item was never declared.
    #[error("the item at index {position} of the list was never declared")]
    UnknownItem {
        /// Where it stands in the list.
        position: usize,
    },
    /// An item is declared twice, or stands twice in one option.
    #[error("the item at index {position} of the list is repeated")]
    RepeatedItem {
        /// Where it stands in the list for the second time.
        position: usize,
    },
    /// An option has no primary item, so no search would ever have a reason to choose it.
    #[error("an option needs at least one primary item")]
    NoPrimaryItem,
    /// A primary item was given a colour.
    #[error("the item at index {position} of the list is primary, so it cannot have a colour")]
    ColouredPrimaryItem {
        /// Where it stands in the list.
        position: usize,
    },
    /// A multiplicity is an empty range, or is not for a primary item.
    #[error("a multiplicity is for a primary item, and its least must not be above its most")]
    BadMultiplicity,
    /// A cost is too far from 0 for the sums of costs to be exact.
    #[error("a cost must lie strictly between -2^64 and 2^64")]
    BadCost,
    /// An option belongs to another matrix.
    #[error("the option is not in this matrix")]
    UnknownOption,
    /// The matrix would pass [`Matrix::MAX_NODES`](crate::Matrix::MAX_NODES).
    #[error("the matrix has too many nodes")]
    TooLarge,
    /// An assumption came after the search had begun.
    #[error("assumptions must be made before the search starts")]
    AlreadyStarted,
    /// A shard's number is not between 1 and the number of shards.
    #[error("a shard is I of N, with I from 1 to N")]
    BadShard,
    /// The engine that was asked for cannot handle this matrix.
    #[error("this engine does not support {0}")]
    Unsupported(&'static str),
}

impl Error {
    /// Where the item at fault stands in the list that was passed, if one is at fault.
    pub fn position(self) -> Option<usize> {
        match self {
            Self::UnknownItem { position }
            | Self::RepeatedItem { position }
            | Self::ColouredPrimaryItem { position } => Some(position),
            _ => None,
        }
    }
}

/// An [`Error`] with the labels of what is at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejected<I, O> {
    /// What is wrong.
    pub error: Error,
    /// The item at fault, if one is.
    pub item: Option<I>,
    /// The option that was being added, if one was.
    pub option: Option<O>,
}

impl<I, O> From<Rejected<I, O>> for Error {
    fn from(rejected: Rejected<I, O>) -> Self {
        rejected.error
    }
}

impl<I: fmt::Debug, O: fmt::Debug> fmt::Display for Rejected<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(option) = &self.option {
            write!(f, "option {option:?}: ")?;
        }
        let Some(item) = &self.item else { return self.error.fmt(f) };
        match self.error {
            Error::UnknownItem { .. } => write!(f, "the item {item:?} was never declared"),
            Error::RepeatedItem { .. } => write!(f, "the item {item:?} is repeated"),
            Error::ColouredPrimaryItem { .. } => {
                write!(f, "the item {item:?} is primary, so it cannot have a colour")
            }
            error => write!(f, "item {item:?}: {error}"),
        }
    }
}

impl<I: fmt::Debug, O: fmt::Debug> std::error::Error for Rejected<I, O> {}
