//! Cuts an output at its verdicts, which the reader of puzzles would pass over as prose.

use serde_json::{Map, Value, json};

use super::words;
use crate::Outcome;

#[derive(Debug)]
pub(super) enum Content {
    Verdict(Outcome),
    /// Text that may hold grids.
    Text(String),
}

#[derive(Debug)]
pub(super) struct Part {
    pub(super) content: Content,
    /// The line that it starts on.
    pub(super) line: usize,
    /// Parts from one line or one JSON record share a number, and are about one puzzle.
    pub(super) record: Option<usize>,
}

#[derive(Default)]
struct Cutter {
    parts: Vec<Part>,
    line: usize,
    records: usize,
    /// The line on which the last attempt at JSON failed. No document starts before it.
    broken_until: usize,
    /// The puzzle of the last document, if that was one of the solutions that ipuz lists apart.
    listed: Option<Value>,
}

pub(super) fn cut(text: &str) -> Vec<Part> {
    let (text, mut cutter) = (without_colour(text), Cutter { line: 1, ..Cutter::default() });
    let mut rest = &*text;
    while let Some(line) = rest.split_inclusive('\n').next() {
        let (length, was_cut) = match cutter.json(rest) {
            Some((value, length)) => (length, cutter.document(&value)),
            None => (line.len(), cutter.fields(line)),
        };
        let (taken, after) = rest.split_at(length);
        if !was_cut {
            cutter.run_on(taken);
        }
        (cutter.line, rest) = (cutter.line + taken.matches('\n').count(), after);
    }
    cutter.parts
}

/// The verdicts that a text states, in order.
pub(super) fn verdicts(text: &str) -> Vec<Outcome> {
    let verdict =
        |part: Part| if let Content::Verdict(it) = part.content { Some(it) } else { None };
    cut(text).into_iter().filter_map(verdict).collect()
}

/// The text less the sequences that colour it on a terminal.
fn without_colour(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next();
    let rest = pieces.map(|piece| {
        let code = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        code.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(piece)
    });
    first.into_iter().chain(rest).collect()
}

/// Whether a word looks like all the cells of a grid, whole or cut short.
fn is_cells(word: &str) -> bool {
    let plain = word.chars().filter(|c| c.is_ascii_digit() || "._".contains(*c)).count();
    is_grid(word) || (plain >= 12 && !word.contains([':', '/']))
}

/// Whether a word has as many cells as some grid.
fn is_grid(word: &str) -> bool {
    let length = word.chars().count();
    let has_cells = word.contains(|c: char| c.is_alphanumeric() || c == '.') && !word.contains('/');
    length >= 16 && length.isqrt().pow(2) == length && has_cells
}

/// The verdict and the grids in what lies between two tabs.
fn contents(field: &str) -> Vec<Content> {
    let words: Vec<_> = field.trim().split([' ', ',', ';']).collect();
    let grids = words.iter().filter(|word| is_cells(word));
    let mut contents: Vec<_> = grids.clone().map(|&grid| Content::Text(grid.into())).collect();
    let prose = grids.take(100).fold(field.to_owned(), |prose, grid| prose.replacen(grid, ":", 1));
    match words::verdict(&prose) {
        // Only the puzzle itself comes before the verdict.
        Some(verdict) => contents.insert(is_cells(words[0]).into(), Content::Verdict(verdict)),
        // Symbols of several characters have spaces between them.
        None if contents.is_empty() && words.len() >= 16 => {
            contents.push(Content::Text(field.into()))
        }
        None => {}
    }
    contents
}

impl Cutter {
    fn push(&mut self, content: Content) {
        self.parts.push(Part { content, line: self.line, record: Some(self.records) });
    }

    /// The JSON object or list that starts the text, and its length.
    fn json(&mut self, text: &str) -> Option<(Value, usize)> {
        let opens = text.trim_start_matches([' ', '\t']).starts_with(['{', '[']);
        if !opens || self.line < self.broken_until {
            return None;
        }
        let mut values = serde_json::Deserializer::from_str(text).into_iter();
        let value = values.next()?.inspect_err(|it| self.broken_until = self.line + it.line() - 1);
        Some((value.ok()?, values.byte_offset()))
    }

