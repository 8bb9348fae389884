//! JSON, XML and other texts of many lines: where a document ends, even if it was cut short.

use serde::de::IgnoredAny;

use super::chunk::{Body, Found};
use super::window::{MAX_AHEAD, Window};
use crate::classify::{Code, Language, Line};
use crate::fault::{Fault, MAX_DOCUMENT, too_large};
use crate::format::Format;
use crate::passage::{Passage, Token};

/// Takes the document that starts the window.
pub(super) fn split(window: &mut Window, language: Language) -> Found {
    let first = window.raw(0).map_or(0, |line| line.line);
    let (mut text, mut lines) = (String::new(), Vec::new());
    let (mut json, mut xml) = (Brackets::default(), Tags::default());
    while let Some(line) = window.raw(0) {
        let state = match language {
            Language::Json => json.scan(&line.text),
            Language::Xml => xml.scan(&line.text),
        };
        if state == State::Abandoned && !text.is_empty() {
            break;
        }
        window.pop();
        text.extend([&line.text, "\n"]);
        if lines.len() < MAX_AHEAD {
            lines.push(line);
        }
        if text.len() > MAX_DOCUMENT {
            window.clear();
            window.decoder.refuse::<()>(first, too_large("document"));
        }
        if state == State::Closed {
            break;
        }
    }
    if window.decoder.trouble.is_some() && window.is_empty() && (json.depth > 0 || xml.is_open) {
        return Found::Nothing(0); // The trouble is the fault.
    }
    // Python, C and the like write lists much as JSON does, and those are read as rows.
    let is_literal = language == Language::Json
        && window.options.from.is_none()
        && lines.len() < MAX_AHEAD
        && !json.has_key
        && json.deepest < 4
        && serde_json::Deserializer::from_str(&text)
            .into_iter::<IgnoredAny>()
            .next()
            .is_none_or(|value| value.is_err());
    if is_literal {
        window.put_back(lines);
        return Found::Nothing(0);
    }
    if language == Language::Json && serde_json::from_str::<IgnoredAny>(&text).is_err() {
        text = strict_json(&text);
    }
    Found::one(Body::Document(language, Passage::new(first, text)), 0)
}

/// Rewrites what Python and JavaScript allow beyond JSON, and moves nothing: `NaN`, which is a
/// blank, and a comma before a closing bracket.
fn strict_json(text: &str) -> String {
    let (mut strict, mut rest) = (String::with_capacity(text.len()), text);
    let (mut quoted, mut escaped) = (false, false);
    while let Some(first) = rest.chars().next() {
        let (own, after) = rest.split_at(first.len_utf8());
        let written = match first {
            'N' if !quoted && rest.starts_with("NaN") => "\".\"",
            ',' if !quoted && after.trim_start().starts_with([']', '}']) => " ",
            _ => own,
        };
        quoted ^= first == '"' && !escaped;
        escaped = first == '\\' && !escaped;
        strict += written;
        rest = &rest[written.len()..];
    }
    strict
}

/// What a line does to a document.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    Closed,
    /// The line is not part of it: the document was cut short.
    Abandoned,
}

#[derive(Default)]
struct Brackets {
    depth: usize,
    deepest: usize,
    /// The bracket that opened the document, and the last byte that was not white space.
    first: u8,
    last: u8,
    /// The lines that hold anything. A record of JSON Lines has one.
    lines: usize,
    has_key: bool,
    is_after_gap: bool,
}

impl Brackets {
    fn scan(&mut self, line: &str) -> State {
        // A line that cannot continue the JSON above it starts another entry.
        let (text, is_in_record) =
            (line.trim_start(), self.first == b'{' && self.lines == 1 && self.has_key);
        let starts_value = line.starts_with('{') && (is_in_record || !b",:[".contains(&self.last));
        let is_scalar = ["true", "false", "null", "NaN"].iter().any(|word| text.starts_with(word));
        let is_text = text.starts_with(['.', '<', '|', '+', '#'])
            || (self.has_key && line.starts_with(char::is_alphabetic) && !is_scalar)
            || (is_in_record
                && (self.is_after_gap || !line.starts_with([' ', '\t', '"', '[', ']', '}'])));
        self.is_after_gap = text.is_empty();
        if text.is_empty() {
            return State::Open;
        } else if self.depth > 0 && (starts_value || is_text) {
            return State::Abandoned;
        }
        self.has_key |= line.contains("\":");
        let (mut quoted, mut escaped) = (false, false);
        for byte in line.bytes().filter(|byte| !byte.is_ascii_whitespace()) {
            match byte {
                _ if escaped => escaped = false,
                b'\\' => escaped = quoted,
                b'"' => quoted = !quoted,
                b'[' | b'{' if !quoted => {
                    self.first = if self.depth == 0 { byte } else { self.first };
                    self.depth += 1;
                }
                b']' | b'}' if !quoted => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            (self.last, self.deepest) = (byte, self.deepest.max(self.depth));
        }
        self.lines += 1;
        // No string spans lines, so one that is still open on a record's own line was cut short.
        let is_torn = quoted && self.lines == 1;
        if self.depth == 0 || is_torn { State::Closed } else { State::Open }
    }
}

#[derive(Default)]
struct Tags {
    /// The name of the root element, once it has begun.
    root: Option<String>,
    is_open: bool,
    /// Whether the last line ended between tags.
    is_between: bool,
}

impl Tags {
    fn scan(&mut self, line: &str) -> State {
        let text = line.trim();
        let starts_another = self.root.is_some()
            && ["<?xml", "<opensudoku"].iter().any(|start| text.starts_with(start));
        let is_text = self.is_between
            && !line.starts_with([' ', '\t', '<'])
            && text.starts_with(['.', '{', '|', '+']);
        if starts_another || is_text {
            return State::Abandoned;
        }
        self.is_between = text.is_empty() && self.is_between || text.ends_with("/>");
        if self.root.is_none() {
            let tag = text.split('<').skip(1).find(|tag| tag.starts_with(char::is_alphabetic));
            self.root = tag.and_then(|tag| tag.split([' ', '>', '/']).next()).map(String::from);
        }
        self.is_open = !self
            .root
            .as_ref()
            .is_some_and(|root| root == "game" || text.contains(&format!("</{root}")));
        if self.is_open { State::Open } else { State::Closed }
    }
}

/// The Interactive Sudoku Solver's items, from the `first` line up to an empty one or a second
/// `Shape`. That notation ignores white space, so a line may end in the middle of an item.
pub(super) fn iss_items(window: &mut Window, first: &Line) -> Found {
    let (mut text, mut end) = (first.raw.text.clone(), 1);
    let (mut length, mut index) = (text.len(), 1);
    while let Some(line) = window.raw(index) {
        let own = line.text.trim();
        let is_comment = own.starts_with('#');
        let is_items = crate::iss::starts_items(own) || (own.contains('~') && !own.contains("://"));
        let starts_another = own.contains(".Shape~") && text.contains(".Shape~");
        if !is_comment && (!is_items || starts_another) {
            break;
        } else if text.len() > MAX_DOCUMENT {
            let problem = too_large("puzzle");
            return Found::one(Body::Fault(Fault::new(first.raw.line, problem), Format::Iss), end);
        }
        text.extend(["\n", &line.text]);
        index += 1;
        if !is_comment {
            (length, end) = (text.len(), index);
        }
    }
    let passage = Passage::new(first.raw.line, &text[..length]);
    Found::one(Body::Code(Code::Iss, Token::new(&passage, &passage.text)), end)
}
