//! Deductions in plain words.

mod chain;

use quadrille_sudoku::words::joined;
use quadrille_sudoku::{Shape, Symbols, Unit};

use crate::{Deduction, Placement, Reason, Technique};

impl Deduction {
    /// The step in a few plain sentences: why it holds, then what to do. The technique's name is
    /// left to the caller. Symbols appear as they are, so escape the text for its destination.
    ///
    /// # Panics
    /// May panic if the shape and the symbols are not those of the step's puzzle.
    pub fn explain(&self, shape: Shape, symbols: &Symbols) -> String {
        let words = Words { shape, symbols, step: self };
        format!("{} {}", words.reason(&self.reason), words.action())
    }
}

struct Words<'a> {
    shape: Shape,
    symbols: &'a Symbols,
    step: &'a Deduction,
}

impl Words<'_> {
    fn action(&self) -> String {
        if let Some(Placement { cell, value }) = self.step.placement {
            return format!("Put {} in {}.", self.symbol(value), self.cell(cell));
        }
        // Values that leave the same cells are named together.
        let mut groups: Vec<(Vec<u8>, Vec<usize>)> = Vec::new();
        for value in 1..=self.shape.size() as u8 {
            let leaving = self.step.eliminations.iter().filter(|each| each.value == value);
            let cells: Vec<_> = leaving.map(|each| each.cell).collect();
            match groups.iter_mut().find(|(_, same)| *same == cells) {
                Some((values, _)) => values.push(value),
                None if cells.is_empty() => {}
                None => groups.push((vec![value], cells)),
            }
        }
        let parts = groups.into_iter().map(|(values, cells)| {
            format!("{} from {}", self.values(values, "and"), self.cells(&cells, "and"))
        });
        format!("Remove {}.", parts.collect::<Vec<_>>().join("; "))
    }

    fn reason(&self, reason: &Reason) -> String {
        let (cell, value) = match self.step.placement {
            Some(placed) => (self.cell(placed.cell), self.symbol(placed.value)),
            None => Default::default(),
        };
        match reason {
            Reason::LastCell(unit) => {
                format!("The last blank in {unit} is {cell}, and only {value} is missing.")
            }
            Reason::OnlyPlace(unit) => format!("The only place for {value} in {unit} is {cell}."),
            Reason::OnlyValue => format!("Every symbol but {value} is ruled out in {cell}."),
            Reason::Direct { first, unit } => {
                format!("{} That leaves one place for {value} in {unit}.", self.reason(first))
            }
            Reason::Confined { value, bases, covers, cells } => {
                let (value, base, cover) = (self.symbol(*value), units(bases), units(covers));
                if bases.len() == 1 {
                    let cells = self.cells(cells, "and");
                    format!(
                        "The only places for {value} in {base} are {cells}, so it goes nowhere \
                         else in {cover}."
                    )
                } else {
                    let kind = if matches!(bases[0], Unit::Row(_)) { "row" } else { "column" };
                    format!(
                        "All the places for {value} in {base} lie in {cover}. Those {kind}s \
                         need one each, which leaves no {value} for the rest of {cover}."
                    )
                }
            }
            Reason::Subset { unit, cells, values, hidden } => {
                let (cells, values) = (self.cells(cells, "and"), self.values(values.iter(), "and"));
                if *hidden {
                    format!(
                        "The only places for {values} in {unit} are {cells}, so those cells hold nothing else."
                    )
                } else {
                    format!(
                        "Between them, {cells} can hold only {values}, so those symbols go nowhere else in {unit}."
                    )
                }
            }
            Reason::Wing { pivot, pincers, value } => self.wing(*pivot, *pincers, *value),
            Reason::Deadly { cells, guards, partners, locked } => {
                self.deadly(cells, guards) + &self.escape(guards, partners, *locked)
            }
            Reason::Chain { nodes, strong, closed } => self.chain(nodes, strong, *closed),
            Reason::Aligned { cells, excluders } => self.aligned(cells, excluders),
            Reason::Forcing { cases, branches } => self.forcing(*cases, branches),
            Reason::Rule { rule, cells } => {
                let rule = rule.description();
                format!(
                    "Some candidates of {} leave no way to keep {rule}.",
                    self.cells(cells, "and")
                )
            }
            Reason::UnitNeeds { unit, value, cells } => {
                self.needs(&unit.to_string(), *value, cells)
            }
            Reason::RuleNeeds { rule, value, cells } => {
                self.needs(&rule.description(), *value, cells)
            }
            Reason::Leftover { units: block, cells, sum, outside } => {
                let size = self.shape.size();
                let (whole, block) = ((block.len() * size * (size + 1) / 2) as i64, units(block));
                let (which, caged) = if *outside {
                    ("that reach in", whole + sum)
                } else {
                    ("wholly inside", whole - sum)
                };
                format!(
                    "The values in {block} sum to {whole}, and the cages {which} sum to {caged}, which leaves {sum} for {}.",
                    self.cells(cells, "and")
                )
            }
        }
    }

    fn needs(&self, what: &str, value: u8, cells: &[usize]) -> String {
        let (value, cells) = (self.symbol(value), self.cells(cells, "or"));
        format!(
            "There must be a {value} in {what}, at {cells}, so there is none in a cell that must differ from each of those."
        )
    }

    fn wing(&self, pivot: usize, [a, b]: [Placement; 2], value: u8) -> String {
        let (x, y, z) = (self.symbol(a.value), self.symbol(b.value), self.symbol(value));
        let (pivot, a, b) = (self.cell(pivot), self.cell(a.cell), self.cell(b.cell));
        let cases = format!("If {pivot} is {x}, then {a} is {z}; if it is {y}, then {b} is {z}");
        if self.step.technique == Technique::XyWing {
            format!(
                "{cases}. It has no other candidate, so a cell that sees both {a} and {b} is not {z}."
            )
        } else {
            format!(
                "{cases}; otherwise it is {z} itself. So a cell that sees all three is not {z}."
            )
        }
    }

    fn deadly(&self, cells: &[usize], guards: &[Placement]) -> String {
        let danger = if self.step.technique == Technique::Bug {
            "If every blank cell were left with two candidates, each twice in its units, there \
             would be two solutions or none"
                .to_owned()
        } else {
            let cells = self.cells(cells, "and");
            format!(
                "If {cells} held only the two symbols that they share, swapping those would give a second solution"
            )
        };
        let cases = guards.chunk_by(|a, b| a.cell == b.cell).map(|same| {
            let values = self.values(same.iter().map(|guard| guard.value), "or");
            format!("{} is {values}", self.cell(same[0].cell))
        });
        format!("{danger}. The puzzle has one, so {}.", cases.collect::<Vec<_>>().join(", or "))
    }

    fn escape(
        &self,
        guards: &[Placement],
        partners: &[usize],
        locked: Option<(Unit, u8)>,
    ) -> String {
        if let Some((unit, value)) = locked {
            let value = self.symbol(value);
            format!(" The other of those two cells is {value}, which has no other place in {unit}.")
        } else if !partners.is_empty() {
            let subset = ["pair", "triple", "quad"].get(partners.len() - 1).unwrap_or(&"subset");
            format!(" Whichever it is makes a naked {subset} with {}.", self.cells(partners, "and"))
        } else if guards.iter().any(|guard| guard.cell != guards[0].cell) {
            format!(" A cell that sees each of those is not {}.", self.symbol(guards[0].value))
        } else {
            String::new()
        }
    }

    fn aligned(&self, cells: &[usize], excluders: &[usize]) -> String {
        let lost = self.step.eliminations.iter().map(|each| each.value);
        format!(
            "If {} were {}, each way to fill {} would repeat a symbol in a unit, or leave no \
             candidate for {}.",
            self.cell(cells[0]),
            self.values(lost, "or"),
            self.cells(&cells[1..], "and"),
            self.cells(excluders, "or"),
        )
    }

    fn symbol(&self, value: u8) -> &str {
        self.symbols.name(value)
    }

    fn cell(&self, cell: usize) -> String {
        self.shape.cell_name(cell).to_string()
    }

    fn cells(&self, cells: &[usize], joint: &str) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), joint)
    }

    fn values(&self, values: impl IntoIterator<Item = u8>, joint: &str) -> String {
        list(values.into_iter().map(|value| self.symbol(value).to_owned()), joint)
    }
}

/// "row 1", or "rows 1, 4 and 7".
fn units(units: &[Unit]) -> String {
    let names: Vec<_> = units.iter().map(Unit::to_string).collect();
    let parts = || names.iter().filter_map(|name| name.split_once(' '));
    match parts().next() {
        Some((kind, _)) if units.len() > 1 => {
            format!("{kind}s {}", list(parts().map(|(_, number)| number.to_owned()), "and"))
        }
        _ => names.concat(),
    }
}

fn list(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    joined(&items.collect::<Vec<_>>(), conjunction)
}
