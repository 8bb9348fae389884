//! Generating, hinting and grading under variant rules.

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;

use quadrille_logic::{
    End, GenerateError, Generated, Generator, GradeError, Level, Reasoner, Recipe, RuleKind,
    Technique,
};
use quadrille_sudoku::{Cell, Engine, Extras, Grid, Limits, Puzzle, Rule, Shape, Solver, Verdict};

const FREE: Limits = Limits::new();

fn make(size: usize, names: &str, seed: u64, adjust: impl Fn(Recipe) -> Recipe) -> Generated {
    let (mut recipe, mut rules) = (adjust(Recipe::new(Shape::for_any_size(size).unwrap())), vec![]);
    for name in names.split_whitespace() {
        match name.parse() {
            Ok(kind) => recipe = recipe.with_kind(kind),
            Err(_) => rules.push(name.parse().unwrap()),
        }
    }
    Generator::with_rules(recipe, rules).unwrap().generate(seed, 0, &FREE).unwrap()
}

/// The generator's own engine has no part in this.
fn assert_unique(made: &Generated) {
    let verdict = Solver::new(Engine::Learn).solve(&made.puzzle(), &FREE);
    assert_eq!(verdict, Ok(Verdict::Unique(made.solution.clone())));
}

/// Checks every step against every solution, and returns the techniques used.
fn follow(puzzle: &Puzzle) -> BTreeSet<Technique> {
    let path = Reasoner::new().path(puzzle, &FREE).unwrap();
    let listed = Solver::default().for_each(puzzle, &FREE, |solution| {
        for step in &path.steps {
            let holds =
                |each: &quadrille_logic::Placement| solution.get(each.cell) == Some(each.value);
            assert!(
                step.placement.iter().all(holds) && !step.eliminations.iter().any(holds),
                "{step:?}"
            );
        }
        Continue(())
    });
    assert!(
        listed.is_ok()
            && path
                .steps
                .iter()
                .all(|step| step.explain(puzzle.shape(), puzzle.symbols()).ends_with('.'))
    );
    path.steps.iter().map(|step| step.technique).collect()
}

#[test]
fn each_kind_is_unique_and_repeats_by_seed() {
    let kinds =
        ["diagonal", "windoku", "anti-knight", "jigsaw", "killer", "jigsaw killer diagonal"];
    let others = [
        (4, "killer"),
        (5, "jigsaw"),
        (6, "jigsaw killer"),
        (7, ""),
        (7, "jigsaw diagonal"),
        (12, "jigsaw"),
        (16, "diagonal"),
    ];
    for (size, names) in kinds.map(|names| (9, names)).into_iter().chain(others) {
        let made = make(size, names, 1, |recipe| recipe);
        assert_unique(&made);
        assert_eq!(made.clues.filled() == 0, names.contains("killer"), "{names}");
        assert_eq!(Reasoner::new().path(&made.puzzle(), &FREE).unwrap().end, End::Solved);
        assert!(
            size > 9
                || (made == make(size, names, 1, |r| r) && made != make(size, names, 2, |r| r))
        );
    }
}

#[test]
fn each_level_is_met_and_marked_as_not_comparable() {
    for (size, names) in [(9, "diagonal"), (6, "killer")] {
        for &level in Level::ALL {
            // Short contradictions finish nearly every small killer.
            let size = if level == Level::Extreme { size.max(8) } else { size };
            let made = make(size, names, 3, |recipe| recipe.with_level(level));
            let grade = Reasoner::new().grade(&made.puzzle(), &FREE).unwrap();
            assert!(grade.level() == level && !grade.is_comparable(), "{names} {level}");
        }
    }
}

#[test]
fn one_seed_gives_each_kind_its_own_solution() {
    let solution = |kind: &RuleKind| make(6, kind.name(), 1, |it| it).solution.values().to_vec();
    assert_eq!(BTreeSet::from_iter(RuleKind::ALL.iter().map(solution)).len(), RuleKind::ALL.len());
}

