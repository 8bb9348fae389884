//! Tags in plain text: on the lines above a puzzle, and in the other fields of its own line.

use std::ops::Range;
use std::sync::Arc;

use crate::passage::{Passage, Token};
use crate::remark::{self, Remark};
use crate::tags::{Key, Tags};
use crate::text::{csv_fields, lone_field, without_apostrophe};

/// The longest line that is taken for a name.
const MAX_TITLE: usize = 100;

const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// The most fields of a line that are looked at.
const MAX_FIELDS: usize = 50;

/// More numbers than this beside a puzzle are some rule's data, and not its ID, date and ratings.
const MAX_NUMBERS: usize = 35;

/// What `solve` writes about a puzzle, which says nothing of the next.
const VERDICTS: [&str; 4] = ["Multiple Solutions", "Unsolvable", "Bad Puzzle", "Undecided"];

#[rustfmt::skip]
const LEVELS: &[&str] = &[
    "beginner", "simple", "easy", "medium", "moderate", "intermediate", "tough", "hard", "expert",
    "evil", "fiendish", "diabolical", "extreme",
];

/// The tags on the lines above a puzzle: `# key: value`, or SadMan's `#A` and its like. If it
/// `may_have_title`, the last other line of prose is its name.
pub(crate) fn above(lines: &[Arc<Passage>], may_have_title: bool) -> Tags {
    let (mut tags, mut title) = (Tags::default(), None);
    for line in lines {
        let line = lone_field(&line.text);
        let line = line.trim_end_matches([',', ';']);
        let text = line.trim_start_matches(['#', '%', '/', ' ']);
        let field = text.split_once([':', '=']).map(|(word, value)| (word.trim(), value));
        let key = field.and_then(|(word, _)| Key::named(word));
        match (line.as_bytes(), field) {
            (_, Some((_, value))) if key.is_some() => {
                key.into_iter().for_each(|key| tags.add(key, value))
            }
            ([b'#', b'A', ..], _) if is_sadman(lines) => tags.add(Key::Author, &line[2..]),
            ([b'#', b'D', ..], _) if is_sadman(lines) => tags.add(Key::Name, &line[2..]),
            ([b'#', b'L', ..], _) if is_sadman(lines) => tags.add(Key::Rating, &line[2..]),
            ([b'#', b'A'..=b'Z', ..], _) if is_sadman(lines) => tags.add(Key::Comment, &line[2..]),
            (_, Some(("box" | "symbols" | "rules" | "unread", _))) => {}
            _ if is_title(text) || (line.starts_with('#') && text.parse::<u64>().is_ok()) => {
                title = Some(text.trim_matches(['=', '-', '*', '#', ':', ' ']).to_owned());
            }
            _ => {}
        }
    }
    if let Some(title) = title
        && may_have_title
        && tags.get(Key::Name).is_none()
    {
        tags.add(if title.parse::<u64>().is_ok() { Key::Id } else { Key::Name }, &title);
    }
    tags
}

/// What a line of text says that may bear on the rules, and whether it is a tag, which is about one
/// puzzle alone.
pub(crate) fn remark(line: &Arc<Passage>) -> (Option<Remark>, bool) {
    let field = lone_field(&line.text);
    let text = field.trim_start_matches(['#', '%', '/', ' ']).trim_end_matches([',', ';']);
    let place = Token::new(line, line.text.trim());
    let (word, value) = text.split_once([':', '=']).unwrap_or(("", text));
    let (word, value) = (word.trim(), place.spelled(value.trim()));
    match Key::named(word) {
        Some(key) => (Remark::of_text(value).filter(|_| key.may_name_rules()), true),
        None if field.starts_with("#A") && is_sadman(std::slice::from_ref(line)) => (None, true),
        None if is_sadman(std::slice::from_ref(line)) => {
            (Remark::of_text(place.spelled(text.get(1..).unwrap_or(text))), false)
        }
        None if remark::is_about_rules(word) && !word.contains(' ') => {
            (Remark::of_rules(value), false)
        }
        None => (Remark::of_text(place.spelled(text)), false),
    }
}

/// Whether a line is only a heading such as `Rules:`.
pub(crate) fn announces_rules(line: &str) -> bool {
    let word = line.trim_matches(|c: char| !c.is_alphabetic());
    remark::is_about_rules(word) && !word.contains(' ') && word.chars().all(char::is_alphabetic)
}

/// Whether several lines start with `#` and one of that format's letters.
fn is_sadman(lines: &[Arc<Passage>]) -> bool {
    let is_field = |line: &&Arc<Passage>| match line.text.as_bytes() {
        [b'#', letter, next, ..] => b"ABCDHLNSTU".contains(letter) && !next.is_ascii_lowercase(),
        _ => false,
    };
    lines.iter().take(20).any(|line| is_field(&line))
}

/// Whether a line has a word, and is neither a program's code nor the heading of some columns.
fn is_title(text: &str) -> bool {
    let has_word = text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 1);
    let is_header = text.contains(DELIMITERS) && !text.contains(' ');
    let is_code = text.contains(['\\', '{', '[']) || text.starts_with('(') || text.contains(" :");
    has_word && !is_header && !is_code && text.len() <= MAX_TITLE && !VERDICTS.contains(&text)
}

