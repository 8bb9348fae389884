//! The three ways to choose an item, from a first-year course to Knuth.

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
    /// The item with the fewest options: Knuth's rule.
    #[default]
    Item,
}

impl Heuristic {
    /// The rules that make sense for this matrix, the plainest first.
    pub fn all(labelled: &Labelled) -> &'static [Self] {
        match labelled.board {
            Some(_) => &[Self::First, Self::Cell, Self::Item],
            None => &[Self::First, Self::Item],
        }
    }

    /// Its name on the command line and in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Cell => "cell",
            Self::Item => "item",
        }
    }

    /// What it chooses in this matrix.
    pub fn description(self, labelled: &Labelled) -> &'static str {
        match (self, &labelled.board) {
            (Self::First, Some(_)) => "the first empty cell",
            (Self::First, None) => "the first item left",
            (Self::Cell, Some(_)) => "the cell with the fewest candidates",
            (Self::Cell | Self::Item, _) => "the item with the fewest options",
        }
    }

    /// Starts the solver's search under this rule.
    pub(crate) fn search(self, labelled: &Labelled) -> Search {
        let cells = labelled.items.iter().take_while(|item| item.family == Family::Cell).count();
        let mut search = labelled.matrix.search();
        search.set_branching(match self {
            Self::First => Branching::First,
            Self::Cell if cells > 0 => Branching::FewestAmongFirst(cells),
            Self::Cell | Self::Item => Branching::Fewest,
        });
        search
    }
}
