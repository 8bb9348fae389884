//! What is taught is what happens: traces and exports, checked against the solver and a SAT solver.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use quadrille_dlx::{Branching, Outcome, text};
use quadrille_print::page::{Page, PageMark};
use quadrille_sudoku::{self as sudoku, Engine, Grid, Limits, Puzzle, Shape, Solver, Symbols};
use quadrille_teach::{
    Action, Family, Fate, Heuristic, Labelled, Summary, Trace, TraceSettings, TraceVerdict, Tree,
    Verbosity, colouring, export, list_solutions, picture,
};

/// Puzzles of every verdict: part of a full 4×4 or 6×6 grid, perhaps with one clue changed.
fn puzzles() -> impl Strategy<Value = Puzzle> {
    let change = proptest::option::weighted(0.3, (0..36usize, 0..6usize));
    (2..=3usize, vec(any::<bool>(), 36), change).prop_map(|(width, kept, change)| {
        let size = 2 * width;
        let full = |cell: usize| (cell / size % 2 * width + cell / size / 2 + cell) % size + 1;
        let mut clues: Vec<_> =
            (0..size * size).map(|c| full(c) as u8 * u8::from(kept[c])).collect();
        if let Some((cell, value)) = change {
            clues[cell % (size * size)] = (value % size) as u8 + 1;
        }
        Puzzle::new(Grid::from_values(Shape::new(2, width).unwrap(), clues).unwrap())
    })
}

/// Small problems with secondary items and colours, and perhaps multiplicities.
fn problems(multiplicities: bool) -> impl Strategy<Value = Labelled> {
    let option = (1..16u8, 0..4usize);
    (0..if multiplicities { 4usize } else { 1 }, vec(option, 1..10)).prop_map(|(times, options)| {
        let mut file = format!("{}a b c d | x\n", ["", "2|", "0:2|", "1:3|"][times]);
        for (set, colour) in options {
            let items = ["a ", "b ", "c ", "d "].into_iter().enumerate();
            file.extend(items.filter(|(bit, _)| set >> bit & 1 == 1).map(|(_, name)| name));
            file += ["\n", "x\n", "x:red\n", "x:blue\n"][colour];
        }
        read(&file)
    })
}

fn read(file: &str) -> Labelled {
    Labelled::from_document(&text::read(file.as_bytes()).unwrap())
}

fn empty(shape: Shape) -> Puzzle {
    Puzzle::new(Grid::empty(shape))
}

/// The solutions that the solver finds, up to two.
fn verdict(puzzle: &Puzzle) -> usize {
    match Solver::new(Engine::Learn).solve(puzzle, &Limits::new()).unwrap() {
        sudoku::Verdict::Unique(_) => 1,
        sudoku::Verdict::Multiple(..) => 2,
        _ => 0,
    }
}

