//! Which puzzles the text between them is about.
//!
//! A remark holds for every puzzle below it, though a title, a tag or a table holds for less, as
//! [`Reach`] says. A remark counts against the puzzle above it too, unless
//! it is plainly the heading of the next. In doubt it counts, since that can only withhold a
//! verdict.

use crate::remark::Remark;

/// The most remarks that are in force at once.
const MAX_REMARKS: usize = 200;

/// How far down a remark holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    NextEntry,
    /// It was the last text above an entry, and holds until other text takes its place.
    NextText,
    End,
}

#[derive(Debug, Default)]
pub(super) struct Asides {
    in_force: Vec<(Remark, Reach)>,
    /// The remarks since the last entry that have not been counted against it, each with whether a
    /// gap after it would show that it is about that entry.
    undecided: Vec<(Remark, bool)>,
    /// Whether the last line of text was the last remark.
    ends_in_remark: bool,
    has_gap: bool,
}

impl Asides {
    pub(super) fn is_empty(&self) -> bool {
        self.in_force.is_empty()
    }

    pub(super) fn in_force(&self) -> impl Iterator<Item = Remark> {
        self.in_force.iter().map(|(remark, _)| remark.clone())
    }

    /// Takes in a line of text, or a table. Gives the remark back if it is about the entry above.
    pub(super) fn text(&mut self, remark: Option<Remark>, reach: Reach) -> Option<Remark> {
        self.in_force.retain(|(_, reach)| *reach != Reach::NextText);
        self.ends_in_remark = false;
        let remark = remark.filter(|_| self.in_force.len() < MAX_REMARKS)?;
        self.ends_in_remark = reach == Reach::End && !remark.is_plain_name();
        self.in_force.push((remark.clone(), reach));
        if remark.is_statement && !self.has_gap {
            return Some(remark);
        }
        let is_caption = remark.is_statement || !self.has_gap;
        self.undecided.push((remark, is_caption));
        None
    }

    /// Takes in a title that says "classic". It cancels the remarks that only name a rule, and
    /// leaves those that state one in force.
    pub(super) fn classic(&mut self) {
        self.in_force.retain(|(remark, _)| remark.is_statement);
        self.undecided.retain(|(remark, _)| remark.is_statement);
        self.ends_in_remark = false;
    }

    /// Takes in an empty line. The remarks above it do not head the next entry, so they are
    /// returned to count against the last.
    pub(super) fn gap(&mut self) -> Vec<Remark> {
        self.has_gap = true;
        let captions = self.undecided.extract_if(.., |(_, is_caption)| *is_caption);
        captions.map(|(remark, _)| remark).collect()
    }

    /// Gives the remarks that have no puzzle under them, and so can only be about the one above.
    pub(super) fn end(&mut self) -> Vec<Remark> {
        self.undecided.drain(..).map(|(remark, _)| remark).collect()
    }

    /// Moves on past an entry.
    pub(super) fn pass_entry(&mut self) {
        if let Some((remark, reach)) = self.in_force.last_mut()
            && self.ends_in_remark
            && !remark.is_statement
        {
            *reach = Reach::NextText;
        }
        self.in_force.retain(|(_, reach)| *reach != Reach::NextEntry);
        self.undecided.clear();
        (self.ends_in_remark, self.has_gap) = (false, false);
    }
}
