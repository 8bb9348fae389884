//! Which puzzles are the same. A *disguise* of a puzzle has its symbols relabelled, or its rows and
//! columns rearranged. A rule that was not read may depend on any cell or symbol, so a puzzle with
//! unread matter has no disguises.

use quadrille_logic::Fingerprint;
use quadrille_sudoku::{Extras, Puzzle};

/// A value that is equal for two puzzles just when each is a disguise of the other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Identity {
    /// That of a puzzle that was wholly read.
    Whole(Fingerprint),
    /// Any other is the same only as itself.
    Itself(Box<Puzzle>),
}

impl Identity {
    /// The identity of a puzzle.
    pub fn of(puzzle: &Puzzle) -> Self {
        match puzzle.unread() {
            [] => Self::Whole(Fingerprint::of(puzzle)),
            _ => Self::Itself(Box::new(puzzle.clone())),
        }
    }
}

/// The one form that a puzzle shares with all its disguises. A stored solution and colours belong
/// to the cells where they stood, and are left behind.
pub fn canonical(puzzle: &Puzzle) -> Puzzle {
    match puzzle.unread() {
        [] => quadrille_logic::canonical(puzzle).with_extras(Extras::default()),
        _ => puzzle.clone(),
    }
}
