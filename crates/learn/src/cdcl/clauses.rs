//! The learned clauses, and which of them to keep.
//!
//! A clause's *glue* is the number of decision levels among its literals. Low glue predicts
//! that a clause will be used again (Audemard and Simon, 2009).

use std::cell::Cell;

use super::drat::Log;
use super::formula::Literal;
use super::trail::{ClauseId, Trail};
use super::tuning::{LEAST_USE, MOST_LITERALS, USE_DECAY};

/// An entry in the list of the clauses to visit when a literal becomes false.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    pub(crate) blocker: Literal,
    pub(crate) clause: ClauseId,
}

/// The glue that marks a clause which rules out a solution, and so must never be dropped.
pub(crate) const PERMANENT: u32 = 0;

/// What is known of a clause apart from its literals.
#[derive(Clone, Debug)]
struct Record {
    id: ClauseId,
    glue: u32,
    /// How often it has served in a conflict, counting recent times most.
    uses: Cell<f32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Clauses {
    /// Each clause is its length, its place in `records`, the XOR of its two watched literals,
    /// and its literals.
    arena: Vec<Literal>,
    records: Vec<Record>,
    /// By literal.
    pub(crate) watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub(crate) fn new(variables: usize) -> Self {
        Self { arena: Vec::new(), records: Vec::new(), watches: vec![Vec::new(); 2 * variables] }
    }

    /// Stores a clause of two literals or more, and watches the first two.
    pub(crate) fn add(&mut self, literals: &[Literal], glue: u32) -> ClauseId {
        let id = ClauseId(self.arena.len() as u32);
        self.arena.extend([literals.len(), self.records.len()].map(|word| Literal(word as u32)));
        self.arena.push(Literal(literals[0].0 ^ literals[1].0));
        let start = self.arena.len();
        self.arena.extend_from_slice(literals);
        // Far more options are refused than chosen, so a negative literal becomes false less often,
        // and is cheaper to watch.
        self.arena[start..].sort_by_key(|literal| literal.is_positive());
        self.watches[literals[0].index()].push(Watch { blocker: literals[1], clause: id });
        self.watches[literals[1].index()].push(Watch { blocker: literals[0], clause: id });
        self.records.push(Record { id, glue, uses: Cell::new(1.0) });
        id
    }

    #[inline(always)]
    pub(crate) fn literals(&self, ClauseId(at): ClauseId) -> &[Literal] {
        &self.arena[at as usize + 3..][..self.arena[at as usize].index()]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[Literal]> {
        self.records.iter().map(|record| self.literals(record.id))
    }

    /// The XOR of a clause's watched literals, which gives either from the other, and its literals.
    #[inline(always)]
    pub(crate) fn watched(&mut self, ClauseId(at): ClauseId) -> (&mut u32, &[Literal]) {
        let (header, rest) = self.arena[at as usize..].split_at_mut(3);
        let length = header[0].index();
        (&mut header[2].0, &rest[..length])
    }

    #[inline]
    pub(crate) fn note_use(&self, ClauseId(at): ClauseId) {
        self.records[self.arena[at as usize + 1].index()].uses.update(|uses| uses + 1.0);
    }

    /// Puts a clause first in line at the next culling.
    pub(crate) fn protect(&self, ClauseId(at): ClauseId) {
        let record = &self.records[self.arena[at as usize + 1].index()];
        record.uses.set(record.uses.get().max(record.glue.pow(2) as f32));
    }

    /// Drops all but the `keep` most promising clauses, and what the facts have made useless.
    /// The trail must be at level 0 and fully propagated: ids change, and facts need no reasons.
    pub(crate) fn reduce(&mut self, keep: usize, trail: &Trail, log: &mut Log) {
        debug_assert_eq!(trail.level(), 0);
        let mut records = std::mem::take(&mut self.records);
        let mut stays = |record: &Record, stays: bool| {
            if !stays {
                log.delete(self.literals(record.id));
            }
            stays
        };
        records.retain(|r| stays(r, !self.literals(r.id).iter().any(|&l| trail.is_true(l))));
        // Floats that are not negative sort in the same order as their bits do.
        records.sort_by_cached_key(|r| ((r.glue as f32).powi(3) / r.uses.get()).to_bits());
        let (mut clauses, mut literals) = (0, 0);
        records.retain(|record| {
            if record.glue != PERMANENT {
                clauses += 1;
                literals += self.literals(record.id).len();
            }
            stays(
                record,
                record.glue == PERMANENT || (clauses <= keep && literals <= MOST_LITERALS),
            )
        });

        let old = std::mem::take(&mut self.arena);
        self.watches.iter_mut().for_each(Vec::clear);
        let mut open = Vec::new();
        for record in records {
            let at = record.id.0 as usize;
            open.clear();
            let whole = &old[at + 3..][..old[at].index()];
            open.extend(whole.iter().filter(|&&literal| trail.is_open(literal)));
            if open.len() < whole.len() {
                log.add(&open);
                log.delete(whole);
            }
            self.add(&open, record.glue);
            if let Some(copy) = self.records.last_mut() {
                copy.uses.set((record.uses.get() * USE_DECAY).max(LEAST_USE));
            }
        }
    }
}
