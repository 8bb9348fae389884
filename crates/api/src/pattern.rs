//! A layout of clues, for a new puzzle to follow.

use quadrille_formats::{Fault, Options, read_puzzles};
use quadrille_sudoku::Puzzle;

/// Reads a pattern, as a puzzle whose filled cells are where the clues go. The text is any puzzle,
/// or a drawing with `x`, `*` or `#` for a clue and `.`, `-`, `_` or `0` for a blank.
///
/// # Errors
/// It is neither.
pub fn read_pattern(text: &[u8], options: &Options) -> Result<Puzzle, Box<Fault>> {
    let is_drawn = |line: &[u8]| line.iter().all(|byte| b"xX*#.-_0|+,; \t\r\n".contains(byte));
    let is_drawing = (text.split(|&byte| byte == b'\n')).all(|line| {
        is_drawn(line) || line.starts_with(b"# ") || !line.iter().any(u8::is_ascii_digit)
    });
    let mut bytes = text.to_vec();
    for line in bytes.split_mut(|&byte| byte == b'\n').filter(|line| is_drawing && is_drawn(line)) {
        line.iter_mut().filter(|byte| b"xX*#".contains(byte)).for_each(|byte| *byte = b'1');
    }
    let entry = read_puzzles(&bytes, options).next().expect("there is always an entry");
    entry.puzzle
}
