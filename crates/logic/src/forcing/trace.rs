//! Traces a conclusion back to the supposition: to measure its proof, and to write it out.

use super::context::Context;
use super::graph::{Graph, Possible};
use super::run::{Conflict, Run, Why};
use super::strength::Strength;
use crate::{Branch, Cause, Contradiction, Inference};

/// The part of a run that a conclusion rests on.
pub(super) struct Trace {
    /// Indices of entries, in order, each with its latest premise.
    entries: Vec<(usize, Option<usize>)>,
    /// The number of inferences, as Sudoku Explainer counts them: nested ones included, and one
    /// that serves two sides of a contradiction counted for each.
    pub(super) size: usize,
}

/// The premises of an entry that a rule or a nested search gave. A run does not record them, since
/// few of its entries are ever asked about.
pub(super) struct Lemma {
    premises: Vec<usize>,
    nested: Option<(Run, Trace)>,
}

impl Run {
    /// The proof of the run's contradiction, if it has one.
    pub(super) fn trace_conflict(&mut self, context: &mut Context<'_>) -> Option<Trace> {
        let sides: Vec<Vec<usize>> = match self.conflict? {
            Conflict::Clash(node) => {
                vec![vec![self.entry(node, true)?], vec![self.entry(node, false)?]]
            }
            Conflict::Empty(group) => {
                let ends = self.false_in(context.graph, group, usize::MAX);
                if self.strength.is_dynamic() {
                    vec![ends.collect()]
                } else {
                    ends.map(|end| vec![end]).collect()
                }
            }
            Conflict::Broken { index, before } => {
                vec![self.needed_by(context, index, before, |kept| kept.contains(&0))]
            }
        };
        self.trace(context, sides)
    }

    /// The proof that a node is false, if the run shows that.
    pub(super) fn trace_false(&mut self, context: &mut Context<'_>, node: usize) -> Option<Trace> {
        let entry = self.entry(node, false)?;
        self.trace(context, vec![vec![entry]])
    }

    fn trace(&mut self, context: &mut Context<'_>, sides: Vec<Vec<usize>>) -> Option<Trace> {
        // By entry: the sides that rest on it. Premises come earlier, so one pass back is enough.
        let mut serves = vec![0_u64; sides.iter().flatten().max().map_or(1, |last| last + 1)];
        for (side, ends) in sides.iter().enumerate() {
            ends.iter().for_each(|&end| serves[end] |= 1 << side);
        }
        // A rule that is broken from the start needs no premise, but a proof needs its supposition.
        serves[0] |= 1;
        let (mut entries, mut size, mut later) = (Vec::with_capacity(32), 0, None);
        let mut premises = Vec::new();
        for index in (0..serves.len()).rev() {
            let sides = serves[index];
            if sides == 0 {
                continue;
            }
            premises.clear();
            size += self.premises(context, index, &mut premises)?;
            premises.iter().for_each(|&premise| serves[premise] |= sides);
            // All that a rule removes at one look is one inference to a person.
            let why = self.entries[index].why;
            if !matches!(why, Why::Requirement { .. }) || later != Some(why) {
                size += sides.count_ones() as usize;
            }
            later = Some(why);
            entries.push((index, premises.iter().copied().max()));
        }
        context.spend(serves.len() + 4 * entries.len());
        entries.reverse();
        Some(Trace { entries, size })
    }

    /// Lists the entries that one rests on, and returns the size of any proof nested in it.
    fn premises(
        &mut self,
        context: &mut Context<'_>,
        index: usize,
        premises: &mut Vec<usize>,
    ) -> Option<usize> {
        let graph = context.graph;
        match self.entries[index].why {
            Why::Supposed => {}
            Why::Excluded(by) => premises.push(by as usize),
            Why::Last(group) => premises.extend(
                self.false_in(graph, group.into(), index)
                    .filter(|&premise| self.entries[premise].node() != self.entries[index].node()),
            ),
            Why::Confined { groups, before } => {
                for group in groups {
                    premises.extend(self.false_in(graph, group.into(), before as usize));
                }
            }
            Why::Requirement { .. } | Why::Nested { .. } => {
                if self.lemma(index).is_none() {
                    let lemma = self.prove(context, index)?;
                    self.lemmas.push((index, lemma));
                }
                let lemma = self.lemma(index)?;
                premises.extend(&lemma.premises);
                return Some(lemma.nested.as_ref().map_or(0, |(_, trace)| trace.size));
            }
        }
        Some(0)
    }

