//! How much of a page a grid needs. It is found by drawing the grid, and measuring the result.

use crate::arrangement::{Arrangement, Geometry};
use crate::book::Book;
use crate::figure::{Fit, Item};
use crate::look::{Look, SMALLEST_TYPE};
use crate::page::Page;
use crate::paper::MILLIMETRE;

/// The side of the smallest cell that can be written in (4 mm), or only read.
const MIN_PUZZLE_CELL: f32 = 11.3;
const MIN_ANSWER_CELL: f32 = 9.5;
/// The same in large print, where they hold symbols of 20 and of 16 points.
const LARGE_PUZZLE_CELL: f32 = 29.0;
const LARGE_ANSWER_CELL: f32 = 22.3;
/// The same under rules, whose lines and dots take room too.
const MIN_VARIANT_CELL: f32 = 20.0;
const MIN_VARIANT_ANSWER_CELL: f32 = 15.0;
const COMFORTABLE_VARIANT_CELL: f32 = 26.0;

/// The side of the smallest grid that a puzzle gets unless the user asks for more to a page.
const COMFORTABLE_GRID: f32 = 185.0;

/// Stands for the page that a label refers to, which is not known yet.
const WIDE_PAGE_NUMBER: usize = 888;

/// A puzzle that is smaller than it should be, even with a page to itself.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum Cramped {
    #[error("the cells of puzzle {number} are only {:.1} mm, and {:.1} mm would need a larger page", .cell / MILLIMETRE, .wanted / MILLIMETRE)]
    Cells { number: usize, cell: f32, wanted: f32 },
    #[error(
        "puzzle {number} has type of only {size:.1} points, and {SMALLEST_TYPE} would need a larger page"
    )]
    Type { number: usize, size: f32 },
}

/// Measures the grids of one book.
#[derive(Clone, Copy)]
pub(crate) struct Ruler<'a> {
    book: &'a Book,
    geometry: Geometry,
    look: Look<'a>,
    /// The most puzzles to a page.
    most: usize,
}

impl<'a> Ruler<'a> {
    pub(crate) fn new(book: &'a Book, geometry: Geometry, look: Look<'a>) -> Self {
        let count = book.entries().count();
        let is_comfortable = |each| geometry.side(each) >= COMFORTABLE_GRID;
        let usual = geometry.arrange(if count > 2 { 4 } else { count }, false, is_comfortable);
        Self { book, geometry, look, most: book.per_page.map_or(usual.len(), |it| it as usize) }
    }

    /// The fullest arrangement in which the grid's cells and type are large enough.
    pub(crate) fn arrange(self, item: Item) -> Arrangement {
        let most = if item.is_answer { usize::MAX } else { self.most };
        self.geometry.arrange(most, item.is_answer, |arrangement| {
            let (side, size) = (self.geometry.side(arrangement), item.entry.puzzle.shape().size());
            // Most arrangements fail before anything need be drawn.
            if side < self.least_cell(item) * size as f32 {
                return false;
            }
            let fit = self.measure(item, arrangement);
            fit.cell >= self.least_cell(item)
                && fit.smallest_type >= SMALLEST_TYPE
                && (!self.book.large_print || fit.smallest_label >= self.geometry.sizes.aside)
        })
    }

    /// What is too small about a puzzle that has a page to itself.
    pub(crate) fn cramped(self, item: Item) -> Option<Cramped> {
        let Fit { cell, smallest_type, .. } = self.measure(item, self.arrange(item));
        let wanted = if self.book.large_print { LARGE_ANSWER_CELL } else { MIN_PUZZLE_CELL };
        if cell < wanted {
            Some(Cramped::Cells { number: item.number, cell, wanted })
        } else if smallest_type < SMALLEST_TYPE {
            Some(Cramped::Type { number: item.number, size: smallest_type })
        } else {
            None
        }
    }

    fn measure(self, item: Item, arrangement: Arrangement) -> Fit {
        let room = self.geometry.slot(arrangement, 0, 0);
        let other_page = item.entry.answer.as_ref().map(|_| WIDE_PAGE_NUMBER);
        item.draw(&mut Page::default(), room, other_page, self.geometry.sizes, self.look)
    }

    fn least_cell(self, item: Item) -> f32 {
        let (puzzle, is_asked) = (&item.entry.puzzle, self.book.per_page.is_some());
        match (item.is_answer, self.book.large_print) {
            (true, true) => LARGE_ANSWER_CELL,
            (true, false) if puzzle.has_rules() => MIN_VARIANT_ANSWER_CELL,
            (true, false) => MIN_ANSWER_CELL,
            (false, true) if puzzle.has_marks() || puzzle.has_rules() => f32::INFINITY,
            (false, true) if is_asked => LARGE_ANSWER_CELL,
            (false, true) => LARGE_PUZZLE_CELL,
            (false, false) if puzzle.has_rules() && is_asked => MIN_VARIANT_CELL,
            (false, false) if puzzle.has_rules() => COMFORTABLE_VARIANT_CELL,
            (false, false) => MIN_PUZZLE_CELL,
        }
    }
}
