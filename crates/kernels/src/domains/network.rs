//! All the constraints together: what follows from each event, and why.

use std::collections::VecDeque;

use super::clauses::Clauses;
use super::filter::Filter;
use super::trail::{Conflict, Event, Literal, Reason, Trail, bits, is_fixed};

/// Numbers that wait their turn, each at most once.
#[derive(Debug, Default)]
struct Agenda {
    queue: VecDeque<u32>,
    waits: Vec<bool>,
}

impl Agenda {
    /// Gives out the next number, and puts it in the queue.
    fn enrol(&mut self) -> u32 {
        self.queue.push_back(self.waits.len() as u32);
        self.waits.push(true);
        self.waits.len() as u32 - 1
    }

    fn push(&mut self, id: u32) {
        if !std::mem::replace(&mut self.waits[id as usize], true) {
            self.queue.push_back(id);
        }
    }

    fn pop(&mut self) -> Option<u32> {
        self.queue.pop_front().inspect(|&id| self.waits[id as usize] = false)
    }
}

/// What a change to one variable concerns.
#[derive(Debug, Default)]
struct Links {
    /// The cells that must differ from it.
    peers: Vec<u32>,
    units: Vec<u32>,
    filters: Vec<u32>,
    /// Its domain when its clauses and peers were last told of it.
    told: u64,
}

#[derive(Debug, Default)]
pub(super) struct Network<'a> {
    pub(super) trail: Trail,
    pub(super) clauses: Clauses,
    links: Vec<Links>,
    units: Vec<&'a [usize]>,
    filters: Vec<Filter<'a>>,
    stale_units: Agenda,
    stale_filters: Agenda,
    /// The first event whose consequences are not yet drawn.
    head: usize,
    /// About the nanoseconds that propagating has taken, apart from the clauses.
    work: u64,
}

impl<'a> Network<'a> {
    pub(super) fn add_variable(&mut self, values: usize) -> usize {
        let variable = self.trail.add_variable(values);
        self.clauses.add_variable(values);
        self.links.push(Links { told: self.trail.domains[variable], ..Links::default() });
        variable
    }

    pub(super) fn add_peer(&mut self, cell: usize, peer: usize) {
        self.links[cell].peers.push(peer as u32);
    }

    pub(super) fn add_unit(&mut self, cells: &'a [usize]) {
        let id = self.stale_units.enrol();
        cells.iter().for_each(|&cell| self.links[cell].units.push(id));
        self.units.push(cells);
    }

    pub(super) fn add_filter(&mut self, filter: Filter<'a>) {
        let id = self.stale_filters.enrol();
        filter.variables.iter().for_each(|&variable| self.links[variable].filters.push(id));
        self.filters.push(filter);
    }

    /// About the nanoseconds that it has taken.
    pub(super) fn work(&self) -> u64 {
        self.work + 12 * self.clauses.visits
    }

    /// Draws every consequence, the cheapest first.
    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            if let Some(&event) = self.trail.events.get(self.head) {
                self.head += 1;
                self.work += 60;
                self.announce(event)?;
            } else if let Some(unit) = self.stale_units.pop() {
                self.place_singles(unit)?;
            } else if let Some(id) = self.stale_filters.pop() {
                self.work += 300;
                self.filters[id as usize].propagate(&mut self.trail, Reason::Filter(id))?;
            } else {
                return Ok(());
            }
        }
    }

    fn announce(&mut self, Event { variable, reason, .. }: Event) -> Result<(), Conflict> {
        let (links, domain) = (&mut self.links[variable], self.trail.domains[variable]);
        for &id in &links.filters {
            if reason != Reason::Filter(id) || !self.filters[id as usize].is_idempotent() {
                self.stale_filters.push(id);
            }
        }
        let removed = std::mem::replace(&mut links.told, domain) & !domain;
        if removed == 0 {
            return Ok(());
        }
        links.units.iter().for_each(|&unit| self.stale_units.push(unit));
        if is_fixed(domain) {
            for &peer in &links.peers {
                self.trail.restrict(peer as usize, !domain, Reason::Peer(variable as u32))?;
            }
        }
        self.clauses.propagate(variable, removed, &mut self.trail)
    }

    /// Places each value that has one place in a unit. One that has none is put in the first
    /// cell, which makes the conflict.
    fn place_singles(&mut self, unit: u32) -> Result<(), Conflict> {
        let (cells, mut once, mut twice, mut placed) = (self.units[unit as usize], 0, 0, 0);
        for domain in cells.iter().map(|&cell| self.trail.domains[cell]) {
            twice |= once & domain;
            once |= domain;
            placed |= if is_fixed(domain) { domain } else { 0 };
        }
        for bit in bits(!twice & !placed & ((1 << cells.len()) - 1)) {
            let place = cells.iter().find(|&&cell| self.trail.domains[cell] >> bit & 1 == 1);
            let reason = Reason::OnlyPlace(unit, bit as u8);
            self.trail.restrict(*place.unwrap_or(&cells[0]), 1 << bit, reason)?;
        }
        Ok(())
    }

    /// Returns to a level at which everything had been propagated.
    pub(super) fn backtrack(&mut self, level: usize) {
        if let Some(&start) = self.trail.starts.get(level) {
            for event in &self.trail.events[start..] {
                self.links[event.variable].told |= event.removed;
            }
            self.trail.backtrack(level);
            self.head = start;
            while self.stale_units.pop().or_else(|| self.stale_filters.pop()).is_some() {}
        }
    }

    /// Says why the event at `time` removed the values `lost`: adds to `causes` literals of other
    /// variables that were false by then, and returns a set without those values. Either one of
    /// the literals is true, or the event's variable lies in that set.
    pub(super) fn explain(&mut self, time: usize, lost: u64, causes: &mut Vec<Literal>) -> u64 {
        let Event { variable, removed, reason, .. } = self.trail.events[time];
        match reason {
            Reason::Decision => unreachable!("a decision has no cause"),
            Reason::Clause(id) => {
                let mut kept = 0;
                for &literal in self.clauses.cite(id) {
                    if literal.variable == variable {
                        kept = literal.set
                    } else {
                        causes.push(literal)
                    }
                }
                kept
            }
            Reason::Peer(peer) => {
                causes.push(Literal { variable: peer as usize, set: !removed });
                !removed
            }
            Reason::OnlyPlace(unit, bit) => {
                let others = self.units[unit as usize].iter().filter(|&&cell| cell != variable);
                causes.extend(others.map(|&variable| Literal { variable, set: 1 << bit }));
                1 << bit
            }
            Reason::Filter(id) => {
                let literal = Literal { variable, set: lost };
                self.filters[id as usize].explain(literal, time, &self.trail, causes);
                !lost
            }
        }
    }
}
