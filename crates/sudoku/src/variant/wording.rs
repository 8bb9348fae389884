//! How to point at one rule in words, and how to read the name of one.

use std::fmt;
use std::str::FromStr;

use super::catalogue::define;
use super::rule::Rule;
use crate::Error;
use crate::words::escape;

/// Points at this one rule: `the cage of 15 at r1c1`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Rule::*;
        let definition = define(self);
        write!(f, "the {}", escape(definition.noun))?;
        if let Cage { sum: Some(sum), .. }
        | LittleKiller { sum, .. }
        | Sandwich { sum, .. }
        | XSum { sum, .. } = self
        {
            write!(f, " of {sum}")?;
        }
        let cells = definition.cells.unwrap_or_default();
        match (self, &cells[..]) {
            (_, []) => Ok(()),
            (Difference { .. } | Ratio { .. } | Xv { .. } | GreaterThan { .. }, [a, b]) => {
                write!(f, " between {a} and {b}")
            }
            (
                ExtraRegion { .. }
                | Cage { .. }
                | Quadruple { .. }
                | LookAndSay { .. }
                | Clones { .. }
                | SameValues { .. }
                | EqualSums { .. }
                | AnyOf { .. }
                | AllOf { .. },
                [first, ..],
            ) => {
                write!(f, " at {}", cells.iter().min().unwrap_or(first))
            }
            (_, [only]) => write!(f, " at {only}"),
            (_, [first, .., last]) => write!(f, " from {first} to {last}"),
        }
    }
}

impl FromStr for Rule {
    type Err = Error;

    /// Reads the name of one of [`Rule::PLAIN`]. Case, hyphens and spaces do not matter.
    fn from_str(text: &str) -> Result<Self, Error> {
        let bare = |name: &str| name.replace(['-', '_', ' '], "").to_ascii_lowercase();
        let rule = Self::PLAIN.iter().find(|rule| bare(rule.name()) == bare(text));
        rule.cloned().ok_or_else(|| Error::NotARule(text.into()))
    }
}
