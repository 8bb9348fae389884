//! The rules of a game. A front end turns input into a [`Move`], and draws the result.

mod advice;
mod help;
mod saved;

use std::collections::{BTreeSet, VecDeque};

use quadrille_formats::Tags;
use quadrille_logic::Board;
use quadrille_sudoku::explain::{breaches, check_answer};
use quadrille_sudoku::{Candidates, Grid, Puzzle, Rule, Shape};
use serde::{Deserialize, Serialize};

pub use self::advice::{Advice, Solved};
pub use self::help::Help;
pub use self::saved::{SaveError, Saved};

/// How many changes to cells can be undone. This bounds the size of a saved game.
const MEMORY: usize = 10_000;

/// Something that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the fields are a cell and a value throughout")]
pub enum Move {
    /// Puts a value in a cell, and rubs out that mark from the cells that see it.
    Enter { cell: usize, value: u8 },
    /// Adds a pencil mark to a blank cell, or removes it.
    Mark { cell: usize, value: u8 },
    /// Blanks a cell; or, if it is blank, rubs out its marks.
    Erase { cell: usize },
    /// Marks every candidate of every blank cell, but for those that its cage's sum rules out.
    MarkAll,
    /// Goes back to the clues. This too can be undone.
    Restart,
    /// Takes back the last move.
    Undo,
    /// Makes the move that was last taken back.
    Redo,
}

/// Why a move was refused. The game is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The cell or the value is beyond the grid.
    #[error("This grid has no such cell or symbol.")]
    OutOfRange,
    /// The cell holds a clue.
    #[error("A clue cannot be changed.")]
    Clue,
    /// Only a blank cell takes marks.
    #[error("Erase this cell before you mark it.")]
    Filled,
    /// No move is left to undo.
    #[error("There is nothing to undo.")]
    NothingToUndo,
    /// No move is left to redo.
    #[error("There is nothing to redo.")]
    NothingToRedo,
}

/// Who filled a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Author {
    /// The puzzle came with it.
    Clue,
    /// The player.
    Player,
    /// The solver.
    Solver,
}

/// What has been written in a cell that has no clue. Marks survive beneath a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Writing {
    /// 0 for a blank.
    value: u8,
    marks: Candidates,
    by_solver: bool,
}

/// The cells that a move changed, each with what it held before. Swapping it with the board undoes
/// the move, and swapping again redoes it.
type Turn = Vec<(usize, Writing)>;

/// A puzzle, and all that a player has done to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    puzzle: Puzzle,
    title: String,
    tags: Tags,
    seconds: u32,
    help: Help,
    board: Vec<Writing>,
    past: VecDeque<Turn>,
    future: Vec<Turn>,
}

impl Game {
    /// Starts a game. The title is cut to one short line.
    pub fn new(puzzle: Puzzle, title: &str) -> Self {
        let title = title.chars().filter(|c| !c.is_control()).take(80).collect();
        let (board, past, future) = (opening(&puzzle), VecDeque::new(), Vec::new());
        let (tags, help) = (Tags::default(), Help::default());
        Self { puzzle, title, tags, seconds: 0, help, board, past, future }
    }

    /// The same game on mended clues. What was written in a cell that now has a clue is dropped,
    /// from the board and from the history.
    #[must_use]
    pub fn mended(mut self, puzzle: Puzzle) -> Self {
        if puzzle.shape() != self.shape() {
            return Self::new(puzzle, &self.title);
        }
        let is_blank = |cell: usize| puzzle.clues().get(cell).is_none();
        for cell in (0..self.board.len()).filter(|&cell| !is_blank(cell)) {
            self.board[cell] = Writing::default();
        }
        let still_matters = |turn: &mut Turn| {
            turn.retain(|&(cell, _)| is_blank(cell));
            !turn.is_empty()
        };
        self.past.retain_mut(still_matters);
        self.future.retain_mut(still_matters);
        Self { puzzle, ..self }
    }

