//! JSON, JSON Lines, ipuz and f-puzzles. A document is searched for puzzles one level at a time.

mod beside;
mod f_puzzles;
mod f_puzzles_rules;
mod grid;
mod ipuz;
mod object;
mod sudoku_maker;
mod value;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use serde_json::value::RawValue;

use self::grid::{is_grid, is_table};
use self::value::{Fields, Value};
use super::draft::{self, Draft};
use crate::classify::MAX_LINE;
use crate::declarations::Declarations;
use crate::entry::Entry;
use crate::fault::{Fault, Problem, Result};
use crate::format::Format;
use crate::options::Options;
use crate::passage::Passage;
use crate::remark::Remark;
use crate::tags::Key;
use crate::text::{count_lines, offset_in};

/// The deepest level that is searched.
const MAX_DEPTH: usize = 32;

/// A list of up to so many items may be a puzzle and the data of its rules.
const FEW: usize = 8;

#[rustfmt::skip]
const PUZZLE_KEYS: &[&str] = &[
    "puzzle", "givens", "clues", "question", "quiz", "quizzes", "problem", "mission", "initial",
    "board", "grid", "sudoku", "value", "rows", "cells", "squares",
];
const ANSWER_KEYS: &[&str] = &["solution", "solutions", "answer", "solved"];
#[rustfmt::skip]
const OTHER_KEYS: &[&str] = &[
    "empty", "marks", "candidates", "symbols", "charset", "saved", "id", "_id", "uuid", "hash",
    "seed", "rules", "regions", "cages", "zones", "mask", "notes", "state", "current", "tags",
    "unread", "harmless",
];

/// A part of the text that is still to be searched.
struct Part {
    bytes: Range<usize>,
    depth: usize,
    /// Whether its place says that it is a puzzle.
    is_due: bool,
    /// Whether it is one of several in an object, so that its key is its name.
    is_named: bool,
    declarations: Arc<Declarations>,
}

pub(crate) struct Document {
    pub passage: Arc<Passage>,
    declarations: Arc<Declarations>,
    /// Where the next value at the top may start.
    top: usize,
    /// Last first.
    parts: Vec<Part>,
    /// An offset in the text, and its line.
    known: (usize, usize),
}

impl Document {
    pub(super) fn new(passage: Arc<Passage>, declarations: Declarations) -> Self {
        Self {
            known: (0, passage.line),
            passage,
            declarations: declarations.into(),
            top: 0,
            parts: vec![],
        }
    }

    pub(super) fn has_more(&self) -> bool {
        !self.parts.is_empty()
    }

    /// The next puzzle, in the order of the text.
    pub(super) fn next(&mut self, options: &Options) -> Option<Entry> {
        loop {
            let part = match self.parts.pop().map(Ok).or_else(|| self.next_at_top())? {
                Ok(part) => part,
                Err(fault) => return Some(Entry::bad(fault, Format::Json)),
            };
            if let Some(entry) = self.search(&part, options) {
                return Some(entry);
            }
        }
    }

    /// The next value at the top. Between values, only brackets matter.
    fn next_at_top(&mut self) -> Option<Result<Part>> {
        let text = &self.passage.text;
        let rest = text[self.top..].trim_start().trim_start_matches("ipuz(");
        let rest = Some(rest.trim_start_matches([',', ';', ')', ' ', '\t', '\n']))
            .filter(|rest| rest.starts_with(['{', '[']))?;
        self.top = text.len();
        Some(match first_value(&self.passage, rest) {
            Ok(value) => {
                let start = offset_in(text, value);
                self.top = start + value.len();
                Ok(Part {
                    bytes: start..self.top,
                    depth: 0,
                    is_due: false,
                    is_named: false,
                    declarations: self.declarations.clone(),
                })
            }
            Err(fault) => Err(Box::new(Fault { text: text.clone(), ..*fault })),
        })
    }

