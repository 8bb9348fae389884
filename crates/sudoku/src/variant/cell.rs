//! Places and directions, as rules name them.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Shape};

/// A cell by its row and column, so that a rule means the same in a grid of any size. Both count
/// from 0, and are written from 1: `r1c2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "String", try_from = "String"))]
pub struct Cell {
    /// Its row, from the top.
    pub row: usize,
    /// Its column, from the left.
    pub column: usize,
}

impl Cell {
    /// The cell in this row and column.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The cell that has this number in a grid.
    pub const fn at(shape: Shape, index: usize) -> Self {
        Self::new(shape.row(index), shape.column(index))
    }

    /// Its number in a grid that it is in.
    pub const fn index(self, shape: Shape) -> usize {
        self.row * shape.size() + self.column
    }

    /// Whether it is in a grid.
    pub const fn is_in(self, shape: Shape) -> bool {
        self.row < shape.size() && self.column < shape.size()
    }

    /// The cell so many rows down and columns to the right, if that is in the grid.
    pub fn moved(self, shape: Shape, (down, right): (isize, isize)) -> Option<Self> {
        let row = self.row.checked_add_signed(down)?;
        let column = self.column.checked_add_signed(right)?;
        Some(Self::new(row, column)).filter(|cell| cell.is_in(shape))
    }

    /// This cell and those beyond it, up to the edge.
    pub fn ray(self, shape: Shape, direction: Direction) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |cell| cell.moved(shape, direction.step()))
    }
}

/// The way that a clue in the margin looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Right,
    Down,
    Left,
    Up,
    DownRight,
    DownLeft,
    UpRight,
    UpLeft,
}

impl Direction {
    /// One step this way, as rows down and columns to the right.
    pub const fn step(self) -> (isize, isize) {
        match self {
            Self::Right => (0, 1),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Up => (-1, 0),
            Self::DownRight => (1, 1),
            Self::DownLeft => (1, -1),
            Self::UpRight => (-1, 1),
            Self::UpLeft => (-1, -1),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row.saturating_add(1), self.column.saturating_add(1))
    }
}

impl FromStr for Cell {
    type Err = Error;

    /// Reads `r1c2` or `R1C2`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |digits: &str| digits.parse::<usize>().ok()?.checked_sub(1);
        let parts = text.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
        let cell = parts.and_then(|(row, column)| Some(Self::new(number(row)?, number(column)?)));
        cell.ok_or_else(|| Error::NotACell(text.into()))
    }
}

impl TryFrom<String> for Cell {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Cell> for String {
    fn from(cell: Cell) -> Self {
        cell.to_string()
    }
}
