//! One line of text to its cells, with frames, brackets and tags dropped.

use std::borrow::Cow;
use std::sync::Arc;

use quadrille_sudoku::Symbols;

use super::prose::{has_symbol, is_word};
use crate::alphabet::is_blank;
use crate::fault::{Fault, Problem};
use crate::passage::{MAX_CELLS, Passage, Token};
use crate::text::{csv_fields, offset_in, unquote};

/// What lies between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Nothing: each cell is one character.
    Packed,
    Spaced,
    /// This character, in a table, where an empty field is a cell.
    Delimited(char),
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub line: Arc<Passage>,
    pub cells: Vec<Token>,
    /// What follows the cells, such as `#1`.
    pub tag: Vec<Token>,
    pub layout: Layout,
    /// How many cells come before each inner vertical bar.
    pub bars: Vec<usize>,
    /// Whether it is a row of a table that holds words.
    pub is_prose: bool,
}

impl Row {
    pub(crate) fn empty(line: &Arc<Passage>) -> Self {
        Self {
            line: Arc::clone(line),
            cells: Vec::new(),
            tag: Vec::new(),
            layout: Layout::Packed,
            bars: Vec::new(),
            is_prose: false,
        }
    }

    pub(crate) fn new(line: &Arc<Passage>, symbols: Option<&Symbols>) -> Self {
        Self::delimited(line, symbols).unwrap_or_else(|| Self::undelimited(line, symbols))
    }

    pub(crate) fn width(&self) -> usize {
        self.cells.len()
    }

    /// Whether every field is empty.
    pub(crate) fn is_empty(&self) -> bool {
        self.cells.iter().all(|cell| cell.text().is_empty())
    }

    /// Whether it is many cells with their places, as in `113 167 176`, and not the 27 groups of
    /// a grid.
    pub(crate) fn is_list_of_cells(&self) -> bool {
        let is_triple =
            |word: &&str| matches!(word.as_bytes(), [b'0'..=b'9', b'0'..=b'9', b'1'..=b'9']);
        let words: Vec<_> =
            self.line.text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let is_in_order = words.is_sorted_by(|a, b| a.get(..2) < b.get(..2));
        words.iter().all(is_triple)
            && words.len() > 3
            && (is_in_order || (words.len() > 12 && words.len() != 27))
    }

    /// The fault of a row that should have had `size` cells.
    pub(crate) fn wrong_width(&self, size: usize) -> Box<Fault> {
        let problem = Problem::RowWidth { expected: size, found: self.width() };
        match self.cells.get(size) {
            Some(surplus) => surplus.fault(problem).in_cell(size),
            None => self.line.fault(problem),
        }
    }

    /// The row, made `size` wide if its tag was really cells or its numbers were glued together.
    pub(crate) fn fitted(&self, size: usize) -> Self {
        if self.width() >= size || matches!(self.layout, Layout::Delimited(_)) {
            return self.clone();
        }
        let all = || self.cells.iter().chain(&self.tag);
        let mut readings = vec![(all().cloned().collect::<Vec<_>>(), Layout::Spaced)];
        if self.layout == Layout::Packed {
            readings.push((all().flat_map(Token::unpacked).take(size + 1).collect(), self.layout));
        } else if size > 9 {
            readings
                .push((self.cells.iter().flat_map(two_wide).take(size + 1).collect(), self.layout));
        }
        match readings.into_iter().find(|(cells, _)| cells.len() == size) {
            Some((cells, layout)) => Self { cells, layout, tag: vec![], ..self.clone() },
            None => self.clone(),
        }
    }

    /// Reads the line as a row of CSV, pasted spreadsheet cells, Markdown or LaTeX, if it is one.
    fn delimited(line: &Arc<Passage>, symbols: Option<&Symbols>) -> Option<Self> {
        let text = &line.text;
        let count = |delimiter| text.matches(delimiter).count();
        let delimiter = ['&', '|', '\t', ';', ','].into_iter().max_by_key(|&each| count(each))?;
        let is_list = list_start(text).is_some() && !has_symbol("[{(", symbols);
        if count(delimiter) < 3 || is_list || (delimiter == '&' && has_symbol("&", symbols)) {
            return None;
        }
        let mut cells = fields(line, delimiter);
        let used = || cells.iter().map(Token::text).filter(|text| !text.is_empty());
        let words = used().filter(|text| is_word(text, symbols)).count();
        let is_group = |text: &str| match delimiter {
            '|' | '&' => text.len() > 1 && !is_table_cell(text, symbols),
            '\t' => text.contains([' ', '|']) || (text.len() > 3 && used().count() == 1),
            _ => text.contains(' '),
        };
        let is_lone_title = used().count() == 1 && used().all(|text| !is_table_cell(text, symbols));
        let is_prose = 2 * words > used().count() || is_lone_title;
        let has_spaced_group = delimiter == '|'
            && used().any(|text| text.contains("  ") || text.matches(' ').count() > 2);
        let is_framed = delimiter == '|' && ((words > 0 && !is_prose) || has_spaced_group);
        if cells.len() < 4 || (words == 0 && used().any(is_group)) || is_framed {
            return None;
        }
        if let Some(last) = cells.last_mut()
            && let Some((cell, _tag)) = last.text().split_once(" #")
        {
            *last = last.part(cell.trim());
        }
        Some(Self { cells, layout: Layout::Delimited(delimiter), is_prose, ..Self::empty(line) })
    }

