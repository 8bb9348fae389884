//! Draws lines, shapes and labels over one grid. Positions and lengths are in cells, from the
//! grid's corner.

use quadrille_sudoku::{Cell, Grid, Puzzle};

use crate::black::{self, Pattern};
use crate::font;
use crate::look::{SMALLEST_TYPE, THINNEST_LINE};
use crate::page::{Anchor, Figure, Page, PageMark, Point, Rgb, Square, TextStyle, grey};
use crate::path::{self, distance, step, towards};

pub(crate) const WHITE: Rgb = grey(1.0);
pub(crate) const BLACK: Rgb = grey(0.0);

/// How far a cage's outline lies inside its cells.
const INSET: f32 = 0.09;

/// The size of a cage's sum.
const SUM_SIZE: f32 = 0.27;

/// How far from the middle of a symbol a line stops.
const CLEARANCE: f32 = 0.31;

/// The order in which things are drawn. The grid's lines come before `Marks`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layer {
    Shading,
    Lines,
    Outlines,
    Marks,
}

pub(crate) fn centre(cell: &Cell) -> Point {
    (cell.column as f32 + 0.5, cell.row as f32 + 0.5)
}

pub(crate) struct Pen<'a> {
    pub(crate) page: &'a mut Page,
    corner: Point,
    /// The side of a cell, in points.
    side: f32,
    pub(crate) puzzle: &'a Puzzle,
    /// The symbols that lines must not hide.
    pub(crate) symbols: Option<&'a Grid>,
    /// Whether colours give way to greys and patterns.
    pub(crate) is_black: bool,
    /// Whether labels that would be too small are left out, as they can be from an answer.
    pub(crate) drops_small_labels: bool,
    /// The colours of the setter's own lines so far, which take the spare patterns in turn.
    own_colours: Vec<Rgb>,
}

impl<'a> Pen<'a> {
    pub(crate) fn new(page: &'a mut Page, square: Square, puzzle: &'a Puzzle) -> Self {
        Self {
            page,
            corner: (square.x, square.y),
            side: square.side / puzzle.shape().size() as f32,
            puzzle,
            symbols: None,
            is_black: false,
            drops_small_labels: false,
            own_colours: Vec::new(),
        }
    }

    fn place(&self, at: Point) -> Point {
        step(self.corner, at, self.side)
    }

    fn stroke(&mut self, points: &[Point], width: f32, colour: Rgb, dash: Option<f32>) {
        self.page.marks.push(PageMark::Stroke(Figure {
            points: points.iter().map(|&at| step(self.corner, at, self.side)).collect(),
            width: (width * self.side).max(THINNEST_LINE),
            colour: if self.is_black { grey(black::lightness(colour)) } else { colour },
            dash,
        }));
    }

    pub(crate) fn line(&mut self, points: &[Point], width: f32, colour: Rgb) {
        self.stroke(points, width, colour, None);
    }

    pub(crate) fn dot(&mut self, at: Point, width: f32, colour: Rgb) {
        self.line(&[at], width, colour);
    }

    /// A circle with a rim; or along several points, a pill.
    pub(crate) fn ring(&mut self, points: &[Point], width: f32, rim: Rgb, inside: Rgb) {
        let rim_width =
            (if rim == BLACK { 0.025_f32 } else { 0.05 }).max(THINNEST_LINE / self.side);
        self.line(points, width, rim);
        self.line(points, width - 2.0 * rim_width, inside);
    }

    /// Whether a point is so near a symbol that a line of this width there would touch it.
    fn touches_symbol(&self, at: Point, width: f32) -> bool {
        let (cell, shape) = (Cell::new(at.1 as usize, at.0 as usize), self.puzzle.shape());
        cell.is_in(shape)
            && self.symbols.is_some_and(|grid| grid.get(cell.index(shape)).is_some())
            && distance(at, centre(&cell)) < CLEARANCE + width / 2.0
    }

    /// A line through cells. A symbol is easily read on one that is wide and pale; any other
    /// stops short of it.
    pub(crate) fn through_cells(&mut self, points: &[Point], width: f32, colour: Rgb) {
        let is_background = width >= 0.12 && black::lightness(colour) >= 0.62;
        if is_background || points.len() == 1 {
            return self.line(points, width, colour);
        }
        for piece in path::pieces(points, |at, _| !self.touches_symbol(at, width)) {
            self.line(&piece, width, colour);
        }
    }

