//! Text and data near a puzzle that may bear on its rules.
//!
//! Whatever the reader finds beside the cells, and does not know to be harmless, becomes a
//! [`Remark`]. Once the puzzle's own rules are known, [`Remark::bearing`] says what follows from it.

use std::sync::Arc;

use quadrille_sudoku::{Matter, Rule, Shape};

use crate::passage::Token;
use crate::rule_names::{self, Naming, is_among, is_supplied, words};
use crate::text::shortened;

/// What a rule is about.
#[rustfmt::skip]
const SUBJECTS: &[&str] = &[
    "cell", "digit", "value", "square", "symbol", "letter", "row", "column", "box", "boxe", "block",
    "region", "area", "line", "circle", "dot", "corner", "edge", "pair", "group", "clue", "rule",
    "constraint", "neighbour", "neighbor", "cage", "diagonal", "arrow", "window", "path", "loop",
    "domino", "field", "bulb", "margin", "shape", "sign",
];

/// What a rule says of it.
#[rustfmt::skip]
const DEMANDS: &[&str] = &[
    "cannot", "never", "forbidden", "differ", "difference", "repeat", "twice", "equal", "identical",
    "sum", "product", "ratio", "odd", "even", "prime", "greater", "larger", "higher", "smaller",
    "lower", "increase", "increasing", "decrease", "rise", "ascending", "consecutive", "adjacent",
    "apart", "touch", "touching", "orthogonally", "diagonally", "neighbouring", "neighboring",
    "joined", "connected", "shaded", "grey", "gray", "coloured", "colored", "outside", "irregular",
];

/// The same, but only in a text that is not about a file.
#[rustfmt::skip]
const LOOSE_DEMANDS: &[&str] = &[
    "must", "t", "may", "allowed", "also", "additional", "additionally", "extra", "special", "apply",
    "applie", "different", "distinct", "once", "same", "add", "total", "double", "less", "separated",
    "marked", "wrap",
];

#[rustfmt::skip]
const FILE_WORDS: &[&str] = &[
    "file", "format", "blank", "empty", "spaces", "comma", "character", "puzzles", "dataset",
    "collection", "clues", "givens", "comment",
];

/// Keys whose text says where a puzzle or a game comes from.
const ORIGINS: &[&str] =
    &["source", "publisher", "publication", "origin", "copyright", "url", "command_stack"];

/// Enough words to state the classic rules, and too few to state any other.
#[rustfmt::skip]
const CLASSIC_WORDS: &[&str] = &[
    "number", "sudoku", "rule", "apply", "applie", "hold", "classic", "classical", "standard",
    "normal", "regular", "usual", "ordinary", "traditional", "vanilla", "plain", "basic", "default",
    "fill", "filled", "place", "put", "enter", "write", "complete", "solve", "use", "using", "grid",
    "puzzle", "board", "cell", "square", "empty", "blank", "digit", "symbol", "letter", "value",
    "row", "column", "col", "box", "boxe", "block", "region", "subgrid", "sub", "contain", "appear",
    "occur", "have", "has", "exactly", "once", "one", "only", "each", "every", "all", "any", "must",
    "should", "can", "the", "a", "an", "and", "or", "of", "in", "into", "with", "within", "from",
    "to", "through", "so", "such", "that", "is", "are", "be", "per", "nine", "six", "four", "x",
    "by", "unique", "outlined", "bold", "none", "constraint", "variant", "type",
];
const DENIALS: &[&str] = &["no", "not", "never", "cannot", "t", "without", "may", "do", "don"];
const REPEATS: &[&str] =
    &["repeat", "repeated", "repeating", "repetition", "twice", "duplicate", "more", "than"];

/// Words of a solver's log, which names cells too.
const LOG_WORDS: &[&str] = &["wing", "single", "naked", "hidden", "chain", "backdoor", "swordfish"];

/// Something near a puzzle that may bear on its rules.
#[derive(Clone, Debug)]
pub(crate) struct Remark {
    pub matter: Vec<Matter>,
    pub place: Token,
    naming: Naming,
    /// A box shape that it mentions.
    shape: Option<Shape>,
    /// Whether it says more than a name, so that no rule of the puzzle can account for it.
    pub is_statement: bool,
}

