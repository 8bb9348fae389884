//! Colours on secondary items: the heart of Knuth's Algorithm 7.2.2.1C.
//!
//! The first option to give an item a colour *purifies* it: the options that disagree are
//! hidden. Those that agree stay, and choosing one of them later changes nothing.

use crate::links::Links;
use crate::observer::{Detail, Event, Observer, tell};
use crate::{Colour, ItemId, Matrix};

#[derive(Debug)]
pub(crate) struct Colours {
    /// Each node's colour. Empty if the matrix has none.
    of_node: Vec<Option<Colour>>,
    /// How many options on the path have coloured each item.
    users: Vec<u32>,
}

impl Colours {
    pub(crate) fn new(matrix: &Matrix) -> Self {
        let mut of_node = Vec::new();
        if matrix.has_colours() {
            of_node.resize(matrix.item_count(), None);
            let entries = matrix.options().flat_map(|option| matrix.coloured_items(option));
            of_node.extend(entries.map(|(_, colour)| colour));
        }
        Self { of_node, users: vec![0; matrix.item_count()] }
    }

    /// Claims the secondary item of `node` for the node's option.
    pub(crate) fn commit(
        &mut self,
        links: &mut Links<'_>,
        node: u32,
        observer: &mut impl Observer,
    ) {
        let item = links.item(node);
        let Some(colour) = self.colour(node) else { return links.cover(item, observer) };
        self.users[item as usize] += 1;
        if self.users[item as usize] == 1 {
            tell(observer, Detail::Links, || Event::Purify(ItemId(item), colour));
            let mut other = links.down(item);
            while other != item {
                if self.colour(other) != Some(colour) {
                    links.hide(other, observer);
                }
                other = links.down(other);
            }
        }
    }

    /// Undoes [`Colours::commit`].
    pub(crate) fn revoke(
        &mut self,
        links: &mut Links<'_>,
        node: u32,
        observer: &mut impl Observer,
    ) {
        let item = links.item(node);
        let Some(colour) = self.colour(node) else { return links.uncover(item, observer) };
        self.users[item as usize] -= 1;
        if self.users[item as usize] == 0 {
            tell(observer, Detail::Links, || Event::Unpurify(ItemId(item)));
            let mut other = links.up(item);
            while other != item {
                if self.colour(other) != Some(colour) {
                    links.unhide(other, observer);
                }
                other = links.up(other);
            }
        }
    }

    fn colour(&self, node: u32) -> Option<Colour> {
        self.of_node.get(node as usize).copied().flatten()
    }
}