    /// The same for a line whose colour has a meaning. In black it has this pattern instead.
    pub(crate) fn coloured_line(
        &mut self,
        points: &[Point],
        (width, colour): (f32, Rgb),
        pattern: Option<Pattern>,
    ) {
        let Some(pattern) = pattern.filter(|_| self.is_black && points.len() > 1) else {
            return self.through_cells(points, width, colour);
        };
        let ink = grey(if pattern.width > 0.1 && !pattern.is_hollow { 0.5 } else { 0.25 });
        if pattern.has_thread {
            self.through_cells(points, 0.04, ink);
        }
        let points = if pattern.is_zigzag { path::zigzag(points) } else { points.to_vec() };
        // Room for a symbol of full width would leave too little of the pattern between two.
        let pieces = path::pieces(&points, |at, along| {
            path::is_in_dash(pattern.dashes, along) && !self.touches_symbol(at, pattern.width / 2.0)
        });
        for piece in pieces {
            if pattern.is_hollow {
                self.ring(&piece, pattern.width, BLACK, WHITE);
            } else {
                self.line(&piece, pattern.width, ink);
            }
        }
    }

    /// The pattern for a colour that the setter chose, if one is left.
    pub(crate) fn own_pattern(&mut self, colour: Rgb) -> Option<Pattern> {
        if black::is_grey(colour) {
            return None;
        } else if !self.own_colours.contains(&colour) {
            self.own_colours.push(colour);
        }
        let turn = self.own_colours.iter().position(|&known| known == colour)?;
        black::spare_patterns(self.puzzle.rules()).nth(turn)
    }

    /// A line with a head at its end. The head stops short of a symbol.
    pub(crate) fn arrow(&mut self, points: &[Point], width: f32, colour: Rgb) {
        let last = points.len() - 1;
        let (mut tip, back) = (points[last], towards(points[last], points[last - 1]));
        while self.touches_symbol(tip, width) && back != (0.0, 0.0) {
            tip = step(tip, back, 0.02);
        }
        let wing = |times| step(step(tip, back, 3.5 * width), (-back.1, back.0), times * width);
        self.through_cells(&[&points[..last], &[tip]].concat(), width, colour);
        self.line(&[wing(-3.0), tip, wing(3.0)], width, colour);
    }

    pub(crate) fn shade(&mut self, at: Point, width: f32, colour: Rgb) {
        let corner = self.place(step(at, (width, width), -0.5));
        let colour = if self.is_black { black::fill(colour) } else { colour };
        self.page.block(corner, (width * self.side, width * self.side), colour);
    }

    /// An outline, dashed as a cage's is or else plain: a stroke inside each edge that the cells
    /// do not share with each other.
    pub(crate) fn outline(&mut self, cells: &[Cell], is_dashed: bool) {
        // Where a cage is too small for its sum, its dashes would only be clutter.
        if is_dashed && self.drops(SUM_SIZE) {
            return;
        }
        let shape = self.puzzle.shape();
        let has = |cell: Cell, by| cell.moved(shape, by).is_some_and(|it| cells.contains(&it));
        for &cell in cells {
            for (down, right) in [(-1, 0), (0, 1), (1, 0), (0, -1)] {
                if has(cell, (down, right)) {
                    continue;
                }
                let edge = step(centre(&cell), (right as f32, down as f32), 0.5 - INSET);
                let ends = [(right, down), (-right, -down)].map(|(d, r)| {
                    // It turns in at a corner, runs on to the next cell, or turns out round one.
                    let reach = match (has(cell, (d, r)), has(cell, (d + down, r + right))) {
                        (false, _) => 0.5 - INSET,
                        (true, false) => 0.5,
                        (true, true) => 0.5 + INSET,
                    };
                    step(edge, (r as f32, d as f32), reach)
                });
                self.stroke(&ends, 0.018, BLACK, is_dashed.then_some((self.side / 14.0).max(2.0)));
            }
        }
    }

    fn drops(&self, size: f32) -> bool {
        self.drops_small_labels && size * self.side < SMALLEST_TYPE
    }

    pub(crate) fn label(&mut self, at: Point, size: f32, shade: f32, text: &str) {
        if !self.drops(size) {
            let style = TextStyle::new(size * self.side, shade, Anchor::Middle);
            self.page.text(self.place(step(at, (0.0, font::CAP_HEIGHT / 2.0), size)), style, text);
        }
    }

    /// A cage's sum, in the corner of the cell with this centre.
    pub(crate) fn corner_label(&mut self, centre: Point, text: &str) {
        if !self.drops(SUM_SIZE) {
            let (at, size) = (self.place(step(centre, (-0.45, -0.45), 1.0)), SUM_SIZE * self.side);
            self.page.block(at, (size * (font::width(text) + 0.15), size * 0.92), WHITE);
            let style = TextStyle::new(size, 0.0, Anchor::Start);
            self.page.text((at.0 + size * 0.05, at.1 + size * 0.8), style, text);
        }
    }
}
