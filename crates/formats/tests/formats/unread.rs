//! What may state a rule is applied, refused or kept as unread matter, and goes where its puzzle goes.

use proptest::prelude::*;
use proptest::sample::select;
use quadrille_formats::{Format, Loss, Options, read_puzzles, write_puzzle, write_tagged};
use quadrille_sudoku::{Grid, Puzzle, Rule, Shape};
use serde_json::{Value, json};

use crate::common::{
    NINE, SIXTEEN, assert_none, assert_refused, config, entries, misreading, only, puzzle, rows,
};

const SMALL: &str = ".4.22........231";

#[rustfmt::skip]
const HARMLESS_LINES: &[&str] = &[
    "Puzzle 12 of 100", "# author: Ann Knight", "Monday, by Ann Knight", "Hard, with diagonal symmetry",
    "Symmetry: diagonal", "# Taken from the evening paper, where it stood beside the crossword.",
    "Fill the grid so that every row, column and 3x3 box contains the digits 1 to 9 exactly once.",
    "Rules: normal sudoku rules apply.", "# rules: standard", "No digit may repeat in a row, column or box.",
    "# 0 stands for an empty cell, and each row is on a line", "# speed comparison, 2026",
];

#[rustfmt::skip]
const BINDING_LINES: &[&str] = &[
    "Diagonal puzzle for Monday", "# Cells a knight's move apart differ.", "Digits may repeat in a box.",
    "Normal sudoku rules do not apply.", "Rules: no 5 ever sees another", "Regeln: Nachbarn sind verschieden",
    "Rules:\nThe corners are all alike", "Shaded cells hold even numbers", "# odd: r1c1, r2c2",
    "A1 + A2 = 15", "Rows: 10 0 35 12 7 0 22 9 14", "# box: wide", "# rules: both main diagonals",
    "15 0,0 0,1\n12 0,2 1,2\n17 3,3 3,4 4,4\n9 5,5 5,6",
    "cage 15: (0,0) (0,1)\ncage 12: (0,2) (1,2)\ncage 17: (3,3) (3,4)",
    "0 1 2 0 1 1 0 0\n2 2 0 0 1 0 0 0\n0 0 1 1 0 2 0 0\n1 0 0 0 1 0 0 0",
    "{\"sums\": [[15, 0, 1], [12, 2, 11]]}",
];

fn harmless_fields() -> Vec<(&'static str, Value)> {
    vec![
        ("title", json!("Monday")),
        ("author", json!("Knight")),
        ("difficulty", json!({"score": 4, "name": "killer"})),
        ("rules", json!("Standard Sudoku rules apply.")),
        ("constraints", json!([{"type": "classic", "fields": {}}])),
        ("meta", json!({"created": "2026-03-14", "views": 12})),
        ("tags", json!(["daily", "hard"])),
        ("notes", json!([[1, 2], [3]])),
        ("published", json!(true)),
        ("thermos", json!([])),
    ]
}

fn binding_fields() -> Vec<(&'static str, Value)> {
    vec![
        ("name", json!("Diagonal puzzle for Monday")),
        ("description", json!("Neighbours must not be consecutive.")),
        ("rules", json!("No 5 ever sees another")),
        ("active_rules", json!(["standard", "parity lines"])),
        ("constraints", json!([{"type": "standard", "at": [1, 2]}])),
        ("dots", json!([[[0, 0], [0, 1]]])),
        ("hdots", json!(vec![[0, 1, 1, 0, 2, 2, 0, 0]; 9])),
        ("layout", json!(vec![[1, 1, 1, 2, 2, 2, 3, 3, 3]; 9])),
        ("extra", json!({"r1c1": "odd"})),
        ("meta", json!({"marks2": [[1, 2]]})),
        ("useKnightMove", json!(true)),
        ("visual", json!("[{\"shape\": \"circle\"}]")),
        ("box", json!("wide")),
    ]
}