/// The header of a table that has a puzzle on each line: the name of each column.
#[derive(Clone, Debug, Default)]
pub(crate) struct Columns(Arc<Vec<String>>);

impl Columns {
    /// The header that a line is, if it names a tag or the puzzles.
    pub(crate) fn read(line: &str) -> Option<Self> {
        let names = fields(line);
        let is_known =
            |name: &String| Key::named(name).is_some() || name.eq_ignore_ascii_case("puzzle");
        (names.len() > 1 && names.iter().any(is_known)).then(|| Self(names.into()))
    }

    /// Each field of a line after the name of its column, if the line has those columns.
    fn named(&self, line: &str) -> Option<impl Iterator<Item = (&String, String)>> {
        let fields = if self.0.is_empty() { return None } else { fields(line) };
        (fields.len() == self.0.len()).then(|| self.0.iter().zip(fields))
    }

    /// The tags on a line that has so many `cells` in these bytes.
    pub(crate) fn tags(&self, line: &str, bytes: Range<usize>, cells: usize) -> Tags {
        let Some(fields) = self.named(line) else {
            return guess(&line[..bytes.start], &line[bytes.end..], cells);
        };
        let mut tags = Tags::default();
        for (name, field) in fields {
            if let Some(key) = Key::named(name) {
                tags.add(key, without_apostrophe(&field));
            }
        }
        tags
    }

    /// What else on such a line may bear on the rules.
    pub(crate) fn remarks(
        &self,
        line: &Arc<Passage>,
        bytes: Range<usize>,
        cells: usize,
    ) -> Vec<Remark> {
        let (before, after) = (&line.text[..bytes.start], &line.text[bytes.end..]);
        let place = Token::new(line, if after.trim().is_empty() { before } else { after.trim() });
        if let Some(fields) = self.named(&line.text) {
            let is_text = |name: &str| Key::named(name).is_none_or(Key::may_name_rules);
            let texts = fields.filter(|(name, field)| is_text(name) && field.len() != cells);
            return texts
                .filter_map(|(name, field)| Remark::of_field(name, place.spelled(field)))
                .collect();
        }
        let is_gap = |c: char| c.is_whitespace() || DELIMITERS.contains(&c);
        let words = before.split(is_gap).chain(after.split(is_gap));
        let words: Vec<_> = words.filter(|word| !word.is_empty() && word.len() != cells).collect();
        let text = words.join(" ");
        let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty());
        if numbers.count() > MAX_NUMBERS {
            return vec![Remark::opaque(remark::lines(&text), place)];
        }
        Remark::of_text(place.spelled(text)).into_iter().collect()
    }
}

/// The fields of a line, by the delimiter that it has most of.
fn fields(line: &str) -> Vec<String> {
    let delimiter = DELIMITERS.into_iter().max_by_key(|&each| line.matches(each).count());
    let fields = csv_fields(line, delimiter.unwrap_or(',')).into_iter().take(MAX_FIELDS);
    fields.map(|(_, field)| field.into_owned()).collect()
}

/// The tags before and after a puzzle, each known by its looks and its place. Grids are no tags.
fn guess(before: &str, after: &str, cells: usize) -> Tags {
    let is_numbered = after.trim_start().starts_with('#');
    let mut tags = Tags::default();
    for (text, is_before) in [(before, true), (after, false)] {
        for field in text.split(['\t', ',', ';', '|', '#']).take(MAX_FIELDS) {
            let field = match without_apostrophe(field) {
                bare if bare.len() < field.len() => bare,
                _ => field.trim_matches([' ', '"', '\'', '`', ':', '/', '[', ']']),
            };
            let is_grid = |word: &&str| word.len() > 60 || (word.len() == cells && !is_before);
            let words: Vec<_> = field.split(' ').filter(|word| !is_grid(word)).collect();
            // A rating may share its field with a name, but a level is too common a word.
            let (ratings, words): (Vec<_>, Vec<_>) =
                words.into_iter().partition(|word| is_rating(word));
            ratings.iter().for_each(|rating| tags.add(Key::Rating, rating));
            let text = words.join(" ");
            let text = text.trim();
            let key = match tags.get(Key::Id) {
                _ if VERDICTS.contains(&text) => continue,
                _ if LEVELS.iter().any(|level| level.eq_ignore_ascii_case(text)) => Key::Rating,
                None if (is_before && !text.contains(' '))
                    || (is_numbered && text.parse::<u64>().is_ok()) =>
                {
                    Key::Id
                }
                _ if text.contains(char::is_alphabetic) => Key::Name,
                _ => Key::Comment,
            };
            tags.add(key, text);
        }
    }
    tags
}

/// `7.2`, or Sudoku Explainer's `ED=7.2/1.2/1.2`.
fn is_rating(word: &str) -> bool {
    let is_decimal = |part: &str| part.contains('.') && part.parse::<f64>().is_ok();
    word.rsplit('=').next().unwrap_or(word).split('/').all(is_decimal)
}
