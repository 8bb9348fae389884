//! Tells the formats apart, a line at a time, and hands each puzzle to the right reader.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::rc::Rc;
use std::{fmt, mem};

use quadrille_sudoku::Symbols;

use super::draft::Draft;
use super::fault::BadPuzzle;
use super::grid::{self, Found};
use super::json::{self, Document, NotJson};
use super::lines::{self, NineLines};
use super::preamble::Preamble;
use super::prose::is_comment;
use super::row::{Kind, Row};
use super::source::{Cursor, MAX_DOCUMENT, MAX_LINE, Passage, Source, Trouble};
use super::{Entry, Format, Options, Piece, pasted, size_of_grid, sized, solo, table, xml};

/// The most lines in a row that may hold no puzzle.
const MAX_SKIPPED_LINES: usize = 100_000;

/// Reads the puzzles of one input, in bounded memory.
pub struct Reader<'a> {
    source: Source<'a>,
    options: Options,
    preamble: Preamble,
    ready: VecDeque<Entry>,
    json: Option<Document>,
    xml: xml::Games,
    /// Text before this offset has been tried as JSON.
    tried_json: usize,
    /// Inside a section of an `.sdk` file, whether it is `[Puzzle]`.
    in_puzzle_section: Option<bool>,
    /// The size of the last puzzle, and whether it was on one line.
    last: Option<(usize, bool)>,
    /// The first line that looked like a row but was part of no grid.
    stray: Option<Box<BadPuzzle>>,
    finished: bool,
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("at", &self.source.at).finish_non_exhaustive()
    }
}

impl<'a> Reader<'a> {
    /// Reads nothing until a piece is asked for.
    pub fn new(input: impl Read + Send + 'a, options: Options) -> Self {
        Self {
            source: Source::new(input),
            options,
            preamble: Preamble::default(),
            ready: VecDeque::new(),
            json: None,
            xml: xml::Games::default(),
            tried_json: 0,
            in_puzzle_section: None,
            last: None,
            stray: None,
            finished: false,
        }
    }

    /// Changes how the rest is read.
    pub fn set_options(&mut self, options: Options) {
        self.options = options;
    }

    /// Whether there is more at hand, so that the next piece is unlikely to wait for input.
    pub fn has_more(&self) -> bool {
        !self.ready.is_empty() || self.json.is_some() || self.source.has_line()
    }

    /// How many bytes have been dealt with.
    pub fn position(&self) -> usize {
        self.source.at.offset
    }

    /// The next puzzles, `most` of them at most. An input with no puzzle gives one bad entry.
    ///
    /// # Errors
    /// Only those of the input itself.
    pub fn next_piece(&mut self, most: usize) -> io::Result<Option<Piece>> {
        loop {
            let from_json = |json: &mut Document| json.next(&self.options);
            let entry = self.ready.pop_front().or_else(|| self.json.as_mut().and_then(from_json));
            if let Some(mut entry) = entry.or_else(|| self.xml.next(&self.options)) {
                let size = entry.puzzle.as_ref().map_or(0, |puzzle| puzzle.shape().size());
                if let Err(bad) = &mut entry.puzzle
                    && bad.text.is_empty()
                {
                    bad.text = self.source.text(self.source.kept, self.source.at.offset);
                }
                let size = if size == 0 { self.last.map_or(0, |last| last.0) } else { size };
                self.found(size, entry.style.format == Format::Line);
                return Ok(Some(Piece::Entry(entry)));
            }
            self.json = None;
            if self.finished {
                return Ok(None);
            } else if let Some(lines) = self.step(most)? {
                self.found(9, true);
                return Ok(Some(Piece::Lines(lines)));
            }
        }
    }

    fn found(&mut self, size: usize, on_one_line: bool) {
        self.last = Some((size, on_one_line));
        self.source.kept = self.source.at;
        self.preamble = Preamble::default();
    }

    /// Whether `--from` allows one of these formats.
    fn allows(&self, formats: &[Format]) -> bool {
        self.options.from.is_none_or(|from| formats.contains(&from))
    }

