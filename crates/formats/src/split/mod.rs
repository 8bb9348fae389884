//! Stage 3: lines to the text of each entry.
//!
//! The class of the first line picks a splitter. Each finds boundaries from what lies between
//! entries (gaps, frames, headers and brackets), so a damaged entry keeps to its own lines.
//!
//! What follows an entry may be about it, so each is held back until the next has been found.

mod asides;
mod chunk;
mod data;
mod document;
mod grid;
mod list;
mod run;
mod sized;
mod table;
mod trailer;
mod window;
mod wrapped;

use std::collections::VecDeque;
use std::sync::Arc;
use std::{io, mem};

use quadrille_sudoku::Symbols;

use self::asides::{Asides, Reach};
pub(crate) use self::chunk::{Body, Chunk, MapText, Rows, Sized, Trailer};
use self::chunk::{Found, Last};
pub(crate) use self::data::is_pattern;
pub(crate) use self::trailer::is_map;
use self::window::Window;
use crate::classify::{Class, Code, Declaration, Language, Line, MAX_LINE, Section, is_comment};
use crate::declarations::Declarations;
use crate::decode::{Decoder, Trouble};
use crate::fault::{Fault, MAX_DOCUMENT, Problem, too_large};
use crate::foreign::Foreign;
use crate::format::Format;
use crate::heading::{self, Columns};
use crate::nine_lines::NineLines;
use crate::options::Options;
use crate::passage::{Passage, Token};
use crate::remark::{self, Remark};
use crate::rule_names::{self, Naming};

/// The most lines in a row that may hold no puzzle.
const MAX_PASSED: usize = 100_000;

pub(crate) enum Split {
    Chunk(Box<Chunk>),
    Lines(NineLines),
}

/// The remarks that a JSON document makes, if it holds no puzzle.
pub(crate) type ReadAside = fn(&Arc<Passage>, &Options) -> Option<Vec<Remark>>;

pub(crate) struct Splitter<'a> {
    window: Window<'a>,
    declarations: Declarations,
    asides: Asides,
    read_aside: ReadAside,
    ready: VecDeque<Box<Chunk>>,
    /// The last entry, while the text after it is being read.
    held: Option<Box<Chunk>>,
    /// Whether the lines of text stand under a heading such as `Rules:`.
    is_under_rules: bool,
    /// The lines since the last entry, and their bytes.
    passed: Vec<Arc<Passage>>,
    bytes_passed: usize,
    last: Last,
    /// Whether an `.sdk` file's `[Puzzle]` has begun, so that its other sections are not puzzles.
    has_sections: bool,
    /// The first line that might have been meant as a puzzle.
    stray: Option<Box<Fault>>,
}

impl<'a> Splitter<'a> {
    pub(crate) fn new(decoder: Decoder<'a>, options: Options, read_aside: ReadAside) -> Self {
        Self {
            window: Window::new(decoder, options),
            declarations: Declarations::default(),
            asides: Asides::default(),
            read_aside,
            ready: VecDeque::new(),
            held: None,
            is_under_rules: false,
            passed: Vec::new(),
            bytes_passed: 0,
            last: Last::Nothing,
            has_sections: false,
            stray: None,
        }
    }

    pub(crate) fn options(&self) -> &Options {
        &self.window.options
    }

    pub(crate) fn set_options(&mut self, options: Options) {
        self.window.options = options;
        self.window.reclassify();
    }

    pub(crate) fn position(&self) -> u64 {
        self.window.decoder.position
    }

    /// Whether more can be had without waiting for input.
    pub(crate) fn has_more(&self) -> bool {
        !self.ready.is_empty() || self.held.is_some() || self.window.decoder.has_line()
    }

    /// The next entry, or up to `most` plain lines.
    pub(crate) fn next(&mut self, most: usize) -> io::Result<Option<Split>> {
        loop {
            if let Some(chunk) = self.ready.pop_front().or_else(|| self.release()) {
                return Ok(Some(Split::Chunk(chunk)));
            } else if let Some(lines) = self.nine_lines(most) {
                return Ok(Some(Split::Lines(lines)));
            } else if let Some(line) = self.window.get(0) {
                self.step(&line);
                continue;
            }
            if let Some(chunk) = self.release_last() {
                return Ok(Some(Split::Chunk(chunk)));
            }
            match self.window.decoder.trouble.take() {
                None => return Ok(None),
                Some(Trouble::Io(error)) => return Err(error),
                Some(Trouble::Refused(fault)) => {
                    self.passed.clear(); // It is not fit to show.
                    self.push(Body::Fault(fault, Format::Sized), Trailer::default(), false);
                }
            }
        }
    }

