//! JSON, JSON Lines and ipuz.
//!
//! A value is searched for puzzles one level at a time, as raw slices of its text. That keeps the
//! position of every cell, and builds no tree for a large collection.

mod object;
pub(super) mod write;

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use serde_json::value::RawValue;

use self::object::Object;
use super::fault::BadPuzzle;
use super::prose::is_word;
use super::row::offset_in;
use super::source::{Cursor, MAX_LINE, Passage, Source, count_lines};
use super::{Entry, Format, MAX_SIZE, Options, size_of_grid};

/// The deepest nesting of JSON or XML.
pub(super) const MAX_DEPTH: usize = 32;

const PUZZLE_KEYS: &[&str] = &[
    "puzzle", "givens", "clues", "question", "quiz", "quizzes", "problem", "mission", "initial",
    "board", "grid", "sudoku", "value", "rows", "cells",
];
const ANSWER_KEYS: &[&str] = &["solution", "solutions", "answer", "solved"];
const OTHER_KEYS: &[&str] =
    &["empty", "marks", "symbols", "saved", "id", "_id", "uuid", "hash", "seed"];
/// Whether text opens an object or a list of lists, objects or strings. A flat list is a row.
pub(super) fn starts(head: &[u8]) -> bool {
    let line = head[..head.len().min(256)]
        .split(|byte| matches!(byte, b'\n' | b'\r'))
        .next()
        .unwrap_or_default();
    let Some((first, rest)) = line.split_first() else { return false };
    let long_string = |text: &[u8]| text.iter().take_while(|&&byte| byte != b'"').count() > 3;
    match (first, rest.trim_ascii_start()) {
        (b'{', [] | [b'"', ..]) | (b'[', [] | [b'[' | b'{', ..]) => true,
        (b'[', [b'"', text @ ..]) => long_string(text),

        _ => false,
    }
}

/// One top-level value, and the parts of it that are still to be searched, last first.
pub(super) struct Document {
    text: String,
    pending: Vec<Range<usize>>,
    /// An offset in the text, and its line.
    known: Cursor,
}

/// Why the text at the reader's place is not a [`Document`].
pub(super) enum NotJson {
    /// It may be another language's list, for the grid reader. It runs up to this offset.
    Literal(usize),
    Bad(Box<BadPuzzle>),
}

impl Document {
    pub(super) fn read(source: &mut Source, surely_json: bool) -> Result<Self, NotJson> {
        let start = source.at;
        let (end, depth) = extent(source);
        let text = source.text(start, end);
        let after = Cursor { offset: end, line: start.line + count_lines(text.as_bytes()) };
        let passage = Passage { line: start.line, text };
        let fault = match serde_json::from_str::<&RawValue>(&passage.text) {
            _ if source.trouble.is_some() && depth > 0 => return Err(NotJson::Literal(end)),
            _ if depth > MAX_DEPTH => {
                // There is no telling where it ends, so nothing after it is read.
                source.stop();
                let message = format!("this JSON is nested more than {MAX_DEPTH} deep");
                return Err(NotJson::Bad(BadPuzzle::at(&passage, 0..1, message)));
            }
            Ok(value) => {
                let at = offset_in(&passage.text, value.get());
                let pending = std::iter::once(at..at + value.get().len()).collect();
                source.at = after;
                return Ok(Self {
                    text: passage.text,
                    pending,
                    known: Cursor { offset: 0, ..start },
                });
            }
            Err(_) if !surely_json && !passage.text.contains("\":") => {
                return Err(NotJson::Literal(end));
            }
            Err(error) => {
                let line: usize = passage
                    .text
                    .split_inclusive('\n')
                    .take(error.line().saturating_sub(1))
                    .map(str::len)
                    .sum();
                let at = line + error.column().saturating_sub(1);
                let error = error.to_string();
                let what = error.split(" at line ").next().unwrap_or_default();
                BadPuzzle::at(&passage, at..at + 1, format!("cannot read this JSON: {what}"))
            }
        };
        source.at = after;
        Err(NotJson::Bad(fault))
    }

    /// The next puzzle, in the order of the text.
    pub(super) fn next(&mut self, options: &Options) -> Option<Entry> {
        while let Some(range) = self.pending.pop() {
            self.known.line += count_lines(&self.text.as_bytes()[self.known.offset..range.start]);
            self.known.offset = range.start;
            let value = &self.text[range];
            let fields = fields(value);
            let grid = if value.starts_with('{') {
                grid_field(&fields, options)
            } else {
                Some(value).filter(|value| is_grid(value))
            };
            let was_bad = fields.get("verdict") == Some(&"\"bad\"");
            if grid.is_some() || was_bad {
                let passage = Rc::new(Passage { line: self.known.line, text: value.into() });
                let grid = grid
                    .ok_or_else(|| BadPuzzle::new(passage.line, "this record is of a bad puzzle"));
                let mut entry = grid
                    .and_then(|grid| Object { fields, passage, text: value }.entry(grid, options))
                    .unwrap_or_else(|bad| Entry::bad(bad, Format::Json));
                if let Err(bad) = &mut entry.puzzle {
                    bad.text = value.into();
                }
                return Some(entry);
            }
            let wanted = fields.iter().filter(|(key, _)| !is_ignored(key)).map(|(_, value)| *value);
            let inner = wanted.chain(items(value)).filter(|part| part.len() > 16);
            let from = self.pending.len();
            self.pending.extend(
                inner
                    .map(|part| (offset_in(&self.text, part), part.len()))
                    .map(|(at, n)| at..at + n),
            );
            self.pending[from..].sort_by_key(|range| std::cmp::Reverse(range.start));
        }
        None
    }
}

