//! Which values of a JSON document are puzzles, and what their cells hold.

use serde_json::{Value, json};

use crate::common::{assert_none, assert_refused, misreading, only, puzzle};

const A: &str = ".4.22...1.2..231";
const B: &str = "132..2.1...22.4.";
const FULL: &str = "3412214313244231";

/// The rows of `A`, with each cell written from its value, which is 0 for a blank.
fn cells(write: impl Fn(u8) -> Value) -> Value {
    let values = Vec::from_iter(puzzle(A).clues().values().iter().map(|&value| write(value)));
    json!(Vec::from_iter(values.chunks(4)))
}

#[test]
fn puzzles_are_told_from_solutions_and_other_data() {
    let others = json!({
        "created": "2026-03-14T09:30",
        "version": "1.2.3.4-rc1",
        "scores": [12, 40, 7, 19, 33],
        "moves": [[1, 2], [3, 4], [5, 6], [7, 8]],
        "players": [{"level": 1}, {"level": 2}, {"level": 3}, {"level": 4}],
        "cursor": [{"row": 1, "col": 2, "value": 3}],
    });
    let many = Vec::from_iter([A, B].repeat(2).into_iter().map(|it| json!({"puzzle": it})));
    let cases = [
        (json!({"meta": others, "game": {"puzzle": A}}), &[A][..]),
        (json!({"first": A, "done": FULL}), &[A]),
        (json!({"done": FULL}), &[FULL]),
        (json!({"a": A, "b": B, "c": FULL}), &[A, B]),
        (json!([A, FULL]), &[A, FULL]),
        (json!({"a": B, "more": many}), &[B, A, B, A, B]),
        (json!({"size": 4, "grid": cells(|value| json!({"value": value}))}), &[A]),
    ];
    assert_none(cases.iter().filter_map(|(document, lines)| {
        let expected = Vec::from_iter(lines.iter().map(|line| Some(puzzle(line))));
        misreading(&document.to_string(), &expected)
    }));
}

#[test]
fn another_grid_beside_the_puzzle_is_unread_unless_it_is_a_stage_of_it() {
    let unread =
        |key: &str, grid| puzzle(&json!({"puzzle": A, key: grid}).to_string()).unread().len();
    assert_eq!([unread("overlay", B), unread("board", B)], [1, 1]);
    for (key, grid) in [("overlay", FULL), ("state", B), ("board", A), ("level", "easy")] {
        assert_eq!(unread(key, grid), 0, "{key}");
    }
}

#[test]
fn a_cell_is_a_number_a_string_or_an_object() {
    let or = |blank: Value| cells(|value| if value > 0 { json!(value) } else { blank.clone() });
    let ipuz = |empty: Value| json!({"kind": ["http://ipuz.org/sudoku#1"], "empty": empty, "puzzle": or(empty.clone())});
    let wide = |value| char::from_u32(0xFF10 + u32::from(value));
    let documents = [
        or(json!({})),
        or(json!({"row": 1, "col": 1})),
        or(json!({"value": null, "index": 3})),
        cells(|value| json!({"digit": value, "notes": [1, 2, 3], "style": {"bold": true}})),
        cells(|value| json!(wide(value))),
        ipuz(json!("#")),
        ipuz(json!(9)),
        json!(["- 4 - 2\n2 - - -\n1 - 2 -\n- 2 3 1"]),
    ];
    assert_none(documents.iter().filter_map(|it| misreading(&it.to_string(), &[Some(puzzle(A))])));
    let dashes = json!({"puzzle": "- 4 - 2\n- - - -\n1 - 2 -\n- 2 3 1"});
    assert_eq!(puzzle(&dashes.to_string()), puzzle(".4.2....1.2..231"));
}

#[test]
fn what_is_meant_as_a_grid_and_is_none_is_a_fault() {
    let refusals = [
        (json!({"puzzle": &A[..13]}), "found 13 cells"),
        (json!({"puzzle": "0402200010200"}), "found 13 cells"),
        (json!({"a": "1".repeat(70)}), "found 70 cells"),
        (json!({"a": vec![0; 80]}), "found 80 cells"),
        (json!([[1, 0, 0, 0], [0, 2, 0, 0], [0, 0, 3, 0]]), "ends after 3 rows"),
        (json!([[1, 0, 0, 0, 0], [0, 2, 0, 0], [0, 0, 3, 0], [0, 0, 0, 0]]), "found 5"),
        (cells(|value| json!({"mystery": value})), "is not one of the symbols"),
        (json!({"verdict": "bad"}), "this record is of a bad puzzle"),
    ];
    assert_refused(&refusals.map(|(document, words)| (document.to_string(), words)));
}

#[test]
fn a_record_has_its_own_text_only_if_that_means_the_same_alone() {
    let record = json!({"puzzle": A});
    let text = |document: Value| only(&document.to_string()).text();
    assert_eq!(text(json!([record])), Some(format!("{record}\n")));
    assert_eq!(text(json!({"symbols": "4321", "all": [record]})), None);
    assert_eq!(text(json!([A])), None);
}
