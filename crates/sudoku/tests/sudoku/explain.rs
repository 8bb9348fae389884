//! Explanations, checked against their definitions.

use proptest::prelude::*;
use quadrille_sudoku::explain::{self, AnswerFault};
use quadrille_sudoku::{Candidates, Engine, Grid, Limits, Puzzle, Shape, Solver};

use crate::judge::sat;
use crate::make::{Maker, config};

/// The puzzle with these clues in place of its own.
fn with_clues(puzzle: &Puzzle, clues: impl IntoIterator<Item = (usize, u8)>) -> Puzzle {
    let mut grid = Grid::empty(puzzle.shape());
    clues.into_iter().for_each(|(cell, value)| grid.set(cell, Some(value)));
    let mut other = Puzzle::new(grid);
    (0..puzzle.shape().cell_count()).for_each(|cell| other.set_marks(cell, puzzle.marks(cell)));
    other
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn each_explanation_is_true_and_minimal(seed: u64, percent in 25..55usize) {
        let puzzle = Maker::new(seed).puzzle(Shape::new(2, 3).unwrap(), percent);
        let (solver, limits) = (&mut Solver::new(Engine::Auto), &Limits::new());
        let clues: Vec<_> = (0..36).filter_map(|cell| Some((cell, puzzle.clues().get(cell)?))).collect();
        let without = |clues: &[(usize, u8)], cell| sat(&with_clues(&puzzle, clues.iter().copied().filter(|clue| clue.0 != cell)));
        let explanations = (
            explain::conflict(solver, &puzzle, limits).unwrap(),
            explain::redundant_clues(solver, &puzzle, limits).unwrap(),
            explain::missing_clues(solver, &puzzle, limits).unwrap(),
        );
        match (sat(&puzzle), explanations) {
            (0, (Some(cells), None, None)) => {
                let core: Vec<_> = clues.iter().copied().filter(|clue| cells.contains(&clue.0)).collect();
                prop_assert_eq!((without(&core, 99), core.len()), (0, cells.len()));
                prop_assert!(cells.iter().all(|&cell| without(&core, cell) > 0));
            }
            (1, (None, Some(cells), None)) => {
                prop_assert!(clues.iter().all(|&(cell, _)| (without(&clues, cell) == 1) == cells.contains(&cell)));
            }
            (2, (None, None, Some(added))) => {
                let added: Vec<_> = added.iter().map(|clue| (clue.cell, clue.value)).collect();
                let all = [clues, added.clone()].concat();
                prop_assert_eq!(without(&all, 99), 1);
                prop_assert!(added.iter().all(|&(cell, _)| without(&all, cell) == 2));
            }
            other => prop_assert!(false, "{other:?}"),
        }
    }
}

#[test]
fn an_answer_is_held_to_clues_marks_and_rules() {
    let shape = Shape::new(2, 2).unwrap();
    let grid =
        |text: &str| Grid::from_values(shape, text.bytes().map(|b| b - b'0').collect()).unwrap();
    let mut puzzle = Puzzle::new(grid("1000000000000000"));
    puzzle.set_marks(1, Candidates::only(2));
    let faults = |text| explain::check_answer(&puzzle, &grid(text));
    assert_eq!(faults("1234341221434321"), []);
    assert_eq!(faults("1234341221434320"), [AnswerFault::Blank(15)]);
    assert_eq!(
        faults("2134342112434312"),
        [AnswerFault::ChangedClue(0), AnswerFault::OutsideMarks(1)]
    );
    assert_eq!(faults("1234341221434322").len(), 3);
    assert_eq!(explain::check_answer(&puzzle, &Grid::empty(Shape::NINE)), [AnswerFault::Shape]);
}
