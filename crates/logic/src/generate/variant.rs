//! Puzzles with variant rules. A full grid gets rules that are true of it, and then loses the clues
//! and the rules that it can spare. The classic generator's short cuts all lean on rows, columns
//! and boxes, so here the techniques judge each removal.

use quadrille_sudoku::{Engine, Grid, Limits, Puzzle, Rule, Solver, Stop};

use super::kind::RuleKind;
use super::outcome::{GenerateError, Generated};
use super::random::Random;
use super::recipe::{MIN_BLANK, Recipe, SMALL};
use super::true_rules::true_rules;
use super::{killer, partition, solution, spare_clues};
use crate::layout::{Layout, SharedLayout};
use crate::meter::Meter;
use crate::stepper::Stepper;
use crate::{Board, Grade, Level, Technique};

/// How many grids are tried for one puzzle.
const ATTEMPTS: usize = 3000;

/// The kinds whose rules can each be added or left out, whatever the others are.
const LOOSE_KINDS: [RuleKind; 4] =
    [RuleKind::Arrow, RuleKind::Thermometer, RuleKind::OddEven, RuleKind::Kropki];

/// The work on one puzzle.
pub(super) struct Setter<'a> {
    recipe: Recipe,
    /// The rules that were given, and any clues that must stay.
    given: &'a Puzzle,
    random: Random,
    solver: Solver,
    meter: Meter<'a>,
}

impl<'a> Setter<'a> {
    pub(super) fn new(
        recipe: Recipe,
        given: &'a Puzzle,
        mut random: Random,
        limits: &'a Limits,
    ) -> Self {
        // Each kind has its own stream, or one seed would give a book's killer and its kropki the
        // same solution.
        for &kind in RuleKind::ALL.iter().filter(|&&kind| recipe.has(kind)) {
            random = random.fork_for(kind as u64);
        }
        Self { recipe, given, random, solver: Solver::new(Engine::Auto), meter: Meter::new(limits) }
    }

    pub(super) fn generate(mut self, orbits: &[Vec<usize>]) -> Result<Generated, GenerateError> {
        for _ in 0..ATTEMPTS {
            let (full, drawn) = self.draw()?;
            let solution = full.clues().clone();
            let puzzle = self.remove_clues(full, orbits)?;
            let puzzle = self.remove_rules(puzzle, drawn)?;
            if self.suits(&puzzle)? {
                let (clues, rules) = (puzzle.clues().clone(), puzzle.rules().to_vec());
                let mut made = Generated { clues, solution, rules };
                let limits = self.meter.limits;
                spare_clues::give_back(&mut made, self.recipe, orbits, &mut self.random, limits)?;
                return Ok(made);
            }
        }
        Err(GenerateError::NotFound { attempts: ATTEMPTS })
    }

    /// A full grid under all its rules, and those of the rules that may be left out again.
    fn draw(&mut self) -> Result<(Puzzle, Vec<Rule>), GenerateError> {
        // A rule about the neighbours that have no dot can hold only once every dot is drawn.
        let recipe = self.recipe;
        let (about_dots, others): (Vec<Rule>, Vec<Rule>) =
            self.given.rules().iter().cloned().partition(|rule| {
                recipe.has(RuleKind::Kropki)
                    && matches!(rule, Rule::NonConsecutive | Rule::NegativeRatio)
            });
        let start = self.given.clone().with_rules(others)?;
        let mut full = solution::fill(&start, &mut self.random, self.meter.limits)?;
        if recipe.has(RuleKind::Jigsaw) {
            full = solution::bend_regions(full, start.clues(), &mut self.random, &mut self.meter)?;
        }

        let kinds: Vec<_> = LOOSE_KINDS.into_iter().filter(|&kind| recipe.has(kind)).collect();
        let mut drawn = true_rules(&kinds, full.clues(), full.rules(), &mut self.random);
        drawn.sort_by_cached_key(|rule| (rule.name(), rule.cells()));
        let rules = [full.rules(), &about_dots, &drawn].concat();
        full = full.with_rules(rules)?;
        if !about_dots.is_empty() {
            drawn.retain(|rule| RuleKind::of(rule) != Some(RuleKind::Kropki));
        }
        if recipe.has(RuleKind::Killer) {
            full = self.add_cages(&full)?;
        }
        Ok((full, drawn))
    }

    fn add_cages(&mut self, full: &Puzzle) -> Result<Puzzle, GenerateError> {
        let with_cages = |cages: &[Vec<usize>]| {
            let mut cages = cages.to_vec();
            cages.sort_unstable();
            let cages = cages.iter().map(|cells| partition::cage(full.clues(), cells));
            full.clone().with_rules(full.rules().iter().cloned().chain(cages))
        };
        // If any unique puzzle will do, an engine decides that, and the techniques only show which
        // cages to cut again.
        let level = if self.trusts_engine() { self.level().min(Level::Hard) } else { self.level() };
        let mut random = self.random.fork();
        let cages = killer::cages(full.clues(), self.level(), &mut random, |cages| {
            self.meter.tick()?;
            let bare = with_cages(cages)?.with_clues(self.given.clues().clone());
            let (board, _) = self.reason(Board::new(&bare), level, |_| false)?;
            let is_puzzle = board.is_full() || (self.trusts_engine() && self.is_unique(&bare)?);
            Ok(if is_puzzle { None } else { Some(board) })
        })?;
        Ok(with_cages(&cages)?)
    }