#[test]
fn no_cage_has_one_cell() {
    for (size, level) in
        [(4, Level::Medium), (6, Level::Medium), (9, Level::Easy), (9, Level::Medium)]
    {
        for seed in 0..3 {
            let made = make(size, "killer", seed, |recipe| recipe.with_level(level));
            assert_unique(&made);
            let sizes: Vec<_> = made.rules.iter().map(|cage| cage.cells().len()).collect();
            assert!(sizes.iter().all(|&cells| cells > 1), "{size} {level}");
            assert_eq!(sizes.iter().sum::<usize>(), size * size);
            assert_eq!(made.clues.filled() == 0, level > Level::Easy);
        }
    }
}

#[test]
fn drawn_rules_have_the_level_and_are_needed_and_keep_apart() {
    let mixed = "thermometer arrow odd-even kropki";
    for names in mixed.split(' ').chain([mixed]) {
        for (size, level) in
            [(9, Level::Easy), (6, Level::Medium), (9, Level::Medium), (9, Level::Hard)]
        {
            let made = make(size, names, 4, |recipe| recipe.with_level(level));
            assert_unique(&made);
            assert_eq!(Reasoner::new().grade(&made.puzzle(), &FREE).unwrap().level(), level);
            let kinds: BTreeSet<_> =
                made.rules.iter().map(|rule| RuleKind::of(rule).unwrap().name()).collect();
            assert_eq!(kinds, names.split(' ').collect(), "{size} {level}");
            let classic = Solver::default().count(&Puzzle::new(made.clues.clone()), Some(2), &FREE);
            assert!(level == Level::Easy || classic == Ok(2.into()), "{names} {size} {level}");
            let shapes = made.rules.iter().filter(|it| RuleKind::of(it) != Some(RuleKind::Kropki));
            let cells: Vec<_> = shapes.flat_map(|it| BTreeSet::from_iter(it.cells())).collect();
            assert_eq!(cells.len(), BTreeSet::from_iter(&cells).len(), "{names}");
        }
    }
}

#[test]
fn with_the_negative_rules_every_dot_is_shown() {
    let made = make(9, "kropki non-consecutive negative-ratio", 1, |recipe| recipe);
    assert_unique(&made);
    let values = made.solution.values();
    let pairs = (0..81).flat_map(|a| [(a, a + 1), (a, a + 9)]);
    let dotted = pairs.filter(|&(a, b)| b < 81 && (b == a + 9 || b % 9 > 0)).filter(|&(a, b)| {
        let (low, high) = (values[a].min(values[b]), values[a].max(values[b]));
        high == low + 1 || high == 2 * low
    });
    assert_eq!(made.rules.len(), 2 + dotted.count());
}

#[test]
fn a_setters_rules_clues_and_solution_are_kept() {
    let finished = make(9, "thermometer", 2, |recipe| recipe);
    let mut clues = Grid::empty(Shape::NINE);
    for cell in [0, 13, 40] {
        clues.set(cell, finished.solution.get(cell));
    }
    let given = finished.puzzle().with_clues(clues.clone());
    let complete = |given: &Puzzle, seed| {
        let recipe = Recipe::new(Shape::NINE).with_level(Level::Hard);
        Generator::completing(recipe, given.clone()).unwrap().generate(seed, 0, &FREE)
    };
    let storing = |solution: &Grid| {
        given.clone().with_extras(Extras { solution: Some(solution.clone()), ..Extras::default() })
    };
    for (given, is_stored) in [(given.clone(), false), (storing(&finished.solution), true)] {
        let made = complete(&given, 7).unwrap();
        assert_unique(&made);
        assert_eq!(made.rules, finished.rules);
        assert!([0, 13, 40].iter().all(|&cell| made.clues.get(cell) == clues.get(cell)));
        assert_eq!(made.solution == finished.solution, is_stored);
    }
    let other = make(9, "diagonal", 1, |recipe| recipe).solution;
    assert_eq!(complete(&storing(&other), 7), Err(GenerateError::WrongSolution));
}

