//! Every proof of every strength, on boards where the plain techniques have run out: the checker
//! accepts it, and it keeps the solution.

use std::collections::BTreeSet;

use quadrille_sudoku::{Candidates, Cell, Grid, Limits, Puzzle, Rule, Shape};

use super::checker::Checker;
use super::*;
use crate::generate::fill::fill;
use crate::generate::random::Random;
use crate::meter::Meter;
use crate::stepper::Stepper;
use crate::{Branch, Cause, Generator, Reason, Recipe};

static FREE: Limits = Limits::new();

/// The board where the techniques up to a rating run out, without assuming uniqueness.
fn stuck(puzzle: &Puzzle, tenths: u8) -> Board {
    let mut stepper = Stepper::new(Board::new(puzzle)).up_to(Rating(tenths));
    let allow = |each: Technique| !each.needs_uniqueness();
    while stepper.step(&mut Meter::new(&FREE), allow, &mut |_| ()).unwrap().is_some() {}
    stepper.board
}

fn note_causes(branch: &Branch, seen: &mut BTreeSet<String>) {
    for inference in &branch.inferences {
        seen.insert(format!("{:?}", inference.cause).chars().take_while(|&c| c != '(').collect());
        if let Cause::Nested(inner) = &inference.cause {
            note_causes(inner, seen);
        }
    }
}

/// Checks the largest few proofs of each strength, and notes what kinds there were.
fn check(
    puzzle: &Puzzle,
    board: &Board,
    solution: &Grid,
    all: &[Strength],
    seen: &mut BTreeSet<String>,
) {
    let (graph, checker) = (Graph::new(board), Checker::new(puzzle, board));
    for &strength in all {
        let mut memory = Memory::default();
        let context = Context::new(&graph, &mut memory, &FREE);
        let mut search = Search::new(context, strength, Rating(u8::MAX));
        search.try_all(None);
        for (rank, proof) in search.proofs().into_iter().rev().enumerate() {
            let mut step = search.deduction(Technique::DynamicChain, proof);
            let lost = step.eliminations[0];
            assert_ne!(solution.get(lost.cell), Some(lost.value), "{step:?}");
            if rank >= 12 {
                continue;
            }
            assert!(checker.accepts(&step), "{step:?}");
            assert!(step.explain(puzzle.shape(), puzzle.symbols()).ends_with('.'));
            let Reason::Forcing { cases, branches } = &mut step.reason else { panic!("{step:?}") };
            seen.extend([format!("{strength:?}"), format!("cases: {}", cases.is_some())]);
            branches.iter().for_each(|branch| note_causes(branch, seen));
            // The checker is no rubber stamp: a proof without its supposition fails.
            if branches[0].inferences.len() > 1 {
                branches[0].inferences.remove(0);
                assert!(!checker.accepts(&step) || board.layout.extras.is_some(), "{step:?}");
            }
        }
    }
}

fn assert_seen(seen: &BTreeSet<String>, wanted: &str) {
    assert!(wanted.split(", ").all(|each| seen.contains(each)), "only {seen:?}");
}

#[test]
fn classic_proofs_hold_with_marks_and_with_several_solutions() {
    use Strength::*;
    let mut seen = BTreeSet::new();
    for (height, width, count) in [(3, 3, 40), (2, 4, 20), (2, 3, 20)] {
        let shape = Shape::new(height, width).unwrap();
        let mut generator = Generator::new(Recipe::new(shape).minimal()).unwrap();
        for index in 0..count {
            let made = generator.generate(5, index, &FREE).unwrap();
            let (mut clues, mut random) = (made.clues.clone(), Random::new(5, index));
            if index % 2 == 1 {
                clues.set((0..).find(|&cell| clues.get(cell).is_some()).unwrap(), None);
            }
            let mut puzzle = Puzzle::new(clues);
            for _ in 0..index % 7 {
                let cell = random.below(shape.cell_count());
                let others = (0..4).map(|_| 1 + random.below(shape.size()) as u8);
                puzzle
                    .set_marks(cell, others.chain(made.solution.get(cell)).collect::<Candidates>());
            }
            let strengths =
                [Nishio, Multiple, Dynamic, Plus, NestedChain, NestedMultiple, NestedDynamic];
            check(&puzzle, &stuck(&puzzle, 44), &made.solution, &strengths, &mut seen);
        }
    }
    assert_seen(
        &seen,
        "Nishio, Multiple, Dynamic, Plus, NestedChain, NestedMultiple, NestedDynamic",
    );
    assert_seen(&seen, "cases: true, cases: false, Excluded, Last, Confined, Nested");
}

