//! XY-loops: a ring of cells with two candidates, each sharing a value with the next. Each shared
//! value is in one of its two cells, so it is in no cell that sees both.

use super::chain;
use super::template::{Rule, Scope};
use crate::bits::{is_pair, members, wide_members};
use crate::board::{digit_of, placement};
use crate::layout::MAX_SIZE;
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
        // A loop is the same in both directions, so one node of each cell will do as a start.
        for start in (0..ring.nodes.len()).step_by(2) {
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
    /// Whether a third candidate shares a unit with both ends.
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
        let (layout, cells) = (&*board.layout, ring_cells(board));
        let mut nodes = Vec::with_capacity(2 * cells.len());
        // By digit, its last node so far; and by node, the one before it that has the same digit.
        let (mut last, mut previous) = ([None; MAX_SIZE], Vec::with_capacity(2 * cells.len()));
        for cell in cells {
            for digit in members(board.digits(cell)) {
                previous.push(last[digit].replace(nodes.len()));
                nodes.push(placement(cell, digit));
            }
        }
        let mut links = Vec::with_capacity(2 * nodes.len());
        let mut starts = Vec::with_capacity(nodes.len() + 1);
        starts.push(0);
        for from in &nodes {
            let (home, digit) = (&layout.homes[from.cell], digit_of(*from));
            for to in std::iter::successors(last[digit], |&node| previous[node]) {
                if layout.sees(from.cell, nodes[to].cell) {
                    let shared = home.unit_set & layout.homes[nodes[to].cell].unit_set;
                    let eliminates =
                        wide_members(shared).any(|it| !is_pair(board.places(it, digit)));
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
        // By unit: the digits that are in one of the cells, and those that are in two or more.
        let (mut once, mut twice) = ([0; 3 * MAX_SIZE], [0; 3 * MAX_SIZE]);
        for &cell in &cells {
            for unit in board.layout.homes[cell].units() {
                twice[unit] |= once[unit] & board.digits(cell);
                once[unit] |= board.digits(cell);
            }
        }
        let before = cells.len();
        cells.retain(|&cell| {
            let [a, b, c] = board.layout.homes[cell].units().map(|unit| twice[unit]);
            board.digits(cell) & !(a | b | c) == 0
        });
        if cells.len() == before {
            return cells;
        }
    }
}
