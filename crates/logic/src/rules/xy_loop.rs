//! XY-loops: a ring of cells with two candidates, each sharing a value with the next. Each shared
//! value is in one of its two cells, so it is in no cell that sees both.

use super::chain;
use super::template::{Rule, Scope};
use crate::bits::{first, is_pair, members};
use crate::board::{digit_of, placement};
use crate::{Board, Deduction, Placement, Technique};

/// A longer loop would be rated like any other chain, and is found as one.
const MAX_CELLS: usize = 9;

pub(super) struct XyLoop;

impl Rule for XyLoop {
    type Pattern = Vec<Placement>;

    fn scope(&self) -> Scope {
        Scope::Board
    }

    fn find(
        &self,
        board: &Board,
        _: usize,
        derive: impl Fn(Vec<Placement>) -> Option<Deduction>,
    ) -> Option<Deduction> {
        let other =
            |it: Placement| placement(it.cell, first(board.digits(it.cell) & !(1 << digit_of(it))));
        let cells = ring_cells(board);
        let mut shortest: Option<(usize, Deduction)> = None;
        // The candidates found false, each with its number of cells and the index of the one before.
        let mut queue: Vec<(Placement, usize, usize)> = Vec::new();
        for &cell in &cells {
            for start in members(board.digits(cell)).map(|digit| placement(cell, digit)) {
                queue.clear();
                queue.push((start, 1, 0));
                let mut head = 0;
                while let Some(&(latest, length, _)) = queue.get(head) {
                    let held = other(latest);
                    if length >= shortest.as_ref().map_or(MAX_CELLS + 1, |(length, _)| *length) {
                        break;
                    }
                    if length >= 4
                        && held.value == start.value
                        && board.layout.sees(held.cell, cell)
                    {
                        let back =
                            std::iter::successors(Some(head), |&at| (at > 0).then(|| queue[at].2));
                        let nodes = back.flat_map(|at| [other(queue[at].0), queue[at].0]);
                        if let Some(found) = derive(nodes.collect()) {
                            shortest = Some((length, found));
                        }
                    }
                    for &next in &cells {
                        let lost = Placement { cell: next, ..held };
                        if board.has(next, digit_of(held))
                            && board.layout.sees(next, held.cell)
                            && queue.iter().all(|(seen, ..)| seen.cell != next)
                        {
                            queue.push((lost, length + 1, head));
                        }
                    }
                    head += 1;
                }
            }
        }
        shortest.map(|(_, found)| found)
    }

    fn derive(
        &self,
        technique: Technique,
        board: &Board,
        nodes: Vec<Placement>,
    ) -> Option<Deduction> {
        chain::derive(technique, board, nodes)
    }
}

/// The cells with two candidates that could be on a ring: each candidate has a neighbour that could.
fn ring_cells(board: &Board) -> Vec<usize> {
    let mut cells = board.cells_where(is_pair);
    loop {
        // By digit: the units in which it is in two or more of the cells.
        let (mut once, mut twice) = (vec![0_u128; board.size()], vec![0_u128; board.size()]);
        let units = |cell: usize| board.layout.homes[cell].unit_set;
        for &cell in &cells {
            for digit in members(board.digits(cell)) {
                twice[digit] |= once[digit] & units(cell);
                once[digit] |= units(cell);
            }
        }
        let before = cells.len();
        cells.retain(|&cell| members(board.digits(cell)).all(|it| twice[it] & units(cell) != 0));
        if cells.len() == before {
            return cells;
        }
    }
}
