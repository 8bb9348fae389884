//! How a command ends.

use std::fmt::Display;
use std::io;

use quadrille_sudoku::Stop;
use quadrille_teach::LabelError;
pub(crate) use quadrille_terminal::Status;

pub(crate) fn exit_code(status: Status) -> u8 {
    match status {
        Status::Success => 0,
        Status::Failure => 1,
        Status::Usage => 2,
        Status::Multiple => 3,
        Status::Unsolvable => 4,
        Status::BadInput => 5,
        Status::Undecided => 6,
        Status::WrongAnswer => 7,
        Status::Interrupted => 130,
    }
}

/// Why a command stopped early. `main` prints it, escaped, and exits with its status.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("{action}: {source}")]
    Io { action: String, source: io::Error },
    #[error("{0}")]
    Usage(String),
    /// A limit came before there was anything to write.
    #[error(transparent)]
    Stopped(Stop),
    /// The user has already been told why.
    #[error("stopped")]
    Reported(Status),
    /// Whoever was reading our output has all that they want.
    #[error("the output was closed")]
    ClosedPipe,
    #[error("interrupted")]
    Interrupted,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// For example, `Error::io("cannot read a.txt", error)`.
    pub(crate) fn io(action: impl Display, source: io::Error) -> Self {
        match source.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Io { action: action.to_string(), source },
        }
    }
}

impl From<LabelError> for Error {
    fn from(error: LabelError) -> Self {
        match error {
            LabelError::Stopped(Stop::Cancelled) => Self::Interrupted,
            LabelError::Stopped(stop) => Self::Stopped(stop),
            LabelError::TooLarge(error) => Self::Usage(error.to_string()),
        }
    }
}

impl From<&Error> for Status {
    fn from(error: &Error) -> Self {
        match error {
            Error::Io { .. } => Self::Failure,
            Error::Usage(_) => Self::Usage,
            Error::Stopped(_) => Self::Undecided,
            Error::Reported(status) => *status,
            Error::ClosedPipe => Self::Success,
            Error::Interrupted => Self::Interrupted,
        }
    }
}
