//! No command gives a verdict on a puzzle that was half read, or writes another than it read.

use std::fs;

use quadrille_formats::{Format, Options, read_puzzles, write_puzzle};
use quadrille_sudoku::{Extras, Matter, Puzzle, Rule, Shape};
use serde_json::json;

use crate::common::{self, command, path, records};

const UNIQUE: &str = ".4.22........231";
const SOLVED: &str = "3412214313244231";
const PROSE: &str = "Grey cells are odd.";

fn run(args: &str, input: &str) -> (i32, String, String) {
    common::run(command(&path(""), args.split(' ')), input)
}

fn with_prose(cells: &str) -> String {
    json!({"puzzle": cells, "rules": PROSE}).to_string()
}

#[test]
fn one_solution_stands_and_anything_else_is_no_verdict() {
    let other = json!({"puzzle": UNIQUE, "rules": PROSE, "solution": "1234341221434321"});
    let doubtful = [with_prose(&".".repeat(16)), with_prose("11.............."), other.to_string()];
    let answer = format!("check --answer {SOLVED}");
    #[rustfmt::skip]
    let commands = [
        "solve", "solve --first", "solve --all", "check", &answer, "grade", "hint", "candidates",
        "minimise", "print --to svg", "trace", "matrix",
    ];
    for args in commands {
        let (code, _, errors) = run(args, &with_prose(UNIQUE));
        assert!(code == 0 && errors.contains(PROSE), "{args}: {errors}");
        for input in &doubtful {
            let (code, out, errors) = run(args, input);
            assert!(
                code == 5 && errors.contains(PROSE) && errors.contains("as-read"),
                "{args}: {errors}"
            );
            assert!(!out.contains("Multiple") && !out.contains("Unsolvable"), "{args}: {out}");
        }
    }
    assert_eq!(records(&run("solve --json", &with_prose(UNIQUE)).1)[0]["unread"], json!([PROSE]));
    assert!(
        run("check", &with_prose(UNIQUE)).1.starts_with("Unique under the rules that were read")
    );
    assert!(
        run(&answer, &with_prose(UNIQUE)).1.starts_with("Right under the rules that were read")
    );
    assert_eq!(run("count", &with_prose(UNIQUE)).1, "Bad Puzzle\n");
    assert_eq!(run("count --rules as-read", &doubtful[0]).1, "288\n");
    assert_eq!(run("count --rules diagonal,as-read", &doubtful[0]).1, "48\n");
}

#[test]
fn an_output_is_not_marked_wrong_by_rules_that_were_half_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p.json"), with_prose(&".".repeat(16))).unwrap();
    fs::write(folder.path().join("p.out"), SOLVED).unwrap();
    let (_, out, errors) =
        common::run(command(folder.path(), ["mark", "--json", "p.json", "p.out"]), "");
    assert!(records(&out)[0]["correct"].is_null() && out.contains(PROSE), "{out}{errors}");
}

#[test]
fn prose_and_drawings_tell_puzzles_apart_and_are_printed() {
    let file = |prose: &str| {
        let grid = vec![vec![json!({}); 4]; 4];
        let line = json!([{"lines": [["R1C1", "R2C2"]], "outlineC": "#f00", "width": 0.3}]);
        format!(
            "{}\n",
            json!({"size": 4, "grid": grid, "title": "First", "author": "Ann", "ruleset": prose, "line": line})
        )
    };
    let three = [file(PROSE), file("The red line sums to 3."), file(PROSE)].concat();
    assert_eq!(records(&run("convert --json", &run("dedupe", &three).1).1).len(), 2);

    let (code, svg, errors) = run("print --to svg --no-answers --no-grades", &file(PROSE));
    assert!(code == 0 && svg.contains(PROSE) && svg.contains("First, by Ann"), "{errors}");
    assert!(svg.contains("#ff0000"), "{svg}");
    let unknown = json!({"puzzle": UNIQUE, "dots": [[1, 2]]}).to_string();
    assert_eq!(run("print --to svg", &unknown).0, 5);
}

/// A puzzle with one solution, of each kind that needs something of its own in a file.
fn kinds() -> Vec<Puzzle> {
    let made = |args: &str| read(&run(&format!("generate --seed 3 {args}"), "").1).remove(0);
    let unread = Extras { unread: vec![Matter::Text(PROSE.into())], ..Extras::default() };
    let mut kinds = Vec::from(
        [
            "--size 4",
            "--size 6",
            "--box 3x2",
            "--size 9",
            "--size 6 --rules killer",
            "--size 4 --symbols NESW --rules diagonal",
        ]
        .map(made),
    );
    kinds.push(made("--size 9 --rules diagonal"));
    kinds.push(made("--size 6 --rules jigsaw"));
    kinds.push(made("--size 8").with_extras(unread));
    assert!(kinds[2].shape() == Shape::new(3, 2).unwrap() && kinds[6].rules() == [Rule::Diagonal]);
    kinds
}

fn read(text: &str) -> Vec<Puzzle> {
    let entries = read_puzzles(text.as_bytes(), &Options::default());
    entries.map(|entry| entry.puzzle.unwrap_or_else(|fault| panic!("{fault} in\n{text}"))).collect()
}

#[test]
fn any_mixture_of_inputs_reads_back_as_the_same_puzzles() {
    let (kinds, folder) = (kinds(), tempfile::tempdir().unwrap());
    let mut state = 1_u64;
    let mut random = |below: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % below
    };
    for round in 0..60 {
        let mut order: Vec<_> = kinds.iter().map(|puzzle| (random(1000), puzzle)).collect();
        order.sort_by_key(|(place, _)| *place);
        let (mut names, mut expected) = (Vec::new(), Vec::new());
        for (number, (_, puzzle)) in order.into_iter().enumerate() {
            let formats = std::iter::repeat_with(|| Format::ALL[random(Format::ALL.len())]);
            let text =
                formats.into_iter().find_map(|format| write_puzzle(puzzle, format).ok()).unwrap();
            let text = ["", "", "# Monday\n"][random(3)].to_owned() + &text;
            names.push(format!("{number}.txt"));
            fs::write(folder.path().join(&names[number]), &text).unwrap();
            expected.extend(read(&text));
        }
        let written = |args: &[&str]| {
            let args = args.iter().copied().chain(names.iter().map(String::as_str));
            let (code, out, errors) = common::run(command(folder.path(), args), "");
            assert_eq!(code, 0, "{errors}");
            (read(&out), out)
        };
        let (kept, text) = written(&["dedupe"]);
        assert!(kept == expected, "\n{text}");
        if round % 3 == 0 {
            for args in [&["minimise"][..], &["convert", "--canonical"]] {
                let ((plain, text), (exact, _)) =
                    (written(args), written(&[args, &["--to", "json"]].concat()));
                let essence = |it: &Puzzle| {
                    (
                        it.clues().values().to_vec(),
                        it.units().len(),
                        it.rules().len(),
                        it.unread().to_vec(),
                    )
                };
                let shapes = |it: &Puzzle| {
                    Vec::from_iter(
                        (0..it.shape().cell_count()).map(|at| it.region(at) == it.region(0)),
                    )
                };
                assert!(
                    plain.iter().map(essence).eq(exact.iter().map(essence)),
                    "{args:?}\n{text}"
                );
                assert!(plain.iter().map(shapes).eq(exact.iter().map(shapes)), "{args:?}\n{text}");
            }
        }
    }
}
