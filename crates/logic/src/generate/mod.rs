//! The generator: fill a random grid, then remove clues while the solution stays unique.
//!
//! 1. **Fill** a grid at random (`fill`).
//! 2. **Thin** it: each set of symmetric clues is tried once, and goes if singles can work its
//!    cells out again. That also proves that the solution is still unique.
//! 3. **Deepen** it: more clues go while the level's techniques still finish the puzzle, until it
//!    has that level. If it never does, a new grid is filled.
//! 4. For a number or a pattern of clues, **walk** from there to a puzzle that has it (`anneal`).
//!
//! Every decision here is a fact about the puzzle, such as "singles still solve it" or "it still
//! has one solution". None depends on how an engine reaches its answer.

mod anneal;
mod batch;
mod complete;
mod draft;
pub(crate) mod fill;
mod killer;
mod kind;
mod minimise;
mod outcome;
mod partition;
pub(crate) mod random;
mod recipe;
mod solution;
mod spare_clues;
mod target;
mod true_rules;
mod variant;

use std::ops::Range;

use quadrille_sudoku::{Engine, Grid, Limits, Placement, Puzzle, Rule, Shape, Solver, Stop};

use self::anneal::Walk;
use self::draft::{Attempt, Draft, Singles};
pub use self::kind::RuleKind;
pub use self::minimise::minimise;
pub use self::outcome::{GenerateError, Generated};
use self::random::Random;
use self::recipe::{MIN_BLANK, SMALL};
pub use self::recipe::{Recipe, Symmetry};
use self::variant::Setter;
use crate::layout::{Layout, SharedLayout};
use crate::meter::Meter;
use crate::stepper::Stepper;
use crate::{Board, Grade, Level, Technique};

/// How many walks are made towards a number or a pattern of clues.
const WALKS: usize = 100_000;

/// Makes puzzles to a [`Recipe`]. Keep one for each thread and reuse it.
#[derive(Debug)]
pub struct Generator {
    recipe: Recipe,
    orbits: Vec<Vec<usize>>,
    judge: Judge,
    /// For a variant: the rules that were given, and any clues that must stay.
    variant: Option<Puzzle>,
}

impl Generator {
    /// Fails if the recipe contradicts itself.
    pub fn new(recipe: Recipe) -> Result<Self, GenerateError> {
        Self::with_rules(recipe, [])
    }

    /// A generator of puzzles that also keep these rules: [`Rule::Diagonal`], say, or a setter's
    /// own lines and cages. Fails also if a rule does not fit.
    pub fn with_rules(
        recipe: Recipe,
        rules: impl IntoIterator<Item = Rule>,
    ) -> Result<Self, GenerateError> {
        Self::completing(recipe, Puzzle::new(Grid::empty(recipe.shape)).with_rules(rules)?)
    }

    /// A generator that adds clues to a setter's unfinished variant. The setter's own clues stay,
    /// and a solution that is stored with the puzzle is the one that they lead to.
    pub fn completing(recipe: Recipe, given: Puzzle) -> Result<Self, GenerateError> {
        let has_clues = given.clues().filled() > 0 || given.has_marks();
        if given.shape() != recipe.shape {
            return Err(GenerateError::Impossible("the rules are for a grid of another shape"));
        } else if has_clues && !given.has_rules() {
            return Err(GenerateError::Impossible("the puzzle has no rules to add clues to"));
        } else if has_clues && recipe.target.is_some() {
            let why = "a number or a pattern of clues needs rules that have no clues of their own";
            return Err(GenerateError::Impossible(why));
        }
        let is_variant = given.has_rules()
            || RuleKind::ALL.iter().any(|&kind| recipe.has(kind))
            || recipe.shape.box_height() == 1;
        let usable = if is_variant { Technique::under_rules() } else { Technique::CLASSIC };
        if let Some(technique) = recipe.required.filter(|each| !usable.contains(&each.general())) {
            return Err(GenerateError::Unused(technique));
        }
        if let (Some(technique), Some(level)) = (recipe.required, recipe.level)
            && technique.rating().level() > level
        {
            return Err(GenerateError::Contradictory { technique, level });
        }
        let orbits = recipe.wanted_symmetry().orbits(recipe.shape.size());
        recipe.target.iter().try_for_each(|it| it.check(recipe.shape, &orbits, !is_variant))?;
        let judge = Judge(Solver::default().for_collection());
        Ok(Self { recipe, orbits, judge, variant: is_variant.then_some(given) })
    }

