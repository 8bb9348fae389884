//! Taking clues from a given puzzle until none can go.

use quadrille_sudoku::{Limits, Placement, Puzzle, Solver, Stop};

use super::random::Random;
use super::recipe::Symmetry;
use crate::layout::Layout;
use crate::meter::Meter;
use crate::stepper::Stepper;
use crate::{Board, Level};

/// Takes clues from a puzzle that has one solution, until it would have more if it lost another.
/// Clues that are images of each other under the symmetry go together or not at all. The seed
/// fixes the order in which they are tried, and so the result, with any engine.
///
/// # Errors
/// A limit came first. The puzzle has then lost the clues that it is known not to need.
pub fn minimise(
    puzzle: &mut Puzzle,
    symmetry: Symmetry,
    seed: u64,
    solver: &mut Solver,
    limits: &Limits,
) -> Result<(), Stop> {
    let mut orbits = symmetry.orbits(puzzle.shape().size());
    Random::new(seed, 0).shuffle(&mut orbits);
    let layout = Layout::for_puzzle(puzzle);
    // Removing a clue never helps to solve a puzzle, so one pass by an engine is enough. Singles go
    // first, since in a large grid a single search can outlast any limit.
    for by_engine in [false, true] {
        for orbit in &orbits {
            let mut clues = puzzle.clues().clone();
            let given = |&cell: &usize| Some(Placement { cell, value: clues.get(cell)? });
            let mut doubtful: Vec<_> = orbit.iter().filter_map(given).collect();
            if doubtful.is_empty() {
                continue;
            }
            orbit.iter().for_each(|&cell| clues.set(cell, None));
            let thinner = puzzle.clone().with_clues(clues);
            if by_engine {
                // Any second solution differs in one of the cells.
                while let Some(&clue) = doubtful.last()
                    && !solver.solvable_without(&thinner, clue, limits)?
                {
                    doubtful.pop();
                }
            } else {
                let board =
                    Board::on(layout.clone(), thinner.clues(), |cell| puzzle.marks(cell).bits());
                let mut stepper = Stepper::new(board).up_to(Level::Medium.ceiling());
                let mut meter = Meter::new(limits);
                while !doubtful.is_empty()
                    && stepper
                        .step(&mut meter, |each| !each.needs_uniqueness(), &mut |_| ())?
                        .is_some()
                {
                    doubtful.retain(|clue| stepper.board.grid().get(clue.cell).is_none());
                }
            }
            if doubtful.is_empty() {
                *puzzle = thinner;
            }
        }
    }
    Ok(())
}
