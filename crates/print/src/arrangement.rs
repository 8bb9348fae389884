//! How a page is divided: margins, head and foot, and a slot for each grid.

use crate::book::Book;
use crate::draw::HEAVIEST;
use crate::page::Area;

/// The space between slots.
const GAP: f32 = 16.0;

/// The side of the smallest grid of all.
const MIN_GRID: f32 = 50.0;

/// The sizes of type, in points.
#[derive(Clone, Copy)]
pub(crate) struct Sizes {
    pub(crate) heading: f32,
    /// A puzzle's number.
    pub(crate) label: f32,
    /// The author's text.
    pub(crate) text: f32,
    /// Grades, captions, references and page numbers.
    pub(crate) aside: f32,
}

/// What is the same for every page of a book.
#[derive(Clone, Copy)]
pub(crate) struct Geometry {
    /// What the margins leave of a left-hand page. All ink stays inside.
    verso: Area,
    gutter: f32,
    pub(crate) sizes: Sizes,
    /// The lines under each puzzle: its caption, and the page of its answer.
    lines_below: f32,
}

/// Columns and rows of grids on a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrangement {
    columns: usize,
    rows: usize,
    of_answers: bool,
}

impl Arrangement {
    pub(crate) fn len(self) -> usize {
        self.columns * self.rows
    }
}

impl Geometry {
    pub(crate) fn of(book: &Book) -> Self {
        let ((width, height), gutter) = (book.paper.size(), book.gutter.0);
        let margin = book.margin.map_or((width.min(height) / 11.0).min(40.0), |margin| margin.0);
        let (width, height) = (width - 2.0 * margin - gutter, height - 2.0 * margin);
        let [heading, label, text, aside] = match book.large_print {
            true => [20.0, 18.0, 16.0, 16.0],
            false if width < 420.0 => [13.0, 10.0, 10.0, 8.0],
            false => [16.0, 11.0, 11.0, 9.0],
        };
        let has_captions = book.entries().any(|entry| !entry.caption.is_empty());
        let has_answers = book.entries().any(|entry| entry.answer.is_some());
        Self {
            verso: Area { x: margin, y: margin, width, height },
            gutter,
            sizes: Sizes { heading, label, text, aside },
            lines_below: f32::from(u8::from(has_captions) + u8::from(has_answers)),
        }
    }

    /// What the margins leave of a page. Odd pages are on the right, and bound on their left.
    pub(crate) fn area(self, page: usize) -> Area {
        Area { x: self.verso.x + if page % 2 == 1 { self.gutter } else { 0.0 }, ..self.verso }
    }

    /// What is left of a page between its head and its foot.
    pub(crate) fn body(self, page: usize) -> Area {
        let (head, foot) = (1.4 * self.sizes.heading + 10.0, 2.2 * self.sizes.aside);
        let area = self.area(page);
        Area { y: area.y + head, height: area.height - head - foot, ..area }
    }

    /// The fullest arrangement, of at most so many grids, that passes a test; or else one grid.
    pub(crate) fn arrange(
        self,
        most: usize,
        of_answers: bool,
        will_do: impl Fn(Arrangement) -> bool,
    ) -> Arrangement {
        let oriented = |(few, many)| match self.verso.width > self.verso.height {
            true => Arrangement { columns: many, rows: few, of_answers },
            false => Arrangement { columns: few, rows: many, of_answers },
        };
        let all = [(3, 4), (3, 3), (2, 3), (2, 2), (1, 2)].map(oriented);
        let fits = |&each: &Arrangement| {
            each.len() <= most && self.side(each) >= MIN_GRID && will_do(each)
        };
        all.into_iter().find(fits).unwrap_or(oriented((1, 1)))
    }

    /// Whether the margins leave room for a grid.
    pub(crate) fn has_room(self) -> bool {
        self.side(Arrangement { columns: 1, rows: 1, of_answers: false }) >= MIN_GRID
    }

    /// The side of the largest grid that a slot holds.
    pub(crate) fn side(self, arrangement: Arrangement) -> f32 {
        let slot = self.slot(arrangement, 0, 0);
        slot.width.min(slot.height)
    }

    /// The room for one grid, less that for the words above and below it.
    pub(crate) fn slot(self, arrangement: Arrangement, page: usize, at: usize) -> Area {
        let (area, Sizes { label, aside, .. }) = (self.body(page), self.sizes);
        let above = 1.5 * label;
        let below = if arrangement.of_answers { 0.0 } else { 1.5 * aside * self.lines_below };
        let stride = |room: f32, parts: usize| (room + GAP) / parts as f32;
        let across = stride(area.width - HEAVIEST, arrangement.columns);
        let down = stride(area.height, arrangement.rows);
        Area {
            x: area.x + HEAVIEST / 2.0 + (at % arrangement.columns) as f32 * across,
            y: area.y + above + (at / arrangement.columns) as f32 * down,
            width: across - GAP,
            height: down - GAP - above - below,
        }
    }
}
