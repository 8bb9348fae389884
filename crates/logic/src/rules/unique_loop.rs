//! Unique loops: six or more cells, two in each unit that they touch. As in a unique rectangle, if
//! they held only two values between them, exchanging those would give a second solution.

use super::template::{Rule, Scope};
use super::uniqueness::{self, Guarded};
use crate::bits::{first, is_pair, is_single, rest};
use crate::{Board, Deduction, Rating, Technique};

/// The most cells in a loop. With the limit on visits, it bounds the search on large grids.
const MAX_CELLS: usize = 18;
const MAX_VISITS: usize = 2_000;

pub(super) struct UniqueLoop;

impl Rule for UniqueLoop {
    /// The cells. The first has only the two candidates.
    type Pattern = Vec<usize>;

    fn scope(&self) -> Scope {
        Scope::Board
    }

    fn find(
        &self,
        board: &Board,
        _: usize,
        derive: impl Fn(Vec<usize>) -> Option<Deduction>,
    ) -> Option<Deduction> {
        let mut search = Search { board, derive, cells: Vec::new(), visits: 0, easiest: None };
        for start in board.cells_where(is_pair) {
            search.visits = 0;
            search.cells.push(start);
            search.extend([board.layout.homes[start].unit_set, 0], 0, 0);
            search.cells.pop();
        }
        search.easiest
    }

    fn derive(
        &self,
        technique: Technique,
        board: &Board,
        mut cells: Vec<usize>,
    ) -> Option<Deduction> {
        let pair = board.digits(cells[0]);
        cells.sort_unstable();
        let guards = cells.iter().map(|&cell| (cell, board.digits(cell) & !pair));
        let guarded: Vec<Guarded> = guards.filter(|&(_, guards)| guards != 0).collect();
        let rating = Rating(match cells.len() {
            ..=6 => 46,
            7..=8 => 47,
            _ => 50,
        });
        Some(Deduction { rating, ..uniqueness::derive(technique, board, &cells, &guarded)? })
    }
}

struct Search<'a, F> {
    board: &'a Board,
    derive: F,
    cells: Vec<usize>,
    visits: usize,
    easiest: Option<Deduction>,
}

impl<F: Fn(Vec<usize>) -> Option<Deduction>> Search<'_, F> {
    /// Each cell is given one of the two values, and `holding` has the units that hold each. The
    /// loop is closed when every unit that holds one holds the other. So far, `guarded` cells have
    /// other candidates, which are the `guards`.
    fn extend(&mut self, holding: [u128; 2], guarded: usize, guards: u64) {
        let (board, start) = (self.board, self.cells[0]);
        let lacking = holding[0] ^ holding[1];
        if lacking == 0 {
            let found = (self.cells.len() > 4).then(|| (self.derive)(self.cells.clone())).flatten();
            let is_easier =
                |it: &Deduction| self.easiest.as_ref().is_none_or(|b| it.rating < b.rating);
            if found.as_ref().is_some_and(is_easier) {
                self.easiest = found;
            }
            return;
        }
        self.visits += 1;
        if self.cells.len() == MAX_CELLS || self.visits > MAX_VISITS {
            return;
        }
        let (unit, pair) = (lacking.trailing_zeros() as usize, board.digits(start));
        let side = (holding[0] >> unit & 1) as usize;
        let both = board.places(unit, first(pair)) & board.places(unit, first(rest(pair)));
        for cell in board.layout.cells(unit, both) {
            let (units, more) = (board.layout.homes[cell].unit_set, board.digits(cell) & !pair);
            let (guarded, guards) = (guarded + usize::from(more != 0), guards | more);
            // A loop is found from the first of its cells that has no guard.
            let is_new = (more != 0 || cell > start) && !self.cells.contains(&cell);
            if holding[side] & units == 0 && is_new && (guarded <= 2 || is_single(guards)) {
                let mut holding = holding;
                holding[side] |= units;
                self.cells.push(cell);
                self.extend(holding, guarded, guards);
                self.cells.pop();
            }
        }
    }
}
