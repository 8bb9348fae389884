//! Words that line up in a table.

use unicode_width::UnicodeWidthStr;

use crate::escape;

/// A name, escaped, and padded on the right to fill so many columns.
pub(crate) fn padded(name: &str, width: usize) -> String {
    let name = escape(name);
    format!("{name}{}", " ".repeat(width.saturating_sub(name.width())))
}

/// The columns that the widest of these names takes.
pub(crate) fn widest<'a>(names: impl Iterator<Item = &'a String>) -> usize {
    names.map(|name| escape(name).width()).max().unwrap_or(0)
}
