//! Marks and answers, for outputs whose worth is known by construction.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use quadrille_api::{
    Answer, Key, Mark, Naming, Operation, Outcome, PuzzleNames, Script, Workspace,
};
use quadrille_formats::{Entry, Options, read_puzzles};
use quadrille_sudoku::{Grid, Limits, Puzzle, Rule, Shape, Solver};
use serde_json::{Value, json};

const UNIQUE: &str = ".4.22........231";
const SOLUTION: &str = "3412214313244231";
const MULTIPLE: &str = "..343412..434321";
const FIRST: &str = "1234341221434321";
const SECOND: &str = "2134341212434321";
const UNSOLVABLE: &str = "14.22........231";
const BAD: &str = "4\n1 2 3 4\n9 - - -\n- - - -\n- - - -\n- - - -\n";

fn entries(text: &str) -> Vec<Entry> {
    read_puzzles(text.as_bytes(), &Options::default()).collect()
}

fn key(puzzles: &str) -> Key {
    Key::new(entries(puzzles), &mut Workspace::default(), Limits::new)
}

/// Spells out `<U>` and the like as lines of cells, and `[U]` and the like as rows.
fn spell(template: &str) -> String {
    let grids = [
        ("U", UNIQUE),
        ("S", SOLUTION),
        ("M", MULTIPLE),
        ("1", FIRST),
        ("2", SECOND),
        ("N", UNSOLVABLE),
    ];
    grids.iter().fold(template.replace("<B>", BAD), |text, (name, cells)| {
        let rows: String =
            cells.chars().zip("   \n".chars().cycle()).flat_map(|(a, b)| [a, b]).collect();
        text.replace(&format!("<{name}>"), cells).replace(&format!("[{name}]"), &rows)
    })
}

fn mark(puzzles: &str, output: &str) -> Mark {
    key(&spell(puzzles)).mark(spell(output).as_bytes())
}

