//! Stage 4: the text of an entry to a puzzle, or to a fault.
//!
//! Each format has a module that finds its cells and rules, and fills in a `Draft`. What a cell
//! means, and which box shape and rules hold, is then decided once, in `cells` and `draft`.

mod cells;
mod codes;
mod draft;
mod grid;
mod iss;
mod json;
mod link;
mod list;
mod map;
mod sized;
mod solo;
mod trailer;
mod xml;

pub(crate) use self::json::remarks_without_puzzle;
use crate::classify::{Code, Language, Layout};
use crate::entry::Entry;
use crate::format::Format;
use crate::heading;
use crate::options::Options;
use crate::split::{Body, Chunk};
use crate::tags::Tags;

/// The entries of a chunk. Those of a document are parsed as they are asked for.
pub(crate) enum Entries {
    One(Option<Entry>),
    Json(json::Document),
    Xml(xml::Document),
}

impl Entries {
    pub(crate) fn next(&mut self, options: &Options) -> Option<Entry> {
        match self {
            Self::One(entry) => entry.take(),
            Self::Json(document) => document.next(options),
            Self::Xml(document) => document.next(options),
        }
    }

    pub(crate) fn has_more(&self) -> bool {
        match self {
            Self::One(_) => false,
            Self::Json(document) => document.has_more(),
            Self::Xml(document) => document.has_more(),
        }
    }

    /// The text of a document.
    pub(crate) fn text(&self) -> &str {
        match self {
            Self::One(_) => "",
            Self::Json(document) => &document.passage.text,
            Self::Xml(document) => &document.passage.text,
        }
    }
}

pub(crate) fn chunk(chunk: Chunk, options: &Options) -> Entries {
    let Chunk { body, mut declarations, trailer, text, is_shared, starts_list } = chunk;
    let whole_text = || text.iter().flat_map(|line| [&line.text, "\n"]).collect::<String>();
    let mut beside = Tags::default();
    let (draft, format) = match body {
        Body::Document(Language::Json, passage) => {
            return Entries::Json(json::Document::new(passage, declarations));
        }
        Body::Document(Language::Xml, passage) => {
            return Entries::Xml(xml::Document::new(passage, declarations));
        }
        Body::Fault(fault, format) => (Err(fault), format),
        Body::Line(row, note) => {
            if let [first, .., last] = &row.cells[..]
                && first.passage.line == last.passage.line
            {
                let bytes = first.span.start..last.span.end;
                let columns = declarations.columns.clone();
                beside = columns.tags(&first.passage.text, bytes.clone(), row.width());
                declarations.remark(columns.remarks(&first.passage, bytes, row.width()));
            }
            let is_packed = row.layout == Layout::Packed;
            (grid::line(row, note), if is_packed { Format::Line } else { Format::Spaced })
        }
        Body::Rows(rows) => {
            let format = grid::format(&rows);
            (grid::rows(rows), format)
        }
        Body::Sized(sized) => {
            (sized::draft(sized, &mut declarations, &trailer, options), Format::Sized)
        }
        Body::List(cells, strays) => {
            (list::draft(&cells, &strays, &declarations, options), Format::Spaced)
        }
        Body::Code(Code::Solo, text) => (solo::game_id(&text), Format::Solo),
        Body::Code(Code::SoloDescription, text) => {
            (solo::saved(&text, &declarations), Format::Solo)
        }
        Body::Code(Code::Killer, text) => (codes::killer(&text), Format::Line),
        Body::Code(Code::HoDoKu, text) => (codes::hodoku(&text, 3), Format::Line),
        Body::Code(Code::PlacedDigits, text) => (codes::hodoku(&text, 0), Format::Line),
        Body::Code(Code::Iss, text) => (iss::draft(&text.passage), Format::Iss),
        Body::Code(Code::Link, text) => (link::draft(&text, options), Format::Line),
    };
    let draft = draft.and_then(|draft| trailer::add_trailer(draft, &trailer));
    let mut entry = draft::finish(draft, format, &declarations, options);
    let above = &text[..text.partition_point(|line| line.line < entry.line)];
    entry.tags.merge(beside);
    entry.tags.merge(heading::above(above, !starts_list && entry.puzzle.is_ok()));
    entry.keep_text(whole_text);
    match &mut entry.puzzle {
        Err(fault) => fault.name_the_cause(),
        Ok(_) if declarations.is_empty() && !is_shared => entry.lines = text,
        Ok(_) => {}
    }
    Entries::One(Some(entry))
}

/// A clue such as `2314`, "two 3s and one 4", as pairs of a count and a value.
fn look_and_say(clue: &str) -> Option<Vec<[u8; 2]>> {
    let digits: Vec<u8> =
        clue.chars().map(|c| Some(c.to_digit(10)? as u8)).collect::<Option<_>>()?;
    let (pairs, rest) = digits.as_chunks();
    (rest.is_empty() && !pairs.is_empty()).then(|| pairs.to_vec())
}
