//! Seeded puzzles of any shape and verdict.

use proptest::test_runner::{Config, RngSeed};
use quadrille_sudoku::{Candidates, Grid, Puzzle, Shape};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub(crate) fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub(crate) fn shapes() -> Vec<Shape> {
    (0..19 * 19).filter_map(|at| Shape::new(at / 19, at % 19).ok()).collect()
}

pub(crate) struct Maker(Xoshiro256PlusPlus);

impl Maker {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn permutation(&mut self, n: usize) -> Vec<usize> {
        let mut all: Vec<usize> = (0..n).collect();
        (1..n).for_each(|last| all.swap(last, self.below(last + 1)));
        all
    }

    /// Lines in a random order that keeps each group of `each` together.
    fn lines(&mut self, groups: usize, each: usize) -> Vec<usize> {
        let order = self.permutation(groups);
        order
            .iter()
            .flat_map(|group| {
                self.permutation(each).into_iter().map(move |line| group * each + line)
            })
            .collect()
    }

    /// The same puzzle in disguise.
    pub(crate) fn shuffle(&mut self, puzzle: &Puzzle) -> Puzzle {
        let shape = puzzle.shape();
        let (n, high, wide) = (shape.size(), shape.box_height(), shape.box_width());
        let (rows, columns, names) =
            (self.lines(wide, high), self.lines(high, wide), self.permutation(n));
        let source = |cell: usize| rows[cell / n] * n + columns[cell % n];
        let rename = |value: u8| names[usize::from(value) - 1] as u8 + 1;
        let values = (0..n * n).map(|cell| puzzle.clues().get(source(cell)).map_or(0, rename));
        let mut shuffled = Puzzle::new(Grid::from_values(shape, values.collect()).unwrap());
        if puzzle.has_marks() {
            (0..n * n).for_each(|cell| {
                shuffled.set_marks(cell, puzzle.marks(source(cell)).iter().map(rename).collect())
            });
        }
        shuffled
    }

    /// A full grid: the plain pattern, shuffled.
    pub(crate) fn full(&mut self, shape: Shape) -> Grid {
        let (n, high, wide) = (shape.size(), shape.box_height(), shape.box_width());
        let value =
            |cell: usize| ((cell / n % high * wide + cell / n / high + cell % n) % n) as u8 + 1;
        let pattern = Grid::from_values(shape, (0..n * n).map(value).collect()).unwrap();
        self.shuffle(&Puzzle::new(pattern)).clues().clone()
    }

    /// A full grid with about `percent` of its cells kept.
    pub(crate) fn thin(&mut self, full: &Grid, percent: usize) -> Grid {
        let values =
            full.values().iter().map(|&value| if self.below(100) < percent { value } else { 0 });
        Grid::from_values(full.shape(), values.collect()).unwrap()
    }

    /// Gives some blank a value, which repeats no clue if that can be helped.
    pub(crate) fn add_doubtful_clue(&mut self, clues: &mut Grid) {
        let shape = clues.shape();
        let cell = self.below(shape.cell_count());
        clues.set(cell, None);
        let seen = shape.units_of(cell).into_iter().flat_map(|unit| shape.cells_of(unit));
        let free =
            Candidates::all(shape.size()) - seen.filter_map(|peer| clues.get(peer)).collect();
        let pick = self.below(free.len().max(1));
        clues.set(cell, free.iter().nth(pick).or(Some(1)));
    }

    /// A puzzle that may have any verdict, repeated clues, or pencil marks.
    pub(crate) fn puzzle(&mut self, shape: Shape, percent: usize) -> Puzzle {
        let (full, n) = (self.full(shape), shape.size());
        let (mut clues, kind) = (self.thin(&full, percent), self.below(8));
        match kind {
            0 => clues.set(self.below(n * n), Some(1)),
            1..=3 => (0..kind).for_each(|_| self.add_doubtful_clue(&mut clues)),
            _ => {}
        }
        let mut puzzle = Puzzle::new(clues);
        for _ in 0..if kind == 4 { 2 * n } else { 0 } {
            let cell = self.below(n * n);
            let truth = if self.below(4 * n) == 0 { 0 } else { 1 << (full.values()[cell] - 1) };
            puzzle.set_marks(cell, Candidates::from_bits(self.0.next_u64() | truth));
        }
        puzzle
    }
}
