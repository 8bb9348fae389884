//! The stages, joined up.

use std::fmt;
use std::io::{self, Read};

use crate::decode::Decoder;
use crate::entry::Entry;
use crate::format::Format;
use crate::nine_lines::NineLines;
use crate::options::Options;
use crate::parse::{self, Entries};
use crate::split::{Split, Splitter};

/// Reads every puzzle in `bytes`. There is always an entry: input with no puzzle gives a bad one.
pub fn read_puzzles<'a>(
    bytes: &'a [u8],
    options: &Options,
) -> impl Iterator<Item = Entry> + use<'a> {
    // Reading from a slice cannot fail.
    Reader::new(bytes, options.clone()).map_while(Result::ok)
}

/// One or more puzzles, in input order.
#[derive(Debug)]
pub enum Piece {
    /// A puzzle that has been parsed.
    Entry(Entry),
    /// Plain 9×9 lines, for the receiver to parse.
    Lines(NineLines),
}

impl Piece {
    /// How many puzzles it holds.
    pub fn count(&self) -> usize {
        match self {
            Self::Entry(_) => 1,
            Self::Lines(lines) => lines.count(),
        }
    }

    /// Its puzzles.
    pub fn into_entries(self) -> impl Iterator<Item = Entry> {
        let (entry, lines) = match self {
            Self::Entry(entry) => (Some(entry), None),
            Self::Lines(lines) => (None, Some(lines)),
        };
        let parse = |lines: NineLines| (0..lines.count()).map(move |at| lines.entry(at));
        entry.into_iter().chain(lines.into_iter().flat_map(parse))
    }
}

/// The entries of one input, read in bounded memory. Its only errors are those of the input itself.
pub struct Reader<'a> {
    splitter: Splitter<'a>,
    /// The entries left in the last chunk.
    entries: Entries,
    has_given: bool,
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("bytes_read", &self.bytes_read()).finish_non_exhaustive()
    }
}

impl<'a> Reader<'a> {
    /// Reads nothing until an entry is asked for.
    pub fn new(input: impl Read + Send + 'a, options: Options) -> Self {
        let splitter = Splitter::new(Decoder::new(input), options, parse::remarks_without_puzzle);
        Self { splitter, entries: Entries::One(None), has_given: false }
    }

    /// Changes how the rest is read.
    pub fn set_options(&mut self, options: Options) {
        self.splitter.set_options(options);
    }

    /// Whether there is more at hand, so that the next piece is unlikely to wait for input.
    pub fn has_more(&self) -> bool {
        self.entries.has_more() || self.splitter.has_more()
    }

    /// How many bytes of text have been read.
    pub fn bytes_read(&self) -> u64 {
        self.splitter.position()
    }

    /// The next puzzles, `most` of them at most. An input with no puzzle gives one bad entry.
    ///
    /// # Errors
    /// Only those of the input itself.
    pub fn next_piece(&mut self, most: usize) -> io::Result<Option<Piece>> {
        let piece = loop {
            if let Some(entry) = self.entries.next(self.splitter.options()) {
                break Piece::Entry(entry);
            }
            match self.splitter.next(most)? {
                Some(Split::Chunk(chunk)) => {
                    self.entries = parse::chunk(*chunk, self.splitter.options())
                }
                Some(Split::Lines(lines)) => break Piece::Lines(lines),
                None if self.has_given => return Ok(None),
                None => {
                    let mut fault = self.splitter.no_puzzle();
                    fault.text += self.entries.text();
                    fault.name_the_cause();
                    break Piece::Entry(Entry::bad(fault, Format::Sized));
                }
            }
        };
        self.has_given = true;
        Ok(Some(piece))
    }
}

impl Iterator for Reader<'_> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_piece(1).map(|piece| piece?.into_entries().next()).transpose()
    }
}
