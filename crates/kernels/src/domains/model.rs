//! A problem over cells that hold the numbers from 1 up. In a set of values, bit 0 stands for 1.

/// A step in a layered graph: from one node, reading a value, to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The node before.
    pub from: u32,
    /// The value, from 1.
    pub value: u8,
    /// The node after.
    pub to: u32,
}

/// Cells, each times its weight, that add up to a total. The terms are in the order of the cells.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation {
    pub(super) terms: Vec<(usize, i64)>,
    pub(super) total: i64,
}

/// Cells, and the constraints on them.
#[derive(Clone, Debug, Default)]
pub struct Model<'a> {
    pub(super) size: usize,
    pub(super) domains: Vec<u64>,
    pub(super) distinct: Vec<&'a [usize]>,
    pub(super) blocks: Vec<Vec<usize>>,
    pub(super) pairs: Vec<([usize; 2], Vec<u64>)>,
    pub(super) sums: Vec<(Equation, Graph<'a>)>,
    pub(super) runs: Vec<&'a [usize]>,
    pub(super) graphs: Vec<Graph<'a>>,
}

/// Some cells, and for each a layer of edges.
pub(super) type Graph<'a> = (&'a [usize], &'a [Vec<Edge>]);

impl<'a> Model<'a> {
    /// Cells with these sets of values, all from 1 to `size`, which is under 64.
    pub fn new(size: usize, domains: Vec<u64>) -> Self {
        Self { size, domains, ..Self::default() }
    }

    /// The cells differ. If there are `size` of them, they are a *unit*, and hold every value.
    pub fn distinct(&mut self, cells: &'a [usize]) {
        self.distinct.push(cells);
    }

    /// These cells are some whole units that do not overlap, so their sum is known. That adds
    /// nothing to the problem, but says where to look for implied sums.
    pub fn block(&mut self, cells: Vec<usize>) {
        self.blocks.push(cells);
    }

    /// If the first of two cells holds `value`, the second holds one of `partners[value - 1]`.
    pub fn pair(&mut self, cells: [usize; 2], partners: Vec<u64>) {
        self.pairs.push((cells, partners));
    }

    /// The values label a path through the layers, from node 0 to the last layer's one end.
    pub fn graph(&mut self, cells: &'a [usize], layers: &'a [Vec<Edge>]) {
        self.graphs.push((cells, layers));
    }

    /// Different cells, each times its weight, add up to `total`. The `layers` say the same as a
    /// [graph](Self::graph), for use if the numbers are too large for bit sets.
    pub fn sum(
        &mut self,
        cells: &'a [usize],
        weights: &[i64],
        total: i64,
        layers: &'a [Vec<Edge>],
    ) {
        let mut terms: Vec<_> = cells.iter().copied().zip(weights.iter().copied()).collect();
        terms.retain(|&(_, weight)| weight != 0);
        terms.sort_unstable();
        self.sums.push((Equation { terms, total }, (cells, layers)));
    }

    /// Cells that are known to be [distinct](Self::distinct) hold consecutive values.
    pub fn run(&mut self, cells: &'a [usize]) {
        self.runs.push(cells);
    }

    /// Whether it has been given a sum.
    pub fn has_sums(&self) -> bool {
        !self.sums.is_empty()
    }

    /// Whether it has been given a run.
    pub fn has_runs(&self) -> bool {
        !self.runs.is_empty()
    }

    pub(super) fn units(&self) -> impl Iterator<Item = &'a [usize]> {
        self.distinct.iter().copied().filter(|cells| cells.len() == self.size)
    }
}