/// How many suppositions a proof makes inside each other.
fn depth(branch: &Branch) -> usize {
    let inner = branch.inferences.iter().map(|inference| match &inference.cause {
        Cause::Nested(inner) => depth(inner),
        _ => 0,
    });
    1 + inner.max().unwrap_or(0)
}

/// A tridagon: four boxes each have 1, 2 and 3 on a diagonal, and one diagonal slopes the other
/// way. No filling of those twelve cells works, and no shallower proof shows it. So r1c1, which may
/// also be 4, is not 1.
#[test]
fn a_tridagon_takes_a_chain_that_is_nested_twice() {
    let mut puzzle = Puzzle::new(Grid::empty(Shape::NINE));
    for step in 0..3 {
        for (row, column) in [(0, step), (0, 3 + step), (3, step), (3, 5 - step)] {
            puzzle.set_marks(9 * (row + step) + column, Candidates::all(3));
        }
    }
    puzzle.set_marks(0, Candidates::all(4));
    let board = stuck(&puzzle, 44);
    let graph = Graph::new(&board);
    let refute = |strength| {
        let mut memory = Memory::default();
        let mut search = Search::new(Context::new(&graph, &mut memory, &FREE), strength, Rating(0));
        let node = graph.find(Placement { cell: 0, value: 1 }).unwrap();
        search.suppose(node, false).then(|| {
            let proof = search.proofs()[0];
            search.deduction(Technique::NestedChain, proof)
        })
    };
    assert!(refute(Strength::NestedDynamic).is_none());
    let step = refute(Strength::NestedTwice).unwrap();
    let Reason::Forcing { branches, .. } = &step.reason else { panic!("{step:?}") };
    assert_eq!(depth(&branches[0]), 3);
    assert!(Checker::new(&puzzle, &board).accepts(&step) && step.rating.tenths() >= 110);
}

#[test]
fn proofs_hold_under_random_rules() {
    use Strength::*;
    let (shape, mut seen) = (Shape::new(2, 3).unwrap(), BTreeSet::new());
    for seed in 0..25 {
        let mut random = Random::new(seed, 0);
        let solution = Grid::from_values(shape, fill(shape, &mut random)).unwrap();
        let (mut rules, mut clues) = (Vec::new(), Grid::empty(shape));
        for _ in 0..12 {
            let (row, column) = (random.below(5), random.below(5));
            let places = [(row, column), (row, column + 1), (row + 1, column + 1)];
            let [a, b, c] = places.map(|(row, column)| solution.values()[6 * row + column]);
            let cells = places.map(|(row, column)| Cell::new(row as _, column as _)).to_vec();
            if a < b && b < c {
                rules.push(Rule::Thermometer { line: cells });
            } else if a != c && a.max(b).max(c) - a.min(b).min(c) == 2 {
                rules.push(Rule::Renban { line: cells });
            } else if a != c {
                rules.push(Rule::Cage { cells, sum: Some((a + b + c).into()) });
            }
        }
        let cell = random.below(36);
        clues.set(cell, solution.get(cell));
        let puzzle = Puzzle::new(clues).with_rules(rules).unwrap();
        let strengths = [Short, Dynamic, Plus, NestedDynamic];
        check(&puzzle, &stuck(&puzzle, 31), &solution, &strengths, &mut seen);
    }
    assert_seen(&seen, "Short, Dynamic, Plus, NestedDynamic, Against, Confined");
}

#[test]
fn the_batch_refutes_just_what_single_runs_do() {
    let mut generator = Generator::new(Recipe::new(Shape::NINE).minimal()).unwrap();
    let mut total = 0;
    for index in 0..40 {
        let board = stuck(&generator.generate(8, index, &FREE).unwrap().puzzle(), 23);
        let (graph, mut memory) = (Graph::new(&board), Memory::default());
        let mut context = Context::new(&graph, &mut memory, &FREE);
        for strength in [Strength::Chain, Strength::Nishio, Strength::Multiple, Strength::Dynamic] {
            let mut refuted = batch::refuted(&mut context, &graph.possible, strength);
            refuted.sort_unstable();
            let mut nodes = graph.undecided(&graph.possible);
            nodes.retain(|&node| {
                run::Run::suppose(&mut context, &graph.possible, node, strength).conflict.is_some()
            });
            assert_eq!(refuted, nodes, "{strength:?}");
            total += nodes.len();
        }
    }
    assert!(total > 1000, "{total}");
}
