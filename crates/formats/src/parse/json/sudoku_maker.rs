//! SudokuMaker's JSON. Each constraint has a number for its `type`, and places are numbered too.
//! Custom JavaScript is never run: like a drawing, it is unread matter.

use std::collections::{BTreeMap, BTreeSet};

use quadrille_sudoku::{Candidates, Cell, Direction, Drawing, Label, Relation, Rule, Shape};

use super::value::{Fields, Value, any_of};
use crate::entry::Note;
use crate::fault::{Problem, Result};
use crate::format::Format;
use crate::parse::draft::Draft;
use crate::parse::{look_and_say, map};
use crate::remark::{self, Remark};
use crate::tags::Key;

const GIVENS: u32 = 0;
const REGIONS: u32 = 1;
const NON_CONSECUTIVE: u32 = 15;
const DIFFERENCE: u32 = 200;
const RATIO: u32 = 201;
const XV: u32 = 202;
const ROWS_AND_COLUMNS: u32 = 2003;
const CODE_AND_DRAWINGS: &[u32] = &[1000, 2000, 2001, 2002];
const FOG: &[u32] = &[4000, 4001];

/// The keys of constraints that are understood. Any other may change what one means.
#[rustfmt::skip]
const KEYS: &[&str] = &[
    "type", "name", "style", "disabled", "regions", "groups", "cells", "clues", "negative",
    "overridenegativeratios", "overridenegativedifferences", "thermometers", "slow", "cages",
    "lines", "mindifference", "singleregiontotals", "bulbswitharrows",
];

pub(super) fn is_sudoku_maker(fields: &Fields) -> bool {
    fields.contains_key("formatversion")
        && fields.get("puzzle").is_some_and(|puzzle| puzzle.fields().contains_key("constraints"))
}

/// The draft of the object under `puzzle`.
pub(super) fn draft(puzzle: Value, answers: bool) -> Result<Draft> {
    let fields = puzzle.fields();
    let mut constraints = Vec::new();
    let mut has_givens = true;
    for constraint in list(puzzle, "constraints")? {
        let kind: u32 = number(field(constraint, "type")?)?;
        match is_set(constraint, "disabled") {
            true => has_givens &= kind != GIVENS,
            false => constraints.push((kind, constraint)),
        }
    }
    let shape = shape(puzzle, &constraints)?;
    let mut draft = Draft::of_values(&vec![0; shape.cell_count()], &puzzle.token())?;
    (draft.shape, draft.format, draft.holds_rules) = (Some(shape), Some(Format::Grid), true);
    draft.line = Some(puzzle.passage.line);
    read_cells(&mut draft, puzzle, has_givens)?;
    if answers && !draft.solution.is_empty() {
        draft.cells.clone_from(&draft.solution);
    }

    let mut layouts = constraints.iter().filter(|(kind, _)| *kind == REGIONS);
    let mut board = Board { shape, regions: vec![None; shape.cell_count()] };
    let first = layouts.next().map(|&(_, layout)| layout);
    if let Some(layout) = first {
        board.regions = board.layout(layout)?;
    }
    draft.set_regions(&map::groups(board.regions.clone()), first.unwrap_or(puzzle).token());
    for &(_, layout) in layouts {
        for region in map::groups(board.layout(layout)?) {
            let cells = region.into_iter().map(|cell| Cell::at(shape, cell)).collect();
            draft.rules.push((Rule::ExtraRegion { cells }, layout.token()));
        }
    }
    for &(kind, constraint) in &constraints {
        let has_other_key = constraint.fields().keys().any(|key| !KEYS.contains(&key.as_str()));
        if FOG.contains(&kind) {
            draft.harmless.push(constraint.matter("fog"));
            continue;
        } else if CODE_AND_DRAWINGS.contains(&kind) || has_other_key {
            draft.remarks.push(constraint.opaque("constraint"));
        }
        let mut rules = board.rules(kind, constraint)?;
        rules.extend(board.negative(kind, constraint, &constraints)?);
        draft.rules.extend(rules.into_iter().map(|rule| (rule, constraint.token())));
    }
    draft.join_diagonals();

    if let Some(comment) = any_of(&fields, &["comment"]).map(Value::token) {
        match Remark::of_rules(comment.clone()) {
            Some(remark) => draft.remarks.push(remark),
            None => draft.harmless.extend(remark::lines(comment.text())),
        }
    }
    for (key, word) in [(Key::Name, "name"), (Key::Author, "author")] {
        draft.tags.add(key, &any_of(&fields, &[word]).and_then(Value::string).unwrap_or_default());
    }
    draft.remarks.extend(any_of(&fields, &["name"]).and_then(|name| Remark::of_text(name.token())));
    Ok(draft)
}

