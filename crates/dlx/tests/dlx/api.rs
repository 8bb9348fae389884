//! Misuse, limits, and the promises that the documentation makes.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use quadrille_dlx::{
    Branching, Bump, Colour, Error, Event, ItemId, Limits, Matrix, Method, OptionId, Outcome,
    Problem, Shard, Stop, Uniqueness,
};

use crate::model::{dominoes, plain, queens};

#[test]
fn a_builder_refuses_misuse_and_stays_usable() {
    let mut builder = Problem::builder();
    builder.secondary(['x']).unwrap().primary(['a', 'b']).unwrap();
    assert_eq!(
        builder.primary(['c', 'a']).err().map(Error::from),
        Some(Error::RepeatedItem { position: 1 })
    );
    let backwards = std::ops::RangeInclusive::new(2, 1);
    assert_eq!(
        builder.primary_times(['c'], backwards).err().map(Error::from),
        Some(Error::BadMultiplicity)
    );
    assert_eq!(
        builder.option(0, ['a', 'c']).map_err(Error::from),
        Err(Error::UnknownItem { position: 1 })
    );
    assert_eq!(
        builder.option(0, ['a', 'b', 'a']).map_err(Error::from),
        Err(Error::RepeatedItem { position: 2 })
    );
    assert_eq!(builder.option(0, ['x']).map_err(Error::from), Err(Error::NoPrimaryItem));
    assert_eq!(
        builder.coloured_option(0, [('a', Some(Colour(1)))]).map_err(Error::from),
        Err(Error::ColouredPrimaryItem { position: 0 })
    );
    assert_eq!(
        builder.cost(OptionId::new(0), 1).err().map(Error::from),
        Some(Error::UnknownOption)
    );
    let option = builder.option(7, ['x', 'b', 'a']).unwrap();
    assert_eq!(builder.cost(option, 1i128 << 64).err().map(Error::from), Some(Error::BadCost));
    builder.cost(option, 5).unwrap();
    let problem = builder.build();
    assert_eq!(problem.uniqueness(), Uniqueness::Unique(vec![&7]));
    assert_eq!(problem.cheapest(2), [(5, vec![&7])]);
    assert_eq!([0, 1, 2].map(|item| *problem.item(ItemId::new(item))), ['a', 'b', 'x']);
}

#[test]
fn a_matrix_refuses_misuse() {
    let mut matrix = Matrix::new(40, 1).unwrap();
    let long: Vec<_> = (0..40).chain([5]).map(ItemId::new).collect();
    assert_eq!(matrix.push(&long), Err(Error::RepeatedItem { position: 40 }));
    assert_eq!(matrix.push(&[ItemId::new(41)]), Err(Error::UnknownItem { position: 0 }));
    assert_eq!(matrix.push(&[ItemId::new(usize::MAX)]), Err(Error::UnknownItem { position: 0 }));
    assert_eq!(matrix.push(&[]), Err(Error::NoPrimaryItem));
    assert_eq!(matrix.set_multiplicity(ItemId::new(40), 1..=2), Err(Error::BadMultiplicity));
    assert_eq!(matrix.set_cost(OptionId::new(0), 1), Err(Error::UnknownOption));
    assert_eq!(matrix, Matrix::new(40, 1).unwrap());
    assert_eq!(Matrix::new(usize::MAX, 1), Err(Error::TooLarge));
    assert_eq!(["0/2", "3/2", "1"].map(str::parse::<Shard>), [Err(Error::BadShard); 3]);
}

#[test]
fn with_no_primary_item_the_empty_set_is_the_solution() {
    let matrix = Matrix::new(0, 2).unwrap();
    assert_eq!(matrix.uniqueness(), Uniqueness::Unique(vec![]));
    assert_eq!(matrix.count(), 1);
}

#[test]
fn assumptions_come_first() {
    let mut search = queens(4).search();
    assert_eq!(search.assume(OptionId::new(16)), Err(Error::UnknownOption));
    assert_eq!(search.advance(&Limits::new(), &mut ()), Outcome::Solution);
    assert_eq!(search.assume(OptionId::new(1)), Err(Error::AlreadyStarted));
}

#[test]
fn a_limit_is_never_mistaken_for_an_answer() {
    let matrix = queens(12);
    for (limits, stop) in [
        (Limits::new().with_max_steps(5), Stop::Steps),
        (Limits::new().with_deadline(Instant::now()), Stop::Deadline),
        (Limits::new().with_cancel(Arc::new(AtomicBool::new(true))), Stop::Cancelled),
    ] {
        assert_eq!(matrix.search().advance(&limits, &mut ()), Outcome::Paused(stop));
        assert_eq!(matrix.cheapest(1, &limits), Err(stop));
        assert_eq!(matrix.census().sampler(1, &limits).err(), Some(stop));
        assert_eq!(matrix.estimate(1, 1, &limits), Err(stop));
        for method in [Method::Links, Method::Bits] {
            assert_eq!(matrix.census().with_method(method).unwrap().count(&limits), Err(stop));
        }
    }
}

