//! JSON, JSON Lines and ipuz.
//!
//! A value is searched for puzzles one level at a time, as raw slices of its text. That keeps the
//! position of every cell, and builds no tree for a large collection.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use quadrille_sudoku::Symbols;
use serde_json::value::RawValue;

use super::draft::Draft;
use super::fault::{BadPuzzle, counted};
use super::row::{Cell, MAX_CELLS, is_word, offset_in};
use super::source::{Cursor, Passage, Source, count_lines, plain};
use super::{Entry, Format, MAX_SIZE, Options, lines, size_of_grid};

/// The deepest nesting of JSON or XML.
pub(super) const MAX_DEPTH: usize = 32;

const PUZZLE_KEYS: &[&str] = &[
    "puzzle", "givens", "clues", "question", "quiz", "quizzes", "problem", "mission", "initial",
    "board", "grid", "sudoku", "value", "rows", "cells",
];
const ANSWER_KEYS: &[&str] = &["solution", "solutions", "answer", "solved"];
const OTHER_KEYS: &[&str] =
    &["empty", "marks", "symbols", "saved", "id", "_id", "uuid", "hash", "seed"];
/// The start of a key, and the rules that it announces.
const RULE_KEYS: &[(&str, &str)] = &[
    ("cages", "killer"),
    ("killer", "killer"),
    ("diagonal", "diagonal"),
    ("thermo", "thermometer"),
    ("jigsaw", "jigsaw"),
    ("regions", "jigsaw"),
    ("arrow", "arrow"),
    ("antiknight", "anti-knight"),
    ("antiking", "anti-king"),
];

