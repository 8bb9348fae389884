//! The kinds of rule that a new puzzle is to have.

use std::fmt;
use std::str::FromStr;

use quadrille_logic::{GenerateError, Generator, Recipe, RuleKind};
use quadrille_sudoku::{Grid, Puzzle, Rule, Shape};

/// A set of kinds: the rules that need no data, and those that the generator draws. The default is
/// classic. It is written as names with commas between them, such as `diagonal,killer`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variety(u32);

/// The text names no kind of puzzle that can be made.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0:?} is not one of {names}", names = all_names().collect::<Vec<_>>().join(", "))]
pub struct UnknownKind(String);

/// The name of every kind. A [`Variety`] has a bit for each, in this order.
fn all_names() -> impl Iterator<Item = &'static str> {
    Rule::PLAIN.iter().map(Rule::name).chain(RuleKind::ALL.iter().map(|kind| kind.name()))
}

fn bit(name: &str) -> Option<u32> {
    all_names().position(|known| known == name).map(|place| 1 << place)
}

impl Variety {
    /// The variety of a puzzle, as far as it can be made.
    pub fn of(puzzle: &Puzzle) -> Self {
        let name = |rule: &Rule| RuleKind::of(rule).map_or(rule.name(), RuleKind::name);
        Self(puzzle.rules().iter().filter_map(|rule| bit(name(rule))).fold(0, |all, bit| all | bit))
    }

    /// The kinds of both.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    fn has(self, name: &str) -> bool {
        bit(name).is_some_and(|bit| self.0 & bit != 0)
    }

    /// The name of each kind.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        all_names().filter(move |name| self.has(name))
    }

    /// The usual shape of this size. Only a jigsaw can have a prime size.
    ///
    /// # Errors
    /// There is none.
    pub fn shape(self, size: usize) -> Result<Shape, quadrille_sudoku::Error> {
        if self.has("jigsaw") { Shape::for_any_size(size) } else { Shape::for_size(size) }
    }

    /// A generator of puzzles of these kinds that complete the `given` one. A kind of rule that it
    /// already has is not drawn again.
    pub(crate) fn generator(
        self,
        mut recipe: Recipe,
        given: Option<&Puzzle>,
    ) -> Result<Generator, GenerateError> {
        let given = given.cloned().unwrap_or_else(|| Puzzle::new(Grid::empty(recipe.shape())));
        let wanted = Self(self.0 & !Self::of(&given).0);
        for &kind in RuleKind::ALL.iter().filter(|kind| wanted.has(kind.name())) {
            recipe = recipe.with_kind(kind);
        }
        let plain = Rule::PLAIN.iter().filter(|rule| wanted.has(rule.name()));
        let rules: Vec<Rule> = plain.chain(given.rules()).cloned().collect();
        Generator::completing(recipe, given.with_rules(rules)?)
    }
}

impl FromStr for Variety {
    type Err = UnknownKind;

    fn from_str(text: &str) -> Result<Self, UnknownKind> {
        let mut bits = 0;
        for name in text.split(',').map(str::trim).filter(|&name| name != "classic") {
            // A rule's name may be spelled in several ways.
            let usual = name.parse::<Rule>().map_or(name, |rule| rule.name());
            bits |= bit(usual).ok_or_else(|| UnknownKind(name.into()))?;
        }
        Ok(Self(bits))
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
