//! JSON as slices of its text. That keeps the position of every cell, and builds no tree for a
//! large collection.

use std::collections::BTreeMap;
use std::sync::Arc;

use quadrille_sudoku::Matter;
use serde_json::value::RawValue;

use crate::fault::{Fault, Problem};
use crate::passage::{Passage, Token};
use crate::remark::Remark;

/// A well-formed value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value<'a> {
    pub text: &'a str,
    pub passage: &'a Arc<Passage>,
}

/// The fields of an object, with keys in lower case.
pub(super) type Fields<'a> = BTreeMap<String, Value<'a>>;

impl<'a> Value<'a> {
    fn child(self, raw: &'a RawValue) -> Self {
        Self { text: raw.get(), ..self }
    }

    /// The fields of an object; none for any other value.
    pub(super) fn fields(self) -> Fields<'a> {
        let parse = || serde_json::from_str::<BTreeMap<String, &RawValue>>(self.text).ok();
        let fields = self.is_object().then(parse).flatten().into_iter().flatten();
        fields.map(|(key, value)| (key.to_lowercase(), self.child(value))).collect()
    }

    /// The items of an array; none for any other value.
    pub(super) fn items(self) -> Vec<Self> {
        let parse = || serde_json::from_str::<Vec<&RawValue>>(self.text).ok();
        self.is_array()
            .then(parse)
            .flatten()
            .into_iter()
            .flatten()
            .map(|item| self.child(item))
            .collect()
    }

    pub(super) fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub(super) fn is_array(self) -> bool {
        self.text.starts_with('[')
    }

    pub(super) fn string(self) -> Option<String> {
        self.text.starts_with('"').then(|| serde_json::from_str(self.text).ok())?
    }

    /// A whole number, which may be in quotes.
    pub(super) fn number<T: std::str::FromStr>(self) -> Option<T> {
        self.text.trim_matches('"').trim().trim_end_matches(".0").parse().ok()
    }

    /// Whether it says "no" or holds nothing.
    pub(super) fn is_unset(self) -> bool {
        let is_hollow = self.text.len() < 20
            && self.text.chars().all(|c| "[]{}\"".contains(c) || c.is_whitespace());
        is_hollow || matches!(self.text, "false" | "null" | "0")
    }

    /// The value as a token: a string's contents, or else its text.
    pub(super) fn token(self) -> Token {
        match self.text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
            Some(inner) if !inner.contains('\\') => Token::new(self.passage, inner),
            Some(inner) => {
                Token::new(self.passage, inner).spelled(self.string().unwrap_or_default())
            }
            None => Token::new(self.passage, self.text),
        }
    }

    /// Its text without the white space between its parts.
    pub(super) fn compact(self) -> String {
        let (mut json, mut quoted, mut escaped) = (String::new(), false, false);
        for c in self.text.chars() {
            quoted ^= c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
            if quoted || !c.is_ascii_whitespace() {
                json.push(c);
            }
        }
        json
    }

    /// The value as matter under this key.
    pub(super) fn matter(self, key: &str) -> Matter {
        Matter::Field { field: key.into(), json: self.compact().into() }
    }

    /// The remark that it makes under this key, as something that cannot be read.
    pub(super) fn opaque(self, key: &str) -> Remark {
        Remark::opaque(vec![self.matter(key)], Token::new(self.passage, self.text))
    }

    pub(super) fn fault(self, problem: Problem) -> Box<Fault> {
        self.passage.fault_in(self.text, problem)
    }

    pub(super) fn expected(self, what: &'static str) -> Box<Fault> {
        self.fault(Problem::Expected(what))
    }
}

/// The first of these fields that an object has, unless it is null.
pub(super) fn any_of<'a>(fields: &Fields<'a>, keys: &[&str]) -> Option<Value<'a>> {
    keys.iter().filter_map(|key| fields.get(*key).copied()).find(|value| value.text != "null")
}