    fn undelimited(line: &Arc<Passage>, symbols: Option<&Symbols>) -> Self {
        let (mut tokens, bars) = tokens(line, symbols);
        // Between bars, `ABHK` is four cells and `a12#` is annotated pencil marks: not words.
        let is_framed =
            |at: usize| bars.len() > 1 && (bars.contains(&at) || bars.contains(&(at + 1)));
        let is_enclosed = |at: usize| bars.len() > 1 && bars[0] <= at && at < bars[bars.len() - 1];
        let ends_cells = |(at, token): (usize, &Token)| {
            let text = token.text();
            let shouts = !text.contains(char::is_lowercase) && !text.contains(['#', '=']);
            let is_marks = text.contains(char::is_numeric) && is_enclosed(at);
            is_word(text, symbols) && !(shouts && is_framed(at)) && !is_marks
        };
        let mut end = tokens.iter().enumerate().position(ends_cells).unwrap_or(tokens.len());
        if (2..4).contains(&end) && tokens[0].text().len() >= 9 && tokens[1].text().len() < 6 {
            end = 1; // A packed row and its rating.
        } else if let [0, .., before, last] = bars[..]
            && end == last + 1
            && last - before > 1
        {
            end = last; // A label after a closed frame.
        }
        let mut row = Self { tag: tokens.split_off(end), ..Self::empty(line) };
        row.layout = if is_packed(&tokens, symbols) { Layout::Packed } else { Layout::Spaced };
        for (at, token) in tokens.into_iter().enumerate() {
            if at > 0 && bars.binary_search(&at).is_ok() {
                row.bars.push(row.cells.len());
            }
            match (row.layout, token.text().as_bytes()) {
                (Layout::Packed, _) if row.width() < MAX_CELLS => {
                    row.cells.extend(token.unpacked())
                }
                (Layout::Packed, _) => {}
                // Columns two characters wide glue a blank to the number after it, as in `.10`.
                (_, [b'.', b'1'..=b'3', b'0'..=b'9']) => row.cells.extend(two_wide(&token)),
                _ => row.cells.push(token),
            }
        }
        row
    }
}

/// Splits `91012` into `9`, `10` and `12`.
fn two_wide(token: &Token) -> Vec<Token> {
    let text = token.text();
    let is_cell = |part: &[u8]| matches!(part, [_] | [b'1'..=b'3', b'0'..=b'9']);
    if !text.is_ascii() || !text.as_bytes().rchunks(2).all(is_cell) {
        return vec![token.clone()];
    }
    let ends = (2 - text.len() % 2..=text.len()).step_by(2);
    ends.map(|end| token.part(&text[end.saturating_sub(2)..end])).collect()
}

/// The fields of a table's row, trimmed and unquoted.
fn fields(line: &Arc<Passage>, delimiter: char) -> Vec<Token> {
    let mut text = &line.text[..];
    if delimiter == '|' {
        // LaTeX's sudoku package ends each row with a full stop.
        text = text.trim().strip_suffix("|.").map_or(text.trim(), |rest| {
            if rest.starts_with('|') { &text.trim()[..=rest.len()] } else { text.trim() }
        });
        text = text.strip_prefix('|').and_then(|text| text.strip_suffix('|')).unwrap_or(text);
    } else if delimiter == '&' {
        text = text.split("\\\\").next().unwrap_or(text).trim_start().trim_start_matches("\\hline");
    }
    // In a padded table, `||` is a heavy line and not an empty cell.
    let is_padded = delimiter == '|' && text.split('|').any(|part| part.len() > 2);
    let mut cells: Vec<Token> = if delimiter == '|' {
        let parts = text.split('|').filter(|part| !(is_padded && part.is_empty()));
        parts.take(MAX_CELLS).map(|part| Token::new(line, part.trim())).collect()
    } else {
        let cell = |(part, field): (&str, Cow<str>)| match field == part {
            true => Token::new(line, part),
            false => Token::new(line, part).spelled(field),
        };
        csv_fields(text, delimiter).into_iter().map(cell).collect()
    };
    for cell in cells.iter_mut().filter(|cell| cell.text().starts_with('\'')) {
        *cell = cell.part(unquote(cell.text(), '\''));
    }
    cells
}

