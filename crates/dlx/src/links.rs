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
use crate::slab::Slab;
use crate::{ItemId, Matrix, OptionId};

/// How a search chooses the item to branch on. Any rule finds the same solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Branching {
    /// An item with the fewest options left: Knuth's rule. A tie goes to the item that has most
    /// often been a dead end, which halves the search on hard Sudoku, and then to the first.
    #[default]
    Fewest,
    /// The first item that is not yet covered.
    First,
    /// As `Fewest`, but among the first so many items for as long as one of them is left.
    FewestAmongFirst(usize),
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
    /// How often it has been left without options.
    dead_ends: u16,
}

#[derive(Debug)]
pub(crate) struct Links<'a> {
    /// The items, and then the root. A secondary item is a circle of its own.
    items: Slab<'a, Item>,
    /// Node `i` is the head of item `i`. The options' nodes follow the heads, in order.
    nodes: Slab<'a, Node>,
    /// Each node's option. Only reports need it, so it stays out of `Node`.
    options: Slab<'a, u32>,
    /// A stack of the items seen to fall to one option or none, which spares most steps a scan.
    /// Lengths only fall until the search turns back, so an item enters at most twice.
    scarce: Slab<'a, u32>,
    scarce_count: usize,
    /// How much of `scarce` is known to hold no open item without options.
    scarce_checked: usize,
    /// The most `dead_ends` of any item.
    most_dead_ends: u16,
}

