//! The short cut for large collections: lines of 81 digits and dots, passed on as bytes.
//!
//! It takes only lines that the four stages would read as just that puzzle.

use quadrille_sudoku::{Extras, Grid, Puzzle, Shape};

use crate::decode::Decoder;
use crate::entry::Entry;
use crate::format::{Format, Style};
use crate::heading::Columns;
use crate::passage::Passage;

/// Consecutive lines that each hold a classic 9×9 puzzle in 81 digits and dots.
#[derive(Debug)]
pub struct NineLines {
    first_line: usize,
    rows: Vec<[u8; 81]>,
    /// If any line has other fields, the text of all the lines. Then, for each such line: its
    /// index, where it starts in that text, and where its cells start.
    text: Vec<u8>,
    with_fields: Vec<[usize; 3]>,
    columns: Columns,
}

impl NineLines {
    /// Takes up to `most` such lines, from the input that has already been read.
    pub(crate) fn take(decoder: &mut Decoder, most: usize, columns: &Columns) -> Option<Self> {
        let all = decoder.buffered();
        let (mut rest, mut rows, mut with_fields) = (all, Vec::new(), Vec::new());
        let mut line = plain_line(rest, columns);
        while rows.len() < most
            && let Some((row, tail, next)) = line
        {
            // What follows a line may be about it, so the last of a run is left for the splitter.
            line = plain_line(next, columns);
            if line.is_none() && !Self::are_next(next, columns) {
                break;
            }
            if rows.is_empty() {
                rows.reserve(most.min(all.len() / 82));
            }
            if rest.len() - tail.len() > 81 || !matches!(tail[0], b'\n' | b'\r') {
                with_fields.push([rows.len(), all.len() - rest.len(), all.len() - tail.len() - 81]);
            }
            rows.push(*row);
            rest = next;
        }
        let (first_line, length) = (decoder.line, all.len() - rest.len());
        let text = if with_fields.is_empty() { Vec::new() } else { all[..length].to_vec() };
        decoder.consume(length, rows.len());
        (!rows.is_empty()).then(|| Self {
            first_line,
            rows,
            text,
            with_fields,
            columns: columns.clone(),
        })
    }

    /// Whether such a line comes next in a text, after any empty lines.
    pub(crate) fn are_next(text: &[u8], columns: &Columns) -> bool {
        plain_line(text.trim_ascii_start(), columns).is_some()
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
    ///
    /// # Panics
    /// If there are not so many puzzles.
    pub fn text(&self, index: usize) -> [u8; 81] {
        let blank = self.blank(index);
        self.rows[index].map(|byte| if byte <= b'0' { blank } else { byte })
    }

    fn blank(&self, index: usize) -> u8 {
        let dotted = self.rows[index].iter().fold(false, |any, &byte| any | (byte == b'.'));
        if dotted { b'.' } else { b'0' }
    }

    /// One puzzle, parsed.
    ///
    /// # Panics
    /// If there are not so many puzzles.
    pub fn entry(&self, index: usize) -> Entry {
        let values = self.rows[index].map(|byte| byte.saturating_sub(b'0'));
        let grid = Grid::from_values(Shape::NINE, values.into()).expect("they are 81 digits");
        let style = Style::from(Format::Line).with_blank(self.blank(index).into());
        let mut entry = Entry::new(Puzzle::new(grid), style, self.line(index));
        if let Ok(at) = self.with_fields.binary_search_by_key(&index, |[index, ..]| *index) {
            let [_, start, cells] = self.with_fields[at];
            let rest = &self.text[start..];
            let end = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            let (line, cells) = (String::from_utf8_lossy(&rest[..end]), cells - start);
            entry.tags = self.columns.tags(&line, cells..cells + 81, 81);
            let stored = stored_solution(&rest[cells + 81..end]);
            let values = stored.map(|grid| grid.iter().map(|byte| byte - b'0').collect());
            let solution = values.and_then(|values| Grid::from_values(Shape::NINE, values).ok());
            let extras = Extras { solution, ..Extras::default() };
            entry.puzzle = entry.puzzle.map(|puzzle| puzzle.with_extras(extras));
            entry.lines.push(Passage::new(entry.line, line));
        }
        entry
    }
}

/// The cells of the first line of a text, what follows them, and the text after the line.
#[inline(always)]
fn plain_line<'a>(text: &'a [u8], columns: &Columns) -> Option<(&'a [u8; 81], &'a [u8], &'a [u8])> {
    let (row, tail) = plain_start(text).or_else(|| plain_start(after_index(text)?))?;
    // In a map of regions the last cell equals the cell to its left or the one above, which a clue
    // never does. So this tells a map from a puzzle.
    if (row[80] > b'0') & ((row[80] == row[79]) | (row[80] == row[71])) {
        return None;
    }
    let end = match tail.first()? {
        b'\n' => return Some((row, tail, &tail[1..])),
        b'\r' => 0,
        b' ' | b'\t' | b',' | b';' | b':' => memchr::memchr3(b'\n', b'\r', 0, tail)?,
        _ => return None,
    };
    let next = match &tail[end..] {
        [b'\r', b'\n', rest @ ..] | [b'\n', rest @ ..] => rest,
        [b'\r', _, ..] => &tail[end + 1..],
        _ => return None,
    };
    let cells_end = text.len() - tail.len();
    (end == 0 || is_idle(row, &text[..cells_end + end], cells_end, columns))
        .then_some((row, tail, next))
}