/// What follows from a remark.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Bearing<'a> {
    /// The puzzle has all that it names.
    None,
    Unread,
    /// It plainly names this rule, which the puzzle lacks.
    Missing(&'a str),
}

impl Remark {
    /// Matter that cannot be read at all, such as a table or a drawing.
    pub(crate) fn opaque(matter: Vec<Matter>, place: Token) -> Self {
        Self { matter, place, naming: Naming::Nothing, shape: None, is_statement: true }
    }

    /// Matter that is there to name rules, if it does.
    pub(crate) fn naming(naming: Naming, matter: Vec<Matter>, place: Token) -> Option<Self> {
        let names_rules = matches!(naming, Naming::Other(_) | Naming::InPassing(_));
        names_rules.then(|| Self { naming, is_statement: false, ..Self::opaque(matter, place) })
    }

    /// A title, a comment or any other text, unless it is harmless.
    pub(crate) fn of_text(place: Token) -> Option<Self> {
        let text = place.text();
        let (naming, shape) = (rule_names::in_title(without_byline(text)), mentioned_shape(text));
        let names_rules = matches!(naming, Naming::Other(_) | Naming::InPassing(_));
        let is_statement = states_rule(text) && !(names_rules && is_short_title(text));
        let matter = (is_statement || names_rules || shape.is_some()).then(|| lines(text))?;
        Some(Self { matter, place, naming, shape, is_statement })
    }

    /// Text that is there to give the rules, unless it gives only the classic ones.
    pub(crate) fn of_rules(place: Token) -> Option<Self> {
        let text = place.text();
        let (naming, shape) = (rule_names::in_field(text), mentioned_shape(text));
        let (naming, is_statement) = match naming {
            _ if is_classic(text) => (Naming::Nothing, false),
            Naming::Classic if !states_rule(text) => (Naming::Nothing, false),
            Naming::Other(_) if words(text).len() < 5 => (naming, false),
            _ => (naming, true),
        };
        let bears = is_statement || naming != Naming::Nothing || shape.is_some();
        let matter = bears.then(|| lines(text))?;
        Some(Self { matter, place, naming, shape, is_statement })
    }

    /// The text of a field, which gives the rules if its key says so.
    pub(crate) fn of_field(key: &str, value: Token) -> Option<Self> {
        let (key, text) = (key.to_lowercase(), value.text().trim());
        let numbers =
            text.split(|c: char| !c.is_ascii_digit()).filter(|part| (1..3).contains(&part.len()));
        let naming = rule_names::in_key(&key);
        let is_unset = matches!(text.to_lowercase().as_str(), "" | "0" | "false" | "no");
        if is_unset || ORIGINS.contains(&&*key) || key.contains("solution") {
            return None;
        } else if is_about_rules(&key) {
            return Self::of_rules(value);
        } else if matches!(naming, Naming::Other(_)) {
            return Self::naming(naming, lines(&format!("{key}: {text}")), value);
        } else if numbers.count() > 7 && !text.contains(char::is_alphabetic) {
            return Some(Self::opaque(lines(&format!("{key}: {text}")), value));
        } else if matches!(&*key, "type" | "kind" | "mode" | "game")
            && text.eq_ignore_ascii_case("x")
        {
            return Self::of_text(value.spelled("Sudoku X"));
        }
        // `"blocks": "3x2"` makes sense only with its key.
        let whole = format!("{key}: {}", shortened(value.text(), 100));
        match mentioned_shape(&whole) {
            Some(_) => Self::of_text(value.spelled(whole)),
            None => Self::of_text(value),
        }
    }

    /// Whether it names a rule beyond doubt.
    pub(crate) fn is_plain_name(&self) -> bool {
        matches!(self.naming, Naming::Other(_))
    }

    /// What follows from it for a puzzle with these rules and boxes.
    pub(crate) fn bearing(&self, rules: &[Rule], shape: Shape) -> Bearing<'_> {
        let names = match &self.naming {
            Naming::Other(names) | Naming::InPassing(names) => &names[..],
            _ => &[],
        };
        let has_other_boxes =
            self.shape.is_some_and(|own| own.size() == shape.size() && own != shape);
        match names.iter().find(|name| !is_supplied(name, rules)) {
            Some(name) if self.is_plain_name() => Bearing::Missing(name),
            None if !self.is_statement && !has_other_boxes => Bearing::None,
            _ => Bearing::Unread,
        }
    }
}

