//! A puzzle's rules, checked and translated once, and shared by all its clones.

use std::hash::{Hash, Hasher};

use super::constraint::Constraint;
use super::rule::Rule;
use super::translate::Translator;
use super::validate::{Flaw, MAX_NODES, RuleError, validate};
use crate::{Shape, Unit};

/// The most rules that a puzzle may have: far more than can be drawn on the largest grid.
const MAX_RULES: usize = 10_000;

#[derive(Debug)]
pub(crate) struct Rulebook {
    pub(crate) rules: Vec<Rule>,
    /// The box or region of each cell.
    pub(crate) regions: Vec<Option<u8>>,
    /// Every unit and its cells: rows, columns, boxes or regions, and then those of other rules.
    pub(crate) units: Vec<(Unit, Vec<usize>)>,
    /// All else that the rules ask.
    pub(crate) constraints: Vec<Constraint>,
    /// The most nodes that the matrix can have.
    pub(crate) nodes: usize,
}

impl Rulebook {
    pub(crate) fn new(shape: Shape, mut rules: Vec<Rule>) -> Result<Self, RuleError> {
        rules.iter_mut().for_each(|rule| rule.settle_usual(shape.size()));
        let blame =
            |index: usize, flaw| RuleError { index, rule: rules[index].clone().into(), flaw };
        if rules.len() > MAX_RULES {
            return Err(blame(MAX_RULES, Flaw::Needs("to be among the first 10000 rules")));
        }
        let mut has_jigsaw = false;
        for (index, rule) in rules.iter().enumerate() {
            validate(rule, shape).map_err(|flaw| blame(index, flaw))?;
            if matches!(rule, Rule::Jigsaw { .. }) && std::mem::replace(&mut has_jigsaw, true) {
                return Err(blame(index, Flaw::Needs("to be the only one")));
            }
        }
        let mut translator = Translator::new(shape, &rules);
        for index in 0..rules.len() {
            translator.translate(index).map_err(|flaw| blame(index, flaw))?;
        }
        let Translator { regions, units, constraints, room, .. } = translator;
        Ok(Self { rules, regions, units, constraints, nodes: MAX_NODES - room })
    }
}

// All else follows from the rules.
impl PartialEq for Rulebook {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
    }
}

impl Eq for Rulebook {}

impl Hash for Rulebook {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.rules.hash(state);
    }
}
