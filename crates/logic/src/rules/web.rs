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

use crate::bits::{is_pair, members};
use crate::layout::ROW;
use crate::{Board, Candidate};

/// A set of suppositions.
type Batch = u128;

/// A node's groups: its box, row, column and cell.
type Groups = [u16; 4];

/// A group of two nodes. A 36×36 grid has 46,656 nodes at most, so their numbers fit.
struct Pair {
    nodes: [u16; 2],
    group: u16,
}

pub(super) struct Web {
    candidates: Vec<Candidate>,
    groups: Vec<Groups>,
    pairs: Vec<Pair>,
    /// By group: the first node of a pair, while the web is being built.
    waiting: Vec<Option<u16>>,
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

impl Web {
    /// The links between one digit's candidates, unless they are too few to make a chain.
    pub(super) fn of_digit(board: &Board, digit: usize) -> Option<Self> {
        let (size, layout) = (board.size(), board.layout);
        let rows = ROW * size..(ROW + 1) * size;
        // With two rows open, any elimination is found by pointing or claiming.
        rows.clone().filter(|&row| board.places(row, digit) != 0).nth(2)?;
        let mut web = Self::with_room(3 * size, 3 * size);
        for row in rows {
            for cell in layout.cells(row, board.places(row, digit)) {
                let [a, b, c] = layout.homes[cell].units();
                let paired = [a, b, c].map(|unit| is_pair(board.places(unit, digit)));
                // Nothing links the node to its cell's other digits, so it gets a group to itself.
                web.waiting.push(None);
                let groups = [a, b, c, web.waiting.len() - 1];
                web.add(
                    Candidate::new(cell, digit),
                    groups,
                    [paired[0], paired[1], paired[2], false],
                );
            }
        }
        (web.pairs.len() >= 2).then_some(web)
    }

    /// The links between all the candidates.
    pub(super) fn of_board(board: &Board) -> Self {
        let size = board.size();
        let mut web = Self::with_room(2 * size * size, 4 * size * size);
        for cell in board.cells_where(|digits| digits != 0) {
            let [a, b, c] = board.layout.homes[cell].units();
            for digit in members(board.digits(cell)) {
                let [i, j, k] = [a, b, c].map(|unit| unit * size + digit);
                let [p, q, r] = [a, b, c].map(|unit| is_pair(board.places(unit, digit)));
                let paired = [p, q, r, is_pair(board.digits(cell))];
                web.add(Candidate::new(cell, digit), [i, j, k, 3 * size * size + cell], paired);
            }
        }
        web
    }

    fn with_room(nodes: usize, groups: usize) -> Self {
        let mut waiting = Vec::with_capacity(groups + nodes);
        waiting.resize(groups, None);
        Self {
            candidates: Vec::with_capacity(nodes),
            groups: Vec::with_capacity(nodes),
            pairs: Vec::with_capacity(nodes),
            waiting,
        }
    }

    #[inline(always)]
    fn add(&mut self, candidate: Candidate, groups: [usize; 4], paired: [bool; 4]) {
        let node = self.candidates.len() as u16;
        self.candidates.push(candidate);
        self.groups.push(groups.map(|group| group as u16));
        for (group, paired) in groups.into_iter().zip(paired) {
            if paired && let Some(other) = self.waiting[group].replace(node) {
                self.pairs.push(Pair { nodes: [other, node], group: group as u16 });
            }
        }
    }

    /// The nodes of a chain with the fewest strong links, and at most `max_links` of them.
    pub(super) fn shortest_chain(&self, mut max_links: usize) -> Option<Vec<Candidate>> {
        let mut best = None;
        for start in (0..self.groups.len()).step_by(Batch::BITS as usize) {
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
        let mut taken: Vec<Batch> = vec![0; self.waiting.len()];
        let mut rounds = Vec::with_capacity(3 * count);
        rounds.resize(count, 0);
        let mut bit = 1;
        for node in rounds[start..].iter_mut().take(Batch::BITS as usize) {
            (*node, bit) = (bit, bit << 1);
        }
        for links in 0..=max_links {
            let round = links.div_ceil(2) * count;
            let refuted = if links % 2 == 0 {
                self.follow_weak(&rounds[round..], &mut taken)
            } else {
                rounds.resize(round + count, 0);
                self.follow_strong(&taken, &mut rounds[round..])?
            };
            if refuted != 0 {
                return Some(Refutation { start, refuted, links, rounds });
            }
        }
        None
    }

    /// Lets the nodes that have just been made true take their groups. Returns the suppositions
    /// under which a group is taken twice.
    fn follow_weak(&self, made_true: &[Batch], taken: &mut [Batch]) -> Batch {
        let mut refuted = 0;
        for (groups, &fresh) in self.groups.iter().zip(made_true).filter(|(_, fresh)| **fresh != 0)
        {
            let mut before = 0;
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
    fn follow_strong(&self, taken: &[Batch], made_true: &mut [Batch]) -> Option<Batch> {
        let (mut refuted, mut news) = (0, 0);
        for pair in &self.pairs {
            let open = !taken[usize::from(pair.group)];
            let [a, b] = pair.nodes.map(usize::from);
            let falsified = |node: usize| {
                self.groups[node].iter().fold(0, |all, &group| all | taken[usize::from(group)])
                    & open
            };
            let (not_a, not_b) = (falsified(a), falsified(b));
            made_true[a] |= not_b;
            made_true[b] |= not_a;
            refuted |= not_a & not_b;
            news |= not_a | not_b;
        }
        (news != 0).then_some(refuted)
    }

    /// The refuted supposition with the most strong links: eliminating it leaves a single for each.
    fn most_useful(&self, &Refutation { start, refuted, .. }: &Refutation) -> Option<usize> {
        let mut links = [0_u8; Batch::BITS as usize];
        for node in self.pairs.iter().flat_map(|pair| pair.nodes) {
            if let Some(count) = links.get_mut(usize::from(node).wrapping_sub(start)) {
                *count += 1;
            }
        }
        let high = members((refuted >> 64) as u64).map(|bit| bit + 64);
        members(refuted as u64).chain(high).max_by_key(|&bit| links[bit])
    }

    /// Follows one refutation back from the two nodes that clashed, which gives the two halves of
    /// its chain.
    fn retrace(&self, refutation: &Refutation) -> Option<Vec<Candidate>> {
        let bit = 1 << self.most_useful(refutation)?;
        let rounds: Vec<Vec<usize>> = refutation
            .rounds
            .chunks(self.groups.len())
            .map(|round| (0..round.len()).filter(|&node| round[node] & bit != 0).collect())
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
