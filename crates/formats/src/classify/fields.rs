//! Whole puzzles on a line, perhaps among other fields.

use quadrille_sudoku::Symbols;

use super::prose::{is_comment, is_word};
use super::row::{Layout, Row};
use crate::alphabet::{is_blank_mark, size_of_grid};
use crate::passage::Token;

/// The puzzles among the long fields of a line, of the right length or not. Each has the other
/// fields as its tag. With `answers`, a solution is taken in its puzzle's place.
pub(super) fn puzzles(row: &Row, symbols: Option<&Symbols>, answers: bool) -> Vec<Row> {
    let line = &row.line;
    let packed = |cells: Vec<Token>, tag| Row { cells, tag, ..Row::empty(line) };
    if line.text.len() < 12 || is_comment(&line.text) {
        return vec![];
    } else if let Some(cells) = undivided(row) {
        return vec![packed(cells, vec![])];
    } else if row.layout != Layout::Packed
        && row.width() >= 16
        && !row.is_prose
        && row.cells.iter().all(|cell| cell.text().len() < 40)
    {
        return vec![];
    }
    let declared = |c: char| symbols.is_some_and(|s| s.value(c.encode_utf8(&mut [0; 4])).is_some());
    let separates = |c: char| c.is_whitespace() || (",;:|=\"'`[]()".contains(c) && !declared(c));
    let all: Vec<&str> =
        line.text.split(separates).filter(|field| !field.is_empty()).take(200).collect();
    let mut long: Vec<&str> =
        all.iter().copied().filter(|field| is_cells(field, symbols)).collect();

    // If one field has just the right length, another is a damaged puzzle only if it nearly has, or
    // stands before its solution. The rest are identifiers.
    let length = |field: &str| field.chars().count();
    let exact = long.iter().map(|field| length(field)).filter(|&n| size_of_grid(n).is_some()).max();
    let is_torn = |field: &str| {
        field.bytes().all(|b| b == b'.' || b.is_ascii_digit()) && 3 * blanks(field) > field.len()
    };
    let only_solutions =
        long.iter().all(|field| Some(length(field)) != exact || !has_blanks(field));
    long.retain(|field| {
        exact.is_none_or(|exact| length(field).abs_diff(exact) <= exact / 8)
            || (only_solutions && is_torn(field))
    });
    // Long fields that together make one packed row or puzzle are only its groups.
    let is_whole = row.layout == Layout::Packed && row.tag.is_empty() && long.len() > 1;
    let is_grouped = is_whole
        && !row.bars.is_empty()
        && long.iter().all(|field| has_blanks(field))
        && row.width() <= 36;
    if is_grouped
        || (exact.is_none()
            && row.layout == Layout::Packed
            && (row.width() == 81 || row.width() <= 36))
    {
        return vec![];
    }

    let mut wanted: Vec<&str> = Vec::new();
    for field in long.iter().copied().filter(|field| has_blanks(field) != answers) {
        // A later stage of the same puzzle is not another puzzle.
        let is_new = |earlier: &&str| {
            !answers && exact > Some(36) && length(field) > 40 && !extends(field, earlier)
        };
        if wanted.iter().all(is_new) {
            wanted.push(field);
        }
    }
    if wanted.is_empty() {
        wanted.extend(long.first());
    }
    let is_wanted = |field: &str| wanted.iter().any(|each| each.as_ptr() == field.as_ptr());
    let tag = all.iter().filter(|field| !is_wanted(field)).map(|field| Token::new(line, field));
    let tag: Vec<_> = tag.collect();
    wanted
        .iter()
        .map(|field| packed(Token::new(line, field).unpacked().collect(), tag.clone()))
        .collect()
}

/// The cells of a 9×9 line whose blanks would pass for separators, or which has separators
/// between its rows.
fn undivided(row: &Row) -> Option<Vec<Token>> {
    let (line, text) = (&row.line, row.line.text.trim());
    let is_clue = |c: char| matches!(c, '1'..='9');
    let has_one_mark = |text: &str| {
        let mut marks = text.chars().filter(|&c| !is_clue(c));
        let mark = marks.next().filter(|mark| !",;\t".contains(*mark));
        let has_neighbours =
            text.as_bytes().windows(2).any(|pair| pair[0] == pair[1] && !is_clue(pair[0].into()));
        text.len() == 81
            && mark.is_some()
            && marks.all(|c| Some(c) == mark)
            && has_neighbours
            && text.contains(is_clue)
    };
    let first = text.split_whitespace().next()?;
    let is_spaced_out =
        |text: &str| text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit));
    if has_one_mark(first) && first.contains([':', '=', '|', '#', '\'', '`']) {
        return Some(Token::new(line, first).unpacked().collect());
    } else if has_one_mark(&line.text)
        && line.text.contains(' ')
        && is_spaced_out(text)
        && text.matches(' ').count() > 40
    {
        let whole = Token::new(line, &line.text);
        return Some(
            whole
                .unpacked()
                .map(|cell| if cell.text() == " " { cell.spelled(".") } else { cell })
                .collect(),
        );
    }
    let rows: Vec<&str> =
        text.trim_end_matches([',', ';']).split([',', ';', '/']).take(10).map(str::trim).collect();
    let is_row =
        |row: &&str| row.len() == 9 && row.bytes().all(|b| b == b'.' || b.is_ascii_digit());
    // Where every digit stands in its own place, these are the pencil marks of one row.
    let is_marks = |row: &&str| row.bytes().zip(b'1'..).all(|(b, own)| b == own || b <= b'0');
    let cells = |row: &&str| Token::new(line, row).unpacked().collect::<Vec<_>>();
    (rows.len() == 9 && rows.iter().all(is_row) && !rows.iter().all(is_marks))
        .then(|| rows.iter().flat_map(cells).collect())
}

/// Whether a field is long enough to be a puzzle, and made of cells.
fn is_cells(field: &str, symbols: Option<&Symbols>) -> bool {
    let is_rule = field.chars().all(|c| "-_*+~#".contains(c) || ('─'..='╿').contains(&c));
    let is_marks_or_path = field.contains('<') || field.matches('/').count() > 1;
    field.len() >= 12 && !is_rule && !is_marks_or_path && !is_word(field, symbols)
}

fn is_blank(c: char) -> bool {
    c == '0' || is_blank_mark(c)
}

fn blanks(field: &str) -> usize {
    field.chars().filter(|&c| is_blank(c)).count()
}

/// In a large grid `0` and `X` may be symbols, so a few of them are no sign of a puzzle.
fn has_blanks(field: &str) -> bool {
    let length = field.chars().count();
    blanks(field) > if length > 90 { length.isqrt() } else { 0 }
}

/// Whether one field keeps all the clues of another, or is a map of regions numbered from 0.
fn extends(later: &str, earlier: &str) -> bool {
    let is_map = later.matches('0').count().pow(2) == later.len() && !later.contains('.');
    is_map || earlier.chars().zip(later.chars()).all(|(clue, cell)| is_blank(clue) || clue == cell)
}
