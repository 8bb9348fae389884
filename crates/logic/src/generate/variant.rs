//! Puzzles with variant rules. The classic generator's short cuts all lean on rows, columns and
//! boxes, so this one has none: a search fills the grid, and the techniques judge each removal.

use quadrille_sudoku::{Engine, Grid, Limits, Puzzle, Rule, Solver, Stop};

use super::complete::{Completer, Completion};
use super::outcome::{GenerateError, Generated};
use super::partition;
use super::random::Random;
use super::recipe::{MIN_BLANK, Recipe, SMALL};
use crate::layout::{Layout, SharedLayout};
use crate::meter::Meter;
use crate::stepper::Stepper;
use crate::{Board, Grade, Level, Technique};

/// How many grids are tried for one puzzle.
const ATTEMPTS: usize = 3000;

/// The dead ends allowed in a first try at filling a grid, and in mending one after its regions
/// change.
const FILL_DEAD_ENDS: u64 = 50;
const MEND_DEAD_ENDS: u64 = 100;

/// After so many tries at filling a grid, each is allowed twice the dead ends.
const FILL_TRIES: u64 = 16;

/// How many values may move when a grid is mended.
const LOOSE_VALUES: usize = 7;

/// The work on one puzzle.
pub(super) struct Setter<'a> {
    recipe: Recipe,
    /// The empty grid, under the rules that were given.
    blank: &'a Puzzle,
    random: Random,
    solver: Solver,
    meter: Meter<'a>,
}

impl<'a> Setter<'a> {
    pub(super) fn new(
        recipe: Recipe,
        blank: &'a Puzzle,
        random: Random,
        limits: &'a Limits,
    ) -> Self {
        Self { recipe, blank, random, solver: Solver::new(Engine::Auto), meter: Meter::new(limits) }
    }

    pub(super) fn generate(mut self, orbits: &[Vec<usize>]) -> Result<Generated, GenerateError> {
        for _ in 0..ATTEMPTS {
            let mut puzzle = self.fill()?;
            if self.recipe.jigsaw {
                puzzle = self.bend_regions(puzzle)?;
            }
            let solution = puzzle.clues().clone();
            if self.recipe.killer {
                puzzle = self.draw_cages(&puzzle)?;
            }
            let mut order: Vec<&[usize]> = orbits.iter().map(Vec::as_slice).collect();
            self.random.shuffle(&mut order);
            let layout = Layout::for_puzzle(&puzzle);
            for orbit in order {
                if let Some(thinner) = self.without(&puzzle, &layout, orbit)? {
                    puzzle = thinner;
                }
            }
            if self.suits(&puzzle, &layout)? {
                let (clues, rules) = (puzzle.clues().clone(), puzzle.rules().to_vec());
                return Ok(Generated { clues, solution, rules });
            }
        }
        Err(GenerateError::NotFound { attempts: ATTEMPTS })
    }

    /// A full grid that keeps the given rules.
    fn fill(&mut self) -> Result<Puzzle, GenerateError> {
        let shape = self.recipe.shape;
        if !self.blank.has_rules() {
            let values = super::fill::fill(shape, &mut self.random);
            return Ok(Puzzle::new(Grid::from_values(shape, values).expect("a full grid")));
        }
        let mut completer = Completer::new(self.blank, self.meter.limits);
        let (mut dead_ends, mut is_possible) = (FILL_DEAD_ENDS, false);
        loop {
            for _ in 0..FILL_TRIES {
                match completer.try_within(dead_ends, &mut self.random)? {
                    Completion::Found(full) => return Ok(self.blank.clone().with_clues(full)),
                    Completion::Impossible => return Err(GenerateError::NoGrid),
                    Completion::GaveUp => {}
                }
            }
            // An engine is far better at showing that there is no grid at all.
            if !is_possible {
                let limits = self.meter.limits;
                let steps = limits.max_steps().min(FILL_TRIES * dead_ends);
                match self.solver.count(self.blank, Some(1), &limits.clone().with_max_steps(steps))
                {
                    Ok(count) if count != 0 => is_possible = true,
                    Ok(_) => return Err(GenerateError::NoGrid),
                    Err(Stop::Steps) => {}
                    Err(stop) => return Err(stop.into()),
                }
            }
            dead_ends *= 2;
        }
    }

