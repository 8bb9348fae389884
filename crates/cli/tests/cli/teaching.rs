//! `matrix` and `trace`, run as a user runs them; and the parts of the tutorial that `docs.rs`
//! cannot run. `TRYCMD=overwrite` remakes the tutorial's pictures.

use crate::common;

use std::fs;

use common::path;
use serde_json::Value;

#[expect(dead_code, reason = "its main is for `cargo run`")]
#[path = "../../../sudoku/examples/diagonal.rs"]
mod diagonal;

const TUTORIAL: &str = "docs/tutorial.md";

/// Runs a command line, in which no argument holds a space. Gives the code, output and messages.
fn run(line: &str, input: &str) -> (i32, String, String) {
    common::run(common::command(&path("."), line.split(' ')), input)
}

fn records(line: &str) -> Vec<Value> {
    common::records(&run(line, "").1)
}

/// The commands in the tutorial's `sh` blocks.
fn tutorial_commands() -> Vec<String> {
    let tutorial = fs::read_to_string(path(TUTORIAL)).unwrap();
    let blocks = tutorial.split("```").filter_map(|block| block.strip_prefix("sh\n"));
    blocks.flat_map(str::lines).map(|line| line.replace("quadrille ", "")).collect()
}

#[test]
fn the_tutorials_pictures_are_what_its_commands_make() {
    let (folder, mut made) = (tempfile::tempdir().unwrap(), Vec::new());
    for command in tutorial_commands() {
        let Some((command, name)) = command.split_once(" -o ") else { continue };
        let (fresh, kept) = (folder.path().join(name), path("docs/images").join(name));
        let mut program = common::command(&path("."), command.split(' '));
        program.arg("-o").arg(&fresh);
        assert!(matches!(common::run(program, "").0, 0 | 4), "{command}");
        if std::env::var("TRYCMD").is_ok_and(|mode| mode == "overwrite") {
            fs::copy(&fresh, &kept).unwrap();
        }
        assert!(fs::read(fresh).unwrap() == fs::read(kept).unwrap(), "{name}: run `just docs`");
        made.push(name.to_owned());
    }
    let tutorial = fs::read_to_string(path(TUTORIAL)).unwrap();
    let shown = tutorial.split("](images/").skip(1).map(|rest| rest.split(')').next().unwrap());
    assert_eq!(shown.collect::<Vec<_>>(), made);
}

#[test]
fn the_tutorials_pipes_animations_and_example_do_as_it_says() {
    for command in tutorial_commands().iter().filter(|command| !command.contains(" -o ")) {
        let stage = |input: String, stage| {
            let (code, out, err) = run(stage, &input);
            assert_eq!((code, err.as_str()), (0, ""), "{stage}");
            out
        };
        let out = command.split(" | ").fold(String::new(), stage);
        if command.contains("--watch") {
            let last_frame = out.rsplit('┌').next().unwrap().split('└').next().unwrap();
            let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
            assert_eq!(
                digits(last_frame),
                digits(&run("solve puzzles/9x9-unique.txt --to line", "").1)
            );
        } else {
            assert!(out.lines().count() == 10 && out.contains("r1c1 r1#3 c1#3 b1#3\n"), "{out}");
        }
    }
    let example = format!("--example diagonal\n{}```", diagonal::report().unwrap());
    assert!(fs::read_to_string(path(TUTORIAL)).unwrap().contains(&example), "{example}");
}

#[test]
fn the_trace_and_the_exported_matrix_have_the_puzzles_verdict() {
    let verdicts = [("unique", 0), ("multiple", 3), ("unsolvable", 4)];
    let sizes = ["4x4", "9x9", "16x16", "9x9-solved", "9x9-repeated"];
    let all = sizes.iter().flat_map(|size| verdicts.map(|(verdict, code)| (size, verdict, code)));
    let mut tried = 0;
    for (size, verdict, code) in all {
        let file = format!("puzzles/{size}-{verdict}.txt");
        if !path(&file).exists() {
            continue;
        }
        tried += 1;
        let matrix = run(&format!("matrix {file} --to dlx"), "").1;
        assert_eq!(run("cover", &matrix).0, code, "{file}");
        assert_eq!(run("trace --cover --compare --max-steps 9999", &matrix).0, code, "{file}");
        assert_eq!(run(&format!("trace {file}"), "").0, code, "{file}");

        let events = records(&format!("trace {file} --json --detail choices"));
        let solved = &records(&format!("solve {file} --json --stats --engine dlx"))[0];
        assert_eq!(events.last().unwrap()["verdict"], verdict);
        assert_eq!(
            solved["steps"],
            events.iter().filter(|e| e["event"] == "try").count(),
            "{file}"
        );
    }
    assert_eq!(tried, 11);
}

#[test]
fn events_point_into_the_json_matrix() {
    let matrix = &records("matrix puzzles/16x16-unique.txt --json")[0];
    let events = records("trace puzzles/16x16-unique.txt --json");
    let tried = events.iter().find(|event| event["event"] == "try").unwrap();
    let option = &matrix["options"][tried["option"].as_u64().unwrap() as usize];
    assert!(tried["text"].as_str().unwrap().contains(option["name"].as_str().unwrap()));
}

#[test]
fn a_whole_4x4_fits_a_terminal() {
    let (_, out, _) = run("matrix puzzles/4x4-unique.txt --full", "");
    assert!(out.lines().all(|line| line.chars().count() <= 80));
    let options = || out.lines().filter(|line| line.starts_with('r') && line.contains('│'));
    assert_eq!((options().count(), options().filter(|line| line.contains('C')).count()), (64, 6));
}

#[test]
fn a_long_trace_stops_and_says_so() {
    let (code, out, err) =
        run("trace puzzles/25x25-unique.txt --choose first --detail choices", "");
    assert_eq!(code, 6);
    assert!(out.ends_with("Undecided: cut short after 1001 nodes, with 0 solutions so far.\n"));
    assert!(err.contains("--max-steps"));
}

#[test]
fn mistakes_are_explained() {
    for (line, input, code, words) in [
        ("matrix puzzles/4x4-bad.txt", "", 5, "line 4"),
        ("matrix puzzles/4x4-unique.txt --show r5c1", "", 2, "r4c4=4"),
        ("trace puzzles/9x9-collection-unique.txt", "", 2, "one puzzle"),
        ("trace", "a b\na\nb\n", 5, "--cover"),
        ("trace --cover", "a b\nc\n", 5, "line 2"),
        ("trace --rules thermometer", "", 2, "come with the puzzle, as in JSON"),
        ("trace puzzles/cover/seven.dlx --choose cell", "", 2, "Sudoku"),
        ("trace puzzles/cover/seven.dlx --links 99", "", 2, "ends after 24"),
    ] {
        let ran = run(line, input);
        assert!(ran.0 == code && ran.1.is_empty() && ran.2.contains(words), "{line}: {ran:?}");
    }
}

#[test]
fn names_cannot_act_on_a_terminal() {
    let problem = "a\x1b[2J b\u{9b}\na\x1b[2J\nb\u{9b}\n";
    let matrix =
        ["text", "csv", "cnf", "svg", "json"].map(|to| format!("matrix --cover --to {to}"));
    let trace =
        ["to text", "to dot", "to svg", "json", "watch"].map(|it| format!("trace --cover --{it}"));
    for line in matrix.iter().chain(&trace) {
        let (code, out, _) = run(line, problem);
        assert!(code == 0 && out.contains("[2J") && !out.contains(['\x1b', '\u{9b}']), "{line}");
    }
}
