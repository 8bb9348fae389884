//! Drawing the consequences of a literal, and taking them back.

use std::sync::Arc;

use super::clauses::{Clauses, Watch};
use super::formula::{Formula, Literal, PLACES};
use super::groups::Groups;
use super::sums::Sums;
use super::trail::{Conflict, Reason};

/// The constraints, and an assignment that is kept consistent with them.
#[derive(Clone, Debug)]
pub(crate) struct Propagator {
    pub(crate) groups: Groups,
    pub(crate) clauses: Clauses,
    pub(crate) sums: Sums,
    /// How much of the trail the clauses and the sums have seen.
    seen: usize,
    /// Work done, in units of about one visit to a clause.
    pub(crate) ticks: u64,
}

impl Propagator {
    pub(crate) fn new(formula: Arc<Formula>) -> Self {
        Self {
            clauses: Clauses::new(formula.seats.len()),
            sums: Sums::new(&formula),
            groups: Groups::new(formula),
            seen: 0,
            ticks: 0,
        }
    }

    /// Assigns all that follows from the trail. The groups go first, being much the cheaper.
    pub(crate) fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.groups.take_singles()?;
            let length = self.groups.trail.literals.len();
            while length == self.groups.trail.literals.len() {
                let Some(&literal) = self.groups.trail.literals.get(self.seen) else {
                    if self.groups.use_pairs() {
                        break;
                    }
                    return Ok(());
                };
                self.seen += 1;
                if !self.sums.is_empty() {
                    self.ticks += std::mem::take(&mut self.sums.visits) / 16;
                    self.sums.count(literal, &mut self.groups)?;
                }
                if !self.clauses.watches[(!literal).index()].is_empty() {
                    self.propagate_clauses(!literal)?;
                }
            }
        }
    }

    /// Visits the clauses that watch `lost`, which has become false.
    #[inline(always)]
    fn propagate_clauses(&mut self, lost: Literal) -> Result<(), Conflict> {
        let (clauses, groups) = (&mut self.clauses, &mut self.groups);
        let mut watches = std::mem::take(&mut clauses.watches[lost.index()]);
        let (mut read, mut kept, mut result) = (0, 0, Ok(()));
        self.ticks += watches.len() as u64 / 4;
        while let Some(&watch) = watches.get(read) {
            read += 1;
            watches[kept] = watch;
            kept += 1;
            if groups.trail.is_true(watch.blocker) {
                continue;
            }
            self.ticks += 1;
            let (clause, (watched, literals)) = (watch.clause, clauses.watched(watch.clause));
            let other = Literal(*watched ^ lost.0);
            if groups.trail.is_true(other) {
                watches[kept - 1].blocker = other;
            } else if let Some(&found) =
                literals.iter().find(|&&spare| !groups.trail.is_false(spare) & (spare != other))
            {
                *watched = other.0 ^ found.0;
                clauses.watches[found.index()].push(Watch { blocker: other, clause });
                kept -= 1;
            } else if groups.trail.is_open(other) {
                groups.assign(other, Reason::Clause(clause));
            } else {
                result = Err(Reason::Clause(clause));
                break;
            }
        }
        watches.drain(kept..read);
        clauses.watches[lost.index()] = watches;
        result
    }

    /// Takes back every level above `level`.
    pub(crate) fn backtrack(&mut self, level: u32) {
        let Some(&start) = self.groups.trail.starts.get(level as usize) else { return };
        self.ticks += (self.groups.trail.literals.len() - start) as u64;
        if !self.sums.is_empty() {
            self.sums.backtrack(&self.groups.trail.literals[start..self.seen.max(start)], start);
        }
        self.groups.backtrack(level);
        self.seen = self.seen.min(start);
    }

    /// Whether the trail makes every constraint true, as it must at a solution.
    pub(crate) fn is_satisfied(&self) -> bool {
        let (formula, trail) = (&self.groups.formula, &self.groups.trail);
        let groups = (1..formula.sizes.len()).map(|group| formula.members(group));
        let mut clauses = groups.chain(self.clauses.iter());
        clauses.all(|some| some.iter().any(|&l| trail.is_true(l))) && self.sums.are_satisfied()
    }

    /// The literals of a reason. All are false, except the one that it implied, if that is there.
    #[inline(always)]
    pub(crate) fn literals<'a>(
        &'a self,
        reason: Reason,
        spare: &'a mut [Literal; PLACES],
    ) -> &'a [Literal] {
        match reason {
            Reason::None => &[],
            Reason::Rival(rival) => {
                spare[0] = !rival;
                &spare[..1]
            }
            Reason::Group(group, left) => {
                let members = self.groups.formula.members(group as usize);
                if left & left.wrapping_sub(1) == 0 {
                    return members;
                }
                // Leave out the pair, by moving the last two literals into its places.
                *spare = self.groups.formula.places[group as usize];
                spare[left.ilog2() as usize] = spare[members.len() - 1];
                spare[left.trailing_zeros() as usize] = spare[members.len() - 2];
                &spare[..members.len() - 2]
            }
            Reason::Clause(clause) => self.clauses.literals(clause),
            Reason::Sum(number) => self.sums.reason(number),
        }
    }
}
