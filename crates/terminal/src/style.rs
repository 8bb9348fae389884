//! Colours, and whether to show them.

use std::borrow::Cow;
use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use quadrille_formats::escape;

/// A clue, or a heading.
pub(crate) const CLUE: Style = Style::new().bold();
/// A cell that the solver filled.
pub(crate) const FILLED: Style = AnsiColor::Cyan.on_default();
/// An empty cell.
pub(crate) const BLANK: Style = Style::new().dimmed();
/// Something that is wrong.
pub(crate) const FAULT: Style = AnsiColor::Red.on_default().bold();
/// Something to look at.
pub(crate) const HIGHLIGHT: Style = AnsiColor::Yellow.on_default().bold();

/// What the reader of the output can see.
#[derive(Clone, Copy, Debug, Default)]
pub struct Screen {
    /// Whether it is a terminal.
    pub is_terminal: bool,
    /// Whether it shows colour.
    pub color: bool,
}

/// `text` in a style, if `color` is on.
pub(crate) fn paint(text: impl Display, style: Style, color: bool) -> String {
    if color { format!("{style}{text}{style:#}") } else { text.to_string() }
}

impl Screen {
    /// Output as it may be shown here. Files and pipes get a format's exact text, in which a symbol
    /// may reorder the line; a terminal gets that spelled out. ASCII stays, for our own colours.
    pub fn safe(self, bytes: &[u8]) -> Cow<'_, [u8]> {
        let at_risk = self.is_terminal && !bytes.is_ascii();
        let Some(Ok(text)) = at_risk.then(|| str::from_utf8(bytes)) else { return bytes.into() };
        let mut safe = String::with_capacity(text.len());
        for c in text.chars() {
            if c.is_ascii() { safe.push(c) } else { safe += &escape(c.encode_utf8(&mut [0; 4])) }
        }
        safe.into_bytes().into()
    }
}
