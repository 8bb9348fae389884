//! The extension of `-o FILE` picks the format, unless a flag names one. An extension that promises
//! a kind of file which the command cannot write is a usage error.

use quadrille_formats::Format;

use crate::args::OutputArgs;
use crate::status::{Error, Result};

/// Kinds of text that some command writes. A flag may put other text under such a name.
const TEXT: &[&str] =
    &["cnf", "csv", "dlx", "dot", "ipuz", "json", "opensudoku", "sdk", "sdm", "solo", "ss", "xml"];

/// Kinds of file that other programs would fail to open, were they given plain text.
#[rustfmt::skip]
const NOT_TEXT: &[&str] = &[
    "bmp", "doc", "docx", "eps", "gif", "gz", "htm", "html", "jpeg", "jpg", "ods", "odt", "pdf",
    "png", "ps", "svg", "tif", "tiff", "webp", "xls", "xlsx", "zip",
];

impl OutputArgs {
    /// The format that was `asked` for, or else the one that the extension names. `parse` knows
    /// the formats that the command can write.
    pub(crate) fn format<F: PartialEq>(
        &self,
        asked: Option<F>,
        parse: impl Fn(&str) -> Option<F>,
    ) -> Result<Option<F>> {
        let extension = self.output.as_ref().and_then(|path| path.extension()?.to_str());
        let extension = match extension.unwrap_or_default().to_lowercase() {
            lines if lines == "jsonl" || lines == "ndjson" => "json".into(),
            other => other,
        };
        let named = parse(&extension);
        let misleads = if asked.is_some() {
            NOT_TEXT.contains(&&*extension) && asked != named
        } else {
            named.is_none() && [TEXT, NOT_TEXT].concat().contains(&&*extension)
        };
        if !misleads {
            return Ok(asked.or(named));
        }
        let writable: Vec<_> = TEXT
            .iter()
            .chain(NOT_TEXT)
            .filter(|name| parse(name).is_some())
            .map(|name| format!(".{name}"))
            .collect();
        let advice = match writable.join(", ") {
            list if list.is_empty() => "it writes only text".into(),
            _ if named.is_some() => "--to or --json asks for another format".into(),
            list => format!("it can write {list}"),
        };
        let has_book = matches!(&*extension, "pdf" | "svg") && named.is_none();
        let more = if has_book { "; print lays puzzles out as PDF or SVG" } else { "" };
        Err(Error::Usage(format!(
            "this command will not write a .{extension} file: {advice}{more}"
        )))
    }

    /// For a command with its own list of formats.
    pub(crate) fn listed_format<F>(&self, asked: Option<F>) -> Result<Option<F>>
    where
        F: clap::ValueEnum + PartialEq,
    {
        self.format(asked, |name| F::from_str(name, false).ok())
    }

    /// For a command that writes puzzles, and has `--to` and `--json`.
    pub(crate) fn puzzle_format(&self, to: Option<Format>, json: bool) -> Result<Option<Format>> {
        self.format(to.or(json.then_some(Format::Json)), |name| name.parse().ok())
    }

    /// For a command that writes a report, as text or with `--json`.
    pub(crate) fn is_json(&self, json: bool) -> Result<bool> {
        let format = self.format(json.then_some(()), |name| (name == "json").then_some(()))?;
        Ok(format.is_some())
    }
}