impl<'a> Links<'a> {
    pub(crate) fn new(matrix: &Matrix, arena: Option<&'a Bump>) -> Self {
        let (primary, root) = (matrix.primary_count() as u32, matrix.item_count() as u32);
        let mut items = Slab::<Item>::new(arena, matrix.item_count() + 1);
        let mut nodes = Slab::<Node>::new(arena, matrix.node_count());
        let mut options = Slab::<u32>::new(arena, matrix.node_count());
        for (i, (item, head)) in (0..root).zip(items.iter_mut().zip(nodes.iter_mut())) {
            let open = i < primary;
            let (left, right) = if open { (i.wrapping_sub(1), i + 1) } else { (i, i) };
            *item = Item { left, right, length: 0, open, dead_ends: 0 };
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
        let scarce = Slab::new(arena, 2 * matrix.item_count() + 1);
        let mut links = Self {
            items,
            nodes,
            options,
            scarce,
            scarce_count: 0,
            scarce_checked: 0,
            most_dead_ends: 0,
        };
        (0..primary).for_each(|item| links.note_if_scarce(item, links.length(item)));
        links
    }

    /// The bytes that [`Links::new`] takes from an arena.
    pub(crate) fn bytes(matrix: &Matrix) -> usize {
        (matrix.item_count() + 1) * (size_of::<Item>() + 2 * size_of::<u32>())
            + matrix.node_count() * (size_of::<Node>() + size_of::<u32>())
    }

    /// Takes `item` off the list of items, and hides every option that would cover it again.
    #[inline]
    pub(crate) fn cover(&mut self, item: u32, observer: &mut impl Observer) {
        tell(observer, Detail::Links, || Event::Cover(ItemId(item)));
        let Item { left, right, .. } = self.items[item as usize];
        self.items[item as usize].open = false;
        self.items[left as usize].right = right;
        self.items[right as usize].left = left;
        let mut node = self.down(item);
        while node != item {
            self.hide(node, observer);
            node = self.down(node);
        }
    }

    /// Undoes [`Links::cover`].
    #[inline]
    pub(crate) fn uncover(&mut self, item: u32, observer: &mut impl Observer) {
        tell(observer, Detail::Links, || Event::Uncover(ItemId(item)));
        let mut node = self.up(item);
        while node != item {
            self.unhide(node, observer);
            node = self.up(node);
        }
        let Item { left, right, .. } = self.items[item as usize];
        self.items[item as usize].open = left != item;
        self.items[left as usize].right = item;
        self.items[right as usize].left = item;
    }

    /// Unlinks the other nodes of `node`'s option.
    #[inline]
    pub(crate) fn hide(&mut self, node: u32, observer: &mut impl Observer) {
        tell(observer, Detail::Links, || Event::Hide(self.option(node)));
        let mut other = self.right(node);
        while other != node {
            other = self.unlink(other, observer);
        }
    }

    /// Undoes [`Links::hide`]. The nodes are in different lists, so their order is free.
    #[inline]
    pub(crate) fn unhide(&mut self, node: u32, observer: &mut impl Observer) {
        tell(observer, Detail::Links, || Event::Unhide(self.option(node)));
        let mut other = self.right(node);
        while other != node {
            other = self.relink(other, observer);
        }
    }

    /// Makes `node`'s neighbours point past it, and returns the node to its right.
    #[inline(always)]
    pub(crate) fn unlink(&mut self, node: u32, observer: &mut impl Observer) -> u32 {
        let Node { up, down, right, item } = self.nodes[node as usize];
        self.nodes[up as usize].down = down;
        self.nodes[down as usize].up = up;
        let length = self.length(item) - 1;
        self.items[item as usize].length = length;
        self.note_if_scarce(item, length);
        tell(observer, Detail::Links, || {
            let (above, below) = (self.owner(up), self.owner(down));
            Event::Unlink { item: ItemId(item), option: self.option(node), above, below }
        });
        right
    }

    /// Makes `node`'s neighbours point to it again, and returns the node to its right.
    #[inline(always)]
    pub(crate) fn relink(&mut self, node: u32, observer: &mut impl Observer) -> u32 {
        let Node { up, down, right, item } = self.nodes[node as usize];
        self.nodes[up as usize].down = node;
        self.nodes[down as usize].up = node;
        self.items[item as usize].length += 1;
        tell(observer, Detail::Links, || {
            let (above, below) = (self.owner(up), self.owner(down));
            Event::Relink { item: ItemId(item), option: self.option(node), above, below }
        });
        right
    }

    /// Always writes, and only sometimes keeps: a branch here could not be predicted.
    #[inline(always)]
    fn note_if_scarce(&mut self, item: u32, length: u32) {
        self.scarce[self.scarce_count] = item;
        self.scarce_count += usize::from(length <= 1);
    }

    /// To be called whenever the search turns back. Nothing is lost: `Fewest` only branches
    /// where no item is scarce, and the other rules do not use the stack.
    #[inline]
    pub(crate) fn forget_scarce(&mut self) {
        (self.scarce_count, self.scarce_checked) = (0, 0);
    }

    /// The item to branch on, or `None` if all are covered.
    #[inline]
    pub(crate) fn choose(&mut self, rule: Branching) -> Option<u32> {
        match rule {
            Branching::Fewest => self.scarcest().or_else(|| self.fewest()),
            _ => self.choose_by(rule, |item| self.length(item)),
        }
    }

    /// An open item without options if there is one, or else one with a single option.
    #[inline]
    fn scarcest(&mut self) -> Option<u32> {
        let mut kept = self.scarce_checked;
        for at in self.scarce_checked..self.scarce_count {
            let item = self.scarce[at];
            let Item { length, open, dead_ends, .. } = &mut self.items[item as usize];
            if *length < u32::from(*open) {
                *dead_ends = dead_ends.saturating_add(1);
                self.most_dead_ends = self.most_dead_ends.max(*dead_ends);
                return Some(item);
            }
            self.scarce[kept] = item;
            kept += usize::from(*open);
        }
        let forced = self.scarce[..kept].iter().rposition(|&item| self.is_open(item));
        (self.scarce_count, self.scarce_checked) = (forced.unwrap_or(0), forced.unwrap_or(0));
        forced.map(|at| self.scarce[at])
    }

    /// The best open item, given that none is scarce.
    #[inline]
    fn fewest(&self) -> Option<u32> {
        let rank = |length: u32, dead_ends: u16| u64::from(length) << 16 | u64::from(!dead_ends);
        let (mut best, mut least) = (None, u64::MAX);
        for item in self.open_items() {
            let Item { length, dead_ends, .. } = self.items[item as usize];
            if rank(length, dead_ends) < least {
                (best, least) = (Some(item), rank(length, dead_ends));
                if least <= rank(2, self.most_dead_ends) {
                    break; // None can be better.
                }
            }
        }
        best
    }

    /// Applies `rule` by plain scanning, where an item has `branches(item)` ways to go on.
    pub(crate) fn choose_by(&self, rule: Branching, branches: impl Fn(u32) -> u32) -> Option<u32> {
        let first = self.open_items().next()?;
        let end = match rule {
            Branching::First => return Some(first),
            Branching::FewestAmongFirst(end) if (first as usize) < end => end,
            _ => usize::MAX,
        };
        self.open_items().take_while(|&item| (item as usize) < end).min_by_key(|&i| branches(i))
    }

    #[inline]
    fn open_items(&self) -> impl Iterator<Item = u32> {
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

    pub(crate) fn node_count(&self) -> usize {
        self.nodes.len()
    }
}
