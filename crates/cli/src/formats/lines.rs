//! A whole puzzle on one line, perhaps among other fields.

use std::rc::Rc;

use quadrille_sudoku::{Candidates, Grid, Puzzle, Shape};

use super::alphabet::{self, Tally, is_blank_mark};
use super::draft::Draft;
use super::fault::BadPuzzle;
use super::prose::{is_border, is_comment, is_word};
use super::row::{Cell, Kind, Row, offset_in};
use super::source::{Cursor, Passage, Source};
use super::{Entry, Format, MAX_SIZE, Options, Style, size_of_grid};

/// Consecutive lines that each hold 81 digits and dots.
///
/// Large collections are written this way, so they are passed on as bytes, unparsed.
#[derive(Debug)]
pub struct NineLines {
    first_line: usize,
    rows: Vec<[u8; 81]>,
}

impl NineLines {
    /// Takes up to `most` such lines, from the input that has already been read.
    pub(super) fn take(source: &mut Source, most: usize) -> Option<Self> {
        let all = source.buffered(source.at.offset);
        let (mut rest, mut rows) = (all, Vec::new());
        while rows.len() < most
            && let Some((row, tail)) = plain_start(rest).or_else(|| plain_start(after_index(rest)?))
            && let Some(next) = next_line(row, tail)
        {
            if rows.is_empty() {
                rows.reserve(most.min(all.len() / 82));
            }
            rows.push(*row);
            rest = next;
        }
        let Cursor { offset, line } = source.at;
        source.at = Cursor { offset: offset + all.len() - rest.len(), line: line + rows.len() };
        (!rows.is_empty()).then_some(Self { first_line: line, rows })
    }

    /// The puzzle in `field`, if it is of this kind.
    pub(super) fn one(field: &Cell) -> Option<Self> {
        let row = field.text.as_bytes().try_into().ok().filter(is_plain)?;
        Some(Self { first_line: field.passage.line, rows: vec![row] })
    }

    /// How many puzzles there are.
    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// The line that a puzzle is on.
    pub fn line(&self, index: usize) -> usize {
        self.first_line + index
    }

    /// The cells of each puzzle, with 0 for a blank.
    pub fn values(&self) -> Vec<[u8; 81]> {
        let mut values = self.rows.clone();
        // '.' comes before '0', so both become 0.
        values.as_flattened_mut().iter_mut().for_each(|byte| *byte = byte.saturating_sub(b'0'));
        values
    }

    /// One puzzle's text, as its [`Style`] would write it.
    pub fn text(&self, index: usize) -> [u8; 81] {
        let blank = self.blank(index);
        self.rows[index].map(|byte| if byte <= b'0' { blank } else { byte })
    }

    fn blank(&self, index: usize) -> u8 {
        let dotted = self.rows[index].iter().fold(false, |any, &byte| any | (byte == b'.'));
        if dotted { b'.' } else { b'0' }
    }

    /// One puzzle, parsed.
    pub fn entry(&self, index: usize) -> Entry {
        let line = self.line(index);
        let mut values = self.rows[index].to_vec();
        values.iter_mut().for_each(|byte| *byte = byte.saturating_sub(b'0'));
        let grid = Grid::from_values(Shape::NINE, values);
        let puzzle = grid.map(Puzzle::new).map_err(|error| BadPuzzle::new(line, error.to_string()));
        let mut style = Style::from(Format::Line);
        style.keep_blank(self.blank(index).into());
        Entry { puzzle, style, line, notes: vec![], row_lines: vec![] }
    }
}

fn plain_start(text: &[u8]) -> Option<(&[u8; 81], &[u8])> {
    text.split_first_chunk().filter(|(row, _)| is_plain(row))
}

/// Skips a row number or a short identifier before a puzzle.
fn after_index(text: &[u8]) -> Option<&[u8]> {
    let length = text.iter().take(16).take_while(|byte| byte.is_ascii_hexdigit()).count();
    (length > 0 && b",; \t".contains(text.get(length)?)).then(|| &text[length + 1..])
}