    /// Makes puzzle number `index` of a seed's series. The recipe, the seed and the index fix the
    /// puzzle, on any machine; limits decide only whether it is finished.
    ///
    /// Set a deadline for large grids: a minimal one can take longer than anyone will wait. A limit
    /// on steps applies to the clues tried and deductions made, and separately to each search by
    /// the engine.
    pub fn generate(
        &mut self,
        seed: u64,
        index: u64,
        limits: &Limits,
    ) -> Result<Generated, GenerateError> {
        let mut random = Random::new(seed, index);
        let Some(target) = self.recipe.target else { return self.dig(random, limits) };
        let (mut meter, mut solver) = (Meter::new(limits), Solver::new(Engine::Auto));
        for _ in 0..WALKS {
            let start = self.dig(random.fork(), limits)?;
            let solver = if start.rules.is_empty() { &mut self.judge.0 } else { &mut solver };
            let walk = Walk::new(self.recipe, &start, solver, &mut random, limits);
            if let Some(made) = walk.run(&start, &target, &self.orbits, &mut meter)? {
                return Ok(made);
            }
        }
        Err(GenerateError::NotFound { attempts: WALKS })
    }

    /// A puzzle that follows the recipe, but for the number or the pattern of its clues.
    fn dig(&mut self, random: Random, limits: &Limits) -> Result<Generated, GenerateError> {
        match &self.variant {
            Some(given) => Setter::new(self.recipe, given, random, limits).generate(&self.orbits),
            None => self.finish(self.attempt(random), limits),
        }
    }

    /// Makes the puzzles that [`Generator::generate`] would make for these indices, in order.
    /// Minimal 9×9 puzzles come several times faster this way. `limits` gives each puzzle's own.
    pub fn generate_many(
        &mut self,
        seed: u64,
        mut indices: Range<u64>,
        mut limits: impl FnMut() -> Limits,
    ) -> impl Iterator<Item = Result<Generated, GenerateError>> {
        let together = self.recipe.minimal && self.recipe.shape == Shape::NINE;
        let mut ready = Vec::new().into_iter();
        std::iter::from_fn(move || {
            if self.variant.is_some() || self.recipe.target.is_some() {
                return indices.next().map(|index| self.generate(seed, index, &limits()));
            } else if ready.len() == 0 {
                let group = indices.by_ref().take(if together { batch::GROUP } else { 1 });
                let mut attempts: Vec<_> =
                    group.map(|at| self.attempt(Random::new(seed, at))).collect();
                if attempts.len() > 1 {
                    batch::thin(&mut attempts, &self.orbits);
                }
                ready = attempts.into_iter();
            }
            ready.next().map(|attempt| self.finish(attempt, &limits()))
        })
    }

    fn attempt(&self, mut random: Random) -> Attempt {
        let values = fill::fill(self.recipe.shape, &mut random);
        let draft = Draft::new(Grid::from_values(self.recipe.shape, values).expect("a full grid"));
        let mut order: Vec<usize> = (0..self.orbits.len()).collect();
        random.shuffle(&mut order);
        Attempt { random, draft, order, thinned: false }
    }

    /// Works on this attempt, and then on fresh ones, until one gives a puzzle.
    fn finish(
        &mut self,
        mut attempt: Attempt,
        limits: &Limits,
    ) -> Result<Generated, GenerateError> {
        let mut meter = Meter::new(limits);
        // The smallest grids have few puzzles to show; in the others some techniques are rare.
        let attempts = if self.recipe.shape.size() == 4 { 10_000 } else { 500_000 };
        for _ in 0..attempts {
            let Attempt { mut random, mut draft, order, thinned } = attempt;
            let order: Vec<&[usize]> = order.iter().map(|&at| &self.orbits[at][..]).collect();
            let mut dig = Dig { recipe: self.recipe, draft: &mut draft, meter: &mut meter };
            dig.meter.tick()?;
            let kept = if thinned { order } else { dig.thin(&order, &mut self.judge)? };
            if dig.complete(&kept, &mut self.judge)? {
                let mut made =
                    Generated { clues: draft.clues, solution: draft.solution, rules: Vec::new() };
                spare_clues::give_back(&mut made, self.recipe, &self.orbits, &mut random, limits)?;
                return Ok(made);
            }
            attempt = self.attempt(random);
        }
        Err(GenerateError::NotFound { attempts })
    }
}

/// The work on one attempt.
struct Dig<'a, 'limits> {
    recipe: Recipe,
    draft: &'a mut Draft,
    meter: &'a mut Meter<'limits>,
}

