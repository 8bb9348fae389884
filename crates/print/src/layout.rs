//! Draws the pages that the plan lists.

use crate::arrangement::Sizes;
use crate::book::{Book, Unprintable};
use crate::look::{Look, THINNEST_LINE};
use crate::page::Anchor::{End, Middle, Start};
use crate::page::{Anchor, Area, Page, Point, TextStyle, grey};
use crate::paragraph::{self, Paragraph};
use crate::plan::{Listing, Plan, Sheet};
use crate::prose::Line;

/// The pages, each drawn only when it is asked for.
pub(crate) fn pages<'a>(
    book: &'a Book,
    look: Look<'a>,
) -> Result<impl ExactSizeIterator<Item = Page>, Unprintable> {
    let plan = Plan::new(book, look)?;
    Ok((1..plan.sheets.len() + 1).map(move |number| {
        let (area, sizes) = (plan.geometry.area(number), plan.geometry.sizes);
        let mut layout =
            Layout { book, plan: &plan, look, number, area, sizes, page: Page::default() };
        layout.draw(&plan.sheets[number - 1]);
        layout.page
    }))
}

/// One page in the making.
struct Layout<'a> {
    book: &'a Book,
    plan: &'a Plan<'a>,
    look: Look<'a>,
    number: usize,
    area: Area,
    sizes: Sizes,
    page: Page,
}

impl Layout<'_> {
    fn draw(&mut self, sheet: &Sheet) {
        let (plan, body) = (self.plan, self.plan.geometry.body(self.number));
        match sheet {
            Sheet::Blank => {}
            Sheet::Title => self.title(),
            Sheet::Contents(listings) => {
                self.heading(&self.look.words.say("Contents"));
                self.contents(&plan.contents[listings.clone()], body.y + plan.below_heading());
            }
            Sheet::Opening(title, remark, lines) => {
                self.display(title, 0.09, remark);
                self.prose(lines, body.y);
            }
            Sheet::Text(heading, lines) => {
                self.heading(heading);
                self.prose(lines, body.y);
                self.foot();
            }
            Sheet::Imprint(lines) => {
                self.prose(lines, body.y + body.height - lines.last().map_or(0.0, |line| line.y));
            }
            Sheet::Grids(heading, arrangement, items) => {
                self.head(heading);
                self.foot();
                for (slot, item) in items.iter().enumerate() {
                    let room = plan.geometry.slot(*arrangement, self.number, slot);
                    let other_page = plan.pages[item.number - 1][usize::from(!item.is_answer)];
                    item.draw(&mut self.page, room, other_page, self.sizes, self.look);
                }
            }
        }
    }

    fn aside(&self, anchor: Anchor) -> TextStyle {
        TextStyle::new(self.sizes.aside, self.look.fine(0.3), anchor)
    }

    fn line(&mut self, at: Point, style: TextStyle, width: f32, text: &str) {
        paragraph::line(&mut self.page, at, style, width, text, self.look);
    }

    /// A heading above a rule with a remark below, as on the title page. `size` is the heading's,
    /// as a share of the width.
    fn display(&mut self, heading: &str, size: f32, remark: &str) {
        let Area { x, y, width, height } = self.area;
        let (middle, level, unit) = (x + width / 2.0, y + 0.38 * height, width.min(height));
        let style = TextStyle::new(size * unit, 0.0, Middle).bold();
        let heading = Paragraph::new(heading, style, (width, 0.33 * height), self.look);
        heading.draw(&mut self.page, middle, level - 0.04 * unit - heading.height());
        self.page.block((middle - 0.1 * unit, level), (0.2 * unit, 1.5), grey(0.0));
        let style = TextStyle { size: (0.045 * unit).max(self.sizes.label), ..self.aside(Middle) };
        let remark = Paragraph::new(remark, style, (0.9 * width, 0.25 * height), self.look);
        remark.draw(&mut self.page, middle, level + 0.025 * unit);
    }

    fn title(&mut self) {
        let (book, Area { x, y, width, height }) = (self.book, self.area);
        let Some(words) = &book.title_page else { return };
        self.display(&book.title, 0.11, &words.subtitle);
        let style = TextStyle::new(self.sizes.heading, 0.0, Middle);
        let author = Paragraph::new(&words.author, style, (width, 0.15 * height), self.look);
        author.draw(&mut self.page, x + width / 2.0, y + 0.82 * height);
    }

    /// The heading of a page of text.
    fn heading(&mut self, heading: &str) {
        let Area { x, y, width, .. } = self.plan.geometry.body(self.number);
        let style = TextStyle::new(1.5 * self.sizes.heading, 0.0, Middle).bold();
        self.line((x + width / 2.0, y + 0.55 * self.plan.below_heading()), style, width, heading);
    }

    fn prose(&mut self, lines: &[Line], top: f32) {
        for line in lines {
            self.page.text((self.area.x, top + line.y), line.style, &line.text);
        }
    }

    fn contents(&mut self, listings: &[Listing], top: f32) {
        let (Area { x, width, .. }, stride) = (self.area, self.plan.listing_stride());
        for (row, listing) in (0_u16..).zip(listings) {
            let y = top + (f32::from(row) + 0.7) * stride;
            let style = TextStyle {
                bold: !listing.is_inner,
                ..TextStyle::new(self.sizes.text, 0.0, Start)
            };
            let indent = if listing.is_inner { 1.5 * style.size } else { 0.0 };
            let room = if listing.remark.is_empty() { 0.9 } else { 0.58 };
            self.line((x + indent, y), style, room * width - indent, &listing.title);
            self.line((x + 0.6 * width, y), self.aside(Start), 0.3 * width, &listing.remark);
            let number = listing.page.to_string();
            self.line((x + width, y), TextStyle { anchor: End, ..style }, 0.09 * width, &number);
            self.page.block((x, y + 0.3 * stride), (width, THINNEST_LINE), grey(0.75));
        }
    }

    /// The section's heading and the book's title.
    fn head(&mut self, heading: &str) {
        let (Area { x, y, width, .. }, title) = (self.area, &*self.book.title);
        let (first, second) = if heading.is_empty() { (title, "") } else { (heading, title) };
        let style = TextStyle::new(self.sizes.heading, 0.0, Start).bold();
        let texts = [(style, first), (self.aside(End), second)];
        paragraph::pair(&mut self.page, (x, y + style.size), width, texts, self.look);
        let rule = grey(self.look.fine(0.3));
        self.page.block((x, y + 1.4 * style.size), (width, THINNEST_LINE), rule);
    }

    /// The page's number.
    fn foot(&mut self) {
        let Area { x, y, width, height } = self.area;
        let (anchor, share) = match (self.book.is_bound(), self.number % 2) {
            (false, _) => (Middle, 0.5),
            (true, 0) => (Start, 0.0),
            (true, _) => (End, 1.0),
        };
        let style = TextStyle::new(self.sizes.aside + 1.0, 0.0, anchor);
        self.line((x + share * width, y + height - 1.0), style, width, &self.number.to_string());
    }
}
