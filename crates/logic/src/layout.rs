//! A shape's geometry as tables, so that the techniques never divide.
//!
//! Units are numbered boxes first, then rows, then columns. A *position* is a cell's place within
//! a unit, in reading order: in a row it is the column, and in a column the row.

use std::sync::OnceLock;

use quadrille_sudoku::{Shape, Unit};

use crate::bits::members;

/// The largest grid's size.
pub(crate) const MAX_SIZE: usize = 36;

// The kinds of unit, which index the arrays of a `Home`.
pub(crate) const BOX: usize = 0;
pub(crate) const ROW: usize = 1;
pub(crate) const COLUMN: usize = 2;

/// Where one cell lies.
#[derive(Debug)]
pub(crate) struct Home {
    units: [u8; 3],
    /// Its row of boxes, and its column of boxes.
    pub(crate) band: u8,
    pub(crate) stack: u8,
    /// The cell's position in each of its units, as a set of one.
    pub(crate) position: [u64; 3],
    /// `shared[a][b]`: the positions of its unit of kind `a` that lie in its unit of kind `b`.
    pub(crate) shared: [[u64; 3]; 3],
    /// Its three units, as a set.
    pub(crate) unit_set: u128,
}

impl Home {
    /// The cell's unit of that kind.
    pub(crate) fn unit(&self, kind: usize) -> usize {
        self.units[kind].into()
    }

    /// The cell's box, row and column.
    pub(crate) fn units(&self) -> [usize; 3] {
        self.units.map(usize::from)
    }
}

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) shape: Shape,
    pub(crate) size: usize,
    pub(crate) homes: Vec<Home>,
    /// The cells of each unit in turn.
    cells: Vec<u16>,
}

impl Layout {
    /// The tables of a shape, built on first use and shared from then on.
    pub(crate) fn of(shape: Shape) -> &'static Self {
        static BUILT: [[OnceLock<Box<Layout>>; MAX_SIZE + 1]; MAX_SIZE + 1] =
            [const { [const { OnceLock::new() }; MAX_SIZE + 1] }; MAX_SIZE + 1];
        BUILT[shape.box_height()][shape.box_width()].get_or_init(|| Box::new(Self::build(shape)))
    }

    fn build(shape: Shape) -> Self {
        let (size, height, width) = (shape.size(), shape.box_height(), shape.box_width());
        let units_of = |cell: usize| {
            let (row, column) = (cell / size, cell % size);
            [row / height * height + column / width, size + row, 2 * size + column]
        };
        let mut cells = vec![Vec::new(); 3 * size];
        for cell in 0..size * size {
            for unit in units_of(cell) {
                cells[unit].push(cell);
            }
        }
        let positions = |unit: usize, keep: &dyn Fn(usize) -> bool| {
            (0..size).filter(|&at| keep(cells[unit][at])).fold(0, |set, at| set | 1 << at)
        };
        let homes = (0..size * size).map(|cell| {
            let units = units_of(cell);
            Home {
                units: units.map(|unit| unit as u8),
                band: (cell / size / height) as u8,
                stack: (cell % size / width) as u8,
                position: units.map(|unit| positions(unit, &|other| other == cell)),
                shared: units.map(|unit| {
                    [BOX, ROW, COLUMN].map(|kind| {
                        positions(unit, &|other| cells[units[kind]].binary_search(&other).is_ok())
                    })
                }),
                unit_set: units.iter().fold(0, |set, unit| set | 1 << unit),
            }
        });
        let homes = homes.collect();
        let cells = cells.iter().flatten().map(|&cell| cell as u16).collect();
        Self { shape, size, homes, cells }
    }

    /// The cell at a position of a unit.
    pub(crate) fn cell(&self, unit: usize, position: usize) -> usize {
        self.cells[unit * self.size + position].into()
    }

    /// The cells at a set of positions of a unit.
    pub(crate) fn cells(&self, unit: usize, positions: u64) -> impl Iterator<Item = usize> + Clone {
        members(positions).map(move |position| self.cell(unit, position))
    }

    /// Whether two different cells share a unit.
    pub(crate) fn sees(&self, a: usize, b: usize) -> bool {
        a != b && self.homes[a].unit_set & self.homes[b].unit_set != 0
    }

    /// The public name of a numbered unit.
    pub(crate) fn unit(&self, unit: usize) -> Unit {
        match unit {
            _ if unit < self.size => Unit::Box(unit),
            _ if unit < 2 * self.size => Unit::Row(unit - self.size),
            _ => Unit::Column(unit - 2 * self.size),
        }
    }
}