/// Written with no early exit, so that it compiles to a few vector instructions.
fn is_plain(row: &[u8; 81]) -> bool {
    let odd = |byte: u8| u8::from(byte.wrapping_sub(b'.') > b'9' - b'.') | u8::from(byte == b'/');
    row[..80].iter().fold(0, |any, &byte| any | odd(byte)) | odd(row[80]) == 0
}

/// Skips the end of a line. A full grid with more after it may be a solution before its puzzle.
fn next_line<'a>(row: &[u8; 81], tail: &'a [u8]) -> Option<&'a [u8]> {
    let end = match tail.first()? {
        b'\n' => return Some(&tail[1..]),
        b'\r' => 0,
        b' ' | b'\t' | b',' | b';' | b':' if row.iter().any(|&byte| byte <= b'0') => {
            memchr::memchr3(b'\n', b'\r', 0, tail)?
        }
        _ => return None,
    };
    match &tail[end..] {
        [b'\r', b'\n', rest @ ..] | [b'\n', rest @ ..] => Some(rest),
        [b'\r', _, ..] => Some(&tail[end + 1..]),
        _ => None,
    }
}

/// The field of a line that is long enough to be a puzzle, of the right length or not.
pub(super) fn field(line: &Rc<Passage>, options: &Options) -> Option<Cell> {
    if line.text.len() < 12 || is_comment(&line.text) || is_border(&line.text) {
        return None;
    }
    let symbols = options.symbols.as_ref();
    let declared = |c: char| symbols.is_some_and(|s| s.value(c.encode_utf8(&mut [0; 4])).is_some());
    let separates = |c: char| c.is_whitespace() || (",;:|=\"'`[]()".contains(c) && !declared(c));
    let is_long = |field: &&str| {
        field.len() >= 12
            && !field.contains(['/', '<'])
            && !field.chars().all(|c| "-_*+~#".contains(c) || ('─'..='╿').contains(&c))
            && !is_word(field, symbols)
    };
    let long = line.text.split(separates).filter(is_long).take(8);
    let mut fields: Vec<_> = long.map(|field| (field, field.chars().count())).collect();
    // Beside a field of just the right length, only near misses count: the rest are identifiers.
    let exact = fields.iter().map(|field| field.1).filter(|&n| size_of_grid(n).is_some()).max();
    fields.retain(|field| exact.is_none_or(|exact| field.1.abs_diff(exact) <= exact / 8));
    let blanks = |field: &str| field.chars().filter(|&c| c == '0' || is_blank_mark(c)).count();
    let is_puzzle = |(field, length): &&(&str, usize)| {
        blanks(field) > if *length > 81 { length.isqrt() } else { 0 }
    };
    let wanted = fields.iter().find(|field| is_puzzle(field) != options.answers);
    let (field, _) = wanted.or(fields.first())?;
    Some(Cell::new(*field, line, offset_in(&line.text, field)))
}

/// The cells of a line that might be a whole puzzle, and whether they are packed.
pub(super) fn cells(line: &Rc<Passage>, options: &Options) -> Option<(Vec<Cell>, bool)> {
    let row = Row::new(Rc::clone(line), options.symbols.as_ref());
    let many = row.kind == Kind::Cells && !row.packed && row.width() >= 16;
    let is_broken_up = |field: &Cell| {
        let whole = row.kind == Kind::Cells && row.packed && row.width() == 81;
        whole && size_of_grid(field.text.len()).is_none()
    };
    match field(line, options) {
        Some(field) if !many && !is_broken_up(&field) => Some((field.unpacked().collect(), true)),
        _ => (row.kind == Kind::Cells).then_some((row.cells, row.packed)),
    }
}

