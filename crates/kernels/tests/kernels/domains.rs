//! Each search for variants alone, against brute force. In a solver they take turns, and the one
//! that finishes first would hide a fault in the other.

use std::convert::Infallible;

use fastrand::Rng;
use quadrille_kernels::domains::{Backtracker, Edge, Learner, Model};

const CELLS: usize = 7;

enum Rule {
    Distinct,
    Run,
    Sum(Vec<i64>, i64),
    Pair(Vec<u64>),
    /// The values add up to an even number.
    Even(Vec<Vec<Edge>>),
}

fn holds(rule: &Rule, values: &[u8]) -> bool {
    let differ = (0..values.len()).all(|at| !values[..at].contains(&values[at]));
    let spread = values.iter().max().unwrap() - values.iter().min().unwrap();
    match rule {
        Rule::Distinct => differ,
        Rule::Run => differ && usize::from(spread) + 1 == values.len(),
        Rule::Sum(weights, total) => {
            weights.iter().zip(values).map(|(w, &v)| w * i64::from(v)).sum::<i64>() == *total
        }
        Rule::Pair(partners) => partners[usize::from(values[0] - 1)] >> (values[1] - 1) & 1 == 1,
        Rule::Even(_) => values.iter().sum::<u8>().is_multiple_of(2),
    }
}

/// Nodes `2 * layer - 1` and `2 * layer` are reached by odd and even sums.
fn even_graph(cells: u32, size: u8) -> Vec<Vec<Edge>> {
    let layer = |at: u32| {
        let steps = (0..=at.min(1)).flat_map(|odd| (1..=size).map(move |value| (odd, value)));
        let edges = steps.map(|(odd, value)| Edge {
            from: 2 * at - odd,
            value,
            to: 2 * at + 2 - (odd + u32::from(value)) % 2,
        });
        edges.filter(|edge| at + 1 < cells || edge.to == 2 * cells).collect()
    };
    (0..cells).map(layer).collect()
}

fn random_rule(random: &mut Rng, size: u8, planted: &[u8]) -> (Vec<usize>, Rule) {
    let count = random.usize(2..=5.min(size.into()));
    let mut cells = Vec::from_iter(0..CELLS);
    random.shuffle(&mut cells);
    cells.truncate(count);
    let rule = match random.u8(0..10) {
        0..=2 => Rule::Distinct,
        3 => Rule::Run,
        4 => Rule::Even(even_graph(count as u32, size)),
        5 => {
            cells.truncate(2);
            Rule::Pair(
                (0..size).map(|_| random.u64(0..1 << size) | random.u64(0..1 << size)).collect(),
            )
        }
        kind => {
            let choices = if kind < 8 { [1; 5] } else { [1, 1, -1, 2, -3] };
            let weights = Vec::from_iter(cells.iter().map(|_| choices[random.usize(0..5)]));
            let total =
                cells.iter().zip(&weights).map(|(&cell, w)| w * i64::from(planted[cell])).sum();
            Rule::Sum(weights, total)
        }
    };
    (cells, rule)
}

fn brute_force(
    domains: &[u64],
    rules: &[(Vec<usize>, Rule)],
    grid: &mut Vec<u8>,
    all: &mut Vec<Vec<u8>>,
) {
    let Some(domain) = domains.get(grid.len()) else { return all.push(grid.clone()) };
    for value in (1..=9).filter(|value| domain >> (value - 1) & 1 == 1) {
        grid.push(value);
        let mut complete =
            rules.iter().filter(|(cells, _)| *cells.iter().max().unwrap() == grid.len() - 1);
        if complete
            .all(|(cells, rule)| holds(rule, &Vec::from_iter(cells.iter().map(|&cell| grid[cell]))))
        {
            brute_force(domains, rules, grid, all);
        }
        grid.pop();
    }
}

#[test]
fn each_search_lists_every_solution_once() {
    let mut solvable = 0;
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let size = [4, 6, 9][seed as usize % 3];
        let planted = Vec::from_iter((0..CELLS).map(|_| random.u8(1..=size)));
        let domains =
            Vec::from_iter(planted.iter().map(|value| 1 << (value - 1) | random.u64(0..1 << size)));
        let rules = Vec::from_iter((0..2 + seed % 5).map(|_| random_rule(random, size, &planted)));
        let mut expected = Vec::new();
        brute_force(&domains, &rules, &mut Vec::new(), &mut expected);
        solvable += usize::from(!expected.is_empty());

        let mut model = Model::new(size.into(), domains);
        for (cells, rule) in &rules {
            match rule {
                Rule::Distinct => model.distinct(cells),
                Rule::Run => {
                    model.distinct(cells);
                    model.run(cells);
                }
                Rule::Sum(weights, total) => model.sum(cells, weights, *total, &[]),
                Rule::Pair(partners) => model.pair([cells[0], cells[1]], partners.clone()),
                Rule::Even(layers) => model.graph(cells, layers),
            }
        }
        let go_on = |_| Ok::<(), Infallible>(());
        let (mut plain, mut learner) = (Backtracker::new(&model).unwrap(), Learner::new(&model));
        let by_plain =
            std::iter::from_fn(|| plain.advance(go_on).unwrap().then(|| plain.solution().to_vec()));
        let by_learner = std::iter::from_fn(|| {
            learner.advance(go_on).unwrap().then(|| learner.solution().to_vec())
        });
        for mut found in [Vec::from_iter(by_plain), Vec::from_iter(by_learner)] {
            found.sort_unstable();
            assert!(found == expected, "seed {seed}: {} for {}", found.len(), expected.len());
        }
    }
    assert!((100..390).contains(&solvable), "{solvable}");
}
