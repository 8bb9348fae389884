//! The kinds of rule that a new puzzle is to have.

use std::fmt;
use std::str::FromStr;

use quadrille_logic::{GenerateError, Generator, Recipe};
use quadrille_sudoku::{Puzzle, Rule, Shape};

const JIGSAW: usize = Rule::PLAIN.len();
const KILLER: usize = JIGSAW + 1;

/// A set of kinds: the rules that need no data, random regions, and random cages. The default is
/// classic. It is written as names with commas between them, such as `diagonal,killer`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variety(u32);

/// The text names no kind of puzzle that can be made.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0:?} is not one of {names}", names = Variety(u32::MAX).names().collect::<Vec<_>>().join(", "))]
pub struct UnknownKind(String);

impl Variety {
    /// The variety of a puzzle, as far as it can be made.
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::of_rules(puzzle.rules())
    }

    fn of_rules(rules: &[Rule]) -> Self {
        let place = |rule: &Rule| match rule {
            Rule::Jigsaw { .. } => Some(JIGSAW),
            Rule::Cage { .. } => Some(KILLER),
            _ => Rule::PLAIN.iter().position(|plain| plain == rule),
        };
        Self(rules.iter().filter_map(place).fold(0, |bits, place| bits | 1 << place))
    }

    fn has(self, place: usize) -> bool {
        self.0 >> place & 1 == 1
    }

    /// The name of each kind.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let all = Rule::PLAIN.iter().map(Rule::name).chain(["jigsaw", "killer"]);
        all.enumerate().filter(move |&(place, _)| self.has(place)).map(|(_, name)| name)
    }

    /// The usual shape of this size. Only a jigsaw can have a prime size.
    ///
    /// # Errors
    /// There is none.
    pub fn shape(self, size: usize) -> Result<Shape, quadrille_sudoku::Error> {
        if self.has(JIGSAW) { Shape::for_any_size(size) } else { Shape::for_size(size) }
    }

    /// A generator of puzzles of these kinds that keep the `given` rules too. Regions or cages that
    /// are given are not drawn anew.
    pub(crate) fn generator(
        self,
        recipe: Recipe,
        given: &[Rule],
    ) -> Result<Generator, GenerateError> {
        let wanted = Self(self.0 & !Self::of_rules(given).0);
        let recipe = if wanted.has(JIGSAW) { recipe.jigsaw() } else { recipe };
        let recipe = if wanted.has(KILLER) { recipe.killer() } else { recipe };
        let plain = Rule::PLAIN.iter().enumerate().filter(|&(place, _)| wanted.has(place));
        Generator::with_rules(recipe, plain.map(|(_, rule)| rule).chain(given).cloned())
    }
}

impl FromStr for Variety {
    type Err = UnknownKind;

    fn from_str(text: &str) -> Result<Self, UnknownKind> {
        let bit = |name: &str| match name.parse::<Rule>() {
            Ok(rule) => Ok(Rule::PLAIN
                .iter()
                .position(|plain| *plain == rule)
                .map_or(0, |place| 1 << place)),
            Err(_) if name == "jigsaw" => Ok(1 << JIGSAW),
            Err(_) if name == "killer" => Ok(1 << KILLER),
            Err(_) if name == "classic" => Ok(0),
            Err(_) => Err(UnknownKind(name.into())),
        };
        text.split(',').try_fold(Self(0), |all, name| Ok(Self(all.0 | bit(name.trim())?)))
    }
}

impl fmt::Display for Variety {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&if self.0 == 0 {
            "classic".into()
        } else {
            self.names().collect::<Vec<_>>().join(",")
        })
    }
}
