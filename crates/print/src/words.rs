//! Our own words in a book, and their translations.
//!
//! As in gettext, a phrase is known by its English. So whatever a page says, the statements of
//! rules included, can be translated with no list of names to keep up.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

/// Translations of the phrases that a book uses. The default leaves them all in English.
#[derive(Clone, Debug, Default)]
pub struct Words {
    translations: BTreeMap<String, String>,
    /// The phrases that have been asked for.
    used: RefCell<BTreeSet<String>>,
}

/// A translation lacks a part such as `{number}` that its English has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the translation of {english:?} must have {blank} in it")]
pub struct BadTranslation {
    english: String,
    blank: &'static str,
}

/// The parts of a phrase that are filled in.
const BLANKS: [&str; 6] = ["{number}", "{page}", "{first}", "{last}", "{size}", "{values}"];

impl Words {
    /// From English phrases to their translations.
    pub fn new(translations: BTreeMap<String, String>) -> Result<Self, BadTranslation> {
        for (english, translation) in &translations {
            let is_lost = |blank: &&str| english.contains(blank) && !translation.contains(blank);
            // A translation that is empty leaves the whole phrase out.
            if let Some(blank) = BLANKS.into_iter().find(is_lost)
                && !translation.is_empty()
            {
                return Err(BadTranslation { english: english.clone(), blank });
            }
        }
        Ok(Self { translations, used: RefCell::default() })
    }

    /// A phrase in the book's language.
    pub fn say(&self, english: &str) -> String {
        if !self.used.borrow().contains(english) {
            self.used.borrow_mut().insert(english.into());
        }
        self.translations.get(english).map_or(english, String::as_str).into()
    }

    /// The same, with each blank such as `{number}` filled in.
    pub(crate) fn fill(&self, english: &str, blanks: &[(&str, impl ToString)]) -> String {
        let mut phrase = self.say(english);
        for (blank, value) in blanks {
            phrase = phrase.replace(blank, &value.to_string());
        }
        phrase
    }

    /// Each phrase that has been asked for, with its translation if it has one.
    pub fn used(&self) -> Vec<(String, Option<String>)> {
        let pair = |english: &String| (english.clone(), self.translations.get(english).cloned());
        self.used.borrow().iter().map(pair).collect()
    }
}
