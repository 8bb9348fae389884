//! A board as the implication engine sees it.
//!
//! Candidates are the *nodes*. A *group* is a set of nodes of which exactly one is true: a cell's
//! candidates, or a value's places in a unit. The groups of cells come first, so a cell's number is
//! also its group's. A position in a group is a digit or a position in the unit, which lets one
//! word say which of a group's nodes are still possible.

use std::rc::Rc;

use crate::bits::members;
use crate::board::{digit_of, placement};
use crate::extras::Extras;
use crate::{Board, ExactlyOne, Placement};

/// By group: the positions that are still possible.
pub(super) type Possible = Rc<[u64]>;

/// A node's place in one of its groups.
#[derive(Clone, Copy)]
pub(super) struct Membership {
    group: u16,
    position: u8,
}

impl Membership {
    pub(super) fn group(self) -> usize {
        self.group.into()
    }

    pub(super) fn bit(self) -> u64 {
        1 << self.position
    }
}

pub(super) struct Graph<'a> {
    pub(super) board: &'a Board,
    pub(super) extras: Option<&'a Extras>,
    size: usize,
    /// By node, in the order of cells and then of values.
    pub(super) candidates: Vec<Placement>,
    /// Each node's cell, box, row and column, and then any units that rules add.
    memberships: Vec<Membership>,
    /// By node: where its memberships begin. One more entry marks the end.
    starts: Vec<u32>,
    /// By group and position. A 36×36 grid has 46,656 nodes at most, so their numbers fit.
    nodes: Vec<u16>,
    /// What is possible before anything is supposed.
    pub(super) possible: Possible,
}

impl<'a> Graph<'a> {
    pub(super) fn new(board: &'a Board) -> Self {
        let (size, layout) = (board.size(), &*board.layout);
        let extras = layout.extras.as_ref();
        let extra_units = extras.map_or(&[][..], Extras::extra_units);
        // Units beyond the reach of a group's number are left to the rules' peers.
        let extra_units = &extra_units[..extra_units.len().min(usize::from(u16::MAX) / size / 2)];
        let group_count = size * (4 * size + extra_units.len());
        let (mut possible, mut nodes) = (vec![0; group_count], vec![0; group_count * size]);
        let (mut candidates, mut starts) = (Vec::new(), vec![0]);
        let mut memberships = Vec::with_capacity(16 * size * size);
        let mut places = Vec::new();
        for cell in board.cells_where(|digits| digits != 0) {
            let home = &layout.homes[cell];
            places.clear();
            places.extend(home.units().into_iter().zip(home.position.map(crate::bits::first)));
            for (unit, (_, cells)) in (3 * size..).zip(extra_units) {
                places.extend(cells.iter().position(|&it| it == cell).map(|at| (unit, at)));
            }
            for digit in members(board.digits(cell)) {
                let mut join = |group: usize, position: usize| {
                    possible[group] |= 1 << position;
                    nodes[group * size + position] = candidates.len() as u16;
                    memberships.push(Membership { group: group as u16, position: position as u8 });
                };
                join(cell, digit);
                for &(unit, position) in &places {
                    join((size + unit) * size + digit, position);
                }
                candidates.push(placement(cell, digit));
                starts.push(memberships.len() as u32);
            }
        }
        let possible = possible.into();
        Self { board, extras, size, candidates, memberships, starts, nodes, possible }
    }

    pub(super) fn node_count(&self) -> usize {
        self.candidates.len()
    }

    /// The number of the first group that is not a cell's.
    pub(super) fn cell_count(&self) -> usize {
        self.size * self.size
    }

    /// Whether a rule adds this group's unit.
    pub(super) fn is_extra(&self, group: usize) -> bool {
        group >= 4 * self.cell_count()
    }

    pub(super) fn memberships(&self, node: usize) -> &[Membership] {
        &self.memberships[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    pub(super) fn is_in(&self, node: usize, group: usize) -> bool {
        self.memberships(node).iter().any(|each| each.group() == group)
    }

    pub(super) fn node(&self, group: usize, position: usize) -> usize {
        self.nodes[group * self.size + position].into()
    }

    pub(super) fn nodes(&self, group: usize, positions: u64) -> impl Iterator<Item = usize> {
        members(positions).map(move |position| self.node(group, position))
    }

    /// The node of a candidate, if the board has it.
    pub(super) fn find(&self, candidate: Placement) -> Option<usize> {
        let (cell, digit) = (candidate.cell, digit_of(candidate));
        self.board.has(cell, digit).then(|| self.node(cell, digit))
    }

    /// The nodes of the cells that still have a choice.
    pub(super) fn undecided(&self, possible: &[u64]) -> Vec<usize> {
        let mut nodes = Vec::with_capacity(self.node_count());
        for (cell, &digits) in possible[..self.cell_count()].iter().enumerate() {
            if crate::bits::rest(digits) != 0 {
                nodes.extend(self.nodes(cell, digits));
            }
        }
        nodes
    }

    /// The public name of a group.
    pub(super) fn choice(&self, group: usize) -> ExactlyOne {
        let Some(offset) = group.checked_sub(self.cell_count()) else {
            return ExactlyOne::Cell(group);
        };
        let (unit, value) = (offset / self.size, (offset % self.size) as u8 + 1);
        match (self.extras, unit.checked_sub(3 * self.size)) {
            (Some(extras), Some(extra)) => ExactlyOne::Places(extras.extra_units()[extra].0, value),
            _ => ExactlyOne::Places(self.board.layout.unit(unit), value),
        }
    }
}
