//! Sudoku in which the two long diagonals also hold each value once.
//!
//! A new rule is only more items: the search does not change. This is the last exercise of the
//! tutorial. Run it with `cargo run -p quadrille-sudoku --example diagonal`.

use std::error::Error;

use quadrille_dlx::{Problem, Uniqueness};
use quadrille_sudoku::{Grid, Item, Placement, Shape};

/// An item: one of Sudoku's own, or "this diagonal has this value".
#[derive(PartialEq, Eq, Hash)]
enum Need {
    Usual(Item),
    Falling(u8),
    Rising(u8),
}

/// The items that a placement covers: the usual four, and one for each diagonal that it is on.
fn needs(shape: Shape, Placement { cell, value }: Placement, diagonals: bool) -> Vec<Need> {
    let mut needs = vec![Need::Usual(Item::Cell(cell))];
    needs.extend(shape.units_of(cell).map(|unit| Need::Usual(Item::Unit(unit, value))));
    let (row, column) = (shape.row(cell), shape.column(cell));
    if diagonals && row == column {
        needs.push(Need::Falling(value));
    }
    if diagonals && row + column == shape.size() - 1 {
        needs.push(Need::Rising(value));
    }
    needs
}

/// The puzzle as exact cover. A cell with a clue has that one option.
fn reduce(clues: &Grid, diagonals: bool) -> Result<Problem<Need, Placement>, quadrille_dlx::Error> {
    let shape = clues.shape();
    let (cells, values) = (0..shape.cell_count(), 1..=shape.size() as u8);
    let mut builder = Problem::builder();
    builder.primary(cells.clone().map(|cell| Need::Usual(Item::Cell(cell))))?;
    for value in values.clone() {
        builder.primary(shape.units().map(|unit| Need::Usual(Item::Unit(unit, value))))?;
        if diagonals {
            builder.primary([Need::Falling(value), Need::Rising(value)])?;
        }
    }
    for cell in cells {
        for value in values.clone().filter(|&v| clues.get(cell).is_none_or(|clue| clue == v)) {
            let placement = Placement { cell, value };
            builder.option(placement, needs(shape, placement, diagonals))?;
        }
    }
    Ok(builder.build())
}

/// What the diagonals do to the empty 4×4 grid, and to one with three clues.
pub(crate) fn report() -> Result<String, Box<dyn Error>> {
    let mut out = String::new();
    let mut grid = Grid::empty(Shape::new(2, 2)?);
    for (name, clues) in
        [("No clues", &[][..]), ("r1c1=1 r1c2=2 r3c1=3", &[(0, 1), (1, 2), (8, 3)])]
    {
        clues.iter().for_each(|&(cell, value)| grid.set(cell, Some(value)));
        let (plain, diagonal) = (reduce(&grid, false)?.count(), reduce(&grid, true)?.count());
        out += &format!("{name}: {plain} solutions, and {diagonal} with the diagonals.\n");
    }
    if let Uniqueness::Unique(placements) = reduce(&grid, true)?.uniqueness() {
        placements.iter().for_each(|placed| grid.set(placed.cell, Some(placed.value)));
        grid.values().chunks(4).for_each(|row| out += &format!("{row:?}\n"));
    }
    Ok(out)
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", report()?);
    Ok(())
}