fn shape(puzzle: Value, constraints: &[(u32, Value)]) -> Result<Shape> {
    let size = optional(puzzle, "size")?.unwrap_or(9);
    let width = optional(puzzle, "width")?.unwrap_or(size);
    let height = optional(puzzle, "height")?.unwrap_or(size);
    // In a custom grid, the values do not follow from the size, and rows may have repeats.
    let is_custom = any_of(&puzzle.fields(), &["type"]).is_some_and(|it| it.text != "\"sudoku\"");
    let least: usize = optional(puzzle, "mindigit")?.unwrap_or(1);
    let greatest = optional(puzzle, "maxdigit")?.unwrap_or(if is_custom { 9 } else { width });
    let mut latin = constraints.iter().filter(|(kind, _)| *kind == ROWS_AND_COLUMNS);
    let other_grid = if width != height {
        "a grid that is not square"
    } else if least == 0 {
        "values from 0"
    } else if latin.clone().any(|&(_, rules)| is_set(rules, "areas")) {
        "several grids, as in a Samurai"
    } else if (least, greatest) != (1, width) {
        "more or fewer values than a row has cells"
    } else if is_custom && latin.next().is_none() {
        "rows and columns in which values may repeat"
    } else {
        return Shape::for_any_size(width).map_err(|error| puzzle.fault(error.into()));
    };
    Err(puzzle.fault(Problem::OtherGrid(other_grid)))
}

/// A value that is not given is an entry, and a grid that is full of them is the solution.
fn read_cells(draft: &mut Draft, puzzle: Value, has_givens: bool) -> Result<()> {
    let cells = list(puzzle, "cells")?;
    if cells.len() > draft.cells.len() {
        return Err(puzzle.fault(Problem::CellCount { size: draft.size, found: cells.len() }));
    }
    let mut has_entries = false;
    for (index, cell) in cells.into_iter().enumerate() {
        let Some(value) = any_of(&cell.fields(), &["value"]) else { continue };
        draft.solution.push(value.token());
        match has_givens && is_set(cell, "given") {
            true => draft.cells[index] = value.token(),
            false => has_entries = true,
        }
    }
    if draft.solution.len() < draft.cells.len() {
        draft.solution.clear();
        if has_entries {
            draft.notes.push(Note::PlayerEntries);
        }
    }
    Ok(())
}

struct Board {
    shape: Shape,
    regions: Vec<Option<usize>>,
}

