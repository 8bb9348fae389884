//! All the symmetries of a matrix, as a few from which the others can be composed.
//!
//! Single out one option after another, until no two options look alike. Then work back. At each
//! level, look for a symmetry that keeps the earlier options in place, and takes that level's
//! option to each that looks like it. Those generate the whole group (Sims, 1970; McKay, 1981).

use super::graph::{Graph, Shades};
use super::symmetry::draw;
use crate::{Limits, Matrix, OptionId, Stop};

/// The effort of a first try at one symmetry. It doubles each time that it runs out.
const FIRST_EFFORT: u64 = 1 << 26;

impl Matrix {
    /// Symmetries from which all the others can be composed. Each gives, for every option, the
    /// option that takes its place when items and colours are renamed so that the problem stays
    /// the same. Costs play no part. Of the limits, only the deadline and the cancel flag apply.
    pub fn symmetries(&self, limits: &Limits) -> Result<Vec<Vec<OptionId>>, Stop> {
        let limits = limits.clone().with_max_steps(u64::MAX);
        let (graph, vertex_of) = draw(self, &self.search());
        let mut options =
            Vec::from_iter(vertex_of.into_iter().map(|(option, vertex)| (vertex, option)));
        options.sort_unstable();

        // Each level has the shades before an option is singled out, and those that look like it.
        let mut levels: Vec<(Shades, Vec<u32>)> = Vec::new();
        let mut shades =
            persist(&graph, &limits, |effort| graph.shades(effort))?.unwrap_or_default();
        while let Some(alike) = largest_class(&shades, options.iter().map(|&(vertex, _)| vertex)) {
            let marked =
                persist(&graph, &limits, |effort| graph.marked(&shades, alike[0], effort))?;
            levels.push((std::mem::replace(&mut shades, marked.unwrap_or_default()), alike));
        }

        let mut maps: Vec<Vec<u32>> = Vec::new();
        for (before, alike) in levels.into_iter().rev() {
            let mut reached = orbit(alike[0], &maps, before.len());
            for &other in &alike {
                if reached[other as usize] {
                    continue;
                }
                let find = |effort: &mut u64| {
                    graph.symmetry(&shades, &graph.marked(&before, other, effort)?, effort)
                };
                if let Some(map) = persist(&graph, &limits, find)? {
                    maps.push(map);
                    reached = orbit(alike[0], &maps, before.len());
                }
            }
            shades = before;
        }

        let option_at = |vertex: u32| options[options.partition_point(|&(at, _)| at < vertex)].1;
        let on_options = |map: Vec<u32>| {
            let mut images = Vec::from_iter(self.options());
            for &(vertex, option) in &options {
                images[option.index()] = option_at(map[vertex as usize]);
            }
            images
        };
        Ok(maps.into_iter().map(on_options).collect())
    }
}

/// Runs a search of the graph to its end, and checks the limits between ever longer tries.
fn persist<T>(
    graph: &Graph,
    limits: &Limits,
    search: impl Fn(&mut u64) -> Option<T>,
) -> Result<Option<T>, Stop> {
    let mut allowed = FIRST_EFFORT;
    loop {
        limits.check(0)?;
        let mut effort = allowed;
        let found = search(&mut effort);
        if found.is_some() || !graph.may_have_run_out(effort) {
            return Ok(found);
        }
        allowed *= 2;
    }
}

/// The most of these vertices that have one shade, if that is two or more.
fn largest_class(shades: &Shades, vertices: impl Iterator<Item = u32>) -> Option<Vec<u32>> {
    let mut sorted = Vec::from_iter(vertices.map(|vertex| (shades[vertex as usize], vertex)));
    sorted.sort_unstable();
    let class = sorted.chunk_by(|a, b| a.0 == b.0).max_by_key(|class| class.len())?;
    (class.len() > 1).then(|| class.iter().map(|&(_, vertex)| vertex).collect())
}

/// For each of so many `vertices`, whether some series of the `maps` takes `start` to it.
fn orbit(start: u32, maps: &[Vec<u32>], vertices: usize) -> Vec<bool> {
    let (mut reached, mut waiting) = (vec![false; vertices], vec![start]);
    while let Some(vertex) = waiting.pop() {
        if !std::mem::replace(&mut reached[vertex as usize], true) {
            waiting.extend(maps.iter().map(|map| map[vertex as usize]));
        }
    }
    reached
}
