//! Stage 1: bytes to lines.

use std::io::{self, Read};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::fault::{Fault, MAX_DOCUMENT, Problem, too_large};
use crate::foreign::Foreign;
use crate::passage::Passage;

const READ_SIZE: usize = 64 << 10;
const LOOK_AHEAD: usize = 512;
/// How many bytes show what kind of file this is.
const HEAD: usize = 4;

type Input<'a> = Box<dyn Read + Send + 'a>;

/// Why the input cannot be read any further.
#[derive(Debug)]
pub(crate) enum Trouble {
    Io(io::Error),
    Refused(Box<Fault>),
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// The text that the reader sees in some bytes, with a line feed after each line.
///
/// # Errors
/// They are not text, or a line is too long.
pub fn decode(bytes: &[u8]) -> Result<String, Box<Fault>> {
    let (mut decoder, mut text) = (Decoder::new(bytes), String::new());
    while let Some(line) = decoder.next_line() {
        text.extend([&line.text, "\n"]);
    }
    // Reading from a slice cannot fail.
    if let Some(Trouble::Refused(fault)) = decoder.trouble { Err(fault) } else { Ok(text) }
}

/// The lines of an input in UTF-8, or in UTF-16 with its byte order mark, whatever their endings.
pub(crate) struct Decoder<'a> {
    input: Input<'a>,
    /// `buffer[start..end]` has been read and not yet given out.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// The number of the next line.
    pub line: usize,
    /// How many bytes have been given out.
    pub position: u64,
    has_started: bool,
    has_ended: bool,
    /// Whether the last read filled the room that it had, so that the next is unlikely to wait.
    is_flowing: bool,
    pub trouble: Option<Trouble>,
}

impl<'a> Decoder<'a> {
    pub(crate) fn new(input: impl Read + Send + 'a) -> Self {
        Self {
            input: Box::new(input),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            line: 1,
            position: 0,
            has_started: false,
            has_ended: false,
            is_flowing: true,
            trouble: None,
        }
    }

    /// The next line, without its ending.
    pub(crate) fn next_line(&mut self) -> Option<Arc<Passage>> {
        let mut length = 0;
        let ending = loop {
            let rest = &self.buffered()[length..];
            let found = memchr::memchr3(b'\n', b'\r', 0, rest);
            let ending = found.map(|at| rest[at]);
            length += found.unwrap_or(rest.len());
            if ending == Some(0) {
                return self.refuse(self.line, Problem::Binary);
            } else if length > MAX_DOCUMENT {
                return self.refuse(self.line, too_large("line"));
            } else if ending.is_some() || !self.fill() {
                break ending;
            }
        };
        let mut used = length + usize::from(ending.is_some());
        if ending == Some(b'\r') && (self.buffered().len() > used || self.fill()) {
            used += usize::from(self.buffered()[used] == b'\n');
        }
        if used == 0 || (ending.is_none() && self.trouble.is_some()) {
            return None;
        }
        let line = Passage::new(self.line, String::from_utf8_lossy(&self.buffered()[..length]));
        self.consume(used, 1);
        Some(line)
    }

    /// The bytes that can be had without waiting.
    pub(crate) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Whether the next line can be had without waiting.
    pub(crate) fn has_line(&self) -> bool {
        self.buffered().len() > 4096 || memchr::memchr2(b'\n', b'\r', self.buffered()).is_some()
    }

    /// The bytes ahead: a few lines' worth at least, unless more would have to be waited for.
    pub(crate) fn look_ahead(&mut self) -> &[u8] {
        while self.buffered().len() < LOOK_AHEAD && self.is_flowing && self.fill() {}
        self.buffered()
    }

    /// Passes over buffered bytes that make up so many lines.
    pub(crate) fn consume(&mut self, bytes: usize, lines: usize) {
        self.start += bytes;
        self.position += bytes as u64;
        self.line += lines;
    }

    /// Gives up on the rest of the input.
    pub(crate) fn refuse<T>(&mut self, line: usize, problem: Problem) -> Option<T> {
        self.trouble.get_or_insert(Trouble::Refused(Fault::new(line, problem)));
        (self.start, self.has_ended) = (self.end, true);
        None
    }

    /// Reads more. False at the end of the input, or on trouble.
    pub(crate) fn fill(&mut self) -> bool {
        if self.has_ended {
            return false;
        }
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        // The lines at the end of each read miss the short cut, so a long file gets longer reads.
        let room = self.position.clamp(READ_SIZE as u64, 8 * READ_SIZE as u64) as usize;
        self.buffer.resize(self.buffer.len().max(self.end + room), 0);
        let count = self.read().unwrap_or_else(|trouble| {
            self.trouble = Some(trouble);
            0
        });
        self.is_flowing =
            count >= READ_SIZE / 2 || self.position + (self.end + count) as u64 <= HEAD as u64;
        self.end += count;
        self.has_ended = count == 0;
        !self.has_ended
    }

    fn read(&mut self) -> Result<usize, Trouble> {
        if !std::mem::replace(&mut self.has_started, true) {
            self.input = as_text(std::mem::replace(&mut self.input, Box::new(io::empty())))?;
        }
        loop {
            match self.input.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return Ok(result?),
            }
        }
    }
}

/// Drops a byte order mark, and turns UTF-16 into UTF-8 and a workbook into CSV.
fn as_text(mut input: Input<'_>) -> Result<Input<'_>, Trouble> {
    let refuse = |problem| Trouble::Refused(Fault::new(1, problem));
    let mut head = Vec::new();
    input.by_ref().take(HEAD as u64).read_to_end(&mut head)?;
    let whole = io::Cursor::new(head.clone()).chain(input);
    #[cfg(feature = "workbooks")]
    if crate::workbook::is_workbook(&head) {
        let mut bytes = Vec::new();
        whole.take(MAX_DOCUMENT as u64 + 1).read_to_end(&mut bytes)?;
        return Ok(Box::new(io::Cursor::new(crate::workbook::to_csv(&bytes).map_err(refuse)?)));
    }
    if let Some(kind) = Foreign::of_file(&head) {
        return Err(refuse(Problem::Seems(kind)));
    }
    Ok(Box::new(
        DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .utf8_passthru(true)
            .bom_override(true)
            .build(whole),
    ))
}
