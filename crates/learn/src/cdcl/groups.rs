//! What the groups make of an assignment.
//!
//! Each group has a 32-bit *word*, from which one subtraction takes an assigned member:
//!
//! ```text
//!   bit 31: a member is true | bits 16 to 20: how many are open | bits 0 to 15: which
//! ```
//!
//! Between calls, the words agree with the trail. Three rules follow from them:
//!
//! - the rivals of a true variable, which share a group with it, are false;
//! - the last member of a group is true;
//! - if the last two members of a group also share another, the rest of that one are false. In
//!   Sudoku those are pointing and claiming pairs.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::formula::{Formula, Literal, ONE, PLACES};
use super::queue::Queue;
use super::trail::{Conflict, Reason, Trail};

/// Set in the word of a group that has a true member.
const SATISFIED: u32 = 1 << 31;

#[derive(Clone, Debug)]
pub(crate) struct Groups {
    pub(crate) formula: Arc<Formula>,
    pub(crate) trail: Trail,
    words: Vec<u32>,
    /// Variables that are false but not yet on the trail, each with the true one that made it so.
    rivals: Queue<(Literal, Literal)>,
    /// The groups that have come down to one member, and to two.
    singles: Queue<u32>,
    pairs: Queue<u32>,
}

impl Groups {
    pub(crate) fn new(formula: Arc<Formula>) -> Self {
        let word = |&size: &u8| u32::from(size) * ONE + (1 << size) - 1;
        let mut words: Vec<u32> = formula.sizes.iter().map(word).collect();
        // Group 0 is only padding, and must never seem to be running out of members.
        words[0] = PLACES as u32 * ONE;
        // A group is listed once for each size that it passes: 1 and 0, or 2, 1 and 0.
        let (mut singles, mut pairs) = (Queue::new(2 * words.len()), Queue::new(3 * words.len()));
        for (group, &word) in (0..).zip(&words) {
            singles.push_if(word < 2 * ONE, group);
            pairs.push_if(word < 3 * ONE, group);
        }
        let (trail, rivals) = (Trail::new(formula.seats.len()), Queue::new(formula.seats.len()));
        Self { formula, trail, words, rivals, singles, pairs }
    }

    /// Makes an open literal true.
    #[inline(never)]
    pub(crate) fn assign(&mut self, literal: Literal, reason: Reason) {
        if literal.is_positive() {
            self.choose(literal, reason);
            self.refuse_rivals();
        } else {
            self.trail.push(literal, reason);
            let seats = &self.formula.seats[literal.variable()];
            for (group, share) in seats.groups.into_iter().zip(seats.shares) {
                self.words[group as usize] -= share;
                self.singles.push_if(self.words[group as usize] < 2 * ONE, group);
                self.pairs.push_if(self.words[group as usize] < 3 * ONE, group);
            }
        }
    }

    pub(crate) fn decide(&mut self, literal: Literal) {
        self.trail.starts.push(self.trail.literals.len());
        self.assign(literal, Reason::None);
    }

    /// Gives every group that has one member left that member, wave after wave.
    #[inline(never)]
    pub(crate) fn take_singles(&mut self) -> Result<(), Conflict> {
        let mut result = Ok(());
        while !self.singles.is_empty() && result.is_ok() {
            while let Some(group) = self.singles.pop() {
                let word = self.words[group as usize];
                if word < SATISFIED {
                    let last = self.formula.places[group as usize]
                        [word.trailing_zeros() as usize % PLACES];
                    // If none is left, this names some member, and that is false as well.
                    if !self.trail.is_open(last) {
                        result = Err(Reason::Group(group, 0));
                        break;
                    }
                    self.choose(last, Reason::Group(group, 0));
                }
            }
            self.refuse_rivals();
        }
        result
    }

