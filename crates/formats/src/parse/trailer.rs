//! The rules that stand under a grid of text: names, maps of regions and cages, and unread matter.

use std::collections::HashMap;

use quadrille_sudoku::Rule;

use super::draft::Draft;
use super::map::{cage, labelled, regions};
use crate::classify::Map;
use crate::entry::Note;
use crate::fault::{Problem, Result};
use crate::passage::Token;
use crate::remark::{self, Remark};
use crate::split::{MapText, Trailer};
use crate::text::shortened;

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
            if kind.is_none() {
                draft.notes.push(Note::Map);
            }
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
