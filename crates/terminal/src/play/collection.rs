//! The puzzles of the player's files, of which one is played at a time.

use std::path::Path;
use std::sync::Arc;

use quadrille_api::Game;
use quadrille_formats::{Entry, escape};
use quadrille_sudoku::{Matter, Puzzle};

use super::lines::undrawable;
use super::session::Start;

/// Puzzles, numbered from 1. A bad one keeps its number.
#[derive(Debug, Default)]
pub struct Collection {
    /// Each after the name of its file.
    pub entries: Vec<(Arc<str>, Entry)>,
}

/// Why a puzzle of a collection cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum NotPlayable {
    #[error("there is no puzzle {number}; the last is {count}")]
    Missing { number: usize, count: usize },
    #[error("it is a bad puzzle, at {0}")]
    Bad(String),
    #[error("a terminal cannot show {0}; print draws every rule")]
    Undrawable(String),
}

impl Collection {
    /// The number of the puzzle that a game is on.
    pub(super) fn number_of(&self, game: &Game) -> Option<usize> {
        let is_it = |entry: &Entry| entry.puzzle.as_ref().is_ok_and(|it| is_on(game, it));
        self.entries.iter().position(|(_, entry)| is_it(entry)).map(|at| at + 1)
    }

    /// The puzzle to play if none is asked for: that of the saved game, or the one after it.
    pub fn usual_number(&self, saved: Option<&Game>) -> usize {
        match saved.and_then(|game| Some((self.number_of(game)?, game.is_complete()))) {
            Some((number, false)) => number,
            Some((number, true)) => number % self.entries.len() + 1,
            None => 1,
        }
    }

    /// Begins on a puzzle; or goes on with the saved game, if that is on it and unfinished.
    pub fn start(&self, number: usize, saved: Option<Game>) -> Result<Start, NotPlayable> {
        let fresh = self.game(number)?;
        let saved = saved.filter(|game| is_on(game, fresh.puzzle()) && !game.is_complete());
        Ok(saved.map_or(Start::Fresh(fresh), Start::Resume))
    }

    pub(super) fn game(&self, number: usize) -> Result<Game, NotPlayable> {
        let count = self.entries.len();
        let (file, entry) = self
            .entries
            .get(number.wrapping_sub(1))
            .ok_or(NotPlayable::Missing { number, count })?;
        let puzzle = entry.puzzle.clone().map_err(|fault| NotPlayable::Bad(fault.to_string()))?;
        if let Some(rule) = undrawable(&puzzle) {
            return Err(NotPlayable::Undrawable(rule.to_string()));
        }
        if puzzle.unread().iter().any(|matter| matches!(matter, Matter::Field { .. })) {
            return Err(NotPlayable::Undrawable("this puzzle's drawings".into()));
        }
        let name = Some(Path::new(&**file)).filter(|path| path.exists()).and_then(Path::file_name);
        let name = name.map_or("Your puzzle".into(), |name| name.to_string_lossy());
        let place = if count > 1 { format!("{number} of {count}: ") } else { String::new() };
        let name = entry.tags.heading().unwrap_or(name.into());
        Ok(Game::new(puzzle, &(place + &escape(&name))).with_tags(entry.tags.clone()))
    }
}

/// Whether a game is on this puzzle. One that was saved in version 2 or before has no unread matter.
fn is_on(game: &Game, puzzle: &Puzzle) -> bool {
    let own = game.puzzle();
    own == puzzle
        || (own.unread().is_empty() && own.clone().with_extras(puzzle.extras().clone()) == *puzzle)
}
