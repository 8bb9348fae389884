//! What is wrong with a piece of input, and where.

use std::fmt;
use std::ops::Range;

use quadrille_sudoku::{RuleError, Shape, Symbols};

use crate::foreign::Foreign;
use crate::format::Format;
use crate::text::{counted, escape};

/// The most bytes held at once: a line, a JSON value, an XML file, a workbook, or a puzzle with
/// the text before it.
pub const MAX_DOCUMENT: usize = 32 << 20;

/// The problem of something that is longer than [`MAX_DOCUMENT`].
pub(crate) fn too_large(what: &'static str) -> Problem {
    Problem::TooLarge { what, mebibytes: MAX_DOCUMENT >> 20 }
}

/// Text that should have been a puzzle. It displays, safely for a terminal, as
/// `line 9, cell 2: the problem`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// The line of the fault, from 1.
    pub line: usize,
    /// The faulty cell's place in its row, from 1.
    pub cell: Option<usize>,
    /// What is wrong.
    pub problem: Problem,
    /// The faulty line, or the part of it around the fault. Not escaped.
    pub excerpt: String,
    /// The bytes of `excerpt` to point at.
    pub span: Range<usize>,
    /// The original text of the whole entry. Not escaped.
    pub text: String,
}

pub(crate) type Result<T> = std::result::Result<T, Box<Fault>>;

