//! Arguments by parity, and by other remainders.
//!
//! An odd number of people cannot be paired off, though the relaxation can do it by halves. The
//! proof gives each a weight of 1: every option then weighs an even amount, and the whole an odd
//! one. Elimination finds all the ways to weigh the items so that every option leaves no remainder.
//! If in one of them the whole does leave one, there is no solution.

use num_integer::Integer;

use crate::prepare::Presolved;

/// 16 × 9 × 5 × 7, so that one elimination finds the arguments for all its divisors.
const MODULUS: u32 = 5040;
/// Elimination takes memory as the square of the items.
const MOST_ITEMS: usize = 2000;

#[derive(Debug)]
pub(super) struct Remainders {
    /// By item: its place in a weighting, if its multiplicity is fixed. The others weigh nothing.
    places: Vec<Option<usize>>,
    /// Every weighting that suits the options so far is a sum of multiples of these.
    weightings: Vec<Vec<u16>>,
    next_option: usize,
    pub(super) work: u64,
}

impl Remainders {
    /// `None` if the problem is too large.
    pub(super) fn new(problem: &Presolved) -> Option<Self> {
        let mut count = 0;
        let place = |&(least, most): &(u32, u32)| {
            count += usize::from(least == most);
            (least == most).then(|| count - 1)
        };
        let places = problem.times.iter().map(place).collect();
        let unit = |place: usize| (0..count).map(|at| u16::from(at == place)).collect();
        (count <= MOST_ITEMS).then(|| Self {
            places,
            weightings: (0..count).map(unit).collect(),
            next_option: 0,
            work: 0,
        })
    }

    /// Takes in one more option. After the last, it says whether there can be a solution.
    pub(super) fn step(&mut self, problem: &Presolved) -> Option<bool> {
        if self.next_option == problem.items.len() {
            let places = || problem.times.iter().zip(&self.places);
            let whole = |weights: &Vec<u16>| -> u64 {
                places()
                    .filter_map(|(times, &place)| {
                        Some(u64::from(times.0) * u64::from(weights[place?]))
                    })
                    .sum()
            };
            return Some(
                self.weightings.iter().all(|weights| whole(weights) % u64::from(MODULUS) == 0),
            );
        }
        let items = &problem.items[self.next_option];
        let places = Vec::from_iter(items.iter().filter_map(|&item| self.places[item as usize]));
        self.next_option += 1;
        self.work += 2 * (places.len() * self.weightings.len()) as u64;

        // Euclid's algorithm on the weightings leaves one alone in which the option has a remainder.
        let mut last: Option<(usize, u32)> = None;
        for mut at in 0..self.weightings.len() {
            let mut remainder =
                places.iter().map(|&place| u32::from(self.weightings[at][place])).sum::<u32>()
                    % MODULUS;
            while let Some((other, divisor)) = last.filter(|_| remainder > 0) {
                self.add(at, MODULUS - remainder / divisor, other);
                remainder %= divisor;
                if remainder > 0 {
                    (last, at, remainder) = (Some((at, remainder)), other, divisor);
                }
            }
            if remainder > 0 {
                last = Some((at, remainder));
            }
        }
        if let Some((at, remainder)) = last {
            // Only its multiples that clear the remainder still suit.
            let factor = MODULUS / remainder.gcd(&MODULUS);
            self.weightings[at]
                .iter_mut()
                .for_each(|it| *it = (u32::from(*it) * factor % MODULUS) as u16);
            if self.weightings[at].iter().all(|&weight| weight == 0) {
                self.weightings.swap_remove(at);
            }
        }
        None
    }

    /// Adds a multiple of one weighting to another.
    fn add(&mut self, to: usize, factor: u32, from: usize) {
        let [to, from] =
            self.weightings.get_disjoint_mut([to, from]).expect("they are two weightings");
        for (weight, &other) in to.iter_mut().zip(from.iter()) {
            *weight = ((u32::from(*weight) + factor * u32::from(other)) % MODULUS) as u16;
        }
        self.work += to.len() as u64;
    }
}
