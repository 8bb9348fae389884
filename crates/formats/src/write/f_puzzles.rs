//! The JSON of f-puzzles, and the link that holds it.

use std::collections::BTreeMap;

use quadrille_sudoku::{Candidates, Cell, Direction, Grid, Matter, Puzzle, Rule, Shape};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value, json};

use super::rules::windows;
use crate::f_puzzles::{COLOURS, DIAGONALS, DRAWINGS, EXTRA_REGION, KEPT, SWITCHES, statements};
use crate::format::Format;
use crate::text::json_text;

/// What comes before the packed JSON in a link.
pub(super) const LINK: &str = "https://www.f-puzzles.com/?load=";

/// Programs know this format by its first bytes, so `size` comes first.
#[derive(Serialize)]
struct Document<'a> {
    size: usize,
    grid: Vec<Vec<Value>>,
    #[serde(flatten)]
    fields: BTreeMap<String, Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<&'a [u8]>,
}

/// Whether the format has a place for a piece of matter.
pub(super) fn can_hold(matter: &Matter) -> bool {
    match matter {
        Matter::Text(_) => true,
        Matter::Field { field, .. } => DRAWINGS.contains(&&**field),
    }
}

pub(super) fn push(out: &mut String, puzzle: &Puzzle, solution: Option<&Grid>, format: Format) {
    let (size, extras) = (puzzle.shape().size(), puzzle.extras());
    let mut cells: Vec<_> = (0..size * size).map(|cell| cell_object(puzzle, cell)).collect();
    let mut keys = Map::new();
    puzzle.rules().iter().for_each(|rule| add(&mut keys, rule, puzzle));
    let mut prose: Vec<&str> = extras.prose().collect();
    if puzzle.has_rules() || puzzle.has_marks() {
        prose.extend(statements(puzzle.rules().iter(), size, puzzle.has_marks()));
    }
    if !prose.is_empty() {
        keys.insert("ruleset".into(), prose.join("\n").into());
    }

    let raw = |(key, value)| (key, to_raw_value(&value).expect("its keys are strings"));
    let mut fields: BTreeMap<String, Box<RawValue>> = keys.into_iter().map(raw).collect();
    for matter in extras.matter() {
        let Matter::Field { field, json } = matter else { continue };
        if COLOURS.contains(&&**field) {
            let colours: Vec<Value> = serde_json::from_str(json).unwrap_or_default();
            for (cell, colour) in cells.iter_mut().zip(colours).filter(|(_, it)| !it.is_null()) {
                cell[&**field] = colour;
            }
        } else if can_hold(matter) || KEPT.contains(&&**field) || &**field == "negative" {
            merge(&mut fields, field, json);
        }
    }
    let json = json_text(&Document {
        size,
        grid: cells.chunks(size).map(<[Value]>::to_vec).collect(),
        fields,
        solution: solution.or(extras.solution.as_ref()).map(Grid::values),
    });
    match format {
        Format::Link => out.extend([LINK, &lz_str::compress_to_base64(&json), "\n"]),
        _ => out.extend([&json, "\n"]),
    }
}

/// Adds a field as it was written. Where the key has a list already, the two are joined.
fn merge(fields: &mut BTreeMap<String, Box<RawValue>>, key: &str, json: &str) {
    let items = |list| serde_json::from_str::<Vec<&RawValue>>(list).ok();
    let value = match fields.get(key).and_then(|own| items(own.get())).zip(items(json)) {
        Some((own, more)) => to_raw_value(&[own, more].concat()),
        None => RawValue::from_string(json.into()),
    };
    fields.extend(value.ok().map(|value| (key.into(), value)));
}

fn cell_object(puzzle: &Puzzle, cell: usize) -> Value {
    let size = puzzle.shape().size();
    let mut object =
        puzzle.clues().get(cell).map_or(json!({}), |value| json!({"value": value, "given": true}));
    if puzzle.marks(cell) != Candidates::all(size) {
        object["givenPencilMarks"] = puzzle.marks(cell).iter().collect();
        // SudokuPad reads only these.
        object["centerPencilMarks"] = object["givenPencilMarks"].clone();
    }
    let usual = Shape::for_any_size(size)
        .ok()
        .map(|shape| shape.unit_index(shape.units_of(cell)[2]) - 2 * size);
    if puzzle.region(cell) != usual {
        object["region"] = puzzle.region(cell).into();
    }
    object
}

