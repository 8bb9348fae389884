//! The choice of engine, and proofs, against dancing links and an independent checker.

use std::io;
use std::ops::ControlFlow::Continue;

use crate::common::{Options, config, danced, matrix, options, sorted};
use proptest::prelude::*;
use quadrille_dlx::{Colour, ItemId, Limits, Matrix, OptionId, Outcome, Shard, Stop, Uniqueness};
use quadrille_learn::{Cnf, Engine, MergeError, ProofError, Rationale, ShardCount, Solver};

const ENGINES: [Engine; 6] =
    [Engine::Auto, Engine::Dlx, Engine::Bits, Engine::Learn, Engine::Restarts, Engine::Linear];

pub(crate) fn ample() -> Limits {
    Limits::new().with_max_steps(30_000_000)
}

fn numbers(solution: &[OptionId]) -> Vec<usize> {
    solution.iter().map(|option| option.index()).collect()
}

fn listed(solver: &mut Solver<'_>) -> Options {
    let mut found = Vec::new();
    let visit = |solution: &[OptionId]| {
        found.push(numbers(solution));
        Continue(())
    };
    solver.for_each(&ample(), visit).unwrap();
    sorted(found)
}

/// Options with one item from each of four families of thirteen.
fn quadruples(count: std::ops::Range<usize>) -> impl Strategy<Value = Options> {
    let option = prop::array::uniform4(0..13usize)
        .prop_map(|picks| (0..4).map(|family| 13 * family + picks[family]).collect());
    prop::collection::vec(option, count)
}

/// Thirteen items to pair off, which cannot be done.
fn odd_pairing() -> Options {
    (0..13).flat_map(|a| (0..a).map(move |b| vec![b, a])).collect()
}

/// Three hundred free choices come first, and a part that has no solution after them.
fn buried() -> Options {
    let free = (0..600).map(|option| vec![option / 2]);
    let odd = (0..5).flat_map(|a| (0..a).map(move |b| vec![300 + b, 300 + a]));
    free.chain(odd).chain((0..2000).map(|option| vec![305 + option / 5])).collect()
}

/// Rods of these lengths, as primary items, in a row of cells, which are secondary.
fn rods(lengths: &[usize], cells: usize) -> Matrix {
    let pieces = lengths.len();
    let places = |(rod, &length): (usize, &usize)| {
        let starts = pieces..(pieces + cells + 1).saturating_sub(length);
        starts.map(move |start| [rod].into_iter().chain(start..start + length).collect())
    };
    matrix(pieces, pieces + cells, &lengths.iter().enumerate().flat_map(places).collect())
}

fn dimacs(text: &[u8]) -> Vec<(bool, Vec<u32>)> {
    let literal = |n: i32| 2 * (n.unsigned_abs() - 1) + u32::from(n < 0);
    let clause = |line: &str| {
        let numbers = line.trim_start_matches("d ").split(' ').map(|word| word.parse().unwrap());
        (line.starts_with('d'), numbers.take_while(|&n| n != 0).map(literal).collect())
    };
    str::from_utf8(text).unwrap().lines().filter(|l| !l.starts_with('p')).map(clause).collect()
}

fn is_refuted(formula: &[u8], proof: &[u8]) -> bool {
    let (clauses, steps): (Vec<_>, _) =
        (dimacs(formula).into_iter().map(|c| c.1).collect(), dimacs(proof));
    let literals = clauses.iter().chain(steps.iter().map(|step| &step.1)).flatten();
    let variables = literals.max().map_or(0, |literal| literal / 2 + 1);
    dratify::Checker::new(variables, &clauses, true, true).check(&steps).ok
}

