//! The learned clauses, and which of them to keep.
//!
//! A clause's *glue* is the number of decision levels among its literals. Low glue predicts
//! that a clause will be used again (Audemard and Simon, 2009).

use crate::formula::Literal;
use crate::trail::Trail;
use crate::tuning::{MOST_LITERALS, USE_DECAY};

/// Where a clause starts in the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ClauseId(u32);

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
#[derive(Clone, Copy, Debug)]
struct Record {
    id: ClauseId,
    glue: u32,
    /// How often it has served in a conflict, counting recent times most.
    uses: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Clauses {
    /// Each clause is its length, its place in `records`, and its literals. The first two
    /// literals are the watched ones.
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
        self.arena.extend_from_slice(literals);
        self.records.push(Record { id, glue, uses: 1.0 });
        self.watch(id);
        id
    }

    fn watch(&mut self, clause: ClauseId) {
        let (first, second) = (self.literals(clause)[0], self.literals(clause)[1]);
        self.watches[first.index()].push(Watch { blocker: second, clause });
        self.watches[second.index()].push(Watch { blocker: first, clause });
    }

    #[inline(always)]
    pub(crate) fn literals(&self, ClauseId(at): ClauseId) -> &[Literal] {
        &self.arena[at as usize + 2..][..self.arena[at as usize].index()]
    }

    #[inline(always)]
    pub(crate) fn literals_mut(&mut self, ClauseId(at): ClauseId) -> &mut [Literal] {
        let length = self.arena[at as usize].index();
        &mut self.arena[at as usize + 2..][..length]
    }

    #[inline]
    pub(crate) fn note_use(&mut self, ClauseId(at): ClauseId) {
        self.records[self.arena[at as usize + 1].index()].uses += 1.0;
    }

    /// Drops all but the `keep` most promising clauses, and what the facts have made useless.
    /// The trail must be at level 0 and fully propagated: ids change, and facts need no reasons.
    pub(crate) fn reduce(&mut self, keep: usize, trail: &Trail) {
        let mut records = std::mem::take(&mut self.records);
        records.retain(|record| !self.literals(record.id).iter().any(|&l| trail.is_true(l)));
        // The bits of numbers that are not negative are in the same order as they are.
        records.sort_by_cached_key(|r| ((r.glue as f32).powi(2) / r.uses).to_bits());
        let (mut clauses, mut literals) = (0, 0);
        records.retain(|record| {
            if record.glue != PERMANENT {
                clauses += 1;
                literals += self.literals(record.id).len();
            }
            record.glue == PERMANENT || (clauses <= keep && literals <= MOST_LITERALS)
        });

        let old = std::mem::take(&mut self.arena);
        self.watches.iter_mut().for_each(Vec::clear);
        let mut open = Vec::new();
        for record in records {
            let at = record.id.0 as usize;
            open.clear();
            open.extend(old[at + 2..][..old[at].index()].iter().filter(|&&l| trail.is_open(l)));
            self.add(&open, record.glue);
            if let Some(copy) = self.records.last_mut() {
                copy.uses = (record.uses * USE_DECAY).max(1e-9);
            }
        }
    }
}
