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

        let events = records(&format!("trace {file} --json --detail choices --choose solver"));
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
    assert!(out.ends_with("Undecided: cut short after 1000 steps, with 0 solutions so far.\n"));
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
        ("trace puzzles/cover/seven.dlx --links 99", "", 2, "ends after 22"),
        ("trace puzzles/cover/seven.dlx --frames links --to dot", "", 2, "svg or pdf"),
        ("trace puzzles/cover/seven.dlx --frames links --split", "", 2, "--output"),
        ("trace puzzles/25x25-unique.txt --frames links", "", 2, "--max-steps"),
        ("matrix --cover --to pdf", "数\n数\n", 2, "SVG"),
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
    let trace = ["to text", "to dot", "to svg", "json", "watch", "frames links"]
        .map(|it| format!("trace --cover --{it}"));
    for line in matrix.iter().chain(&trace) {
        let (code, out, _) = run(line, problem);
        assert!(code == 0 && out.contains("[2J") && !out.contains(['\x1b', '\u{9b}']), "{line}");
    }
}

#[test]
fn a_secondary_item_with_no_option_does_not_make_a_puzzle_unsolvable() {
    let claim = "so there is no solution";
    assert!(!run("matrix puzzles/variants/killer-unique.txt", "").1.contains(claim));
    assert!(run("matrix 12.....3.......4", "").1.contains(claim));
}

#[test]
fn pictures_come_as_pdf_and_frames_as_pages_or_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(path("puzzles/cover/seven.dlx"), folder.path().join("seven.dlx")).unwrap();
    let make = |line: &str| {
        assert_eq!(common::run(common::command(folder.path(), line.split(' ')), "").0, 0, "{line}");
    };
    let pages = |name: &str| {
        let pdf = fs::read(folder.path().join(name)).unwrap();
        assert!(pdf.starts_with(b"%PDF"), "{name}");
        String::from_utf8_lossy(&pdf).matches("/MediaBox").count()
    };
    for command in ["matrix seven.dlx", "trace seven.dlx", "trace seven.dlx --links 3"] {
        make(&format!("{command} -o one.pdf"));
        assert_eq!(pages("one.pdf"), 1);
    }
    let frames = 1 + records("trace puzzles/cover/seven.dlx --json").len();
    make("trace seven.dlx --frames links -o all.pdf");
    assert_eq!(pages("all.pdf"), frames);

    make("trace seven.dlx --frames links --split -o f.svg");
    let frame =
        |number: usize| fs::read_to_string(folder.path().join(format!("f-{number:02}.svg")));
    assert!(frame(1).unwrap().contains("not begun") && frame(frames).unwrap().contains("Unique"));
    assert!(frame(frames + 1).is_err() && !folder.path().join("f.svg").exists());
}

#[test]
fn the_tutorials_wrong_models_go_wrong_as_it_says() {
    let dominoes = fs::read_to_string(path("puzzles/cover/dominoes.dlx")).unwrap();
    let is_upright = |line: &&str| ["r1c1 r2c1", "r1c2 r2c2", "r1c3 r2c3"].contains(line);
    let across: Vec<_> = dominoes.lines().filter(|line| !is_upright(line)).collect();
    assert_eq!(run("cover", &across.join("\n")).0, 4);

    let queens = fs::read_to_string(path("puzzles/cover/queens-4.dlx")).unwrap();
    assert_eq!(run("cover", &queens.replace(" | ", " ")).0, 4);
    let without_diagonals = |line: &str| {
        let words =
            line.split(' ').filter(|word| word.starts_with("row") || word.starts_with("col"));
        words.collect::<Vec<_>>().join(" ") + "\n"
    };
    let rooks: String = queens.lines().skip(1).map(without_diagonals).collect();
    assert_eq!(run("cover --count", &rooks).1, "24\n");
    assert!(run("cover --all", &rooks).1.contains("row1 col1\nrow2 col2\nrow3 col3\nrow4 col4\n"));
}
