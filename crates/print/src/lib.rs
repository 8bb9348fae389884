#![doc = include_str!("../README.md")]
//!
//! | Module | Its job |
//! |---|---|
//! | `book`, `paper` | What is to be printed, and on what |
//! | `plan`, `arrangement` | What goes on which page, and where |
//! | `layout`, `figure`, `draw`, `overlay` | A page; a grid with its rules in words; the grid; the marks of its rules |
//! | `drawings` | A setter's own drawings and colours |
//! | `page`, `svg`, `pdf` | A page as a list of marks, and the two ways to write one |
//! | `transparency` | The marks of the rules alone, for the page to lay over its own grid |

mod arrangement;
mod book;
mod draw;
mod drawings;
mod figure;
mod font;
mod layout;
mod overlay;
pub mod page;
mod paper;
#[cfg(feature = "pdf")]
mod pdf;
mod plan;
mod svg;
mod transparency;

use draw::Type;
use quadrille_sudoku::Puzzle;

pub use book::{Book, Entry, PerPage, TitlePage, Unprintable};
pub use drawings::can_print;
pub use paper::{BadLength, Length, Paper};
#[cfg(feature = "pdf")]
pub use pdf::{BadFont, Font};
pub use plan::Cramped;
pub use transparency::Transparencies;

/// One puzzle as an SVG image, with no page around it.
pub fn picture(puzzle: &Puzzle) -> String {
    let set = Type { measure: &font::helvetica, is_large: false };
    let (size, page) = figure::alone(puzzle, None, set);
    svg::write("Sudoku", size, [page].into_iter())
}

impl Book {
    /// The book as one SVG image, with its pages one below another. It names its fonts, and leaves
    /// them to the viewer.
    pub fn to_svg(&self) -> Result<String, Unprintable> {
        let pages = layout::pages(self, self.set(&font::helvetica))?;
        Ok(svg::write_in(&self.families(), &self.title, self.paper.size(), pages))
    }

    /// Each grid as an SVG image of its own, with no page around it, and a name for it: `07` for
    /// the seventh puzzle of some dozens, and `07-answer`.
    pub fn to_svgs(&self) -> Vec<(String, Vec<u8>)> {
        let (set, families) = (self.set(&font::helvetica), self.families());
        let write = |(name, size, page)| {
            (name, svg::write_in(&families, &self.title, size, [page].into_iter()).into())
        };
        figure::each_alone(self, set).map(write).collect()
    }

    fn set<'a>(&self, measure: font::Measure<'a>) -> Type<'a> {
        Type { measure, is_large: self.large_print }
    }

    #[cfg(not(feature = "pdf"))]
    fn families(&self) -> Vec<String> {
        Vec::new()
    }
}
