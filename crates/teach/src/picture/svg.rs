//! The colours and the SVG writer that the pictures share.

use std::fmt::{Arguments, Write};

use quadrille_sudoku::words::{visible, xml_text};

pub(super) const INK: &str = "#222222";
pub(super) const PALE: &str = "#a8a8a8";
pub(super) const RED: &str = "#c5321f";

/// The width of a character. All text is monospaced, so that it can be measured without a font.
pub(super) const CHAR: f64 = 7.3;

/// The width of the longest of these names.
pub(super) fn widest<'a>(names: impl IntoIterator<Item = &'a String>) -> f64 {
    let width = |name: &String| -> usize {
        visible(name).chars().map(|c| if c < '\u{1100}' || c == '…' { 1 } else { 2 }).sum()
    };
    (names.into_iter().map(width).max().unwrap_or(0) as f64 * CHAR).ceil()
}

/// A picture on a white ground, so that it can be read on a dark page too.
pub(super) struct Svg(String);

impl Svg {
    pub(super) fn new(width: f64, height: f64, title: &str) -> Self {
        Self(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
             viewBox=\"0 0 {width:.0} {height:.0}\" font-size=\"12\" \
             font-family=\"Menlo, Consolas, 'DejaVu Sans Mono', monospace\">\n\
             <title>{title}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n"
        ))
    }

    pub(super) fn element(&mut self, element: Arguments) {
        let _ = writeln!(self.0, "{element}");
    }

    /// `y` is the middle of the line.
    pub(super) fn text(&mut self, (x, y): (f64, f64), anchor: &str, fill: &str, text: &str) {
        let text = xml_text(text);
        let y = y + 4.0;
        self.element(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" fill="{fill}">{text}</text>"#
        ));
    }

    /// A name in a rounded box, about a centre.
    pub(super) fn tag(
        &mut self,
        (x, y): (f64, f64),
        width: f64,
        [fill, ink]: [&str; 2],
        text: &str,
    ) {
        let (left, top) = (x - width / 2.0, y - 11.0);
        self.element(format_args!(
            r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="22" rx="5" fill="{fill}" stroke="{ink}"/>"#
        ));
        self.text((x, y), "middle", ink, text);
    }

    pub(super) fn line(&mut self, (x1, y1): (f64, f64), (x2, y2): (f64, f64), stroke: &str) {
        self.element(format_args!(
            r#"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke="{stroke}"/>"#
        ));
    }

    pub(super) fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}
