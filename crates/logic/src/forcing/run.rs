//! Supposes one candidate true and follows the implications, breadth first.

use super::context::Context;
use super::graph::{Graph, Possible};
use super::strength::Strength;
use super::trace::Lemma;
use super::{batch, patterns};
use crate::bits::{first, is_single};
use crate::board::digit_of;

/// Why an entry holds. Where its premises are not evident, they lie among the entries `before`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Why {
    Supposed,
    /// By the true node of this entry.
    Excluded(u32),
    /// The last node of this group.
    Last(u16),
    /// By a pattern on these groups; the same one twice, if it has just one.
    Confined {
        groups: [u16; 2],
        before: u32,
    },
    Requirement {
        index: u32,
        before: u32,
    },
    Nested {
        strength: Strength,
        before: u32,
    },
}

/// That a node is true, or false.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    node: u16,
    pub(super) holds: bool,
    /// At least so many inferences lead to it, itself included.
    depth: u8,
    pub(super) why: Why,
}

impl Entry {
    pub(super) fn node(self) -> usize {
        self.node.into()
    }
}

#[derive(Clone, Copy)]
pub(super) enum Conflict {
    /// This node is both true and false.
    Clash(usize),
    /// This group has no node left.
    Empty(usize),
    Broken {
        index: usize,
        before: usize,
    },
}

/// A supposition, and all that was found to follow from it.
pub(super) struct Run {
    pub(super) strength: Strength,
    /// What was possible before the supposition.
    pub(super) base: Possible,
    pub(super) entries: Vec<Entry>,
    /// By node, for false and for true: one more than the index of its entry, or 0.
    known: Vec<[u32; 2]>,
    /// The set of the false nodes, 64 to a word.
    pub(super) false_nodes: Vec<u64>,
    pub(super) conflict: Option<Conflict>,
    /// The entries whose premises took work to find.
    pub(super) lemmas: Vec<(usize, Lemma)>,
}

impl Run {
    pub(super) fn suppose(
        context: &mut Context<'_>,
        base: &Possible,
        node: usize,
        strength: Strength,
    ) -> Self {
        let graph = context.graph;
        let run = Self {
            strength,
            base: base.clone(),
            entries: Vec::with_capacity(128),
            known: vec![[0; 2]; graph.node_count()],
            false_nodes: vec![0; graph.node_count().div_ceil(64)],
            conflict: None,
            lemmas: Vec::new(),
        };
        let mut state = Propagation { graph, run, left: base.to_vec(), done: 0, stale: Vec::new() };
        state.run.conflict = state.follow(context, node).err();
        context.spend(4 * state.run.entries.len() + graph.node_count() / 16);
        state.run
    }

    /// The index of the entry that makes a node true, or false.
    pub(super) fn entry(&self, node: usize, holds: bool) -> Option<usize> {
        (self.known[node][usize::from(holds)] as usize).checked_sub(1)
    }

    /// The fewest inferences that a proof of a node's falsehood can have.
    pub(super) fn depth_of_false(&self, node: usize) -> usize {
        self.entry(node, false).map_or(0, |entry| self.entries[entry].depth.into())
    }
}

/// A run under way.
struct Propagation<'a> {
    graph: &'a Graph<'a>,
    run: Run,
    /// What is possible after the entries that are done.
    left: Vec<u64>,
    /// How many entries have had their own implications drawn.
    done: usize,
    /// The requirements whose cells have changed since they were last consulted.
    stale: Vec<u32>,
}

