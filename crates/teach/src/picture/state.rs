//! The links at one moment of a search, worked out from the events that have been reported so far.

use std::collections::{HashMap, HashSet};

use crate::{Action, Labelled};

/// The neighbours that something had when it left its list. `None` is the list's head.
pub(super) type Remembered = [Option<usize>; 2];

#[derive(Default)]
pub(super) struct State {
    /// The unlinked nodes, by item and option, with the options above and below them.
    pub(super) unlinked: HashMap<(usize, usize), Remembered>,
    /// The covered items, with the items to their left and right.
    pub(super) covered: HashMap<usize, Remembered>,
    pub(super) hidden: HashSet<usize>,
    /// The options that are being tried.
    pub(super) chosen: HashSet<usize>,
    /// The items that are being branched on, the latest last, each with the options that it had.
    pub(super) choices: Vec<(usize, Vec<usize>)>,
}

impl State {
    pub(super) fn apply(&mut self, labelled: &Labelled, action: &Action) {
        match *action {
            Action::Choose { item, ref options, .. } => self.choices.push((item, options.clone())),
            Action::Leave { .. } => {
                self.choices.pop();
            }
            Action::Try { option } => {
                self.chosen.insert(option);
            }
            Action::Undo { option } => {
                self.chosen.remove(&option);
            }
            Action::Hide { option } => {
                self.hidden.insert(option);
            }
            Action::Unhide { option } => {
                self.hidden.remove(&option);
            }
            Action::Unlink { item, option, above, below } => {
                self.unlinked.insert((item, option), [above, below]);
            }
            Action::Relink { item, option, .. } => {
                self.unlinked.remove(&(item, option));
            }
            Action::Cover { item, .. } => {
                let is_linked = |other: &usize| !self.covered.contains_key(other);
                let left = (0..item).rfind(is_linked);
                let right = (item + 1..labelled.matrix.primary_count()).find(is_linked);
                self.covered.insert(item, [left, right]);
            }
            Action::Uncover { item, .. } => {
                self.covered.remove(&item);
            }
            _ => {}
        }
    }
}