/// Whether a key or a heading says that the rules come next.
pub(crate) fn is_about_rules(key: &str) -> bool {
    const STEMS: &[&str] =
        &["rule", "constraint", "variant", "instruction", "restriction", "regel", "règle", "regla"];
    let key = key.to_lowercase();
    key.len() < 30 && STEMS.iter().any(|stem| key.contains(stem))
}

/// Text as matter, a line at a time.
pub(crate) fn lines(text: &str) -> Vec<Matter> {
    let lines = text.split(['\n', '\r', '\0']).map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| Matter::Text(Arc::from(line))).collect()
}

/// Whether a few words demand nothing but what rules' names do, as in `Region sum lines, hard`.
fn is_short_title(text: &str) -> bool {
    const IN_NAMES: &[&str] =
        &["sum", "odd", "even", "consecutive", "greater", "irregular", "extra"];
    let words = words(text);
    let demands = |word: &String| {
        (is_among(word, DEMANDS) || is_among(word, LOOSE_DEMANDS)) && !is_among(word, IN_NAMES)
    };
    words.len() < 6 && !words.iter().any(demands) && !rule_names::names_cell(text)
}

/// `Puzzle 3 by Ann Knight` names no rule.
fn without_byline(text: &str) -> &str {
    let is_name = |name: &str| {
        let is_capital = |word: &str| word.starts_with(char::is_uppercase);
        let mut words = name.split_whitespace();
        words.clone().count() < 4 && words.all(is_capital) && !name.contains([',', '(', ':'])
    };
    let split = text.rsplit_once(" by ").or(text.strip_prefix("by ").map(|name| ("", name)));
    split.filter(|(_, name)| is_name(name)).map_or(text, |(title, _)| title)
}

/// Whether a text says no more than the classic rules do.
fn is_classic(text: &str) -> bool {
    let words = words(text);
    let has = |list: &[&str]| words.iter().any(|word| is_among(word, list));
    let is_known =
        |word: &String| [CLASSIC_WORDS, DENIALS, REPEATS].iter().any(|list| is_among(word, list));
    // "No digit repeats" is classic. "Digits may repeat" and "the rules do not apply" are not.
    let is_denied = has(&DENIALS[..6]);
    words.iter().all(is_known) && is_denied == has(REPEATS) && !rule_names::names_cell(text)
}

/// Whether a text demands something of cells, or lists several, as a rule does.
fn states_rule(text: &str) -> bool {
    let words = words(text);
    let has = |list: &[&str]| words.iter().any(|word| is_among(word, list));
    let is_cell = |word: &&str| {
        let is_like_chess = matches!(word.as_bytes(), [b'A'..=b'J' | b'a'..=b'j', b'1'..=b'9']);
        is_like_chess || rule_names::names_cell(word)
    };
    let cells = text.split(|c: char| !c.is_alphanumeric()).take(200).filter(is_cell).count();
    let speaks_of_numbers = words.iter().any(|word| word == "numbers");
    let has_subject = has(SUBJECTS) || speaks_of_numbers || cells > 0;
    let demands = has(DEMANDS) || (has(LOOSE_DEMANDS) && !has(FILE_WORDS));
    let is_log = has(LOG_WORDS);
    (cells > 1 && !is_log) || (has_subject && demands && !is_classic(text))
}

/// The oblong box shape in a text such as `boxes of 3 by 2`.
fn mentioned_shape(text: &str) -> Option<Shape> {
    let lower = text.chars().take(200).collect::<String>().to_lowercase();
    if !["box", "block", "region", "subgrid"].iter().any(|word| lower.contains(word)) {
        return None;
    }
    let numbers = lower.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok());
    let numbers: Vec<usize> = numbers.collect();
    let oblong = numbers.windows(2).filter(|pair| pair[0] != pair[1]);
    oblong.filter_map(|pair| Shape::new(pair[0], pair[1]).ok()).next_back()
}
