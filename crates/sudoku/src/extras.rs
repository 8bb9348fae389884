//! What came with a puzzle besides its clues and rules. No solver looks at it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::Grid;

/// A piece of a puzzle's file that is kept as it was written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(untagged))]
pub enum Matter {
    /// One line of text.
    Text(Arc<str>),
    /// A field of a JSON object, such as a list of drawings.
    Field {
        /// Its key.
        field: Arc<str>,
        /// Its value.
        json: Arc<str>,
    },
}

impl fmt::Display for Matter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Field { field, json } => write!(f, "\"{field}\":{json}"),
        }
    }
}

/// What came with a puzzle besides its clues and rules.
///
/// Only `unread` can change what the puzzle is, so only that counts when two are compared.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// What may state further rules: prose, drawings, tables. While there is any, a solver's
    /// verdict is only about the rules that were read.
    pub unread: Vec<Matter>,
    /// What states no further rule, but matters to a player: colours, fog, a closing message.
    pub harmless: Vec<Matter>,
    /// The solution that the file stores, right or wrong.
    pub solution: Option<Grid>,
}

impl Extras {
    pub(crate) const NONE: &Self =
        &Self { unread: Vec::new(), harmless: Vec::new(), solution: None };

    /// Whether there is nothing.
    pub fn is_empty(&self) -> bool {
        self.unread.is_empty() && self.harmless.is_empty() && self.solution.is_none()
    }

    /// All the matter, unread or harmless.
    pub fn matter(&self) -> impl Iterator<Item = &Matter> {
        self.unread.iter().chain(&self.harmless)
    }

    /// The lines of text among the matter.
    pub fn prose(&self) -> impl Iterator<Item = &str> {
        self.matter().filter_map(|matter| match matter {
            Matter::Text(text) => Some(&**text),
            Matter::Field { .. } => None,
        })
    }
}

/// A puzzle's extras behind a pointer, so that a puzzle without any stays small.
#[derive(Clone, Debug, Default)]
pub(crate) struct SharedExtras(Option<Arc<Extras>>);

impl SharedExtras {
    pub(crate) fn new(extras: Extras) -> Self {
        Self((!extras.is_empty()).then(|| Arc::new(extras)))
    }

    pub(crate) fn get(&self) -> &Extras {
        self.0.as_deref().unwrap_or(Extras::NONE)
    }
}

impl PartialEq for SharedExtras {
    fn eq(&self, other: &Self) -> bool {
        self.get().unread == other.get().unread
    }
}

impl Eq for SharedExtras {}

impl Hash for SharedExtras {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.get().unread.hash(state);
    }
}
