//! What came with a puzzle and says nothing of its solutions.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A kind of tag. Its order is the order in which tags are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Id,
    Name,
    Author,
    Rating,
    Comment,
}

impl Key {
    pub(crate) const ALL: [Self; 5] =
        [Self::Id, Self::Name, Self::Author, Self::Rating, Self::Comment];

    /// What files call it, with our own word first.
    pub(crate) fn words(self) -> &'static [&'static str] {
        match self {
            Self::Id => &["id", "uniqueid", "_id", "uuid", "puzzle_id", "puzzleid", "number"],
            Self::Name => &["name", "title"],
            Self::Author => &["author", "setter", "creator"],
            Self::Rating => &["rating", "difficulty", "level", "grade"],
            Self::Comment => &["comment", "note", "description"],
        }
    }

    /// Whether its value is free text. An author may be called Knight.
    pub(crate) fn may_name_rules(self) -> bool {
        matches!(self, Self::Name | Self::Comment)
    }

    pub(crate) fn named(word: &str) -> Option<Self> {
        let is_named = |key: &Self| key.words().iter().any(|own| own.eq_ignore_ascii_case(word));
        Self::ALL.into_iter().find(is_named)
    }
}

/// A puzzle's `id`, `name`, `author`, `rating` and `comment`: those that it has, as they were
/// written. It serialises as an object of strings, and displays as the values with commas between.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(BTreeMap<Key, String>);

impl Tags {
    /// Each key and its value, which is on one line but may hold any other character.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.0.iter().map(|(key, value)| (key.words()[0], &**value))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The name and the author, as a heading: `My First, by Ann`.
    pub fn heading(&self) -> Option<String> {
        match (self.get(Key::Name), self.get(Key::Author)) {
            (Some(name), Some(author)) => Some(format!("{name}, by {author}")),
            (None, Some(author)) => Some(format!("By {author}")),
            (name, None) => name.map(String::from),
        }
    }

    pub(crate) fn get(&self, key: Key) -> Option<&str> {
        self.0.get(&key).map(|value| &**value)
    }

    /// Adds a value, unless it is blank. A second one for a key joins the comment.
    pub(crate) fn add(&mut self, key: Key, value: &str) {
        let value = value.split_whitespace().collect::<Vec<_>>().join(" ");
        if !value.is_empty() {
            let key = if self.0.contains_key(&key) { Key::Comment } else { key };
            let kept = self.0.entry(key).or_default();
            kept.extend([if kept.is_empty() { "" } else { " " }, &value]);
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(key, value)| self.add(key, &value));
    }
}

impl fmt::Display for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(|(_, value)| value).collect::<Vec<_>>().join(", "))
    }
}

impl Serialize for Tags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Tags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut tags = Self::default();
        for (word, value) in BTreeMap::<String, String>::deserialize(deserializer)? {
            tags.add(Key::named(&word).unwrap_or(Key::Comment), &value);
        }
        Ok(tags)
    }
}
