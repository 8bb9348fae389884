//! Every technique but the forcing chains, on several shapes: it fires, and it never contradicts the solution.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use quadrille_sudoku::{Candidates, Engine, Grid, Limits, Puzzle, Shape, Solver, Verdict};

use super::{Stale, step};
use crate::forcing::checker::Checker;
use crate::generate::fill::fill;
use crate::generate::random::Random;
use crate::meter::Meter;
use crate::stepper::Stepper;
use crate::{Board, Deduction, Generator, Recipe, Technique};

/// One step with a technique, searching the whole board afresh.
fn try_afresh(technique: Technique, board: &Board) -> Option<Deduction> {
    let mut stale = Stale::everything(board.size());
    let mut taken = None;
    step(technique, &mut board.clone(), &mut stale, &mut |step| taken = Some(step.clone()));
    taken
}

fn assert_sound(step: &Deduction, board: &Board, solution: &Grid) {
    assert!(step.placement.is_some() == step.eliminations.is_empty(), "{step:?}");
    for each in step.eliminations.iter().chain(&step.placement) {
        assert!(board.candidates(each.cell).contains(each.value), "{step:?}");
        assert_eq!(
            solution.get(each.cell) == Some(each.value),
            step.placement.is_some(),
            "{step:?}"
        );
    }
}

/// A grid with random clues and random pencil marks, all of which allow the solution.
fn marked(shape: Shape, seed: u64) -> (Puzzle, Grid) {
    let mut random = Random::new(seed, 0);
    let solution = Grid::from_values(shape, fill(shape, &mut random)).unwrap();
    let (clues, extras) = (random.below(60), 2 + random.below(shape.size()));
    let values = solution.values().iter().map(|&v| if random.below(100) < clues { v } else { 0 });
    let mut puzzle = Puzzle::new(Grid::from_values(shape, values.collect()).unwrap());
    for (cell, &value) in solution.values().iter().enumerate() {
        let others = (0..extras).map(|_| 1 + random.below(shape.size()) as u8);
        puzzle.set_marks(cell, others.chain([value]).collect::<Candidates>());
    }
    (puzzle, solution)
}

/// Walks a puzzle's path, and every `stride` steps tries every technique. Returns those that fired.
fn walk(puzzle: &Puzzle, solution: &Grid, unique: bool, stride: usize) -> BTreeSet<Technique> {
    let limits = Limits::new();
    let (mut stepper, mut meter) = (Stepper::new(Board::new(puzzle)), Meter::new(&limits));
    let allow = |each: Technique| !each.is_forcing() && (unique || !each.needs_uniqueness());
    let mut fired = BTreeSet::new();
    for count in 0.. {
        let before = stepper.board.clone();
        let mut taken = None;
        stepper.step(&mut meter, allow, &mut |step| taken = Some(step.clone())).unwrap();
        if count % stride == 0 || taken.is_none() {
            let allowed = Technique::CLASSIC.iter().filter(|&&technique| allow(technique));
            let found: Vec<_> = allowed.filter_map(|&each| try_afresh(each, &before)).collect();
            assert_eq!(found.first(), taken.as_ref(), "skipping unchanged regions lost a step");
            for step in &found {
                assert_sound(step, &before, solution);
                assert!(step.explain(puzzle.shape(), puzzle.symbols()).ends_with('.'));
                assert!(
                    step.links().is_empty() || Checker::new(puzzle, &before).accepts(step),
                    "{step:?}"
                );
                fired.insert(step.technique);
            }
        }
        match taken {
            Some(step) => assert_sound(&step, &before, solution),
            None => break,
        }
    }
    fired
}

fn for_seeds(cases: u32, test: impl Fn(u64) -> BTreeSet<Technique>) -> BTreeSet<Technique> {
    let rng_seed = RngSeed::Fixed(6);
    let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
    let fired = RefCell::new(BTreeSet::new());
    let run = TestRunner::new(config).run(&any::<u64>(), |seed| {
        fired.borrow_mut().extend(test(seed));
        Ok(())
    });
    run.unwrap();
    fired.into_inner()
}

#[test]
fn each_technique_that_needs_no_uniqueness_fires_and_is_sound() {
    for (height, width, cases) in [(3, 3, 150), (2, 5, 80), (4, 3, 40), (4, 4, 25)] {
        let shape = Shape::new(height, width).unwrap();
        let fired = for_seeds(cases, |seed| {
            let (puzzle, solution) = marked(shape, seed);
            walk(&puzzle, &solution, false, 7)
        });
        for technique in
            Technique::CLASSIC.iter().filter(|each| !each.needs_uniqueness() && !each.is_forcing())
        {
            assert!(fired.contains(technique), "{technique} never fired at {shape}");
        }
    }
}

#[test]
fn the_smallest_and_largest_grids_are_reasoned_soundly() {
    for (height, width, cases, stride) in [(2, 2, 200, 1), (3, 2, 200, 1), (6, 6, 4, 100)] {
        let shape = Shape::new(height, width).unwrap();
        let fired = for_seeds(cases, |seed| {
            let (puzzle, solution) = marked(shape, seed);
            walk(&puzzle, &solution, false, stride)
        });
        assert!(fired.len() >= 4, "only {fired:?} at {shape}");
    }
}

#[test]
fn uniqueness_techniques_fire_and_are_sound() {
    for (height, width) in [(2, 3), (4, 2), (3, 3)] {
        let shape = Shape::new(height, width).unwrap();
        for technique in [Technique::UniqueRectangle, Technique::UniqueLoop, Technique::Bug] {
            let fired = for_seeds(6, |seed| {
                let mut generator = Generator::new(Recipe::new(shape).require(technique)).unwrap();
                let made = generator.generate(seed, 0, &Limits::new()).unwrap();
                walk(&Puzzle::new(made.clues), &made.solution, true, 1)
            });
            assert!(fired.contains(&technique), "{technique} never fired at {shape}");
        }
    }
}

#[test]
fn uniqueness_techniques_respect_pencil_marks() {
    for (height, width, cases) in [(2, 2, 1000), (2, 3, 1000), (3, 3, 200)] {
        let shape = Shape::new(height, width).unwrap();
        let fired = for_seeds(cases, |seed| {
            let (puzzle, solution) = marked(shape, seed);
            match Solver::new(Engine::Auto).solve(&puzzle, &Limits::new()).unwrap() {
                Verdict::Unique(_) => walk(&puzzle, &solution, true, 2),
                _ => BTreeSet::new(),
            }
        });
        assert!(fired.contains(&Technique::UniqueRectangle), "no rectangle at {shape}");
    }
}
