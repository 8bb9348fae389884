//! The partial assignment, and the reason for each part of it.

use crate::clauses::ClauseId;
use crate::formula::Literal;

/// Why a literal is true or, for a conflict, which constraint is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// It was decided, or it is a fact.
    None,
    /// This literal of the same group is true.
    Rival(Literal),
    /// The rest of this group is false.
    Group(u32),
    /// The rest of this clause is false.
    Clause(ClauseId),
}

/// `literal` ought to be true for `reason`, but is false.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conflict {
    pub(crate) literal: Literal,
    pub(crate) reason: Reason,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub(crate) level: u32,
    pub(crate) reason: Reason,
}

#[derive(Clone, Debug)]
pub(crate) struct Trail {
    /// By literal: 1 if true, -1 if false, 0 if open.
    values: Vec<i8>,
    /// By variable, while it is assigned.
    origins: Vec<Origin>,
    /// The true literals, oldest first.
    pub(crate) literals: Vec<Literal>,
    /// Where each level after 0 starts in `literals`.
    pub(crate) starts: Vec<usize>,
}

impl Trail {
    pub(crate) fn new(variables: usize) -> Self {
        Self {
            values: vec![0; 2 * variables],
            origins: vec![Origin { level: 0, reason: Reason::None }; variables],
            literals: Vec::with_capacity(variables),
            starts: Vec::new(),
        }
    }

    #[inline(always)]
    pub(crate) fn is_true(&self, literal: Literal) -> bool {
        self.values[literal.index()] > 0
    }

    #[inline(always)]
    pub(crate) fn is_false(&self, literal: Literal) -> bool {
        self.values[literal.index()] < 0
    }

    #[inline(always)]
    pub(crate) fn is_open(&self, literal: Literal) -> bool {
        self.values[literal.index()] == 0
    }

    #[inline(always)]
    pub(crate) fn origin(&self, literal: Literal) -> Origin {
        self.origins[literal.variable()]
    }

    /// The number of decisions in force.
    #[inline(always)]
    pub(crate) fn level(&self) -> u32 {
        self.starts.len() as u32
    }

    #[inline(always)]
    pub(crate) fn assign(&mut self, literal: Literal, reason: Reason) {
        debug_assert!(self.is_open(literal));
        self.values[literal.index()] = 1;
        self.values[(!literal).index()] = -1;
        self.origins[literal.variable()] = Origin { level: self.level(), reason };
        self.literals.push(literal);
    }

    /// Makes sure that a literal is true.
    #[inline(always)]
    pub(crate) fn require(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        if self.is_open(literal) {
            self.assign(literal, reason);
        }
        if self.is_true(literal) { Ok(()) } else { Err(Conflict { literal, reason }) }
    }

    pub(crate) fn decide(&mut self, literal: Literal) {
        self.starts.push(self.literals.len());
        self.assign(literal, Reason::None);
    }

    /// Forgets the levels above `level`.
    pub(crate) fn truncate(&mut self, level: u32) {
        for literal in self.literals.drain(self.starts[level as usize]..) {
            self.values[2 * literal.variable()..][..2].fill(0);
        }
        self.starts.truncate(level as usize);
    }
}
