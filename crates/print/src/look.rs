//! What is the same for all the type and the lines of a book.

use crate::font::Measure;
use crate::words::Words;

/// The smallest type and the thinnest line, in points, that print-on-demand services ask for.
pub(crate) const SMALLEST_TYPE: f32 = 7.0;
pub(crate) const THINNEST_LINE: f32 = 0.75;

/// How a book's pages are to look.
#[derive(Clone, Copy)]
pub(crate) struct Look<'a> {
    pub(crate) measure: Measure<'a>,
    pub(crate) words: &'a Words,
    /// Large print: bigger and bolder.
    pub(crate) is_large: bool,
    /// No colour: only black ink, and shades of it.
    pub(crate) is_black: bool,
}

impl Look<'_> {
    /// The shade for small type or a thin line that would usually be this grey. A press makes grey
    /// out of dots, which blur such fine work.
    pub(crate) fn fine(self, shade: f32) -> f32 {
        if self.is_large || self.is_black { 0.0 } else { shade }
    }
}