    /// Gives the game the tags that its puzzle came with.
    #[must_use]
    pub fn with_tags(self, tags: Tags) -> Self {
        Self { tags, ..self }
    }

    /// The puzzle, as it was given.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle's shape.
    pub fn shape(&self) -> Shape {
        self.puzzle.shape()
    }

    /// The title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The tags that its puzzle came with.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// How long it has been played.
    pub fn seconds(&self) -> u32 {
        self.seconds
    }

    /// Runs the timer on, unless the game is complete.
    pub fn tick(&mut self, seconds: u32) {
        if !self.is_complete() {
            self.seconds = self.seconds.saturating_add(seconds);
        }
    }

    /// The value in a cell and who put it there, unless it is blank.
    pub fn value(&self, cell: usize) -> Option<(u8, Author)> {
        match (self.puzzle.clues().get(cell), self.board[cell]) {
            (Some(clue), _) => Some((clue, Author::Clue)),
            (None, Writing { value: 0, .. }) => None,
            (None, Writing { value, by_solver: true, .. }) => Some((value, Author::Solver)),
            (None, Writing { value, .. }) => Some((value, Author::Player)),
        }
    }

    /// The pencil marks that show in a cell: none, if it is filled.
    pub fn marks(&self, cell: usize) -> Candidates {
        if self.value(cell).is_some() { Candidates::NONE } else { self.board[cell].marks }
    }

    /// The clues and the entries together.
    pub fn grid(&self) -> Grid {
        let mut grid = self.puzzle.clues().clone();
        for (cell, writing) in self.board.iter().enumerate().filter(|(_, each)| each.value != 0) {
            grid.set(cell, Some(writing.value));
        }
        grid
    }

    /// The cells whose value is repeated in a unit, breaks a rule, or is barred by marks that came with the puzzle.
    pub fn conflicts(&self) -> BTreeSet<usize> {
        let grid = self.grid();
        let barred = (0..self.board.len()).filter(|&cell| {
            grid.get(cell).is_some_and(|value| !self.puzzle.marks(cell).contains(value))
        });
        let repeated = self.puzzle.repeats(&grid).into_iter().flat_map(|repeat| repeat.cells);
        let broken = breaches(&self.puzzle, &grid).into_iter().flat_map(|breach| breach.cells);
        repeated.chain(broken).chain(barred).collect()
    }

    /// Whether the grid is a solution. An ambiguous puzzle is completed by any of its solutions.
    pub fn is_complete(&self) -> bool {
        self.grid().is_full() && check_answer(&self.puzzle, &self.grid()).is_empty()
    }

    /// The help that the player has had.
    pub fn help(&self) -> Help {
        self.help
    }

    /// Whether the player has written a value or a mark that is still there.
    pub fn has_writing(&self) -> bool {
        self.board != opening(&self.puzzle)
    }

    /// Whether there is a move to undo.
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    /// Whether there is a move to redo.
    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Makes a move. One that changes nothing is not remembered.
    pub fn play(&mut self, action: Move) -> Result<(), MoveError> {
        let mut next = self.board.clone();
        match action {
            Move::Enter { cell, value } => {
                self.check(cell, value)?;
                next[cell] = Writing { value, by_solver: false, ..next[cell] };
                self.peers(cell).for_each(|other| next[other].marks.remove(value));
            }
            Move::Mark { cell, value } => {
                self.check(cell, value)?;
                match &mut next[cell] {
                    Writing { value: 1.., .. } => return Err(MoveError::Filled),
                    Writing { marks, .. } if marks.contains(value) => marks.remove(value),
                    Writing { marks, .. } => marks.insert(value),
                }
            }
            Move::Erase { cell } => {
                self.check(cell, 1)?;
                let marks = if next[cell].value == 0 { Candidates::NONE } else { next[cell].marks };
                next[cell] = Writing { marks, ..Writing::default() };
            }
            Move::MarkAll => {
                let board = Board::new(&self.position());
                for cell in (0..next.len()).filter(|&cell| self.value(cell).is_none()) {
                    next[cell].marks = board.candidates(cell);
                }
                self.fit_to_cages(&mut next);
            }
            Move::Restart => next = opening(&self.puzzle),
            Move::Undo => {
                let turn = self.past.pop_back().ok_or(MoveError::NothingToUndo)?;
                self.future.push(swap(&mut self.board, turn));
                return Ok(());
            }
            Move::Redo => {
                let turn = self.future.pop().ok_or(MoveError::NothingToRedo)?;
                self.past.push_back(swap(&mut self.board, turn));
                return Ok(());
            }
        }
        self.advance(next);
        Ok(())
    }