/// Forbids options until at most one solution is left, and has the proof of that checked.
pub(crate) fn check_proof(matrix: &Matrix, threads: usize, seed: u64) {
    let (mut solutions, mut forbidden) = (danced(matrix), Vec::new());
    while let [first, second, ..] = &solutions[..] {
        // With multiplicities, one solution can be a part of another.
        let lacks = |a: &[usize], b: &[usize]| a.iter().copied().find(|option| !b.contains(option));
        let option = lacks(second, first).or(lacks(first, second)).unwrap();
        forbidden.push(OptionId::new(option));
        solutions.retain(|solution| !solution.contains(&option));
    }
    let solver = Solver::new(matrix).with_threads(threads).with_seed(seed);
    let (mut formula, mut proof) = (Vec::new(), Vec::new());
    let mut solver = solver.with_assumptions(&[], &forbidden).unwrap();
    let verdict = solver.prove(&ample(), &mut formula, &mut proof).unwrap();
    assert!(is_refuted(&formula, &proof));
    match verdict {
        Uniqueness::Unique(only) => {
            assert_eq!([numbers(&only)], solutions[..]);
            // Without its last clause the formula has that solution, so no proof can be right.
            let last_line = formula[..formula.len() - 1].iter().rposition(|&byte| byte == b'\n');
            assert!(!is_refuted(&formula[..=last_line.unwrap()], &proof));
        }
        other => assert!(other == Uniqueness::None && solutions.is_empty()),
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn every_engine_lists_and_counts_under_assumptions(options in options(13, 16, 4, 30..90), picks in prop::collection::vec((0..30usize, any::<bool>()), 0..3), threads in 1..3usize) {
        let matrix = matrix(13, 16, &options);
        let mut expected = danced(&matrix);
        expected.retain(|solution| picks.iter().all(|(o, wanted)| solution.contains(o) == *wanted));
        let [required, forbidden] = [true, false].map(|wanted| {
            Vec::from_iter(picks.iter().filter(|pick| pick.1 == wanted).map(|pick| OptionId::new(pick.0)))
        });
        for engine in ENGINES {
            let solver = Solver::new(&matrix).with_threads(threads).with_engine(engine).unwrap();
            let mut solver = solver.with_assumptions(&required, &forbidden).unwrap();
            prop_assert_eq!(&listed(&mut solver), &expected);
            prop_assert_eq!(solver.count(&ample()).unwrap(), expected.len() as u64);
            let first = solver.first(&ample()).unwrap();
            prop_assert!(first.map_or(expected.is_empty(), |first| expected.contains(&numbers(&first))));
        }
    }

    #[test]
    fn tight_packings_keep_their_solutions(lengths in prop::collection::vec(1..5usize, 2..5), room in 0..5usize) {
        let cells = lengths.iter().sum::<usize>() + room - 1;
        let matrix = rods(&lengths, cells);
        for engine in ENGINES {
            let mut solver = Solver::new(&matrix).with_engine(engine).unwrap();
            prop_assert_eq!(listed(&mut solver), danced(&matrix));
            let spare = room.saturating_sub(1);
            prop_assert_eq!(solver.stats().spare_items, (5 * spare <= cells).then_some(spare as u32));
        }
    }

    #[test]
    fn shards_add_up_whatever_their_engines(options in options(13, 16, 4, 30..90)) {
        let matrix = matrix(13, 16, &options);
        let shards = Vec::from_iter((1..).zip(&ENGINES[..3]).map(|(number, &engine)| {
            let shard = Shard::new(number, 3).unwrap();
            let mut solver = Solver::new(&matrix).with_shard(shard).unwrap().with_engine(engine).unwrap();
            ShardCount { problem: ShardCount::fingerprint(&matrix), shard, count: solver.count(&ample()).unwrap() }
        }));
        prop_assert_eq!(ShardCount::merge(&shards).unwrap(), danced(&matrix).len() as u64);
        prop_assert_eq!(ShardCount::merge(&shards[1..]), Err(MergeError::Missing(shards[0].shard)));
    }

    #[test]
    fn proofs_are_accepted(options in options(13, 16, 4, 10..70), seed: u64) {
        check_proof(&matrix(13, 16, &options), 1, seed);
    }
}

proptest! {
    #![proptest_config(config(3))]

    /// Long enough for the probe to give way, and for culling, cubes and threads to take part.
    #[test]
    fn long_searches_are_listed_and_proved(options in quadruples(160..175), threads in 1..4usize) {
        let matrix = matrix(52, 52, &options);
        prop_assert_eq!(listed(&mut Solver::new(&matrix).with_threads(threads)), danced(&matrix));
        check_proof(&matrix, threads, 1);
    }

    /// The formula has ladders, and the learner has helpers for long items and long options.
    #[test]
    fn proofs_cover_long_items_and_options(mut all in options(12, 15, 11, 150..220), short in options(12, 15, 3, 10..20)) {
        all.extend(short);
        check_proof(&matrix(12, 15, &all), 2, 0);
    }
}

#[test]
fn each_kind_of_search_gets_its_engine() {
    let strip = matrix(4000, 4000, &(1..4000).map(|cell| vec![cell - 1, cell]).collect());
    let pairing = matrix(13, 13, &odd_pairing());
    for (matrix, engine, reason, count) in [
        (strip, Engine::Dlx, Rationale::Short, 1),
        (pairing, Engine::Bits, Rationale::Narrow, 0),
        (matrix(705, 705, &buried()), Engine::Learn, Rationale::Outran, 0),
        (rods(&[1; 8], 11), Engine::Bits, Rationale::Narrow, 6_652_800),
    ] {
        let mut solver = Solver::new(matrix).focused();
        assert_eq!(solver.count(&ample()).unwrap(), count);
        assert_eq!((solver.stats().engine, solver.stats().reason), (engine, reason));
    }
}

/// Only the cells of a packing become primary, and a piece counts as often as it must be used.
#[test]
fn a_tight_packing_may_have_colours_and_repeated_pieces() {
    for (cells, spare) in [(6, 0), (7, 1)] {
        // A domino three times, and after the cells an item on whose colour all three must agree.
        let mut matrix = Matrix::new(1, cells + 2).unwrap();
        matrix.set_multiplicity(ItemId::new(0), 3..=3).unwrap();
        for (start, colour) in (1..cells).flat_map(|start| [(start, 0), (start, 1)]) {
            let [piece, a, b] = [0, start, start + 1].map(|item| (ItemId::new(item), None));
            let paint = (ItemId::new(cells + 2), Some(Colour(colour)));
            matrix.push_coloured(&[piece, a, b, paint]).unwrap();
        }
        let mut solver = Solver::new(&matrix);
        assert_eq!(listed(&mut solver), danced(&matrix));
        assert_eq!(
            (solver.stats().solutions, solver.stats().spare_items),
            (2 + 6 * u64::from(spare), Some(spare))
        );
    }
}

#[test]
fn a_listing_goes_on_after_every_pause() {
    let matrix = rods(&[1, 2, 3, 1], 11);
    let (mut solver, mut found) = (Solver::new(matrix.clone()), Vec::new());
    loop {
        match solver.advance(&Limits::new().with_max_steps(3)) {
            Outcome::Solution => found.push(numbers(solver.solution())),
            Outcome::Paused(stop) => assert_eq!(stop, Stop::Steps),
            Outcome::Exhausted => break,
        }
    }
    assert_eq!((sorted(found), solver.stats().engine), (danced(&matrix), Engine::Bits));
}

#[test]
fn a_proof_that_is_cut_short_is_an_error() {
    let pairing = matrix(13, 13, &odd_pairing());
    let (mut solver, mut formula) = (Solver::new(&pairing), Vec::new());
    let stopped = solver.prove(&Limits::new().with_max_steps(10), &mut formula, io::sink());
    assert!(matches!(stopped, Err(ProofError::Stopped(Stop::Steps))) && formula.is_empty());
    let full = solver.prove(&ample(), io::sink(), &mut [0; 100][..]);
    assert!(matches!(full, Err(ProofError::Io(_))));
}

#[test]
fn a_long_item_keeps_the_formula_linear() {
    let mut matrix = Matrix::new(1, 1).unwrap();
    for option in 0..5000 {
        let colour = (option % 3 > 0).then_some(Colour(option % 7));
        matrix.push_coloured(&[(ItemId::new(0), None), (ItemId::new(1), colour)]).unwrap();
    }
    let text: Vec<u8> = Cnf::new(&matrix).unwrap().into_text().flatten().collect();
    assert!(dimacs(&text).len() < 12 * 5000);
}