/// Whether an entry is a puzzle with nothing unread, which can get any verdict.
fn whole(text: &str) -> Vec<Puzzle> {
    let puzzles = entries(text).into_iter().filter_map(|entry| entry.puzzle.ok());
    puzzles.filter(|puzzle| puzzle.unread().is_empty()).collect()
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn foreign_lines_leave_the_same_puzzle_or_no_verdict(
        format in select(Format::ALL),
        harmless in proptest::collection::vec(select(HARMLESS_LINES), 4),
        binding in select(BINDING_LINES),
        is_below: bool,
        gap in select(vec!["", "\n"]),
    ) {
        let own = write_puzzle(&puzzle(NINE), format).unwrap();
        let text = format!("{}\n{}\n{gap}{own}{gap}{}\n{}\n", harmless[0], harmless[1], harmless[2], harmless[3]);
        prop_assert_eq!(misreading(&text, &[Some(puzzle(NINE))]), None);

        // A declaration is about what is below it, unless that has its own.
        prop_assume!(format != Format::Json || !binding.starts_with("# box"));
        let text = match is_below && !binding.starts_with("# box") {
            true => format!("{}\n{own}{gap}{binding}\n", harmless[0]),
            false => format!("{}\n{binding}\n{gap}{own}", harmless[0]),
        };
        prop_assert_eq!((entries(&text).len(), whole(&text)), (1, vec![]), "\n{}", text);
    }

    #[test]
    fn foreign_fields_leave_the_same_puzzle_or_no_verdict(
        harmless in proptest::collection::vec(select(harmless_fields()), 3),
        binding in select(binding_fields()),
        nesting in 0..4,
    ) {
        let line = rows(NINE, ".", "", "{}");
        let mut document = match nesting {
            0 => json!({"puzzle": line}),
            1 => json!({"game": {"grid": line}}),
            2 => json!({"puzzles": [{"id": 1, "board": line}]}),
            _ => json!({"start": line}),
        };
        for (key, value) in harmless {
            document[key] = value;
        }
        prop_assert_eq!(misreading(&document.to_string(), &[Some(puzzle(NINE))]), None);
        document[binding.0] = binding.1;
        let text = format!("{document:#}");
        prop_assert_eq!((entries(&text).len(), whole(&text)), (1, vec![]), "\n{}", document);
    }
}

#[test]
fn a_remark_reaches_the_puzzles_that_it_may_be_about() {
    let grid = write_puzzle(&puzzle(SMALL), Format::Sdk).unwrap();
    let line = rows(NINE, ".", "", "{}") + "\n";
    let rule = "Grey cells are odd.";
    for (text, expected) in [
        (format!("{rule}\nFirst\n{grid}\nSecond\n{grid}"), &[true, true][..]),
        (
            format!("A diagonal one for Monday\n{grid}\n{grid}\nTuesday\n{grid}"),
            &[true, true, false],
        ),
        (format!("# name: A diagonal one\n{grid}\n{grid}"), &[true, false]),
        (format!("{grid}\nA diagonal one for Monday\n{grid}"), &[false, true]),
        (format!("{grid}# unread: {rule}\n\n{grid}"), &[true, false]),
        (format!("{grid}\n{rule}\n\nSecond\n{grid}"), &[true, true]),
        (
            format!(
                "{line}{line}{}\n",
                "000111222".repeat(3) + &"333444555".repeat(3) + &"666777888".repeat(3)
            ),
            &[false, true],
        ),
        (format!("[Puzzle]\n{grid}[State]\n{grid}[Puzzle]\n{grid}[Dots]\n1 2\n"), &[false, true]),
        (format!("{line}{line}{line}\n{rule}\n"), &[false, false, true]),
        (format!("{line}{}\t{rule}\n{line}{line}", line.trim()), &[false, true, false, false]),
    ] {
        let has_unread =
            entries(&text).into_iter().map(|it| !it.puzzle.unwrap().unread().is_empty());
        assert_eq!(Vec::from_iter(has_unread), expected, "\n{text}");
    }
}

