//! The fields beside a puzzle, or around it. Those that are not known to be harmless are remarks.

use super::grid::{Cells, is_grid};
use super::value::{Fields, Value};
use crate::alphabet::is_any_blank;
use crate::parse::draft::Draft;
use crate::remark::{self, Remark};
use crate::rule_names::{self, Naming};
use crate::tags::Key;

/// Keys that other modules read.
const READ: &[&str] = &["box", "symbols", "charset", "marks", "unread", "harmless"];

/// What programs keep about a puzzle, and about a player's progress with it.
#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "authors", "ratings", "seed", "hash", "date", "created", "updated", "time", "timer", "scores",
    "stats", "statistics", "techniques", "strategies", "steps", "hints", "symmetry", "dimensions",
    "size", "notes", "candidates", "pencilmarks", "saved", "state", "current", "progress", "moves",
    "history", "undo", "redo", "cursor", "selection", "players", "user", "mask", "empty", "fixed",
    "url", "links", "pagination", "license", "copyright", "checksum", "version",
];

/// Objects that are searched in their turn, since they mostly hold tags.
const CONTAINERS: &[&str] =
    &["meta", "metadata", "info", "source", "settings", "options", "config"];

/// What our own records and saved games add to a puzzle.
#[rustfmt::skip]
const OURS: &[&str] = &[
    "repeats", "broken", "differences", "conflict", "redundant", "missing", "removed", "faults",
    "wrong", "reason", "board", "file",
];

/// A field of a collection is copied to every puzzle in it, so a long one is cut to this.
const MAX_SHARED: usize = 4096;

/// The remarks in an object's fields, in the order of the text. `is_read` tells the fields that
/// hold puzzles or rules, and `puzzle` is the one that the object itself holds.
pub(super) fn remarks(
    fields: &Fields,
    is_read: &dyn Fn(&str, Value) -> bool,
    puzzle: Option<&Draft>,
) -> Vec<Remark> {
    let is_ours = fields.contains_key("box") && fields.contains_key("symbols");
    let mut others: Vec<_> = fields.iter().filter(|(_, value)| !value.is_unset()).collect();
    others.retain(|(key, value)| {
        let key = key.as_str();
        !(READ.contains(&key) || (is_ours && OURS.contains(&key)) || is_read(key, **value))
    });
    others.sort_by_key(|(_, value)| value.text.as_ptr());
    others.into_iter().flat_map(|(key, &value)| of_field(key, value, puzzle)).collect()
}

fn of_field(key: &str, value: Value, puzzle: Option<&Draft>) -> Vec<Remark> {
    let is_compound = value.is_array() || value.is_object();
    let is_text = value.text.starts_with('"');
    let naming = match rule_names::in_key(key) {
        Naming::InPassing(_) if value.text != "true" => Naming::Nothing,
        naming => naming,
    };
    let opaque = || match puzzle {
        None if value.text.len() > MAX_SHARED => {
            let start = crate::text::shortened(value.text, 100).replace('\n', " ");
            Remark::opaque(remark::lines(&format!("\"{key}\": {start}")), value.token())
        }
        _ => value.opaque(key),
    };
    let remark = match key {
        _ if super::is_answer(key) || Key::named(key).is_some_and(|tag| !tag.may_name_rules()) => {
            None
        }
        // Tags that we wrote were checked for rules when they were first read.
        "tags" if value.is_object() => None,
        "tags" | "categories" => Remark::of_text(value.token().spelled(texts(value, 0).0)),
        _ if naming != Naming::Nothing => Remark::naming(naming, opaque().matter, value.token()),
        _ if remark::is_about_rules(key) && is_compound => match texts(value, 0) {
            (_, true) => Some(opaque()),
            (text, false) => Remark::of_rules(value.token().spelled(text)),
        },
        _ if CONTAINERS.contains(&key) && value.is_object() && value.text.len() < MAX_SHARED => {
            return remarks(&value.fields(), &|key, _| CONTAINERS.contains(&key), puzzle);
        }
        _ if HARMLESS.contains(&key) && (key != "notes" || !is_text) => None,
        _ if puzzle.is_some_and(|puzzle| is_stage(value, puzzle)) => None,
        _ if is_compound || (is_text && Key::named(key).is_none() && is_data(value)) => {
            Some(opaque())
        }
        _ if is_text => Remark::of_field(key, value.token()),
        _ => None,
    };
    remark.into_iter().collect()
}

/// The strings in a value and the keys that are true, a line each, and whether it holds more.
fn texts(value: Value, depth: usize) -> (String, bool) {
    let (mut text, mut has_more) = (value.string().unwrap_or_default(), depth > 4);
    let fields = value.fields();
    let named = fields.iter().map(|(key, &inner)| (&key[..], inner));
    let inner = named.chain(value.items().into_iter().map(|item| ("", item)));
    for (key, inner) in inner.filter(|(_, inner)| !inner.is_unset() && depth <= 4) {
        let (more_text, more) = match inner.text {
            "true" => (key.to_owned(), false),
            number if number.parse::<f64>().is_ok() => (String::new(), true),
            _ => texts(inner, depth + 1),
        };
        text.extend([if text.is_empty() { "" } else { "\n" }, &more_text]);
        has_more |= more;
    }
    (text, has_more)
}

/// Whether a string holds a grid, JSON or a list of numbers, and not words.
fn is_data(string: Value) -> bool {
    let text = string.token();
    let numbers = text.text().split([' ', ',', ';', ':']).filter(|part| part.parse::<u8>().is_ok());
    let is_cells = text.text().len() > 70 || text.text().bytes().all(|byte| byte <= b'9');
    text.text().starts_with(['[', '{'])
        || numbers.count() > 8
        || (is_cells && is_grid(string, false))
}

/// Whether a value is the puzzle at another stage: a grid that keeps its clues, or an empty one.
fn is_stage(value: Value, puzzle: &Draft) -> bool {
    let Some(Ok(other)) = is_grid(value, false).then(|| Cells::default().draft(value)) else {
        return false;
    };
    let pairs = puzzle.cells.iter().zip(&other.cells).map(|(a, b)| (a.text(), b.text()));
    let clues: Vec<_> = pairs.filter(|(clue, _)| !is_any_blank(clue)).collect();
    let keeps_clues = clues.len() > 3 && clues.iter().all(|(clue, cell)| clue == cell);
    let is_empty = other.cells.iter().all(|cell| is_any_blank(cell.text()));
    other.size == puzzle.size && other.remarks.is_empty() && (keeps_clues || is_empty)
}
