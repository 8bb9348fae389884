//! Counting only one of several branches that are alike.
//!
//! A *symmetry* renames items, options and colours so that the problem stays the same. If one
//! takes an option to another, then as many solutions hold the first as the second. So of an
//! item's options, one of each *orbit* is searched, and its count is multiplied. What is left after
//! that choice may have symmetries again.

use std::collections::{HashMap, VecDeque};

use super::graph::{Graph, Shades};
use super::split::Part;
use crate::{ItemId, Matrix, OptionId, Search};

/// The search for symmetries stops after visiting about this many edges.
const MOST_EFFORT: u64 = 1 << 24;

/// Parts whose counts, times their weights, add up to those of `parts`.
pub(super) fn fold(matrix: &Matrix, parts: Vec<Part>) -> Vec<Part> {
    let (mut waiting, mut folded, mut effort) = (VecDeque::from(parts), Vec::new(), MOST_EFFORT);
    while let Some(part) = waiting.pop_front() {
        match branches(matrix, part.clone(), &mut effort) {
            Some(branches) => waiting.extend(branches),
            None => folded.push(part),
        }
    }
    folded
}

/// A branch for each orbit of the best item, if that is fewer than the search would take.
fn branches(matrix: &Matrix, mut part: Part, effort: &mut u64) -> Option<Vec<Part>> {
    *effort = effort.checked_sub(16 * matrix.node_count() as u64)?;
    let mut search = matrix.search();
    part.narrow(&mut search);
    let is_once = |item: &(ItemId, usize)| matrix.multiplicity(item.0) == (1..=1);
    let fewest = loop {
        *effort = effort.checked_sub(matrix.primary_count() as u64)?;
        let (item, length) = search.remaining().filter(is_once).min_by_key(|item| item.1)?;
        if length > 1 {
            break length;
        }
        let forced = search.options_of(item).next()?;
        search.assume(forced).ok()?;
        part.assumed.push(forced);
    };

    let (graph, vertices) = draw(matrix, &search);
    let shades = graph.shades(effort)?;
    // Options of different shades are in different orbits.
    let least_orbits = |item: ItemId| {
        let mut all =
            Vec::from_iter(search.options_of(item).map(|o| shades[vertices[&o] as usize]));
        all.sort_unstable();
        all.chunk_by(|a, b| a == b).count()
    };
    let items = search.remaining().filter(is_once);
    let hopes = items.map(|(item, length)| (least_orbits(item), length, item));
    let (_, length, item) = hopes.filter(|hope| hope.0 < hope.1 && hope.0 <= fewest).min()?;

    // Of each orbit: an option, the shades when it is singled out, and the orbit's size.
    let mut orbits: Vec<(OptionId, Shades, u64)> = Vec::new();
    for option in search.options_of(item) {
        let marked = graph.marked(&shades, vertices[&option], effort)?;
        let is_full = orbits.len() == fewest.min(length - 1);
        let known = orbits.iter_mut().find(|(first, its_shades, _)| {
            let symmetry = graph.symmetry(its_shades, &marked, effort);
            symmetry.is_some_and(|map| map[vertices[first] as usize] == vertices[&option])
        });
        match known {
            Some((.., size)) => *size += 1,
            None if is_full => return None,
            None => orbits.push((option, marked, 1)),
        }
    }
    let branch = |&(option, _, size): &(OptionId, Shades, u64)| {
        let (share, weight) = (part.share / orbits.len() as f64, part.weight.checked_mul(size)?);
        Some(Part {
            assumed: [&part.assumed[..], &[option]].concat(),
            share,
            weight,
            ..part.clone()
        })
    };
    orbits.iter().map(branch).collect()
}

/// What is left of the problem as a graph, and the vertex of each option. An option is joined to
/// its items, through a vertex for the item in that colour if it gives one.
pub(super) fn draw(matrix: &Matrix, search: &Search) -> (Graph, HashMap<OptionId, u32>) {
    // Kinds of vertex. A primary item's kind encodes how often it must and may yet be covered, and
    // is never one of these.
    const OPTION: u64 = 1 << 32;
    const SECONDARY: u64 = 2 << 32;
    const COLOUR: u64 = 3 << 32;
    let mut uses = vec![0; matrix.item_count()];
    search.solution().flat_map(|option| matrix.items(option)).for_each(|i| uses[i.index()] += 1);
    let kind = |item: ItemId| {
        let (least, most) = matrix.multiplicity(item).into_inner();
        let left = |times: u32| u64::from(times.saturating_sub(uses[item.index()]));
        if matrix.is_primary(item) { left(least) << 32 | left(most) } else { SECONDARY }
    };

    let (mut graph, mut options, mut colours) = (Graph::default(), HashMap::new(), HashMap::new());
    let mut items = vec![None; matrix.item_count()];
    for option in search.remaining().flat_map(|(item, _)| search.options_of(item)) {
        options.entry(option).or_insert_with(|| {
            let vertex = graph.add_vertex(OPTION);
            for (item, colour) in matrix.coloured_items(option) {
                let plain =
                    *items[item.index()].get_or_insert_with(|| graph.add_vertex(kind(item)));
                let claim = colour.map_or(plain, |colour| {
                    *colours.entry((item, colour)).or_insert_with(|| {
                        let claim = graph.add_vertex(COLOUR);
                        graph.add_edge(claim, plain);
                        claim
                    })
                });
                graph.add_edge(vertex, claim);
            }
            vertex
        });
    }
    (graph, options)
}
