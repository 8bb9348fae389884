//! The dancing links: Knuth, *The Art of Computer Programming*, section 7.2.2.1.
//!
//! Each 1 of the matrix is a *node*. The nodes of an item form a circular list, up and down,
//! through a head; the nodes of an option form a circle to the right. The primary items that
//! are still to be covered form one more circular list, left and right.
//!
//! ```text
//!   root ⇄ a ⇄ b ⇄ c        items
//!          ↕   ↕   ↕
//!          •───•   │        option {a, b}
//!              ↕   │
//!              •───•        option {b, c}
//! ```
//!
//! A node that is unlinked keeps its own links, so it can put itself back: that is the dance.
//! It works provided that every change is undone in the opposite order.
//!
//! Links are 32-bit indices: half the size of pointers, and with no need for `unsafe`.

use bumpalo::Bump;

use crate::observer::{Detail, Event, Observer, tell};
use crate::{ItemId, Matrix, OptionId};

/// Hears what the links do. Whatever it ignores is compiled out.
pub(crate) trait Listener {
    /// Something is about to happen, or has just happened.
    fn tell(&mut self, event: impl FnOnce() -> Event);

    /// An item's list has lost a node, and now has this length.
    fn shortened(&mut self, _item: u32, _length: u32) {}
}

impl<O: Observer> Listener for O {
    #[inline(always)]
    fn tell(&mut self, event: impl FnOnce() -> Event) {
        tell(self, Detail::Links, event);
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    up: u32,
    down: u32,
    right: u32,
    item: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Item {
    left: u32,
    right: u32,
    /// How many nodes are in its list.
    length: u32,
    /// Primary, and not yet covered.
    open: bool,
}

#[derive(Debug)]
pub(crate) struct Links<'a> {
    /// The items, and then the root. A secondary item is a circle of its own.
    items: &'a mut [Item],
    /// Node `i` is the head of item `i`. The options' nodes follow the heads, in order.
    nodes: &'a mut [Node],
    /// Each node's option. Only reports need it, so it stays out of `Node`.
    options: &'a mut [u32],
}

impl<'a> Links<'a> {
    pub(crate) fn new(matrix: &Matrix, arena: &'a Bump) -> Self {
        let (primary, root) = (matrix.primary_count() as u32, matrix.item_count() as u32);
        let items = arena.alloc_slice_fill_copy(matrix.item_count() + 1, Item::default());
        let nodes = arena.alloc_slice_fill_copy(matrix.node_count(), Node::default());
        let options = arena.alloc_slice_fill_copy(matrix.node_count(), 0);
        for (i, (item, head)) in (0..root).zip(items.iter_mut().zip(nodes.iter_mut())) {
            let open = i < primary;
            let (left, right) = if open { (i.wrapping_sub(1), i + 1) } else { (i, i) };
            *item = Item { left, right, length: 0, open };
            *head = Node { up: i, down: i, right: i, item: i };
        }
        let (first, last) = if primary == 0 { (root, root) } else { (0, primary - 1) };
        (items[root as usize].left, items[root as usize].right) = (last, first);
        (items[first as usize].left, items[last as usize].right) = (root, root);

        let mut node = root;
        for (option, row) in (0..).zip(matrix.rows()) {
            let start = node;
            for &ItemId(item) in row {
                let up = std::mem::replace(&mut nodes[item as usize].up, node);
                nodes[up as usize].down = node;
                nodes[node as usize] = Node { up, down: item, right: node + 1, item };
                options[node as usize] = option;
                items[item as usize].length += 1;
                node += 1;
            }
            nodes[node as usize - 1].right = start;
        }
        Self { items, nodes, options }
    }

    /// The bytes that [`Links::new`] takes from an arena.
    pub(crate) fn bytes(matrix: &Matrix) -> usize {
        (matrix.item_count() + 1) * size_of::<Item>()
            + matrix.node_count() * (size_of::<Node>() + size_of::<u32>())
    }

    /// Takes `item` off the list of items, and hides every option that would cover it again.
    #[inline]
    pub(crate) fn cover(&mut self, item: u32, listener: &mut impl Listener) {
        listener.tell(|| Event::Cover(ItemId(item)));
        let Item { left, right, .. } = self.items[item as usize];
        self.items[item as usize].open = false;
        self.items[left as usize].right = right;
        self.items[right as usize].left = left;
        let mut node = self.down(item);
        while node != item {
            self.hide(node, listener);
            node = self.down(node);
        }
    }

    /// Undoes [`Links::cover`].
    #[inline]
    pub(crate) fn uncover(&mut self, item: u32, listener: &mut impl Listener) {
        listener.tell(|| Event::Uncover(ItemId(item)));
        let mut node = self.up(item);
        while node != item {
            self.unhide(node, listener);
            node = self.up(node);
        }
        let Item { left, right, .. } = self.items[item as usize];
        self.items[item as usize].open = left != item;
        self.items[left as usize].right = item;
        self.items[right as usize].left = item;
    }

