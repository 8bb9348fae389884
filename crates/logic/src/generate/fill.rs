//! A random full grid, with no search.
//!
//! A *band* is a row of boxes. For each band in turn, every box deals its digits among its
//! columns, giving none to a column that has had it. Then each row of the band takes one digit from
//! every column's hand, all different. Both choices are perfect matchings in a regular bipartite
//! graph, which by Kőnig's theorem always has one, and is regular again once that is taken out. So
//! nothing is ever undone, and any grid can come out, though not all are equally likely.

use quadrille_sudoku::Shape;

use super::random::Random;
use crate::bits::{below, rest};
use crate::layout::MAX_SIZE;

/// The values of a full grid, row by row.
pub(crate) fn fill(shape: Shape, random: &mut Random) -> Vec<u8> {
    let (size, height, width) = (shape.size(), shape.box_height(), shape.box_width());
    let mut values = Vec::with_capacity(size * size);
    let mut unused = [below(size); MAX_SIZE];
    for _band in 0..width {
        let mut hands = [0; MAX_SIZE];
        for left in (0..size).step_by(width) {
            let columns = || (left..left + width).cycle().take(size);
            let mut choices = [0; MAX_SIZE];
            choices.iter_mut().zip(columns()).for_each(|(slot, column)| *slot = unused[column]);
            for (digit, column) in matching(&choices[..size], random).into_iter().zip(columns()) {
                hands[column] |= 1 << digit;
                unused[column] &= !(1 << digit);
            }
        }
        for _row in 0..height {
            let digits = matching(&hands[..size], random);
            for (hand, digit) in hands[..size].iter_mut().zip(digits) {
                *hand &= !(1 << digit);
                values.push(digit + 1);
            }
        }
    }
    values
}

/// Gives each slot a different digit from among its choices.
fn matching(choices: &[u64], random: &mut Random) -> [u8; MAX_SIZE] {
    let free = below(choices.len());
    let mut state = Matching { choices, free, digits: [0; MAX_SIZE], owners: [0; MAX_SIZE] };
    for slot in 0..choices.len() {
        let matched = state.augment(slot, &mut 0, random);
        debug_assert!(matched, "a regular bipartite graph has a perfect matching");
    }
    state.digits
}

struct Matching<'a> {
    choices: &'a [u64],
    free: u64,
    /// By slot, its digit; and by digit, its slot.
    digits: [u8; MAX_SIZE],
    owners: [u8; MAX_SIZE],
}

impl Matching<'_> {
    /// Finds the slot a free digit, or else takes one whose owner can find another.
    fn augment(&mut self, slot: usize, tried: &mut u64, random: &mut Random) -> bool {
        let free = self.choices[slot] & self.free;
        let digit = loop {
            if free != 0 {
                break if rest(free) == 0 { free.ilog2() as usize } else { random.member(free) };
            }
            let untried = self.choices[slot] & !*tried;
            if untried == 0 {
                return false;
            }
            let digit = random.member(untried);
            *tried |= 1 << digit;
            if self.augment(self.owners[digit].into(), tried, random) {
                break digit;
            }
        };
        self.free &= !(1 << digit);
        (self.digits[slot], self.owners[digit]) = (digit as u8, slot as u8);
        true
    }
}
