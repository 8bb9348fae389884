//! The JSON values that are grids, and their cells.

use quadrille_sudoku::Shape;

use super::value::{Fields, Value, any_of};
use crate::alphabet::{is_any_blank, is_small, repeats, size_of_grid};
use crate::classify::{Class, Layout, Line, MAX_LINE, is_word};
use crate::entry::Note;
use crate::fault::{Problem, Result};
use crate::options::Options;
use crate::parse::cells::Spelling;
use crate::parse::draft::Draft;
use crate::parse::{grid, list};
use crate::passage::{MAX_CELLS, Passage, Token};
use crate::remark::Remark;
use crate::split::is_pattern;
use crate::text::plain;

const ROW_KEYS: &[&str] = &["row", "r", "y", "i"];
const COLUMN_KEYS: &[&str] = &["column", "col", "c", "x", "j"];
const VALUE_KEYS: &[&str] =
    &["value", "digit", "number", "val", "num", "v", "cell", "given", "clue"];
const PLACE_KEYS: &[&str] = &["at", "pos", "position", "place", "cell", "coord", "coords"];
/// What else a cell may have that states no rule: a player's work, and an editor's bookkeeping.
#[rustfmt::skip]
const HARMLESS_KEYS: &[&str] = &[
    "id", "index", "notes", "candidates", "pencilmarks", "marks", "solution", "answer", "guess",
    "editable", "readonly", "locked", "selected", "error", "valid", "isvalid", "initial", "original",
];
/// What an ipuz style draws, as opposed to how a cell's text looks.
const DRAWN_STYLES: &[&str] = &["shapebg", "barred", "mark", "label", "divided", "dotted"];
const CLUE_FLAGS: &[&str] = &["given", "fixed", "isgiven", "isfixed", "is_given", "isclue"];

/// Whether a value is meant as one grid, though it may be a faulty one. If its place says that a
/// grid `is_due`, less evidence is needed.
pub(super) fn is_grid(value: Value, is_due: bool) -> bool {
    if value.text.len() > MAX_LINE {
        return false;
    } else if value.text.starts_with('"') {
        let cells = string_cells(&value.token()).0;
        let count = |is: fn(&str) -> bool| cells.iter().filter(|cell| is(cell.text())).count();
        // A date or an identifier.
        let is_dashed = cells.len() <= Shape::MAX_SIZE
            && count(|text| matches!(text, "-" | ":")) > 0
            && !value.text.contains("\\n");
        let is_torn = cells.len() >= 10
            && if is_due { count(is_any_blank) > 2 } else { count(|text| text == ".") > 3 };
        return (cells.len() > 60 || size_of_grid(cells.len()).is_some() || is_torn) && !is_dashed;
    }
    let rows = value.items();
    let Some(&first) = rows.first() else { return false };
    let is_cell = |value: &Value| match value.is_object() {
        true => {
            value.text.len() < 400
                && value.fields().values().all(|inner| {
                    inner.is_object()
                        || inner.text.len() < 16
                        || (inner.is_array()
                            && inner.items().len() < 10
                            && !inner.text[1..].contains('['))
                })
        }
        false => !value.is_array() && value.text.len() < 16,
    };
    let is_near = |width: usize| {
        rows.len() > 2
            && (3..=64).contains(&width)
            && (size_of_grid(width).is_none() || width.abs_diff(rows.len()) < 3)
    };
    match first.string() {
        Some(row) if row.len() > 3 && first.text.len() < 200 && !is_any_blank(&row) => {
            is_near(string_cells(&first.token()).0.len()) && !are_small_puzzles(&rows)
        }
        _ if first.is_array() => {
            let cells = first.items();
            is_near(cells.len()) && cells.iter().all(is_cell)
        }
        _ if first.is_object() && listed_cell(first).is_some() => is_due || rows.len() > 3,
        _ if first.is_object() => {
            let has_value =
                |cell: &Value| is_cell(cell) && any_of(&cell.fields(), &VALUE_KEYS[..3]).is_some();
            is_due && size_of_grid(rows.len()).is_some() && rows.iter().any(has_value)
        }
        _ => (rows.len() > 60 || size_of_grid(rows.len()).is_some()) && rows.iter().all(is_cell),
    }
}

/// Whether about 16 strings of 16 cells, or 36 of 36, are small puzzles and not a large one's rows.
fn are_small_puzzles(strings: &[Value]) -> bool {
    let lines = strings.iter().take(40).map(|string| string_cells(&string.token()).0);
    let small: Vec<_> =
        lines.filter(|cells| matches!(cells.len(), 16 | 36) && is_small(cells)).collect();
    2 * small.len() > strings.len() && small.iter().any(|cells| repeats(cells))
}