    /// Unlinks the other nodes of `node`'s option.
    #[inline]
    pub(crate) fn hide(&mut self, node: u32, listener: &mut impl Listener) {
        listener.tell(|| Event::Hide(self.option(node)));
        let mut other = self.right(node);
        while other != node {
            other = self.unlink(other, listener);
        }
    }

    /// Undoes [`Links::hide`]. The nodes are in different lists, so their order is free.
    #[inline]
    pub(crate) fn unhide(&mut self, node: u32, listener: &mut impl Listener) {
        listener.tell(|| Event::Unhide(self.option(node)));
        let mut other = self.right(node);
        while other != node {
            other = self.relink(other, listener);
        }
    }

    /// Makes `node`'s neighbours point past it, and returns the node to its right.
    #[inline(always)]
    pub(crate) fn unlink(&mut self, node: u32, listener: &mut impl Listener) -> u32 {
        let Node { up, down, right, item } = self.nodes[node as usize];
        debug_assert!(self.down(up) == node && self.up(down) == node, "unlinked twice");
        self.nodes[up as usize].down = down;
        self.nodes[down as usize].up = up;
        let length = self.length(item) - 1;
        self.items[item as usize].length = length;
        listener.shortened(item, length);
        listener.tell(|| {
            let (above, below) = (self.owner(up), self.owner(down));
            Event::Unlink { item: ItemId(item), option: self.option(node), above, below }
        });
        right
    }

    /// Makes `node`'s neighbours point to it again, and returns the node to its right.
    #[inline(always)]
    pub(crate) fn relink(&mut self, node: u32, listener: &mut impl Listener) -> u32 {
        let Node { up, down, right, item } = self.nodes[node as usize];
        debug_assert!(self.down(up) == down && self.up(down) == up, "relinked out of order");
        self.nodes[up as usize].down = node;
        self.nodes[down as usize].up = node;
        self.items[item as usize].length += 1;
        listener.tell(|| {
            let (above, below) = (self.owner(up), self.owner(down));
            Event::Relink { item: ItemId(item), option: self.option(node), above, below }
        });
        right
    }

    /// The primary items that are not yet covered, in order.
    #[inline]
    pub(crate) fn open_items(&self) -> impl Iterator<Item = u32> {
        let root = self.items.len() as u32 - 1;
        let next = move |item: &u32| Some(self.items[*item as usize].right).filter(|&i| i != root);
        std::iter::successors(next(&root), next)
    }

    /// The nodes in `item`'s list, from the top.
    pub(crate) fn list(&self, item: u32) -> impl Iterator<Item = u32> {
        let next = move |node: &u32| Some(self.down(*node)).filter(|&node| node != item);
        std::iter::successors(next(&item), next)
    }

    /// The nodes of an option. They are consecutive, and the options are in order.
    pub(crate) fn nodes_of(&self, option: OptionId) -> std::ops::Range<u32> {
        let heads = self.items.len() - 1;
        let after = |last: u32| heads + self.options[heads..].partition_point(|&o| o < last);
        after(option.0) as u32..after(option.0.saturating_add(1)) as u32
    }

    /// The node whose right is `node`: the one before it, or else the last of its option.
    #[inline]
    pub(crate) fn left(&self, node: u32) -> u32 {
        let mut other = node - 1;
        if self.right(other) != node {
            other = node;
            while self.right(other) != node {
                other += 1;
            }
        }
        other
    }

    /// The option of a node, or `None` for a head.
    pub(crate) fn owner(&self, node: u32) -> Option<OptionId> {
        (self.item(node) != node).then(|| self.option(node))
    }

    #[inline(always)]
    pub(crate) fn option(&self, node: u32) -> OptionId {
        OptionId(self.options[node as usize])
    }

    #[inline(always)]
    pub(crate) fn item(&self, node: u32) -> u32 {
        self.nodes[node as usize].item
    }

    #[inline(always)]
    pub(crate) fn up(&self, node: u32) -> u32 {
        self.nodes[node as usize].up
    }

    #[inline(always)]
    pub(crate) fn down(&self, node: u32) -> u32 {
        self.nodes[node as usize].down
    }

    #[inline(always)]
    pub(crate) fn right(&self, node: u32) -> u32 {
        self.nodes[node as usize].right
    }

    #[inline(always)]
    pub(crate) fn length(&self, item: u32) -> u32 {
        self.items[item as usize].length
    }

    #[inline(always)]
    pub(crate) fn is_open(&self, item: u32) -> bool {
        self.items[item as usize].open
    }

    pub(crate) fn item_count(&self) -> usize {
        self.items.len() - 1
    }

    /// The items before and after this one, where the root comes after the last of all.
    pub(crate) fn neighbours(&self, item: u32) -> (u32, u32) {
        (self.items[item as usize].left, self.items[item as usize].right)
    }

    pub(crate) fn node_count(&self) -> usize {
        self.nodes.len()
    }
}
