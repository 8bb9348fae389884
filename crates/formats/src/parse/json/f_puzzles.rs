//! The JSON of f-puzzles. Each key at the top is a kind of rule, so one that we do not know is
//! refused.

use quadrille_sudoku::{Candidates, Cell, Decoration, Matter, Rule, Shape};

use super::f_puzzles_rules::{self, values};
use super::value::{Fields, Value, any_of};
use crate::entry::Note;
use crate::f_puzzles::{COLOURS, DRAWINGS, KEPT, OWN_RULES, SWITCHES, margin_name, statements};
use crate::fault::{Problem, Result};
use crate::format::Format;
use crate::parse::draft::Draft;
use crate::parse::map;
use crate::remark::{self, Bearing, Remark};
use crate::text::shortened;

const NOT_RULES: &[&str] = &["size", "grid", "title", "author", "solution", "ruleset"];
/// A drawing with one of these says that it only mirrors a real rule.
const MIRROR_TAGS: &[&str] = &["fromconstraint", "isnewconstraint", "fromrangsksolver"];
#[rustfmt::skip]
const CELL_KEYS: &[&str] = &[
    "value", "given", "givenpencilmarks", "centerpencilmarks", "cornerpencilmarks", "parity",
    "region", "c", "highlight", "carray", "highlightarray",
];

/// Whether an object is in this format. Others have a `size` and a `grid` of objects too, but give
/// every cell a value and have no key for a rule.
pub(super) fn is_f_puzzles(fields: &Fields) -> bool {
    let Some((_, grid)) = fields.get("size").zip(fields.get("grid")) else { return false };
    let cells: Vec<_> = grid.items().into_iter().flat_map(Value::items).collect();
    let is_own = |cell: &Value| {
        cell.is_object() && cell.fields().keys().all(|key| CELL_KEYS.contains(&key.as_str()))
    };
    let only_own_keys =
        || fields.keys().all(|key| NOT_RULES.contains(&key.as_str()) || kept_key(key).is_some());
    let has_rule_key = || {
        fields.iter().any(|(key, value)| {
            key == OWN_RULES
                || SWITCHES.iter().any(|switch| switch.0 == key)
                || value.items().first().is_some_and(|item| {
                    any_of(&item.fields(), &["cell", "cells", "lines"]).is_some()
                })
        })
    };
    let has_givens = || grid.text.contains("\"given\"") && only_own_keys();
    cells.first().is_some_and(|cell| cell.is_object())
        && (cells.iter().any(|cell| is_own(cell) && !cell.text.contains("\"value\""))
            || has_rule_key()
            || has_givens())
}