/// What can be wrong with the text of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its variant and fields")]
pub enum Problem {
    #[error("found no puzzle")]
    NoPuzzle,
    #[error("found no puzzle in the {0} format")]
    NotInFormat(Format),
    #[error("this seems to be {0}")]
    Seems(Foreign),
    #[error("this is not a text file, or is UTF-16 without a byte order mark: it holds a NUL byte")]
    Binary,
    #[error("this line has bytes that are not UTF-8; save the file as UTF-8")]
    Encoding,
    #[error(
        "the cell {0} holds a long number, of which a workbook keeps only 15 digits; enter it as text"
    )]
    RoundedNumber(String),
    #[error("the formula in {0} has no value yet; open the workbook in a spreadsheet and save it")]
    UncomputedFormula(String),
    #[error("the sheet is too large to read, with cells as far as {0}; delete any stray ones")]
    SheetTooLarge(String),
    #[error("this {what} is larger than {mebibytes} MiB")]
    TooLarge { what: &'static str, mebibytes: usize },
    #[error("found no puzzle in {lines} lines, and read no further")]
    TooMuchText { lines: usize },
    #[error("cannot read this {language}: {reason}")]
    Syntax { language: &'static str, reason: String },
    /// A part of a document or a code is not what its format requires.
    #[error("expected {0}")]
    Expected(&'static str),

    #[error("expected {expected} cells in this row, found {found}")]
    RowWidth { expected: usize, found: usize },
    #[error("the grid ends after {}; expected {expected}", counted(*found, "row"))]
    TooFewRows { expected: usize, found: usize },
    #[error("expected {expected} rows, but here is another")]
    SurplusRow { expected: usize },
    #[error("found one row of {0} cells; expected a square grid, or a whole puzzle on a line")]
    LoneRow(usize),
    #[error("{rows} rows with nothing between them do not divide into grids of {size}")]
    Undivided { rows: usize, size: usize },
    #[error("cannot tell which of the empty {0} around this grid belong to it")]
    UnclearMargin(&'static str),
    #[error("found {found} cells; expected {} for {size}×{size}", size * size)]
    CellCount { size: usize, found: usize },
    #[error("{0} is given twice, with different values")]
    CellListedTwice(String),

    #[error("'{token}' is not one of the symbols {}", symbols.iter().collect::<Vec<_>>().join(" "))]
    NotASymbol { token: String, symbols: Symbols, listed_on: Option<usize> },
    #[error("expected {}, found {found}", counted(*expected, "symbol"))]
    SymbolCount { expected: usize, found: usize },
    #[error("no grid has {}", counted(*.0, "symbol"))]
    NoSuchAlphabet(usize),
    #[error("'-' stands for a blank, and cannot be a symbol")]
    DashSymbol,
    #[error("the symbol '{0}' is listed twice")]
    RepeatedSymbol(String),
    #[error("{found} symbols do not fit a {size}×{size} grid")]
    SymbolsMisfit { size: usize, found: usize },

    #[error("{shape} boxes do not fit a {size}×{size} grid")]
    BoxMisfit { size: usize, shape: Shape },
    /// The sized format does not guess a box shape.
    #[error("the size is {0}; expected 4, 9, 16, 25 or 36")]
    NeedsBox(usize),
    #[error("a {0}×{0} grid has no boxes; sizes run from 4 to 36, and a prime one needs regions")]
    NoBoxes(usize),

    /// A title or a field names other rules, and does not hold them.
    #[error("this puzzle is said to have {0} rules, which were not given")]
    NamedRules(String),
    /// The puzzle has unread matter, and what the other rules give may not be its verdict.
    #[error("{doubt}, and this was not read: {quote}")]
    Unread { doubt: Doubt, quote: String },
    #[error("the rule '{0}' is not one that Quadrille knows")]
    UnknownRule(String),
    #[error("the rule '{name}' is not one that Quadrille knows; did you mean '{meant}'?")]
    MisspeltRule { name: String, meant: String },
    #[error("this puzzle has {0}; Quadrille solves one square grid of N×N with values from 1 to N")]
    OtherGrid(&'static str),
    #[error(transparent)]
    Rule(RuleError),
    #[error("the cage '{0}' has a sum but no cells, or two sums")]
    StraySum(String),

    /// The text stands for a puzzle, and does not hold it.
    #[error("{0}")]
    NoCells(&'static str),
    #[error(transparent)]
    Puzzle(#[from] quadrille_sudoku::Error),
}

/// Why a puzzle with unread matter gets no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum Doubt {
    #[error("no verdict: the rules that were read leave several solutions")]
    Several,
    #[error("no verdict: the rules that were read leave no solution")]
    NoSolution,
    #[error("no verdict: the rules that were read give another solution than the file stores")]
    OtherSolution,
    #[error("no count: it would depend on every rule")]
    Count,
    #[error("no clues can be added: they would have to keep every rule")]
    Clues,
}

impl Fault {
    /// A fault with no text to show.
    pub(crate) fn new(line: usize, problem: Problem) -> Box<Self> {
        Box::new(Self {
            line,
            cell: None,
            problem,
            excerpt: String::new(),
            span: 0..0,
            text: String::new(),
        })
    }

    /// Where text does not have the shape of a grid, says why, if its whole `text` shows that.
    pub(crate) fn name_the_cause(&mut self) {
        use Problem::*;
        let is_about_shape = matches!(
            self.problem,
            NoPuzzle
                | Seems(Foreign::Table)
                | RowWidth { .. }
                | TooFewRows { .. }
                | SurplusRow { .. }
                | LoneRow(_)
                | Undivided { .. }
                | CellCount { .. }
                | NotASymbol { .. }
                | SymbolCount { .. }
                | RepeatedSymbol(_)
                | NoBoxes(_)
        );
        if !is_about_shape {
            return;
        }
        let is_spoiled = |line: &str| line.contains(char::REPLACEMENT_CHARACTER);
        let is_spoiled_row = |line: &str| is_spoiled(line) && !line.contains(char::is_lowercase);
        if is_spoiled(&self.excerpt) || self.text.lines().any(is_spoiled_row) {
            self.problem = Encoding;
        } else if let Some(kind) = Foreign::of_text(&self.text) {
            (self.problem, self.cell) = (Seems(kind), None);
        }
    }

    /// Names the cell, given its place from 0.
    pub(crate) fn in_cell(mut self: Box<Self>, place: usize) -> Box<Self> {
        self.cell = Some(place + 1);
        self
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if let Some(cell) = self.cell {
            write!(f, ", cell {cell}")?;
        }
        write!(f, ": {}", escape(&self.problem.to_string()))
    }
}

impl std::error::Error for Fault {}
