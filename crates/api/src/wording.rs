//! Cells, faults and rules, in words and as JSON.

use quadrille_sudoku::explain::Breach;
use quadrille_sudoku::words::joined;
use quadrille_sudoku::{Placement, Puzzle, Repeat, Rule};
use serde::Serialize;

/// The names of the kinds of rule that a puzzle has, each once.
pub fn rule_kinds(puzzle: &Puzzle) -> Vec<&'static str> {
    let mut kinds = Vec::new();
    for name in puzzle.rules().iter().map(Rule::name) {
        if !kinds.contains(&name) {
            kinds.push(name);
        }
    }
    kinds
}

pub(crate) fn cell_names(puzzle: &Puzzle, cells: &[usize]) -> Vec<String> {
    cells.iter().map(|&cell| puzzle.shape().cell_name(cell)).collect()
}

/// A symbol in a cell.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Placed {
    pub cell: String,
    pub symbol: String,
}

impl Placed {
    pub(crate) fn new(puzzle: &Puzzle, Placement { cell, value }: Placement) -> Self {
        Self { cell: puzzle.shape().cell_name(cell), symbol: puzzle.symbols().name(value).into() }
    }
}

/// A symbol that stands twice in a unit.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Repeated {
    unit: String,
    symbol: String,
    cells: Vec<String>,
}

impl Repeated {
    pub(crate) fn new(puzzle: &Puzzle, repeat: &Repeat) -> Self {
        let (unit, symbol) = (repeat.unit.to_string(), puzzle.symbols().name(repeat.value).into());
        Self { unit, symbol, cells: cell_names(puzzle, &repeat.cells) }
    }

    /// `row 1 has '4' at r1c1 and r1c2`.
    pub(crate) fn words(&self) -> String {
        format!("{} has '{}' at {}", self.unit, self.symbol, joined(&self.cells, "and"))
    }
}

/// A cage, a line or another rule that is broken.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Broken {
    /// Its place in the record's `rules`, from 0.
    rule: usize,
    text: String,
    cells: Vec<String>,
}

impl Broken {
    pub(crate) fn new(puzzle: &Puzzle, breach: &Breach) -> Self {
        let text = puzzle.rules()[breach.rule].description();
        Self { rule: breach.rule, text, cells: cell_names(puzzle, &breach.cells) }
    }

    /// `the cage of 3 at r1c1 is broken by r1c1 and r1c2`.
    pub(crate) fn words(&self) -> String {
        match &self.cells[..] {
            [] => format!("{} cannot be kept", self.text),
            cells => format!("{} is broken by {}", self.text, joined(cells, "and")),
        }
    }
}
