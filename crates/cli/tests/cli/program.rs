//! The program as a script sees it: output, exit codes, files and signals.

use crate::common;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use quadrille_formats::{Options, read_puzzles};
use quadrille_sudoku::explain::check_answer;
use serde_json::Value;

const UNIQUE: &str = ".4.22........231";
const MULTIPLE: &str = ".4.........44231";

fn puzzles() -> PathBuf {
    common::path("puzzles")
}

fn command(args: &[&str]) -> Command {
    common::command(&puzzles(), args)
}

/// The exit code, standard output and standard error.
fn run(args: &[&str], input: &str) -> (i32, String, String) {
    common::run(command(args), input)
}

fn records(args: &[&str], input: &str) -> Vec<Value> {
    common::records(&run(args, input).1)
}

fn read(name: &str) -> String {
    fs::read_to_string(puzzles().join(name)).unwrap()
}

#[test]
fn every_puzzle_gets_the_verdict_in_its_name() {
    let names = fs::read_dir(puzzles())
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> = names.filter(|name| name.ends_with(".txt")).collect();
    assert!(names.len() >= 20);
    for name in names {
        let (text, (code, out, err)) = (read(&name), run(&["solve", &name], ""));
        match name.trim_end_matches(".txt").rsplit('-').next().unwrap() {
            "unique" => assert_eq!((code, out), (0, read(&format!("answers/{name}"))), "{name}"),
            "unsolvable" => assert_eq!((code, out), (4, text + "Unsolvable\n"), "{name}"),
            "bad" => assert_eq!((code, out), (5, text + "Bad Puzzle\n"), "{name}"),
            _ => {
                assert!(code == 3 && out.starts_with(&(text + "Multiple Solutions\n")), "{name}");
                let grids: Vec<_> = read_puzzles(out.as_bytes(), &Options::default())
                    .map(|entry| entry.puzzle.unwrap())
                    .collect();
                assert!(grids.len() == 3 && grids[1] != grids[2], "{name}");
                assert!(
                    grids[1..]
                        .iter()
                        .all(|solution| check_answer(&grids[0], solution.clues()).is_empty())
                );
            }
        }
        assert!(code < 4 || err.contains(&format!("{name}, line ")), "{name}: {err}");
    }
}

#[test]
fn a_hard_puzzle_is_handed_over_to_clause_learning() {
    assert_eq!(records(&["solve", "--json", "16x16-hard-unique.txt"], "")[0]["engine"], "learn");
}

#[test]
fn records_name_their_file_if_there_are_several() {
    for name in ["solve", "count", "check", "grade", "hint", "candidates"] {
        let all = records(&[name, "--json", "4x4-bad.txt", "9x9-collection-unique.txt"], "");
        assert!(all[0]["file"] == "4x4-bad.txt" && all[0]["line"] == 1, "{name}");
        assert!(all[20]["file"] == "9x9-collection-unique.txt" && all[20]["line"] == 20, "{name}");
        assert!(records(&[name, "--json", UNIQUE], "")[0].get("file").is_none(), "{name}");
    }
    let (code, _, error) = run(&["check", "answers"], "");
    assert!(code == 1 && error.contains("is a folder"), "{error}");
}

/// Lines of every verdict, with both blanks, comments and a line of another size.
fn mixed_lines() -> String {
    let line = |name: &str| run(&["convert", "--to", "line", &format!("9x9-{name}.txt")], "").1;
    let lines = ["unique", "multiple", "unsolvable", "repeated-unsolvable", "solved-unique"]
        .map(line)
        .concat();
    let odd = format!("# a comment\n{UNIQUE}\n{}\n", &lines[..80]);
    [
        lines.replace('.', "0"),
        lines.replace('\n', " 1.5\r\n"),
        odd,
        lines,
        read("9x9-collection-unique.txt"),
    ]
    .concat()
}

#[test]
fn the_fast_lane_and_any_number_of_threads_write_the_same() {
    let input = mixed_lines().repeat(40);
    let expected = run(&["solve", "--threads", "1", "--max-steps", "1000000000"], &input);
    assert_eq!((expected.0, expected.1.lines().count()), (5, 37 * 40));
    for threads in ["1", "4"] {
        assert!(run(&["solve", "--threads", threads], &input) == expected, "{threads} threads");
    }
}

#[test]
fn the_fast_lane_gives_the_same_reason_for_each_wrong_clue() {
    // Every digit in every cell: repeats, cells left with no digit, and faults that take a search.
    let line = run(&["convert", "--to", "line", "9x9-unique.txt"], "").1;
    let changed = |at: usize| format!("{}{}{}", &line[..at / 9], at % 9 + 1, &line[at / 9 + 1..]);
    let input: String = (0..729).map(changed).collect();
    let expected = run(&["solve", "--max-steps", "1000000000"], &input);
    for reason in ["a clue is repeated", "no symbol is left", "no clue is repeated"] {
        assert!(expected.2.contains(reason), "{reason}");
    }
    assert!(run(&["solve"], &input) == expected);
}

#[test]
fn every_engine_gives_the_same_verdicts_in_order() {
    let verdicts = |engine| {
        let records =
            records(&["solve", "--json", "--threads", "3", "--engine", engine], &mixed_lines());
        assert!(records.iter().zip(1..).all(|(record, index)| record["index"] == index));
        records.iter().map(|record| record["verdict"].clone()).collect::<Vec<_>>()
    };
    let expected = verdicts("dlx");
    assert_eq!(expected[..5], ["unique", "multiple", "unsolvable", "unsolvable", "unique"]);
    ["auto", "learn", "bits"].into_iter().for_each(|engine| assert_eq!(verdicts(engine), expected));
}

