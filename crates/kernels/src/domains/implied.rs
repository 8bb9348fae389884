//! Innies and outies: sums that follow from the given ones, and have few cells.
//!
//! A block of whole units has a known sum. Take away the cages that lie in it, and what is left,
//! the *innies*, has a known sum too. Take away a cage that sticks out, and the cells outside, the
//! *outies*, come in with the other sign. Learning would have to find such a fact one filling at
//! a time.

use std::collections::BTreeSet;

use super::model::{Equation, Model};

/// The most cells in an implied sum, unless they all differ. Longer ones seldom rule anything out.
const MOST_TERMS: usize = 6;

/// The most sums that are compared with each other, and that are added together.
const MOST_JOINED: usize = 32;
const MOST_IN_JOIN: usize = 4;

/// By cell and cell: whether they must differ.
pub(super) struct Differ(Vec<Vec<bool>>);

impl Differ {
    pub(super) fn new(model: &Model) -> Self {
        let mut differ = vec![vec![false; model.domains.len()]; model.domains.len()];
        for &group in &model.distinct {
            for &a in group {
                group.iter().for_each(|&b| differ[a][b] |= a != b);
            }
        }
        Self(differ)
    }

    pub(super) fn holds(&self, a: usize, b: usize) -> bool {
        self.0[a][b]
    }

    /// Splits an equation's cells into groups that have one weight and differ, the largest first.
    pub(super) fn groups(&self, equation: &Equation) -> Vec<(Vec<usize>, i64)> {
        let (mut left, mut groups) = (equation.terms.clone(), Vec::new());
        let grow = |&(first, weight): &(usize, i64), left: &[(usize, i64)]| {
            let mut group = vec![first];
            for &(cell, other) in left {
                if other == weight && group.iter().all(|&member| self.holds(member, cell)) {
                    group.push(cell);
                }
            }
            group.sort_unstable();
            (group, weight)
        };
        while let Some(group) =
            left.iter().map(|term| grow(term, &left)).max_by_key(|(group, _)| group.len())
        {
            left.retain(|(cell, _)| !group.0.contains(cell));
            groups.push(group);
        }
        groups
    }
}

/// An equation with a weight for every cell.
struct Dense {
    weights: Vec<i64>,
    total: i64,
}

impl Dense {
    fn new(cells: usize, equation: &Equation) -> Self {
        let mut dense = Self { weights: vec![0; cells], total: 0 };
        dense.add(equation, 1);
        dense
    }

    fn add(&mut self, equation: &Equation, sign: i64) {
        equation.terms.iter().for_each(|&(cell, weight)| self.weights[cell] += sign * weight);
        self.total += sign * equation.total;
    }

    /// How much smaller the weights become if an equation is added with this sign.
    fn gain(&self, equation: &Equation, sign: i64) -> i64 {
        let gain = |&(cell, weight): &(usize, i64)| {
            self.weights[cell].abs() - (self.weights[cell] + sign * weight).abs()
        };
        equation.terms.iter().map(gain).sum()
    }

    /// Adds or subtracts each equation that shortens this one; if `wholly`, each that cancels.
    fn shorten<'a>(&mut self, equations: impl Iterator<Item = &'a Equation>, wholly: bool) {
        for equation in equations {
            let least = if wholly { equation.terms.len() as i64 } else { 1 };
            if let Some(sign) = [-1, 1].into_iter().find(|&sign| self.gain(equation, sign) >= least)
            {
                self.add(equation, sign);
            }
        }
    }

    /// The equation, with its first weight positive.
    fn sparse(&self) -> Equation {
        let terms = self.weights.iter().copied().enumerate().filter(|&(_, weight)| weight != 0);
        let sign = terms.clone().next().map_or(1, |(_, weight)| weight.signum());
        Equation {
            terms: terms.map(|(cell, w)| (cell, sign * w)).collect(),
            total: sign * self.total,
        }
    }
}

/// The implied sums that are worth having.
pub(super) fn implied_sums(model: &Model, differ: &Differ) -> BTreeSet<Equation> {
    let groups = |equation: &Equation| differ.groups(equation).len();
    let (mut found, cells) = (BTreeSet::new(), model.domains.len());
    let given = || model.sums.iter().map(|(equation, _)| equation);
    if model.sums.is_empty() {
        return found;
    }
    let whole = |cells: &[usize]| Equation {
        terms: cells.iter().map(|&cell| (cell, 1)).collect(),
        total: (cells.len() * (model.size + 1) / 2) as i64,
    };
    let units: Vec<Equation> = model.units().map(whole).collect();
    let blocks: Vec<Equation> = model.blocks.iter().map(|cells| whole(cells)).collect();
    for start in units.iter().chain(&blocks) {
        let mut dense = Dense::new(cells, start);
        for wholly in [true, false] {
            dense.shorten(given(), wholly);
            found.insert(dense.sparse());
        }
        dense.shorten(units.iter(), false);
        found.insert(dense.sparse());
    }
    for start in given() {
        let mut dense = Dense::new(cells, start);
        dense.shorten(units.iter(), false);
        found.insert(dense.sparse());
    }
    found.retain(|sum| {
        sum.terms.len() <= MOST_TERMS || (sum.terms.len() < model.size && groups(sum) == 1)
    });
    // Sums that run side by side, as little killers do, say more together: their groups join up,
    // and may fill most of a box.
    let long: Vec<_> =
        given().map(|sum| (sum, groups(sum))).filter(|&(_, count)| count > 1).collect();
    for (first, &(start, mut count)) in long.iter().enumerate().take(MOST_JOINED) {
        let (mut joined, mut left) = (start.clone(), long.clone());
        left.remove(first);
        left.truncate(MOST_JOINED);
        for _ in 1..MOST_IN_JOIN {
            let tries = left.iter().enumerate().map(|(at, &(other, own))| {
                let mut dense = Dense::new(cells, &joined);
                dense.add(other, 1);
                let sum = dense.sparse();
                ((count + own).saturating_sub(groups(&sum)), at, sum)
            });
            let Some((saved @ 2.., at, sum)) = tries.max() else { break };
            count += left.swap_remove(at).1;
            (count, joined) = (count - saved, sum);
            let mut dense = Dense::new(cells, &joined);
            (0..2).for_each(|_| dense.shorten(units.iter(), false));
            found.insert(dense.sparse());
        }
    }
    for equation in given() {
        found.remove(&Dense::new(cells, equation).sparse());
    }
    found
}
