//! A puzzle's rules with no grid, for a front end that draws its own.

use quadrille_sudoku::Puzzle;

use crate::page::{Page, Square};
use crate::pen::{Layer, Pen};
use crate::{overlay, svg};

/// The side of a cell. It is large, since lengths are written with two decimals.
const CELL: f32 = 40.0;

/// Two SVG images on a clear ground. Each reaches one cell beyond the grid on every side.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Transparencies {
    /// Shading, lines and outlines, which belong under the symbols.
    pub under: String,
    /// Sums and dots, which belong over the grid's lines.
    pub over: String,
    /// Whether anything is drawn beyond the grid.
    pub has_margin: bool,
}

impl Transparencies {
    /// Draws the rules of a puzzle.
    pub fn new(puzzle: &Puzzle) -> Self {
        let side = CELL * puzzle.shape().size() as f32;
        let image = |layers: &[Layer]| {
            let (mut page, square) = (Page::default(), Square { x: CELL, y: CELL, side });
            let mut pen = Pen::new(&mut page, square, puzzle);
            for &layer in layers {
                pen.overlay(layer);
            }
            let (marks, whole) =
                (String::from_iter(page.marks.iter().map(svg::element)), side + 2.0 * CELL);
            format!(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {whole} {whole}\" \
                 font-family=\"Helvetica, Arial, sans-serif\">\n{marks}</svg>\n"
            )
        };
        Self {
            under: image(&[Layer::Shading, Layer::Lines, Layer::Outlines]),
            over: image(&[Layer::Marks]),
            has_margin: overlay::has_margin(puzzle),
        }
    }
}
