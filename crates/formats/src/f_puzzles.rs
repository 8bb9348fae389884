//! The names that f-puzzles gives to things, for reading and writing them.

use quadrille_sudoku::{Cell, Direction, Matter, Rule};

/// The keys that are true or false.
pub(crate) const SWITCHES: &[(&str, Rule)] = &[
    ("diagonal+", Rule::RisingDiagonal),
    ("diagonal-", Rule::FallingDiagonal),
    ("antiknight", Rule::AntiKnight),
    ("antiking", Rule::AntiKing),
    ("disjointgroups", Rule::DisjointGroups),
    ("nonconsecutive", Rule::NonConsecutive),
];

/// The directions of a little killer.
pub(crate) const DIAGONALS: &[(&str, Direction)] = &[
    ("DR", Direction::DownRight),
    ("DL", Direction::DownLeft),
    ("UR", Direction::UpRight),
    ("UL", Direction::UpLeft),
];

/// The keys of drawings.
pub(crate) const DRAWINGS: &[&str] = &["line", "circle", "rectangle", "text", "cage"];

/// The keys that state no rule, and are kept for whoever opens the puzzle next.
#[rustfmt::skip]
pub(crate) const KEPT: &[&str] = &[
    "successMessage", "disabledlogic", "highlightConflicts", "truecandidatesoptions", "fogofwar",
    "foglight", "metadata",
];

/// The same within a cell: the setter's colours. Each is kept as a list with a value for every cell.
pub(crate) const COLOURS: &[&str] = &["c", "cArray"];

/// Marks a cage that stands for a small extra region, to which SudokuPad would give a sum.
pub(crate) const EXTRA_REGION: &str = "Extra Region";

/// The key under which we write, as in our own JSON, the rules that the format has no key for.
pub(crate) const OWN_RULES: &str = "quadrille";

/// The name of the place in the margin from which a clue looks at this cell.
pub(crate) fn margin_name(first: Cell, direction: Direction) -> String {
    let (down, right) = direction.step();
    format!("R{}C{}", first.row as isize + 1 - down, first.column as isize + 1 - right)
}

/// The rules in words, a sentence for each kind. SudokuPad shows a player no other account of them.
pub(crate) fn statements<'a>(
    rules: impl Iterator<Item = &'a Rule> + Clone,
    size: usize,
    has_marks: bool,
) -> Vec<String> {
    let is_jigsaw = rules.clone().any(|rule| matches!(rule, Rule::Jigsaw { .. }));
    let mut statements = vec![
        match is_jigsaw {
            true => "Each row and each column holds every value once.",
            false => "Each row, column and box holds every value once.",
        }
        .to_owned(),
    ];
    for rule in rules {
        let statement = match rule {
            Rule::ExtraRegion { cells } if cells.len() < size => {
                "No value repeats in a cage.".into()
            }
            Rule::Windoku => Rule::ExtraRegion { cells: Vec::new() }.statement(),
            _ => rule.statement(),
        };
        if !statements.contains(&statement) {
            statements.push(statement);
        }
    }
    if has_marks {
        statements.push("A cell that starts with pencil marks holds one of them.".into());
    }
    statements
}

/// Whether the format has a place for a piece of matter.
pub(crate) fn can_hold(matter: &Matter) -> bool {
    match matter {
        Matter::Text(_) => true,
        Matter::Field { field, .. } => DRAWINGS.contains(&&**field),
    }
}
