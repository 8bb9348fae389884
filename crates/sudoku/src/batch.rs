//! Many 9×9 puzzles at once, with nothing allocated for each.

use crate::{Engine, Grid, Limits, Puzzle, Shape, Solver, Verdict};

/// Looks for two solutions of each puzzle, on [`Engine::Bits`], and calls
/// `each(index, solutions)` in order. A puzzle is 81 values, row by row, with 0 for a blank.
pub fn solve(puzzles: &[[u8; 81]], mut each: impl FnMut(usize, &[[u8; 81]])) {
    let mut solver = Solver::new(Engine::Bits);
    for (index, values) in puzzles.iter().enumerate() {
        let grid = Grid::from_values(Shape::NINE, values.to_vec()).unwrap();
        let raw = |grid: Grid| grid.values.try_into().unwrap();
        match solver.solve(&Puzzle::new(grid), &Limits::new()).unwrap() {
            Verdict::Unsolvable => each(index, &[]),
            Verdict::Unique(only) => each(index, &[raw(only)]),
            Verdict::Multiple(first, second) => each(index, &[raw(first), raw(second)]),
        }
    }
}
