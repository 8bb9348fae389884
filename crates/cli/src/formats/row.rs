//! One line of text to its cells, with frames, brackets and tags dropped.

use std::rc::Rc;

use quadrille_sudoku::Symbols;

use super::MAX_SIZE;
use super::alphabet::is_blank;
use super::fault::{BadPuzzle, counted};
use super::prose::{is_border, is_comment, is_word};
use super::source::Passage;

/// No line is split into more cells than this, which is more than any puzzle has.
pub(super) const MAX_CELLS: usize = 5000;

/// A cell as it was written, and where.
#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub text: String,
    pub passage: Rc<Passage>,
    pub at: usize,
}

impl Cell {
    pub(super) fn new(text: impl Into<String>, passage: &Rc<Passage>, at: usize) -> Self {
        Self { text: text.into(), passage: Rc::clone(passage), at }
    }

    /// One cell for each character.
    pub(super) fn unpacked(&self) -> impl Iterator<Item = Self> {
        let cells = self.text.char_indices().take(MAX_CELLS);
        cells.map(|(at, c)| Self::new(c, &self.passage, self.at + at))
    }

    pub(super) fn fault(&self, message: impl AsRef<str>) -> Box<BadPuzzle> {
        BadPuzzle::at(&self.passage, self.at..self.at + self.text.len(), message)
    }
}

/// What a line looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Empty,
    /// A horizontal line of a frame.
    Border,
    /// Dashes or the like, which are a border or a row of blanks: only the grid can say which.
    Dashes,
    /// A title, a comment or a credit.
    Text,
    Cells,
}

#[derive(Debug)]
pub(super) struct Row {
    pub line: Rc<Passage>,
    pub kind: Kind,
    pub cells: Vec<Cell>,
    /// What follows the cells, such as `#1`.
    pub tag: Vec<Cell>,
    /// What separates the fields, if this is a row of a table, where an empty field is a cell.
    pub delimiter: Option<char>,
    /// Whether the cells are single characters with nothing between them.
    pub packed: bool,
    /// How many cells come before each inner vertical bar.
    pub bars: Vec<usize>,
}

impl Row {
    pub(super) fn new(line: Rc<Passage>, symbols: Option<&Symbols>) -> Self {
        let (cells, tag, bars) = (vec![], vec![], vec![]);
        let mut row =
            Self { line, kind: Kind::Text, cells, tag, delimiter: None, packed: false, bars };
        if is_border(&row.line.text) && !has_symbol(&row.line.text, symbols) {
            row.kind = Kind::Border;
        } else if !row.split_fields(symbols) && !row.split_columns() {
            row.split_tokens(symbols);
        }
        row
    }

    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn is_comment(&self) -> bool {
        self.kind == Kind::Text && is_comment(&self.line.text)
    }

    /// The fault of a row that should have had `size` cells.
    pub(super) fn wrong_width(&self, size: usize) -> Box<BadPuzzle> {
        let message = format!("expected {size} cells in this row, found {}", self.width());
        match self.cells.get(size) {
            Some(surplus) => surplus.fault(message).in_cell(size),
            None => BadPuzzle::in_line(&self.line, message),
        }
    }

    /// The fault of a grid that ends with this row, too soon.
    pub(super) fn too_few_rows(&self, size: usize, rows: usize) -> Box<BadPuzzle> {
        if rows == 1 {
            let message = format!(
                "found one row of {size} cells; expected a square grid, or a whole puzzle on a line"
            );
            return BadPuzzle::in_line(&self.line, message);
        }
        let found = counted(rows, "row");
        BadPuzzle::in_line(&self.line, format!("the grid ends after {found}; expected {size}"))
    }

