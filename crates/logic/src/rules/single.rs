//! Singles: a cell or a value with no choice left.

use super::template::{Rule, Scope};
use crate::bits::{first, is_single, members};
use crate::board::placement;
use crate::{Board, Deduction, Reason, Technique};

/// A unit with one blank cell.
pub(super) struct LastCell;

impl Rule for LastCell {
    /// The unit.
    type Pattern = usize;

    fn scope(&self) -> Scope {
        Scope::Units
    }

    fn promising(&self, board: &Board) -> u128 {
        board.nearly_full()
    }

    fn find(
        &self,
        _: &Board,
        unit: usize,
        derive: impl Fn(usize) -> Option<Deduction>,
    ) -> Option<Deduction> {
        derive(unit)
    }

    fn derive(&self, technique: Technique, board: &Board, unit: usize) -> Option<Deduction> {
        let cell = board.layout.cell(unit, first(board.blank(unit)));
        let last = placement(cell, members(board.digits(cell)).next()?);
        Some(Deduction::placing(technique, Reason::LastCell(board.layout.unit(unit)), last))
    }
}

/// A value with one place in a unit.
pub(super) struct Hidden(pub(super) Scope);

impl Rule for Hidden {
    /// The unit and the digit.
    type Pattern = (usize, usize);

    fn scope(&self) -> Scope {
        self.0
    }

    fn find(
        &self,
        board: &Board,
        unit: usize,
        derive: impl Fn(Self::Pattern) -> Option<Deduction>,
    ) -> Option<Deduction> {
        members(board.lone(unit)).find_map(|digit| derive((unit, digit)))
    }

    fn derive(
        &self,
        technique: Technique,
        board: &Board,
        found: Self::Pattern,
    ) -> Option<Deduction> {
        let (unit, digit) = found;
        let cell = board.layout.cell(unit, first(board.places(unit, digit)));
        let reason = Reason::OnlyPlace(board.layout.unit(unit));
        Some(Deduction::placing(technique, reason, placement(cell, digit)))
    }
}

/// A cell with one candidate.
pub(super) struct Naked;

impl Rule for Naked {
    /// The cell.
    type Pattern = usize;

    fn scope(&self) -> Scope {
        Scope::Boxes
    }

    fn find(
        &self,
        board: &Board,
        unit: usize,
        derive: impl Fn(usize) -> Option<Deduction>,
    ) -> Option<Deduction> {
        let blank = board.layout.cells(unit, board.blank(unit));
        blank.filter(|&cell| is_single(board.digits(cell))).find_map(derive)
    }

    fn derive(&self, technique: Technique, board: &Board, cell: usize) -> Option<Deduction> {
        let only = placement(cell, first(board.digits(cell)));
        Some(Deduction::placing(technique, Reason::OnlyValue, only))
    }
}
