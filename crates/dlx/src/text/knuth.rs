//! Reading Knuth's format.

use std::collections::HashMap;

use super::document::{Document, LineFault, Located, MAX_NODES, quote};
use crate::matrix::checked_cost;
use crate::{Colour, Error, ItemId, Matrix, Problem};

/// Reads lines that are not blank.
pub(super) fn read<'a>(
    lines: impl Iterator<Item = (usize, &'a [u8])>,
) -> Result<Document, Located> {
    let mut reader = Reader::default();
    let mut item_line = 1;
    for (number, line) in lines {
        let result = if is_comment(line) && !reader.begins_with_item(line) {
            Ok(())
        } else if !reader.items.is_empty() {
            reader.option_line(number, line)
        } else if is_bracketed(line) && !line.contains(&b'|') {
            Err(LineFault::Brackets)
        } else {
            item_line = number;
            reader.item_line(words(line), is_name)
        };
        result.map_err(|fault| (number, fault))?;
    }
    let mut primary = (0..reader.matrix.primary_count()).map(ItemId::new);
    let needs_options = primary.any(|item| *reader.matrix.multiplicity(item).start() > 0);
    if needs_options && reader.options.is_empty() && reader.dropped_lines.is_empty() {
        return Err((item_line, LineFault::NoOptions));
    }
    Ok(reader.finish())
}

/// Gathers the items and options, for every form of text.
///
/// Names are compared as bytes, so a text in any 8-bit encoding keeps its meaning.
#[derive(Default)]
pub(super) struct Reader {
    pub(super) matrix: Matrix,
    ids: HashMap<Box<[u8]>, ItemId>,
    pub(super) items: Vec<String>,
    options: Vec<String>,
    colours: HashMap<Box<[u8]>, Colour>,
    colour_names: Vec<String>,
    dropped_lines: Vec<usize>,
    kept_before: Vec<usize>,
}

impl Reader {
    pub(super) fn finish(self) -> Document {
        Document {
            problem: Problem::labelled(self.matrix, self.items, self.options),
            dropped_lines: self.dropped_lines,
            colours: self.colour_names,
            kept_before: self.kept_before,
        }
    }

    /// Knuth's programs allow a name to begin with two slashes, so such a line is no comment.
    fn begins_with_item(&self, line: &[u8]) -> bool {
        let word = words(line).next().unwrap_or_default();
        self.ids.contains_key(split(word, b':').map_or(word, |(name, _)| name))
    }

    /// Declares the items. Each name must pass `is_name`.
    pub(super) fn item_line<'a>(
        &mut self,
        words: impl Iterator<Item = &'a [u8]>,
        is_name: fn(&[u8]) -> bool,
    ) -> Result<(), LineFault> {
        let (mut primary, mut multiplicities) = (None, Vec::new());
        for mut word in words {
            while let Some(rest) = word.strip_prefix(b"|") {
                if primary.replace(self.items.len()).is_some() {
                    return Err(LineFault::SecondBar);
                }
                word = rest;
            }
            if word.is_empty() {
                continue;
            }
            let (id, bad) = (ItemId::new(self.items.len()), || LineFault::BadItem(quote(word)));
            let mut name = word;
            if let Some((times, rest)) = split(word, b'|')
                && primary.is_none()
            {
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
                return Err(LineFault::RepeatedItem(quote(name)));
            }
            self.items.push(String::from_utf8_lossy(name).into_owned());
        }
        let primary = primary.unwrap_or(self.items.len());
        self.matrix.reset(primary, self.items.len() - primary).map_err(|_| LineFault::TooLarge)?;
        multiplicities.into_iter().try_for_each(|(id, times, word)| {
            self.matrix.set_multiplicity(id, times).map_err(|_| LineFault::BadItem(quote(word)))
        })
    }

    fn option_line(&mut self, line_number: usize, line: &[u8]) -> Result<(), LineFault> {
        let (mut entries, mut cost) = (Vec::with_capacity(16), 0i128);
        let mut label = Vec::with_capacity(line.len());
        for word in words(line) {
            if !label.is_empty() {
                label.push(b' ');
            }
            label.extend_from_slice(word);
            if let Some(digits) = word.strip_prefix(b"|") {
                let (sign, digits) =
                    digits.strip_prefix(b"-").map_or((1, digits), |rest| (-1, rest));
                let total = number(digits).map(|more: u64| cost + sign * i128::from(more));
                let total = total.and_then(|total| checked_cost(total).ok());
                cost = total.ok_or_else(|| LineFault::BadCost(quote(word)))?;
                continue;
            }
            let (name, colour) = split(word, b':').map_or((word, None), |(n, c)| (n, Some(c)));
            let item = *self.ids.get(name).ok_or_else(|| LineFault::UnknownItem(quote(name)))?;
            // Any one byte is a colour, even a colon or a bar.
            let is_colour = |colour: &[u8]| colour.len() == 1 || is_name(colour);
            if colour.is_some_and(|colour| !is_colour(colour) || self.matrix.is_primary(item)) {
                return Err(LineFault::BadColour(quote(word)));
            }
            entries.push((item, colour.map(|name| self.colour(name))));
        }
        self.push(line_number, &entries, cost, &label)
    }

    /// Adds an option, unless it has no primary item.
    pub(super) fn push(
        &mut self,
        line_number: usize,
        entries: &[(ItemId, Option<Colour>)],
        cost: i128,
        label: &[u8],
    ) -> Result<(), LineFault> {
        if self.matrix.node_count() + entries.len() > MAX_NODES {
            return Err(LineFault::TooLarge);
        }
        match self
            .matrix
            .push_coloured(entries)
            .and_then(|option| self.matrix.set_cost(option, cost))
        {
            Ok(()) => self.options.push(String::from_utf8_lossy(label).into_owned()),
            Err(Error::NoPrimaryItem) => {
                self.dropped_lines.push(line_number);
                self.kept_before.push(self.options.len());
            }
            Err(Error::RepeatedItem { position }) => {
                return Err(LineFault::RepeatedItem(quote(
                    self.items[entries[position].0.index()].as_bytes(),
                )));
            }
            Err(_) => return Err(LineFault::TooLarge),
        }
        Ok(())
    }

    pub(super) fn colour(&mut self, name: &[u8]) -> Colour {
        if let Some(&colour) = self.colours.get(name) {
            return colour;
        }
        let colour = Colour(self.colour_names.len() as u32);
        self.colours.insert(name.into(), colour);
        self.colour_names.push(String::from_utf8_lossy(name).into_owned());
        colour
    }
}

pub(super) fn is_comment(line: &[u8]) -> bool {
    words(line).next().is_some_and(|word| word.starts_with(b"|") || word.starts_with(b"//"))
}

/// Whether one word opens a bracket that a later one closes, as in `{ a b }` or `[1, 2]`.
fn is_bracketed(line: &[u8]) -> bool {
    [*b"{}", *b"[]", *b"()"].iter().any(|[open, close]| {
        let opens = |word: &[u8]| word.contains(open) && !word.contains(close);
        let closes = |word: &[u8]| word.contains(close) && !word.contains(open);
        words(line).skip_while(|word| !opens(word)).any(closes)
    })
}

pub(super) fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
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

pub(super) fn number<T: std::str::FromStr>(digits: &[u8]) -> Option<T> {
    str::from_utf8(digits).ok().filter(|text| !text.starts_with('+'))?.parse().ok()
}
