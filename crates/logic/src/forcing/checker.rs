//! Replays chains from their public data, with plain sets and none of the search's code.

use std::collections::BTreeSet;

use quadrille_sudoku::{Candidates, Puzzle, Unit};

use crate::{
    Board, Branch, Cause, Contradiction, Deduction, ExactlyOne, Placement, Reason, Requirement,
};

#[derive(Clone)]
pub(crate) struct Checker<'a> {
    puzzle: &'a Puzzle,
    units: Vec<(Unit, Vec<usize>)>,
    /// The candidates that are not known to be false. A filled cell's value is one.
    possible: BTreeSet<Placement>,
    held: BTreeSet<Placement>,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, board: &Board) -> Self {
        let mut possible = BTreeSet::new();
        for cell in 0..puzzle.shape().cell_count() {
            let values = board.candidates(cell).iter().chain(board.grid().get(cell));
            possible.extend(values.map(|value| Placement { cell, value }));
        }
        Self { puzzle, units: puzzle.units(), possible, held: BTreeSet::new() }
    }

    /// Whether a step's proof is valid. One that is no chain has none to check.
    pub(crate) fn accepts(&self, step: &Deduction) -> bool {
        match &step.reason {
            Reason::Chain { nodes, strong, closed } => {
                let is_strong = |(link, &choice): (&[Placement], &ExactlyOne)| {
                    self.options(choice) == link.iter().copied().collect()
                };
                let mut gaps: Vec<&[Placement]> = nodes[1..].chunks_exact(2).collect();
                let is_linked = gaps.iter().all(|gap| self.conflict(gap[0], gap[1]));
                let ends = [nodes[0], nodes[nodes.len() - 1]];
                if !closed || !self.conflict(ends[0], ends[1]) {
                    gaps.clear();
                }
                gaps.push(&ends);
                let is_lost = |&lost: &Placement| {
                    gaps.iter().any(|gap| gap.iter().all(|&end| self.conflict(lost, end)))
                };
                is_linked
                    && nodes.len() == 2 * strong.len()
                    && nodes.chunks(2).zip(strong).all(is_strong)
                    && step.eliminations.iter().all(is_lost)
            }
            Reason::Forcing { cases: None, branches } => {
                step.eliminations.iter().all(|&lost| self.refutes(&branches[0], lost))
            }
            Reason::Forcing { cases: Some(choice), branches } => {
                self.options(*choice).into_iter().all(|case| {
                    branches.iter().filter_map(|branch| self.replay(branch, case)).any(|after| {
                        step.eliminations.iter().all(|lost| !after.possible.contains(lost))
                    })
                })
            }
            _ => true,
        }
    }

    fn refutes(&self, branch: &Branch, supposed: Placement) -> bool {
        let Some(after) = self.replay(branch, supposed) else { return false };
        match &branch.contradiction {
            Some(Contradiction::Clash(it)) => {
                after.held.contains(it) && !after.possible.contains(it)
            }
            Some(Contradiction::Empty(choice)) => after.options(*choice).is_empty(),
            Some(Contradiction::Broken(requirement)) => !after.can_meet(requirement, &mut vec![]),
            None => false,
        }
    }

    /// What is known at the end of a branch, if each of its inferences is valid.
    fn replay(&self, branch: &Branch, supposed: Placement) -> Option<Self> {
        let mut known = self.clone();
        for inference in &branch.inferences {
            let own = inference.candidate;
            let is_valid = match (&inference.cause, inference.holds) {
                (Cause::Supposed, true) => own == supposed,
                (Cause::Last(choice), true) => known.options(*choice).iter().all(|&it| it == own),
                (Cause::Excluded, false) => inference
                    .from
                    .is_some_and(|it| known.held.contains(&it) && self.conflict(it, own)),
                (Cause::Confined(choices), false) => !known.can_choose(choices, &mut vec![own]),
                (Cause::Against(requirement), false) => {
                    let mut with = known.clone();
                    with.held.insert(own);
                    !with.can_meet(requirement, &mut vec![])
                }
                (Cause::Nested(inner), false) => known.refutes(inner, own),
                _ => false,
            };
            if !is_valid {
                return None;
            } else if inference.holds {
                known.held.insert(own);
            } else {
                known.possible.remove(&own);
            }
        }
        Some(known)
    }

    fn options(&self, choice: ExactlyOne) -> BTreeSet<Placement> {
        let all: Vec<Placement> = match choice {
            ExactlyOne::Cell(cell) => (1..=36).map(|value| Placement { cell, value }).collect(),
            ExactlyOne::Places(unit, value) => {
                let (_, cells) = self.units.iter().find(|(name, _)| *name == unit).unwrap();
                cells.iter().map(|&cell| Placement { cell, value }).collect()
            }
        };
        all.into_iter().filter(|each| self.possible.contains(each)).collect()
    }

    fn conflict(&self, a: Placement, b: Placement) -> bool {
        let has_both = |cells: &[usize]| cells.contains(&a.cell) && cells.contains(&b.cell);
        if a.cell == b.cell {
            return a.value != b.value;
        }
        a.value == b.value
            && (self.units.iter().any(|(_, cells)| has_both(cells))
                || self
                    .puzzle
                    .constraints()
                    .iter()
                    .any(|it| it.is_distinct() && has_both(it.cells())))
    }

    /// Whether each choice can be made without a conflict.
    fn can_choose(&self, choices: &[ExactlyOne], chosen: &mut Vec<Placement>) -> bool {
        let Some((&choice, others)) = choices.split_first() else { return true };
        self.options(choice).into_iter().any(|option| {
            let fits = chosen.iter().all(|&earlier| !self.conflict(earlier, option));
            chosen.push(option);
            let can = fits && self.can_choose(others, chosen);
            chosen.pop();
            can
        })
    }

    /// Whether some way to fill a requirement's cells meets it. Every way is tried.
    fn can_meet(&self, requirement: &Requirement, chosen: &mut Vec<Placement>) -> bool {
        let Some(&cell) = requirement.cells().get(chosen.len()) else {
            return match requirement {
                Requirement::Sum(sum, _) => {
                    chosen.iter().map(|it| i64::from(it.value)).sum::<i64>() == *sum
                }
                Requirement::Rule(_, cells) => {
                    self.puzzle.constraints().iter().filter(|it| it.cells() == cells).all(|it| {
                        let mut values: Vec<_> =
                            chosen.iter().map(|it| Candidates::only(it.value)).collect();
                        it.narrow(&mut values);
                        !values.contains(&Candidates::NONE)
                    })
                }
            };
        };
        self.options(ExactlyOne::Cell(cell)).into_iter().any(|option| {
            let fits = self.held.iter().all(|held| held.cell != cell || *held == option)
                && chosen.iter().all(|&earlier| !self.conflict(earlier, option));
            chosen.push(option);
            let can = fits && self.can_meet(requirement, chosen);
            chosen.pop();
            can
        })
    }
}
