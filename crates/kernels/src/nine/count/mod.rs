//! Counting solutions without visiting them.
//!
//! A *band* is three boxes side by side. All that one band means to the others is which three
//! digits each of its columns holds: its *profile*. Three bands make a solution just when their
//! profiles share out every column's digits. So each band is filled by itself, its fillings are
//! tallied by profile, and the count is a sum over the matching triples of profiles:
//!
//! ```text
//!   solutions = Σ  ways(top, a) × ways(middle, b) × ways(bottom, c)
//! ```
//!
//! Felgenhauer and Jarvis counted all grids by profiles in 2005. A puzzle with a million solutions
//! has only some thousands of fillings for each band. Where a band has too many, the board is
//! split on a cell, and the parts are counted apart.
//!
//! `boxes.rs` fills the boxes, `chute.rs` puts three side by side, and `join.rs` does the sum.

mod boxes;
mod chute;
mod join;

use std::array::from_fn;

use fearless_simd::{Level, Simd, dispatch};

use self::boxes::{Filling, fill};
use self::chute::Chute;
use self::join::Join;
use crate::nine::Board;
use crate::nine::propagate::settle;

/// A board is split if a box or a band has more fillings than this, or if even the smallest band
/// does. That bounds the memory, and the time from one look at the limits to the next.
const MOST_IN_BOX: usize = 1 << 16;
const MOST_IN_BAND: u64 = 1 << 19;
const MOST_IN_SMALLEST_BAND: u64 = 1 << 15;

/// How many fillings are reported as one step: about the work of a guess.
const FILLINGS_PER_STEP: u64 = 32;

/// The boxes of the three bands, and then of the three stacks.
const CHUTES: [[usize; 3]; 6] = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8]];

/// Counts the solutions of boards, and keeps its memory between them.
#[derive(Debug)]
pub struct Counter {
    level: Level,
    boxes: [Vec<Filling>; 9],
    spare: Vec<Filling>,
    chutes: [Chute; 6],
    join: Join,
    work: u64,
}

impl Default for Counter {
    fn default() -> Self {
        Self {
            level: Level::new(),
            boxes: Default::default(),
            spare: Vec::new(),
            chutes: Default::default(),
            join: Join::default(),
            work: 0,
        }
    }
}

impl Counter {
    /// Counts a board's solutions or, if that is too much for one go, returns 0 and adds to
    /// `parts` boards that have the same solutions between them.
    pub fn count(&mut self, board: &Board, parts: &mut Vec<Board>) -> u64 {
        let mut board = *board;
        let counted = dispatch!(self.level, simd => self.attempt(simd, &mut board));
        counted.unwrap_or_else(|crowded| {
            let cells = crowded.iter().flat_map(|&at| boxes::cells(at));
            let open = cells.filter(|&cell| board[cell].count_ones() > 1);
            let cell = open.min_by_key(|&cell| board[cell].count_ones());
            let cell = cell.expect("boxes with many fillings have an open cell");
            for digit in (0..9).map(|digit| 1 << digit).filter(|digit| board[cell] & digit != 0) {
                parts.push(from_fn(|at| if at == cell { digit } else { board[at] }));
            }
            0
        })
    }

    /// The work of the last count, in steps of about the size of the kernel's guesses.
    pub fn steps(&self) -> u64 {
        self.work / FILLINGS_PER_STEP
    }

    /// The count, or else the boxes that have too many fillings.
    #[inline(always)]
    fn attempt<S: Simd>(&mut self, simd: S, board: &mut Board) -> Result<u64, Vec<usize>> {
        self.work = FILLINGS_PER_STEP;
        if !settle(simd, board) {
            return Ok(0);
        }
        for (at, fillings) in self.boxes.iter_mut().enumerate() {
            let is_whole = fill(board, at, MOST_IN_BOX, fillings, &mut self.spare);
            self.work += fillings.len() as u64;
            if !is_whole {
                return Err(vec![at]);
            }
        }
        // A filling of a box that fits no band need not be tried in a stack, and the reverse.
        for (at, chute) in self.chutes.iter_mut().enumerate() {
            let [a, b, c] = self.boxes.get_disjoint_mut(CHUTES[at]).expect("they differ");
            chute.arrange([a, b, c], at >= 3);
        }
        let sizes: [u64; 6] =
            from_fn(|at| self.chutes[at].size(CHUTES[at].map(|b| &self.boxes[b][..])));
        if sizes.contains(&0) {
            return Ok(0);
        }

        // Stacks serve as well as bands. `order` is the better three, from the smallest.
        let mut order = if sizes[..3].iter().sum::<u64>() <= sizes[3..].iter().sum() {
            [0, 1, 2]
        } else {
            [3, 4, 5]
        };
        order.sort_by_key(|&at| sizes[at]);
        if sizes[order[2]] > MOST_IN_BAND {
            return Err(CHUTES[order[2]].to_vec());
        } else if sizes[order[0]] > MOST_IN_SMALLEST_BAND {
            return Err(CHUTES[order[0]].to_vec());
        }
        for (at, tally) in order.into_iter().zip(&mut self.join.tallies) {
            tally.reset(sizes[at] as usize);
            let boxes = CHUTES[at].map(|at| &self.boxes[at][..]);
            self.chutes[at].profiles(boxes, |profile| tally.add(profile));
            self.work += sizes[at];
        }
        let across = &self.chutes[if order[0] < 3 { 3 } else { 0 }..];
        Ok(self.join.sum(across, order.map(|at| at % 3), &mut self.work))
    }
}