    fn run_on(&mut self, text: &str) {
        match self.parts.last_mut() {
            Some(Part { content: Content::Text(open), record: None, .. }) => *open += text,
            _ if text.trim().is_empty() => {}
            _ => self.parts.push(Part {
                content: Content::Text(text.into()),
                line: self.line,
                record: None,
            }),
        }
    }

    /// Takes a line apart, if it holds a verdict or several grids.
    fn fields(&mut self, line: &str) -> bool {
        if line.trim_start().starts_with(['#', '%']) || line.trim_start().starts_with("//") {
            return false;
        }
        let fields: Vec<_> = line.split('\t').flat_map(contents).collect();
        let is_whole = |field: &&Content| matches!(field, Content::Text(it) if is_grid(it) || it.contains(' '));
        let has_verdict = fields.iter().any(|field| matches!(field, Content::Verdict(_)));
        let is_record = has_verdict || fields.iter().filter(is_whole).count() > 1;
        if is_record {
            self.records += 1;
            fields.into_iter().for_each(|field| self.push(field));
        }
        is_record
    }

    /// Takes a document apart, if it is a record with a verdict or solutions, or a list of those.
    fn document(&mut self, value: &Value) -> bool {
        let is_record = |fields: &&Map<String, Value>| {
            stated(fields).is_some()
                || fields.get("solutions").is_some_and(Value::is_array)
                    && fields.contains_key("puzzle")
        };
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let records: Option<Vec<_>> =
            values.iter().map(|it| it.as_object().filter(is_record)).collect();
        records.iter().flatten().for_each(|fields| self.record(fields));
        records.is_some()
    }

    fn record(&mut self, fields: &Map<String, Value>) {
        let verdict = stated(fields).filter(|verdict| !verdict.words().is_empty());
        let solutions = fields.get("solutions").and_then(Value::as_array);
        let is_listed = verdict == Some(Outcome::Multiple)
            && fields.contains_key("notes")
            && solutions.is_none();
        let listed = fields.get("puzzle").filter(|_| is_listed).cloned();
        if std::mem::replace(&mut self.listed, listed) != self.listed || self.listed.is_none() {
            self.records += 1;
        }
        let lone = fields.get("solution").filter(|grid| !grid.is_null());
        let grids: Vec<_> = solutions.into_iter().flatten().chain(lone).collect();
        let text = |grid: &Value| {
            let mut own = json!({ "puzzle": grid });
            for key in ["box", "symbols", "charset"] {
                if let Some(value) = fields.get(key) {
                    own[key] = value.clone();
                }
            }
            Content::Text(own.to_string())
        };
        // Beside a lone solution, the puzzle would say nothing that the solution does not.
        if let Some(puzzle) = fields.get("puzzle")
            && (verdict.is_some() || grids.is_empty())
        {
            self.push(text(&with_null_blanks(puzzle, fields.get("empty"))));
        }
        if let Some(verdict) = verdict {
            self.push(Content::Verdict(verdict));
        }
        for grid in grids {
            self.push(text(grid));
        }
    }
}

/// A grid in which the value that ipuz declares `empty`, or else the number 0, has become `null`.
fn with_null_blanks(grid: &Value, empty: Option<&Value>) -> Value {
    match grid {
        Value::Array(items) => items.iter().map(|item| with_null_blanks(item, empty)).collect(),
        cell if empty.map_or(*cell == 0, |empty| cell == empty) => Value::Null,
        cell => cell.clone(),
    }
}

/// The verdict in a record's `verdict` or the like, or in the `notes` of ipuz.
fn stated(fields: &Map<String, Value>) -> Option<Outcome> {
    match ["verdict", "status", "result", "notes"]
        .iter()
        .find_map(|&key| fields.get(key))?
        .as_str()?
    {
        "unique" | "solved" if fields.contains_key("verdict") => Some(Outcome::Unique),
        "bad" if fields.contains_key("verdict") => Some(Outcome::Bad),
        text => words::verdict(text),
    }
}
