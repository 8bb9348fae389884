//! Why a puzzle has the verdict that it has, and what is wrong with an answer.
//!
//! The functions that take a solver run about one search per clue. A limit on steps is for each
//! search, and a deadline for all of them.

use crate::{Candidates, Grid, Limits, Placement, Puzzle, Repeat, Solver, Stop, Verdict};

/// For an unsolvable puzzle, the cells of a minimal set of clues that conflict: with any one of
/// them gone, the rest have a solution. Pencil marks and rules stay in force, so if they conflict by
/// themselves the set is empty. `None` if the puzzle has a solution.
pub fn conflict(
    solver: &mut Solver,
    puzzle: &Puzzle,
    limits: &Limits,
) -> Result<Option<Vec<usize>>, Stop> {
    if solver.count(puzzle, Some(1), limits)? == 1 {
        return Ok(None);
    }
    let mut core = puzzle.clone();
    let repeat = puzzle.repeats(puzzle.clues()).first().map(|repeat| repeat.cells[..2].to_vec());
    if let Some(plain) = repeat.or_else(|| Some(breaches(puzzle, puzzle.clues()).pop()?.cells)) {
        // Start from the plain reason, which also spares the search a nearly empty grid.
        let others = clue_cells(puzzle).filter(|cell| !plain.contains(cell));
        others.for_each(|cell| core.clues.set(cell, None));
    }
    let cells: Vec<usize> = clue_cells(&core).collect();
    drop_needless(solver, &mut core, &cells, limits)?;
    Ok(Some(clue_cells(&core).collect()))
}

/// Blanks as many of `cells` as leaves `core` unsolvable: all at once if it can, or else by halves.
fn drop_needless(
    solver: &mut Solver,
    core: &mut Puzzle,
    cells: &[usize],
    limits: &Limits,
) -> Result<(), Stop> {
    let mut smaller = core.clone();
    cells.iter().for_each(|&cell| smaller.clues.set(cell, None));
    if solver.count(&smaller, Some(1), limits)? == 0 {
        *core = smaller;
    } else if cells.len() > 1 {
        let (front, back) = cells.split_at(cells.len() / 2);
        drop_needless(solver, core, front, limits)?;
        drop_needless(solver, core, back, limits)?;
    }
    Ok(())
}

/// For a puzzle with several solutions, further clues that would make it unique,
/// none of which can be spared. `None` if it has one solution or none.
pub fn missing_clues(
    solver: &mut Solver,
    puzzle: &Puzzle,
    limits: &Limits,
) -> Result<Option<Vec<Placement>>, Stop> {
    let Verdict::Multiple(target, _) = solver.solve(puzzle, limits)? else { return Ok(None) };
    let (mut fuller, mut added) = (puzzle.clone(), Vec::new());
    while let Verdict::Multiple(first, second) = solver.solve(&fuller, limits)? {
        let differences = target.differences(if first == target { &second } else { &first });
        let cell = differences[differences.len() / 2];
        fuller.clues.set(cell, target.get(cell));
        added.push((cell, target.values()[cell]));
    }
    let mut needed = Vec::new();
    for (cell, value) in added {
        if is_needed(solver, &fuller, cell, limits)? {
            needed.push(Placement { cell, value });
        } else {
            fuller.clues.set(cell, None);
        }
    }
    needed.sort_unstable();
    Ok(Some(needed))
}

/// For a unique puzzle, the cells of the clues that could each be removed, though perhaps not
/// together, and leave it unique. `None` if it is not unique.
pub fn redundant_clues(
    solver: &mut Solver,
    puzzle: &Puzzle,
    limits: &Limits,
) -> Result<Option<Vec<usize>>, Stop> {
    if solver.count(puzzle, Some(2), limits)? != 1 {
        return Ok(None);
    }
    let mut redundant = Vec::new();
    for cell in clue_cells(puzzle) {
        if !is_needed(solver, puzzle, cell, limits)? {
            redundant.push(cell);
        }
    }
    Ok(Some(redundant))
}

/// Whether there would be a solution with some other value in place of this clue.
fn is_needed(
    solver: &mut Solver,
    puzzle: &Puzzle,
    cell: usize,
    limits: &Limits,
) -> Result<bool, Stop> {
    let mut other = puzzle.clone();
    other.clues.set(cell, None);
    solver.solvable_without(&other, Placement { cell, value: puzzle.clues.values()[cell] }, limits)
}

fn clue_cells(puzzle: &Puzzle) -> impl Iterator<Item = usize> {
    (0..puzzle.shape().cell_count()).filter(|&cell| puzzle.clues().get(cell).is_some())
}

/// One thing that is wrong with an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnswerFault {
    /// The answer has another shape than the puzzle.
    Shape,
    /// The cell is blank.
    Blank(usize),
    /// The cell holds another value than its clue.
    ChangedClue(usize),
    /// The cell holds a value that its pencil marks rule out.
    OutsideMarks(usize),
    /// A unit holds a value more than once.
    Repeat(Repeat),
    /// A variant rule is broken.
    Breach(Breach),
}

/// Values that break a variant rule, whatever the blank cells come to hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breach {
    /// The place of the rule in [`Puzzle::rules`].
    pub rule: usize,
    /// The filled cells that break it: none, if nothing could keep it.
    pub cells: Vec<usize>,
}

/// The rules that a grid of the puzzle's shape, full or not, plainly breaks: each once, in order.
/// What breaks a unit is in [`Puzzle::repeats`] instead.
pub fn breaches(puzzle: &Puzzle, grid: &Grid) -> Vec<Breach> {
    let all = Candidates::all(puzzle.shape().size());
    let mut breaches: Vec<Breach> = Vec::new();
    for constraint in puzzle.constraints() {
        let cells = constraint.cells().iter().copied();
        let mut candidates: Vec<_> =
            cells.clone().map(|cell| grid.get(cell).map_or(all, Candidates::only)).collect();
        constraint.narrow(&mut candidates);
        if !candidates.contains(&Candidates::NONE) {
            continue;
        }
        let rule = constraint.rule();
        let mut breach =
            breaches.pop_if(|last| last.rule == rule).unwrap_or(Breach { rule, cells: Vec::new() });
        let emptied = cells.zip(candidates).filter(|(_, left)| left.is_empty());
        breach.cells.extend(emptied.map(|(cell, _)| cell).filter(|&cell| grid.get(cell).is_some()));
        breach.cells.sort_unstable();
        breach.cells.dedup();
        breaches.push(breach);
    }
    breaches
}

/// Everything that keeps `answer` from being a solution. Any solution is accepted.
pub fn check_answer(puzzle: &Puzzle, answer: &Grid) -> Vec<AnswerFault> {
    if answer.shape() != puzzle.shape() {
        return vec![AnswerFault::Shape];
    }
    let in_cell = |cell: usize| match (answer.get(cell), puzzle.clues().get(cell)) {
        (None, _) => Some(AnswerFault::Blank(cell)),
        (Some(value), Some(clue)) if value != clue => Some(AnswerFault::ChangedClue(cell)),
        (Some(value), _) if !puzzle.marks(cell).contains(value) => {
            Some(AnswerFault::OutsideMarks(cell))
        }
        _ => None,
    };
    let faults = (0..puzzle.shape().cell_count()).filter_map(in_cell);
    let repeats = puzzle.repeats(answer).into_iter().map(AnswerFault::Repeat);
    faults
        .chain(repeats)
        .chain(breaches(puzzle, answer).into_iter().map(AnswerFault::Breach))
        .collect()
}
