//! The ways to fill one box.

use crate::nine::Board;

/// How a box deals its nine digits out to its three rows, or to its three columns: nine bits for
/// each of the first two, which leaves the rest for the third.
pub(super) type Deal = u32;

/// The bits of a deal.
pub(super) const DEAL_BITS: u32 = 18;
pub(super) const WHOLE_DEAL: Deal = (1 << DEAL_BITS) - 1;

/// A full box, or a part of one: its deal to rows, its deal to columns, and the digits used.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Filling(u64);

impl Filling {
    fn single(place: usize, digit: u32) -> Self {
        let dealt = |line: usize| 1 << (9 * line as u32 + digit) & u64::from(WHOLE_DEAL);
        Self(dealt(place / 3) | dealt(place % 3) << DEAL_BITS | 1 << (2 * DEAL_BITS + digit))
    }

    #[inline(always)]
    pub(super) fn deal(self, to_columns: bool) -> Deal {
        (self.0 >> (DEAL_BITS * u32::from(to_columns))) as Deal & WHOLE_DEAL
    }
}

/// The cells of a box.
pub(super) fn cells(at: usize) -> [usize; 9] {
    std::array::from_fn(|place| at / 3 * 27 + at % 3 * 3 + place / 3 * 9 + place % 3)
}

/// Lists a box's fillings, cell by cell, and says whether it could without passing `most`.
#[inline(always)]
pub(super) fn fill(
    board: &Board,
    at: usize,
    most: usize,
    fillings: &mut Vec<Filling>,
    spare: &mut Vec<Filling>,
) -> bool {
    let digits = cells(at).map(|cell| board[cell]);
    let mut places: [usize; 9] = std::array::from_fn(|place| place);
    places.sort_by_key(|&place| digits[place].count_ones());
    fillings.clear();
    fillings.push(Filling::default());
    for place in places {
        let mut kept = 0;
        for digit in (0..9).filter(|digit| digits[place] >> digit & 1 == 1) {
            let Filling(single) = Filling::single(place, digit);
            spare.resize(spare.len().max(kept + fillings.len()), Filling::default());
            // Every filling is written, but only the valid ones are counted. That is quicker than
            // an `if`, which the processor could not predict.
            for &Filling(so_far) in &*fillings {
                spare[kept] = Filling(so_far | single);
                kept += usize::from(so_far & single == 0);
            }
        }
        if kept > most {
            return false;
        }
        fillings.clear();
        fillings.extend_from_slice(&spare[..kept]);
    }
    true
}
