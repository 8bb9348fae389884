//! Aligned exclusion: a few cells cannot hold values that would between them take every candidate
//! of a cell that sees them all. A candidate that is in no other combination is false.

use super::template::{Rule, Scope};
use crate::bits::{at_most, members, rest};
use crate::board::placement;
use crate::layout::{BOX, MAX_SIZE};
use crate::{Board, Deduction, Reason, Technique};

/// Exclusion on `N` cells, which is 2 or 3.
pub(super) struct Aligned<const N: usize>;

pub(super) struct Alignment {
    /// The first holds the digit that is excluded.
    cells: Vec<usize>,
    digit: usize,
    /// Cells with at most `N` candidates that see them all.
    excluders: Vec<usize>,
}

impl<const N: usize> Rule for Aligned<N> {
    type Pattern = Alignment;

    fn scope(&self) -> Scope {
        Scope::Board
    }

    fn find(
        &self,
        board: &Board,
        _: usize,
        derive: impl Fn(Alignment) -> Option<Deduction>,
    ) -> Option<Deduction> {
        let layout = &*board.layout;
        let blanks = board.cells_where(|digits| rest(digits) != 0);
        // By unit: the positions of its cells that are small enough to be excluders.
        let mut small = [0; 3 * MAX_SIZE];
        for &cell in blanks.iter().filter(|&&cell| at_most::<N>(board.digits(cell))) {
            let home = &layout.homes[cell];
            home.units().into_iter().zip(home.position).for_each(|(unit, at)| small[unit] |= at);
        }
        let (mut excluders, mut partners) = (Vec::new(), Vec::new());
        for &cell in &blanks {
            let home = &layout.homes[cell];
            for digit in members(board.digits(cell)) {
                let near = [0, 1, 2].map(|kind| {
                    let skip =
                        if kind == BOX { home.position[BOX] } else { home.shared[kind][BOX] };
                    small[home.unit(kind)] & board.places(home.unit(kind), digit) & !skip
                });
                // Within one unit, this would be a naked subset.
                if near.iter().filter(|&&positions| positions != 0).count() < 2 {
                    continue;
                }
                excluders.clear();
                (0..3).for_each(|kind| excluders.extend(layout.cells(home.unit(kind), near[kind])));
                let digits = excluders.iter().fold(0, |all, &each| all | board.digits(each));
                partners.clear();
                partners.extend(blanks.iter().copied().filter(|&other| {
                    board.digits(other) & !digits == 0
                        && other != cell
                        && excluders.iter().filter(|&&it| layout.sees(it, other)).count() >= 2
                }));
                let try_cells = |cells: &[usize]| {
                    let sees_all = |it: &usize| cells.iter().all(|&cell| layout.sees(*it, cell));
                    let common = excluders.iter().copied().filter(sees_all);
                    if has_combination(board, cells, &common, &mut [digit; 3], 1) {
                        return None;
                    }
                    derive(Alignment { cells: cells.to_vec(), digit, excluders: common.collect() })
                };
                let found = partners.iter().enumerate().find_map(|(index, &second)| match N {
                    2 => try_cells(&[cell, second]),
                    _ => partners[..index]
                        .iter()
                        .find_map(|&third| try_cells(&[cell, second, third])),
                });
                if found.is_some() {
                    return found;
                }
            }
        }
        None
    }

    fn derive(&self, technique: Technique, _: &Board, found: Alignment) -> Option<Deduction> {
        let Alignment { cells, digit, excluders } = found;
        let eliminations = vec![placement(cells[0], digit)];
        Deduction::eliminating(technique, eliminations, || Reason::Aligned { cells, excluders })
    }
}

/// Whether the digits chosen for the first `count` cells can be completed, so that each excluder
/// keeps a candidate.
fn has_combination(
    board: &Board,
    cells: &[usize],
    excluders: &(impl Iterator<Item = usize> + Clone),
    chosen: &mut [usize; 3],
    count: usize,
) -> bool {
    let Some(&cell) = cells.get(count) else {
        let used = chosen[..count].iter().fold(0, |set, digit| set | 1 << digit);
        return excluders.clone().all(|excluder| board.digits(excluder) & !used != 0);
    };
    members(board.digits(cell)).any(|digit| {
        chosen[count] = digit;
        (0..count).all(|at| chosen[at] != digit || !board.layout.sees(cells[at], cell))
            && has_combination(board, cells, excluders, chosen, count + 1)
    })
}
