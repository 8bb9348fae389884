//! Puzzles and grids to text.

use std::fmt::Write;

use quadrille_sudoku::{Candidates, Grid, Puzzle, Shape, Symbols};
use unicode_width::UnicodeWidthStr;

use super::alphabet::listed;
use super::json::write::{push_ipuz, push_json_fields, push_json_grid, push_json_header};
use super::{Format, Frame, Options, read_puzzles, solo};

/// What comes before the games of an OpenSudoku file.
pub const XML_HEADER: &str =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n  <name>Quadrille</name>\n";
/// What comes after them.
pub const XML_FOOTER: &str = "</opensudoku>\n";

/// A format would lose part of a puzzle.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the {format} format cannot hold {what}; {advice}")]
pub struct CannotHold {
    format: Format,
    what: String,
    advice: &'static str,
}

/// A format, and the choices that it leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// The format.
    pub format: Format,
    blank: char,
    /// Whether `# box:` and `# symbols:` lines come first.
    declares: bool,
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

/// Writes a puzzle as a whole file.
///
/// # Errors
/// The text would not be read back as the same puzzle.
pub fn write_puzzle(puzzle: &Puzzle, format: Format) -> Result<String, CannotHold> {
    Ok(Style::holding(puzzle, format)?.document(puzzle))
}

impl Style {
    /// The style in which `format` holds all of `puzzle`.
    ///
    /// Rather than keep a second account of what each reader accepts, this writes the puzzle and
    /// reads it back. The sized format is read back with its box shape given, as it always must be.
    ///
    /// # Errors
    /// The format cannot hold the puzzle's size, box shape, symbols or pencil marks.
    pub fn holding(puzzle: &Puzzle, format: Format) -> Result<Self, CannotHold> {
        let (shape, symbols) = (puzzle.shape(), puzzle.symbols());
        let refuse = |what: String, advice| Err(CannotHold { format, what, advice });
        let plain = Self::from(format);
        let classic = *symbols == Symbols::numbers(9);
        if (classic && !puzzle.has_marks()) || format == Format::Json {
            return Ok(plain);
        } else if format == Format::OpenSudoku && shape.size() != 9 {
            return refuse(format!("a {0}×{0} grid", shape.size()), "use --to json or --to grid");
        } else if puzzle.has_marks()
            && !(format == Format::Marks || (format == Format::Line && classic))
        {
            return refuse("pencil marks".into(), "use --to marks or --to json");
        }
        let options =
            Options { shape: (format == Format::Sized).then_some(shape), ..Options::default() };
        let read_back = |style: Self| {
            let text = style.document(puzzle);
            let mut entries = read_puzzles(text.as_bytes(), &options);
            entries.next().filter(|_| entries.next().is_none())?.puzzle.ok()
        };
        let copy = read_back(plain);
        let declaring = Self { declares: true, ..plain };
        let may_declare =
            matches!(format, Format::Spaced | Format::Grid | Format::Marks | Format::Csv);
        if copy.as_ref().is_some_and(|copy| same(copy, puzzle))
            && (classic || format != Format::OpenSudoku)
        {
            Ok(plain)
        } else if may_declare && read_back(declaring).is_some_and(|copy| same(&copy, puzzle)) {
            Ok(declaring)
        } else if copy
            .is_some_and(|copy| copy.shape() != shape && copy.shape().size() == shape.size())
        {
            refuse(format!("{shape} boxes"), "use --to grid or --to json")
        } else {
            let advice = "use --to sized or --to json, or change them with convert --relabel";
            refuse(format!("this puzzle's symbols ({})", super::escape(&listed(symbols))), advice)
        }
    }

    /// Writes blanks as the input did, where the format has a choice.
    pub(super) fn keep_blank(&mut self, blank: char) {
        if matches!(
            self.format,
            Format::Line | Format::Spaced | Format::Grid | Format::Sdk | Format::Ss
        ) {
            self.blank = blank;
        }
    }

