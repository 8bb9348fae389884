//! The rules of Sudoku, applied to sixteen boards at once.
//!
//! A *chute* is three boxes in a line, and so also three lines (rows or columns). A box and a
//! line meet in a *triad* of three cells:
//!
//! ```text
//!            box 0   box 1   box 2
//!   line 0   . . . | . . . | . . .
//!   line 1   . . . | x x x | . . .      x x x is a triad
//!   line 2   . . . | . . . | . . .
//! ```
//!
//! Every rule is about the digits that a triad *must* hold. It must hold a digit that one of
//! its cells is down to, or that has no other place in its line or in its box. Then:
//!
//! - the digit leaves the other triads of that line and box (naked singles, pointing, claiming);
//! - if only one of the three cells can take it, that cell does (hidden singles);
//! - if there are three such digits, the triad holds nothing else (some hidden triples).
//!
//! None of these assumes that the solution is unique.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use crate::nine::{ANY, Board};

/// How many boards are swept at once.
pub(crate) const LANES: usize = 16;

/// A set of lanes, one bit each.
pub(crate) type LaneSet = u32;

/// The sum of the cells of a solved board. Any other that has each digit in each column has more.
const SOLVED_SUM: u16 = 9 * ANY;

/// What a sweep left in each lane. The sets are disjoint; other lanes are still making progress.
pub(crate) struct Swept {
    pub(crate) failed: LaneSet,
    pub(crate) solved: LaneSet,
    pub(crate) stalled: LaneSet,
}

/// Sixteen boards.
pub(crate) struct Lanes<S: Simd> {
    cells: [u16x16<S>; 81],
}

/// What three parallel chutes have seen. Cells only lose bits, so an unchanged sum of the cells
/// means an unchanged board.
struct Tally<S: Simd> {
    /// The sum of the cells, as they were left.
    sum: u16x16<S>,
    /// The least cell: 0 if one has no digit.
    least: u16x16<S>,
    /// The digits that have a place in every line.
    placeable: u16x16<S>,
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S) -> Self {
        Self { cells: [u16x16::splat(simd, 0); 81] }
    }

    #[inline(always)]
    pub(crate) fn read(&self, lane: usize, board: &mut Board) {
        for (digits, cell) in board.iter_mut().zip(&self.cells) {
            *digits = cell[lane % LANES];
        }
    }

    #[inline(always)]
    pub(crate) fn write(&mut self, lane: usize, board: &Board) {
        debug_assert!(board.iter().all(|&digits| digits <= ANY));
        for (digits, cell) in board.iter().zip(&mut self.cells) {
            cell[lane % LANES] = *digits;
        }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, cell: usize, digits: u16) {
        self.cells[cell][lane % LANES] = digits;
    }

    /// Applies the rules to the three chutes of rows, and then to the three of columns.
    #[inline(always)]
    pub(crate) fn sweep(&mut self, simd: S) -> Swept {
        let rows = self.chutes::<9, 1>(simd);
        let columns = self.chutes::<1, 9>(simd);
        let broken = (rows.placeable & columns.placeable).simd_ne(ANY) | columns.least.simd_eq(0);
        let failed = broken.to_bitmask() as LaneSet;
        let still = rows.sum.simd_eq(columns.sum).to_bitmask() as LaneSet & !failed;
        let full = columns.sum.simd_eq(SOLVED_SUM).to_bitmask() as LaneSet & !failed;
        let solved = if full == 0 { 0 } else { full & self.units_are_whole(simd) };
        Swept { failed: failed | (full & !solved), solved, stalled: still & !full }
    }

    /// The lanes in which every digit has a place in every unit.
    #[inline(always)]
    fn units_are_whole(&self, simd: S) -> LaneSet {
        let none = u16x16::splat(simd, 0);
        let (mut placeable, mut columns) = (none | ANY, [none; 9]);
        for cells in self.cells.as_chunks::<27>().0 {
            let (mut rows, mut boxes) = ([none; 3], [none; 3]);
            each_triad!(|l, b| {
                let x = cells[9 * l + 3 * b];
                let y = cells[9 * l + 3 * b + 1];
                let z = cells[9 * l + 3 * b + 2];
                rows[l] |= x | y | z;
                boxes[b] |= x | y | z;
                columns[3 * b] |= x;
                columns[3 * b + 1] |= y;
                columns[3 * b + 2] |= z;
            });
            placeable &= rows[0] & rows[1] & rows[2] & boxes[0] & boxes[1] & boxes[2];
        }
        for digits in columns {
            placeable &= digits;
        }
        placeable.simd_eq(ANY).to_bitmask() as LaneSet
    }

    /// `LINE` is the distance from a line to the next, and `STEP` from a cell to the next in it.
    #[inline(always)]
    fn chutes<const LINE: usize, const STEP: usize>(&mut self, simd: S) -> Tally<S> {
        let (none, any) = (u16x16::splat(simd, 0), u16x16::splat(simd, ANY));
        let mut tally = Tally { sum: none, least: any, placeable: any };
        for chute in 0..3 {
            Self::chute::<LINE, STEP>(simd, &mut self.cells[3 * chute * LINE..], &mut tally);
        }
        tally
    }

    #[inline(always)]
    fn chute<const LINE: usize, const STEP: usize>(
        simd: S,
        cells: &mut [u16x16<S>],
        tally: &mut Tally<S>,
    ) {
        let cells = &mut cells[..=2 * LINE + 8 * STEP];
        let none = u16x16::splat(simd, 0);
        // By line and then box: the digits that a triad may hold, must hold, and has two cells for.
        let (mut may, mut must, mut twice) = ([[none; 3]; 3], [[none; 3]; 3], [[none; 3]; 3]);
        let mut settled = [[[none; 3]; 3]; 3];

        each_triad!(|l, b| {
            let at = l * LINE + 3 * b * STEP;
            let (x, y, z) = (cells[at], cells[at + STEP], cells[at + 2 * STEP]);
            settled[l][b] = [if_single(x), if_single(y), if_single(z)];
            may[l][b] = x | y | z;
            twice[l][b] = (x & y) | ((x | y) & z);
            must[l][b] = settled[l][b][0] | settled[l][b][1] | settled[l][b][2];
        });
        each_triad!(|l, b| {
            let in_line = may[l][(b + 1) % 3] | may[l][(b + 2) % 3];
            let in_box = may[(l + 1) % 3][b] | may[(l + 2) % 3][b];
            if b == 0 {
                tally.placeable &= may[l][b] | in_line;
            }
            must[l][b] |= (in_line & in_box) ^ ANY;
        });
        each_triad!(|l, b| {
            let at = l * LINE + 3 * b * STEP;
            let in_line = must[l][(b + 1) % 3] | must[l][(b + 2) % 3];
            let in_box = must[(l + 1) % 3][b] | must[(l + 2) % 3][b];
            let roomy = without_lowest(without_lowest(must[l][b])).simd_eq(0);
            let allowed = roomy.select(!none, must[l][b]) & !(in_line | in_box);
            let hidden = must[l][b] & !twice[l][b];
            let [x, y, z] = settled[l][b];
            narrow(&mut cells[at], allowed & !(y | z), hidden, tally);
            narrow(&mut cells[at + STEP], allowed & !(x | z), hidden, tally);
            narrow(&mut cells[at + 2 * STEP], allowed & !(x | y), hidden, tally);
        });
    }
}

