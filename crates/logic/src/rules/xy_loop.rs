//! XY-loops: a ring of cells with two candidates, each sharing a value with the next. Each shared
//! value is in one of its two cells, so it is in no cell that sees both.

use super::chain;
use super::template::{Rule, Scope};
use crate::bits::{is_pair, members};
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
        let ring = Ring::new(board);
        if !ring.links.iter().any(|link| link.eliminates) {
            return None;
        }
        let mut shortest: Option<(usize, Deduction)> = None;
        let mut queue: Vec<Visit> = Vec::new();
        // By cell of the ring: the start from which it was last reached.
        let mut reached = vec![usize::MAX; ring.nodes.len() / 2];
        for start in 0..ring.nodes.len() {
            queue.clear();
            queue.push(Visit { lost: start, length: 1, before: None, eliminates: false });
            reached[start / 2] = start;
            let mut head = 0;
            while let Some(&Visit { lost, length, eliminates, .. }) = queue.get(head) {
                if length >= shortest.as_ref().map_or(MAX_CELLS + 1, |(length, _)| *length) {
                    break;
                }
                for link in ring.links_from(lost ^ 1) {
                    let eliminates = eliminates || link.eliminates;
                    if link.to == start && length >= 4 && eliminates {
                        let back = std::iter::successors(Some(head), |&at| queue[at].before);
                        let nodes = back.flat_map(|at| [queue[at].lost ^ 1, queue[at].lost]);
                        if let Some(found) = derive(nodes.map(|node| ring.nodes[node]).collect()) {
                            shortest = Some((length, found));
                        }
                    } else if reached[link.to / 2] != start {
                        reached[link.to / 2] = start;
                        let before = Some(head);
                        queue.push(Visit { lost: link.to, length: length + 1, before, eliminates });
                    }
                }
                head += 1;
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

/// A node that is false if the start is, and the way to it.
struct Visit {
    lost: usize,
    /// In cells.
    length: usize,
    /// The index of the visit before it.
    before: Option<usize>,
    /// Whether a link on the way would eliminate something, were it part of a loop.
    eliminates: bool,
}

/// A link to the same value in a cell that is seen.
struct WeakLink {
    to: usize,
    /// Whether a third candidate sees both ends.
    eliminates: bool,
}

/// The candidates that could be on a ring. Those of one cell are numbered `n` and `n ^ 1`.
struct Ring {
    nodes: Vec<Placement>,
    links: Vec<WeakLink>,
    /// By node: where its links begin. One more entry marks the end.
    starts: Vec<usize>,
}

impl Ring {
    fn new(board: &Board) -> Self {
        let (layout, mut nodes) = (&*board.layout, Vec::new());
        for cell in ring_cells(board) {
            nodes.extend(members(board.digits(cell)).map(|digit| placement(cell, digit)));
        }
        let (mut links, mut starts) = (Vec::new(), vec![0]);
        for from in &nodes {
            for (to, other) in nodes.iter().enumerate().filter(|(_, it)| it.value == from.value) {
                if layout.sees(from.cell, other.cell) {
                    let mut rivals = board.rivals(from.cell, digit_of(*from));
                    let eliminates = rivals.any(|rival| layout.sees(rival, other.cell));
                    links.push(WeakLink { to, eliminates });
                }
            }
            starts.push(links.len());
        }
        Self { nodes, links, starts }
    }

    fn links_from(&self, node: usize) -> &[WeakLink] {
        &self.links[self.starts[node]..self.starts[node + 1]]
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
