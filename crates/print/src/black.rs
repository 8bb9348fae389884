//! A book in black ink alone. A pattern takes the place of each colour of line, a grey that of
//! each colour of cell, and the rules are worded to match.

use quadrille_sudoku::Rule;

use crate::page::{Rgb, grey};

/// A way to draw a line. Lengths are in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pattern {
    pub(crate) width: f32,
    /// The lengths of its dashes and of the gaps after them, in turn; none, if it is unbroken.
    pub(crate) dashes: &'static [f32],
    /// Whether only its two edges are inked.
    pub(crate) is_hollow: bool,
    pub(crate) is_zigzag: bool,
    /// Whether a thin line joins its dashes.
    pub(crate) has_thread: bool,
}

const THICK: Pattern =
    Pattern { width: 0.15, dashes: &[], is_hollow: false, is_zigzag: false, has_thread: false };
const THIN: Pattern = Pattern { width: 0.055, ..THICK };
const HOLLOW: Pattern = Pattern { width: 0.2, is_hollow: true, ..THICK };

/// For each kind of coloured line: its rule, the word for its colour, and what takes their place.
/// A line has round ends, so a dash of no length is a dot.
#[rustfmt::skip]
const LINES: [(&str, &str, &str, Pattern); 11] = [
    ("renban", "purple", "dashed", Pattern { dashes: &[0.22, 0.28], ..THICK }),
    ("whispers", "green", "dotted", Pattern { dashes: &[0.0, 0.25], ..THICK }),
    ("region-sum-line", "blue", "double", HOLLOW),
    ("zipper", "lilac", "zigzag", Pattern { is_zigzag: true, ..THIN }),
    ("sum-line", "brown", "beaded", Pattern { width: 0.19, dashes: &[0.0, 0.34], has_thread: true, ..THICK }),
    ("entropic-line", "peach", "dash-dot", Pattern { width: 0.1, dashes: &[0.24, 0.2, 0.0, 0.2], ..THICK }),
    ("sequence", "olive", "outlined dashed", Pattern { dashes: &[0.22, 0.3], ..HOLLOW }),
    ("nabner", "yellow", "hollow dotted", Pattern { dashes: &[0.0, 0.28], ..HOLLOW }),
    ("modular-line", "teal", "double zigzag", Pattern { width: 0.13, is_zigzag: true, ..HOLLOW }),
    ("double-arrow", "pink", "thin dashed", Pattern { dashes: &[0.12, 0.13], ..THIN }),
    ("slow-thermometer", "pale blue", "finely dotted", Pattern { width: 0.07, dashes: &[0.0, 0.13], ..THIN }),
];

/// The same for the coloured cells, whose greys are those of [`fill`].
const CELLS: [(&str, &str, &str); 3] = [
    ("row-indexer", "green", "pale grey"),
    ("column-indexer", "red", "mid-grey"),
    ("box-indexer", "blue", "dark grey"),
];

/// The pattern of a rule's line, if it is told from others by its colour.
pub(crate) fn pattern(rule: &Rule) -> Option<Pattern> {
    LINES.iter().find(|(name, ..)| *name == rule.name()).map(|&(.., pattern)| pattern)
}

/// The patterns that these rules leave for a setter's own lines.
pub(crate) fn spare_patterns(rules: &[Rule]) -> impl Iterator<Item = Pattern> {
    let is_used = |name: &str| rules.iter().any(|rule| rule.name() == name);
    LINES.iter().filter(move |(name, ..)| !is_used(name)).map(|&(.., pattern)| pattern)
}

/// A rule's statement, with no word of colour.
pub(crate) fn statement(rule: &Rule) -> String {
    let lines = LINES.iter().map(|&(name, colour, pattern, _)| (name, colour, pattern));
    match lines.chain(CELLS).find(|(name, ..)| *name == rule.name()) {
        Some((_, colour, instead)) => {
            rule.statement().replace(&format!(" {colour} "), &format!(" {instead} "))
        }
        None => rule.statement(),
    }
}

pub(crate) fn is_grey([red, green, blue]: Rgb) -> bool {
    red == green && green == blue
}

/// How light a colour looks, from 0 to 1: its luma, by the weights of Rec. 601.
pub(crate) fn lightness([red, green, blue]: Rgb) -> f32 {
    0.299 * red + 0.587 * green + 0.114 * blue
}

/// The grey for a coloured cell. All such tints are about equally light, so it goes by hue.
pub(crate) fn fill(colour: Rgb) -> Rgb {
    match colour {
        _ if is_grey(colour) => colour,
        [red, green, blue] if green >= red && green >= blue => grey(0.92),
        [red, _, blue] if red >= blue => grey(0.79),
        _ => grey(0.64),
    }
}
