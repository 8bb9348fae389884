//! The dual simplex method, for variables that all have two bounds. A column is a list of rows, in
//! which a row stands once for each 1 of its entry.
//!
//! Each row also has a *slack* variable, which is minus the row's sum. The *basis* has one variable
//! for each row. The others rest at whichever bound their reduced cost prefers, and that settles
//! the basic ones. While one of those is out of its bounds it leaves the basis, and the objective
//! rises. Changing a bound spoils none of this, so a search can go on from its last basis.
//!
//! The row to leave is chosen by dual steepest edge (Forrest and Goldfarb, 1992), and the variable
//! to enter by the ratio test that flips bounds; Koberstein's thesis of 2005 describes both.
//!
//! A library would serve, if one could pause after counted steps and give the evidence that a
//! program is infeasible. A rounding error here cannot give a wrong answer, since `taxes.rs` checks
//! every bound exactly.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::factors::Factors;
use crate::lists::Lists;

/// A variable may be out of its bounds by so much, and a reduced cost have the wrong sign.
const PRIMAL_TOLERANCE: f64 = 1e-7;
const DUAL_TOLERANCE: f64 = 1e-10;
/// Smaller entries of the leaving row are taken to be 0.
const LEAST_PIVOT: f64 = 1e-7;
/// Costs are shifted at random by this share of themselves and of a typical one, to break ties.
const PERTURBATION: f64 = 1e-7;
/// The basis is inverted afresh after so many changes, or sooner if they make solving slow.
const MOST_UPDATES: u32 = 200;

/// How a call to [`Simplex::solve`] ended.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Status {
    Optimal,
    /// There is no solution, and these weights for the rows should show it.
    Infeasible(Vec<f64>),
    /// The objective has passed the ceiling.
    TooDear,
    Paused,
}

/// What never changes.
#[derive(Debug)]
struct Program {
    /// The rows of each variable, and the reverse. The slacks come after the columns.
    columns: Lists<u32>,
    rows: Lists<u32>,
    /// The costs as they were given, and as they are used: in units of `scale`, and perturbed.
    true_costs: Vec<f64>,
    costs: Vec<f64>,
    scale: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Simplex {
    program: Arc<Program>,
    /// By variable.
    bounds: Vec<(f64, f64)>,
    pub(crate) values: Vec<f64>,
    reduced: Vec<f64>,
    /// 1 for a variable that is not basic and is free to rise, -1 if it is free to fall, or else 0.
    freedom: Vec<i8>,
    is_basic: Vec<bool>,
    /// For a basic variable, about the square of the length of its row of the inverse.
    weights: Vec<f64>,
    /// By row, its basic variable.
    basis: Vec<u32>,
    factors: Factors,
    updates: u32,
    /// Whether bounds have changed since the values were worked out.
    is_stale: bool,
    pub(crate) iterations: u64,
    /// About the nanoseconds that it has taken.
    pub(crate) work: u64,
}

impl Simplex {
    /// Minimises the `costs` of columns that lie from 0 to 1, unless they are given other bounds.
    /// The sum of each row must lie within its `ranges`.
    pub(crate) fn new(
        mut columns: Lists<u32>,
        ranges: &[(f64, f64)],
        costs: &[f64],
        seed: u64,
    ) -> Self {
        let first_slack = columns.len();
        (0..ranges.len() as u32).for_each(|row| columns.push([row]));
        let variables = columns.len();

        let mut sizes =
            Vec::from_iter(costs.iter().map(|cost| cost.abs()).filter(|&size| size > 0.0));
        sizes.sort_unstable_by(f64::total_cmp);
        let scale = sizes.get(sizes.len() / 4).copied().unwrap_or(1.0);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let perturb = |&cost: &f64| {
            let shift = PERTURBATION * (1.0 + f64::from(random.next_u32()) / f64::from(u32::MAX));
            cost / scale + shift * (1.0 + (cost / scale).abs())
        };
        let mut true_costs = costs.to_vec();
        let mut costs = Vec::from_iter(costs.iter().map(perturb));
        true_costs.resize(variables, 0.0);
        costs.resize(variables, 0.0);

        let mut bounds = vec![(0.0, 1.0); first_slack];
        bounds.extend(ranges.iter().map(|&(least, most)| (-most, -least)));
        Self {
            bounds,
            values: vec![0.0; variables],
            reduced: costs.clone(),
            freedom: vec![0; variables],
            is_basic: (0..variables).map(|variable| variable >= first_slack).collect(),
            weights: vec![1.0; variables],
            basis: (first_slack as u32..variables as u32).collect(),
            factors: Factors::default(),
            updates: 0,
            is_stale: true,
            iterations: 0,
            work: 10 * columns.size() as u64,
            program: Arc::new(Program {
                rows: columns.transposed(ranges.len()),
                columns,
                true_costs,
                costs,
                scale,
            }),
        }
    }

