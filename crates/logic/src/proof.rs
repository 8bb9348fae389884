//! The proof behind a forcing chain, as data: a supposition and what follows from it.

use quadrille_sudoku::{Rule, Unit};

use crate::Placement;

/// A *choice*: some candidates of which exactly one is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExactlyOne {
    /// The candidates of a cell.
    Cell(usize),
    /// The places for a value in a unit.
    Places(Unit, u8),
}

/// A supposition and what follows from it, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branch {
    /// The first is the supposition. Each of the others follows from the board and those before it.
    pub inferences: Vec<Inference>,
    /// What shows the supposition to be false. Without one, the last inference is the conclusion.
    pub contradiction: Option<Contradiction>,
}

/// That a candidate is true, or false, under a supposition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inference {
    /// The candidate.
    pub candidate: Placement,
    /// Whether it is true.
    pub holds: bool,
    /// Why.
    pub cause: Cause,
    /// The candidate of the latest inference that this one rests on.
    pub from: Option<Placement>,
}

/// Why an [`Inference`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// It is supposed true.
    Supposed,
    /// It conflicts with a true candidate: one in its cell, or of its value in a cell that it sees.
    Excluded,
    /// The rest of this choice is false.
    Last(ExactlyOne),
    /// It would leave these choices no way to be made: pointing, claiming, a pair or an X-Wing.
    Confined(Vec<ExactlyOne>),
    /// It would leave no way to meet this requirement.
    Against(Requirement),
    /// Supposing it as well leads to a contradiction.
    Nested(Branch),
}

/// Something that variant rules ask of a few cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Requirement {
    /// A rule, or the part of it that concerns these cells.
    Rule(Rule, Vec<usize>),
    /// The sum of some innies or outies.
    Sum(i64, Vec<usize>),
}

impl Requirement {
    /// The cells that it concerns.
    pub fn cells(&self) -> &[usize] {
        let (Self::Rule(_, cells) | Self::Sum(_, cells)) = self;
        cells
    }
}

/// How a [`Branch`] fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contradiction {
    /// This candidate is both true and false.
    Clash(Placement),
    /// Every candidate of this choice is false.
    Empty(ExactlyOne),
    /// This requirement cannot be met.
    Broken(Requirement),
}

/// A link of a chain, to be drawn as an arrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The candidate that is reasoned from.
    pub from: Placement,
    /// The candidate that is reasoned about.
    pub to: Placement,
    /// Whether the link makes that candidate true; if not, it makes it false.
    pub strong: bool,
}