impl Board {
    fn rules(&self, kind: u32, constraint: Value) -> Result<Vec<Rule>> {
        use Rule::*;
        let one = |rule| Ok(vec![rule]);
        let cells = || self.cells(field(constraint, "cells")?);
        let each_cell = |rule: fn(Cell) -> Rule| Ok(cells()?.into_iter().map(rule).collect());
        let each_of = |key, rule: &dyn Fn(Vec<Cell>) -> Rule| {
            Ok(self.lines(constraint, key)?.into_iter().map(rule).collect())
        };
        let each_line = |rule: &dyn Fn(Vec<Cell>) -> Rule| each_of("lines", rule);
        // The editor keeps clues that have no value yet.
        let each_clue = |key, rule: &dyn Fn(Value, Value) -> Result<Rule>| {
            let clues = list(constraint, key)?.into_iter();
            let valued = clues.filter_map(|clue| Some((clue, any_of(&clue.fields(), &["value"])?)));
            valued
                .filter(|(_, value)| value.text != "\"\"")
                .map(|(it, value)| rule(it, value))
                .collect()
        };
        match kind {
            GIVENS | REGIONS | NON_CONSECUTIVE | ROWS_AND_COLUMNS => Ok(Vec::new()),
            _ if CODE_AND_DRAWINGS.contains(&kind) => Ok(Vec::new()),
            10 => one(FallingDiagonal),
            11 => one(RisingDiagonal),
            12 => one(AntiKing),
            13 => one(AntiKnight),
            14 => one(DisjointGroups),
            16 => match self.groups(constraint)? {
                groups if self.are_remainders(&groups) => one(GlobalModular),
                groups => one(GlobalEntropy { groups }),
            },
            100 => each_cell(|cell| Even { cell }),
            101 => each_cell(|cell| Odd { cell }),
            102 => each_cell(|cell| Maximum { cell }),
            103 => each_cell(|cell| Minimum { cell }),
            DIFFERENCE => each_clue("clues", &|clue, value| {
                Ok(Difference { cells: self.edge(clue)?, difference: number(value)? })
            }),
            RATIO => each_clue("clues", &|clue, value| {
                Ok(Ratio { cells: self.edge(clue)?, ratio: number(value)? })
            }),
            XV => each_clue("clues", &|clue, value| match (self.edge(clue)?, number(value)?) {
                (cells, sum @ (5 | 10)) => Ok(Xv { cells, sum }),
                (cells, sum) => Ok(Sum {
                    cells: cells.into(),
                    weights: Vec::new(),
                    relation: Relation::Equal,
                    sum: sum.into(),
                    label: Label::default(),
                }),
            }),
            300 if is_set(constraint, "slow") => {
                each_of("thermometers", &|line| SlowThermometer { line })
            }
            300 => each_of("thermometers", &|line| Thermometer { line }),
            301 => {
                let cage = |cage| {
                    let sum = optional(cage, "value")?.filter(|&sum| sum > 0);
                    Ok(Cage { cells: self.cells(field(cage, "cells")?)?, sum })
                };
                list(constraint, "cages")?.into_iter().map(cage).collect()
            }
            // All the cells of a group are equal.
            302 => each_of("groups", &|cells| Clones {
                copy: cells[1..].to_vec(),
                cells: cells[..cells.len() - 1].to_vec(),
            }),
            303 => list(constraint, "clues")?.into_iter().map(|it| self.quadruple(it)).collect(),
            304 => each_clue("cages", &|cage, value| {
                let counts = look_and_say(value.token().text());
                let counts =
                    counts.ok_or_else(|| value.expected("pairs of a count and a digit"))?;
                Ok(LookAndSay { cells: self.cells(field(cage, "cells")?)?, counts })
            }),
            305 if cells()?.is_empty() => Ok(Vec::new()),
            305 => one(ExtraRegion { cells: cells()? }),
            400 => each_line(&|line| Renban { line }),
            401 => {
                let difference = optional(constraint, "mindifference")?.unwrap_or(Rule::USUAL);
                each_line(&|line| Whispers { line, difference })
            }
            402 => each_line(&|line| Palindrome { line }),
            403 => each_line(&|line| BetweenLine { line }),
            404 if is_set(constraint, "singleregiontotals") => each_line(&|line| self.totals(line)),
            404 => each_line(&|line| RegionSumLine { line }),
            405 => each_line(&|line| Sequence { line }),
            406 => match self.groups(constraint)? {
                groups if self.are_remainders(&groups) => {
                    each_line(&|line| ModularLine { line, modulus: 3 })
                }
                groups => each_line(&|line| EntropicLine { line, groups: groups.clone() }),
            },
            407 => {
                let difference = optional(constraint, "mindifference")?.unwrap_or(Rule::USUAL);
                each_line(&|line| Lockout { line, difference })
            }
            408 => self.arrows(constraint),
            409 => each_line(&|line| DoubleArrow { line }),
            500 => each_clue("clues", &|clue, value| {
                let (first, direction) = self.margin(clue)?;
                Ok(LittleKiller { first, direction, sum: number(value)? })
            }),
            501..=504 => each_clue("clues", &|clue, value| {
                let (first, direction) = self.margin(clue)?;
                Ok(match kind {
                    501 => Sandwich { first, direction, sum: number(value)? },
                    502 => XSum { first, direction, sum: number(value)? },
                    503 => Skyscraper { first, direction, count: number(value)? },
                    _ => NumberedRoom { first, direction, value: number(value)? },
                })
            }),
            600 => each_cell(|cell| RowIndexer { cell }),
            601 => each_cell(|cell| ColumnIndexer { cell }),
            _ => Err(constraint.fault(Problem::UnknownRule(format!("type {kind}")))),
        }
    }