    pub(crate) fn set_bounds(&mut self, column: usize, bounds: (f64, f64)) {
        self.is_stale |= self.bounds[column] != bounds;
        self.bounds[column] = bounds;
    }

    pub(crate) fn basis(&self) -> &[u32] {
        &self.basis
    }

    /// Goes back to a basis that it had before.
    pub(crate) fn set_basis(&mut self, basis: &[u32]) {
        self.basis.copy_from_slice(basis);
        self.invert();
    }

    /// A lower bound on the least cost, which is reached when the status is `Optimal`.
    pub(crate) fn objective(&self) -> f64 {
        let terms = self.program.costs.iter().zip(&self.values).map(|(cost, value)| cost * value);
        self.program.scale * terms.sum::<f64>()
    }

    /// The price of each row, at which every basic variable just breaks even.
    pub(crate) fn prices(&self) -> Vec<f64> {
        self.prices_for(&self.program.true_costs)
    }

    fn prices_for(&self, costs: &[f64]) -> Vec<f64> {
        let mut prices = Vec::from_iter(self.basis.iter().map(|&basic| costs[basic as usize]));
        self.factors.solve_transposed(&mut prices);
        prices
    }

    /// Makes at most so many `iterations`. It stops early if the objective passes `ceiling`.
    pub(crate) fn solve(&mut self, iterations: u64, ceiling: f64) -> Status {
        let mut entries = vec![0.0; self.values.len()];
        for iteration in 0..iterations {
            let (inverse, changes) = self.factors.sizes();
            if self.updates >= MOST_UPDATES
                || (self.updates > 20 && changes > 4 * (inverse + self.basis.len()))
            {
                self.invert();
            }
            if self.is_stale {
                self.place_values();
            }
            let Some(row) = self.leaving_row() else { return Status::Optimal };
            if iteration % 4 == 3 && ceiling.is_finite() && self.objective() > ceiling {
                return Status::TooDear;
            }
            if let Err(weights) = self.pivot(row, &mut entries) {
                return Status::Infeasible(weights);
            }
        }
        Status::Paused
    }

    /// By how much a variable is above its upper bound, or (as a negative number) below its lower.
    #[inline]
    fn excess(&self, variable: usize) -> f64 {
        let (value, (lower, upper)) = (self.values[variable], self.bounds[variable]);
        (value - upper).max(0.0) + (value - lower).min(0.0)
    }

    fn leaving_row(&self) -> Option<usize> {
        let (mut best, mut most) = (None, 0.0);
        for (row, &basic) in self.basis.iter().enumerate() {
            let (excess, weight) = (self.excess(basic as usize), self.weights[basic as usize]);
            if excess.abs() > PRIMAL_TOLERANCE && excess * excess > most * weight {
                (best, most) = (Some(row), excess * excess / weight);
            }
        }
        best
    }

