//! `candidates`, `hint`, `grade`, `generate` and `print`, run as a user runs them.

use crate::common;

use std::collections::HashSet;
use std::fs;

use serde_json::{Value, json};

const EASY: &str = "42.1...23.2..4.3";
const AMBIGUOUS: &str = "..343412..43432.";
const BROKEN: &str = "11..............";

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Ran {
    fn records(&self) -> Vec<Value> {
        common::records(&self.out)
    }
}

/// Runs a command line, in which no argument holds a space, on a short input.
fn run(line: &str, input: &str) -> Ran {
    run_in(&std::env::temp_dir(), line, input)
}

fn run_in(folder: &std::path::Path, line: &str, input: &str) -> Ran {
    let done = common::feed(common::command(folder, line.split(' ')), input);
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran { code: done.status.code().unwrap(), out: text(&done.stdout), err: text(&done.stderr) }
}

fn needing(technique: &str) -> String {
    run(&format!("generate --require {technique} --seed 1 --to line"), "").out
}

#[test]
fn candidates_are_listed_and_can_be_read_back() {
    assert!(run("candidates --list", EASY).out.starts_with("r1c3: 3\nr2c1: 1\nr2c2: 1 3\n"));
    let record = &run("candidates --json", EASY).records()[0];
    assert_eq!(record["candidates"][1], json!([["1"], ["1", "3"], ["3", "4"], null]));

    let puzzle = needing("naked-pair");
    let count = |flags| run(flags, &puzzle).out.split_whitespace().count();
    assert!(count("candidates --list --prune") < count("candidates --list"));
    for flags in ["candidates", "candidates --prune=aic --to marks"] {
        let marks = run(flags, &puzzle).out;
        assert_eq!(run("solve --to line", &marks).out, run("solve", &puzzle).out);
    }
    assert_eq!(run("candidates", BROKEN).code, 4);
}

#[test]
fn a_hint_explains_its_step_and_marks_its_cells() {
    let ran = run("hint", EASY);
    assert!(ran.out.starts_with("Last cell (1.0): The last blank in row 1 is r1c3"));
    assert_eq!((ran.code, ran.out.matches("[.]").count()), (0, 1));
    assert!(run("hint --steps", EASY).out.contains("\n8. Last cell"));
}

#[test]
fn a_step_that_only_eliminates_can_be_followed_to_a_placement() {
    let mut puzzle = needing("pointing").trim().as_bytes().to_vec();
    let path = run("hint --steps --json", str::from_utf8(&puzzle).unwrap()).records().remove(0);
    for step in path["steps"].as_array().unwrap() {
        let Some(cell) = step["placement"]["cell"].as_str().map(str::as_bytes) else { break };
        let index = usize::from(cell[1] - b'1') * 9 + usize::from(cell[3] - b'1');
        puzzle[index] = step["placement"]["symbol"].as_str().unwrap().as_bytes()[0];
    }
    let puzzle = str::from_utf8(&puzzle).unwrap();
    let ran = run("hint", puzzle);
    assert!(ran.out.contains("Remove") && ran.err.contains("--place"));
    assert!(ran.out.lines().skip(1).any(|row| row.contains('[')));
    assert!(ran.out.lines().skip(1).any(|row| row.contains('(')));
    assert_eq!(run("hint --place", puzzle).out.matches("Put ").count(), 1);
}

#[test]
fn hints_end_on_broken_ambiguous_and_finished_grids() {
    for (puzzle, code, words) in [
        (BROKEN, 4, "Unsolvable"),
        (AMBIGUOUS, 3, "more than one solution"),
        ("1234341221434321", 0, "already solved"),
    ] {
        let ran = run("hint --steps", puzzle);
        assert!(ran.code == code && ran.out.contains(words), "{}", ran.out);
    }
}

#[test]
fn every_puzzle_of_a_collection_gets_a_grade_or_a_verdict() {
    let input = [EASY, AMBIGUOUS, BROKEN].join("\n");
    let ran = run("grade", &input);
    assert_eq!(ran.out, "1.0\teasy\tlast-cell:8\nMultiple Solutions\nUnsolvable\n");
    assert_eq!(ran.code, 4);
    let records = run("grade --json", &input).records();
    let column = |key| records.iter().map(|record| record[key].clone()).collect::<Value>();
    assert_eq!(column("rating"), json!([1.0, null, null]));
    assert_eq!(column("verdict"), json!(["unique", "multiple", "unsolvable"]));
    assert_eq!(run("grade --max-steps 1", &needing("aic")).code, 6);
}

