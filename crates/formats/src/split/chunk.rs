//! The text of one entry, as stage 3 hands it to stage 4.

use std::sync::Arc;

use crate::classify::{Code, Language, Map, Row};
use crate::declarations::Declarations;
use crate::entry::Note;
use crate::fault::Fault;
use crate::format::Format;
use crate::passage::{Passage, Token};

/// An entry, or a document that holds any number of them.
#[derive(Debug)]
pub(crate) struct Chunk {
    pub body: Body,
    pub declarations: Declarations,
    pub trailer: Trailer,
    /// The original lines, from the end of the entry before.
    pub text: Vec<Arc<Passage>>,
    /// Whether another entry stands on the same lines.
    pub is_shared: bool,
    /// Whether it starts a list of puzzles, one a line, so that a title above is the whole list's.
    pub starts_list: bool,
}

/// The lines that hold the cells. Nothing here is known to be sound.
#[derive(Debug)]
pub(crate) enum Body {
    /// A whole puzzle on one line, or wrapped over several.
    Line(Row, Option<Note>),
    Rows(Rows),
    Sized(Sized),
    /// The row, column and value of each clue; and any lines among them that are something else.
    List(Vec<[Token; 3]>, Vec<Arc<Passage>>),
    Code(Code, Token),
    Document(Language, Arc<Passage>),
    /// Text that cannot be divided into entries.
    Fault(Box<Fault>, Format),
}

/// The rows of a grid, in a frame or a table or neither.
#[derive(Debug, Default)]
pub(crate) struct Rows {
    pub size: usize,
    pub rows: Vec<Row>,
    /// How many rows come before each horizontal border.
    pub borders: Vec<usize>,
    pub notes: Vec<Note>,
}

/// A puzzle in the sized format.
#[derive(Debug)]
pub(crate) struct Sized {
    pub size: usize,
    pub size_line: Arc<Passage>,
    pub symbols: Vec<Token>,
    /// None is empty.
    pub rows: Vec<Vec<Token>>,
}

/// The rules that stand under a grid.
#[derive(Debug, Default)]
pub(crate) struct Trailer {
    /// The names after `# rules:`.
    pub rules: Option<Token>,
    pub maps: Vec<MapText>,
    /// The text after each `# unread:`.
    pub unread: Vec<Token>,
}

/// A grid of labels, and the sums that go with them.
#[derive(Debug)]
pub(crate) struct MapText {
    /// What its heading says that it shows, if it has one.
    pub kind: Option<Map>,
    pub first_line: Arc<Passage>,
    pub rows: Vec<Row>,
    /// Each label with its sum.
    pub sums: Vec<(Token, Token)>,
}

/// What a splitter finds at the start of the window.
#[derive(Debug)]
pub(super) enum Found {
    /// Entries, each with the number of lines up to its end.
    Entries(Vec<(Body, usize)>),
    /// The first line only looks like cells. The fault is for when no puzzle is ever found.
    Stray(Option<Box<Fault>>),
    /// So many lines that hold data, and no puzzle.
    Data(usize),
    /// So many lines that hold nothing.
    Nothing(usize),
}

impl Found {
    pub(super) fn one(body: Body, end: usize) -> Self {
        Self::Entries(vec![(body, end)])
    }
}

/// The entry before the one that is being split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Last {
    Nothing,
    /// A line with so many cells.
    Line(usize),
    /// A grid of this size.
    Grid(usize),
    Link,
    Other,
}

impl Body {
    pub(super) fn as_last(&self) -> Last {
        match self {
            Self::Line(row, _) => Last::Line(row.width()),
            Self::Rows(Rows { size, .. }) | Self::Sized(Sized { size, .. }) => Last::Grid(*size),
            Self::Code(Code::Link, _) => Last::Link,
            _ => Last::Other,
        }
    }
}
