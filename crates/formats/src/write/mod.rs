//! Puzzles and grids to text.

mod f_puzzles;
mod frame;
mod iss;
mod json;
mod rows;
mod rules;
mod solo;
mod tags;

use std::fmt::Write;

use quadrille_sudoku::{Grid, Puzzle, Rule, Shape, Symbols};

pub use self::frame::Frame;
pub use self::json::{JsonGrid, JsonPuzzle};
use self::rows::possible;
use crate::alphabet::listed;
use crate::entry::{Entry, quote};
use crate::format::{Format, Style};
use crate::options::Options;
use crate::reader::read_puzzles;
use crate::tags::Tags;
use crate::text::escape;

/// A format would lose part of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {format} format cannot hold {loss}")]
#[non_exhaustive]
pub struct CannotHold {
    /// The format.
    pub format: Format,
    /// What it would lose.
    pub loss: Loss,
}

/// What a format cannot hold. JSON holds everything.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum Loss {
    #[error("a {0}×{0} grid")]
    Size(usize),
    #[error("{0} boxes")]
    Boxes(Shape),
    #[error("this puzzle's symbols ({})", escape(&listed(.0)))]
    Symbols(Symbols),
    #[error("pencil marks")]
    Marks,
    #[error("{0}")]
    Rule(Box<Rule>),
    #[error("what was not read, and may state further rules: {}", escape(.0))]
    Unread(String),
}

/// A reason why a format's own program will not open what we write, although we read it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum Caveat {
    #[error("{program} itself opens grids only up to {most}×{most}")]
    Size { program: &'static str, most: usize },
    #[error("other programs open only one {0} document to a file, and this has several")]
    SeveralDocuments(Format),
}

/// Writes a puzzle as a whole file.
///
/// # Errors
/// The text would not be read back as the same puzzle.
pub fn write_puzzle(puzzle: &Puzzle, format: Format) -> Result<String, CannotHold> {
    Ok(Style::holding(puzzle, format)?.document(puzzle))
}

/// Writes an entry's puzzle as a whole file, with its tags if the format has fields for them.
///
/// # Errors
/// As for [`write_puzzle`].
pub fn write_tagged(puzzle: &Puzzle, tags: &Tags, format: Format) -> Result<String, CannotHold> {
    let mut text = write_puzzle(puzzle, format)?;
    if format.has_place_for_tags() {
        tags.attach(&mut text, 0, format);
    }
    Ok(text)
}

impl Entry {
    /// The entry as it was written, with any titles and comments above it. `None` if that text would
    /// not mean the same alone: it shares its lines with another puzzle, or leans on a declaration
    /// or on the caller's options.
    pub fn text(&self) -> Option<String> {
        let lines = self.lines.iter().skip_while(|line| line.text.is_empty());
        let text: String = lines.flat_map(|line| [&line.text, "\n"]).collect();
        let puzzle = self.puzzle.as_ref().ok().filter(|_| !text.is_empty())?;
        (read_alone(&text).as_ref() == Some(puzzle))
            .then(|| text.trim_end_matches('\n').to_owned() + "\n")
    }
}

/// The puzzle of a text that holds just one.
fn read_alone(text: &str) -> Option<Puzzle> {
    let mut entries = read_puzzles(text.as_bytes(), &Options::default());
    entries.next().filter(|_| entries.next().is_none())?.puzzle.ok()
}

impl Format {
    /// What stands in the way of other programs, for a grid of this size that is or is not the
    /// first in its file.
    pub fn caveat(self, size: usize, is_first: bool) -> Option<Caveat> {
        match self {
            Self::FPuzzles | Self::Link if size > 16 => {
                Some(Caveat::Size { program: "f-puzzles", most: 16 })
            }
            Self::Ipuz | Self::FPuzzles if !is_first => Some(Caveat::SeveralDocuments(self)),
            _ => None,
        }
    }
}

impl Style {
    /// The style in which `format` holds all of `puzzle`.
    ///
    /// Rather than keep a second account of what each reader accepts, this writes the puzzle and
    /// reads it back.
    ///
    /// # Errors
    /// The format cannot hold the puzzle's size, box shape, symbols, pencil marks, rules or unread
    /// matter.
    pub fn holding(puzzle: &Puzzle, format: Format) -> Result<Self, CannotHold> {
        let (shape, symbols, plain) = (puzzle.shape(), puzzle.symbols(), Self::from(format));
        let refuse = |loss| Err(CannotHold { format, loss });
        let is_digits = *symbols == Symbols::numbers(9);
        let holds_marks =
            matches!(format, Format::Marks | Format::FPuzzles | Format::Link | Format::SudokuPad)
                || matches!(format, Format::Iss | Format::IssLink)
                || (format == Format::Line && is_digits);
        let is_plain = !puzzle.has_marks() && !puzzle.has_rules() && puzzle.unread().is_empty();
        let most = match format {
            Format::Solo => 31,
            Format::Iss | Format::IssLink => 16,
            _ => Shape::MAX_SIZE,
        };
        if (is_digits && is_plain) || format == Format::Json {
            return Ok(plain);
        } else if let Some(rule) =
            puzzle.rules().iter().find(|rule| !rules::can_hold(format, rule, shape.size()))
        {
            return refuse(Loss::Rule(rule.clone().into()));
        } else if let Some(at) =
            puzzle.unread().iter().position(|it| !rules::can_hold_matter(format, it))
        {
            return refuse(Loss::Unread(quote(&puzzle.unread()[at..])));
        } else if shape.size() > most || (format == Format::OpenSudoku && shape.size() != 9) {
            return refuse(Loss::Size(shape.size()));
        } else if puzzle.has_marks() && !holds_marks {
            return refuse(Loss::Marks);
        }
        let read_back = |style: Self| read_alone(&style.document(puzzle));
        let may_declare =
            matches!(format, Format::Spaced | Format::Grid | Format::Marks | Format::Csv);
        let (copy, declaring) = (read_back(plain), Self { declares: true, ..plain });
        let loss = |copy: &Puzzle| loss(puzzle, copy);
        match copy.as_ref().map(loss) {
            Some(None) if is_digits || format != Format::OpenSudoku => Ok(plain),
            _ if may_declare && read_back(declaring).is_some_and(|copy| loss(&copy).is_none()) => {
                Ok(declaring)
            }
            Some(Some(loss)) => refuse(loss),
            _ => {
                match puzzle.rules().first().filter(|_| *symbols == Symbols::numbers(shape.size()))
                {
                    Some(rule) => refuse(Loss::Rule(rule.clone().into())),
                    None if shape.box_height() == 1 => refuse(Loss::Size(shape.size())),
                    None => refuse(Loss::Symbols(symbols.clone())),
                }
            }
        }
    }

