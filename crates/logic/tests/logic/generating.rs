//! The generator's promises, checked by an engine that it does not use for them.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use quadrille_logic::{
    GenerateError, Generated, Generator, Grade, Level, Reasoner, Recipe, RuleKind, Symmetry,
    Technique, minimise,
};
use quadrille_sudoku::{Engine, Grid, Limits, Puzzle, Rule, Shape, Solver, Stop, Verdict};

fn recipe(size: usize) -> Recipe {
    Recipe::new(Shape::for_size(size).unwrap())
}

fn verdict(clues: &Grid) -> Verdict {
    Solver::new(Engine::Dlx).solve(&Puzzle::new(clues.clone()), &Limits::new()).unwrap()
}

/// Makes a puzzle, and checks what is promised of every one.
fn make(recipe: Recipe, index: u64) -> Generated {
    let made = Generator::new(recipe).unwrap().generate(1, index, &Limits::new()).unwrap();
    assert!(made.solution.is_full() && made.solution.repeats().is_empty());
    assert_eq!(verdict(&made.clues), Verdict::Unique(made.solution.clone()));
    assert!(10 * made.clues.filled() <= 6 * made.clues.shape().cell_count());
    made
}

fn grade(clues: &Grid) -> Option<Grade> {
    Reasoner::new().grade(&Puzzle::new(clues.clone()), &Limits::new()).ok()
}

fn singles_solve(clues: &Grid) -> bool {
    // Direct steps can stand in for a naked single, so the grade does not tell.
    let (mut grid, shape) = (clues.clone(), clues.shape());
    loop {
        let board = quadrille_logic::Board::new(&Puzzle::new(grid.clone()));
        let before = grid.filled();
        for unit in shape.units() {
            for value in 1..=shape.size() as u8 {
                let fits = |&cell: &usize| board.candidates(cell).contains(value);
                let places: Vec<_> = shape.cells_of(unit).filter(fits).collect();
                for &cell in &places {
                    if places.len() == 1 || board.candidates(cell).len() == 1 {
                        grid.set(cell, Some(value));
                    }
                }
            }
        }
        if grid.filled() == before {
            return grid.is_full();
        }
    }
}

fn without(clues: &Grid, cells: &[usize]) -> Grid {
    let mut fewer = clues.clone();
    cells.iter().for_each(|&cell| fewer.set(cell, None));
    fewer
}

fn clue_cells(clues: &Grid) -> impl Iterator<Item = usize> {
    (0..clues.values().len()).filter(|&cell| clues.get(cell).is_some())
}

#[test]
fn every_shape_gives_a_puzzle_that_singles_solve() {
    for (height, width) in [(2, 2), (2, 3), (3, 2), (2, 6), (4, 3), (5, 5), (2, 18), (7, 5), (6, 6)]
    {
        assert!(singles_solve(&make(Recipe::new(Shape::new(height, width).unwrap()), 0).clues));
    }
}

#[test]
fn a_default_puzzle_has_lost_every_pair_that_it_can() {
    for (size, count) in [(4, 20), (6, 20), (9, 20), (16, 2)] {
        for index in 0..count {
            let clues = make(recipe(size), index).clues;
            for cell in clue_cells(&clues) {
                let opposite = size * size - 1 - cell;
                assert!(clues.get(opposite).is_some());
                assert!(!singles_solve(&without(&clues, &[cell, opposite])));
            }
        }
    }
}

#[test]
fn symmetries_hold() {
    type Image = fn(usize, usize) -> (usize, usize);
    let images: [(Symmetry, Image); 3] = [
        (Symmetry::QuarterTurn, |row, column| (column, 8 - row)),
        (Symmetry::Mirror, |row, column| (row, 8 - column)),
        (Symmetry::Diagonal, |row, column| (column, row)),
    ];
    for (symmetry, image) in images {
        let clues = make(recipe(9).with_symmetry(symmetry).with_level(Level::Hard), 0).clues;
        for (row, column) in clue_cells(&clues).map(|cell| image(cell / 9, cell % 9)) {
            assert!(clues.get(row * 9 + column).is_some(), "{symmetry}");
        }
    }
}

