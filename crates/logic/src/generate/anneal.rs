//! Puzzles with a given number or pattern of clues, by a random walk among sets of clues.
//!
//! The walk starts from an ordinary puzzle. A move takes out one clue, lists the solutions of what
//! is left, and so learns how many each possible new clue would leave. It draws one with a strong
//! preference for few: this is the *heat-bath* rule. A clue that is *pinned* by the pattern only
//! changes its value. The others are *spare*, may move anywhere, and are dropped when that costs
//! little, until no more are left than were asked for.
//!
//! Only counts of solutions steer the walk, so it does not depend on the engine.

use quadrille_sudoku::explain::redundant_clues;
use quadrille_sudoku::{Limits, Puzzle, Solver, Stop};

use super::outcome::Generated;
use super::random::Random;
use super::recipe::{Recipe, SMALL};
use super::target::{Target, can_total};
use crate::meter::Meter;

/// How many moves a walk has.
const MOVES: usize = 20_000;

/// A walk is stuck once it has been refused so many moves in a row for each of its clues.
const REFUSALS: usize = 10;

/// The most solutions that a move lists, up to 9×9 and above it.
const MOST_LISTED: [u32; 2] = [2000, 125];

/// A unique puzzle drops a spare clue if that leaves at most so many solutions. Both 1 and 2,000
/// are several times slower.
const DROPPED_AT: u32 = 100;

