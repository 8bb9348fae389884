//! A random completion of a puzzle under any rules.
//!
//! An engine would be as quick, but its first solution is biased by the order of its search, with
//! small values early on, and changes whenever the engine does. Here every free choice comes from
//! the generator's random numbers.
//!
//! It is backtracking with propagation. It branches on the cell with the fewest candidates for its
//! share in the failures so far (dom/wdeg: Boussemart and others, 2004).

use quadrille_sudoku::{Candidates, Constraint, Grid, Limits, Puzzle, Stop};

use super::random::Random;
use crate::meter::Meter;

/// How a try ended.
pub(super) enum Completion {
    Found(Grid),
    Impossible,
    /// It met more dead ends than it was allowed.
    GaveUp,
}

/// Some cells that are narrowed together.
enum Group<'a> {
    Unit(Vec<usize>),
    Constraint(&'a Constraint),
}

/// Completes one puzzle. Each try starts afresh, but knows which cells gave trouble before.
pub(super) struct Completer<'a> {
    puzzle: &'a Puzzle,
    groups: Vec<Group<'a>>,
    /// By cell: the groups that it is in, and how often they have failed, plus one.
    groups_of: Vec<Vec<usize>>,
    weights: Vec<usize>,
    /// By cell: the value that it last had, which is tried first, or 0.
    last_values: Vec<u8>,
    dead_ends_left: u64,
    meter: Meter<'a>,
}

impl<'a> Completer<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, limits: &'a Limits) -> Self {
        let units = puzzle.units().into_iter().map(|(_, cells)| Group::Unit(cells));
        let groups: Vec<_> =
            units.chain(puzzle.constraints().iter().map(Group::Constraint)).collect();
        let cells = puzzle.shape().cell_count();
        let mut groups_of = vec![Vec::new(); cells];
        for (index, group) in groups.iter().enumerate() {
            group.cells().iter().for_each(|&cell| groups_of[cell].push(index));
        }
        let (weights, last_values) = (vec![1; cells], vec![0; cells]);
        Self {
            puzzle,
            groups,
            groups_of,
            weights,
            last_values,
            dead_ends_left: 0,
            meter: Meter::new(limits),
        }
    }

    pub(super) fn try_within(
        &mut self,
        dead_ends: u64,
        random: &mut Random,
    ) -> Result<Completion, Stop> {
        self.dead_ends_left = dead_ends;
        let allowed =
            |cell| self.puzzle.clues().get(cell).map_or(self.puzzle.marks(cell), Candidates::only);
        let candidates = (0..self.weights.len()).map(allowed).collect();
        self.search(candidates, (0..self.groups.len()).collect(), random)
    }

    /// `changed` lists the groups that may have something to remove.
    fn search(
        &mut self,
        mut candidates: Vec<Candidates>,
        mut changed: Vec<usize>,
        random: &mut Random,
    ) -> Result<Completion, Stop> {
        while self.propagate(&mut candidates, changed) {
            self.meter.tick()?;
            let Some(cell) = self.choose_cell(&candidates, random) else {
                let values = candidates.iter().flat_map(|only| only.iter()).collect();
                let grid = Grid::from_values(self.puzzle.shape(), values);
                return Ok(Completion::Found(grid.expect("each cell has one value")));
            };
            let value = match self.last_values[cell] {
                last if last != 0 && candidates[cell].contains(last) => last,
                _ => random.member(candidates[cell].bits()) as u8 + 1,
            };
            let mut guess = candidates.clone();
            guess[cell] = Candidates::only(value);
            match self.search(guess, self.groups_of[cell].clone(), random)? {
                Completion::Impossible if self.dead_ends_left == 0 => {
                    return Ok(Completion::GaveUp);
                }
                Completion::Impossible => self.dead_ends_left -= 1,
                end => return Ok(end),
            }
            candidates[cell].remove(value);
            changed = self.groups_of[cell].clone();
        }
        Ok(Completion::Impossible)
    }

    /// An open cell with the least ratio of candidates to weight. Notes the values of the others.
    fn choose_cell(&mut self, candidates: &[Candidates], random: &mut Random) -> Option<usize> {
        let (mut best, mut ties) = (None, 0);
        for (cell, values) in candidates.iter().enumerate() {
            if values.len() == 1 {
                self.last_values[cell] = values.bits().ilog2() as u8 + 1;
                continue;
            }
            let rival: usize = *best.get_or_insert(cell);
            let ours = values.len() * self.weights[rival];
            let theirs = candidates[rival].len() * self.weights[cell];
            if ours <= theirs {
                ties = if ours < theirs { 1 } else { ties + 1 };
                if random.below(ties) == 0 {
                    best = Some(cell);
                }
            }
        }
        best
    }

    /// Narrows the candidates until nothing changes. False if a group cannot be kept.
    fn propagate(&mut self, candidates: &mut [Candidates], mut queue: Vec<usize>) -> bool {
        let mut is_queued = vec![false; self.groups.len()];
        queue.iter().for_each(|&index| is_queued[index] = true);
        let mut narrowed = Vec::new();
        while let Some(index) = queue.pop() {
            is_queued[index] = false;
            let (group, cells) = (&self.groups[index], self.groups[index].cells());
            narrowed.clear();
            narrowed.extend(cells.iter().map(|&cell| candidates[cell]));
            group.narrow(&mut narrowed);
            for (&cell, &values) in cells.iter().zip(&narrowed) {
                // A line may visit a cell twice, and the cell keeps only what both visits allow.
                let values = values & candidates[cell];
                if values.is_empty() {
                    cells.iter().for_each(|&cell| self.weights[cell] += 1);
                    return false;
                } else if values != candidates[cell] {
                    candidates[cell] = values;
                    for &other in &self.groups_of[cell] {
                        if !std::mem::replace(&mut is_queued[other], true) {
                            queue.push(other);
                        }
                    }
                }
            }
        }
        true
    }
}

impl Group<'_> {
    fn cells(&self) -> &[usize] {
        match self {
            Self::Unit(cells) => cells,
            Self::Constraint(constraint) => constraint.cells(),
        }
    }

    /// Removes candidates from its cells, and empties one if it cannot be kept.
    fn narrow(&self, candidates: &mut [Candidates]) {
        match self {
            Self::Unit(_) => narrow_unit(candidates),
            Self::Constraint(constraint) => constraint.narrow(candidates),
        }
    }
}

/// Naked and hidden singles.
fn narrow_unit(candidates: &mut [Candidates]) {
    let (mut once, mut twice, mut placed) = (Candidates::NONE, Candidates::NONE, Candidates::NONE);
    let mut has_repeat = false;
    for &values in candidates.iter() {
        twice |= once & values;
        once |= values;
        if values.len() == 1 {
            has_repeat |= !(placed & values).is_empty();
            placed |= values;
        }
    }
    if has_repeat || once.len() < candidates.len() {
        return candidates.fill(Candidates::NONE);
    }
    for values in candidates.iter_mut().filter(|values| values.len() > 1) {
        let hidden = *values - twice;
        *values = match hidden.len() {
            0 => *values - placed,
            1 => hidden,
            _ => Candidates::NONE,
        };
    }
}
