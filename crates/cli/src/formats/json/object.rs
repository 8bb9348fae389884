//! One JSON value that is known to hold a puzzle, to that puzzle.

use std::rc::Rc;

use quadrille_sudoku::Symbols;

use super::{Fields, fields, items, string};
use crate::formats::draft::Draft;
use crate::formats::fault::{BadPuzzle, counted};
use crate::formats::row::{Cell, MAX_CELLS, offset_in};
use crate::formats::source::{Passage, plain};
use crate::formats::{Entry, Format, Options, lines};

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

/// A value that holds one puzzle. A bare grid is an object with no fields.
pub(super) struct Object<'a> {
    pub fields: Fields<'a>,
    pub text: &'a str,
    pub passage: Rc<Passage>,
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

    pub(super) fn entry(&self, grid: &str, options: &Options) -> Result<Entry, Box<BadPuzzle>> {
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
