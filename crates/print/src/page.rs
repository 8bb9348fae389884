//! A page as a list of things to draw, which PDF and SVG each write in their own way.
//!
//! Lengths are in points, from the top left corner. Shades run from 0, black, to 1, white.

#![expect(missing_docs, reason = "a mark's fields and a style's methods are what their names say")]

pub use quadrille_sudoku::Rgb;
use quadrille_sudoku::words::visible;

use crate::font::Measure;
pub use crate::font::helvetica;

/// A square's top left corner and its side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Square {
    pub(crate) x: f32,
    pub(crate) y: f32,
    pub(crate) side: f32,
}

/// A rectangle's top left corner and its size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub(crate) x: f32,
    pub(crate) y: f32,
    pub(crate) width: f32,
    pub(crate) height: f32,
}

pub type Point = (f32, f32);

pub const fn grey(shade: f32) -> Rgb {
    [shade; 3]
}

/// A line through some points, with round ends and corners. Through one point it is a disc.
#[derive(Debug)]
pub struct Figure {
    pub points: Vec<Point>,
    pub width: f32,
    pub colour: Rgb,
    /// The length of its dashes and of their gaps, if it has them.
    pub dash: Option<f32>,
}

impl Figure {
    /// The points to draw a line to. Not every viewer draws a line of no length.
    pub(crate) fn onward(&self) -> impl Iterator<Item = Point> {
        let nudged = (self.points.len() == 1).then(|| (self.points[0].0 + 0.02, self.points[0].1));
        self.points[1..].iter().copied().chain(nudged)
    }
}

/// Which part of a text lies at its `x`.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// How a text is set.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    pub size: f32,
    pub shade: f32,
    pub anchor: Anchor,
    pub bold: bool,
}

impl TextStyle {
    pub const fn new(size: f32, shade: f32, anchor: Anchor) -> Self {
        Self { size, shade, anchor, bold: false }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// The same, but smaller if the text would be wider than this.
    pub(crate) fn fitting(self, measure: Measure, text: &str, width: f32) -> Self {
        Self { size: self.size.min(width / measure(&visible(text), self.bold)), ..self }
    }
}

#[derive(Debug)]
pub enum PageMark {
    /// A filled rectangle. Rules are thin ones.
    Block {
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        colour: Rgb,
    },
    Stroke(Figure),
    /// A line of text, with its baseline at `y`.
    Text {
        x: f32,
        y: f32,
        style: TextStyle,
        text: String,
    },
    /// A line of text that reads upwards, with its baseline at `x`.
    TextUpwards {
        x: f32,
        y: f32,
        style: TextStyle,
        text: String,
    },
    /// A filled shape with these corners.
    Polygon {
        points: Vec<Point>,
        colour: Rgb,
    },
}

/// Pages of one size, ready to be written.
#[derive(Debug)]
pub struct Picture {
    pub title: String,
    /// The width and height of each page.
    pub size: (f32, f32),
    pub pages: Vec<Page>,
}

#[derive(Debug, Default)]
pub struct Page {
    pub marks: Vec<PageMark>,
}

impl Page {
    pub fn block(&mut self, (x, y): (f32, f32), (width, height): (f32, f32), colour: Rgb) {
        self.marks.push(PageMark::Block { x, y, width, height, colour });
    }

    pub fn text_upwards(&mut self, (x, y): Point, style: TextStyle, text: &str) {
        self.marks.push(PageMark::TextUpwards { x, y, style, text: visible(text).into() });
    }

    pub fn text(&mut self, (x, y): (f32, f32), style: TextStyle, text: &str) {
        if !text.is_empty() {
            self.marks.push(PageMark::Text { x, y, style, text: visible(text).into() });
        }
    }
}
