//! Seeded puzzles with rules of every kind.

use quadrille_sudoku::{
    Cell, Direction, Flaw, Grid, Label, Puzzle, Relation, Rule, RuleError, Shape,
};

use crate::make::Maker;
use crate::referee::keeps_rules;

/// How many kinds [`Maker::rule`] makes that have data, and how many in all.
const PLACED: usize = 47;
pub(crate) const KINDS: usize = PLACED + Rule::PLAIN.len();

/// Whether a box indexer fell in the region that a jigsaw left out.
pub(crate) fn is_outside_regions(error: &RuleError) -> bool {
    error.flaw == Flaw::Needs("a cell that is in a region")
}

impl Maker {
    /// A king's walk of up to so many cells, which may cross itself.
    fn walk(&mut self, shape: Shape, most: usize) -> Vec<Cell> {
        let mut line = vec![Cell::at(shape, self.below(shape.cell_count()))];
        let length = 2 + self.below(most - 1);
        while line.len() < length {
            let step = (self.below(3) as isize - 1, self.below(3) as isize - 1);
            line.extend(line[line.len() - 1].moved(shape, step).filter(|_| step != (0, 0)));
        }
        line
    }

    /// Regions that `full` fits, made by exchanging equal values. One may be left out.
    pub(crate) fn jigsaw(&mut self, full: &Grid) -> Rule {
        let (plain, cells) = (Puzzle::new(full.clone()), full.shape().cell_count());
        let missing = self.below(3 * full.shape().size());
        let region = |cell| plain.region(cell).filter(|&k| k != missing).map(|k| k as u8);
        let mut regions: Vec<_> = (0..cells).map(region).collect();
        for _ in 0..cells {
            let (a, b) = (self.below(cells), self.below(cells));
            if full.get(a) == full.get(b) {
                regions.swap(a, b);
            }
        }
        Rule::Jigsaw { regions }
    }

    /// A well-formed rule of one kind. Its numbers come from `full`, which may yet break it.
    pub(crate) fn rule(&mut self, kind: usize, full: &Grid) -> Rule {
        use Direction::*;
        let (shape, n) = (full.shape(), full.shape().size());
        let value = |cell: &Cell| full.values()[cell.index(shape)];
        let total = |cells: &[Cell]| cells.iter().map(|cell| u32::from(value(cell))).sum();
        let line = self.walk(shape, n.min(6));
        let (cell, pair, mut cells) = (line[0], [line[0], line[1]], line.clone());
        cells.sort_unstable();
        cells.dedup();
        let [low, high] = [u8::min, u8::max].map(|pick| pick(value(&pair[0]), value(&pair[1])));
        let side = self.below(4);
        let margin = |directions: [Direction; 4]| {
            let direction = directions[side];
            let (down, right) = direction.step();
            let back = std::iter::successors(Some(cell), |cell| cell.moved(shape, (-down, -right)));
            let first = back.last().unwrap();
            (first, direction, first.ray(shape, direction).collect::<Vec<_>>())
        };
        match kind {
            0 => Rule::ExtraRegion { cells },
            1 => Rule::Cage { sum: Some(total(&cells)), cells },
            2 => Rule::Arrow { bulb: vec![cell], line },
            3 => Rule::Arrow { bulb: vec![pair[1], cell], line: [&line[..], &line[1..]].concat() },
            4 => Rule::Difference { cells: pair, difference: high - low },
            5 => Rule::Ratio { cells: pair, ratio: high / low },
            6 => Rule::Xv { cells: pair, sum: if low + high < 8 { 5 } else { 10 } },
            7 => {
                let (first, direction, cells) = margin([DownRight, DownLeft, UpRight, UpLeft]);
                Rule::LittleKiller { first, direction, sum: total(&cells) }
            }
            8 => {
                let (first, direction, cells) = margin([Right, Down, Left, Up]);
                let inside = cells.split(|cell| [1, n].contains(&value(cell).into())).nth(1);
                Rule::Sandwich { first, direction, sum: total(inside.unwrap()) }
            }
            9 => {
                cells.truncate(4);
                Rule::Quadruple {
                    values: cells.iter().skip(self.below(2)).map(value).collect(),
                    cells,
                }
            }
            10 => Rule::Odd { cell },
            11 => Rule::Even { cell },
            12 => Rule::Maximum { cell },
            13 => Rule::Minimum { cell },
            14 => Rule::Thermometer { line },
            15 => Rule::Palindrome { line },
            16 if self.below(2) == 0 => Rule::BetweenLine { line },
            16 => Rule::Renban { line },
            17 => Rule::Whispers { line, difference: n.div_ceil(2) as u8 },
            18 => Rule::RegionSumLine { line },
            19 => Rule::SlowThermometer { line },
            20 => Rule::Nabner { line },
            21 => {
                let own = vec![vec![1, 4], (2..=n as u8).filter(|&x| x != 3 && x != 4).collect()];
                Rule::EntropicLine { line, groups: if self.below(3) == 0 { own } else { vec![] } }
            }
            22 => Rule::ModularLine { line, modulus: 2 + self.below(3) as u8 },
            23 => Rule::Zipper { line },
            24 => Rule::Lockout { line, difference: self.below(4) as u8 },
            25 => Rule::Sequence { line },
            26 if self.below(2) == 0 => Rule::SumLine { sum: total(&pair) as u8, line },
            26 => {
                Rule::SumLine { sum: (total(&line) / 2) as u8, line: [&line[..], &[cell]].concat() }
            }
            27 => Rule::DoubleArrow { line: [&line[..], &self.walk(shape, 2)].concat() },
            28 => Rule::GreaterThan { cells: pair },
            29 => Rule::Clones { cells: pair.into(), copy: self.walk(shape, 2) },
            30 => {
                let length = 1 + self.below(2);
                Rule::SameValues {
                    lists: vec![pair[..length].into(), self.walk(shape, 2)[..length].into()],
                }
            }
            31 => Rule::LookAndSay { cells, counts: vec![[1, low], [self.below(3) as u8, high]] },
            32 => {
                let (first, direction, cells) = margin([Right, Down, Left, Up]);
                Rule::XSum { first, direction, sum: total(&cells[..value(&first).into()]) }
            }
            33 => {
                let (first, direction, _) = margin([Right, Down, Left, Up]);
                Rule::Skyscraper { first, direction, count: 1 + self.below(4) as u8 }
            }
            34 => {
                let (first, direction, cells) = margin([Right, Down, Left, Up]);
                Rule::NumberedRoom {
                    first,
                    direction,
                    value: value(&cells[usize::from(value(&first)) - 1]),
                }
            }
            35 => Rule::RowIndexer { cell },
            36 => Rule::ColumnIndexer { cell },
            37 => Rule::BoxIndexer { cell },
            38..PLACED => self.own_rule(kind, line, full),
            _ => match &Rule::PLAIN[kind - PLACED] {
                Rule::Windoku if shape.box_height() != shape.box_width() => Rule::Diagonal,
                plain => plain.clone(),
            },
        }
    }

