//! The JSON of f-puzzles, and the link that holds it.

use std::collections::BTreeMap;

use quadrille_sudoku::{
    Candidates, Cell, Decoration, Direction, Grid, Matter, Puzzle, Rgb, Rule, Shape, Spot,
};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value, json};

use super::rules::windows;
use crate::f_puzzles::{
    COLOURS, DIAGONALS, EXTRA_REGION, KEPT, OWN_RULES, SWITCHES, can_hold, margin_name, statements,
};
use crate::format::Format;
use crate::text::json_text;

/// What comes before the packed JSON in a link.
pub(super) fn link_start(format: Format) -> Option<&'static str> {
    match format {
        Format::Link => Some("https://www.f-puzzles.com/?load="),
        Format::SudokuPad => Some("https://sudokupad.app/fpuzzles"),
        _ => None,
    }
}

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

pub(super) fn push(out: &mut String, puzzle: &Puzzle, solution: Option<&Grid>, format: Format) {
    let (size, extras) = (puzzle.shape().size(), puzzle.extras());
    let mut cells: Vec<_> = (0..size * size).map(|cell| cell_object(puzzle, cell)).collect();
    let mut keys = Map::new();
    puzzle.rules().iter().for_each(|rule| add(&mut keys, rule, puzzle));
    let mut prose: Vec<String> = extras.prose().map(String::from).collect();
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
    match link_start(format) {
        Some(start) => out.extend([start, &lz_str::compress_to_base64(&json), "\n"]),
        None => out.extend([&json, "\n"]),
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
    let lines = |line: &[Cell]| json!({"lines": [names(line)]});
    let dot = |cells: &[Cell], value: u8, usual: u8| match value == usual {
        true => json!({"cells": names(cells)}),
        false => json!({"cells": names(cells), "value": value.to_string()}),
    };
    let margin = |first: &Cell, direction: &Direction| margin_name(*first, *direction);
    let beside = |first: &Cell, direction: &Direction, number: u32| json!({"cell": margin(first, direction), "value": number.to_string()});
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
        Sandwich { first, direction, sum } => ("sandwichsum", beside(first, direction, *sum)),
        XSum { first, direction, sum } => ("xsum", beside(first, direction, *sum)),
        Skyscraper { first, direction, count } => {
            ("skyscraper", beside(first, direction, (*count).into()))
        }
        Clones { cells, copy } => {
            ("clone", json!({"cells": names(cells), "cloneCells": names(copy)}))
        }
        RowIndexer { cell } => ("rowindexer", json!({"cells": [name(cell)]})),
        ColumnIndexer { cell } => ("columnindexer", json!({"cells": [name(cell)]})),
        BoxIndexer { cell } => ("boxindexer", json!({"cells": [name(cell)]})),
        SlowThermometer { line } => ("slowthermometer", lines(line)),
        EntropicLine { line, groups } if groups.is_empty() => ("entropicline", lines(line)),
        ModularLine { line, modulus: 3 } => ("modularline", lines(line)),
        Zipper { line } => ("zipperline", lines(line)),
        Nabner { line } => ("nabner", lines(line)),
        DoubleArrow { line } => ("doublearrow", lines(line)),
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
        // Regions stand in the cells.
        Jigsaw { .. } => return,
        _ => match SWITCHES.iter().find(|each| each.1 == *rule) {
            Some((key, _)) => return keys.extend([((*key).into(), true.into())]),
            None => (OWN_RULES, json!(rule)),
        },
    };
    let mut append = |key: &str, item| {
        if let Value::Array(items) = keys.entry(key).or_insert(json!([])) {
            items.push(item);
        }
    };
    append(key, item);

    // SudokuPad draws only the rules of the first f-puzzles. Others need drawings that mirror them.
    let (kind, colour, line) = match rule {
        Renban { line } => ("Renban", "#F067F0", line),
        Whispers { line, .. } => ("German Whispers", "#67F067", line),
        RegionSumLine { line } => ("Region Sum Line", "#2ECBFF", line),
        Thermometer { .. } | Palindrome { .. } | BetweenLine { .. } => return,
        Sandwich { .. } | Clones { .. } => return,
        _ => {
            for (key, mut drawing) in rule.decorations().iter().flat_map(drawings) {
                drawing["fromConstraint"] = rule.name().into();
                append(key, drawing);
            }
            return;
        }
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

fn name(cell: &Cell) -> String {
    cell.to_string().to_uppercase()
}

fn names(cells: &[Cell]) -> Value {
    cells.iter().map(name).collect()
}

/// A decoration as drawings, each with its key.
fn drawings(decoration: &Decoration) -> Vec<(&'static str, Value)> {
    const BLACK: &str = "#000000";
    let text = |cells: Value, text: &str, size: f64| {
        ("text", json!({"cells": cells, "value": text, "fontC": BLACK, "size": size}))
    };
    match decoration {
        Decoration::Line(cells, width, colour) => {
            // The format's widths are in half cells.
            let width = f64::from((200.0 * width).round()) / 100.0;
            vec![(
                "line",
                json!({"lines": [names(cells)], "outlineC": hex(*colour), "width": width}),
            )]
        }
        Decoration::Spot(cell, spot, colour) => vec![shape(name(cell), *spot, &hex(*colour))],
        Decoration::Cage(cells, label) => {
            let cage =
                json!({"cells": names(cells), "value": label, "outlineC": BLACK, "fontC": BLACK});
            vec![("cage", cage)]
        }
        Decoration::Note(cells, note) => vec![text(names(cells), note, 0.4)],
        Decoration::Chevron([from, to]) => {
            let down = to.row as f64 - from.row as f64;
            let right = to.column as f64 - from.column as f64;
            let (key, mut sign) = text(names(&[*from, *to]), ">", 0.5);
            sign["angle"] = down.atan2(right).to_degrees().round().into();
            vec![(key, sign)]
        }
        Decoration::Margin(first, direction, number, frame) => {
            let place = margin_name(*first, *direction);
            let frame = frame.map(|frame| shape(place.clone(), frame, BLACK));
            frame.into_iter().chain([text(json!([place]), &number.to_string(), 0.6)]).collect()
        }
    }
}

fn shape(cell: String, spot: Spot, colour: &str) -> (&'static str, Value) {
    const WHITE: &str = "#FFFFFF";
    let (key, fill, width, angle) = match spot {
        Spot::Shade => ("rectangle", colour, 1.0, 0),
        Spot::Disc => ("circle", colour, 0.8, 0),
        Spot::Ring => ("circle", WHITE, 0.8, 0),
        Spot::Square => ("rectangle", WHITE, 0.7, 0),
        Spot::Diamond => ("rectangle", WHITE, 0.62, 45),
    };
    let drawing = json!({
        "cells": [cell], "baseC": fill, "outlineC": colour, "width": width, "height": width,
        "angle": angle,
    });
    (key, drawing)
}

fn hex(colour: Rgb) -> String {
    let [red, green, blue] = colour.map(|channel| (255.0 * channel).round() as u8);
    format!("#{red:02X}{green:02X}{blue:02X}")
}
