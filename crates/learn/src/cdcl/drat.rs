//! Writing down what clause learning derives, in DRAT (Wetzler, Heule and Hunt, 2014).
//!
//! A checker accepts a clause if assuming it false leads to a conflict by unit propagation. That
//! holds for every learned clause, provided that the checker can propagate all that we do. We do
//! more than the plain formula allows, so the proof begins by deriving the difference: the helper
//! variables, the groups that hold them, and the rule for pairs.

use std::sync::Arc;

use quadrille_dlx::OptionId;

use super::formula::{Formula, Literal};
use crate::cnf::line;

/// How the formula that is being refuted numbers its variables.
#[derive(Clone, Copy)]
pub(crate) struct Numbering<'a> {
    /// By option of the matrix that is searched, that of the formula's matrix.
    pub(crate) options: &'a [OptionId],
    /// How many it has. The helpers come after them.
    pub(crate) variables: i64,
}

/// Lines of a proof that are yet to be collected. By default it records nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Log {
    /// By variable, its number in the proof.
    numbers: Option<Arc<[i64]>>,
    pub(crate) text: Vec<u8>,
}

impl Log {
    /// Begins a proof. `origin` gives the option that each of the first variables stands for.
    pub(crate) fn begin(formula: &Formula, origin: &[OptionId], numbering: Numbering<'_>) -> Self {
        let options = origin.iter().map(|o| numbering.options[o.index()].index() as i64 + 1);
        let numbers = options.chain(numbering.variables + 1..).take(formula.seats.len());
        let mut log = Self { numbers: Some(numbers.collect()), text: Vec::new() };
        for (helper, others) in (formula.options..).zip(formula.helpers.iter()) {
            log.define(Literal::new(helper, true), others);
        }
        (1..formula.sizes.len()).for_each(|group| log.derive_group(formula, group));
        (1..formula.sizes.len()).for_each(|group| log.derive_pairs(formula, group));
        log
    }

    #[inline]
    pub(crate) fn add(&mut self, clause: &[Literal]) {
        self.write(b"", clause);
    }

    #[inline]
    pub(crate) fn delete(&mut self, clause: &[Literal]) {
        // Checkers differ on what deleting a unit means.
        if clause.len() > 1 {
            self.write(b"d ", clause);
        }
    }

    #[inline]
    fn write(&mut self, prefix: &[u8], clause: &[Literal]) {
        if let Some(numbers) = &self.numbers {
            let sign = |literal: &Literal| if literal.is_positive() { 1 } else { -1 };
            self.text.extend_from_slice(prefix);
            line(&mut self.text, clause.iter().map(|l| sign(l) * numbers[l.variable()]));
        }
    }

    /// Introduces a variable that means "none of these". DRAT allows that, if it comes first.
    fn define(&mut self, helper: Literal, others: &[Literal]) {
        others.iter().for_each(|&other| self.add(&[!helper, !other]));
        self.add(&[&[helper], others].concat());
    }

    /// Derives "exactly one" for a group whose members are not simply an item's options.
    fn derive_group(&mut self, formula: &Formula, group: usize) {
        let members = formula.members(group);
        if members.iter().all(|member| member.variable() < formula.options) {
            return;
        }
        let meanings: Vec<_> =
            members.iter().map(|&member| alternatives(formula, member)).collect();
        for (at, (&a, meaning)) in members.iter().zip(&meanings).enumerate() {
            for (&b, other) in members[..at].iter().zip(&meanings) {
                // Nothing propagates from two variables that each say "one of those".
                if meaning.len() > 1 && other.len() > 1 {
                    meaning.iter().for_each(|&alternative| self.add(&[!alternative, !b]));
                }
                if meaning.len() > 1 || other.len() > 1 {
                    self.add(&[!a, !b]);
                }
            }
        }
        self.add(members);
    }

    /// Derives the rule for pairs: where another group shares several of this one's members, each
    /// of its others needs one of this one's others.
    fn derive_pairs(&mut self, formula: &Formula, group: usize) {
        let members = formula.members(group);
        let seats = members.iter().flat_map(|member| formula.seats[member.variable()].groups);
        let mut met: Vec<usize> =
            seats.map(|met| met as usize).filter(|&met| met != group).collect();
        met.sort_unstable();
        for shared in met.chunk_by(|a, b| a == b).filter(|shared| shared.len() > 1) {
            let others = formula.members(shared[0]);
            let rest: Vec<_> = members.iter().copied().filter(|m| !others.contains(m)).collect();
            for &other in others.iter().filter(|other| !members.contains(other)) {
                self.add(&[&[!other], &rest[..]].concat());
            }
        }
    }
}

/// Variables of which one is true just when this one is: what "not none of those" comes to.
fn alternatives(formula: &Formula, variable: Literal) -> Vec<Literal> {
    let none_of = |helper: Literal| {
        helper.variable().checked_sub(formula.options).map(|at| &formula.helpers[at])
    };
    let (mut found, mut waiting) = (Vec::new(), vec![variable]);
    while let Some(variable) = waiting.pop() {
        let opposite = none_of(variable).filter(|others| others.len() == 1);
        match opposite.and_then(|others| none_of(others[0])) {
            Some(members) => waiting.extend(members),
            None => found.push(variable),
        }
    }
    found
}
