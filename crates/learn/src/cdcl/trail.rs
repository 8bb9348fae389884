//! The partial assignment, and the reason for each part of it.

use super::formula::Literal;

/// Where a learned clause starts in the arena that holds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ClauseId(pub(crate) u32);

/// Why a literal is true or, for a conflict, which constraint is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// It was decided, or it is a fact.
    None,
    /// This literal of the same group is true.
    Rival(Literal),
    /// The rest of this group is false, apart from those in this set of places: none, or a pair.
    Group(u32, u16),
    /// The rest of this clause is false.
    Clause(ClauseId),
    /// Some terms of a sum are true. This is the number under which `Sums` keeps them.
    Sum(u32),
}

/// A constraint whose literals are all false.
pub(crate) type Conflict = Reason;

#[derive(Clone, Debug)]
pub(crate) struct Trail {
    /// By variable and sign, and so by literal: 1 if true, -1 if false, 0 if open.
    pub(crate) values: Vec<[i8; 2]>,
    /// By variable, while it is assigned: where it is in `literals`.
    pub(crate) positions: Vec<u32>,
    /// The true literals, oldest first, and the reason for each.
    pub(crate) literals: Vec<Literal>,
    pub(crate) reasons: Vec<Reason>,
    /// Where each level after 0 starts in `literals`.
    pub(crate) starts: Vec<usize>,
}

impl Trail {
    pub(crate) fn new(variables: usize) -> Self {
        Self {
            values: vec![[0; 2]; variables],
            positions: vec![0; variables],
            reasons: Vec::with_capacity(variables),
            literals: Vec::with_capacity(variables),
            starts: Vec::new(),
        }
    }

    #[inline(always)]
    pub(crate) fn is_true(&self, literal: Literal) -> bool {
        self.values.as_flattened()[literal.index()] > 0
    }

    #[inline(always)]
    pub(crate) fn is_false(&self, literal: Literal) -> bool {
        self.values.as_flattened()[literal.index()] < 0
    }

    #[inline(always)]
    pub(crate) fn is_open(&self, literal: Literal) -> bool {
        self.values.as_flattened()[literal.index()] == 0
    }

    #[inline(always)]
    pub(crate) fn position(&self, literal: Literal) -> usize {
        self.positions[literal.variable()] as usize
    }

    /// The level at which a literal's variable was assigned.
    pub(crate) fn level_of(&self, literal: Literal) -> u32 {
        self.starts.partition_point(|&start| start <= self.position(literal)) as u32
    }

    pub(crate) fn decisions(&self) -> impl DoubleEndedIterator<Item = Literal> {
        self.starts.iter().map(|&start| self.literals[start])
    }

    /// The number of decisions in force.
    #[inline(always)]
    pub(crate) fn level(&self) -> u32 {
        self.starts.len() as u32
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, literal: Literal, reason: Reason) {
        debug_assert!(self.is_open(literal));
        self.values[literal.variable()] = if literal.is_positive() { [1, -1] } else { [-1, 1] };
        self.positions[literal.variable()] = self.literals.len() as u32;
        self.reasons.push(reason);
        self.literals.push(literal);
    }
}