fn add(keys: &mut Map<String, Value>, rule: &Rule, puzzle: &Puzzle) {
    use Rule::*;
    let name = |cell: &Cell| cell.to_string().to_uppercase();
    let names = |cells: &[Cell]| cells.iter().map(name).collect::<Value>();
    let lines = |line: &[Cell]| json!({"lines": [names(line)]});
    let dot = |cells: &[Cell], value: u8, usual: u8| match value == usual {
        true => json!({"cells": names(cells)}),
        false => json!({"cells": names(cells), "value": value.to_string()}),
    };
    let margin = |first: &Cell, direction: &Direction| {
        let (down, right) = direction.step();
        format!("R{}C{}", first.row as isize + 1 - down, first.column as isize + 1 - right)
    };
    let (key, item) = match rule {
        Diagonal => {
            return [FallingDiagonal, RisingDiagonal]
                .iter()
                .for_each(|half| add(keys, half, puzzle));
        }
        Windoku => return windows(puzzle).for_each(|window| add(keys, &window, puzzle)),
        NegativeRatio => ("negative", json!("ratio")),
        NegativeXv => ("negative", json!("xv")),
        ExtraRegion { cells } if cells.len() < puzzle.shape().size() => {
            ("killercage", json!({"cells": names(cells), "fromConstraint": EXTRA_REGION}))
        }
        ExtraRegion { cells } => ("extraregion", json!({"cells": names(cells)})),
        Cage { cells, sum: None } => ("killercage", json!({"cells": names(cells)})),
        Cage { cells, sum: Some(sum) } => {
            ("killercage", json!({"cells": names(cells), "value": sum.to_string()}))
        }
        Arrow { bulb, line } => ("arrow", json!({"cells": names(bulb), "lines": [names(line)]})),
        Difference { cells, difference } => ("difference", dot(cells, *difference, 1)),
        Ratio { cells, ratio } => ("ratio", dot(cells, *ratio, 2)),
        Xv { cells, sum } => {
            ("xv", json!({"cells": names(cells), "value": if *sum == 5 { "V" } else { "X" }}))
        }
        LittleKiller { first, direction, sum } => {
            let way = DIAGONALS.iter().find(|each| each.1 == *direction).map(|each| each.0);
            let cells: Vec<_> = first.ray(puzzle.shape(), *direction).collect();
            (
                "littlekillersum",
                json!({"cell": margin(first, direction), "cells": names(&cells), "direction": way, "value": sum.to_string()}),
            )
        }
        Sandwich { first, direction, sum } => {
            ("sandwichsum", json!({"cell": margin(first, direction), "value": sum.to_string()}))
        }
        Quadruple { cells, values } => {
            ("quadruple", json!({"cells": names(cells), "values": values}))
        }
        Odd { cell } | Even { cell } | Maximum { cell } | Minimum { cell } => {
            (rule.name(), json!({"cell": name(cell)}))
        }
        Thermometer { line } | Palindrome { line } | Renban { line } => (rule.name(), lines(line)),
        BetweenLine { line } => ("betweenline", lines(line)),
        RegionSumLine { line } => ("regionsumline", lines(line)),
        Whispers { line, difference } => {
            ("whispers", json!({"lines": [names(line)], "value": difference.to_string()}))
        }
        // Regions stand in the cells. Any rule that is missed here is found lost on reading back.
        _ => {
            return keys.extend(
                SWITCHES
                    .iter()
                    .filter(|each| each.1 == *rule)
                    .map(|each| (each.0.into(), true.into())),
            );
        }
    };
    let mut append = |key: &str, item| {
        if let Value::Array(items) = keys.entry(key).or_insert(json!([])) {
            items.push(item);
        }
    };
    append(key, item);

    // SudokuPad does not know these lines, and shows only the drawings that mirror them.
    let (kind, colour, line) = match rule {
        Renban { line } => ("Renban", "#F067F0", line),
        Whispers { line, .. } => ("German Whispers", "#67F067", line),
        RegionSumLine { line } => ("Region Sum Line", "#2ECBFF", line),
        _ => return,
    };
    append(
        "line",
        json!({"lines": [names(line)], "outlineC": colour, "width": 0.3, "fromConstraint": kind}),
    );
    if let Whispers { difference, .. } = rule
        && usize::from(*difference) != puzzle.shape().size().div_ceil(2)
    {
        let (cells, value) = (names(&line[..line.len().min(2)]), difference.to_string());
        append(
            "text",
            json!({"cells": cells, "value": value, "fontC": "#000000", "size": 0.4, "fromConstraint": kind}),
        );
    }
}
