//! What the fields of an object say about the puzzles in it: their boxes, symbols, marks and rules.

use quadrille_sudoku::{Matter, Rule, Shape, Symbols};

use super::grid::{Cells, is_grid};
use super::value::{Fields, Value, any_of};
use super::{ANSWER_KEYS, beside, ipuz};
use crate::declarations::Declarations;
use crate::fault::{Problem, Result};
use crate::format::Format;
use crate::parse::draft::Draft;
use crate::passage::{MAX_CELLS, Token};
use crate::remark::Remark;
use crate::rule_names::Naming;
use crate::tags::{Key, Tags};
use crate::text::shortened;

/// Takes in what an object declares for all the puzzles in it: their boxes, symbols and rules.
pub(super) fn declare(fields: &Fields, declarations: &mut Declarations) {
    let shape = shape(fields).map_err(|fault| declarations.shape_fault = Some(fault));
    let symbols = symbols(fields).map_err(|fault| declarations.symbols_fault = Some(fault));
    let (shape, symbols) = (shape.unwrap_or_default(), symbols.unwrap_or_default());
    if shape.is_some() || symbols.is_some() {
        declarations.declare(shape, symbols);
    }
    for item in any_of(fields, &["rules"])
        .filter(|&rules| are_own_rules(rules))
        .iter()
        .flat_map(|rules| rules.items())
    {
        match rule(item) {
            Ok(rule) => declarations.listed.push((rule, item.token())),
            Err(fault) => _ = declarations.rule_fault.get_or_insert(fault),
        }
    }
    if let Some(unread) = any_of(fields, &["unread"]).filter(|unread| !unread.is_unset()) {
        let matter = matter(unread).unwrap_or_else(|| vec![unread.matter("unread")]);
        declarations.remark([Remark::opaque(matter, unread.token())]);
    }
    if let Some(boxes) =
        fields.get("boxes").filter(|boxes| boxes.text == "false" && !ipuz::is_ipuz(fields))
    {
        let naming = Naming::Other(vec!["Latin square".into()]);
        declarations.remark(Remark::naming(naming, vec![boxes.matter("boxes")], boxes.token()));
    }
}

/// Whether [`declare`] reads a field that [`beside`] does not know of.
pub(super) fn is_declaration(key: &str, value: Value) -> bool {
    (key == "rules" && are_own_rules(value))
        || (box_side(key).is_some() && value.number::<u8>().is_some())
}

/// A list of matter as we write it.
fn matter(list: Value) -> Option<Vec<Matter>> {
    let list: Vec<Matter> = serde_json::from_str(list.text).ok()?;
    let one_line_each = |matter| match matter {
        Matter::Text(text) => crate::remark::lines(&text),
        field => vec![field],
    };
    Some(list.into_iter().flat_map(one_line_each).collect())
}

/// 0 for a key such as `boxHeight` or `block_rows`, and 1 for one such as `subgrid_cols`.
fn box_side(key: &str) -> Option<usize> {
    let side =
        ["box", "block", "subgrid", "region"].iter().find_map(|word| key.strip_prefix(word))?;
    let sides = [["height", "rows", "h"], ["width", "cols", "w"]];
    let side = side.trim_start_matches(['_', '-', ' ']).replace("columns", "cols");
    sides.iter().position(|names| names.contains(&&*side))
}

/// The tags in an object's own `tags`, as we write them, or else in its fields.
pub(super) fn tags(fields: &Fields) -> Tags {
    let own = any_of(fields, &["tags"]).filter(|tags| tags.is_object()).map(Value::fields);
    let (fields, mut tags) = (own.as_ref().unwrap_or(fields), Tags::default());
    for key in Key::ALL {
        let values = key.words().iter().filter_map(|word| any_of(fields, &[word]));
        for value in values.filter(|value| !value.is_object() && !value.is_array()) {
            tags.add(key, value.token().text());
        }
    }
    tags
}

fn shape(fields: &Fields) -> Result<Option<Shape>> {
    let side = |side| fields.iter().find(|(key, _)| box_side(key) == Some(side)).map(|(_, it)| *it);
    let pair = side(0).zip(side(1));
    let (place, sides) = match (any_of(fields, &["box"]), pair) {
        (Some(value), _) if value.is_array() => (value, value.items()),
        (Some(value), _) if value.is_object() => {
            let sides = value.fields();
            (
                value,
                [["height", "rows"], ["width", "cols"]]
                    .iter()
                    .filter_map(|keys| any_of(&sides, keys))
                    .collect(),
            )
        }
        (Some(value), _) if value.number::<u8>().is_some() => (value, vec![value, value]),
        (Some(value), _) => {
            let shape = value.token().text().parse().map(Some);
            return shape.map_err(|_| value.expected("a box's height and width, such as [2, 3]"));
        }
        (_, Some((height, width))) => (height, vec![height, width]),
        _ => return Ok(None),
    };
    let sides: Option<Vec<usize>> = sides.into_iter().map(Value::number).collect();
    let shape = match sides.as_deref() {
        Some(&[1, size]) => Shape::for_any_size(size).ok().filter(|shape| shape.box_height() == 1),
        Some(&[height, width]) => Shape::new(height, width).ok(),
        _ => None,
    };
    shape.map(Some).ok_or_else(|| place.expected("a box's height and width"))
}

