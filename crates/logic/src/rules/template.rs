//! What every technique shares: find a pattern, derive what follows, and skip what has not changed.

use crate::bits::{below, wide_members};
use crate::board::Changes;
use crate::{Board, Deduction, Technique};

/// The regions that a rule searches one at a time. A region that yielded nothing must go on
/// yielding nothing until a candidate in it changes, for it is not searched again before then.
#[derive(Clone, Copy)]
pub(super) enum Scope {
    Boxes,
    Lines,
    Units,
    Digits,
    /// The whole board is one region.
    Board,
}

pub(super) trait Rule {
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

/// A callback for each step that is taken. Most callers only count them, and a deduction is large
/// enough for returning it to cost as much as finding it.
pub(crate) type Show<'a> = &'a mut dyn FnMut(&Deduction);

fn take(step: &Deduction, board: &mut Board, show: Show<'_>) {
    board.apply(step);
    show(step);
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
    pub(super) fn everything(size: usize) -> Self {
        let own = Changes { units: (1 << (3 * size)) - 1, digits: below(size) };
        Self { own, deferred: Changes::default() }
    }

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

    pub(super) fn regions(&self, scope: Scope, size: usize) -> u128 {
        match scope {
            Scope::Boxes => self.own.units & u128::from(below(size)),
            Scope::Lines => self.own.units & !u128::from(below(size)),
            Scope::Units => self.own.units,
            Scope::Digits => self.own.digits.into(),
            Scope::Board => (self.own.digits != 0).into(),
        }
    }

    pub(super) fn clear(&mut self, scope: Scope, regions: u128) {
        match scope {
            Scope::Boxes | Scope::Lines | Scope::Units => self.own.units &= !regions,
            Scope::Digits => self.own.digits &= !regions as u64,
            Scope::Board if regions != 0 => self.own.digits = 0,
            Scope::Board => {}
        }
    }
}