/// Whether text opens an object or a list of lists, objects or strings. A flat list is a row.
pub(super) fn starts(head: &[u8]) -> bool {
    let Some((first, rest)) = head.split_first() else { return false };
    let long_string = |text: &[u8]| text.iter().take_while(|&&byte| byte != b'"').count() > 3;
    match (first, rest.trim_ascii_start()) {
        (b'{', [] | [b'"', ..]) | (b'[', [] | [b'[' | b'{', ..]) => true,
        (b'[', [b'"', text @ ..]) => long_string(text),
        (b'[', _) => rest.starts_with(b"\n") || rest.starts_with(b"\r"),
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
    loop {
        for &byte in source.buffered(end) {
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

/// A value that holds one puzzle. A bare grid is an object with no fields.
struct Object<'a> {
    fields: Fields<'a>,
    text: &'a str,
    passage: Rc<Passage>,
}

impl Object<'_> {
    fn fault(&self, part: &str, message: impl AsRef<str>) -> Box<BadPuzzle> {
        let at = offset_in(self.text, part);
        BadPuzzle::at(&self.passage, at..at + part.len(), message)
    }

    fn is_ipuz(&self) -> bool {
        ["kind", "version"]
            .iter()
            .any(|key| self.fields.get(*key).is_some_and(|value| value.contains("ipuz.org")))
    }

    fn entry(&self, grid: &str, options: &Options) -> Result<Entry, Box<BadPuzzle>> {
        self.check_rules(grid)?;
        if let Some(entry) =
            string(grid).and_then(|text| lines::pencil_marks(&text, self.passage.line))
        {
            return Ok(Entry { style: Format::Json.into(), ..entry });
        }
        let mut draft = self.draft(grid)?;
        draft.format = if self.is_ipuz() { Format::Ipuz } else { Format::Json };
        if let Some(value) = self.fields.get("box").filter(|value| value.starts_with('[')) {
            let side = |side: Cell| side.text.trim_end_matches(".0").to_owned();
            let shape =
                self.row(value).into_iter().map(side).collect::<Vec<_>>().join("x").parse().ok();
            draft.shape =
                Some(shape.ok_or_else(|| self.fault(value, "expected a box's height and width"))?);
        }
        if let Some(value) = self.fields.get("symbols").or(self.fields.get("charset")) {
            let names = self.row(value).into_iter().map(|name| name.text);
            draft.symbols =
                Some(Symbols::new(names).map_err(|error| self.fault(value, error.to_string()))?);
        }
        let mut entry = draft.finish(options);
        if let (Ok(puzzle), Some(all)) =
            (&mut entry.puzzle, self.fields.get("marks").filter(|all| **all != "null"))
        {
            let cells: Vec<_> = items(all).into_iter().flat_map(items).collect();
            if cells.len() != puzzle.shape().cell_count() {
                return Err(
                    self.fault(all, "expected a list of pencil marks, or null, for every cell")
                );
            }
            for (cell, list) in cells.into_iter().enumerate().filter(|(_, list)| *list != "null") {
                let marks =
                    self.row(list).into_iter().map(|mark| puzzle.symbols().value(&mark.text));
                let marks = marks.collect::<Option<_>>().filter(|_| list.starts_with(['[', '"']));
                puzzle.set_marks(
                    cell,
                    marks.ok_or_else(|| {
                        self.fault(list, "expected a list of the puzzle's symbols")
                    })?,
                );
            }
        }
        Ok(entry)
    }

    fn check_rules(&self, grid: &str) -> Result<(), Box<BadPuzzle>> {
        let refuse = |rules| Err(BadPuzzle::other_rules(self.passage.line, rules));
        for (key, value) in &self.fields {
            let unset = matches!(*value, "false" | "null" | "0" | "\"\"")
                || (value.starts_with('[') && items(value).is_empty());
            let named = matches!(&key[..], "type" | "variant" | "rules" | "kind");
            if let Some((_, rules)) =
                RULE_KEYS.iter().find(|(start, _)| key.starts_with(start) && !unset)
            {
                return refuse(rules);
            } else if let Some((_, rules)) =
                RULE_KEYS.iter().find(|(word, _)| named && value.to_lowercase().contains(word))
            {
                return refuse(rules);
            } else if key == "boxes" && *value == "false" {
                return refuse("Latin square");
            } else if key == "kind" && self.is_ipuz() && !value.contains("sudoku") {
                return Err(self.fault(value, "this ipuz file is not a Sudoku"));
            }
        }
        if grid.contains("\"region\"") { refuse("jigsaw") } else { Ok(()) }
    }

    fn draft(&self, grid: &str) -> Result<Draft, Box<BadPuzzle>> {
        let rows = items(grid);
        let is_row =
            |row: &&str| row.starts_with('[') || string(row).is_some_and(|text| text.len() > 3);
        if !rows.first().is_some_and(is_row) {
            return lines::draft(self.row(grid), rows.is_empty());
        }
        let size = self.row(rows[rows.len() / 2]).len();
        let mut cells = Vec::new();
        for text in rows.iter().take(size + 1) {
            let row = self.row(text);
            if row.len() != size || size == 0 {
                return Err(self.fault(
                    text,
                    format!("expected {} cells in this row, found {}", size.max(4), row.len()),
                ));
            }
            cells.extend(row);
            if rows.len() != size || size > 64 {
                let message = format!(
                    "found {} of {}; a grid is square, up to 36×36",
                    counted(rows.len(), "row"),
                    counted(size, "cell")
                );
                return Err(self.fault(rows[rows.len() - 1], message));
            }
        }
        Ok(Draft { packed: rows[0].starts_with('"'), ..Draft::new(cells, Format::Json) })
    }

    /// The cells in an array, or the characters of a string.
    fn row(&self, value: &str) -> Vec<Cell> {
        let Some(text) = string(value) else {
            return items(value)
                .into_iter()
                .take(MAX_CELLS)
                .map(|value| self.cell(value))
                .collect();
        };
        let text = Cell::new(text, &self.passage, offset_in(self.text, value) + 1);
        text.unpacked().filter(|cell| !cell.text.trim().is_empty()).collect()
    }

    fn cell(&self, value: &str) -> Cell {
        let at = offset_in(self.text, value) + usize::from(value.starts_with('"'));
        let empty = || self.fields.get("empty").copied().unwrap_or("0");
        let declared = self.fields.contains_key("symbols") || self.fields.contains_key("charset");
        let text = if value == "null" || (value == empty() && self.is_ipuz()) {
            String::new()
        } else if value.starts_with('{') {
            let fields = fields(value);
            let given = !["given", "fixed"].iter().any(|key| fields.get(*key) == Some(&"false"));
            match ["value", "cell", "digit", "number"].iter().find_map(|key| fields.get(*key)) {
                Some(inner) if given => return self.cell(inner),
                None if fields.values().any(|inner| inner.parse::<u8>().is_ok()) => value.into(),
                _ => String::new(),
            }
        } else if let Some(text) = string(value) {
            if declared { text } else { plain(text.trim()).into() }
        } else {
            value.into()
        };
        Cell::new(text, &self.passage, at)
    }
}
