//! A page as a list of things to draw, which PDF and SVG each write in their own way.
//!
//! Lengths are in points, from the top left corner. Shades run from 0, black, to 1, white.

use crate::{Paper, font};

impl Paper {
    /// Width and height.
    pub(crate) fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

/// Which part of a text lies at its `x`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

/// How a text is set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub(crate) size: f32,
    pub(crate) shade: f32,
    pub(crate) anchor: Anchor,
}

impl Style {
    /// The same, but smaller if the text would be wider than this.
    pub(crate) fn fitting(self, text: &str, width: f32) -> Self {
        Self { size: self.size.min(width / font::width(text)), ..self }
    }
}

#[derive(Debug)]
pub(crate) enum Mark {
    /// A filled rectangle. Rules are thin ones.
    Block { x: f32, y: f32, width: f32, height: f32, shade: f32 },
    /// A line of text, with its baseline at `y`.
    Text { x: f32, y: f32, style: Style, text: String },
}

#[derive(Debug, Default)]
pub(crate) struct Page {
    pub(crate) marks: Vec<Mark>,
}

impl Page {
    pub(crate) fn block(&mut self, (x, y): (f32, f32), (width, height): (f32, f32), shade: f32) {
        self.marks.push(Mark::Block { x, y, width, height, shade });
    }

    pub(crate) fn text(&mut self, (x, y): (f32, f32), style: Style, text: &str) {
        if !text.is_empty() {
            self.marks.push(Mark::Text { x, y, style, text: visible(text) });
        }
    }
}

/// The text with escapes in place of the characters that have no shape, and that XML forbids.
pub(crate) fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
