//! Clause learning on general matrices, against dancing links and a SAT solver.

use crate::common::{Options, config, danced, matrix, options, sorted};
use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use proptest::prelude::*;
use quadrille_learn::{Engine, Limits, Matrix, Outcome, Solver, Stop};

fn learner(matrix: &Matrix, threads: usize, seed: u64) -> Solver<'_> {
    Solver::new(matrix).with_engine(Engine::Learn).unwrap().with_threads(threads).with_seed(seed)
}

fn learned(mut learner: Solver<'_>) -> Options {
    let mut solutions = Vec::new();
    loop {
        match learner.advance(&Limits::new().with_max_steps(10_000_000)) {
            Outcome::Solution => {
                solutions.push(learner.solution().iter().map(|o| o.index()).collect())
            }
            Outcome::Exhausted => return sorted(solutions),
            Outcome::Paused(stop) => panic!("{stop}"),
        }
    }
}

fn sat(primary: usize, items: usize, options: &Options) -> Options {
    let mut solver = BasicSolver::default();
    let literals: Vec<Lit> =
        options.iter().map(|_| Lit::new(solver.new_var_default(), true)).collect();
    for item in 0..items {
        let holders = literals.iter().zip(options).filter(|(_, option)| option.contains(&item));
        let mut group: Vec<Lit> = holders.map(|(&literal, _)| literal).collect();
        for (at, &a) in group.iter().enumerate() {
            group[..at].iter().for_each(|&b| _ = solver.add_clause_reuse(&mut vec![!a, !b]));
        }
        if item < primary {
            solver.add_clause_reuse(&mut group);
        }
    }
    let mut solutions = Vec::new();
    while solver.solve_limited(&[]) == lbool::TRUE {
        let chosen: Vec<_> =
            (0..options.len()).filter(|&o| solver.value_lit(literals[o]) == lbool::TRUE).collect();
        solver.add_clause_reuse(&mut chosen.iter().map(|&o| !literals[o]).collect());
        solutions.push(chosen);
    }
    sorted(solutions)
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn both_engines_match_a_sat_solver(options in options(13, 16, 4, 20..70), seed: u64) {
        let (matrix, expected) = (matrix(13, 16, &options), sat(13, 16, &options));
        prop_assert_eq!(&learned(learner(&matrix, 1, seed)), &expected);
        prop_assert_eq!(danced(&matrix), expected);
    }
}

proptest! {
    #![proptest_config(config(100))]

    /// Items of more than sixteen options, and options of more than four items, are cut up.
    #[test]
    fn long_items_and_options_keep_their_solutions(mut all in options(12, 15, 11, 250..400), short in options(12, 15, 3, 20..30), seed: u64) {
        all.extend(short);
        let matrix = matrix(12, 15, &all);
        prop_assert_eq!(learned(learner(&matrix, 1, seed)), danced(&matrix));
    }
}

proptest! {
    #![proptest_config(config(6))]

    /// Long enough for culling, cubes, the guided prover and the other threads to take part.
    #[test]
    fn long_searches_lose_no_solution(options in prop::collection::vec(prop::array::uniform4(0..13usize), 185..205), threads in 1..4usize) {
        let options = options.iter().map(|picks| (0..4).map(|family| 13 * family + picks[family]).collect()).collect();
        let matrix = matrix(52, 52, &options);
        prop_assert_eq!(learned(learner(&matrix, threads, 1)), danced(&matrix));
    }
}

#[test]
fn a_paused_search_goes_on() {
    // Thirteen items cannot be paired off, and it takes many conflicts to see why.
    let pairs = (0..13).flat_map(|a| (0..a).map(move |b| vec![a, b])).collect();
    let matrix = matrix(13, 13, &pairs);
    let mut learner = learner(&matrix, 2, 0);
    assert_eq!(learner.advance(&Limits::new().with_max_steps(100)), Outcome::Paused(Stop::Steps));
    assert!(learner.stats().steps >= 100);
    assert!(learned(learner).is_empty());
}
