//! The disguises that keep a variant's rules.

use quadrille_sudoku::{Puzzle, Rule};

use super::disguise;

/// Whether turning or reflecting the grid leaves a rule as it is.
fn is_isotropic(rule: &Rule) -> bool {
    Rule::PLAIN.contains(rule) && !matches!(rule, Rule::FallingDiagonal | Rule::RisingDiagonal)
}

/// Whether a rule asks only which cells are alike, and never what their values are.
fn ignores_values(rule: &Rule) -> bool {
    use Rule::*;
    matches!(rule, Jigsaw { .. } | ExtraRegion { .. } | Cage { sum: None, .. } | Palindrome { .. })
        || matches!(rule, Diagonal | FallingDiagonal | RisingDiagonal | Windoku)
        || matches!(rule, DisjointGroups | AntiKnight | AntiKing)
}

/// The puzzle in each of the eight positions that its rules allow, with its values labelled as
/// they first appear if the rules allow that too.
pub(super) fn disguises(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let (shape, size, rules) = (puzzle.shape(), puzzle.shape().size(), puzzle.rules());
    let positions = match rules.iter().all(is_isotropic) {
        true if shape.box_height() == shape.box_width() => 8,
        true => 4,
        false => 1,
    };
    let may_relabel = rules.iter().all(ignores_values) && !puzzle.has_marks();
    (0..positions).map(move |position| {
        let source = |row: usize, column: usize| {
            let flip = |bit: u8, line| if position & bit == 0 { line } else { size - 1 - line };
            let (row, column) = (flip(1, row), flip(2, column));
            if position & 4 == 0 { row * size + column } else { column * size + row }
        };
        let mut labels = vec![0];
        let moved =
            (0..size * size).filter(|_| may_relabel).map(|cell| source(cell / size, cell % size));
        for value in moved.map(|cell| puzzle.clues().values()[cell]).chain(1..=size as u8) {
            if !labels.contains(&value) {
                labels.push(value);
            }
        }
        let label = |value| labels.iter().position(|&old| old == value).unwrap_or(0) as u8;
        disguise(puzzle, shape, source, label).with_rules(rules.to_vec()).expect("they fit already")
    })
}
