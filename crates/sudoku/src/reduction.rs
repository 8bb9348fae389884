//! From a puzzle to an exact-cover matrix, and back.
//!
//! An **option** puts a value in a cell. It covers four **items**, one from each family:
//!
//! | Item | Says |
//! |---|---|
//! | cell | this cell has a value |
//! | row, value | this row has that value |
//! | column, value | this column has that value |
//! | box, value | this box has that value |
//!
//! A solved Sudoku says each of these exactly once, so it is an exact cover.
//!
//! A clue is an option that is already chosen: its four items are left out, and so is every
//! option that needs one of them.
//!
//! Variant rules add items and options of their own: see `variant/encode.rs`.

use quadrille_dlx::{ItemId, Matrix, OptionId};

use crate::variant::encode::encode;
use crate::{Candidates, Choice, Grid, Item, Placement, Puzzle, Shape};

/// A puzzle's matrix, and the meaning of its items and options.
///
/// The items are in the order of the four families, and the options in the order of the cells.
/// For the whole matrix, reduce a puzzle without clues.
#[derive(Clone, Debug)]
pub struct Reduction {
    matrix: Matrix,
    clues: Grid,
    /// The cells that no clue has settled. They are the first items.
    blanks: Vec<usize>,
    /// For each unit, the values that no clue has settled. They are the other items.
    missing: Vec<Candidates>,
    /// For each unit and missing value, its item.
    ids: Vec<[ItemId; Shape::MAX_SIZE + 1]>,
    /// Without rules, what each option means.
    placements: Vec<Placement>,
    /// Under rules, what every item and every option means.
    variant: Option<(Vec<Item>, Vec<Choice>)>,
}

impl Reduction {
    /// Reduces a puzzle.
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut reduction = Self {
            matrix: Matrix::default(),
            clues: puzzle.clues().clone(),
            blanks: Vec::new(),
            missing: Vec::new(),
            ids: Vec::new(),
            placements: Vec::new(),
            variant: None,
        };
        reduction.reduce(puzzle);
        reduction
    }

    /// Reduces another puzzle in the same memory.
    pub fn reduce(&mut self, puzzle: &Puzzle) {
        let shape = puzzle.shape();
        let units_of = |cell: usize| shape.units_of(cell).map(|unit| shape.unit_index(unit));
        let possible = |missing: &[Candidates], cell: usize, units: [usize; 3]| {
            units.iter().fold(puzzle.allowed(cell), |values, &unit| values & missing[unit])
        };
        self.clues.clone_from(puzzle.clues());
        self.placements.clear();
        self.variant = puzzle.has_rules().then(|| encode(puzzle, &mut self.matrix));
        if self.variant.is_some() {
            return;
        }

        // Settle the clues. One that clashes is not settled, and so leaves an item that no
        // option covers: the matrix has no solution, just as the puzzle has none.
        self.blanks.clear();
        self.missing.clear();
        self.missing.resize(3 * shape.size(), Candidates::all(shape.size()));
        for cell in 0..shape.cell_count() {
            let units = units_of(cell);
            match puzzle.clues().get(cell) {
                Some(clue) if possible(&self.missing, cell, units).contains(clue) => {
                    units.iter().for_each(|&unit| self.missing[unit].remove(clue));
                }
                _ => self.blanks.push(cell),
            }
        }

        // Number the items that are left.
        let mut items = self.blanks.len();
        self.ids.resize(self.missing.len(), [ItemId::new(0); Shape::MAX_SIZE + 1]);
        for (ids, missing) in self.ids.iter_mut().zip(&self.missing) {
            for (value, id) in (1..).zip(&mut ids[1..=shape.size()]) {
                *id = ItemId::new(items);
                items += usize::from(missing.contains(value));
            }
        }

        // List the options that are left.
        self.matrix.reset(items, 0).expect("a Sudoku's matrix is small");
        for (item, &cell) in self.blanks.iter().enumerate() {
            let units = units_of(cell);
            for value in possible(&self.missing, cell, units).iter() {
                let [row, column, r#box] = units.map(|unit| self.ids[unit][usize::from(value)]);
                let items = [ItemId::new(item), row, column, r#box];
                self.matrix.push(&items).expect("the four items are known and different");
                self.placements.push(Placement { cell, value });
            }
        }
    }

    /// The way back: the clues, with these options written in.
    ///
    /// # Panics
    /// If an option is not in the matrix.
    pub fn grid(&self, options: impl IntoIterator<Item = OptionId>) -> Grid {
        let mut grid = self.clues.clone();
        for option in options {
            if let Choice::Place(Placement { cell, value }) = self.choice(option) {
                grid.set(cell, Some(value));
            }
        }
        grid
    }

    /// The matrix.
    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// What an option means.
    ///
    /// # Panics
    /// If the option is not in the matrix.
    #[inline]
    pub fn choice(&self, option: OptionId) -> Choice {
        match &self.variant {
            Some((_, choices)) => choices[option.index()],
            None => Choice::Place(self.placements[option.index()]),
        }
    }

    /// What each item means, in order.
    pub fn items(&self) -> impl Iterator<Item = Item> {
        let units = self.clues.shape().units().zip(&self.missing);
        let wants =
            units.flat_map(|(unit, values)| values.iter().map(move |v| Item::Unit(unit, v)));
        let classic = self.blanks.iter().map(|&cell| Item::Cell(cell)).chain(wants);
        self.variant
            .as_ref()
            .map_or_else(|| classic.collect(), |(items, _)| items.clone())
            .into_iter()
    }
}