    /// Whether each puzzle takes one line, so that no empty line is needed between two.
    pub fn is_one_line(self) -> bool {
        use Format::{Ipuz, Json, Line, OpenSudoku, Solo};
        matches!(self.format, Line | Json | Ipuz | OpenSudoku | Solo)
    }

    fn document(self, puzzle: &Puzzle) -> String {
        let mut text = String::new();
        self.push_puzzle(&mut text, puzzle);
        if self.format == Format::OpenSudoku {
            [XML_HEADER, &text, XML_FOOTER].concat()
        } else {
            text
        }
    }

    /// Appends a puzzle, with its pencil marks. OpenSudoku's header and footer are left out.
    pub fn push_puzzle(self, out: &mut String, puzzle: &Puzzle) {
        match self.format {
            Format::Json => {
                out.push('{');
                push_json_fields(out, puzzle);
                out.push_str("}\n");
            }
            Format::Line if puzzle.has_marks() => {
                for marks in (0..puzzle.shape().cell_count()).map(|cell| possible(puzzle, cell)) {
                    let name = |value| {
                        if marks.contains(value) { puzzle.symbols().name(value) } else { "." }
                    };
                    out.extend((1..=puzzle.shape().size() as u8).map(name));
                }
                out.push('\n');
            }
            Format::Marks if puzzle.has_marks() => {
                self.push_declarations(out, puzzle.shape(), puzzle.symbols());
                let cells: Vec<_> =
                    (0..puzzle.shape().cell_count()).map(|cell| marks_text(puzzle, cell)).collect();
                let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(1);
                Frame::ASCII.draw(out, puzzle.shape(), width, |out, cell| {
                    out.push_str(&cells[cell]);
                    pad(out, width - cells[cell].width());
                });
            }
            _ => self.push_grid(out, puzzle.clues(), puzzle.symbols()),
        }
    }

    /// Appends a grid, such as a solution.
    pub fn push_grid(self, out: &mut String, grid: &Grid, symbols: &Symbols) {
        let shape = grid.shape();
        let size = shape.size();
        let mut blank = [0; 4];
        let blank = &*self.blank.encode_utf8(&mut blank);
        let mut names = [blank; super::MAX_SIZE + 1];
        names[1..].iter_mut().zip(symbols.iter()).for_each(|(slot, name)| *slot = name);
        let name = |value: &u8| names[usize::from(*value)];
        let width = || symbols.iter().map(str::width).max().unwrap_or(1).max(1);
        let aligned = |out: &mut String, value: &u8, width: usize| {
            pad(out, width.saturating_sub(name(value).width()));
            out.push_str(name(value));
        };
        self.push_declarations(out, shape, symbols);
        match self.format {
            Format::Line => {
                push_packed(out, grid.values(), &names[..=size]);
                out.push('\n');
            }
            Format::Sized | Format::Spaced => {
                let mut width = width();
                if self.format == Format::Sized {
                    let _ = writeln!(out, "{size}\n{}", listed(symbols));
                    width = 0;
                }
                for (cell, value) in grid.values().iter().enumerate() {
                    aligned(out, value, width);
                    out.push(if (cell + 1) % size == 0 { '\n' } else { ' ' });
                }
            }
            Format::Grid | Format::Marks => {
                let width = width();
                Frame::ASCII
                    .draw(out, shape, width, |out, cell| aligned(out, &grid.values()[cell], width));
            }
            Format::Sdk | Format::Ss => {
                let (height, width) = match self.format {
                    Format::Ss => (shape.box_height(), shape.box_width()),
                    _ => (size, size),
                };
                for (at, row) in grid.values().chunks(size).enumerate() {
                    if at > 0 && at % height == 0 {
                        let _ = writeln!(out, "{}", "-".repeat(size + size / width - 1));
                    }
                    for cells in row.chunks(width) {
                        push_packed(out, cells, &names[..=size]);
                        out.push('|');
                    }
                    out.pop();
                    out.push('\n');
                }
            }
            Format::Csv => {
                let field =
                    |value: &u8| if *value == 0 { String::new() } else { as_text(name(value)) };
                let rows = grid.values().chunks(size).map(|row| row.iter().map(field).collect());
                push_csv(out, rows, csv::QuoteStyle::Necessary);
            }
            Format::Json => {
                out.push('{');
                push_json_header(out, shape, symbols);
                push_json_grid(out, grid, symbols);
                out.push_str("}\n");
            }
            Format::Ipuz => push_ipuz(out, grid, symbols, None, None),
            Format::OpenSudoku => {
                let data: String = grid.values().iter().map(name).collect();
                let _ = writeln!(out, "  <game data=\"{}\"/>", quick_xml::escape::escape(data));
            }
            Format::Solo => solo::push(out, grid),
        }
    }