/// The grid that stands right after a puzzle, and the fields after that.
fn second_grid(fields: &[u8]) -> Option<(&[u8; 81], &[u8])> {
    (1..fields.len().min(6)).find_map(|at| plain_start(&fields[at..]))
}

fn stored_solution(fields: &[u8]) -> Option<&[u8; 81]> {
    second_grid(fields).map(|(grid, _)| grid).filter(|grid| grid.iter().all(|&byte| byte > b'0'))
}

fn plain_start(text: &[u8]) -> Option<(&[u8; 81], &[u8])> {
    text.split_first_chunk().filter(|(row, _)| is_plain(row))
}

/// Skips a row number or a short identifier before a puzzle.
fn after_index(text: &[u8]) -> Option<&[u8]> {
    let length = text.iter().take(15).take_while(|byte| byte.is_ascii_hexdigit()).count();
    (length > 0 && b",; \t".contains(text.get(length)?)).then(|| &text[length + 1..])
}

/// Written with no early exit, so that it compiles to a few vector instructions.
fn is_plain(row: &[u8; 81]) -> bool {
    let odd = |byte: u8| u8::from(byte.wrapping_sub(b'.') > b'9' - b'.') | u8::from(byte == b'/');
    row[..80].iter().fold(0, |any, &byte| any | odd(byte)) | odd(row[80]) == 0
}

/// Whether the fields after a puzzle hold no other puzzle and nothing that bears on the rules. A
/// full grid with more after it may be a solution before its puzzle.
fn is_idle(row: &[u8; 81], line: &[u8], cells_end: usize, columns: &Columns) -> bool {
    let keeps_clues = |grid: &[u8; 81]| {
        row.iter().zip(grid).fold(true, |all, (&clue, &cell)| all & (clue <= b'0' || clue == cell))
    };
    let fields = &line[cells_end..];
    let solution = second_grid(fields).filter(|(grid, _)| keeps_clues(grid));
    let rest = solution.map_or(fields, |(_, rest)| rest);
    let is_harmless =
        |line| columns.remarks(&Passage::new(0, line), cells_end - 81..cells_end, 81).is_empty();
    row.iter().any(|&byte| byte <= b'0')
        && rest.len() < 70
        && (rest.iter().all(|&byte| byte < b'A') || str::from_utf8(line).is_ok_and(is_harmless))
}
