//! `cover`, through the real program. `docs/cover.md` has the everyday cases.

mod common;

use std::process::Command;

const QUEENS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../puzzles/cover/queens-8.dlx");

/// The exit code, standard output and standard error. In `input`, `/` is a line break.
fn cover(flags: &str, input: &str) -> (i32, String, String) {
    let words = flags.split_whitespace().map(|word| if word == "QUEENS" { QUEENS } else { word });
    let command = common::command(&common::path("."), ["cover"].into_iter().chain(words));
    common::run(command, &input.replace('/', "\n"))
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
            r#"{"count":2,"complete":false,"engine":"bits"}/"#,
        ),
        ("--cheapest --limit 2", "a/a |3/a |1/a |2", 0, "Cost 1/a |1//Cost 2/a |2/"),
        ("--cheapest", "a b/a", 4, "Unsolvable/"),
        (
            "--json --engine learn",
            "a/a",
            0,
            r#"{"solutions":[["a"]],"verdict":"unique","engine":"learn"}/"#,
        ),
        ("--max-steps 1 QUEENS", "", 6, "Undecided/"),
        ("--max-steps 1 --count QUEENS", "", 6, "Undecided/"),
        ("--max-steps 1 --cheapest --json QUEENS", "", 6, r#"{"verdict":"undecided"}/"#),
        ("--engine learn", "2|a/a", 2, ""),
        ("--engine learn --cheapest", "a/a", 2, ""),
        ("--shard 1/2", "a/a", 2, ""),
        ("no-such-file", "", 1, ""),
    ] {
        let ran = cover(flags, input);
        assert_eq!((ran.0, ran.1), (code, output.replace('/', "\n")), "{flags} {input}");
    }
}

#[test]
fn every_engine_and_thread_count_gives_the_same_count() {
    for engine in ["auto", "dlx", "bits", "learn"] {
        for threads in [1, 3] {
            assert_eq!(
                cover(&format!("--count --engine {engine} --threads {threads} QUEENS"), "").1,
                "92\n"
            );
        }
    }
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
#[ignore = "needs GNU Parallel: run by .ci/run"]
fn shards_add_up_under_gnu_parallel() {
    let mut command = Command::new("parallel");
    command.args(["--quote", "--halt", "now,fail=1", env!("CARGO_BIN_EXE_quadrille")]);
    command.args(["cover", "--count", "--threads", "1", "--shard", "{}/16", QUEENS, ":::"]);
    let output = command.args((1..=16).map(|shard| shard.to_string())).output().unwrap();
    let counts: Vec<u64> =
        str::from_utf8(&output.stdout).unwrap().lines().map(|n| n.parse().unwrap()).collect();
    assert_eq!((counts.len(), counts.iter().sum()), (16, 92u64));
}
