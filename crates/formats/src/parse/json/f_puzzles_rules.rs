//! The rules of f-puzzles that have cells of their own.

use quadrille_sudoku::{Cell, Direction, Rule, Shape};

use super::value::{Fields, Value, any_of};
use crate::f_puzzles::{DIAGONALS, EXTRA_REGION, OWN_RULES};
use crate::fault::{Problem, Result};
use crate::text::shortened;

pub(super) fn values(list: Value, size: usize) -> Result<Vec<u8>> {
    let value =
        |item: Value| item.number().filter(|&value| (1..=size).contains(&usize::from(value)));
    let values: Option<Vec<u8>> = list.items().into_iter().map(value).collect();
    values.filter(|_| list.is_array()).ok_or_else(|| list.expected("a list of the grid's values"))
}

/// One item in the list under a rule's key.
struct Item<'a> {
    whole: Value<'a>,
    fields: Fields<'a>,
    shape: Shape,
}

/// The rules that one item under a key gives.
pub(super) fn rules(key: &str, item: Value, shape: Shape) -> Result<Vec<Rule>> {
    Item { whole: item, fields: item.fields(), shape }.rules(key)
}

impl Item<'_> {
    fn rules(&self, key: &str) -> Result<Vec<Rule>> {
        use Rule::*;
        let one = |rule| Ok(vec![rule]);
        let each_line =
            |rule: &dyn Fn(Vec<Cell>) -> Rule| Ok(self.lines()?.into_iter().map(rule).collect());
        let each_cell = |rule: fn(Cell) -> Rule| Ok(self.cells()?.into_iter().map(rule).collect());
        match key {
            "extraregion" => one(ExtraRegion { cells: self.cells()? }),
            "killercage"
                if self.whole.text.contains(EXTRA_REGION) && self.value::<u32>()?.is_none() =>
            {
                one(ExtraRegion { cells: self.cells()? })
            }
            "killercage" => {
                one(Cage { cells: self.cells()?, sum: self.value()?.filter(|&sum| sum > 0) })
            }
            "difference" => {
                one(Difference { cells: self.pair()?, difference: self.value()?.unwrap_or(1) })
            }
            "ratio" => one(Ratio { cells: self.pair()?, ratio: self.value()?.unwrap_or(2) }),
            "xv" => match any_of(&self.fields, &["value"])
                .map(|value| (value, value.token().text().to_uppercase()))
            {
                Some((_, letter)) if letter == "X" => one(Xv { cells: self.pair()?, sum: 10 }),
                Some((_, letter)) if letter == "V" => one(Xv { cells: self.pair()?, sum: 5 }),
                Some((value, letter)) if !letter.is_empty() => Err(value.expected("X or V")),
                _ => Ok(vec![]),
            },
            "littlekillersum" => {
                self.value()?.map(|sum| self.little_killer(sum)).into_iter().collect()
            }
            "sandwichsum" => {
                self.beside(|first, direction, sum| Sandwich { first, direction, sum })
            }
            "xsum" => self.beside(|first, direction, sum| XSum { first, direction, sum }),
            "skyscraper" => {
                self.beside(|first, direction, count| Skyscraper { first, direction, count })
            }
            "clone" => {
                let copy = cells(self.field("clonecells", "the cells of the copy")?)?;
                one(Clones { cells: self.cells()?, copy })
            }
            "rowindexer" => each_cell(|cell| RowIndexer { cell }),
            "columnindexer" => each_cell(|cell| ColumnIndexer { cell }),
            "boxindexer" => each_cell(|cell| BoxIndexer { cell }),
            "slowthermometer" => each_line(&|line| SlowThermometer { line }),
            "entropicline" => each_line(&|line| EntropicLine { line, groups: Vec::new() }),
            "modularline" => each_line(&|line| ModularLine { line, modulus: 3 }),
            "zipperline" => each_line(&|line| Zipper { line }),
            "nabner" => each_line(&|line| Nabner { line }),
            "doublearrow" => each_line(&|line| DoubleArrow { line }),
            "lockout" => {
                let difference = self.value()?.unwrap_or((self.shape.size() / 2) as u8);
                each_line(&|line| Lockout { line, difference })
            }
            OWN_RULES => one(super::object::rule(self.whole)?),
            "quadruple" => {
                let values =
                    values(self.field("values", "the values in the circle")?, self.shape.size())?;
                Ok(if values.is_empty() {
                    vec![]
                } else {
                    vec![Quadruple { cells: self.cells()?, values }]
                })
            }
            "odd" => one(Odd { cell: self.cell()? }),
            "even" => one(Even { cell: self.cell()? }),
            "maximum" => one(Maximum { cell: self.cell()? }),
            "minimum" => one(Minimum { cell: self.cell()? }),
            "arrow" => {
                self.cells().and_then(|bulb| each_line(&|line| Arrow { bulb: bulb.clone(), line }))
            }
            "thermometer" => each_line(&|line| Thermometer { line }),
            "palindrome" => each_line(&|line| Palindrome { line }),
            "betweenline" => each_line(&|line| BetweenLine { line }),
            "renban" => each_line(&|line| Renban { line }),
            "regionsumline" => each_line(&|line| RegionSumLine { line }),
            "whispers" => {
                let difference = self.value()?.unwrap_or(self.shape.size().div_ceil(2) as u8);
                each_line(&|line| Whispers { line, difference })
            }
            _ => Err(self.whole.fault(Problem::UnknownRule(shortened(key, 40)))),
        }
    }

    fn field(&self, key: &str, what: &'static str) -> Result<Value<'_>> {
        any_of(&self.fields, &[key]).ok_or_else(|| self.whole.expected(what))
    }

    fn value<T: std::str::FromStr>(&self) -> Result<Option<T>> {
        let value = any_of(&self.fields, &["value"]).filter(|value| value.text != "\"\"");
        value
            .map(|value| value.number().ok_or_else(|| value.expected("a whole number")))
            .transpose()
    }

    fn cell(&self) -> Result<Cell> {
        cell(self.field("cell", "a cell")?)
    }

    fn cells(&self) -> Result<Vec<Cell>> {
        cells(self.field("cells", "a list of cells")?)
    }

    fn pair(&self) -> Result<[Cell; 2]> {
        self.cells()?.try_into().map_err(|_| self.whole.expected("two cells"))
    }

    /// The lines, less any that the editor left with a single cell.
    fn lines(&self) -> Result<Vec<Vec<Cell>>> {
        let lines = Some(self.field("lines", "a list of lines")?).filter(|lines| lines.is_array());
        let lines = lines.ok_or_else(|| self.whole.expected("a list of lines"))?.items();
        let lines: Vec<_> = lines.into_iter().map(cells).collect::<Result<_>>()?;
        Ok(lines
            .into_iter()
            .filter(|line| line.len() > 1 || line.iter().any(|cell| !cell.is_in(self.shape)))
            .collect())
    }

    /// The row and column of a clue in the margin, from 1.
    fn margin(&self) -> Result<(isize, isize)> {
        let value = self.field("cell", "a cell in the margin")?;
        let name = value.token().text().to_uppercase();
        let parts = name.strip_prefix('R').and_then(|rest| rest.split_once('C'));
        let place = parts.and_then(|(row, column)| {
            Some((row.parse::<u8>().ok()?.into(), column.parse::<u8>().ok()?.into()))
        });
        place.ok_or_else(|| value.expected("a cell in the margin, such as R0C1"))
    }

    /// The first cell that a clue in the margin sees.
    fn first(&self, direction: Direction) -> Result<Option<Cell>> {
        let ((row, column), (down, right)) = (self.margin()?, direction.step());
        let is_outside =
            [row, column].iter().any(|&line| line == 0 || line > self.shape.size() as isize);
        Ok(Cell::new(0, 0)
            .moved(self.shape, (row + down - 1, column + right - 1))
            .filter(|_| is_outside))
    }

    /// The rule of a clue beside a row or a column, if it has a number.
    fn beside<T: std::str::FromStr>(
        &self,
        rule: fn(Cell, Direction, T) -> Rule,
    ) -> Result<Vec<Rule>> {
        let Some(number) = self.value()? else { return Ok(Vec::new()) };
        for direction in [Direction::Down, Direction::Right, Direction::Up, Direction::Left] {
            if let Some(first) = self.first(direction)? {
                return Ok(vec![rule(first, direction, number)]);
            }
        }
        Err(self.whole.expected("a cell in the margin, beside a row or a column"))
    }

    fn little_killer(&self, sum: u32) -> Result<Rule> {
        let name = self.field("direction", "a direction")?;
        let direction = DIAGONALS.iter().find(|each| each.0 == name.token().text());
        let (_, direction) = *direction.ok_or_else(|| name.expected("UL, UR, DL or DR"))?;
        let first = self
            .first(direction)?
            .ok_or_else(|| self.whole.expected("a clue in the margin that points into the grid"))?;
        let mut listed = if self.fields.contains_key("cells") { self.cells()? } else { vec![] };
        let mut diagonal: Vec<_> = first.ray(self.shape, direction).collect();
        listed.sort_unstable();
        diagonal.sort_unstable();
        if !listed.is_empty() && listed != diagonal {
            return Err(self
                .whole
                .expected("the cells of the diagonal that the clue points along"));
        }
        Ok(Rule::LittleKiller { first, direction, sum })
    }
}

fn cell(name: Value) -> Result<Cell> {
    name.token().text().parse().map_err(|_| name.expected("a cell of the grid, such as R1C2"))
}

fn cells(list: Value) -> Result<Vec<Cell>> {
    if list.is_array() {
        list.items().into_iter().map(cell).collect()
    } else {
        Err(list.expected("a list of cells"))
    }
}
