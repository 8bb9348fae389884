//! Small random problems, and a brute-force judge that shares no code with the library.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use quadrille_dlx::{Colour, ItemId, Matrix, OptionId};

pub(crate) fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

#[derive(Clone, Debug)]
pub(crate) struct Model {
    /// The least and most times of each primary item.
    times: Vec<(u32, u32)>,
    secondary: usize,
    /// For each option and item: 0 if absent, 1 if plain, and above that a colour.
    options: Vec<Vec<u32>>,
    costs: Vec<i128>,
}

/// A quarter each are plain, coloured, with multiplicities, and with both.
pub(crate) fn models() -> impl Strategy<Value = Model> {
    (1..6usize, 0..4usize, any::<bool>(), any::<bool>()).prop_flat_map(
        |(primary, secondary, colours, many)| {
            let times = (0..3u32, 0..3u32).prop_map(move |(least, more)| {
                if many { (least, least + more) } else { (1, 1) }
            });
            let entries = prop::collection::vec(0..9u32, primary + secondary);
            let option = (entries, 0..primary).prop_map(move |(rolls, sure)| {
                let entry = |(item, roll): (usize, u32)| match roll {
                    _ if item == sure => 1,
                    2..6 if item >= primary && colours => 2 + roll % 2,
                    _ => u32::from(roll < 2),
                };
                rolls.into_iter().enumerate().map(entry).collect()
            });
            let cost = prop_oneof![12 => -3..6i128, 1 => (0..3i128).prop_map(|less| i128::from(u64::MAX) - less), 1 => Just(-i128::from(u64::MAX))];
            (prop::collection::vec(times, primary), prop::collection::vec((option, cost), 0..12))
                .prop_map(move |(times, options)| {
                    let (options, costs) = options.into_iter().unzip();
                    Model { times, secondary, options, costs }
                })
        },
    )
}

impl Model {
    pub(crate) fn matrix(&self) -> Matrix {
        let mut matrix = Matrix::new(self.times.len(), self.secondary).unwrap();
        for (item, &(least, most)) in self.times.iter().enumerate() {
            matrix.set_multiplicity(ItemId::new(item), least..=most).unwrap();
        }
        for (entries, &cost) in self.options.iter().zip(&self.costs) {
            let present = entries.iter().enumerate().rev().filter(|&(_, &entry)| entry > 0);
            let items = present.map(|(item, &e)| (ItemId::new(item), (e > 1).then_some(Colour(e))));
            let option = matrix.push_coloured(&items.collect::<Vec<_>>()).unwrap();
            matrix.set_cost(option, cost).unwrap();
        }
        matrix
    }

    /// Every solution, by trying every subset of the options.
    pub(crate) fn solutions(&self) -> Vec<Vec<OptionId>> {
        let subset = |bits: usize| (0..self.options.len()).filter(move |o| bits >> o & 1 == 1);
        let is_solution = |&bits: &usize| {
            (0..self.times.len() + self.secondary).all(|item| {
                let uses: Vec<u32> =
                    subset(bits).map(|o| self.options[o][item]).filter(|&e| e > 0).collect();
                match self.times.get(item) {
                    Some(&(least, most)) => (least..=most).contains(&(uses.len() as u32)),
                    None => uses.len() < 2 || uses.iter().all(|&e| e > 1 && e == uses[0]),
                }
            })
        };
        sorted(
            (0..1 << self.options.len())
                .filter(is_solution)
                .map(|bits| subset(bits).map(OptionId::new).collect()),
        )
    }

    pub(crate) fn cost(&self, solution: &[OptionId]) -> i128 {
        solution.iter().map(|option| self.costs[option.index()]).sum()
    }
}

pub(crate) fn sorted(solutions: impl IntoIterator<Item = Vec<OptionId>>) -> Vec<Vec<OptionId>> {
    let mut solutions: Vec<_> = solutions.into_iter().collect();
    solutions.iter_mut().for_each(|solution| solution.sort());
    solutions.sort();
    solutions
}

/// A plain matrix with these options.
pub(crate) fn plain<O: AsRef<[usize]>>(
    primary: usize,
    secondary: usize,
    options: impl IntoIterator<Item = O>,
) -> Matrix {
    let mut matrix = Matrix::new(primary, secondary).unwrap();
    for option in options {
        matrix
            .push(&option.as_ref().iter().map(|&item| ItemId::new(item)).collect::<Vec<_>>())
            .unwrap();
    }
    matrix
}

pub(crate) fn queens(n: usize) -> Matrix {
    let queen = |(r, c): (usize, usize)| [r, n + c, 2 * n + r + c, 5 * n + r - c];
    plain(2 * n, 4 * n, (0..n * n).map(|square| queen((square / n, square % n))))
}

pub(crate) fn dominoes(n: usize) -> Matrix {
    let across = (0..n * n).filter(|cell| cell % n + 1 < n).map(|cell| [cell, cell + 1]);
    plain(n * n, 0, across.chain((0..n * n - n).map(|cell| [cell, cell + n])))
}
