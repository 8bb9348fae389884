//! Rules of one's own in JSON, and the notations of the tools that setters use.

use quadrille_formats::{Format, write_puzzle};
use quadrille_sudoku::Rule;
use serde_json::{Value, json};

use crate::common::{assert_refused, entries, only, puzzle};

fn own(rules: Value) -> String {
    json!({"puzzle": ".".repeat(16), "rules": rules}).to_string()
}

/// An empty 4×4 with its boxes and these constraints.
fn sudoku_maker(constraints: Value) -> String {
    let boxes = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    let constraints = [&[json!({"type": 0}), boxes], &constraints.as_array().unwrap()[..]].concat();
    let puzzle = json!({"name": "First", "size": 4, "cells": [], "constraints": constraints});
    json!({"formatVersion": "1.5.0", "puzzle": puzzle}).to_string()
}

/// Items of the Interactive Sudoku Solver, and the rules that they mean.
#[rustfmt::skip]
fn items() -> Vec<(&'static str, Value)> {
    let (pair, line) = (json!(["r1c1", "r1c2"]), json!(["r1c1", "r1c2", "r1c3"]));
    let one = json!({"rule": "table", "cells": ["r1c1"], "allowed": [[1]]});
    vec![
        (".Cage~3~R1C1~r1c2", json!([{"rule": "cage", "cells": pair, "sum": 3}])),
        (".Diagonal~1.Diagonal~-1", json!([{"rule": "diagonal"}])),
        (".StrictKropki", json!([{"rule": "non-consecutive"}, {"rule": "negative-ratio"}])),
        (".GreaterThan~R1C1~R1C2~R4C4", json!([{"rule": "greater-than", "cells": pair}])),
        (".Zipper~R1C1~R1C2~R1C3", json!([{"rule": "zipper", "line": line}])),
        (".Lockout~2~R1C1~R1C2~R1C3", json!([{"rule": "lockout", "line": line}])),
        (".Modular~2~R1C1~R1C2", json!([{"rule": "modular-line", "line": pair, "modulus": 2}])),
        (".SumLine~10~R1C1~R1C2~LOOP", json!([{"rule": "sum-line", "line": ["r1c1", "r1c2", "r1c1"]}])),
        (".LookAndSay~1203~R1C1~R1C2", json!([{"rule": "look-and-say", "cells": pair, "counts": [[1, 2], [0, 3]]}])),
        (".Skyscraper~C2~~3", json!([{"rule": "skyscraper", "first": "r4c2", "direction": "up", "count": 3}])),
        (".XSum~R2~5~", json!([{"rule": "x-sum", "first": "r2c1", "direction": "right", "sum": 5}])),
        (".LittleKiller~5~R1C2", json!([{"rule": "little-killer", "first": "r1c2", "direction": "down-left", "sum": 5}])),
        (".Indexing~R~R2C1", json!([{"rule": "row-indexer", "cell": "r2c1"}])),
        (".Sum~1_=_2_-1~R1C1~R1C2", json!([{"rule": "sum", "cells": pair, "weights": [2, -1], "sum": 1}])),
        (".EqualSum~R1C1~R1C2~-~R3C3", json!([{"rule": "equal-sums", "lists": [pair, ["r3c3"]]}])),
        (".Pair~CB~_a%20b~R1C1~R1C2", json!([{"rule": "pairs", "line": pair, "allowed": [[1, 2], [2, 3]], "name": "a b"}])),
        (".Regex~MS4q~R1C1~R1C2", json!([{"rule": "regex", "line": pair, "pattern": "1.*"}])),
        (".Or.~R1C1_1.And.Thermo~R1C1~R1C2.End.End", json!([{"rule": "any-of", "rules": [one, {"rule": "all-of", "rules": [{"rule": "thermometer", "line": pair}]}]}])),
        (".Replicate~C.V~R1C1~R1C2.End", json!([{"rule": "xv", "cells": ["r1c2", "r1c3"], "sum": 5}])),
    ]
}

#[test]
fn items_mean_their_rules_and_are_written_back() {
    for (text, rules) in items() {
        let read = puzzle(&format!(".Shape~4x4\n  {text}\n"));
        assert_eq!(read, puzzle(&own(rules)), "{text}");
        for format in [Format::Iss, Format::IssLink, Format::Json] {
            assert_eq!(puzzle(&write_puzzle(&read, format).unwrap()), read, "{format}: {text}");
        }
        // This format keeps rules by their kind, and not in their order.
        let copy = puzzle(&write_puzzle(&read, Format::SudokuPad).unwrap());
        assert!(read.rules().iter().all(|rule| copy.rules().contains(rule)), "{text}");
        assert_eq!((copy.rules().len(), copy.unread()), (read.rules().len(), &[][..]), "{text}");
    }
}

#[test]
fn an_empty_line_ends_a_puzzle_of_items() {
    let text = ".Shape~4x4\n# the clue\n.~R1C1_2\n\n.Shape~6x6\n";
    let sizes = entries(text).into_iter().map(|it| it.puzzle.unwrap().clues().values().len());
    assert_eq!(Vec::from_iter(sizes), [16, 36]);
    assert_eq!(entries(text)[0].puzzle.as_ref().unwrap().clues().get(0), Some(2));
}

#[test]
fn a_packed_automaton_is_read() {
    // Two states, of which the second accepts; the first goes to it on a 2.
    let automaton = json!({"rule": "automaton", "line": ["r1c1"], "start": [0], "transitions": [[0, 2, 1]], "accept": [1]});
    assert_eq!(puzzle(".Shape~4x4.NFA~QHU~_~R1C1"), puzzle(&own(json!([automaton]))));
}

