//! Classic 9×9 grids on their kernel, within limits and on threads.
//!
//! The kernel only backtracks, and a rare puzzle defeats that. It then gives up, with `None`, and
//! the solver searches the puzzle's matrix instead.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;

use quadrille_dlx::on_threads;
use quadrille_kernels::nine::{Board, Counter, Kernel, News};

use crate::{Count, Grid, Limits, Puzzle, Shape, Stats, Stop};

/// The kernel gives up after so many guesses without a new solution.
const PATIENCE: u64 = 20_000;
/// In a batch, where each puzzle has only one lane, it gives up after so many.
pub(crate) const LANE_PATIENCE: u64 = 5000;

/// Counting by bands costs as much as visiting some thousands of solutions, and on a sparse grid
/// far more. So it starts only once so many have been visited.
const VISITED_FIRST: u64 = 256;
/// A count that is to stop at so many, or fewer, visits them all.
const MOST_VISITED: u64 = 100_000;

/// How many boards each thread counts, on average, before the threads meet.
const BOARDS_PER_ROUND: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct Nine {
    kernel: Kernel,
    /// One for each thread that has counted.
    counters: Vec<Counter>,
}

impl Nine {
    /// Up to so many solutions.
    pub(crate) fn find(
        &mut self,
        puzzle: &Puzzle,
        most: usize,
        limits: &Limits,
        stats: &mut Stats,
    ) -> Result<Option<Vec<Grid>>, Stop> {
        let mut solutions = Vec::new();
        if !self.visit(puzzle, most as u64, limits, stats, |digits| solutions.push(grid(digits)))? {
            return Ok(None);
        }
        if most == 2 && solutions.len() == 2 {
            // Show the two that a batch shows, so that it never matters which way a puzzle came.
            solutions = self.first_two_in_one_lane(puzzle, limits, stats).unwrap_or(solutions);
        }
        Ok(Some(solutions))
    }

    /// Shows each solution to `visit`, until that says to stop, and says whether it got to the end
    /// of that. It gives up only before the first solution, since another search would repeat any
    /// that had been shown.
    pub(crate) fn for_each(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
        stats: &mut Stats,
        mut visit: impl FnMut(Grid) -> ControlFlow<()>,
    ) -> Result<bool, Stop> {
        let mut result = Ok(true);
        stats.steps = self.kernel.solve_one(&board(puzzle), &mut |report| match report {
            News::Solution(digits) => {
                stats.solutions += 1;
                visit(grid(digits))
            }
            News::Busy(guesses) => {
                result = limits.check(guesses).map(|()| stats.solutions > 0 || guesses < PATIENCE);
                go_on_if(result == Ok(true))
            }
        });
        result
    }

    /// The number of solutions, but not past `at_most`.
    pub(crate) fn count(
        &mut self,
        puzzle: &Puzzle,
        at_most: Option<u64>,
        threads: usize,
        limits: &Limits,
        stats: &mut Stats,
    ) -> Result<Option<Count>, Stop> {
        let visited = at_most.filter(|&most| most <= MOST_VISITED).unwrap_or(VISITED_FIRST);
        if !self.visit(puzzle, visited, limits, stats, |_| {})? {
            return Ok(None);
        } else if stats.solutions < visited || at_most == Some(visited) {
            return Ok(Some(stats.solutions.into()));
        }
        self.count_by_bands(puzzle, at_most.map(Count::from), threads, limits, stats).map(Some)
    }

    /// Shows up to so many solutions to `visit`, and says whether it got to the end of that.
    fn visit(
        &mut self,
        puzzle: &Puzzle,
        most: u64,
        limits: &Limits,
        stats: &mut Stats,
        mut visit: impl FnMut(&[u8; 81]),
    ) -> Result<bool, Stop> {
        let (mut result, mut guesses, mut last_solution) = (Ok(true), 0, 0);
        stats.steps = self.kernel.solve_one(&board(puzzle), &mut |report| {
            match report {
                News::Solution(digits) => {
                    visit(digits);
                    stats.solutions += 1;
                    last_solution = guesses;
                }
                News::Busy(so_far) => {
                    guesses = so_far;
                    result = limits.check(guesses).map(|()| guesses - last_solution < PATIENCE);
                }
            }
            go_on_if(result == Ok(true) && stats.solutions < most)
        });
        result
    }

    fn first_two_in_one_lane(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
        stats: &mut Stats,
    ) -> Option<Vec<Grid>> {
        let (mut found, limits) = (Vec::new(), limits.after(stats.steps).at_most(LANE_PATIENCE));
        let load = &mut |_, digits: &mut Board| *digits = board(puzzle);
        stats.steps += self.kernel.solve_many(1, load, &mut |_, report| match report {
            News::Solution(digits) => {
                found.push(grid(digits));
                go_on_if(found.len() < 2)
            }
            News::Busy(guesses) => go_on_if(limits.check(guesses).is_ok()),
        });
        (found.len() == 2).then_some(found)
    }

    /// Boards that are too much for one go are split onto a stack. Threads share the top of it in
    /// rounds, and their results are taken in the stack's order, so every run is the same.
    fn count_by_bands(
        &mut self,
        puzzle: &Puzzle,
        most: Option<Count>,
        threads: usize,
        limits: &Limits,
        stats: &mut Stats,
    ) -> Result<Count, Stop> {
        let (mut stack, mut count) = (vec![board(puzzle)], Count::default());
        while !stack.is_empty() && Some(&count) != most.as_ref() {
            limits.check(stats.steps)?;
            let size = if threads == 1 { 1 } else { stack.len().min(threads * BOARDS_PER_ROUND) };
            let mut round = Vec::from_iter(stack.drain(stack.len() - size..).map(Task::new));
            self.counters.resize_with(self.counters.len().max(threads.min(size)), Counter::default);
            let waiting = Mutex::new(round.iter_mut());
            on_threads(&mut self.counters[..threads.min(size)], |counter| {
                while let Some(task) = waiting.lock().ok().and_then(|mut tasks| tasks.next()) {
                    task.run(counter, limits);
                }
            });
            for task in round {
                count += &task.count?.into();
                if let Some(most) = most.as_ref().filter(|&most| count > *most) {
                    count = most.clone();
                }
                stats.steps += task.steps;
                stats.solutions = stats.solutions.max(count.to_u64().unwrap_or(u64::MAX));
                stack.extend(task.parts);
            }
        }
        Ok(count)
    }
}

fn go_on_if(condition: bool) -> ControlFlow<()> {
    if condition { Continue(()) } else { Break(()) }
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