/// Replays a trace on plain sets, checking each event against them. Returns its solutions.
fn replay(labelled: &Labelled, settings: TraceSettings) -> (Vec<Vec<usize>>, Summary) {
    let start: Vec<BTreeSet<usize>> =
        labelled.items.iter().map(|item| item.options.iter().copied().collect()).collect();
    let (mut lists, mut path, mut solutions, mut steps) = (start.clone(), vec![], vec![], 0);
    let mut open: BTreeSet<_> = (0..labelled.matrix().primary_count()).collect();
    let sides = |list: &BTreeSet<usize>, option: usize| {
        (list.range(..option).next_back().copied(), list.range(option + 1..).next().copied())
    };
    for event in Trace::new(labelled, settings, Limits::new()) {
        match event.action {
            Action::Choose { item, options, .. } => {
                assert!(open.contains(&item) && options.iter().eq(&lists[item]));
                if !labelled.matrix().has_multiplicities() {
                    let leftmost = *open.iter().min_by_key(|&&other| lists[other].len()).unwrap();
                    match settings.rule {
                        Heuristic::Item => assert_eq!(item, leftmost),
                        Heuristic::Solver => assert_eq!(options.len(), lists[leftmost].len()),
                        _ => {}
                    }
                }
                if let Some(meaning) = event.sudoku {
                    let is_cell = labelled.items[item].family == Family::Cell;
                    assert_eq!(meaning.starts_with("Naked"), options.len() == 1 && is_cell);
                    assert_eq!(meaning.starts_with("Hidden"), options.len() == 1 && !is_cell);
                }
            }
            Action::Try { .. } | Action::Skip { .. } => {
                steps += 1;
                assert_eq!((event.depth, event.step), (path.len(), steps));
                path.push(if let Action::Try { option } = event.action {
                    Some(option)
                } else {
                    None
                });
            }
            Action::Undo { option } => assert_eq!(path.pop(), Some(Some(option))),
            Action::Unskip { .. } => assert_eq!(path.pop(), Some(None)),
            Action::Cover { item, options } => {
                assert!(options.iter().eq(&lists[item]));
                open.remove(&item);
            }
            Action::Uncover { item, options } => {
                assert!(options.iter().eq(lists[item].iter().rev()));
                open.extend((item < labelled.matrix().primary_count()).then_some(item));
            }
            Action::Unlink { item, option, above, below } => {
                assert!(
                    lists[item].remove(&option) && sides(&lists[item], option) == (above, below)
                );
            }
            Action::Relink { item, option, above, below } => {
                assert!(
                    lists[item].insert(option) && sides(&lists[item], option) == (above, below)
                );
            }
            Action::Solution { number, options } => {
                assert!(open.is_empty() && options.iter().eq(path.iter().flatten()));
                solutions.push(options);
                assert_eq!(number, solutions.len() as u64);
            }
            Action::End(summary) => {
                assert_eq!((summary.steps, summary.tree_size), (steps, steps + 1));
                assert!(!summary.exhausted || lists == start);
                return (solutions, summary);
            }
            _ => {}
        }
    }
    panic!("the trace has no end");
}

/// Each rule's trace has the solutions and the steps of a search that nobody watches.
fn check_traces(labelled: &Labelled, most: u64) -> Summary {
    let cells = labelled.items.iter().filter(|item| item.family == Family::Cell).count();
    let check = |&rule: &Heuristic| {
        let settings = TraceSettings { rule, detail: Verbosity::Links, solutions: most };
        let (solutions, summary) = replay(labelled, settings);
        let mut search = labelled.matrix().search();
        search.set_branching(match rule {
            Heuristic::First => Branching::First,
            Heuristic::Cell => Branching::FewestAmongFirst(cells),
            Heuristic::Item => Branching::FewestAmongFirst(usize::MAX),
            _ => Branching::Fewest,
        });
        let mut found: Vec<Vec<_>> = Vec::new();
        while found.len() < most as usize
            && search.advance(&Limits::new(), &mut ()) == Outcome::Solution
        {
            found.push(search.solution().map(|option| option.index()).collect());
        }
        assert_eq!((solutions, summary.steps), (found, search.steps()));
        assert_eq!(summary, settings.measure(labelled, &Limits::new()));

        let tree = Tree::of(labelled, Trace::new(labelled, settings, Limits::new()));
        assert_eq!(tree.dot().matches(" -> ").count() as u64, search.steps());
        summary
    };
    let summaries: Vec<_> = Heuristic::all(labelled).iter().map(check).collect();
    assert!(summaries.iter().all(|each| each.verdict == summaries[0].verdict));
    summaries[0]
}

/// The models of the exported CNF, up to `most`.
fn models(labelled: &Labelled, most: usize) -> usize {
    let file: String = export::cnf(labelled).unwrap().collect();
    let mut lines = file.lines().filter(|line| !line.starts_with('c'));
    let header: Vec<usize> =
        lines.next().unwrap().split(' ').skip(2).map(|word| word.parse().unwrap()).collect();
    assert_eq!(header[1], lines.clone().count());
    let mut solver = BasicSolver::default();
    let variables: Vec<_> = (0..header[0]).map(|_| solver.new_var_default()).collect();
    for line in lines {
        let numbers = line.split(' ').map(|word| word.parse::<isize>().unwrap());
        let literal = |n: isize| Lit::new(variables[n.unsigned_abs() - 1], n > 0);
        solver.add_clause_reuse(&mut numbers.take_while(|&n| n != 0).map(literal).collect());
    }
    let another = |_: &usize| {
        let found = solver.solve_limited(&[]) == lbool::TRUE;
        if found {
            let differ = |&variable| Lit::new(variable, solver.value_var(variable) != lbool::TRUE);
            solver.add_clause_reuse(&mut variables.iter().map(differ).collect());
        }
        found
    };
    (0..most).take_while(another).count()
}

