//! A model's constraints, and the order in which they are applied.

use super::board::{Board, MOST_GROUPS, Term};
use super::groups::{Allowed, SIZE};
use crate::domains::implied::{Differ, implied_sums};
use crate::domains::model::{Equation, Graph, Model};

/// The most constraints, other than pairs.
const MOST_RULES: usize = 256;

/// A set of rules.
type Agenda = [u64; MOST_RULES / 64];

#[derive(Debug)]
enum Kind<'a> {
    Unit,
    /// The cells differ, and hold an allowed set of values.
    Group(Allowed),
    /// Several such groups, each with a weight, have a total.
    Sum(Vec<Term>, i32),
    Graph(Graph<'a>),
}

#[derive(Debug)]
struct Rule<'a> {
    cells: Vec<u8>,
    kind: Kind<'a>,
}

/// What a change to one cell concerns.
#[derive(Debug, Default)]
struct Links {
    peers: Vec<u8>,
    /// Other cells, each with the values that each domain of this one leaves it.
    partners: Vec<(u8, Box<[u16]>)>,
    rules: Agenda,
}

#[derive(Debug)]
pub(super) struct Rules<'a> {
    rules: Vec<Rule<'a>>,
    links: Vec<Links>,
}

impl<'a> Rules<'a> {
    /// `None` if the model is too large for this engine.
    pub(super) fn new(model: &Model<'a>) -> Option<Self> {
        if model.size > SIZE {
            return None;
        }
        let differ = Differ::new(model);
        let rule = |cells, kind| Rule { cells: narrow(cells), kind };
        let graph = |graph: Graph<'a>| rule(graph.0, Kind::Graph(graph));
        let mut rules = Vec::from_iter(model.units().map(|cells| rule(cells, Kind::Unit)));
        rules.extend(model.runs.iter().map(|cells| rule(cells, Kind::Group(Allowed::Runs))));
        for (equation, same) in &model.sums {
            rules.push(Rule::sum(equation, &differ).unwrap_or_else(|| graph(*same)));
        }
        rules.extend(model.graphs.iter().copied().map(graph));
        let room = MOST_RULES.checked_sub(rules.len())?;
        let mut implied = Vec::from_iter(implied_sums(model, &differ));
        implied.sort_by_key(|equation| equation.terms.len());
        rules.extend(implied.iter().filter_map(|sum| Rule::sum(sum, &differ)).take(room));

        let mut links = Vec::from_iter(model.domains.iter().map(|_| Links::default()));
        for (cell, links) in links.iter_mut().enumerate() {
            let others = 0..model.domains.len() as u8;
            links.peers = others.filter(|&other| differ.holds(cell, other.into())).collect();
        }
        for &([a, b], ref partners) in &model.pairs {
            let backward = |bit: usize| {
                (0..).zip(partners).fold(0, |set, (at, some)| set | (some >> bit & 1) << at)
            };
            links[a].partners.push((b as u8, table(model.size, |bit| partners[bit])));
            links[b].partners.push((a as u8, table(model.size, backward)));
        }
        for (number, rule) in rules.iter().enumerate() {
            for &cell in &rule.cells {
                links[usize::from(cell)].rules[number / 64] |= 1 << (number % 64);
            }
        }
        Some(Self { rules, links })
    }

    /// The cells of the rule that has this number.
    pub(super) fn cells_of(&self, rule: Option<usize>) -> &[u8] {
        rule.map_or(&[], |number| &self.rules[number].cells)
    }

    /// Draws every consequence of the cells that have changed. A failure gives the number of the
    /// last rule that was applied, if one was.
    ///
    /// The rules go in rounds. A rule that is touched during a round waits for the next, by when it
    /// has probably been touched again.
    pub(super) fn propagate(&self, board: &mut Board) -> Result<(), Option<usize>> {
        let (mut agenda, mut round) = (Agenda::default(), Agenda::default());
        let mut last = None;
        // A group's own changes tell it nothing new, so they put only the other rules on the agenda.
        let (mut own_changes, mut others) = (0, [!0; MOST_RULES / 64]);
        loop {
            let mut next = 0;
            while next < board.changes {
                let cell = usize::from(board.changed[next]);
                let (domain, links) = (board.domains[cell], &self.links[cell]);
                if domain == 0 {
                    board.changes = 0;
                    return Err(last);
                } else if domain.is_power_of_two() {
                    links.peers.iter().for_each(|&peer| board.restrict(peer, !domain));
                    board.applied += 1;
                }
                for (other, table) in &links.partners {
                    board.restrict(*other, table[usize::from(domain)]);
                }
                board.applied += links.partners.len() as u64 / 4;
                for (word, rules) in agenda.iter_mut().enumerate() {
                    *rules |=
                        links.rules[word] & if next < own_changes { others[word] } else { !0 };
                }
                next += 1;
            }
            board.changes = 0;

            if round == Agenda::default() {
                round = agenda;
            }
            let Some(word) = round.iter().position(|&word| word != 0) else { return Ok(()) };
            let bit = round[word].trailing_zeros() as usize;
            round[word] &= !(1 << bit);
            agenda[word] &= !(1 << bit);
            last = Some(64 * word + bit);
            let Rule { cells, kind } = &self.rules[64 * word + bit];
            board.applied += 1;
            let outcome = match kind {
                Kind::Unit => board.place_singles(cells),
                Kind::Group(allowed) => board.keep_to(cells, *allowed),
                Kind::Sum(groups, total) => board.balance(groups, *total),
                Kind::Graph(graph) => board.follow(*graph),
            };
            if outcome.is_err() {
                board.changes = 0;
                return Err(last);
            }
            own_changes = if matches!(kind, Kind::Group(_)) { board.changes } else { 0 };
            others = std::array::from_fn(|at| !(u64::from(at == word) << bit));
        }
    }
}

impl Rule<'_> {
    /// `None` if it has too many groups, or numbers that are too large.
    fn sum(equation: &Equation, differ: &Differ) -> Option<Self> {
        let term = |(cells, weight): (Vec<usize>, i64)| {
            Some((narrow(&cells), i32::from(i16::try_from(weight).ok()?)))
        };
        let groups =
            differ.groups(equation).into_iter().map(term).collect::<Option<Vec<Term>>>()?;
        let cells = groups.iter().flat_map(|(cells, _)| cells).copied().collect();
        let kind = match (&groups[..], equation.total) {
            ([(_, 1)], total @ 1..=45) => Kind::Group(Allowed::Sums(total as u8, total as u8)),
            (_, total) if total.unsigned_abs() < 1 << 24 && groups.len() <= MOST_GROUPS => {
                Kind::Sum(groups, total as i32)
            }
            _ => return None,
        };
        Some(Self { cells, kind })
    }
}

fn narrow(cells: &[usize]) -> Vec<u8> {
    cells.iter().map(|&cell| cell as u8).collect()
}

/// For each domain, the union of its values' `partners`.
fn table(size: usize, partners: impl Fn(usize) -> u64) -> Box<[u16]> {
    let mut table = vec![0];
    for bit in 0..size {
        let more = partners(bit) as u16;
        table.extend_from_within(..);
        table[1 << bit..].iter_mut().for_each(|union| *union |= more);
    }
    table.into()
}
