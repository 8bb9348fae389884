//! Reading Knuth's format.

use std::collections::HashMap;
use std::io::{self, BufRead, Read};

use crate::{Colour, Error, ItemId, Matrix, Problem};

/// The longest line: 64 MiB.
pub const MAX_LINE_BYTES: usize = 64 << 20;
/// The longest text: 1 GiB.
pub const MAX_TEXT_BYTES: usize = 1 << 30;
/// The most nodes, counting one per item and one per item of each option.
pub const MAX_NODES: usize = 100_000_000;

/// What a text holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// The problem. An item's label is its name, and an option's is its line.
    pub problem: Problem<String, String>,
    /// The lines, from 1, of options that have no primary item. They are left out, as Knuth's
    /// programs leave them out; the user should be told.
    pub dropped_lines: Vec<usize>,
    /// The name of each [`Colour`], by its number.
    pub colours: Vec<String>,
}

/// Why a text could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is wrong.
    #[error("line {line}: {fault}")]
    Bad {
        /// The line, from 1.
        line: usize,
        /// What is wrong with it.
        fault: Fault,
    },
}

/// What is wrong with a line. Words from the text are cut short if they are long.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The text ends without naming any items.
    #[error("no items: the first line that is not a comment should name them")]
    NoItems,
    /// The item line has two bars.
    #[error("a second '|': one bar parts the primary items from the secondary")]
    SecondBar,
    /// A word on the item line is neither a name nor a name with a multiplicity.
    #[error(
        "{0:?} is not an item: expected NAME, or before the bar V|NAME or U:V|NAME, with U <= V and V >= 1"
    )]
    BadItem(String),
    /// An item is named twice on one line.
    #[error("the item {0:?} is repeated")]
    RepeatedItem(String),
    /// An option names an item that the item line does not.
    #[error("the item {0:?} is not on the item line")]
    UnknownItem(String),
    /// A colour is malformed, or is on a primary item.
    #[error("{0:?}: expected NAME:COLOUR, where NAME is a secondary item")]
    BadColour(String),
    /// A cost is not a number, or the option's costs add up to 2⁶⁴ or more.
    #[error("{0:?} is not a cost: expected |N, with a total under 2^64")]
    BadCost(String),
    /// The line has a zero byte, as binary files and UTF-16 do.
    #[error("this is not plain text: save it as ASCII or UTF-8")]
    NotText,
    /// One of this module's limits is passed.
    #[error("too large: the limits are 64 MiB a line, 1 GiB in all, and 100 million nodes")]
    TooLarge,
}

/// Reads a problem. Beyond what Knuth's programs read, it accepts long names and colours, `//`
/// comments, a byte-order mark, and colours, multiplicities and costs together.
pub fn read(mut text: impl BufRead) -> Result<Document, ReadError> {
    let (mut reader, mut bytes, mut total) = (Reader::default(), Vec::new(), 0);
    for line in 1.. {
        let bad = |fault: Fault| ReadError::Bad { line, fault };
        bytes.clear();
        total += text.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
        if bytes.is_empty() && reader.items.is_empty() {
            return Err(bad(Fault::NoItems));
        } else if bytes.is_empty() {
            break;
        } else if bytes.contains(&0) {
            return Err(bad(Fault::NotText));
        } else if bytes.len() > MAX_LINE_BYTES || total > MAX_TEXT_BYTES {
            return Err(bad(Fault::TooLarge));
        }
        let content =
            bytes.strip_prefix("\u{feff}".as_bytes()).filter(|_| line == 1).unwrap_or(&bytes);
        // A lone carriage return ends a line too.
        for content in content.split(|&byte| byte == b'\r') {
            reader.line(line, content.trim_ascii()).map_err(bad)?;
        }
    }
    let Reader { matrix, items, options, dropped_lines, colour_names: colours, .. } = reader;
    Ok(Document { problem: Problem::labelled(matrix, items, options), dropped_lines, colours })
}

/// Names are compared as bytes, so a text in any 8-bit encoding keeps its meaning.
#[derive(Default)]
struct Reader {
    matrix: Matrix,
    ids: HashMap<Box<[u8]>, ItemId>,
    items: Vec<String>,
    options: Vec<String>,
    colours: HashMap<Box<[u8]>, Colour>,
    colour_names: Vec<String>,
    dropped_lines: Vec<usize>,
}

impl Reader {
    fn line(&mut self, number: usize, line: &[u8]) -> Result<(), Fault> {
        // Knuth's programs allow a name to begin with two slashes, so a known name wins.
        let is_known =
            |word: &[u8]| self.ids.contains_key(split(word, b':').map_or(word, |(name, _)| name));
        let is_comment = match words(line).next() {
            Some(word) => word[0] == b'|' || (word.starts_with(b"//") && !is_known(word)),
            None => true,
        };
        match (is_comment, self.items.is_empty()) {
            (true, _) => Ok(()),
            (false, true) => self.item_line(line),
            (false, false) => self.option_line(number, line),
        }
    }