/// The cells in a string, which may have line breaks, frames or brackets.
fn string_cells(text: &Token) -> (Vec<Token>, Spelling) {
    if !text.text().contains([' ', '\n', '\t', ',', ';', '|', '[']) {
        let is_cells = !is_word(text.text(), None);
        return (text.unpacked().filter(|_| is_cells).collect(), Spelling::Packed);
    }
    let (mut cells, mut spelling, mut widths) = (Vec::new(), Spelling::Packed, Vec::new());
    for line in text.text().lines().take(200) {
        let line = Line::new(Passage::new(0, line), None, &Options::default(), false);
        let row = match &line.class {
            Class::Puzzles(rows) => &rows[0],
            Class::Cells | Class::Numbers(_) => &line.row,
            Class::Dashes if line.row.layout != Layout::Packed || line.row.width() == 9 => {
                &line.row
            }
            _ => continue,
        };
        spelling = if row.layout == Layout::Packed { spelling } else { Spelling::Free };
        cells.extend(row.cells.iter().map(|cell| text.spelled(cell.text())));
        widths.push(row.width());
    }
    // Ragged rows must not pass for a grid, even if their cells add up.
    if widths.len().pow(2) == cells.len() && widths.iter().any(|&width| width != widths.len()) {
        cells.pop();
    }
    (cells, spelling)
}

/// How the cells of one grid are written.
#[derive(Clone, Copy, Default)]
pub(super) struct Cells<'a> {
    /// What stands for a blank, besides the usual marks.
    pub empty: Option<&'a str>,
    /// Whether the symbols are declared, so that strings are to be taken as they are.
    pub is_declared: bool,
    /// The size, if the object states it.
    pub size: Option<usize>,
}

impl Cells<'_> {
    /// The draft of a value for which [`is_grid`] holds.
    pub(super) fn draft(self, value: Value) -> Result<Draft> {
        let (rows, whole, mut has_entries) = (value.items(), value.token(), false);
        let mut remark = None;
        let mut cell = |value: Value| {
            remark = remark.take().or_else(|| cell_remark(value));
            self.cell(value, &mut has_entries)
        };
        let is_row = |row: &Value| {
            row.is_array()
                || row.string().is_some_and(|text| text.len() > 3 && !is_any_blank(&text))
        };
        let is_triples = rows.len() > 3 && rows.iter().all(|row| row.items().len() == 3);
        let mut draft = match rows.first() {
            None => {
                let (cells, spelling) = string_cells(&whole);
                grid::one_line(cells, spelling, &whole)?
            }
            Some(&first) if is_triples || listed_cell(first).is_some() => {
                let listed = |&item: &Value| {
                    let [row, column, value] =
                        listed_cell(item)
                            .or(item.items().try_into().ok())
                            .ok_or_else(|| item.expected("a row, a column and a value"))?;
                    Ok([row.token(), column.token(), cell(value)])
                };
                list::of_cells(&rows.iter().map(listed).collect::<Result<Vec<_>>>()?, self.size)?
            }
            Some(first) if !is_row(first) => Draft::new(
                rows.into_iter().take(MAX_CELLS).map(cell).collect(),
                Spelling::Free,
                &whole,
            )?,
            Some(first) => {
                let spelling =
                    if first.is_array() { Spelling::Free } else { string_cells(&first.token()).1 };
                let mut row = |row: Value| match row.is_array() {
                    true => row.items().into_iter().take(MAX_CELLS).map(&mut cell).collect(),
                    false => self.characters(&row.token()),
                };
                let size = row(rows[rows.len() / 2]).len().max(1);
                let mut cells = Vec::new();
                for &text in rows.iter().take(size.min(65)) {
                    let row: Vec<_> = row(text);
                    if row.len() != size {
                        return Err(
                            text.fault(Problem::RowWidth { expected: size, found: row.len() })
                        );
                    }
                    cells.extend(row);
                }
                if let Some(surplus) = rows.get(size) {
                    return Err(surplus.fault(Problem::SurplusRow { expected: size }));
                } else if rows.len() < size {
                    return Err(rows[rows.len() - 1]
                        .fault(Problem::TooFewRows { expected: size, found: rows.len() }));
                }
                Draft::new(cells, spelling, &whole)?
            }
        };
        // The cells' other fields cannot stand apart from the grid, so all of it is the matter.
        draft
            .remarks
            .extend(remark.map(|place| Remark::opaque(vec![value.matter("cells")], place)));
        if has_entries {
            draft.notes.push(Note::PlayerEntries);
        }
        Ok(draft)
    }

    /// The cells of a row that is a string.
    fn characters(self, text: &Token) -> Vec<Token> {
        match text.text().contains([' ', ',', '|']) {
            true => string_cells(text).0,
            false => text.unpacked().collect(),
        }
    }

    /// A cell, which may be an object that holds its value and says whether that is a clue.
    fn cell(self, mut value: Value, has_entries: &mut bool) -> Token {
        if value.is_object() {
            let fields = value.fields();
            let is_value = |value: &Value| !matches!(value.text, "true" | "false" | "null");
            let inner =
                VALUE_KEYS.iter().filter_map(|key| fields.get(*key).copied()).find(is_value);
            let is_place = |key: &str| ROW_KEYS.contains(&key) || COLUMN_KEYS.contains(&key);
            let has_other_number = fields
                .iter()
                .any(|(key, inner)| !is_place(key) && inner.text.parse::<u8>().is_ok());
            match inner {
                Some(inner) if is_entry(&fields) => {
                    *has_entries |= !is_any_blank(inner.token().text());
                    return value.token().spelled("");
                }
                Some(inner) => value = inner,
                // A number under a key that we do not know is not to be passed over.
                None if has_other_number
                    && any_of(&fields, VALUE_KEYS).is_none()
                    && !fields.contains_key("value") => {}
                None => return value.token().spelled(""),
            }
        }
        let token = value.token();
        match value.text {
            text if self.empty.is_some_and(|empty| {
                empty == text || (!self.is_declared && empty == token.text())
            }) =>
            {
                token.spelled("")
            }
            "null" if self.is_declared || self.empty.is_some() => token.spelled(""),
            _ if self.is_declared || token.text().bytes().all(|byte| byte.is_ascii_graphic()) => {
                token
            }
            _ => token.spelled(plain(token.text().trim())),
        }
    }
}