proptest! {
    #![proptest_config(Config {
        cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn a_replayed_trace_is_the_search(puzzle in puzzles()) {
        let expected = [TraceVerdict::Unsolvable, TraceVerdict::Unique, TraceVerdict::Multiple][verdict(&puzzle)];
        assert_eq!(check_traces(&label(&puzzle), 2).verdict, expected);
    }

    #[test]
    fn so_it_is_with_colours_and_multiplicities(problem in problems(true)) {
        let count = problem.matrix().solutions().count() as u64;
        assert_eq!(check_traces(&problem, 1 << 20).solutions, count);
    }

    #[test]
    fn each_frame_has_its_events_words_and_the_lengths_of_the_lists(problem in problems(true)) {
        let settings = TraceSettings { detail: Verbosity::Links, ..TraceSettings::default() };
        let events: Vec<_> = Trace::new(&problem, settings, Limits::new()).collect();
        for detail in [Verbosity::Choices, Verbosity::Covers, Verbosity::Links] {
            let frames = |view| picture::frames(&problem, events.iter().cloned(), view, detail).unwrap();
            let pages = frames(picture::View::Links).pages;
            let mut lengths: Vec<_> = problem.items.iter().map(|item| item.options.len()).collect();
            let mut expected = vec![("The search has not begun.", lengths.clone())];
            for event in &events {
                match event.action {
                    Action::Unlink { item, .. } => lengths[item] -= 1,
                    Action::Relink { item, .. } => lengths[item] += 1,
                    _ => {}
                }
                if event.action.detail() <= detail {
                    expected.push((&event.text, Vec::new()));
                }
                expected.last_mut().unwrap().1 = lengths.clone();
            }
            assert_eq!(pages.len(), expected.len());
            assert_eq!(frames(picture::View::Matrix).pages.len(), expected.len());
            for (page, (words, lengths)) in pages.iter().zip(expected) {
                let texts = texts(page);
                let drawn = texts.iter().filter_map(|text| text.strip_prefix("length ")?.parse().ok());
                assert_eq!(drawn.collect::<Vec<usize>>(), lengths);
                assert!(texts.join(" ").ends_with(words), "{words}");
            }
        }
    }

    #[test]
    fn a_listing_says_whether_it_is_complete(problem in problems(true), most in 1..6usize) {
        let count = problem.matrix().solutions().count();
        let listing = list_solutions(&problem, most, &Limits::new());
        assert_eq!((listing.solutions.len(), listing.complete), (count.min(most), count < most));
    }

    #[test]
    fn the_exports_have_the_puzzles_verdict(puzzle in puzzles()) {
        let labelled = label(&puzzle);
        let again = read(&export::dlx(&labelled).unwrap());
        assert_eq!(again.matrix().solutions().take(2).count(), verdict(&puzzle));
        assert_eq!(models(&labelled, 2), verdict(&puzzle));
    }

    #[test]
    fn the_cnf_has_a_model_for_each_solution(problem in problems(false)) {
        assert_eq!(models(&problem, 1000), problem.matrix().solutions().count());
    }

    #[test]
    fn what_the_clues_keep_is_what_is_searched(puzzle in puzzles()) {
        let (whole, left) = (label_whole(&puzzle), label(&puzzle));
        let items = whole.items.iter().filter(|item| item.fate == Fate::Kept);
        assert!(items.map(|item| &item.name).eq(left.items.iter().map(|item| &item.name)));
        let options = whole.options.iter().filter(|option| option.fate == Fate::Kept);
        assert!(options.map(|o| &o.name).eq(left.options.iter().map(|o| &o.name)));
        for (at, item) in whole.items.iter().enumerate() {
            assert_eq!(whole.clue_over(at).is_some(), item.fate == Fate::Removed);
        }
    }
}