#[test]
fn a_flag_raised_during_a_search_stops_it() {
    let flag = Arc::new(AtomicBool::new(false));
    let mut search = queens(30).search();
    search.set_branching(Branching::First);
    let mut raise = |_| flag.store(true, std::sync::atomic::Ordering::Relaxed);
    let limits = Limits::new().with_cancel(flag.clone()).with_max_steps(5000);
    assert_eq!(search.advance(&limits, &mut raise), Outcome::Paused(Stop::Cancelled));
}

#[test]
fn a_search_in_an_arena_fits_and_can_change_threads() {
    let matrix = queens(8);
    let arena = Bump::with_capacity(matrix.arena_bytes());
    let size = arena.allocated_bytes();
    let mut search = matrix.search_in(arena);
    let work = move || {
        let mut count = 0;
        while search.advance(&Limits::new(), &mut ()) == Outcome::Solution {
            count += 1;
        }
        (count, search.into_arena())
    };
    let (count, arena) = std::thread::spawn(work).join().unwrap();
    assert_eq!((count, arena.allocated_bytes()), (92, size));
    assert!(size - arena.chunk_capacity() >= matrix.arena_bytes());
    assert_eq!(queens(6).search_in(arena).into_arena().allocated_bytes(), size);
}

#[test]
fn each_rule_chooses_as_it_says() {
    // Items 0, 1 and 2 have four options, three, and two.
    let matrix = plain(3, 0, [[0], [0], [0], [0], [1], [1], [1], [2], [2]]);
    for (rule, expected) in [
        (Branching::First, [0, 1, 2]),
        (Branching::FewestAmongFirst(2), [1, 0, 2]),
        (Branching::Fewest, [2, 1, 0]),
    ] {
        let (mut search, mut chosen) = (matrix.search(), Vec::new());
        search.set_branching(rule);
        let mut watch = |event| {
            if let Event::Choose { item, .. } = event {
                chosen.push(item.index())
            }
        };
        assert_eq!(search.advance(&Limits::new(), &mut watch), Outcome::Solution);
        assert_eq!(chosen, expected);
    }
}

#[test]
fn knuths_rule_always_takes_an_item_with_the_fewest_options() {
    let matrix = queens(7);
    let (mut search, mut path) = (matrix.search(), Vec::new());
    let mut watch = |event| match event {
        Event::Try(option) => path.push(option),
        Event::Undo(_) => drop(path.pop()),
        Event::Choose { branches, .. } => {
            let covered: HashSet<_> =
                path.iter().flat_map(|&option| matrix.items(option)).collect();
            let live = matrix
                .options()
                .map(|o| matrix.items(o))
                .filter(|items| items.iter().all(|i| !covered.contains(i)));
            let open = (0..14).map(ItemId::new).filter(|item| !covered.contains(item));
            assert_eq!(
                Some(branches),
                open.map(|i| live.clone().filter(|items| items.contains(&i)).count()).min()
            );
        }
        _ => {}
    };
    while search.advance(&Limits::new(), &mut watch) == Outcome::Solution {}
    assert!(search.steps() > 100);
}

#[test]
fn counts_pass_128_bits() {
    let matrix = plain(90, 0, (0..270).map(|option| [option / 3]));
    assert_eq!(matrix.count().to_string(), "8727963568087712425891397479476727340041449");
    assert_eq!(matrix.count().to_u64(), None);
}

#[test]
fn the_memo_stays_only_where_it_pays() {
    let steps = |matrix: &Matrix, memory| {
        let mut census = matrix.census().with_memory(memory);
        (census.count(&Limits::new()).unwrap().to_u64().unwrap(), census.steps())
    };
    let (count, taken) = steps(&dominoes(10), 1 << 24);
    assert_eq!(count, 258_584_046_368);
    assert!(taken < 1_000_000);
    let ((count, with), (_, without)) = (steps(&queens(12), 1 << 24), steps(&queens(12), 0));
    assert_eq!(count, 14_200);
    assert!(with > without - without / 100, "a memo that stayed would have saved more");
}

#[test]
fn progress_rises_to_one() {
    for method in [Method::Links, Method::Bits] {
        let (matrix, mut shares) = (queens(13), Vec::new());
        let count = matrix
            .census()
            .with_method(method)
            .unwrap()
            .on_progress(|share| shares.push(share))
            .count(&Limits::new());
        assert_eq!(count.unwrap(), 73_712);
        assert!(shares.len() > 3 && shares.is_sorted() && (0.05..0.5).contains(&shares[0]));
        assert!(shares[shares.len() - 1] > 0.999_999);
    }
}

#[test]
fn the_count_is_the_same_on_any_number_of_threads() {
    for threads in 1..5 {
        let count =
            |matrix: Matrix| matrix.census().with_threads(threads).count(&Limits::new()).unwrap();
        assert_eq!((count(queens(10)), count(dominoes(8))), (724.into(), 12_988_816.into()));
    }
}