    /// The entry that a part is, or else nothing, with its own parts left to be searched.
    fn search(&mut self, part: &Part, options: &Options) -> Option<Entry> {
        let document = Arc::clone(&self.passage);
        let (offset, line) = self.known;
        self.known =
            (part.bytes.start, line + count_lines(&document.text[offset..part.bytes.start]));
        let value = Value { text: &document.text[part.bytes.clone()], passage: &document };
        let fields = value.fields();
        let mut declarations = Declarations::clone(&part.declarations);
        if !is_entry(value, &fields, part.is_due, part.depth, options) {
            self.add_parts(value, &fields, part.depth + 1, declarations, options);
            return None;
        }

        // A passage of its own lets each cell find its line without counting from the top.
        let passage = Passage::new(self.known.1, value.text);
        let value = Value { text: &passage.text, passage: &passage };
        let fields = value.fields();
        let draft = match grid_of(value, &fields, part.is_due, options) {
            _ if f_puzzles::is_f_puzzles(&fields) => {
                f_puzzles::draft(value, &fields, options.answers)
            }
            _ if sudoku_maker::is_sudoku_maker(&fields) => {
                sudoku_maker::draft(fields["puzzle"], options.answers)
            }
            Some(grid) => {
                object::declare(&fields, &mut declarations);
                object::draft(grid, &fields, &declarations)
            }
            None if is_bad_record(&fields) => {
                Err(Fault::new(passage.line, Problem::NoCells("this record is of a bad puzzle")))
            }
            None => Err(value.fault(Problem::Syntax {
                language: "JSON",
                reason: format!("it is nested more than {MAX_DEPTH} deep"),
            })),
        };
        let mut entry = draft::finish(draft, Format::Json, &declarations, options);
        entry.line = passage.line;
        entry.tags.merge(object::tags(&fields));
        if part.is_named && entry.tags.get(Key::Name).is_none() {
            let key = document.text[..part.bytes.start].rsplit('"').nth(1);
            entry.tags.add(Key::Name, key.unwrap_or_default());
        }
        entry.keep_text(|| passage.text.clone());
        if entry.puzzle.is_ok()
            && part.declarations.is_empty()
            && value.is_object()
            && !part.is_named
        {
            entry.lines.push(Arc::clone(&passage));
        }
        Some(entry)
    }

    /// Leaves the parts of a value to be searched. Those that hold no puzzle are about the others.
    fn add_parts(
        &mut self,
        value: Value,
        fields: &Fields,
        depth: usize,
        mut declarations: Declarations,
        options: &Options,
    ) {
        let (mut inner, is_due) = parts(value, fields);
        // A long list is a collection, and it would take as long again to look into each item.
        let is_short = inner.len() <= FEW || value.is_object();
        if is_short && inner.len() > 1 {
            let has_other = inner.iter().any(|&each| !is_table(each));
            inner.retain(|&each| {
                !(has_other && is_table(each)) && holds_entry(each, is_due, depth, options)
            });
        }
        object::declare(fields, &mut declarations);
        if is_short && inner.len() < fields.len() + value.items().len() {
            let starts: HashSet<_> = inner.iter().map(|each| each.text.as_ptr()).collect();
            let is_part = |value: Value| starts.contains(&value.text.as_ptr());
            declarations.remark(remarks_around(value, fields, &is_part));
        }
        let is_named = inner.len() > 1 && inner.len() == fields.len();
        let declarations = Arc::new(declarations);
        inner.sort_by_key(|inner| std::cmp::Reverse(inner.text.as_ptr()));
        self.parts.extend(inner.into_iter().map(|inner| {
            let start = offset_in(&self.passage.text, inner.text);
            Part {
                bytes: start..start + inner.text.len(),
                depth,
                is_due,
                is_named,
                declarations: declarations.clone(),
            }
        }));
    }
}

/// The parts of a value that may hold puzzles, and whether their place says that they are some.
fn parts<'a>(value: Value<'a>, fields: &Fields<'a>) -> (Vec<Value<'a>>, bool) {
    let named = fields.iter().filter(|(key, _)| !is_ignored(key)).map(|(_, value)| *value);
    let mut inner: Vec<_> =
        named.chain(value.items()).filter(|inner| inner.text.len() > 11).collect();
    // Among named puzzles, a full grid is somebody's solution.
    if value.is_object() && inner.iter().any(|&each| is_grid(each, false) && !is_full(each)) {
        inner.retain(|&each| !(is_grid(each, false) && is_full(each)));
    }
    let is_due = value.is_array() && inner.iter().rev().take(3).any(|&each| is_grid(each, false));
    (inner, is_due)
}

/// Whether a value is one entry, sound or not.
fn is_entry(value: Value, fields: &Fields, is_due: bool, depth: usize, options: &Options) -> bool {
    depth > MAX_DEPTH
        || f_puzzles::is_f_puzzles(fields)
        || sudoku_maker::is_sudoku_maker(fields)
        || is_bad_record(fields)
        || grid_of(value, fields, is_due, options).is_some()
}

fn is_bad_record(fields: &Fields) -> bool {
    fields.get("verdict").is_some_and(|verdict| verdict.text == "\"bad\"")
}

fn holds_entry(value: Value, is_due: bool, depth: usize, options: &Options) -> bool {
    let fields = value.fields();
    is_entry(value, &fields, is_due, depth, options) || {
        let (inner, is_due) = parts(value, &fields);
        inner.into_iter().any(|each| holds_entry(each, is_due, depth + 1, options))
    }
}