    fn lemma(&self, index: usize) -> Option<&Lemma> {
        self.lemmas.iter().find(|(entry, _)| *entry == index).map(|(_, lemma)| lemma)
    }

    /// The entries before some index that make a group's nodes false.
    fn false_in(
        &self,
        graph: &Graph<'_>,
        group: usize,
        before: usize,
    ) -> impl Iterator<Item = usize> {
        let entries = graph.nodes(group, self.base[group]).filter_map(|it| self.entry(it, false));
        entries.filter(move |&entry| entry < before)
    }

    /// Does again the work that gave an entry. It fails only if the search must stop.
    fn prove(&self, context: &mut Context<'_>, index: usize) -> Option<Lemma> {
        let (graph, node) = (context.graph, self.entries[index].node());
        match self.entries[index].why {
            Why::Requirement { index, before } => {
                let cells = graph.extras?.cells_of(index as usize);
                let own = graph.memberships(node)[0];
                let removes = |kept: &[u64]| {
                    let mut each = cells.iter().zip(kept);
                    each.any(|(&cell, kept)| cell == own.group() && kept & own.bit() == 0)
                };
                let premises = self.needed_by(context, index as usize, before as usize, removes);
                Some(Lemma { premises, nested: None })
            }
            Why::Nested { strength, before } => self.prove_nested(context, node, strength, before),
            _ => None,
        }
    }

    fn prove_nested(
        &self,
        context: &mut Context<'_>,
        node: usize,
        strength: Strength,
        before: u32,
    ) -> Option<Lemma> {
        let (graph, before) = (context.graph, before as usize);
        let mut left = self.base.to_vec();
        for entry in self.entries[..before].iter().filter(|entry| !entry.holds) {
            for member in graph.memberships(entry.node()) {
                left[member.group()] &= !member.bit();
            }
        }
        let mut inner = Run::suppose(context, &Possible::from(left), node, strength);
        let trace = inner.trace_conflict(context)?;
        let mut groups = Vec::new();
        inner.groups_used(graph, &trace, &mut groups);
        let premises = groups.into_iter().flat_map(|group| self.false_in(graph, group, before));
        Some(Lemma { premises: premises.collect(), nested: Some((inner, trace)) })
    }

    /// Lists the groups that a proof would not hold without, were they any larger.
    fn groups_used(&self, graph: &Graph<'_>, trace: &Trace, groups: &mut Vec<usize>) {
        let cells_of = |index| graph.extras.map_or(&[][..], |extras| extras.cells_of(index));
        match self.conflict {
            Some(Conflict::Empty(group)) => groups.push(group),
            Some(Conflict::Broken { index, .. }) => groups.extend(cells_of(index)),
            Some(Conflict::Clash(_)) | None => {}
        }
        for &(index, _) in &trace.entries {
            match self.entries[index].why {
                Why::Supposed | Why::Excluded(_) => {}
                Why::Last(group) => groups.push(group.into()),
                Why::Confined { groups: both, .. } => groups.extend(both.map(usize::from)),
                Why::Requirement { index, .. } => groups.extend(cells_of(index as usize)),
                Why::Nested { .. } => {
                    if let Some((run, trace)) = self.lemma(index).and_then(|it| it.nested.as_ref())
                    {
                        run.groups_used(graph, trace, groups);
                    }
                }
            }
        }
    }

