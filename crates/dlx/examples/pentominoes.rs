//! The twelve pentominoes in a rectangle: a tiling, drawn.

use std::collections::BTreeSet;

use quadrille_dlx::{Error, Problem};

type Square = (i32, i32);

#[rustfmt::skip]
const PIECES: [(char, &str); 12] = [
    ('F', ".##/##./.#."), ('I', "#####"),       ('L', "####/#..."),   ('N', "##../.###"),
    ('P', "###/##."),     ('T', "###/.#./.#."), ('U', "#.#/###"),     ('V', "#../#../###"),
    ('W', "#../##./.##"), ('X', ".#./###/.#."), ('Y', "####/.#.."),   ('Z', "##./.#./.##"),
];

/// Every piece is used once, and every square is filled once.
#[derive(PartialEq, Eq, Hash)]
enum Item {
    Piece(char),
    Square(Square),
}

/// An option is a piece and the squares that it fills.
type Placed = (char, Vec<Square>);

/// The different ways to turn and flip a piece, each with its first square at the origin.
fn orientations(picture: &str) -> BTreeSet<Vec<Square>> {
    let mut squares = Vec::new();
    for (row, line) in (0..).zip(picture.split('/')) {
        squares.extend(line.match_indices('#').map(|(column, _)| (row, column as i32)));
    }
    let mut all = BTreeSet::new();
    for turn in 0..8 {
        for (row, column) in &mut squares {
            (*row, *column) = if turn == 4 { (*column, *row) } else { (*column, -*row) };
        }
        squares.sort_unstable();
        all.insert(squares.iter().map(|(r, c)| (r - squares[0].0, c - squares[0].1)).collect());
    }
    all
}

fn pentominoes(height: i32, width: i32) -> Result<Problem<Item, Placed>, Error> {
    let board: Vec<Square> = (0..height * width).map(|at| (at % height, at / height)).collect();
    let mut builder = Problem::builder();
    builder.primary(PIECES.map(|(name, _)| Item::Piece(name)))?;
    builder.primary(board.iter().copied().map(Item::Square))?;
    for (name, picture) in PIECES {
        for shape in orientations(picture) {
            for (row, column) in &board {
                let squares: Vec<Square> =
                    shape.iter().map(|(r, c)| (row + r, column + c)).collect();
                if squares.iter().all(|square| board.contains(square)) {
                    let items =
                        squares.iter().copied().map(Item::Square).chain([Item::Piece(name)]);
                    builder.option((name, squares.clone()), items)?;
                }
            }
        }
    }
    Ok(builder.build())
}

fn main() -> Result<(), Error> {
    let problem = pentominoes(6, 10)?;
    let mut picture = [['.'; 10]; 6];
    for (name, squares) in problem.solutions().next().unwrap_or_default() {
        squares.iter().for_each(|&(row, column)| picture[row as usize][column as usize] = *name);
    }
    for row in picture {
        println!("{}", row.map(String::from).join(" "));
    }
    println!("{} tilings, counting turned and flipped ones", problem.count());
    Ok(())
}

#[test]
fn each_known_tiling_is_found_in_four_positions() {
    assert_eq!(pentominoes(3, 20).unwrap().count(), 4 * 2);
    assert_eq!(pentominoes(4, 15).unwrap().count(), 4 * 368);
}
