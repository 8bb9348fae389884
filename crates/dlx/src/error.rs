//! The ways in which a caller can misuse the library.

/// A request that makes no sense. The matrix, builder or search is left as it was.
///
/// Items need not be printable, so an error gives an item's `position` in the list that was
/// passed, counted from 0.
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
    /// A multiplicity is an empty range, allows only 0, or is not for a primary item.
    #[error("a multiplicity is for a primary item, and must allow some count above 0")]
    BadMultiplicity,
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