    fn item_line(&mut self, line: &[u8]) -> Result<(), Fault> {
        let (mut primary, mut multiplicities) = (None, Vec::new());
        for mut word in words(line) {
            while let Some(rest) = word.strip_prefix(b"|") {
                if primary.replace(self.items.len()).is_some() {
                    return Err(Fault::SecondBar);
                }
                word = rest;
            }
            if word.is_empty() {
                continue;
            }
            let (id, bad) = (ItemId::new(self.items.len()), || Fault::BadItem(quote(word)));
            let mut name = word;
            if let Some((times, rest)) = split(word, b'|').filter(|_| primary.is_none()) {
                let (least, most) = split(times, b':').unwrap_or((times, times));
                let least = if least.is_empty() { Some(0) } else { number(least) };
                multiplicities.push((
                    id,
                    least.ok_or_else(bad)?..=number(most).ok_or_else(bad)?,
                    word,
                ));
                name = rest;
            }
            if !is_name(name) {
                return Err(bad());
            } else if self.ids.insert(name.into(), id).is_some() {
                return Err(Fault::RepeatedItem(quote(name)));
            }
            self.items.push(String::from_utf8_lossy(name).into_owned());
        }
        let primary = primary.unwrap_or(self.items.len());
        self.matrix.reset(primary, self.items.len() - primary).map_err(|_| Fault::TooLarge)?;
        multiplicities.into_iter().try_for_each(|(id, times, word)| {
            self.matrix.set_multiplicity(id, times).map_err(|_| Fault::BadItem(quote(word)))
        })
    }

    fn option_line(&mut self, line_number: usize, line: &[u8]) -> Result<(), Fault> {
        let (mut entries, mut cost) = (Vec::new(), 0u64);
        for word in words(line) {
            if let Some(digits) = word.strip_prefix(b"|") {
                let total = number(digits).and_then(|more| cost.checked_add(more));
                cost = total.ok_or_else(|| Fault::BadCost(quote(word)))?;
                continue;
            }
            let (name, colour) = split(word, b':').map_or((word, None), |(n, c)| (n, Some(c)));
            let item = *self.ids.get(name).ok_or_else(|| Fault::UnknownItem(quote(name)))?;
            // Any one byte is a colour, even a colon or a bar.
            let is_colour = |colour: &[u8]| colour.len() == 1 || is_name(colour);
            if colour.is_some_and(|colour| !is_colour(colour) || self.matrix.is_primary(item)) {
                return Err(Fault::BadColour(quote(word)));
            }
            entries.push((item, colour.map(|name| self.colour(name))));
        }
        if self.matrix.node_count() + entries.len() > MAX_NODES {
            return Err(Fault::TooLarge);
        }
        match self
            .matrix
            .push_coloured(&entries)
            .and_then(|option| self.matrix.set_cost(option, cost))
        {
            Ok(()) => {
                let label = words(line).collect::<Vec<_>>().join(&b' ');
                self.options.push(String::from_utf8_lossy(&label).into_owned());
            }
            Err(Error::NoPrimaryItem) => self.dropped_lines.push(line_number),
            Err(Error::RepeatedItem { position }) => {
                return Err(Fault::RepeatedItem(quote(
                    self.items[entries[position].0.index()].as_bytes(),
                )));
            }
            Err(_) => return Err(Fault::TooLarge),
        }
        Ok(())
    }

    fn colour(&mut self, name: &[u8]) -> Colour {
        if let Some(&colour) = self.colours.get(name) {
            return colour;
        }
        let colour = Colour(self.colour_names.len() as u32);
        self.colours.insert(name.into(), colour);
        self.colour_names.push(String::from_utf8_lossy(name).into_owned());
        colour
    }
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(is_space).filter(|word| !word.is_empty())
}

/// White space as C knows it, which includes the vertical tab.
fn is_space(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == 0x0b
}

pub(super) fn is_name(word: &[u8]) -> bool {
    !word.is_empty() && !word.iter().any(|byte| is_space(byte) || b":|\0".contains(byte))
}

fn split(word: &[u8], at: u8) -> Option<(&[u8], &[u8])> {
    word.iter().position(|&byte| byte == at).map(|place| (&word[..place], &word[place + 1..]))
}

fn number<T: std::str::FromStr>(digits: &[u8]) -> Option<T> {
    str::from_utf8(digits).ok().filter(|text| !text.starts_with('+'))?.parse().ok()
}

fn quote(word: &[u8]) -> String {
    let start = String::from_utf8_lossy(&word[..word.len().min(40)]);
    if word.len() > 40 { format!("{start}…") } else { start.into_owned() }
}
