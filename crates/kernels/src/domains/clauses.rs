//! Clauses over sets of values, each watched at its first two literals.
//!
//! A literal is watched at one of its values, its *witness*, and looked at only when that is
//! removed. A false literal's witness is among the last that it lost, and so the first to return.

use super::trail::{Conflict, Literal, Reason, Trail, bits};

#[derive(Clone, Copy, Debug)]
struct Header {
    start: u32,
    length: u32,
    /// On how many levels a learned clause lay; 0 for one that must be kept.
    glue: u32,
    /// Whether it has explained anything since the last reduction.
    used: bool,
}

#[derive(Clone, Copy, Debug)]
struct Watch {
    /// The set of the watched literal.
    set: u64,
    /// Another literal of the clause. While that is true, the clause need not be read.
    other_set: u64,
    other: u32,
    /// The clause's number, doubled, and plus 1 if it has no third literal.
    tag: u32,
}

#[derive(Debug, Default)]
pub(super) struct Clauses {
    /// How many watches have been looked at.
    pub(super) visits: u64,
    headers: Vec<Header>,
    literals: Vec<Literal>,
    /// By variable and value; and by variable, where its lists start.
    watches: Vec<Vec<Watch>>,
    offsets: Vec<usize>,
    /// How many may be forgotten.
    pub(super) learned: usize,
}

impl Clauses {
    pub(super) fn add_variable(&mut self, values: usize) {
        self.offsets.push(self.watches.len());
        self.watches.resize(self.watches.len() + values, Vec::new());
    }

    /// Watches a variable at the highest of some values.
    fn watch(&mut self, variable: usize, values: u64, watch: Watch) {
        self.watches[self.offsets[variable] + values.ilog2() as usize].push(watch);
    }

    /// Adds a clause of two or more different variables. The first two literals must be the last
    /// to have become false, if they have.
    pub(super) fn add(&mut self, literals: &[Literal], glue: usize, trail: &Trail) -> Reason {
        let (id, start) = (self.headers.len() as u32, self.literals.len() as u32);
        let (length, glue) = (literals.len() as u32, glue as u32);
        self.headers.push(Header { start, length, glue, used: false });
        self.literals.extend(literals);
        self.learned += usize::from(glue > 0);
        for (own, other) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            let other_set = other.set;
            let other = other.variable as u32;
            let tag = 2 * id + u32::from(length == 2);
            let witnesses = match trail.domains[own.variable] & own.set {
                0 => trail.last_loss(own).1 & own.set,
                left => left,
            };
            self.watch(own.variable, witnesses, Watch { set: own.set, other_set, other, tag });
        }
        Reason::Clause(id)
    }

    /// The literals of a clause that is wanted as a reason.
    pub(super) fn cite(&mut self, id: u32) -> &[Literal] {
        let header = &mut self.headers[id as usize];
        header.used = true;
        &self.literals[header.start as usize..][..header.length as usize]
    }

    /// Visits the clauses that watch these values, which the variable has lost.
    pub(super) fn propagate(
        &mut self,
        variable: usize,
        removed: u64,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        for bit in bits(removed) {
            let list = self.offsets[variable] + bit;
            let mut watches = std::mem::take(&mut self.watches[list]);
            let mut at = 0;
            let mut result = Ok(());
            self.visits += watches.len() as u64;
            while let (Some(watch), Ok(())) = (watches.get_mut(at), &result) {
                if trail.domains[watch.other as usize] & !watch.other_set == 0 {
                    at += 1;
                } else if self.move_watch(variable, watch, trail) {
                    watches.swap_remove(at);
                } else {
                    let reason = Reason::Clause(watch.tag / 2);
                    result = trail.restrict(watch.other as usize, watch.other_set, reason);
                    at += 1;
                }
            }
            self.watches[list] = watches;
            result?;
        }
        Ok(())
    }

    /// Finds a watch another witness, or another literal. If it does not, the literal that the
    /// watch now names must be true.
    #[inline]
    fn move_watch(&mut self, variable: usize, watch: &mut Watch, trail: &Trail) -> bool {
        let left = |literal: &Literal| trail.domains[literal.variable] & literal.set;
        let mut own = Literal { variable, set: watch.set };
        if left(&own) == 0 {
            if watch.tag % 2 == 1 {
                return false;
            }
            let Header { start, length, .. } = self.headers[watch.tag as usize / 2];
            let literals = &mut self.literals[start as usize..][..length as usize];
            if literals[0].variable == variable {
                literals.swap(0, 1);
            }
            (watch.other, watch.other_set) = (literals[0].variable as u32, literals[0].set);
            if trail.domains[watch.other as usize] & !watch.other_set == 0 {
                return false;
            }
            let Some(open) = literals[2..].iter().position(|literal| left(literal) != 0) else {
                return false;
            };
            literals.swap(1, open + 2);
            own = literals[1];
        }
        self.watch(own.variable, left(&own), Watch { set: own.set, ..*watch });
        true
    }

    /// Forgets the less useful half of the learned clauses, but none that is a reason now.
    pub(super) fn reduce(&mut self, trail: &mut Trail) {
        let mut kept = vec![true; self.headers.len()];
        let mut learned: Vec<usize> =
            (0..kept.len()).filter(|&id| self.headers[id].glue > 0).collect();
        learned.sort_by_key(|&id| {
            let Header { glue, used, length, .. } = self.headers[id];
            (glue > 2 && !used, glue, length)
        });
        learned[learned.len() / 2..].iter().for_each(|&id| kept[id] = false);
        for event in &trail.events {
            if let Reason::Clause(id) = event.reason {
                kept[id as usize] = true;
            }
        }
        let headers = std::mem::take(&mut self.headers);
        let literals = std::mem::take(&mut self.literals);
        self.watches.iter_mut().for_each(Vec::clear);
        self.learned = 0;
        let renumber = |(header, kept): (&Header, bool)| {
            let literals = &literals[header.start as usize..][..header.length as usize];
            if kept { self.add(literals, header.glue as usize, trail) } else { Reason::Decision }
        };
        let renumbered: Vec<Reason> = headers.iter().zip(kept).map(renumber).collect();
        for event in &mut trail.events {
            if let Reason::Clause(id) = event.reason {
                event.reason = renumbered[id as usize];
            }
        }
    }
}
