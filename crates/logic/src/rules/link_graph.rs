//! The search for the shortest chain that eliminates something.
//!
//! Candidates are the nodes. A *group* is a set of nodes of which exactly one is true: a cell's
//! candidates, or a value's places in a unit. Its members are weakly linked, and if there are just
//! two, strongly as well.
//!
//! A chain eliminates a node when supposing that node true leads back to its being false. Rather
//! than search from each node in turn, we suppose 128 of them at once, one to a bit. An inference
//! also holds backwards with its ends negated, so a supposition that makes two nodes of one group
//! true is refuted already, halfway round its chain.

use crate::bits::{at_most, members};
use crate::bitset::Batch;
use crate::board::{digit_of, placement};
use crate::layout::ROW;
use crate::{Board, Placement};

/// A node's groups: its box, row, column and cell.
type Groups = [u16; 4];

/// A group of two nodes. A 36×36 grid has 46,656 nodes at most, so their numbers fit.
#[derive(Clone, Copy, Default)]
struct Pair {
    nodes: [u16; 2],
    group: u16,
}

pub(super) struct LinkGraph {
    candidates: Vec<Placement>,
    groups: Vec<Groups>,
    pairs: Vec<Pair>,
    group_count: usize,
}

/// Some suppositions that were refuted with the same number of strong links.
struct Refutation {
    /// The node that bit 0 stands for.
    start: usize,
    refuted: Batch,
    links: usize,
    /// By round, then by node: the suppositions that made the node true in that round.
    rounds: Vec<Batch>,
}

impl LinkGraph {
    /// The links between one digit's candidates, unless they are too few to make a chain.
    pub(super) fn of_digit(board: &Board, digit: usize) -> Option<Self> {
        let (size, layout) = (board.size(), &*board.layout);
        // With two rows open, any elimination is found by pointing or claiming.
        let rows = board.open(ROW, digit);
        if at_most::<2>(rows) {
            return None;
        }
        let mut candidates = Vec::with_capacity(4 * size);
        for row in members(rows).map(|row| ROW * size + row) {
            for cell in layout.cells(row, board.places(row, digit)) {
                candidates.push(placement(cell, digit));
            }
        }
        // Nothing links a node to its cell's other digits, so it gets a fourth group to itself.
        let group_count = 3 * size + candidates.len();
        let graph = Self::link(candidates, group_count, |node, Placement { cell, .. }| {
            let [a, b, c] = layout.homes[cell].units();
            [a, b, c, 3 * size + node]
        });
        (graph.pairs.len() >= 2).then_some(graph)
    }

    /// The links between all the candidates.
    pub(super) fn of_board(board: &Board) -> Self {
        let size = board.size();
        let mut candidates = Vec::with_capacity(3 * size * size);
        for cell in board.cells_where(|digits| digits != 0) {
            for digit in members(board.digits(cell)) {
                candidates.push(placement(cell, digit));
            }
        }
        Self::link(candidates, 4 * size * size, |_, candidate| {
            let units = board.layout.homes[candidate.cell].units();
            let [a, b, c] = units.map(|unit| unit * size + digit_of(candidate));
            [a, b, c, 3 * size * size + candidate.cell]
        })
    }

    fn link(
        candidates: Vec<Placement>,
        group_count: usize,
        groups_of: impl Fn(usize, Placement) -> [usize; 4],
    ) -> Self {
        // By group: its last two nodes, and how many it has.
        let mut tallies = vec![([0; 2], 0_u32); group_count];
        let groups = candidates.iter().enumerate().map(|(node, &candidate)| {
            let groups = groups_of(node, candidate);
            for group in groups {
                let ([_, last], count) = tallies[group];
                tallies[group] = ([last, node as u16], count + 1);
            }
            groups.map(|group| group as u16)
        });
        let groups = groups.collect();
        let (mut pairs, mut kept) = (vec![Pair::default(); group_count], 0);
        for (group, (nodes, count)) in tallies.into_iter().enumerate() {
            pairs[kept] = Pair { nodes, group: group as u16 };
            kept += usize::from(count == 2);
        }
        pairs.truncate(kept);
        Self { candidates, groups, pairs, group_count }
    }

    /// The nodes of a chain with the fewest strong links, and at most `max_links` of them.
    pub(super) fn shortest_chain(&self, mut max_links: usize) -> Option<Vec<Placement>> {
        let mut best = None;
        for start in (0..self.groups.len()).step_by(Batch::SIZE) {
            if let Some(refutation) = self.refute(start, max_links) {
                max_links = refutation.links - 1;
                best = Some(refutation);
            }
        }
        self.retrace(&best?)
    }