    /// What a constraint forbids between neighbours that have no clue.
    fn negative(&self, kind: u32, constraint: Value, all: &[(u32, Value)]) -> Result<Option<Rule>> {
        let barred: BTreeSet<u8> = match kind {
            NON_CONSECUTIVE => [1].into(),
            DIFFERENCE | RATIO | XV if is_set(constraint, "negative") => {
                list(constraint, "negative")?.into_iter().map(number).collect::<Result<_>>()?
            }
            _ => return Ok(None),
        };
        // The edges that this constraint spares, and those that our own negative rule would.
        let mut spared = BTreeSet::new();
        let mut marked = BTreeSet::new();
        let mut ratios = BTreeSet::new();
        for &(other, clues) in all.iter().filter(|(it, _)| [DIFFERENCE, RATIO, XV].contains(it)) {
            let overrides = match (kind, other) {
                (DIFFERENCE, RATIO) => is_set(clues, "overridenegativedifferences"),
                (RATIO, DIFFERENCE) => is_set(clues, "overridenegativeratios"),
                _ => kind == other,
            };
            for rule in self.rules(other, clues)? {
                if overrides {
                    spared.insert(rule.cells());
                }
                if (kind == XV) == (other == XV) && !matches!(rule, Rule::Sum { .. }) {
                    marked.insert(rule.cells());
                }
                if let Rule::Ratio { ratio, .. } = rule {
                    ratios.insert(ratio);
                }
            }
        }
        if ratios.is_empty() {
            ratios.insert(2);
        }
        let (named, usual, noun, holds): (_, _, _, fn(u8, u8, u8) -> bool) = match kind {
            XV => (Rule::NegativeXv, [5, 10].into(), "sum", |low, high, sum| low + high == sum),
            RATIO => (Rule::NegativeRatio, ratios, "ratio", |low, high, ratio| {
                low.checked_mul(ratio) == Some(high)
            }),
            _ => {
                (Rule::NonConsecutive, [1].into(), "difference", |low, high, gap| high - low == gap)
            }
        };
        if barred == usual && spared == marked {
            return Ok(Some(named));
        }
        let values = Candidates::all(self.shape.size()).iter();
        let pairs = values.clone().flat_map(|a| values.clone().map(move |b| [a, b]));
        let is_allowed =
            |&[a, b]: &[u8; 2]| !barred.iter().any(|&it| holds(a.min(b), a.max(b), it));
        let allowed: Vec<_> = pairs.filter(is_allowed).collect();
        let edges = (0..2 * self.shape.cell_count()).filter_map(|id| self.edge_at(id));
        let rules = edges.map(Vec::from).filter(|edge| !spared.contains(edge));
        let rules = rules.map(|line| Rule::Pairs {
            line,
            allowed: allowed.clone(),
            label: Label::default(),
        });
        let numbers = Vec::from_iter(barred.iter().map(u8::to_string)).join(" or ");
        let unless = if spared.is_empty() { "" } else { ", unless a clue between them allows it" };
        let label = Label {
            name: Some(format!("negative {noun} rule")),
            sentence: Some(format!(
                "Cells that share an edge have no {noun} of {numbers}{unless}."
            )),
            drawing: Some(Drawing::None),
            colour: None,
        };
        Ok(Some(Rule::AllOf { rules: rules.collect(), label }))
    }

    /// The region of each cell, where -1 is none.
    fn layout(&self, constraint: Value) -> Result<Vec<Option<usize>>> {
        let regions = list(constraint, "regions")?;
        if regions.len() != self.shape.cell_count() {
            return Err(constraint.expected("a region for each cell"));
        }
        regions.into_iter().map(|it| Ok(usize::try_from(number::<isize>(it)?).ok())).collect()
    }

    fn cells(&self, list: Value) -> Result<Vec<Cell>> {
        let cell = |id: Value| {
            let index = id.number().filter(|&index| index < self.shape.cell_count());
            Ok(Cell::at(self.shape, index.ok_or_else(|| id.expected("the number of a cell"))?))
        };
        if !list.is_array() {
            return Err(list.expected("a list of cells"));
        }
        list.items().into_iter().map(cell).collect()
    }

    /// The lines, less any that the editor left with a single cell.
    fn lines(&self, object: Value, key: &str) -> Result<Vec<Vec<Cell>>> {
        let lines = list(object, key)?.into_iter().map(|line| self.cells(line));
        Ok(lines.collect::<Result<Vec<_>>>()?.into_iter().filter(|line| line.len() > 1).collect())
    }

    fn edge(&self, clue: Value) -> Result<[Cell; 2]> {
        let id = field(clue, "edge")?;
        self.edge_at(number(id)?).ok_or_else(|| id.expected("the number of an edge between cells"))
    }

    /// Each row has first the edges to the left of its cells, and then those below them.
    fn edge_at(&self, id: usize) -> Option<[Cell; 2]> {
        let size = self.shape.size();
        let cell = Some(Cell::new(id / (2 * size), id % size)).filter(|it| it.is_in(self.shape))?;
        match id / size % 2 {
            0 => Some([cell.moved(self.shape, (0, -1))?, cell]),
            _ => Some([cell, cell.moved(self.shape, (1, 0))?]),
        }
    }

