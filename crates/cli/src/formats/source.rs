//! Bytes to lines: encodings, line endings, look-ahead and the limits on all three.

use std::borrow::Cow;
use std::io::{self, Read};
use std::rc::Rc;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The longest line of text, in bytes. Lines of JSON and XML may be as long as a document.
pub const MAX_LINE: usize = 1 << 20;
/// The most bytes held at once: a JSON value, an XML file, or a puzzle and the text before it.
pub const MAX_DOCUMENT: usize = 32 << 20;
const READ_SIZE: usize = 64 << 10;

/// A place in the input. Readers look ahead by moving a copy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    pub offset: usize,
    pub line: usize,
}

/// Some text (usually one line) and the number of the line that it starts on.
#[derive(Debug)]
pub(super) struct Passage {
    pub line: usize,
    pub text: String,
}

/// Why the input cannot be read any further.
#[derive(Debug)]
pub(super) enum Trouble {
    Io(io::Error),
    Binary { line: usize },
    LongLine { line: usize },
    LargeDocument,
}

/// A window on the input, from the end of the last puzzle to as far as a reader has looked.
pub(super) struct Source<'a> {
    input: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    filled: usize,
    /// The offset in the input of `buffer[0]`.
    base: usize,
    started: bool,
    ended: bool,
    /// The end of the last puzzle. Text before it may be dropped.
    pub kept: Cursor,
    /// The first text not yet dealt with.
    pub at: Cursor,
    pub trouble: Option<Trouble>,
}

impl<'a> Source<'a> {
    pub(super) fn new(input: impl Read + Send + 'a) -> Self {
        let start = Cursor { offset: 0, line: 1 };
        Self {
            input: Box::new(input),
            buffer: Vec::new(),
            filled: 0,
            base: 0,
            started: false,
            ended: false,
            kept: start,
            at: start,
            trouble: None,
        }
    }

    /// The bytes from `offset` on that have been read so far.
    pub(super) fn buffered(&self, offset: usize) -> &[u8] {
        &self.buffer[offset - self.base..self.filled]
    }

    /// Reads more. False at the end of the input, or on trouble.
    pub(super) fn fill(&mut self) -> bool {
        if self.ended {
            return false;
        }
        let done = self.kept.offset - self.base;
        if self.filled - done > MAX_DOCUMENT {
            self.trouble = Some(Trouble::LargeDocument);
            self.ended = true;
            return false;
        }
        if done > self.filled / 2 {
            self.buffer.copy_within(done..self.filled, 0);
            self.filled -= done;
            self.base += done;
        }
        if self.buffer.len() < self.filled + READ_SIZE {
            self.buffer.resize(self.filled + READ_SIZE, 0);
        }
        let count = self.read().unwrap_or_else(|error| {
            self.trouble = Some(Trouble::Io(error));
            0
        });
        self.filled += count;
        self.ended = count == 0;
        !self.ended
    }

    /// Gives up on the rest of the input.
    pub(super) fn stop(&mut self) {
        self.at.offset = self.base + self.filled;
        self.ended = true;
    }

