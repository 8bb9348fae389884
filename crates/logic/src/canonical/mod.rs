//! One representative for all the disguises of a puzzle.
//!
//! A classic puzzle is disguised by relabelling its values, by transposing it, and by permuting
//! its bands, its stacks, or the lines within one of them. A variant has only those disguises
//! that leave its rules as they are.

mod minlex;
mod refinement;
mod variant;

use std::hash::{DefaultHasher, Hash, Hasher};

use quadrille_sudoku::{Grid, Puzzle, Shape};

/// The largest grid whose disguises are few enough to find the least.
const MAX_MINLEX: usize = 9;

/// The one disguise of a puzzle that all its disguises share. It is written in numbers, and its
/// boxes are no higher than they are wide.
///
/// For a classic puzzle up to 9×9 with no pencil marks, this is the *minlex* form: the one whose
/// values, row by row and with 0 for a blank, come first in dictionary order.
///
/// ```
/// use quadrille_logic::canonical;
///
/// assert_eq!(canonical(&"43..............".parse()?).clues().to_string(), "..............12");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn canonical(puzzle: &Puzzle) -> Puzzle {
    if puzzle.shape().size() > MAX_MINLEX || puzzle.has_marks() || puzzle.has_rules() {
        return representative(puzzle);
    }
    least(orientations(puzzle).map(|each| Puzzle::new(minlex::least(each.clues()))))
}

/// A 128-bit hash that a puzzle shares with just its disguises, bar a chance of 2⁻¹²⁸ for a pair.
/// It takes far less time than [`canonical`]. It may differ from release to release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint([u64; 2]);

impl Fingerprint {
    /// The fingerprint of a puzzle.
    pub fn of(puzzle: &Puzzle) -> Self {
        let puzzle = representative(puzzle);
        let marks = (0..puzzle.shape().cell_count()).filter(|_| puzzle.has_marks());
        let marks: Vec<_> = marks.map(|cell| puzzle.marks(cell)).collect();
        Self([0, 1].map(|salt| {
            // The order of the rules means nothing.
            let rules = puzzle.rules().iter().map(|rule| hash(salt, rule));
            hash(salt, (puzzle.clues(), &marks, rules.fold(0, u64::wrapping_add)))
        }))
    }
}

fn hash(salt: u8, value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    (salt, value).hash(&mut hasher);
    hasher.finish()
}

fn representative(puzzle: &Puzzle) -> Puzzle {
    match puzzle.has_rules() {
        true => least(variant::disguises(puzzle)),
        false => least(orientations(puzzle).map(|each| refinement::representative(&each))),
    }
}

/// A classic puzzle and its transpose, or whichever of them has wide boxes.
fn orientations(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let (shape, size) = (puzzle.shape(), puzzle.shape().size());
    let (height, width) = (shape.box_height(), shape.box_width());
    let turned = Shape::new(width, height)
        .ok()
        .filter(|_| height >= width)
        .map(|turned| disguise(puzzle, turned, |row, column| column * size + row, |value| value));
    (height <= width).then(|| puzzle.clone()).into_iter().chain(turned)
}

/// The clues and marks of a puzzle in new places, with new values. `source` gives the cell that
/// moves to a row and column. `label` must take 0 to 0.
fn disguise(
    puzzle: &Puzzle,
    shape: Shape,
    source: impl Fn(usize, usize) -> usize,
    label: impl Fn(u8) -> u8,
) -> Puzzle {
    let (size, old) = (shape.size(), puzzle.clues().values());
    let mut values = Vec::with_capacity(size * size);
    for row in 0..size {
        values.extend((0..size).map(|column| label(old[source(row, column)])));
    }
    let mut moved = Puzzle::new(Grid::from_values(shape, values).expect("the size is the same"));
    if puzzle.has_marks() {
        for cell in 0..size * size {
            let marks = puzzle.marks(source(cell / size, cell % size));
            moved.set_marks(cell, marks.iter().map(&label).collect());
        }
    }
    moved
}

fn least(puzzles: impl Iterator<Item = Puzzle>) -> Puzzle {
    puzzles.min_by(compare).expect("a puzzle is one of its own disguises")
}

/// Dictionary order, by the clues and then by the marks.
fn compare(a: &Puzzle, b: &Puzzle) -> std::cmp::Ordering {
    let marks = |puzzle: &Puzzle| -> Vec<_> {
        (0..puzzle.shape().cell_count()).map(|cell| puzzle.marks(cell).bits()).collect()
    };
    a.clues().values().cmp(b.clues().values()).then_with(|| marks(a).cmp(&marks(b)))
}
