//! From a conflict to a clause that prevents it.
//!
//! The clause being built has a set of removed values for each variable, and says that some
//! variable must take a value from its set. It starts as all the values of the emptied variable.
//! Going back along the trail, removed values give way to their causes, until only one variable has
//! any from the last level.

use super::network::Network;
use super::trail::{Literal, Reason};

/// How far back to look for a proof that part of the clause follows from the rest.
const DEPTH: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Analyser {
    /// The result. Its first literal is the one that it asserts, and its second the next to have
    /// become false.
    pub(super) clause: Vec<Literal>,
    /// The literals that it held on the way.
    pub(super) cited: Vec<Literal>,
    /// The variables that took part.
    involved: Vec<usize>,
    // By variable: its set in the clause, what it lost on the last level, and whether it took part.
    sets: Vec<u64>,
    recent: Vec<u64>,
    is_involved: Vec<bool>,
    causes: Vec<Literal>,
    /// By event: whether it follows from the clause's own values, if that is known.
    follows: Vec<Option<bool>>,
}

/// What a conflict teaches.
pub(super) enum Lesson {
    /// The decisions up to this level, which is not above the floor, cannot all stand.
    Refuted(usize),
    /// The clause asserts its first literal at `level`, and lies on `glue` levels.
    Clause { level: usize, glue: usize },
}

impl Analyser {
    /// Analyses the conflict at the end of the trail. Levels up to `floor` are not looked into.
    pub(super) fn analyse(&mut self, network: &mut Network, floor: usize) -> Lesson {
        let (count, last) = (network.trail.domains.len(), network.trail.events.len() - 1);
        self.cited.clear();
        self.sets.resize(count, 0);
        self.recent.resize(count, 0);
        self.is_involved.resize(count, false);
        for variable in self.involved.drain(..) {
            (self.sets[variable], self.is_involved[variable]) = (0, false);
        }
        if network.trail.level() <= floor {
            return Lesson::Refuted(network.trail.level());
        }
        let emptied = network.trail.events[last].variable;
        self.set(emptied, network.trail.roots[emptied]);
        // `open` counts the variables that have values from `level` in the clause.
        let (mut level, mut open) = (usize::MAX, 0);
        for time in (0..=last).rev() {
            let event = network.trail.events[time];
            let lost = event.removed & self.sets[event.variable];
            if lost == 0 {
                continue;
            } else if event.level as usize <= floor {
                return Lesson::Refuted(event.level as usize);
            } else if (event.level as usize) < level {
                level = event.level as usize;
                self.recent.fill(0);
                for event in &network.trail.events[network.trail.starts[level - 1]..=time] {
                    self.recent[event.variable] |= event.removed;
                }
                open =
                    self.involved.iter().filter(|&&v| self.sets[v] & self.recent[v] != 0).count();
            }
            if open == 1 && time < last {
                return self.conclude(network, event.variable);
            }
            self.causes.clear();
            let kept = network.explain(time, lost, &mut self.causes);
            open -=
                usize::from(self.sets[event.variable] & kept & self.recent[event.variable] == 0);
            self.sets[event.variable] &= kept;
            while let Some(Literal { variable, set }) = self.causes.pop() {
                let (before, recent) = (self.sets[variable], self.recent[variable]);
                let set = set & network.trail.roots[variable] & !before;
                self.cited.extend((set != 0).then_some(Literal { variable, set }));
                open += usize::from(before & recent == 0 && set & recent != 0);
                self.set(variable, before | set);
            }
        }
        Lesson::Refuted(0)
    }

    fn set(&mut self, variable: usize, set: u64) {
        self.sets[variable] = set;
        if set != 0 && !std::mem::replace(&mut self.is_involved[variable], true) {
            self.involved.push(variable);
        }
    }

    /// Writes out the clause, less the literals that follow from the others.
    fn conclude(&mut self, network: &mut Network, asserted: usize) -> Lesson {
        self.follows.clear();
        self.follows.resize(network.trail.events.len(), None);
        let mut others = Vec::new();
        for at in 0..self.involved.len() {
            let variable = self.involved[at];
            let mut literal = Literal { variable, set: self.sets[variable] };
            while variable != asserted && literal.set != 0 {
                let (time, removed) = network.trail.last_loss(literal);
                if !self.event_follows(network, time, DEPTH) {
                    others.push((network.trail.events[time].level as usize, literal));
                    break;
                }
                literal.set &= !removed;
            }
        }
        others.sort_unstable_by(|a, b| b.cmp(a));
        self.clause.clear();
        self.clause.push(Literal { variable: asserted, set: self.sets[asserted] });
        self.clause.extend(others.iter().map(|&(_, literal)| literal));
        let glue = 1 + others.chunk_by(|a, b| a.0 == b.0).count();
        Lesson::Clause { level: others.first().map_or(0, |&(level, _)| level), glue }
    }

    /// Whether an event's causes are in the clause, or follow from it in their turn. Causes come
    /// before their events, so this cannot go round in a circle.
    fn event_follows(&mut self, network: &mut Network, time: usize, depth: usize) -> bool {
        let event = network.trail.events[time];
        if let Some(known) = self.follows[time] {
            return known;
        } else if depth == 0 || matches!(event.reason, Reason::Decision | Reason::Filter(_)) {
            // A filter's explanation costs more than the shorter clause saves.
            return false;
        }
        let start = self.causes.len();
        network.explain(time, event.removed, &mut self.causes);
        let follows = (start..self.causes.len()).all(|at| {
            let mut cause = self.causes[at];
            cause.set &= network.trail.roots[cause.variable] & !self.sets[cause.variable];
            while cause.set != 0 {
                let (time, removed) = network.trail.last_loss(cause);
                if !self.event_follows(network, time, depth - 1) {
                    return false;
                }
                cause.set &= !removed;
            }
            true
        });
        self.causes.truncate(start);
        self.follows[time] = Some(follows);
        follows
    }
}
