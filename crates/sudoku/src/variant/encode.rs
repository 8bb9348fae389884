//! The matrix of a puzzle with rules: more items and more options, and nothing else.
//!
//! | Constraint | Items | Options |
//! |---|---|---|
//! | a unit | one for each value | |
//! | no repeat | a secondary one for each value | |
//! | a pair | a secondary one for each value of the first cell, shared with what it rules out | |
//! | an automaton | two for each [`Claim`] | one for each filling or edge, and to deny each claim |
//!
//! The placements in a solution decide all its other options, so no grid is found twice.

use std::collections::HashMap;

use quadrille_dlx::{ItemId, Matrix};

use super::constraint::Condition;
use super::diagram::Diagram;
use crate::meaning::{Choice, Claim, Fact, Item, Placement};
use crate::{Candidates, Puzzle};

/// The whole matrix, before any clue is settled. Items are numbered as they come.
struct Whole {
    size: usize,
    items: Vec<Item>,
    /// The items of each placement, by cell and then by value.
    placements: Vec<Vec<u32>>,
    /// The other options, and where the items of each end in `entries`.
    others: Vec<(Choice, usize)>,
    entries: Vec<u32>,
}

/// Fills `matrix`, and says what its items and its options mean. The placements come first.
pub(crate) fn encode(puzzle: &Puzzle, matrix: &mut Matrix) -> (Vec<Item>, Vec<Choice>) {
    let (size, cells) = (puzzle.shape().size(), 0..puzzle.shape().cell_count());
    let (all, placements) = (Candidates::all(size), vec![Vec::new(); cells.len() * size]);
    let mut whole =
        Whole { size, items: Vec::new(), placements, others: Vec::new(), entries: Vec::new() };
    let mut allowed: Vec<Candidates> = cells.clone().map(|cell| puzzle.allowed(cell)).collect();
    let each = |cells: &[usize], value| cells.iter().map(|&c| (c, value)).collect::<Vec<_>>();

    for cell in cells {
        whole.item(Item::Cell(cell), all.iter().map(|value| (cell, value)));
    }
    for (unit, cells) in puzzle.units() {
        all.iter().for_each(|value| _ = whole.item(Item::Unit(unit, value), each(&cells, value)));
    }
    for (constraint, part) in puzzle.constraints().iter().enumerate() {
        let cells = part.cells();
        match &part.condition {
            Condition::Among(values) => allowed[cells[0]] &= *values,
            Condition::Distinct => all.iter().for_each(|value| {
                whole.item(Item::Once { constraint, value }, each(cells, value));
            }),
            Condition::Pair(partners) => {
                for (value, &partners) in (1..).zip(partners).filter(|(_, some)| **some != all) {
                    let clashes = (all - partners).iter().map(|other| (cells[1], other));
                    whole.item(
                        Item::Clash { constraint, value },
                        clashes.chain([(cells[0], value)]),
                    );
                }
            }
            Condition::Automaton(_, diagram) => {
                for (&cell, layer) in cells.iter().zip(&diagram.layers) {
                    allowed[cell] &= layer.iter().map(|edge| edge.value).collect();
                }
                whole.automaton(constraint, cells, diagram);
            }
        }
    }
    whole.settle(puzzle, &allowed, matrix)
}

impl Whole {
    /// Adds an item that these placements cover.
    fn item(&mut self, item: Item, placements: impl IntoIterator<Item = (usize, u8)>) -> u32 {
        let id = self.items.len() as u32;
        self.items.push(item);
        for (cell, value) in placements {
            self.placements[cell * self.size + usize::from(value) - 1].push(id);
        }
        id
    }

    fn option(&mut self, choice: Choice, items: impl IntoIterator<Item = u32>) {
        self.entries.extend(items);
        self.others.push((choice, self.entries.len()));
    }

    fn automaton(&mut self, constraint: usize, cells: &[usize], diagram: &Diagram) {
        // Gives the two items of a claim, which it adds when it first meets it.
        let mut claims = HashMap::new();
        let mut claim = |whole: &mut Self, place: usize, fact: Fact| {
            *claims.entry((place, fact)).or_insert_with(|| {
                let claim = Claim { constraint, place, fact };
                let maker = if let Fact::Value(v) = fact { Some((cells[place], v)) } else { None };
                let made = whole.item(Item::Made(claim), maker);
                let used = whole.item(Item::Used(claim), None);
                whole.option(Choice::Deny(claim), [made, used]);
                (made, used)
            })
        };
        // One option for each whole filling is easier to follow, and is used where it is no larger.
        if let Some(fillings) = diagram.fillings(3 * diagram.edge_count() / cells.len()) {
            for filling in fillings {
                let values = filling.into_iter().map(Fact::Value).enumerate();
                let items: Vec<_> =
                    values.map(|(place, fact)| claim(self, place, fact).1).collect();
                self.option(Choice::Follow(constraint), items);
            }
            return;
        }
        let state = |node: u32| Fact::State(diagram.states[node as usize]);
        for (place, layer) in diagram.layers.iter().enumerate() {
            for edge in layer {
                let before = (place > 0).then(|| claim(self, place - 1, state(edge.from)).1);
                let value = Some(claim(self, place, Fact::Value(edge.value)).1);
                let after = (place + 1 < cells.len()).then(|| claim(self, place, state(edge.to)).0);
                self.option(
                    Choice::Follow(constraint),
                    [before, value, after].into_iter().flatten(),
                );
            }
        }
    }

    /// Settles the clues as the classic reduction does, and writes out what is left.
    fn settle(
        self,
        puzzle: &Puzzle,
        allowed: &[Candidates],
        matrix: &mut Matrix,
    ) -> (Vec<Item>, Vec<Choice>) {
        let placements = allowed.iter().enumerate().flat_map(|(cell, values)| {
            let items = &self.placements[cell * self.size..];
            values
                .iter()
                .map(move |value| (Placement { cell, value }, &items[usize::from(value) - 1][..]))
        });
        let mut covered = vec![false; self.items.len()];
        for (Placement { cell, .. }, items) in placements.clone() {
            if puzzle.clues().get(cell).is_some() && items.iter().all(|&id| !covered[id as usize]) {
                items.iter().for_each(|&id| covered[id as usize] = true);
            }
        }

        let is_secondary =
            |id: &usize| matches!(self.items[*id], Item::Once { .. } | Item::Clash { .. });
        let (secondary, primary): (Vec<_>, Vec<_>) =
            (0..covered.len()).filter(|&id| !covered[id]).partition(is_secondary);
        matrix.reset(primary.len(), secondary.len()).expect("the rules were within the limit");
        let (left, mut ids) = ([primary, secondary].concat(), vec![None; covered.len()]);
        left.iter().enumerate().for_each(|(new, &old)| ids[old] = Some(ItemId::new(new)));

        let mut start = 0;
        let others = self
            .others
            .iter()
            .map(|&(choice, end)| (choice, &self.entries[std::mem::replace(&mut start, end)..end]));
        let (mut choices, mut option) = (Vec::new(), Vec::new());
        for (choice, items) in placements.map(|(p, items)| (Choice::Place(p), items)).chain(others)
        {
            option.clear();
            option.extend(items.iter().map_while(|&id| ids[id as usize]));
            if option.len() == items.len() {
                option.sort_unstable();
                matrix.push(&option).expect("the items are known and different");
                choices.push(choice);
            }
        }
        (left.into_iter().map(|id| self.items[id]).collect(), choices)
    }
}
