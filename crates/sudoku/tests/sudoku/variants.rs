//! Variant rules, on every engine, against the referee.

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;

use quadrille_sudoku::explain::{self, AnswerFault};
use quadrille_sudoku::{
    Cell, Direction, Engine, Flaw, Grid, Limits, MAX_NODES, Puzzle, Reduction, Rule, Shape, Solver,
    Verdict,
};

use crate::make::Maker;
use crate::referee::{keeps_rules, solutions};
use crate::setter::{KINDS, is_outside_regions};

fn empty(size: usize) -> Puzzle {
    Puzzle::new(Grid::empty(Shape::for_any_size(size).unwrap()))
}

fn cells(names: &str) -> Vec<Cell> {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

/// Checks that every engine finds the referee's solutions and no others. Returns their number.
fn agree(puzzle: &Puzzle) -> usize {
    let expected = solutions(puzzle);
    for &engine in Engine::ALL {
        let mut found = Vec::new();
        let listed = Solver::new(engine).for_each(puzzle, &Limits::new(), |grid| {
            found.push(grid.clone());
            Continue(())
        });
        found.sort_by(|a, b| a.values().cmp(b.values()));
        assert!(
            listed.is_ok() && found == expected,
            "{engine}: {} {:?}",
            puzzle.clues(),
            puzzle.rules()
        );
    }
    expected.len()
}

#[test]
fn each_rule_allows_what_the_referee_allows() {
    let (mut maker, mut met, mut kept) = (Maker::new(1), BTreeSet::new(), BTreeSet::new());
    for kind in 0..KINDS {
        for (size, percent) in [(4, 0), (5, 40), (6, 35), (9, 45), (12, 60)].repeat(4) {
            let full = maker.full(Shape::for_any_size(size).unwrap());
            let rule = maker.rule(kind, &full);
            let puzzle =
                Puzzle::new(maker.thin(&full, percent)).with_rules([rule.clone()]).unwrap();
            met.insert(rule.name());
            kept.extend((agree(&puzzle) > 0).then_some(rule.name()));
        }
    }
    assert!(met.len() == KINDS && kept.len() >= KINDS - 6, "{met:?} {kept:?}");
}

#[test]
fn alternatives_allow_what_the_referee_allows() {
    let (mut maker, mut narrowed) = (Maker::new(3), 0);
    for kind in 0..KINDS {
        let full = maker.full(Shape::for_size(4).unwrap());
        let other = maker.below(KINDS);
        let rules = vec![maker.rule(kind, &full), maker.rule(other, &full)];
        let either = Rule::AnyOf { rules, label: Default::default() };
        narrowed += usize::from((1..288).contains(&agree(&empty(4).with_rules([either]).unwrap())));
    }
    assert!(narrowed > KINDS / 2, "{narrowed}");
}

#[test]
fn mixtures_allow_what_the_referee_allows() {
    let (mut maker, mut verdicts) = (Maker::new(2), [0; 3]);
    for (size, percent) in [(4, 0), (5, 35), (6, 35), (7, 50), (9, 45), (10, 52)].repeat(40) {
        let full = maker.full(Shape::for_any_size(size).unwrap());
        let (count, stray) = (maker.below(2 * size), maker.below(3 * KINDS));
        let mut rules = maker.planted(&full, count);
        rules.extend((stray < KINDS).then(|| maker.rule(stray, &full)));
        match Puzzle::new(maker.thin(&full, percent)).with_rules(rules) {
            Ok(puzzle) => verdicts[agree(&puzzle).min(2)] += 1,
            Err(error) => assert!(is_outside_regions(&error), "{error}"),
        }
    }
    assert!(verdicts.iter().all(|&count| count >= 20), "{verdicts:?}");
}

/// Random rules seldom close a loop, stand still, or put a mark where a negative rule looks for one.
#[test]
fn rare_arrangements_allow_what_the_referee_allows() {
    let pair = |names| <[Cell; 2]>::try_from(cells(names)).unwrap();
    let dots = ["r2c2 r2c3", "r4c3 r4c2"].map(|it| Rule::Ratio { cells: pair(it), ratio: 4 });
    for rules in [
        vec![Rule::RegionSumLine { line: cells("r1c2 r1c3 r2c3 r2c2 r1c2") }],
        vec![Rule::RegionSumLine { line: cells("r1c2 r1c3 r2c2 r1c2") }],
        vec![Rule::Palindrome { line: cells("r2c2 r1c3 r3c4 r2c2") }],
        vec![Rule::Arrow { bulb: cells("r1c1 r1c2"), line: cells("r1c2 r2c2 r3c1 r4c2 r4c3") }],
        [&dots[..], &[Rule::NegativeRatio]].concat(),
    ] {
        let puzzle = empty(4).with_rules(rules).unwrap();
        assert!((1..288).contains(&agree(&puzzle)), "{:?}", puzzle.rules());
    }
}

#[test]
fn the_states_of_a_constraint_are_put_in_words() {
    let (three, first) = (cells("r1c1 r2c2 r3c3"), Cell::new(0, 0));
    let little = Rule::LittleKiller { first, direction: Direction::DownRight, sum: 9 };
    let sandwich = Rule::Sandwich { first, direction: Direction::Down, sum: 5 };
    let arrow = Rule::Arrow { bulb: vec![first], line: three.clone() };
    let between = Rule::BetweenLine { line: three };
    let circle = Rule::Quadruple { cells: cells("r1c1 r1c2 r2c1 r2c2"), values: vec![2, 3, 4] };
    for (rule, state, words) in [
        (&little, 5, "the sum is 5"),
        (&arrow, -2, "the two sides differ by 2"),
        (&between, -2, "the values have fallen to 2"),
        (&between, 3, "the values have reached 3"),
        (&sandwich, 0, "the sandwich has not begun"),
        (&sandwich, 3, "the sandwich holds 2"),
        (&sandwich, -1, "the sandwich has ended"),
        (&circle, 0, "the values found are none"),
        (&circle, 0b110, "the values found are 3, 4"),
    ] {
        let puzzle = empty(4).with_rules([rule.clone()]).unwrap();
        assert_eq!(puzzle.constraints()[0].describe(state).unwrap(), words);
    }
}

/// These grids seldom keep such rules by chance.
#[test]
fn rules_of_the_whole_grid_have_solutions_that_keep_them() {
    let mut maker = Maker::new(3);
    for rule in Rule::PLAIN {
        let puzzle = empty(9).with_rules([rule.clone()]).unwrap();
        let Ok(Verdict::Multiple(full, _)) = Solver::default().solve(&puzzle, &Limits::new())
        else {
            panic!("{rule} has many solutions");
        };
        assert!(agree(&puzzle.with_clues(maker.thin(&full, 42))) > 0, "{rule}");
    }
}

#[test]
fn every_size_takes_rules() {
    let mut maker = Maker::new(4);
    for size in 4..=36 {
        let full = maker.full(Shape::for_any_size(size).unwrap());
        let rules = maker.planted(&full, 6);
        let puzzle = Puzzle::new(maker.thin(&full, 85)).with_rules(rules).unwrap();
        for &engine in Engine::ALL {
            let verdict = Solver::new(engine).solve(&puzzle, &Limits::new()).unwrap();
            let (Verdict::Unique(grid) | Verdict::Multiple(grid, _)) = verdict else {
                panic!("{engine} found no solution at size {size}");
            };
            assert!(
                keeps_rules(&puzzle, grid.values())
                    && explain::check_answer(&puzzle, &grid).is_empty()
            );
        }
    }
}

#[test]
fn an_answer_is_faulted_exactly_when_the_referee_objects() {
    let mut maker = Maker::new(5);
    for turn in 0..40 * KINDS {
        let full = maker.full(Shape::for_any_size(4 + turn % 7).unwrap());
        let rule = maker.rule(turn % KINDS, &full);
        let puzzle = Puzzle::new(Grid::empty(full.shape())).with_rules([rule]).unwrap();
        let faults = explain::check_answer(&puzzle, &full);
        assert_eq!(faults.is_empty(), keeps_rules(&puzzle, full.values()), "{:?}", puzzle.rules());
    }
}

#[test]
fn explanations_name_the_rule_and_keep_it() {
    let cage = Rule::Cage { cells: cells("r1c2 r1c1"), sum: Some(7) };
    let ruled = |line: &str| {
        line.parse::<Puzzle>()
            .unwrap()
            .with_rules([Rule::Odd { cell: Cell::new(0, 0) }, cage.clone()])
            .unwrap()
    };
    let (mut solver, limits) = (Solver::default(), Limits::new());
    let faults =
        explain::check_answer(&ruled("................"), &"1234341221434321".parse().unwrap());
    let [AnswerFault::Breach(breach)] = &faults[..] else { panic!("{faults:?}") };
    assert_eq!((breach.rule, &breach.cells[..]), (1, &[0, 1][..]));
    assert_eq!(cage.to_string(), "the cage of 7 at r1c1");
    assert_eq!(
        explain::conflict(&mut solver, &ruled("...4.....1......"), &limits),
        Ok(Some(vec![3]))
    );
    let redundant = explain::redundant_clues(&mut solver, &ruled("341.1.3.2.4..3.."), &limits);
    assert!(redundant.unwrap().unwrap().starts_with(&[0, 1]));
}

#[test]
fn a_malformed_rule_is_refused_with_its_place() {
    let refusal = |size, rule| {
        let error = empty(size).with_rules([Rule::AntiKing, rule]).unwrap_err();
        assert_eq!(error.index, 1);
        error.to_string()
    };
    let mut regions: Vec<_> = (0..25).map(|cell| Some(cell / 5)).collect();
    regions[24] = Some(1);
    let first = Cell::new(1, 1);
    for (size, rule, message) in [
        (
            4,
            Rule::Renban { line: cells("r4c4 r5c4") },
            "the renban line from r4c4 to r5c4 has the cell r5c4, which is off the grid",
        ),
        (
            9,
            Rule::Cage { cells: cells("r1c1 r1c1"), sum: None },
            "the cage at r1c1 lists r1c1 twice",
        ),
        (
            5,
            Rule::Jigsaw { regions },
            "the jigsaw has a region of 6 cells at r2c1, where 5 are needed",
        ),
        (6, Rule::Windoku, "the windoku rule needs a grid with square boxes"),
        (6, Rule::Palindrome { line: vec![] }, "the palindrome needs a cell"),
        (
            6,
            Rule::Sandwich { first, direction: Direction::Up, sum: 0 },
            "the sandwich of 0 at r2c2 needs to start at the margin",
        ),
    ] {
        assert_eq!(refusal(size, rule), message);
    }
}

#[test]
fn a_huge_encoding_is_refused_and_the_largest_that_is_not_keeps_to_the_limit() {
    let sandwich =
        |row| Rule::Sandwich { first: Cell::new(row, 0), direction: Direction::Right, sum: 330 };
    let error = empty(36).with_rules((0..36).map(sandwich)).unwrap_err();
    assert_eq!(error.flaw, Flaw::TooLarge);
    let largest = empty(36).with_rules((0..error.index).map(sandwich)).unwrap();
    assert!((MAX_NODES / 2..=MAX_NODES).contains(&Reduction::new(&largest).matrix().node_count()));
}

#[test]
fn plain_rules_parse_from_their_names() {
    let refusal = "killer".parse::<Rule>().unwrap_err().to_string();
    for rule in Rule::PLAIN {
        assert!(rule.name().parse().as_ref() == Ok(rule) && refusal.contains(rule.name()));
    }
    assert_eq!("AntiKnight".parse(), Ok(Rule::AntiKnight));
}

#[test]
fn a_grid_is_read_back_from_its_line() {
    let mut maker = Maker::new(6);
    for size in [4, 6, 9, 10, 36] {
        let full = maker.full(Shape::for_size(size).unwrap());
        let grid = maker.thin(&full, 50);
        assert_eq!(grid.to_string().parse(), Ok(grid));
    }
    for bad in ["", "123", "...............5", "..............é.", &".".repeat(49)] {
        assert!(bad.parse::<Grid>().is_err(), "{bad}");
    }
}

/// With few clues and many rules the search has to learn, which it seldom does in the tests above.
/// Brute force is out of reach, so the matrix is the judge.
#[test]
fn bit_masks_and_the_matrix_agree_where_clues_are_few() {
    let (mut maker, mut counted, limits) = (Maker::new(7), 0, Limits::new());
    for (size, percent, count) in [(6, 0, 14), (6, 3, 20), (8, 12, 24), (9, 15, 30)].repeat(10) {
        let full = maker.full(Shape::for_size(size).unwrap());
        let mut rules = maker.planted(&full, count / 2);
        rules.extend((0..count / 2).map(|turn| maker.rule([1, 1, 7][turn % 3], &full)));
        let puzzle = Puzzle::new(maker.thin(&full, percent)).with_rules(rules).unwrap();
        let count = |engine| Solver::new(engine).count(&puzzle, Some(200), &limits).unwrap();
        let found = count(Engine::Bits);
        assert_eq!(found, count(Engine::Learn), "{} {:?}", puzzle.clues(), puzzle.rules());
        counted += usize::from(found < 200);
    }
    assert!(counted >= 20, "{counted}");
}
