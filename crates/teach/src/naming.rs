//! The names and meanings of a Sudoku's items and options.
//!
//! Those of a variant rule start with its kind and its number among the rules, such as `cage3`,
//! and go on with its part, such as `thermometer2.1`, if it has several.

use quadrille_sudoku::words::joined;
use quadrille_sudoku::{Choice, Claim, Fact, Item, Placement, Puzzle, Rule, Unit};

/// An item or an option in words.
pub(crate) struct Name {
    /// One word.
    pub(crate) short: String,
    pub(crate) meaning: String,
    /// The cells that it speaks of.
    pub(crate) cells: Vec<usize>,
}

pub(crate) struct Namer<'a> {
    puzzle: &'a Puzzle,
    units: Vec<(Unit, Vec<usize>)>,
    /// How the names of each constraint's items and options begin.
    prefixes: Vec<String>,
}

impl<'a> Namer<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle) -> Self {
        let mut prefixes = Vec::new();
        for parts in puzzle.constraints().chunk_by(|a, b| a.rule() == b.rule()) {
            let rule = format!("{}{}", puzzle.rules()[parts[0].rule()].name(), parts[0].rule() + 1);
            match parts.len() {
                1 => prefixes.push(rule),
                count => prefixes.extend((1..=count).map(|part| format!("{rule}.{part}"))),
            }
        }
        Self { puzzle, units: puzzle.units(), prefixes }
    }

    pub(crate) fn item(&self, item: Item) -> Name {
        match item {
            Item::Cell(cell) => {
                let short = self.cell(cell);
                Name { meaning: format!("cell {short} is filled"), short, cells: vec![cell] }
            }
            Item::Unit(unit, value) => {
                let symbol = self.symbol(value);
                let cells = self.units.iter().find(|(known, _)| *known == unit);
                let cells = cells.map(|(_, cells)| cells.clone()).unwrap_or_default();
                Name {
                    short: format!("{}#{symbol}", abbreviate(unit)),
                    meaning: format!("{unit} has its {symbol}"),
                    cells,
                }
            }
            Item::Once { constraint, value } => {
                let ((prefix, rule, cells), symbol) = (self.part(constraint), self.symbol(value));
                let names: Vec<_> = cells.iter().map(|&cell| self.cell(cell)).collect();
                let meaning = match &names[..] {
                    [_] => format!("{rule} has no second {symbol}"),
                    [a, b] => format!("{a} and {b} are not both {symbol}, because of {rule}"),
                    _ => format!(
                        "no two of {} are {symbol}, because of {rule}",
                        joined(&names, "and")
                    ),
                };
                Name { short: format!("{prefix}#{symbol}"), meaning, cells }
            }
            Item::Clash { constraint, value } => {
                let ((prefix, rule, cells), symbol) = (self.part(constraint), self.symbol(value));
                let (first, second) = (self.cell(cells[0]), self.cell(cells[1]));
                let meaning =
                    format!("if {first} is {symbol}, then {second} is a symbol that {rule} allows");
                Name { short: format!("{prefix}#{symbol}"), meaning, cells }
            }
            Item::Made(claim) if matches!(claim.fact, Fact::State(_)) => {
                self.claim(claim, "+", |says, rule| {
                    format!("\"{says}\" is either reached or ruled out, in {rule}")
                })
            }
            Item::Made(claim) => self.claim(claim, "+", |says, rule| {
                format!("\"{says}\" is either written in the grid or ruled out for {rule}")
            }),
            Item::Used(claim) => self.claim(claim, "?", |says, rule| {
                format!("\"{says}\" is either used to fill {rule} or ruled out")
            }),
            _ => unreachable!("every kind of item has a name"),
        }
    }

    /// Names an option, which covers these items.
    pub(crate) fn option(&self, choice: Choice, items: impl Iterator<Item = Item>) -> Name {
        match choice {
            Choice::Place(Placement { cell, value }) => {
                let short = format!("{}={}", self.cell(cell), self.symbol(value));
                Name { short, meaning: String::new(), cells: vec![cell] }
            }
            Choice::Deny(claim) => {
                self.claim(claim, "!", |says, rule| format!("\"{says}\" is ruled out for {rule}"))
            }
            Choice::Follow(constraint) => {
                let mut claims = Vec::new();
                for item in items {
                    if let Item::Made(claim) | Item::Used(claim) = item {
                        claims.push(claim);
                    }
                }
                claims.sort_by_key(|claim| (claim.place, matches!(claim.fact, Fact::State(_))));
                let (short, says): (Vec<_>, Vec<_>) =
                    claims.iter().map(|&claim| self.fact(claim)).unzip();
                let (prefix, rule, cells) = self.part(constraint);
                let meaning = format!("{}, in {rule}", joined(&says, "and"));
                Name { short: format!("{prefix}({})", short.join(",")), meaning, cells }
            }
            _ => unreachable!("every kind of option has a name"),
        }
    }

    fn claim(&self, claim: Claim, sign: &str, meaning: fn(&str, &Rule) -> String) -> Name {
        let ((prefix, rule, cells), (short, says)) =
            (self.part(claim.constraint), self.fact(claim));
        Name {
            short: format!("{prefix}{sign}{short}"),
            meaning: meaning(&says, rule),
            cells: vec![cells[claim.place]],
        }
    }

    /// What a claim says, in one word and as a clause.
    fn fact(&self, Claim { constraint, place, fact, .. }: Claim) -> (String, String) {
        let constraint = &self.puzzle.constraints()[constraint];
        let (cells, cell) = (constraint.cells(), self.cell(constraint.cells()[place]));
        // A line may come back to a cell. Each return adds a prime, so that the names differ.
        let returns = cells[..place].iter().filter(|&&earlier| earlier == cells[place]).count();
        let tag = cell.clone() + &"'".repeat(returns);
        match fact {
            Fact::Value(value) => (
                format!("{tag}={}", self.symbol(value)),
                format!("{cell} is {}", self.symbol(value)),
            ),
            Fact::State(state) => {
                let says = constraint.describe(state).unwrap_or_default();
                (format!("{tag}@{state}"), format!("after {cell} {says}"))
            }
        }
    }

    fn part(&self, constraint: usize) -> (&str, &Rule, Vec<usize>) {
        let part = &self.puzzle.constraints()[constraint];
        (&self.prefixes[constraint], &self.puzzle.rules()[part.rule()], part.cells().to_vec())
    }

    fn cell(&self, cell: usize) -> String {
        self.puzzle.shape().cell_name(cell)
    }

    fn symbol(&self, value: u8) -> &str {
        self.puzzle.symbols().name(value)
    }
}

fn abbreviate(unit: Unit) -> String {
    let (letter, number) = match unit {
        Unit::Row(number) => ('r', number),
        Unit::Column(number) => ('c', number),
        Unit::Box(number) | Unit::Region(number) => ('b', number),
        Unit::FallingDiagonal => ('d', 0),
        Unit::RisingDiagonal => ('d', 1),
        Unit::Window(number) => ('w', number),
        Unit::Group(number) => ('g', number),
        Unit::Extra(number) => ('x', number),
        _ => return unit.to_string().replace(' ', "-"),
    };
    format!("{letter}{}", number + 1)
}
