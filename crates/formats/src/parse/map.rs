//! Regions and cages, from a label for each cell.

use std::collections::HashMap;
use std::hash::Hash;

use quadrille_sudoku::{Cell, Rule};

use crate::passage::Token;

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
pub(super) fn labelled(labels: &[Token]) -> Vec<Vec<usize>> {
    groups(labels.iter().map(|label| Some(label.text()).filter(|text| !matches!(*text, "." | "-"))))
}

/// The regions of a typed map, and the place to blame: a region of the wrong size, or the `whole`.
pub(super) fn regions(labels: &[Token], whole: &Token) -> (Rule, Token) {
    let (groups, size) = (labelled(labels), labels.len().isqrt());
    let misfit = groups.iter().find(|cells| cells.len() != size);
    (jigsaw(&groups, size), misfit.map_or(whole, |cells| &labels[cells[0]]).clone())
}
