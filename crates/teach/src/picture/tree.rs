//! The search tree as a picture.

use quadrille_print::page::{Anchor, Picture, Point, grey};

use super::canvas::{Canvas, DARK, INK, PALE, rgb, widest, width};
use crate::Tree;

/// From one level down to the next.
const LEVEL: f32 = 64.0;

/// Draws the first call at the top, and the branches from left to right as they were tried. Guesses
/// are yellow, dead ends red and solutions green.
pub fn tree(tree: &Tree) -> Picture {
    draw(tree, &Layout::of(tree), None).into_picture("A search tree")
}

/// Where the calls of a tree go.
pub(super) struct Layout {
    centres: Vec<Point>,
    size: (f32, f32),
}

impl Layout {
    /// Each leaf has a column of its own, and a parent stands over the middle of its leaves.
    pub(super) fn of(tree: &Tree) -> Self {
        let calls = &tree.calls;
        let pitch = widest(calls.iter().flat_map(|call| [&call.label, &call.branch])) + 36.0;
        let (mut columns, mut leaves) = (Vec::new(), 0);
        for at in 0..calls.len() {
            columns.push(leaves..leaves + 1);
            let is_leaf = calls.get(at + 1).is_none_or(|next| next.parent != at);
            leaves += usize::from(is_leaf);
        }
        for (at, call) in calls.iter().enumerate().rev() {
            columns[call.parent].end = columns[call.parent].end.max(columns[at].end);
        }
        let centres = calls.iter().zip(columns).map(|(call, columns)| {
            ((columns.start + columns.end) as f32 * pitch / 2.0, 24.0 + call.depth as f32 * LEVEL)
        });
        let depth = calls.iter().map(|call| call.depth).max().unwrap_or(0);
        Self {
            centres: centres.collect(),
            size: (leaves as f32 * pitch, 48.0 + depth as f32 * LEVEL),
        }
    }
}

/// Draws a tree, which may be only the start of the one that was laid out. The `current` call gets
/// a second outline.
pub(super) fn draw(tree: &Tree, layout: &Layout, current: Option<usize>) -> Canvas {
    let mut canvas = Canvas::new(layout.size.0, layout.size.1);
    for (call, &(x, y)) in tree.calls.iter().zip(&layout.centres).skip(1) {
        let (parent, name_y) = (layout.centres[call.parent], y - 29.0);
        let to_name = [(parent.0, parent.1 + 11.0), (x, parent.1 + 20.0), (x, name_y - 8.0)];
        canvas.line(&to_name, grey(PALE));
        canvas.text((x, name_y), Anchor::Middle, DARK, &call.branch);
        canvas.line(&[(x, name_y + 8.0), (x, y)], grey(PALE));
    }
    for (at, (call, &centre)) in tree.calls.iter().zip(&layout.centres).enumerate() {
        let across = width(&call.label) + 18.0;
        if current == Some(at) {
            canvas.plate(centre, (across + 5.0, 27.0), INK, INK);
        }
        canvas.plate(centre, (across, 22.0), rgb(call.kind.fill()), INK);
        canvas.text(centre, Anchor::Middle, DARK, &call.label);
    }
    canvas
}
