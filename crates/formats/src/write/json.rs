//! Our own JSON, and ipuz.

use quadrille_sudoku::{Candidates, Cell, Grid, Matter, Puzzle, Rule, Symbols};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::rules::cages;
use crate::text::json_text;

/// Serialises the items of an iterator as a list, with no vector between.
struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Serialises a grid as a list of rows, with a string for a symbol and `null` for a blank.
#[derive(Clone, Copy, Debug)]
pub struct JsonGrid<'a> {
    grid: &'a Grid,
    symbols: &'a Symbols,
}

impl<'a> JsonGrid<'a> {
    /// A grid in these symbols.
    pub fn new(grid: &'a Grid, symbols: &'a Symbols) -> Self {
        Self { grid, symbols }
    }
}

impl Serialize for JsonGrid<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = |&value: &u8| (value > 0).then(|| self.symbols.name(value));
        let rows = self.grid.values().chunks(self.grid.shape().size());
        serializer.collect_seq(rows.map(|row| List(row.iter().map(name))))
    }
}

/// Serialises all of a puzzle, as the fields `box`, `symbols` and `puzzle`, and `marks`,
/// `rules` and `unread` if it has any.
#[derive(Clone, Copy, Debug)]
pub struct JsonPuzzle<'a>(&'a Puzzle);

impl<'a> JsonPuzzle<'a> {
    /// The fields of this puzzle.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self(puzzle)
    }
}

impl Serialize for JsonPuzzle<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (puzzle, shape, symbols) = (self.0, self.0.shape(), self.0.symbols());
        let (size, mut fields) = (shape.size(), serializer.serialize_map(None)?);
        fields.serialize_entry("box", &[shape.box_height(), shape.box_width()])?;
        fields.serialize_entry("symbols", &List(symbols.iter()))?;
        fields.serialize_entry("puzzle", &JsonGrid::new(puzzle.clues(), symbols))?;
        if puzzle.has_marks() {
            let cell = move |cell| {
                let marks =
                    Some(puzzle.marks(cell)).filter(|&marks| marks != Candidates::all(size));
                marks.map(|marks| List(marks.iter().map(move |value| symbols.name(value))))
            };
            let row = |row| List((row * size..(row + 1) * size).map(cell));
            fields.serialize_entry("marks", &List((0..size).map(row)))?;
        }
        if puzzle.has_rules() {
            fields.serialize_entry("rules", puzzle.rules())?;
        }
        if !puzzle.unread().is_empty() {
            fields.serialize_entry("unread", puzzle.unread())?;
        }
        fields.end()
    }
}

/// Appends a puzzle in our own JSON, with all that came with it.
pub(super) fn push_whole(out: &mut String, puzzle: &Puzzle) {
    #[derive(Serialize)]
    struct Whole<'a> {
        #[serde(flatten)]
        puzzle: JsonPuzzle<'a>,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        harmless: &'a [Matter],
        #[serde(skip_serializing_if = "Option::is_none")]
        solution: Option<JsonGrid<'a>>,
    }
    let extras = puzzle.extras();
    let solution = extras.solution.as_ref().map(|grid| JsonGrid::new(grid, puzzle.symbols()));
    push(out, &Whole { puzzle: JsonPuzzle(puzzle), harmless: &extras.harmless, solution });
}

/// Appends a value, on one line.
fn push(out: &mut String, value: &impl Serialize) {
    out.push_str(&json_text(value));
    out.push('\n');
}

#[derive(Serialize)]
struct Ipuz<'a> {
    version: &'static str,
    kind: Vec<String>,
    boxes: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    charset: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<&'a str>,
    #[serde(skip_serializing_if = "String::is_empty")]
    intro: String,
    puzzle: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    zones: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cages: Vec<Value>,
}

pub(super) fn push_ipuz(
    out: &mut String,
    puzzle: &Puzzle,
    solution: Option<&Grid>,
    notes: Option<&str>,
) {
    let (shape, symbols) = (puzzle.shape(), puzzle.symbols());
    let cell = |&value: &u8| match value {
        0 => json!(0),
        _ if symbols.name(value) == value.to_string() => json!(value),
        _ => json!(symbols.name(value)),
    };
    let rows = |grid: &Grid| {
        grid.values()
            .chunks(shape.size())
            .map(|row| row.iter().map(cell).collect::<Value>())
            .collect()
    };
    let places = |cells: &[Cell]| {
        cells.iter().map(|cell| json!([cell.column + 1, cell.row + 1])).collect::<Value>()
    };

    let (mut kinds, mut zones, mut boxes) = (vec![""], Vec::new(), true);
    let regions = puzzle
        .units()
        .into_iter()
        .filter(|(unit, _)| matches!(unit, quadrille_sudoku::Unit::Region(_)));
    for (_, cells) in regions {
        let cells: Vec<_> = cells.into_iter().map(|cell| Cell::at(shape, cell)).collect();
        zones.push(json!({"cells": places(&cells)}));
    }
    let has_regions = !zones.is_empty();
    for rule in puzzle.rules() {
        match rule {
            Rule::Diagonal => kinds.push("/diagonalsudoku"),
            Rule::Cage { .. } => kinds.push("/killersudoku"),
            Rule::Jigsaw { .. } => {
                kinds.push(if has_regions { "/jigsawsudoku" } else { "/latinsquare" });
                boxes = false;
            }
            Rule::Windoku => {
                kinds.push("/hypersudoku");
                zones.extend(
                    super::rules::windows(puzzle)
                        .map(|window| json!({"cells": places(&window.cells())})),
                );
            }
            Rule::ExtraRegion { cells } => zones.push(json!({"cells": places(cells)})),
            _ => {}
        }
    }
    kinds.sort_unstable();
    kinds.dedup();
    let charset = Some(symbols.iter().collect::<String>())
        .filter(|all| all.chars().count() == symbols.size());
    push(
        out,
        &Ipuz {
            version: "http://ipuz.org/v2",
            kind: kinds.iter().map(|kind| format!("http://ipuz.org/sudoku{kind}#1")).collect(),
            boxes,
            charset,
            notes,
            intro: puzzle.extras().prose().collect::<Vec<_>>().join("\n"),
            puzzle: rows(puzzle.clues()),
            solution: solution.or(puzzle.extras().solution.as_ref()).map(rows),
            zones,
            cages: cages(puzzle)
                .map(|(cells, sum)| match sum {
                    Some(sum) => json!({"cells": places(cells), "value": sum, "operator": "+"}),
                    None => json!({"cells": places(cells)}),
                })
                .collect(),
        },
    );
}