#[test]
fn a_seed_gives_the_same_puzzles_at_any_thread_count() {
    let first = run("create --count 40 --difficulty hard --threads 3", "");
    let seed = first.err.split_whitespace().last().unwrap();
    let again =
        run(&format!("generate --count 40 --difficulty hard --threads 1 --seed {seed}"), "");
    assert_eq!((&again.out, again.err.as_str()), (&first.out, ""));
    assert_eq!(run("grade", &first.out).out.matches("\thard\t").count(), 40);
}

#[test]
fn generated_puzzles_have_their_shape_and_symbols_and_do_not_repeat() {
    let record = &run("generate --box 3x2 --symbols a-f --seed 9 --json", "").records()[0];
    assert_eq!((&record["box"], &record["seed"]), (&json!([3, 2]), &json!(9)));
    assert_eq!((&record["symbols"][5], &record["verdict"]), (&json!("f"), &json!("unique")));
    for size in [12, 16, 36] {
        let line = run(&format!("generate --size {size} --to line --seed 1"), "").out;
        assert_eq!((line.len(), run("solve", &line).code), (size * size + 1, 0));
    }
    let small = run("generate --size 4 --count 500 --to line --seed 1", "").out;
    assert_eq!(small.lines().collect::<HashSet<_>>().len(), 500);
}

#[test]
fn a_request_that_cannot_be_met_says_so_and_spoils_no_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.txt"), "kept").unwrap();
    for (flags, code, words) in [
        ("--size 4 --difficulty expert", 6, "there may be none"),
        ("--size 36 --minimal --max-steps 100", 6, "gave up"),
        ("--difficulty easy --require x-wing", 2, "cannot be easy"),
        ("--size 9 --box 2x3", 2, "--size one of size 9"),
    ] {
        let ran = run_in(folder.path(), &format!("generate --seed 1 -o old.txt {flags}"), "");
        assert!(ran.code == code && ran.err.contains(words), "{flags}: {}", ran.err);
        assert_eq!(fs::read_to_string(folder.path().join("old.txt")).unwrap(), "kept");
    }
}

#[test]
fn a_book_has_grades_verdicts_and_answers() {
    let ran = run("print --to svg --title A&B", &[EASY, AMBIGUOUS].join("\n"));
    assert_eq!(ran.code, 3);
    for text in [">A&amp;B<", ">Easy<", ">Multiple Solutions<", ">Answer 1<"] {
        assert!(ran.out.contains(text), "{text}");
    }
    assert!(!ran.out.contains("Answer 2"));
    assert!(run("print --to svg --ratings", EASY).out.contains(">Easy (1.0)<"));
    let tagged = format!("{EASY} id=<7>\n{AMBIGUOUS}");
    let book = run("print --to svg --keep-tags --sections --author Me", &tagged).out;
    assert!(book.contains("&lt;7&gt;") && book.find(">Easy<") < book.find(">Ungraded<"), "{book}");
    assert!(book.contains(">Me<") && !run("print --to svg", &tagged).out.contains("&lt;7"));
    let bare = run("print --to svg --no-answers --no-grades", EASY).out;
    assert!(bare.contains("Puzzle 1") && !bare.contains("Answer") && !bare.contains("Easy"));
}

#[test]
fn a_book_is_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let print = |flags: &str, input| run_in(folder.path(), &format!("print {flags}"), input).code;
    assert_eq!(print("-o book.pdf", "4\n1 2 3 4\n9 - - -\n"), 5);
    assert_eq!(print("-o book.png", EASY), 2);
    assert_eq!(print("-o book.pdf --title 数独", EASY), 2);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    assert_eq!(print("-o book.PDF --paper letter --title Łamigłówki", EASY), 0);
    assert_eq!(print("-o other.pdf --font book.PDF", EASY), 2);
    assert_eq!(print("-o p.svg --split", EASY), 0);
    let exists =
        ["p.svg", "p-1.svg", "p-1-answer.svg"].map(|name| folder.path().join(name).exists());
    assert_eq!(exists, [false, true, true]);
    assert!(fs::read(folder.path().join("book.PDF")).unwrap().starts_with(b"%PDF"));
}

