//! XY-Wing and XYZ-Wing: a pivot with candidates xy or xyz sees two pincers, xz and yz. One of the
//! three holds z, so a cell that sees every z among them does not.

use super::{Rule, Scope};
use crate::bits::{first, is_pair, is_single, rest};
use crate::{Board, Candidate, Deduction, Reason, Technique};

/// A wing whose pivot has `N` candidates.
pub(super) struct Wing<const N: usize>;

impl<const N: usize> Rule for Wing<N> {
    /// The two pincers, then the pivot.
    type Pattern = [usize; 3];

    fn scope(&self) -> Scope {
        Scope::Board
    }

    fn find(
        &self,
        board: &Board,
        _: usize,
        derive: impl Fn([usize; 3]) -> Option<Deduction>,
    ) -> Option<Deduction> {
        let pairs: Vec<_> = board.cells_where(is_pair).map(|at| (at, board.digits(at))).collect();
        let mut pincers = Vec::new();
        board.cells_where(|digits| is_pair(if N == 2 { digits } else { rest(digits) })).find_map(
            |pivot| {
                let own = board.digits(pivot);
                pincers.clear();
                pincers.extend(pairs.iter().copied().filter(|&(cell, digits)| {
                    let fits = if N == 2 { is_single(digits & own) } else { digits & !own == 0 };
                    fits && board.layout.sees(pivot, cell)
                }));
                pincers.iter().enumerate().find_map(|(index, &(a, xz))| {
                    pincers[..index]
                        .iter()
                        .filter(|&&(_, yz)| is_single(xz & yz) && xz | yz == own | xz & yz)
                        .find_map(|&(b, _)| derive([b, a, pivot]))
                })
            },
        )
    }

    fn derive(&self, technique: Technique, board: &Board, cells: [usize; 3]) -> Option<Deduction> {
        let [a, b, pivot] = cells;
        let z = board.digits(a) & board.digits(b);
        let eliminations = board.seen_by_all(&cells[..N], first(z));
        Deduction::eliminating(technique, eliminations, || Reason::Wing {
            pivot,
            pincers: [a, b].map(|cell| Candidate::new(cell, first(board.digits(cell) & !z))),
            value: first(z) as u8 + 1,
        })
    }
}
