//! Drawing the consequences of a literal, and taking them back.

use std::sync::Arc;

use crate::clauses::{Clauses, Watch};
use crate::formula::{Formula, Literal};
use crate::trail::{Conflict, Reason, Trail};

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
    /// Room for the lists of `propagate_groups`, with one place to spare.
    lasts: Vec<(Literal, u32)>,
    chosen: Vec<Literal>,
    refused: Vec<Literal>,
    rivals: Vec<Literal>,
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
        let sum = |group: &[Literal]| group.iter().copied().map(weight).sum();
        let mut sums: Vec<u64> = formula.members.iter().map(sum).collect();
        // The padding must never seem to have one member left.
        sums[formula.members.len() - 1] = 1 << 63;
        let mut trail = Trail::new(formula.variables);
        trail.assign(Literal::new(formula.variables - 1, false), Reason::None);
        for group in formula.members.iter() {
            if let &[idle] = group {
                trail.assign(idle, Reason::None);
            }
        }
        let room = formula.member_blocks.iter().map(<[_]>::len).max().unwrap_or(0);
        Self {
            sums,
            lasts: vec![Default::default(); formula.members.len() + 1],
            chosen: vec![Literal::default(); formula.variables + 1],
            refused: vec![Literal::default(); formula.variables + 1],
            rivals: vec![Literal::default(); 4 * 8 * room + 1],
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
            while self.seen_by_groups == self.trail.literals.len() {
                let Some(&literal) = self.trail.literals.get(self.seen_by_clauses) else {
                    return Ok(());
                };
                self.seen_by_clauses += 1;
                if !self.clauses.watches[(!literal).index()].is_empty() {
                    self.propagate_clauses(!literal)?;
                }
            }
        }
    }

    /// Works in waves. Whether a literal matters cannot be predicted, so each loop only lists
    /// those that do, without branching, and the next loop deals with the list.
    #[inline(never)]
    fn propagate_groups(&mut self) -> Result<(), Conflict> {
        let (formula, trail, sums) = (&*self.formula, &mut self.trail, &mut self.sums[..]);
        let (lasts, rivals) = (&mut self.lasts[..], &mut self.rivals[..]);
        let (chosen, refused) = (&mut self.chosen[..], &mut self.refused[..]);
        while self.seen_by_groups < trail.literals.len() {
            let wave = &trail.literals[self.seen_by_groups..];
            self.seen_by_groups = trail.literals.len();
            self.ticks += wave.len() as u64;
            let (mut chosen_count, mut refused_count, mut last_count) = (0, 0, 0);
            for &literal in wave {
                (chosen[chosen_count], refused[refused_count]) = (literal, !literal);
                chosen_count += usize::from(literal.is_positive());
                refused_count += usize::from(!literal.is_positive());
            }
            for &member in &refused[..refused_count] {
                for block in &formula.group_blocks[member.variable()] {
                    for &group in block {
                        let sum = sums[group as usize] - weight(member);
                        sums[group as usize] = sum;
                        lasts[last_count] = (Literal(sum as u32), group);
                        last_count += usize::from(sum / MEMBER == 1);
                    }
                }
            }

            // A group's last member must be true. Most often it is already.
            let mut open_count = 0;
            for at in 0..last_count {
                lasts[open_count] = lasts[at];
                open_count += usize::from(!trail.is_true(lasts[at].0));
            }
            for &(literal, group) in &lasts[..open_count] {
                trail.require(literal, Reason::Group(group))?;
            }

            // The rivals of a true member must be false.
            for &literal in &chosen[..chosen_count] {
                for block in &formula.group_blocks[literal.variable()] {
                    let mut count = 0;
                    for &group in block {
                        for members in &formula.member_blocks[group as usize] {
                            for &rival in members {
                                rivals[count] = rival;
                                count += usize::from(!trail.is_false(rival) & (rival != literal));
                            }
                        }
                    }
                    for &rival in &rivals[..count] {
                        trail.require(!rival, Reason::Rival(literal))?;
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
            let weight = if literal.is_positive() { 0 } else { weight(!literal) };
            for block in &self.formula.group_blocks[literal.variable()] {
                block.iter().for_each(|&group| self.sums[group as usize] += weight);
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
