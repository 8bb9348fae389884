//! `cover`, through the real program. `docs/cover.md` has the everyday cases.

use crate::common;

use std::path::Path;
use std::process::Command;

const QUEENS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../puzzles/cover/queens-8.dlx");

/// The exit code, standard output and standard error. In `input`, `/` is a line break.
fn cover(flags: &str, input: &str) -> (i32, String, String) {
    cover_in(&common::path("."), flags, &input.replace('/', "\n"))
}

#[test]
fn each_request_has_its_output_and_exit_code() {
    for (flags, input, code, output) in [
        ("", "a b/b/a", 0, "b/a/"),
        ("", "a b/a", 4, "Unsolvable/"),
        ("", "0:1|a", 0, "| no options/"),
        ("--first", "a/a/a", 0, "a/"),
        ("--random --seed 5", "a/a/a", 0, "a/"),
        ("--all", "a/a/a/a", 3, "Multiple Solutions//a//a//a/"),
        ("--count", "a b/a", 0, "0/"),
        (
            "--count --limit 2 --json",
            "a/a/a/a",
            0,
            r#"{"count":2,"complete":false,"engine":"dlx"}/"#,
        ),
        ("--cheapest --limit 2", "a/a |3/a |1/a |2", 0, "Cost 1/a |1//Cost 2/a |2/"),
        ("--cheapest", "a b/a", 4, "Unsolvable/"),
        (
            "--json --engine learn",
            "a/a",
            0,
            r#"{"solutions":[["a"]],"numbers":[[1]],"verdict":"unique","engine":"learn"}/"#,
        ),
        ("--max-steps 1 QUEENS", "", 6, "Undecided/"),
        ("--max-steps 1 --count QUEENS", "", 6, "At least 0/Undecided/"),
        (
            "--max-steps 1 --cheapest --json QUEENS",
            "",
            6,
            r#"{"verdict":"undecided","bound":0,"best":[]}/"#,
        ),
        (
            "--max-steps 2 --cheapest --limit 2",
            "a/a |-1/a |2/a |3",
            6,
            "Cost -1, unproved/a |-1//No solution costs less than -1./Undecided/",
        ),
        ("--engine learn", "2|a/a", 4, "Unsolvable/"),
        ("--engine learn --dearest", "a 0|b/a |-1/a |2/a b |3", 0, "Cost 2/a |2/"),
        ("--engine linear --count --shard 1/2", "a/a", 2, ""),
        ("--random --limit 3", "a/a", 0, "a//a//a/"),
        (
            "--random --json",
            "a/a",
            0,
            r#"{"solutions":[["a"]],"numbers":[[1]],"verdict":"solved","engine":"bits","uniform":true}/"#,
        ),
        ("--explain", "a/a", 0, "a/"),
        (
            "--explain",
            "a b/a",
            4,
            "Unsolvable/b must be covered, but no option that may be used has it./",
        ),
        ("--up-to-symmetry", "a/a/a", 0, "a/"),
        ("--shard 1/2", "a/a", 2, ""),
        (
            "--json",
            "a/a/a",
            3,
            r#"{"solutions":[["a"],["a"]],"numbers":[[1],[2]],"verdict":"multiple","engine":"dlx"}/"#,
        ),
        ("", "3/1 0 1/0 1 1/0 1 0", 0, "1 3/2/"),
        ("", "0 1/1 0", 5, ""),
        (
            "--json",
            "a | x/x/a",
            0,
            r#"{"solutions":[["a"]],"numbers":[[2]],"verdict":"unique","engine":"dlx"}/"#,
        ),
        ("--proof p --engine dlx", "a/a", 2, ""),
        ("--merge", "", 5, ""),
        ("no-such-file", "", 1, ""),
    ] {
        let ran = cover(flags, input);
        assert_eq!((ran.0, ran.1), (code, output.replace('/', "\n")), "{flags} {input}");
    }
}

#[test]
fn every_engine_and_thread_count_gives_the_same_count() {
    for engine in ["auto", "dlx", "bits", "learn", "restarts", "linear"] {
        for threads in [1, 3] {
            assert_eq!(
                cover(&format!("--count --engine {engine} --threads {threads} QUEENS"), "").1,
                "92\n"
            );
        }
    }
}

