//! Canonical forms, against brute force and against random disguises.

use std::collections::HashSet;
use std::ops::ControlFlow::Continue;

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed, TestRng};
use quadrille_logic::{Fingerprint, Generator, Recipe, canonical};
use quadrille_sudoku::{Candidates, Grid, Limits, Puzzle, Rule, Shape, Solver};

fn shuffled(count: usize, random: &mut TestRng) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by_cached_key(|_| random.next_u64());
    order
}

/// Lines in a random order that keeps each group together.
fn lines(size: usize, group: usize, random: &mut TestRng) -> Vec<usize> {
    let groups = shuffled(size / group, random).into_iter();
    groups
        .flat_map(|at| shuffled(group, random).into_iter().map(move |line| at * group + line))
        .collect()
}

fn disguised(puzzle: &Puzzle, random: &mut TestRng) -> Puzzle {
    let (shape, size, turn) =
        (puzzle.shape(), puzzle.shape().size(), random.next_u32().is_multiple_of(2));
    let (rows, columns) =
        (lines(size, shape.box_height(), random), lines(size, shape.box_width(), random));
    let labels = shuffled(size, random);
    let label = |value: u8| labels[usize::from(value) - 1] as u8 + 1;
    let source = |cell: usize| match turn {
        true => rows[cell % size] * size + columns[cell / size],
        false => rows[cell / size] * size + columns[cell % size],
    };
    let shape =
        if turn { Shape::new(shape.box_width(), shape.box_height()).unwrap() } else { shape };
    let values = (0..size * size).map(|cell| puzzle.clues().get(source(cell)).map_or(0, label));
    let mut moved = Puzzle::new(Grid::from_values(shape, values.collect()).unwrap());
    (0..size * size).for_each(|cell| {
        moved.set_marks(cell, puzzle.marks(source(cell)).iter().map(label).collect())
    });
    moved
}

/// So many cells of a full grid, which is a random one or the most regular one.
fn sample(shape: Shape, filled: usize, is_regular: bool, random: &mut TestRng) -> Puzzle {
    let (size, height, width) = (shape.size(), shape.box_height(), shape.box_width());
    let regular =
        |cell: usize| (cell / size % height * width + cell / size / height + cell) % size + 1;
    let mut generator = Generator::new(Recipe::new(shape)).unwrap();
    let mut grid = match is_regular {
        true => {
            Grid::from_values(shape, (0..size * size).map(|cell| regular(cell) as u8).collect())
                .unwrap()
        }
        false => generator.generate(random.next_u64(), 0, &Limits::new()).unwrap().solution,
    };
    shuffled(size * size, random).into_iter().skip(filled).for_each(|cell| grid.set(cell, None));
    Puzzle::new(grid)
}

fn random(seed: u8) -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32])
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn disguises_share_a_form_and_a_fingerprint(
        (height, width) in prop::sample::select(&[(2, 2), (2, 3), (3, 2), (3, 3), (3, 3), (4, 3), (4, 4)]),
        percent in prop_oneof![3..15usize, 15..100usize, Just(100)],
        (is_regular, has_marks, seed) in any::<(bool, bool, u8)>(),
    ) {
        let (shape, mut random) = (Shape::new(height, width).unwrap(), random(seed));
        let mut puzzle = sample(shape, shape.cell_count() * percent / 100, is_regular, &mut random);
        for cell in shuffled(shape.cell_count(), &mut random).into_iter().take(3 * usize::from(has_marks)) {
            puzzle.set_marks(cell, Candidates::from_bits(random.next_u64()));
        }
        let (other, form) = (disguised(&puzzle, &mut random), canonical(&puzzle));
        prop_assert_eq!(&canonical(&other), &form);
        prop_assert_eq!(Fingerprint::of(&other), Fingerprint::of(&puzzle));
        prop_assert_eq!(Fingerprint::of(&form), Fingerprint::of(&puzzle));
    }
}

#[test]
fn the_two_methods_tell_the_same_small_puzzles_apart() {
    let mut random = random(1);
    let puzzles: Vec<_> = (0..3000)
        .map(|at| sample(Shape::for_size(4).unwrap(), at % 17, false, &mut random))
        .collect();
    let both: HashSet<_> = puzzles.iter().map(|it| (canonical(it), Fingerprint::of(it))).collect();
    assert!(both.len() > 500);
    assert_eq!(both.iter().map(|(form, _)| form).collect::<HashSet<_>>().len(), both.len());
    assert_eq!(both.iter().map(|(_, print)| print).collect::<HashSet<_>>().len(), both.len());
}

#[test]
fn no_disguise_is_less_than_the_form() {
    let mut random = random(2);
    for filled in 1..=16 {
        let puzzle = sample(Shape::for_size(4).unwrap(), filled, false, &mut random);
        // There are 3,072 disguises, so these are all but sure to hold the least.
        let all = (0..30_000).map(|_| disguised(&puzzle, &mut random).clues().values().to_vec());
        assert_eq!(all.min().unwrap(), canonical(&puzzle).clues().values());
    }
}

/// The counts are Russell and Jarvis's. Every 6×6 grid has a disguise with these clues.
#[test]
fn there_are_2_different_grids_of_4x4_and_49_of_6x6() {
    for (clues, count) in [("................", 2), ("123456456...........................", 49)] {
        let mut found = HashSet::new();
        let puzzle: Puzzle = clues.parse().unwrap();
        let visit = |grid: &Grid| {
            found.insert(Fingerprint::of(&Puzzle::new(grid.clone())));
            Continue(())
        };
        Solver::default().for_each(&puzzle, &Limits::new(), visit).unwrap();
        assert_eq!(found.len(), count);
    }
}

#[test]
fn the_largest_and_most_regular_grids_have_a_form() {
    let (shape, mut random) = (Shape::for_size(36).unwrap(), random(3));
    for (filled, is_regular) in [(0, true), (5, true), (700, false), (1296, true), (1296, false)] {
        let puzzle = sample(shape, filled, is_regular, &mut random);
        assert_eq!(canonical(&disguised(&puzzle, &mut random)), canonical(&puzzle));
    }
}

#[test]
fn a_variant_has_only_the_disguises_that_keep_its_rules() {
    let print = |line: &str, rule: &Rule| {
        Fingerprint::of(&line.parse::<Puzzle>().unwrap().with_rules([rule.clone()]).unwrap())
    };
    let (own, turned) = ("12..............", "...1...2........");
    let (relabelled, exchanged) = ("13..............", "....12..........");
    let odd = Rule::Odd { cell: "r4c4".parse().unwrap() };
    for (rule, expected) in [
        (Rule::Diagonal, [true, true, false]),
        (Rule::FallingDiagonal, [false, true, false]),
        (Rule::NonConsecutive, [true, false, false]),
        (odd, [false, false, false]),
    ] {
        let same =
            [turned, relabelled, exchanged].map(|other| print(other, &rule) == print(own, &rule));
        assert_eq!(same, expected, "{rule}");
        assert_ne!(print(own, &rule), print(own, &Rule::AntiKing));
    }
}