pub(super) struct Walk<'a> {
    recipe: Recipe,
    solver: &'a mut Solver,
    random: &'a mut Random,
    limits: &'a Limits,
    puzzle: Puzzle,
    pinned: Vec<bool>,
    /// How many solutions the puzzle has. That is never none.
    solutions: u32,
    /// By cell and value, in how many of the solutions that were last listed it stands.
    tally: Vec<u32>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        recipe: Recipe,
        start: &Generated,
        solver: &'a mut Solver,
        random: &'a mut Random,
        limits: &'a Limits,
    ) -> Self {
        let (cells, size) = (recipe.shape.cell_count(), recipe.shape.size());
        let (pinned, tally) = (vec![false; cells], vec![0; cells * (size + 1)]);
        Self { recipe, solver, random, limits, puzzle: start.puzzle(), pinned, solutions: 1, tally }
    }

    /// A puzzle that meets the target and the recipe, unless the walk is given up first.
    pub(super) fn run(
        mut self,
        start: &Generated,
        target: &Target,
        orbits: &[Vec<usize>],
        meter: &mut Meter,
    ) -> Result<Option<Generated>, Stop> {
        // Each clue that the walk must remove takes long, so it aims at the most clues that will
        // do.
        let counts = target.possible_counts(orbits);
        let within_reach = counts.partition_point(|&count| count < start.clues.filled());
        let count = self.random.pick(&counts[within_reach..]).unwrap_or(counts[counts.len() - 1]);
        let is_free = orbits.len() == self.pinned.len() && count <= start.clues.filled();
        match target.cells() {
            Some(cells) => {
                (0..cells.len()).filter(|&cell| cells[cell]).for_each(|cell| self.pin(start, cell))
            }
            None if is_free => {}
            None => self.choose_pattern(start, count, orbits)?,
        }
        let mut refused = 0;
        for _ in 0..MOVES {
            meter.tick()?;
            let surplus = self.puzzle.clues().filled() - count;
            if surplus == 0 && self.solutions == 1 {
                // Few walks lead to a puzzle of another kind, so a new start is the better bet.
                return self.suits()?.then(|| self.finish()).transpose();
            }
            let clues =
                (0..self.pinned.len()).filter(|&cell| self.puzzle.clues().get(cell).is_some());
            let clues: Vec<_> = clues.collect();
            let cell = clues[self.random.below(clues.len())];
            refused = if self.replace(cell, surplus > 0)? { 0 } else { refused + 1 };
            if refused > REFUSALS * clues.len() {
                break;
            }
        }
        Ok(None)
    }

    fn set(&mut self, cell: usize, value: Option<u8>) {
        let mut clues = self.puzzle.clues().clone();
        clues.set(cell, value);
        self.puzzle = self.puzzle.clone().with_clues(clues);
    }

    fn pin(&mut self, start: &Generated, cell: usize) {
        self.pinned[cell] = true;
        self.set(cell, start.solution.get(cell));
    }

    /// Pins whole orbits, `count` cells in all. It prefers those that are clues already, and then
    /// those that leave the grade as it is.
    fn choose_pattern(
        &mut self,
        start: &Generated,
        mut count: usize,
        orbits: &[Vec<usize>],
    ) -> Result<(), Stop> {
        let mut left: Vec<_> = orbits.iter().collect();
        self.random.shuffle(&mut left);
        left.sort_by_key(|orbit| start.clues.get(orbit[0]).is_some());
        let mut spoilers = Vec::new();
        while let Some((orbit, is_last_resort)) =
            left.pop().map(|it| (it, false)).or_else(|| Some((spoilers.pop()?, true)))
        {
            let others = left.iter().chain(&spoilers).map(|orbit| orbit.len());
            if count < orbit.len() || !can_total(others, count - orbit.len()) {
                continue;
            }
            let before = (self.puzzle.clone(), self.pinned.clone());
            orbit.iter().for_each(|&cell| self.pin(start, cell));
            if is_last_resort || self.puzzle == before.0 || self.has_grade()? {
                count -= orbit.len();
            } else {
                (self.puzzle, self.pinned) = before;
                spoilers.push(orbit);
            }
        }
        Ok(())
    }

    /// Tries one move, and says whether it was made. It is refused if the puzzle has too many
    /// solutions without the clue.
    fn replace(&mut self, cell: usize, may_drop: bool) -> Result<bool, Stop> {
        let (stride, old) = (self.recipe.shape.size() + 1, self.puzzle.clues().get(cell));
        let most = MOST_LISTED[usize::from(self.recipe.shape.size() > SMALL)];
        self.set(cell, None);
        let solutions = self.solver.find(&self.puzzle, most as usize + 1, self.limits)?;
        let total = solutions.len() as u32;
        if total > most {
            self.set(cell, old);
        } else if may_drop
            && !self.pinned[cell]
            && (total == 1 || (self.solutions == 1 && total <= DROPPED_AT))
        {
            self.solutions = total;
        } else {
            self.tally.fill(0);
            for grid in &solutions {
                for (tally, &value) in self.tally.chunks_exact_mut(stride).zip(grid.values()) {
                    tally[usize::from(value)] += 1;
                }
            }
            let is_open = |other: usize| match self.pinned[cell] {
                true => other == cell,
                false => self.puzzle.clues().get(other).is_none(),
            };
            let choices =
                (0..self.tally.len()).filter(|&at| self.tally[at] > 0 && is_open(at / stride));
            let choices: Vec<_> = choices.collect();
            // Division and multiplication round alike on every machine, which `powi` need not.
            let weight = |count: f64| 1.0 / (count * count);
            let weights = choices.iter().map(|&at| weight(self.tally[at].into()));
            let chosen = choices[self.random.weighted(weights)];
            self.set(chosen / stride, Some((chosen % stride) as u8));
            self.solutions = self.tally[chosen];
        }
        Ok(total <= most)
    }

    fn has_grade(&self) -> Result<bool, Stop> {
        self.recipe.has_grade(&self.puzzle, self.limits)
    }

    fn suits(&mut self) -> Result<bool, Stop> {
        let mut spare_clues = || redundant_clues(self.solver, &self.puzzle, self.limits);
        Ok((!self.recipe.minimal || spare_clues()? == Some(Vec::new())) && self.has_grade()?)
    }

    fn finish(&mut self) -> Result<Generated, Stop> {
        let (clues, rules) = (self.puzzle.clues().clone(), self.puzzle.rules().to_vec());
        let solution = self.solver.find(&self.puzzle, 1, self.limits)?.pop();
        let solution = solution.expect("a walk never leaves a puzzle without a solution");
        Ok(Generated { clues, solution, rules })
    }
}
