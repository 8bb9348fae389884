//! The one decision about a puzzle: whether it goes to a kernel, or is reduced to a matrix.
//!
//! Which engines then search a matrix is for the schedule in `quadrille-learn` to decide.

use crate::{Engine, Puzzle, Rationale, Shape};

/// What is asked about a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// The solutions themselves, one by one.
    Find,
    /// How many there are, which may be very many.
    Count,
}

/// How a puzzle is to be searched, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// [`Engine::Nine`] or [`Engine::Domains`] for a kernel. Any other is to search the matrix.
    pub engine: Engine,
    /// Why that one.
    pub reason: Rationale,
}

/// The plan for a question, given the engine that was `asked` for, and whether the puzzle is one
/// of a collection.
pub(crate) fn plan(
    puzzle: &Puzzle,
    question: Question,
    asked: Engine,
    is_one_of_many: bool,
) -> Plan {
    let suits_nine = cfg!(feature = "simd") && puzzle.shape() == Shape::NINE;
    let engine = match asked {
        Engine::Auto | Engine::Bits | Engine::Nine if puzzle.has_rules() => Engine::Domains,
        // A lone puzzle stays on dancing links: that is quick enough, and is what `trace` shows.
        Engine::Auto if suits_nine && (is_one_of_many || question == Question::Count) => {
            Engine::Nine
        }
        Engine::Bits | Engine::Nine if suits_nine => Engine::Nine,
        Engine::Nine => Engine::Bits,
        other => other,
    };
    Plan {
        engine,
        reason: if asked == Engine::Auto { Rationale::Tailored } else { Rationale::Asked },
    }
}