#[test]
#[rustfmt::skip]
fn sudoku_maker_numbers_its_rules_and_places() {
    let pair = json!(["r1c1", "r1c2"]);
    for (constraint, rules) in [
        (json!({"type": 13, "disabled": true}), json!([])),
        (json!({"type": 200, "clues": [{"value": 1, "edge": 1}], "negative": [1]}), json!([{"rule": "difference", "cells": pair}, {"rule": "non-consecutive"}])),
        (json!({"type": 201, "clues": [{"value": 2, "edge": 5}], "negative": []}), json!([{"rule": "ratio", "cells": ["r1c2", "r2c2"]}])),
        (json!({"type": 300, "slow": true, "thermometers": [[0, 1], [5]]}), json!([{"rule": "slow-thermometer", "line": pair}])),
        (json!({"type": 302, "groups": [[0, 6]]}), json!([{"rule": "clone", "cells": ["r1c1"], "copy": ["r2c3"]}])),
        (json!({"type": 303, "clues": [{"corner": 6, "digits": [1]}]}), json!([{"rule": "quadruple", "cells": ["r1c1", "r1c2", "r2c1", "r2c2"], "values": [1]}])),
        (json!({"type": 401, "lines": [[0, 1]], "minDifference": 2}), json!([{"rule": "whispers", "line": pair}])),
        (json!({"type": 406, "lines": [[0, 1]], "groups": [10, 20]}), json!([{"rule": "entropic-line", "line": pair, "groups": [[1, 3], [2, 4]]}])),
        (json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [0, 1], "arrows": [[0, 4]]}]}), json!([{"rule": "arrow", "bulb": pair, "line": ["r1c1", "r2c1"]}])),
        (json!({"type": 500, "clues": [{"value": 5, "outerCell": 3, "diagonal": 1}]}), json!([{"rule": "little-killer", "first": "r1c2", "direction": "down-left", "sum": 5}])),
        (json!({"type": 504, "clues": [{"value": 2, "outerCell": 11}, {"outerCell": 1}]}), json!([{"rule": "numbered-room", "first": "r1c4", "direction": "left", "value": 2}])),
    ] {
        let text = sudoku_maker(json!([constraint]));
        assert_eq!(json!(puzzle(&text).rules()), json!(puzzle(&own(rules)).rules()), "{text}");
        let link = format!("https://sudokumaker.app/?puzzle={}", lz_str::compress_to_encoded_uri_component(&text));
        assert_eq!(puzzle(&link), puzzle(&text));
        assert_eq!(only(&link).tags.heading().as_deref(), Some("First"));
        assert_eq!(puzzle(&write_puzzle(&puzzle(&text), Format::SudokuPad).unwrap()).unread(), []);
    }
}

#[test]
fn custom_code_is_unread_matter() {
    let code = json!({"type": 1000, "definition": {"backend": {"code": "throw 1"}}});
    let read = puzzle(&sudoku_maker(json!([{"type": 10}, {"type": 11}, code])));
    assert_eq!(read.rules(), [Rule::Diagonal]);
    assert!(read.unread()[0].to_string().contains("throw 1"));
}

#[test]
fn a_rule_of_ones_own_has_its_own_words() {
    let rule = json!({"rule": "sum", "cells": ["r1c1", "r1c2"], "weights": [2, -1], "relation": ">", "sum": 1});
    let mut named = rule.clone();
    (named["name"], named["sentence"]) = ("see-saw".into(), "See-saws tip left.".into());
    let read = puzzle(&own(json!([rule, named])));
    assert_eq!(read.rules()[0].statement(), "For the sum from r1c1 to r1c2, 2×r1c1 - r1c2 > 1.");
    assert_eq!(read.rules()[1].to_string(), "the see-saw from r1c1 to r1c2");
    assert!(read.rules()[1].description().ends_with(r#"r1c2 ("See-saws tip left.")"#));
    let written = write_puzzle(&read, Format::FPuzzles).unwrap();
    assert!(written.contains(r"\nSee-saws tip left.") && written.contains(r#""cage":"#));
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let line = json!(["r1c1", "r1c2"]);
    let grid = |fields: &str| sudoku_maker(json!([])).replace(r#""size":4"#, fields);
    assert_refused(&[
        (own(json!([{"rule": "thermo", "line": line}])), "did you mean 'thermometer'?"),
        (own(json!([{"rule": "regex", "line": line, "pattern": "(1"}])), "unclosed group"),
        (own(json!([{"rule": "regex", "line": line, "pattern": "(.{999}){9999}"}])), "limit"),
        (own(json!([{"rule": "pairs", "line": line, "allowed": [[1, 5]]}])), "values from 1"),
        (own(json!([{"rule": "pairs", "line": line, "allowed": [], "nane": "x"}])), "nane"),
        (own(json!([{"rule": "any-of", "rules": []}])), "needs a rule"),
        (".Shape~4x6".into(), "not square"),
        (".Shape~9x9~0-8".into(), "values from 0"),
        (".ChaosConstruction".into(), "regions that the solver must find"),
        (".Lunchbox~3~R1C1".into(), "'Lunchbox'"),
        (".AntiKnigt\n.~R1C1_1".into(), "'AntiKnigt'"),
        (".Shpe~6x6\n.~R1C1_1".into(), "'Shpe'"),
        (".Or.~R1C1_1".into(), "an End"),
        (grid(r#""width":4,"height":6"#), "not square"),
        (grid(r#""size":4,"minDigit":0"#), "values from 0"),
        (sudoku_maker(json!([{"type": 2003, "areas": [{"x": 0}]}])), "Samurai"),
        (sudoku_maker(json!([{"type": 777}])), "type 777"),
    ]);
}