    /// Turns the boxes into a jigsaw, by trading one cell at a time between two regions. A trade
    /// stands if moving a few values mends the grid, so the regions always have a solution.
    fn bend_regions(&mut self, mut full: Puzzle) -> Result<Puzzle, GenerateError> {
        let (shape, size, cells) =
            (full.shape(), full.shape().size(), 0..full.shape().cell_count());
        let mut regions: Vec<_> =
            cells.clone().map(|cell| full.region(cell).map(|k| k as u8)).collect();
        let with = |regions: &[Option<u8>], clues: Grid, given: &Puzzle| {
            let jigsaw = Rule::Jigsaw { regions: regions.to_vec() };
            Puzzle::new(clues).with_rules([jigsaw].into_iter().chain(given.rules().to_vec()))
        };
        full = with(&regions, full.clues().clone(), self.blank)?;
        for _ in 0..3 * cells.len() {
            let Some([a, b]) = partition::trade(shape, &mut regions, &mut self.random) else {
                continue;
            };
            let (mut clues, mut values) = (full.clues().clone(), Vec::from_iter(1..=size as u8));
            self.random.shuffle(&mut values);
            values.sort_by_key(|&value| ![a, b].iter().any(|&cell| clues.get(cell) == Some(value)));
            values.truncate(LOOSE_VALUES);
            let loose = cells.clone().filter(|&cell| values.contains(&full.clues().values()[cell]));
            loose.for_each(|cell| clues.set(cell, None));
            let bent = with(&regions, clues, self.blank)?;
            self.meter.tick()?;
            let mut completer = Completer::new(&bent, self.meter.limits);
            match completer.try_within(MEND_DEAD_ENDS, &mut self.random)? {
                Completion::Found(mended) => full = bent.with_clues(mended),
                Completion::Impossible | Completion::GaveUp => regions.swap(a, b),
            }
        }
        // Most formats keep no numbers, and their readers number the regions in reading order.
        let mut order = Vec::from_iter(0..size as u8);
        order.sort_by_key(|&number| regions.iter().position(|&region| region == Some(number)));
        let rank =
            |region| order.iter().position(|&number| Some(number) == region).map(|k| k as u8);
        let numbered: Vec<_> = regions.iter().copied().map(rank).collect();
        Ok(with(&numbered, full.clues().clone(), self.blank)?)
    }

    /// Covers a full grid with cages, and splits them until it needs no clues. An easy puzzle
    /// must do with singles, so it keeps its clues.
    fn draw_cages(&mut self, full: &Puzzle) -> Result<Puzzle, GenerateError> {
        let (shape, solution) = (full.shape(), full.clues());
        // Larger cages say less, which makes a harder puzzle.
        let extra = match self.level() {
            Level::Extreme => 2,
            Level::Expert => 1,
            _ => 0,
        };
        // Where the engine is the judge, the techniques only show which cage to split.
        let level = if self.trusts_engine() { self.level().min(Level::Hard) } else { self.level() };
        let mut cages = partition::cages(solution, extra, &mut self.random);
        // What has been deduced still holds when a cage is split, so the work goes on from there.
        let (mut known, mut is_fresh): (Option<Board>, _) = (None, true);
        loop {
            cages.sort_unstable();
            let rules = cages.iter().map(|cells| partition::cage(solution, cells));
            let caged = full.clone().with_rules(full.rules().iter().cloned().chain(rules))?;
            if self.level() == Level::Easy {
                return Ok(caged);
            }
            let (layout, bare) = (Layout::for_puzzle(&caged), caged.with_clues(Grid::empty(shape)));
            let board = match &known {
                Some(known) => Board::on(layout, known.grid(), |cell| known.digits(cell)),
                None => Board::on(layout, bare.clues(), |_| u64::MAX),
            };
            let (board, _) = self.reason(board, level, |_| false)?;
            if board.is_full() && !is_fresh {
                // But it may have leant on a cage that is gone, so check from the start.
                (known, is_fresh) = (None, true);
                continue;
            } else if board.is_full()
                || (self.trusts_engine()
                    && self.solver.count(&bare, Some(2), self.meter.limits)? == 1)
            {
                return Ok(bare);
            }
            self.random.shuffle(&mut cages);
            let blanks =
                |cells: &[usize]| cells.iter().filter(|&&c| board.grid().get(c).is_none()).count();
            let worst =
                (0..cages.len()).max_by_key(|&at| (blanks(&cages[at]).min(2), cages[at].len()));
            let worst = cages.swap_remove(worst.expect("there are cages"));
            cages.extend(partition::split(shape, &worst, &mut self.random));
            (known, is_fresh) = (Some(board), false);
        }
    }