#[test]
fn a_book_file_orders_its_sections_and_says_what_is_wrong_with_it() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let print = |flags: &str| run_in(folder.path(), &format!("print sub/b.toml {flags}"), "");
    fs::create_dir(folder.path().join("sub")).unwrap();
    write("sub/a.txt", &run("generate --level hard,easy,medium --count 3 --seed 1", "").out);
    write("sub/k.txt", &run("generate --size 4 --rules killer --seed 1", "").out);
    let book = "\u{feff}title = 'T'\r\nratings = true\nper-page = 2\n[[section]]\ntitle = 'Mine'\n\
                puzzles = 'a.txt'\n[[section]]\npuzzles = ['k.txt']\n";
    write("sub/b.toml", book);
    let svg = print("--to svg --title Other").out;
    let ratings: Vec<_> = svg.split(")<").filter_map(|before| before.rsplit_once(" (")).collect();
    assert!(ratings.len() == 10 && ratings[..9].is_sorted_by_key(|it| it.1), "{svg}");
    assert!(
        [">Other<", ">Mine<", ">Killer 4×4", ">How to play<"].iter().all(|it| svg.contains(it))
    );

    let words = print("--list-words").out.replace("= \"Answers\"", "= \"Lösungen\"");
    write("sub/b.toml", &format!("{book}{words}"));
    let ran = print("--to svg");
    assert!(ran.out.contains(">Lösungen<") && !ran.err.contains("English"), "{}", ran.err);
    write("sub/b.toml", &format!("{book}[words]\nAnswers = 'Lösungen'"));
    assert!(print("--to svg").err.contains("left in English"));

    for (text, code, words) in [
        (book.replace("ratings", "rating"), 5, "b.toml, line 2: unknown field `rating`"),
        (book.replace("= 2", "= 3"), 5, "line 3: expected 1, 2, 4 or 6"),
        (book.replace("puzzles = 'a.txt'", ""), 5, "section 1 has no puzzles"),
        (book.replace("k.txt", "gone.txt"), 1, "gone.txt"),
    ] {
        write("sub/b.toml", &text);
        let ran = print("-o out.pdf");
        assert!(ran.code == code && ran.err.contains(words), "{words}: {}", ran.err);
    }
    assert!(!folder.path().join("out.pdf").exists());
}

#[test]
fn a_setters_file_gets_clues_and_keeps_its_title_unless_a_rule_may_be_unread() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |fields: &str, rules: &str| {
        let line = r#"{"rule": "thermometer", "line": ["r1c1", "r1c2", "r1c3"]}"#;
        let file = format!(r#"{{{fields}, "puzzle": "...............2", "rules": [{line}]}}"#);
        fs::write(folder.path().join("mine.json"), file).unwrap();
        run_in(folder.path(), &format!("generate --seed 1 --rules {rules}"), "")
    };
    let made = generate(r#""name": "Warm""#, "mine.json,diagonal").out;
    assert!(["Warm", "r1c3", "diagonal"].iter().all(|it| made.contains(it)), "{made}");
    let solved = run("solve --to line", &made);
    assert!(solved.code == 0 && solved.out.ends_with("2\n"), "{}", solved.err);
    let record = generate(r#""name": "Warm", "author": "Me""#, "mine.json --json").out;
    assert!(["Warm", "Me"].iter().all(|it| record.contains(it)), "{record}");
    let link = run_in(folder.path(), "convert mine.json --to link", "").out;
    for rules in [link.trim().to_owned(), format!("{},as-read", link.trim())] {
        assert!(run(&format!("generate --rules {rules}"), "").out.contains("Warm"), "{rules}");
    }
    let record = generate(r#""harmless": ["Have fun"]"#, "mine.json --json").out;
    assert!(run("convert --to json", &record).out.contains("Have fun"), "{record}");
    let unknown = r#""spirals": [["r2c1", "r2c2"]]"#;
    assert_eq!(generate(unknown, "mine.json").code, 5);
    assert_eq!(generate(unknown, "mine.json,as-read").code, 0);
    assert!(generate(unknown, "other.json").err.contains("no file has that name"));
}
