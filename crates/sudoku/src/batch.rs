//! Many 9×9 puzzles at once, on [`Engine::Nine`].
//!
//! The kernel searches sixteen puzzles side by side, so this is several times faster than giving
//! them to a [`Solver`] one by one. A puzzle that needs thousands of guesses goes to clause
//! learning, so none takes long, and there are no limits: to stop sooner, pass fewer. Without the
//! `simd` feature there is no kernel, and the puzzles are solved one by one.
//!
//! A grid here is 81 values, row by row, with 0 for a blank. A value above 9 makes it unsolvable.

use std::ops::ControlFlow::{Break, Continue};

#[cfg(feature = "simd")]
use quadrille_kernels::nine::{Kernel, News};

#[cfg(feature = "simd")]
use crate::nine::LANE_PATIENCE;
use crate::{Candidates, Engine, Grid, Limits, Placement, Puzzle, Shape, Solver};

/// For each cell, the digits that it may hold.
type Board = [u16; 81];
const ANY: u16 = 0x1ff;

/// The digits that a cell with each value may hold.
static DIGITS: [u16; 256] = {
    let mut digits = [0; 256];
    digits[0] = ANY;
    let mut value = 1;
    while value <= 9 {
        digits[value] = 1 << (value - 1);
        value += 1;
    }
    digits
};

/// Looks for two solutions of each puzzle, and calls `each(index, solutions)` in order.
/// The solutions of a puzzle do not depend on the others.
pub fn solve(puzzles: &[[u8; 81]], each: impl FnMut(usize, &[[u8; 81]])) {
    search::<2>(puzzles.len(), |index, board| load(&puzzles[index], board), each);
}

/// For each grid and placement, whether the grid has a solution without that placement. After a
/// clue is taken from a unique puzzle, this says whether it was needed.
///
/// # Panics
/// If a cell is not in the grid.
pub fn solvable_without(questions: &[([u8; 81], Placement)]) -> Vec<bool> {
    let mut answers = Vec::with_capacity(questions.len());
    let ask = |index: usize, board: &mut Board| {
        let (values, Placement { cell, value }) = &questions[index];
        load(values, board);
        board[*cell] &= !(Candidates::only(*value).bits() as u16);
    };
    search::<1>(questions.len(), ask, |_, solutions| answers.push(!solutions.is_empty()));
    answers
}

#[inline]
fn load(values: &[u8; 81], board: &mut Board) {
    for (digits, &value) in board.iter_mut().zip(values) {
        *digits = DIGITS[usize::from(value)];
    }
}

/// The solutions of one puzzle, up to `N`.
#[derive(Clone)]
struct Answer<const N: usize> {
    count: usize,
    solutions: [[u8; 81]; N],
}

impl<const N: usize> Answer<N> {
    const EMPTY: Self = Self { count: 0, solutions: [[0; 81]; N] };

    fn add(&mut self, digits: &[u8]) -> std::ops::ControlFlow<()> {
        self.solutions[self.count].copy_from_slice(digits);
        self.count += 1;
        if self.count < N { Continue(()) } else { Break(()) }
    }
}

fn search<const N: usize>(
    count: usize,
    mut load: impl FnMut(usize, &mut Board),
    mut each: impl FnMut(usize, &[[u8; 81]]),
) {
    let (mut answers, mut stuck) = (vec![Answer::<N>::EMPTY; count], Vec::new());
    #[cfg(not(feature = "simd"))]
    stuck.extend(0..count);
    #[cfg(feature = "simd")]
    Kernel::default().solve_many(count, &mut load, &mut |index, report| match report {
        News::Solution(digits) => answers[index].add(digits),
        News::Busy(guesses) if guesses < LANE_PATIENCE => Continue(()),
        News::Busy(_) => {
            stuck.push(index);
            Break(())
        }
    });
    for index in stuck {
        let (mut board, mut puzzle) = ([0; 81], Puzzle::new(Grid::empty(Shape::NINE)));
        load(index, &mut board);
        (0..81).for_each(|cell| puzzle.set_marks(cell, Candidates::from_bits(board[cell].into())));
        answers[index] = Answer::EMPTY;
        Solver::new(Engine::Learn)
            .for_each(&puzzle, &Limits::new(), |grid| answers[index].add(grid.values()))
            .expect("there are no limits");
    }
    for (index, answer) in answers.iter().enumerate() {
        each(index, &answer.solutions[..answer.count]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Clues alone hardly ever stall the kernel, so this board needs pencil marks: six cells of
    /// the last row share five digits.
    #[test]
    fn a_stuck_puzzle_gets_its_verdict_and_holds_up_no_other() {
        let mut stuck = [ANY; 81];
        [73, 74, 76, 77, 79, 80].iter().for_each(|&cell| stuck[cell] = 0b1_1111);
        [1, 13, 25, 29, 41, 53].iter().for_each(|&cell| stuck[cell] = 0b1_1100_0000);
        let (boards, mut counts) = ([[ANY; 81], stuck, [ANY; 81]], Vec::new());
        search::<2>(3, |at, board| *board = boards[at], |_, found| counts.push(found.len()));
        assert_eq!(counts, [2, 0, 2]);
    }
}