/// The remarks in those fields or items of a value that are not its puzzles.
fn remarks_around(value: Value, fields: &Fields, is_part: &dyn Fn(Value) -> bool) -> Vec<Remark> {
    let is_solution = |value: Value| is_grid(value, false) && is_full(value) && !is_table(value);
    let is_read = |key: &str, value: Value| {
        is_part(value) || object::is_declaration(key, value) || is_solution(value)
    };
    let mut remarks = beside::remarks(fields, &is_read, None);
    for item in value.items().into_iter().filter(|&item| !is_part(item) && !item.is_unset()) {
        remarks.extend(match item.text.as_bytes()[0] {
            b'{' => beside::remarks(&item.fields(), &|_, _| false, None),
            b'[' => vec![item.opaque("list")],
            _ => Remark::of_text(item.token()).into_iter().collect(),
        });
    }
    remarks
}

/// The remarks that a document makes about the puzzles near it, if it holds none itself.
pub(crate) fn remarks_without_puzzle(
    passage: &Arc<Passage>,
    options: &Options,
) -> Option<Vec<Remark>> {
    // Most documents show at a glance that they are not such a one.
    let text = passage.text.trim();
    if text.len() > MAX_LINE || text.contains("\"puzzle\":") {
        return None;
    }
    let value = Value { text: serde_json::from_str::<&RawValue>(text).ok()?.get(), passage };
    if holds_entry(value, false, 0, options) {
        return None;
    }
    let fields = value.fields();
    let declared =
        ["box", "symbols"].into_iter().filter_map(|key| Some(fields.get(key)?.opaque(key)));
    Some(match value.is_object() {
        true => declared.chain(beside::remarks(&fields, &|_, _| false, None)).collect(),
        false => Vec::from_iter((!value.is_unset()).then(|| value.opaque("list"))),
    })
}

/// The draft of the JSON that a link to f-puzzles or SudokuMaker holds.
pub(super) fn of_link(passage: &Arc<Passage>, options: &Options) -> Result<Draft> {
    let value = Value { text: first_value(passage, &passage.text)?, passage };
    let fields = value.fields();
    if sudoku_maker::is_sudoku_maker(&fields) {
        return sudoku_maker::draft(fields["puzzle"], options.answers);
    }
    Ok(Draft { tags: object::tags(&fields), ..f_puzzles::draft(value, &fields, options.answers)? })
}

/// The value that starts `rest`, a slice of the passage.
fn first_value<'a>(passage: &Passage, rest: &'a str) -> Result<&'a str> {
    let value = serde::Deserialize::deserialize(&mut serde_json::Deserializer::from_str(rest));
    value.map(|value: &RawValue| value.get()).map_err(|error: serde_json::Error| {
        let lines = rest.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = offset_in(&passage.text, rest)
            + lines.map(str::len).sum::<usize>()
            + error.column().saturating_sub(1);
        let at = at.min(passage.text.trim_end().len().saturating_sub(1));
        let reason = error.to_string().split(" at line ").next().unwrap_or_default().into();
        passage.fault_at(at..at + 1, Problem::Syntax { language: "JSON", reason })
    })
}

fn is_ignored(key: &str) -> bool {
    OTHER_KEYS.contains(&key) || is_answer(key)
}

fn is_answer(key: &str) -> bool {
    ANSWER_KEYS.iter().any(|answer| key.contains(answer) && !key.contains("unsolved"))
}

fn is_full(grid: Value) -> bool {
    let draft = grid::Cells::default().draft(grid);
    draft.is_ok_and(|draft| {
        draft.cells.iter().filter(|cell| crate::alphabet::is_any_blank(cell.text())).count()
            <= if draft.size > 9 { draft.size } else { 0 }
    })
}

/// The one puzzle of a value: the value itself, or a field with a usual name, or an object's only
/// grid that is neither full nor an answer.
fn grid_of<'a>(
    value: Value<'a>,
    fields: &Fields<'a>,
    is_due: bool,
    options: &Options,
) -> Option<Value<'a>> {
    if !value.is_object() {
        return Some(value).filter(|&value| is_grid(value, is_due));
    }
    let under = |keys: &[&str]| {
        keys.iter().filter_map(|key| fields.get(*key).copied()).find(|&value| is_grid(value, true))
    };
    let first_solution =
        || fields.get("solutions")?.items().first().copied().filter(|&value| is_grid(value, true));
    let answer = options.answers.then(|| under(ANSWER_KEYS).or_else(first_solution)).flatten();
    answer.or_else(|| under(PUZZLE_KEYS)).or_else(|| {
        let named = || fields.iter().filter(|(key, _)| !is_ignored(key)).map(|(_, value)| *value);
        let mut grids: Vec<_> = named().filter(|&value| is_grid(value, false)).take(4).collect();
        if grids.len() > 1 && grids.len() < 4 {
            grids.retain(|&grid| !is_full(grid) && !is_table(grid));
        }
        let holds_more = named().any(|value| {
            value.text.len() > 100 && !value.text.starts_with('"') && !is_grid(value, false)
        });
        grids.first().copied().filter(|_| grids.len() == 1 && !holds_more)
    })
}
