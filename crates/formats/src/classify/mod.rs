//! Stage 2: what a line is, from its own text alone.

mod code;
mod columns;
mod declaration;
mod fields;
mod prose;
mod row;

use std::borrow::Cow;
use std::sync::Arc;

use quadrille_sudoku::Symbols;

pub(crate) use self::code::Code;
pub(crate) use self::declaration::{Declaration, Map, Section};
pub(crate) use self::prose::{is_comment, is_word};
pub(crate) use self::row::{Layout, Row, are_labels};
use crate::format::Format;
use crate::options::Options;
use crate::passage::{Passage, Token};
use crate::text::{plain, whole_numbers};

/// Longer lines are not searched for cells.
pub(crate) const MAX_LINE: usize = 1 << 20;

/// What a line is.
#[derive(Debug)]
pub(crate) enum Class {
    Blank,
    /// A horizontal line of a frame, or one that points at a cell.
    Frame,
    Declaration(Declaration),
    /// A title, a comment or a credit.
    Prose,
    /// One to three numbers: a header, a cell with its place, or what is left of a row.
    Numbers(Vec<usize>),
    /// Dashes or the like, which are a border or a row of blanks: only the grid can say which.
    Dashes,
    /// Few enough cells to be a row.
    Cells,
    /// The cells of one whole puzzle, or of several.
    Puzzles(Vec<Row>),
    /// A puzzle in some program's notation.
    Code(Code, Token),
    Document(Language),
    Overlong,
}

/// A language whose text may run over many lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Json,
    Xml,
}

/// A line and what it is.
#[derive(Debug)]
pub(crate) struct Line {
    /// As it was written.
    pub raw: Arc<Passage>,
    pub class: Class,
    /// The line taken as a row, whatever its class, since a damaged row may look like anything.
    pub row: Row,
    /// The line taken as a row whose blanks are spaces, if it can be one.
    pub by_position: Option<Row>,
}

impl Line {
    /// Classifies a line. `symbols` are those declared, which may be words or marks.
    pub(crate) fn new(
        raw: Arc<Passage>,
        symbols: Option<&Symbols>,
        options: &Options,
        may_be_document: bool,
    ) -> Self {
        let language = language(&raw.text, options).filter(|_| may_be_document);
        if language.is_some() || raw.text.len() > MAX_LINE {
            let class = language.map_or(Class::Overlong, Class::Document);
            return Self { row: Row::empty(&raw), raw, class, by_position: None };
        }
        let text = plain(&raw.text);
        let text = match (whole_numbers(&text), &text) {
            (Cow::Borrowed(_), Cow::Borrowed(_)) => Arc::clone(&raw),
            (text, _) => Passage::new(raw.line, text),
        };
        let mut row = Row::new(&text, symbols);
        let class = class(&mut row, symbols, options);
        Self { raw, class, by_position: columns::by_position(&text), row }
    }

    /// Its text, with look-alike characters made plain.
    pub(crate) fn text(&self) -> &str {
        self.row.line.text.trim()
    }

    /// Whether it is prose that is marked as a comment.
    pub(crate) fn is_comment(&self) -> bool {
        matches!(self.class, Class::Prose) && is_comment(self.text())
    }
}

/// The language of the document that a line opens. A flat list is a row, and not a document.
fn language(text: &str, options: &Options) -> Option<Language> {
    use Format::{FPuzzles, Ipuz, Json, OpenSudoku};
    let text = text.trim_start();
    let value = text.strip_prefix("ipuz(").map_or(text, str::trim_start).as_bytes();
    let is_long = |string: &[u8]| string.iter().take(4).all(|&byte| byte != b'"');
    let is_json = match value.split_first().map(|(first, rest)| (first, rest.trim_ascii())) {
        Some((b'{', [] | [b'"', ..]) | (b'[', [] | [b'[' | b'{', ..])) => true,
        Some((b'[', _)) if options.from.is_some() => true,
        Some((b'[', [b'"', string @ ..])) => is_long(string),
        _ => false,
    };
    let is_xml = ["<?xml", "<opensudoku", "<game "].iter().any(|start| text.starts_with(start));
    if is_json && options.allows(&[Json, Ipuz, FPuzzles]) {
        Some(Language::Json)
    } else {
        (is_xml && options.allows(&[OpenSudoku])).then_some(Language::Xml)
    }
}

/// The class of a line that opens no document. If its cells are one field among others, the row
/// is narrowed to that field.
fn class(row: &mut Row, symbols: Option<&Symbols>, options: &Options) -> Class {
    let line = Arc::clone(&row.line);
    let text = line.text.trim();
    let is_table = matches!(row.layout, Layout::Delimited(_));
    if let Some(declaration) = Declaration::read(&line) {
        return Class::Declaration(declaration);
    } else if text.is_empty() && !is_table {
        return Class::Blank;
    } else if let Some(numbers) = numbers(text)
        && !is_table
    {
        return Class::Numbers(numbers);
    } else if let Some((code, token)) = Code::find(&line)
        && !is_comment(text)
    {
        return if code.is_allowed(options) { Class::Code(code, token) } else { Class::Prose };
    } else if prose::is_frame(text, symbols) {
        return Class::Frame;
    } else if prose::is_aside(text) || !options.allows_cells() {
        return Class::Prose;
    }
    let mut fields = fields::puzzles(row, symbols, options.answers);
    match fields.first().map(Row::width) {
        Some(width) if is_too_wide(width, true) => return Class::Puzzles(fields),
        Some(_) => *row = fields.swap_remove(0),
        None => {}
    }
    let is_dash =
        |cell: &Token| !cell.text().is_empty() && cell.text().chars().all(|c| "-_*+".contains(c));
    let dashes =
        row.cells.iter().all(is_dash) && !(is_table && row.layout != Layout::Delimited('|'));
    match row.width() {
        _ if row.is_prose => Class::Prose,
        0 if row.tag.is_empty() => Class::Frame,
        4..=36 if dashes => Class::Dashes,
        _ if dashes && row.tag.is_empty() => Class::Frame,
        _ if dashes => Class::Prose,
        ..=3 if !row.tag.is_empty() => Class::Prose,
        width if is_too_wide(width, row.layout == Layout::Packed) && !row.is_list_of_cells() => {
            Class::Puzzles(vec![row.clone()])
        }
        _ => Class::Cells,
    }
}

/// Whether so many cells must be meant as a whole puzzle. 49 is more likely a row of a 49×49.
fn is_too_wide(width: usize, packed: bool) -> bool {
    width > 50 || (packed && width > 40 && width != 49)
}

fn numbers(text: &str) -> Option<Vec<usize>> {
    let number = |token: &str| {
        let is_plain =
            token.len() < 3 || (token.len() == 3 && token == text && !token.starts_with('0'));
        token.parse().ok().filter(|_| is_plain && !token.starts_with('+'))
    };
    let tokens = text.split([' ', '\t', ',']).filter(|token| !token.is_empty());
    let numbers: Vec<_> = tokens.take(4).map(number).collect::<Option<_>>()?;
    (1..=3).contains(&numbers.len()).then_some(numbers)
}
