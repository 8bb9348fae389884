//! The fast lane for files of plain 9×9 lines, where the kernel is so quick that parsing and
//! printing would otherwise take most of the time. It writes just what the general path would.

use std::fmt::Write;

use quadrille::formats::NineLines;
use quadrille_sudoku::{Engine, batch};

use crate::pipeline::Sheet;
use crate::report::Outcome;
use crate::search::NO_PLAIN_REASON;
use crate::terminal::Level;

/// Solves the lines, and leaves to `general` those that need a message of their own.
pub(super) fn solve(
    lines: &NineLines,
    file: &str,
    sheet: &mut Sheet,
    mut general: impl FnMut(usize, &mut Sheet),
) {
    let puzzles = lines.values();
    let mut text = Vec::with_capacity(82 * puzzles.len());
    let (mut unique, mut multiple, mut unsolvable) = (0, 0, 0);
    let note = Level::Note.line(format_args!("{file}, line "));
    batch::solve(&puzzles, |at, solutions| match solutions {
        [only] if *only != puzzles[at] => {
            push_digits(&mut text, only, b'\n');
            unique += 1;
        }
        [first, second] => {
            text.extend_from_slice(&lines.text(at));
            for part in ["\t", Outcome::Multiple.words(), "\t"] {
                text.extend_from_slice(part.as_bytes());
            }
            push_digits(&mut text, first, b'\t');
            push_digits(&mut text, second, b'\n');
            multiple += 1;
        }
        [] if !has_plain_fault(&puzzles[at]) => {
            text.extend_from_slice(&lines.text(at));
            for part in ["\t", Outcome::Unsolvable.words(), "\n"] {
                text.extend_from_slice(part.as_bytes());
            }
            sheet.messages += note.trim_end_matches('\n');
            let _ = write!(sheet.messages, "{}", lines.line(at));
            sheet.messages.extend([": ", NO_PLAIN_REASON, "\n"]);
            unsolvable += 1;
        }
        _ => {
            flush(&mut text, sheet);
            general(at, sheet);
        }
    });
    flush(&mut text, sheet);
    sheet.record(Outcome::Unique, unique);
    sheet.record(Outcome::Multiple, multiple);
    sheet.record(Outcome::Unsolvable, unsolvable);
    sheet.totals.add_steps(Engine::Bits.name(), None);
}

/// Whether a clue is repeated, or the clues leave some blank no digit.
///
/// Three neighbours share a word, 16 bits each: one of the low nine for a digit, or the tenth for
/// a blank.
fn has_plain_fault(values: &[u8; 81]) -> bool {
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

fn push_digits(text: &mut Vec<u8>, values: &[u8; 81], end: u8) {
    let mut line = [end; 82];
    line.iter_mut().zip(values).for_each(|(byte, value)| *byte = value | b'0');
    text.extend_from_slice(&line);
}

fn flush(text: &mut Vec<u8>, sheet: &mut Sheet) {
    sheet.text.push_str(str::from_utf8(text).expect("the lane writes only ASCII"));
    text.clear();
}
