//! Cuts a path down to the steps that its last one depends on.
//!
//! A step holds because certain candidates are gone. Going backwards, each step that is kept names
//! the earlier eliminations that it relies on, and a step is kept if it made one of those.

use std::collections::BTreeSet;

use quadrille_sudoku::{Candidates, Unit};

use crate::{
    Board, Branch, Cause, Contradiction, Deduction, ExactlyOne, Placement, Reason, Technique,
};

/// The steps that the last needs, and the last. No other step may fill a cell.
pub(crate) fn needed_for_last(start: &Board, steps: Vec<Deduction>) -> Vec<Deduction> {
    let mut earlier: Vec<Placement> = steps.iter().flat_map(|it| it.eliminations.clone()).collect();
    let (mut needed, mut kept) = (BTreeSet::new(), Vec::new());
    for mut step in steps.into_iter().rev() {
        earlier.truncate(earlier.len() - step.eliminations.len());
        if !kept.is_empty() && !step.eliminations.iter().any(|each| needed.contains(each)) {
            continue;
        }
        if let Reason::Rule { cells, .. } | Reason::Leftover { cells, .. } = &step.reason {
            // A rule may remove many candidates, each for a reason of its own.
            step.eliminations.retain(|each| needed.contains(each));
            let in_cells = earlier.iter().copied().filter(|each| cells.contains(&each.cell));
            let mut gone: Vec<Placement> = in_cells.collect();
            for at in (0..gone.len()).rev() {
                let candidate = gone.remove(at);
                if needed.contains(&candidate) || !still_follows(start, &step, &gone) {
                    gone.insert(at, candidate);
                }
            }
            needed.extend(gone);
        } else {
            let reliance = Reliance { board: start, step: &step };
            needed.extend(earlier.iter().filter(|&&each| reliance.of_reason(&step.reason, each)));
        }
        kept.push(step);
    }
    kept.reverse();
    kept
}

/// Whether a step that rests on a rule or a sum holds when just these candidates are gone.
fn still_follows(board: &Board, step: &Deduction, gone: &[Placement]) -> bool {
    let Some(extras) = &board.layout.extras else { return false };
    let follows = |cells: &[usize], narrow: &dyn Fn(&mut [Candidates])| {
        let values = cells.iter().map(|&cell| {
            let lost: Candidates =
                gone.iter().filter(|it| it.cell == cell).map(|it| it.value).collect();
            board.grid().get(cell).map_or(board.candidates(cell) - lost, Candidates::only)
        });
        let mut values: Vec<Candidates> = values.collect();
        narrow(&mut values);
        step.eliminations.iter().all(|lost| {
            cells
                .iter()
                .zip(&values)
                .any(|(&cell, kept)| cell == lost.cell && !kept.contains(lost.value))
        })
    };
    match &step.reason {
        Reason::Leftover { cells, sum, .. } => {
            follows(cells, &|values| extras.narrow_sum(cells, *sum, values))
        }
        Reason::Rule { rule, cells } => extras.puzzle.constraints().iter().any(|each| {
            each.cells() == cells
                && extras.puzzle.rules()[each.rule()] == *rule
                && follows(cells, &|values| each.narrow(values))
        }),
        _ => false,
    }
}

/// Says whether the parts of a step rely on some candidate being gone.
struct Reliance<'a> {
    board: &'a Board,
    step: &'a Deduction,
}

impl Reliance<'_> {
    fn of_reason(&self, reason: &Reason, gone: Placement) -> bool {
        let Placement { cell, value } = gone;
        let placed = self.step.placement;
        let is_rival_in =
            |unit: Unit| placed.is_some_and(|it| it.value == value) && self.is_in(unit, cell);
        match reason {
            Reason::LastCell(_) => false,
            Reason::OnlyPlace(unit) => is_rival_in(*unit),
            Reason::OnlyValue => placed.is_some_and(|it| it.cell == cell),
            Reason::Direct { first, unit } => is_rival_in(*unit) || self.of_reason(first, gone),
            Reason::Confined { value: own, bases, .. } => {
                value == *own && bases.iter().any(|&base| self.is_in(base, cell))
            }
            Reason::Subset { unit, cells, values, hidden: true } => {
                values.contains(value) && !cells.contains(&cell) && self.is_in(*unit, cell)
            }
            Reason::Subset { cells, values, .. } => {
                cells.contains(&cell) && !values.contains(value)
            }
            Reason::Wing { pivot, pincers, .. } => {
                cell == *pivot || pincers.iter().any(|pincer| pincer.cell == cell)
            }
            Reason::Deadly { cells, partners, locked, .. } => {
                self.step.technique == Technique::Bug
                    || cells.contains(&cell)
                    || partners.contains(&cell)
                    || locked.is_some_and(|(unit, own)| own == value && self.is_in(unit, cell))
            }
            Reason::Chain { strong, .. } => strong.iter().any(|&link| self.of_choice(link, gone)),
            Reason::Aligned { cells, excluders } => {
                cells[1..].contains(&cell) || excluders.contains(&cell)
            }
            Reason::Forcing { cases, branches } => {
                cases.is_some_and(|cases| self.of_choice(cases, gone))
                    || branches.iter().any(|branch| self.of_branch(branch, gone))
            }
            Reason::UnitNeeds { unit, value: own, .. } => value == *own && self.is_in(*unit, cell),
            Reason::Rule { cells, .. } | Reason::Leftover { cells, .. } => cells.contains(&cell),
            Reason::RuleNeeds { rule, .. } => self.board.layout.extras.iter().any(|extras| {
                extras.puzzle.constraints().iter().any(|each| {
                    each.cells().contains(&cell) && extras.puzzle.rules()[each.rule()] == *rule
                })
            }),
        }
    }

    fn of_branch(&self, branch: &Branch, gone: Placement) -> bool {
        let in_end = match &branch.contradiction {
            Some(Contradiction::Empty(choice)) => self.of_choice(*choice, gone),
            Some(Contradiction::Broken(requirement)) => requirement.cells().contains(&gone.cell),
            Some(Contradiction::Clash(_)) | None => false,
        };
        in_end
            || branch.inferences.iter().any(|inference| match &inference.cause {
                Cause::Supposed | Cause::Excluded => false,
                Cause::Last(choice) => self.of_choice(*choice, gone),
                Cause::Confined(choices) => choices.iter().any(|&it| self.of_choice(it, gone)),
                Cause::Against(requirement) => requirement.cells().contains(&gone.cell),
                Cause::Nested(branch) => self.of_branch(branch, gone),
            })
    }

    fn of_choice(&self, choice: ExactlyOne, gone: Placement) -> bool {
        match choice {
            ExactlyOne::Cell(cell) => cell == gone.cell,
            ExactlyOne::Places(unit, value) => value == gone.value && self.is_in(unit, gone.cell),
        }
    }

    fn is_in(&self, unit: Unit, cell: usize) -> bool {
        match &self.board.layout.extras {
            Some(extras) => extras.units.iter().any(|it| it.0 == unit && it.1.contains(&cell)),
            None => self.board.shape().units_of(cell).contains(&unit),
        }
    }
}
