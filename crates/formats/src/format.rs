//! The formats, and the choices that each leaves open.

use std::fmt;
use std::str::FromStr;

/// A way to write a puzzle down. Each can be both read and written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "`Format::about` describes each")]
pub enum Format {
    Sized,
    Line,
    Spaced,
    Grid,
    Sdk,
    Ss,
    Marks,
    Csv,
    Json,
    Ipuz,
    OpenSudoku,
    Solo,
    FPuzzles,
    Link,
    SudokuPad,
    Iss,
    IssLink,
}

impl Format {
    /// Every format.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        Self::Sized, Self::Line, Self::Spaced, Self::Grid, Self::Sdk, Self::Ss, Self::Marks,
        Self::Csv, Self::Json, Self::Ipuz, Self::OpenSudoku, Self::Solo, Self::FPuzzles, Self::Link,
        Self::SudokuPad, Self::Iss, Self::IssLink,
    ];

    const fn words(self) -> (&'static [&'static str], &'static str) {
        match self {
            Self::Sized => (&["sized"], "The size, the symbols, then the rows, with - for a blank"),
            Self::Line => (&["line", "sdm"], "One puzzle a line"),
            Self::Spaced => (&["spaced", "numbers"], "Rows of cells with spaces between them"),
            Self::Grid => (&["grid", "framed"], "Rows in a frame that shows the boxes"),
            Self::Sdk => (&["sdk"], "Rows of cells with nothing between them"),
            Self::Ss => (&["ss"], "Simple Sudoku's grid"),
            Self::Marks => (&["marks"], "A framed grid of pencil marks"),
            Self::Csv => (&["csv"], "A grid for a spreadsheet"),
            Self::Json => (&["json"], "One JSON object a line"),
            Self::Ipuz => (&["ipuz"], "The ipuz format"),
            Self::OpenSudoku => (&["opensudoku", "xml"], "OpenSudoku's XML"),
            Self::Solo => (&["solo"], "A game ID of Simon Tatham's Solo"),
            Self::FPuzzles => (&["f-puzzles", "fpuzzles"], "The JSON of f-puzzles"),
            Self::Link => (&["link", "url"], "A link that opens the puzzle in f-puzzles"),
            Self::SudokuPad => (&["sudokupad"], "A link that opens the puzzle in SudokuPad"),
            Self::Iss => (&["iss"], "The Interactive Sudoku Solver's notation"),
            Self::IssLink => {
                (&["iss-link"], "A link that opens it in the Interactive Sudoku Solver")
            }
        }
    }

    /// Its name, which [`FromStr`] reads.
    pub const fn name(self) -> &'static str {
        self.words().0[0]
    }

    /// The other names that it has.
    pub fn aliases(self) -> &'static [&'static str] {
        &self.words().0[1..]
    }

    /// What it is, in a few words.
    pub const fn about(self) -> &'static str {
        self.words().1
    }

    /// Whether each puzzle takes one line, so that no empty line is needed between two.
    pub const fn is_one_line(self) -> bool {
        use Format::{FPuzzles, Ipuz, IssLink, Json, Line, Link, OpenSudoku, Solo, SudokuPad};
        matches!(
            self,
            Line | Json | Ipuz | OpenSudoku | Solo | FPuzzles | Link | SudokuPad | IssLink
        )
    }

    /// Whether it has fields for a title and an author, so that they need not be asked for.
    pub const fn has_place_for_tags(self) -> bool {
        matches!(self, Self::Json | Self::Ipuz | Self::FPuzzles | Self::Link | Self::SudokuPad)
    }

    /// What a file has before its first puzzle, and after its last.
    pub const fn envelope(self) -> Option<(&'static str, &'static str)> {
        const HEAD: &str =
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n  <name>Quadrille</name>\n";
        match self {
            Self::OpenSudoku => Some((HEAD, "</opensudoku>\n")),
            _ => None,
        }
    }

    /// What must stand between puzzles in two formats, so that each is read back by itself. `None`
    /// is the start or the end of the file.
    pub fn seam(above: Option<Self>, below: Option<Self>) -> String {
        if above == below {
            return String::new();
        }
        let (_, foot) = above.and_then(Self::envelope).unwrap_or_default();
        let (head, _) = below.and_then(Self::envelope).unwrap_or_default();
        let ends_grid =
            above.is_some_and(|it| !it.is_one_line()) && below.is_some_and(Self::is_one_line);
        [foot, if ends_grid { "\n" } else { "" }, head].concat()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text names no format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no format named {0:?}")]
pub struct UnknownFormat(String);

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let format = Self::ALL.iter().find(|format| format.words().0.contains(&name));
        format.copied().ok_or_else(|| UnknownFormat(name.into()))
    }
}

/// A format, and the choices that it leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// The format.
    pub format: Format,
    pub(crate) blank: char,
    /// Whether `# box:` and `# symbols:` lines come first.
    pub(crate) declares: bool,
}

impl From<Format> for Style {
    fn from(format: Format) -> Self {
        let blank = match format {
            Format::Sized => '-',
            Format::OpenSudoku => '0',
            _ => '.',
        };
        Self { format, blank, declares: false }
    }
}

impl Style {
    /// Writes blanks as this character, where the format has a choice.
    #[must_use]
    pub fn with_blank(self, blank: char) -> Self {
        use Format::{Grid, Line, Sdk, Spaced, Ss};
        let has_choice = matches!(self.format, Line | Spaced | Grid | Sdk | Ss);
        if has_choice { Self { blank, ..self } } else { self }
    }
}