/// The strings in an array, or the characters of a string.
fn names(value: Value) -> Vec<Token> {
    match value.is_array() {
        true => value.items().into_iter().take(MAX_CELLS).map(Value::token).collect(),
        false => value.token().unpacked().filter(|name| !name.text().trim().is_empty()).collect(),
    }
}

fn symbols(fields: &Fields) -> Result<Option<Symbols>> {
    // A number only says how many there are.
    let value =
        any_of(fields, &["symbols", "charset"]).filter(|value| value.text.parse::<u8>().is_err());
    let parse = |value: Value| {
        Symbols::new(names(value).iter().map(Token::text))
            .map_err(|error| value.fault(error.into()))
    };
    value.map(parse).transpose()
}

/// Whether a list of rules is in our own form.
fn are_own_rules(list: Value) -> bool {
    list.items().first().is_some_and(|rule| rule.fields().contains_key("rule"))
}

/// The draft of `grid`, which is a field of an object or has none beside it.
pub(super) fn draft(grid: Value, fields: &Fields, declarations: &Declarations) -> Result<Draft> {
    let is_ipuz = ipuz::is_ipuz(fields);
    let empty = is_ipuz.then(|| fields.get("empty").map_or("0", |value| value.text));
    let size = any_of(fields, &["size", "n"])
        .and_then(Value::number)
        .filter(|size| (4..=36).contains(size));
    let is_declared = declarations.symbols.is_some() && !declarations.is_inherited;
    let mut draft = Cells { empty, is_declared, size }.draft(grid)?;
    draft.line = Some(grid.passage.line);
    let is_read = |key: &str, value: Value| {
        value.text.as_ptr() == grid.text.as_ptr()
            || is_declaration(key, value)
            || (is_ipuz && ipuz::KEYS.contains(&key))
    };
    let remarks = beside::remarks(fields, &is_read, Some(&draft));
    draft.remarks.extend(remarks);
    draft.harmless = any_of(fields, &["harmless"]).and_then(matter).unwrap_or_default();
    let solution = any_of(fields, ANSWER_KEYS).filter(|&solution| is_grid(solution, true));
    if let Some(Ok(solution)) = solution.map(|grid| Cells { empty, is_declared, size }.draft(grid))
    {
        draft.solution = solution.cells;
    }
    if is_ipuz {
        draft.format = Some(Format::Ipuz);
        return ipuz::add_rules(draft, fields, grid);
    } else if grid.text.contains("\"region\"") || grid.text.contains("\"cage\"") {
        let name = if grid.text.contains("\"region\"") { "jigsaw" } else { "killer" };
        return Err(grid.fault(Problem::NamedRules(name.into())));
    }
    if let Some(all) = any_of(fields, &["marks"]) {
        add_marks(&mut draft, all, declarations)?;
    }
    Ok(draft)
}

/// A rule in our own form.
pub(super) fn rule(item: Value) -> Result<Rule> {
    serde_json::from_str(item.text).map_err(|error| {
        let error = error.to_string();
        let reason = error.split(" at line ").next().unwrap_or_default();
        // serde says "unknown variant `x`, expected one of `a`, `b`". If "cage" is in that list,
        // what is unknown is the kind of rule.
        let names: Vec<_> = reason.split('`').skip(1).step_by(2).collect();
        item.fault(match &names[..] {
            [name, known @ ..]
                if reason.starts_with("unknown variant") && known.contains(&"cage") =>
            {
                unknown_rule(name, known)
            }
            _ => Problem::Syntax { language: "rule", reason: shortened(reason, 120) },
        })
    })
}

fn unknown_rule(name: &str, known: &[&str]) -> Problem {
    let name = shortened(name, 40);
    let likeness = |other: &str| strsim::jaro_winkler(&name.to_lowercase(), other);
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest.filter(|nearest| likeness(nearest) > 0.85) {
        Some(nearest) => Problem::MisspeltRule { name, meant: (*nearest).into() },
        None => Problem::UnknownRule(name),
    }
}

fn add_marks(draft: &mut Draft, all: Value, declarations: &Declarations) -> Result<()> {
    let cells: Vec<_> = all.items().into_iter().flat_map(Value::items).collect();
    if cells.len() != draft.cells.len() {
        return Err(all.expected("a list of pencil marks, or null, for every cell"));
    }
    let numbers = Symbols::numbers(draft.size);
    let symbols = declarations.symbols_for(draft.size).unwrap_or(&numbers);
    for (cell, list) in cells.into_iter().enumerate().filter(|(_, list)| list.text != "null") {
        let marks = names(list).into_iter().map(|mark| symbols.value(mark.text()));
        let marks = marks.collect::<Option<_>>().filter(|_| list.text.starts_with(['[', '"']));
        draft
            .marks
            .push((cell, marks.ok_or_else(|| list.expected("a list of the puzzle's symbols"))?));
    }
    draft.mark_symbols = Some(symbols.clone());
    Ok(())
}
