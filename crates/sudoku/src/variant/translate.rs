//! What each rule means, as units and constraints. A new rule is one more arm of
//! [`Translator::translate`].

use std::collections::{BTreeMap, BTreeSet};

use super::cell::Cell;
use super::constraint::{Automaton, Condition, Constraint};
use super::rule::Rule;
use super::validate::{Flaw, MAX_NODES};
use crate::{Candidates, Shape, Unit};

// Moves go one way only, so that each pair of cells comes up once.
const EDGES: &[(isize, isize)] = &[(0, 1), (1, 0)];
const CORNERS: &[(isize, isize)] = &[(1, -1), (1, 1)];
const KNIGHT: &[(isize, isize)] = &[(1, -2), (1, 2), (2, -1), (2, 1)];

type Done = Result<(), Flaw>;

/// Bounds the time that reading any rules can take, which the size of the matrix alone would not.
const MAX_EDGES_TRIED: usize = 2 * MAX_NODES;

/// Gathers the units and constraints of well-formed rules.
pub(super) struct Translator<'a> {
    shape: Shape,
    rules: &'a [Rule],
    /// The rule in hand.
    rule: usize,
    /// How many more nodes the matrix may have.
    pub(super) room: usize,
    /// How many more edges may be tried, counting those that turn out to lead nowhere.
    edges_left: usize,
    pub(super) regions: Vec<Option<u8>>,
    pub(super) units: Vec<(Unit, Vec<usize>)>,
    pub(super) constraints: Vec<Constraint>,
}

impl<'a> Translator<'a> {
    /// Starts with the rows, the columns, and the boxes or regions.
    pub(super) fn new(shape: Shape, rules: &'a [Rule]) -> Self {
        let (size, cells) = (shape.size(), 0..shape.cell_count());
        let mut units: Vec<(Unit, Vec<usize>)> =
            shape.units().map(|unit| (unit, shape.cells_of(unit).collect())).collect();
        let box_of = |cell| Some((shape.unit_index(shape.units_of(cell)[2]) - 2 * size) as u8);
        let mut regions: Vec<_> = cells.clone().map(box_of).collect();
        for rule in rules {
            let Rule::Jigsaw { regions: given } = rule else { continue };
            regions.clone_from(given);
            units.truncate(2 * size);
            for region in (0..size as u8).filter(|&region| given.contains(&Some(region))) {
                let members = cells.clone().filter(|&cell| given[cell] == Some(region));
                units.push((Unit::Region(region.into()), members.collect()));
            }
        }
        let room = MAX_NODES - 4 * shape.cell_count() * (size + 1);
        Self {
            shape,
            rules,
            rule: 0,
            room,
            edges_left: MAX_EDGES_TRIED,
            regions,
            units,
            constraints: Vec::new(),
        }
    }

