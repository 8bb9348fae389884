//! What is to be printed.

use quadrille_sudoku::{Grid, Puzzle};

use crate::paper::{Length, Paper};
use crate::words::Words;

/// The most puzzles to a page. Grids that would be too small to write in get more room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PerPage {
    /// One.
    One = 1,
    /// Two.
    Two = 2,
    /// Two rows of two.
    Four = 4,
    /// Three rows of two.
    Six = 6,
}

impl std::str::FromStr for PerPage {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "1" => Ok(Self::One),
            "2" => Ok(Self::Two),
            "4" => Ok(Self::Four),
            "6" => Ok(Self::Six),
            _ => Err("expected 1, 2, 4 or 6"),
        }
    }
}

/// One puzzle of a book.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BookEntry {
    /// The puzzle. Its pencil marks and rules are drawn too.
    pub puzzle: Puzzle,
    /// A few words above the grid, such as its grade.
    pub note: String,
    /// A line below the grid, such as the name that the puzzle came with.
    pub caption: String,
    /// A solution for the back of the book, of the puzzle's shape.
    pub answer: Option<Grid>,
}

impl From<Puzzle> for BookEntry {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, note: String::new(), caption: String::new(), answer: None }
    }
}

/// A part of a book, which starts a new page: puzzles, the author's text, or both.
#[derive(Clone, Debug, Default)]
pub struct Section {
    /// Heads its pages, and stands in the contents.
    pub title: String,
    /// Goes before any puzzles. Each of its lines starts a new one on the page.
    pub text: String,
    /// Its puzzles.
    pub entries: Vec<BookEntry>,
}

/// What a title page has besides the title.
#[derive(Clone, Debug, Default)]
pub struct TitlePage {
    /// Goes under the title.
    pub subtitle: String,
    /// Goes at the foot.
    pub author: String,
}

/// Puzzles to be printed, numbered from 1.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Book {
    /// On the title page, and at the head of each page.
    pub title: String,
    /// A book with a title page also gets the contents and "How to play", and a right-hand page to
    /// open each section.
    pub title_page: Option<TitlePage>,
    /// The size of each page.
    pub paper: Paper,
    /// The margin on every side of a page. `None` gives one that suits the paper.
    pub margin: Option<Length>,
    /// What is added to the margin on the side of the binding.
    pub gutter: Length,
    /// The most puzzles to a page. `None` gives a number that suits the paper.
    pub per_page: Option<PerPage>,
    /// Whether symbols and words are at least 16 points, where the page allows.
    pub large_print: bool,
    /// Each character is set in the first of these that has it, or else in Noto Sans.
    #[cfg(feature = "pdf")]
    pub fonts: Vec<crate::Font>,
    /// Whether it is printed in black ink alone.
    pub black_only: bool,
    /// Our own words, in the book's language.
    pub words: Words,
    /// Its parts, in order. The answers follow the last that has puzzles.
    pub sections: Vec<Section>,
}

impl Book {
    /// A booklet on A4, of one section.
    pub fn new(title: &str, entries: Vec<BookEntry>) -> Self {
        Self {
            title: title.into(),
            title_page: None,
            paper: Paper::A4,
            margin: None,
            gutter: Length::default(),
            per_page: None,
            large_print: false,
            #[cfg(feature = "pdf")]
            fonts: Vec::new(),
            black_only: false,
            words: Words::default(),
            sections: vec![Section { entries, ..Section::default() }],
        }
    }

    /// All its puzzles, in order.
    pub fn entries(&self) -> impl Iterator<Item = &BookEntry> {
        self.sections.iter().flat_map(|section| &section.entries)
    }

    /// Whether it is to be bound, so that its pages face each other and come in pairs.
    pub(crate) fn is_bound(&self) -> bool {
        self.title_page.is_some() || self.gutter.0 > 0.0
    }
}

/// Why a book cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum Unprintable {
    #[error("no font has the character {0:?}")]
    Character(char),
    #[error("the font {name} cannot be embedded: {reason}")]
    Font { name: String, reason: String },
    #[error("the margins and the gutter leave no room for a grid on this paper")]
    NoRoom,
}
