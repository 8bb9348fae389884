//! Finds which suppositions fail, 128 at a time with one to a bit, and keeps no proofs.
//!
//! It draws the same implications as a [`Run`](super::run::Run) does on a classic board. So a run
//! is needed only for the few refutations that end up in a step.

use super::context::Context;
use super::graph::Graph;
use super::strength::Strength;
use crate::bits::{first, is_pair, rest};
use crate::bitset::Batch;

/// The nodes whose supposition leads to a contradiction, roughly the soonest first.
pub(super) fn refuted(context: &mut Context<'_>, left: &[u64], strength: Strength) -> Vec<usize> {
    let graph = context.graph;
    let nodes = graph.undecided(left);
    let mut search = Search::new(graph, left, &nodes, strength);
    let mut found = Vec::new();
    for supposed in nodes.chunks(Batch::SIZE) {
        if context.must_stop() {
            break;
        }
        search.begin(supposed);
        let mut reported = Batch::EMPTY;
        for round in 0.. {
            let is_last = !search.advance();
            context.spend(search.members.len() / 4 + 2 * search.pairs.len());
            let fresh = search.refuted & !reported;
            found.extend(fresh.members().map(|bit| (round, supposed[bit])));
            reported = search.refuted;
            if is_last {
                break;
            }
        }
    }
    found.sort_unstable();
    found.into_iter().map(|(_, node)| node).collect()
}

struct Search<'a> {
    strength: Strength,
    nodes: &'a [usize],
    /// By node: the groups that count for it.
    groups: Vec<[u16; 4]>,
    /// Each group of two nodes, and those nodes.
    pairs: Vec<[u16; 3]>,
    /// Each larger group, and where its nodes end in `members`.
    larger: Vec<(usize, usize)>,
    members: Vec<u16>,
    /// By node: the suppositions that make it true, and those that made it false when last asked.
    on: Vec<Batch>,
    off: Vec<Batch>,
    /// By group: the suppositions that make one of its nodes true.
    taken: Vec<Batch>,
    /// The nodes that this round makes true, and under which suppositions.
    news: Vec<(usize, Batch)>,
    refuted: Batch,
}

impl<'a> Search<'a> {
    fn new(graph: &Graph<'_>, left: &[u64], nodes: &'a [usize], strength: Strength) -> Self {
        let skipped = strength.first_membership();
        let mut groups = vec![[0; 4]; graph.node_count()];
        for &node in nodes {
            let own = graph.memberships(node);
            groups[node] = [skipped, 1, 2, 3].map(|at| own[at].group() as u16);
        }
        let (mut pairs, mut larger) = (Vec::with_capacity(left.len()), Vec::new());
        let mut members = Vec::new();
        // A cell with one candidate is not among the nodes, and a group that holds it is passed over.
        let is_open = |node: usize| groups[node][1] != 0;
        for (group, &set) in left.iter().enumerate().skip(skipped * graph.cell_count()) {
            if is_pair(set) {
                let [a, b] = [set, rest(set)].map(|set| graph.node(group, first(set)));
                if is_open(a) && is_open(b) {
                    pairs.push([group, a, b].map(|it| it as u16));
                }
            } else if strength != Strength::Chain && rest(set) != 0 {
                let start = members.len();
                members.extend(graph.nodes(group, set).map(|node| node as u16));
                if members[start..].iter().all(|&node| is_open(node.into())) {
                    larger.push((group, members.len()));
                } else {
                    members.truncate(start);
                }
            }
        }
        let on = vec![Batch::EMPTY; graph.node_count()];
        let (off, taken) = (on.clone(), vec![Batch::EMPTY; left.len()]);
        let (news, refuted) = (Vec::with_capacity(nodes.len()), Batch::EMPTY);
        Self { strength, nodes, groups, pairs, larger, members, on, off, taken, news, refuted }
    }

    fn begin(&mut self, supposed: &[usize]) {
        self.on.fill(Batch::EMPTY);
        self.taken.fill(Batch::EMPTY);
        self.refuted = Batch::EMPTY;
        for (bit, &node) in supposed.iter().enumerate() {
            let mut only = Batch::EMPTY;
            only.insert(bit);
            self.make_true(node, only);
        }
    }

    /// The suppositions under which one of a node's groups is taken by another node.
    #[inline]
    fn falsified(&self, node: usize) -> Batch {
        let taken = self.groups[node].map(|group| self.taken[usize::from(group)]);
        (taken[0] | taken[1] | taken[2] | taken[3]) & !self.on[node]
    }

    #[inline]
    fn make_true(&mut self, node: usize, suppositions: Batch) {
        self.refuted |= suppositions & self.falsified(node);
        self.on[node] |= suppositions;
        for group in self.groups[node] {
            self.taken[usize::from(group)] |= suppositions;
        }
    }

    /// Draws one round of implications, and says whether any was new.
    fn advance(&mut self) -> bool {
        self.news.clear();
        for &[group, a, b] in &self.pairs {
            let open = !(self.taken[usize::from(group)] | self.refuted);
            for (from, to) in [(a, b), (b, a)] {
                let forced = self.falsified(from.into()) & open;
                if forced != Batch::EMPTY {
                    self.news.push((to.into(), forced));
                }
            }
        }
        // Larger groups lead no further in a multiple chain, so one look at the end will do.
        if self.strength.is_dynamic() || self.strength == Strength::Multiple && self.news.is_empty()
        {
            self.search_larger_groups();
        }
        for index in 0..self.news.len() {
            let (node, forced) = self.news[index];
            self.make_true(node, forced);
        }
        !self.news.is_empty()
    }

    fn search_larger_groups(&mut self) {
        for &node in self.nodes {
            self.off[node] = self.falsified(node);
        }
        let mut start = 0;
        for &(group, end) in &self.larger {
            let members = &self.members[std::mem::replace(&mut start, end)..end];
            let (mut once, mut twice) = (Batch::EMPTY, Batch::EMPTY);
            for &node in members {
                let possible = !self.off[usize::from(node)];
                twice |= once & possible;
                once |= possible;
            }
            self.refuted |= !once;
            let single = !(twice | self.taken[group] | self.refuted);
            if self.strength.is_dynamic() && single != Batch::EMPTY {
                for node in members.iter().map(|&node| usize::from(node)) {
                    let forced = single & !self.off[node];
                    if forced != Batch::EMPTY {
                        self.news.push((node, forced));
                    }
                }
            }
        }
    }
}
