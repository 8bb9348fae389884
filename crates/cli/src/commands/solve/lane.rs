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
fn has_plain_fault(values: &[u8; 81]) -> bool {
    let (mut rows, mut columns, mut boxes) = ([0u16; 9], [0u16; 9], [0u16; 9]);
    let mut blanks = [0u16; 9];
    for (row, values) in values.as_chunks::<9>().0.iter().enumerate() {
        blanks[row] = values.iter().rfold(0, |set, &value| set << 1 | u16::from(value == 0));
        let mut clues = !blanks[row] & 0x1ff;
        while clues != 0 {
            let column = clues.trailing_zeros() as usize;
            let (digit, r#box) = (1 << (values[column] - 1), row / 3 * 3 + column / 3);
            if (rows[row] | columns[column] | boxes[r#box]) & digit != 0 {
                return true;
            }
            (rows[row], columns[column], boxes[r#box]) =
                (rows[row] | digit, columns[column] | digit, boxes[r#box] | digit);
            clues &= clues - 1;
        }
    }
    (0..9).any(|row| {
        let sees_all =
            |column: usize| rows[row] | columns[column] | boxes[row / 3 * 3 + column / 3] == 0x1ff;
        (0..9).any(|column| sees_all(column) && blanks[row] >> column & 1 == 1)
    })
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
