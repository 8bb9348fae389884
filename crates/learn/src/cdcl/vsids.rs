//! Which variable to decide next.
//!
//! A variable's *activity* counts its part in recent conflicts (VSIDS). Knuth's rule is to branch
//! where there are fewest ways to go on. Here the two meet: among the most active open variables,
//! take the one whose activity is greatest for the size of its groups.
//!
//! Activities change slowly, so a list that is sorted now and then serves in place of a heap.

use super::formula::{Literal, PLACES};
use super::groups::Groups;
use super::tuning::{
    CONTENDERS, LONGEST_MEMORY, MEMORY_GROWTH, PROBE_CHOICE, SHORTEST_MEMORY, SORT_INTERVAL,
};

#[derive(Clone, Debug)]
pub(crate) struct Vsids {
    activity: Vec<f32>,
    /// What a bump adds. Raising this is the same as lowering every activity.
    increment: f32,
    /// The options as positive literals, the most active first when last sorted.
    ranking: Vec<Literal>,
    /// No variable before this place in `ranking` is open.
    first_open: usize,
    conflicts: usize,
    next_sort: usize,
    /// What a group with so many open members adds to the score of each.
    urgency: [f32; PLACES + 1],
}

impl Vsids {
    /// Begins with these activities. Only the first so many variables, the options, are decided.
    pub(crate) fn new(activity: Vec<f32>, options: usize) -> Self {
        let ranking = (0..options).map(|variable| Literal::new(variable, true)).collect();
        let urgency = std::array::from_fn(|size| 1.0 / size.max(2) as f32);
        Self {
            activity,
            increment: 1.0,
            ranking,
            first_open: 0,
            conflicts: 0,
            next_sort: 8,
            urgency,
        }
    }

    /// Credits the variables that took part in a conflict.
    pub(crate) fn bump(&mut self, variables: &[usize]) {
        variables.iter().for_each(|&variable| self.activity[variable] += self.increment);
        self.increment *= 1.0
            + 1.0 / (self.conflicts as f32 * MEMORY_GROWTH).clamp(SHORTEST_MEMORY, LONGEST_MEMORY);
        if self.increment > 1e18 {
            // The floor keeps clear of subnormal numbers, which are very slow.
            self.activity.iter_mut().for_each(|a| *a = (*a / self.increment).max(1e-12));
            self.increment = 1.0;
        }
        self.conflicts += 1;
        if self.conflicts == self.next_sort {
            // Positive floats sort in the same order as their bits do.
            self.ranking.sort_by_key(|literal| !self.activity[literal.variable()].to_bits());
            self.next_sort += SORT_INTERVAL.max(self.ranking.len() / 64).min(self.conflicts);
            self.rewind();
        }
    }

    /// To be called whenever variables become open again.
    pub(crate) fn rewind(&mut self) {
        self.first_open = 0;
    }

    /// The literal to decide, unless all are assigned. It is always positive: choosing an option
    /// says far more than refusing it.
    pub(crate) fn choose(&mut self, groups: &Groups) -> Option<Literal> {
        let is_open = |literal: &Literal| groups.trail.is_open(*literal);
        self.first_open += self.ranking[self.first_open..].iter().position(is_open)?;
        let contenders = self.ranking[self.first_open..].iter().copied().filter(is_open);
        contenders.take(CONTENDERS).max_by_key(|&literal| self.score(groups, literal))
    }

    /// The open options that promise most, up to so many.
    pub(crate) fn best(
        &self,
        groups: &Groups,
        count: usize,
    ) -> impl Iterator<Item = Literal> + use<> {
        let open = self.ranking.iter().filter(|&&literal| groups.trail.is_open(literal));
        let mut scored: Vec<_> = open
            .take(PROBE_CHOICE * count)
            .map(|&literal| (!self.score(groups, literal), literal))
            .collect();
        scored.sort_unstable();
        scored.into_iter().take(count).map(|(_, literal)| literal)
    }

    /// The sum of the activities of these literals' variables.
    pub(crate) fn activity(&self, literals: &[Literal]) -> f32 {
        literals.iter().map(|literal| self.activity[literal.variable()]).sum()
    }

    #[inline(always)]
    fn score(&self, groups: &Groups, literal: Literal) -> u32 {
        let its_groups = groups.formula.seats[literal.variable()].groups;
        let urgency: f32 = its_groups.iter().map(|&group| self.urgency[groups.size(group)]).sum();
        (self.activity[literal.variable()] * urgency).to_bits()
    }
}
