//! The means by which the [catalogue](super::catalogue) turns rules into units and constraints.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;

use super::catalogue::define;
use super::cell::Cell;
use super::constraint::{Automaton, Condition, Constraint};
use super::diagram::Diagram;
use super::rule::Rule;
use super::validate::{Flaw, MAX_NODES, require, validate};
use crate::{Candidates, Shape, Unit};

// Moves go one way only, so that each pair of cells comes up once.
const EDGES: &[(isize, isize)] = &[(0, 1), (1, 0)];
pub(super) const CORNERS: &[(isize, isize)] = &[(1, -1), (1, 1)];
pub(super) const KNIGHT: &[(isize, isize)] = &[(1, -2), (1, 2), (2, -1), (2, 1)];

pub(super) type Done = Result<(), Flaw>;

/// Bounds the time that reading any rules can take, which the size of the matrix alone would not.
const MAX_EDGES_TRIED: usize = 2 * MAX_NODES;

/// How deeply `any-of` and `all-of` may nest.
const MAX_DEPTH: usize = 16;

/// Gathers the units and constraints of well-formed rules.
pub(super) struct Translator<'a> {
    pub(super) shape: Shape,
    pub(super) rules: &'a [Rule],
    /// The rule in hand.
    rule: usize,
    /// How many groups lie around the part of it that is in hand.
    depth: usize,
    /// Whether that part is only one of several alternatives, so that it makes no unit.
    is_optional: bool,
    /// How many more nodes the matrix may have.
    pub(super) room: usize,
    /// How many more edges may be tried, counting those that turn out to lead nowhere.
    pub(super) edges_left: usize,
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
            depth: 0,
            is_optional: false,
            room,
            edges_left: MAX_EDGES_TRIED,
            regions,
            units,
            constraints: Vec::new(),
        }
    }

    pub(super) fn translate(&mut self, index: usize) -> Done {
        self.rule = index;
        self.apply(&self.rules[index])
    }

    fn apply(&mut self, rule: &Rule) -> Done {
        let definition = define(rule);
        require(definition.cells.as_ref().is_none_or(|cells| !cells.is_empty()), "a cell")?;
        let cells = self.numbers(&definition.cells.unwrap_or_default());
        (definition.meaning)(self, &cells)
    }

    /// Applies a rule that stands in a group.
    pub(super) fn nested(&mut self, rule: &Rule) -> Done {
        require(self.depth < MAX_DEPTH, "groups that nest at most 16 deep")?;
        require(!matches!(rule, Rule::Jigsaw { .. }), "rules other than a jigsaw")?;
        validate(rule, self.shape)?;
        self.depth += 1;
        self.apply(rule)?;
        self.depth -= 1;
        Ok(())
    }

    pub(super) fn size(&self) -> usize {
        self.shape.size()
    }

    pub(super) fn numbers(&self, cells: &[Cell]) -> Vec<usize> {
        cells.iter().map(|cell| cell.index(self.shape)).collect()
    }

    pub(super) fn require_values<'v>(&self, values: impl IntoIterator<Item = &'v u8>) -> Done {
        let fit = values.into_iter().all(|&value| (1..=self.size()).contains(&value.into()));
        require(fit, "values from 1 to the size of the grid")
    }

    /// Cuts a line at the borders of the regions.
    pub(super) fn pieces(&self, line: &[usize]) -> Vec<Vec<usize>> {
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
    pub(super) fn apart(&mut self, moves: &[(isize, isize)]) -> Done {
        for [a, b] in self.pairs(moves) {
            if self.regions[a].is_none() || self.regions[a] != self.regions[b] {
                self.distinct(vec![a, b])?;
            }
        }
        Ok(())
    }

    /// Edge neighbours keep a relation, unless a mark stands between them.
    pub(super) fn unmarked(
        &mut self,
        is_mark: fn(&Rule) -> bool,
        holds: impl Fn(u8, u8) -> bool,
    ) -> Done {
        let marks = self.rules.iter().filter(|rule| is_mark(rule)).map(Rule::cells);
        let marked: BTreeSet<_> =
            marks.map(|ends| [0, 1].map(|at| ends[at].index(self.shape))).collect();
        let is_bare = |&[a, b]: &[usize; 2]| !marked.contains(&[a, b]) && !marked.contains(&[b, a]);
        self.pairs(EDGES).into_iter().filter(is_bare).try_for_each(|pair| self.line(&pair, &holds))
    }

    /// A cell keeps a relation with each edge neighbour that does not bear the same mark.
    pub(super) fn extreme(
        &mut self,
        cell: Cell,
        mark: fn(Cell) -> Rule,
        holds: fn(u8, u8) -> bool,
    ) -> Done {
        let (shape, rules) = (self.shape, self.rules);
        let around = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|by| cell.moved(shape, by));
        let mut others =
            around.into_iter().flatten().filter(|&other| !rules.contains(&mark(other)));
        others.try_for_each(|other| self.line(&[cell.index(shape), other.index(shape)], holds))
    }

    /// Each cell of a line keeps a relation with the next.
    pub(super) fn line(&mut self, cells: &[usize], holds: impl Fn(u8, u8) -> bool) -> Done {
        let (size, values) = (self.shape.size(), Candidates::all(self.shape.size()).iter());
        let partners = |a: u8| values.clone().filter(|&b| holds(a, b)).collect();
        let partners: Vec<Candidates> = values.clone().map(partners).collect();
        let nodes = partners.iter().map(|partners| 2 + size - partners.len()).sum();
        cells.windows(2).try_for_each(|pair| match *pair {
            [a, b] if a == b => self.among(a, |value| holds(value, value)),
            _ => self.add(pair.to_vec(), Condition::Pair(partners.clone()), nodes),
        })
    }

    pub(super) fn among(&mut self, cell: usize, holds: impl Fn(u8) -> bool) -> Done {
        let values = Candidates::all(self.shape.size()).iter().filter(|&value| holds(value));
        self.add(vec![cell], Condition::Among(values.collect()), self.shape.size())
    }

    /// The cells add up to `total`, plus some other cells that each have a weight.
    pub(super) fn sum(
        &mut self,
        cells: &[usize],
        others: &[(usize, i64)],
        total: impl Into<i64>,
    ) -> Done {
        let mut weights = BTreeMap::new();
        cells.iter().for_each(|&cell| *weights.entry(cell).or_insert(0) += 1);
        others.iter().for_each(|&(cell, weight)| *weights.entry(cell).or_insert(0) -= weight);
        let mut terms = Vec::from_iter(weights);
        terms.sort_by_key(|&(_, weight)| weight);
        let (cells, weights) = terms.into_iter().unzip();
        self.automaton(cells, Automaton::Sum { weights, total: total.into() })
    }

    /// All the lists have one sum.
    pub(super) fn equal_sums(&mut self, mut lists: Vec<Vec<usize>>) -> Done {
        lists.sort_by_key(Vec::len);
        let shortest: Vec<_> = lists[0].iter().map(|&cell| (cell, 1)).collect();
        lists[1..].iter().try_for_each(|list| self.sum(list, &shortest, 0))
    }

    pub(super) fn automaton(&mut self, cells: Vec<usize>, automaton: Automaton) -> Done {
        let diagram = automaton.unroll(cells.len(), self.size(), self.most_edges());
        self.add_diagram(cells, automaton, diagram.ok_or(Flaw::TooLarge)?)
    }

    /// An automaton reads the cells. `next(state, place, value)` rejects by giving `None`, and
    /// accepts by giving any state at the last place.
    pub(super) fn read<S: Clone + Eq + Hash>(
        &mut self,
        cells: &[usize],
        start: S,
        next: impl FnMut(&S, usize, u8) -> Option<S>,
    ) -> Done {
        let diagram = Diagram::explore(cells.len(), self.size(), self.most_edges(), start, next);
        self.add_diagram(cells.to_vec(), Automaton::Other, diagram.ok_or(Flaw::TooLarge)?)
    }

    /// Each cell scores something by its place and its value, and the scores add up to `total`.
    pub(super) fn tally(
        &mut self,
        cells: &[usize],
        total: i32,
        score: impl Fn(usize, u8) -> i32,
    ) -> Done {
        self.read(cells, 0, |&sum, place, value| {
            let sum = sum + score(place, value);
            (place + 1 < cells.len() || sum == total).then_some(sum)
        })
    }

    /// At least one of so many alternatives holds, each of which `add` translates.
    ///
    /// One automaton reads the cells of the first alternative's constraints, then those of the
    /// second's, and so on. So its size is the sum of theirs, where reading each cell once would
    /// make it the product.
    pub(super) fn any_of(&mut self, count: usize, add: impl Fn(&mut Self, usize) -> Done) -> Done {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        enum State {
            /// At this node of the constraint that is being read.
            At(u32),
            /// The alternative that is being read is broken.
            Broken,
            /// An earlier alternative holds.
            Kept,
        }
        let (room, first) = (self.room, self.constraints.len());
        let was_optional = std::mem::replace(&mut self.is_optional, true);
        let mut alternatives = Vec::new();
        for alternative in 0..count {
            add(self, alternative)?;
            for constraint in self.constraints.split_off(first) {
                self.restate(constraint)?;
            }
            alternatives.push(self.constraints.split_off(first));
        }
        (self.room, self.is_optional) = (room, was_optional);
        if alternatives.iter().any(Vec::is_empty) {
            return Ok(());
        }

        // For each place: its diagram, its place in that, and whether it ends an alternative.
        let (mut cells, mut places) = (Vec::new(), Vec::new());
        for constraints in &alternatives {
            for constraint in constraints {
                let Condition::Automaton(_, diagram) = &constraint.condition else {
                    unreachable!("each was restated")
                };
                cells.extend(&constraint.cells);
                places.extend((0..constraint.cells.len()).map(|place| (diagram, place, false)));
            }
            places[cells.len() - 1].2 = true;
        }
        self.read(&cells, State::At(0), |&state, at, value| {
            let (diagram, place, ends_alternative) = places[at];
            let state = match state {
                State::At(node) => match diagram.follow(place, node, value) {
                    None => State::Broken,
                    Some(_) if ends_alternative => State::Kept,
                    Some(_) if place + 1 == diagram.layers.len() => State::At(0),
                    Some(node) => State::At(node),
                },
                settled => settled,
            };
            match state {
                State::Broken if at + 1 == places.len() => None,
                State::Broken if ends_alternative => Some(State::At(0)),
                state => Some(state),
            }
        })
    }

    /// Adds automata that say the same as a constraint.
    fn restate(&mut self, constraint: Constraint) -> Done {
        let cells = &constraint.cells;
        match &constraint.condition {
            Condition::Automaton(..) => {
                self.constraints.push(constraint);
                Ok(())
            }
            Condition::Among(values) => {
                self.read(cells, (), |(), _, value| values.contains(value).then_some(()))
            }
            Condition::Pair(partners) => self.read(cells, 0, |&first, place, value| {
                (place == 0 || partners[usize::from(first) - 1].contains(value)).then_some(value)
            }),
            Condition::Distinct => all_pairs(cells).try_for_each(|pair| {
                self.read(&pair, 0, |&first, _, value| (value != first).then_some(value))
            }),
        }
    }

    fn most_edges(&self) -> usize {
        self.edges_left.min(self.room / 3)
    }

    fn add_diagram(&mut self, cells: Vec<usize>, automaton: Automaton, diagram: Diagram) -> Done {
        let size = self.size();
        self.edges_left -= diagram.edges_tried;
        let nodes = 3 * diagram.edge_count() + 4 * diagram.states.len() + 5 * cells.len() * size;
        self.add(cells, Condition::Automaton(automaton, diagram), nodes)
    }

    pub(super) fn distinct(&mut self, mut cells: Vec<usize>) -> Done {
        cells.sort_unstable();
        let extras = self.units.iter().filter(|(unit, _)| matches!(unit, Unit::Extra(_)));
        let count = if cells.len() == self.shape.size() { extras.count() } else { 0 };
        self.group(Unit::Extra(count), cells)
    }

    /// Cells that differ. If there are as many as there are values, they are a unit.
    pub(super) fn group(&mut self, unit: Unit, cells: Vec<usize>) -> Done {
        let nodes = (cells.len() + 1) * self.shape.size();
        if cells.len() != self.shape.size() || self.is_optional {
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

/// Each cell with every later one.
pub(super) fn all_pairs(cells: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    (0..cells.len())
        .flat_map(move |at| cells[at + 1..].iter().map(move |&later| [cells[at], later]))
}
