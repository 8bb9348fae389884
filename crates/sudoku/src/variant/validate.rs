//! What can be wrong with a rule. One that is well formed but cannot be kept, such as a cage of
//! two cells that sum to 2, is no error: it makes its puzzle unsolvable.

use super::cell::Cell;
use super::rule::Rule;
use crate::Shape;

/// The most nodes that the matrix of a puzzle with rules may have.
pub const MAX_NODES: usize = 10_000_000;

/// A puzzle's rules make its matrix too large for what was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("these rules make a matrix of up to {nodes} nodes, and the limit for this is {limit}")]
pub struct MatrixTooLarge {
    pub(crate) nodes: usize,
    pub(crate) limit: usize,
}

/// Why a puzzle cannot take a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{rule} {flaw}")]
#[non_exhaustive]
pub struct RuleError {
    /// The rule's place among those given, from 0.
    pub index: usize,
    /// The rule.
    pub rule: Box<Rule>,
    /// What is wrong with it.
    pub flaw: Flaw,
}

/// What is wrong with a rule. Each reads as the rest of a sentence that starts with the rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// It names a cell outside the grid.
    #[error("has the cell {0}, which is off the grid")]
    OffGrid(Cell),
    /// It names a cell twice, where that has no meaning.
    #[error("lists {0} twice")]
    RepeatedCell(Cell),
    /// A jigsaw's region does not have as many cells as a row.
    #[error("has a region of {found} cells at {first}, where {expected} are needed")]
    RegionSize {
        /// The region's first cell.
        first: Cell,
        /// The size of the grid.
        expected: usize,
        /// The number of its cells.
        found: usize,
    },
    /// It lacks something else that its kind needs.
    #[error("needs {0}")]
    Needs(&'static str),
    /// Its regular expression cannot be read, for this reason.
    #[error("has a pattern that cannot be read: {0}")]
    Pattern(String),
    /// With this rule, the matrix would pass [`MAX_NODES`].
    #[error("takes the matrix past the limit of {MAX_NODES} nodes")]
    TooLarge,
}

pub(super) fn require(holds: bool, what: &'static str) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(Flaw::Needs(what)) }
}

pub(super) fn all_different(cells: &[Cell]) -> Result<(), Flaw> {
    let repeat = (0..cells.len()).find(|&at| cells[..at].contains(&cells[at]));
    repeat.map_or(Ok(()), |at| Err(Flaw::RepeatedCell(cells[at])))
}

/// Checks what all rules need, and a jigsaw's regions, on which others depend. What else a kind
/// needs is checked with its meaning.
pub(super) fn validate(rule: &Rule, shape: Shape) -> Result<(), Flaw> {
    let cells = rule.cells();
    if let Some(&cell) = cells.iter().find(|cell| !cell.is_in(shape)) {
        return Err(Flaw::OffGrid(cell));
    }
    require(cells.len() <= 2 * shape.cell_count(), "fewer cells: at most twice the grid's")?;
    match rule {
        Rule::Jigsaw { regions } => validate_regions(regions, shape),
        _ => Ok(()),
    }
}

fn validate_regions(regions: &[Option<u8>], shape: Shape) -> Result<(), Flaw> {
    require(regions.len() == shape.cell_count(), "one entry for each cell")?;
    let expected = shape.size();
    for (cell, region) in regions.iter().enumerate().filter(|(_, region)| region.is_some()) {
        let found = regions.iter().filter(|&other| other == region).count();
        if found != expected {
            return Err(Flaw::RegionSize { first: Cell::at(shape, cell), expected, found });
        }
    }
    let numbered = regions.iter().flatten().all(|&region| usize::from(region) < expected);
    require(numbered, "regions that are numbered from 0, below the size of the grid")
}