    fn push_declarations(self, out: &mut String, shape: Shape, symbols: &Symbols) {
        if self.declares {
            let lines = [format!("# box: {shape}"), format!("# symbols: {}", listed(symbols))];
            if self.format == Format::Csv {
                push_csv(out, lines.into_iter().map(|line| vec![line]), csv::QuoteStyle::Always);
            } else {
                let _ = writeln!(out, "{}", lines.join("\n"));
            }
        }
    }
}

/// Appends the names of `values` with nothing between them. `names[0]` is the blank.
fn push_packed(out: &mut String, values: &[u8], names: &[&str]) {
    let mut bytes = [0; 256];
    let one_byte = |(name, byte): (&&str, &mut u8)| {
        *byte = name.as_bytes()[0];
        name.len() == 1
    };
    if names.iter().zip(&mut bytes).all(one_byte) {
        let text: Vec<u8> = values.iter().map(|&value| bytes[usize::from(value)]).collect();
        out.push_str(str::from_utf8(&text).expect("a one-byte name is ASCII"));
    } else {
        out.extend(values.iter().map(|&value| names[usize::from(value)]));
    }
}

fn pad(out: &mut String, spaces: usize) {
    out.extend(std::iter::repeat_n(' ', spaces));
}

/// A spreadsheet takes a field that starts with `=`, `+`, `-` or `@` for a formula.
fn as_text(name: &str) -> String {
    if name.starts_with(['=', '+', '-', '@', '\'']) { format!("'{name}") } else { name.into() }
}

fn push_csv(out: &mut String, rows: impl Iterator<Item = Vec<String>>, quotes: csv::QuoteStyle) {
    let mut csv = csv::WriterBuilder::new().quote_style(quotes).from_writer(Vec::new());
    // Writing to memory cannot fail.
    rows.for_each(|row| drop(csv.write_record(row)));
    out.push_str(&String::from_utf8_lossy(&csv.into_inner().unwrap_or_default()));
}

/// The values that a cell's clue and pencil marks allow.
fn possible(puzzle: &Puzzle, cell: usize) -> Candidates {
    let clue = puzzle.clues().get(cell);
    puzzle.marks(cell).iter().filter(|&value| clue.is_none_or(|clue| clue == value)).collect()
}

/// Whether two puzzles say the same, counting a lone pencil mark as a clue.
fn same(a: &Puzzle, b: &Puzzle) -> bool {
    a.shape() == b.shape()
        && a.symbols().iter().eq(b.symbols().iter())
        && (0..a.shape().cell_count()).all(|cell| possible(a, cell) == possible(b, cell))
}

/// `<5>` for a clue; `128`, or `1/12/16` beyond the nine digits, for pencil marks.
fn marks_text(puzzle: &Puzzle, cell: usize) -> String {
    let symbols = puzzle.symbols();
    let names: Vec<_> = possible(puzzle, cell).iter().map(|value| symbols.name(value)).collect();
    let digits = symbols.iter().all(|name| matches!(name.as_bytes(), [b'1'..=b'9']));
    match names[..] {
        [name] if puzzle.clues().get(cell).is_some() => format!("<{name}>"),
        [name] => format!("{name}/"),
        [] => "/".into(),
        _ => names.join(if digits { "" } else { "/" }),
    }
}
