//! One search of a board at one strength: which candidates can be removed, and by what proofs.

use quadrille_sudoku::Grid;

use super::batch;
use super::context::Context;
use super::run::Run;
use super::strength::{SHORT_SIZE, Strength};
use super::trace::Trace;
use crate::bits::{members, rest};
use crate::{Deduction, Placement, Rating, Reason, Technique};

/// Arguing by cases keeps every run in memory, so it is left out on a board with more nodes.
const MAX_KEPT_RUNS: usize = 2_000;

/// A proof that a node is false.
pub(super) struct Proof {
    pub(super) target: usize,
    size: usize,
    pub(super) rating: Rating,
    /// The group whose nodes are supposed in turn. Without one, the target is supposed.
    cases: Option<usize>,
    /// Each supposed node, and what is used of its run.
    traces: Vec<(usize, Trace)>,
}

pub(super) struct Search<'a> {
    pub(super) context: Context<'a>,
    strength: Strength,
    /// A proof with this rating is as good as any.
    enough: Rating,
    /// By node: its run, if that may be needed again, and the smallest proof that it is false.
    runs: Vec<Option<Run>>,
    proofs: Vec<Option<Proof>>,
    /// The size of the smallest proof so far.
    least: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(context: Context<'a>, strength: Strength, enough: Rating) -> Self {
        let count = context.graph.node_count();
        let runs = std::iter::repeat_with(|| None).take(count).collect();
        let proofs = std::iter::repeat_with(|| None).take(count).collect();
        Self { context, strength, enough, runs, proofs, least: usize::MAX }
    }

    /// Tries every supposition that may lead somewhere.
    pub(super) fn try_all(&mut self, solution: Option<&Grid>) {
        let graph = self.context.graph;
        if matches!(self.strength, Strength::Nishio | Strength::Multiple) {
            for node in batch::refuted(&mut self.context, &graph.possible, self.strength) {
                self.suppose(node, false);
            }
            return;
        }
        let by_cases = self.strength != Strength::Short && graph.node_count() <= MAX_KEPT_RUNS;
        // Where one supposition holds a search of its own, the first proof must do. Those from
        // small groups are tried first, since removing one of them leads furthest.
        let is_costly =
            self.strength.inner(graph.extras.is_some()).last().is_some_and(|&inner| {
                graph.extras.is_some() || inner > Strength::Dynamic || !by_cases
            });
        let mut nodes = graph.undecided(&graph.possible);
        if is_costly || !by_cases {
            let is_true =
                |it: Placement| solution.is_some_and(|grid| grid.get(it.cell) == Some(it.value));
            nodes.retain(|&node| !is_true(graph.candidates[node]));
        }
        if is_costly {
            nodes.sort_by_cached_key(|&node| {
                let sizes = graph.memberships(node).iter().map(|it| graph.possible[it.group()]);
                sizes.map(u64::count_ones).fold(1_u64, |all, size| all.saturating_mul(size.into()))
            });
        }
        for node in nodes {
            if self.suppose(node, by_cases) && is_costly {
                return;
            }
        }
        if by_cases && (graph.extras.is_none() || self.least == usize::MAX) {
            for group in (0..graph.possible.len()).filter(|&it| rest(graph.possible[it]) != 0) {
                self.try_cases(group);
            }
        }
    }

    /// Supposes a node, and says whether that refutes it.
    pub(super) fn suppose(&mut self, node: usize, keep: bool) -> bool {
        if self.context.must_stop() {
            return false;
        }
        let graph = self.context.graph;
        let mut run = Run::suppose(&mut self.context, &graph.possible, node, self.strength);
        let trace = run.trace_conflict(&mut self.context).filter(|trace| {
            self.strength != Strength::Short
                || trace.size <= SHORT_SIZE && run.uses_rules(graph, trace)
        });
        let is_refuted = trace.is_some_and(|trace| self.offer(node, None, vec![(node, trace)]));
        if is_refuted || keep {
            self.runs[node] = Some(run);
        }
        is_refuted
    }

    /// Looks for what is false whichever node of a group is true.
    fn try_cases(&mut self, group: usize) -> Option<()> {
        let graph = self.context.graph;
        let cases = || graph.nodes(group, graph.possible[group]);
        let mut common = self.runs[cases().next()?].as_ref()?.false_nodes.clone();
        for case in cases().skip(1) {
            let others = &self.runs[case].as_ref()?.false_nodes;
            common.iter_mut().zip(others).for_each(|(common, other)| *common &= other);
        }
        for (word, set) in common.into_iter().enumerate() {
            for target in members(set).map(|bit| 64 * word + bit) {
                if !self.context.must_stop() {
                    self.try_target(group, target);
                }
            }
        }
        Some(())
    }

    fn try_target(&mut self, group: usize, target: usize) -> Option<()> {
        let graph = self.context.graph;
        if self.proofs[target].as_ref().is_some_and(|proof| proof.rating <= self.enough) {
            return None;
        }
        let cases = || graph.nodes(group, graph.possible[group]);
        // Most proofs can be seen to be too large without tracing them.
        let depth = |run: &Option<Run>| run.as_ref().map_or(0, |run| run.depth_of_false(target));
        let mut size: usize = cases().map(|case| depth(&self.runs[case])).sum();
        let mut traces = Vec::new();
        for case in cases() {
            if !self.is_of_use(size) {
                return None;
            }
            size -= depth(&self.runs[case]);
            let trace = self.runs[case].as_mut()?.trace_false(&mut self.context, target)?;
            size += trace.size;
            traces.push((case, trace));
        }
        self.offer(target, Some(group), traces).then_some(())
    }

    fn is_of_use(&self, size: usize) -> bool {
        size < self.least
            || self.strength.rating(size) <= self.enough.max(self.strength.rating(self.least))
    }

    /// Keeps a proof if it may be the one to use, and says whether it did.
    fn offer(&mut self, target: usize, cases: Option<usize>, traces: Vec<(usize, Trace)>) -> bool {
        let size = traces.iter().map(|(_, trace)| trace.size).sum();
        if !self.is_of_use(size) || self.proofs[target].as_ref().is_some_and(|it| it.size <= size) {
            return false;
        }
        self.least = self.least.min(size);
        let rating = self.strength.rating(size);
        self.proofs[target] = Some(Proof { target, size, rating, cases, traces });
        true
    }

    /// The proofs that are rated no higher than the smallest, or than is enough; smallest first.
    pub(super) fn proofs(&self) -> Vec<&Proof> {
        let mut proofs: Vec<&Proof> = self.proofs.iter().flatten().collect();
        proofs.retain(|proof| self.is_of_use(proof.size));
        proofs.sort_by_key(|proof| proof.size);
        proofs
    }

    pub(super) fn deduction(&self, technique: Technique, proof: &Proof) -> Deduction {
        let graph = self.context.graph;
        let branches = proof.traces.iter().filter_map(|(node, trace)| {
            Some(self.runs[*node].as_ref()?.branch(graph, trace, proof.cases.is_none()))
        });
        let cases = proof.cases.map(|group| graph.choice(group));
        Deduction {
            technique,
            alias: None,
            rating: proof.rating,
            reason: Reason::Forcing { cases, branches: branches.collect() },
            placement: None,
            eliminations: vec![graph.candidates[proof.target]],
        }
    }
}