#[test]
fn a_minimal_puzzle_needs_every_clue() {
    let symmetric = recipe(9).with_symmetry(Symmetry::HalfTurn);
    let expert = recipe(9).with_level(Level::Expert);
    for (recipe, count) in
        [(recipe(4), 20), (recipe(9), 20), (recipe(12), 1), (symmetric, 2), (expert, 2)]
    {
        for index in 0..count {
            let clues = make(recipe.minimal(), index).clues;
            for cell in clue_cells(&clues) {
                assert!(matches!(verdict(&without(&clues, &[cell])), Verdict::Multiple(..)));
            }
        }
    }
}

#[test]
fn a_puzzle_has_the_level_asked_for() {
    for size in [6, 9, 12, 16] {
        for &level in Level::ALL {
            let grade = grade(&make(recipe(size).with_level(level), 0).clues).unwrap();
            assert_eq!(grade.rating().map(|rating| rating.level()), Some(level), "{size}");
        }
    }
}

#[test]
fn a_puzzle_uses_the_technique_asked_for() {
    for technique in [Technique::NakedSingle, Technique::XWing, Technique::XyzWing, Technique::Aic]
    {
        for size in [9, 12] {
            let grade = grade(&make(recipe(size).require(technique), 0).clues).unwrap();
            assert!(grade.uses(technique) > 0 && grade.level() == technique.rating().level());
        }
    }
}

#[test]
fn impossible_requests_are_refused() {
    let easy_fish = Generator::new(recipe(9).with_level(Level::Easy).require(Technique::XWing));
    assert!(matches!(easy_fish, Err(GenerateError::Contradictory { .. })));
    let mut expert = Generator::new(recipe(4).with_level(Level::Expert)).unwrap();
    assert!(matches!(expert.generate(1, 0, &Limits::new()), Err(GenerateError::NotFound { .. })));
}

#[test]
fn limits_stop_the_generator() {
    let mut generator = Generator::new(recipe(36).minimal()).unwrap();
    let cancelled = Limits::new().with_cancel(Arc::new(AtomicBool::new(true)));
    assert_eq!(generator.generate(1, 0, &cancelled), Err(Stop::Cancelled.into()));
    assert_eq!(
        generator.generate(1, 0, &Limits::new().with_max_steps(700)),
        Err(Stop::Steps.into())
    );
}

#[test]
fn a_puzzle_does_not_depend_on_those_made_before() {
    let mut generator = Generator::new(recipe(9).minimal()).unwrap();
    for index in [3, 1, 3] {
        let made = generator.generate(1, index, &Limits::new()).unwrap();
        assert_eq!(made, make(recipe(9).minimal(), index));
    }
}

