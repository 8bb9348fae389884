//! Where the clues are to be, or how many: what can be asked, and the cells that meet it.

use std::ops::RangeInclusive;

use quadrille_sudoku::{Grid, Shape};

use super::outcome::GenerateError;

/// Enough words for a bit for each cell of the largest grid.
const WORDS: usize = (Shape::MAX_SIZE * Shape::MAX_SIZE).div_ceil(64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Target {
    /// The fewest clues and the most.
    fewest: usize,
    most: usize,
    /// The shape of a pattern, and the set of its cells.
    pattern: Option<(Shape, [u64; WORDS])>,
}

impl Target {
    pub(super) fn counts(counts: RangeInclusive<usize>) -> Self {
        Self { fewest: *counts.start(), most: *counts.end(), pattern: None }
    }

    pub(super) fn pattern(grid: &Grid) -> Self {
        let mut words = [0; WORDS];
        let cells = (0..grid.shape().cell_count()).filter(|&cell| grid.get(cell).is_some());
        cells.for_each(|cell| words[cell / 64] |= 1 << (cell % 64));
        Self { fewest: grid.filled(), most: grid.filled(), pattern: Some((grid.shape(), words)) }
    }

    /// The numbers of clues, in rising order, that meet the target and that the symmetry allows.
    pub(super) fn possible_counts(&self, orbits: &[Vec<usize>]) -> Vec<usize> {
        let sizes = orbits.iter().map(Vec::len);
        let counts = self.fewest..=self.most.min(sizes.clone().sum());
        counts.filter(|&count| self.pattern.is_some() || can_total(sizes.clone(), count)).collect()
    }

    /// For a pattern, whether each cell is in it.
    pub(super) fn cells(&self) -> Option<Vec<bool>> {
        let (shape, words) = self.pattern.as_ref()?;
        Some((0..shape.cell_count()).map(|cell| words[cell / 64] >> (cell % 64) & 1 == 1).collect())
    }

    /// Refuses what is known to be impossible, so that nobody waits for it.
    pub(super) fn check(
        &self,
        shape: Shape,
        orbits: &[Vec<usize>],
        is_classic: bool,
    ) -> Result<(), GenerateError> {
        // All values but one must appear. The other bounds come from exhaustive searches; at 9×9,
        // that of McGuire, Tugemann and Civario (2014).
        let least = match shape.size() {
            _ if !is_classic => 0,
            4 => 4,
            6 => 8,
            9 => 17,
            size => size - 1,
        };
        if self.pattern.is_some_and(|(own, _)| own.size() != shape.size()) {
            return Err(GenerateError::Impossible("the pattern is of another size"));
        } else if self.most < least || self.fewest > shape.cell_count() {
            return Err(GenerateError::ClueCount { least, most: shape.cell_count() });
        }
        let why = match self.cells() {
            Some(cells) if is_classic && has_twin_lines(shape, &cells) => {
                "the pattern leaves two lines through the same boxes empty, and they could be exchanged"
            }
            None if self.possible_counts(orbits).last().is_none_or(|&most| most < least) => {
                "no layout with this symmetry has that number of clues"
            }
            _ => return Ok(()),
        };
        Err(GenerateError::Impossible(why))
    }
}

fn has_twin_lines(shape: Shape, cells: &[bool]) -> bool {
    let size = shape.size();
    let ways = [(shape.box_height(), size, 1), (shape.box_width(), 1, size)];
    ways.into_iter().any(|(group, between, along)| {
        let is_empty = |line: &usize| (0..size).all(|at| !cells[line * between + at * along]);
        let empty: Vec<_> = (0..size).filter(is_empty).collect();
        empty.windows(2).any(|pair| pair[0] / group == pair[1] / group)
    })
}

/// Whether some of these orbits have so many cells in all. Those of several cells are all alike.
pub(super) fn can_total(sizes: impl Iterator<Item = usize>, count: usize) -> bool {
    let (mut singles, mut in_others, mut step) = (0, 0, 1);
    for size in sizes {
        match size {
            1 => singles += 1,
            _ => (in_others, step) = (in_others + size, size),
        }
    }
    (0..=count.min(singles))
        .any(|used| count - used <= in_others && (count - used).is_multiple_of(step))
}
