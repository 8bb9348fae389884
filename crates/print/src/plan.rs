//! What goes on which page. It is all settled before any is drawn, so that pages can refer ahead.

use crate::arrangement::{Arrangement, Geometry};
use crate::book::{Book, Section, Unprintable};
use crate::figure::Item;
use crate::kind::{how_to_play, is_classic, kind};
use crate::look::Look;
use crate::prose::{self, Line};
use crate::room::Ruler;

/// Where the text starts on the page that opens a section, and on one with a heading, as shares of
/// the height.
const BELOW_OPENING: f32 = 0.48;
const BELOW_HEADING: f32 = 0.13;

/// What one page holds.
pub(crate) enum Sheet<'a> {
    Blank,
    Title,
    /// These of [`Plan::contents`].
    Contents(std::ops::Range<usize>),
    /// A section's title, a remark such as "Puzzles 1–20", and the start of its text.
    Opening(String, String, Vec<Line>),
    /// Text, under a heading if it has one.
    Text(String, Vec<Line>),
    /// Small print at the foot of an unnumbered page, such as the copyright.
    Imprint(Vec<Line>),
    Grids(String, Arrangement, Vec<Item<'a>>),
}

/// One line of the contents.
pub(crate) struct Listing {
    pub(crate) title: String,
    /// Such as "Puzzles 1–20".
    pub(crate) remark: String,
    pub(crate) page: usize,
    /// Whether it is a kind of puzzle within the section above it.
    pub(crate) is_inner: bool,
}

/// Page `n` is `sheets[n - 1]`.
pub(crate) struct Plan<'a> {
    book: &'a Book,
    look: Look<'a>,
    ruler: Ruler<'a>,
    pub(crate) geometry: Geometry,
    pub(crate) sheets: Vec<Sheet<'a>>,
    pub(crate) contents: Vec<Listing>,
    /// For each entry, the pages of its puzzle and of its answer.
    pub(crate) pages: Vec<[Option<usize>; 2]>,
}

/// The puzzles of a book, numbered. Their kinds are named unless all are classic and of one size.
pub(crate) fn items(book: &Book) -> Vec<Item<'_>> {
    let size = book.entries().next().map(|entry| entry.puzzle.shape().size());
    let is_named = (book.entries().map(|entry| &entry.puzzle))
        .any(|puzzle| !is_classic(puzzle) || Some(puzzle.shape().size()) != size);
    let item = |(number, entry)| Item { entry, number, is_answer: false, is_named };
    (1..).zip(book.entries()).map(item).collect()
}

impl<'a> Plan<'a> {
    pub(crate) fn new(book: &'a Book, look: Look<'a>) -> Result<Self, Unprintable> {
        let geometry = Geometry::of(book);
        if !geometry.has_room() {
            return Err(Unprintable::NoRoom);
        }
        let empty = || Self {
            book,
            look,
            ruler: Ruler::new(book, geometry, look),
            geometry,
            sheets: Vec::new(),
            contents: Vec::new(),
            pages: vec![[None; 2]; book.entries().count()],
        };
        let mut plan = empty();
        plan.add_all(0);
        if book.title_page.is_some() {
            // The contents move all that follows them, and their length is known only now.
            let listings = plan.contents.len();
            plan = empty();
            plan.add_all(listings);
        }
        Ok(plan)
    }

    /// Plans the whole book, with room for so many lines of contents.
    fn add_all(&mut self, listings: usize) {
        let (book, items) = (self.book, items(self.book));
        let mut sections = &book.sections[..];
        if book.title_page.is_some() {
            self.sheets.push(Sheet::Title);
            if let [first, rest @ ..] = sections
                && first.title.is_empty()
                && first.entries.is_empty()
            {
                self.add_imprint(&first.text);
                sections = rest;
            }
            self.end_leaf();
            let fitting = self.listings_to_a_page();
            for start in (0..listings).step_by(fitting) {
                self.sheets.push(Sheet::Contents(start..listings.min(start + fitting)));
            }
        }
        let mut left = &items[..];
        for section in sections {
            if section.entries.is_empty() {
                self.add_text(&section.title, &paragraphs(&section.text));
                continue;
            }
            if left.len() == items.len() && book.title_page.is_some() {
                let rules = how_to_play(book.entries().map(|entry| &entry.puzzle), self.look);
                self.add_text(&self.look.words.say("How to play"), &rules);
            }
            let (own, later) = left.split_at(section.entries.len());
            self.add_section(section, own);
            left = later;
            if left.is_empty() {
                self.add_answers(&items);
            }
        }
        if book.is_bound() {
            self.end_leaf();
        }
    }

    /// From one line of the contents to the next.
    pub(crate) fn listing_stride(&self) -> f32 {
        2.1 * self.geometry.sizes.text
    }

    /// How far below the top of a page's body its text starts, under a heading.
    pub(crate) fn below_heading(&self) -> f32 {
        (BELOW_HEADING * self.geometry.body(0).height).max(2.0 * self.geometry.sizes.heading)
    }

    fn listings_to_a_page(&self) -> usize {
        let height = self.geometry.body(0).height - self.below_heading();
        ((height / self.listing_stride()) as usize).max(1)
    }

    /// Makes the next page a right-hand one.
    fn end_leaf(&mut self) {
        if self.sheets.len() % 2 == 1 {
            self.sheets.push(Sheet::Blank);
        }
    }

