//! Where to guess when the rules stall.
//!
//! Among the cells with the fewest digits, take the one whose digits matter most to its peers
//! (the cells that share a unit with it). On the hardest puzzles that takes half the guesses of
//! taking the first. Where solutions abound it saves none, and the first will do.
//!
//! Here a vector holds sixteen cells of one board, and six vectors cover it.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use crate::nine::Board;
use crate::nine::propagate::without_lowest;

/// What it is worth to take a digit from a peer that has two, three, or more. From two, it
/// settles the peer at once.
const WORTH: [u16; 3] = [4, 2, 1];

/// How many cells are compared. A board with more to offer is nearly solved.
const MOST_COMPARED: usize = 24;

/// The first cell of each vector. The last overlaps its neighbour, so as to stay on the board.
const STARTS: [usize; 6] = [0, 16, 32, 48, 64, 65];

/// For each cell, all ones at each of its peers, once, in the layout of `STARTS`.
static PEERS: [[[u16; 16]; 6]; 81] = {
    let mut peers = [[[0; 16]; 6]; 81];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        let same_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
        if a != b && (a / 9 == b / 9 || a % 9 == b % 9 || same_box) {
            peers[a][b / 16][b - STARTS[b / 16]] = u16::MAX;
        }
        pair += 1;
    }
    peers
};

/// The first cell that has two digits.
#[inline(always)]
pub(crate) fn first_pair<S: Simd>(simd: S, board: &Board) -> Option<usize> {
    for start in STARTS {
        let rest = without_lowest(u16x16::from_slice(simd, &board[start..][..16]));
        let pairs = (rest.simd_ne(0) & without_lowest(rest).simd_eq(0)).to_bitmask();
        if pairs != 0 {
            return Some(start + pairs.trailing_zeros() as usize);
        }
    }
    None
}

/// The best cell of a stalled board. It has two digits or more.
#[inline(always)]
pub(crate) fn best<S: Simd>(simd: S, board: &Board) -> usize {
    let none = u16x16::splat(simd, 0);
    let (mut cells, mut spare, mut worth, mut least) = ([none; 6], [none; 6], [none; 6], !none);
    for part in 0..6 {
        cells[part] = u16x16::from_slice(simd, &board[STARTS[part]..][..16]);
        // Digits beyond two. A settled cell wraps round, and so is never the least.
        spare[part] = cells[part].count_ones() - 2;
        least = least.min(spare[part]);
        let beyond_two = spare[part].simd_eq(1).select(none + WORTH[1], none + WORTH[2]);
        worth[part] = spare[part].simd_eq(0).select(none + WORTH[0], beyond_two);
    }
    let (least, mut contenders) = (least.reduce_min(), 0u128);
    for part in 0..6 {
        contenders |= u128::from(spare[part].simd_eq(least).to_bitmask()) << STARTS[part];
    }

    let mut best = 0;
    for _ in 0..MOST_COMPARED {
        let cell = contenders.trailing_zeros() as usize;
        let Some(peers) = PEERS.get(cell) else { break };
        contenders &= contenders - 1;
        let mut score = none;
        for part in 0..6 {
            let apart = (cells[part] & board[cell]).simd_eq(0);
            score += apart.select(none, worth[part] & u16x16::from_slice(simd, &peers[part]));
        }
        best = best.max(usize::from(score.reduce_sum()) << 8 | cell);
    }
    best & 0xff
}
