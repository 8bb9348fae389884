//! A puzzle: clues, pencil marks, and the symbols in which they are written.

use crate::{Candidates, Error, Grid, Shape, Symbols};

/// What a solver is given. Its clues may contradict each other; that makes it unsolvable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) clues: Grid,
    symbols: Symbols,
    /// One per cell; or empty, if no cell is narrowed.
    marks: Vec<Candidates>,
}

impl Puzzle {
    /// A puzzle with these clues, written in the numbers from 1 up.
    pub fn new(clues: Grid) -> Self {
        Self { symbols: Symbols::numbers(clues.shape().size()), clues, marks: Vec::new() }
    }

    /// The same puzzle, written in other symbols.
    pub fn with_symbols(self, symbols: Symbols) -> Result<Self, Error> {
        let (expected, found) = (self.shape().size(), symbols.size());
        if expected != found {
            return Err(Error::SymbolCount { expected, found });
        }
        Ok(Self { symbols, ..self })
    }

    /// Its shape.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.clues.shape()
    }

    /// Its clues.
    #[inline]
    pub fn clues(&self) -> &Grid {
        &self.clues
    }

    /// Its symbols.
    #[inline]
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// Allows a cell only these values. Pencil marks bind a solution just as clues do.
    ///
    /// # Panics
    /// If the cell is not in the grid.
    pub fn set_marks(&mut self, cell: usize, marks: Candidates) {
        let all = Candidates::all(self.shape().size());
        self.marks.resize(self.shape().cell_count(), all);
        self.marks[cell] = marks & all;
        if self.marks[cell] == all && self.marks.iter().all(|&marks| marks == all) {
            self.marks.clear();
        }
    }

    /// The values that a cell's pencil marks allow: all of them, if it has none.
    #[inline]
    pub fn marks(&self, cell: usize) -> Candidates {
        self.marks.get(cell).copied().unwrap_or(Candidates::all(self.shape().size()))
    }

    /// Whether pencil marks narrow any cell.
    #[inline]
    pub fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    /// The values that a cell's own clue and pencil marks allow.
    #[inline]
    pub(crate) fn allowed(&self, cell: usize) -> Candidates {
        let marks = self.marks(cell);
        self.clues.get(cell).map_or(marks, |clue| marks & Candidates::only(clue))
    }
}
