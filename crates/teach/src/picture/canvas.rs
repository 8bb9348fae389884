//! The colours and shapes that the pictures share. Lengths are in points, from the top left corner.

use std::f32::consts::FRAC_PI_2;

use quadrille_print::page::{
    Anchor, Figure, Page, PageMark, Picture, Point, Rgb, TextStyle, grey, helvetica,
};
use quadrille_sudoku::words::visible;

/// Shades of grey: for what matters, for what is out of play, and for guide lines.
pub(super) const DARK: f32 = 0.13;
pub(super) const PALE: f32 = 0.55;
pub(super) const FAINT: f32 = 0.85;

pub(super) const INK: Rgb = grey(DARK);
pub(super) const WHITE: Rgb = grey(1.0);
pub(super) const RED: Rgb = rgb(0xc5321f);
pub(super) const YELLOW: Rgb = rgb(0xffe9a8);
pub(super) const GREEN: Rgb = rgb(0xbfe8c5);

/// The size of the type.
const TYPE: f32 = 12.0;

/// A colour from its usual six hexadecimal digits.
pub(super) const fn rgb(digits: u32) -> Rgb {
    let [_, red, green, blue] = digits.to_be_bytes();
    [red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0]
}

/// This share of a colour, mixed with white.
pub(super) fn tint(colour: Rgb, share: f32) -> Rgb {
    colour.map(|part| 1.0 - (1.0 - part) * share)
}

/// Room enough for a text. The font of a PDF is a little wider than that of an SVG.
pub(super) fn width(text: &str) -> f32 {
    (helvetica(&visible(text), false) * TYPE * 1.12).ceil()
}

/// Room enough for any of these names.
pub(super) fn widest<'a>(names: impl IntoIterator<Item = &'a String>) -> f32 {
    names.into_iter().map(|name| width(name)).fold(0.0, f32::max)
}

/// How a link is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrow {
    /// Black, with a tip at each end: two neighbours point to each other.
    BothWays,
    /// Red and dashed: something that is out of its list still points to its old neighbour.
    Remembered,
}

/// A page and its size.
pub(super) struct Canvas {
    pub(super) size: (f32, f32),
    pub(super) page: Page,
}

impl Canvas {
    pub(super) fn new(width: f32, height: f32) -> Self {
        Self { size: (width.ceil(), height.ceil()), page: Page::default() }
    }

    pub(super) fn into_picture(self, title: &str) -> Picture {
        Picture { title: title.into(), size: self.size, pages: vec![self.page] }
    }

    /// `y` is the middle of the line.
    pub(super) fn text(&mut self, (x, y): Point, anchor: Anchor, shade: f32, text: &str) {
        self.page.text((x, y + 4.0), TextStyle::new(TYPE, shade, anchor), text);
    }

    /// A text that reads upwards from `y`. `x` is the middle of the line.
    pub(super) fn text_upwards(&mut self, (x, y): Point, shade: f32, text: &str) {
        self.page.text_upwards((x + 4.0, y), TextStyle::new(TYPE, shade, Anchor::Start), text);
    }

    /// A line through some points.
    pub(super) fn line(&mut self, points: &[Point], colour: Rgb) {
        self.stroke(points.to_vec(), 1.0, colour, false);
    }

    pub(super) fn disc(&mut self, centre: Point, diameter: f32, colour: Rgb) {
        self.stroke(vec![centre], diameter, colour, false);
    }

    /// A box with rounded corners, about a centre.
    pub(super) fn plate(&mut self, (x, y): Point, size: (f32, f32), fill: Rgb, edge: Rgb) {
        const RADIUS: f32 = 5.0;
        let (across, down) = (size.0 / 2.0 - RADIUS, size.1 / 2.0 - RADIUS);
        let corners = [(across, down), (-across, down), (-across, -down), (across, -down)];
        let mut points = Vec::new();
        for (quarter, (right, below)) in corners.into_iter().enumerate() {
            for part in [0.0, 0.33, 0.67, 1.0] {
                let (sin, cos) = ((quarter as f32 + part) * FRAC_PI_2).sin_cos();
                points.push((x + right + RADIUS * cos, y + below + RADIUS * sin));
            }
        }
        self.page.marks.push(PageMark::Polygon { points: points.clone(), colour: fill });
        points.push(points[0]);
        self.line(&points, edge);
    }

    /// An arrow whose middle is pushed aside by `bend`.
    pub(super) fn arrow(&mut self, from: Point, to: Point, bend: Point, kind: Arrow) {
        let pieces = if bend == (0.0, 0.0) { 1 } else { 16 };
        let point = |piece: u8| {
            let along = f32::from(piece) / f32::from(pieces);
            let aside = 4.0 * along * (1.0 - along);
            let x = from.0 + (to.0 - from.0) * along + bend.0 * aside;
            let y = from.1 + (to.1 - from.1) * along + bend.1 * aside;
            (x, y)
        };
        let colour = if kind == Arrow::BothWays { INK } else { RED };
        self.stroke((0..=pieces).map(point).collect(), 1.0, colour, kind == Arrow::Remembered);
        self.tip(point(pieces - 1), to, colour);
        if kind == Arrow::BothWays {
            self.tip(point(1), from, colour);
        }
    }

    /// The tip of an arrow that comes from `from` and ends at `(x, y)`.
    fn tip(&mut self, from: Point, (x, y): Point, colour: Rgb) {
        let scale = 6.0 / (from.0 - x).hypot(from.1 - y);
        let (dx, dy) = ((from.0 - x) * scale, (from.1 - y) * scale);
        let barb = |side: f32| (x + dx - side * dy, y + dy + side * dx);
        self.page
            .marks
            .push(PageMark::Polygon { points: vec![(x, y), barb(0.5), barb(-0.5)], colour });
    }

    fn stroke(&mut self, points: Vec<Point>, width: f32, colour: Rgb, is_dashed: bool) {
        let dash = is_dashed.then_some(3.0);
        self.page.marks.push(PageMark::Stroke(Figure { points, width, colour, dash }));
    }
}
