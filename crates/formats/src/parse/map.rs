//! Regions and cages, from a label for each cell.

use std::collections::HashMap;
use std::hash::Hash;

use quadrille_sudoku::{Cell, Rule};

use super::draft::Draft;
use crate::classify::Map;
use crate::entry::Note;
use crate::fault::{Problem, Result};
use crate::passage::Token;
use crate::remark::{self, Remark};
use crate::split::{MapText, Trailer};
use crate::text::shortened;

/// The cells that share each label, in the order of their first cells. `None` is no label.
pub(super) fn groups<L: Hash + Eq>(labels: impl IntoIterator<Item = Option<L>>) -> Vec<Vec<usize>> {
    let (mut numbers, mut groups) = (HashMap::new(), Vec::<Vec<usize>>::new());
    for (cell, label) in labels.into_iter().enumerate() {
        let Some(label) = label else { continue };
        let number = *numbers.entry(label).or_insert(groups.len());
        groups.resize(groups.len().max(number + 1), Vec::new());
        groups[number].push(cell);
    }
    groups
}

/// The rule that makes these groups of cells the regions of a grid.
pub(super) fn jigsaw(groups: &[Vec<usize>], size: usize) -> Rule {
    let mut regions = vec![None; size * size];
    for (number, cells) in groups.iter().enumerate() {
        // So many regions cannot all have the right size, so the first that is wrong is named.
        cells.iter().for_each(|&cell| regions[cell] = Some(number.min(size) as u8));
    }
    Rule::Jigsaw { regions }
}

pub(super) fn cage(cells: &[usize], size: usize, sum: Option<u32>) -> Rule {
    Rule::Cage {
        cells: cells.iter().map(|cell| Cell::new(cell / size, cell % size)).collect(),
        sum,
    }
}

/// The groups of a typed map, in which `.` and `-` are in none.
fn labelled(labels: &[Token]) -> Vec<Vec<usize>> {
    groups(labels.iter().map(|label| Some(label.text()).filter(|text| !matches!(*text, "." | "-"))))
}

/// The regions of a typed map, and the place to blame: a region of the wrong size, or the `whole`.
pub(super) fn regions(labels: &[Token], whole: &Token) -> (Rule, Token) {
    let (groups, size) = (labelled(labels), labels.len().isqrt());
    let misfit = groups.iter().find(|cells| cells.len() != size);
    (jigsaw(&groups, size), misfit.map_or(whole, |cells| &labels[cells[0]]).clone())
}

/// Adds the rules that stand under a grid.
pub(super) fn add_trailer(mut draft: Draft, trailer: &Trailer) -> Result<Draft> {
    let size = draft.size;
    trailer.rules.iter().try_for_each(|names| draft.add_named_rules(names))?;
    let unread = |text: &Token| Remark::opaque(remark::lines(text.text()), text.clone());
    draft.remarks.extend(trailer.unread.iter().map(unread));
    for MapText { kind, first_line, rows, sums } in &trailer.maps {
        if let Some(misfit) = rows.iter().find(|row| row.width() != size) {
            return Err(misfit.wrong_width(size));
        } else if rows.len() < size {
            let last = rows.last().map_or(first_line, |row| &row.line);
            return Err(last.fault(Problem::TooFewRows { expected: size, found: rows.len() }));
        }
        let labels: Vec<Token> = rows.iter().flat_map(|row| row.cells.clone()).collect();
        if *kind == Some(Map::Cages) || !sums.is_empty() {
            draft.rules.extend(cages(&labels, sums)?);
        } else {
            draft.rules.push(regions(&labels, &labels[0]));
            draft.notes.extend(kind.is_none().then_some(Note::Map));
        }
    }
    Ok(draft)
}

/// The cages of a typed map. Each needs its sum, which is 0 if it has none.
fn cages(labels: &[Token], sums: &[(Token, Token)]) -> Result<Vec<(Rule, Token)>> {
    let mut by_label = HashMap::new();
    for (label, sum) in sums {
        let number =
            sum.text().parse::<u32>().map_err(|_| sum.fault(Problem::Expected("a sum")))?;
        let is_drawn = labels.iter().any(|each| each.text() == label.text());
        if by_label.insert(label.text(), number).is_some() || !is_drawn {
            return Err(label.fault(Problem::StraySum(shortened(label.text(), 20))));
        }
    }
    let rule = |cells: Vec<usize>| {
        let label = &labels[cells[0]];
        let missing = || {
            label.fault(Problem::Expected(
                "a sum for this cage under the map, as in a=15; 0 means none",
            ))
        };
        let sum = *by_label.get(label.text()).ok_or_else(missing)?;
        Ok((cage(&cells, labels.len().isqrt(), Some(sum).filter(|&sum| sum > 0)), label.clone()))
    };
    labelled(labels).into_iter().map(rule).collect()
}
