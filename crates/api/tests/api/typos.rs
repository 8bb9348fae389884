//! A puzzle with one mistyped clue.

use quadrille_api::{Check, Operation, Outcome, Workspace};
use quadrille_logic::{Generator, Recipe};
use quadrille_sudoku::{Limits, Puzzle, Shape};
use serde_json::json;

#[test]
fn the_clue_that_was_meant_is_among_the_corrections() {
    let (limits, mut workspace, mut unsolvable) = (Limits::new(), Workspace::default(), 0);
    let mut generator = Generator::new(Recipe::new(Shape::NINE)).unwrap();
    for index in 0..10 {
        let mut clues = generator.generate(1, index, &limits).unwrap().clues;
        let cell = (7 * index as usize..).find(|&cell| clues.get(cell).is_some()).unwrap();
        let meant = clues.get(cell).unwrap();
        clues.set(cell, Some(meant % 9 + 1));
        let record = Check { explain: true }.on(&Puzzle::new(clues), &mut workspace, &limits);
        if record.verdict == Some(Outcome::Unsolvable) {
            unsolvable += 1;
            let wanted = json!({"cell": Shape::NINE.cell_name(cell), "symbol": meant.to_string()});
            assert!(json!(record.detail)["corrections"].as_array().unwrap().contains(&wanted));
            assert!(record.detail.findings.details[0].starts_with("One clue may be mistyped"));
        }
    }
    assert!(unsolvable >= 5);
}
