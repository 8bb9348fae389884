//! Every job on every engine, with colours, multiplicities and costs in any mixture.

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;

use proptest::prelude::*;
use quadrille_learn::{
    Colour, Demand, Engine, Explanation, ItemId, Limits, Matrix, OptionId, Solver, Stop,
};

use crate::model::{config, dominoes, models, plain, queens, sorted};
use crate::solver::{ample, check_proof};

fn on(matrix: &Matrix, engine: Engine) -> Solver<'_> {
    Solver::new(matrix).with_engine(engine).unwrap()
}

fn listed(solver: &mut Solver<'_>) -> Vec<Vec<OptionId>> {
    let mut found = Vec::new();
    let visit = |solution: &[OptionId]| {
        found.push(solution.to_vec());
        Continue(())
    };
    solver.for_each(&ample(), visit).unwrap();
    sorted(found)
}

fn item_of(demand: Demand) -> ItemId {
    let Demand::Item(item) = demand else { panic!("there are no assumptions") };
    item
}

/// Checks an explanation as a person would.
fn check_explanation(matrix: &Matrix, explanation: &Explanation) {
    let with_only = |items: &[Demand]| {
        let mut relaxed = matrix.clone();
        for item in matrix.primary_items().filter(|&item| !items.contains(&Demand::Item(item))) {
            relaxed.set_multiplicity(item, 0..=*matrix.multiplicity(item).end()).unwrap();
        }
        relaxed.solutions().next()
    };
    match explanation {
        &Explanation::Starved { item, needs, options } => {
            let holders = matrix.options().filter(|&o| matrix.items(o).contains(&item_of(item)));
            assert_eq!(
                (holders.count() as u32, &needs),
                (options, matrix.multiplicity(item_of(item)).start())
            );
            assert!(options < needs);
        }
        Explanation::Unbalanced { weights, needed, available } => {
            let (mut by_item, mut least) = (vec![0; matrix.item_count()], 0);
            for entry in weights {
                let item = item_of(entry.item);
                let times = if matrix.is_primary(item) { matrix.multiplicity(item) } else { 0..=1 };
                by_item[item.index()] = i128::from(entry.weight);
                least += [times.start(), times.end()]
                    .map(|&n| i128::from(n) * by_item[item.index()])
                    .iter()
                    .min()
                    .unwrap();
            }
            let weight = |o| {
                matrix
                    .coloured_items(o)
                    .filter(|it| it.1.is_none())
                    .map(|it| by_item[it.0.index()])
                    .sum::<i128>()
            };
            let most: i128 = matrix.options().map(|option| weight(option).max(0)).sum();
            assert!(least > most && (least, most) == (*needed, *available));
        }
        Explanation::Conflict { items, is_minimal } => {
            assert!(*is_minimal && with_only(items).is_none());
            assert!(
                (0..items.len())
                    .all(|at| with_only(&[&items[..at], &items[at + 1..]].concat()).is_some())
            );
        }
    }
}

/// Too large for brute force, but not for dancing links. The relaxation has gaps here.
fn larger() -> impl Strategy<Value = Matrix> {
    let option =
        (prop::sample::subsequence(Vec::from_iter(0..15usize), 2..5), 0..3u32, -20..60i128);
    let costs = prop_oneof![Just((1, 0)), Just((1, 1 << 62)), Just((1 << 57, 0))];
    (prop::collection::vec(option, 30..60), prop::collection::vec((0..3u32, 0..2u32), 0..5), costs)
        .prop_map(|(options, times, (factor, offset))| {
            let mut matrix = Matrix::new(12, 3).unwrap();
            for (item, (least, more)) in times.into_iter().enumerate() {
                matrix.set_multiplicity(ItemId::new(item), least..=least + more).unwrap();
            }
            for (items, colour, cost) in options.into_iter().filter(|option| option.0[0] < 12) {
                let entry = |&item: &usize| {
                    (ItemId::new(item), (item >= 12 && colour > 0).then_some(Colour(colour)))
                };
                let option =
                    matrix.push_coloured(&Vec::from_iter(items.iter().map(entry))).unwrap();
                matrix.set_cost(option, cost * factor + offset).unwrap();
            }
            matrix
        })
}