    /// Rubs out the marks that are in no combination for their cage. A cage that has none is left
    /// as it is, for the player to find the mistake.
    fn fit_to_cages(&self, board: &mut [Writing]) {
        let grid = self.grid();
        for constraint in self.puzzle.constraints() {
            if !matches!(self.puzzle.rules()[constraint.rule()], Rule::Cage { .. })
                || constraint.is_distinct()
            {
                continue;
            }
            let values = |&cell: &usize| grid.get(cell).map_or(board[cell].marks, Candidates::only);
            let mut kept: Vec<Candidates> = constraint.cells().iter().map(values).collect();
            constraint.narrow(&mut kept);
            for (&cell, kept) in constraint.cells().iter().zip(kept) {
                if grid.get(cell).is_none() && !kept.is_empty() {
                    board[cell].marks = kept;
                }
            }
        }
    }

    /// The cells that may not hold the same value as this one.
    fn peers(&self, cell: usize) -> impl Iterator<Item = usize> {
        let distinct = self.puzzle.constraints().iter().filter(|each| each.is_distinct());
        let groups = self
            .puzzle
            .units()
            .into_iter()
            .map(|(_, cells)| cells)
            .chain(distinct.map(|each| each.cells().to_vec()));
        groups
            .filter(move |cells| cells.contains(&cell))
            .flatten()
            .filter(move |&other| other != cell)
    }

    /// Whether `value` may be written in `cell`.
    fn check(&self, cell: usize, value: u8) -> Result<(), MoveError> {
        if cell >= self.board.len() || !Candidates::all(self.shape().size()).contains(value) {
            return Err(MoveError::OutOfRange);
        }
        if self.puzzle.clues().get(cell).is_some() { Err(MoveError::Clue) } else { Ok(()) }
    }

    /// Goes on to another board, as one turn.
    fn advance(&mut self, next: Vec<Writing>) {
        let before = std::mem::replace(&mut self.board, next).into_iter().enumerate();
        let turn: Turn = before.filter(|&(cell, old)| old != self.board[cell]).collect();
        if !turn.is_empty() {
            self.future.clear();
            self.past.push_back(turn);
            let mut kept: usize = self.past.iter().map(Vec::len).sum();
            while kept > MEMORY {
                kept -= self.past.pop_front().map_or(kept, |turn| turn.len());
            }
        }
    }

    /// The puzzle with the entries as further clues. The player's marks are only notes.
    fn position(&self) -> Puzzle {
        self.puzzle.clone().with_clues(self.grid())
    }
}

/// The board before any move: blank, but for marks that came with the puzzle.
fn opening(puzzle: &Puzzle) -> Vec<Writing> {
    let all = Candidates::all(puzzle.shape().size());
    let writing = |cell| match puzzle.marks(cell) {
        marks if marks == all || puzzle.clues().get(cell).is_some() => Writing::default(),
        marks => Writing { marks, ..Writing::default() },
    };
    (0..puzzle.shape().cell_count()).map(writing).collect()
}

fn swap(board: &mut [Writing], mut turn: Turn) -> Turn {
    turn.iter_mut().for_each(|(cell, writing)| std::mem::swap(&mut board[*cell], writing));
    turn
}
