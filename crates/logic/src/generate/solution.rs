//! A random full grid that keeps a variant's rules, and a jigsaw's regions to go with it.

use quadrille_sudoku::{Grid, Limits, Puzzle, Rule, Solver, Stop};

use super::complete::{Completer, Completion};
use super::outcome::GenerateError;
use super::partition;
use super::random::Random;
use crate::meter::Meter;

/// The dead ends allowed in a first try at filling a grid, and in mending one after its regions
/// change.
const FILL_DEAD_ENDS: u64 = 50;
const MEND_DEAD_ENDS: u64 = 100;

/// After so many tries at filling a grid, each is allowed twice the dead ends.
const FILL_TRIES: u64 = 16;

/// How many values may move when a grid is mended.
const LOOSE_VALUES: usize = 7;

/// The puzzle, with every cell filled in. It is the solution stored with it, if there is one.
pub(super) fn fill(
    given: &Puzzle,
    random: &mut Random,
    limits: &Limits,
) -> Result<Puzzle, GenerateError> {
    let shape = given.shape();
    if !given.has_rules() {
        let full = Grid::from_values(shape, super::fill::fill(shape, random));
        return Ok(given.clone().with_clues(full.expect("a full grid")));
    }
    if let Some(stored) = &given.extras().solution {
        let full = given.clone().with_clues(stored.clone());
        let has_clue = |cell| given.clues().get(cell).is_none_or(|it| stored.get(cell) == Some(it));
        if !(0..shape.cell_count()).all(has_clue) || !is_solvable(&full, limits)? {
            return Err(GenerateError::WrongSolution);
        }
        return Ok(fill_by_engine(full, random, limits)?);
    }
    let mut completer = Completer::new(given, limits);
    let (mut dead_ends, mut is_possible) = (FILL_DEAD_ENDS, false);
    loop {
        for _ in 0..FILL_TRIES {
            match completer.try_within(dead_ends, random)? {
                Completion::Found(full) => return Ok(given.clone().with_clues(full)),
                Completion::Impossible => return Err(GenerateError::NoGrid),
                Completion::GaveUp => {}
            }
        }
        // An engine is far better at showing that there is no grid at all.
        if !is_possible {
            let steps = limits.max_steps().min(FILL_TRIES * dead_ends);
            match is_solvable(given, &limits.clone().with_max_steps(steps)) {
                Ok(true) => is_possible = true,
                Ok(false) => return Err(GenerateError::NoGrid),
                Err(Stop::Steps) => {}
                Err(stop) => return Err(stop.into()),
            }
        }
        // A setter's cages and lines may leave so few grids that only an engine finds one.
        if is_possible && given.rules().iter().any(|rule| !rule.cells().is_empty()) {
            return Ok(fill_by_engine(given.clone(), random, limits)?);
        }
        dead_ends *= 2;
    }
}

fn is_solvable(puzzle: &Puzzle, limits: &Limits) -> Result<bool, Stop> {
    Ok(Solver::default().count(puzzle, Some(1), limits)? != 0)
}

/// Gives each blank cell of a solvable puzzle a random value that leaves it solvable.
fn fill_by_engine(
    mut puzzle: Puzzle,
    random: &mut Random,
    limits: &Limits,
) -> Result<Puzzle, Stop> {
    let mut clues = puzzle.clues().clone();
    let mut blanks = Vec::from_iter(0..clues.shape().cell_count());
    blanks.retain(|&cell| clues.get(cell).is_none());
    random.shuffle(&mut blanks);
    for cell in blanks {
        let mut values: Vec<u8> = puzzle.marks(cell).iter().collect();
        random.shuffle(&mut values);
        for value in values {
            clues.set(cell, Some(value));
            puzzle = puzzle.with_clues(clues.clone());
            if is_solvable(&puzzle, limits)? {
                break;
            }
        }
    }
    Ok(puzzle)
}

/// Turns the boxes of a full grid into a jigsaw, by trading one cell at a time between two regions.
/// A trade stands if moving a few values mends the grid, so the regions always have a solution.
/// The `fixed` clues do not move.
pub(super) fn bend_regions(
    mut full: Puzzle,
    fixed: &Grid,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Puzzle, GenerateError> {
    let (shape, size, cells) = (full.shape(), full.shape().size(), 0..full.shape().cell_count());
    let mut regions: Vec<_> =
        cells.clone().map(|cell| full.region(cell).map(|k| k as u8)).collect();
    let unbent = full.clone();
    let with = |regions: &[Option<u8>], clues: Grid| {
        let jigsaw = Rule::Jigsaw { regions: regions.to_vec() };
        let rules = [jigsaw].into_iter().chain(unbent.rules().to_vec());
        unbent.clone().with_clues(clues).with_rules(rules)
    };
    for _ in 0..3 * cells.len() {
        let Some([a, b]) = partition::trade(shape, &mut regions, random) else { continue };
        let (mut clues, mut loose) = (full.clues().clone(), Vec::from_iter(1..=size as u8));
        random.shuffle(&mut loose);
        loose.sort_by_key(|&value| ![a, b].iter().any(|&cell| clues.get(cell) == Some(value)));
        loose.truncate(LOOSE_VALUES);
        for cell in cells.clone().filter(|&cell| loose.contains(&full.clues().values()[cell])) {
            clues.set(cell, fixed.get(cell));
        }
        let bent = with(&regions, clues)?;
        meter.tick()?;
        match Completer::new(&bent, meter.limits).try_within(MEND_DEAD_ENDS, random)? {
            Completion::Found(mended) => full = bent.with_clues(mended),
            Completion::Impossible | Completion::GaveUp => regions.swap(a, b),
        }
    }
    // Most formats keep no numbers, and their readers number the regions in reading order.
    let mut order = Vec::from_iter(0..size as u8);
    order.sort_by_key(|&number| regions.iter().position(|&region| region == Some(number)));
    let rank = |region| order.iter().position(|&number| Some(number) == region).map(|k| k as u8);
    let numbered: Vec<_> = regions.iter().copied().map(rank).collect();
    Ok(with(&numbered, full.clues().clone())?)
}