#[test]
fn a_guess_does_not_make_another_puzzle() {
    let (nine, line) = (Some(puzzle(NINE)), rows(NINE, ".", "", "{}"));
    let mut signs = 0;
    let placed = line.chars().flat_map(|cell| {
        signs += usize::from(cell != '.');
        [(cell != '.' && signs <= 19).then_some('+'), Some(cell)]
    });
    let texts = [
        String::from_iter(placed.flatten()),
        rows(NINE, " ", "\n", "{}\n"),
        rows(NINE, "0", "\n", "{}\n"),
    ];
    assert_none(texts.iter().filter_map(|text| misreading(text, std::slice::from_ref(&nine))));

    let six = "6 1 2 . . .\n. . . . . .\n. . 1 5 . 6\n4 . 6 1 . .\n. . . . . .\n. . . 4 6 3\n";
    assert_eq!(puzzle(&format!("Part\n3\nNo.\n2\n{six}")), puzzle(six));

    let wide = |(gap, middle): (&str, &str)| {
        let sides = format!("305020706{gap}105470000\n").repeat(6);
        let joined = "938702654837012764800\n".repeat(3);
        [&*sides, &joined, &format!("{middle}087069340{middle}\n").repeat(3), &joined, &sides]
            .concat()
    };
    assert_refused(
        &[("...", "......"), ("000", "000000"), ("", "")].map(|it| (wide(it), "Samurai")),
    );
}

#[test]
fn what_python_and_javascript_write_is_read() {
    let rows = "[\n  [\n   NaN,\n   4,\n   NaN,\n   2\n  ],\n  [2, 0, 0, 0], [0, 0, 0, 0], [0, 2, 3, 1],\n ]";
    assert_eq!(
        puzzle(&format!("{{\n \"title\": \"NaN,]\",\n \"puzzle\": {rows},\n}}\n")),
        puzzle(SMALL)
    );
}

fn setters_file() -> Value {
    let mut file: Value =
        serde_json::from_str(&write_puzzle(&puzzle(SMALL), Format::FPuzzles).unwrap()).unwrap();
    file["grid"][0][0]["c"] = json!("#A8A8A8");
    let fields = json!({
        "title": "First", "author": "Ann", "ruleset": "The grey line is a zipper.",
        "solution": [3, 4, 1, 2, 2, 1, 4, 3, 1, 3, 2, 4, 4, 2, 3, 1], "fogofwar": ["R1C1"],
        "line": [{"lines": [["R2C2", "R2C3"]], "outlineC": "#CFCFCF", "width": 0.3}],
        "renban": [{"lines": [["R3C1", "R3C2", "R3C3"]]}],
    });
    file.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    file
}

#[test]
fn all_that_came_with_a_puzzle_travels_with_it_or_the_format_refuses() {
    let original = only(&setters_file().to_string());
    let own = original.puzzle.unwrap();
    assert_eq!((own.unread().len(), own.extras().harmless.len()), (2, 2));
    for format in [Format::Json, Format::FPuzzles, Format::Link] {
        let copy = only(&write_tagged(&own, &original.tags, format).unwrap());
        assert_eq!(copy.tags, original.tags);
        let copy = copy.puzzle.unwrap();
        assert_eq!(copy, own);
        assert_eq!(copy.extras().harmless, own.extras().harmless);
        assert_eq!(copy.extras().solution, own.extras().solution);
    }

    let prose = puzzle(&format!("Grey cells are odd, \"or\" so.\n{SMALL}"));
    for &format in Format::ALL {
        match write_puzzle(&prose, format) {
            Ok(text) => assert_eq!(puzzle(&text), prose, "\n{text}"),
            Err(error) => {
                assert!(matches!(error.loss, Loss::Unread(_)), "{error}");
                assert!(
                    matches!(
                        format,
                        Format::Line
                            | Format::Solo
                            | Format::OpenSudoku
                            | Format::Iss
                            | Format::IssLink
                    ),
                    "{error}"
                );
            }
        }
    }
}

#[test]
fn as_read_leaves_nothing_unread_and_keeps_the_prose() {
    let mut options = Options::default();
    options.add_rule("as-read").unwrap();
    let text = setters_file().to_string();
    let read = read_puzzles(text.as_bytes(), &options).next().unwrap().puzzle.unwrap();
    assert_eq!(read.unread(), []);
    assert!(write_puzzle(&read, Format::FPuzzles).unwrap().contains("is a zipper"));
}

