//! The short cut for puzzles with rules: their constraints go to clause learning on bit masks,
//! and no matrix is built.

use std::ops::ControlFlow;

use quadrille_kernels::domains::{Model, Search};

use super::constraint::{Automaton, Condition};
use crate::{Grid, Limits, Puzzle, Stats, Stop, Unit};

/// Shows each solution to `visit`, until that says to stop or there are no more.
pub(crate) fn for_each(
    puzzle: &Puzzle,
    limits: &Limits,
    stats: &mut Stats,
    mut visit: impl FnMut(Grid) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let units = puzzle.units();
    let mut search = Search::new(&model(puzzle, &units));
    // Reading the clock at every step would take longer than the step.
    let is_due = |steps: u64| steps.is_multiple_of(32) || steps >= limits.max_steps();
    loop {
        let found =
            search.advance(|steps| if is_due(steps) { limits.check(steps) } else { Ok(()) });
        stats.steps = search.steps();
        if !found? {
            return Ok(());
        }
        stats.solutions += 1;
        let mut grid = Grid::empty(puzzle.shape());
        grid.values.copy_from_slice(search.solution());
        if visit(grid).is_break() {
            return Ok(());
        }
    }
}

fn model<'a>(puzzle: &'a Puzzle, units: &'a [(Unit, Vec<usize>)]) -> Model<'a> {
    let (shape, constraints) = (puzzle.shape(), puzzle.constraints());
    let mut domains: Vec<_> = (0..shape.cell_count()).map(|c| puzzle.allowed(c).bits()).collect();
    for constraint in constraints {
        if let Condition::Among(values) = constraint.condition {
            domains[constraint.cells[0]] &= values.bits();
        }
    }
    let (mut model, mut has_sums) = (Model::new(shape.size(), domains), false);
    units.iter().for_each(|(_, cells)| model.distinct(cells));
    for constraint in constraints {
        let cells = constraint.cells();
        match &constraint.condition {
            Condition::Among(_) => {}
            Condition::Distinct => model.distinct(cells),
            Condition::Pair(partners) => {
                model.pair([cells[0], cells[1]], partners.iter().map(|some| some.bits()).collect());
            }
            Condition::Automaton(Automaton::Sum { weights, total }, diagram) => {
                model.sum(cells, weights, *total, &diagram.layers);
                has_sums = true;
            }
            Condition::Automaton(Automaton::Combination(total), diagram) => {
                model.sum(cells, &vec![1; cells.len()], *total, &diagram.layers);
                has_sums = true;
            }
            Condition::Automaton(Automaton::Run, _) if cells.len() <= shape.size() => {
                model.run(cells)
            }
            Condition::Automaton(_, diagram) => model.graph(cells, &diagram.layers),
        }
    }
    if has_sums {
        blocks(shape.size(), units).into_iter().for_each(|cells| model.block(cells));
    }
    model
}

/// Where people look for innies and outies: in adjacent rows, adjacent columns, and a few boxes
/// or regions that touch.
fn blocks(size: usize, units: &[(Unit, Vec<usize>)]) -> Vec<Vec<usize>> {
    let mut sets: Vec<Vec<usize>> = Vec::new();
    for (start, first) in [0, size].into_iter().flat_map(|start| (0..size).map(move |k| (start, k)))
    {
        sets.extend(
            (first + 1..size.min(first + 9)).map(|last| (start + first..=start + last).collect()),
        );
    }
    let regions: Vec<usize> = (0..units.len()).filter(|&at| units[at].0.is_region()).collect();
    let touch = |a: usize, b: usize| {
        let adjacent = |x: usize, y: usize| {
            x.abs_diff(y) == size || (x.abs_diff(y) == 1 && x / size == y / size)
        };
        units[a].1.iter().any(|&x| units[b].1.iter().any(|&y| adjacent(x, y)))
    };
    let neighbours =
        |&a: &usize| regions.iter().copied().filter(|&b| a != b && touch(a, b)).collect();
    let neighbours: Vec<Vec<usize>> = regions.iter().map(neighbours).collect();
    let mut clumps: Vec<Vec<usize>> = regions.iter().map(|&region| vec![region]).collect();
    for _ in 1..if size <= 9 { 4 } else { 2 } {
        let mut grown = Vec::new();
        for clump in &clumps {
            let around = clump.iter().flat_map(|region| &neighbours[region - 2 * size]);
            grown.extend(
                around
                    .filter(|next| !clump.contains(next))
                    .map(|&next| [&clump[..], &[next]].concat()),
            );
        }
        grown.iter_mut().for_each(|clump| clump.sort_unstable());
        grown.sort_unstable();
        grown.dedup();
        sets.extend_from_slice(&grown);
        clumps = grown;
    }
    sets.iter().map(|set| set.iter().flat_map(|&unit| &units[unit].1).copied().collect()).collect()
}
