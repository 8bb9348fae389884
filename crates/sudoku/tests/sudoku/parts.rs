//! Shapes, symbols, grids and the reduction.

use quadrille_sudoku::{
    Candidates, Engine, Error, Grid, Item, Placement, Puzzle, Reduction, Shape, Symbols, Unit,
};

use crate::make::{Maker, shapes};

#[test]
fn shapes_are_checked_and_default_to_wide() {
    let boxes = [6, 10, 12, 36].map(|size| Shape::for_size(size).unwrap().to_string());
    assert_eq!(boxes, ["2x3", "2x5", "3x4", "6x6"]);
    assert!(
        [0, 3, 7, 49, 40, usize::MAX]
            .iter()
            .all(|&size| Shape::for_size(size) == Err(Error::BadSize(size)))
    );
    assert_eq!("3×2".parse(), Shape::new(3, 2));
    assert!(["1x4", "7x6", "3", "ax2"].iter().all(|text| text.parse::<Shape>().is_err()));
    assert_eq!(Shape::NINE.cell_name(11), "r2c3");
    assert_eq!(
        ("learn".parse(), "x".parse::<Engine>()),
        (Ok(Engine::Learn), Err(quadrille_learn::UnknownEngine))
    );
}

#[test]
fn cells_and_units_agree() {
    for shape in shapes() {
        for (index, unit) in shape.units().enumerate() {
            let inside =
                (0..shape.cell_count()).filter(|&cell| shape.units_of(cell).contains(&unit));
            assert!(inside.eq(shape.cells_of(unit)) && shape.unit_index(unit) == index);
        }
    }
}

#[test]
fn bad_parts_are_refused() {
    assert_eq!(Symbols::new(["a", "a"]), Err(Error::RepeatedSymbol("a".into())));
    assert!(["", "a b", "\u{1b}"].iter().all(|name| Symbols::new([name]).is_err()));
    assert_eq!(Symbols::new(["1", "2"]), Ok(Symbols::numbers(2)));
    assert_eq!(Symbols::new(["@", "10"]).unwrap().value("10"), Some(2));
    assert_eq!(
        Grid::from_values(Shape::NINE, vec![10; 81]),
        Err(Error::BadValue { cell: 0, value: 10 })
    );
    assert_eq!(
        Grid::from_values(Shape::NINE, vec![]),
        Err(Error::CellCount { expected: 81, found: 0 })
    );
    assert!(Puzzle::new(Grid::empty(Shape::NINE)).with_symbols(Symbols::numbers(4)).is_err());
}

#[test]
fn marks_that_allow_everything_are_no_marks() {
    let mut puzzle = Puzzle::new(Grid::empty(Shape::NINE));
    puzzle.set_marks(3, Candidates::only(2));
    assert!(puzzle.has_marks());
    puzzle.set_marks(3, Candidates::all(64));
    assert_eq!(puzzle, Puzzle::new(Grid::empty(Shape::NINE)));
}

#[test]
fn repeats_name_their_cells() {
    let mut grid = Grid::empty(Shape::NINE);
    [0, 1, 80].iter().for_each(|&cell| grid.set(cell, Some(5)));
    let found: Vec<_> = grid.repeats().into_iter().map(|r| (r.unit, r.value, r.cells)).collect();
    assert_eq!(found, [(Unit::Row(0), 5, vec![0, 1]), (Unit::Box(0), 5, vec![0, 1])]);
}

#[test]
fn a_clue_takes_its_items_and_rivals_out_of_the_matrix() {
    let mut clues = Grid::empty(Shape::NINE);
    clues.set(40, Some(5));
    let reduction = Reduction::new(&Puzzle::new(clues));
    // The cell's nine options go, and the 5 of each of its twenty peers.
    let matrix = reduction.matrix();
    assert_eq!((matrix.item_count(), matrix.option_count()), (324 - 4, 729 - 9 - 20));
}

#[test]
fn each_option_covers_the_items_that_its_placement_names() {
    let mut maker = Maker::new(1);
    for shape in shapes().into_iter().filter(|shape| shape.size() <= 12) {
        let whole = Reduction::new(&Puzzle::new(Grid::empty(shape)));
        let n = shape.size();
        assert_eq!(
            (whole.matrix().item_count(), whole.matrix().option_count()),
            (4 * n * n, n * n * n)
        );
        for reduction in [whole, Reduction::new(&maker.puzzle(shape, 40))] {
            let (matrix, items) = (reduction.matrix(), reduction.items().collect::<Vec<_>>());
            assert_eq!(items.len(), matrix.item_count());
            for option in matrix.options() {
                let Placement { cell, value } = reduction.choice(option).placement().unwrap();
                let [row, column, r#box] = shape.units_of(cell).map(|unit| Item::Unit(unit, value));
                let covered = matrix.items(option).iter().map(|item| items[item.index()]);
                assert!(covered.eq([Item::Cell(cell), row, column, r#box]));
            }
        }
    }
}
