//! Random matrices, and their solutions by dancing links.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use quadrille_dlx::{ItemId, Matrix};

pub(crate) type Options = Vec<Vec<usize>>;

pub(crate) fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// Options of one to `longest` items, of which the first is primary.
pub(crate) fn options(
    primary: usize,
    items: usize,
    longest: usize,
    count: std::ops::Range<usize>,
) -> impl Strategy<Value = Options> {
    let rest = prop::collection::btree_set(0..items, longest / 2..longest);
    let option = (0..primary, rest).prop_map(|(first, mut rest)| {
        rest.insert(first);
        rest.into_iter().collect()
    });
    prop::collection::vec(option, count)
}

pub(crate) fn matrix(primary: usize, items: usize, options: &Options) -> Matrix {
    let mut matrix = Matrix::new(primary, items - primary).unwrap();
    for option in options {
        matrix.push(&option.iter().map(|&item| ItemId::new(item)).collect::<Vec<_>>()).unwrap();
    }
    matrix
}

pub(crate) fn sorted(mut solutions: Options) -> Options {
    solutions.iter_mut().for_each(|solution| solution.sort());
    solutions.sort();
    solutions
}

pub(crate) fn danced(matrix: &Matrix) -> Options {
    sorted(
        matrix.solutions().map(|solution| solution.iter().map(|o| o.index()).collect()).collect(),
    )
}