/// Where a cell has a field that is not known to be harmless.
fn cell_remark(cell: Value) -> Option<Token> {
    let is_harmless = |key: &str, value: Value| match key {
        "style" => value.is_object() && !DRAWN_STYLES.iter().any(|key| value.text.contains(key)),
        _ => [ROW_KEYS, COLUMN_KEYS, PLACE_KEYS, VALUE_KEYS, CLUE_FLAGS, HARMLESS_KEYS]
            .iter()
            .any(|keys| keys.contains(&key)),
    };
    let mut fields = cell.fields().into_iter();
    fields
        .find(|(key, value)| !value.is_unset() && !is_harmless(key, *value))
        .map(|(_, value)| value.token())
}

/// Whether rows of numbers are a map or a table of dots, and no puzzle.
pub(super) fn is_table(value: Value) -> bool {
    let cells = |row: Value| match row.is_array() {
        true => row.items().into_iter().take(100).map(Value::token).collect(),
        false => string_cells(&row.token()).0,
    };
    let rows: Vec<Vec<Token>> = value.items().into_iter().take(40).map(cells).collect();
    let texts: Vec<_> = rows.iter().flatten().map(Token::text).collect();
    let width = rows.first().map_or(0, Vec::len);
    let are_plain = width < 16 && texts.iter().all(|text| text.len() < 6);
    let with_repeats = rows.iter().filter(|row| are_plain && repeats(row)).count();
    let is_oblong = rows.len() != width && 2 * with_repeats > rows.len();
    with_repeats > 1 && (is_oblong || is_pattern(&texts, width))
}

fn is_entry(cell: &Fields) -> bool {
    any_of(cell, CLUE_FLAGS).is_some_and(|flag| flag.text == "false")
}

/// The row and column of an object that has them, and the object itself, which is the cell.
fn listed_cell(value: Value) -> Option<[Value; 3]> {
    let fields = value.fields();
    let number = |keys| any_of(&fields, keys).filter(|value| value.number::<u8>().is_some());
    if !VALUE_KEYS.iter().any(|key| fields.contains_key(*key)) {
        return None;
    }
    if let Some(&[row, column]) = any_of(&fields, PLACE_KEYS).map(Value::items).as_deref() {
        return Some([row, column, value]);
    }
    Some([number(ROW_KEYS)?, number(COLUMN_KEYS)?, value])
}
