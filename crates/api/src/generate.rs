//! New puzzles.

use std::collections::HashSet;
use std::ops::Range;

use quadrille_logic::{GenerateError, Generator, Level, Recipe, canonical};
use quadrille_sudoku::{Extras, Limits, Matter, Puzzle, Symbols};
use serde::Serialize;

use crate::grade::{GradePuzzle, Graded};
use crate::operation::Operation;
use crate::record::Record;
use crate::variety::Variety;
use crate::workspace::Workspace;

/// So many repeats in a row mean that next to no new puzzles are left.
const MAX_REPEATS: usize = 10_000;

/// A series of puzzles. The same request gives the same puzzles on any machine.
#[derive(Clone, Debug)]
pub struct Generate {
    /// What kind they are.
    pub recipe: Recipe,
    /// Their kinds of rule.
    pub variety: Variety,
    /// A setter's unfinished puzzle, whose rules and clues they all keep.
    pub given: Option<Puzzle>,
    /// The symbols that they are written in.
    pub symbols: Symbols,
    /// Which series.
    pub seed: u64,
}

/// The fields of a new puzzle's record.
#[derive(Clone, Debug, Serialize)]
pub struct Made {
    seed: u64,
    #[serde(flatten)]
    grade: Graded,
    /// The setter's prose and drawings. This record is the finished puzzle's file, so it keeps them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    harmless: Vec<Matter>,
}

/// Why a puzzle was not made.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NotMade {
    /// The generator failed.
    #[error(transparent)]
    Generator(#[from] GenerateError),
    /// The symbols do not fit.
    #[error(transparent)]
    Symbols(#[from] quadrille_sudoku::Error),
    /// There are no more, or next to none.
    #[error("only {0} different puzzles of this kind were found")]
    Exhausted(u64),
    /// Every solution that was found has been used.
    #[error("only {0} solutions of this kind were found that are not each other in disguise")]
    NoNewSolution(usize),
}

impl Generate {
    /// Whether batches of the series can be made apart. Only at 4×4 are there so few puzzles that
    /// they repeat, so that one [`Maker`] must remember them all.
    pub fn can_be_shared(&self) -> bool {
        self.symbols.size() > 4
    }

    /// The part of a book that has this level. It has a seed of its own, or it would start from
    /// the same grids as the other parts.
    #[must_use]
    pub fn chapter(&self, level: Level) -> Self {
        let seed = self.seed.wrapping_add((level as u64 + 1) << 44);
        Self { recipe: self.recipe.with_level(level), seed, ..self.clone() }
    }

    /// Something to make them with.
    ///
    /// # Errors
    /// No puzzle follows the recipe.
    pub fn maker(&self) -> Result<Maker<'_>, GenerateError> {
        let generator = self.variety.generator(self.recipe, self.given.as_ref())?;
        Ok(Maker { request: self, generator, seen: HashSet::new(), skipped: 0, is_distinct: false })
    }

    /// A new puzzle in the symbols that were asked for, with the setter's marks, prose and drawings.
    /// A stored solution is left out, so that the puzzle can be published as it is.
    fn dress(&self, mut puzzle: Puzzle) -> Result<Puzzle, NotMade> {
        if let Some(given) = &self.given {
            if given.has_marks() {
                for cell in 0..given.shape().cell_count() {
                    puzzle.set_marks(cell, given.marks(cell));
                }
            }
            puzzle = puzzle.with_extras(Extras { solution: None, ..given.extras().clone() });
        }
        Ok(puzzle.with_symbols(self.symbols.clone())?)
    }

    /// The record of one of its puzzles: its solution, seed and grade.
    pub fn record(
        &self,
        puzzle: &Puzzle,
        workspace: &mut Workspace,
        limits: &Limits,
    ) -> Record<Made> {
        workspace.expect(None);
        let record = GradePuzzle { with_solutions: true }.on(puzzle, workspace, limits);
        let harmless = puzzle.extras().harmless.clone();
        record.map(|grade| Made { seed: self.seed, grade, harmless })
    }
}

/// Makes the puzzles of a series.
#[derive(Debug)]
pub struct Maker<'a> {
    request: &'a Generate,
    generator: Generator,
    /// What must not come again, and how many repeats have been passed over.
    seen: HashSet<Puzzle>,
    skipped: u64,
    is_distinct: bool,
}

impl<'a> Maker<'a> {
    /// Whether to pass over any puzzle whose solution it has given before, even in disguise.
    #[must_use]
    pub fn distinct(self, is_distinct: bool) -> Self {
        Self { is_distinct, ..self }
    }

    /// Goes on with another series, and still remembers what it has made.
    ///
    /// # Errors
    /// No puzzle follows the recipe.
    pub fn turn_to(&mut self, request: &'a Generate) -> Result<(), GenerateError> {
        if !std::ptr::eq(self.request, request) {
            (self.generator, self.request, self.skipped) = (request.maker()?.generator, request, 0);
        }
        Ok(())
    }

    /// These puzzles of the series, up to the first that cannot be made. Each gets new `limits`.
    pub fn make(
        &mut self,
        batch: Range<u64>,
        limits: impl Fn() -> Limits,
    ) -> Vec<Result<Puzzle, NotMade>> {
        let Self { request, generator, seen, skipped, is_distinct } = self;
        let made: Box<dyn Iterator<Item = Result<Puzzle, NotMade>>> = match request.can_be_shared()
            && !*is_distinct
        {
            true => Box::new(
                generator
                    .generate_many(request.seed, batch, &limits)
                    .map(|made| Ok(made?.puzzle())),
            ),
            false => Box::new(batch.map(|index| {
                let limits = limits();
                for _ in 0..MAX_REPEATS {
                    let made = generator.generate(request.seed, index + *skipped, &limits)?;
                    let (puzzle, solution) = (made.puzzle(), Puzzle::new(made.solution));
                    if seen.insert(if *is_distinct { canonical(&solution) } else { puzzle.clone() })
                    {
                        return Ok(puzzle);
                    }
                    *skipped += 1;
                }
                Err(if *is_distinct {
                    NotMade::NoNewSolution(seen.len())
                } else {
                    NotMade::Exhausted(index)
                })
            })),
        };
        let mut puzzles = Vec::new();
        for puzzle in made {
            puzzles.push(puzzle.and_then(|puzzle| request.dress(puzzle)));
            if puzzles.last().is_some_and(Result::is_err) {
                break;
            }
        }
        puzzles
    }
}
