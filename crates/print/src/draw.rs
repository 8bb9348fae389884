//! One grid.

use quadrille_sudoku::{Candidates, Grid, Puzzle, Rule, Shape};

use crate::font::CAP_HEIGHT;
use crate::look::{Look, THINNEST_LINE};
use crate::page::{Anchor, Page, Square, TextStyle, grey};
use crate::pen::{Layer, Pen};

/// The weight of the heaviest line. Half of a grid's frame lies outside its square.
pub(crate) const HEAVIEST: f32 = 3.0;

impl Square {
    /// One of the smaller squares, `across` to a row, that this one divides into.
    fn part(self, index: usize, across: usize) -> Self {
        let side = self.side / across as f32;
        let (column, row) = ((index % across) as f32, (index / across) as f32);
        Self { x: self.x + column * side, y: self.y + row * side, side }
    }

    fn write(self, page: &mut Page, style: TextStyle, text: &str) {
        let baseline = self.y + (self.side + CAP_HEIGHT * style.size) / 2.0;
        page.text((self.x + self.side / 2.0, baseline), style, text);
    }
}

/// How many pencil marks go across a cell.
fn marks_across(shape: Shape) -> usize {
    (shape.size() - 1).isqrt() + 1
}

/// Draws a puzzle; or its answer, with the clues' cells shaded.
pub(crate) fn grid(
    page: &mut Page,
    square: Square,
    puzzle: &Puzzle,
    answer: Option<&Grid>,
    look: Look,
) {
    let (shape, symbols) = (puzzle.shape(), puzzle.symbols());
    let (size, across) = (shape.size(), marks_across(shape));
    // All the symbols are set in one size, at which the widest fits.
    let style_for = |side: f32, share: f32, shade: f32| {
        let style = TextStyle {
            bold: look.is_large,
            ..TextStyle::new(side * share, shade, Anchor::Middle)
        };
        symbols.iter().fold(style, |style, name| style.fitting(look.measure, name, side * 0.76))
    };
    let side = square.side / size as f32;
    let large = style_for(side, if side < 18.0 || look.is_large { 0.72 } else { 0.62 }, 0.0);
    let small = style_for(side * 0.9 / across as f32, 0.9, look.fine(0.25));

    // Under rules, shading has a meaning of its own.
    let shades_clues =
        answer.is_some() && !puzzle.has_rules() && puzzle.extras().matter().next().is_none();
    let overlay = |page: &mut Page, layers: &[Layer]| {
        let mut pen = Pen::new(page, square, puzzle);
        pen.symbols = Some(answer.unwrap_or(puzzle.clues()));
        pen.is_black = look.is_black;
        pen.drops_small_labels = answer.is_some();
        for &layer in layers {
            pen.overlay(layer);
        }
    };
    overlay(page, &[Layer::Shading, Layer::Lines, Layer::Outlines]);
    for cell in 0..shape.cell_count() {
        let (at, clue) = (square.part(cell, size), puzzle.clues().get(cell));
        if shades_clues && clue.is_some() {
            page.block((at.x, at.y), (side, side), grey(0.88));
        }
        if let Some(value) = answer.map_or(clue, |answer| answer.get(cell)) {
            at.write(page, large, symbols.name(value));
        } else if puzzle.marks(cell) != Candidates::all(size) {
            let inner = Square { x: at.x + side * 0.05, y: at.y + side * 0.05, side: side * 0.9 };
            for value in puzzle.marks(cell).iter() {
                inner.part(usize::from(value) - 1, across).write(page, small, symbols.name(value));
            }
        }
    }

    let thick = (side / 11.0).clamp(2.5 * THINNEST_LINE, HEAVIEST);
    rules(page, square, size, (1, 1), THINNEST_LINE, look.fine(0.35));
    if puzzle.rules().iter().any(|rule| matches!(rule, Rule::Jigsaw { .. })) {
        rules(page, square, size, (size, size), thick, 0.0);
        borders(page, square, puzzle, thick);
    } else {
        rules(page, square, size, (shape.box_height(), shape.box_width()), thick, 0.0);
    }
    overlay(page, &[Layer::Marks]);
}

/// Draws the inner borders of a jigsaw's regions.
fn borders(page: &mut Page, square: Square, puzzle: &Puzzle, weight: f32) {
    let size = puzzle.shape().size();
    for cell in 0..size * size {
        let at = square.part(cell, size);
        let (corner, length) = ((at.x - weight / 2.0, at.y - weight / 2.0), at.side + weight);
        if cell % size > 0 && puzzle.region(cell - 1) != puzzle.region(cell) {
            page.block(corner, (weight, length), grey(0.0));
        }
        if cell >= size && puzzle.region(cell - size) != puzzle.region(cell) {
            page.block(corner, (length, weight), grey(0.0));
        }
    }
}

/// Rules the grid after every so many rows and columns.
fn rules(
    page: &mut Page,
    square: Square,
    size: usize,
    every: (usize, usize),
    weight: f32,
    shade: f32,
) {
    let (x, y, length) = (square.x - weight / 2.0, square.y - weight / 2.0, square.side + weight);
    let offsets =
        |step| (0..=size).step_by(step).map(|line| square.side * line as f32 / size as f32);
    for offset in offsets(every.0) {
        page.block((x, y + offset), (length, weight), grey(shade));
    }
    for offset in offsets(every.1) {
        page.block((x + offset, y), (weight, length), grey(shade));
    }
}
