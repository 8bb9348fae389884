//! The kinds of ipuz puzzle, and their zones and cages.

use quadrille_sudoku::{Cell, Rule};

use super::value::{Fields, Value, any_of};
use crate::entry::Note;
use crate::fault::{Problem, Result};
use crate::parse::draft::Draft;
use crate::parse::map;
use crate::text::shortened;

/// The keys that are read here.
pub(super) const KEYS: &[&str] =
    &["kind", "zones", "cages", "styles", "boxes", "block", "volatile"];

pub(super) fn is_ipuz(fields: &Fields) -> bool {
    ["kind", "version"]
        .iter()
        .any(|key| fields.get(*key).is_some_and(|value| value.text.contains("ipuz.org")))
}

/// Adds the rules that the kinds, zones and cages give.
pub(super) fn add_rules(mut draft: Draft, fields: &Fields, grid: Value) -> Result<Draft> {
    let size = draft.size;
    let list = |key| any_of(fields, &[key]).map(Value::items).unwrap_or_default();
    let (zones, cages) = (list("zones"), list("cages"));
    // The specification counts from 1, and some programs from 0.
    let groups = zones.iter().chain(&cages).map(|group| coordinates(*group));
    let groups: Vec<Vec<[usize; 2]>> = groups.collect::<Result<_>>()?;
    let origin = usize::from(groups.iter().flatten().flatten().all(|&number| number > 0));
    let cell = |&[column, row]: &[usize; 2]| Cell::new(row - origin, column - origin);
    let mut groups = groups.iter().map(|group| group.iter().map(cell).collect::<Vec<_>>());
    let mut zones: Vec<_> = zones.into_iter().zip(groups.by_ref()).collect();

    let mut has_boxes = fields.get("boxes").is_none_or(|boxes| boxes.text != "false");
    let mut kinds = list("kind");
    kinds.extend(any_of(fields, &["kind"]).filter(|kind| !kind.is_array()));
    let (mut is_jigsaw, mut may_repeat) = (false, false);
    for kind in kinds {
        let token = kind.token();
        let Some((_, name)) = token.text().split_once("/sudoku") else {
            return Err(kind.fault(Problem::NoCells("this ipuz file is not a Sudoku")));
        };
        match name.split('#').next().unwrap_or_default().trim_matches('/') {
            "" | "wordoku" => {}
            "latinsquare" => has_boxes = false,
            "diagonalsudoku" => draft.rules.push((Rule::Diagonal, token.clone())),
            "hypersudoku" if zones.is_empty() => draft.rules.push((Rule::Windoku, token.clone())),
            "hypersudoku" => {}
            "jigsawsudoku" if !zones.is_empty() => is_jigsaw = true,
            "killersudoku" if !cages.is_empty() => {}
            "jigsawsudoku" => return Err(kind.expected("zones, for the regions of this jigsaw")),
            "killersudoku" => return Err(kind.expected("cages, for this killer")),
            "calcudoku" => may_repeat = true,
            other => return Err(kind.fault(Problem::UnknownRule(shortened(other, 40)))),
        }
    }
    let styles = any_of(fields, &["styles"]).map_or("", |styles| styles.text);
    let is_drawn = |key: &&str| grid.text.contains(key) || styles.contains(key);
    if may_repeat || ["lessthan", "greaterthan", "\"equal\""].iter().any(is_drawn) {
        return Err(grid.fault(Problem::UnknownRule(
            if may_repeat { "calcudoku" } else { "inequality" }.into(),
        )));
    }

    if is_jigsaw || !has_boxes {
        // The regions are the zones that tile the grid. Any others are extra.
        let (mut regions, mut taken) = (Vec::<Vec<usize>>::new(), vec![false; size * size]);
        let place = zones.first().map_or(grid, |zone| zone.0).token();
        let tiles = is_jigsaw || zones.len() >= size;
        let is_diagonal = |cells: &[Cell]| {
            cells.iter().all(|cell| cell.row == cell.column)
                || cells.iter().all(|cell| cell.row + cell.column + 1 == size)
        };
        zones.retain(|(_, cells)| {
            let is_free = |cell: &Cell| {
                cell.row.max(cell.column) < size && !taken[cell.row * size + cell.column]
            };
            let is_region = tiles && cells.iter().all(is_free) && !is_diagonal(cells);
            if is_region {
                regions.push(cells.iter().map(|cell| cell.row * size + cell.column).collect());
                regions[regions.len() - 1].iter().for_each(|&cell| taken[cell] = true);
            }
            !is_region
        });
        draft.rules.push((map::jigsaw(&regions, size), place));
    }
    draft
        .rules
        .extend(zones.into_iter().map(|(zone, cells)| (Rule::ExtraRegion { cells }, zone.token())));
    for (cage, cells) in cages.iter().zip(groups) {
        let parts = cage.fields();
        if let Some(operator) =
            any_of(&parts, &["operator"]).filter(|each| !matches!(each.text, "\"+\"" | "\"\""))
        {
            return Err(operator.fault(Problem::UnknownRule("calcudoku".into())));
        }
        let sum =
            any_of(&parts, &["value"]).map(|sum| sum.number().ok_or_else(|| sum.expected("a sum")));
        draft.rules.push((Rule::Cage { cells, sum: sum.transpose()? }, cage.token()));
    }
    let is_unclear = origin == 1
        && draft.rules.iter().any(|(rule, _)| !rule.cells().is_empty())
        && draft
            .rules
            .iter()
            .all(|(rule, _)| rule.cells().iter().all(|cell| cell.row.max(cell.column) + 1 < size));
    if is_unclear {
        draft.notes.push(Note::ListedCells { size, origin });
    }
    draft.holds_rules = true;
    Ok(draft)
}

/// The column and row of each cell in a group, which has `cells`, a `rect`, or both.
fn coordinates(group: Value) -> Result<Vec<[usize; 2]>> {
    fn numbers<const N: usize>(value: Value, what: &'static str) -> Result<[usize; N]> {
        let numbers: Option<Vec<_>> = value
            .items()
            .into_iter()
            .map(|number| number.number::<u8>().map(usize::from))
            .collect();
        numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| value.expected(what))
    }
    let fields = group.fields();
    let cells = any_of(&fields, &["cells"]).map(Value::items).unwrap_or_default();
    let mut cells: Vec<_> =
        cells.into_iter().map(|cell| numbers(cell, "a column and a row")).collect::<Result<_>>()?;
    if let Some(rect) = any_of(&fields, &["rect"]) {
        let [left, top, right, bottom] =
            numbers(rect, "the columns and rows of two corners")?.map(|side| side.min(40));
        cells
            .extend((top..=bottom).flat_map(|row| (left..=right).map(move |column| [column, row])));
    }
    if cells.is_empty() { Err(group.expected("cells or a rect")) } else { Ok(cells) }
}
