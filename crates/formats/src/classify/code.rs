//! Lines in the notation of some other program.

use std::sync::Arc;

use crate::format::Format;
use crate::options::Options;
use crate::passage::{Passage, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Code {
    /// `2x3:6_2d5g…`
    Solo,
    /// The same without its parameters, in a saved game.
    SoloDescription,
    /// `3x3::k:2561:2561:…`
    Killer,
    /// `:0000:x:.7..+9…:411::`
    HoDoKu,
    /// The same from its grid on: `.7..+9…:411`
    PlacedDigits,
    /// `.Cage~21~R1C1~R1C2.~R1C3_5`, of the Interactive Sudoku Solver
    Iss,
    /// A web address, or the part of one that holds the puzzle.
    Link,
}

impl Code {
    pub(super) fn is_allowed(self, options: &Options) -> bool {
        options.allows(match self {
            Self::Solo | Self::SoloDescription => &[Format::Solo],
            Self::Killer | Self::HoDoKu | Self::PlacedDigits => &[Format::Line],
            Self::Iss => &[Format::Iss],
            Self::Link => {
                &[Format::Link, Format::SudokuPad, Format::IssLink, Format::FPuzzles, Format::Line]
            }
        })
    }

    /// The code on a line, and its text.
    pub(super) fn find(line: &Arc<Passage>) -> Option<(Self, Token)> {
        let text = line.text.trim();
        let found = |code, part| Some((code, Token::new(line, part)));
        if let Some(rest) = text.strip_prefix("DESC    :") {
            return found(Self::SoloDescription, rest.split_once(':')?.1);
        } else if crate::iss::starts_items(text) {
            return found(Self::Iss, text);
        } else if let Some(link) = link(text) {
            return found(Self::Link, link);
        }
        let mut parts = text.splitn(5, ':');
        match [(); 4].map(|()| parts.next()) {
            [Some(size), Some("" | "d"), Some("k"), Some(_)] if size.contains('x') => {
                found(Self::Killer, text)
            }
            [Some(""), Some(technique), Some(_), Some(grid)]
                if technique.len() >= 4
                    && technique.starts_with(char::is_numeric)
                    && grid.len() > 9 =>
            {
                found(Self::HoDoKu, text)
            }
            [Some(grid), ..] if has_placed_digits(grid) => found(Self::PlacedDigits, text),
            _ if is_solo(text) => found(Self::Solo, text),
            _ => None,
        }
    }
}

/// Whether a text starts with a 9×9 line in which some digits have a `+` before them.
fn has_placed_digits(text: &str) -> bool {
    let grid = text.split([' ', '\t', ',', ';']).next().unwrap_or(text);
    let signs = grid.matches('+').count();
    signs > 0
        && grid.len() == 81 + signs
        && grid.bytes().all(|byte| byte.is_ascii_digit() || b".+".contains(&byte))
        && grid.split('+').skip(1).all(|rest| rest.starts_with(|c| ('1'..='9').contains(&c)))
}

/// Whether a word is a web address.
fn is_link(word: &str) -> bool {
    let is_site = |host: &str| {
        let ending = host.rsplit_once('.').map_or("", |(_, ending)| ending);
        ending.len() > 1
            && host.starts_with(char::is_lowercase)
            && (host.contains("sudoku") || host.contains("puzzles"))
    };
    word.contains("://") || word.split_once('/').is_some_and(|(host, _)| is_site(host))
}

/// The link on a line. A link beside a line of cells is only their source.
fn link(text: &str) -> Option<&str> {
    // The data of f-puzzles starts alike, and may hold spaces where it had `+`.
    let is_wiki = matches!(text.as_bytes(), [b'A'..=b'Z', b'9', b'B', ..]) && text.len() >= 165;
    if text.starts_with("N4Ig")
        || (is_wiki && text[3..].bytes().all(|b| b.is_ascii_digit() || b.is_ascii_lowercase()))
    {
        return Some(text);
    } else if !text.contains('/') {
        return None;
    }
    let words = || text.split([' ', '\t', '"', '<', '>', '(', ')', ',']);
    let is_cells =
        |word: &str| word.len() > 40 && word.bytes().all(|b| b == b'.' || b.is_ascii_digit());
    let link = words().find(|word| is_link(word)).filter(|_| !words().any(is_cells))?;
    let rest = &text[crate::text::offset_in(text, link)..];
    let has_spaces = link.contains("N4Ig")
        && rest.split(' ').all(|part| !part.contains(['"', '>', ')', '.']) || part == link);
    Some(if has_spaces { rest } else { link })
}

/// Whether text is a game ID or a random seed for Solo, sound or not.
fn is_solo(text: &str) -> bool {
    let Some((head, body)) = text.split_once([':', '#']) else { return false };
    let flags = head.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_tidy = |byte: u8| byte.is_ascii_alphanumeric() || b"_,".contains(&byte);
    let strays = body.bytes().filter(|&byte| !is_tidy(byte)).count();
    if !(1..=2).contains(&(head.len() - flags.len()))
        || body.is_empty()
        || !flags.bytes().all(is_tidy)
    {
        return false;
    } else if flags.starts_with(['x', 'j', 'k']) {
        return strays == 0 || (strays == 1 && body.len() > 8 && !body.contains(' '));
    }
    // `3:` is short for `3x3:`, but also starts a time of day or a numbered title.
    let letters = body.bytes().filter(u8::is_ascii_lowercase).count();
    let runs = body.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).count();
    let is_runs_of_blanks =
        body.bytes().all(|byte| byte == b'z') || body.len() == letters && letters < 2;
    text.contains(':')
        && strays < 2
        && letters > 0
        && !body.contains([' ', '.'])
        && (runs > 3 || is_runs_of_blanks)
        && !body.contains(char::is_uppercase)
        && !body.contains("00")
}
