//! How rules are shown: a setter's own words for one, and the figures that draw them.

use super::cell::{Cell, Direction};

/// What a setter says of a rule of their own. All of it may be left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Label {
    /// What one is called, such as `parity line`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub name: Option<String>,
    /// What it asks, to print under the puzzle.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub sentence: Option<String>,
    /// How its cells are marked.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub drawing: Option<Drawing>,
    /// The colour of its line, circles or shading, as `#rrggbb`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub colour: Option<String>,
}

/// The ways to mark the cells of a rule of one's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Drawing {
    Line,
    Cage,
    Circles,
    Shading,
    None,
}

/// Red, green and blue, each from 0 to 1.
pub type Rgb = [f32; 3];

/// A figure that draws a rule, or a part of one. Widths are in cells.
#[derive(Clone, Debug, PartialEq)]
pub enum Decoration {
    /// A line of this width through the middles of cells.
    Line(Vec<Cell>, f32, Rgb),
    /// A shape in a cell.
    Spot(Cell, Spot, Rgb),
    /// A dashed outline, with this text in its corner.
    Cage(Vec<Cell>, String),
    /// Small text on the way from one cell to another.
    Note([Cell; 2], String),
    /// A sign between two cells, which points at the second.
    Chevron([Cell; 2]),
    /// A number in the margin, which looks this way into this cell, and perhaps a shape around it.
    Margin(Cell, Direction, u32, Option<Spot>),
}

/// A shape the size of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// The whole cell, filled.
    Shade,
    /// A filled circle.
    Disc,
    /// The outline of a circle.
    Ring,
    /// The outline of a square.
    Square,
    /// The outline of a square that stands on a corner.
    Diamond,
}

/// Reads `#rrggbb`.
pub(super) fn parse_colour(text: &str) -> Option<Rgb> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6)?;
    let [_, channels @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(channels.map(|channel| f32::from(channel) / 255.0))
}
