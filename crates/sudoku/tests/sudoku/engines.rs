//! The suite that every engine passes.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use proptest::prelude::*;
use quadrille_sudoku::{
    Engine, Grid, Limits, Placement, Puzzle, Reduction, Shape, Solver, Stop, Verdict, batch,
};

use crate::judge::{brute_force, checked, is_solution, sat};
use crate::make::{Maker, config, shapes};

const ENGINES: [Engine; 6] =
    [Engine::Auto, Engine::Dlx, Engine::Learn, Engine::Bits, Engine::Restarts, Engine::Linear];

/// Far more than any of these puzzles needs, so that a fault fails and does not hang.
fn ample() -> Limits {
    Limits::new().with_max_steps(20_000_000)
}

#[test]
fn every_engine_agrees_with_a_sat_solver_on_every_shape() {
    let (mut solvers, mut maker, mut verdicts) = (ENGINES.map(Solver::new), Maker::new(1), [0; 3]);
    for shape in shapes() {
        let (rounds, least) = if shape.size() <= 12 { (60, 35) } else { (4, 66) };
        for _ in 0..rounds {
            let percent = least + maker.below(25);
            let puzzle = maker.puzzle(shape, percent);
            let expected = sat(&puzzle);
            verdicts[expected] += 1;
            for puzzle in [maker.shuffle(&puzzle), puzzle] {
                for solver in &mut solvers {
                    let verdict = solver.solve(&puzzle, &ample()).unwrap();
                    assert_eq!(checked(&puzzle, &verdict), expected, "{solver:?}");
                }
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn every_engine_lists_what_brute_force_counts(seed: u64, (high, wide, percent) in prop::sample::select(&[(2, 2, 15), (2, 3, 35), (3, 2, 35), (3, 3, 55)][..])) {
        let puzzle = Maker::new(seed).puzzle(Shape::new(high, wide).unwrap(), percent);
        prop_assume!(Solver::new(Engine::Dlx).count(&puzzle, Some(1500), &ample()) != Ok(1500.into()));
        let expected = brute_force(&puzzle);
        for mut solver in ENGINES.map(Solver::new) {
            let mut seen = HashSet::new();
            solver.for_each(&puzzle, &ample(), |grid| {
                assert!(is_solution(&puzzle, grid) && seen.insert(grid.clone()));
                ControlFlow::Continue(())
            }).unwrap();
            prop_assert_eq!(seen.len() as u64, expected);
            prop_assert_eq!(solver.count(&puzzle, None, &ample()), Ok(expected.into()));
            prop_assert_eq!(solver.count(&puzzle, Some(3), &ample()), Ok(expected.min(3).into()));
            prop_assert_eq!(solver.count(&puzzle, Some(0), &ample()), Ok(0.into()));
        }
    }
}

/// Thins real solutions, which vary more than the pattern does, until they are barely unique.
fn cross_check_nine(seed: u64, count: usize) {
    let (mut maker, mut verdicts) = (Maker::new(seed), [0; 3]);
    let (mut reference, mut others) =
        (Solver::new(Engine::Dlx), [Engine::Learn, Engine::Bits].map(Solver::new));
    let mut full = maker.full(Shape::NINE);
    for _ in 0..count / 100 {
        let mut cases = Vec::new();
        while cases.len() < 100 {
            let percent = 10 + maker.below(50);
            let mut clues = maker.thin(&full, percent);
            (0..maker.below(8).saturating_sub(3)).for_each(|_| maker.add_doubtful_clue(&mut clues));
            let puzzle = Puzzle::new(clues);
            let verdict = reference.solve(&puzzle, &Limits::new()).unwrap();
            let expected = checked(&puzzle, &verdict);
            if let Verdict::Multiple(_, next) = verdict {
                full = maker.shuffle(&Puzzle::new(next)).clues().clone();
            }
            verdicts[expected] += 1;
            let [_, bits] = others.each_mut().map(|solver| {
                let verdict = solver.solve(&puzzle, &ample()).unwrap();
                assert_eq!(checked(&puzzle, &verdict), expected, "{puzzle:?}");
                verdict
            });
            cases.push((puzzle.clues().values().try_into().unwrap(), bits));
        }
        let mut next = 0;
        batch::solve(&cases.iter().map(|case| case.0).collect::<Vec<_>>(), |index, solutions| {
            let grid = |digits: &[u8; 81]| Grid::from_values(Shape::NINE, digits.to_vec()).unwrap();
            let verdict = match solutions {
                [] => Verdict::Unsolvable,
                [only] => Verdict::Unique(grid(only)),
                _ => Verdict::Multiple(grid(&solutions[0]), grid(&solutions[1])),
            };
            assert_eq!((index, &verdict), (next, &cases[index].1));
            next += 1;
        });
        assert_eq!(next, 100);
    }
    println!("unsolvable, unique, multiple: {verdicts:?}");
    assert!(verdicts.iter().all(|&each| each > count / 20), "{verdicts:?}");
}

#[test]
fn every_engine_agrees_with_dancing_links_on_random_nines() {
    cross_check_nine(2, 3000);
}

#[test]
#[ignore = "takes minutes: run by `just cross-check`"]
fn every_engine_agrees_with_dancing_links_on_a_million_nines() {
    cross_check_nine(3, 1_000_000);
}

#[test]
fn a_batch_says_whether_a_placement_can_be_avoided() {
    let mut maker = Maker::new(4);
    let (mut questions, mut expected) = (Vec::new(), Vec::new());
    for _ in 0..200 {
        let full = maker.full(Shape::NINE);
        let (clues, cell) = (maker.thin(&full, 35), maker.below(81));
        let value = full.values()[cell];
        let answer = Solver::new(Engine::Dlx).solvable_without(
            &Puzzle::new(clues.clone()),
            Placement { cell, value },
            &ample(),
        );
        expected.push(answer.unwrap());
        questions.push((clues.values().try_into().unwrap(), Placement { cell, value }));
    }
    assert!(expected.contains(&true) && expected.contains(&false));
    assert_eq!(batch::solvable_without(&questions), expected);
    batch::solve(&[[10; 81]], |_, solutions| assert!(solutions.is_empty()));
}

/// Six cells of the last row must share five values. The kernel's rules do not see that, and it
/// guesses first in the cells that have three.
#[test]
#[cfg(feature = "simd")]
fn a_puzzle_that_defeats_the_kernel_goes_to_its_matrix() {
    let mut puzzle = Puzzle::new(Grid::empty(Shape::NINE));
    [73, 74, 76, 77, 79, 80].iter().for_each(|&cell| puzzle.set_marks(cell, (1..=5).collect()));
    [1, 13, 25, 29, 41, 53].iter().for_each(|&cell| puzzle.set_marks(cell, (7..=9).collect()));
    let mut solver = Solver::new(Engine::Bits);
    assert_eq!(solver.solve(&puzzle, &ample()), Ok(Verdict::Unsolvable));
    assert!(
        solver.stats().engine != Engine::Nine && solver.stats().steps < 100_000,
        "{:?}",
        solver.stats()
    );
    solver.for_each(&puzzle, &ample(), |grid| panic!("{grid:?} is no solution")).unwrap();
    assert!(solver.stats().engine != Engine::Nine && solver.stats().steps < 100_000);
}

#[test]
#[cfg(feature = "simd")]
fn a_collection_is_listed_on_the_kernel() {
    let puzzle = Puzzle::new(Grid::empty(Shape::NINE));
    let (mut solver, mut listed) = (Solver::default().for_collection(), Vec::new());
    let visit = |grid: &Grid| {
        assert!(!listed.contains(grid));
        listed.push(grid.clone());
        if listed.len() < 500 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    solver.for_each(&puzzle, &ample(), visit).unwrap();
    let stats = solver.stats();
    assert_eq!((listed.len(), stats.solutions, stats.engine), (500, 500, Engine::Nine));
}

#[test]
fn a_solution_given_before_a_hand_over_is_not_given_again() {
    let text = include_str!("../../../../puzzles/16x16-hard-unique.txt");
    let words: Vec<&str> = text.split_whitespace().skip(1).collect();
    let value =
        |word| words[..16].iter().position(|name| name == word).map_or(0, |at| at as u8 + 1);
    let clues =
        Grid::from_values(Shape::new(4, 4).unwrap(), words[16..].iter().map(value).collect());
    let (hard, mut maker, mut both_saw_it) = (Puzzle::new(clues.unwrap()), Maker::new(6), 0);
    let mut auto = Solver::new(Engine::Auto);
    for _ in 0..150 {
        let puzzle = maker.shuffle(&hard);
        auto.count(&puzzle, Some(1), &ample()).unwrap();
        let found_by = auto.stats().engine;
        assert_eq!(checked(&puzzle, &auto.solve(&puzzle, &ample()).unwrap()), 1);
        both_saw_it += usize::from((found_by, auto.stats().engine) == (Engine::Dlx, Engine::Learn));
    }
    assert!(both_saw_it > 0);
    assert_eq!(auto.solve(&hard, &Limits::new().with_max_steps(100)), Err(Stop::Steps));
    assert_eq!(auto.stats().engine, Engine::Dlx);
}

#[test]
fn a_verdict_shows_the_first_two_solutions() {
    for (engine, side) in [(Engine::Dlx, 3), (Engine::Learn, 3), (Engine::Bits, 2)] {
        let (puzzle, mut listed) =
            (Puzzle::new(Grid::empty(Shape::new(side, side).unwrap())), Vec::new());
        let mut solver = Solver::new(engine);
        let visit = |grid: &Grid| {
            listed.push(grid.clone());
            if listed.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        solver.for_each(&puzzle, &ample(), visit).unwrap();
        let expected = Verdict::Multiple(listed[0].clone(), listed[1].clone());
        assert_eq!(
            (solver.solve(&puzzle, &ample()), solver.stats().engine),
            (Ok(expected), engine)
        );
    }
}

#[test]
#[cfg(feature = "simd")]
fn the_stats_name_the_engine_that_ran_and_why() {
    use quadrille_sudoku::Rationale::{Asked, Short, Tailored};
    let classic = Puzzle::new(Grid::empty(Shape::NINE));
    let variant = classic.clone().with_rules(vec!["diagonal".parse().unwrap()]).unwrap();
    for (mut solver, puzzle, expected) in [
        (Solver::default(), &classic, (Engine::Dlx, Short)),
        (Solver::default().for_collection(), &classic, (Engine::Nine, Tailored)),
        (Solver::new(Engine::Bits), &classic, (Engine::Nine, Asked)),
        (Solver::default(), &variant, (Engine::Domains, Tailored)),
        (Solver::new(Engine::Learn), &variant, (Engine::Learn, Asked)),
    ] {
        solver.solve(puzzle, &ample()).unwrap();
        assert_eq!((solver.stats().engine, solver.stats().reason), expected);
    }
}

#[test]
fn the_seed_changes_which_solutions_are_found() {
    let puzzle = Puzzle::new(Grid::empty(Shape::NINE));
    let solve = |seed| Solver::new(Engine::Learn).with_seed(seed).solve(&puzzle, &ample());
    assert!(solve(1) == solve(1) && solve(1) != solve(2));
}

#[test]
fn hard_large_grids_get_the_same_answer_in_every_run() {
    let mut maker = Maker::new(7);
    for (side, percent) in [(5, 44), (5, 46), (6, 40), (6, 0)] {
        let full = maker.full(Shape::new(side, side).unwrap());
        let puzzle = Puzzle::new(maker.thin(&full, percent));
        for threads in [1, 3] {
            let mut solver = Solver::new(Engine::Learn).with_threads(threads).with_seed(9);
            let verdict = solver.solve(&puzzle, &ample()).unwrap();
            assert_eq!(checked(&puzzle, &verdict), 2);
            assert_eq!(solver.solve(&puzzle, &ample()), Ok(verdict));
        }
    }
}

#[test]
fn a_limit_is_never_a_verdict() {
    let puzzle = Puzzle::new(Grid::empty(Shape::NINE));
    for mut solver in ENGINES.map(Solver::new) {
        assert_eq!(
            solver.count(&puzzle, None, &Limits::new().with_max_steps(3000)),
            Err(Stop::Steps)
        );
        assert!(solver.stats().steps >= 3000);
        assert_eq!(
            solver.solve(&puzzle, &Limits::new().with_deadline(Instant::now())),
            Err(Stop::Deadline)
        );
        let flag = Arc::new(std::sync::atomic::AtomicBool::new(false));
        let stopped = solver.for_each(&puzzle, &ample().with_cancel(flag.clone()), |_| {
            flag.store(true, std::sync::atomic::Ordering::Relaxed);
            ControlFlow::Continue(())
        });
        assert_eq!(stopped, Err(Stop::Cancelled));
    }
}

#[test]
fn counts_in_bulk_are_the_same_on_any_threads() {
    let six = Puzzle::new(Grid::empty(Shape::new(2, 3).unwrap()));
    let mut maker = Maker::new(8);
    let mut sparse = maker.full(Shape::NINE);
    // With one band and one stack blank, the board is too much to count in one go.
    (0..81)
        .filter(|cell| *cell < 27 || cell % 9 < 3 || cell % 7 == 0)
        .for_each(|cell| sparse.set(cell, None));
    let sparse = Puzzle::new(sparse);
    let expected = Reduction::new(&sparse).matrix().count().to_u64().unwrap();
    assert!(expected > 200_000, "{expected}");
    for threads in [1, 3] {
        let mut solver = Solver::default().with_threads(threads);
        assert_eq!(solver.count(&six, None, &ample()), Ok(28_200_960.into()));
        assert_eq!(solver.count(&sparse, None, &ample()), Ok(expected.into()));
        assert_eq!(solver.count(&sparse, Some(150_000), &ample()), Ok(150_000.into()));
        assert_eq!(solver.stats().solutions, 150_000);
    }
}
