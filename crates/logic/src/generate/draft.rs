//! A puzzle being dug out of its solution, and the cheap tests of whether a clue can go.
//!
//! The draft is solvable before each removal, so it is solvable afterwards as soon as the removed
//! cells can be worked out again. No test needs to finish the puzzle.

use quadrille_sudoku::Grid;

use crate::bits::{below, is_single, members, rest};
use crate::layout::{BOX, Layout, MAX_SIZE, ROW};

/// Which singles may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Singles {
    Hidden,
    All,
}

/// Room for every unit. It is a power of two, so that a mask can stand in for a bounds check.
const UNITS: usize = (3 * MAX_SIZE).next_power_of_two();

/// A set for each unit.
type ByUnit = [u64; UNITS];

/// A blank cell, as the search for singles needs it.
#[derive(Clone, Copy)]
struct Blank {
    units: [u8; 3],
    wanted: bool,
    /// Its digit in the solution, as a set of one.
    truth: u64,
}

impl Blank {
    fn units(self) -> [usize; 3] {
        self.units.map(|unit| usize::from(unit) % UNITS)
    }
}

pub(super) struct Draft {
    layout: &'static Layout,
    pub(super) solution: Grid,
    pub(super) clues: Grid,
    /// By unit: the digits that its clues lack, and its blank positions.
    missing: ByUnit,
    blank: ByUnit,
    /// By unit and digit: the cell that holds it in the solution.
    holders: Vec<u16>,
    scratch: Vec<Blank>,
}

impl Draft {
    pub(super) fn new(solution: Grid) -> Self {
        let layout = Layout::of(solution.shape());
        let mut holders = vec![0; 3 * layout.size * layout.size];
        for (cell, (home, &value)) in layout.homes.iter().zip(solution.values()).enumerate() {
            for unit in home.units() {
                holders[unit * layout.size + usize::from(value) - 1] = cell as u16;
            }
        }
        let (clues, none) = (solution.clone(), [0; UNITS]);
        Self { layout, solution, clues, missing: none, blank: none, holders, scratch: Vec::new() }
    }

    pub(super) fn value(&self, cell: usize) -> u8 {
        self.solution.values()[cell]
    }

    fn digit(&self, cell: usize) -> usize {
        usize::from(self.value(cell)) - 1
    }

    pub(super) fn is_clue(&self, cell: usize) -> bool {
        self.clues.values()[cell] != 0
    }

    /// Blanks those of the cells that are clues, and makes clues of the others.
    pub(super) fn toggle(&mut self, cells: &[usize]) {
        for &cell in cells {
            self.clues.set(cell, (!self.is_clue(cell)).then(|| self.value(cell)));
            let (home, digit) = (&self.layout.homes[cell], self.digit(cell));
            for (unit, position) in home.units().into_iter().zip(home.position) {
                self.missing[unit] ^= 1 << digit;
                self.blank[unit] ^= position;
            }
        }
    }

    fn digits(&self, cell: usize) -> u64 {
        let [a, b, c] = self.layout.homes[cell].units();
        self.missing[a] & self.missing[b] & self.missing[c]
    }

    /// Whether a blank cell is a single as the clues stand.
    pub(super) fn is_single(&self, cell: usize, singles: Singles) -> bool {
        let (home, digit) = (&self.layout.homes[cell], self.digit(cell));
        singles == Singles::All && is_single(self.digits(cell))
            || home.units().into_iter().zip(home.position).any(|(unit, position)| {
                let mut others = self.layout.cells(unit, self.blank[unit] & !position);
                others.all(|other| self.digits(other) >> digit & 1 == 0)
            })
    }

    /// Whether a blank cell's digit can be exchanged with another in blank cells alone, which
    /// gives a second solution. Exchanging them in one cell forces it in the cells that hold the
    /// other digit in the same units, and so on until that closes or meets a clue.
    pub(super) fn is_exchangeable(&self, cell: usize) -> bool {
        let (layout, own) = (self.layout, self.digit(cell));
        members(self.digits(cell) & !(1 << own)).any(|other| {
            // Each row has one cell with either digit, so sets of rows stand for sets of cells.
            let row = layout.homes[cell].unit(ROW) - layout.size;
            let (mut reached, mut done) = (1 << row, 0);
            while let Some(row) = members(reached & !done).next() {
                done |= 1 << row;
                for (here, there) in [(own, other), (other, own)] {
                    let home = &layout.homes[self.holder(layout.size + row, here)];
                    for unit in home.units() {
                        if self.missing[unit] >> there & 1 == 0 {
                            return false;
                        }
                        let next = &layout.homes[self.holder(unit, there)];
                        reached |= 1 << (next.unit(ROW) - layout.size);
                    }
                }
            }
            true
        })
    }

    fn holder(&self, unit: usize, digit: usize) -> usize {
        self.holders[unit * self.layout.size + digit].into()
    }

    /// Whether singles fill all of these blank cells.
    pub(super) fn singles_fill(&mut self, cells: &[usize], singles: Singles) -> bool {
        if cells.iter().all(|&cell| self.is_single(cell, singles)) {
            return true;
        }
        let mut blanks = std::mem::take(&mut self.scratch);
        blanks.clear();
        for unit in BOX..self.layout.size {
            blanks.extend(self.layout.cells(unit, self.blank[unit]).map(|cell| Blank {
                units: self.layout.homes[cell].units().map(|unit| unit as u8),
                wanted: cells.contains(&cell),
                truth: 1 << self.digit(cell),
            }));
        }
        let filled = sweep(&mut blanks, self.missing, cells.len(), singles, self.layout.size);
        self.scratch = blanks;
        filled
    }
}

/// Passes over the blanks, filling singles, until the wanted ones are filled or a pass learns nothing.
fn sweep(
    blanks: &mut Vec<Blank>,
    mut missing: ByUnit,
    mut wanted: usize,
    singles: Singles,
    size: usize,
) -> bool {
    // By unit: the digits that the last pass saw in some cell that does not hold them. Any other
    // digit has only its true place left.
    let mut contested: ByUnit = [below(size); UNITS];
    loop {
        let mut seen: ByUnit = [0; UNITS];
        let before = blanks.len();
        blanks.retain(|blank| {
            let [a, b, c] = blank.units();
            let digits = missing[a] & missing[b] & missing[c];
            let hidden = contested[a] & contested[b] & contested[c] & blank.truth == 0;
            let single = hidden || singles == Singles::All && rest(digits) == 0;
            for unit in [a, b, c] {
                if single {
                    missing[unit] &= !blank.truth;
                } else {
                    seen[unit] |= digits & !blank.truth;
                }
            }
            wanted -= usize::from(single && blank.wanted);
            !single
        });
        if wanted == 0 {
            return true;
        }
        if blanks.len() == before && seen[..3 * size] == contested[..3 * size] {
            return false;
        }
        contested = seen;
    }
}
