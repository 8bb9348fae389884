//! The help that a player has had.

use serde::{Deserialize, Serialize};

use super::Move;

/// The help that a player has had. Neither undo nor a restart takes any of it back, since the
/// player has still seen it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Help {
    /// How many hints were shown, whether or not they were followed.
    pub hints: u32,
    /// Whether the solver has ever filled in a cell.
    pub solver: bool,
    /// The move of the last hint, so that asking for it again costs nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    last: Option<Move>,
}

impl Help {
    pub(super) fn is_none(&self) -> bool {
        *self == Self::default()
    }

    /// Counts the hint that leads to this move.
    pub(super) fn add_hint(&mut self, action: Move) {
        if self.last != Some(action) {
            self.hints = self.hints.saturating_add(1);
            self.last = Some(action);
        }
    }
}
