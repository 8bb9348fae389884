//! A game as data, for the file on disk and for the page's storage alike.

use quadrille_formats::Tags;
use quadrille_sudoku::{Candidates, Extras, Grid, Matter, Puzzle, Rule, Shape, Symbols};
use serde::{Deserialize, Serialize};

use super::{Game, Help, Turn, Writing};

/// Version 2 is the same, but has no tags, matter, solution or help; version 1 has no rules either.
const VERSION: u64 = 3;

/// A cell, its value or 0, its marks as bits, and whether the solver wrote it.
type Record = (usize, u8, u64, bool);

/// A game in a form that can be stored. Nothing in it is trusted until it becomes a [`Game`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Saved {
    version: u64,
    title: String,
    seconds: u32,
    #[serde(rename = "box")]
    shape: (usize, usize),
    symbols: Vec<String>,
    clues: Vec<u8>,
    /// The marks that came with the puzzle, one set for each cell; or none.
    allowed: Vec<u64>,
    #[serde(default)]
    rules: Vec<Rule>,
    #[serde(default, skip_serializing_if = "Tags::is_empty")]
    tags: Tags,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unread: Vec<Matter>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    harmless: Vec<Matter>,
    /// The solution that the puzzle's file stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    solution: Option<Vec<u8>>,
    #[serde(default, skip_serializing_if = "Help::is_none")]
    help: Help,
    board: Vec<Record>,
    undo: Vec<Vec<Record>>,
    redo: Vec<Vec<Record>>,
}

/// Why a saved game does not open.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It is not JSON, or not of this form.
    #[error("it is not a saved game: {0}")]
    Syntax(#[from] serde_json::Error),
    /// Another release wrote it.
    #[error("it has version {0}, and this release reads versions 1 to {VERSION}")]
    Version(u64),
    /// Its puzzle is not one.
    #[error("its puzzle is damaged: {0}")]
    Puzzle(#[from] quadrille_sudoku::Error),
    /// One of its rules is not one.
    #[error("its puzzle is damaged: {0}")]
    Rule(#[from] quadrille_sudoku::RuleError),
    /// It writes something that no move could.
    #[error("it is damaged at cell {0}")]
    Cell(usize),
}

impl Game {
    /// The game as data.
    pub fn saved(&self) -> Saved {
        let record = |&(cell, each): &(usize, Writing)| {
            (cell, each.value, each.marks.bits(), each.by_solver)
        };
        let turn = |turn: &Turn| turn.iter().map(record).collect();
        let cells = self.board.iter().copied().enumerate();
        let marked = if self.puzzle.has_marks() { self.board.len() } else { 0 };
        let extras = self.puzzle.extras();
        Saved {
            version: VERSION,
            title: self.title.clone(),
            seconds: self.seconds,
            shape: (self.shape().box_height(), self.shape().box_width()),
            symbols: self.puzzle.symbols().iter().map(String::from).collect(),
            clues: self.puzzle.clues().values().to_vec(),
            allowed: (0..marked).map(|cell| self.puzzle.marks(cell).bits()).collect(),
            rules: self.puzzle.rules().to_vec(),
            tags: self.tags.clone(),
            unread: extras.unread.clone(),
            harmless: extras.harmless.clone(),
            solution: extras.solution.as_ref().map(|grid| grid.values().to_vec()),
            help: self.help,
            board: turn(&cells.filter(|(_, each)| *each != Writing::default()).collect()),
            undo: self.past.iter().map(turn).collect(),
            redo: self.future.iter().map(turn).collect(),
        }
    }

    /// Opens a [`Saved`] game that was written as JSON.
    pub fn from_json(json: &[u8]) -> Result<Self, SaveError> {
        // The version is read first, since another version may have other fields.
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }
        match serde_json::from_slice::<Header>(json)?.version {
            1..=VERSION => serde_json::from_slice::<Saved>(json)?.try_into(),
            other => Err(SaveError::Version(other)),
        }
    }
}

impl TryFrom<Saved> for Game {
    type Error = SaveError;

    fn try_from(saved: Saved) -> Result<Self, SaveError> {
        if !(1..=VERSION).contains(&saved.version) {
            return Err(SaveError::Version(saved.version));
        }
        let (height, width) = saved.shape;
        // In a jigsaw of prime size each box is a whole row, which `Shape::new` refuses.
        let shape = match Shape::for_any_size(width) {
            Ok(rows) if height == 1 && rows.box_height() == 1 => rows,
            _ => Shape::new(height, width)?,
        };
        let solution = saved.solution.map(|values| Grid::from_values(shape, values)).transpose()?;
        let mut puzzle = Puzzle::new(Grid::from_values(shape, saved.clues)?)
            .with_symbols(Symbols::new(saved.symbols)?)?
            .with_rules(saved.rules)?
            .with_extras(Extras { unread: saved.unread, harmless: saved.harmless, solution });
        if saved.allowed.len() > shape.cell_count() {
            return Err(SaveError::Cell(shape.cell_count()));
        }
        for (cell, bits) in saved.allowed.into_iter().enumerate() {
            puzzle.set_marks(cell, Candidates::from_bits(bits));
        }
        let mut game = Self::new(puzzle, &saved.title);
        // Before version 3, only the solver's entries show that it helped.
        let turns = saved.undo.iter().chain(&saved.redo).chain([&saved.board]);
        game.help = saved.help;
        game.help.solver |= turns.flatten().any(|&(.., by_solver)| by_solver);
        let writing = |(cell, value, bits, by_solver): Record| {
            let marks = Candidates::from_bits(bits);
            let fits = (marks - Candidates::all(shape.size())).is_empty();
            let sound = fits && game.check(cell, value.max(1)).is_ok();
            if sound {
                Ok((cell, Writing { value, marks, by_solver }))
            } else {
                Err(SaveError::Cell(cell))
            }
        };
        let turn = |records: Vec<Record>| records.into_iter().map(writing).collect();
        let board: Result<Turn, _> = turn(saved.board);
        let past = saved.undo.into_iter().map(turn).collect::<Result<_, _>>()?;
        let future = saved.redo.into_iter().map(turn).collect::<Result<_, _>>()?;
        game.board.fill(Writing::default());
        super::swap(&mut game.board, board?);
        Ok(Self { tags: saved.tags, seconds: saved.seconds, past, future, ..game })
    }
}
