//! What the reader gives for each puzzle.

use std::sync::Arc;

use quadrille_sudoku::{Matter, Puzzle, Shape};

use crate::fault::{Doubt, Fault, Problem};
use crate::format::{Format, Style};
use crate::passage::Passage;
use crate::tags::Tags;
use crate::text::shortened;

/// One puzzle of an input, or the reason that the text in its place is not one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Result<Puzzle, Box<Fault>>,
    /// How it was written; or, if that cannot be written, a style that suits its solutions.
    pub style: Style,
    /// The line that it starts on, from 1.
    pub line: usize,
    /// Guesses that could change the verdict, for the user to see.
    pub notes: Vec<Note>,
    /// The ID, name or rating that came with it.
    pub tags: Tags,
    /// Its original lines; empty if they do not stand by themselves.
    pub(crate) lines: Vec<Arc<Passage>>,
    /// The line of each row; empty if the rows do not have lines of their own.
    pub(crate) row_lines: Vec<usize>,
    /// For a puzzle with unread matter: where that is, and the entry's text.
    pub(crate) unread_at: Option<Box<Fault>>,
}

impl Entry {
    pub(crate) fn new(puzzle: Puzzle, style: Style, line: usize) -> Self {
        Self::of(Ok(puzzle), style, line)
    }

    pub(crate) fn bad(fault: Box<Fault>, format: Format) -> Self {
        let line = fault.line;
        Self::of(Err(fault), format.into(), line)
    }

    fn of(puzzle: Result<Puzzle, Box<Fault>>, style: Style, line: usize) -> Self {
        Self {
            puzzle,
            style,
            line,
            notes: Vec::new(),
            tags: Tags::default(),
            lines: Vec::new(),
            row_lines: Vec::new(),
            unread_at: None,
        }
    }

    /// Keeps the entry's original text with its fault, or with the one that it may yet get.
    pub(crate) fn keep_text(&mut self, text: impl FnOnce() -> String) {
        if let Some(fault) = self.puzzle.as_mut().err().or(self.unread_at.as_mut()) {
            fault.text = text();
        }
    }

    /// The fault to give in place of a verdict on a puzzle that has unread matter.
    pub fn refusal(&self, doubt: Doubt) -> Box<Fault> {
        let unread = self.puzzle.as_ref().map_or(&[][..], Puzzle::unread);
        let problem = Problem::Unread { doubt, quote: quote(unread) };
        match self.unread_at.clone() {
            Some(place) => Box::new(Fault { problem, ..*place }),
            None => Fault::new(self.line, problem),
        }
    }

    /// Where a cell is in the input: its line, and its place in its row or line, both from 1.
    pub fn place(&self, cell: usize) -> (usize, usize) {
        let size = self.row_lines.len();
        let row = cell.checked_div(size).and_then(|row| self.row_lines.get(row));
        row.map_or((self.line, cell + 1), |&line| (line, cell % size + 1))
    }
}

/// A puzzle that came from no text.
impl From<Puzzle> for Entry {
    fn from(puzzle: Puzzle) -> Self {
        Self::new(puzzle, Format::Sized.into(), 1)
    }
}

/// The start of some matter, for a message.
pub fn quote(matter: &[Matter]) -> String {
    let starts: Vec<_> = matter.iter().take(20).map(|it| shortened(&it.to_string(), 160)).collect();
    format!("“{}”", shortened(&starts.join(" / "), 160))
}

/// Something that the reader guessed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its variant and fields")]
pub enum Note {
    #[error(
        "{0}×{0} grids are read with boxes {1} high and {2} wide",
        .shape.size(), .shape.box_height(), .shape.box_width()
    )]
    GuessedBox { shape: Shape },
    #[error("the {0} boxes that were declared above are taken to be for that puzzle alone")]
    LapsedBox(Shape),
    #[error("0 is read as a symbol and not as a blank")]
    ZeroIsSymbol,
    #[error("'{0}' is read as a blank")]
    OddBlank(String),
    #[error("cells with several symbols are read as pencil marks, which a solution must obey")]
    PencilMarks,
    #[error("the first row is read as the columns' labels")]
    ColumnLabels,
    #[error("the first column is read as the rows' labels")]
    RowLabels,
    #[error("empty rows inside the grid are read as gaps, and not as rows of blanks")]
    Gaps,
    #[error("lines that add up to 81 cells are read as one wrapped puzzle")]
    Wrapped,
    #[error("a list of cells is read as a {size}×{size} grid, with rows and columns from {origin}")]
    ListedCells { size: usize, origin: usize },
    #[error("a grid after the puzzle is read as a map of its regions")]
    Map,
    #[error("a player's entries are left out; only the clues are read")]
    PlayerEntries,
}