    /// Reads the line as a row of CSV, pasted spreadsheet cells or Markdown, if it is one.
    fn split_fields(&mut self, symbols: Option<&Symbols>) -> bool {
        let text = &self.line.text;
        let count = |delimiter| text.matches(delimiter).count();
        let Some(delimiter) = ['|', '\t', ';', ','].into_iter().max_by_key(|&d| count(d)) else {
            return false;
        };
        if count(delimiter) < 3 || (list_start(text).is_some() && !has_symbol("[{(", symbols)) {
            return false;
        }
        let mut fields = fields(&self.line, delimiter);
        let used = || fields.iter().map(|field| &field.text[..]).filter(|text| !text.is_empty());
        let words = used().filter(|text| is_word(text, symbols)).count();
        let group = |text: &str| match delimiter {
            '|' => text.len() > 1 && !is_table_cell(text, symbols),
            '\t' => text.contains([' ', '|']) || (text.len() > 3 && used().count() == 1),
            _ => text.contains(' '),
        };
        if fields.len() < 4 || (words == 0 && used().any(group)) {
            return false;
        }
        let lone_title = used().count() == 1 && used().all(|t| !is_table_cell(t, symbols));
        let is_text = 2 * words > used().count() || lone_title;
        if delimiter == '|' && words > 0 && !is_text {
            return false;
        }
        self.kind = if is_text { Kind::Text } else { Kind::Cells };
        if let Some(last) = fields.last_mut()
            && let Some((cell, _tag)) = last.text.split_once(" #")
        {
            last.text = cell.trim().into();
        }
        self.cells = fields;
        self.delimiter = Some(delimiter);
        true
    }

    /// Reads the line by position, if it is framed and has spaces for blanks: `| 5 3   |   7   |`.
    fn split_columns(&mut self) -> bool {
        let inner = self.line.text.trim().strip_prefix('|').and_then(|text| text.strip_suffix('|'));
        let Some(inner) = inner.filter(|inner| inner.is_ascii() && inner.contains("   ")) else {
            return false;
        };
        let boxes: Vec<_> = inner.split('|').take(MAX_SIZE).collect();
        let length = boxes[0].len();
        let regular =
            |part: &&str| part.len() == length && part.bytes().step_by(2).all(|b| b == b' ');
        let only_clues = inner.bytes().all(|b| b.is_ascii_alphanumeric() || b" |".contains(&b));
        let size = length / 2 * boxes.len();
        if length < 5
            || length % 2 == 0
            || boxes.len() < 2
            || size > 9
            || !only_clues
            || !boxes.iter().all(regular)
        {
            return false;
        }
        for part in boxes {
            self.bars.extend(Some(self.cells.len()).filter(|&before| before > 0));
            let cell = |at: usize| {
                Cell::new(
                    part[at..=at].replace(' ', "_"),
                    &self.line,
                    offset_in(&self.line.text, part) + at,
                )
            };
            self.cells.extend((1..length).step_by(2).map(cell));
        }
        self.kind =
            if self.cells.iter().all(|cell| cell.text == "_") { Kind::Dashes } else { Kind::Cells };
        true
    }

    fn split_tokens(&mut self, symbols: Option<&Symbols>) {
        let (mut tokens, bars) = tokens(&self.line, symbols);
        if tokens.is_empty() {
            self.kind = if bars.is_empty() { Kind::Empty } else { Kind::Border };
            return;
        }
        // Between bars, `ABHK` is four cells and not a word.
        let framed = |at: usize| bars.len() > 1 && (bars.contains(&at) || bars.contains(&(at + 1)));
        let ends_cells = |(at, token): (usize, &Cell)| {
            let shouts =
                !token.text.contains(char::is_lowercase) && !token.text.contains(['#', '=']);
            is_word(&token.text, symbols) && !(shouts && framed(at))
        };
        let mut end = tokens.iter().enumerate().position(ends_cells).unwrap_or(tokens.len());
        if (2..4).contains(&end) && tokens[0].text.len() >= 9 && tokens[1].text.len() < 6 {
            end = 1; // A packed row and its rating.
        }
        self.tag = tokens.split_off(end);
        self.packed = is_packed(&tokens, symbols);
        for (at, token) in tokens.into_iter().enumerate() {
            if at > 0 && bars.binary_search(&at).is_ok() {
                self.bars.push(self.cells.len());
            }
            if !self.packed {
                self.push_unglued(token);
            } else if self.cells.len() < MAX_CELLS {
                self.cells.extend(token.unpacked());
            }
        }
        let dash = |cell: &Cell| cell.text.chars().all(|c| "-_*+".contains(c));
        let date = self.packed && self.cells.iter().any(|cell| cell.text == "/");
        self.kind = match self.width() {
            0 => Kind::Text,
            4..=MAX_SIZE if self.cells.iter().all(dash) => Kind::Dashes,
            _ if self.cells.iter().all(dash) && self.tag.is_empty() => Kind::Border,
            1 | 2 => Kind::Text,
            3 if !self.tag.is_empty() => Kind::Text,
            _ if date || self.cells.iter().all(dash) => Kind::Text,
            _ => Kind::Cells,
        };
    }

