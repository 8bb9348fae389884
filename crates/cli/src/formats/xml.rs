//! OpenSudoku's XML, in which each puzzle is `<game data="…"/>`.

use std::collections::VecDeque;
use std::rc::Rc;

use quick_xml::events::Event;

use super::draft::Draft;
use super::fault::BadPuzzle;
use super::row::Cell;
use super::source::{Cursor, Passage, Source, count_lines};
use super::{Entry, Format, Options, lines};

pub(super) fn starts(head: &[u8]) -> bool {
    [&b"<?xml"[..], b"<opensudoku", b"<!--", b"<game "].iter().any(|start| head.starts_with(start))
}

/// The games of a file, not yet parsed, and then any fault in the XML.
#[derive(Default)]
pub(super) struct Games {
    games: VecDeque<Passage>,
    fault: Option<Box<BadPuzzle>>,
}

impl Games {
    /// Reads the rest of the input.
    pub(super) fn read(source: &mut Source) -> Self {
        while source.fill() {}
        let start = source.at;
        source.at = Cursor { offset: start.offset + source.buffered(start.offset).len(), ..start };
        let mut found = Self::default();
        if source.trouble.is_some() {
            return found;
        }
        let document = Passage { line: start.line, text: source.text(start, source.at.offset) };
        let mut reader = quick_xml::Reader::from_str(&document.text);
        let (mut line, mut counted, mut depth) = (start.line, 0, 0_usize);
        let error = loop {
            let at = (reader.buffer_position() as usize).clamp(counted, document.text.len());
            line += count_lines(&document.text.as_bytes()[counted..at]);
            counted = at;
            let event = reader.read_event();
            depth += usize::from(matches!(event, Ok(Event::Start(_))));
            match event {
                _ if depth > super::json::MAX_DEPTH => {
                    break Some("it is nested too deeply".into());
                }
                Ok(Event::Start(tag) | Event::Empty(tag))
                    if tag.local_name().as_ref() == "game" =>
                {
                    match tag.try_get_attribute("data") {
                        Ok(Some(data)) => {
                            let text = data.value.into_owned();
                            found.games.push_back(Passage { line, text });
                        }
                        Ok(None) => break Some("a <game> has no data attribute".into()),
                        Err(error) => break Some(error.to_string()),
                    }
                }
                Ok(Event::End(_)) => depth = depth.saturating_sub(1),
                Ok(Event::Eof) => {
                    break (depth > 0).then(|| "it ends before its closing tag".into());
                }
                Ok(_) => {}
                Err(error) => break Some(error.to_string()),
            }
        };
        let message = |error: String| {
            format!("cannot read this XML: {}", error.chars().take(120).collect::<String>())
        };
        found.fault =
            error.map(|error| BadPuzzle::at(&document, counted..counted + 1, message(error)));
        found
    }

    pub(super) fn next(&mut self, options: &Options) -> Option<Entry> {
        let Some(game) = self.games.pop_front().map(Rc::new) else {
            return self.fault.take().map(|fault| Entry::bad(fault, Format::OpenSudoku));
        };
        let cells = Cell::new(&game.text, &game, 0)
            .unpacked()
            .filter(|cell| !cell.text.trim().is_empty())
            .collect::<Vec<_>>();
        let draft = if cells.is_empty() {
            Err(BadPuzzle::new(game.line, "this game has no cells"))
        } else {
            lines::draft(cells, true)
        };
        let mut entry = match draft {
            Ok(draft) => Draft { format: Format::OpenSudoku, ..draft }.finish(options),
            Err(bad) => Entry::bad(bad, Format::OpenSudoku),
        };
        if let Err(bad) = &mut entry.puzzle {
            bad.text.clone_from(&game.text);
        }
        Some(entry)
    }
}