    fn read(&mut self) -> io::Result<usize> {
        if !std::mem::replace(&mut self.started, true) {
            self.choose_encoding()?;
        }
        loop {
            match self.input.read(&mut self.buffer[self.filled..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }

    /// Drops a byte order mark, and turns UTF-16 (with a mark or without) into UTF-8.
    fn choose_encoding(&mut self) -> io::Result<()> {
        let mut head = Vec::new();
        self.input.by_ref().take(4).read_to_end(&mut head)?;
        let (encoding, mark) = match head[..] {
            [0xEF, 0xBB, 0xBF, ..] => (None, 3),
            [0xFF, 0xFE, ..] => (Some(UTF_16LE), 2),
            [0xFE, 0xFF, ..] => (Some(UTF_16BE), 2),
            [1..=255, 0, 1..=255, 0] => (Some(UTF_16LE), 0),
            [0, 1..=255, 0, 1..=255] => (Some(UTF_16BE), 0),
            _ => (None, 0),
        };
        let mut rest = std::mem::replace(&mut self.input, Box::new(io::empty()));
        if head.len() < 4 {
            // A terminal reports its end only once.
            rest = Box::new(io::empty());
        }
        let whole = io::Cursor::new(head.split_off(mark)).chain(rest);
        self.input = match encoding {
            None => Box::new(whole),
            Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(whole)),
        };
        Ok(())
    }

    /// The start of the next line: all of it, or enough to tell what it is.
    pub(super) fn head(&mut self) -> &[u8] {
        while !self.has_line() && self.buffered(self.at.offset).len() < 256 && self.fill() {}
        self.buffered(self.at.offset)
    }

    /// Whether the next line can be had without waiting for input.
    pub(super) fn has_line(&self) -> bool {
        let bytes = self.buffered(self.at.offset);
        bytes.len() > 4096 || memchr::memchr2(b'\n', b'\r', bytes).is_some()
    }

    /// The line at `cursor`, as it was written. Moves the cursor past it.
    pub(super) fn raw_line(&mut self, cursor: &mut Cursor) -> Option<Passage> {
        let mut length = 0;
        let ending = loop {
            let rest = &self.buffered(cursor.offset)[length..];
            let found = memchr::memchr3(b'\n', b'\r', 0, rest);
            let ending = found.map(|at| rest[at]);
            length += found.unwrap_or(rest.len());
            if ending == Some(0) {
                self.trouble = Some(Trouble::Binary { line: cursor.line });
                return None;
            } else if length > MAX_LINE {
                self.trouble = Some(Trouble::LongLine { line: cursor.line });
                return None;
            } else if ending.is_some() {
                break ending;
            } else if !self.fill() {
                if length == 0 || self.trouble.is_some() {
                    return None;
                }
                break None;
            }
        };
        let mut next = length + usize::from(ending.is_some());
        if ending == Some(b'\r') {
            if self.buffered(cursor.offset).len() == next {
                self.fill();
            }
            next += usize::from(self.buffered(cursor.offset).get(next) == Some(&b'\n'));
        }
        let text = decode(&self.buffered(cursor.offset)[..length]).into_owned();
        let line = Passage { line: cursor.line, text };
        *cursor = Cursor { offset: cursor.offset + next, line: cursor.line + 1 };
        Some(line)
    }

    /// The line at `cursor`, with look-alike characters made plain. Moves the cursor past it.
    pub(super) fn line(&mut self, cursor: &mut Cursor) -> Option<Rc<Passage>> {
        let mut line = self.raw_line(cursor)?;
        if let Cow::Owned(text) = plain(&line.text) {
            line.text = text;
        }
        if line.text.contains("+0") && line.text.contains(['e', 'E'])
            || line.text.matches(".00").nth(3).is_some()
        {
            line.text = whole_numbers(&line.text);
        }
        Some(Rc::new(line))
    }

    /// The text between two places.
    pub(super) fn text(&self, from: Cursor, to: usize) -> String {
        decode(&self.buffered(from.offset)[..to - from.offset]).into_owned()
    }
}

/// Text that is not UTF-8 is nearly always Windows-1252, in which every byte means something.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from)
}

/// Undoes what word processors and input methods do to a grid.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.ends_with('\x1A') {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.trim_end_matches('\x1A').chars() {
        match c {
            '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{AD}' => {}
            '…' => plain.push_str("..."),
            '‐'..='―' | '−' => plain.push('-'),
            '·' | '•' | '∙' | '⋅' | '・' | '□' => plain.push('.'),
            '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' | '‖' => plain.push('|'),
            '“' | '”' | '„' => plain.push('"'),
            '‘' | '’' => plain.push('\''),
            '！'..='～' => plain.extend(char::from_u32(c as u32 - 0xFEE0)),
            _ if c != '\t' && c.is_whitespace() => plain.push(' '),
            _ => plain.push(c),
        }
    }
    plain.into()
}

/// Rewrites cells such as `5.000000e+00`, which numerical programs save, as whole numbers.
fn whole_numbers(text: &str) -> String {
    let separators = [' ', '\t', ',', ';', '"'];
    let mut whole = String::new();
    for part in text.split_inclusive(separators) {
        let token = part.trim_end_matches(separators);
        let decimal = token.contains(['.', '+'])
            && matches!(
                token.as_bytes(),
                [b'0'..=b'9', b'.' | b'e' | b'E', ..] | [b'1'..=b'3', b'0'..=b'9', b'.', ..]
            );

        match token.parse::<f64>() {
            Ok(number) if decimal && number.fract() == 0.0 && number <= 36.0 => {
                whole += &format!("{number}{}", &part[token.len()..]);
            }
            _ => whole += part,
        }
    }
    whole
}

/// The number of line endings in `text`, of any kind.
pub(super) fn count_lines(text: &[u8]) -> usize {
    let ends = |&at: &usize| text[at] == b'\n' || text.get(at + 1) != Some(&b'\n');
    memchr::memchr2_iter(b'\n', b'\r', text).filter(ends).count()
}