    /// Columns two characters wide glue a blank to the number after it, as in `.10`.
    fn push_unglued(&mut self, token: Cell) {
        if let [b'.', b'1'..=b'3', b'0'..=b'9'] = token.text.as_bytes() {
            self.cells.push(Cell::new(".", &token.passage, token.at));
            self.cells.push(Cell::new(&token.text[1..], &token.passage, token.at + 1));
        } else {
            self.cells.push(token);
        }
    }

    /// Makes the row `size` wide, if its tag was really cells or its numbers were glued together.
    pub(super) fn fit(&mut self, size: usize) -> bool {
        if self.width() >= size || self.delimiter.is_some() {
            return self.width() == size;
        }
        let all = || self.cells.iter().chain(&self.tag);
        let mut readings: Vec<Vec<Cell>> = vec![all().cloned().collect()];
        if self.packed {
            readings.push(all().flat_map(Cell::unpacked).take(size + 1).collect());
        } else if size > 9 {
            readings.push(self.cells.iter().flat_map(two_wide).take(size + 1).collect());
        }
        let Some(cells) = readings.into_iter().find(|cells| cells.len() == size) else {
            return false;
        };
        self.cells = cells;
        true
    }
}

/// Splits `91012` into `9`, `10` and `12`.
fn two_wide(token: &Cell) -> Vec<Cell> {
    let glued = |part: &[u8]| matches!(part, [_] | [b'1'..=b'3', b'0'..=b'9']);
    if !token.text.is_ascii() || !token.text.as_bytes().rchunks(2).all(glued) {
        return vec![token.clone()];
    }
    let ends = (2 - token.text.len() % 2..=token.text.len()).step_by(2);
    let cell = |end: usize| {
        let start = end.saturating_sub(2);
        Cell::new(&token.text[start..end], &token.passage, token.at + start)
    };
    ends.map(cell).collect()
}

/// The fields of a table's row, trimmed and unquoted.
fn fields(line: &Rc<Passage>, delimiter: char) -> Vec<Cell> {
    let mut text = &line.text[..];
    if delimiter == '|' {
        text = text.trim();
        text = text.strip_prefix('|').and_then(|text| text.strip_suffix('|')).unwrap_or(text);
    }
    // In a padded table, `||` is a heavy line and not an empty cell.
    let heavy = delimiter == '|' && text.contains("| ");
    let parts = text.split(delimiter).filter(|part| !(heavy && part.is_empty())).take(MAX_CELLS);
    let cell = |part: &str| Cell::new(part.trim(), line, offset_in(&line.text, part.trim()));
    let mut cells: Vec<_> = parts.map(cell).collect();
    if text.contains('"') && delimiter != '|' {
        let mut csv = csv::ReaderBuilder::new();
        csv.has_headers(false).delimiter(delimiter as u8);
        if let Some(Ok(record)) = csv.from_reader(text.as_bytes()).records().next() {
            cells.truncate(record.len());
            for (cell, field) in cells.iter_mut().zip(&record) {
                cell.at += usize::from(cell.text.starts_with('"'));
                cell.text = unquote(field.trim(), '"').into();
            }
        }
    }
    for cell in cells.iter_mut().filter(|cell| cell.text.starts_with('\'')) {
        cell.text = unquote(&cell.text, '\'').into();
    }
    cells
}

fn unquote(text: &str, quote: char) -> &str {
    text.strip_prefix(quote).and_then(|text| text.strip_suffix(quote)).map_or(text, str::trim)
}

/// Where `part`, a slice of `whole`, starts.
pub(super) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// Where a list literal starts, after any `grid = np.array(`.
fn list_start(text: &str) -> Option<usize> {
    let name = |c: char| c.is_alphanumeric() || "._ ".contains(c);
    let value = text.split_once('=').map_or(text, |(_, value)| value);
    let list = value.trim_start_matches(name);
    let list = if list.starts_with("[]") { list.trim_start_matches(['[', ']', ' ']) } else { list };
    if list.starts_with(['[', '{', '(']) && (value.len() < text.len() || list.starts_with("([")) {
        return Some(offset_in(text, list));
    }
    let list = text.trim_start();
    let list = list.strip_prefix("- ").filter(|list| list.contains(',')).unwrap_or(list);
    list.starts_with(['[', '{', '(']).then(|| offset_in(text, list))
}

