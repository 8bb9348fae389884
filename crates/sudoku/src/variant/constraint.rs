//! The few kinds of constraint that all rules are made of.

use super::diagram::Diagram;
use crate::Candidates;

/// What a constraint asks of its cells.
#[derive(Clone, Debug)]
pub(crate) enum Condition {
    /// No value repeats.
    Distinct,
    /// The one cell holds one of these values.
    Among(Candidates),
    /// If the first cell holds `value`, the second holds one of entry `value - 1`.
    Pair(Vec<Candidates>),
    /// An automaton accepts the values.
    Automaton(Automaton, Diagram),
}

/// A condition that can be checked by reading the cells in order, and remembering one number.
#[derive(Clone, Debug)]
pub(crate) enum Automaton {
    /// The values, each times its weight, add up to the total. Remembers the sum so far.
    Sum { weights: Vec<i64>, total: i64 },
    /// The values differ, and add up to this. Remembers the set of values so far.
    Combination(i64),
    /// The values are less than their number apart. Remembers the least and the greatest.
    Run,
    /// The three values rise, or fall. Remembers the last, negated once they fall.
    Monotone,
    /// The values between 1 and the size add up to this. Remembers 0 before the first of those
    /// two, then 1 more than the sum so far, and −1 after the second.
    Sandwich(i64),
    /// These values all occur. Remembers which of them have, as bits.
    Includes(Vec<u8>),
    /// Any other. Only its diagram says what it accepts, and its states are just numbered.
    Other,
}

impl Automaton {
    /// The diagram for so many cells of a grid of this size, unless it has over `most` edges.
    pub(super) fn unroll(&self, length: usize, size: usize, most: usize) -> Option<Diagram> {
        // What the cells after each place can add to a sum, at the least and at the most.
        let mut reach = vec![(0, 0); length];
        for place in (1..length).rev() {
            let weight = if let Self::Sum { weights, .. } = self { weights[place] } else { 1 };
            let (ends, (low, high)) = ([weight, weight * size as i64], reach[place]);
            reach[place - 1] = (low + ends[0].min(ends[1]), high + ends[0].max(ends[1]));
        }
        Diagram::unroll(length, size, most, |state, place, value| {
            let (left, number) = (length - 1 - place, i64::from(value));
            let can_add = |rest: i64| (reach[place].0..=reach[place].1).contains(&rest);
            match self {
                Self::Sum { weights, total } => {
                    Some(state + weights[place] * number).filter(|sum| can_add(total - sum))
                }
                Self::Combination(total) => {
                    let seen = Candidates::from_bits(state as u64) | Candidates::only(value);
                    let sum: i64 = seen.iter().map(i64::from).sum();
                    (seen.len() > place && can_add(total - sum)).then_some(seen.bits() as i64)
                }
                Self::Run => {
                    let least = if place == 0 { number } else { number.min(state / 100) };
                    let greatest = number.max(state % 100);
                    (greatest - least < length as i64).then_some(100 * least + greatest)
                }
                Self::Monotone if place == 1 && number < state => Some(-number),
                Self::Monotone if state < 0 => (number < -state).then_some(-number),
                Self::Monotone => (number > state).then_some(number),
                Self::Sandwich(total) => match (state, value == 1 || usize::from(value) == size) {
                    (0, true) => Some(1),
                    (0 | -1, false) => Some(state),
                    (_, true) => (state == total + 1).then_some(-1),
                    (_, false) => Some(state + number).filter(|&state| state <= total + 1),
                }
                .filter(|&state| left > 0 || state == -1),
                Self::Includes(values) => {
                    let new =
                        (0..values.len()).find(|&i| values[i] == value && state >> i & 1 == 0);
                    let found = state | new.map_or(0, |i| 1 << i);
                    (found.count_ones() as usize + left >= values.len()).then_some(found)
                }
                Self::Other => unreachable!("it comes with its diagram"),
            }
        })
    }

    /// What a state remembers, as a clause: "the sum is 7".
    fn describe(&self, state: i64) -> String {
        let list = |values: Vec<u8>| {
            let names: Vec<String> = values.iter().map(u8::to_string).collect();
            if names.is_empty() { "none".into() } else { names.join(", ") }
        };
        match self {
            Self::Sum { weights, .. } if weights.iter().any(|&weight| weight < 0) => {
                format!("the two sides differ by {}", state.abs())
            }
            Self::Sum { .. } => format!("the sum is {state}"),
            Self::Combination(_) => {
                let seen = Candidates::from_bits(state as u64);
                format!("the values used are {}", list(seen.iter().collect()))
            }
            Self::Run => format!("the values span {} to {}", state / 100, state % 100),
            Self::Monotone if state < 0 => format!("the values have fallen to {}", -state),
            Self::Monotone => format!("the values have reached {state}"),
            Self::Sandwich(_) if state == 0 => "the sandwich has not begun".into(),
            Self::Sandwich(_) if state < 0 => "the sandwich has ended".into(),
            Self::Sandwich(_) => format!("the sandwich holds {}", state - 1),
            Self::Includes(values) => {
                let found = (0..values.len()).filter(|i| state >> i & 1 == 1);
                format!("the values found are {}", list(found.map(|i| values[i]).collect()))
            }
            Self::Other => format!("the rule is in its state {state}"),
        }
    }
}

/// One part of a [`Rule`](crate::Rule): a condition on a few cells. A thermometer, say, is one
/// constraint for each pair of neighbours on it.
#[derive(Clone, Debug)]
pub struct Constraint {
    pub(super) rule: usize,
    pub(super) cells: Vec<usize>,
    pub(crate) condition: Condition,
}

impl Constraint {
    /// The place of its rule in [`Puzzle::rules`](crate::Puzzle::rules).
    pub fn rule(&self) -> usize {
        self.rule
    }

    /// Its cells.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// Whether all that it asks is that no value repeat.
    pub fn is_distinct(&self) -> bool {
        matches!(self.condition, Condition::Distinct)
    }

    /// What one of its [states](crate::Fact::State) remembers, such as "the sum is 7".
    pub fn describe(&self, state: i64) -> Option<String> {
        let Condition::Automaton(automaton, _) = &self.condition else { return None };
        Some(automaton.describe(state))
    }

    /// Given the candidates of each of its cells, removes some that it rules out. If every cell
    /// has one candidate, it empties a cell exactly when it is broken.
    ///
    /// # Panics
    /// If there is not one set of candidates for each cell.
    pub fn narrow(&self, candidates: &mut [Candidates]) {
        assert_eq!(candidates.len(), self.cells.len(), "each cell needs its candidates");
        match &self.condition {
            Condition::Distinct => {
                let (mut once, mut twice) = (Candidates::NONE, Candidates::NONE);
                for &value in candidates.iter().filter(|values| values.len() == 1) {
                    twice |= once & value;
                    once |= value;
                }
                for values in candidates {
                    *values -= if values.len() == 1 { twice } else { once };
                }
            }
            Condition::Among(values) => candidates[0] &= *values,
            Condition::Pair(partners) => {
                let (firsts, seconds) = (candidates[0], candidates[1]);
                candidates.fill(Candidates::NONE);
                for (value, &partners) in (1..).zip(partners) {
                    if firsts.contains(value) && !(partners & seconds).is_empty() {
                        candidates[0].insert(value);
                        candidates[1] |= partners & seconds;
                    }
                }
            }
            Condition::Automaton(_, diagram) => diagram.narrow(candidates),
        }
    }
}
