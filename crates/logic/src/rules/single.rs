//! Singles: a cell or a value with no choice left.

use super::{Rule, Scope};
use crate::bits::{first, is_single};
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

    fn find(
        &self,
        board: &Board,
        unit: usize,
        derive: impl Fn(usize) -> Option<Deduction>,
    ) -> Option<Deduction> {
        if is_single(board.blank(unit)) { derive(unit) } else { None }
    }

    fn derive(&self, technique: Technique, board: &Board, unit: usize) -> Option<Deduction> {
        let last = board.within(unit, board.blank(unit), board.missing(unit)).next()?;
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
        let digit = board.places_in(unit).iter().position(|&places| is_single(places))?;
        derive((unit, digit))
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
        let mut blank = board.layout.cells(unit, board.blank(unit));
        derive(blank.find(|&cell| is_single(board.digits(cell)))?)
    }

    fn derive(&self, technique: Technique, board: &Board, cell: usize) -> Option<Deduction> {
        let only = placement(cell, first(board.digits(cell)));
        Some(Deduction::placing(technique, Reason::OnlyValue, only))
    }
}
