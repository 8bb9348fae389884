//! Backtracking in sixteen lanes.
//!
//! A guess splits a board in two: the lane goes on with the cell set to one digit, and the board
//! without that digit waits on a stack. So every solution is in exactly one lane or stack.

use std::ops::ControlFlow;

use fearless_simd::{Level, Simd, dispatch};

use crate::nine::propagate::{LANES, LaneSet, Lanes};
use crate::nine::{Board, guess};

/// How many guesses on one puzzle pass between two reports of [`News::Busy`].
const GUESSES_PER_REPORT: u64 = 256;

/// News of one puzzle. The listener says whether to go on with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News<'a> {
    /// A new solution, as digits from 1 to 9.
    Solution(&'a [u8; 81]),
    /// The search has made so many guesses, and is not finished.
    Busy(u64),
}

/// The 9×9 solver, and the memory that it keeps between puzzles.
#[derive(Debug)]
pub struct Kernel {
    level: Level,
    stacks: [Vec<Board>; LANES],
}

impl Default for Kernel {
    /// A kernel that uses the best instructions of this processor.
    fn default() -> Self {
        Self { level: Level::new(), stacks: Default::default() }
    }
}

impl Kernel {
    /// A kernel that uses only the instructions that every processor of its kind has.
    pub fn portable() -> Self {
        Self { level: Level::baseline(), ..Self::default() }
    }

    /// Searches `count` puzzles, each in a lane of its own, and returns the number of guesses.
    ///
    /// `load(index, board)` supplies a puzzle. Reports on different puzzles are interleaved, but
    /// those on one puzzle do not depend on the others.
    pub fn solve_many(
        &mut self,
        count: usize,
        load: &mut dyn FnMut(usize, &mut Board),
        listen: &mut dyn FnMut(usize, News<'_>) -> ControlFlow<()>,
    ) -> u64 {
        dispatch!(self.level, simd => many(simd, &mut self.stacks, count, load, listen))
    }

    /// Searches one puzzle in all lanes together, and returns the number of guesses. The
    /// solutions come in another order than from [`Kernel::solve_many`].
    pub fn solve_one(
        &mut self,
        puzzle: &Board,
        listen: &mut dyn FnMut(News<'_>) -> ControlFlow<()>,
    ) -> u64 {
        dispatch!(self.level, simd => one(simd, &mut self.stacks[0], puzzle, listen))
    }
}

#[inline(always)]
fn many<S: Simd>(
    simd: S,
    stacks: &mut [Vec<Board>; LANES],
    count: usize,
    load: &mut dyn FnMut(usize, &mut Board),
    listen: &mut dyn FnMut(usize, News<'_>) -> ControlFlow<()>,
) -> u64 {
    let (mut lanes, mut board) = (Lanes::new(simd), [0; 81]);
    let (mut puzzle, mut guesses, mut total) = ([0; LANES], [0; LANES], 0);
    let (mut waiting, mut busy, mut spent): (_, LaneSet, LaneSet) = (0..count, 0, (1 << LANES) - 1);
    let mut has_failed: LaneSet = 0;
    stacks.iter_mut().for_each(Vec::clear);
    loop {
        for lane in members(spent) {
            if let Some(board) = stacks[lane].last() {
                lanes.write(lane, board);
                stacks[lane].pop();
            } else if let Some(index) = waiting.next() {
                load(index, &mut board);
                lanes.write(lane, &board);
                (puzzle[lane], guesses[lane]) = (index, 0);
                busy |= 1 << lane;
                has_failed &= !(1 << lane);
            } else {
                busy &= !(1 << lane);
            }
        }
        if busy == 0 {
            return total;
        }
        let swept = lanes.sweep(simd);
        has_failed |= swept.failed;
        spent = (swept.failed | swept.solved) & busy;
        for lane in members(swept.solved & busy) {
            if listen(puzzle[lane], News::Solution(&digits(&lanes, lane))).is_break() {
                stacks[lane].clear();
            }
        }
        for lane in members(swept.stalled & busy) {
            // After the first guess, cells are chosen by the quick rule until a guess fails.
            let with_care = guesses[lane] == 0 || has_failed >> lane & 1 == 1;
            split(simd, &mut lanes, lane, &mut stacks[lane], with_care);
            total += 1;
            guesses[lane] += 1;
            let due = guesses[lane] % GUESSES_PER_REPORT == 0;
            if due && listen(puzzle[lane], News::Busy(guesses[lane])).is_break() {
                stacks[lane].clear();
                spent |= 1 << lane;
            }
        }
    }
}

#[inline(always)]
fn one<S: Simd>(
    simd: S,
    stack: &mut Vec<Board>,
    puzzle: &Board,
    listen: &mut dyn FnMut(News<'_>) -> ControlFlow<()>,
) -> u64 {
    let (mut lanes, mut busy, mut guesses): (_, LaneSet, u64) = (Lanes::new(simd), 0, 0);
    stack.clear();
    stack.push(*puzzle);
    loop {
        for lane in members(!busy & ((1 << LANES) - 1)) {
            let Some(board) = stack.pop() else { break };
            lanes.write(lane, &board);
            busy |= 1 << lane;
        }
        if busy == 0 {
            return guesses;
        }
        let swept = lanes.sweep(simd);
        for lane in members(swept.solved & busy) {
            if listen(News::Solution(&digits(&lanes, lane))).is_break() {
                return guesses;
            }
        }
        for lane in members(swept.stalled & busy) {
            split(simd, &mut lanes, lane, stack, true);
            guesses += 1;
            if guesses % GUESSES_PER_REPORT == 0 && listen(News::Busy(guesses)).is_break() {
                return guesses;
            }
        }
        busy &= !(swept.failed | swept.solved);
    }
}

/// Makes a guess in a lane, and stacks the board in which that guess is wrong.
#[inline(always)]
fn split<S: Simd>(
    simd: S,
    lanes: &mut Lanes<S>,
    lane: usize,
    stack: &mut Vec<Board>,
    with_care: bool,
) {
    stack.push([0; 81]);
    if let Some(board) = stack.last_mut() {
        lanes.read(lane, board);
        let hasty = if with_care { None } else { guess::first_pair(simd, board) };
        let cell = match hasty {
            Some(cell) => cell,
            None => guess::best(simd, board),
        };
        debug_assert!(board[cell].count_ones() > 1, "a guess needs a choice");
        let digit = board[cell] & board[cell].wrapping_neg();
        board[cell] &= !digit;
        lanes.set(lane, cell, digit);
    }
}

#[inline(always)]
fn digits<S: Simd>(lanes: &Lanes<S>, lane: usize) -> [u8; 81] {
    let (mut board, mut digits) = ([0; 81], [0; 81]);
    lanes.read(lane, &mut board);
    debug_assert!(board.iter().all(|digits| digits.is_power_of_two()), "a solution is full");
    for cell in 0..81 {
        digits[cell] = board[cell].trailing_zeros() as u8 + 1;
    }
    digits
}

#[inline(always)]
fn members(mut lanes: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % LANES)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}