    /// Supposes each node of a batch true, and follows the links until some are refuted.
    fn refute(&self, start: usize, max_links: usize) -> Option<Refutation> {
        let count = self.groups.len();
        // By group: the suppositions that make one of its nodes true, and so the others false.
        let mut taken = vec![Batch::EMPTY; self.group_count];
        let mut rounds = Vec::with_capacity(5 * count);
        rounds.resize(count, Batch::EMPTY);
        for (bit, node) in rounds[start..].iter_mut().take(Batch::SIZE).enumerate() {
            node.insert(bit);
        }
        for links in 0..=max_links {
            let round = links.div_ceil(2) * count;
            let refuted = if links % 2 == 0 {
                self.follow_weak(&rounds[round..], &mut taken)
            } else {
                rounds.resize(round + count, Batch::EMPTY);
                self.follow_strong(&taken, &mut rounds[round..])?
            };
            if refuted != Batch::EMPTY {
                return Some(Refutation { start, refuted, links, rounds });
            }
        }
        None
    }

    /// Lets the nodes that have just been made true take their groups. Returns the suppositions
    /// under which a group is taken twice.
    #[inline(never)]
    fn follow_weak(&self, made_true: &[Batch], taken: &mut [Batch]) -> Batch {
        let mut refuted = Batch::EMPTY;
        for (groups, &fresh) in
            self.groups.iter().zip(made_true).filter(|(_, fresh)| **fresh != Batch::EMPTY)
        {
            let mut before = Batch::EMPTY;
            for &group in groups {
                before |= taken[usize::from(group)];
                taken[usize::from(group)] |= fresh;
            }
            refuted |= before & fresh;
        }
        refuted
    }

    /// Makes true the partner of each false node. Returns the suppositions under which both nodes
    /// of a pair are false, or `None` if there is nothing left to infer.
    #[inline(never)]
    fn follow_strong(&self, taken: &[Batch], made_true: &mut [Batch]) -> Option<Batch> {
        let (mut refuted, mut news) = (Batch::EMPTY, Batch::EMPTY);
        for pair in &self.pairs {
            let open = !taken[usize::from(pair.group)];
            let [a, b] = pair.nodes.map(usize::from);
            let falsified = |node: usize| {
                self.groups[node]
                    .iter()
                    .fold(Batch::EMPTY, |all, &group| all | taken[usize::from(group)])
                    & open
            };
            let (not_a, not_b) = (falsified(a), falsified(b));
            made_true[a] |= not_b;
            made_true[b] |= not_a;
            refuted |= not_a & not_b;
            news |= not_a | not_b;
        }
        (news != Batch::EMPTY).then_some(refuted)
    }

    /// The refuted supposition with the most strong links: eliminating it leaves a single for each.
    fn most_useful(&self, &Refutation { start, refuted, .. }: &Refutation) -> Option<usize> {
        let mut links = [0_u8; Batch::SIZE];
        for node in self.pairs.iter().flat_map(|pair| pair.nodes) {
            if let Some(count) = links.get_mut(usize::from(node).wrapping_sub(start)) {
                *count += 1;
            }
        }
        refuted.members().max_by_key(|&bit| links[bit])
    }

    /// Follows one refutation back from the two nodes that clashed, which gives the two halves of
    /// its chain.
    fn retrace(&self, refutation: &Refutation) -> Option<Vec<Placement>> {
        let bit = self.most_useful(refutation)?;
        let rounds: Vec<Vec<usize>> = refutation
            .rounds
            .chunks(self.groups.len())
            .map(|round| (0..round.len()).filter(|&node| round[node].contains(bit)).collect())
            .collect();
        let rival_in = |round: usize, node: usize| {
            let shares = |other: usize| {
                self.groups[other].iter().zip(self.groups[node]).any(|(a, b)| *a == b)
            };
            rounds[round].iter().copied().find(|&other| other != node && shares(other))
        };
        let half = |mut node: usize, round: usize| {
            let mut nodes = Vec::new();
            for earlier in (0..round).rev() {
                let (partner, cause) = self.pairs.iter().find_map(|pair| {
                    let side = pair.nodes.iter().position(|&end| usize::from(end) == node)?;
                    let partner = usize::from(pair.nodes[1 - side]);
                    Some((partner, rival_in(earlier, partner)?))
                })?;
                nodes.extend([self.candidates[node], self.candidates[partner]]);
                node = cause;
            }
            Some(nodes)
        };
        let (out, back) = (refutation.links.div_ceil(2), refutation.links / 2);
        let (a, b) = rounds[out].iter().find_map(|&node| Some((node, rival_in(back, node)?)))?;
        let mut chain = half(a, out)?;
        chain.reverse();
        chain.extend(half(b, back)?);
        Some(chain)
    }
}