#[test]
fn shards_share_the_work() {
    let matrix = queens(11);
    let shard =
        |number| matrix.census().with_shard(Shard::new(number, 4).unwrap()).count(&Limits::new());
    let counts = [1, 2, 3, 4].map(|number| shard(number).unwrap().to_u64().unwrap());
    assert_eq!(counts.iter().sum::<u64>(), 2680);
    assert!(counts.iter().all(|count| (450..900).contains(count)), "{counts:?}");
}

#[test]
fn the_estimate_is_near_the_truth() {
    let (matrix, limits) = (queens(9), Limits::new());
    let mut search = matrix.search();
    while search.advance(&limits, &mut ()) == Outcome::Solution {}
    let estimate = matrix.estimate(20_000, 1, &limits).unwrap();
    // The probes meet other dead ends than the search does, and so break ties a little otherwise.
    assert!((estimate.steps / search.steps() as f64 - 1.0).abs() < 0.15, "{estimate:?}");
    assert!((estimate.solutions / 352.0 - 1.0).abs() < 0.1, "{estimate:?}");
}

#[test]
fn one_probe_is_exact_where_every_path_is_alike() {
    let pairs = plain(8, 0, (0..8).flat_map(|a| (0..a).map(move |b| [a, b])));
    let estimate = pairs.estimate(1, 1, &Limits::new()).unwrap();
    assert_eq!(
        (estimate.steps.round(), estimate.solutions.round()),
        (7.0 + 35.0 + 105.0 + 105.0, 105.0)
    );
}

#[test]
fn an_estimate_owns_up_to_what_it_does_not_know() {
    let vast = plain(400, 0, (0..4000).map(|option| [option / 10]));
    let said = vast.estimate(2, 1, &Limits::new()).unwrap().to_string();
    assert_eq!(said, "About 1.11e400 steps and 1.00e400 solutions, from 2 probes");
    let said = queens(3).estimate(50, 1, &Limits::new()).unwrap().to_string();
    assert!(said.ends_with("none met a solution, so their number is unknown"), "{said}");
}

#[test]
fn samples_are_uniform_and_repeat_with_their_seed() {
    // Item 0 leads to one solution by its first option, and to 63 by the others.
    let lopsided = [vec![0, 1, 2]].into_iter().chain([vec![0]]);
    let matrix = plain(3, 0, lopsided.chain((0..16).map(|at| vec![1 + usize::from(at >= 7)])));
    for method in [Method::Links, Method::Bits] {
        let mut census = matrix.census().with_method(method).unwrap();
        let mut draw = |seed| {
            census.sampler(seed, &Limits::new()).unwrap().draw(12_800, &Limits::new()).unwrap()
        };
        let samples = draw(3);
        assert!(samples == draw(3) && samples != draw(4));
        for solution in matrix.solutions() {
            let times = samples.iter().filter(|sample| **sample == solution).count();
            assert!((140..260).contains(&times), "{times} of an expected 200");
        }
    }
}

#[test]
fn samples_of_a_vast_count_take_few_steps() {
    let (matrix, limits) = (dominoes(14), Limits::new().with_max_steps(3_000_000));
    let samples = matrix.census().sampler(1, &limits).unwrap().draw(20, &limits).unwrap();
    assert_eq!(HashSet::<_>::from_iter(&samples).len(), 20);
    for sample in samples {
        let cells = HashSet::<_>::from_iter(sample.iter().flat_map(|&option| matrix.items(option)));
        assert_eq!((sample.len(), cells.len()), (98, 196));
    }
}

#[test]
fn the_symmetries_generate_the_whole_group() {
    let pairs = plain(5, 0, (0..5).flat_map(|a| (0..a).map(move |b| [a, b])));
    for (matrix, order) in [(dominoes(4), 8), (pairs, 120), (plain(2, 0, [vec![0], vec![0, 1]]), 1)]
    {
        let generators = matrix.symmetries(&Limits::new()).unwrap();
        let (mut group, mut waiting) = (HashSet::new(), vec![Vec::from_iter(matrix.options())]);
        while let Some(element) = waiting.pop() {
            if group.insert(element.clone()) {
                waiting.extend(
                    generators.iter().map(|map| element.iter().map(|o| map[o.index()]).collect()),
                );
            }
        }
        assert_eq!(group.len(), order);
    }
}

#[test]
fn a_tie_goes_to_the_item_that_has_been_a_dead_end() {
    // Every item has two options. Item 0's first leaves item 3 with none; after its second,
    // items 1 and 3 tie, and 3 goes first.
    let options: [&[usize]; 8] = [&[0, 4, 5], &[0], &[1], &[1], &[2], &[2], &[3, 4], &[3, 5]];
    let (mut search, mut chosen) = (plain(4, 2, options).search(), Vec::new());
    let mut watch = |event| {
        if let Event::Choose { item, .. } = event {
            chosen.push(item.index());
        }
    };
    assert_eq!(search.advance(&Limits::new(), &mut watch), Outcome::Solution);
    assert_eq!(chosen, [0, 3, 3, 1, 2]);
}
