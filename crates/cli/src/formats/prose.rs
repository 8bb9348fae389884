//! Tells borders, comments and words from cells.

use quadrille_sudoku::Symbols;

use super::MAX_SIZE;
use super::alphabet::{is_blank, is_blank_mark};

/// Whether a line can only be part of a frame.
pub(super) fn is_border(text: &str) -> bool {
    let drawn = |c: char| matches!(c, '─'..='╿' | '=' | '~');
    let plain = |c: char| "-+|*:.'#_ \t".contains(c);
    let corners = text.contains("--") && text.contains(['+', '.', ':', '\'', '*', '#']);
    let table = text.contains("--") && text.matches('|').count() > 4;
    text.chars().all(|c| drawn(c) || plain(c)) && (corners || table || text.contains(drawn))
}

/// Whether a line or a token starts a comment.
pub(super) fn is_comment(text: &str) -> bool {
    let text = text.trim_start().trim_start_matches('"');
    // `#` alone in place of a first cell does not hide the row.
    let damaged = matches!(text.trim_end().len(), 9 | 81)
        && text.trim_end().bytes().skip(1).all(|b| b == b'.' || b.is_ascii_digit());
    (text.starts_with(['#', '%']) && !damaged) || text.starts_with("//")
}

/// Whether a token is prose, and not a cell, a run of cells or some pencil marks.
pub(super) fn is_word(token: &str, symbols: Option<&Symbols>) -> bool {
    let declared = |token: &str| symbols.is_some_and(|symbols| symbols.value(token).is_some());
    let bare = token.trim_start_matches(['\'', '<']).trim_end_matches('>');
    if is_blank(token) || declared(token) || declared(bare) || token.split('/').all(declared) {
        return false;
    }
    let length = token.chars().count();
    let plain =
        |c: char| c.is_ascii_digit() || is_blank_mark(c) || declared(c.encode_utf8(&mut [0; 4]));
    let odd = token.chars().filter(|&c| !plain(c) && c != ' ').count();
    if odd == 0 {
        return false;
    } else if is_comment(token) {
        return true;
    }
    let singles = token.split('/').all(|part| part.chars().count() == 1);
    if singles || (length > MAX_SIZE && 2 * odd < length) {
        return false;
    }
    let letters = || token.chars().filter(|&c| c.is_alphabetic() && !plain(c));
    let prose =
        letters().any(char::is_uppercase) && letters().filter(|c| c.is_lowercase()).count() > 1;
    let repeats =
        || letters().enumerate().filter(|&(at, c)| letters().take(at).any(|d| c == d)).count();
    let phrase = (token.contains(' ') && 2 * odd > length)
        || (length <= MAX_SIZE && token.contains(char::is_lowercase) && repeats() > 2);
    if prose || phrase || (length > 2 && token.contains(['=', ':'])) {
        return true;
    }
    // A run of n cells draws on the first n letters; a box's worth of them, on more.
    let group = length <= 6 && token.contains('.') && !token.contains(char::is_lowercase);
    let reach = if group { 26 } else { length.clamp(7, 26) as u32 };
    let beyond =
        letters().filter(|c| (c.to_ascii_uppercase() as u32) >= 'A' as u32 + reach).count();
    beyond > 1 || (beyond == 1 && letters().count() == length)
}
