//! A grid with pencil marks, as a person has it part of the way through a puzzle.

use quadrille_sudoku::{Candidates, Grid, Placement, Puzzle, Shape};

use crate::bits::{below, count, is_single, members};
use crate::deduction::Deduction;
use crate::layout::{Home, Layout, SharedLayout};

/// Inside the crate a value goes by its *digit*: its bit in a set, so one less than the value.
pub(crate) fn placement(cell: usize, digit: usize) -> Placement {
    Placement { cell, value: digit as u8 + 1 }
}

/// The inverse of [`placement`].
pub(crate) fn digit_of(placement: Placement) -> usize {
    usize::from(placement.value) - 1
}

/// Sets of units and of digits: the parts of a board that have changed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Changes {
    pub(crate) units: u128,
    pub(crate) digits: u64,
}

/// A grid and the candidates of its blank cells.
///
/// The candidates are held twice, by cell and by unit, because half of the techniques ask what a
/// cell can hold and the other half ask where a value can go.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) layout: SharedLayout,
    grid: Grid,
    /// By cell: the digits that it can hold. None once it is filled.
    digits: Vec<u64>,
    /// By unit and digit: the positions where it can go. None once it is placed.
    places: Vec<u64>,
    /// By unit: its blank positions.
    blank: Vec<u64>,
    /// By unit: the digits that it lacks.
    missing: Vec<u64>,
    /// By digit and kind of unit: the units that lack it.
    open: Vec<[u64; 3]>,
    /// Most steps are singles, so those are kept ready: see the methods of these names.
    lone: Vec<u64>,
    nearly_full: u128,
    /// How many cells are blank.
    blanks: usize,
    changes: Changes,
}