#[test]
fn a_drawing_is_harmless_only_if_it_mirrors_a_rule_that_is_there() {
    let unread = |tag: &str, cells: Value| {
        let mut file = setters_file();
        (file["ruleset"], file["line"]) =
            (json!(""), json!([{"lines": [cells], "fromConstraint": tag}]));
        puzzle(&file.to_string()).unread().len()
    };
    assert_eq!(unread("Renban", json!(["R3C1", "R3C2", "R3C3"])), 0);
    assert_eq!(unread("Renban", json!(["R1C1", "R1C2"])), 1);
    assert_eq!(unread("Entropic Line", json!(["R3C1", "R3C2", "R3C3"])), 1);
}

#[test]
fn a_title_that_names_only_what_the_puzzle_has_is_harmless() {
    let mut file = setters_file();
    (file["ruleset"], file["line"], file["regionsumline"]) =
        (json!(""), json!([]), file["renban"].clone());
    for (title, unread) in
        [("Region sum lines, hard", 0), ("A jigsaw layout", 0), ("Renban and arrows", 1)]
    {
        file["title"] = json!(title);
        assert_eq!(puzzle(&file.to_string()).unread().len(), unread, "{title}");
    }
}

#[test]
fn other_programs_are_given_only_what_they_read_rightly() {
    let with =
        |rules: Value| puzzle(&json!({"puzzle": ".".repeat(16), "rules": rules}).to_string());
    let written = |puzzle: &Puzzle, format| -> Value {
        serde_json::from_str(&write_puzzle(puzzle, format).unwrap()).unwrap()
    };
    let pair = json!(["r1c1", "r1c2"]);
    let lines = with(json!([
        {"rule": "renban", "line": pair}, {"rule": "whispers", "line": pair, "difference": 3},
        {"rule": "region-sum-line", "line": pair}, {"rule": "extra-region", "cells": pair},
    ]));
    let file = written(&lines, Format::FPuzzles);
    assert_eq!(file["line"].as_array().unwrap().len(), 3);
    assert_eq!((&file["text"][0]["value"], &file["extraregion"]), (&json!("3"), &Value::Null));
    assert_eq!(file["ruleset"].as_str().unwrap().lines().count(), 5);
    assert_eq!(puzzle(&file.to_string()).unread(), []);

    let no_sum = with(json!([{"rule": "cage", "cells": pair}]));
    assert_eq!(written(&no_sum, Format::Ipuz)["cages"], json!([{"cells": [[1, 1], [2, 1]]}]));

    let single = puzzle(include_str!("../../../../puzzles/variants/killer-unique.txt"));
    assert!(write_puzzle(&single, Format::Solo).is_err());

    // The rows are the regions, so all 72 edges along them are open: two runs of 26, and 20.
    let regions = (0..81).map(|cell: u8| Some(cell / 9)).collect();
    let striped = puzzle(&".".repeat(81)).with_rules([Rule::Jigsaw { regions }]).unwrap();
    assert!(write_puzzle(&striped, Format::Solo).unwrap().contains(",zzt_"));
}

#[test]
fn small_puzzles_are_not_the_first_rows_of_a_large_one_below_them() {
    let large =
        puzzle(SIXTEEN).with_symbols(quadrille_formats::parse_symbols("1-9A-G").unwrap()).unwrap();
    let tall =
        Grid::from_values(Shape::new(2, 8).unwrap(), large.clues().values().to_vec()).unwrap();
    let tall = Puzzle::new(tall).with_symbols(large.symbols().clone()).unwrap();
    for (large, format) in [(&large, Format::Sdk), (&large, Format::Ss), (&tall, Format::Ss)] {
        for count in [1, 2, 4, 15] {
            let text =
                format!("{SMALL}\n").repeat(count) + "\n" + &write_puzzle(large, format).unwrap();
            let expected = [vec![Some(puzzle(SMALL)); count], vec![Some(large.clone())]].concat();
            assert_none(misreading(&text, &expected));
        }
    }
}
