//! What reading gives: a problem, or a fault and its line.

use std::io;

use crate::{OptionId, Problem};

/// The longest line: 64 MiB.
pub const MAX_LINE_BYTES: usize = 64 << 20;
/// The longest text: 250 MB.
pub const MAX_TEXT_BYTES: usize = 250_000_000;
/// The most lines that are not blank.
pub const MAX_LINES: usize = 10_000_000;
/// The most nodes, counting one per item and one per item of each option.
pub const MAX_NODES: usize = 100_000_000;

/// What a text holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// The problem. An item's label is its name, and an option's is its line. In a table, an
    /// option's is its row's name, or else its items; columns without names are numbered from 1.
    pub problem: Problem<String, String>,
    /// The lines, from 1, of options that have no primary item. They are left out, as Knuth's
    /// programs leave them out; the user should be told.
    pub dropped_lines: Vec<usize>,
    /// The name of each [`Colour`](crate::Colour), by its number.
    pub colours: Vec<String>,
    /// For each option that was left out, how many were kept before it.
    pub(super) kept_before: Vec<usize>,
}

impl Document {
    /// An option's place among those of the text, from 1, counting any that were left out.
    pub fn place(&self, option: OptionId) -> usize {
        option.index() + 1 + self.kept_before.partition_point(|&kept| kept <= option.index())
    }
}

/// A fault and the number of its line.
pub(super) type Located = (usize, LineFault);

const FORMS: &str = "the forms read are Knuth's DLX format (a line of items, then a line for each \
    option), and 0s and 1s as a table or a list of lists";

/// Why a text could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is longer than [`MAX_TEXT_BYTES`].
    #[error("too large: the limit is 250 MB")]
    TooLong,
    /// The text is wrong.
    #[error("line {line}: {fault}")]
    Bad {
        /// The line, from 1.
        line: usize,
        /// What is wrong with it.
        fault: LineFault,
    },
}

/// What is wrong with a line. Words from the text are cut short if they are long.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LineFault {
    /// The text ends without naming any items.
    #[error("no items: the first line that is not a comment should name them")]
    NoItems,
    /// The item line is all that there is.
    #[error("no options follow this line; {FORMS}")]
    NoOptions,
    /// The item line has a bracket that opens in one name and closes in another.
    #[error(
        "the items stand between brackets; {FORMS}. If the brackets belong to names, end this line with ' |'"
    )]
    Brackets,
    /// The text is one problem in Knuth's format, and another as a table.
    #[error(
        "this is one problem as a table of 0s and 1s, and another in Knuth's format. For the table, put the number of columns on a line above it; for Knuth's format, end this line with ' |'"
    )]
    Ambiguous,
    /// A list of lists holds something other than rows, or is not closed.
    #[error("this is not one whole list of rows of 0s and 1s; {FORMS}")]
    BadList,
    /// The item line has two bars.
    #[error("a second '|': one bar separates the primary items from the secondary")]
    SecondBar,
    /// A word on the item line is neither a name nor a name with a multiplicity.
    #[error(
        "{0:?} is not an item: expected NAME, or before the bar V|NAME or U:V|NAME, with U <= V. The bar before the secondary items needs a space on each side"
    )]
    BadItem(String),
    /// An item is named twice on one line.
    #[error("the item {0:?} is repeated")]
    RepeatedItem(String),
    /// An option names an item that the item line does not.
    #[error("the item {0:?} is not on the item line; {FORMS}")]
    UnknownItem(String),
    /// A colour is malformed, or is on a primary item.
    #[error("{0:?}: expected NAME:COLOUR, where NAME is a secondary item")]
    BadColour(String),
    /// A cost is not a number, or the option's costs add up to 2⁶⁴ or more.
    #[error("{0:?} is not a cost: expected |N or |-N, with a total of less than 2^64 either way")]
    BadCost(String),
    /// The line has a zero byte, as binary files and UTF-16 do.
    #[error("this is not plain text: save it as ASCII or UTF-8")]
    NotText,
    /// One of this module's limits is passed.
    #[error("too large: the limits are 64 MiB a line, 10 million lines and 100 million nodes")]
    TooLarge,
    /// A row of a table is longer or shorter than the first line says.
    #[error("this row has {found} entries, where the table has {expected} columns")]
    RowLength {
        /// The entries of the row.
        found: usize,
        /// The columns of the table.
        expected: usize,
    },
    /// An entry of a table is not 0 or 1.
    #[error("column {column}: {entry:?} is not 0 or 1")]
    BadEntry {
        /// Its column, from 1.
        column: usize,
        /// What stands there.
        entry: String,
    },
}

/// A word for a fault, cut short if it is long.
pub(super) fn quote(word: &[u8]) -> String {
    let start = String::from_utf8_lossy(&word[..word.len().min(40)]);
    if word.len() > 40 { format!("{start}…") } else { start.into_owned() }
}