/// Where the rules treat all values alike, each value must be as likely as any other in each cell.
/// And under any rules, no row may be a favourite.
#[test]
fn no_kind_of_puzzle_shows_how_its_grid_was_filled() {
    const GRIDS: usize = 90;
    for (name, recipe, rules) in [
        ("classic", recipe(9), vec![]),
        ("minimal", recipe(6).minimal(), vec![]),
        ("clues", recipe(6).with_clues_in(12..=12), vec![]),
        ("jigsaw", recipe(9).with_kind(RuleKind::Jigsaw), vec![]),
        (
            "prime jigsaw",
            Recipe::new(Shape::for_any_size(7).unwrap()).with_kind(RuleKind::Jigsaw),
            vec![],
        ),
        ("diagonal jigsaw", recipe(6).with_kind(RuleKind::Jigsaw), vec![Rule::Diagonal]),
        ("killer", recipe(6).with_kind(RuleKind::Killer), vec![]),
        ("diagonal", recipe(9), vec![Rule::Diagonal]),
        ("windoku", recipe(9), vec![Rule::Windoku]),
        ("disjoint groups", recipe(9), vec![Rule::DisjointGroups]),
        ("anti-knight", recipe(9), vec![Rule::AntiKnight]),
        ("anti-king", recipe(9), vec![Rule::AntiKing]),
        ("non-consecutive", recipe(8), vec![Rule::NonConsecutive]),
    ] {
        let treats_values_alike = rules != [Rule::NonConsecutive];
        let mut generator = Generator::with_rules(recipe, rules).unwrap();
        let made = generator.generate_many(1, 0..GRIDS as u64, Limits::new);
        let grids: Vec<Grid> = made.map(|made| made.unwrap().solution).collect();
        let size = grids[0].shape().size();

        let mut rows = HashMap::new();
        for row in grids.iter().flat_map(|grid| grid.values().chunks(size).enumerate()) {
            *rows.entry(row).or_insert(0) += 1;
        }
        assert!(rows.values().all(|&times| times <= 5), "{name}");

        // Pearson's statistic has mean 1 for each degree of freedom.
        let (expected, mut statistic) = (GRIDS as f64 / size as f64, 0.0);
        for (cell, value) in (0..size * size).flat_map(|c| (1..=size as u8).map(move |v| (c, v))) {
            let times = grids.iter().filter(|grid| grid.get(cell) == Some(value)).count();
            statistic += (times as f64 - expected).powi(2) / expected;
        }
        let ratio = statistic / (size * size * (size - 1)) as f64;
        assert!(!treats_values_alike || ratio < 1.5, "{name}: {ratio}");
    }
}

#[test]
fn many_at_once_are_the_same_as_one_by_one() {
    let minimal = recipe(9).minimal();
    for (recipe, count) in [
        (minimal, 70),
        (minimal.with_level(Level::Hard), 4),
        (minimal.with_symmetry(Symmetry::HalfTurn), 3),
        (recipe(6), 3),
    ] {
        let mut generator = Generator::new(recipe).unwrap();
        let many: Vec<_> = generator.generate_many(1, 2..2 + count, Limits::new).collect();
        assert_eq!(many, (2..2 + count).map(|index| Ok(make(recipe, index))).collect::<Vec<_>>());
    }
}

fn is_unique(puzzle: &Puzzle) -> bool {
    Solver::new(Engine::Dlx).count(puzzle, Some(2), &Limits::new()) == Ok(1.into())
}

#[test]
fn a_number_of_clues_is_met_exactly_with_any_symmetry_or_level() {
    for (recipe, count) in [
        (recipe(4), 4),
        (recipe(6), 8),
        (recipe(9), 21),
        (recipe(9).with_level(Level::Hard), 34),
        (recipe(9).minimal(), 26),
        (recipe(9).with_symmetry(Symmetry::HalfTurn), 25),
        (recipe(9).with_symmetry(Symmetry::QuarterTurn), 32),
        (recipe(9).with_symmetry(Symmetry::Mirror), 41),
        (recipe(16), 130),
    ] {
        assert_eq!(make(recipe.with_clues_in(count..=count), 0).clues.filled(), count);
    }
    let made = make(
        recipe(9)
            .with_symmetry(Symmetry::HalfTurn)
            .with_level(Level::Medium)
            .with_clues_in(27..=27),
        0,
    );
    let filled: Vec<_> = made.clues.values().iter().map(|&value| value > 0).collect();
    assert!(filled.iter().eq(filled.iter().rev()));
    assert_eq!(grade(&made.clues).unwrap().level(), Level::Medium);
}

