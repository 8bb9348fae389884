//! Tells frames, comments and words from cells.

use quadrille_sudoku::{Shape, Symbols};

use crate::alphabet::{is_blank, is_blank_mark};

/// Whether a line can only be part of a frame, or points at a cell above it.
pub(super) fn is_frame(text: &str, symbols: Option<&Symbols>) -> bool {
    let drawn = |c: char| matches!(c, '─'..='╿' | '=' | '~' | '^');
    let plain = |c: char| "-+|*:.'#_ \t".contains(c);
    let corners = text.contains("--") && text.contains(['+', '.', ':', '\'', '*', '#']);
    let table = text.contains("--") && text.matches('|').count() > 4;
    text.chars().all(|c| drawn(c) || plain(c))
        && (corners || table || text.contains(drawn))
        && !has_symbol(text, symbols)
}

/// Whether any of these characters is part of a declared symbol.
pub(super) fn has_symbol(characters: &str, symbols: Option<&Symbols>) -> bool {
    symbols.is_some_and(|all| all.iter().any(|name| name.contains(|c| characters.contains(c))))
}

/// Whether a line or a token starts a comment.
pub(crate) fn is_comment(text: &str) -> bool {
    let text = text.trim().trim_start_matches('"');
    // A `#` in a row's first cell does not hide the row.
    let is_row = matches!(text.len(), 9 | 81)
        && text.bytes().all(|b| b"#.".contains(&b) || b.is_ascii_digit());
    (text.starts_with(['#', '%']) && !is_row) || text.starts_with("//") || text.starts_with("<!--")
}

/// Whether a line has digits enough to pass for cells, but is a date, a move after a Simple
/// Sudoku grid, or a field of a game that Solo saved.
pub(super) fn is_aside(text: &str) -> bool {
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    let date = text.split([' ', 'T']).next().unwrap_or(text);
    let parts: Vec<_> = date.splitn(4, ['-', '/', '.']).collect();
    let is_date = match parts[..] {
        [year, month, day] | [day, month, year] if year.len() == 4 => {
            let is_year = year.starts_with("20") || (year.starts_with("19") && !date.contains('.'));
            is_year && month.len() < 3 && day.len() < 3 && parts.iter().all(|part| is_number(part))
        }
        _ => false,
    };
    let is_move = text.strip_prefix('I').is_some_and(|rest| rest.len() == 3 && is_number(rest))
        || text.strip_prefix('E').is_some_and(|rest| rest.len() == 5 && is_number(rest));
    let is_saved = text.split_at_checked(8).is_some_and(|(key, rest)| {
        key.starts_with(char::is_uppercase)
            && key.bytes().all(|b| b == b' ' || b.is_ascii_uppercase())
            && rest
                .strip_prefix(':')
                .and_then(|rest| rest.split_once(':'))
                .is_some_and(|(length, _)| is_number(length))
    });
    (is_date && text.len() < 30) || is_move || is_saved
}

/// Whether a token is prose, and not a cell, a run of cells or some pencil marks.
pub(crate) fn is_word(token: &str, symbols: Option<&Symbols>) -> bool {
    let declared = |token: &str| symbols.is_some_and(|symbols| symbols.value(token).is_some());
    let bare = token.trim_start_matches(['\'', '<']).trim_end_matches('>');
    if is_blank(token) || declared(token) || declared(bare) || token.split('/').all(declared) {
        return false;
    }
    let length = token.chars().count();
    let plain =
        |c: char| c.is_ascii_digit() || is_blank_mark(c) || declared(c.encode_utf8(&mut [0; 4]));
    let odd = || token.chars().filter(|&c| !plain(c) && c != ' ');
    let odd_count = odd().count();
    if odd_count == 0 {
        return false;
    } else if is_comment(token) {
        return true;
    }
    let singles = token.split('/').all(|part| part.chars().count() == 1);
    // Digits and one mark of any kind, which may be their blank.
    let one_mark = length > 5 && odd().all(|c| !c.is_alphabetic() && Some(c) == odd().next());
    if singles || one_mark || (length > Shape::MAX_SIZE && 2 * odd_count < length) {
        return false;
    }
    let letters = || token.chars().filter(|&c| c.is_alphabetic() && !plain(c));
    let prose =
        letters().any(char::is_uppercase) && letters().filter(|c| c.is_lowercase()).count() > 1;
    let repeats =
        || letters().enumerate().filter(|&(at, c)| letters().take(at).any(|d| c == d)).count();
    let phrase = (token.contains(' ') && 2 * odd_count > length)
        || (length <= Shape::MAX_SIZE && token.contains(char::is_lowercase) && repeats() > 2);
    if prose || phrase || (length > 2 && token.contains(['=', ':', '\\'])) {
        return true;
    }
    // A row of n cells uses only the first n letters. If it has blanks, it may use any.
    let blanks = token.trim_end_matches('.').matches(['.', '*', '_']).count();
    let is_group = length <= 6 && token.contains('.') && !token.contains(char::is_lowercase);
    let is_holey = length > 3 && 4 * blanks >= length;
    let reach = if is_group || is_holey { 26 } else { length.clamp(7, 26) as u32 };
    let beyond =
        letters().filter(|c| (c.to_ascii_uppercase() as u32) >= 'A' as u32 + reach).count();
    beyond > 1 || (beyond == 1 && letters().count() == length)
}
