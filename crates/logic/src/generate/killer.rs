//! A killer's cages. They start at random, and are cut anew wherever the techniques get stuck.

use quadrille_sudoku::Grid;

use super::outcome::GenerateError;
use super::partition;
use super::random::Random;
use crate::{Board, Level};

/// The sizes that cages aim at, each as often as it is listed. Larger cages say less, which makes
/// a harder puzzle.
fn first_sizes(level: Level) -> &'static [usize] {
    match level {
        Level::Extreme => &[4, 4, 4, 5, 5, 5, 6, 6],
        Level::Expert => &[3, 3, 3, 4, 4, 4, 5, 5],
        _ => &[2, 2, 2, 3, 3, 3, 4, 4],
    }
}

/// The same, for cages that are cut anew.
const SMALL_SIZES: &[usize] = &[2, 2, 3];

/// The search ends after so many changes in a row that bring the techniques no further.
const PATIENCE: usize = 100;

/// One change cuts cages anew in one place for every so many cells that are still blank.
const BLANKS_TO_A_CUT: usize = 100;

/// Cages that cover the solution, none of them of one cell.
///
/// `try_solving` says how far the techniques get with some cages and no clues, or `None` if that
/// is a puzzle. This climbs towards one: a change stays unless it leaves more candidates. If the
/// climb ends short of a puzzle, these are the best cages found, and clues must do the rest.
pub(super) fn cages(
    solution: &Grid,
    level: Level,
    random: &mut Random,
    mut try_solving: impl FnMut(&[Vec<usize>]) -> Result<Option<Board>, GenerateError>,
) -> Result<Vec<Vec<usize>>, GenerateError> {
    let cells = 0..solution.shape().cell_count();
    let mut best = loop {
        let all = cells.clone().collect();
        if let Some(cages) = partition::cages(solution, all, first_sizes(level), random) {
            break cages;
        }
    };
    // The easy techniques make no use of sums.
    if level == Level::Easy {
        return Ok(best);
    }
    let Some(mut stuck) = try_solving(&best)? else { return Ok(best) };
    let candidates =
        |board: &Board| cells.clone().map(|cell| board.candidates(cell).len()).sum::<usize>();
    let mut failures = 0;
    while failures < PATIENCE {
        let blanks: Vec<_> = cells.clone().filter(|&at| stuck.grid().get(at).is_none()).collect();
        let mut cages = best.clone();
        for _ in 0..blanks.len().div_ceil(BLANKS_TO_A_CUT) {
            let cell = random.pick(&blanks).expect("the techniques are stuck");
            cut_anew(&mut cages, cell, solution, random);
        }
        let Some(board) = try_solving(&cages)? else { return Ok(cages) };
        failures = if candidates(&board) < candidates(&stuck) { 0 } else { failures + 1 };
        if candidates(&board) <= candidates(&stuck) {
            (best, stuck) = (cages, board);
        }
    }
    Ok(best)
}

/// Joins a cell's cage with its neighbours until they have six cells, and cuts them into small
/// cages. Nothing changes if that would leave a cell alone.
fn cut_anew(cages: &mut Vec<Vec<usize>>, cell: usize, solution: &Grid, random: &mut Random) {
    let mut joined: Vec<usize> = Vec::new();
    let mut next = Some(cell);
    while let Some(cell) = next
        && joined.len() < 6
    {
        joined.extend(cages.iter().find(|cage| cage.contains(&cell)).expect("cages cover it"));
        let around = joined.iter().flat_map(|&cell| partition::neighbours(solution.shape(), cell));
        next = random.pick(&around.filter(|cell| !joined.contains(cell)).collect::<Vec<_>>());
    }
    if let Some(pieces) = partition::cages(solution, joined.clone(), SMALL_SIZES, random) {
        cages.retain(|cage| !joined.contains(&cage[0]));
        cages.extend(pieces);
    }
}
