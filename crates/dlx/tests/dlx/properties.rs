//! Every engine and extension against brute force.

use std::ops::ControlFlow;

use proptest::prelude::*;
use quadrille_dlx::{
    Branching, Event, ItemId, Limits, Matrix, Method, OptionId, Outcome, Shard, Solver, Uniqueness,
    text,
};

use crate::model::{config, models, sorted};

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn every_rule_finds_every_solution(model in models()) {
        let (matrix, expected) = (model.matrix(), model.solutions());
        for rule in [Branching::Fewest, Branching::First, Branching::FewestAmongFirst(2)] {
            let mut search = matrix.search();
            search.set_branching(rule);
            prop_assert_eq!(&sorted(search), &expected);
        }
    }

    #[test]
    fn uniqueness_stops_at_two(model in models()) {
        let (matrix, expected) = (model.matrix(), model.solutions());
        let reused = Solver::new().uniqueness(&matrix, &Limits::new()).unwrap().map(<[_]>::to_vec);
        for verdict in [matrix.uniqueness(), reused] {
            let mut found = sorted(match verdict {
                Uniqueness::None => vec![],
                Uniqueness::Unique(only) => vec![only],
                Uniqueness::Multiple(first, second) => vec![first, second],
            });
            found.dedup();
            prop_assert_eq!(found.len(), expected.len().min(2));
            prop_assert!(found.iter().all(|solution| expected.contains(solution)));
        }
    }

    #[test]
    fn shards_part_the_solutions(model in models(), of in 1..4u32, memory in prop_oneof![Just(0), Just(600), Just(1 << 20)]) {
        let (matrix, expected) = (model.matrix(), model.solutions());
        let mut found = Vec::new();
        for number in 1..=of {
            let shard = Shard::new(number, of).unwrap();
            let lists = [Method::Links, Method::Bits].map(|method| {
                let mut census = matrix.census().with_method(method).unwrap().with_memory(memory).with_shard(shard);
                let mut listed = Vec::new();
                census.for_each(&Limits::new(), |solution| {
                    listed.push(solution.to_vec());
                    ControlFlow::Continue(())
                }).unwrap();
                assert_eq!(census.count(&Limits::new()).unwrap(), listed.len() as u64);
                let mut census = census.with_symmetry();
                assert_eq!(census.count(&Limits::new()).unwrap(), listed.len() as u64);
                assert_eq!(census.with_threads(2).count(&Limits::new()).unwrap(), listed.len() as u64);
                sorted(listed)
            });
            prop_assert_eq!(&lists[0], &lists[1]);
            found.extend(lists[0].clone());
        }
        prop_assert_eq!(sorted(found), expected);
    }

    /// Copies of a problem that share its secondary items can change places.
    #[test]
    fn symmetries_keep_the_count(model in models(), flaw in 0..40usize) {
        let (one, shared) = (model.matrix(), model.matrix().primary_count());
        let mut two = Matrix::new(2 * shared, one.item_count() - shared).unwrap();
        for item in 0..2 * shared {
            two.set_multiplicity(ItemId::new(item), one.multiplicity(ItemId::new(item % shared))).unwrap();
        }
        for (at, (copy, option)) in one.options().flat_map(|option| [(0, option), (1, option)]).enumerate() {
            let moved = |item: ItemId| item.index() + shared * if one.is_primary(item) { copy } else { 1 };
            let items = one.coloured_items(option).map(|(item, colour)| (ItemId::new(moved(item)), colour));
            if at != flaw {
                two.push_coloured(&items.collect::<Vec<_>>()).unwrap();
            }
        }
        prop_assert_eq!(two.census().with_symmetry().count(&Limits::new()).unwrap(), two.count());
    }

    #[test]
    fn a_paused_count_goes_on(model in models(), threads in 1..3usize) {
        for method in [Method::Links, Method::Bits] {
            let matrix = model.matrix();
            let census = matrix.census().with_method(method).unwrap().with_threads(threads);
            let mut counting = census.counting(&Limits::new()).unwrap();
            while counting.advance(&Limits::new().with_max_steps(7)) != Outcome::Exhausted {}
            prop_assert_eq!(counting.count(), model.solutions().len() as u64);
        }
    }

    #[test]
    fn assumptions_filter_the_solutions(model in models(), picks in prop::collection::vec((0..12usize, any::<bool>()), 0..4)) {
        let (matrix, mut expected) = (model.matrix(), model.solutions());
        let (mut search, mut lists) = (matrix.search(), [Vec::new(), Vec::new()]);
        for (option, wanted) in picks.into_iter().filter(|pick| pick.0 < matrix.option_count()) {
            let option = OptionId::new(option);
            if wanted { search.assume(option) } else { search.forbid(option) }.unwrap();
            expected.retain(|solution| solution.contains(&option) == wanted);
            lists[usize::from(wanted)].push(option);
        }
        let narrowed = matrix.assuming(&lists[1], &lists[0]).unwrap();
        let listed = narrowed.solutions().map(|solution| solution.into_iter().copied().collect());
        prop_assert_eq!(&sorted(listed), &expected);
        prop_assert_eq!(narrowed.count(), expected.len() as u64);
        let least = expected.iter().map(|solution| model.cost(solution)).min();
        prop_assert_eq!(narrowed.cheapest(1).first().map(|(cost, _)| *cost), least);
        prop_assert_eq!(sorted(search), expected);
    }

    #[test]
    fn pausing_and_watching_change_nothing(model in models()) {
        let matrix = model.matrix();
        let (mut search, mut found, mut progress) = (matrix.search(), Vec::new(), 0.0);
        let (mut unlinked, mut path, mut tried, mut watched) = (0, Vec::new(), 0, Vec::new());
        let mut observer = |event| match event {
            Event::Unlink { .. } => unlinked += 1,
            Event::Relink { .. } => unlinked -= 1,
            Event::Try(option) => { path.push(option); tried += 1 }
            Event::Skip(_) => tried += 1,
            Event::Undo(option) => assert_eq!(path.pop(), Some(option)),
            Event::Solution => watched.push(path.clone()),
            _ => {}
        };
        loop {
            let before = search.steps();
            let outcome = search.advance(&Limits::new().with_max_steps(1), &mut observer);
            prop_assert!(search.steps() <= before + 1 && search.progress() >= progress - 1e-9);
            progress = search.progress();
            match outcome {
                Outcome::Solution => found.push(search.solution().collect::<Vec<_>>()),
                Outcome::Exhausted => break,
                Outcome::Paused(_) => {}
            }
        }
        prop_assert_eq!((unlinked, tried, progress, &watched), (0, search.steps(), 1.0, &found));
        found.iter_mut().for_each(|solution| solution.sort());
        prop_assert_eq!(found, matrix.solutions().collect::<Vec<_>>());
    }

    #[test]
    fn cheapest_are_the_cheapest(model in models(), k in 0..5usize) {
        let expected = model.solutions();
        let mut costs: Vec<i128> = expected.iter().map(|solution| model.cost(solution)).collect();
        costs.sort();
        costs.truncate(k);
        let mut found = model.matrix().cheapest(k, &Limits::new()).unwrap();
        found.dedup();
        prop_assert_eq!(found.iter().map(|(cost, _)| *cost).collect::<Vec<_>>(), costs);
        prop_assert!(found.iter().all(|(cost, s)| expected.contains(s) && model.cost(s) == *cost));
    }

    #[test]
    fn samples_are_solutions(model in models(), seed: u64, memory in prop_oneof![Just(600), Just(1 << 20)]) {
        let expected = model.solutions();
        let mut sampler = model.matrix().census().with_memory(memory).sampler(seed, &Limits::new()).unwrap();
        for _ in 0..2 {
            let samples = sampler.draw(5, &Limits::new()).unwrap();
            prop_assert_eq!(samples.len(), if expected.is_empty() { 0 } else { 5 });
            prop_assert!(samples.iter().all(|sample| expected.contains(sample)));
        }
    }

    #[test]
    fn what_is_written_reads_back(model in models()) {
        let (matrix, mut written) = (model.matrix(), Vec::new());
        // A lone item line is refused.
        prop_assume!(matrix.option_count() > 0);
        text::write(&mut written, &matrix, |item| format!("i{}", item.index())).unwrap();
        let problem = text::read(&written[..]).unwrap().problem;
        prop_assert_eq!(sorted(problem.matrix().solutions()), model.solutions());
        prop_assert!(matrix.options().all(|option| matrix.cost(option) == problem.matrix().cost(option)));
    }

    #[test]
    fn no_text_causes_a_panic(text in "[ab01|:/ \n\r]{0,30}|[a012,\" \n]{0,20}") {
        if let Ok(document) = text::read(text.as_bytes()) {
            prop_assert_eq!(document.problem.count(), document.problem.solutions().count() as u64);
        }
    }
}

proptest! {
    #![proptest_config(config(12))]

    /// Too wide for brute force, and wide enough for the bit sets to be repacked.
    #[test]
    fn the_methods_agree_on_wide_matrices(options in prop::collection::vec((prop::sample::subsequence((0..21).collect::<Vec<usize>>(), 3..6), 0..3u32), 150..330), twice: bool) {
        use quadrille_dlx::Colour;
        let mut matrix = Matrix::new(19, 2).unwrap();
        matrix.set_multiplicity(ItemId::new(3), u32::from(!twice)..=1 + u32::from(twice)).unwrap();
        for (items, colour) in options {
            let entry = |&item: &usize| (ItemId::new(item), (item >= 19 && colour > 0).then_some(Colour(colour)));
            matrix.push_coloured(&items.iter().map(entry).collect::<Vec<_>>()).unwrap();
        }
        let count = |method, memory| matrix.census().with_method(method).unwrap().with_memory(memory).count(&Limits::new());
        let expected = count(Method::Links, 0);
        for memory in [0, 4000, 1 << 24] {
            prop_assert_eq!(&count(Method::Bits, memory), &expected);
        }
    }
}