pub(super) fn draft(whole: Value, fields: &Fields, answers: bool) -> Result<Draft> {
    let size = any_of(fields, &["size"]).ok_or_else(|| whole.expected("a size"))?;
    let shape = Shape::for_any_size(size.number().ok_or_else(|| size.expected("a size"))?);
    let shape = shape.map_err(|error| size.fault(error.into()))?;
    let grid = any_of(fields, &["grid"]).ok_or_else(|| whole.expected("a grid"))?;
    let mut draft = Draft::of_values(&vec![0; shape.cell_count()], &grid.token())?;
    (draft.shape, draft.format, draft.holds_rules) = (Some(shape), Some(Format::Grid), true);
    draft.line = Some(whole.passage.line);
    read_grid(&mut draft, grid, shape)?;
    let solution = any_of(fields, &["solution"]).map(Value::items).unwrap_or_default();
    draft.solution = solution.into_iter().map(Value::token).collect();
    if answers && draft.solution.len() == shape.cell_count() {
        draft.cells.clone_from(&draft.solution);
    }

    // In the order of the text, so that the first fault is the one named.
    let mut keys: Vec<_> = fields
        .iter()
        .filter(|(key, value)| !NOT_RULES.contains(&key.as_str()) && !value.is_unset())
        .collect();
    keys.sort_by_key(|(_, value)| value.text.as_ptr());
    for (key, &value) in keys {
        if let Some(key) = kept_key(key) {
            draft.harmless.push(value.matter(key));
            continue;
        }
        match key.as_str() {
            key if DRAWINGS.contains(&key) => {}
            "negative" => {
                for item in value.items().into_iter().chain((!value.is_array()).then_some(value)) {
                    let rule = match item.token().text() {
                        "ratio" => Rule::NegativeRatio,
                        "xv" => Rule::NegativeXv,
                        "foglight" => {
                            let (field, json) = ("negative".into(), r#"["foglight"]"#.into());
                            draft.harmless.push(Matter::Field { field, json });
                            continue;
                        }
                        other => {
                            return Err(item.fault(Problem::UnknownRule(format!(
                                "negative {}",
                                shortened(other, 30)
                            ))));
                        }
                    };
                    draft.rules.push((rule, item.token()));
                }
            }
            key => match SWITCHES.iter().find(|switch| switch.0 == key) {
                Some(_) if value.text != "true" => return Err(value.expected("true or false")),
                Some((_, rule)) => draft.rules.push((rule.clone(), value.token())),
                None => {
                    for item in if value.is_array() { value.items() } else { vec![value] } {
                        let rules = f_puzzles_rules::rules(key, item, shape)?;
                        draft.rules.extend(rules.into_iter().map(|rule| (rule, item.token())));
                    }
                }
            },
        }
    }
    let stated = |draft: &Draft| {
        statements(draft.rules.iter().map(|(rule, _)| rule), shape.size(), !draft.marks.is_empty())
    };
    let mut ours = stated(&draft);
    draft.join_diagonals();
    ours.extend(stated(&draft));
    read_prose(&mut draft, fields, &ours);
    read_drawings(&mut draft, fields, shape);
    Ok(draft)
}

/// How f-puzzles spells a key that states no rule.
fn kept_key(key: &str) -> Option<&'static str> {
    KEPT.iter().copied().find(|kept| kept.eq_ignore_ascii_case(key))
}

/// Takes in the rules in words, less the sentences that are `ours` for the rules in the data.
fn read_prose(draft: &mut Draft, fields: &Fields, ours: &[String]) {
    let metadata = any_of(fields, &["metadata"]).map(Value::fields).unwrap_or_default();
    if let Some(prose) = any_of(fields, &["ruleset"]).or(any_of(&metadata, &["rules"])) {
        let prose = prose.token();
        let own: Vec<_> =
            prose.text().lines().filter(|line| !ours.iter().any(|it| it == line.trim())).collect();
        let own = own.join("\n");
        match Remark::of_rules(prose.spelled(&*own)) {
            Some(remark) => draft.remarks.push(remark),
            None => draft.harmless.extend(remark::lines(&own)),
        }
    }
    // Here every puzzle has its regions as data, even a jigsaw whose regions are the boxes.
    let is_about_regions = |remark: &Remark| {
        let rules = [Rule::Jigsaw { regions: Vec::new() }];
        draft.shape.is_some_and(|shape| matches!(remark.bearing(&rules, shape), Bearing::None))
    };
    let title = any_of(fields, &["title"]).and_then(|title| Remark::of_text(title.token()));
    let title = title.filter(|remark| !is_about_regions(remark));
    draft.remarks.extend(title);
}

/// Takes in the drawings that mirror no rule in the data.
fn read_drawings(draft: &mut Draft, fields: &Fields, shape: Shape) {
    for (key, list) in DRAWINGS.iter().filter_map(|&key| Some((key, *fields.get(key)?))) {
        let mut items = if list.is_array() { list.items() } else { vec![list] };
        items.retain(|&item| !item.is_unset() && !is_mirror(item, draft, shape));
        let Some(first) = items.first() else { continue };
        let texts: Vec<_> = items.iter().map(|item| item.compact()).collect();
        let json = format!("[{}]", texts.join(",")).into();
        draft
            .remarks
            .push(Remark::opaque(vec![Matter::Field { field: key.into(), json }], first.token()));
    }
}