    /// The fault of an input that has given no entry.
    pub(crate) fn no_puzzle(&mut self) -> Box<Fault> {
        let problem = self.options().from.map_or(Problem::NoPuzzle, Problem::NotInFormat);
        let mut fault = self.stray.take().unwrap_or_else(|| Fault::new(1, problem));
        fault.text = self.passed.iter().flat_map(|line| [&line.text, "\n"]).collect();
        fault
    }

    /// Returns the entry that is held back, if no more text can be about it: a plain line is next,
    /// or the input has ended or paused. Whoever is writing it may be waiting for the answer.
    fn release(&mut self) -> Option<Box<Chunk>> {
        if self.held.is_none() || !self.window.is_empty() {
            return None;
        }
        let ahead = self.window.decoder.look_ahead();
        if ahead.is_empty() {
            return self.release_last();
        }
        let is_plain =
            self.passed.is_empty() && NineLines::are_next(ahead, &self.declarations.columns);
        self.held.take_if(|_| is_plain)
    }

    /// The held entry, with the text under it that has no puzzle of its own.
    fn release_last(&mut self) -> Option<Box<Chunk>> {
        let mut chunk = self.held.take()?;
        chunk.declarations.remark(self.asides.end());
        chunk.text.extend_from_slice(&self.passed);
        Some(chunk)
    }

    fn nine_lines(&mut self, most: usize) -> Option<NineLines> {
        let (options, declared) = (&self.window.options, &self.declarations);
        let is_plain = self.window.is_empty()
            && self.held.is_none()
            && self.passed.iter().all(|line| line.text.is_empty())
            && options.allows(&[Format::Line, Format::Csv])
            && !options.answers
            && options.rules.is_empty()
            && declared.leaves_rules_alone()
            && self.asides.is_empty()
            && self.window.symbols().is_none_or(|symbols| *symbols == Symbols::numbers(9))
            && options.shape.or(declared.shape).is_none_or(|shape| shape.size() == 9);
        let decoder = &mut self.window.decoder;
        if is_plain && !decoder.has_line() {
            decoder.fill();
        }
        let lines = is_plain.then(|| NineLines::take(decoder, most, &declared.columns))??;
        self.pass_entry(Last::Line(81));
        Some(lines)
    }

    /// Deals with `line`, the first of the window, and perhaps with more.
    fn step(&mut self, line: &Line) {
        let follows_cell = self.passed.last().is_some_and(|above| above.text.trim().len() < 3);
        let (window, last) = (&mut self.window, self.last);
        if line.text().len() < 3
            && !follows_cell
            && (last == Last::Nothing || !line.text().is_empty())
            && let Some(found) = wrapped::one_cell_a_line(window)
        {
            return self.take(found, line);
        }
        // A list of cells straight after a grid is some rule's data.
        let list = |window: &mut Window| match (list::split(window)?, last) {
            (Found::Entries(entries), Last::Grid(_)) => Some(Found::Data(entries[0].1)),
            (found, _) => Some(found),
        };
        let data = |window: &mut Window| data::length(window, last).map(Found::Data);
        let found = match &line.class {
            Class::Blank | Class::Frame if line.by_position.is_none() => Found::Nothing(1),
            Class::Declaration(declaration) => self.declare(declaration),
            Class::Overlong => {
                let problem = Problem::TooLarge { what: "line", mebibytes: MAX_LINE >> 20 };
                window.pop();
                Found::one(Body::Fault(Fault::new(line.raw.line, problem), Format::Line), 0)
            }
            Class::Document(language) => document::split(window, *language),
            Class::Code(Code::Iss, _) => document::iss_items(window, line),
            Class::Code(code, token) => code_line(window, *code, token, last),
            Class::Puzzles(rows) if data::is_map_on_a_line(window, &rows[0], last) => {
                Found::Data(1)
            }
            Class::Puzzles(rows) => wrapped::nine(window).unwrap_or_else(|| {
                Found::Entries(rows.iter().map(|row| (Body::Line(row.clone(), None), 1)).collect())
            }),
            Class::Numbers(numbers) => (list(window))
                .or_else(|| wrapped::after_box_size(window, &self.declarations.numbers))
                .or_else(|| sized::split(window))
                .or_else(|| grid::starts_with_numbers(window, last))
                .or_else(|| data(window))
                .unwrap_or_else(|| {
                    // Numbers with words between them, as in a chapter's heading, are no header.
                    let is_number =
                        |text: &str| !text.contains(char::is_alphabetic) || is_comment(text);
                    if self.passed.last().is_some_and(|above| !is_number(&above.text)) {
                        self.declarations.numbers.clear();
                    }
                    self.declarations.numbers.extend(numbers);
                    Found::Nothing(1)
                }),
            Class::Prose => list(window).or_else(|| data(window)).unwrap_or(Found::Stray(None)),
            Class::Blank | Class::Frame | Class::Dashes | Class::Cells => (sized::split(window))
                .or_else(|| list(window))
                .or_else(|| wrapped::nine(window))
                .or_else(|| grid::small_puzzles(window, 0, last))
                .or_else(|| data(window))
                .or_else(|| table::split(window))
                .unwrap_or_else(|| grid::split(window, last, !self.passed.is_empty())),
        };
        self.take(found, line);
    }

