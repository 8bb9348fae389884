//! The truth about a puzzle, found without any of the product's geometry or search.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use quadrille_sudoku::{Grid, Puzzle, Verdict};

/// The row, column and box of every cell, numbered apart.
fn houses(puzzle: &Puzzle) -> (usize, Vec<[usize; 3]>) {
    let (high, wide) = (puzzle.shape().box_height(), puzzle.shape().box_width());
    let n = high * wide;
    let of = |(r, c): (usize, usize)| [r, n + c, 2 * n + c / wide * wide + r / high];
    (n, (0..n * n).map(|cell| of((cell / n, cell % n))).collect())
}

fn allows(puzzle: &Puzzle, cell: usize, value: u8) -> bool {
    [0, value].contains(&puzzle.clues().values()[cell])
        && puzzle.marks(cell).bits() >> (value - 1) & 1 == 1
}

pub(crate) fn is_solution(puzzle: &Puzzle, grid: &Grid) -> bool {
    let (n, houses) = houses(puzzle);
    let mut seen = vec![[false; 37]; 3 * n];
    grid.values().len() == n * n
        && grid.values().iter().enumerate().all(|(cell, &value)| {
            (1..=n).contains(&value.into())
                && allows(puzzle, cell, value)
                && houses[cell]
                    .iter()
                    .all(|&house| !std::mem::replace(&mut seen[house][usize::from(value)], true))
        })
}

/// Checks the solutions in a verdict, and returns how many there are.
pub(crate) fn checked(puzzle: &Puzzle, verdict: &Verdict) -> usize {
    let solutions = match verdict {
        Verdict::Unsolvable => vec![],
        Verdict::Unique(only) => vec![only],
        Verdict::Multiple(first, second) => {
            assert_ne!(first, second);
            vec![first, second]
        }
    };
    assert!(solutions.iter().all(|grid| is_solution(puzzle, grid)), "{puzzle:?} gave {verdict:?}");
    solutions.len()
}

/// Counts all solutions by trying every value in every cell.
pub(crate) fn brute_force(puzzle: &Puzzle) -> u64 {
    fn from(cell: usize, puzzle: &Puzzle, houses: &[[usize; 3]], used: &mut [[bool; 37]]) -> u64 {
        let Some(mine) = houses.get(cell) else { return 1 };
        let mut count = 0;
        for value in 1..=used.len() / 3 {
            if allows(puzzle, cell, value as u8) && mine.iter().all(|&house| !used[house][value]) {
                mine.iter().for_each(|&house| used[house][value] = true);
                count += from(cell + 1, puzzle, houses, used);
                mine.iter().for_each(|&house| used[house][value] = false);
            }
        }
        count
    }
    let (n, houses) = houses(puzzle);
    from(0, puzzle, &houses, &mut vec![[false; 37]; 3 * n])
}

/// Counts up to two solutions with a SAT solver.
pub(crate) fn sat(puzzle: &Puzzle) -> usize {
    let (n, houses) = houses(puzzle);
    let mut given = vec![[None; 37]; 3 * n];
    for (cell, &value) in puzzle.clues().values().iter().enumerate() {
        houses[cell].iter().for_each(|&house| given[house][usize::from(value)] = Some(cell));
    }
    let (mut solver, mut groups, mut all) =
        (BasicSolver::default(), vec![Vec::new(); 4 * n * n], Vec::new());
    for (cell, value) in (0..n * n).flat_map(|cell| (1..=n).map(move |value| (cell, value))) {
        let free =
            houses[cell].iter().all(|&house| given[house][value].is_none_or(|at| at == cell));
        if free && allows(puzzle, cell, value as u8) {
            let literal = Lit::new(solver.new_var_default(), true);
            all.push(literal);
            groups[3 * n * n + cell].push(literal);
            houses[cell].iter().for_each(|&house| groups[house * n + value - 1].push(literal));
        }
    }
    for group in &mut groups {
        for (at, &a) in group.iter().enumerate() {
            group[..at].iter().for_each(|&b| _ = solver.add_clause_reuse(&mut vec![!a, !b]));
        }
        solver.add_clause_reuse(group);
    }
    let another = |_: &usize| {
        let solved = solver.solve_limited(&[]) == lbool::TRUE;
        if solved {
            let chosen = all.iter().filter(|&&literal| solver.value_lit(literal) == lbool::TRUE);
            let mut differs = chosen.map(|&literal| !literal).collect();
            solver.add_clause_reuse(&mut differs);
        }
        solved
    };
    (0..2).take_while(another).count()
}
