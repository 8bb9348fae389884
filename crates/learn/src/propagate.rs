//! Drawing the consequences of a literal, and taking them back.

use std::sync::Arc;

use crate::clauses::{Clauses, Watch};
use crate::formula::{Formula, Literal};
use crate::trail::{Reason, Trail};

/// `literal` ought to be true for `reason`, but is false.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conflict {
    pub(crate) literal: Literal,
    pub(crate) reason: Reason,
}

/// The constraints, and an assignment that is kept consistent with them.
#[derive(Clone, Debug)]
pub(crate) struct Propagator {
    pub(crate) formula: Arc<Formula>,
    pub(crate) clauses: Clauses,
    pub(crate) trail: Trail,
    /// For each group, the sum of [`weight`] over the members not known to be false. When one
    /// is left, the sum names it.
    sums: Vec<u64>,
    /// How much of the trail the groups have seen, and how much the clauses have.
    seen_by_groups: usize,
    seen_by_clauses: usize,
    /// Work done, in units of about one visit to a clause.
    pub(crate) ticks: u64,
}

/// More than any literal, so that a sum under twice this has one term.
const MEMBER: u64 = 1 << 32;

#[inline(always)]
fn weight(literal: Literal) -> u64 {
    MEMBER + u64::from(literal.0)
}

impl Propagator {
    pub(crate) fn new(formula: Arc<Formula>) -> Self {
        let sums = formula.members.iter().map(|group| group.iter().copied().map(weight).sum());
        let mut trail = Trail::new(formula.variables);
        for group in formula.members.iter() {
            if let &[only] = group
                && trail.is_open(only)
            {
                trail.assign(only, Reason::None);
            }
        }
        Self {
            sums: sums.collect(),
            clauses: Clauses::new(formula.variables),
            trail,
            formula,
            seen_by_groups: 0,
            seen_by_clauses: 0,
            ticks: 0,
        }
    }

    /// Assigns all that follows from the trail. The groups go first, being much the cheaper.
    pub(crate) fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.propagate_groups()?;
            let Some(&literal) = self.trail.literals.get(self.seen_by_clauses) else {
                return Ok(());
            };
            self.seen_by_clauses += 1;
            if !self.clauses.watches[(!literal).index()].is_empty() {
                self.propagate_clauses(!literal)?;
            }
        }
    }

    #[inline(always)]
    fn propagate_groups(&mut self) -> Result<(), Conflict> {
        let (formula, trail) = (&*self.formula, &mut self.trail);
        while let Some(&literal) = trail.literals.get(self.seen_by_groups) {
            self.seen_by_groups += 1;
            self.ticks += 2;
            let mut conflict = None;
            // Every sum is updated even after a conflict, so that `backtrack` can restore them.
            for &group in &formula.groups[(!literal).index()] {
                let sum = &mut self.sums[group as usize];
                *sum -= weight(!literal);
                if *sum >> 32 == 1 {
                    let (last, reason) = (Literal(*sum as u32), Reason::Group(group));
                    if trail.is_open(last) {
                        trail.assign(last, reason);
                    } else if trail.is_false(last) {
                        conflict = conflict.or(Some(Conflict { literal: last, reason }));
                    }
                }
            }
            if let Some(conflict) = conflict {
                return Err(conflict);
            }
            for &group in &formula.groups[literal.index()] {
                for &rival in &formula.members[group as usize] {
                    if trail.is_open(rival) {
                        trail.assign(!rival, Reason::Rival(literal));
                    } else if trail.is_true(rival) && rival != literal {
                        return Err(Conflict { literal: !rival, reason: Reason::Rival(literal) });
                    }
                }
            }
        }
        Ok(())
    }

    /// Visits the clauses that watch `lost`, which has become false.
    #[inline(always)]
    fn propagate_clauses(&mut self, lost: Literal) -> Result<(), Conflict> {
        let (clauses, trail) = (&mut self.clauses, &mut self.trail);
        let mut watches = std::mem::take(&mut clauses.watches[lost.index()]);
        let (mut read, mut kept, mut result) = (0, 0, Ok(()));
        self.ticks += watches.len() as u64 / 4;
        while let Some(&watch) = watches.get(read) {
            read += 1;
            watches[kept] = watch;
            kept += 1;
            if trail.is_true(watch.blocker) {
                continue;
            }
            self.ticks += 1;
            let (clause, literals) = (watch.clause, clauses.literals_mut(watch.clause));
            let (watched, rest) = literals.split_at_mut(2);
            let other = Literal(watched[0].0 ^ watched[1].0 ^ lost.0);
            if trail.is_true(other) {
                watches[kept - 1].blocker = other;
            } else if let Some(spare) = rest.iter_mut().find(|spare| !trail.is_false(**spare)) {
                let found = *spare;
                if trail.is_true(found) {
                    watches[kept - 1].blocker = found;
                    continue;
                }
                (watched[0], watched[1], *spare) = (other, found, lost);
                clauses.watches[found.index()].push(Watch { blocker: other, clause });
                kept -= 1;
            } else if trail.is_open(other) {
                trail.assign(other, Reason::Clause(clause));
            } else {
                result = Err(Conflict { literal: other, reason: Reason::Clause(clause) });
                break;
            }
        }
        watches.drain(kept..read);
        clauses.watches[lost.index()] = watches;
        result
    }

    /// Takes back every level above `level`.
    pub(crate) fn backtrack(&mut self, level: u32) {
        let Some(&start) = self.trail.starts.get(level as usize) else { return };
        for &literal in &self.trail.literals[start..self.seen_by_groups.max(start)] {
            for &group in &self.formula.groups[(!literal).index()] {
                self.sums[group as usize] += weight(!literal);
            }
        }
        self.trail.truncate(level);
        self.seen_by_groups = self.seen_by_groups.min(start);
        self.seen_by_clauses = self.seen_by_clauses.min(start);
    }

    /// About how many members of a group are not false.
    #[inline(always)]
    pub(crate) fn size(&self, group: u32) -> usize {
        (self.sums[group as usize] / MEMBER) as usize
    }

    /// The literals of a reason. All are false, except the one that it implied, if that is there.
    #[inline(always)]
    pub(crate) fn literals<'a>(
        &'a self,
        reason: Reason,
        spare: &'a mut [Literal; 1],
    ) -> &'a [Literal] {
        match reason {
            Reason::None => &[],
            Reason::Rival(rival) => {
                *spare = [!rival];
                spare
            }
            Reason::Group(group) => &self.formula.members[group as usize],
            Reason::Clause(clause) => self.clauses.literals(clause),
        }
    }
}
