//! The kinds of item that a classic Sudoku does not have, in a beginner's words.

use quadrille_dlx::{ItemId, Matrix};

/// How often a solution covers an item.
pub(crate) fn times(matrix: &Matrix, item: ItemId) -> String {
    if !matrix.is_primary(item) && matrix.has_colours() {
        return "at most once, or in one colour".into();
    }
    let range = if matrix.is_primary(item) { matrix.multiplicity(item) } else { 0..=1 };
    match range.into_inner() {
        (1, 1) => "exactly once".into(),
        (0, 1) => "at most once".into(),
        (least, most) if least == most => format!("exactly {most} times"),
        (0, most) => format!("at most {most} times"),
        (least, most) => format!("{least} to {most} times"),
    }
}

/// A note on each such kind in a matrix, with an example that is called by its `name`.
/// `rule_item` is an item of [`Family::Rule`](crate::Family::Rule), if there is one.
pub(crate) fn notes<'a>(
    matrix: &Matrix,
    name: impl Fn(usize) -> &'a str,
    rule_item: Option<usize>,
) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(item) = matrix.primary_items().find(|&item| matrix.multiplicity(item) != (1..=1)) {
        let (name, times) = (name(item.index()), times(matrix, item));
        notes.push(format!(
            "An item's multiplicity says how many of the chosen options must cover it: {name} is \
             to be covered {times}."
        ));
    }
    if matrix.primary_count() < matrix.item_count() {
        let name = name(matrix.primary_count());
        notes.push(format!(
            "A secondary item, such as {name}, may be left uncovered. The search never chooses \
             it: it is there to keep two options that have it from both being chosen."
        ));
    }
    if matrix.has_colours() {
        notes.push(
            "Options that give a secondary item the same colour, after a colon, may share it."
                .into(),
        );
    }
    if let Some(item) = rule_item {
        notes.push(format!(
            "Rule items, such as {}, make a cage or a line agree with the grid. They come \
             in pairs, + and ?, one pair for each statement of the kind \"this cell is 3\". If it is \
             true, writing the 3 covers +, and a way to fill the cage with that 3 covers ?. If it \
             is false, the option marked ! covers both.",
            name(item)
        ));
    }
    notes
}
