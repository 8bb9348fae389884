//! The small patterns that a chain may use on its way, stated once for groups of any kind.
//!
//! If what is left of one group lies in a second, the rest of the second is false: that is pointing
//! or claiming. If two groups of two nodes lie in two others, the rest of those is false: that is a
//! naked pair, a hidden pair or an X-Wing.

use super::graph::Graph;
use crate::bits::{first, is_pair, rest};

/// A false node, and the groups that confine it.
type Found = Vec<(usize, [usize; 2])>;

/// What the simpler kind of pattern that applies rules out. Only groups that have changed since the
/// `base` can hold anything new.
pub(super) fn eliminations(graph: &Graph<'_>, base: &[u64], left: &[u64]) -> Found {
    let changed = (0..left.len()).filter(|&at| (left[at] != base[at]) & (rest(left[at]) != 0));
    let (changed, mut found): (Vec<usize>, Found) = (changed.collect(), Vec::new());
    for &group in changed.iter().filter(|&&group| group >= graph.cell_count()) {
        locked(graph, left, group, &mut found);
    }
    if found.is_empty() {
        for &group in changed.iter().filter(|&&group| is_pair(left[group])) {
            pairs(graph, left, group, &mut found);
        }
    }
    found
}

fn locked(graph: &Graph<'_>, left: &[u64], group: usize, found: &mut Found) {
    let head = graph.node(group, first(left[group]));
    for cover in graph.memberships(head)[1..].iter().map(|member| member.group()) {
        let mut tail = graph.nodes(group, rest(left[group]));
        if cover != group && tail.all(|node| graph.is_in(node, cover)) {
            let outside = graph.nodes(cover, left[cover]).filter(|&node| !graph.is_in(node, group));
            found.extend(outside.map(|node| (node, [group; 2])));
        }
    }
}

/// Looks for a loop a, b, d, c in which `group` is {a, b}, and another of its kind is {c, d}.
fn pairs(graph: &Graph<'_>, left: &[u64], group: usize, found: &mut Found) {
    let [a, b] = [left[group], rest(left[group])].map(|set| graph.node(group, first(set)));
    let Some(kind) = graph.memberships(a).iter().position(|it| it.group() == group) else { return };
    for near in graph.memberships(a).iter().filter(|member| member.group() != group) {
        for c in graph.nodes(near.group(), left[near.group()] & !near.bit()) {
            let Some(twin) = graph.memberships(c).get(kind) else { continue };
            if !is_pair(left[twin.group()]) || c == b {
                continue;
            }
            let d = graph.node(twin.group(), first(left[twin.group()] & !twin.bit()));
            if d == a || d == b {
                continue;
            }
            for far in graph.memberships(b).iter().filter(|far| graph.is_in(d, far.group())) {
                for cover in [near.group(), far.group()] {
                    let others = graph.nodes(cover, left[cover]);
                    let others = others.filter(|node| ![a, b, c, d].contains(node));
                    found.extend(others.map(|node| (node, [group, twin.group()])));
                }
            }
        }
    }
}
