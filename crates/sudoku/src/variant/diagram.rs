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
        next: impl Fn(i64, usize, u8) -> Option<i64>,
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
