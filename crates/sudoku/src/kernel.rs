//! Classic 9×9 grids on `quadrille-kernels`, within limits and on threads.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;

use quadrille_kernels::nine::{Board, Counter, Report};

use crate::{Engine, Grid, Limits, Puzzle, Shape, Stats, Stop};

/// Counting by bands costs as much as visiting some thousands of solutions, and on a sparse grid
/// far more. So it starts only once a `FEW` are found, and not for a count up to `MOST_VISITED`.
pub(crate) const FEW: u64 = 256;
pub(crate) const MOST_VISITED: u64 = 100_000;

/// A puzzle that takes so many guesses in one lane is left to clause learning.
pub(crate) const LANE_PATIENCE: u64 = 5000;

/// How many boards each thread counts, on average, before the threads meet.
const BOARDS_PER_ROUND: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct Kernel {
    lanes: quadrille_kernels::nine::Kernel,
    /// One for each thread that has counted.
    counters: Vec<Counter>,
}

impl Kernel {
    pub(crate) fn takes(puzzle: &Puzzle) -> bool {
        puzzle.shape() == Shape::NINE && !puzzle.has_rules()
    }

    /// Shows each solution to `visit`. If it passes `patience` guesses with at most `most_given`
    /// solutions, it stops and returns those.
    pub(crate) fn for_each(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
        (patience, most_given): (u64, usize),
        steps: &mut u64,
        visit: &mut dyn FnMut(Grid) -> ControlFlow<()>,
    ) -> Result<Option<Vec<Grid>>, Stop> {
        let (mut given, mut result) = (Vec::new(), Ok(false));
        *steps = self.lanes.solve_one(&board(puzzle), &mut |report| match report {
            Report::Solution(digits) => {
                given.extend((given.len() <= most_given).then_some(*digits));
                visit(grid(digits))
            }
            Report::Busy(guesses) => {
                let stuck = guesses >= patience && given.len() <= most_given;
                result = limits.check(guesses).map(|()| stuck);
                if result == Ok(false) { Continue(()) } else { Break(()) }
            }
        });
        Ok(result?.then(|| given.iter().map(grid).collect()))
    }

    /// The two solutions that one lane finds first, as in a batch, unless it gives up.
    pub(crate) fn first_two(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
        steps: &mut u64,
    ) -> Option<[Grid; 2]> {
        let mut found = Vec::new();
        let load = &mut |_, digits: &mut Board| *digits = board(puzzle);
        *steps += self.lanes.solve_many(1, load, &mut |_, report| {
            let goes_on = match report {
                Report::Solution(digits) => {
                    found.push(grid(digits));
                    found.len() < 2
                }
                Report::Busy(guesses) => guesses < LANE_PATIENCE && limits.check(guesses).is_ok(),
            };
            if goes_on { Continue(()) } else { Break(()) }
        });
        found.try_into().ok()
    }

    /// Counts by bands into `stats`, but not past `most`.
    ///
    /// Boards that are too much for one go are split onto a stack. Threads share the top of it in
    /// rounds, and their results are taken in the stack's order, so every run is the same.
    pub(crate) fn count(
        &mut self,
        puzzle: &Puzzle,
        most: u64,
        threads: usize,
        limits: &Limits,
        stats: &mut Stats,
    ) -> Result<(), Stop> {
        let (mut stack, mut count) = (vec![board(puzzle)], 0u64);
        stats.engine = Engine::Bits;
        while !stack.is_empty() && count < most {
            limits.check(stats.steps)?;
            let size = if threads == 1 { 1 } else { stack.len().min(threads * BOARDS_PER_ROUND) };
            let mut round = Vec::from_iter(stack.drain(stack.len() - size..).map(Task::new));
            self.counters.resize_with(self.counters.len().max(threads.min(size)), Counter::default);
            let waiting = Mutex::new(round.iter_mut());
            let work = |counter: &mut Counter| {
                while let Some(task) = waiting.lock().ok().and_then(|mut tasks| tasks.next()) {
                    task.run(counter, limits);
                }
            };
            let (mine, others) = self.counters[..threads.min(size)].split_at_mut(1);
            if others.is_empty() {
                work(&mut mine[0]);
            } else {
                std::thread::scope(|scope| {
                    others.iter_mut().for_each(|counter| drop(scope.spawn(|| work(counter))));
                    work(&mut mine[0]);
                });
            }
            for task in round {
                count = count.saturating_add(task.count?).min(most);
                (stats.steps, stats.solutions) =
                    (stats.steps + task.steps, stats.solutions.max(count));
                stack.extend(task.parts);
            }
        }
        Ok(())
    }
}

/// One board to count, and what came of it.
struct Task {
    board: Board,
    count: Result<u64, Stop>,
    parts: Vec<Board>,
    steps: u64,
}

impl Task {
    fn new(board: Board) -> Self {
        Self { board, count: Ok(0), parts: Vec::new(), steps: 0 }
    }

    fn run(&mut self, counter: &mut Counter, limits: &Limits) {
        self.count = limits.check(0).map(|()| counter.count(&self.board, &mut self.parts));
        self.steps = counter.steps();
    }
}

fn board(puzzle: &Puzzle) -> Board {
    std::array::from_fn(|cell| puzzle.allowed(cell).bits() as u16)
}

fn grid(digits: &[u8; 81]) -> Grid {
    let mut grid = Grid::empty(Shape::NINE);
    grid.values.copy_from_slice(digits);
    grid
}