    /// Whether 81 digits can only be the plain puzzle that they seem to be.
    fn takes_nine_lines(&self) -> bool {
        let plain = |options: &Options| {
            options.symbols.as_ref().is_none_or(|symbols| *symbols == Symbols::numbers(9))
                && options.shape.is_none_or(|shape| shape.size() == 9)
        };
        self.allows(&[Format::Line, Format::Csv])
            && plain(&self.options)
            && plain(&self.preamble.declared)
            && self.preamble.other_rules.is_none()
            && self.in_puzzle_section != Some(false)
    }

    /// Deals with at least one line, or finishes.
    fn step(&mut self, most: usize) -> io::Result<Option<NineLines>> {
        let head = self.source.head();
        let head = &head[head.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()..];
        let (is_json, is_xml, is_bracket) =
            (json::starts(head), xml::starts(head), head.starts_with(b"["));
        if self.takes_nine_lines()
            && !self.options.answers
            && let Some(lines) = NineLines::take(&mut self.source, most)
        {
            return Ok(Some(lines));
        }
        let surely_json = matches!(self.options.from, Some(Format::Json | Format::Ipuz));
        let is_json =
            (is_json && self.options.from.is_none()) || (surely_json && (is_json || is_bracket));
        if self.source.at.line - self.source.kept.line > MAX_SKIPPED_LINES {
            let message =
                format!("found no puzzle in {MAX_SKIPPED_LINES} lines, and read no further");
            self.refuse(BadPuzzle::new(self.source.kept.line, message));
        } else if is_xml && self.allows(&[Format::OpenSudoku]) {
            self.xml = xml::Games::read(&mut self.source);
        } else if is_json && self.source.at.offset >= self.tried_json {
            match Document::read(&mut self.source, surely_json) {
                Ok(document) => self.json = Some(document),
                Err(NotJson::Literal(end)) => self.tried_json = end,
                Err(NotJson::Bad(bad)) => self.ready.push_back(Entry::bad(bad, Format::Json)),
            }
            if matches!(self.source.trouble, Some(Trouble::LargeDocument)) && self.json.is_none() {
                self.finish()?;
            }
        } else {
            let mut next = self.source.at;
            match self.source.line(&mut next) {
                Some(line) => return Ok(self.text_line(&line, next)),
                None => self.finish()?,
            }
        }
        Ok(None)
    }

    /// Deals with what starts on `line`, which ends at `next`.
    fn text_line(&mut self, line: &Rc<Passage>, next: Cursor) -> Option<NineLines> {
        let start = self.source.at.offset;
        let text = line.text.trim();
        let mut lines = None;
        // With tabs, even an empty line may be a row of pasted cells.
        let is_bare = line.text.matches('\t').count() < 3;
        let is_padded_size = text.parse().is_ok_and(|size: usize| {
            let at = self.source.at;
            line.text.matches('\t').count() + 1 == size
                && sized::header(&mut self.source, at, &self.options).is_some()
        });
        let is_done = self.skips_section(text)
            || ((is_bare || is_padded_size) && (text.is_empty() || self.numbers(text, next)))
            || self.preamble.declaration(text);
        if !is_done {
            match solo::read(line).filter(|_| self.allows(&[Format::Solo])) {
                Some(draft) => self.push(draft, Format::Solo),
                None => lines = self.cells(line, next),
            }
        }
        if self.source.at.offset == start {
            self.source.at = next;
        }
        lines
    }

    /// Follows the `[Sections]` of an `.sdk` file. True for a line that is in no puzzle.
    fn skips_section(&mut self, text: &str) -> bool {
        let name = text.strip_prefix('[').and_then(|text| text.strip_suffix(']'));
        if let Some(name) =
            name.filter(|name| name.len() > 3 && name.chars().all(char::is_alphabetic))
        {
            let is_puzzle = name.eq_ignore_ascii_case("puzzle");
            self.in_puzzle_section =
                (is_puzzle || self.in_puzzle_section.is_some()).then_some(is_puzzle);
            return true;
        }
        self.in_puzzle_section == Some(false)
    }

