//! The reasons for Unsolvable that take no search.

use quadrille_sudoku::Puzzle;
use quadrille_sudoku::explain::breaches;

use crate::wording::{Broken, Repeated};

/// Why a puzzle is unsolvable, where nothing short of a search shows it.
pub const NO_PLAIN_REASON: &str =
    "no clue is repeated, but every way to fill the grid breaks a rule";

/// Why a puzzle has no solution, as far as can be told without searching, and the cell at fault.
pub(crate) fn why_unsolvable(puzzle: &Puzzle) -> (String, Option<usize>) {
    let (shape, clues) = (puzzle.shape(), puzzle.clues());
    if let Some(repeat) = puzzle.repeats(clues).first() {
        let reason = format!("a clue is repeated: {}", Repeated::new(puzzle, repeat).words());
        return (reason, Some(repeat.cells[1]));
    } else if let Some(breach) = breaches(puzzle, clues).first() {
        return (Broken::new(puzzle, breach).words(), breach.cells.last().copied());
    }
    let mut left: Vec<_> = (0..shape.cell_count()).map(|cell| puzzle.marks(cell)).collect();
    for (_, cells) in puzzle.units() {
        let taken = cells.iter().filter_map(|&cell| clues.get(cell)).collect();
        cells.iter().for_each(|&cell| left[cell] -= taken);
    }
    match (0..shape.cell_count()).find(|&cell| clues.get(cell).is_none() && left[cell].is_empty()) {
        Some(cell) => (format!("no symbol is left for {}", shape.cell_name(cell)), Some(cell)),
        None => (NO_PLAIN_REASON.into(), None),
    }
}

/// Whether an unsolvable classic 9×9 has a better reason than [`NO_PLAIN_REASON`]: a clue is
/// repeated, or the clues leave some blank no digit. It is quick enough for large collections.
///
/// It packs three neighbouring cells into one `u64`, with 16 bits for each. Of those, one of the
/// low nine is set for a digit, or the tenth for a blank.
pub fn has_plain_fault(values: &[u8; 81]) -> bool {
    const EACH: u64 = 1 | 1 << 16 | 1 << 32;
    static BITS: [u64; 16] = [512, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
    let union = |word: u64| (word | word >> 16 | word >> 32) & 511;
    let total = |word: u64| (word + (word >> 16) + (word >> 32)) & 0xffff;
    let (mut triads, mut columns, mut boxes) = ([[0; 3]; 9], [0; 3], [[0; 3]; 3]);
    let (mut rows, mut sum) = ([0; 9], 0);
    for (row, values) in values.as_chunks::<9>().0.iter().enumerate() {
        for stack in 0..3 {
            let bit = |at: usize| BITS[usize::from(values[3 * stack + at] % 16)] << (16 * at);
            triads[row][stack] = bit(0) | bit(1) | bit(2);
            let digits = triads[row][stack] & (511 * EACH);
            rows[row] |= digits;
            columns[stack] |= digits;
            boxes[row / 3][stack] |= digits;
            sum += digits;
        }
    }
    // A repeated digit is in the sum twice, but in its unit's set only once.
    let (mut in_units, mut stuck) = (total(columns[0] + columns[1] + columns[2]), 0);
    for set in rows.iter_mut().chain(boxes.as_flattened_mut()) {
        *set = union(*set);
        in_units += *set;
    }
    // Adding 1 to all nine digits carries into the bit for a blank.
    for (row, triads) in triads.iter().enumerate() {
        for stack in 0..3 {
            let seen = ((rows[row] | boxes[row / 3][stack]) * EACH) | columns[stack];
            stuck |= (seen + EACH) & triads[stack];
        }
    }
    in_units != 3 * total(sum) || stuck & (512 * EACH) != 0
}
