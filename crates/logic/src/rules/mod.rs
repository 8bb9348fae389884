//! The techniques, and the template that they share.
//!
//! To add one, implement [`Rule`] in a file here, then give it a line in the table of
//! `technique.rs` and one in [`step`].

mod batch;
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

use crate::bits::{below, wide_members};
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

    /// The regions that may hold a pattern, if that can be told without a search.
    fn promising(&self, _: &Board) -> u128 {
        u128::MAX
    }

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
        show: Show<'_>,
    ) -> bool {
        let mut easiest: Option<Deduction> = None;
        let regions = stale.regions(self.scope(), board.size());
        let promising = regions & self.promising(board);
        stale.clear(self.scope(), regions & !promising);
        for region in wide_members(promising) {
            let found = self.find(board, region, |found| self.derive(technique, board, found));
            match &found {
                None => stale.clear(self.scope(), 1 << region),
                Some(first) if !Self::RATED_BY_LENGTH => {
                    take(first, board, show);
                    return true;
                }
                Some(next) if easiest.as_ref().is_none_or(|best| next.rating < best.rating) => {
                    easiest = found;
                }
                Some(_) => {}
            }
        }
        easiest.inspect(|step| take(step, board, show)).is_some()
    }
}

/// Is shown each step that is taken. Most callers only count them, and a deduction is large enough
/// for returning it to cost as much as finding it.
pub(crate) type Show<'a> = &'a mut dyn FnMut(&Deduction);

fn take(step: &Deduction, board: &mut Board, show: Show<'_>) {
    board.apply(step);
    show(step);
}

/// Takes one step with a technique, if it finds one.
pub(crate) fn step(with: Technique, board: &mut Board, stale: &mut Stale, show: Show<'_>) -> bool {
    use Technique as T;
    let locked = |bases, direct| locked::Locked { bases, direct };
    match with {
        T::LastCell => single::LastCell.step(with, board, stale, show),
        T::HiddenSingleBox => single::Hidden(Scope::Boxes).step(with, board, stale, show),
        T::HiddenSingleLine => single::Hidden(Scope::Lines).step(with, board, stale, show),
        T::DirectPointing => locked(BOX..=BOX, true).step(with, board, stale, show),
        T::DirectClaiming => locked(ROW..=COLUMN, true).step(with, board, stale, show),
        T::DirectHiddenPair => subset::Hidden::<2> { direct: true }.step(with, board, stale, show),
        T::NakedSingle => single::Naked.step(with, board, stale, show),
        T::DirectHiddenTriple => {
            subset::Hidden::<3> { direct: true }.step(with, board, stale, show)
        }
        T::Pointing => locked(BOX..=BOX, false).step(with, board, stale, show),
        T::Claiming => locked(ROW..=COLUMN, false).step(with, board, stale, show),
        T::NakedPair => subset::Naked::<2>.step(with, board, stale, show),
        T::XWing => fish::Fish::<2>.step(with, board, stale, show),
        T::HiddenPair => subset::Hidden::<2> { direct: false }.step(with, board, stale, show),
        T::NakedTriple => subset::Naked::<3>.step(with, board, stale, show),
        T::Swordfish => fish::Fish::<3>.step(with, board, stale, show),
        T::HiddenTriple => subset::Hidden::<3> { direct: false }.step(with, board, stale, show),
        T::XyWing => wing::Wing::<2>.step(with, board, stale, show),
        T::XyzWing => wing::Wing::<3>.step(with, board, stale, show),
        T::UniqueRectangle => rectangle::Rectangle.step(with, board, stale, show),
        T::NakedQuad => subset::Naked::<4>.step(with, board, stale, show),
        T::Jellyfish => fish::Fish::<4>.step(with, board, stale, show),
        T::HiddenQuad => subset::Hidden::<4> { direct: false }.step(with, board, stale, show),
        T::Bug => grave::Grave.step(with, board, stale, show),
        T::XChain => chain::Chain::OneDigit.step(with, board, stale, show),
        T::Aic => chain::Chain::Any.step(with, board, stale, show),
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
            Scope::Boxes => self.own.units & u128::from(below(size)),
            Scope::Lines => self.own.units & !u128::from(below(size)),
            Scope::Units => self.own.units,
            Scope::Digits => self.own.digits.into(),
            Scope::Board => (self.own.digits != 0).into(),
        }
    }

    fn clear(&mut self, scope: Scope, regions: u128) {
        match scope {
            Scope::Boxes | Scope::Lines | Scope::Units => self.own.units &= !regions,
            Scope::Digits => self.own.digits &= !regions as u64,
            Scope::Board if regions != 0 => self.own.digits = 0,
            Scope::Board => {}
        }
    }
}

#[cfg(test)]
mod tests;
