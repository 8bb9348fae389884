//! Messages for standard error.

use std::fmt::{Display, Write};
use std::io;
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use quadrille_formats::{Fault, escape};
use unicode_width::UnicodeWidthStr;

use crate::style::{FAULT, FILLED, paint};

/// Whether messages are in colour.
pub fn stderr_has_color() -> bool {
    static COLOR: LazyLock<bool> =
        LazyLock::new(|| AutoStream::choice(&io::stderr()) != ColorChoice::Never);
    *COLOR
}

/// The kind of a message on standard error.
#[derive(Clone, Copy, Debug)]
pub enum Severity {
    /// Something failed.
    Error,
    /// Something is worth knowing.
    Note,
}

impl Severity {
    /// The message as a line, labelled and escaped.
    pub fn line(self, message: impl Display) -> String {
        let (label, style) = match self {
            Self::Error => ("error", FAULT),
            Self::Note => ("note", FILLED.bold()),
        };
        format!("{}: {}\n", paint(label, style, stderr_has_color()), escape(&message.to_string()))
    }
}

/// The error for a bad puzzle: where it is, its line with the fault marked, and what would help.
pub fn describe(file: &str, bad: &Fault, help: Option<String>) -> String {
    let mut text = Severity::Error.line(format_args!("{file}, {bad}"));
    let margin = " ".repeat(bad.line.to_string().len());
    if !bad.excerpt.trim().is_empty() {
        let shown = |part: &str| escape(part).replace('\t', "  ");
        let indent = " ".repeat(shown(&bad.excerpt[..bad.span.start]).width());
        let marks = "^".repeat(shown(&bad.excerpt[bad.span.clone()]).width().max(1));
        let _ = writeln!(text, " {} | {}", bad.line, shown(bad.excerpt.trim_end()));
        let _ = writeln!(text, " {margin} | {indent}{}", paint(marks, FAULT, stderr_has_color()));
    }
    if let Some(help) = &help {
        let _ = writeln!(text, " {margin} = help: {}", escape(help));
    }
    text
}
