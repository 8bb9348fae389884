//! Thermometers, arrows, dots and odd or even cells that are true of a full grid.
//!
//! Each kind only has to propose rules that are true. One loop then takes as many as can be drawn
//! without running into each other.

use std::cmp::Reverse;
use std::collections::HashSet;

use quadrille_sudoku::{Cell, Decoration, Grid, Rule};

use super::kind::RuleKind;
use super::random::Random;

/// The share of the cells, in percent, that lines and shapes may fill. More would be clutter.
const MOST_COVERED: usize = 55;

/// How many random lines are proposed from each cell.
const LINES_FROM_A_CELL: usize = 3;

/// The most cells of a thermometer or an arrow, with its bulb. Each has at least three.
const LONGEST_LINE: usize = 6;

const KING_MOVES: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// Random rules of these kinds that `solution` keeps. They stay clear of those that are `given`.
pub(super) fn true_rules(
    kinds: &[RuleKind],
    solution: &Grid,
    given: &[Rule],
    random: &mut Random,
) -> Vec<Rule> {
    let mut taken: HashSet<Place> = given.iter().flat_map(places).collect();
    let share = solution.shape().cell_count() * MOST_COVERED / 100 / kinds.len().max(1);
    let mut rules = Vec::new();
    for &kind in kinds {
        let mut proposed = propose(kind, solution, random);
        random.shuffle(&mut proposed);
        // Long lines are the rarest and say the most, so they have the first choice of place.
        proposed.sort_by_cached_key(|rule| Reverse(rule.cells().len()));
        let mut covered = 0;
        for rule in proposed {
            let places = places(&rule);
            if covered < share && places.iter().all(|place| !taken.contains(place)) {
                covered += places.iter().filter(|place| matches!(place, Place::Cell(_))).count();
                taken.extend(places);
                rules.push(rule);
            }
        }
    }
    rules
}

/// Somewhere that has room for one rule's drawing.
#[derive(PartialEq, Eq, Hash)]
enum Place {
    Cell(Cell),
    /// The edge that two cells share, with the earlier cell first.
    Edge(Cell, Cell),
    /// The corner below and to the right of a cell, where two slanting lines could cross.
    Corner(Cell),
}

fn places(rule: &Rule) -> Vec<Place> {
    let along = |line: &[Cell]| {
        let slants = line.windows(2).filter(|step| is_slanting(step[0], step[1]));
        let corners = slants.map(|step| Place::Corner(corner(step[0], step[1])));
        line.iter().copied().map(Place::Cell).chain(corners).collect::<Vec<_>>()
    };
    match rule {
        Rule::Difference { cells: [a, b], .. }
        | Rule::Ratio { cells: [a, b], .. }
        | Rule::Xv { cells: [a, b], .. }
        | Rule::GreaterThan { cells: [a, b] } => vec![Place::Edge(*a.min(b), *a.max(b))],
        Rule::Odd { cell } | Rule::Even { cell } => vec![Place::Cell(*cell)],
        Rule::Arrow { line, .. } => along(line),
        _ => (rule.decorations().iter())
            .flat_map(|decoration| match decoration {
                Decoration::Line(line, ..) => along(line),
                _ => Vec::new(),
            })
            .collect(),
    }
}

fn is_slanting(a: Cell, b: Cell) -> bool {
    a.row != b.row && a.column != b.column
}

fn corner(a: Cell, b: Cell) -> Cell {
    Cell::new(a.row.min(b.row), a.column.min(b.column))
}

/// Many true rules of one kind, which may overlap.
fn propose(kind: RuleKind, solution: &Grid, random: &mut Random) -> Vec<Rule> {
    let shape = solution.shape();
    let value = |cell: Cell| usize::from(solution.values()[cell.index(shape)]);
    let mut rules = Vec::new();
    for cell in (0..shape.cell_count()).map(|index| Cell::at(shape, index)) {
        match kind {
            RuleKind::OddEven if value(cell) % 2 == 1 => rules.push(Rule::Odd { cell }),
            RuleKind::OddEven => rules.push(Rule::Even { cell }),
            RuleKind::Kropki => {
                for other in [(0, 1), (1, 0)].into_iter().filter_map(|by| cell.moved(shape, by)) {
                    let (a, b, cells) = (value(cell), value(other), [cell, other]);
                    if a.abs_diff(b) == 1 {
                        rules.push(Rule::Difference { cells, difference: 1 });
                    }
                    if a == 2 * b || b == 2 * a {
                        rules.push(Rule::Ratio { cells, ratio: 2 });
                    }
                }
            }
            RuleKind::Thermometer => {
                let rises = |line: &[Cell], next| value(next) > value(line[line.len() - 1]);
                let lines = lines_from(cell, solution, rises, random);
                rules.extend(lines.into_iter().map(|line| Rule::Thermometer { line }));
            }
            RuleKind::Arrow => {
                let sum = |line: &[Cell]| line[1..].iter().copied().map(value).sum::<usize>();
                let fits = |line: &[Cell], next| sum(line) + value(next) <= value(cell);
                let lines = lines_from(cell, solution, fits, random);
                let exact = lines.into_iter().filter(|line| sum(line) == value(cell));
                rules.extend(exact.map(|line| Rule::Arrow { bulb: vec![cell], line }));
            }
            // These cover the whole grid, and are cut from it in `partition`.
            RuleKind::Jigsaw | RuleKind::Killer => {}
        }
    }
    rules
}

/// Random lines of three or more cells. Each goes on for as long as `may_follow` allows a next
/// cell, and never touches or crosses itself.
fn lines_from(
    start: Cell,
    solution: &Grid,
    may_follow: impl Fn(&[Cell], Cell) -> bool,
    random: &mut Random,
) -> Vec<Vec<Cell>> {
    let mut lines = Vec::new();
    for _ in 0..LINES_FROM_A_CELL {
        let mut line = vec![start];
        while line.len() < LONGEST_LINE {
            let (&last, earlier) = line.split_last().expect("a line has its start");
            let is_clear = |next: &Cell| {
                let distance =
                    |cell: &Cell| cell.row.abs_diff(next.row) + cell.column.abs_diff(next.column);
                earlier.iter().all(|cell| distance(cell) > 1)
            };
            let moves = KING_MOVES.iter().filter_map(|&by| last.moved(solution.shape(), by));
            let open: Vec<_> =
                moves.filter(|next| is_clear(next) && may_follow(&line, *next)).collect();
            let Some(next) = random.pick(&open) else { break };
            line.push(next);
        }
        if line.len() >= 3 {
            lines.push(line);
        }
    }
    lines
}