    /// Deals with a line of one or two small numbers: a size, a box size or a box shape.
    fn numbers(&mut self, text: &str, next: Cursor) -> bool {
        let number = |token: &str| {
            token.parse::<u8>().ok().filter(|_| token.len() < 3 || !token.starts_with('0'))
        };
        let numbers: Option<Vec<_>> = text.split_whitespace().take(3).map(number).collect();
        let Some(numbers) = numbers.filter(|numbers| matches!(numbers.len(), 1 | 2)) else {
            return false;
        };
        if numbers.len() == 2 && self.last.is_some_and(|last| last.0 == 4) && text.len() > 4 {
            return false;
        } else if let [box_size @ 2..=6] = numbers[..]
            && self.preamble.numbers.len() < 2
            && self.allows(&[Format::Spaced])
            && let Some(draft) = grid::wrapped(&mut self.source, next, box_size.into())
        {
            self.push(Ok(draft), Format::Spaced);
        } else if self.allows(&[Format::Sized])
            && let Some(header) = {
                let at = self.source.at;
                sized::header(&mut self.source, at, &self.options)
            }
        {
            let entry = sized::read(&mut self.source, &header, &self.options);
            self.push_entry(entry);
        } else if numbers.len() == 2
            && text.len() == 5
            && !text.contains("  ")
            && numbers[0] != numbers[1]
        {
            return false; // Four packed cells, as in `12 04`.
        }
        self.preamble.numbers.extend(numbers.into_iter().map(usize::from));
        true
    }

    /// Deals with a line that is a puzzle, starts a grid, or is only text.
    fn cells(&mut self, line: &Rc<Passage>, next: Cursor) -> Option<NineLines> {
        let options = self.settings();
        if !self.allows(&[
            Format::Line,
            Format::Spaced,
            Format::Grid,
            Format::Sdk,
            Format::Ss,
            Format::Marks,
            Format::Csv,
        ]) {
            return None;
        }
        if self.takes_nine_lines()
            && let Some(draft) = pasted::read(&mut self.source, line, next)
        {
            self.push(Ok(draft), Format::Line);
            return None;
        }
        if let Some(field) = lines::field(line, &options) {
            if let Some(lines) = NineLines::one(&field).filter(|_| self.takes_nine_lines()) {
                return Some(lines);
            } else if let Some(entry) = lines::pencil_marks(&field.text, line.line) {
                self.push_entry(entry);
                return None;
            }
        }
        if let Some((cells, packed)) = lines::cells(line, &options)
            && self.is_whole_puzzle(cells.len(), packed, &options)
        {
            self.push(lines::draft(cells, packed), Format::Line);
            return None;
        }
        let symbols = options.symbols.as_ref();
        let row = Row::new(Rc::clone(line), symbols);
        let found = match row.kind {
            Kind::Cells if row.delimiter.is_some() => {
                table::read(&mut self.source, symbols, options.shape.map(|shape| shape.size()))
            }
            Kind::Cells | Kind::Dashes if !is_comment(&line.text) || symbols.is_some() => {
                vec![grid::read(&mut self.source, symbols, self.last.map_or(0, |last| last.0))]
            }
            _ => {
                self.source.at = next;
                self.title(line);
                vec![]
            }
        };
        for found in found {
            match found {
                Found::Grid(draft) => self.push(Ok(draft), Format::Spaced),
                Found::Bad(bad, format) => self.push(Err(bad), format),
                Found::Stray(fault) => match self.cut_short(line, next) {
                    Some(bad) => self.push(Err(bad), Format::Line),
                    None => self.stray = self.stray.take().or(fault),
                },
            }
        }
        None
    }

    /// Among 9×9 lines, a stump is a bad puzzle: to drop it would put the results out of step.
    fn cut_short(&mut self, line: &Passage, mut next: Cursor) -> Option<Box<BadPuzzle>> {
        lines::cut_short(line).filter(|_| {
            self.last == Some((9, true))
                || self.source.line(&mut next).is_some_and(|line| lines::starts_with_nine(&line))
        })
    }

