//! The ways to choose an item, from plain backtracking to the solver's own.

use quadrille_dlx::{Branching, Search};
use serde::{Deserialize, Serialize};

use crate::{Family, Labelled};

/// A branching rule. All find the same solutions, with more or less work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Heuristic {
    /// The first empty cell: plain backtracking.
    First,
    /// The cell with the fewest candidates. Where there are no cells, it acts as `Item`.
    Cell,
    /// The leftmost of the items with the fewest options: Knuth's rule.
    #[default]
    Item,
    /// What the solver does. It is as `Item`, but breaks ties in ways that are faster, and that a
    /// reader cannot foresee.
    Solver,
}

impl Heuristic {
    /// The rules that make sense for this matrix, the plainest first.
    pub fn all(labelled: &Labelled) -> &'static [Self] {
        match labelled.board {
            Some(_) => &[Self::First, Self::Cell, Self::Item, Self::Solver],
            None => &[Self::First, Self::Item, Self::Solver],
        }
    }

    /// Its name on the command line and in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Cell => "cell",
            Self::Item => "item",
            Self::Solver => "solver",
        }
    }

    /// What it chooses in this matrix.
    pub fn description(self, labelled: &Labelled) -> &'static str {
        match (self, &labelled.board) {
            (Self::First, Some(_)) => "the first empty cell",
            (Self::First, None) => "the first item left",
            (Self::Cell, Some(_)) => "the cell with the fewest candidates",
            (Self::Cell | Self::Item, _) => "the leftmost item with fewest options",
            (Self::Solver, _) => "the item that the solver would take",
        }
    }

    /// Starts the solver's search under this rule.
    pub(crate) fn search(self, labelled: &Labelled) -> Search {
        let cells = labelled.items.iter().take_while(|item| item.family == Family::Cell).count();
        let mut search = labelled.matrix.search();
        search.set_branching(match self {
            Self::First => Branching::First,
            Self::Cell if cells > 0 => Branching::FewestAmongFirst(cells),
            Self::Cell | Self::Item => Branching::FewestAmongFirst(labelled.items.len()),
            Self::Solver => Branching::Fewest,
        });
        search
    }
}
