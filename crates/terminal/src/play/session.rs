//! How a session starts and ends.

use quadrille_api::{Game, PuzzleSpec};

/// The first game of a session.
#[derive(Debug)]
pub enum Start {
    /// The saved game.
    Resume(Game),
    /// A game that replaces the saved one.
    Fresh(Game),
    /// A game on a puzzle that is yet to be made.
    Generate(PuzzleSpec),
}

/// How a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The player left a complete grid.
    Complete,
    /// The player left a game to come back to.
    Unfinished,
    /// By Ctrl-C or a signal, or before there was a game.
    Interrupted,
}
