//! An audit of the links, after the `sanity` routine of Knuth's DLX1. Debug builds run it when a
//! search first stops, and then whenever it has taken as many steps as the audit costs.

use crate::links::Links;

/// An invariant that does not hold.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    /// The circle of open items is broken at this item, or disagrees with its flag.
    Circle(u32),
    /// This node's neighbours do not point back to it, or it is in another item's list.
    Node(u32),
    /// This item's length is not that of its list.
    Length(u32),
    /// This node is listed under an open item, but its option is missing from some other list.
    HalfHidden(u32),
}

/// Checks what must hold between any two steps of a search.
pub(crate) fn audit(links: &Links<'_>) -> Result<(), Flaw> {
    let ensure = |holds: bool, flaw: Flaw| if holds { Ok(()) } else { Err(flaw) };
    let root = links.item_count() as u32;
    let mut last = root;
    for item in (0..root).filter(|&item| links.is_open(item)).chain([root]) {
        let is_joined = links.neighbours(last).1 == item && links.neighbours(item).0 == last;
        ensure(is_joined, Flaw::Circle(item))?;
        last = item;
    }

    let mut listed = vec![false; links.node_count()];
    for item in 0..root {
        let (mut above, mut length) = (item, 0);
        for node in links.list(item) {
            ensure(links.up(node) == above && links.item(node) == item, Flaw::Node(node))?;
            listed[node as usize] = true;
            (above, length) = (node, length + 1);
        }
        ensure(links.up(item) == above, Flaw::Node(item))?;
        ensure(links.length(item) == length, Flaw::Length(item))?;
    }

    for node in links.open_items().flat_map(|item| links.list(item)) {
        let mut other = links.right(node);
        // Check the option's nodes only up to its next open item. The rest are checked from there.
        while listed[other as usize] && !links.is_open(links.item(other)) {
            other = links.right(other);
        }
        ensure(listed[other as usize], Flaw::HalfHidden(node))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ItemId, Matrix};

    #[test]
    fn a_dance_out_of_order_is_noticed() {
        let mut matrix = Matrix::new(3, 0).unwrap();
        for items in [[0, 1], [1, 2]] {
            matrix.push(&items.map(ItemId::new)).unwrap();
        }
        let arena = bumpalo::Bump::new();
        let mut links = Links::new(&matrix, &arena);
        links.cover(0, &mut ());
        assert_eq!(audit(&links), Ok(()));
        links.uncover(0, &mut ());
        links.unlink(4, &mut ());
        assert_eq!(audit(&links), Err(Flaw::HalfHidden(3)));

        let mut links = Links::new(&Matrix::new(3, 0).unwrap(), &arena);
        [0, 1].into_iter().for_each(|item| links.cover(item, &mut ()));
        links.uncover(0, &mut ());
        assert_eq!(audit(&links), Err(Flaw::Circle(2)));
    }
}
