//! Variant rules are read as their formats mean them, and written whole or not at all.

use quadrille_formats::{Format, Loss, Options, Problem, read_puzzles, write_puzzle};
use quadrille_sudoku::{Grid, Puzzle, Rule, Shape};
use serde_json::{Value, json};

use crate::common::{only, puzzle};

const EMPTY: &str = "....\n....\n....\n....\n";

fn rules(puzzle: &Puzzle) -> Value {
    json!(puzzle.rules())
}

/// An empty 4×4 in f-puzzles, with these keys.
fn f_puzzles(keys: &str) -> String {
    format!(r#"{{"size":4,"grid":{},{keys}}}"#, json!(vec![vec![json!({}); 4]; 4]))
}

/// Each key of f-puzzles, and the rules that it means.
#[rustfmt::skip]
fn keys() -> Vec<(&'static str, Value)> {
    let (pair, line) = (json!(["r1c1", "r1c2"]), json!(["r1c1", "r1c2", "r1c3"]));
    vec![
        (r#""diagonal+":true"#, json!([{"rule": "rising-diagonal"}])),
        (r#""diagonal-":true,"antiking":false"#, json!([{"rule": "falling-diagonal"}])),
        (r#""diagonal+":true,"diagonal-":true"#, json!([{"rule": "diagonal"}])),
        (r#""antiknight":true"#, json!([{"rule": "anti-knight"}])),
        (r#""antiking":true"#, json!([{"rule": "anti-king"}])),
        (r#""disjointgroups":true"#, json!([{"rule": "disjoint-groups"}])),
        (r#""nonconsecutive":true"#, json!([{"rule": "non-consecutive"}])),
        (r#""negative":["ratio","xv"]"#, json!([{"rule": "negative-ratio"}, {"rule": "negative-xv"}])),
        (r#""extraregion":[{"cells":["R1C1","R1C2"]}]"#, json!([{"rule": "extra-region", "cells": pair}])),
        (r#""killercage":[{"cells":["R1C1","R1C2"],"value":"3"}]"#, json!([{"rule": "cage", "cells": pair, "sum": 3}])),
        (r#""killercage":[{"cells":["R1C1","R1C2"],"value":0}]"#, json!([{"rule": "cage", "cells": pair, "sum": null}])),
        (r#""arrow":[{"cells":["R1C1"],"lines":[["R1C1","R1C2","R1C3"]]}]"#, json!([{"rule": "arrow", "bulb": ["r1c1"], "line": line}])),
        (r#""difference":[{"cells":["R1C1","R1C2"]}]"#, json!([{"rule": "difference", "cells": pair, "difference": 1}])),
        (r#""ratio":[{"cells":["R1C1","R1C2"],"value":"3"}]"#, json!([{"rule": "ratio", "cells": pair, "ratio": 3}])),
        (r#""xv":[{"cells":["R1C1","R1C2"],"value":"V"}]"#, json!([{"rule": "xv", "cells": pair, "sum": 5}])),
        (r#""littlekillersum":[{"cell":"R0C3","direction":"DL","value":"5"},{"cell":"R0C1"}]"#, json!([{"rule": "little-killer", "first": "r1c2", "direction": "down-left", "sum": 5}])),
        (r#""sandwichsum":[{"cell":"R2C5","value":"0"}]"#, json!([{"rule": "sandwich", "first": "r2c4", "direction": "left", "sum": 0}])),
        (r#""quadruple":[{"cells":["R1C1","R1C2","R2C1","R2C2"],"values":[1,"2"]}]"#, json!([{"rule": "quadruple", "cells": ["r1c1", "r1c2", "r2c1", "r2c2"], "values": [1, 2]}])),
        (r#""even":[{"cell":"R1C2"}],"odd":[{"cell":"R1C1"}]"#, json!([{"rule": "even", "cell": "r1c2"}, {"rule": "odd", "cell": "r1c1"}])),
        (r#""maximum":[{"cell":"R1C1"}],"minimum":[{"cell":"R1C2"}]"#, json!([{"rule": "maximum", "cell": "r1c1"}, {"rule": "minimum", "cell": "r1c2"}])),
        (r#""thermometer":[{"lines":[["R1C1","R1C2","R1C3"]]}]"#, json!([{"rule": "thermometer", "line": line}])),
        (r#""palindrome":[{"lines":[["R1C1","R1C2","R1C3"]]}]"#, json!([{"rule": "palindrome", "line": line}])),
        (r#""betweenline":[{"lines":[["R1C1","R1C2","R1C3"]]}]"#, json!([{"rule": "between-line", "line": line}])),
        (r#""renban":[{"lines":[["R1C1","R1C2","R1C3"]]}]"#, json!([{"rule": "renban", "line": line}])),
        (r#""whispers":[{"lines":[["R1C1","R1C2","R1C3"]]}]"#, json!([{"rule": "whispers", "line": line, "difference": 2}])),
        (r#""regionsumline":[{"lines":[["R1C1","R1C2","R1C3"]]}]"#, json!([{"rule": "region-sum-line", "line": line}])),
    ]
}

#[test]
fn each_key_of_f_puzzles_gives_its_rule() {
    for (key, expected) in keys() {
        assert_eq!(rules(&puzzle(&f_puzzles(key))), expected, "{key}");
    }
}

#[test]
fn a_format_holds_a_rule_or_refuses_it_by_name() {
    let jigsaw = puzzle(&format!("{EMPTY}\nAAAB\nACBB\nCCDB\nCDDD\n"));
    let seven = (0..49).map(|cell: u8| Some((cell / 7 + u8::from(cell % 7 == 6)) % 7)).collect();
    let seven = Puzzle::new(Grid::empty(Shape::for_any_size(7).unwrap()))
        .with_rules([Rule::Jigsaw { regions: seven }])
        .unwrap();
    let killer = puzzle("2x2k:p,__aa_____bba_aa_,6_8_3d4_4_6_9e");
    let all = keys().into_iter().map(|(key, _)| puzzle(&f_puzzles(key)));
    for original in all.chain([jigsaw.clone(), seven.clone(), killer.clone()]) {
        for &format in Format::ALL {
            match write_puzzle(&original, format) {
                Ok(text) => assert_eq!(puzzle(&text), original, "\n{text}"),
                Err(error) => {
                    assert!(matches!(error.loss, Loss::Rule(_)), "{error}");
                    assert!(
                        !matches!(format, Format::Json | Format::FPuzzles | Format::Link),
                        "{error}"
                    );
                }
            }
        }
    }
    for format in [Format::Sized, Format::Grid, Format::Spaced, Format::Csv, Format::Ipuz] {
        [&jigsaw, &seven, &killer]
            .iter()
            .for_each(|each| drop(write_puzzle(each, format).unwrap()));
    }
    assert_eq!(
        write_puzzle(&killer, Format::Solo).unwrap(),
        "2x2k:p,__aa_____bba_aa_,6_8_3d4_4_6_9e\n"
    );
}

#[test]
fn the_rules_under_a_grid_do_not_reach_the_next() {
    let classic = puzzle(EMPTY);
    let diagonal = classic.clone().with_rules([Rule::Diagonal]).unwrap();
    for format in [Format::Sized, Format::Grid, Format::Sdk, Format::Csv] {
        let text = [&diagonal, &classic, &diagonal]
            .map(|each| write_puzzle(each, format).unwrap())
            .join("\n");
        let read: Vec<_> = read_puzzles(text.as_bytes(), &Options::default())
            .map(|entry| entry.puzzle.unwrap())
            .collect();
        assert_eq!(read, [diagonal.clone(), classic.clone(), diagonal.clone()], "\n{text}");
    }
}

#[test]
fn a_killer_can_be_typed_or_coded() {
    let cage = |cells: Value, sum| json!({"rule": "cage", "cells": cells, "sum": sum});
    let expected = json!([cage(json!(["r1c1", "r1c2"]), 3), cage(json!(["r1c3", "r2c3"]), 7)]);
    for text in [
        format!("{EMPTY}Cages:\naab.\n..b.\n....\n....\na=3 b=7\n"),
        format!(
            "Killer Sudoku\n{EMPTY}\n# cages:\n1 1 2 .\n. . 2 .\n. . . .\n. . . .\n\n1: 3\n2: 7\n"
        ),
        format!("2x2::k:768:768:1793:0:0:0:1793:{}", "0:".repeat(9)),
        format!(
            r#"{{"kind":["http://ipuz.org/sudoku/killersudoku#1"],"puzzle":{},"cages":[{{"rect":[1,1,2,1],"value":3}},{{"cells":[[3,1],[3,2]],"value":7,"operator":"+"}}]}}"#,
            json!(vec![vec![0; 4]; 4])
        ),
    ] {
        assert_eq!(rules(&puzzle(&text)), expected, "\n{text}");
    }
}

#[test]
fn a_title_is_answered_by_the_rule_that_it_names_or_waved_off() {
    let read = |title: &str, rules: &[&str]| {
        let mut options = Options::default();
        rules.iter().for_each(|name| options.add_rule(name).unwrap());
        let entry = read_puzzles(format!("{title}\n{EMPTY}").as_bytes(), &options).next().unwrap();
        entry.puzzle.map(|puzzle| puzzle.rules().to_vec()).map_err(|fault| fault.problem)
    };
    let refusal = Err(Problem::NamedRules("diagonal".into()));
    assert_eq!(read("Sudoku X", &[]), refusal);
    assert_eq!(read("Sudoku X", &["anti-king"]), refusal);
    assert_eq!(read("Sudoku X", &["diagonal"]), Ok(vec![Rule::Diagonal]));
    assert_eq!(read("Sudoku X", &["as-read"]), Ok(vec![]));
    for title in [
        "This one is a killer!",
        "Sudoku, no diagonal",
        "Killer Sudoku\nClassic Sudoku",
        "9 x 9 Sudoku",
    ] {
        assert_eq!(read(title, &[]), Ok(vec![]), "{title}");
    }
}

#[test]
fn a_rule_that_is_unknown_or_malformed_is_refused_in_its_place() {
    for (text, expected) in [
        (f_puzzles(r#""yoyo":[{"cells":["R1C1"]}]"#), "line 1: the rule 'yoyo' is not one"),
        (
            f_puzzles("\n\"odd\":[{\"cell\":\"R5C1\"}]"),
            "line 2: the odd cell at r5c1 has the cell r5c1, which is off",
        ),
        (f_puzzles(r#""killercage":[{"cells":["R1C1"],"value":"x"}]"#), "expected a whole number"),
        (format!("# rules: toroidal\n{EMPTY}"), "line 1: the rule 'toroidal' is not one"),
        (
            format!("{EMPTY}\nAAAA\nABBB\nCCDB\nCDDD\n"),
            "line 6: the jigsaw has a region of 5 cells at r1c1",
        ),
        (
            format!("{EMPTY}Cages:\naab.\n..b.\n....\n....\na=3\n"),
            "line 6: expected a sum for this cage",
        ),
        (
            format!("{EMPTY}Regions:\naabb\naab\nccdd\nccdd\n"),
            "line 7: expected 4 cells in this row, found 3",
        ),
        (
            format!("{EMPTY}\n(a killer sudoku from Tuesday)\n"),
            "line 6: this puzzle is said to have killer rules",
        ),
        (
            r#"{"puzzle":"1...............","rules":[{"rule":"yoyo"}]}"#.into(),
            "the rule 'yoyo' is not one",
        ),
        (
            r#"{"variant":"toroidal","all":["1..............."]}"#.into(),
            "said to have toroidal rules",
        ),
        ("https://sudokupad.app/scl".to_owned() + &"N4Ig".repeat(20), "only as drawings"),
        ("2x2k:p,__aa,6_8_3d4_4_6_9e".into(), "expected a wall or a gap for each edge"),
    ] {
        let fault = only(&text).puzzle.unwrap_err().to_string();
        assert!(fault.contains(expected), "{fault}\nfrom {text}");
    }
}

#[test]
fn a_rule_typed_with_its_cells_is_not_passed_over() {
    for (line, rule) in [
        ("# thermometer: r1c1 r1c2 r1c3", "thermometer"),
        ("# thermo: R1C1-R1C2-R1C3", "thermometer"),
        ("arrow r1c1 r1c2 r1c3", "arrow"),
        ("# cage: r1c1 r1c2 = 3", "killer"),
    ] {
        for text in [
            format!("{EMPTY}{line}\n"),
            format!("{EMPTY}{line}\n\n{EMPTY}"),
            format!("{line}\n{EMPTY}"),
        ] {
            let entry = read_puzzles(text.as_bytes(), &Options::default()).next().unwrap();
            let problem = entry.puzzle.unwrap_err().problem;
            assert!(matches!(&problem, Problem::NamedRules(name) if name == rule), "{text}");
        }
    }
    assert!(!puzzle(&format!("{EMPTY}# X-wing in r1c1 and r3c3\n")).has_rules());
}
