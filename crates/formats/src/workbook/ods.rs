//! The cells of an OpenDocument spreadsheet.
//!
//! A row or a cell may say that it is repeated a million times. `calamine` would make every copy,
//! even of an empty one, before any limit could be applied.

use calamine::Data;
use quick_xml::events::{BytesStart, Event};

use super::{Result, Sheets, unreadable};
use crate::fault::Problem;
use crate::foreign::Foreign;

/// Equal cells, side by side.
struct Run {
    column: u32,
    repeats: u32,
    value: Data,
    has_formula: bool,
}

pub(super) fn read(content: &str, sheets: &mut Sheets) -> Result<()> {
    if !content.contains(":spreadsheet") {
        return Err(Problem::Seems(Foreign::Archive));
    }
    let mut reader = quick_xml::Reader::from_str(content);
    reader.config_mut().expand_empty_elements = true;
    let (mut style, mut hidden_styles) = (None, Vec::new());
    let (mut row, mut row_repeats, mut column) = (0_u32, 1, 0_u32);
    let mut runs: Vec<Run> = Vec::new();
    loop {
        match reader.read_event().map_err(unreadable)? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "style" => style = attribute(&tag, "name"),
                "table-properties" if attribute(&tag, "display").as_deref() == Some("false") => {
                    hidden_styles.push(style.take());
                }
                "table" if hidden_styles.contains(&attribute(&tag, "style-name")) => {
                    reader.read_to_end(tag.name()).map_err(unreadable)?;
                }
                "table" => row = 0,
                "table-row" => (row_repeats, column) = (repeats(&tag, "number-rows-repeated"), 0),
                "table-cell" | "covered-table-cell" => {
                    let text = cell_text(&mut reader)?;
                    let number = attribute(&tag, "value").and_then(|value| value.parse().ok());
                    let value = number.map(Data::Float).or(text.map(Data::String));
                    let has_formula = attribute(&tag, "formula").is_some();
                    let repeats = repeats(&tag, "number-columns-repeated");
                    let is_filled =
                        value.as_ref().is_some_and(|it| !it.to_string().trim().is_empty());
                    if is_filled || (has_formula && value.is_none()) {
                        runs.push(Run {
                            column,
                            repeats,
                            value: value.unwrap_or_default(),
                            has_formula,
                        });
                    }
                    column = column.saturating_add(repeats);
                }
                _ => {}
            },
            Event::End(tag) => match tag.local_name().as_ref() {
                "table-row" => {
                    let next = row.saturating_add(row_repeats);
                    for run in runs.drain(..) {
                        for row in row..next {
                            for column in run.column..run.column.saturating_add(run.repeats) {
                                sheets.add((row, column), &run.value, run.has_formula)?;
                            }
                        }
                    }
                    row = next;
                }
                "table" => sheets.end_sheet()?,
                _ => {}
            },
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// The text up to the end of a cell, without its comment. `None` if it has no paragraph.
fn cell_text(reader: &mut quick_xml::Reader<&[u8]>) -> Result<Option<String>> {
    let mut text: Option<String> = None;
    loop {
        match reader.read_event().map_err(unreadable)? {
            Event::Start(tag) => match (tag.local_name().as_ref(), &mut text) {
                ("annotation", _) => _ = reader.read_to_end(tag.name()).map_err(unreadable)?,
                ("p", None) => text = Some(String::new()),
                ("p" | "s" | "tab" | "line-break", Some(text)) => text.push(' '),
                _ => {}
            },
            Event::Text(part) => text.iter_mut().for_each(|text| *text += &part),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                let part = quick_xml::escape::unescape(&reference).map_err(unreadable)?;
                text.iter_mut().for_each(|text| *text += &part);
            }
            Event::End(tag) if tag.local_name().as_ref().ends_with("table-cell") => {
                return Ok(text);
            }
            Event::Eof => return Err(unreadable("it ends inside a cell")),
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.attributes().flatten().find(|each| each.key.local_name().as_ref() == name);
    found.map(|each| each.value.into_owned())
}

fn repeats(tag: &BytesStart, name: &str) -> u32 {
    attribute(tag, name).and_then(|count| count.parse().ok()).unwrap_or(1).max(1)
}