    /// Tries each orbit of clues once, in random order.
    fn remove_clues(&mut self, mut puzzle: Puzzle, orbits: &[Vec<usize>]) -> Result<Puzzle, Stop> {
        // A killer seldom needs any clue, and one test shows that.
        let bare = puzzle.clone().with_clues(self.given.clues().clone());
        if self.recipe.has(RuleKind::Killer) && self.is_solved(&bare)? {
            return Ok(bare);
        }
        let mut order: Vec<&[usize]> = orbits.iter().map(Vec::as_slice).collect();
        self.random.shuffle(&mut order);
        let layout = Layout::for_puzzle(&puzzle);
        for orbit in order {
            if let Some(thinner) = self.without(&puzzle, &layout, orbit)? {
                puzzle = thinner;
            }
        }
        Ok(puzzle)
    }

    /// Tries to do without each of the `drawn` rules, in random order.
    fn remove_rules(
        &mut self,
        mut puzzle: Puzzle,
        mut drawn: Vec<Rule>,
    ) -> Result<Puzzle, GenerateError> {
        self.random.shuffle(&mut drawn);
        let (shape, clues) = (puzzle.shape(), puzzle.clues().clone());
        for rule in &drawn {
            self.meter.tick()?;
            let others: Vec<_> = puzzle.rules().iter().filter(|&it| it != rule).cloned().collect();
            // Enough of each kind stay for the puzzle to look like one of that kind.
            let alike = others.iter().filter(|other| RuleKind::of(other) == RuleKind::of(rule));
            if alike.count() < shape.size() / 2 {
                continue;
            }
            let thinner = puzzle.clone().with_rules(others)?;
            let says_nothing = rule.cells().iter().all(|at| clues.get(at.index(shape)).is_some());
            // The easy techniques need none of these rules, but a beginner is helped by them all.
            if says_nothing || (self.level() > Level::Easy && self.is_solved(&thinner)?) {
                puzzle = thinner;
            }
        }
        Ok(puzzle)
    }

    /// The hardest level that the puzzle may reach.
    fn level(&self) -> Level {
        let usual = if self.recipe.has(RuleKind::Killer) { Level::Hard } else { Level::Medium };
        self.recipe.wanted_level().unwrap_or(usual)
    }

    /// Whether any unique puzzle will do, or only one that the techniques finish.
    fn trusts_engine(&self) -> bool {
        self.recipe.minimal || (self.level() == Level::Extreme && self.recipe.shape.size() <= SMALL)
    }

    fn is_unique(&mut self, puzzle: &Puzzle) -> Result<bool, Stop> {
        Ok(self.solver.count(puzzle, Some(2), self.meter.limits)? == 1)
    }

    /// Whether the puzzle is unique and no harder than it may be.
    fn is_solved(&mut self, puzzle: &Puzzle) -> Result<bool, Stop> {
        if self.trusts_engine() {
            return self.is_unique(puzzle);
        }
        Ok(self.reason(Board::new(puzzle), self.level(), |_| false)?.0.is_full())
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
        let mut stepper = Stepper::new(board).up_to(ceiling);
        let grade = stepper.grade_until(is_done, self.meter.limits)?;
        Ok((stepper.board, grade))
    }

    /// The puzzle without the clues in these cells, if it can spare them. Given clues stay.
    fn without(
        &mut self,
        puzzle: &Puzzle,
        layout: &SharedLayout,
        cells: &[usize],
    ) -> Result<Option<Puzzle>, Stop> {
        self.meter.tick()?;
        let mut clues = puzzle.clues().clone();
        for &cell in cells {
            clues.set(cell, self.given.clues().get(cell));
        }
        if clues == *puzzle.clues() {
            return Ok(None);
        }
        let thinner = puzzle.clone().with_clues(clues);
        let can_spare = if self.trusts_engine() {
            self.is_unique(&thinner)?
        } else {
            let is_back = |grid: &Grid| cells.iter().all(|&cell| grid.get(cell).is_some());
            let board = Board::on(layout.clone(), thinner.clues(), |at| thinner.marks(at).bits());
            is_back(self.reason(board, self.level(), is_back)?.0.grid())
        };
        Ok(can_spare.then_some(thinner))
    }

    /// Whether a unique puzzle is as the recipe asks.
    fn suits(&mut self, puzzle: &Puzzle) -> Result<bool, Stop> {
        let (cells, recipe) = (puzzle.shape().cell_count(), self.recipe);
        let added = puzzle.clues().filled() - self.given.clues().filled();
        if 100 * (cells - added) < MIN_BLANK * cells {
            return Ok(false);
        }
        // Another try costs little on a small grid, so there a killer must have no clues.
        let is_small_killer = recipe.has(RuleKind::Killer) && recipe.shape.size() <= SMALL;
        if is_small_killer && self.level() > Level::Easy && added > 0 {
            return Ok(false);
        }
        if recipe.minimal {
            let layout = Layout::for_puzzle(puzzle);
            for cell in 0..cells {
                if self.without(puzzle, &layout, &[cell])?.is_some() {
                    return Ok(false);
                }
            }
        }
        Ok(recipe.wanted_level().is_none()
            || recipe.is_met_by(&self.reason(Board::new(puzzle), self.level(), |_| false)?.1))
    }
}
