//! The rules that one item gives.

use std::str::FromStr;

use percent_encoding::percent_decode_str;
use quadrille_sudoku::{Cell, Direction, Label, Relation, Rule, Shape};

use super::{Item, Offset, bits};
use crate::fault::{Problem, Result};
use crate::iss::{self, are_neighbours};
use crate::text::shortened;

/// An item on its grid.
struct Placed<'a> {
    item: &'a Item,
    shape: Shape,
    offset: Offset,
}

pub(super) fn rules(item: &Item, shape: Shape, offset: Offset) -> Result<Vec<Rule>> {
    Placed { item, shape, offset }.rules()
}

/// The cells of an item such as `.~R1C1_5~R1C2_3_4`, each with the values that it may hold.
pub(super) fn givens(item: &Item, shape: Shape, offset: Offset) -> Result<Vec<(Cell, Vec<u8>)>> {
    let placed = Placed { item, shape, offset };
    let given = |argument: &String| {
        let (cell, values) = argument.split_once('_').unwrap_or((argument, ""));
        Ok((placed.cell(cell)?, placed.values(values.split('_'))?))
    };
    item.arguments.iter().map(given).collect()
}

impl Placed<'_> {
    fn rules(&self) -> Result<Vec<Rule>> {
        use Rule::*;
        let (item, label) = (self.item, Label::default());
        let rule = match &*item.name {
            "Windoku" => Windoku,
            "DisjointSets" => DisjointGroups,
            "AntiKnight" => AntiKnight,
            "AntiKing" => AntiKing,
            "AntiConsecutive" => NonConsecutive,
            "StrictKropki" => return Ok(vec![NonConsecutive, NegativeRatio]),
            "StrictXV" => NegativeXv,
            "GlobalEntropy" => GlobalEntropy { groups: Vec::new() },
            "GlobalMod" => GlobalModular,
            "Diagonal" if self.number::<i8>(0)? > 0 => RisingDiagonal,
            "Diagonal" => FallingDiagonal,
            // It only guides that program's search.
            "SearchPriority" => return Ok(Vec::new()),

            "Thermo" => Thermometer { line: self.cells(0)? },
            "Whisper" if iss::cell(item.argument(0)).is_some() => {
                Whispers { line: self.cells(0)?, difference: 5 }
            }
            "Whisper" => Whispers { difference: self.number(0)?, line: self.cells(1)? },
            "Renban" => Renban { line: self.cells(0)? },
            "Modular" => ModularLine { modulus: self.number(0)?, line: self.cells(1)? },
            "Entropic" => EntropicLine { line: self.cells(0)?, groups: Vec::new() },
            "RegionSumLine" => RegionSumLine { line: self.open(self.cells(0)?)? },
            "Between" => BetweenLine { line: self.cells(0)? },
            "Lockout" => Lockout { difference: self.number(0)?, line: self.cells(1)? },
            "Palindrome" => Palindrome { line: self.cells(0)? },
            "Zipper" => Zipper { line: self.cells(0)? },
            "DoubleArrow" => DoubleArrow { line: self.cells(0)? },
            "SumLine" => SumLine { sum: self.number(0)?, line: self.sum_line()? },
            "Arrow" => self.arrow(1, self.cells(0)?)?,
            "PillArrow" => self.arrow(self.number(0)?, self.cells(1)?)?,

            "AllDifferent" => ExtraRegion { cells: self.cells(0)? },
            "Cage" => self.cage()?,
            "Sum" => self.sum()?,
            "EqualSum" => {
                let lists = item.arguments.split(|it| it == "-").map(|list| self.named(list));
                EqualSums { lists: lists.collect::<Result<_>>()?, label }
            }
            "SameValues" => {
                let (count, cells) = (self.number::<usize>(0)?, self.cells(1)?);
                if cells.is_empty() || !cells.len().is_multiple_of(count) {
                    return Err(item.expected("cells that divide into so many equal sets"));
                }
                SameValues { lists: cells.chunks(cells.len() / count).map(Vec::from).collect() }
            }
            "ContainExact" => {
                let counts = counted(self.values(item.argument(0).split('_'))?);
                LookAndSay { cells: self.cells(1)?, counts }
            }
            "ContainAtLeast" => return self.at_least(),
            "LookAndSay" => {
                let counts = crate::parse::look_and_say(item.argument(0));
                let counts = counts.ok_or_else(|| item.expected("pairs of a count and a digit"))?;
                LookAndSay { cells: self.cells(1)?, counts }
            }
            "Quad" => {
                let corner = self.cell(item.argument(0))?;
                let around = |(down, right)| Cell::new(corner.row + down, corner.column + right);
                let values = self.values(item.arguments[1..].iter().map(String::as_str))?;
                Quadruple { cells: [(0, 0), (0, 1), (1, 0), (1, 1)].map(around).into(), values }
            }

            "WhiteDot" => return self.neighbours(|cells| Difference { cells, difference: 1 }),
            "BlackDot" => return self.neighbours(|cells| Ratio { cells, ratio: 2 }),
            "X" => return self.neighbours(|cells| Xv { cells, sum: 10 }),
            "V" => return self.neighbours(|cells| Xv { cells, sum: 5 }),
            "GreaterThan" => return self.neighbours(|cells| GreaterThan { cells }),
            "Indexing" => {
                let rule = match item.argument(0) {
                    "R" => |cell| RowIndexer { cell },
                    "C" => |cell| ColumnIndexer { cell },
                    _ => return Err(item.expected("R or C")),
                };
                return Ok(self.cells(1)?.into_iter().map(rule).collect());
            }
            "Given" => {
                let table = |(cell, values): (Cell, Vec<u8>)| Table {
                    cells: vec![cell],
                    allowed: values.into_iter().map(|value| vec![value]).collect(),
                    label: Label::default(),
                };
                return Ok(givens(item, self.shape, self.offset)?.into_iter().map(table).collect());
            }

            "LittleKiller" => {
                let first = self.cell(item.argument(1))?;
                let direction = iss::diagonal_from(first, self.shape.size());
                let direction =
                    direction.ok_or_else(|| item.expected("the start of a diagonal"))?;
                LittleKiller { first, direction, sum: self.number(0)? }
            }
            "Sandwich" => {
                let [(first, direction), _] = self.sides(item.argument(1))?;
                Sandwich { first, direction, sum: self.number(0)? }
            }
            "XSum" => return self.beside(|first, direction, sum| XSum { first, direction, sum }),
            "Skyscraper" => {
                return self.beside(|first, direction, count| Skyscraper {
                    first,
                    direction,
                    count,
                });
            }
            "NumberedRoom" => {
                return self.beside(|first, direction, value| NumberedRoom {
                    first,
                    direction,
                    value,
                });
            }

            "Pair" | "PairX" | "Binary" | "BinaryX" => return self.pairs(),
            "Regex" => {
                let pattern = bits::pattern(item.argument(0));
                let pattern = pattern.ok_or_else(|| item.expected("a pattern in base 64"))?;
                return self.lists(|line, label| Regex { line, pattern: pattern.clone(), label });
            }
            "NFA" => return self.automata(),
            name => return Err(item.place.fault(Problem::UnknownRule(shortened(name, 40)))),
        };
        Ok(vec![rule])
    }

    fn number<T: FromStr>(&self, at: usize) -> Result<T> {
        self.item.argument(at).parse().map_err(|_| self.item.expected("a whole number in range"))
    }

    fn values<'t>(&self, texts: impl Iterator<Item = &'t str>) -> Result<Vec<u8>> {
        let is_value = |&value: &u8| (1..=self.shape.size()).contains(&value.into());
        let values: Option<_> = texts.map(|text| text.parse().ok().filter(is_value)).collect();
        values.ok_or_else(|| self.item.expected("values from 1 to the size of the grid"))
    }

    fn cell(&self, name: &str) -> Result<Cell> {
        let cell = iss::cell(name).and_then(|cell| cell.moved(self.shape, self.offset));
        cell.ok_or_else(|| self.item.expected("cells of the grid, such as R1C2"))
    }

    fn named(&self, names: &[String]) -> Result<Vec<Cell>> {
        names.iter().map(|name| self.cell(name)).collect()
    }

    /// The cells that follow so many other arguments.
    fn cells(&self, from: usize) -> Result<Vec<Cell>> {
        self.named(self.item.arguments.get(from..).unwrap_or_default())
    }

    /// Refuses a line that we would take for a loop, and that notation would not.
    fn open(&self, line: Vec<Cell>) -> Result<Vec<Cell>> {
        if line.len() > 1 && line.first() == line.last() {
            return Err(self.item.expected("a line that does not end at its first cell"));
        }
        Ok(line)
    }

    fn sum_line(&self) -> Result<Vec<Cell>> {
        match &self.item.arguments[..] {
            [_, names @ .., last] if last == "LOOP" && !names.is_empty() => {
                self.named(&[names, &names[..1]].concat())
            }
            _ => self.open(self.cells(1)?),
        }
    }

    fn arrow(&self, digits: usize, cells: Vec<Cell>) -> Result<Rule> {
        if !(1..cells.len()).contains(&digits) {
            return Err(self.item.expected("a bulb, and a cell after it"));
        }
        let mut bulb = cells[..digits].to_vec();
        bulb.sort_unstable();
        Ok(Rule::Arrow { bulb, line: cells[digits - 1..].to_vec() })
    }

    /// A cell that is listed twice counts twice in the sum.
    fn cage(&self) -> Result<Rule> {
        let (sum, cells) = (self.number::<u16>(0)?, self.cells(1)?);
        let mut distinct = cells.clone();
        distinct.sort_unstable();
        distinct.dedup();
        if distinct.len() == cells.len() {
            return Ok(Rule::Cage { cells, sum: (sum > 0).then_some(sum.into()) });
        }
        let mut rules = vec![Rule::Cage { cells: distinct, sum: None }];
        if sum > 0 {
            rules.push(self.sum()?);
        }
        Ok(Rule::AllOf { rules, label: Label::default() })
    }

    /// The first argument is the sum, and then perhaps `_=` and a weight for each cell.
    fn sum(&self) -> Result<Rule> {
        let text = self.item.argument(0).replacen("_=_", "_", 1);
        let numbers: Option<Vec<i32>> = text.split('_').map(|it| it.parse().ok()).collect();
        let is_sound = text.contains('_') == self.item.argument(0).contains("_=_");
        let mut weights = numbers
            .filter(|_| is_sound)
            .ok_or_else(|| self.item.expected("a sum, and perhaps _=_ and weights"))?;
        let (sum, label) = (weights.remove(0), Label::default());
        Ok(Rule::Sum { cells: self.cells(1)?, weights, relation: Relation::Equal, sum, label })
    }

    /// One pattern for each value, which must match it so many times.
    fn at_least(&self) -> Result<Vec<Rule>> {
        let line = self.cells(1)?;
        let rule = |[count, value]: [u8; 2]| {
            let pattern = format!("(.*{}){{{count}}}.*", iss::line_name(usize::from(value) - 1));
            Rule::Regex { line: line.clone(), pattern, label: Label::default() }
        };
        let counts = counted(self.values(self.item.argument(0).split('_'))?);
        Ok(vec![Rule::AllOf {
            rules: counts.into_iter().map(rule).collect(),
            label: Label::default(),
        }])
    }

    /// A rule for each cell and every later one that shares an edge with it.
    fn neighbours(&self, rule: fn([Cell; 2]) -> Rule) -> Result<Vec<Rule>> {
        let (cells, mut rules) = (self.cells(0)?, Vec::new());
        if cells.len() <= self.shape.cell_count() {
            for (at, &cell) in cells.iter().enumerate() {
                let pairs = cells[at + 1..].iter().map(|&later| [cell, later]);
                rules.extend(pairs.filter(|&pair| are_neighbours(pair)).map(rule));
            }
        }
        if rules.is_empty() {
            Err(self.item.expected("cells that share an edge"))
        } else {
            Ok(rules)
        }
    }

    /// The two ends of a row or column such as `R3`, each with the way into the grid.
    fn sides(&self, name: &str) -> Result<[(Cell, Direction); 2]> {
        let last = self.shape.size() - 1;
        let line = match name.as_bytes() {
            &[kind, digit] if self.offset == (0, 0) => iss::line_number(digit).map(|at| (kind, at)),
            _ => None,
        };
        match line {
            Some((b'R' | b'r', row)) => {
                Ok([(Cell::new(row, 0), Direction::Right), (Cell::new(row, last), Direction::Left)])
            }
            Some((b'C' | b'c', column)) => Ok([
                (Cell::new(0, column), Direction::Down),
                (Cell::new(last, column), Direction::Up),
            ]),
            _ => Err(self.item.expected("a row or a column, such as R3")),
        }
    }

    /// A row or column, and a clue for either end of it.
    fn beside<T: FromStr>(&self, rule: fn(Cell, Direction, T) -> Rule) -> Result<Vec<Rule>> {
        let sides = (1..).zip(self.sides(self.item.argument(0))?);
        let clued = sides.filter(|&(at, _)| !self.item.argument(at).is_empty());
        clued.map(|(at, (first, direction))| Ok(rule(first, direction, self.number(at)?))).collect()
    }

    /// A rule for each list of cells. An empty argument ends a list, and so does `_` and a name,
    /// which holds for those that follow.
    fn lists(&self, rule: impl Fn(Vec<Cell>, Label) -> Rule) -> Result<Vec<Rule>> {
        let (mut rules, mut label) = (Vec::new(), Label::default());
        let is_cell = |argument: &String| !argument.is_empty() && !argument.starts_with('_');
        let arguments = self.item.arguments.get(1..).unwrap_or_default();
        for run in arguments.chunk_by(|a, b| is_cell(a) && is_cell(b)) {
            if is_cell(&run[0]) {
                rules.push(rule(self.named(run)?, label.clone()));
            } else if let Some(name) = run[0].strip_prefix('_') {
                let name = percent_decode_str(name).decode_utf8_lossy();
                label.name = (!name.is_empty()).then(|| name.into());
            }
        }
        if rules.is_empty() { Err(self.item.expected("a list of cells")) } else { Ok(rules) }
    }

    fn pairs(&self) -> Result<Vec<Rule>> {
        let (name, mut table) = (&self.item.name, self.item.argument(0).to_owned());
        if name.starts_with("Binary") {
            // The older form has the last two digits the other way round.
            table = table.replace('-', "+").replace('_', "-").replace('+', "_");
        }
        let allowed = bits::pairs(&table, self.shape.size());
        let allowed =
            allowed.ok_or_else(|| self.item.expected("a table of pairs for this grid"))?;
        self.lists(|cells, label| match name.ends_with('X') {
            true => Rule::AllPairs { cells, allowed: allowed.clone(), label },
            false => Rule::Pairs { line: cells, allowed: allowed.clone(), label },
        })
    }

    fn automata(&self) -> Result<Vec<Rule>> {
        if self.item.arguments.iter().skip(1).any(|argument| argument == "-") {
            return Err(self.item.place.fault(Problem::UnknownRule("NFA in segments".into())));
        }
        let automaton = bits::automaton(self.item.argument(0));
        let bits::Automaton { start, mut transitions, accept } =
            automaton.ok_or_else(|| self.item.expected("an automaton in base 64"))?;
        transitions.retain(|&(_, value, _)| usize::from(value) <= self.shape.size());
        self.lists(|line, label| Rule::Nfa {
            line,
            start: start.clone(),
            transitions: transitions.clone(),
            accept: accept.clone(),
            label,
        })
    }
}

/// How often each value is listed, as pairs of a count and the value.
fn counted(mut values: Vec<u8>) -> Vec<[u8; 2]> {
    values.sort_unstable();
    let count = |run: &[u8]| [run.len().try_into().unwrap_or(u8::MAX), run[0]];
    values.chunk_by(|a, b| a == b).map(count).collect()
}