/// Whether a drawing says that it mirrors a rule, and there is such a rule on its cells.
fn is_mirror(drawing: Value, draft: &Draft, shape: Shape) -> bool {
    let fields = drawing.fields();
    let Some(tag) = any_of(&fields, MIRROR_TAGS) else { return false };
    let list = |key| any_of(&fields, &[key]).map(Value::items).unwrap_or_default();
    let names = list("lines").into_iter().flat_map(Value::items).chain(list("cells"));
    let cells: Vec<_> = names.map(|name| name.token().text().to_uppercase()).collect();
    let kind = tag.string().map(|name| name.to_lowercase());
    let is_drawn = |rule: &Rule| {
        let stem = rule.name().split('-').next().unwrap_or_default().trim_end_matches('s');
        kind.as_ref().is_none_or(|kind| kind.contains(stem)) && {
            let mut own =
                Vec::from_iter(rule.cells().iter().map(|it| it.to_string().to_uppercase()));
            if let [Decoration::Margin(first, direction, ..)] = rule.decorations()[..]
                && first.is_in(shape)
            {
                own.push(margin_name(first, direction));
            }
            cells.iter().all(|cell| own.contains(cell))
        }
    };
    // The editor leaves lines of one cell, which are neither a rule nor seen.
    (cells.len() < 2 && fields.contains_key("lines"))
        || draft.rules.iter().any(|(rule, _)| is_drawn(rule))
}

/// Reads the clues, and the marks, parities and regions that stand in cells.
fn read_grid(draft: &mut Draft, grid: Value, shape: Shape) -> Result<()> {
    let (size, rows) = (shape.size(), grid.items());
    if let Some(row) = rows.iter().find(|row| row.items().len() != size) {
        return Err(row.fault(Problem::RowWidth { expected: size, found: row.items().len() }));
    } else if let Some(surplus) = rows.get(size) {
        return Err(surplus.fault(Problem::SurplusRow { expected: size }));
    } else if rows.len() < size {
        return Err(grid.fault(Problem::TooFewRows { expected: size, found: rows.len() }));
    }
    let own_box = |cell| shape.unit_index(shape.units_of(cell)[2]) - 2 * size;
    let mut regions = (0..size * size).map(|cell| Some(own_box(cell))).collect::<Vec<_>>();
    let mut moved = None;
    for (index, cell) in rows.into_iter().flat_map(Value::items).enumerate() {
        let fields = cell.fields();
        let is_unknown = |(key, value): &(&String, &Value)| {
            !CELL_KEYS.contains(&key.as_str()) && !value.is_unset()
        };
        if let Some((key, value)) = fields.iter().find(is_unknown) {
            return Err(value.fault(Problem::UnknownRule(shortened(key, 40))));
        } else if !cell.is_object() {
            return Err(cell.expected("an object for each cell"));
        }
        let set = |key| fields.get(key).copied().filter(|value: &Value| !value.is_unset());
        match (set("value"), set("given")) {
            (Some(value), Some(_)) => draft.cells[index] = value.token(),
            (Some(_), None) if !draft.notes.contains(&Note::PlayerEntries) => {
                draft.notes.push(Note::PlayerEntries)
            }
            _ => {}
        }
        if let Some(marks) = set("givenpencilmarks") {
            draft.marks.push((index, values(marks, size)?.into_iter().collect::<Candidates>()));
        }
        if let Some(parity) = set("parity") {
            let cell = Cell::at(shape, index);
            let rule = match parity.token().text().to_lowercase().as_str() {
                "odd" => Rule::Odd { cell },
                "even" => Rule::Even { cell },
                _ => return Err(parity.expected("Odd or Even")),
            };
            draft.rules.push((rule, parity.token()));
        }
        if let Some(&region) = fields.get("region") {
            let number = (!matches!(region.text, "null" | "-1")).then(|| {
                region.number::<u8>().ok_or_else(|| region.expected("the number of a region"))
            });
            regions[index] = number.transpose()?.map(usize::from);
            moved = moved.or((regions[index] != Some(own_box(index))).then_some(region));
        }
    }
    for key in COLOURS {
        let cells = grid.items().into_iter().flat_map(Value::items);
        let colour =
            |cell: Value| any_of(&cell.fields(), &[&key.to_lowercase()]).map(Value::compact);
        let colours: Vec<_> = cells.map(|cell| colour(cell).unwrap_or("null".into())).collect();
        if colours.iter().any(|colour| colour != "null") {
            let json = format!("[{}]", colours.join(",")).into();
            draft.harmless.push(Matter::Field { field: (*key).into(), json });
        }
    }
    if let Some(place) = moved {
        draft.set_regions(&map::groups(regions), place.token());
    }
    Ok(())
}
