//! A puzzle: clues, pencil marks, rules, and the symbols in which they are written.

use std::sync::Arc;

use crate::extras::{Extras, Matter, SharedExtras};
use crate::variant::MatrixTooLarge;
use crate::variant::rulebook::Rulebook;
use crate::{Candidates, Constraint, Error, Grid, Repeat, Rule, RuleError, Shape, Symbols, Unit};

/// What a solver is given. Its clues may contradict each other; that makes it unsolvable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) clues: Grid,
    symbols: Symbols,
    /// One per cell; or empty, if no cell is narrowed.
    marks: Vec<Candidates>,
    /// `None` for classic Sudoku.
    rulebook: Option<Arc<Rulebook>>,
    extras: SharedExtras,
}

impl Puzzle {
    /// A puzzle with these clues, written in the numbers from 1 up.
    pub fn new(clues: Grid) -> Self {
        let symbols = Symbols::numbers(clues.shape().size());
        Self { symbols, clues, marks: Vec::new(), rulebook: None, extras: SharedExtras::default() }
    }

    /// The same puzzle under these rules, in place of any that it had.
    ///
    /// ```
    /// use quadrille_sudoku::{Limits, Puzzle, Rule, Solver};
    ///
    /// let cage = Rule::Cage { cells: vec!["r1c1".parse()?, "r1c2".parse()?], sum: Some(3) };
    /// let puzzle = "................".parse::<Puzzle>()?.with_rules([Rule::Diagonal, cage])?;
    /// assert_eq!(Solver::default().count(&puzzle, None, &Limits::new())?, 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_rules(self, rules: impl IntoIterator<Item = Rule>) -> Result<Self, RuleError> {
        let rules = Some(Vec::from_iter(rules)).filter(|rules| !rules.is_empty());
        let rulebook = rules.map(|rules| Rulebook::new(self.shape(), rules)).transpose()?;
        Ok(Self { rulebook: rulebook.map(Arc::new), ..self })
    }

    /// The same rules, marks and symbols with other clues. The rules are not checked again.
    ///
    /// # Panics
    /// If the clues have another shape.
    #[must_use]
    pub fn with_clues(self, clues: Grid) -> Self {
        assert_eq!(self.shape(), clues.shape(), "the clues must have the puzzle's shape");
        Self { clues, ..self }
    }

    /// The same puzzle, written in other symbols.
    pub fn with_symbols(self, symbols: Symbols) -> Result<Self, Error> {
        let (expected, found) = (self.shape().size(), symbols.size());
        if expected != found {
            return Err(Error::SymbolCount { expected, found });
        }
        Ok(Self { symbols, ..self })
    }

    /// The same puzzle with these extras, in place of any that it had.
    #[must_use]
    pub fn with_extras(self, extras: Extras) -> Self {
        Self { extras: SharedExtras::new(extras), ..self }
    }

    /// What came with it besides its clues and rules.
    pub fn extras(&self) -> &Extras {
        self.extras.get()
    }

    /// What came with it that may state further rules. A solver obeys only [`Self::rules`].
    pub fn unread(&self) -> &[Matter] {
        &self.extras().unread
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

    /// Its rules, as they were given.
    pub fn rules(&self) -> &[Rule] {
        self.rulebook.as_ref().map_or(&[], |book| &book.rules)
    }

    /// Whether it is a variant.
    #[inline]
    pub fn has_rules(&self) -> bool {
        self.rulebook.is_some()
    }

    /// Every unit with its cells: the rows, the columns, the boxes or regions, and then any that
    /// other rules add.
    pub fn units(&self) -> Vec<(Unit, Vec<usize>)> {
        let shape = self.shape();
        match &self.rulebook {
            Some(book) => book.units.clone(),
            None => shape.units().map(|unit| (unit, shape.cells_of(unit).collect())).collect(),
        }
    }

    /// The number of a cell's box, or in a jigsaw of its region, if it has one. Thick borders
    /// run where this changes.
    pub fn region(&self, cell: usize) -> Option<usize> {
        match (&self.rulebook, self.shape().units_of(cell)) {
            (Some(book), _) => book.regions[cell].map(usize::from),
            (None, [.., Unit::Box(number)]) => Some(number),
            (None, _) => None,
        }
    }

    /// All that its rules ask beyond its units.
    pub fn constraints(&self) -> &[Constraint] {
        self.rulebook.as_ref().map_or(&[], |book| &book.constraints)
    }

    /// Fails if its matrix may have more than `limit` nodes. It builds nothing.
    pub fn check_matrix_size(&self, limit: usize) -> Result<(), MatrixTooLarge> {
        let classic = 4 * self.shape().cell_count() * (self.shape().size() + 1);
        let nodes = self.rulebook.as_ref().map_or(classic, |book| book.nodes);
        if nodes > limit { Err(MatrixTooLarge { nodes, limit }) } else { Ok(()) }
    }

    /// Every repeat that a grid of its shape has in one of its units.
    pub fn repeats(&self, grid: &Grid) -> Vec<Repeat> {
        let Some(book) = &self.rulebook else { return grid.repeats() };
        let units = book.units.iter();
        units.flat_map(|(unit, cells)| grid.repeats_in(*unit, cells.iter().copied())).collect()
    }

    /// The values that a cell's own clue and pencil marks allow.
    #[inline]
    pub(crate) fn allowed(&self, cell: usize) -> Candidates {
        let marks = self.marks(cell);
        self.clues.get(cell).map_or(marks, |clue| marks & Candidates::only(clue))
    }
}