    /// The hardest level that the puzzle may reach.
    fn level(&self) -> Level {
        let usual = if self.recipe.killer { Level::Hard } else { Level::Medium };
        self.recipe.wanted_level().unwrap_or(usual)
    }

    /// Whether any unique puzzle will do, or only one that the techniques finish.
    fn trusts_engine(&self) -> bool {
        self.recipe.minimal || (self.level() == Level::Extreme && self.recipe.shape.size() <= SMALL)
    }

    /// Takes the steps of a level until there are none, or the grid is as wanted.
    fn reason(
        &self,
        board: Board,
        level: Level,
        is_done: impl Fn(&Grid) -> bool,
    ) -> Result<(Board, Grade), Stop> {
        let mut ceiling = self.recipe.ceiling(level);
        if level == Level::Extreme && self.trusts_engine() {
            // Plain chains know nothing of rules, so most extreme variants need a dynamic one.
            ceiling = ceiling.max(Technique::DynamicChain.rating());
        }
        let (mut stepper, mut grade) = (Stepper::new(board).up_to(ceiling), Grade::new());
        let mut meter = Meter::new(self.meter.limits);
        while !is_done(stepper.board.grid())
            && stepper.step(&mut meter, |_| true, &mut |step| grade.record(step))?.is_some()
        {
        }
        grade.finished = stepper.board.is_full();
        Ok((stepper.board, grade))
    }

    /// The puzzle without the clues in these cells, if it can spare them.
    fn without(
        &mut self,
        puzzle: &Puzzle,
        layout: &SharedLayout,
        cells: &[usize],
    ) -> Result<Option<Puzzle>, Stop> {
        self.meter.tick()?;
        let mut clues = puzzle.clues().clone();
        cells.iter().for_each(|&cell| clues.set(cell, None));
        if clues == *puzzle.clues() {
            return Ok(None);
        }
        let thinner = puzzle.clone().with_clues(clues);
        let can_spare = if self.trusts_engine() {
            self.solver.count(&thinner, Some(2), self.meter.limits)? == 1
        } else {
            let is_back = |grid: &Grid| cells.iter().all(|&cell| grid.get(cell).is_some());
            let board = Board::on(layout.clone(), thinner.clues(), |_| u64::MAX);
            is_back(self.reason(board, self.level(), is_back)?.0.grid())
        };
        Ok(can_spare.then_some(thinner))
    }

    /// Whether a unique puzzle is as the recipe asks.
    fn suits(&mut self, puzzle: &Puzzle, layout: &SharedLayout) -> Result<bool, Stop> {
        let (cells, recipe) = (puzzle.shape().cell_count(), self.recipe);
        for cell in (0..cells).filter(|_| recipe.minimal) {
            if self.without(puzzle, layout, &[cell])?.is_some() {
                return Ok(false);
            }
        }
        let board = Board::on(layout.clone(), puzzle.clues(), |_| u64::MAX);
        let fits = recipe.wanted_level().is_none()
            || recipe.is_met_by(&self.reason(board, self.level(), |_| false)?.1);
        Ok(fits && 100 * (cells - puzzle.clues().filled()) >= MIN_BLANK * cells)
    }
}