    /// The first cell that a clue in the margin sees, and the way that it looks.
    fn margin(&self, clue: Value) -> Result<(Cell, Direction)> {
        use Direction::*;
        let id: u16 = number(field(clue, "outercell")?)?;
        let width = self.shape.size() as isize + 2;
        let (row, column) = (id as isize / width - 1, id as isize % width - 1);
        let at = |(down, right)| Cell::new(0, 0).moved(self.shape, (row + down, column + right));
        let ways: &[Direction] = match optional::<i8>(clue, "diagonal")? {
            Some(1) => &[UpRight, DownLeft],
            Some(-1) => &[DownRight, UpLeft],
            _ => &[Right, Down, Left, Up],
        };
        let found = ways.iter().find_map(|&way| Some((at(way.step())?, way)));
        let found = found.filter(|_| at((0, 0)).is_none());
        found.ok_or_else(|| clue.expected("a clue in the margin that points into the grid"))
    }

    fn quadruple(&self, clue: Value) -> Result<Rule> {
        let (id, width): (u16, _) = (number(field(clue, "corner")?)?, self.shape.size() + 1);
        let corner = Cell::new(usize::from(id) / width, usize::from(id) % width);
        let around = [(-1, -1), (-1, 0), (0, -1), (0, 0)].map(|by| corner.moved(self.shape, by));
        let values = list(clue, "digits")?.into_iter().map(number).collect::<Result<_>>()?;
        Ok(Rule::Quadruple { cells: around.into_iter().flatten().collect(), values })
    }

    fn arrows(&self, constraint: Value) -> Result<Vec<Rule>> {
        let mut rules = Vec::new();
        for each in list(constraint, "bulbswitharrows")? {
            // The number is read as a player reads it: from left to right, and downwards.
            let mut bulb = self.cells(field(each, "bulbcells")?)?;
            bulb.sort_unstable();
            let lines = self.lines(each, "arrows")?.into_iter();
            rules.extend(lines.map(|line| Rule::Arrow { bulb: bulb.clone(), line }));
        }
        Ok(rules)
    }

    /// Groups of values, in which bit 1 is the value 1; or none, if they are 123, 456 and 789.
    fn groups(&self, constraint: Value) -> Result<Vec<Vec<u8>>> {
        let values = Candidates::all(self.shape.size()).iter();
        let mut groups = Vec::new();
        for bits in list(constraint, "groups")? {
            let bits: u64 = number(bits)?;
            groups.push(Vec::from_iter(values.clone().filter(|value| bits >> value & 1 == 1)));
        }
        if groups.is_empty() {
            return Err(constraint.expected("groups of values"));
        }
        groups.sort_unstable();
        let is_usual = self.shape.size() == 9 && groups == [[1, 2, 3], [4, 5, 6], [7, 8, 9]];
        Ok(if is_usual { Vec::new() } else { groups })
    }

    fn are_remainders(&self, groups: &[Vec<u8>]) -> bool {
        self.shape.size() == 9 && groups == [[1, 4, 7], [2, 5, 8], [3, 6, 9]]
    }

    /// A region sum line on which all the visits to one region are summed together.
    fn totals(&self, line: Vec<Cell>) -> Rule {
        let mut lists = BTreeMap::<_, Vec<Cell>>::new();
        for cell in BTreeSet::from_iter(line) {
            lists.entry(self.regions[cell.index(self.shape)]).or_default().push(cell);
        }
        Rule::EqualSums { lists: lists.into_values().collect(), label: Label::default() }
    }
}

fn field<'a>(object: Value<'a>, key: &str) -> Result<Value<'a>> {
    any_of(&object.fields(), &[key]).ok_or_else(|| {
        object.fault(Problem::Syntax {
            language: "SudokuMaker puzzle",
            reason: format!("'{key}' is missing"),
        })
    })
}

fn list<'a>(object: Value<'a>, key: &str) -> Result<Vec<Value<'a>>> {
    let list = field(object, key)?;
    if list.is_array() { Ok(list.items()) } else { Err(list.expected("a list")) }
}

fn number<T: std::str::FromStr>(value: Value) -> Result<T> {
    value.number().ok_or_else(|| value.expected("a whole number in range"))
}

fn optional<T: std::str::FromStr>(object: Value, key: &str) -> Result<Option<T>> {
    any_of(&object.fields(), &[key]).map(number).transpose()
}

fn is_set(object: Value, key: &str) -> bool {
    object.fields().get(key).is_some_and(|value| !value.is_unset())
}
