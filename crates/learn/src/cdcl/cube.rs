//! Dividing a long search into parts that are each soon settled: *cube and conquer* (Heule,
//! Kullmann, Wieringa and Biere, 2011).
//!
//! Left to itself, clause learning makes its first decisions by the same quick rule as its last,
//! changes them at every restart, and forgets much of what it proved under the old ones. So the
//! first decisions, the *cube*, are chosen with care and kept until they are refuted. The cube is
//! then a path in a tree that is searched depth first, and threads can share out that tree.
//!
//! A cube only steers. Every clause that is learned under it holds everywhere.

use super::formula::Literal;
use super::guide::Guide;
use super::propagate::Propagator;
use super::trail::Trail;
use super::tuning::{
    CUBE_CONFLICTS, DEPTH_DECAY, DEPTH_STEP, FIRST_CUBE, GUIDED_CUBE_CONFLICTS, PROBES,
    RESTART_FACTOR,
};
use super::vsids::Vsids;

/// What it takes to put a cube in force.
pub(crate) enum Replay {
    Decide(Literal),
    /// This literal is false, and that finishes the part which this thread was given.
    Report(Literal),
    Done,
}

#[derive(Clone, Debug)]
pub(crate) struct Cube {
    literals: Vec<Literal>,
    /// How many of them are known to be true on the trail.
    held: usize,
    /// The cube grows until this share of the variables is assigned. It is adjusted so that a
    /// cube is refuted in about `effort` conflicts.
    depth: f32,
    effort: f32,
    /// The conflict before which it does not deepen.
    start: u64,
    /// Unless the cube may still grow: the conflicts so far, and the share assigned, when it stopped.
    grown: Option<(u64, f32)>,
    /// The opposites of the first so many literals are other threads' work.
    shared: usize,
    /// Whether it only repeats the work of other threads.
    pub(crate) is_idle: bool,
}

impl Cube {
    /// For the prover, which searches without a cube at first.
    pub(crate) fn new() -> Self {
        Self {
            literals: Vec::new(),
            held: 0,
            depth: 0.0,
            effort: CUBE_CONFLICTS,
            start: FIRST_CUBE,
            grown: None,
            shared: 0,
            is_idle: false,
        }
    }

    /// For guided runs, the first of which goes on until it fails.
    pub(crate) fn guided() -> Self {
        Self { depth: 1.0, effort: GUIDED_CUBE_CONFLICTS, start: 0, ..Self::new() }
    }

    /// Keeps only this share of its literals, from the first.
    pub(crate) fn shorten(&mut self, share: f32) {
        self.literals.truncate((share * self.literals.len() as f32) as usize);
        (self.held, self.grown) = (0, None);
    }

    /// To be called whenever variables become open again.
    pub(crate) fn rewind(&mut self) {
        self.held = 0;
    }

    pub(crate) fn is_held(&self) -> bool {
        self.held == self.literals.len()
    }

    /// The decision level at which the whole cube is in force.
    pub(crate) fn level(&self, trail: &Trail) -> u32 {
        let held = self.literals.iter().take_while(|&&literal| trail.is_true(literal));
        held.map(|&literal| trail.level_of(literal)).max().unwrap_or(0)
    }

    /// Goes through the literals that are true. A false one is dropped, with all after it: the
    /// search is then on its other side.
    pub(crate) fn replay(&mut self, trail: &Trail, conflicts: u64) -> Replay {
        while let Some(&literal) = self.literals.get(self.held) {
            if trail.is_open(literal) {
                return Replay::Decide(literal);
            } else if trail.is_true(literal) {
                self.held += 1;
                continue;
            }
            self.literals.truncate(self.held);
            if self.depth >= 1.0 {
                self.depth = assigned(trail);
            }
            self.depth += self.grown.take().map_or(-DEPTH_DECAY, |(since, _)| {
                let effort = (conflicts - since) as f32 / self.effort;
                DEPTH_STEP * (effort - 1.0) / (effort + 1.0)
            });
            if self.held < self.shared {
                (self.shared, self.is_idle) = (self.held, true);
                return Replay::Report(literal);
            }
        }
        Replay::Done
    }

    /// Adds a literal to a cube that is in force, unless it is deep enough.
    pub(crate) fn grow(
        &mut self,
        state: &mut Propagator,
        vsids: &Vsids,
        guide: Option<&mut Guide>,
        conflicts: u64,
    ) -> Option<Literal> {
        let assigned = assigned(&state.groups.trail);
        if self.grown.is_none() && assigned < self.depth {
            let literal = match guide {
                Some(guide) => guide.choose(state),
                None => look_ahead(state, vsids),
            };
            return literal.inspect(|&literal| self.literals.push(literal));
        }
        self.grown.get_or_insert((conflicts, assigned));
        None
    }

    /// Whether the cube has resisted for so long that the search should restart. If so it will
    /// grow, except early on, when a solution may well turn up anywhere.
    pub(crate) fn gives_up(&mut self, conflicts: u64) -> bool {
        let overdue = |(since, _): &mut (u64, f32)| {
            conflicts >= *since + (RESTART_FACTOR * self.effort) as u64
        };
        let Some((_, assigned)) = self.grown.take_if(overdue) else { return false };
        if conflicts >= self.start {
            self.depth = self.depth.max(assigned) + DEPTH_STEP;
        }
        true
    }

    /// How many decisions lead to the largest part that it could give away.
    pub(crate) fn spare(&self) -> Option<usize> {
        (!self.is_idle && self.shared < self.literals.len()).then_some(self.shared)
    }

    /// Gives that part away.
    pub(crate) fn split(&mut self) -> Self {
        let mut literals = self.literals[..=self.shared].to_vec();
        literals[self.shared] = !literals[self.shared];
        self.shared += 1;
        Self { literals, held: 0, grown: None, ..*self }
    }

    /// Takes on all the work that is left.
    pub(crate) fn take_over(&mut self) {
        (self.shared, self.is_idle) = (0, false);
    }
}

/// The share of the variables that are assigned.
fn assigned(trail: &Trail) -> f32 {
    trail.literals.len() as f32 / trail.positions.len() as f32
}

/// The variable that does most whichever way it goes. Each of the most promising is tried both
/// ways, and a way is worth the activity of all that it assigns. One that fails is taken at once.
fn look_ahead(state: &mut Propagator, vsids: &Vsids) -> Option<Literal> {
    let (level, start) = (state.groups.trail.level(), state.groups.trail.literals.len());
    let mut best = (-1.0, None);
    for option in vsids.best(&state.groups, PROBES) {
        let mut score = 1.0;
        for literal in [option, !option] {
            state.groups.decide(literal);
            let fails = state.propagate().is_err();
            score *= f64::from(vsids.activity(&state.groups.trail.literals[start..]));
            state.backtrack(level);
            if fails {
                return Some(literal);
            }
        }
        if score > best.0 {
            best = (score, Some(option));
        }
    }
    best.1
}
