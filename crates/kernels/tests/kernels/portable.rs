//! The portable instructions give just what the best ones do. `quadrille-sudoku` checks those
//! against the other engines.

use std::ops::ControlFlow;

use quadrille_kernels::nine::{ANY, Board, Kernel, News};

/// How many solutions of a board are listed.
const MOST: usize = 40;

/// Clues from the plain pattern, thinned by a hash, with some candidates struck out.
fn board(seed: usize) -> Board {
    std::array::from_fn(|cell| {
        let roll = ((seed * 81 + cell + 1) as u64).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        match roll % 100 {
            0..40 => 1 << ((cell / 9 % 3 * 3 + cell / 27 + cell) % 9),
            40..46 => ANY & !(1 << (roll / 100 % 9)),
            _ => ANY,
        }
    })
}

#[test]
fn both_drivers_list_the_same_solutions_on_any_instructions() {
    let [best, portable] = [Kernel::default(), Kernel::portable()].map(|mut kernel| {
        let keep = |list: &mut Vec<[u8; 81]>, report: News<'_>| {
            if let News::Solution(digits) = report {
                list.push(*digits);
            }
            if list.len() < MOST { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let mut lists = vec![Vec::new(); 500];
        let load = &mut |seed, digits: &mut Board| *digits = board(seed);
        let guesses =
            kernel.solve_many(500, load, &mut |seed, report| keep(&mut lists[seed], report));
        for (seed, list) in lists.iter().enumerate() {
            let mut alone = Vec::new();
            kernel.solve_one(&board(seed), &mut |report| keep(&mut alone, report));
            assert_eq!(alone.len(), list.len());
            assert!(list.len() == MOST || alone.iter().all(|digits| list.contains(digits)));
        }
        (guesses, lists)
    });
    assert_eq!(best, portable);
    assert!((0..3).all(|count| best.1.iter().any(|list| list.len() == count)));
}