impl Dig<'_, '_> {
    /// Removes clues in the order given, and returns the orbits that singles could not spare.
    fn thin<'o>(
        &mut self,
        order: &[&'o [usize]],
        judge: &mut Judge,
    ) -> Result<Vec<&'o [usize]>, Stop> {
        let level = self.recipe.wanted_level();
        let singles = if level == Some(Level::Easy) { Singles::Hidden } else { Singles::All };
        // Removing a clue never helps to solve a puzzle, so a clue that must stay once must stay
        // for good, and one pass is enough.
        let only_at_once = self.recipe.minimal && self.recipe.shape.size() <= SMALL;
        let mut kept = Vec::with_capacity(order.len());
        for &orbit in order {
            self.meter.tick()?;
            self.draft.toggle(orbit);
            let at_once = orbit.iter().all(|&cell| self.draft.is_single(cell, singles));
            if !at_once && (only_at_once || !self.draft.singles_fill(orbit, singles)) {
                self.draft.toggle(orbit);
                kept.push(orbit);
            }
        }
        // The cheap pass leaves the engine only the clues that it could not remove.
        if self.recipe.minimal {
            for &orbit in &kept {
                self.meter.tick()?;
                self.draft.toggle(orbit);
                if !judge.stays_unique(self.draft, orbit, self.meter)? {
                    self.draft.toggle(orbit);
                }
            }
        }
        Ok(kept)
    }

    /// Digs on if the level needs it, and says whether the result is as the recipe asks.
    fn complete(&mut self, kept: &[&[usize]], judge: &mut Judge) -> Result<bool, Stop> {
        let fits = match self.recipe.wanted_level() {
            None => true,
            Some(level) if self.recipe.minimal => self.recipe.is_met_by(&self.grade(level)?),
            Some(level) => self.deepen(level, kept, judge)?,
        };
        let cells = self.recipe.shape.cell_count();
        Ok(fits
            && 100 * (cells - self.draft.clues.filled()) >= MIN_BLANK * cells
            && (!self.recipe.minimal || self.needs_each_clue(kept, judge)?))
    }

    /// Goes on removing clues, never past the level, until the puzzle suits the recipe.
    fn deepen(
        &mut self,
        level: Level,
        order: &[&[usize]],
        judge: &mut Judge,
    ) -> Result<bool, Stop> {
        // So far singles solve the puzzle, which makes it medium at most.
        if level <= Level::Medium && self.recipe.is_met_by(&self.grade(level)?) {
            return Ok(true);
        }
        for &orbit in order {
            self.draft.toggle(orbit);
            let unique = if self.recipe.shape.size() <= SMALL {
                judge.stays_unique(self.draft, orbit, self.meter)?
            } else {
                self.techniques_fill(orbit, level)?
            };
            match unique.then(|| self.grade(level)).transpose()? {
                Some(grade) if grade.finished && self.recipe.is_met_by(&grade) => return Ok(true),
                Some(grade) if grade.finished => {}
                _ => self.draft.toggle(orbit),
            }
        }
        Ok(false)
    }

    fn stepper(&self, level: Level) -> Stepper {
        let layout = SharedLayout::Classic(Layout::of(self.recipe.shape));
        Stepper::new(Board::on(layout, &self.draft.clues, |_| u64::MAX))
            .up_to(self.recipe.ceiling(level))
    }

    /// Whether the level's techniques fill these cells, without assuming a unique solution.
    fn techniques_fill(&mut self, cells: &[usize], level: Level) -> Result<bool, Stop> {
        if cells.iter().any(|&cell| self.draft.is_exchangeable(cell)) {
            return Ok(false);
        }
        let mut stepper = self.stepper(level);
        while cells.iter().any(|&cell| stepper.board.grid().get(cell).is_none()) {
            if stepper.step(self.meter, |each| !each.needs_uniqueness(), &mut |_| ())?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Grades a draft that is known to be unique. It is left unfinished if it is above the level.
    fn grade(&self, level: Level) -> Result<Grade, Stop> {
        self.stepper(level).grade_until(|_| false, self.meter.limits)
    }

    /// An orbit that cannot go as a whole may still hold one clue that could.
    fn needs_each_clue(&mut self, order: &[&[usize]], judge: &mut Judge) -> Result<bool, Stop> {
        for &cell in order.iter().filter(|orbit| orbit.len() > 1).copied().flatten() {
            if self.draft.is_clue(cell) {
                self.draft.toggle(&[cell]);
                let spare = judge.stays_unique(self.draft, &[cell], self.meter)?;
                self.draft.toggle(&[cell]);
                if spare {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

/// Settles uniqueness, by an engine where the cheap tests cannot.
#[derive(Debug)]
struct Judge(Solver);

impl Judge {
    /// Whether a draft that was unique still is, now that these cells are blank. Any new solution
    /// must differ in one of them.
    fn stays_unique(
        &mut self,
        draft: &Draft,
        cells: &[usize],
        meter: &Meter,
    ) -> Result<bool, Stop> {
        for &cell in cells {
            let clue = Placement { cell, value: draft.value(cell) };
            if draft.is_exchangeable(cell)
                || self.0.solvable_without(&Puzzle::new(draft.clues.clone()), clue, meter.limits)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