    /// Lists the next page in the contents.
    fn list(&mut self, title: &str, remark: String) {
        let page = self.sheets.len() + 1;
        self.contents.push(Listing { title: title.into(), remark, page, is_inner: false });
    }

    /// Text for the first page, from `start` down, and the pages that it runs on to.
    fn flow(&self, paragraphs: &[(String, String)], start: f32) -> (Vec<Line>, Vec<Sheet<'a>>) {
        let (body, sizes) = (self.geometry.body(0), self.geometry.sizes);
        let mut pages = prose::flow(paragraphs, (body.width, body.height), start, sizes, self.look);
        let first = pages.remove(0);
        (first, pages.into_iter().map(|lines| Sheet::Text(String::new(), lines)).collect())
    }

    fn add_imprint(&mut self, text: &str) {
        let (body, mut sizes) = (self.geometry.body(0), self.geometry.sizes);
        sizes.text = sizes.aside;
        let pages =
            prose::flow(&paragraphs(text), (body.width, body.height), 0.0, sizes, self.look);
        self.sheets.extend(pages.into_iter().map(Sheet::Imprint));
    }

    fn add_text(&mut self, title: &str, paragraphs: &[(String, String)]) {
        if !title.is_empty() {
            self.list(title, String::new());
        }
        let (first, more) = self.flow(paragraphs, self.below_heading());
        self.sheets.push(Sheet::Text(title.into(), first));
        self.sheets.extend(more);
    }

    fn add_opening(&mut self, title: &str, remark: String, text: &str) {
        if self.book.is_bound() {
            self.end_leaf();
        }
        self.list(title, remark.clone());
        let start = BELOW_OPENING * self.geometry.body(0).height;
        let (first, more) = self.flow(&paragraphs(text), start);
        self.sheets.push(Sheet::Opening(title.into(), remark, first));
        self.sheets.extend(more);
    }

    fn add_section(&mut self, section: &Section, items: &[Item<'a>]) {
        let Section { title, text, .. } = section;
        if !title.is_empty() && (self.book.title_page.is_some() || !text.is_empty()) {
            self.add_opening(title, self.range(items), text);
        } else if !text.is_empty() {
            self.add_text("", &paragraphs(text));
        }
        self.add_grids(title, items);
        if self.book.title_page.is_some() {
            self.list_kinds(title, items);
        }
    }

    /// Lists each kind of puzzle in a section, unless its title says it all.
    fn list_kinds(&mut self, title: &str, items: &[Item<'a>]) {
        let mut kinds: Vec<(String, Vec<Item>)> = Vec::new();
        for &item in items {
            let name = kind(&item.entry.puzzle, self.look.words);
            match kinds.iter_mut().find(|(known, _)| *known == name) {
                Some((_, alike)) => alike.push(item),
                None => kinds.push((name, vec![item])),
            }
        }
        let is_said = |name: &str| !items[0].is_named || title.contains(name);
        if !title.is_empty() && kinds.len() == 1 && is_said(&kinds[0].0) {
            return;
        }
        for (name, alike) in kinds {
            let page = self.pages[alike[0].number - 1][0].expect("its page has been planned");
            let (remark, is_inner) = (self.range(&alike), !title.is_empty());
            self.contents.push(Listing { title: name, remark, page, is_inner });
        }
    }

    /// "Puzzles 1–20"; or nothing, if there are others among them.
    fn range(&self, items: &[Item]) -> String {
        let (first, last) = (items[0].number, items[items.len() - 1].number);
        let words = self.look.words;
        match items.len() {
            1 => words.fill("Puzzle {number}", &[("{number}", first)]),
            count if first + count - 1 < last => String::new(),
            _ => words.fill("Puzzles {first}–{last}", &[("{first}", first), ("{last}", last)]),
        }
    }

    fn add_answers(&mut self, puzzles: &[Item<'a>]) {
        let answered = puzzles.iter().filter(|item| item.entry.answer.is_some());
        let answers: Vec<_> = answered.map(|&item| Item { is_answer: true, ..item }).collect();
        if !answers.is_empty() {
            let title = self.look.words.say("Answers");
            if self.book.title_page.is_some() {
                self.add_opening(&title, String::new(), "");
            }
            self.add_grids(&title, &answers);
        }
    }

    /// Adds pages for these grids. Only those that need the same room share a page.
    fn add_grids(&mut self, heading: &str, items: &[Item<'a>]) {
        let arranged: Vec<_> = items.iter().map(|&item| (self.ruler.arrange(item), item)).collect();
        for alike in arranged.chunk_by(|a, b| a.0 == b.0) {
            let arrangement = alike[0].0;
            for page in alike.chunks(arrangement.len()) {
                let items: Vec<_> = page.iter().map(|&(_, item)| item).collect();
                for item in &items {
                    let side = usize::from(item.is_answer);
                    self.pages[item.number - 1][side] = Some(self.sheets.len() + 1);
                }
                self.sheets.push(Sheet::Grids(heading.into(), arrangement, items));
            }
        }
    }
}

/// The author's text: each line is a paragraph, with no heading.
fn paragraphs(text: &str) -> Vec<(String, String)> {
    text.trim().lines().map(|line| (String::new(), line.into())).collect()
}
