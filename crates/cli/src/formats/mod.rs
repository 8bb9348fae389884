//! Text to puzzles and back.
//!
//! ```text
//! bytes ─source→ lines ─reader→ sized, lines, grid, table, json, xml or solo ─→ Draft ─→ Puzzle
//! ```
//!
//! `reader` looks at each line and picks the module that reads on from there. Those modules only
//! find the cells. What a cell means (a blank, a symbol, pencil marks) is decided once, in `draft`
//! and `alphabet`.

mod alphabet;
mod draft;
mod fault;
mod frame;
mod grid;
mod json;
mod lines;
mod pasted;
mod preamble;
mod prose;
mod reader;
mod row;
mod sized;
mod solo;
mod source;
mod table;
mod write;
mod xml;

use std::fmt;

use quadrille_sudoku::{Puzzle, Shape, Symbols};

pub use alphabet::parse_symbols;
pub use fault::{BadPuzzle, escape};
pub use frame::Frame;
pub use json::write::{push_ipuz, push_json_fields, push_json_grid};
pub use lines::NineLines;
pub use reader::Reader;
pub use source::{MAX_DOCUMENT, MAX_LINE};
pub use write::{CannotHold, Style, XML_FOOTER, XML_HEADER, write_puzzle};

/// A way to write a puzzle down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Format {
    /// The size, the symbols, then the rows, with - for a blank
    Sized,
    /// One puzzle a line
    #[value(alias = "sdm")]
    Line,
    /// Rows of cells with spaces between them
    #[value(alias = "numbers")]
    Spaced,
    /// Rows in a frame that shows the boxes
    #[value(alias = "framed")]
    Grid,
    /// Rows of cells with nothing between them
    Sdk,
    /// Simple Sudoku's grid
    Ss,
    /// A framed grid of pencil marks
    Marks,
    /// A grid for a spreadsheet
    Csv,
    /// One JSON object a line
    Json,
    /// The ipuz format
    Ipuz,
    /// OpenSudoku's XML
    #[value(name = "opensudoku", alias = "xml")]
    OpenSudoku,
    /// A game ID of Simon Tatham's Solo
    Solo,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        clap::ValueEnum::to_possible_value(self).map_or(Ok(()), |name| f.write_str(name.get_name()))
    }
}

/// What the user has said about the input. Anything left out is worked out from the content.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The format.
    pub from: Option<Format>,
    /// The box shape.
    pub shape: Option<Shape>,
    /// The symbols.
    pub symbols: Option<Symbols>,
    /// Where a puzzle comes with its solution, read the solution.
    pub answers: bool,
}

/// One puzzle of an input, or the reason that the text in its place is not one.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Result<Puzzle, Box<BadPuzzle>>,
    /// How it was written.
    pub style: Style,
    /// The line that it starts on, from 1.
    pub line: usize,
    /// Guesses that could change the verdict, for the user to see.
    pub notes: Vec<String>,
    /// The line of each row; empty if the puzzle is all on one line.
    row_lines: Vec<usize>,
}

impl Entry {
    fn bad(bad: Box<BadPuzzle>, format: Format) -> Self {
        let line = bad.line;
        Self { puzzle: Err(bad), style: format.into(), line, notes: vec![], row_lines: vec![] }
    }

    /// Where a cell is in the input: its line, and its place in its row or line, both from 1.
    pub fn place(&self, cell: usize) -> (usize, usize) {
        match self.row_lines.len() {
            0 => (self.line, cell + 1),
            size => (self.row_lines[cell / size], cell % size + 1),
        }
    }
}

/// One or more puzzles, in input order.
#[derive(Debug)]
pub enum Piece {
    /// A puzzle that has been parsed.
    Entry(Entry),
    /// Plain 9×9 lines, for the receiver to parse.
    Lines(NineLines),
}

impl Piece {
    /// How many puzzles it holds.
    pub fn count(&self) -> usize {
        match self {
            Self::Entry(_) => 1,
            Self::Lines(lines) => lines.count(),
        }
    }

    /// Its puzzles.
    pub fn into_entries(self) -> impl Iterator<Item = Entry> {
        let (entry, lines) = match self {
            Self::Entry(entry) => (Some(entry), None),
            Self::Lines(lines) => (None, Some(lines)),
        };
        let lines =
            lines.into_iter().flat_map(|lines| (0..lines.count()).map(move |at| lines.entry(at)));
        entry.into_iter().chain(lines)
    }
}

/// Reads every puzzle in `bytes`. There is always an entry: input with no puzzle gives a bad one.
pub fn read_puzzles<'a>(
    bytes: &'a [u8],
    options: &Options,
) -> impl Iterator<Item = Entry> + use<'a> {
    let mut reader = Reader::new(bytes, options.clone());
    // Reading from a slice cannot fail.
    std::iter::from_fn(move || reader.next_piece(1).ok()?).flat_map(Piece::into_entries)
}

/// Whether some box shape gives a grid of this size.
fn is_size(size: usize) -> bool {
    Shape::for_size(size).is_ok()
}

/// The size of the grid that has this many cells.
fn size_of_grid(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&size| size * size == cells && is_size(size))
}

/// The most cells that a row can have.
const MAX_SIZE: usize = Shape::MAX_SIZE;