#[test]
fn easier_levels_have_more_clues() {
    let counts = |size, level| {
        (0..12).map(move |index| make(recipe(size).with_level(level), index).clues.filled())
    };
    assert!(counts(9, Level::Easy).all(|count| (34..=40).contains(&count)));
    assert!(counts(6, Level::Easy).all(|count| (15..=18).contains(&count)));
    assert!(counts(16, Level::Easy).all(|count| (107..=126).contains(&count)));
    let totals: Vec<usize> = Level::ALL[..4].iter().map(|&level| counts(9, level).sum()).collect();
    assert!(totals.is_sorted_by(|easier, harder| easier > harder), "{totals:?}");
}

#[test]
fn a_range_of_clues_is_used_and_kept_to() {
    let counts = |recipe: Recipe| {
        (0..20).map(|index| make(recipe, index).clues.filled()).collect::<BTreeSet<_>>()
    };
    assert_eq!(counts(recipe(9).with_clues_in(33..=35)), [33, 34, 35].into());
    let turning = recipe(9).with_symmetry(Symmetry::QuarterTurn);
    assert_eq!(counts(turning.with_clues_in(38..=43)), [40, 41].into());
    assert!(counts(recipe(9).with_clues_in(1..=23)).iter().all(|count| (17..=23).contains(count)));
    assert!(Generator::new(recipe(9).with_clues_in(1..=16)).is_err());
}

#[test]
fn a_pattern_is_followed_under_any_rules() {
    let pattern = make(recipe(9).minimal(), 3).clues;
    let filled = |grid: &Grid| grid.values().iter().map(|&value| value > 0).collect::<Vec<_>>();
    for rules in [vec![], vec![Rule::Diagonal]] {
        let mut generator = Generator::with_rules(recipe(9).with_pattern(&pattern), rules).unwrap();
        let made = generator.generate(2, 0, &Limits::new()).unwrap();
        assert!(is_unique(&made.puzzle()) && made.clues != pattern);
        assert_eq!(filled(&made.clues), filled(&pattern));
    }
}

#[test]
fn clues_that_no_puzzle_has_are_refused_at_once() {
    let refusal = |recipe| Generator::new(recipe).unwrap_err().to_string();
    assert!(refusal(recipe(9).with_clues_in(16..=16)).contains("from 17 to 81"));
    assert!(refusal(recipe(9).with_clues_in(82..=82)).contains("from 17 to 81"));
    assert!(
        refusal(recipe(9).with_symmetry(Symmetry::QuarterTurn).with_clues_in(30..=30))
            .contains("symmetry")
    );
    for twins in ["12343412........", "12..34..21..43.."] {
        let twins: Puzzle = twins.parse().unwrap();
        assert!(refusal(recipe(4).with_pattern(twins.clues())).contains("two lines"));
        assert!(refusal(recipe(9).with_pattern(twins.clues())).contains("another size"));
    }
}

#[test]
fn minimising_leaves_a_unique_puzzle_that_can_lose_no_more() {
    for (size, symmetry) in
        [(4, Symmetry::None), (6, Symmetry::HalfTurn), (9, Symmetry::None), (9, Symmetry::HalfTurn)]
    {
        let full = make(recipe(size), 0).solution;
        let thinned = |engine| {
            let mut puzzle = Puzzle::new(full.clone());
            minimise(&mut puzzle, symmetry, 5, &mut Solver::new(engine), &Limits::new()).unwrap();
            puzzle
        };
        let puzzle = thinned(Engine::Auto);
        assert_eq!(puzzle, thinned(Engine::Learn));
        assert_eq!(verdict(puzzle.clues()), Verdict::Unique(full.clone()));
        for cell in (0..size * size).filter(|&cell| puzzle.clues().get(cell).is_some()) {
            let (mut fewer, image) = (puzzle.clues().clone(), size * size - 1 - cell);
            fewer.set(cell, None);
            if symmetry == Symmetry::HalfTurn {
                assert!(puzzle.clues().get(image).is_some());
                fewer.set(image, None);
            }
            assert!(!is_unique(&Puzzle::new(fewer)));
        }
    }
}