fn is_table_cell(text: &str, symbols: Option<&Symbols>) -> bool {
    let text = text.trim_matches(['*', '`', '\'']);
    let text = text.strip_suffix(".0").or(text.strip_suffix(",0")).unwrap_or(text);
    let number = text.len() == 2 && text.bytes().all(|b| b.is_ascii_digit());
    let blank = is_blank(text) && !text.starts_with("..");
    text.chars().count() < 2 || number || blank || symbols.is_some_and(|s| s.value(text).is_some())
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
fn tokens(line: &Arc<Passage>, symbols: Option<&Symbols>) -> (Vec<Token>, Vec<usize>) {
    let separates = |c: char| {
        c.is_whitespace()
            || ("|![]{}()\"',;`".contains(c) && !has_symbol(c.encode_utf8(&mut [0; 4]), symbols))
    };
    let start = list_start(&line.text).filter(|_| !has_symbol("[{(=", symbols));
    let mut rest = &line.text[start.unwrap_or(0)..];
    if !has_symbol(">", symbols) {
        rest = rest.trim_start_matches('>'); // Quoted in an email.
    }
    let (mut tokens, mut bars) = (Vec::new(), Vec::new());
    while let Some(first) = rest.chars().next()
        && tokens.len() < MAX_CELLS
    {
        let mut length = first.len_utf8();
        if !separates(first) {
            length = rest.find(separates).unwrap_or(rest.len());
            tokens.push(Token::new(line, &rest[..length]));
        } else if matches!(first, '|' | '!') && bars.last() != Some(&tokens.len()) {
            bars.push(tokens.len());
        } else if let Some(empty) =
            ["\"\"", "''", "\" \"", "' '"].iter().find(|empty| rest.starts_with(**empty))
            && line.text[..offset_in(&line.text, rest)].trim_end().ends_with([',', '[', '{', '('])
        {
            length = empty.len();
            tokens.push(Token::new(line, &rest[..0]));
        }
        rest = &rest[length..];
    }
    (tokens, bars)
}

/// Whether tokens are runs of cells, as in `003 020 600`, and not a cell each.
fn is_packed(tokens: &[Token], symbols: Option<&Symbols>) -> bool {
    let texts = || tokens.iter().map(Token::text);
    let is_long_symbol = |text: &str| {
        text.chars().count() > 1 && symbols.is_some_and(|all| all.value(text).is_some())
    };
    if texts().any(is_long_symbol) {
        return false;
    } else if tokens.len() < 4 {
        return true;
    } else if texts().any(|text| text.contains('<') || (text.contains('/') && !text.contains('.')))
    {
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
    let single = |text: &str| {
        decimal(text) || starred(text) || (is_blank(text) && text.starts_with(char::is_alphabetic))
    };
    texts().any(dots) || (even && !marks() && !texts().all(single))
}

/// Whether cells count up from `0`, `1` or `A`, with or without a prefix such as `r`.
pub(crate) fn are_labels<'a>(cells: impl IntoIterator<Item = &'a Token>) -> bool {
    const A: usize = 100;
    let number = |cell: &Token| match cell.text().trim_end_matches(':') {
        letter if letter.len() == 1 && letter.starts_with(char::is_alphabetic) => {
            Some(A + usize::from(letter.as_bytes()[0].to_ascii_uppercase() - b'A'))
        }
        text => text.trim_start_matches(char::is_alphabetic).parse::<u16>().ok().map(usize::from),
    };
    let numbers: Option<Vec<usize>> = cells.into_iter().map(number).collect();
    let Some(mut numbers) = numbers.filter(|numbers| numbers.len() >= 4) else { return false };
    if numbers.ends_with(&[A + 7, A + 9]) {
        numbers.pop(); // Forums go from H to J.
    }
    matches!(numbers[0], 0 | 1 | A)
        && (numbers[0]..).zip(&numbers).all(|(own, &number)| own == number)
}