#[test]
fn a_result_says_what_is_not_known() {
    let sample = cover("--random --max-steps 900 QUEENS", "").1;
    assert!(sample.starts_with("| Not uniform") && sample.lines().count() == 9, "{sample}");
    let estimate = cover("--estimate --json", "a b c/a b/b c/a c").1;
    assert!(estimate.contains(r#""solutions":null"#), "{estimate}");
    let why = cover("--explain --json", "a b c/a b/b c/a c").1;
    let record: serde_json::Value = serde_json::from_str(&why).unwrap();
    assert_eq!(record["explanation"]["items"], serde_json::json!(["a", "b", "c"]));
}

#[test]
fn faults_give_their_line() {
    let (code, _, error) = cover("", "| note/a/b");
    assert!(
        code == 5 && error.contains("line 3: the item \"b\" is not on the item line"),
        "{error}"
    );
    let (code, output, note) = cover("", "a | x/a/x");
    assert!(code == 0 && output == "a\n" && note.contains("line 3"), "{note}");
}

#[test]
fn names_stay_text() {
    let input = "\u{1b}[2J\u{9b}/\u{1b}[2J\u{9b}";
    assert_eq!(cover("", input).1, "\\u{1b}[2J\\u{9b}\n");
    let json = cover("--json", input).1;
    let record: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert!(json.is_ascii() && record["solutions"][0][0] == "\u{1b}[2J\u{9b}");
}

#[test]
fn our_own_csv_reads_back_as_the_same_problem() {
    let problem = "a 1:2|b | x y\na x:red\nb x:red y\nb x:blue\nb y\nb\n";
    let export = common::command(&common::path("."), ["matrix", "--cover", "--to", "csv"]);
    let csv = common::run(export, problem).1;
    assert_eq!(cover("--count", &csv).1, "5\n");
    assert_eq!(cover("--count", problem).1, "5\n");
}

/// The exit code, standard output and standard error of `cover` in a folder.
fn cover_in(folder: &Path, flags: &str, input: &str) -> (i32, String, String) {
    let words = flags.split_whitespace().map(|word| if word == "QUEENS" { QUEENS } else { word });
    common::run(common::command(folder, ["cover"].into_iter().chain(words)), input)
}

fn files(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn only_a_whole_set_of_finished_shards_is_merged() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str, input| cover_in(folder.path(), flags, input);
    assert_eq!(run("--count --shard 2/2 --max-steps 5 QUEENS -o 2", "").0, 6);
    assert!(files(folder.path()).is_empty());
    run("--count --json --shard 1/2 QUEENS -o 1", "");
    run("--count --json --shard 2/2 QUEENS -o 2", "");
    run("--count --json --shard 2/2 --limit 3 QUEENS -o cut", "");
    run("--count --json --shard 2/3 QUEENS -o third", "");
    run("--count --json --shard 2/2 -o other", "a\na\n");
    assert_eq!(run("--merge 2 1", "").1, "92\n");
    for (shards, fault) in [
        ("1", "shard 2/2 is missing"),
        ("1 2 1", "shard 1/2 is repeated"),
        ("1 cut", "cut: line 1: not the record of a finished"),
        ("1 third", "shard 2/3 is not of the same"),
        ("1 other", "shard 2/2 is not of the same"),
    ] {
        let (code, output, error) = run(&format!("--merge {shards}"), "");
        assert!(code == 5 && output.is_empty() && error.contains(fault), "{error}");
    }
    let huge = |shard| {
        format!(
            r#"{{"count":{},"complete":true,"shard":"{shard}/2","problem":"0"}}"#,
            u64::MAX as u128 * 3
        )
    };
    assert_eq!(
        run("--merge", &(huge(1) + "\n" + &huge(2))).1,
        format!("{}\n", u64::MAX as u128 * 6)
    );
}

#[test]
fn only_a_finished_proof_leaves_files() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str, input| cover_in(folder.path(), flags, input);
    let (code, _, note) = run("--proof p QUEENS", "");
    assert!(code == 3 && note.contains("the two solutions are the evidence"), "{note}");
    assert_eq!(run("--proof p --max-steps 0", "a\na\n").0, 6);
    assert!(files(folder.path()).is_empty());
    assert_eq!(run("--proof p", "a b\na b\nb\n").1, "a b\n");
    assert_eq!(files(folder.path()), ["p.cnf", "p.drat"]);
    let formula = std::fs::read_to_string(folder.path().join("p.cnf")).unwrap();
    assert_eq!(formula, "p cnf 2 4\n1 0\n1 2 0\n-1 -2 0\n-1 0\n");
}

#[test]
#[ignore = "needs GNU Parallel: run by .ci/run"]
fn shards_add_up_under_gnu_parallel() {
    let mut command = Command::new("parallel");
    command.args(["--quote", env!("CARGO_BIN_EXE_quadrille"), "cover", "--count", "--json"]);
    command.args(["--threads", "1", "--shard", "{}/16", QUEENS, ":::"]);
    let output = command.args((1..=16).map(|shard| shard.to_string())).output().unwrap();
    let records = str::from_utf8(&output.stdout).unwrap();
    assert_eq!(cover_in(&common::path("."), "--merge", records).1, "92\n");
}
