#![doc = include_str!("../README.md")]
//!
//! | Module | Its job |
//! |---|---|
//! | `book`, `paper`, `look`, `words` | What is to be printed, on what, how, and in which language |
//! | `plan`, `room`, `arrangement` | What goes on which page, how much room it needs, and where |
//! | `layout`, `prose`, `paragraph`, `kind` | A page, and its text |
//! | `figure`, `draw` | A grid with its labels; the grid itself |
//! | `overlay`, `drawings` | The marks of a puzzle's rules, and a setter's own |
//! | `pen`, `path`, `black` | The lines and shapes that those are made of, in colour or in black |
//! | `page`, `svg`, `pdf` | A page as a list of marks, and the two ways to write one |
//! | `transparency` | The marks of the rules alone, for the page to lay over its own grid |

mod arrangement;
mod black;
mod book;
mod draw;
mod drawings;
mod figure;
mod font;
mod kind;
mod layout;
mod look;
mod overlay;
pub mod page;
mod paper;
mod paragraph;
mod path;
#[cfg(feature = "pdf")]
mod pdf;
mod pen;
mod plan;
mod prose;
mod room;
mod svg;
mod transparency;
mod words;

use look::Look;
use quadrille_sudoku::Puzzle;

pub use book::{Book, BookEntry, PerPage, Section, TitlePage, Unprintable};
pub use drawings::can_print;
pub use kind::{is_classic, kind};
pub use paper::{BadLength, Length, Paper};
#[cfg(feature = "pdf")]
pub use pdf::{BadFont, Font};
pub use room::Cramped;
pub use transparency::Transparencies;
pub use words::{BadTranslation, Words};

/// One puzzle as an SVG image, with no page around it.
pub fn picture(puzzle: &Puzzle) -> String {
    let words = &Words::default();
    let look = Look { measure: &font::helvetica, words, is_large: false, is_black: false };
    let (size, page) = figure::alone(puzzle, None, look);
    svg::write("Sudoku", size, [page].into_iter())
}

impl Book {
    /// The book as one SVG image, with its pages one below another. It names its fonts, and leaves
    /// them to the viewer.
    pub fn to_svg(&self) -> Result<String, Unprintable> {
        let pages = layout::pages(self, self.look(&font::helvetica))?;
        Ok(svg::write_in(&self.families(), &self.title, self.paper.size(), pages))
    }

    /// Each grid as an SVG image of its own, with no page around it, and a name for it: `07` for
    /// the seventh puzzle of some dozens, and `07-answer`.
    pub fn to_svgs(&self) -> Vec<(String, Vec<u8>)> {
        let (look, families) = (self.look(&font::helvetica), self.families());
        let write = |(name, size, page)| {
            (name, svg::write_in(&families, &self.title, size, [page].into_iter()).into())
        };
        figure::each_alone(self, look).map(write).collect()
    }

    /// The first puzzle that the paper is too small for.
    pub fn cramped(&self) -> Option<Cramped> {
        let geometry = arrangement::Geometry::of(self);
        let ruler = room::Ruler::new(self, geometry, self.look(&font::helvetica));
        let items = if geometry.has_room() { plan::items(self) } else { Vec::new() };
        items.into_iter().find_map(|item| ruler.cramped(item))
    }

    fn look<'a>(&'a self, measure: font::Measure<'a>) -> Look<'a> {
        Look { measure, words: &self.words, is_large: self.large_print, is_black: self.black_only }
    }

    #[cfg(not(feature = "pdf"))]
    fn families(&self) -> Vec<String> {
        Vec::new()
    }
}
