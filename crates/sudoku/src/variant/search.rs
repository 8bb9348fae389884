//! The short cut for puzzles with rules: their constraints go to two searches on bit masks, which
//! take turns, and no matrix is built.

use std::collections::HashSet;
use std::ops::ControlFlow;

use quadrille_kernels::domains::{Backtracker, Learner, Model};
use quadrille_learn::turns::{self, Next, PLENTY, Standing};

use super::constraint::{Automaton, Condition};
use crate::{Grid, Limits, Puzzle, Stats, Stop, Unit};

/// About the nanoseconds that the learner takes to start. Most puzzles are solved before that.
const LEARNER_START: u64 = 1_000_000;

enum Engine<'a> {
    Plain(Box<Backtracker<'a>>),
    /// It is not started until its first turn.
    Learner(Option<Box<Learner<'a>>>),
}

struct Runner<'a> {
    engine: Engine<'a>,
    /// Its work counts so many times over, which makes its share of the time so much smaller.
    handicap: u64,
    found: u64,
}

/// Shows each solution to `visit`, until that says to stop or there are no more.
pub(crate) fn for_each(
    puzzle: &Puzzle,
    limits: &Limits,
    stats: &mut Stats,
    mut visit: impl FnMut(Grid) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let units = puzzle.units();
    let model = model(puzzle, &units);
    let mut runners = line_up(&model);
    // The solutions that another engine may find again.
    let mut known = HashSet::new();
    stats.steps = 0;
    loop {
        let at = match turns::next(&Vec::from_iter(runners.iter().map(Runner::standing))) {
            Some(Next::Turn(at)) => at,
            Some(Next::Alone(at)) => {
                runners = vec![runners.swap_remove(at)];
                0
            }
            None => return Ok(()),
        };
        limits.check(stats.steps)?;
        let runner = &mut runners[at];
        let (work, before) = runner.engine.work_and_steps();
        let end = before + turns::length(work, before).min(limits.after(stats.steps).max_steps());
        // Reading the clock at every step would take longer than the step.
        let goes_on =
            |steps: u64| steps < end && (!steps.is_multiple_of(32) || limits.check(0).is_ok());
        let outcome = runner.engine.advance(&model, goes_on);
        stats.steps += runner.engine.work_and_steps().1 - before;
        match outcome {
            Err(Paused) => continue,
            Ok(false) => return Ok(()),
            Ok(true) => runner.found += 1,
        }
        let solution = runner.engine.solution();
        if known.contains(solution) {
            continue;
        } else if runner.found <= PLENTY {
            known.insert(solution.to_vec());
        }
        stats.solutions += 1;
        let mut grid = Grid::empty(puzzle.shape());
        grid.values.copy_from_slice(solution);
        if visit(grid).is_break() {
            return Ok(());
        }
    }
}

/// Under sums and runs, learned clauses are long and seldom of use, and plain backtracking is
/// several times quicker. Under other rules learning can be quicker by any factor.
fn line_up<'a>(model: &Model<'a>) -> Vec<Runner<'a>> {
    let (plain, learner) = if model.has_sums() || model.has_runs() { (1, 8) } else { (4, 1) };
    let plain = Backtracker::new(model).map(|search| (Engine::Plain(Box::new(search)), plain));
    let engines = plain.into_iter().chain([(Engine::Learner(None), learner)]);
    engines.map(|(engine, handicap)| Runner { engine, handicap, found: 0 }).collect()
}

struct Paused;

impl Runner<'_> {
    fn standing(&self) -> Standing {
        let work = self.handicap * self.engine.work_and_steps().0;
        Standing { work, patience: u64::MAX, found: self.found }
    }
}

impl<'a> Engine<'a> {
    /// Searches while `goes_on` accepts the steps so far, and says whether it met a solution or the end.
    fn advance(
        &mut self,
        model: &Model<'a>,
        goes_on: impl Fn(u64) -> bool,
    ) -> Result<bool, Paused> {
        let check = |steps| if goes_on(steps) { Ok(()) } else { Err(Paused) };
        match self {
            Self::Plain(search) => search.advance(check),
            Self::Learner(search) => {
                search.get_or_insert_with(|| Box::new(Learner::new(model))).advance(check)
            }
        }
    }

    fn work_and_steps(&self) -> (u64, u64) {
        match self {
            Self::Plain(search) => (search.work(), search.steps()),
            Self::Learner(Some(search)) => (LEARNER_START + search.work(), search.steps()),
            Self::Learner(None) => (LEARNER_START, 0),
        }
    }

    fn solution(&self) -> &[u8] {
        match self {
            Self::Plain(search) => search.solution(),
            Self::Learner(search) => search.as_ref().map_or(&[], |search| search.solution()),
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
    let mut model = Model::new(shape.size(), domains);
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
            }
            Condition::Automaton(Automaton::Combination(total), diagram) => {
                model.sum(cells, &vec![1; cells.len()], *total, &diagram.layers);
            }
            Condition::Automaton(Automaton::Run, _) if cells.len() <= shape.size() => {
                model.run(cells)
            }
            Condition::Automaton(_, diagram) => model.graph(cells, &diagram.layers),
        }
    }
    if model.has_sums() {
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