    pub(super) fn translate(&mut self, index: usize) -> Done {
        use Rule::*;
        self.rule = index;
        let (shape, size, rules) = (self.shape, self.shape.size(), self.rules);
        let number = |cells: &[Cell]| cells.iter().map(|cell| cell.index(shape)).collect();
        let cells: Vec<usize> = number(&rules[index].cells());
        let falling = || (0..size).map(|row| row * size + row).collect();
        let rising = || (0..size).map(|row| row * size + size - 1 - row).collect();
        let is_dot = |rule: &Rule| matches!(rule, Difference { .. } | Ratio { .. });
        match &rules[index] {
            Jigsaw { .. } => Ok(()),
            Diagonal => {
                self.group(Unit::FallingDiagonal, falling())?;
                self.group(Unit::RisingDiagonal, rising())
            }
            FallingDiagonal => self.group(Unit::FallingDiagonal, falling()),
            RisingDiagonal => self.group(Unit::RisingDiagonal, rising()),
            Windoku => (0..(shape.box_width() - 1).pow(2)).try_for_each(|window| {
                let side = shape.box_width();
                let [top, left] =
                    [window / (side - 1), window % (side - 1)].map(|k| k * (side + 1));
                let cells = shape.cells_of(Unit::Box(0)).map(|c| c + (top + 1) * size + left + 1);
                self.group(Unit::Window(window), cells.collect())
            }),
            DisjointGroups => (0..size).try_for_each(|place| {
                let regions = self.units.iter().filter(|(unit, _)| unit.is_region());
                let cells: Vec<usize> = regions.map(|(_, cells)| cells[place]).collect();
                self.group(Unit::Group(place), cells)
            }),
            AntiKnight => self.apart(KNIGHT),
            AntiKing => self.apart(CORNERS),
            NonConsecutive => self.unmarked(is_dot, |a, b| a.abs_diff(b) != 1),
            NegativeRatio => {
                let ratio =
                    |rule: &Rule| if let Ratio { ratio, .. } = rule { Some(*ratio) } else { None };
                let mut ratios: BTreeSet<u8> = rules.iter().filter_map(ratio).collect();
                ratios.extend(ratios.is_empty().then_some(2));
                self.unmarked(is_dot, |a, b| !ratios.iter().any(|&ratio| in_ratio(a, b, ratio)))
            }
            NegativeXv => {
                self.unmarked(|rule| matches!(rule, Xv { .. }), |a, b| a + b != 5 && a + b != 10)
            }
            ExtraRegion { .. } | Cage { sum: None, .. } => self.distinct(cells),
            Cage { sum: Some(sum), .. } => {
                self.distinct(cells.clone())?;
                // Sets of values say more than sums do, but a large cage has too many of them.
                if size <= 9 || cells.len() <= 3 {
                    self.automaton(cells, Automaton::Combination((*sum).into()))
                } else {
                    self.sum(&cells, &[], *sum)
                }
            }
            Arrow { bulb, line } => {
                let powers = std::iter::successors(Some(1), |power| Some(power * 10));
                let bulb: Vec<_> = cells[..bulb.len()].iter().rev().copied().zip(powers).collect();
                self.sum(&number(&line[1..]), &bulb, 0)
            }
            Difference { difference, .. } => self.line(&cells, |a, b| a.abs_diff(b) == *difference),
            Ratio { ratio, .. } => self.line(&cells, |a, b| in_ratio(a, b, *ratio)),
            Xv { sum, .. } => self.line(&cells, |a, b| a + b == *sum),
            LittleKiller { first, direction, sum } => {
                self.sum(&number(&first.ray(shape, *direction).collect::<Vec<_>>()), &[], *sum)
            }
            Sandwich { first, direction, sum } => {
                let cells = number(&first.ray(shape, *direction).collect::<Vec<_>>());
                self.automaton(cells, Automaton::Sandwich((*sum).into()))
            }
            Quadruple { values, .. } => self.automaton(cells, Automaton::Includes(values.clone())),
            Odd { .. } => self.among(cells[0], |value| value % 2 == 1),
            Even { .. } => self.among(cells[0], |value| value % 2 == 0),
            Maximum { cell } => self.extreme(*cell, |cell| Maximum { cell }, |a, b| a > b),
            Minimum { cell } => self.extreme(*cell, |cell| Minimum { cell }, |a, b| a < b),
            Thermometer { .. } => self.line(&cells, |a, b| a < b),
            Palindrome { .. } => (0..cells.len() / 2).try_for_each(|at| {
                self.line(&[cells[at], cells[cells.len() - 1 - at]], |a, b| a == b)
            }),
            BetweenLine { .. } => (1..cells.len() - 1).try_for_each(|at| {
                self.automaton(
                    vec![cells[0], cells[at], cells[cells.len() - 1]],
                    Automaton::Monotone,
                )
            }),
            Renban { .. } => {
                let cells = Vec::from_iter(BTreeSet::from_iter(cells));
                self.distinct(cells.clone())?;
                self.automaton(cells, Automaton::Run)
            }
            Whispers { difference, .. } => self.line(&cells, |a, b| a.abs_diff(b) >= *difference),
            RegionSumLine { .. } => {
                let mut pieces = self.pieces(&cells);
                pieces.sort_by_key(Vec::len);
                let shortest: Vec<_> = pieces[0].iter().map(|&cell| (cell, 1)).collect();
                pieces[1..].iter().try_for_each(|piece| self.sum(piece, &shortest, 0))
            }
        }
    }

    /// Cuts a line at the borders of the regions.
    fn pieces(&self, line: &[usize]) -> Vec<Vec<usize>> {
        let together = |&a: &usize, &b: &usize| self.regions[a] == self.regions[b];
        let mut pieces: Vec<Vec<usize>> = line.chunk_by(together).map(Vec::from).collect();
        if pieces.len() > 1 && line.first() == line.last() {
            let last = pieces.pop().unwrap_or_default();
            pieces[0].extend(&last[..last.len() - 1]);
        }
        pieces
    }

    /// Every pair of cells that one of these moves joins.
    fn pairs(&self, moves: &[(isize, isize)]) -> Vec<[usize; 2]> {
        let shape = self.shape;
        let from = |cell: usize| {
            let ends = moves.iter().filter_map(move |&by| Cell::at(shape, cell).moved(shape, by));
            ends.map(move |end| [cell, end.index(shape)])
        };
        (0..shape.cell_count()).flat_map(from).collect()
    }

    /// Cells one of these moves apart differ. In one region they do already.
    fn apart(&mut self, moves: &[(isize, isize)]) -> Done {
        for [a, b] in self.pairs(moves) {
            if self.regions[a].is_none() || self.regions[a] != self.regions[b] {
                self.distinct(vec![a, b])?;
            }
        }
        Ok(())
    }

