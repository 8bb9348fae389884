//! What to generate.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use quadrille_sudoku::{Grid, Limits, Puzzle, Shape, Stop};

use super::kind::RuleKind;
use super::target::Target;
use crate::name::by_id;
use crate::stepper::Stepper;
use crate::{Board, Grade, Level, Rating, Technique, UnknownName};

/// The least share of blank cells, in percent.
pub(super) const MIN_BLANK: usize = 40;

/// Up to this size an engine settles uniqueness sooner than the techniques do. Above it, an engine
/// can take very long, so the techniques are the proof wherever they can be.
pub(super) const SMALL: usize = 9;

/// A way in which the pattern of clues maps onto itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    None,
    /// The same upside down.
    HalfTurn,
    /// The same after a quarter turn.
    QuarterTurn,
    /// The right half reflects the left.
    Mirror,
    /// Reflected in the diagonal from the top left corner.
    Diagonal,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] =
        &[Self::None, Self::HalfTurn, Self::QuarterTurn, Self::Mirror, Self::Diagonal];

    /// Its name, such as `half-turn`, which `Display` writes and `FromStr` reads.
    pub fn name(self) -> &'static str {
        ["none", "half-turn", "quarter-turn", "mirror", "diagonal"][self as usize]
    }

    /// Whether the filled cells of a grid have this symmetry.
    pub fn holds_for(self, grid: &Grid) -> bool {
        let is_filled = |cell: usize| grid.get(cell).is_some();
        let is_even =
            |orbit: &Vec<usize>| orbit.iter().all(|&cell| is_filled(cell) == is_filled(orbit[0]));
        self.orbits(grid.shape().size()).iter().all(is_even)
    }

    /// The sets of cells that are clues together or blank together.
    pub(super) fn orbits(self, size: usize) -> Vec<Vec<usize>> {
        let image = |cell: usize| {
            let (row, column, last) = (cell / size, cell % size, size - 1);
            let (row, column) = match self {
                Self::None => (row, column),
                Self::HalfTurn => (last - row, last - column),
                Self::QuarterTurn => (column, last - row),
                Self::Mirror => (row, last - column),
                Self::Diagonal => (column, row),
            };
            row * size + column
        };
        let orbit = |start| -> Vec<_> {
            let next = |&cell: &usize| Some(image(cell)).filter(|&next| next != start);
            std::iter::successors(Some(start), next).collect()
        };
        (0..size * size).map(orbit).filter(|cells| cells.iter().min() == cells.first()).collect()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        by_id(name, Self::ALL, Self::name)
    }
}

/// The kind of puzzle to make. It has one solution, and is at least 40% blank unless its clues
/// are counted or placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Recipe {
    pub(super) shape: Shape,
    pub(super) symmetry: Option<Symmetry>,
    pub(super) level: Option<Level>,
    pub(super) minimal: bool,
    pub(super) required: Option<Technique>,
    /// By [`RuleKind`]: whether rules of that kind are to be drawn.
    kinds: [bool; RuleKind::ALL.len()],
    pub(super) target: Option<Target>,
}

impl Recipe {
    /// A puzzle with half-turn symmetry that singles can solve, and could not if it lost another
    /// pair of clues.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            symmetry: None,
            level: None,
            minimal: false,
            required: None,
            kinds: [false; RuleKind::ALL.len()],
            target: None,
        }
    }

    /// The shape of the puzzles.
    pub fn shape(self) -> Shape {
        self.shape
    }

    /// Asks for a symmetry.
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// Asks for a grade of exactly this level. The easier levels also get more clues than they
    /// need, so that they look the part: 34 to 40 in an easy 9×9.
    pub fn with_level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Asks that no single clue can be removed without letting in a second solution. The puzzle is
    /// then of any level and has no symmetry, unless those are asked for too.
    pub fn minimal(self) -> Self {
        Self { minimal: true, ..self }
    }

    /// Asks for a number of clues in this range. As with [`Recipe::minimal`], the puzzle is then of any
    /// level and has no symmetry, unless those are asked for too.
    pub fn with_clues_in(self, counts: RangeInclusive<usize>) -> Self {
        Self { target: Some(Target::counts(counts)), ..self }
    }

    /// Asks for clues in just the cells that this grid has filled, whatever their values. This
    /// takes the place of a symmetry or a number of clues.
    pub fn with_pattern(self, pattern: &Grid) -> Self {
        Self { target: Some(Target::pattern(pattern)), ..self }
    }

    /// Asks that this technique is used when the easiest step is always taken. Unless another
    /// level is asked for, the puzzle is of the technique's own.
    pub fn require(self, technique: Technique) -> Self {
        Self { required: Some(technique), ..self }
    }

    /// Asks for random rules of this kind too. Unless a level is asked for, the puzzle is then at
    /// most medium, or at most hard if it is a killer.
    pub fn with_kind(mut self, kind: RuleKind) -> Self {
        self.kinds[kind as usize] = true;
        self
    }

    pub(super) fn has(self, kind: RuleKind) -> bool {
        self.kinds[kind as usize]
    }

    /// Whether a unique puzzle has the level and the technique that were asked for.
    pub(super) fn has_grade(self, puzzle: &Puzzle, limits: &Limits) -> Result<bool, Stop> {
        let Some(level) = self.wanted_level() else { return Ok(true) };
        let mut stepper = Stepper::new(Board::new(puzzle)).up_to(self.ceiling(level));
        Ok(self.is_met_by(&stepper.grade_until(|_| false, limits)?))
    }

    pub(super) fn is_met_by(self, grade: &Grade) -> bool {
        self.wanted_level() == Some(grade.level())
            && self.required.is_none_or(|technique| grade.uses(technique) > 0)
    }

    /// The hardest technique to try on a draft. Most drafts are thrown away, so those beyond plain
    /// chains, which cost far more, are tried only when one is required.
    pub(super) fn ceiling(self, level: Level) -> Rating {
        let hardest = self.required.map_or(Technique::Aic, |it| it.max(Technique::Aic));
        level.ceiling().min(hardest.rating())
    }

    pub(super) fn wanted_symmetry(self) -> Symmetry {
        let is_free = self.minimal || self.target.is_some();
        self.symmetry.unwrap_or(if is_free { Symmetry::None } else { Symmetry::HalfTurn })
    }

    pub(super) fn wanted_level(self) -> Option<Level> {
        self.level.or(self.required.map(|technique| technique.rating().level()))
    }
}