    /// Applies the rule for pairs, and says whether that assigned anything.
    #[inline(never)]
    pub(crate) fn use_pairs(&mut self) -> bool {
        let (words, before) = (&self.words, self.trail.literals.len());
        self.pairs.retain(|group| words[group as usize] < SATISFIED);
        while let Some(group) = self.pairs.pop() {
            let word = self.words[group as usize];
            let places = &self.formula.places[group as usize];
            let ends = [word.trailing_zeros(), (word as u16 | 1).ilog2()];
            let [a, b] =
                ends.map(|place| &self.formula.seats[places[place as usize % PLACES].variable()]);
            // Only like seats are compared, which finds them all when options have one pattern.
            let mut shared = (0, 0);
            for seat in 0..4 {
                let other = a.groups[seat];
                let is_shared = (other == b.groups[seat]) & (other != group) & (word / ONE == 2);
                shared = select_unpredictable(
                    is_shared,
                    (other as usize, a.shares[seat] | b.shares[seat]),
                    shared,
                );
            }
            let mut rest = (self.words[shared.0] & !shared.1) as u16;
            while rest != 0 {
                let member = self.formula.places[shared.0][rest.trailing_zeros() as usize];
                self.assign(!member, Reason::Group(group, word as u16));
                rest &= rest - 1;
            }
        }
        self.trail.literals.len() > before
    }

    /// Makes an open member true and its rivals false, and lists those for `refuse_rivals`.
    #[inline(always)]
    fn choose(&mut self, member: Literal, reason: Reason) {
        self.trail.push(member, reason);
        let (seats, mut open) = (&self.formula.seats[member.variable()], 0u64);
        let (words, places) = (&mut self.words[..], &self.formula.places[..]);
        for seat in 0..4 {
            let word = &mut words[seats.groups[seat] as usize];
            *word = (*word - seats.shares[seat]) | SATISFIED;
            open |= u64::from(*word as u16) << (PLACES * seat);
        }
        let places = seats.groups.map(|group| &places[group as usize]);
        let (values, mut rivals) = (&mut self.trail.values[..], self.rivals.writer());
        while open != 0 {
            let place = open.trailing_zeros() as usize;
            let rival = places[place / PLACES][place % PLACES];
            let value = &mut values[rival.variable()];
            rivals.push_if(value[0] == 0, (rival, member));
            *value = [-1, 1];
            open &= open - 1;
        }
    }

    /// Puts the listed rivals on the trail, and takes them out of their groups.
    #[inline(never)]
    fn refuse_rivals(&mut self) {
        let (words, seats) = (&mut self.words[..], &self.formula.seats[..]);
        let (rivals, start) = (self.rivals.take(), self.trail.literals.len() as u32);
        self.trail.literals.extend(rivals.iter().map(|&(rival, _)| !rival));
        self.trail.reasons.extend(rivals.iter().map(|&(_, chosen)| Reason::Rival(chosen)));
        let positions = &mut self.trail.positions[..seats.len()];
        let (mut singles, mut pairs) = (self.singles.writer(), self.pairs.writer());
        for (&(rival, _), position) in rivals.iter().zip(start..) {
            positions[rival.variable()] = position;
            let seats = &seats[rival.variable()];
            for seat in 0..4 {
                let group = seats.groups[seat];
                let word = words[group as usize] - seats.shares[seat];
                words[group as usize] = word;
                singles.push_if(word < 2 * ONE, group);
                pairs.push_if(word < 3 * ONE, group);
            }
        }
    }

    /// Takes back every level above `level`.
    #[inline(never)]
    pub(crate) fn backtrack(&mut self, level: u32) {
        let (words, seats) = (&mut self.words[..], &self.formula.seats[..]);
        let start = self.trail.starts[level as usize];
        let values = &mut self.trail.values[..seats.len()];
        for literal in self.trail.literals.drain(start..) {
            values[literal.variable()] = [0; 2];
            let seats = &seats[literal.variable()];
            // A true member leaves none open, so a group that gets one back is not satisfied.
            for seat in 0..4 {
                let word = &mut words[seats.groups[seat] as usize];
                *word = (*word + seats.shares[seat]) & !SATISFIED;
            }
        }
        self.trail.reasons.truncate(start);
        self.trail.starts.truncate(level as usize);
        self.singles.clear();
        self.pairs.clear();
    }

    /// The invariant: each word says what the trail says of its group.
    pub(crate) fn agree_with_trail(&self) -> bool {
        (1..self.words.len()).all(|group| {
            let share = |(place, &member): (usize, &Literal)| match self.trail.is_open(member) {
                true => ONE | 1 << place,
                false => u32::from(self.trail.is_true(member)) * SATISFIED,
            };
            let members = self.formula.members(group).iter().enumerate();
            members.map(share).map(u64::from).sum::<u64>() == self.words[group].into()
        })
    }

    /// How many members of a group are open.
    #[inline(always)]
    pub(crate) fn size(&self, group: u32) -> usize {
        ((self.words[group as usize] & !SATISFIED) / ONE) as usize
    }
}