    /// Edge neighbours keep a relation, unless a mark stands between them.
    fn unmarked(&mut self, is_mark: fn(&Rule) -> bool, holds: impl Fn(u8, u8) -> bool) -> Done {
        let marks = self.rules.iter().filter(|rule| is_mark(rule)).map(Rule::cells);
        let marked: BTreeSet<_> =
            marks.map(|ends| [0, 1].map(|at| ends[at].index(self.shape))).collect();
        let is_bare = |&[a, b]: &[usize; 2]| !marked.contains(&[a, b]) && !marked.contains(&[b, a]);
        self.pairs(EDGES).into_iter().filter(is_bare).try_for_each(|pair| self.line(&pair, &holds))
    }

    /// A cell keeps a relation with each edge neighbour that does not bear the same mark.
    fn extreme(&mut self, cell: Cell, mark: fn(Cell) -> Rule, holds: fn(u8, u8) -> bool) -> Done {
        let (shape, rules) = (self.shape, self.rules);
        let around = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|by| cell.moved(shape, by));
        let mut others =
            around.into_iter().flatten().filter(|&other| !rules.contains(&mark(other)));
        others.try_for_each(|other| self.line(&[cell.index(shape), other.index(shape)], holds))
    }

    /// Each cell of a line keeps a relation with the next.
    fn line(&mut self, cells: &[usize], holds: impl Fn(u8, u8) -> bool) -> Done {
        let (size, values) = (self.shape.size(), Candidates::all(self.shape.size()).iter());
        let partners = |a: u8| values.clone().filter(|&b| holds(a, b)).collect();
        let partners: Vec<Candidates> = values.clone().map(partners).collect();
        let nodes = partners.iter().map(|partners| 2 + size - partners.len()).sum();
        cells.windows(2).try_for_each(|pair| match *pair {
            [a, b] if a == b => self.among(a, |value| holds(value, value)),
            _ => self.add(pair.to_vec(), Condition::Pair(partners.clone()), nodes),
        })
    }

    fn among(&mut self, cell: usize, holds: impl Fn(u8) -> bool) -> Done {
        let values = Candidates::all(self.shape.size()).iter().filter(|&value| holds(value));
        self.add(vec![cell], Condition::Among(values.collect()), self.shape.size())
    }

    /// The cells add up to `total`, plus some other cells that each have a weight.
    fn sum(&mut self, cells: &[usize], others: &[(usize, i64)], total: u32) -> Done {
        let mut weights = BTreeMap::new();
        cells.iter().for_each(|&cell| *weights.entry(cell).or_insert(0) += 1);
        others.iter().for_each(|&(cell, weight)| *weights.entry(cell).or_insert(0) -= weight);
        let mut terms = Vec::from_iter(weights);
        terms.sort_by_key(|&(_, weight)| weight);
        let (cells, weights) = terms.into_iter().unzip();
        self.automaton(cells, Automaton::Sum { weights, total: total.into() })
    }

    fn automaton(&mut self, cells: Vec<usize>, automaton: Automaton) -> Done {
        let size = self.shape.size();
        let diagram = automaton
            .unroll(cells.len(), size, self.edges_left.min(self.room / 3))
            .ok_or(Flaw::TooLarge)?;
        self.edges_left -= diagram.edges_tried;
        let nodes = 3 * diagram.edge_count() + 4 * diagram.states.len() + 5 * cells.len() * size;
        self.add(cells, Condition::Automaton(automaton, diagram), nodes)
    }

    fn distinct(&mut self, mut cells: Vec<usize>) -> Done {
        cells.sort_unstable();
        let extras = self.units.iter().filter(|(unit, _)| matches!(unit, Unit::Extra(_)));
        let count = if cells.len() == self.shape.size() { extras.count() } else { 0 };
        self.group(Unit::Extra(count), cells)
    }

    /// Cells that differ. If there are as many as there are values, they are a unit.
    fn group(&mut self, unit: Unit, cells: Vec<usize>) -> Done {
        let nodes = (cells.len() + 1) * self.shape.size();
        if cells.len() != self.shape.size() {
            return self.add(cells, Condition::Distinct, nodes);
        } else if self.units.iter().all(|(_, known)| *known != cells) {
            self.units.push((unit, cells));
        }
        self.spend(nodes)
    }

    fn add(&mut self, cells: Vec<usize>, condition: Condition, nodes: usize) -> Done {
        self.spend(nodes)?;
        self.constraints.push(Constraint { rule: self.rule, cells, condition });
        Ok(())
    }

    fn spend(&mut self, nodes: usize) -> Done {
        self.room = self.room.checked_sub(nodes).ok_or(Flaw::TooLarge)?;
        Ok(())
    }
}

fn in_ratio(a: u8, b: u8, ratio: u8) -> bool {
    a.min(b).checked_mul(ratio) == Some(a.max(b))
}
