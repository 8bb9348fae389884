//! Colour, and messages on standard error.

use std::io::{self, Write as _};

use anstream::ColorChoice;
use quadrille_terminal::stderr_has_color;
pub(crate) use quadrille_terminal::{Severity, advice, describe, escape, json_text};

use crate::progress;

pub(crate) fn set_color(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => ColorChoice::Auto,
        clap::ColorChoice::Always => ColorChoice::Always,
        clap::ColorChoice::Never => ColorChoice::Never,
    }
    .write_global();
}

/// Writes finished lines to standard error. There is nowhere to report a failure to do so.
pub(crate) fn tell(lines: &str) {
    if !lines.is_empty() {
        // Without colour there are no escape sequences for the stream to translate.
        let _ = progress::suspend(|| match stderr_has_color() {
            true => anstream::stderr().write_all(lines.as_bytes()),
            false => io::stderr().write_all(lines.as_bytes()),
        });
    }
}
