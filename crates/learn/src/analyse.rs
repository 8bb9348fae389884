//! From a conflict to a clause that prevents it.

use crate::formula::Literal;
use crate::propagate::Propagator;
use crate::trail::{Conflict, Reason};
use crate::tuning::LEAST_MERGED;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// In the clause, resolved away, or implied by the clause's other literals.
    Seen,
    /// Known not to be implied by them.
    Needed,
}

/// Working memory for analysis, and its result.
#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    /// The learned clause. The first literal is the one to assert, and the second is of the
    /// highest level among the rest.
    pub(crate) clause: Vec<Literal>,
    /// The variables that took part in the conflict.
    pub(crate) involved: Vec<usize>,
    marks: Vec<Mark>,
    marked: Vec<usize>,
    /// By level: the last `stamp` at which it was met.
    levels: Vec<u64>,
    stamp: u64,
    /// By variable: how many of the clause's literals it has ruled out. 0 between uses.
    tally: Vec<u32>,
}

impl Analysis {
    pub(crate) fn new(variables: usize) -> Self {
        let (clause, involved, marked) = Default::default();
        let (marks, levels) = (vec![Mark::Unseen; variables], vec![0; variables + 1]);
        Self { clause, involved, marks, marked, levels, stamp: 0, tally: vec![0; variables] }
    }

    /// Learns a clause from a conflict above level 0, and returns its glue.
    pub(crate) fn learn(&mut self, state: &mut Propagator, conflict: Conflict) -> u32 {
        self.resolve(state, conflict);
        self.merge_rivals(state);
        self.minimise(state);
        for variable in self.involved.iter().chain(&self.marked) {
            self.marks[*variable] = Mark::Unseen;
        }
        self.marked.clear();
        let level = |at: &usize| state.trail.origin(self.clause[*at]).level;
        if let Some(highest) = (1..self.clause.len()).max_by_key(level) {
            self.clause.swap(1, highest);
        }
        self.stamp_levels(state)
    }

    /// Resolves the conflict with reasons until one literal of the current level is left: the
    /// first unique implication point.
    fn resolve(&mut self, state: &mut Propagator, conflict: Conflict) {
        self.clause.clear();
        self.clause.push(conflict.literal);
        self.involved.clear();
        let mut pending = self.meet(state, conflict.literal);
        let (mut reason, mut at) = (conflict.reason, state.trail.literals.len());
        loop {
            if let Reason::Clause(clause) = reason {
                state.clauses.note_use(clause);
            }
            for &literal in state.literals(reason, &mut Default::default()) {
                pending += self.meet(state, literal);
            }
            let is_seen = |literal: &Literal| self.marks[literal.variable()] == Mark::Seen;
            at = state.trail.literals[..at].iter().rposition(is_seen).expect("one is pending");
            let literal = state.trail.literals[at];
            reason = state.trail.origin(literal).reason;
            pending -= 1;
            if pending == 0 {
                self.clause[0] = !literal;
                return;
            }
        }
    }

    /// Notes a false literal, and returns 1 if it is new and of the current level.
    #[inline(always)]
    fn meet(&mut self, state: &Propagator, literal: Literal) -> usize {
        let level = state.trail.origin(literal).level;
        if self.marks[literal.variable()] != Mark::Unseen || level == 0 {
            return 0;
        }
        self.marks[literal.variable()] = Mark::Seen;
        self.involved.push(literal.variable());
        if level < state.trail.level() {
            self.clause.push(literal);
        }
        usize::from(level == state.trail.level())
    }

    /// Where one true literal has ruled out several of the clause's, names it in place of the
    /// first, which lets `minimise` drop the rest. The clause says less, but is far shorter.
    fn merge_rivals(&mut self, state: &Propagator) {
        let rival = |literal: Literal| match state.trail.origin(literal).reason {
            Reason::Rival(rival) => Some(rival),
            _ => None,
        };
        for &literal in &self.clause[1..] {
            if let Some(rival) = rival(literal) {
                self.tally[rival.variable()] += 1;
            }
        }
        for at in 1..self.clause.len() {
            if let Some(rival) = rival(self.clause[at]) {
                let variable = rival.variable();
                if std::mem::take(&mut self.tally[variable]) >= LEAST_MERGED
                    && self.marks[variable] != Mark::Seen
                {
                    self.marks[variable] = Mark::Seen;
                    self.involved.push(variable);
                    self.clause[at] = !rival;
                }
            }
        }
    }

    /// Drops the literals that the others imply.
    fn minimise(&mut self, state: &Propagator) {
        self.stamp_levels(state);
        let mut kept = 1;
        for at in 1..self.clause.len() {
            self.clause[kept] = self.clause[at];
            kept += usize::from(!self.is_implied(state, self.clause[at], 0));
        }
        self.clause.truncate(kept);
    }

    /// Whether every literal in the reason for `literal` is a fact, in the clause, or implied.
    fn is_implied(&mut self, state: &Propagator, literal: Literal, depth: u32) -> bool {
        let reason = state.trail.origin(literal).reason;
        if reason == Reason::None || depth > 50 {
            return false;
        }
        for &other in state.literals(reason, &mut Default::default()) {
            let (variable, level) = (other.variable(), state.trail.origin(other).level);
            if self.marks[variable] == Mark::Seen || level == 0 || variable == literal.variable() {
                continue;
            }
            // A literal of a level that the clause lacks leads back to that level's decision.
            if self.marks[variable] == Mark::Needed || self.levels[level as usize] != self.stamp {
                return false;
            }
            let implied = self.is_implied(state, other, depth + 1);
            self.marks[variable] = if implied { Mark::Seen } else { Mark::Needed };
            self.marked.push(variable);
            if !implied {
                return false;
            }
        }
        true
    }

    /// Counts the levels in the clause, and leaves them stamped.
    fn stamp_levels(&mut self, state: &Propagator) -> u32 {
        self.stamp += 1;
        let mut count = 0;
        for &literal in &self.clause {
            let stamp = &mut self.levels[state.trail.origin(literal).level as usize];
            count += u32::from(std::mem::replace(stamp, self.stamp) != self.stamp);
        }
        count
    }
}
