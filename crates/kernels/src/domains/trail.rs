//! The values that each variable has left, and the record of how it lost the others.

/// "The variable lies in this set." It is false once all of the set has been removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal {
    pub(super) variable: usize,
    pub(super) set: u64,
}

/// Why values were removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// By choice, or before the search.
    Decision,
    /// Every other literal of this clause was false.
    Clause(u32),
    /// This other cell took the value.
    Peer(u32),
    /// The unit had no other place for the value with this bit.
    OnlyPlace(u32, u8),
    /// This filter found no use for them.
    Filter(u32),
}

/// One variable's loss of some values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Event {
    pub(super) variable: usize,
    pub(super) removed: u64,
    pub(super) reason: Reason,
    pub(super) level: u32,
    /// The variable's event before this one.
    previous: u32,
}

/// The last event has left its variable with no value.
#[derive(Debug)]
pub(super) struct Conflict;

const NEVER: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct Trail {
    pub(super) domains: Vec<u64>,
    /// The domains at level 0. What they lack needs no explanation.
    pub(super) roots: Vec<u64>,
    pub(super) events: Vec<Event>,
    /// Where each level after 0 starts in `events`.
    pub(super) starts: Vec<usize>,
    /// By variable: its last event.
    latest: Vec<u32>,
}

/// The numbers of a set's bits, from the lowest.
pub(super) fn bits(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Whether a set has at most one member.
pub(super) fn is_fixed(set: u64) -> bool {
    set & set.wrapping_sub(1) == 0
}

impl Trail {
    /// Adds a variable whose values are the first `count` bits: from 1 to 64 of them.
    pub(super) fn add_variable(&mut self, count: usize) -> usize {
        self.domains.push(u64::MAX >> (64 - count));
        self.roots.push(u64::MAX >> (64 - count));
        self.latest.push(NEVER);
        self.domains.len() - 1
    }

    pub(super) fn level(&self) -> usize {
        self.starts.len()
    }

    /// Removes the variable's values outside `set`.
    #[inline]
    pub(super) fn restrict(
        &mut self,
        variable: usize,
        set: u64,
        reason: Reason,
    ) -> Result<(), Conflict> {
        let (removed, left) = (self.domains[variable] & !set, self.domains[variable] & set);
        if removed != 0 {
            let previous = std::mem::replace(&mut self.latest[variable], self.events.len() as u32);
            let level = self.level() as u32;
            self.events.push(Event { variable, removed, reason, level, previous });
            self.domains[variable] = left;
            if level == 0 {
                self.roots[variable] = left;
            }
        }
        if left == 0 { Err(Conflict) } else { Ok(()) }
    }

    /// Undoes every level above this one.
    pub(super) fn backtrack(&mut self, level: usize) {
        let Some(&start) = self.starts.get(level) else { return };
        for event in self.events.drain(start..).rev() {
            self.domains[event.variable] |= event.removed;
            self.latest[event.variable] = event.previous;
        }
        self.starts.truncate(level);
    }

    /// A variable's events and their places, from the last.
    pub(super) fn history(&self, variable: usize) -> impl Iterator<Item = (usize, &Event)> {
        let at = |place: u32| Some((place as usize, self.events.get(place as usize)?));
        std::iter::successors(at(self.latest[variable]), move |(_, event)| at(event.previous))
    }

    /// A variable's domain just before the event at `time`.
    pub(super) fn domain_before(&self, variable: usize, time: usize) -> u64 {
        let since = self.history(variable).take_while(|&(place, _)| place >= time);
        since.fold(self.domains[variable], |domain, (_, event)| domain | event.removed)
    }

    /// The place of the event that made a literal false, and what it removed.
    pub(super) fn last_loss(&self, literal: Literal) -> (usize, u64) {
        let found =
            self.history(literal.variable).find(|(_, event)| event.removed & literal.set != 0);
        found.map(|(time, event)| (time, event.removed)).expect("the literal is false")
    }
}