    /// This style if it holds all of `puzzle`, or else the plainest that does.
    #[must_use]
    pub fn suited_to(self, puzzle: &Puzzle) -> Self {
        let own = Self::holding(puzzle, self.format).map(|style| style.with_blank(self.blank));
        own.or_else(|_| Self::holding(puzzle, Format::Sized)).unwrap_or(Format::Json.into())
    }

    fn document(self, puzzle: &Puzzle) -> String {
        let (head, foot) = self.format.envelope().unwrap_or_default();
        let mut text = head.to_owned();
        self.push_puzzle(&mut text, puzzle);
        text + foot
    }

    /// Appends a puzzle, with those of its pencil marks and rules that the format has a place for.
    /// The format's [envelope](Format::envelope) is left out.
    pub fn push_puzzle(self, out: &mut String, puzzle: &Puzzle) {
        match self.format {
            Format::Json => json::push_whole(out, puzzle),
            Format::Ipuz => json::push_ipuz(out, puzzle, None, None),
            Format::FPuzzles | Format::Link | Format::SudokuPad => {
                f_puzzles::push(out, puzzle, None, self.format)
            }
            Format::Solo => solo::push(out, puzzle),
            Format::Iss | Format::IssLink => return iss::push(out, puzzle, self.format),
            Format::Line if puzzle.has_marks() => rows::push_marks_line(out, puzzle),
            Format::Marks if puzzle.has_marks() => rows::push_marks(out, self, puzzle),
            _ => self.push_grid(out, puzzle.clues(), puzzle.symbols()),
        }
        if !self.format.is_one_line() {
            rules::push(out, puzzle, self.format == Format::Csv);
        }
    }

    /// Appends one of a puzzle's solutions. A format that has a place for both holds the puzzle
    /// too, and ipuz also holds a `remark`.
    pub fn push_solution(
        self,
        out: &mut String,
        puzzle: &Puzzle,
        solution: Option<&Grid>,
        remark: Option<&str>,
    ) {
        match (self.format, solution) {
            (Format::Ipuz, _) => json::push_ipuz(out, puzzle, solution, remark),
            (Format::FPuzzles | Format::Link | Format::SudokuPad, Some(_)) => {
                f_puzzles::push(out, puzzle, solution, self.format)
            }
            (Format::Solo | Format::Json | Format::Iss | Format::IssLink, Some(grid)) => {
                self.push_puzzle(out, &puzzle.clone().with_clues(grid.clone()))
            }
            (_, Some(grid)) => self.push_grid(out, grid, puzzle.symbols()),
            (_, None) => {}
        }
    }

    /// Appends a grid in one of the formats that are only cells.
    fn push_grid(self, out: &mut String, grid: &Grid, symbols: &Symbols) {
        if self.format != Format::OpenSudoku {
            return rows::push(out, self, grid, symbols);
        }
        let name = |&value: &u8| if value == 0 { "0" } else { symbols.name(value) };
        let data: String = grid.values().iter().map(name).collect();
        let _ = writeln!(out, "  <game data=\"{}\"/>", quick_xml::escape::escape(data));
    }
}

/// What a copy lacks, counting a lone pencil mark as a clue.
fn loss(puzzle: &Puzzle, copy: &Puzzle) -> Option<Loss> {
    let (shape, symbols) = (puzzle.shape(), puzzle.symbols());
    let cells = || 0..shape.cell_count();
    let is_jigsaw = puzzle.rules().iter().any(|rule| matches!(rule, Rule::Jigsaw { .. }));
    if copy.shape().size() == shape.size() && copy.shape() != shape && !is_jigsaw {
        Some(Loss::Boxes(shape))
    } else if !copy.symbols().iter().eq(symbols.iter())
        || cells().any(|cell| possible(puzzle, cell) != possible(copy, cell))
    {
        Some(Loss::Symbols(symbols.clone()))
    } else if let Some(at) = puzzle.unread().iter().position(|it| !copy.unread().contains(it)) {
        Some(Loss::Unread(quote(&puzzle.unread()[at..])))
    } else {
        rules::lost(puzzle, copy).map(|rule| Loss::Rule(rule.into()))
    }
}
