//! A grid, with its rules in words below it, and its labels.

use quadrille_sudoku::{Grid, Puzzle};

use crate::arrangement::Sizes;
use crate::book::{Book, BookEntry};
use crate::look::{Look, SMALLEST_TYPE};
use crate::page::{Anchor, Area, Page, PageMark, Square, TextStyle};
use crate::paragraph::{self, Paragraph};
use crate::{draw, kind, overlay};

/// The side of the largest cell, so that a 4×4 does not fill the page.
const MAX_CELL: f32 = 58.0;

/// One grid of a book: a puzzle, or its answer.
#[derive(Clone, Copy)]
pub(crate) struct Item<'a> {
    pub(crate) entry: &'a BookEntry,
    pub(crate) number: usize,
    pub(crate) is_answer: bool,
    /// Whether its kind is named above it.
    pub(crate) is_named: bool,
}

/// How large the parts of a figure came out, in points.
#[derive(Clone, Copy)]
pub(crate) struct Fit {
    pub(crate) cell: f32,
    pub(crate) smallest_type: f32,
    /// The smallest type among its labels alone.
    pub(crate) smallest_label: f32,
}

impl Item<'_> {
    /// Draws it with its labels. `other_page` is that of a puzzle's answer, or an answer's puzzle.
    pub(crate) fn draw(
        self,
        page: &mut Page,
        room: Area,
        other_page: Option<usize>,
        sizes: Sizes,
        look: Look,
    ) -> Fit {
        let (entry, words, first_mark) = (self.entry, look.words, page.marks.len());
        let answer = entry.answer.as_ref().filter(|_| self.is_answer);
        let Area { x, y, width, height } = place(page, (room, 0.33), &entry.puzzle, answer, look);
        let first_label = page.marks.len();
        let refer = |phrase| other_page.map(|page| words.fill(phrase, &[("{page}", page)]));
        let (name, size, note, below) = if self.is_answer {
            ("Answer {number}", sizes.aside, refer("page {page}").unwrap_or_default(), Vec::new())
        } else {
            let kind = if self.is_named { kind::kind(&entry.puzzle, words) } else { String::new() };
            let mut notes = vec![kind, entry.note.clone()];
            notes.retain(|note| !note.is_empty());
            let reference = refer("answer on page {page}").unwrap_or_default();
            let mut below = vec![
                (entry.caption.clone(), Anchor::Start, x),
                (reference, Anchor::End, x + width),
            ];
            below.retain(|(text, ..)| !text.is_empty());
            ("Puzzle {number}", sizes.label, notes.join(" · "), below)
        };
        let aside = |anchor| TextStyle::new(sizes.aside, look.fine(0.3), anchor);
        let name = words.fill(name, &[("{number}", self.number)]);
        let texts = [
            (TextStyle::new(size, 0.0, Anchor::Start).bold(), &*name),
            (aside(Anchor::End), &note),
        ];
        paragraph::pair(page, (x, y - 0.55 * size), width, texts, look);
        for (row, (text, anchor, x)) in (1_u16..).zip(below) {
            let y = y + height + 1.4 * sizes.aside * f32::from(row);
            paragraph::line(page, (x, y), aside(anchor), width, &text, look);
        }
        Fit {
            cell: width / across(&entry.puzzle),
            smallest_type: smallest_type(&page.marks[first_mark..]),
            smallest_label: smallest_type(&page.marks[first_label..]),
        }
    }
}

fn smallest_type(marks: &[PageMark]) -> f32 {
    let size = |mark: &PageMark| {
        if let PageMark::Text { style, .. } = mark { style.size } else { f32::INFINITY }
    };
    marks.iter().map(size).fold(f32::INFINITY, f32::min)
}

/// The cells across a grid, with those for clues in its margin.
fn across(puzzle: &Puzzle) -> f32 {
    (puzzle.shape().size() + 2 * usize::from(overlay::has_margin(puzzle))) as f32
}

/// Draws a puzzle and the words for its rules, or its answer, as large as `room` allows. `drop` is
/// the share of the spare height that goes above the grid. A few lines of rules below it do not
/// move the grid. Returns the part that the two take.
fn place(
    page: &mut Page,
    (room, drop): (Area, f32),
    puzzle: &Puzzle,
    answer: Option<&Grid>,
    look: Look,
) -> Area {
    let size = puzzle.shape().size() as f32;
    let widest = room.width.min(room.height);
    let text = if answer.is_none() { kind::statement(puzzle, look) } else { String::new() };
    let type_size = if look.is_large { 16.0 } else { (widest / 30.0).clamp(SMALLEST_TYPE, 10.0) };
    let style = TextStyle::new(type_size, look.fine(0.15), Anchor::Middle);
    let rules =
        Paragraph::new(&text, style, (widest, (room.height - widest).max(widest / 4.0)), look);
    let side = widest.min(room.height - rules.height()).min(MAX_CELL * size);
    let height = side + rules.height();
    let x = room.x + (room.width - side) / 2.0;
    let y = room.y + (room.height - height).min((room.height - 1.12 * widest).max(0.0)) * drop;
    let inset = side * (1.0 - size / across(puzzle)) / 2.0;
    let square = Square { x: x + inset, y: y + inset, side: side - 2.0 * inset };
    draw::grid(page, square, puzzle, answer, look);
    rules.draw(page, x + side / 2.0, y + side);
    Area { x, y, width: side, height }
}

/// A puzzle or its answer on a page that just holds it, and the size of that page.
pub(crate) fn alone(puzzle: &Puzzle, answer: Option<&Grid>, look: Look) -> ((f32, f32), Page) {
    const MARGIN: f32 = 4.0;
    let draw = |width: f32| {
        let mut page = Page::default();
        let room = Area { x: MARGIN, y: MARGIN, width, height: 2.0 * width };
        let taken = place(&mut page, (room, 0.0), puzzle, answer, look);
        ((width + 2.0 * MARGIN, (taken.height + 2.0 * MARGIN).ceil()), page)
    };
    let (size, cell) = (puzzle.shape().size() as f32, if look.is_large { 29.0 } else { 16.0 });
    let usual = (size * cell).max(270.0).min(size * MAX_CELL);
    let shortfall = SMALLEST_TYPE / smallest_type(&draw(usual).1.marks);
    draw((usual * shortfall.max(1.0)).ceil().min(size * MAX_CELL))
}

/// Every grid of a book [`alone`], after a name that sorts in the book's order.
pub(crate) fn each_alone<'a>(
    book: &'a Book,
    look: Look<'a>,
) -> impl Iterator<Item = (String, (f32, f32), Page)> {
    let digits = book.entries().count().to_string().len();
    (1..).zip(book.entries()).flat_map(move |(number, entry): (usize, _)| {
        let answer = entry.answer.as_ref().map(|answer| ("-answer", Some(answer)));
        [("", None)].into_iter().chain(answer).map(move |(suffix, answer)| {
            let (size, page) = alone(&entry.puzzle, answer, look);
            (format!("{number:0digits$}{suffix}"), size, page)
        })
    })
}
