//! What is wrong with a piece of input, and where.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::source::{Passage, count_lines};

/// Text that should have been a puzzle. It displays as `line 9, cell 2: what was expected`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BadPuzzle {
    /// The line of the fault, from 1.
    pub line: usize,
    /// The faulty cell's place in its row, from 1.
    pub cell: Option<usize>,
    /// What was found and what was expected. Holds no control characters.
    pub message: String,
    /// What would help, such as a flag.
    pub help: Option<String>,
    /// The faulty line, or the part of it around the fault. Not escaped.
    pub excerpt: String,
    /// The bytes of `excerpt` to point at.
    pub span: Range<usize>,
    /// The original text of the whole puzzle. Not escaped.
    pub text: String,
}

/// How many bytes of a line are shown on each side of a fault.
const CONTEXT: usize = 90;

impl BadPuzzle {
    pub(super) fn new(line: usize, message: impl AsRef<str>) -> Box<Self> {
        Box::new(Self { line, message: escape(message.as_ref()).into(), ..Self::default() })
    }

    /// A fault at the bytes `span` of a passage.
    pub(super) fn at(passage: &Passage, span: Range<usize>, message: impl AsRef<str>) -> Box<Self> {
        let text = &passage.text;
        let floor = |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at));
        let floor = |at| floor(at).unwrap_or(0);
        let start = floor(span.start);
        let mut from = floor(start.saturating_sub(CONTEXT));
        from += text[from..start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let mut to = floor(start + CONTEXT);
        to = text[start..to].find(['\n', '\r']).map_or(to, |at| start + at);

        let mut bad = Self::new(passage.line + count_lines(&text.as_bytes()[..start]), message);
        bad.excerpt = text[from..to].into();
        bad.span = start - from..floor(span.end).clamp(start, to) - from;
        bad
    }

    /// A fault in a line as a whole.
    pub(super) fn in_line(line: &Passage, message: impl AsRef<str>) -> Box<Self> {
        let indent = line.text.len() - line.text.trim_start().len();
        Self::at(line, indent..line.text.trim_end().len(), message)
    }

    pub(super) fn other_rules(line: usize, rules: &str) -> Box<Self> {
        Self::new(line, format!("this puzzle has {rules} rules; only classic Sudoku is supported"))
    }

    pub(super) fn in_cell(mut self: Box<Self>, cell: usize) -> Box<Self> {
        self.cell = Some(cell + 1);
        self
    }

    pub(super) fn help(mut self: Box<Self>, help: impl Into<String>) -> Box<Self> {
        self.help = Some(help.into());
        self
    }
}

impl fmt::Display for BadPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if let Some(cell) = self.cell {
            write!(f, ", cell {cell}")?;
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for BadPuzzle {}

/// Makes one line of anybody's text safe for a terminal: control characters (other than tab) and
/// those that reorder text are spelled out, as in `\u{1b}`.
pub fn escape(text: &str) -> Cow<'_, str> {
    let acts = |c: char| {
        (c.is_control() && c != '\t')
            || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(acts) {
        return text.into();
    }
    let mut safe = String::new();
    for c in text.chars() {
        if acts(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe.into()
}

/// A token in quotes, cut short if it is long.
pub(super) fn quoted(token: &str) -> String {
    match token.char_indices().nth(20) {
        Some((end, _)) => format!("'{}…'", &token[..end]),
        None => format!("'{token}'"),
    }
}

/// `1 row`, `2 rows`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