#[test]
fn flags_choose_how_many_solutions() {
    let empty = ".".repeat(16);
    for (flag, verdict, count) in [
        ("--first", "solved", 1),
        ("--limit=1", "multiple", 1),
        ("--limit=5", "multiple", 5),
        ("--all", "multiple", 288),
    ] {
        let record = &records(&["solve", "--json", flag], &empty)[0];
        assert_eq!(
            (record["verdict"].as_str(), record["solutions"].as_array().unwrap().len()),
            (Some(verdict), count)
        );
    }
    assert_eq!(run(&["solve", "--all", UNIQUE], ""), run(&["solve", UNIQUE], ""));
    assert_eq!(
        run(&["count", &empty, UNIQUE, "4x4-unsolvable.txt"], ""),
        (0, "288\n1\n0\n".into(), String::new())
    );
}

#[test]
fn a_long_listing_keeps_its_place() {
    let (_, out, _) = run(
        &["solve", "--limit", "20000", "--threads", "3"],
        &format!("{UNIQUE}\n{}\n{UNIQUE}\n", ".".repeat(81)),
    );
    assert_eq!(out.lines().map(|line| line.split('\t').count()).collect::<Vec<_>>(), [1, 20002, 1]);
}

#[test]
fn running_out_of_steps_is_not_a_verdict() {
    let empty = ".".repeat(81);
    let (code, out, _) = run(&["solve", "--engine", "dlx", "--max-steps", "1", &empty], "");
    assert_eq!((code, out), (6, format!("{empty}\tUndecided\n")));
    let (code, out, _) = run(&["count", "--max-steps", "1000", &empty], "");
    assert_eq!((code, &out[..]), (6, "Undecided\n"));
}

#[test]
fn any_solution_is_a_right_answer_but_a_changed_clue_is_not() {
    let (_, out, _) = run(&["solve", MULTIPLE], "");
    for solution in out.trim_end().split('\t').skip(2) {
        assert_eq!(run(&["check", MULTIPLE, "--answer", "-"], solution).0, 0);
        let swapped = solution.replace('1', "x").replace('2', "1").replace('x', "2");
        let record = &records(&["check", MULTIPLE, "--json", "--answer", "-"], &swapped)[0];
        assert_eq!(
            (&record["correct"], &record["faults"][0]["fault"]),
            (&false.into(), &"changed_clue".into())
        );
    }
    assert_eq!(run(&["check", UNIQUE, "--answer", "-"], UNIQUE).0, 7);
    assert_eq!(run(&["check", UNIQUE, UNIQUE, "--answer", "answers/4x4-unique.txt"], "").0, 7);
    for name in ["16x16-unique.txt", "9x9-collection-unique.txt"] {
        for format in ["json", "ipuz", "line", "csv"] {
            let answers = run(&["solve", name, "--to", format], "").1;
            assert_eq!(run(&["check", name, "--answer", "-"], &answers).0, 0, "{name} as {format}");
        }
    }
}

#[test]
fn a_guess_is_stated_once() {
    let (_, _, err) = run(&["count", "--limit", "1"], &format!("1{}\n", ".".repeat(35)).repeat(50));
    assert_eq!(err.matches("--box").count(), 1, "{err}");
}

#[test]
fn control_characters_do_not_reach_standard_error() {
    let (_, _, err) =
        run(&["solve", "-", "\x1b[2J.txt"], "4\n1 2 3 4\n\x1b[2J - - \u{9b}\u{202e}\n");
    assert_eq!(err.matches("\\u{1b}[2J").count(), 3, "{err}");
    assert!(!err.contains(['\x1b', '\u{9b}', '\u{202e}']));
}

#[test]
fn every_command_has_an_example_and_a_manual_page() {
    let help = run(&["--help"], "").1;
    let listed = help.lines().take_while(|line| *line != "Options:");
    let names: Vec<_> = listed
        .filter(|line| line.starts_with("  "))
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert!(names.contains(&"solve"));
    for name in names {
        assert!(run(&[name, "--help"], "").1.contains("Example"), "{name}");
        assert!(run(&["man", name], "").1.contains(".SH SYNOPSIS"), "{name}");
        assert!(run(&["completions", "bash"], "").1.contains(name));
    }
}

#[test]
fn a_newcomer_is_told_what_was_probably_meant() {
    for (line, code, advice) in [
        ("4x4-unique.txt", 2, "run: quadrille solve 4x4-unique.txt\n"),
        (".4.22........231 --json", 2, "run: quadrille solve .4.22........231 --json\n"),
        ("4x4-unique.txt out.txt", 2, "run: quadrille solve 4x4-unique.txt -o out.txt\n"),
        ("cover/seven.dlx", 2, "run: quadrille cover cover/seven.dlx\n"),
        ("slove", 2, "'solve'"),
        ("solve 4x4-unique.txt out.txt", 1, "give -o out.txt"),
        ("solve https://example.com/a.txt", 1, "downloads nothing; save the file"),
        ("solve https://sudokupad.app/abc123", 1, "export it as f-puzzles"),
    ] {
        let command = crate::common::command(&crate::common::path("puzzles"), line.split(' '));
        let (own, _, messages) = crate::common::run(command, "");
        assert!(own == code && messages.contains(advice), "{line}: {own}, {messages}");
    }
}
