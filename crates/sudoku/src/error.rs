//! What can be wrong with the parts of a puzzle.

/// Why a shape, a set of symbols or a grid cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A box is under 2 cells high or wide, or has over 36 cells.
    #[error("a box is at least 2 by 2 and has at most 36 cells, so {height}x{width} will not do")]
    BadBox {
        /// The height that was asked for.
        height: usize,
        /// The width that was asked for.
        width: usize,
    },
    /// No box has this many cells.
    #[error("no Sudoku has size {0}: a size is from 4 to 36, and not prime")]
    BadSize(usize),
    /// The text is not a box shape.
    #[error("a box shape is its height and width, such as 2x3")]
    NotAShape,
    /// A symbol is empty, or holds white space or a control character.
    #[error("{0:?} cannot be a symbol")]
    BadSymbol(String),
    /// A symbol is listed twice.
    #[error("the symbol {0:?} is listed twice")]
    RepeatedSymbol(String),
    /// The number of symbols is not the size of the grid.
    #[error("expected {expected} symbols, found {found}")]
    SymbolCount {
        /// The size of the grid.
        expected: usize,
        /// The number of symbols.
        found: usize,
    },
    /// The number of values is not the number of cells.
    #[error("expected {expected} cells, found {found}")]
    CellCount {
        /// The number of cells.
        expected: usize,
        /// The number of values.
        found: usize,
    },
    /// A value is above the size of the grid.
    #[error("the value {value} at index {cell} is too large for the grid")]
    BadValue {
        /// The cell.
        cell: usize,
        /// Its value.
        value: u8,
    },
    /// The text is not a cell's name.
    #[error("{0:?} is not a cell, such as r1c2")]
    NotACell(String),
    /// The text names no rule that needs no data.
    #[error(
        "{0:?} is not one of the rules diagonal, falling-diagonal, rising-diagonal, windoku, \
         disjoint-groups, anti-knight, anti-king, non-consecutive, negative-ratio, negative-xv, \
         global-entropy and global-modular"
    )]
    NotARule(String),
    /// A line has this many cells, which no grid has.
    #[error("no Sudoku has {0} cells")]
    NotAGrid(usize),
    /// A cell of a line is neither a number nor a blank.
    #[error("{text:?} at index {cell} is neither a number nor a blank")]
    NotAValue {
        /// The cell.
        cell: usize,
        /// What stands there.
        text: String,
    },
}