    /// The entries that a requirement needs, to give an answer that passes a test. What is known of
    /// each cell is forgotten in turn, the latest first, and recalled if the answer then fails.
    fn needed_by(
        &self,
        context: &mut Context<'_>,
        index: usize,
        before: usize,
        test: impl Fn(&[u64]) -> bool,
    ) -> Vec<usize> {
        let graph = context.graph;
        let cells = graph.extras.map_or(&[][..], |extras| extras.cells_of(index));
        let bit = |entry: usize| graph.memberships(self.entries[entry].node())[0].bit();
        let (mut domains, mut known) = (Vec::new(), Vec::new());
        for (at, &cell) in cells.iter().enumerate() {
            let mut held = graph.nodes(cell, self.base[cell]).filter_map(|it| self.entry(it, true));
            let (domain, entries) = match held.find(|&entry| entry < before) {
                Some(entry) => (bit(entry), vec![entry]),
                None => {
                    let lost: Vec<usize> = self.false_in(graph, cell, before).collect();
                    (lost.iter().fold(self.base[cell], |set, &entry| set & !bit(entry)), lost)
                }
            };
            domains.push(domain);
            if !entries.is_empty() {
                known.push((at, entries));
            }
        }
        known.sort_by_key(|(_, entries)| std::cmp::Reverse(entries.iter().copied().max()));
        let mut needed = Vec::new();
        for (at, entries) in known {
            let domain = std::mem::replace(&mut domains[at], self.base[cells[at]]);
            if !test(context.narrow(index, |at| domains[at])) {
                domains[at] = domain;
                needed.extend(entries);
            }
        }
        needed
    }

    /// Whether a proof would fail without the variant rules.
    pub(super) fn uses_rules(&self, graph: &Graph<'_>, trace: &Trace) -> bool {
        let cell = |index: usize| graph.candidates[self.entries[index].node()].cell;
        let in_entries = trace.entries.iter().any(|&(index, _)| match self.entries[index].why {
            Why::Excluded(by) => {
                let (a, b) = (cell(index), cell(by as usize));
                a != b && !graph.board.layout.sees(a, b)
            }
            Why::Last(group) => graph.is_extra(group.into()),
            why => matches!(why, Why::Requirement { .. }),
        });
        in_entries || matches!(self.conflict, Some(Conflict::Broken { .. }))
    }

    /// A proof as public data. It ends in the run's contradiction if it is a `refutation`.
    pub(super) fn branch(&self, graph: &Graph<'_>, trace: &Trace, refutation: bool) -> Branch {
        let requirement = |index| graph.extras.expect("only rules require").requirement(index);
        let candidate = |index: usize| graph.candidates[self.entries[index].node()];
        let inferences = trace.entries.iter().map(|&(index, from)| {
            let cause = match self.entries[index].why {
                Why::Supposed => Cause::Supposed,
                Why::Excluded(_) => Cause::Excluded,
                Why::Last(group) => Cause::Last(graph.choice(group.into())),
                Why::Confined { groups, .. } => {
                    let mut choices = groups.map(|group| graph.choice(group.into())).to_vec();
                    choices.dedup();
                    Cause::Confined(choices)
                }
                Why::Requirement { index, .. } => Cause::Against(requirement(index as usize)),
                Why::Nested { .. } => {
                    let nested = self.lemma(index).and_then(|lemma| lemma.nested.as_ref());
                    let (run, trace) = nested.expect("tracing proves each nested entry");
                    Cause::Nested(run.branch(graph, trace, true))
                }
            };
            let holds = self.entries[index].holds;
            Inference { candidate: candidate(index), holds, cause, from: from.map(candidate) }
        });
        let contradiction = self.conflict.filter(|_| refutation).map(|conflict| match conflict {
            Conflict::Clash(node) => Contradiction::Clash(graph.candidates[node]),
            Conflict::Empty(group) => Contradiction::Empty(graph.choice(group)),
            Conflict::Broken { index, .. } => Contradiction::Broken(requirement(index)),
        });
        Branch { inferences: inferences.collect(), contradiction }
    }
}
