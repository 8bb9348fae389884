//! Aligned exclusion: a few cells cannot hold values that would between them take every candidate
//! of a cell that sees them all. A candidate that is in no other combination is false.

use super::template::{Rule, Scope};
use crate::bits::{at_most, first, members, rest};
use crate::board::placement;
use crate::layout::{BOX, COLUMN, MAX_SIZE, ROW};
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
        let small = SmallCells::of::<N>(board, &blanks);
        let (mut excluders, mut partners) = (Vec::new(), Vec::new());
        for &cell in &blanks {
            let home = &layout.homes[cell];
            for digit in members(small.digits_in_two_units(board, cell)) {
                excluders.clear();
                let (mut units, mut digits) = (0, 0);
                for kind in [BOX, ROW, COLUMN] {
                    // A cell that is in both the box and a line is taken from the box, so it comes
                    // only once.
                    let skip =
                        if kind == BOX { home.position[BOX] } else { home.shared[kind][BOX] };
                    let unit = home.unit(kind);
                    let near = small.positions[unit] & board.places(unit, digit) & !skip;
                    units += usize::from(near != 0);
                    for excluder in layout.cells(unit, near) {
                        excluders.push(excluder);
                        digits |= board.digits(excluder);
                    }
                }
                // Within one unit, or with two digits, this would be a naked subset.
                if units < 2 || at_most::<2>(digits) {
                    continue;
                }
                partners.clear();
                if N == 2 {
                    add_partners_in_a_pair(board, digit, &excluders, &mut partners);
                } else {
                    partners.extend(blanks.iter().filter(|&&other| {
                        board.digits(other) & !digits == 0
                            && excluders.iter().filter(|&&it| layout.sees(it, other)).count() >= 2
                    }));
                }
                partners.retain(|&other| other != cell && board.digits(other) & !digits == 0);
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

/// Adds the cells that see two excluders and hold the other digit of each. Only such a cell can
/// complete a pair, since each of its candidates must be ruled out by an excluder of its own.
fn add_partners_in_a_pair(
    board: &Board,
    digit: usize,
    excluders: &[usize],
    partners: &mut Vec<usize>,
) {
    let layout = &*board.layout;
    let other_digit = |excluder| first(board.digits(excluder) & !(1 << digit));
    for (index, &a) in excluders.iter().enumerate() {
        for &b in excluders[..index].iter().filter(|&&b| board.digits(a) != board.digits(b)) {
            for unit in layout.homes[a].units() {
                let both = board.places(unit, other_digit(a)) & board.places(unit, other_digit(b));
                for cell in layout.cells(unit, both) {
                    if layout.sees(cell, b) && !partners.contains(&cell) {
                        partners.push(cell);
                    }
                }
            }
        }
    }
}

/// The cells that have few enough candidates to be excluders.
struct SmallCells {
    /// By unit: their positions, the digits that are in one of them, and those that are in two.
    positions: [u64; 3 * MAX_SIZE],
    once: [u64; 3 * MAX_SIZE],
    twice: [u64; 3 * MAX_SIZE],
}

impl SmallCells {
    fn of<const N: usize>(board: &Board, blanks: &[usize]) -> Self {
        let none = [0; 3 * MAX_SIZE];
        let mut small = Self { positions: none, once: none, twice: none };
        for &cell in blanks.iter().filter(|&&cell| at_most::<N>(board.digits(cell))) {
            let (home, digits) = (&board.layout.homes[cell], board.digits(cell));
            for (unit, position) in home.units().into_iter().zip(home.position) {
                small.positions[unit] |= position;
                small.twice[unit] |= small.once[unit] & digits;
                small.once[unit] |= digits;
            }
        }
        small
    }

    /// Those of a cell's candidates that other small cells have in two of its units.
    fn digits_in_two_units(&self, board: &Board, cell: usize) -> u64 {
        let home = &board.layout.homes[cell];
        let is_small = self.positions[home.unit(BOX)] & home.position[BOX] != 0;
        let in_others = if is_small { &self.twice } else { &self.once };
        let [a, b, c] = home.units().map(|unit| in_others[unit]);
        board.digits(cell) & (a & b | a & c | b & c)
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