/// Whether the line at `source.at`, with its 16 or 36 cells, is a small puzzle and not one row of
/// a large one. It is a row if any line in its run needs more symbols than a small puzzle has.
pub(super) fn is_small_puzzle(source: &mut Source, width: usize, options: &Options) -> bool {
    let mut cursor = source.at;
    // Lines, in groups that gaps divide. The groups are one run if they could be a grid's bands.
    let mut groups = vec![vec![]];
    let mut count = 0;
    for _ in 0..4 * width {
        let Some(line) = source.line(&mut cursor).filter(|_| count < width) else { break };
        if let Some((cells, _)) = cells(&line, options) {
            if cells.len().abs_diff(width) > 2 {
                break;
            }
            groups.last_mut().into_iter().for_each(|group| group.push(cells.clone()));
            count += 1;
        } else if line.text.contains(char::is_alphanumeric) {
            break;
        } else {
            groups.push(vec![]);
        }
    }
    groups.retain(|group| !group.is_empty());
    if groups.iter().any(|group| group.len() > groups[0].len() + 1) {
        groups.truncate(1);
    }
    let run: Vec<_> = groups.iter().flatten().filter(|cells| cells.len() == width).collect();
    let is_small = |lines: &[&Vec<Cell>]| {
        let tally: Tally =
            lines.iter().copied().flatten().map(|cell| (&cell.text[..], 1)).collect();
        let misses = alphabet::guess(&tally, width.isqrt(), true).misses;
        // A mark that no alphabet has is a fault in a small puzzle, and no sign of a large one.
        misses.iter().all(|token| !token.contains(char::is_alphanumeric))
    };
    // A run too short for a large grid is small puzzles with a slip in one, if most of them fit.
    is_small(&run)
        || (count + 1 < width
            && 2 * run.chunks(1).filter(|line| is_small(line)).count() > run.len())
}

/// Reads cells that should be a whole puzzle.
pub(super) fn draft(mut cells: Vec<Cell>, packed: bool) -> Result<Draft, Box<BadPuzzle>> {
    if !packed && size_of_grid(cells.len() - 1).is_some() && cells[cells.len() - 1].text.is_empty()
    {
        cells.pop(); // After a closing comma.
    }
    let count = cells.len();
    if size_of_grid(count).is_none() {
        let sizes = (4..=MAX_SIZE).filter(|&size| super::is_size(size));
        let size = sizes.min_by_key(|size| (size * size).abs_diff(count)).unwrap_or(9);
        let message = format!("found {count} cells; expected {} for {size}×{size}", size * size);
        let (first, last) = (&cells[0], &cells[count - 1]);
        return Err(BadPuzzle::at(&first.passage, first.at..last.at + last.text.len(), message));
    }
    Ok(Draft { packed, ..Draft::new(cells, if packed { Format::Line } else { Format::Spaced }) })
}

/// The fault of a line that could be the start of a 9×9 puzzle, and is too long to be a date.
pub(super) fn cut_short(line: &Passage) -> Option<Box<BadPuzzle>> {
    let text = line.text.split_whitespace().next()?;
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let (dots, count) = (text.matches('.').count(), text.len());
    let is_start = digits > 0 && digits + dots == count && count >= if dots > 2 { 10 } else { 16 };
    is_start.then(|| BadPuzzle::in_line(line, format!("found {count} cells; expected 81 for 9×9")))
}

/// Whether a line starts with 81 digits and dots.
pub(super) fn starts_with_nine(line: &Passage) -> bool {
    plain_start(line.text.as_bytes()).is_some()
}

/// Reads 729 characters, nine to a cell, each its own digit or a blank.
pub(super) fn pencil_marks(text: &str, line: usize) -> Option<Entry> {
    let bytes = Some(text.as_bytes()).filter(|bytes| bytes.len() == 729)?;
    let mut marks = [Candidates::NONE; 81];
    for (at, &byte) in bytes.iter().enumerate() {
        let value = (at % 9) as u8 + 1;
        if byte == b'0' + value {
            marks[at / 9].insert(value);
        } else if !matches!(byte, b'.' | b'0') {
            return None;
        }
    }
    if marks == [Candidates::NONE; 81] {
        return None; // An empty 27×27 grid.
    }
    let clue = |marks: &Candidates| marks.iter().next().filter(|_| marks.len() == 1).unwrap_or(0);
    let clues = Grid::from_values(Shape::NINE, marks.iter().map(clue).collect()).ok()?;
    let mut puzzle = Puzzle::new(clues);
    for (cell, marks) in marks.into_iter().enumerate().filter(|(_, marks)| marks.len() != 1) {
        puzzle.set_marks(cell, marks);
    }
    Some(Entry {
        puzzle: Ok(puzzle),
        style: Format::Line.into(),
        line,
        notes: vec![],
        row_lines: vec![],
    })
}