impl Board {
    /// Gives each blank cell the values that its pencil marks allow and its peers lack: the cells
    /// that share a unit with it, or that a rule says must differ from it.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::on(Layout::for_puzzle(puzzle), puzzle.clues(), |cell| puzzle.marks(cell).bits())
    }

    pub(crate) fn on(shared: SharedLayout, grid: &Grid, marks: impl Fn(usize) -> u64) -> Self {
        let (layout, size) = (&*shared, shared.size);
        let marks = |cell: usize| {
            let peers = layout.extras.iter().flat_map(|extras| &extras.peers[cell]);
            peers
                .fold(marks(cell), |set, &peer| set & !Candidates::only(grid.values()[peer]).bits())
        };
        let mut board = Self {
            layout: shared.clone(),
            grid: grid.clone(),
            digits: vec![0; size * size],
            places: vec![0; 3 * size * size],
            blank: vec![0; 3 * size],
            missing: vec![below(size); 3 * size],
            open: vec![[below(size); 3]; size],
            lone: vec![0; 3 * size],
            nearly_full: 0,
            blanks: grid.values().iter().filter(|&&value| value == 0).count(),
            changes: Changes { units: (1 << (3 * size)) - 1, digits: below(size) },
        };
        let cells = || layout.homes.iter().zip(grid.values()).enumerate();
        for (_, (home, value)) in cells().filter(|(_, (_, value))| **value != 0) {
            board.note_placed(home, usize::from(value - 1));
        }
        let mut repeated = vec![0; 3 * size];
        for (cell, (home, _)) in cells().filter(|(_, (_, value))| **value == 0) {
            let units = home.units();
            let digits = units.iter().fold(marks(cell), |set, &unit| set & board.missing[unit]);
            board.digits[cell] = digits;
            for (unit, position) in units.into_iter().zip(home.position) {
                board.blank[unit] |= position;
                repeated[unit] |= board.lone[unit] & digits;
                board.lone[unit] |= digits;
                for digit in members(digits) {
                    board.places[unit * size + digit] |= position;
                }
            }
        }
        for (unit, repeated) in repeated.into_iter().enumerate() {
            board.lone[unit] &= !repeated;
            board.note_blanks(unit);
        }
        board
    }

    /// The shape of the grid.
    pub fn shape(&self) -> Shape {
        self.layout.shape
    }

    /// The clues, and the values placed since.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The values that a blank cell can still hold; none for a filled cell.
    ///
    /// # Panics
    /// If the grid has no such cell.
    pub fn candidates(&self, cell: usize) -> Candidates {
        Candidates::from_bits(self.digits[cell])
    }

    /// Makes a deduction's eliminations and its placement, except any that no longer apply.
    ///
    /// # Panics
    /// May panic if the deduction was made on a larger grid.
    pub fn apply(&mut self, deduction: &Deduction) {
        for candidate in &deduction.eliminations {
            if self.has(candidate.cell, digit_of(*candidate)) {
                self.eliminate(candidate.cell, digit_of(*candidate));
            }
        }
        if let Some(candidate) = deduction.placement
            && self.has(candidate.cell, digit_of(candidate))
        {
            self.place(candidate);
        }
    }

    pub(crate) fn place(&mut self, candidate: Placement) {
        let shared = self.layout.clone();
        let (layout, cell, digit) = (&*shared, candidate.cell, digit_of(candidate));
        self.grid.set(cell, Some(candidate.value));
        self.blanks -= 1;
        for other in members(self.digits[cell]) {
            self.eliminate(cell, other);
        }
        let home = &layout.homes[cell];
        self.note_placed(home, digit);
        for (unit, position) in home.units().into_iter().zip(home.position) {
            self.blank[unit] &= !position;
            self.note_blanks(unit);
            for peer in layout.cells(unit, self.places(unit, digit)) {
                self.eliminate(peer, digit);
            }
        }
        for &peer in layout.extras.iter().flat_map(|extras| &extras.peers[cell]) {
            if self.has(peer, digit) {
                self.eliminate(peer, digit);
            }
        }
    }

    fn note_placed(&mut self, home: &Home, digit: usize) {
        for (kind, unit) in home.units().into_iter().enumerate() {
            self.missing[unit] &= !(1 << digit);
            self.open[digit][kind] &= !(1 << (unit - kind * self.layout.size));
        }
    }

    fn note_blanks(&mut self, unit: usize) {
        self.nearly_full &= !(1 << unit);
        self.nearly_full |= u128::from(is_single(self.blank[unit])) << unit;
    }

    fn eliminate(&mut self, cell: usize, digit: usize) {
        let Layout { homes, size, .. } = &*self.layout;
        let home = &homes[cell];
        self.digits[cell] &= !(1 << digit);
        for (unit, position) in home.units().into_iter().zip(home.position) {
            let (places, lone) = (&mut self.places[unit * size + digit], &mut self.lone[unit]);
            *places &= !position;
            *lone = *lone & !(1 << digit) | u64::from(is_single(*places)) << digit;
        }
        self.changes.units |= home.unit_set;
        self.changes.digits |= 1 << digit;
    }

    /// What has changed since the last call; at first, everything.
    pub(crate) fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    pub(crate) fn size(&self) -> usize {
        self.layout.size
    }

    pub(crate) fn is_full(&self) -> bool {
        self.blanks == 0
    }

    /// Whether a unit holds a value twice, for then it lacks more values than it has blanks.
    pub(crate) fn has_repeats(&self) -> bool {
        self.blank
            .iter()
            .zip(&self.missing)
            .any(|(&blank, &missing)| count(blank) != count(missing))
    }

    pub(crate) fn has(&self, cell: usize, digit: usize) -> bool {
        self.digits[cell] >> digit & 1 == 1
    }

    pub(crate) fn digits(&self, cell: usize) -> u64 {
        self.digits[cell]
    }

    pub(crate) fn places(&self, unit: usize, digit: usize) -> u64 {
        self.places[unit * self.size() + digit]
    }

    /// The digits that have just one place in a unit.
    pub(crate) fn lone(&self, unit: usize) -> u64 {
        self.lone[unit]
    }

    /// The units that have just one blank cell.
    pub(crate) fn nearly_full(&self) -> u128 {
        self.nearly_full
    }

    pub(crate) fn blank(&self, unit: usize) -> u64 {
        self.blank[unit]
    }

    pub(crate) fn missing(&self, unit: usize) -> u64 {
        self.missing[unit]
    }

    /// The cells whose candidates pass a test.
    pub(crate) fn cells_where(&self, test: impl Fn(u64) -> bool) -> Vec<usize> {
        // Each cell is written and then kept or not, which beats an unpredictable branch.
        let (mut cells, mut kept) = (Vec::from_iter(0..self.digits.len()), 0);
        for (cell, &digits) in self.digits.iter().enumerate() {
            cells[kept] = cell;
            kept += usize::from(test(digits));
        }
        cells.truncate(kept);
        cells
    }

    /// The units of one kind that lack the digit, counted from the first of that kind.
    pub(crate) fn open(&self, kind: usize, digit: usize) -> u64 {
        self.open[digit][kind]
    }

    /// The candidates for some digits at some positions of a unit.
    pub(crate) fn within(
        &self,
        unit: usize,
        positions: u64,
        digits: u64,
    ) -> impl Iterator<Item = Placement> {
        self.layout.cells(unit, positions).flat_map(move |cell| {
            members(self.digits[cell] & digits).map(move |digit| placement(cell, digit))
        })
    }

    /// The other cells that share a unit with this one and can hold the digit, each once.
    pub(crate) fn rivals(&self, cell: usize, digit: usize) -> impl Iterator<Item = usize> {
        let home = &self.layout.homes[cell];
        (0..3).flat_map(move |kind| {
            // A cell that is in both the box and a line is taken from the box, so it comes only
            // once.
            let skip = if kind == 0 { home.position[0] } else { home.shared[kind][0] };
            self.layout.cells(home.unit(kind), self.places(home.unit(kind), digit) & !skip)
        })
    }

    /// The candidates for a digit that are false if any one of these cells holds it.
    pub(crate) fn seen_by_all(&self, cells: &[usize], digit: usize) -> Vec<Placement> {
        self.rivals(cells[0], digit)
            .filter(|&rival| cells[1..].iter().all(|&cell| self.layout.sees(rival, cell)))
            .map(|rival| placement(rival, digit))
            .collect()
    }
}