#[test]
fn right_outputs_are_right_however_they_are_dressed() {
    let cases = [
        ("<U>", "<S>"),
        (
            "<U>",
            "Puzzle:\n[U]Solution:\n[S]\nTotal time: 00:00:00.0001234\nStrategy  Uses  Time\nGuess  12  00:00:00.0000412\n",
        ),
        ("<U>", "4\n1 2 3 4\n- 4 - 2\n2 - - -\n- - - -\n- 2 3 1\nSolved\n\n[S]Took 0.0312 s\n"),
        (
            "<U>",
            "Checking for multiple solutions...\nUnsolvable: false\nMultiple solutions? No.\n[S]",
        ),
        ("<U>", "# unsolvable\n// Bad Puzzle\n[S]The puzzle is not unsolvable.\nUnsolvable: 0\n"),
        ("<U>", "[U]\n3 4 1 2\n2 . . .\n. . . .\n4 2 3 1\n\n[S]\n[S]"),
        ("<U>", "\x1b[1;32m<S>\x1b[0m\r\n"),
        ("<U>", "<U>,<S>"),
        ("<U>", "<U>\t3 4 1 2 2 1 4 3 1 3 2 4 4 2 3 1"),
        ("<U>", "<U>\t<S>\t/home/student/a1\t0.00012345678901s"),
        ("<U>", "<S>\n\n[U]"),
        ("<U>", r#"{"puzzle":"<U>","solutions":["<S>"]}"#),
        ("<U>", r#"{"status":"solved","solution":"<S>"}"#),
        ("ABCD............", "Multiple Solutions\nabcdcdabbadcdcba"),
        ("<B>", r#"{"verdict":"bad"}"#),
        ("<M>", "Multiple Solutions\t1 2 3 4 3 4 1 2 2 1 4 3 4 3 2 1\t<2>"),
        ("<M>", "Multiple Solutions\n[1]\nTried 1234 of 4321 nodes in 12 ms, 3 times\n"),
        ("<M>\n<M>", "Multiple Solutions\n[1]\n[2]\n[M]Multiple Solutions\n[2]"),
        ("<U>\n<U>", "<U>\t<S>\n<U>\t<S>"),
        ("<U>", "{\n \"verdict\": \"unique\",\n \"solution\": \"<S>\"\n}"),
        ("<S>", "<S>"),
        ("<M>", "Multiple Solutions"),
        (
            "<M>",
            "[M]MULTIPLE SOLUTIONS FOUND!\nSolution 1:\n[2]Solution 2:\n[1]Time: 00:00:00.0001234\n",
        ),
        ("<M>", "[1]\n[2]Invalid: this puzzle has more than one solution.\n"),
        ("<M>", "<M> Multiple Solutions <2> <1>"),
        ("<M>", "Multiple Solutions\n[M]\n[1]"),
        ("<N>", "[N]Unsolvable\n"),
        ("<N>", "Result - no solution exists (r1c3)\n[N]"),
        ("<N>", "[N]\n1 4 3 2\n2 . . .\n. . . .\n. 2 3 1\nUnsolvable\nUnsolvable"),
        ("<U>", "3 4 1 2\n2 . . .\n. . . .\n4 2 3 1\n\n[S]"),
        ("<B>", "Puzzle:\n9 . . .\n. . . .\n. . . .\n. . . .\nBad Puzzle"),
        ("1134341221434321", "1134341221434321\tUnsolvable"),
        ("<B>", "<B>Bad Puzzle: 9 is no symbol"),
        ("<B>", "bad puzzle"),
        ("Unsolvable\n<B>", "Unsolvable\n<B>Bad Puzzle"),
        ("<N>", r#"{"status": "no solution"}"#),
        ("<B>", "Status = BadPuzzle"),
        ("<N>", "{\"cut\": 1\n{\"verdict\":\"unsolvable\"}"),
        ("<U>\n<N>\n<M>\n<U>", "<S>\nUnsolvable\nMultiple Solutions\n<S>"),
        ("<M>\n1.343412..434321\n<N>", "[M]Multiple Solutions\n[2]\n[1]\n[1]\n[N]Unsolvable"),
        ("<U>\n<U>", "[U]\n[S]\n[U]\n[S]"),
        ("<B>\n<U>", "<B>Bad Puzzle\n[S]"),
        ("<M>\n<M>", r#"[{"verdict":"multiple"},{"verdict":"multiple","solutions":["<1>"]}]"#),
    ];
    let wrong = cases.map(|(puzzles, output)| (output, mark(puzzles, output)));
    let wrong: Vec<_> = wrong.iter().filter(|(_, mark)| mark.correct != Some(true)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn wrong_outputs_are_wrong_for_the_right_reason() {
    let cases = [
        ("<U>", " \n", "empty"),
        ("<U>", "\x7fELF\0\0\0", "not text"),
        ("<U>", "Segmentation fault", "no verdict and no solution"),
        ("<U>", "[U]", "no verdict and no solution"),
        ("<U>", "[S]Unsolvable", "says Unsolvable, but the puzzle has exactly one"),
        ("<U>", "Multiple Solutions\n[S]", "says Multiple Solutions, but"),
        ("<U>", "Bad Puzzle", "says Bad Puzzle, but"),
        ("<U>", "Undecided", "says Undecided"),
        ("<U>", "Hello\n\n[1]", "line 3 is no solution: r1c2 is '2', but the clue there is '4'"),
        ("<U>", "[S]\n[1]", "line 6 is no solution"),
        ("<U>", "<1>\n<S>", "line 1 is no solution"),
        ("<U>", "<1> <S>", "line 1 is no solution"),
        ("<U>", "[U]\n3 4 1 2\n2 1 4 3\n1 3 . 4\n4 2 3 1\n", "r3c3 is blank"),
        ("<U>", "3 4 1 2\n2 1 4 3\n1 3 2 9\n4 2 3 1\n", "cannot be read: line 3"),
        (
            "<U>",
            r#"{"verdict":"unique","puzzle":"<U>","solutions":[]}"#,
            "no verdict and no solution",
        ),
        ("<U>", r#"{"verdict":"unsolvable","solutions":["<S>"]}"#, "says Unsolvable"),
        ("<M>", "<1>", "does not say Multiple Solutions"),
        ("<M>", "Unsolvable", "but the puzzle has several solutions"),
        ("<M>", "Multiple Solutions\t<1>\t1 2 3 4 3 4 1 2 2 1 4 3 4 3 2 2", "is no solution"),
        ("<B>", r#"{"status":"bad"}"#, "no verdict"),
        ("<U>", "<U>\t<1>\t<S>", "line 1 is no solution"),
        (
            "<M>\n<U>",
            "{\"puzzle\":\"<M>\",\"solutions\":[]}\n{\"puzzle\":\"<U>\",\"solutions\":[\"<S>\"]}",
            "1 of 2 are right; for puzzle 1",
        ),
        ("<M>\n<U>", "Multiple Solutions\t<1>\n<2>", "1 of 2 are right; for puzzle 2"),
        (
            "<M>\n<U>",
            "Multiple Solutions\n[1]\n3 4 1 2\n2 1 4 3\n1 3 4 4\n4 2 3 1\n",
            "1 of 2 are right; for puzzle 2",
        ),
        ("<M>", "<1>\n<2>", "does not say Multiple Solutions"),
        ("<M>", "Multiple Solutions\n<1>\n<1>", "line 3 repeats that at line 2"),
        ("<M>", "<M>\tMultiple Solutions\t<1>\t<S>", "no solution: r1c3"),
        ("<M>", "<M>\tMultiple Solutions\t<1>\t213434121243432", "cannot be read"),
        ("<M>", "Multiple Solutions\n[1]\n2 1 3 4\n3 4 1 2\n1 2 4 3\n", "cannot be read"),
        (
            "<M>",
            "Multiple Solutions\n[1]\n2 1 3 4\n3 4 1 2\n. . 4 3\n4 3 2 1\n",
            "2 cells are blank",
        ),
        ("<M>", "Multiple Solutions\nUnsolvable\nBad Puzzle", "at once"),
        ("<N>", "[S]Unsolvable", "shows a solution at line 1"),
        ("<N>", "Unsolvable\n[S]", "shows a solution at line 2"),
        ("<N>", "[U]Unsolvable", "repeats a different puzzle, at line 1"),
        ("<N>", "Unsolvable\n[M]", "repeats a different puzzle, at line 2"),
        ("<N>", "1 4 3 2\n2 . . .\n. . . .\n. 2 3 1\nUnsolvable", "different puzzle"),
        ("<N>", r#"{"verdict":"unsolvable","puzzle":"<U>"}"#, "different puzzle"),
        (
            "<N>",
            concat!(include_str!("../../../../puzzles/9x9-unique.txt"), "Unsolvable"),
            "different puzzle",
        ),
        ("<U>", "[M]\n[S]", "different puzzle"),
        ("<M>", "[U]Multiple Solutions\n[1]\n[2]", "different puzzle"),
        ("<B>", "[U]Bad Puzzle", "different puzzle"),
        ("<B>", "4\n1 2 3 4\n8 - - -\n- - - -\n- - - -\n- - - -\nBad Puzzle", "different puzzle"),
        ("<N>", "Bad Puzzle", "has no solution"),
        ("<N>", "[S]", "has no solution"),
        ("1134341221434321", "1134341221434321", "has no solution"),
        ("<B>", "Unsolvable", "this is a Bad Puzzle (line 3"),
        ("<B>", "<B>", "no verdict"),
        ("<B>", "Unsolvable\n<B>Bad Puzzle", "at once"),
        ("<B>", ".BAD", "no verdict"),
        ("<B>", "Bad Puzzle\n[S]", "shows a solution"),
        ("<U>\n<M>\n<U>", "<S>\n<1>\n<S>", "2 of 3 are right; for puzzle 2"),
        ("<U>\n<U>\n<U>", "<U>\n<1>\n<S>", "1 of 3 are right; for puzzle 1"),
        (
            "<M>\n<U>",
            "Multiple Solutions\n[1]\n1 1 3 4\n3 4 1 2\n2 2 4 3\n4 3 2 1\n\n[S]",
            "1 of 2 are right; for puzzle 1",
        ),
        ("<B>\n<U>", "<B>\n[S]", "1 of 2 are right; for puzzle 1"),
        ("<U>\n<U>", "<S>", "1 of 2 are right; for puzzle 2"),
        ("<U>\n<U>", "<S>\n<S>\nUnsolvable", "for puzzle 2, it says Unsolvable"),
    ];
    let marks = cases.map(|(puzzles, output, why)| (output, why, mark(puzzles, output)));
    let is_odd = |(_, why, mark): &&(_, &str, Mark)| {
        mark.correct != Some(false) || !mark.reason.contains(why)
    };
    let odd: Vec<_> = marks.iter().filter(is_odd).collect();
    assert!(odd.is_empty(), "{odd:#?}");
}

#[test]
fn any_encoding_is_read_up_to_the_limit() {
    let key = key(UNSOLVABLE);
    let wide: Vec<_> = "\u{feff}Unsolvable\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(
        (key.mark(&wide).correct, key.mark(&wide).claimed),
        (Some(true), Some(Outcome::Unsolvable))
    );
    assert_eq!(key.mark(&vec![b'\n'; (2 << 20) + 1]).reason, "the file is over 2 MiB");
    assert_eq!(key.mark(&vec![0; 2 << 20]).reason, "the file is not text");
}

#[test]
fn a_large_collection_may_have_a_larger_output() {
    assert_eq!(key(&format!("{SOLUTION}\n").repeat(3000)).longest_output(), 3000 * 16 * 64);
}

#[test]
fn of_several_files_all_that_say_anything_must_be_right() {
    let deciding = |outputs: &[&str]| {
        Mark::deciding(&outputs.iter().map(|output| mark("<U>", output)).collect::<Vec<_>>())
    };
    assert_eq!(deciding(&[]), None);
    assert_eq!(deciding(&["[U]", "[U]\n[S]", "<S>"]), Some(2));
    for wrong in ["<1>", "Unsolvable"] {
        assert_eq!(deciding(&["<S>", "[U]", wrong]), Some(2));
    }
}

#[test]
fn a_file_is_matched_to_the_puzzle_that_it_is_named_after() {
    let puzzles = ["set/p1.txt", "set/p10.txt", "set/p1-hard.txt", "set/p2.txt"];
    let names = PuzzleNames::new(&puzzles);
    for (file, found) in [
        ("p1.out", Some((Naming::Stem, 0))),
        ("output/P1.txt.log", Some((Naming::Stem, 0))),
        ("p1-output.txt", Some((Naming::Words, 0))),
        ("solved_p10.txt", Some((Naming::Words, 1))),
        ("hw3/solvedP01.txt", Some((Naming::Words, 0))),
        ("p1_hard_out.txt", Some((Naming::Words, 2))),
        ("p1/p2out.txt", Some((Naming::Words, 3))),
        ("p2/output.txt", Some((Naming::Words, 3))),
        ("output10.txt", Some((Naming::Number, 1))),
        ("p100.txt", None),
        ("p1-and-p2.txt", None),
        ("p1.py", None),
    ] {
        assert_eq!(names.find(Path::new(file)), found.map(|(way, at)| (way, vec![at])), "{file}");
    }
}

#[test]
fn a_right_output_is_told_where_it_departs_from_the_prescribed_form() {
    let sized = |text: &str| spell(&text.replace('[', "4\n1 2 3 4\n[")).replace('.', "-");
    let rows = "a grid lacks its size and symbol rows";
    let unrepeated = "it does not repeat the puzzle first";
    let cases: [(_, _, &[&str]); 12] = [
        ("[U]", sized("[S]"), &[]),
        ("[U]", spell("[S]"), &[rows]),
        ("[U]", sized("[U][S]"), &["it shows more than the solution"]),
        ("[M]", sized("[M]Multiple Solutions\n[2][1]"), &[]),
        ("[M]", sized("[M]Multiple Solutions\n[2]"), &["it shows 1 of the 2 solutions"]),
        ("[M]", sized("Multiple Solutions"), &[unrepeated, "it shows none of the 2 solutions"]),
        ("[N]", sized("[N]Unsolvable"), &[]),
        ("[N]", spell("[N]Unsolvable"), &[rows]),
        ("[N]", sized("[N]No solution"), &["its verdict is not in the words Unsolvable"]),
        ("<B>", spell("<B>Bad Puzzle"), &[]),
        ("<B>", spell("Bad Puzzle"), &["it does not repeat all of the bad text first"]),
        ("<N>", spell("[N]Unsolvable"), &[]),
    ];
    for (puzzle, output, lapses) in cases {
        let puzzle = if puzzle.starts_with('[') { sized(puzzle) } else { spell(puzzle) };
        let mark = key(&puzzle).mark(output.as_bytes());
        assert!(mark.correct == Some(true) && mark.lapses == lapses, "{output}\n{mark:?}");
        assert_eq!(mark.strict().correct, Some(lapses.is_empty()));
    }
}

#[test]
fn ipuz_lists_each_solution_in_a_document_of_its_own() {
    let listed = |solution| {
        format!(
            "{{\"notes\":\"Multiple Solutions\",\"puzzle\":\"<M>\",\"solution\":\"{solution}\"}}\n"
        )
    };
    let output = |second| listed("<1>") + &listed(second) + "<S>";
    assert_eq!(mark("<M>\n<U>", &output("<2>")).reason, "all 2 puzzles are right");
    assert!(mark("<M>\n<U>", &output("<1>")).reason.contains("repeats"));
}

#[test]
fn what_is_left_after_the_last_claim_has_a_line() {
    let surplus = |text: &str| {
        let mut script = Script::new(&spell(text));
        script.claim(&entries(UNIQUE)[0], None);
        script.surplus()
    };
    assert_eq!([surplus("[S]\nThanks\n"), surplus("[S]\n[1]")], [None, Some(6)]);
}

#[test]
fn a_limit_leaves_undecided_only_what_it_must() {
    let (empty, limits) = (".".repeat(16), || Limits::new().with_max_steps(1));
    let key = Key::new(entries(&empty), &mut Workspace::default(), limits);
    assert_eq!(key.verdict(), Some(Outcome::Undecided));
    for (output, correct) in [
        ("Unsolvable", None),
        ("<1>", None),
        ("Multiple Solutions\n<1>", None),
        ("Multiple Solutions\n<1>\n<2>", Some(true)),
        ("1134341221434321", Some(false)),
        ("Bad Puzzle", Some(false)),
        ("Undecided", Some(false)),
    ] {
        assert_eq!(key.mark(spell(output).as_bytes()).correct, correct, "{output}");
    }
}

fn answer(puzzle: &Puzzle, text: &str) -> Value {
    let claim = Script::new(text).claim(&puzzle.clone().into(), None);
    json!(Answer(&claim).on(puzzle, &mut Workspace::default(), &Limits::new()))
}

fn line(values: &[u8]) -> String {
    values.iter().map(|&value| char::from(b".1234"[usize::from(value)])).collect()
}

/// All the solutions of the empty 4×4 under some rules.
fn grids(rules: &[Rule]) -> (Puzzle, Vec<Grid>) {
    let empty = Puzzle::new(Grid::empty(Shape::for_size(4).unwrap())).with_rules(rules.to_vec());
    let (empty, mut all) = (empty.unwrap(), Vec::new());
    let keep = |grid: &Grid| {
        all.push(grid.clone());
        std::ops::ControlFlow::Continue(())
    };
    Solver::default().for_each(&empty, &Limits::new(), keep).unwrap();
    (empty, all)
}

fn keeps(grid: &Grid, values: &[u8]) -> bool {
    values.iter().zip(grid.values()).all(|(&own, &value)| own == 0 || own == value)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..Config::default() })]

    #[test]
    fn wrong_entries_are_those_in_no_solution(picks: [usize; 3], roles in prop::array::uniform16(0..8_usize), is_variant: bool) {
        let (empty, all) = grids(if is_variant { &[Rule::Diagonal] } else { &[] });
        let from = |pick: usize, cell: usize| all[picks[pick] % all.len()].values()[cell];
        let clues: Vec<_> = (0..16).map(|cell| if roles[cell] == 0 { from(0, cell) } else { 0 }).collect();
        let filled: Vec<_> = (0..16).map(|cell| if roles[cell] < 3 { from(roles[cell], cell) } else { 0 }).collect();
        let solutions: Vec<_> = all.iter().filter(|grid| keeps(grid, &clues)).collect();
        let shape = empty.shape();
        let record = answer(&empty.with_clues(Grid::from_values(shape, clues).unwrap()), &line(&filled));

        let are_possible = |cells: &[usize]| solutions.iter().any(|grid| cells.iter().all(|&cell| grid.values()[cell] == filled[cell]));
        let entries: Vec<_> = (0..16).filter(|&cell| filled[cell] > 0).collect();
        let named = |field: &str| {
            let is_named = |&cell: &usize| record[field].as_array().is_some_and(|names| names.contains(&json!(shape.cell_name(cell))));
            Vec::from_iter((0..16).filter(is_named))
        };
        let wrong: Vec<_> = entries.iter().copied().filter(|&cell| !are_possible(&[cell])).collect();
        prop_assert_eq!(&named("wrong"), &wrong);
        let conflict = named("conflict");
        prop_assert_eq!(conflict.is_empty(), !wrong.is_empty() || are_possible(&entries));
        for spared in 0..conflict.len() {
            prop_assert!(!are_possible(&conflict) && are_possible(&[&conflict[..spared], &conflict[spared + 1..]].concat()));
        }
    }

    #[test]
    fn a_mark_agrees_with_a_list_of_all_grids(
        picks: [usize; 2], kept: u16, stray in prop::option::weighted(0.3, (0..16_usize, 1..5_u8)),
        said in 0..4_usize, count in 0..3_usize, is_honest: bool, echoes: bool, gap in "[\t\n]",
    ) {
        let all = grids(&[]).1;
        let mut clues = all[picks[0] % 288].values().to_vec();
        (0..16).filter(|cell| kept >> cell & 1 == 0 || cell % 5 == 0).for_each(|cell| clues[cell] = 0);
        stray.into_iter().for_each(|(cell, value)| clues[cell] = value);
        let solutions: Vec<_> = all.iter().filter(|grid| keeps(grid, &clues)).collect();
        let pool = if is_honest && !solutions.is_empty() { solutions.clone() } else { all.iter().collect() };
        let shown: Vec<_> = picks[..count].iter().map(|pick| pool[pick % pool.len()]).collect();
        let words = ["", "Multiple Solutions", "Unsolvable", "Bad Puzzle"][said];
        let mut parts = vec![if echoes { line(&clues) } else { String::new() }, words.into()];
        parts.extend(shown.iter().map(|grid| line(grid.values())));
        parts.retain(|part| !part.is_empty());

        let is_true = match said {
            0 => solutions.len() == 1 && count > 0,
            1 => solutions.len() > 1 && (count < 2 || shown[0] != shown[1]),
            2 => solutions.is_empty(),
            _ => false,
        };
        let is_right = is_true && shown.iter().all(|grid| solutions.contains(grid));
        prop_assert_eq!(key(&line(&clues)).mark(parts.join(&gap).as_bytes()).correct, Some(is_right), "{:?}", parts);
    }

    #[test]
    fn an_output_that_changes_any_cell_of_the_puzzle_is_wrong(cell in 0..16_usize, symbol in "[.1-4]") {
        for (puzzle, rest) in [(UNSOLVABLE, "Unsolvable"), (MULTIPLE, "Multiple Solutions\n<1>")] {
            let mut echo = puzzle.to_owned();
            echo.replace_range(cell..=cell, &symbol);
            prop_assert_eq!(mark(puzzle, &format!("{echo}\n{rest}")).correct, Some(echo == puzzle));
        }
    }

    #[test]
    fn a_name_is_never_taken_for_another_that_it_begins(number in 1..=30_usize, before in "(|solved_|hw-|out/)", after in "(|-output|out|_v2)") {
        let names = PuzzleNames::new(&Vec::from_iter((1..=30).map(|it| format!("p{it}.txt"))));
        let found = names.find(Path::new(&format!("{before}p{number}{after}.txt")));
        prop_assert_eq!(found.map(|(_, places)| places), Some(vec![number - 1]));
    }

    #[test]
    fn no_jumble_is_right_without_the_solution(
        text in r#"(<[UMN12B]>|\[[UMN12]\]|Multiple Solutions|Unsolvable|Bad Puzzle|"verdict":|"solutions":|[\t\n ,"{}\[\]é\x1b]|[0-4.]{1,17}){0,12}"#,
    ) {
        prop_assert_eq!(mark("<U>", &text).correct, Some(false));
        prop_assert_eq!(mark("<B>\n<M>\n<U>", &text).correct, Some(false));
    }
}

#[test]
fn a_five_by_five_may_be_answered_on_one_line() {
    let text = r#"{"box":[1,5],"puzzle":[".2345","2.451","34.12","451.3","5123."]}"#;
    let entries = read_puzzles(text.as_bytes(), &Options::default()).collect();
    let key = Key::new(entries, &mut Workspace::default(), Limits::new);
    assert_eq!(key.mark(b"1234523451345124512351234\n").correct, Some(true));
    assert_eq!(key.mark(b"1234523451345124512351233\n").correct, Some(false));
}
