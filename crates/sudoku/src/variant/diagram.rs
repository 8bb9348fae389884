//! An automaton that reads some cells in order, unrolled into a decision diagram.
//!
//! Here is "three cells sum to 4", where the state is the sum so far. Each path from left to
//! right is one way to fill the cells.
//!
//! ```text
//!   (0) -1-> (1) -1-> (2) -2-> (end)
//!     \        \              /
//!      \        `-2-> (3) -1-'
//!       `-2-> (2) -1---^
//! ```

use std::collections::HashMap;
use std::hash::Hash;

use quadrille_kernels::domains::Edge;

use crate::Candidates;

/// Every edge lies on a path from the start to the end, and each filling has at most one path.
#[derive(Clone, Debug, Default)]
pub(crate) struct Diagram {
    /// For each cell, the edges that read it.
    pub(crate) layers: Vec<Vec<Edge>>,
    /// The automaton's state at each node. The start is the first node, and the end the last.
    pub(crate) states: Vec<i64>,
    /// How many edges there were before those that lead nowhere were dropped.
    pub(crate) edges_tried: usize,
}

impl Diagram {
    /// Unrolls `next(state, place, value)` from state 0. It rejects by giving `None`, and accepts
    /// by giving any state at the last place. Gives up after `most` edges.
    pub(crate) fn unroll(
        length: usize,
        size: usize,
        most: usize,
        mut next: impl FnMut(i64, usize, u8) -> Option<i64>,
    ) -> Option<Self> {
        let mut diagram = Self { layers: Vec::new(), states: vec![0], edges_tried: 0 };
        let mut first = 0;
        for place in 0..length {
            let (states, mut nodes, mut layer) = (&mut diagram.states, HashMap::new(), Vec::new());
            for from in std::mem::replace(&mut first, states.len())..first {
                for value in 1..=size as u8 {
                    let Some(state) = next(states[from], place, value) else { continue };
                    let state = if place + 1 == length { 0 } else { state };
                    let to = *nodes.entry(state).or_insert_with(|| {
                        states.push(state);
                        states.len() as u32 - 1
                    });
                    layer.push(Edge { from: from as u32, value, to });
                }
                if diagram.edges_tried + layer.len() > most {
                    return None;
                }
            }
            diagram.edges_tried += layer.len();
            diagram.layers.push(layer);
        }
        diagram.drop_dead_ends();
        Some(diagram)
    }

    /// As [`Self::unroll`], for states of any type. The diagram is the smallest that there is, and
    /// its states are the numbers of its nodes.
    pub(crate) fn explore<S: Clone + Eq + Hash>(
        length: usize,
        size: usize,
        most: usize,
        start: S,
        mut next: impl FnMut(&S, usize, u8) -> Option<S>,
    ) -> Option<Self> {
        let mut numbers = HashMap::from([(start.clone(), 0)]);
        let mut states = vec![start];
        let mut diagram = Self::unroll(length, size, most, |number, place, value| {
            let state = next(&states[number as usize], place, value)?;
            Some(*numbers.entry(state).or_insert_with_key(|state| {
                states.push(state.clone());
                states.len() as i64 - 1
            }))
        })?;
        diagram.minimise();
        Some(diagram)
    }

    /// Merges nodes from which the same values lead to the end, and numbers those that are left.
    fn minimise(&mut self) {
        let mut merged: Vec<u32> = (0..self.states.len() as u32).collect();
        for layer in self.layers.iter_mut().rev() {
            let mut known = HashMap::new();
            layer.iter_mut().for_each(|edge| edge.to = merged[edge.to as usize]);
            for edges in layer.chunk_by(|a, b| a.from == b.from) {
                let future: Vec<_> = edges.iter().map(|edge| (edge.value, edge.to)).collect();
                merged[edges[0].from as usize] = *known.entry(future).or_insert(edges[0].from);
            }
            layer.retain(|edge| merged[edge.from as usize] == edge.from);
        }
        let mut nodes: Vec<u32> = self.layers.iter().flatten().map(|edge| edge.from).collect();
        nodes.dedup();
        // The end has no edge from it, so it gets the number after all of those.
        let number = |node: u32| nodes.partition_point(|&other| other < node) as u32;
        for edge in self.layers.iter_mut().flatten() {
            (edge.from, edge.to) = (number(edge.from), number(edge.to));
        }
        self.states = (0..=nodes.len() as i64).collect();
    }

    /// The node that reading a value at this place leads to.
    pub(crate) fn follow(&self, place: usize, node: u32, value: u8) -> Option<u32> {
        let layer = &self.layers[place];
        let at = layer.binary_search_by_key(&(node, value), |edge| (edge.from, edge.value));
        Some(layer[at.ok()?].to)
    }

    fn drop_dead_ends(&mut self) {
        let mut alive = vec![false; self.states.len()];
        self.layers.last().into_iter().flatten().for_each(|edge| alive[edge.to as usize] = true);
        for layer in self.layers.iter_mut().rev() {
            layer.retain(|edge| alive[edge.to as usize]);
            layer.shrink_to_fit();
            layer.iter().for_each(|edge| alive[edge.from as usize] = true);
        }
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.layers.iter().map(Vec::len).sum()
    }

    /// Every filling, unless there are more than `most`.
    pub(crate) fn fillings(&self, most: usize) -> Option<Vec<Vec<u8>>> {
        let mut paths = vec![(0, Vec::new())];
        for layer in &self.layers {
            let onward = paths.iter().flat_map(|(node, values)| {
                let edges = &layer[layer.partition_point(|edge| edge.from < *node)..];
                let edges = edges.iter().take_while(move |edge| edge.from == *node);
                edges.map(move |edge| (edge.to, [&values[..], &[edge.value]].concat()))
            });
            paths = Some(onward.take(most + 1).collect::<Vec<_>>()).filter(|p| p.len() <= most)?;
        }
        Some(paths.into_iter().map(|(_, values)| values).collect())
    }

    /// Keeps, of each cell's candidates, those on a path that uses only candidates.
    pub(crate) fn narrow(&self, candidates: &mut [Candidates]) {
        let mut reached = vec![false; self.states.len()];
        reached[0] = true;
        for (layer, values) in self.layers.iter().zip(&*candidates) {
            for edge in layer {
                reached[edge.to as usize] |=
                    reached[edge.from as usize] && values.contains(edge.value);
            }
        }
        let mut finishes = vec![false; self.states.len()];
        finishes[self.states.len() - 1] = true;
        for (layer, values) in self.layers.iter().zip(candidates).rev() {
            let before = std::mem::take(values);
            for &Edge { from, value, to } in layer {
                if reached[from as usize] && finishes[to as usize] && before.contains(value) {
                    finishes[from as usize] = true;
                    values.insert(value);
                }
            }
        }
    }
}
