//! What the text above an entry says about it.

use quadrille_sudoku::{Rule, Shape, Symbols};

use crate::fault::Fault;
use crate::heading::Columns;
use crate::passage::Token;
use crate::remark::Remark;

/// The most remarks that are kept. One is enough to withhold a verdict.
const MAX_REMARKS: usize = 200;

/// The declarations in force.
///
/// A declaration holds for every puzzle below it that has its size. The exception is what the
/// writers put above a single grid, which must not reach the next: a box shape together with
/// symbols, or a box shape above a sized grid, which reaches only sized grids that need one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Declarations {
    pub shape: Option<Shape>,
    pub symbols: Option<Symbols>,
    /// The names after `# rules:`.
    pub rules: Option<Token>,
    /// The rules that a JSON object lists, and where.
    pub listed: Vec<(Rule, Token)>,
    /// What is wrong with one of those.
    pub rule_fault: Option<Box<Fault>>,
    /// What may bear on the rules, and was not read as one.
    pub remarks: Vec<Remark>,
    /// What is wrong with a declaration of the box shape, or of the symbols.
    pub shape_fault: Option<Box<Fault>>,
    pub symbols_fault: Option<Box<Fault>>,
    /// Whether the box shape stood above a sized grid.
    pub is_for_sized: bool,
    /// The numbers on lines of their own since the last entry.
    pub numbers: Vec<usize>,
    /// The last header of a table of puzzles.
    pub columns: Columns,
    /// The parameters in a file that Solo saved.
    pub solo: Option<Token>,
    /// Whether an entry has come since the box shape or the symbols were declared.
    pub is_inherited: bool,
    /// A box shape that was declared for one earlier puzzle alone, and no longer holds.
    pub lapsed: Option<Shape>,
}

impl Declarations {
    /// Takes in a declaration. The first after an entry ends what that entry inherited.
    pub(crate) fn declare(&mut self, shape: Option<Shape>, symbols: Option<Symbols>) {
        if std::mem::take(&mut self.is_inherited) {
            let size = shape.map(Shape::size).or(symbols.as_ref().map(Symbols::size));
            self.shape.take_if(|old| Some(old.size()) != size);
            self.symbols.take_if(|old| Some(old.size()) != size);
        }
        if shape.is_some() {
            (self.shape, self.shape_fault, self.is_for_sized) = (shape, None, false);
        }
        self.symbols_fault.take_if(|_| symbols.is_some());
        self.symbols = symbols.or(self.symbols.take());
        self.lapsed = None;
    }

    pub(crate) fn remark(&mut self, remarks: impl IntoIterator<Item = Remark>) {
        let room = MAX_REMARKS.saturating_sub(self.remarks.len());
        self.remarks.extend(remarks.into_iter().take(room));
    }

    /// Whether nothing is in force that bears on the rules of a puzzle, or keeps it from being read.
    pub(crate) fn leaves_rules_alone(&self) -> bool {
        self.rules.is_none()
            && self.listed.is_empty()
            && self.rule_fault.is_none()
            && self.remarks.is_empty()
            && self.shape_fault.is_none()
            && self.symbols_fault.is_none()
    }

    /// Whether nothing is declared that holds for more than one entry.
    pub(crate) fn is_empty(&self) -> bool {
        self.leaves_rules_alone()
            && self.shape.is_none()
            && self.symbols.is_none()
            && self.solo.is_none()
    }

    /// Moves on past an entry.
    pub(crate) fn pass_entry(&mut self, is_one_line: bool) {
        if self.shape.is_some() && self.symbols.is_some() && !is_one_line && !self.is_inherited {
            (self.lapsed, self.symbols) = (self.shape.take(), None);
        }
        self.numbers.clear();
        self.is_inherited = true;
    }

    /// The declared box shape, unless it was inherited from a puzzle of another size.
    pub(crate) fn shape_for(&self, size: usize) -> Option<Shape> {
        let header = match self.numbers[..] {
            [.., height, width] => Shape::new(height, width).ok(),
            _ => None,
        };
        let declared = self.shape.filter(|shape| !self.is_inherited || shape.size() == size);
        let fresh = declared.filter(|_| !self.is_inherited);
        fresh.or(header.filter(|shape| shape.size() == size)).or(declared)
    }

    /// The declared symbols, likewise.
    pub(crate) fn symbols_for(&self, size: usize) -> Option<&Symbols> {
        self.symbols.as_ref().filter(|symbols| !self.is_inherited || symbols.size() == size)
    }
}
