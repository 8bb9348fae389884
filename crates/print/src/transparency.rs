//! A puzzle's rules with no grid, for a front end that draws its own.

use quadrille_sudoku::Puzzle;

use crate::page::{Figure, Page, PageMark, Point, Square, grey};
use crate::pen::{Layer, Pen};
use crate::{overlay, svg};

/// The side of a cell. It is large, since lengths are written with two decimals.
const CELL: f32 = 40.0;

/// Three SVG images on a clear ground. Each reaches one cell beyond the grid on every side.
/// A dark screen may invert the first two.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Transparencies {
    /// Shading, lines and outlines, which belong under the symbols.
    pub under: String,
    /// Sums and signs, which belong over the grid's lines.
    pub over: String,
    /// Black dots and white ones, with what is written on them. Their colour is their meaning, so
    /// they must never be inverted.
    pub dots: String,
    /// Whether anything is drawn beyond the grid.
    pub has_margin: bool,
}

impl Transparencies {
    /// Draws the rules of a puzzle.
    pub fn new(puzzle: &Puzzle) -> Self {
        let side = CELL * puzzle.shape().size() as f32;
        let draw = |layers: &[Layer]| {
            let (mut page, square) = (Page::default(), Square { x: CELL, y: CELL, side });
            let mut pen = Pen::new(&mut page, square, puzzle);
            for &layer in layers {
                pen.overlay(layer);
            }
            page.marks
        };
        let image = |marks: Vec<PageMark>| {
            let marks: String = marks.iter().map(svg::element).collect();
            let whole = side + 2.0 * CELL;
            format!(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {whole} {whole}\" \
                 font-family=\"Helvetica, Arial, sans-serif\">\n{marks}</svg>\n"
            )
        };
        let (over, dots) = set_dots_apart(draw(&[Layer::Marks]));
        Self {
            under: image(draw(&[Layer::Shading, Layer::Lines, Layer::Outlines])),
            over: image(over),
            dots: image(dots),
            has_margin: overlay::has_margin(puzzle),
        }
    }
}

/// The marks that are no part of a dot, and those that are. Every dot starts as a black disc: a
/// white one is a smaller disc on top of that.
fn set_dots_apart(marks: Vec<PageMark>) -> (Vec<PageMark>, Vec<PageMark>) {
    let (mut others, mut dots) = (Vec::new(), Vec::new());
    // The centre and the width of the dot that is being drawn.
    let mut dot: Option<(Point, f32)> = None;
    for mark in marks {
        let (x, y) = match &mark {
            PageMark::Block { x, y, .. } | PageMark::Text { x, y, .. } => (*x, *y),
            PageMark::Stroke(figure) => figure.points[0],
            PageMark::Polygon { .. } | PageMark::TextUpwards { .. } => {
                others.push(mark);
                continue;
            }
        };
        dot = dot.filter(|&(centre, width)| (x - centre.0).hypot(y - centre.1) < width / 2.0);
        if let (None, PageMark::Stroke(disc)) = (dot, &mark)
            && disc.points.len() == 1
            && disc.colour.iter().all(|&part| part < 0.2)
        {
            dot = Some(((x, y), disc.width));
            // Inverted, this is a pale rim, without which a black dot would be lost in the dark.
            let (points, width) = (vec![(x, y)], disc.width + 0.04 * CELL);
            others.push(PageMark::Stroke(Figure { points, width, colour: grey(0.0), dash: None }));
        }
        match dot {
            Some(_) => dots.push(mark),
            None => others.push(mark),
        }
    }
    (others, dots)
}
