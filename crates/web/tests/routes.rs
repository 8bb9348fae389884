//! The routes of the page, with no browser.

use base64::prelude::{BASE64_STANDARD, Engine};
use quadrille_dlx::text;
use quadrille_sudoku::{Limits, Stop};
use quadrille_teach::{Labelled, Trace, TraceSettings, Verbosity};
use quadrille_web::routes::{PageRequest, Refusal};
use serde_json::{Value, json};

fn ask_within(route: &str, body: &Value, limits: &Limits) -> Result<Value, Refusal> {
    let reply = PageRequest::read(route, body.to_string().as_bytes())?.run(limits)?;
    Ok(serde_json::from_str(&reply).unwrap())
}

fn ask(route: &str, body: &Value) -> Result<Value, Refusal> {
    ask_within(route, body, &Limits::new())
}

fn file(text: &str) -> Value {
    json!({ "file": BASE64_STANDARD.encode(text) })
}

/// A problem with colours and multiplicities, whose odd item out makes its search long.
fn stubborn() -> String {
    let items = ["a", "b", "c", "d", "e", "f", "g", "h", "i"];
    let mut text = format!("{} 0:2|m | x\n", items.join(" "));
    for (at, first) in items.iter().enumerate() {
        for (gap, second) in items[at + 1..].iter().enumerate() {
            text += &format!("{first} {second} {}\n", ["", "m", "x:red", "m x:blue"][gap % 4]);
        }
    }
    text + "m\nm x:red\n"
}

#[test]
fn the_stretches_of_a_search_join_up_to_its_trace() {
    let problem = stubborn();
    let labelled = Labelled::from_document(&text::read(problem.as_bytes()).unwrap());
    let settings = TraceSettings {
        rule: quadrille_teach::Heuristic::First,
        detail: Verbosity::Links,
        solutions: 2,
    };
    let whole: Vec<_> =
        Trace::new(&labelled, settings, Limits::new()).map(|it| json!(it)).collect();

    let (mut body, mut joined, mut stretches) = (file(&problem), Vec::new(), 0);
    (body["rule"], body["step"]) = (json!("first"), json!(0));
    while joined.last().is_none_or(|last: &Value| last["event"] != "end") {
        let stretch = ask("trace", &body).unwrap();
        let is_own = |event: &&Value| event["step"].as_u64() >= stretch["from"].as_u64();
        joined.extend(stretch["events"].as_array().unwrap().iter().filter(is_own).cloned());
        (body["step"], stretches) = (stretch["until"].clone(), stretches + 1);
    }
    assert!(stretches > 1 && joined == whole, "{stretches} stretches");
}

#[test]
fn the_end_of_a_search_brings_its_solution_or_says_that_it_was_cut_short() {
    let body = file(include_str!("../../../puzzles/cover/seven.dlx"));
    assert_eq!(ask("trace", &body).unwrap()["solution"], json!([1, 2, 3]));
    let cut = ask_within("trace", &body, &Limits::new().with_max_steps(2)).unwrap();
    assert_eq!(cut["events"].as_array().unwrap().last().unwrap()["verdict"], "undecided");
    let cancelled = Limits::new().with_cancel(std::sync::Arc::new(true.into()));
    assert_eq!(ask_within("trace", &body, &cancelled), Err(Refusal::Stopped(Stop::Cancelled)));
}

#[test]
fn a_damaged_puzzle_is_not_taken_for_a_problem() {
    for text in [".4.22........23", include_str!("../../../puzzles/9x9-bad.txt")] {
        let refusal = ask("matrix", &file(text)).unwrap_err();
        assert!(matches!(&refusal, Refusal::Puzzle(why) if why.contains("line ")), "{refusal}");
    }
}

#[test]
fn a_draft_names_the_clues_to_blame() {
    let game = &ask("open", &file("12.....3.......4")).unwrap()["game"];
    let draft = &ask("draft", &json!({ "game": game })).unwrap()["game"];
    let check = ask("check", &json!({ "game": draft })).unwrap();
    assert_eq!((&check["verdict"], &check["cells"]), (&json!("unsolvable"), &json!([0, 1, 7])));
    assert_eq!(ask("finish", &json!({ "game": draft })).unwrap()["game"]["clues"], game["clues"]);
}

#[test]
fn a_game_that_the_terminal_saved_opens_with_its_moves() {
    let saved = include_str!("../../api/tests/saved/2.json");
    let board = &serde_json::from_str::<Value>(saved).unwrap()["board"];
    assert_eq!(&ask("open", &file(saved)).unwrap()["game"]["board"], board);
}

#[test]
fn a_model_gets_its_solutions_or_the_colouring_that_rules_them_out() {
    let queens =
        ask("solutions", &file(include_str!("../../../puzzles/cover/queens-4.dlx"))).unwrap();
    assert_eq!(queens["solutions"], json!([[1, 7, 8, 14], [2, 4, 11, 13]]));
    let path = file("a b c\na b\nb c\n");
    assert_eq!(
        ask("solutions", &path).unwrap(),
        json!({ "solutions": [], "steps": 1, "complete": true })
    );
    assert_eq!(ask("colouring", &path).unwrap(), json!([1, -1, 1]));
    let cut =
        ask_within("solutions", &file(&stubborn()), &Limits::new().with_max_steps(3)).unwrap();
    assert_eq!(cut["complete"], false);
}
