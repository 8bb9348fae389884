//! Plain backtracking on the cells' domains, for grids up to 9×9.
//!
//! It learns nothing but where it tends to fail. So a step costs a fraction of the learner's, and
//! that wins where learned clauses are long and seldom used again, as they are under many sums.

mod board;
mod groups;
mod rules;
mod scores;

use self::board::{Board, Domains};
use self::rules::Rules;
use self::scores::Scores;
use super::model::Model;

/// The first guesses matter most, and are made knowing least. So the search starts again after this
/// many steps, and then each time that the steps have grown by this factor.
const FIRST_RESTART: u64 = 100;
const RESTART_GROWTH: u64 = 3;

/// A guess that a cell holds a value, and the domains before it.
#[derive(Debug)]
struct Guess {
    before: Domains,
    cell: u8,
    value: u16,
}

/// A search for the solutions of a [`Model`]. The same model gives them in the same order.
#[derive(Debug)]
pub struct Backtracker<'a> {
    rules: Rules<'a>,
    board: Board,
    cells: usize,
    path: Vec<Guess>,
    scores: Scores,
    /// The cell of the latest guess, or of the latest that was found wrong.
    last_cell: u8,
    /// Whether the board is done with: it is a solution that has been given, or the search is over.
    must_turn_back: bool,
    solution: Vec<u8>,
    /// A restart finds solutions again. So the first is remembered, and the second ends the restarts.
    first: Option<Vec<u8>>,
    steps: u64,
    next_restart: u64,
}

impl<'a> Backtracker<'a> {
    /// Starts a search, unless the model is too large.
    pub fn new(model: &Model<'a>) -> Option<Self> {
        Some(Self {
            rules: Rules::new(model)?,
            board: Board::new(model),
            cells: model.domains.len(),
            path: Vec::new(),
            scores: Scores::new(),
            last_cell: 0,
            must_turn_back: false,
            solution: Vec::new(),
            first: None,
            steps: 0,
            next_restart: FIRST_RESTART,
        })
    }

    /// Searches until the next solution, and says whether there was one. Before each step it tells
    /// `check` the steps so far, and pauses if that gives an error.
    pub fn advance<E>(&mut self, check: impl Fn(u64) -> Result<(), E>) -> Result<bool, E> {
        loop {
            check(self.steps)?;
            if let Some(has_solution) = self.step() {
                return Ok(has_solution);
            }
        }
    }

    /// Makes a guess or takes one back. At a new solution or at the end, says which it is.
    fn step(&mut self) -> Option<bool> {
        self.steps += 1;
        if !self.must_turn_back
            && let Err(rule) = self.rules.propagate(&mut self.board)
        {
            self.scores.blame_cells(self.last_cell, self.rules.cells_of(rule));
            self.must_turn_back = true;
        }
        if self.must_turn_back {
            let Some(Guess { before, cell, value }) = self.path.pop() else { return Some(false) };
            self.scores.blame_value(value);
            self.board.domains = before;
            self.board.restrict(cell, !value);
            (self.last_cell, self.must_turn_back) = (cell, false);
            return None;
        }
        if self.steps > self.next_restart && !self.path.is_empty() {
            self.next_restart *= RESTART_GROWTH;
            self.board.domains = self.path[0].before;
            self.path.clear();
        }
        let Some(cell) = self.scores.best_cell(&self.board.domains) else {
            return self.take_solution().then_some(true);
        };
        let value = 1 << self.board.domains[usize::from(cell)].trailing_zeros();
        self.path.push(Guess { before: self.board.domains, cell, value });
        self.board.restrict(cell, value);
        self.last_cell = cell;
        None
    }

    /// Reads a full board, and says whether it is new.
    fn take_solution(&mut self) -> bool {
        self.must_turn_back = true;
        let domains = self.board.domains[..self.cells].iter();
        let solution: Vec<u8> = domains.map(|domain| domain.ilog2() as u8 + 1).collect();
        match &self.first {
            None => self.first = Some(solution.clone()),
            Some(first) if *first == solution => return false,
            Some(_) => self.next_restart = u64::MAX,
        }
        self.solution = solution;
        true
    }

    /// The values of the cells in the latest solution.
    pub fn solution(&self) -> &[u8] {
        &self.solution
    }

    /// The guesses and failures so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// About the nanoseconds that it has taken.
    pub fn work(&self) -> u64 {
        self.board.work() + 300 * self.steps
    }
}
