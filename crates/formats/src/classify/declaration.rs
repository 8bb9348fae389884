//! Lines that say something about the puzzles near them.

use std::borrow::Cow;
use std::sync::Arc;

use quadrille_sudoku::{Shape, Symbols};

use crate::alphabet::parse_symbols;
use crate::fault::Problem;
use crate::passage::{Passage, Token};
use crate::text::lone_field;

#[derive(Debug)]
pub(crate) enum Declaration {
    /// `# box: 3x2`
    Box(Shape),
    /// `# symbols: A B C D`
    Symbols(Symbols),
    /// `# rules: diagonal, anti-knight`
    Rules(Token),
    /// `# unread: …`, which is how we write unread matter.
    Unread(Token),
    /// `# box:` with a value that is no shape.
    BadBox(Token),
    /// `# symbols:` with a value that is no list of them.
    BadSymbols(Token, Problem),
    /// `# regions:` or `# cages:`, above a map.
    Map(Map),
    /// `[Puzzle]` or another section of an `.sdk` file.
    Section(Section),
    /// The parameters in a file that Solo saved.
    SoloParameters(Token),
}

/// What a section of an `.sdk` file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Puzzle,
    /// A player's work, or the solution.
    Progress,
    Other,
}

/// What a map after a grid shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Map {
    Regions,
    Cages,
}

impl Declaration {
    /// Reads a declaration, which may stand in the first field of a spreadsheet's row.
    pub(super) fn read(line: &Arc<Passage>) -> Option<Self> {
        let text = line.text.trim();
        if let Some(name) = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) {
            let is_name = name.len() > 3 && name.chars().all(char::is_alphabetic);
            return is_name.then(|| {
                Self::Section(match name.to_lowercase().as_str() {
                    "puzzle" => Section::Puzzle,
                    "state" | "solution" | "pencilmarks" | "candidates" | "notes" | "colours"
                    | "colors" | "moves" | "undo" => Section::Progress,
                    _ => Section::Other,
                })
            });
        }
        let field = Token::new(line, text);
        let field = match lone_field(text) {
            Cow::Borrowed(_) => field,
            Cow::Owned(unquoted) => field.spelled(unquoted),
        };
        let text = field.text();
        let (key, value) = text.split_once(':').unwrap_or((text, &text[text.len()..]));
        let key = Some(key).filter(|key| key.len() < 20)?.to_lowercase();
        let bare = value.trim_end_matches([',', ';', '\t']).trim();
        let marked = key.strip_prefix('#').map(str::trim);
        match (marked, marked.unwrap_or(key.trim())) {
            (_, "box") if !bare.is_empty() => {
                Some(bare.parse().map_or_else(|_| Self::BadBox(field.part(bare)), Self::Box))
            }
            (Some(_), "symbols") if !bare.is_empty() => {
                Some(match parse_symbols(if value.ends_with(",,") { bare } else { value }) {
                    Ok(symbols) => Self::Symbols(symbols),
                    Err(problem) => Self::BadSymbols(field.part(bare), problem),
                })
            }
            (Some(_), "unread") if !bare.is_empty() => Some(Self::Unread(field.part(value.trim()))),
            // More than a few words to a name is a sentence, which is prose.
            (Some(_), "rules")
                if bare.split(',').all(|name| name.split_whitespace().count() < 3) =>
            {
                (!bare.is_empty()).then(|| Self::Rules(field.part(bare)))
            }
            (_, "regions") if bare.is_empty() => Some(Self::Map(Map::Regions)),
            (_, "cages") if bare.is_empty() => Some(Self::Map(Map::Cages)),
            (None, "params" | "cparams") if key.len() == 8 => {
                Some(Self::SoloParameters(field.part(bare.split_once(':')?.1)))
            }
            _ => None,
        }
    }
}