    fn take(&mut self, found: Found, line: &Line) {
        let entries = match found {
            Found::Entries(entries) => entries,
            Found::Nothing(lines) => {
                if matches!(line.class, Class::Blank) {
                    let captions = self.asides.gap();
                    self.count_against_held(captions);
                    let is_heading = |above: &Arc<Passage>| heading::announces_rules(&above.text);
                    self.is_under_rules &= self.passed.last().is_some_and(is_heading);
                }
                return self.pass(lines);
            }
            Found::Data(lines) => return self.pass_data(line, lines),
            Found::Stray(fault) => {
                self.stray = self.stray.take().or(fault);
                return if data::is_lone_data(line) {
                    self.pass_data(line, 1)
                } else {
                    self.pass_text(line)
                };
            }
        };
        if let [(Body::Document(Language::Json, document), _)] = &entries[..]
            && let Some(remarks) = (self.read_aside)(document, self.options())
        {
            for remark in remarks {
                let above = self.asides.text(Some(remark), Reach::End);
                self.count_against_held(above);
            }
            self.bytes_passed += document.text.len();
            self.passed.push(Passage::new(document.line, document.text.trim_end()));
            return self.pass(0);
        }
        let (count, mut done) = (entries.len(), 0);
        let is_shared = entries.windows(2).any(|pair| pair[0].1 == pair[1].1);
        for (number, (body, end)) in (1..).zip(entries) {
            self.pass(end - mem::replace(&mut done, end));
            let mut trailer = Trailer::default();
            if let (Last::Grid(size), true) = (body.as_last(), number == count) {
                let lines = trailer::split(&mut self.window, size, &mut trailer);
                self.pass(lines);
            }
            self.push(body, trailer, is_shared);
        }
    }

    /// Passes a title, a comment or any other line of text.
    fn pass_text(&mut self, line: &Line) {
        if let Some(columns) = Columns::read(line.text()) {
            self.declarations.columns = columns;
        }
        let (remark, is_tag) = match heading::remark(&line.row.line) {
            (_, false) if self.is_under_rules => {
                (Remark::of_rules(Token::new(&line.row.line, line.text())), false)
            }
            other => other,
        };
        self.is_under_rules |= heading::announces_rules(line.text());
        if remark.is_none() && rule_names::in_title(line.text()) == Naming::Classic {
            self.asides.classic();
        }
        let above = self.asides.text(remark, if is_tag { Reach::NextEntry } else { Reach::End });
        self.count_against_held(above);
        self.pass(1);
    }

    /// Passes lines of data, which may belong to the entry on either side.
    fn pass_data(&mut self, first: &Line, lines: usize) {
        self.stray.get_or_insert_with(|| first.raw.fault(Problem::Seems(Foreign::Table)));
        let start = self.passed.len();
        self.pass(lines);
        let matter =
            self.passed[start..].iter().flat_map(|line| remark::lines(&line.text)).collect();
        let remark = Remark::opaque(matter, Token::new(&first.raw, first.raw.text.trim()));
        let above = self.asides.text(Some(remark), Reach::NextEntry);
        self.count_against_held(above);
        let above = self.asides.gap();
        self.count_against_held(above);
        // What is left of an entry that is no puzzle goes with it.
        if let Some(held) = &mut self.held {
            held.text.append(&mut self.passed);
        }
    }

    fn count_against_held(&mut self, remarks: impl IntoIterator<Item = Remark>) {
        if let Some(held) = &mut self.held {
            held.declarations.remark(remarks);
        }
    }