    fn own_rule(&mut self, kind: usize, line: Vec<Cell>, full: &Grid) -> Rule {
        let (shape, n, label) = (full.shape(), full.shape().size(), Label::default());
        let values: Vec<u8> = line.iter().map(|cell| full.values()[cell.index(shape)]).collect();
        let pairs = (1..=n as u8).flat_map(|a| (1..=n as u8).map(move |b| [a, b]));
        let allowed: Vec<_> = pairs.filter(|_| self.below(4) > 0).collect();
        match kind {
            38 => {
                let mut row = |_| values.iter().map(|_| 1 + self.below(n) as u8).collect();
                let allowed = (0..20).map(&mut row).chain([values.clone()]).collect();
                Rule::Table { cells: line, allowed, label }
            }
            39 => Rule::Pairs { line, allowed, label },
            40 => Rule::AllPairs { cells: line, allowed, label },
            41 => {
                let weights: Vec<_> = line.iter().map(|_| self.below(7) as i32 - 3).collect();
                let sum = weights.iter().zip(values).map(|(weight, x)| weight * i32::from(x)).sum();
                let relation = [Relation::Equal, Relation::Below, Relation::Above][self.below(3)];
                Rule::Sum { cells: line, weights, relation, sum, label }
            }
            42 => Rule::EqualSums { lists: vec![line, self.walk(shape, 4)], label },
            43 => {
                let digit = |at: usize| char::from_digit(values[at].into(), 36).unwrap();
                let pattern = format!("{}|.*{}.*2|..*{}3*.", digit(0), digit(0), digit(1));
                Rule::Regex { line, pattern, label }
            }
            44 => {
                let mut step =
                    |_| (self.below(4) as u32, 1 + self.below(n) as u8, self.below(4) as u32);
                let transitions = (0..5 * n).map(&mut step).collect();
                Rule::Nfa { line, start: vec![0, 1], transitions, accept: vec![1, 3], label }
            }
            _ => {
                let mut rules = Vec::new();
                for _ in 0..=self.below(3) {
                    // Groups come often enough to nest, and rules for the whole grid seldom.
                    let kind = match self.below(20) {
                        0 if n < 7 => self.below(KINDS),
                        1 | 2 => 45 + self.below(2),
                        _ => self.below(37),
                    };
                    rules.push(self.rule(kind, full));
                }
                if kind == 45 { Rule::AnyOf { rules, label } } else { Rule::AllOf { rules, label } }
            }
        }
    }

    /// Up to `count` rules of any kinds that `full` keeps.
    pub(crate) fn planted(&mut self, full: &Grid, count: usize) -> Vec<Rule> {
        let mut rules = Vec::from_iter((self.below(3) == 0).then(|| self.jigsaw(full)));
        for _ in 0..count {
            let kind = self.below(KINDS);
            for _ in 0..if kind < PLACED { 10 } else { 1 } {
                rules.push(self.rule(kind, full));
                match Puzzle::new(full.clone()).with_rules(rules.clone()) {
                    Ok(puzzle) if keeps_rules(&puzzle, full.values()) => break,
                    Ok(_) => {}
                    // A very large grid has room for few X-sums.
                    Err(error) if error.flaw == Flaw::TooLarge && full.shape().size() > 25 => {
                        assert!(rules.iter().any(|rule| rule.name() == "x-sum"), "{error}");
                    }
                    Err(error) => assert!(is_outside_regions(&error), "{error}"),
                }
                rules.pop();
            }
        }
        rules
    }
}
