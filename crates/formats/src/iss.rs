//! What reading and writing the Interactive Sudoku Solver's notation share.
//!
//! A puzzle is a run of items, such as `.Cage~21~R1C1~R1C2`: a dot, a name, and arguments.

use quadrille_sudoku::{Cell, Direction};

/// The digits of the base 64 in which tables and sets of cells are written.
pub(crate) const DIGITS: &[u8] =
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// The items that may name no cell.
#[rustfmt::skip]
const WITHOUT_CELLS: &[&str] = &[
    "Shape", "Jigsaw", "NoBoxes", "Diagonal", "Windoku", "DisjointSets", "AntiKnight", "AntiKing",
    "AntiConsecutive", "AntiTaxicab", "StrictKropki", "StrictXV", "GlobalEntropy", "GlobalMod", "Or",
    "And", "End", "Replicate", "Sandwich", "XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom",
    "FullRank", "FullRankTies", "DutchFlatmates", "Doppelganger", "ChaosConstruction", "RegionSize",
    "RegionSameValues", "Var",
];

/// Whether a text starts with an item. Rows of cells may start with a dot too.
pub(crate) fn starts_items(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('.').filter(|rest| !rest.starts_with('.')) else {
        return false;
    };
    let mut parts = rest.split(['.', '~']).map(str::trim);
    let name = parts.next().unwrap_or_default();
    // A misspelt item must be refused, and not passed over as a title.
    let is_word = name.bytes().filter(u8::is_ascii_lowercase).count() > 2;
    let is_near = |known: &&str| strsim::jaro_winkler(name, known) > 0.9;
    WITHOUT_CELLS.contains(&name)
        || (is_word && (rest.contains('~') || WITHOUT_CELLS.iter().any(is_near)))
        || (rest.contains('~') && parts.any(|part| part.split('_').next().and_then(cell).is_some()))
}

/// The number, from 0, of a row or column that is written `1` to `9` or `a` to `g`.
pub(crate) fn line_number(digit: u8) -> Option<usize> {
    (char::from(digit).to_digit(17)? as usize).checked_sub(1)
}

pub(crate) fn line_name(number: usize) -> char {
    char::from_digit(number as u32 + 1, 36).unwrap_or('?')
}

pub(crate) fn cell(name: &str) -> Option<Cell> {
    let &[b'R' | b'r', row, b'C' | b'c', column] = name.as_bytes() else { return None };
    Some(Cell::new(line_number(row)?, line_number(column)?))
}

pub(crate) fn cell_name(cell: Cell) -> String {
    format!("R{}C{}", line_name(cell.row), line_name(cell.column))
}

/// A little killer is written as its first cell alone, since the side of the grid that this is on
/// fixes its direction.
pub(crate) fn diagonal_from(first: Cell, size: usize) -> Option<Direction> {
    let last = size - 1;
    match (first.row, first.column) {
        (row, 0) if row < last => Some(Direction::DownRight),
        (0, _) => Some(Direction::DownLeft),
        (row, column) if column == last && row < last => Some(Direction::UpLeft),
        (row, column) if row == last && (1..last).contains(&column) => Some(Direction::UpRight),
        _ => None,
    }
}

pub(crate) fn are_neighbours([a, b]: [Cell; 2]) -> bool {
    a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1
}
