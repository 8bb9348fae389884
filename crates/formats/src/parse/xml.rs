//! OpenSudoku's XML, in which each puzzle is `<game data="…"/>`.
//!
//! After a damaged tag the XML reader starts again at the next, so that one does not hide the rest.

use std::sync::Arc;

use quick_xml::events::{BytesStart, Event};

use super::cells::Spelling;
use super::draft::{self, Draft};
use crate::declarations::Declarations;
use crate::entry::{Entry, Note};
use crate::fault::{Problem, Result};
use crate::foreign::Foreign;
use crate::format::Format;
use crate::options::Options;
use crate::passage::{MAX_CELLS, Passage, Token};
use crate::remark::Remark;
use crate::tags::Key;
use crate::text::{count_lines, shortened};

pub(crate) struct Document {
    pub passage: Arc<Passage>,
    declarations: Declarations,
    /// How far the text has been read, and the line there.
    offset: usize,
    line: usize,
    has_given: bool,
    /// What the name of the current folder says.
    folder: Option<Remark>,
}

fn syntax(reason: impl ToString) -> Problem {
    Problem::Syntax { language: "XML", reason: shortened(&reason.to_string(), 120) }
}

impl Document {
    pub(super) fn new(passage: Arc<Passage>, declarations: Declarations) -> Self {
        Self {
            line: passage.line,
            passage,
            declarations,
            offset: 0,
            has_given: false,
            folder: None,
        }
    }

    pub(super) fn has_more(&self) -> bool {
        self.offset < self.passage.text.len()
    }

    pub(super) fn next(&mut self, options: &Options) -> Option<Entry> {
        while self.has_more() {
            let (whole, line) = (Arc::clone(&self.passage), self.line);
            let rest = &whole.text[self.offset..];
            // No value may hold a `<`, so a tag that is never closed ends at the next.
            let next = rest.match_indices('<').map(|(at, _)| at).find(|&at| at > 0);
            let end = next.filter(|_| !rest.starts_with("<!")).unwrap_or(rest.len());
            let mut reader = quick_xml::Reader::from_str(&rest[..end]);
            let event = reader.read_event();
            let is_comment = matches!(event, Ok(Event::Comment(_) | Event::DocType(_)));
            let length = reader.buffer_position() as usize;
            let text = &rest[..if is_comment { length } else { end }];
            self.offset += text.len();
            self.line += count_lines(text);

            let tag = Passage::new(line, text.trim_end());
            let draft = match event {
                Ok(Event::Start(element) | Event::Empty(element)) => {
                    match element.name().as_ref() {
                        "game" => game(&tag, &element),
                        "folder" => {
                            let name = attributes(&element).find(|(key, _)| key == "name");
                            let place = Token::new(&tag, &tag.text);
                            self.folder =
                                name.and_then(|(_, name)| Remark::of_text(place.spelled(name)));
                            continue;
                        }
                        "name" | "description" | "comment" => {
                            let content = Token::new(&tag, &tag.text[length..]);
                            self.declarations.remark(Remark::of_text(content));
                            continue;
                        }
                        _ => continue,
                    }
                }
                Err(error) if text.starts_with("<game") => Err(tag.fault(syntax(error))),
                _ => continue,
            };
            let draft = draft.map(|mut draft| {
                draft.remarks.extend(self.folder.clone());
                draft
            });
            let mut entry = draft::finish(draft, Format::OpenSudoku, &self.declarations, options);
            entry.keep_text(|| tag.text.clone());
            self.has_given = true;
            return Some(entry);
        }
        if std::mem::replace(&mut self.has_given, true) {
            return None;
        }
        let problem = Foreign::of_text(&self.passage.text).map(Problem::Seems);
        let problem = problem.unwrap_or(syntax("it has no <game data=…>, as OpenSudoku's has"));
        Some(Entry::bad(self.passage.fault_at(0..1, problem), Format::OpenSudoku))
    }
}

/// Each attribute's key, and its value with references such as `&amp;` resolved.
fn attributes(element: &BytesStart) -> impl Iterator<Item = (String, String)> {
    element.attributes().flatten().map(|attribute| {
        let value =
            quick_xml::escape::unescape(&attribute.value).unwrap_or(attribute.value.clone());
        (attribute.key.as_ref().to_owned(), value.into_owned())
    })
}

fn game(tag: &Arc<Passage>, element: &BytesStart) -> Result<Draft> {
    let whole = Token::new(tag, &tag.text);
    let data = element.try_get_attribute("data").map_err(|error| whole.fault(syntax(error)))?;
    let data = data.ok_or_else(|| whole.fault(syntax("a <game> has no data attribute")))?.value;
    let data = tag
        .text
        .find(&*data)
        .map_or(whole.spelled(&*data), |at| whole.part(&tag.text[at..at + data.len()]));
    let cells = || data.unpacked().filter(|cell| !cell.text().trim().is_empty()).collect();
    let mut draft = match data.text().starts_with("version:") {
        true => exported(&data)?,
        false => Draft::new(cells(), Spelling::Packed, &data)?,
    };
    for (key, value) in attributes(element).filter(|(key, _)| key != "data") {
        let tag = Key::named(&key);
        if let Some(tag) = tag {
            draft.tags.add(tag, &value);
        }
        if tag.is_none_or(Key::may_name_rules) {
            draft.remarks.extend(Remark::of_field(&key, whole.spelled(value)));
        }
    }
    Ok(draft)
}

/// The app's own export: a version, and then for each cell its value, its notes, and whether the
/// player may edit it.
fn exported(data: &Token) -> Result<Draft> {
    let after_version =
        data.text()["version:".len()..].trim_start().trim_start_matches(char::is_numeric);
    let text = ["&#10;", "&#xA;", "&#xa;"]
        .iter()
        .fold(after_version, |text, ending| text.trim_start_matches(ending));
    let mut fields: Vec<_> = text.trim().trim_end_matches('|').split('|').take(MAX_CELLS).collect();
    // A note may end in a bar of its own. No other field is ever empty.
    if fields.len() % 81 != 0 {
        fields.retain(|field| !field.is_empty());
    }
    if fields.len() % 81 != 0 || fields.len() < 3 * 81 {
        return Err(data.fault(Problem::Expected("a value, notes and a flag for each of 81 cells")));
    }
    let cells = || fields.chunks(fields.len() / 81);
    let is_entry = |cell: &[&str]| cell.last() != Some(&"0");
    let clue = |cell: &[&str]| if is_entry(cell) { data.spelled("0") } else { data.part(cell[0]) };
    let mut draft = Draft::new(cells().map(clue).collect(), Spelling::Plain, data)?;
    draft.notes.extend(
        cells().any(|cell| is_entry(cell) && cell[0] != "0").then_some(Note::PlayerEntries),
    );
    Ok(draft)
}