    /// One iteration. `entries` is all 0, before and after. The error is the evidence that the
    /// row's variable cannot be brought within its bounds.
    fn pivot(&mut self, row: usize, entries: &mut [f64]) -> Result<(), Vec<f64>> {
        let (program, leaving) = (Arc::clone(&self.program), self.basis[row] as usize);
        let excess = self.excess(leaving);
        self.iterations += 1;

        // The row of the inverse, and from that of the whole matrix, with the sign of the excess.
        let mut inverse_row = vec![0.0; self.basis.len()];
        inverse_row[row] = excess.signum();
        self.factors.solve_transposed(&mut inverse_row);
        let mut visits = 0;
        for (variables, &weight) in program.rows.iter().zip(&inverse_row) {
            if weight.abs() > 1e-11 {
                variables.iter().for_each(|&variable| entries[variable as usize] += weight);
                visits += variables.len();
            }
        }
        let (inverse, changes) = self.factors.sizes();
        self.work +=
            (visits + 2 * entries.len() + 10 * self.basis.len() + 2 * (inverse + changes) + 300)
                as u64;

        let Some((entering, flipped)) = self.ratio_test(entries, excess.abs()) else {
            entries.fill(0.0);
            return Err(inverse_row);
        };
        let step = (self.reduced[entering] / entries[entering]).max(0.0);
        let entry = entries[entering];
        for (reduced, entry) in self.reduced.iter_mut().zip(entries.iter_mut()) {
            *reduced -= step * std::mem::take(entry);
        }
        self.reduced[entering] = 0.0;
        self.flip(&flipped);

        let mut column = vec![0.0; self.basis.len()];
        program.columns[entering].iter().for_each(|&row| column[row as usize] += 1.0);
        self.factors.solve(&mut column);
        if (column[row] * excess.signum() - entry).abs() > 1e-6 * entry.abs() && self.updates > 0 {
            // The pivot's row and its column disagree on its value, so rounding errors have built
            // up.
            self.invert();
            return Ok(());
        }
        self.update_weights(row, entering, &column, inverse_row, excess.signum());

        let (lower, upper) = self.bounds[leaving];
        let bound = if excess > 0.0 { upper } else { lower };
        let change = (self.values[leaving] - bound) / column[row];
        for (&basic, entry) in self.basis.iter().zip(&column) {
            self.values[basic as usize] -= change * entry;
        }
        self.values[entering] += change;
        self.values[leaving] = bound;
        self.freedom[leaving] = if lower == upper { 0 } else { -excess.signum() as i8 };
        self.freedom[entering] = 0;
        (self.is_basic[leaving], self.is_basic[entering]) = (false, true);
        self.basis[row] = entering as u32;
        self.factors.replace(row, &column);
        self.updates += 1;
        Ok(())
    }

    /// The variable to enter, and those that go over to their other bounds on the way. As the
    /// prices move, one reduced cost after another changes sign. Each of those variables takes up
    /// a part of the `excess`, and the one that takes the last of it enters.
    fn ratio_test(&self, entries: &[f64], mut excess: f64) -> Option<(usize, Vec<usize>)> {
        let mut candidates = Vec::new();
        for (variable, (&entry, &freedom)) in entries.iter().zip(&self.freedom).enumerate() {
            if entry * f64::from(freedom) > LEAST_PIVOT {
                // Floats that are not negative sort in the same order as their bits do.
                let ratio = (self.reduced[variable] / entry).max(0.0).abs();
                candidates.push(Reverse((ratio.to_bits(), variable)));
            }
        }
        let (mut candidates, mut flipped) = (BinaryHeap::from(candidates), Vec::new());
        let (mut entering, ratio) = loop {
            let Reverse((ratio, variable)) = candidates.pop()?;
            let (lower, upper) = self.bounds[variable];
            excess -= entries[variable].abs() * (upper - lower);
            if excess <= PRIMAL_TOLERANCE {
                break (variable, f64::from_bits(ratio));
            }
            flipped.push(variable);
        };
        // A large pivot is safer, so take the largest of those that nearly tie (Harris, 1973).
        let mut limit = ratio + DUAL_TOLERANCE / entries[entering].abs();
        while let Some(Reverse((ratio, variable))) = candidates.pop()
            && f64::from_bits(ratio) <= limit
        {
            limit = limit.min(f64::from_bits(ratio) + DUAL_TOLERANCE / entries[variable].abs());
            if entries[variable].abs() > entries[entering].abs() {
                entering = variable;
            }
        }
        while entries[entering].abs() < 1e-3
            && let Some(earlier) = flipped.pop()
        {
            entering = earlier;
        }
        Some((entering, flipped))
    }