impl Propagation<'_> {
    /// Draws the cheapest implications that there are, until none is left.
    fn follow(&mut self, context: &mut Context<'_>, node: usize) -> Result<(), Conflict> {
        self.infer(node, true, Why::Supposed)?;
        for _ in 0..self.run.strength.max_rounds() {
            let end = self.run.entries.len();
            while self.done < end {
                let entry = self.run.entries[self.done];
                self.done += 1;
                if entry.holds {
                    self.follow_true(entry.node())?;
                } else {
                    self.follow_false(entry.node())?;
                }
            }
            self.consult_requirements(context)?;
            if self.is_settled() && self.run.strength >= Strength::Plus {
                self.apply_patterns(context)?;
            }
            for &inner in self.run.strength.inner(self.graph.extras.is_some()) {
                if self.is_settled() {
                    self.nest(context, inner)?;
                }
            }
            if self.is_settled() {
                break;
            }
        }
        Ok(())
    }

    fn is_settled(&self) -> bool {
        self.done == self.run.entries.len()
    }

    #[inline]
    fn infer(&mut self, node: usize, holds: bool, why: Why) -> Result<(), Conflict> {
        let known = &mut self.run.known[node];
        if known[usize::from(holds)] == 0 {
            let depth = match why {
                Why::Excluded(_) | Why::Last(_) => self.run.entries[self.done - 1].depth,
                _ => 0,
            };
            let depth = depth.saturating_add(1);
            self.run.entries.push(Entry { node: node as u16, holds, depth, why });
            self.run.false_nodes[node / 64] |= u64::from(!holds) << (node % 64);
            known[usize::from(holds)] = self.run.entries.len() as u32;
            if known[usize::from(!holds)] != 0 {
                return Err(Conflict::Clash(node));
            }
        }
        Ok(())
    }

    /// A true node makes the rest of its groups false.
    fn follow_true(&mut self, node: usize) -> Result<(), Conflict> {
        let (graph, why) = (self.graph, Why::Excluded(self.done as u32 - 1));
        for member in &graph.memberships(node)[self.run.strength.first_membership()..] {
            for other in graph.nodes(member.group(), self.left[member.group()] & !member.bit()) {
                self.infer(other, false, why)?;
            }
        }
        if let Some(extras) = graph.extras {
            let (cell, digit) = (graph.candidates[node].cell, digit_of(graph.candidates[node]));
            for &peer in &extras.peers[cell] {
                if self.left[peer] >> digit & 1 == 1 {
                    self.infer(graph.node(peer, digit), false, why)?;
                }
            }
            self.restrict(cell, 1 << digit);
        }
        Ok(())
    }

    /// A false node may leave one of its groups with one node, or with none.
    fn follow_false(&mut self, node: usize) -> Result<(), Conflict> {
        let (graph, strength) = (self.graph, self.run.strength);
        let memberships = &graph.memberships(node)[strength.first_membership()..];
        if graph.extras.is_some() {
            self.restrict(memberships[0].group(), !memberships[0].bit());
        }
        for member in memberships {
            let group = member.group();
            self.left[group] &= !member.bit();
            let others = if strength.is_dynamic() {
                self.left[group]
            } else {
                self.run.base[group] & !member.bit()
            };
            if is_single(others) {
                self.infer(graph.node(group, first(others)), true, Why::Last(group as u16))?;
            } else if self.left[group] == 0 && strength != Strength::Chain {
                return Err(Conflict::Empty(group));
            }
        }
        Ok(())
    }

    /// Keeps only some of a cell's digits, and queues its requirements if that removes any.
    fn restrict(&mut self, cell: usize, digits: u64) {
        if let Some(extras) = self.graph.extras.filter(|_| self.left[cell] & !digits != 0) {
            self.left[cell] &= digits;
            self.stale.extend(&extras.watchers[cell]);
        }
    }

    fn consult_requirements(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        let Some(extras) = self.graph.extras else { return Ok(()) };
        self.stale.sort_unstable();
        self.stale.dedup();
        while let Some(index) = self.stale.pop() {
            let cells = extras.cells_of(index as usize);
            let kept = context.narrow(index as usize, |at| self.left[cells[at]]);
            if kept.contains(&0) {
                return Err(Conflict::Broken { index: index as usize, before: self.done });
            }
            let why = Why::Requirement { index, before: self.done as u32 };
            for (&cell, kept) in cells.iter().zip(kept) {
                for node in self.graph.nodes(cell, self.left[cell] & !kept) {
                    self.infer(node, false, why)?;
                }
            }
        }
        Ok(())
    }

    fn apply_patterns(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        context.spend(self.left.len());
        let before = self.done as u32;
        for (node, groups) in patterns::eliminations(self.graph, &self.run.base, &self.left) {
            let groups = groups.map(|group| group as u16);
            self.infer(node, false, Why::Confined { groups, before })?;
        }
        Ok(())
    }

    /// Makes false the nodes that a weaker search refutes, given all that is known so far.
    fn nest(&mut self, context: &mut Context<'_>, strength: Strength) -> Result<(), Conflict> {
        let why = Why::Nested { strength, before: self.done as u32 };
        if self.graph.extras.is_none() && strength <= Strength::Dynamic {
            let refuted = batch::refuted(context, &self.left, strength);
            return refuted.into_iter().try_for_each(|node| self.infer(node, false, why));
        }
        // One at a time, these are costly. So the first is used at once, and the next search begins
        // after it, where the others have not been tried for longest.
        let (base, mut nodes) = (Possible::from(&self.left[..]), self.graph.undecided(&self.left));
        let latest = self.run.entries.iter().rfind(|it| matches!(it.why, Why::Nested { .. }));
        let start = latest.map_or(0, |latest| nodes.partition_point(|&node| node < latest.node()));
        nodes.rotate_left(start);
        // A node that follows from a supposition which holds up will hold up too.
        let mut holds_up = vec![false; self.graph.node_count()];
        for node in nodes {
            if holds_up[node] || context.must_stop() {
                continue;
            }
            let run = Run::suppose(context, &base, node, strength);
            if run.conflict.is_some() {
                return self.infer(node, false, why);
            }
            for entry in run.entries.iter().filter(|entry| entry.holds) {
                holds_up[entry.node()] = true;
            }
        }
        Ok(())
    }
}
