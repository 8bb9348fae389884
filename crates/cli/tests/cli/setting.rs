//! A setter's commands, run as a user runs them.

use crate::common;

use std::collections::{BTreeSet, HashSet};
use std::fs;

use serde_json::json;

const PUZZLE: &str = ".4.22........231";
/// The same, transposed and with 1 and 4 exchanged.
const DISGUISED: &str = ".2..1..2...32..4";

/// Runs a command line, in which no argument holds a space.
fn run(line: &str, input: &str) -> (i32, String, String) {
    common::run(common::command(&std::env::temp_dir(), line.split(' ')), input)
}

#[test]
fn exact_candidates_are_those_of_all_the_solutions() {
    for (puzzle, rules) in [
        ("12..............", "classic"),
        ("1234....5...........................", "diagonal"),
        (PUZZLE, "classic"),
    ] {
        let solved = common::records(
            &run(&format!("solve --all --json --engine dlx --rules {rules}"), puzzle).1,
        );
        let (code, out, _) = run(&format!("candidates --exact --json --rules {rules}"), puzzle);
        let (listed, size) = (common::records(&out), puzzle.len().isqrt());
        assert_eq!(code, 0);
        for (cell, _) in puzzle.match_indices('.') {
            let all = solved[0]["solutions"].as_array().unwrap().iter();
            let values: BTreeSet<_> =
                all.map(|grid| grid[cell / size][cell % size].as_str()).collect();
            assert_eq!(listed[0]["candidates"][cell / size][cell % size], json!(values));
        }
    }
    assert_eq!(run("candidates --exact", "14.22........231").0, 4);
}

#[test]
fn minimise_keeps_the_solution_and_says_why_when_it_cannot() {
    let (code, out, _) = run("minimise --keep-tags", "a1 3412214313244231 2.5\n");
    let fields: Vec<_> = out.trim_end().split('\t').collect();
    assert_eq!((code, fields[0], fields[2]), (0, "a1", "2.5"));
    assert_eq!(run("solve", fields[1]).1, "3412214313244231\n");
    assert_eq!(
        common::records(&run("check --explain --json", fields[1]).1)[0]["redundant"],
        json!([])
    );
    for (flags, puzzle, code, why) in [
        ("minimise", "12..............", 3, "solution"),
        ("minimise --symmetry mirror", PUZZLE, 2, "no mirror symmetry"),
    ] {
        let ran = run(flags, puzzle);
        assert!(ran.0 == code && ran.1.is_empty() && ran.2.contains(why), "{ran:?}");
    }
}

#[test]
fn dedupe_keeps_the_first_of_each_as_it_was_written() {
    let kept = "Grid 01\n. 4 . 2\n2 . . .\n. . . .\n. 2 3 1\n";
    let input = format!("{kept}\n{DISGUISED} again\n42.1...23.2..4.3;7\n");
    assert_eq!(run("dedupe", &input).1, format!("{kept}\n42.1...23.2..4.3;7\n"));
    assert_eq!(run("dedupe --pairs", &input).1, "standard input:7\tstandard input:2\n");
    assert_eq!(common::records(&run("dedupe --json", &input).1)[0]["same_as"]["index"], 1);
    let forms = run("convert --canonical", &format!("{PUZZLE}\n{DISGUISED}\n")).1;
    assert_eq!(forms.lines().collect::<HashSet<_>>().len(), 1);
    assert!(forms.starts_with("0000") && forms.len() == 34, "{forms}");
}

#[test]
fn dedupe_gives_the_same_on_any_number_of_threads() {
    let puzzles = run("generate --count 300 --seed 1 --to line", "").1;
    let twice = puzzles.clone() + &run("convert --canonical", &puzzles).1;
    for threads in [1, 4] {
        assert_eq!(run(&format!("dedupe --threads {threads}"), &twice).1, puzzles);
    }
}

#[test]
fn tags_go_with_a_puzzle_in_json_always_and_in_text_when_asked() {
    let line = format!("a1 {PUZZLE} 2.5 First try\n");
    for command in ["solve", "grade", "convert"] {
        let record = common::records(&run(&format!("{command} --json"), &line).1).remove(0);
        assert_eq!(record["tags"], json!({"id": "a1", "name": "First try", "rating": "2.5"}));
    }
    assert_eq!(run("solve", &line).1, "3412214313244231\n");
    assert_eq!(run("solve --keep-tags", &line).1, "a1\t3412214313244231\tFirst try\t2.5\n");
    let graded = run("grade", &line).1;
    assert_eq!(
        run("grade --keep-tags", &line).1,
        format!("a1\t{}\tFirst try\t2.5\n", graded.trim_end())
    );
    assert!(
        run("convert --to sdk --keep-tags", &line).1.starts_with("# id: a1\n# name: First try\n")
    );
}

#[test]
fn a_book_has_its_levels_in_order_and_no_solution_twice() {
    let (code, book, _) =
        run("generate --size 6 --difficulty easy,medium --count 15 --seed 1 --to line", "");
    let grades = run("grade", &book).1;
    let levels: Vec<_> = grades.lines().map(|line| line.split('\t').nth(1).unwrap()).collect();
    assert_eq!((code, levels), (0, [["easy"; 15], ["medium"; 15]].concat()));
    assert_eq!(run("dedupe", &run("solve", &book).1).1.lines().count(), 30);
    let (code, _, error) = run("generate --size 4 --distinct --count 3", "");
    assert!(code == 6 && error.contains("only 2 solutions"), "{error}");
}

#[test]
fn a_pattern_may_be_a_drawing_or_a_puzzle() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for pattern in
        [PUZZLE, ".x.x\nx...\n....\n.xxx\n", "# mine\n0 # 0 #\n# 0 0 0\n0 0 0 0\n0 # # #\n"]
    {
        fs::write(&file, pattern).unwrap();
        let (code, made, _) =
            run(&format!("generate --to line --pattern {}", file.path().display()), "");
        assert_eq!((code, made.replace(char::is_numeric, "x")), (0, ".x.xx........xxx\n".into()));
    }
    assert_eq!(run("generate --clues 16", "").0, 2);
}

#[test]
fn a_conflict_names_the_cages_that_it_needs() {
    let killer =
        "....\n....\n....\n....\n# cages:\na a b b\n. . . .\nc c . .\n. . . .\na=3 b=6 c=5\n";
    let (code, out, _) = run("check --explain", killer);
    let involved = out.lines().last().unwrap();
    assert!(code == 4 && involved.contains("of 3") && involved.contains("of 6"), "{out}");
    assert!(!involved.contains("of 5"), "{out}");
}

#[test]
fn a_pattern_keeps_its_rules() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str, input: &str| {
        let (code, out, errors) =
            common::run(common::command(folder.path(), args.split(' ')), input);
        assert_eq!(code, 0, "{args}: {errors}");
        out
    };
    for kind in ["diagonal", "jigsaw", "killer --level easy"] {
        let pattern = run(&format!("generate --size 6 --seed 1 --rules {kind}"), "");
        std::fs::write(folder.path().join("pattern"), &pattern).unwrap();
        let made = run("generate --pattern pattern --seed 2", "");
        let [old, new] =
            [pattern, made].map(|it| common::records(&run("solve --json", &it)).remove(0));
        assert!(old["rules"].is_array() && old["rules"] == new["rules"], "{kind}");
    }
}
