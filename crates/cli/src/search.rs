//! The search flags, put to work.

use quadrille_sudoku::{Engine, Puzzle, Repeat, Solver};

use crate::args::SearchArgs;
use crate::input::Job;
use crate::output::Output;
use crate::pipeline::Pipeline;

impl SearchArgs {
    pub(crate) fn pipeline(&self, output: Output, doing: &'static str) -> Pipeline {
        Pipeline { output, threads: self.threads.count(), doing, stats: self.stats }
    }
}

/// A worker's solver, which is kept from one puzzle to the next.
#[derive(Debug, Default)]
pub(crate) struct Searcher(Option<(Engine, Solver)>);

impl Searcher {
    /// The solver for a puzzle. One that is alone has all the threads to itself.
    pub(crate) fn solver(&mut self, args: &SearchArgs, job: &Job, puzzle: &Puzzle) -> &mut Solver {
        let engine =
            if job.alone { args.engine } else { args.engine.for_collection(puzzle.shape()) };
        self.0.take_if(|(kept, _)| *kept != engine);
        let new = || {
            let threads = if job.alone { args.threads.count() } else { 1 };
            (engine, Solver::new(engine).with_threads(threads).with_seed(args.seed))
        };
        &mut self.0.get_or_insert_with(new).1
    }
}

/// `row 1 has '4' at r1c1 and r1c2`.
pub(crate) fn describe_repeat(puzzle: &Puzzle, repeat: &Repeat) -> String {
    let symbol = puzzle.symbols().name(repeat.value);
    format!("{} has '{symbol}' at {}", repeat.unit, cell_names(puzzle, &repeat.cells))
}

/// `r1c1, r1c2 and r2c1`.
pub(crate) fn cell_names(puzzle: &Puzzle, cells: &[usize]) -> String {
    in_words(cells.iter().map(|&cell| puzzle.shape().cell_name(cell).to_string()).collect())
}

/// `a, b and c`.
pub(crate) fn in_words(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

pub(crate) const NO_PLAIN_REASON: &str =
    "no clue is repeated, but every way to fill the grid breaks a rule";

/// Why a puzzle has no solution, as far as can be told without searching, and the cell at fault.
pub(crate) fn why_unsolvable(puzzle: &Puzzle) -> (String, Option<usize>) {
    let (shape, clues) = (puzzle.shape(), puzzle.clues());
    if let Some(repeat) = clues.repeats().first() {
        return (
            format!("a clue is repeated: {}", describe_repeat(puzzle, repeat)),
            Some(repeat.cells[1]),
        );
    }
    let is_stuck = |&cell: &usize| {
        let mut marks = puzzle.marks(cell);
        let peers = shape.units_of(cell).into_iter().flat_map(|unit| shape.cells_of(unit));
        peers.filter_map(|peer| clues.get(peer)).for_each(|value| {
            marks.remove(value);
        });
        clues.get(cell).is_none() && marks.is_empty()
    };
    match (0..shape.cell_count()).find(is_stuck) {
        Some(cell) => (format!("no symbol is left for {}", shape.cell_name(cell)), Some(cell)),
        None => (NO_PLAIN_REASON.into(), None),
    }
}