/// The tokens of a line, and how many tokens come before each vertical bar.
fn tokens(line: &Rc<Passage>, symbols: Option<&Symbols>) -> (Vec<Cell>, Vec<usize>) {
    let slashed_rows =
        line.text.trim().len() == 89 && line.text.trim().split('/').all(|row| row.len() == 9);
    let separates = |c: char| {
        c.is_whitespace()
            || (c == '/' && slashed_rows)
            || ("|![]{}()\"',;`".contains(c) && !has_symbol(c.encode_utf8(&mut [0; 4]), symbols))
    };
    let start = list_start(&line.text).filter(|_| !has_symbol("[{(=", symbols));
    let mut rest = &line.text[start.unwrap_or(0)..];
    if !has_symbol(">", symbols) {
        rest = rest.trim_start_matches('>'); // Quoted in an email.
    }
    let (mut tokens, mut bars) = (Vec::new(), Vec::new());
    while let Some(first) = rest.chars().next().filter(|_| tokens.len() < MAX_CELLS) {
        let at = offset_in(&line.text, rest);
        let mut length = first.len_utf8();
        if !separates(first) {
            length = rest.find(separates).unwrap_or(rest.len());
            tokens.push(Cell::new(&rest[..length], line, at));
        } else if matches!(first, '|' | '!') && bars.last() != Some(&tokens.len()) {
            bars.push(tokens.len());
        } else if let Some(empty) =
            ["\"\"", "''", "\" \"", "' '"].iter().find(|e| rest.starts_with(**e))
            && line.text[..at].trim_end().ends_with([',', '[', '{', '('])
        {
            length = empty.len();
            tokens.push(Cell::new("", line, at));
        }
        rest = &rest[length..];
    }
    (tokens, bars)
}

/// Whether tokens are runs of cells, as in `003 020 600`, and not a cell each.
fn is_packed(tokens: &[Cell], symbols: Option<&Symbols>) -> bool {
    let texts = || tokens.iter().map(|token| &token.text[..]);
    if symbols.is_some_and(|symbols| symbols.iter().any(|name| name.chars().count() > 1)) {
        return false;
    }
    if tokens.len() < 4 {
        return true;
    }
    if texts().any(|text| text.contains(['<', '/'])) {
        return false;
    }
    let length = texts().map(|text| text.chars().count()).max().unwrap_or(0);
    let dots = |text: &str| text.len() > 2 && text.matches('.').count() > 1;
    let even = length > 2 && texts().all(|text| text.chars().count() == length);
    let decimal = |text: &str| text.ends_with(".0") && text.starts_with(char::is_numeric);
    // Pencil marks are in order, and draw on no more symbols than the row has cells.
    let marks = || {
        let mut all: Vec<char> = texts().flat_map(str::chars).collect();
        all.sort_unstable();
        all.dedup();
        all.len() <= tokens.len() && texts().all(|text| text.chars().is_sorted_by(|a, b| a < b))
    };
    let starred = |text: &str| matches!(text.as_bytes(), [b'*', b'1'..=b'9', b'*']);
    let single = |text: &str| decimal(text) || starred(text) || text.eq_ignore_ascii_case("nan");
    texts().any(dots) || (even && !marks() && !texts().all(single))
}

fn is_table_cell(text: &str, symbols: Option<&Symbols>) -> bool {
    let text = text.trim_matches(['*', '`', '\'']);
    let text = text.strip_suffix(".0").or(text.strip_suffix(",0")).unwrap_or(text);
    let number = text.len() == 2 && text.bytes().all(|b| b.is_ascii_digit());
    let blank = is_blank(text) && !text.starts_with("..");
    text.chars().count() < 2 || number || blank || symbols.is_some_and(|s| s.value(text).is_some())
}

fn has_symbol(text: &str, symbols: Option<&Symbols>) -> bool {
    symbols.is_some_and(|symbols| symbols.iter().any(|name| name.contains(|c| text.contains(c))))
}