    /// Moves some variables that are not basic to their other bounds.
    fn flip(&mut self, variables: &[usize]) {
        if variables.is_empty() {
            return;
        }
        let mut change = vec![0.0; self.basis.len()];
        for &variable in variables {
            let (lower, upper) = self.bounds[variable];
            let value = if self.freedom[variable] > 0 { upper } else { lower };
            let difference = value - std::mem::replace(&mut self.values[variable], value);
            self.program.columns[variable]
                .iter()
                .for_each(|&row| change[row as usize] += difference);
            self.freedom[variable] *= -1;
        }
        self.factors.solve(&mut change);
        for (&basic, change) in self.basis.iter().zip(change) {
            self.values[basic as usize] -= change;
        }
    }

    fn update_weights(
        &mut self,
        row: usize,
        entering: usize,
        column: &[f64],
        mut inverse_row: Vec<f64>,
        sign: f64,
    ) {
        let weight: f64 = inverse_row.iter().map(|entry| entry * entry).sum();
        self.factors.solve(&mut inverse_row);
        let reciprocal = 1.0 / column[row];
        for ((&basic, &entry), product) in self.basis.iter().zip(column).zip(inverse_row) {
            if entry != 0.0 {
                let (ratio, old) = (entry * reciprocal, &mut self.weights[basic as usize]);
                *old = (*old + ratio * (ratio * weight - 2.0 * sign * product)).max(1e-3);
            }
        }
        self.weights[entering] = (weight * reciprocal * reciprocal).max(1e-3);
    }

    /// Inverts the basis afresh, and works out the reduced costs from that.
    fn invert(&mut self) {
        let first_slack = self.values.len() - self.basis.len();
        let mut is_unit = vec![false; self.basis.len()];
        let mut columns = Lists::new();
        let mut members = Vec::new();
        for &basic in &self.basis {
            match (basic as usize).checked_sub(first_slack) {
                Some(row) => is_unit[row] = true,
                None => {
                    columns.push(self.program.columns[basic as usize].iter().copied());
                    members.push(basic);
                }
            }
        }
        let (factors, rows) = Factors::new(&columns, &is_unit);
        self.basis = (first_slack as u32..self.values.len() as u32).collect();
        for (member, row) in members.into_iter().zip(rows) {
            if let Some(row) = row {
                self.basis[row as usize] = member;
            }
        }
        self.is_basic.fill(false);
        self.basis.iter().for_each(|&basic| self.is_basic[basic as usize] = true);
        (self.factors, self.updates, self.is_stale) = (factors, 0, true);

        let prices = self.prices_for(&self.program.costs);
        for (variable, rows) in self.program.columns.iter().enumerate() {
            let price: f64 = rows.iter().map(|&row| prices[row as usize]).sum();
            self.reduced[variable] = self.program.costs[variable] - price;
        }
        self.work += (30 * self.factors.sizes().0
            + 100 * columns.len()
            + 2 * self.program.columns.size()) as u64;
    }

    /// Puts each variable that is not basic at the bound that it prefers, and solves for the rest.
    fn place_values(&mut self) {
        let mut sums = vec![0.0; self.basis.len()];
        for (variable, &(lower, upper)) in self.bounds.iter().enumerate() {
            if self.is_basic[variable] {
                self.freedom[variable] = 0;
                continue;
            }
            let reduced = self.reduced[variable];
            let is_indifferent = reduced.abs() <= 10.0 * DUAL_TOLERANCE;
            let is_high =
                if is_indifferent { self.values[variable] >= upper } else { reduced < 0.0 };
            let (value, freedom) = if is_high { (upper, -1) } else { (lower, 1) };
            self.values[variable] = value;
            self.freedom[variable] = if lower == upper { 0 } else { freedom };
            if value != 0.0 {
                self.program.columns[variable].iter().for_each(|&row| sums[row as usize] -= value);
            }
        }
        self.factors.solve(&mut sums);
        self.basis.iter().zip(sums).for_each(|(&basic, value)| self.values[basic as usize] = value);
        self.is_stale = false;
        self.work += 4 * self.values.len() as u64;
    }
}