#[test]
fn steps_hold_in_every_solution() {
    let mut used = BTreeSet::new();
    let kinds = [
        "diagonal",
        "windoku",
        "anti-knight",
        "jigsaw",
        "killer",
        "non-consecutive",
        "disjoint-groups",
    ];
    for (seed, names) in (0..).zip(kinds.repeat(2)) {
        let made =
            make(9, names, seed, |r| if names == "non-consecutive" { r } else { r.minimal() });
        assert_unique(&made);
        used.extend(follow(&made.puzzle()));
        // A clue or a cage fewer lets in more solutions.
        let (mut clues, mut rules) = (made.clues.clone(), made.rules.clone());
        match (0..81).find(|&cell| clues.get(cell).is_some()) {
            Some(cell) => clues.set(cell, None),
            None => rules.truncate(rules.len() - 4),
        }
        used.extend(follow(&Puzzle::new(clues).with_rules(rules).unwrap()));
    }
    let subset = make(9, "disjoint-groups", 1, |recipe| recipe.require(Technique::ExtraSubset));
    used.extend(follow(&subset.puzzle()));
    assert!(
        Technique::ALL.iter().filter(|each| each.is_variant()).all(|each| used.contains(each)),
        "{used:?}"
    );
    assert!(used.contains(&Technique::Aic) && !used.iter().any(|each| each.needs_uniqueness()));
}

#[test]
fn a_setters_own_rules_are_kept_even_where_cells_have_no_region() {
    let line = |row| (0..4).map(|column| Cell::new(row + column % 2, column)).collect();
    let regions = (0..36).map(|cell| (cell % 6 < 2 && cell < 18).then_some(3)).collect();
    let rules = [
        Rule::Jigsaw { regions },
        Rule::Thermometer { line: line(0) },
        Rule::Renban { line: line(3) },
    ];
    let mut generator =
        Generator::with_rules(Recipe::new(Shape::new(2, 3).unwrap()).minimal(), rules).unwrap();
    for made in generator.generate_many(1, 0..20, Limits::new).map(Result::unwrap) {
        assert_unique(&made);
        assert!(!follow(&made.puzzle()).is_empty());
    }
}

#[test]
fn singles_that_break_a_rule_earn_no_grade() {
    let puzzle: Puzzle = ".234341221434321".parse().unwrap();
    let puzzle = puzzle.with_rules([Rule::Even { cell: Cell::new(0, 0) }]).unwrap();
    assert_eq!(Reasoner::new().grade(&puzzle, &FREE), Err(GradeError::Unsolvable));
}

#[test]
fn innies_are_explained() {
    let cells = [Cell::new(0, 0), Cell::new(0, 1), Cell::new(0, 2)];
    let puzzle = Puzzle::new(Grid::empty(Shape::new(2, 2).unwrap()));
    let puzzle = puzzle
        .with_rules([
            Rule::Cage { cells: cells[..2].to_vec(), sum: Some(5) },
            Rule::Odd { cell: cells[2] },
        ])
        .unwrap();
    let path = Reasoner::new().path(&puzzle, &FREE).unwrap();
    let step = path.steps.iter().find(|step| step.technique == Technique::InniesOuties).unwrap();
    assert_eq!(
        step.explain(puzzle.shape(), puzzle.symbols()),
        "The values in row 1 sum to 10, and the cages wholly inside sum to 5, which leaves 5 for \
         r1c3 and r1c4. Remove 1 and 3 from r1c4."
    );
}

#[test]
fn what_cannot_be_made_is_refused() {
    let four = Recipe::new(Shape::new(2, 2).unwrap());
    let mut hopeless = Generator::with_rules(four, [Rule::AntiKing]).unwrap();
    assert_eq!(hopeless.generate(0, 0, &FREE), Err(GenerateError::NoGrid));
    let refusal =
        Generator::new(four.with_kind(RuleKind::Killer).require(Technique::Bug)).unwrap_err();
    assert_eq!(refusal, GenerateError::Unused(Technique::Bug));
}

#[test]
fn a_bug_is_rated_by_its_type() {
    let mut generator = Generator::new(Recipe::new(Shape::NINE).require(Technique::Bug)).unwrap();
    let mut ratings = BTreeSet::new();
    for made in generator.generate_many(1, 0..30, Limits::new) {
        let path = Reasoner::new().path(&made.unwrap().puzzle(), &FREE).unwrap();
        for step in path.steps.iter().filter(|step| step.technique == Technique::Bug) {
            let quadrille_logic::Reason::Deadly { cells, partners, .. } = &step.reason else {
                panic!()
            };
            let expected = if cells.len() == 1 { 56 } else { [57, 58, 59, 60][partners.len()] };
            assert_eq!(step.rating.tenths(), expected);
            ratings.insert(expected);
        }
    }
    assert!(ratings.len() >= 2, "{ratings:?}");
}
