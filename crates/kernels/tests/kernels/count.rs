//! Counting by bands gives what visiting every solution does.

use std::ops::ControlFlow;

use quadrille_kernels::nine::{ANY, Board, Counter, Kernel, News};

fn count(counter: &mut Counter, board: Board) -> (u64, usize) {
    let (mut parts, mut count, mut boards) = (vec![board], 0, 0);
    while let Some(board) = parts.pop() {
        (count, boards) = (count + counter.count(&board, &mut parts), boards + 1);
    }
    (count, boards)
}

/// The plain pattern in the cells that `keep` chooses, with some candidates struck out elsewhere.
fn board(seed: usize, keep: impl Fn(usize, u64) -> bool) -> Board {
    std::array::from_fn(|cell| {
        let roll = ((seed * 81 + cell + 1) as u64).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        match keep(cell, roll % 100) {
            true => 1 << ((cell / 9 % 3 * 3 + cell / 27 + cell) % 9),
            false if seed % 2 == 1 && roll.is_multiple_of(7) => ANY & !(1 << (roll / 100 % 9)),
            false => ANY,
        }
    })
}

#[test]
fn the_counter_agrees_with_the_kernel() {
    let (mut counter, mut kernel, mut counts) = (Counter::default(), Kernel::default(), Vec::new());
    for seed in 0..300 {
        let (board, mut visited) = (board(seed, |_, roll| roll < 30 + seed as u64 % 25), 0);
        kernel.solve_one(&board, &mut |report| {
            visited += u64::from(matches!(report, News::Solution(_)));
            if visited < 20_000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if visited < 20_000 {
            assert_eq!(count(&mut counter, board).0, visited, "{board:?}");
            counts.push(visited);
        }
    }
    assert!(counts.contains(&0) && counts.contains(&1) && counts.iter().any(|&n| n > 10_000));
}

/// A band whose columns have the same digits in every box has 12³ fillings, the most of any.
#[test]
fn the_richest_profile_is_counted() {
    assert_eq!(count(&mut Counter::default(), board(0, |cell, _| cell >= 27)).0, 1728);
}

#[test]
fn a_board_that_is_split_has_the_count_of_its_mirror_image() {
    let (mut counter, board) =
        (Counter::default(), board(2, |cell, roll| cell % 9 > 2 && cell > 26 && roll < 55));
    let mirrored = std::array::from_fn(|cell| board[80 - cell].reverse_bits() >> 7);
    let (solutions, boards) = count(&mut counter, board);
    assert!(boards > 1 && solutions == count(&mut counter, mirrored).0, "{boards}");
}