    /// Whether a line of `count` cells is meant as a whole puzzle.
    fn is_whole_puzzle(&mut self, count: usize, packed: bool, options: &Options) -> bool {
        let size =
            options.shape.map(|shape| shape.size()).or(options.symbols.as_ref().map(|s| s.size()));
        // In a file of small puzzles, a line of about the same length is one more, sound or not.
        let follows = self
            .last
            .is_some_and(|(size, on_one_line)| on_one_line && count.abs_diff(size * size) <= 3);
        match options.from {
            Some(Format::Line) => true,
            _ if count > 50 => true,
            Some(Format::Csv) | None if follows && self.source.at.line == self.source.kept.line => {
                true
            }
            Some(Format::Csv) | None if size_of_grid(count).is_some() => match size {
                Some(size) => size != count,
                None => lines::is_small_puzzle(&mut self.source, count, options),
            },
            _ => packed && (follows || (count > super::MAX_SIZE + 2 && count != 49)),
        }
    }

    /// Deals with a line of text.
    fn title(&mut self, line: &Passage) {
        if line.text.starts_with("N4Ig") || line.text.contains("f-puzzles.com/?load") {
            let fault =
                BadPuzzle::in_line(line, "f-puzzles links are not read: they can hold other rules");
            self.push(
                Err(fault.help("export the clues as a line of 81 characters")),
                Format::Spaced,
            );
        } else if self.options.from.is_none() {
            self.preamble.title(line);
        }
    }

    /// The options, with what the preamble declares filling the gaps.
    fn settings(&self) -> Options {
        let declared = &self.preamble.declared;
        let symbols = self.options.symbols.clone().or_else(|| declared.symbols.clone());
        Options { shape: self.options.shape.or(declared.shape), symbols, ..self.options }
    }

    fn push(&mut self, draft: Result<Draft, Box<BadPuzzle>>, format: Format) {
        let entry = match draft {
            Ok(mut draft) => {
                draft.shape = self.preamble.shape(draft.size).or(draft.shape);
                draft.finish(&self.settings())
            }
            Err(bad) => Entry::bad(bad, format),
        };
        self.push_entry(entry);
    }

    fn push_entry(&mut self, mut entry: Entry) {
        if let Some(refusal) = self.preamble.other_rules.take() {
            entry.puzzle = Err(refusal);
        }
        self.ready.push_back(entry);
    }

    /// Ends the input with a fault, without repeating text that is not fit to show.
    fn refuse(&mut self, fault: Box<BadPuzzle>) {
        self.source.kept = self.source.at;
        self.ready.push_back(Entry::bad(fault, Format::Sized));
        self.finished = true;
    }

    fn finish(&mut self) -> io::Result<()> {
        self.finished = true;
        let mib = |bytes: usize| bytes >> 20;
        match self.source.trouble.take() {
            Some(Trouble::Io(error)) => return Err(error),
            Some(Trouble::Binary { line }) => {
                let fault = BadPuzzle::new(line, "this is not a text file: it holds a NUL byte");
                self.refuse(fault.help("save a spreadsheet as CSV, and a document as plain text"));
            }
            Some(Trouble::LongLine { line }) => {
                self.refuse(BadPuzzle::new(
                    line,
                    format!("this line is longer than {} MiB", mib(MAX_LINE)),
                ));
            }
            Some(Trouble::LargeDocument) => {
                let message = format!("this document is larger than {} MiB", mib(MAX_DOCUMENT));
                let help = "a file with a puzzle on each line, plain or JSON, may be of any size";
                self.refuse(BadPuzzle::new(self.source.kept.line, message).help(help));
            }
            None if self.last.is_none() => {
                let fault = mem::take(&mut self.preamble.other_rules).or(self.stray.take());
                let fault = fault.unwrap_or_else(|| match self.options.from {
                    Some(format) => BadPuzzle::new(1, format!("found no puzzle in the {format} format"))
                        .help("without --from, the format is detected"),
                    None => BadPuzzle::new(1, "found no puzzle")
                        .help("expected rows of cells, or a puzzle a line; --symbols declares unusual symbols"),
                });
                self.ready.push_back(Entry::bad(fault, Format::Sized));
            }
            None => {}
        }
        Ok(())
    }
}
