//! The new puzzle that a player asks for.

use std::hash::{BuildHasher, RandomState};

use quadrille_logic::{GenerateError, Level, Recipe};
use quadrille_sudoku::words::capitalised;
use quadrille_sudoku::{Limits, Puzzle, Shape, Symbols};

use crate::generate::Generate;
use crate::variety::Variety;

/// What kind of puzzle a player wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleSpec {
    /// Its shape.
    pub shape: Shape,
    /// Its level; without one, singles will solve it.
    pub level: Option<Level>,
    /// Its rules.
    pub variety: Variety,
    /// The same seed gives the same puzzle as `quadrille generate` does.
    pub seed: u64,
}

impl PuzzleSpec {
    /// One with a fresh seed, which is small enough for any reader of JSON.
    pub fn new(shape: Shape, level: Option<Level>, variety: Variety) -> Self {
        Self { shape, level, variety, seed: RandomState::new().hash_one(()) >> 32 }
    }

    /// The series whose first puzzle it is.
    pub fn request(&self) -> Generate {
        let recipe = Recipe::new(self.shape);
        let recipe = self.level.map_or(recipe, |level| recipe.with_level(level));
        Generate {
            given: None,
            recipe,
            variety: self.variety,
            symbols: Symbols::numbers(self.shape.size()),
            seed: self.seed,
        }
    }

    /// Makes the puzzle.
    pub fn generate(&self, limits: &Limits) -> Result<Puzzle, GenerateError> {
        Ok(self
            .variety
            .generator(self.request().recipe, None)?
            .generate(self.seed, 0, limits)?
            .puzzle())
    }

    /// A title for the game, such as `Hard puzzle`.
    pub fn title(&self) -> String {
        let level = self.level.map_or("new", Level::name);
        let kinds: String = self.variety.names().flat_map(|name| [" ", name]).collect();
        format!("{}{kinds} puzzle", capitalised(level))
    }
}