/// Checks every job against all the solutions.
fn check_jobs(matrix: &Matrix, expected: &[Vec<OptionId>], k: usize, seed: u64) {
    let cost =
        |solution: &[OptionId]| solution.iter().map(|&option| matrix.cost(option)).sum::<i128>();
    let mut costs = Vec::from_iter(expected.iter().map(|solution| cost(solution)));
    costs.sort();
    for &engine in Engine::ALL {
        let mut solver = on(matrix, engine).with_seed(seed);
        assert_eq!(listed(&mut solver), expected, "{engine}");
        assert_eq!(solver.count(&ample()).unwrap(), expected.len() as u64, "{engine}");
        assert_eq!(
            solver.count_up_to(Some(3), &ample()).unwrap(),
            expected.len().min(3) as u64,
            "{engine}"
        );
        for best in [solver.cheapest(k, &ample()).unwrap(), solver.dearest(k, &ample()).unwrap()] {
            assert!(best.iter().map(|it| &it.0).eq(costs.iter().take(k)), "{engine}: {best:?}");
            assert!(
                best.iter().all(|(its_cost, solution)| expected.contains(solution)
                    && cost(solution) == *its_cost)
            );
            assert_eq!(BTreeSet::from_iter(&best).len(), best.len());
            costs.reverse();
        }
        if let Err(unproved) = solver.cheapest(1, &Limits::new().with_max_steps(1 + seed % 200)) {
            assert!(costs.first().is_none_or(|least| unproved.bound <= *least), "{engine}");
            assert!(unproved.best.iter().all(|(_, solution)| expected.contains(solution)));
        }
    }
    let mut solver = Solver::new(matrix).with_seed(seed);
    let samples = solver.sample(3, &ample()).unwrap();
    assert!(samples.is_uniform && samples.solutions.iter().all(|sample| expected.contains(sample)));
    assert_eq!(samples.solutions.len(), if expected.is_empty() { 0 } else { 3 });
    match solver.explain(&ample()).unwrap() {
        Some(explanation) => check_explanation(matrix, &explanation),
        None => assert!(expected.iter().any(|solution| solution == solver.solution())),
    }
    check_proof(matrix, 1, seed);
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn every_job_matches_brute_force(model in models(), k in 1..4usize, seed: u64) {
        check_jobs(&model.matrix(), &model.solutions(), k, seed);
    }

    /// A symmetry takes solutions to solutions, and the classes are what the symmetries make them.
    #[test]
    fn classes_part_the_solutions(model in models()) {
        let (matrix, expected) = (model.matrix(), model.solutions());
        let symmetries = matrix.symmetries(&Limits::new()).unwrap();
        let mut reached = BTreeSet::new();
        for representative in listed(&mut Solver::new(&matrix).up_to_symmetry()) {
            prop_assert!(!reached.contains(&representative));
            let mut waiting = vec![representative];
            while let Some(member) = waiting.pop() {
                if reached.insert(member.clone()) {
                    waiting.extend(sorted(symmetries.iter().map(|map| member.iter().map(|o| map[o.index()]).collect())));
                }
            }
        }
        prop_assert_eq!(Vec::from_iter(reached), expected);
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn every_job_matches_dancing_links(matrix in larger(), k in 1..4usize, seed: u64) {
        check_jobs(&matrix, &sorted(matrix.solutions()), k, seed);
    }
}

/// A board of dominoes without two opposite corners.
fn mutilated(n: usize) -> Matrix {
    let whole = dominoes(n);
    let cells = |option| {
        Vec::from_iter(whole.items(option).iter().map(|item| item.index().wrapping_sub(1)))
    };
    plain(
        n * n - 2,
        0,
        whole.options().map(cells).filter(|cells| cells.iter().all(|&cell| cell < n * n - 2)),
    )
}

#[test]
fn the_mutilated_board_is_explained_by_its_colouring() {
    let explanation =
        Solver::new(mutilated(20)).explain(&Limits::new().with_max_steps(100_000)).unwrap();
    let Some(Explanation::Unbalanced { weights, needed: 2, available: 0 }) = explanation else {
        panic!("{explanation:?}");
    };
    assert_eq!(weights.len(), 398);
    for entry in weights {
        let cell = item_of(entry.item).index() + 1;
        assert_eq!(entry.weight, if (cell / 20 + cell % 20) % 2 == 1 { 1 } else { -1 });
    }
}

#[test]
fn an_explanation_leaves_out_what_plays_no_part() {
    // Items 0 to 2 share two rooms, 3 to 5 cannot be paired off, and 6 and 7 are no trouble.
    let rooms = (0..6).map(|at| vec![at / 2, 8 + at % 2]);
    let (triangle, easy) = ([vec![3, 4], vec![4, 5], vec![3, 5]], [vec![6, 7], vec![6], vec![7]]);
    let explain = |options: Vec<Vec<usize>>| {
        let explanation = Solver::new(plain(8, 2, options)).explain(&ample()).unwrap().unwrap();
        explanation.describe(|demand| item_of(demand).index().to_string())
    };
    let text = explain(rooms.chain(triangle.clone()).chain(easy.clone()).collect());
    assert!(
        text.contains(
            "+1 for 3 covered at least once: 0 1 2\n  -1 for 2 covered at most once: 8 9\nThe"
        ),
        "{text}"
    );
    let text = explain([vec![0, 1, 2]].into_iter().chain(triangle).chain(easy.clone()).collect());
    assert!(text.contains("at once:\n  3 4 5\n"), "{text}");
    assert!(explain(easy.into()).starts_with("0 must be covered, but no option"));
}

#[test]
fn assumptions_are_named_in_an_explanation_and_can_be_cleared() {
    let clashing = [OptionId::new(0), OptionId::new(1)];
    let mut solver = Solver::new(queens(6)).with_assumptions(&clashing, &[]).unwrap();
    let text = solver.explain(&ample()).unwrap().unwrap().describe(|demand| format!("{demand:?}"));
    assert!(text.contains("Required(OptionId("), "{text}");
    solver.clear_assumptions();
    assert_eq!(solver.count(&ample()).unwrap(), 4);
}

#[test]
fn classes_are_counted_as_people_count_them() {
    for (matrix, classes) in [(queens(8), 12), (dominoes(4), 9), (dominoes(6), 930)] {
        assert_eq!(Solver::new(matrix).up_to_symmetry().count(&ample()).unwrap(), classes);
    }
}

#[test]
fn a_count_with_a_limit_is_made_in_bulk() {
    let (mut solver, limits) = (Solver::new(dominoes(10)), Limits::new().with_max_steps(200_000));
    assert_eq!(solver.count_up_to(Some(1 << 36), &limits).unwrap(), 1 << 36);
    assert_eq!(solver.count_up_to(Some(1 << 60), &limits).unwrap(), 258_584_046_368);
    assert_eq!(solver.count(&Limits::new().with_max_steps(3000)), Err(Stop::Steps));
    assert!(*solver.counted() > 3000);
}

#[test]
fn a_sample_says_when_it_is_not_uniform() {
    let samples =
        Solver::new(queens(20)).sample(3, &Limits::new().with_max_steps(100_000)).unwrap();
    assert!(!samples.is_uniform && BTreeSet::from_iter(&samples.solutions).len() == 3);
}

/// Each of these takes plain backtracking more than a lifetime.
#[test]
fn problems_of_planning_take_few_steps() {
    let limits = Limits::new().with_max_steps(200_000);
    let pigeons = plain(31, 30, (0..930).map(|at| [at / 30, 31 + at % 30]));
    assert_eq!(Solver::new(pigeons).first(&limits), Ok(None));
    // Langford's pairs exist only for sizes that leave 0 or 3 when divided by 4.
    for (n, exists) in [(21, false), (22, false), (23, true)] {
        let pairs = (0..n).flat_map(|k| (n..3 * n - k - 2).map(move |at| [k, at, at + k + 2]));
        assert_eq!(Solver::new(plain(3 * n, 0, pairs)).first(&ample()).unwrap().is_some(), exists);
    }

    // By the rearrangement inequality, the cheapest pairs the largest with the smallest.
    let mut assignment = plain(60, 0, (0..900).map(|at| [at / 30, 30 + at % 30]));
    for at in 0..900 {
        assignment.set_cost(OptionId::new(at), (at / 30 * (at % 30)) as u64).unwrap();
    }
    let mut solver = Solver::new(assignment);
    assert_eq!(solver.cheapest(1, &limits).unwrap()[0].0, (0..30).map(|n| n * (29 - n)).sum());
    assert_eq!(solver.dearest(1, &limits).unwrap()[0].0, (0..30).map(|n| n * n).sum());
}

/// Only a search that uses the symmetries ends soon, and it must not lose a solution to them.
#[test]
fn a_listing_that_used_symmetries_goes_back_for_the_rest() {
    // Twenty-five items to pair off, unless one of two like options takes them all.
    let pairs = (0..25).flat_map(|a| (0..a).map(move |b| vec![b, a]));
    let matrix = plain(25, 0, pairs.chain([0, 1].map(|_| Vec::from_iter(0..25))));
    assert_eq!(listed(&mut on(&matrix, Engine::Bits)).len(), 2);
}

proptest! {
    #![proptest_config(config(60))]

    /// Matchings and coverings, whose relaxations have odd cycles, and so get cuts.
    #[test]
    fn cuts_lose_no_solution(edges in prop::collection::vec((prop::sample::subsequence(Vec::from_iter(0..16usize), 2..4), 1..30i64), 24..40), most in prop_oneof![Just(1), Just(2)], least in 0..2u32) {
        let mut matrix = plain(16, 0, edges.iter().map(|edge| &edge.0));
        for (at, (_, cost)) in edges.iter().enumerate() {
            matrix.set_cost(OptionId::new(at), if least == 0 { -cost } else { *cost }).unwrap();
        }
        matrix.primary_items().for_each(|item| matrix.set_multiplicity(item, least..=most).unwrap());
        let costs = |best: Vec<(i128, _)>| Vec::from_iter(best.into_iter().map(|it| it.0));
        let expected = matrix.cheapest(2, &Limits::new().with_max_steps(3_000_000));
        prop_assume!(expected.is_ok());
        prop_assert_eq!(costs(on(&matrix, Engine::Linear).cheapest(2, &ample()).unwrap()), costs(expected.unwrap()));
    }
}