    fn declare(&mut self, declaration: &Declaration) -> Found {
        match declaration {
            Declaration::Box(shape) => self.declarations.declare(Some(*shape), None),
            Declaration::Symbols(symbols) => self.declarations.declare(None, Some(symbols.clone())),
            Declaration::Rules(names) => self.declarations.rules = Some(names.clone()),
            Declaration::Unread(text) => {
                let remark = Remark::opaque(remark::lines(text.text()), text.clone());
                let above = self.asides.text(Some(remark), Reach::End);
                self.count_against_held(above);
            }
            Declaration::BadBox(text) => {
                let problem = Problem::Expected("a box's height and width, such as 2x3");
                self.declarations.shape_fault = Some(text.fault(problem));
            }
            Declaration::BadSymbols(text, problem) => {
                self.declarations.symbols_fault = Some(text.fault(problem.clone()));
            }
            Declaration::SoloParameters(text) => self.declarations.solo = Some(text.clone()),
            Declaration::Map(_) => return trailer::without_grid(&mut self.window),
            Declaration::Section(Section::Puzzle) => self.has_sections = true,
            Declaration::Section(kind) if self.has_sections => {
                let lines = self.section_length();
                return if *kind == Section::Progress {
                    Found::Nothing(lines)
                } else {
                    Found::Data(lines)
                };
            }
            Declaration::Section(_) => return Found::Stray(None),
        }
        self.window.set_symbols(self.declarations.symbols.clone());
        Found::Nothing(1)
    }

    /// A section such as `[State]` runs up to the next, or to a gap after a grid's worth of lines.
    fn section_length(&mut self) -> usize {
        let size = if let Last::Grid(size) = self.last { size } else { 9 };
        let (mut end, mut filled) = (1, 0);
        while let Some(line) = self.window.get(end) {
            match line.class {
                Class::Declaration(Declaration::Section(_)) => break,
                Class::Blank if filled >= size => break,
                Class::Blank | Class::Frame => {}
                _ => filled += 1,
            }
            end += 1;
        }
        end
    }

    /// Moves on by so many lines.
    fn pass(&mut self, lines: usize) {
        for line in (0..lines).map_while(|_| self.window.pop()) {
            self.bytes_passed += line.text.len();
            self.passed.push(line);
        }
        let problem = match (self.passed.len(), self.bytes_passed) {
            (..=MAX_PASSED, ..=MAX_DOCUMENT) => return,
            (..=MAX_PASSED, _) => too_large("text without a puzzle"),
            _ => Problem::TooMuchText { lines: MAX_PASSED },
        };
        self.window.clear();
        self.window.decoder.refuse::<()>(self.passed[0].line, problem);
    }

    fn push(&mut self, body: Body, trailer: Trailer, is_shared: bool) {
        let is_sized = matches!(body, Body::Sized(_));
        let declared = &mut self.declarations;
        if declared.is_for_sized && !is_sized {
            declared.lapsed = declared.shape.take();
        }
        declared.is_for_sized = is_sized
            && declared.shape.is_some()
            && (declared.is_for_sized || !declared.is_inherited);
        let (mut declarations, text) = (declared.clone(), mem::take(&mut self.passed));
        declarations.remark(self.asides.in_force());
        let (last, is_puzzle) = (body.as_last(), |line: Arc<Line>| {
            matches!(line.class, Class::Puzzles(_) | Class::Code(..) | Class::Cells)
        });
        let starts_list = !matches!(last, Last::Grid(_))
            && text.len() > 1
            && !(self.window.is_empty() && self.window.decoder.look_ahead().is_empty())
            && self.window.get(0).is_some_and(is_puzzle);
        self.pass_entry(last);
        let chunk = Chunk { body, declarations, trailer, text, is_shared, starts_list };
        self.ready.extend(self.held.replace(Box::new(chunk)));
    }

    fn pass_entry(&mut self, last: Last) {
        self.last = last;
        self.passed.clear();
        self.bytes_passed = 0;
        self.is_under_rules = false;
        self.asides.pass_entry();
        self.declarations.pass_entry(!matches!(last, Last::Grid(_)));
        self.window.set_symbols(self.declarations.symbols.clone());
    }
}

/// A code is an entry. But a link that plainly holds no puzzle is a credit, unless it stands among
/// other links.
fn code_line(window: &mut Window, code: Code, token: &Token, last: Last) -> Found {
    let parts = token.text().split(['/', '?', '&', '=', '#']);
    let is_link = |(_, line): (_, Arc<Line>)| matches!(line.class, Class::Code(Code::Link, _));
    let is_opaque = |part: &str| {
        part.len() > 5 && part.contains(char::is_numeric) && part.contains(char::is_alphabetic)
    };
    let holds_cells = parts.clone().any(|part| {
        part.len() > 60
            || token.text().len() > 200
            || token.text().contains("?q=.")
            || (part.len() > 15 && part.bytes().all(|b| b == b'.' || b.is_ascii_digit()))
    });
    if code != Code::Link || holds_cells {
        return Found::one(Body::Code(code, token.clone()), 1);
    }
    let among_links = last == Last::Link || window.next_filled(1).is_some_and(is_link);
    let fault = token.fault(Problem::Seems(Foreign::of_link(token.text())));
    match among_links && parts.skip(3).any(is_opaque) {
        true => Found::one(Body::Code(code, token.clone()), 1),
        false => Found::Stray(Some(fault)),
    }
}
