//! What the items and options of a puzzle's matrix mean.

use crate::Unit;

/// What an item of the matrix means. A `constraint` is a place in
/// [`Puzzle::constraints`](crate::Puzzle::constraints).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Item {
    /// The cell has a value.
    Cell(usize),
    /// The unit has the value.
    Unit(Unit, u8),
    /// Secondary: at most one of the constraint's cells has the value.
    Once {
        /// The constraint.
        constraint: usize,
        /// The value.
        value: u8,
    },
    /// Secondary: if the constraint's first cell has the value, its second has none that clashes.
    Clash {
        /// The constraint.
        constraint: usize,
        /// The value.
        value: u8,
    },
    /// An option makes the claim, or else it is denied.
    Made(Claim),
    /// An option relies on the claim, or else it is denied.
    Used(Claim),
}

/// A value in a cell: what an option of the matrix means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    /// The cell.
    pub cell: usize,
    /// The value.
    pub value: u8,
}

/// Something that two options must agree on. It has two items, [`Item::Made`] and [`Item::Used`],
/// and [`Choice::Deny`] covers both; so it is made exactly when it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Claim {
    /// The place of its constraint in [`Puzzle::constraints`](crate::Puzzle::constraints).
    pub constraint: usize,
    /// The place of its cell among the constraint's.
    pub place: usize,
    /// What it says.
    pub fact: Fact,
}

/// What a [`Claim`] says of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// The cell has this value.
    Value(u8),
    /// Having read the cell, the constraint is in this state, which
    /// [`Constraint::describe`](crate::Constraint::describe) puts in words.
    State(i64),
}

/// What any option means. Without rules, every option is a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Choice {
    /// It puts a value in a cell.
    Place(Placement),
    /// It carries the constraint with this number past some or all of its cells: it uses the
    /// claims of their values and of the state before them, and makes that of the state after.
    Follow(usize),
    /// It says that a claim is false.
    Deny(Claim),
}

impl Choice {
    /// The placement, if it is one.
    pub fn placement(&self) -> Option<Placement> {
        if let Self::Place(placement) = self { Some(*placement) } else { None }
    }
}
