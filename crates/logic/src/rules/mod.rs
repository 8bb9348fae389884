//! The techniques, and the template that they share.
//!
//! To add one, implement [`Rule`] in a file here, then give it a line in the table of
//! `technique.rs` and one in [`step`].

mod chain;
mod deadly;
mod fish;
mod grave;
mod locked;
mod rectangle;
mod single;
mod subset;
mod web;
mod wing;

use crate::board::Changes;
use crate::layout::{BOX, COLUMN, ROW};
use crate::{Board, Deduction, Technique};

/// The regions that a rule searches one at a time. A region that yielded nothing must go on
/// yielding nothing until a candidate in it changes, for it is not searched again before then.
#[derive(Clone, Copy)]
enum Scope {
    Boxes,
    Lines,
    Units,
    Digits,
    /// The whole board is one region.
    Board,
}

trait Rule {
    /// What the rule looks for. It is cheap to make, since most patterns lead nowhere.
    type Pattern;

    /// Whether its deductions differ in rating, so that the first found may not be the easiest.
    const RATED_BY_LENGTH: bool = false;

    fn scope(&self) -> Scope;

    /// Offers each pattern in a region to `derive`, until one yields a deduction.
    fn find(
        &self,
        board: &Board,
        region: usize,
        derive: impl Fn(Self::Pattern) -> Option<Deduction>,
    ) -> Option<Deduction>;

    /// The placement or eliminations that follow from a pattern, if any do.
    fn derive(
        &self,
        technique: Technique,
        board: &Board,
        found: Self::Pattern,
    ) -> Option<Deduction>;

    /// The template: find a pattern, derive what follows from it, and apply that.
    fn step(
        &self,
        technique: Technique,
        board: &mut Board,
        stale: &mut Stale,
    ) -> Option<Deduction> {
        let mut regions = stale.regions(self.scope(), board.size());
        let mut easiest: Option<Deduction> = None;
        while regions != 0 && (easiest.is_none() || Self::RATED_BY_LENGTH) {
            let region = regions.trailing_zeros() as usize;
            regions &= regions - 1;
            match self.find(board, region, |found| self.derive(technique, board, found)) {
                None => stale.clear(self.scope(), region),
                Some(next) if easiest.as_ref().is_none_or(|best| next.rating < best.rating) => {
                    easiest = Some(next);
                }
                Some(_) => {}
            }
        }
        board.apply(easiest.as_ref()?);
        easiest
    }
}

/// Takes one step with a technique, if it finds one.
pub(crate) fn step(with: Technique, board: &mut Board, stale: &mut Stale) -> Option<Deduction> {
    use Technique as T;
    let locked = |bases, direct| locked::Locked { bases, direct };
    match with {
        T::LastCell => single::LastCell.step(with, board, stale),
        T::HiddenSingleBox => single::Hidden(Scope::Boxes).step(with, board, stale),
        T::HiddenSingleLine => single::Hidden(Scope::Lines).step(with, board, stale),
        T::DirectPointing => locked(BOX..=BOX, true).step(with, board, stale),
        T::DirectClaiming => locked(ROW..=COLUMN, true).step(with, board, stale),
        T::DirectHiddenPair => subset::Hidden::<2> { direct: true }.step(with, board, stale),
        T::NakedSingle => single::Naked.step(with, board, stale),
        T::DirectHiddenTriple => subset::Hidden::<3> { direct: true }.step(with, board, stale),
        T::Pointing => locked(BOX..=BOX, false).step(with, board, stale),
        T::Claiming => locked(ROW..=COLUMN, false).step(with, board, stale),
        T::NakedPair => subset::Naked::<2>.step(with, board, stale),
        T::XWing => fish::Fish::<2>.step(with, board, stale),
        T::HiddenPair => subset::Hidden::<2> { direct: false }.step(with, board, stale),
        T::NakedTriple => subset::Naked::<3>.step(with, board, stale),
        T::Swordfish => fish::Fish::<3>.step(with, board, stale),
        T::HiddenTriple => subset::Hidden::<3> { direct: false }.step(with, board, stale),
        T::XyWing => wing::Wing::<2>.step(with, board, stale),
        T::XyzWing => wing::Wing::<3>.step(with, board, stale),
        T::UniqueRectangle => rectangle::Rectangle.step(with, board, stale),
        T::NakedQuad => subset::Naked::<4>.step(with, board, stale),
        T::Jellyfish => fish::Fish::<4>.step(with, board, stale),
        T::HiddenQuad => subset::Hidden::<4> { direct: false }.step(with, board, stale),
        T::Bug => grave::Grave.step(with, board, stale),
        T::XChain => chain::Chain::OneDigit.step(with, board, stale),
        T::Aic => chain::Chain::Any.step(with, board, stale),
    }
}

/// What one technique has yet to look at.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stale {
    /// Changed since the technique last searched there in vain.
    own: Changes,
    /// Changed, and not yet known to this technique or to any harder one.
    deferred: Changes,
}

impl Stale {
    pub(crate) fn defer(&mut self, changes: Changes) {
        self.deferred.units |= changes.units;
        self.deferred.digits |= changes.digits;
    }

    /// Takes note of changes, and returns all that the next technique must be told.
    pub(crate) fn receive(&mut self, changes: Changes) -> Changes {
        self.defer(changes);
        self.own.units |= self.deferred.units;
        self.own.digits |= self.deferred.digits;
        std::mem::take(&mut self.deferred)
    }

    fn regions(&self, scope: Scope, size: usize) -> u128 {
        match scope {
            Scope::Boxes => self.own.units & u128::from(crate::bits::below(size)),
            Scope::Lines => self.own.units & !u128::from(crate::bits::below(size)),
            Scope::Units => self.own.units,
            Scope::Digits => self.own.digits.into(),
            Scope::Board => (self.own.digits != 0).into(),
        }
    }

    fn clear(&mut self, scope: Scope, region: usize) {
        match scope {
            Scope::Boxes | Scope::Lines | Scope::Units => self.own.units &= !(1 << region),
            Scope::Digits => self.own.digits &= !(1 << region),
            Scope::Board => self.own.digits = 0,
        }
    }
}

#[cfg(test)]
mod tests;
