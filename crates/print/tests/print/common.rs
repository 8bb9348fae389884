//! Books to test.

use quadrille_print::{Book, BookEntry, PerPage};
use quadrille_sudoku::{Grid, Puzzle, Shape};

/// A puzzle whose clues are the first row of its answer.
pub(crate) fn entry(size: usize) -> BookEntry {
    let shape = Shape::for_size(size).unwrap();
    let (height, width) = (shape.box_height(), shape.box_width());
    let value = |cell: usize| {
        let (row, column) = (cell / size, cell % size);
        ((row % height * width + row / height + column) % size + 1) as u8
    };
    let grid = |keep: usize| {
        let values = (0..size * size).map(|cell| if cell < keep { value(cell) } else { 0 });
        Grid::from_values(shape, values.collect()).unwrap()
    };
    let mut entry = BookEntry::from(Puzzle::new(grid(size)));
    (entry.note, entry.answer) = ("Easy".into(), Some(grid(usize::MAX)));
    entry
}

pub(crate) fn book(per_page: PerPage, entries: Vec<BookEntry>) -> Book {
    let mut book = Book::new("Sudoku", entries);
    book.per_page = Some(per_page);
    book
}