/// Applies the rules to one board for as long as they change it. False if it has no solution.
#[inline(always)]
pub(crate) fn settle<S: Simd>(simd: S, board: &mut Board) -> bool {
    let mut lanes = Lanes::new(simd);
    lanes.write(0, board);
    loop {
        let swept = lanes.sweep(simd);
        if (swept.failed | swept.solved | swept.stalled) & 1 == 1 {
            lanes.read(0, board);
            return swept.failed & 1 == 0;
        }
    }
}

/// Keeps only the `allowed` digits of a cell, and of those only the `hidden` ones if it has any.
#[inline(always)]
fn narrow<S: Simd>(
    cell: &mut u16x16<S>,
    allowed: u16x16<S>,
    hidden: u16x16<S>,
    tally: &mut Tally<S>,
) {
    let digits = *cell & allowed;
    let forced = digits & hidden;
    *cell = forced.simd_eq(0).select(digits, forced);
    tally.sum += *cell;
    tally.least = tally.least.min(*cell);
}

#[inline(always)]
pub(crate) fn without_lowest<S: Simd>(digits: u16x16<S>) -> u16x16<S> {
    digits & (digits - 1)
}

/// The set itself where it has one digit, and otherwise nothing.
#[inline(always)]
fn if_single<S: Simd>(digits: u16x16<S>) -> u16x16<S> {
    without_lowest(digits).simd_eq(0).select(digits, u16x16::splat(digits.simd, 0))
}

/// Repeats a block for each line and box, unrolled, so that every index is a constant.
macro_rules! each_triad {
    (|$l:ident, $b:ident| $body:block) => {
        each_triad!($l $b $body (0 0) (0 1) (0 2) (1 0) (1 1) (1 2) (2 0) (2 1) (2 2))
    };
    ($l:ident $b:ident $body:block $(($line:literal $box:literal))*) => {
        $({
            let ($l, $b): (usize, usize) = ($line, $box);
            $body
        })*
    };
}
use each_triad;
