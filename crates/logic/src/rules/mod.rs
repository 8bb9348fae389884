//! The techniques.
//!
//! To add one, implement [`Rule`] in a file here, then give it a line in the table of
//! `technique.rs` and one in [`dispatch`].

mod aligned;
mod bug;
mod chain;
mod fish;
mod link_graph;
mod locked;
mod rectangle;
mod single;
mod subset;
mod template;
mod unique_loop;
mod uniqueness;
mod variant;
mod wing;
mod xy_loop;

use std::cell::RefCell;

use self::template::{Rule, Scope};
pub(crate) use self::template::{Show, Stale};
use crate::bits::wide_members;
use crate::layout::{BOX, COLUMN, ROW};
use crate::{Board, Deduction, Technique};

/// Takes one step with a technique, if it finds one.
pub(crate) fn step(with: Technique, board: &mut Board, stale: &mut Stale, show: Show<'_>) -> bool {
    dispatch(with, TakeStep { with, board, stale, show })
}

/// Every step that a technique has on a board. Of chains, it has only the shortest.
pub(crate) fn all(with: Technique, board: &Board) -> Vec<Deduction> {
    let found = RefCell::new(Vec::new());
    dispatch(with, ListSteps { with, board, found: &found });
    found.into_inner()
}

/// Something to do with a rule, whatever its type.
trait Task {
    fn run(self, rule: impl Rule) -> bool;
}

struct TakeStep<'a, 'show> {
    with: Technique,
    board: &'a mut Board,
    stale: &'a mut Stale,
    show: Show<'show>,
}

impl Task for TakeStep<'_, '_> {
    fn run(self, rule: impl Rule) -> bool {
        rule.step(self.with, self.board, self.stale, self.show)
    }
}

struct ListSteps<'a> {
    with: Technique,
    board: &'a Board,
    found: &'a RefCell<Vec<Deduction>>,
}

impl Task for ListSteps<'_> {
    fn run(self, rule: impl Rule) -> bool {
        let Self { with, board, found } = self;
        let regions = Stale::everything(board.size()).regions(rule.scope(), board.size());
        for region in wide_members(regions & rule.promising(board)) {
            // A rule goes on looking for as long as it is told that its patterns yield nothing.
            rule.find(board, region, |pattern| {
                found.borrow_mut().extend(rule.derive(with, board, pattern));
                None
            });
        }
        !found.borrow().is_empty()
    }
}

/// Runs a task with a technique's rule, and says whether it found anything.
fn dispatch(technique: Technique, task: impl Task) -> bool {
    use Technique as T;
    let locked = |bases, direct| locked::Locked { bases, direct };
    match technique {
        T::LastCell => task.run(single::LastCell),
        T::HiddenSingleBox => task.run(single::Hidden(Scope::Boxes)),
        T::HiddenSingleLine => task.run(single::Hidden(Scope::Lines)),
        T::DirectPointing => task.run(locked(BOX..=BOX, true)),
        T::DirectClaiming => task.run(locked(ROW..=COLUMN, true)),
        T::DirectHiddenPair => task.run(subset::Hidden::<2> { direct: true }),
        T::NakedSingle => task.run(single::Naked),
        T::DirectHiddenTriple => task.run(subset::Hidden::<3> { direct: true }),
        T::Pointing => task.run(locked(BOX..=BOX, false)),
        T::Claiming => task.run(locked(ROW..=COLUMN, false)),
        T::NakedPair => task.run(subset::Naked::<2>),
        T::XWing => task.run(fish::Fish::<2>),
        T::HiddenPair => task.run(subset::Hidden::<2> { direct: false }),
        T::NakedTriple => task.run(subset::Naked::<3>),
        T::Swordfish => task.run(fish::Fish::<3>),
        T::HiddenTriple => task.run(subset::Hidden::<3> { direct: false }),
        T::XyWing => task.run(wing::Wing::<2>),
        T::XyzWing => task.run(wing::Wing::<3>),
        T::UniqueRectangle => task.run(rectangle::Rectangle),
        T::UniqueLoop => task.run(unique_loop::UniqueLoop),
        T::NakedQuad => task.run(subset::Naked::<4>),
        T::Jellyfish => task.run(fish::Fish::<4>),
        T::HiddenQuad => task.run(subset::Hidden::<4> { direct: false }),
        T::Bug => task.run(bug::Bug),
        T::AlignedPair => task.run(aligned::Aligned::<2>),
        T::XChain => task.run(chain::Chain::OneDigit),
        T::XyLoop => task.run(xy_loop::XyLoop),
        T::Aic => task.run(chain::Chain::Any),
        T::AlignedTriple => task.run(aligned::Aligned::<3>),
        T::HiddenSingleExtra
        | T::CageCombination
        | T::RuleCandidates
        | T::CommonPeer
        | T::InniesOuties
        | T::ExtraSubset => task.run(variant::Variant(technique)),
        // The implication engine finds these.
        T::ShortContradiction
        | T::Nishio
        | T::MultipleChain
        | T::DynamicChain
        | T::DynamicChainPlus
        | T::NestedChain => false,
        // These are names that a chain is given once it is found.
        T::Skyscraper | T::TwoStringKite | T::WWing | T::XyChain => false,
    }
}

#[cfg(test)]
mod tests;