#[test]
fn a_limit_is_never_a_verdict() {
    let labelled = label(&empty(Shape::NINE));
    let ending = |trace: Trace| match trace.last().unwrap().action {
        Action::End(summary) => (summary.verdict, summary.steps, summary.stopped),
        other => panic!("{other:?}"),
    };
    let start = |limits| Trace::new(&labelled, TraceSettings::default(), limits);
    assert_eq!(ending(start(Limits::new().with_max_steps(5))), (TraceVerdict::Undecided, 5, true));

    let flag = Arc::new(AtomicBool::new(false));
    let mut trace = start(Limits::new().with_cancel(Arc::clone(&flag)));
    assert!(trace.any(|event| event.step == 3));
    flag.store(true, Ordering::Relaxed);
    assert_eq!(ending(trace), (TraceVerdict::Undecided, 3, true));
}

#[test]
fn awkward_symbols_and_full_grids_fit_knuths_format() {
    let shape = Shape::new(2, 2).unwrap();
    let symbols = Symbols::new(["a:b", "|", "#", "aquamarine"]).unwrap();
    let again = read(&export::dlx(&label(&empty(shape).with_symbols(symbols).unwrap())).unwrap());
    assert!(again.items.iter().all(|item| item.name.len() <= 8));
    assert_eq!(again.matrix().solutions().count(), 288);

    let full = Grid::from_values(shape, vec![1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]);
    let again = read(&export::dlx(&label(&Puzzle::new(full.unwrap()))).unwrap());
    assert_eq!(again.matrix().solutions().count(), 1);
}

