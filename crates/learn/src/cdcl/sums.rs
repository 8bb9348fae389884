//! Constraints that say "the weights of these true literals add up to at most so much".
//!
//! A multiplicity is two of them, with weights of 1: at most so many options are chosen, and at
//! most so many are refused. In a search for the cheapest, the budget is another.

use super::formula::{Formula, Literal};
use super::groups::Groups;
use super::trail::{Conflict, Reason};

#[derive(Clone, Debug, Default)]
struct Sum {
    /// The heaviest first.
    terms: Vec<(Literal, i64)>,
    /// What the true literals that have been counted leave of the bound.
    slack: i64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sums {
    sums: Vec<Sum>,
    /// By literal: the sums that it is in, with its weight. Empty if there are no sums.
    places: Vec<Vec<(u32, i64)>>,
    /// Which sum is the budget, if there is one.
    budget: Option<u32>,
    /// The reasons that have been given, end to end. Each is the opposites of some true terms.
    reasons: Vec<Literal>,
    /// For each, where it starts, and how long the trail was.
    starts: Vec<(usize, usize)>,
    /// The terms that it has looked at.
    pub(crate) visits: u64,
}

impl Sums {
    /// The multiplicities of a formula. Since it is presolved, nothing follows from them yet.
    pub(crate) fn new(formula: &Formula) -> Self {
        let mut sums = Self::default();
        for (options, least, most) in &formula.multiplicities {
            let length = options.len() as u32;
            for (value, bound) in [(true, *most), (false, length - least)] {
                if bound < length {
                    let terms =
                        options.iter().map(|&option| (Literal::new(option as usize, value), 1));
                    sums.add(terms.collect(), bound.into(), formula);
                }
            }
        }
        sums
    }

    fn add(&mut self, terms: Vec<(Literal, i64)>, slack: i64, formula: &Formula) -> u32 {
        let id = self.sums.len() as u32;
        self.places.resize(2 * formula.seats.len(), Vec::new());
        terms.iter().for_each(|&(literal, weight)| self.places[literal.index()].push((id, weight)));
        self.sums.push(Sum { terms, slack });
        id
    }

    /// Replaces the budget. The trail must be at level 0, and all of it must have been counted.
    pub(crate) fn set_budget(
        &mut self,
        mut terms: Vec<(Literal, i64)>,
        bound: i64,
        groups: &mut Groups,
    ) -> Result<(), Conflict> {
        // The budget is the last sum, and so the last of each of its literals.
        if let Some(old) = self.budget.and_then(|_| self.sums.pop()) {
            old.terms.iter().for_each(|(literal, _)| _ = self.places[literal.index()].pop());
        }
        let spent: i64 =
            terms.iter().filter(|term| groups.trail.is_true(term.0)).map(|term| term.1).sum();
        terms.retain(|&(literal, _)| groups.trail.is_open(literal));
        let id = self.add(terms, bound - spent, &groups.formula);
        self.budget = Some(id);
        self.apply(id, groups)
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.sums.is_empty()
    }

    /// Counts a literal that has become true, and assigns what follows.
    pub(crate) fn count(&mut self, literal: Literal, groups: &mut Groups) -> Result<(), Conflict> {
        let mut result = Ok(());
        for at in 0..self.places[literal.index()].len() {
            let (id, weight) = self.places[literal.index()][at];
            let sum = &mut self.sums[id as usize];
            sum.slack -= weight;
            if sum.slack < sum.terms[0].1 && result.is_ok() {
                result = self.apply(id, groups);
            }
        }
        result
    }

    /// Makes false every open term that is too heavy for the slack.
    fn apply(&mut self, id: u32, groups: &mut Groups) -> Result<(), Conflict> {
        let slack = self.sums[id as usize].slack;
        if slack < 0 {
            return Err(self.explain(id, groups));
        }
        let mut reason = None;
        for at in 0..self.sums[id as usize].terms.len() {
            let (literal, weight) = self.sums[id as usize].terms[at];
            self.visits += 1;
            if weight <= slack {
                break;
            } else if groups.trail.is_open(literal) {
                let reason = *reason.get_or_insert_with(|| self.explain(id, groups));
                groups.assign(!literal, reason);
            }
        }
        Ok(())
    }

    /// Notes the terms of a sum that are true, as the reason for what they now rule out.
    fn explain(&mut self, id: u32, groups: &Groups) -> Reason {
        let terms = &self.sums[id as usize].terms;
        self.visits += terms.len() as u64;
        self.starts.push((self.reasons.len(), groups.trail.literals.len()));
        self.reasons
            .extend(terms.iter().filter(|term| groups.trail.is_true(term.0)).map(|term| !term.0));
        Reason::Sum(self.starts.len() as u32 - 1)
    }

    pub(crate) fn reason(&self, number: u32) -> &[Literal] {
        let end = self.starts.get(number as usize + 1).map_or(self.reasons.len(), |next| next.0);
        &self.reasons[self.starts[number as usize].0..end]
    }

    /// Takes back some `counted` literals, as the trail is cut to this `length`.
    pub(crate) fn backtrack(&mut self, counted: &[Literal], length: usize) {
        for literal in counted {
            for &(id, weight) in &self.places[literal.index()] {
                self.sums[id as usize].slack += weight;
            }
        }
        while let Some((start, _)) = self.starts.pop_if(|&mut (_, trail)| trail > length) {
            self.reasons.truncate(start);
        }
    }

    pub(crate) fn are_satisfied(&self) -> bool {
        self.sums.iter().all(|sum| sum.slack >= 0)
    }
}
