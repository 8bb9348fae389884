//! Tags, put where a format has a place for them.

use std::fmt::Write;

use super::f_puzzles::link_start;
use super::rows::push_remark;
use crate::format::Format;
use crate::lz_string;
use crate::tags::{Key, Tags};
use crate::text::{escape, json_text, table_field};

impl Tags {
    /// Adds the tags to one puzzle's text in a format, which is all of `out` from `start` on.
    ///
    /// On a line, the ID goes before the other fields and the rest go after them, with tabs between.
    /// JSON, ipuz, f-puzzles, links and XML get fields. In any other format they are comments above.
    ///
    /// # Panics
    /// If `start` is not at a character of `out`, or its end.
    pub fn attach(&self, out: &mut String, start: usize, format: Format) {
        if self.is_empty() {
            return;
        } else if let Some(link) = link_start(format)
            && let Some(packed) =
                out[start..].strip_prefix(link).and_then(|rest| rest.lines().next())
            && let Ok(mut json) = lz_string::unpack(packed)
        {
            let data = start + link.len()..start + link.len() + packed.len();
            self.attach(&mut json, 0, Format::FPuzzles);
            return out.replace_range(data, &lz_str::compress_to_base64(&json));
        }
        let after =
            |out: &str, mark: &str| out[start..].find(mark).map(|at| start + at + mark.len());
        let named = |names: [&'static str; 5]| {
            let all = names.into_iter().zip(Key::ALL).filter(|(name, _)| !name.is_empty());
            all.filter_map(|(name, key)| Some((name, self.get(key)?)))
        };
        let fields = |names| {
            named(names).map(|(name, value)| format!("\"{name}\":{},", json_text(&value))).collect()
        };
        let (at, head): (_, String) = match format {
            Format::Line => {
                let end = out.pop();
                for (_, value) in named(["", "name", "author", "rating", "comment"]) {
                    let _ = write!(out, "\t{}", table_field(value));
                }
                out.extend(end);
                (
                    Some(start),
                    self.get(Key::Id)
                        .map(|id| format!("{}\t", table_field(id)))
                        .unwrap_or_default(),
                )
            }
            Format::Json => (after(out, "{"), format!("\"tags\":{},", json_text(self))),
            Format::Ipuz => {
                (after(out, "{"), fields(["uniqueid", "title", "author", "difficulty", "comment"]))
            }
            // After `size`, which must come first.
            Format::FPuzzles => (after(out, ","), fields(["", "title", "author", "", ""])),
            Format::OpenSudoku => {
                let safe = |value| quick_xml::escape::escape(escape(value)).into_owned();
                (
                    after(out, "<game"),
                    self.iter().map(|(key, value)| format!(" {key}=\"{}\"", safe(value))).collect(),
                )
            }
            _ => {
                let mut head = String::new();
                for (key, value) in self.iter() {
                    push_remark(
                        &mut head,
                        &format!("# {key}: {}", escape(value)),
                        format == Format::Csv,
                    );
                }
                (Some(start), head)
            }
        };
        if let Some(at) = at {
            out.insert_str(at, &head);
        }
    }
}