#[test]
fn names_stay_text() {
    let labelled = read("=1+1 <b>&\",\\\n=1+1\n<b>&\",\\\n");
    let csv: Vec<_> = export::csv(&labelled).collect();
    assert_eq!(csv[..2], ["option,'=1+1,\"<b>&\"\",\\\"\n", "{=1+1},1,0\n"]);
    let tree = Tree::of(&labelled, Trace::new(&labelled, TraceSettings::default(), Limits::new()));
    assert!(tree.dot().contains(r#"label="<b>&amp;\",\\""#));
    let links =
        picture::links_after(&labelled, TraceSettings::default(), Limits::new(), 0).unwrap();
    for picture in [picture::matrix(&labelled), links, picture::tree(&tree)] {
        let svg = picture.into_svg();
        assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>"));
    }
}

/// A solvable 4×4 under a rule of each mechanism.
fn variant() -> Puzzle {
    let cells =
        |names: &str| names.split(' ').map(|name| name.parse().unwrap()).collect::<Vec<_>>();
    let sandwich = sudoku::Rule::Sandwich {
        first: cells("r1c1")[0],
        direction: sudoku::Direction::Right,
        sum: 0,
    };
    let rules = [
        sudoku::Rule::Cage { cells: cells("r1c1 r1c2"), sum: Some(5) },
        sudoku::Rule::FallingDiagonal,
        sudoku::Rule::Thermometer { line: cells("r4c2 r4c1") },
        sudoku::Rule::BetweenLine { line: cells("r3c1 r3c2 r3c3") },
        sandwich,
    ];
    "...............3".parse::<Puzzle>().unwrap().with_rules(rules).unwrap()
}

#[test]
fn a_variants_items_and_options_have_names_of_their_own() {
    for labelled in [label(&variant()), label_whole(&variant())] {
        let items = labelled.items.iter().map(|item| (&item.name, &item.meaning));
        let all: Vec<_> =
            items.chain(labelled.options.iter().map(|o| (&o.name, &o.meaning))).collect();
        assert_eq!(all.iter().map(|(name, _)| name).collect::<BTreeSet<_>>().len(), all.len());
        let meaning = |name: &str| all.iter().find(|it| it.0 == name).unwrap().1.clone().unwrap();
        assert_eq!(meaning("d1#2"), "the falling diagonal has its 2");
        assert_eq!(
            meaning("cage1.2(r1c1=1,r1c2=4)"),
            "r1c1 is 1 and r1c2 is 4, in the cage of 5 at r1c1"
        );
        assert_eq!(
            meaning("cage1.1#1"),
            "r1c1 and r1c2 are not both 1, because of the cage of 5 at r1c1"
        );
        assert_eq!(
            meaning("cage1.2?r1c1=1"),
            "\"r1c1 is 1\" is either used to fill the cage of 5 at r1c1 or ruled out"
        );
        assert!(picture::matrix(&labelled).into_svg().ends_with("</svg>\n"));
    }
}

#[test]
fn a_variants_trace_finds_its_solutions_and_explains_each_choice() {
    let labelled = label(&variant());
    let expected = Solver::default().count(&variant(), None, &Limits::new()).unwrap();
    for rule in Heuristic::all(&labelled).iter().copied() {
        let settings = TraceSettings { rule, solutions: u64::MAX, ..TraceSettings::default() };
        let mut found = 0;
        for event in Trace::new(&labelled, settings, Limits::new()) {
            found += u64::from(matches!(event.action, Action::Solution { .. }));
            let is_choice = matches!(event.action, Action::Choose { .. } | Action::Try { .. });
            assert!(!is_choice || event.sudoku.is_some(), "{}", event.text);
        }
        assert!(expected == found && found > 0);
    }
}

fn label(puzzle: &Puzzle) -> Labelled {
    Labelled::new(puzzle, &Limits::new()).unwrap()
}

fn label_whole(puzzle: &Puzzle) -> Labelled {
    Labelled::before_clues(puzzle, &Limits::new()).unwrap()
}

#[test]
fn labelling_stops_when_it_is_cancelled() {
    let cancelled = Limits::new().with_cancel(std::sync::Arc::new(true.into()));
    let labelled = Labelled::new(&variant(), &cancelled);
    assert!(matches!(labelled, Err(quadrille_teach::LabelError::Stopped(_))));
}

fn texts(page: &Page) -> Vec<&str> {
    let marks = page.marks.iter();
    marks
        .filter_map(
            |mark| if let PageMark::Text { text, .. } = mark { Some(&**text) } else { None },
        )
        .collect()
}

#[test]
fn ties_in_knuths_example_go_to_the_leftmost_item() {
    let labelled = read("A B C D E F G\nC E F\nA D G\nB C F\nA D\nB G\nD E G\n");
    let mut chosen = String::new();
    for event in Trace::new(&labelled, TraceSettings::default(), Limits::new()) {
        if let Action::Choose { item, .. } = event.action {
            chosen += &labelled.items[item].name;
        }
    }
    assert_eq!(chosen, "ABEEB");
}

#[test]
fn the_trees_frames_grow_to_the_whole_tree() {
    let labelled = read(include_str!("../../../puzzles/cover/seven.dlx"));
    let events = || Trace::new(&labelled, TraceSettings::default(), Limits::new());
    let frames =
        picture::frames(&labelled, events(), picture::View::Tree, Verbosity::Links).unwrap();
    let whole = picture::tree(&Tree::of(&labelled, events()));
    assert_eq!(frames.pages.len(), events().count() + 1);
    assert_eq!(texts(&frames.pages[0])[0], "…");
    assert!(texts(frames.pages.last().unwrap()).starts_with(&texts(&whole.pages[0])));
}

#[test]
fn the_glossary_explains_only_the_kinds_of_item_that_there_are() {
    assert!(label(&empty(Shape::NINE)).glossary().is_empty());
    let labelled = read("a 2:3|b | x\na b x:red\nb x:red\n");
    let times: Vec<_> = labelled.items.iter().map(|item| &item.times).collect();
    assert_eq!(times, ["exactly once", "2 to 3 times", "at most once, or in one colour"]);
    let notes = labelled.glossary();
    assert!(notes.len() == 3 && notes[0].contains("b is to be covered 2 to 3 times"), "{notes:?}");
    let notes = label(&variant()).glossary();
    assert!(notes[0].starts_with("A secondary item") && notes[1].starts_with("Rule items"));
}

#[test]
fn the_mutilated_boards_colouring_is_that_of_a_chessboard() {
    let labelled = read(include_str!("../../../puzzles/cover/mutilated.dlx"));
    let weights = colouring(&labelled, &Limits::new()).unwrap().unwrap();
    for (item, weight) in labelled.items.iter().zip(weights) {
        let &[_, row, _, column] = item.name.as_bytes() else { panic!("{}", item.name) };
        assert_eq!(weight, if (row + column) % 2 == 1 { 1 } else { -1 }, "{}", item.name);
    }
    assert_eq!(colouring(&read("a\na\n"), &Limits::new()), Ok(None));
}
