//! From a conflict to a clause that prevents it.
//!
//! A literal is known here by its position on the trail. The clause in the making is a set of
//! positions, one bit each, so that its newest literal is its highest bit.

use super::formula::Literal;
use super::propagate::Propagator;
use super::trail::{Conflict, Reason, Trail};
use super::tuning::DEEPEST_IMPLICATION;

/// Whether the clause's literals imply the one at some position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Implied {
    Unknown,
    Yes,
    No,
}

/// Working memory for analysis, and its result.
#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    /// The learned clause, from its newest literal, which is the one to assert, to its oldest.
    pub(crate) clause: Vec<Literal>,
    /// The variables that took part in the conflict.
    pub(crate) involved: Vec<usize>,
    /// How many literals have been read to shorten clauses, since this was last reset.
    pub(crate) reads: u64,
    /// Empty between conflicts.
    set: Vec<u64>,
    /// The set as a list, oldest first, without the newest.
    positions: Vec<usize>,
    implied: Vec<Implied>,
}

impl Analysis {
    pub(crate) fn new(variables: usize) -> Self {
        Self {
            clause: Vec::new(),
            involved: Vec::new(),
            reads: 0,
            set: vec![0; variables.div_ceil(64)],
            positions: Vec::new(),
            implied: vec![Implied::No; variables],
        }
    }

    /// Learns a clause from a conflict above level 0, and returns its glue.
    pub(crate) fn learn(&mut self, state: &Propagator, conflict: Conflict) -> u32 {
        self.involved.clear();
        self.clause.clear();
        let newest = self.resolve(state, conflict);
        self.merge_rivals(&state.groups.trail);
        let glue = self.minimise(state);
        self.clause.push(!newest);
        self.clause.reverse();
        glue + 1
    }

    /// Replaces the newest literal by its reason until it is the only one of the current level:
    /// the first unique implication point. Returns that, and leaves the others in the set.
    fn resolve(&mut self, state: &Propagator, conflict: Conflict) -> Literal {
        let (set, trail) = (&mut self.set[..], &state.groups.trail);
        let start = trail.starts[trail.starts.len() - 1];
        let mut position = trail.literals.len() - 1;
        let positions = &trail.positions[..];
        let insert = |set: &mut [u64], literal: Literal| {
            let position = positions[literal.variable()] as usize;
            set[position / 64] |= 1 << (position % 64);
        };
        let highest = |set: &[u64], limit: usize| {
            let word = set[..=limit / 64].iter().rposition(|&bits| bits != 0)?;
            Some(64 * word + set[word].ilog2() as usize)
        };
        let (mut reason, mut spare) = (conflict, Default::default());
        state.literals(reason, &mut spare).iter().for_each(|&literal| insert(set, literal));
        loop {
            if let Reason::Clause(clause) = reason {
                state.clauses.note_use(clause);
            }
            position = highest(set, position).expect("the current level has a part in it");
            self.involved.push(trail.literals[position].variable());
            set[position / 64] &= !(1 << (position % 64));
            if highest(set, position) < Some(start) {
                return trail.literals[position];
            }
            reason = trail.reasons[position];
            if let Reason::Rival(rival) = reason {
                insert(set, rival);
            } else {
                state.literals(reason, &mut spare).iter().for_each(|&literal| insert(set, literal));
                set[position / 64] &= !(1 << (position % 64));
            }
        }
    }

    /// Where one true literal has ruled out several of the clause's, adds it, which lets `minimise`
    /// drop them. The clause says less, but is far shorter. They are neighbours on the trail.
    fn merge_rivals(&mut self, trail: &Trail) {
        self.list(trail);
        for pair in self.positions.windows(2) {
            if let Reason::Rival(rival) = trail.reasons[pair[0]]
                && trail.reasons[pair[1]] == trail.reasons[pair[0]]
            {
                let position = trail.position(rival);
                self.set[position / 64] |= 1 << (position % 64);
            }
        }
        self.list(trail);
        self.set[..trail.literals.len().div_ceil(64)].fill(0);
        self.involved.extend(self.positions.iter().map(|&at| trail.literals[at].variable()));
    }

    /// Lists the set, without the facts.
    fn list(&mut self, trail: &Trail) {
        self.positions.clear();
        let (first, last) = (trail.starts[0], trail.starts[trail.starts.len() - 1]);
        self.set[first / 64] &= u64::MAX << (first % 64);
        for word in first / 64..=last / 64 {
            let mut bits = self.set[word];
            while bits != 0 {
                self.positions.push(64 * word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }

    /// Puts in the clause the literals that the others do not imply, and counts their levels.
    fn minimise(&mut self, state: &Propagator) -> u32 {
        let trail = &state.groups.trail;
        self.implied[..trail.starts[0]].fill(Implied::Yes);
        let (mut ends, mut end, mut levels) = (trail.starts.iter(), trail.starts[0], 0);
        for at in 0..self.positions.len() {
            let position = self.positions[at];
            // What comes before the clause's first literal of a level leads back to a decision.
            let is_first = position >= end;
            if is_first {
                self.implied[end..position].fill(Implied::No);
                end = *ends.find(|&&end| end > position).expect("the current level comes later");
                self.implied[position..end].fill(Implied::Unknown);
                levels += 1;
            }
            if is_first || !self.is_implied(state, position, 0) {
                self.clause.push(!trail.literals[position]);
            }
            self.implied[position] = Implied::Yes;
        }
        levels
    }

    /// Whether every literal in the reason for this one is a fact, in the clause, or implied.
    fn is_implied(&mut self, state: &Propagator, position: usize, depth: u32) -> bool {
        let trail = &state.groups.trail;
        // A reason names the literal that it implied, which must not count against it.
        self.implied[position] = Implied::Yes;
        let mut follows = |literal: &Literal| {
            self.reads += 1;
            let position = trail.position(*literal);
            match self.implied[position] {
                Implied::Unknown => {
                    depth < DEEPEST_IMPLICATION && self.is_implied(state, position, depth + 1)
                }
                known => known == Implied::Yes,
            }
        };
        let implied = match trail.reasons[position] {
            Reason::None => false,
            Reason::Rival(rival) => follows(&rival),
            reason => state.literals(reason, &mut Default::default()).iter().all(follows),
        };
        if !implied {
            self.implied[position] = Implied::No;
        }
        implied
    }
}