/// Where the brackets opened at `source.at` close, and how many are still open if they do not.
fn extent(source: &mut Source) -> (usize, usize) {
    let (mut end, mut depth, mut quoted, mut escaped) = (source.at.offset, 0_usize, false, false);
    // The last byte, and the last that was not white space.
    let (mut last, mut last_seen) = (0, b',');
    loop {
        for &byte in source.buffered(end) {
            if byte == b'{' && last == b'\n' && !b",:[".contains(&last_seen) {
                return (end, depth); // The next record, after one that was cut short.
            }
            (last, last_seen) = (byte, if byte.is_ascii_whitespace() { last_seen } else { byte });
            end += 1;
            match byte {
                // No string spans lines, so one damaged record of JSON Lines does not hide the rest.
                b'\n' if quoted => return (end, depth),
                _ if escaped => escaped = false,
                b'\\' => escaped = quoted,
                b'"' => quoted = !quoted,
                b'[' | b'{' if !quoted => depth += 1,
                b']' | b'}' if !quoted && depth <= 1 => return (end, 0),
                b']' | b'}' if !quoted => depth -= 1,
                _ => {}
            }
            if depth > MAX_DEPTH {
                return (end, depth);
            }
        }
        if !source.fill() {
            return (end, depth);
        }
    }
}

type Fields<'a> = BTreeMap<String, &'a str>;

/// The fields of an object, with keys in lower case; none for any other value.
fn fields(value: &str) -> Fields<'_> {
    let fields = value
        .starts_with('{')
        .then(|| serde_json::from_str::<BTreeMap<String, &RawValue>>(value).ok());
    fields
        .flatten()
        .into_iter()
        .flatten()
        .map(|(key, value)| (key.to_lowercase(), value.get()))
        .collect()
}

/// The items of an array; none for any other value.
fn items(value: &str) -> Vec<&str> {
    let items = value.starts_with('[').then(|| serde_json::from_str::<Vec<&RawValue>>(value).ok());
    items.flatten().unwrap_or_default().into_iter().map(RawValue::get).collect()
}

fn string(value: &str) -> Option<String> {
    value.starts_with('"').then(|| serde_json::from_str(value).ok())?
}

fn is_ignored(key: &str) -> bool {
    OTHER_KEYS.contains(&key) || ANSWER_KEYS.iter().any(|answer| key.starts_with(answer))
}

/// The one puzzle of an object: under a usual key, or else the first grid that is not an answer.
fn grid_field<'a>(fields: &Fields<'a>, options: &Options) -> Option<&'a str> {
    let under = |keys: &[&str]| {
        keys.iter().filter_map(|key| fields.get(*key).copied()).find(|value| is_grid(value))
    };
    let first_solution =
        || items(fields.get("solutions")?).first().copied().filter(|value| is_grid(value));
    let answer = options.answers.then(|| under(ANSWER_KEYS).or_else(first_solution)).flatten();
    let others = fields.iter().filter(|(key, value)| !is_ignored(key) && is_grid(value));
    answer
        .or_else(|| under(PUZZLE_KEYS))
        .or_else(|| others.map(|(_, value)| *value).min_by_key(|value| value.as_ptr()))
}

/// Whether a value is meant as one grid, though it may be a faulty one.
fn is_grid(value: &str) -> bool {
    if value.len() > MAX_LINE {
        return false;
    }
    let is_cell = |value: &&str| match value.as_bytes()[0] {
        b'[' => false,
        b'{' => value.len() < 200 && grid_field(&fields(value), &Options::default()).is_none(),
        _ => value.len() < 16,
    };
    if let Some(text) = string(value) {
        let cells: String = text.split_whitespace().collect();
        let count = cells.chars().count();
        let dashed = cells.contains(['-', ':']) && count <= MAX_SIZE; // A date or an identifier.
        return (count > 60 || size_of_grid(count).is_some()) && !dashed && !is_word(&cells, None);
    }
    let rows = items(value);
    let Some(first) = rows.first() else { return false };
    let near = |width: usize| {
        (3..=64).contains(&width)
            && (size_of_grid(width).is_none() || width.abs_diff(rows.len()) < 3)
    };
    match string(first) {
        Some(row) if row.len() > 3 => {
            let row = row.replace([' ', '|'], "");
            rows.len() > 2 && near(row.chars().count()) && !is_word(&row, None)
        }
        _ if first.starts_with('[') => {
            let cells = items(first);
            rows.len() > 2 && near(cells.len()) && cells.iter().all(is_cell)
        }
        _ => {
            (rows.len() > 60 || size_of_grid(rows.len()).is_some())
                && !first.starts_with('{')
                && rows.iter().all(is_cell)
        }
    }
}
