//! The suite that every engine passes.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use proptest::prelude::*;
use quadrille_sudoku::{
    Engine, Grid, Limits, Placement, Puzzle, Shape, Solver, Stop, Verdict, batch,
};

use crate::judge::{brute_force, checked, is_solution, sat};
use crate::make::{Maker, config, shapes};

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Dlx, Engine::Learn, Engine::Bits];

/// Far more than any of these puzzles needs, so that a fault fails and does not hang.
fn ample() -> Limits {
    Limits::new().steps(20_000_000)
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
        prop_assume!(Solver::new(Engine::Dlx).count(&puzzle, Some(1500), &ample()) != Ok(1500));
        let expected = brute_force(&puzzle);
        for mut solver in ENGINES.map(Solver::new) {
            let mut seen = HashSet::new();
            solver.for_each(&puzzle, &ample(), |grid| {
                assert!(is_solution(&puzzle, grid) && seen.insert(grid.clone()));
                ControlFlow::Continue(())
            }).unwrap();
            prop_assert_eq!(seen.len() as u64, expected);
            prop_assert_eq!(solver.count(&puzzle, Some(3), &ample()), Ok(expected.min(3)));
            prop_assert_eq!(solver.count(&puzzle, Some(0), &ample()), Ok(0));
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
        let answer = Solver::new(Engine::Dlx).solvable_without(&clues, cell, value, &ample());
        expected.push(answer.unwrap());
        questions.push((clues.values().try_into().unwrap(), Placement { cell, value }));
    }
    assert!(expected.contains(&true) && expected.contains(&false));
    assert_eq!(batch::solvable_without(&questions), expected);
    batch::solve(&[[10; 81]], |_, solutions| assert!(solutions.is_empty()));
}

/// Four cells of the last box must share three values. No propagation sees that, and the cells
/// with two candidates elsewhere draw the search away from it.
fn hidden_contradiction() -> Puzzle {
    let mut puzzle = Puzzle::new(Grid::empty(Shape::NINE));
    for cell in [60, 61, 70, 71, 78, 80] {
        puzzle.set_marks(cell, (1..=5).collect());
    }
    puzzle
}

#[test]
fn a_stuck_search_is_handed_to_clause_learning() {
    let mut puzzle = hidden_contradiction();
    let full = Maker::new(5).full(Shape::NINE);
    for cell in 0..36 {
        puzzle.set_marks(
            cell,
            [full.values()[cell], 1 + cell as u8 % 9, 1 + cell as u8 / 5].into_iter().collect(),
        );
    }
    for mut solver in [Engine::Auto, Engine::Bits].map(Solver::new) {
        assert_eq!(solver.solve(&puzzle, &ample()), Ok(Verdict::Unsolvable));
        assert!(solver.stats().steps < 100_000, "{:?}", solver.stats());
    }
}

#[test]
fn solutions_given_before_a_hand_over_are_not_given_again() {
    let (mut maker, mut handed_over) = (Maker::new(6), 0);
    let (mut auto, mut links) = (Solver::new(Engine::Auto), Solver::new(Engine::Dlx));
    for _ in 0..60 {
        let full = maker.full(Shape::new(4, 4).unwrap());
        let puzzle = Puzzle::new(maker.thin(&full, 42));
        let mut seen = HashSet::new();
        let visit = |grid: &Grid| {
            assert!(is_solution(&puzzle, grid) && seen.insert(grid.clone()));
            if seen.len() < 400 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        auto.for_each(&puzzle, &ample(), visit).unwrap();
        assert_eq!(links.count(&puzzle, Some(400), &ample()), Ok(seen.len() as u64));
        let had_one = links.count(&puzzle, Some(1), &Limits::new().steps(1024)) == Ok(1);
        handed_over += usize::from(had_one && auto.stats().engine == Engine::Learn);
    }
    assert!(handed_over > 0);
}

#[test]
fn hard_large_grids_get_the_same_answer_in_every_run() {
    let mut maker = Maker::new(7);
    for (side, percent) in [(5, 44), (5, 46), (6, 40), (6, 0)] {
        let full = maker.full(Shape::new(side, side).unwrap());
        let puzzle = Puzzle::new(maker.thin(&full, percent));
        for threads in [1, 3] {
            let mut solver = Solver::new(Engine::Auto).with_threads(threads).with_seed(9);
            let verdict = solver.solve(&puzzle, &ample()).unwrap();
            assert_eq!((checked(&puzzle, &verdict), solver.stats().engine), (2, Engine::Learn));
            assert_eq!(solver.solve(&puzzle, &ample()), Ok(verdict));
        }
    }
}

#[test]
fn a_limit_is_never_a_verdict() {
    let puzzle = Puzzle::new(Grid::empty(Shape::NINE));
    for mut solver in ENGINES.map(Solver::new) {
        assert_eq!(solver.count(&puzzle, None, &Limits::new().steps(3000)), Err(Stop::Steps));
        assert!(solver.stats().steps >= 3000);
        assert_eq!(
            solver.solve(&puzzle, &Limits::new().deadline(Instant::now())),
            Err(Stop::Deadline)
        );
        let flag = Arc::new(std::sync::atomic::AtomicBool::new(false));
        let stopped = solver.for_each(&puzzle, &ample().cancel(flag.clone()), |_| {
            flag.store(true, std::sync::atomic::Ordering::Relaxed);
            ControlFlow::Continue(())
        });
        assert_eq!(stopped, Err(Stop::Cancelled));
    }
}
