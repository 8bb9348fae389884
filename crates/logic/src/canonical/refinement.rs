//! A canonical form at any size, by colour refinement and individualisation, as for graphs
//! (McKay and Piperno, *Practical graph isomorphism, II*, 2014).
//!
//! The rows, the columns and the values are vertices, and each clue is an edge that joins one of
//! each. A vertex is given a colour that depends only on what no disguise can change. Once the
//! colours all differ, sorting by them gives every disguise the same arrangement. Where some stay
//! alike, each of those is singled out in turn, and the least result wins.

use quadrille_sudoku::{Candidates, Puzzle};

use super::disguise;
use crate::bits::members;

/// By kind of vertex (row, column, value), and then by its number.
type Colours = Vec<u64>;

struct Edge {
    vertices: [u8; 3],
    colour: u64,
}

/// The same arrangement for all that permuting the lines and the values gives.
pub(super) fn representative(puzzle: &Puzzle) -> Puzzle {
    let (size, edges) = (puzzle.shape().size(), edges(puzzle));
    let mut joined = [0; 3];
    for edge in &edges {
        (0..3).for_each(|kind| joined[kind] |= 1 << edge.vertices[kind]);
    }
    let mut search = Search { puzzle, size, edges, joined, path: Vec::new(), leaves: Vec::new() };
    search.visit((0..3 * size).map(|vertex| (vertex / size) as u64).collect());
    super::least(search.leaves.into_iter().map(|((_, leaf), _)| leaf))
}

/// The clues, and the values that pencil marks rule out.
fn edges(puzzle: &Puzzle) -> Vec<Edge> {
    let (size, values) = (puzzle.shape().size(), puzzle.clues().values());
    let rectangles = (2 * puzzle.clues().filled() > values.len()).then(|| rectangles(values, size));
    let (rectangles, mut edges) = (rectangles.flatten(), Vec::with_capacity(values.len()));
    for row in 0..size {
        for (column, cell) in (row * size..(row + 1) * size).enumerate() {
            let edge =
                |value: u8, colour| Edge { vertices: [row as u8, column as u8, value - 1], colour };
            if values[cell] != 0 {
                edges.push(edge(values[cell], rectangles.as_ref().map_or(1, |all| all[cell] + 1)));
            }
            if puzzle.has_marks() {
                let ruled_out = Candidates::all(size) - puzzle.marks(cell);
                edges.extend(ruled_out.iter().map(|value| edge(value, 0)));
            }
        }
    }
    edges
}

/// For each cell, how many rectangles with just two values, crosswise, have a corner there. In a
/// full grid every line and value looks alike without this. `None` if a row repeats a value.
fn rectangles(values: &[u8], size: usize) -> Option<Vec<u64>> {
    let mut counts = vec![0; values.len()];
    for other in values.chunks(size) {
        let mut places = [None; 64];
        for (column, &value) in other.iter().enumerate().filter(|&(_, &value)| value != 0) {
            if places[usize::from(value)].replace(column).is_some() {
                return None;
            }
        }
        for (row, counts) in values.chunks(size).zip(counts.chunks_mut(size)) {
            for column in 0..size {
                let across = places[usize::from(row[column])];
                counts[column] += u64::from(across.is_some_and(|at| row[at] == other[column]));
            }
        }
    }
    Some(counts)
}

/// The finaliser of SplitMix64. Colours are hashes; two that collide only make for more search.
fn mix(x: u64) -> u64 {
    let x = x.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let x = (x ^ x >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let x = (x ^ x >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    x ^ x >> 31
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    size: usize,
    edges: Vec<Edge>,
    /// By kind, the vertices that have an edge. The order of the others cannot matter.
    joined: [u64; 3],
    /// The vertices that have been singled out.
    path: Vec<usize>,
    /// Each different arrangement so far with the total of its colours, and the path to it.
    leaves: Vec<((u64, Puzzle), Vec<usize>)>,
}

impl Search<'_> {
    /// Searches below these colours, and gives the depth at which the search goes on.
    fn visit(&mut self, mut colours: Colours) -> usize {
        let (depth, alike) = (self.path.len(), self.refine(&mut colours));
        if alike.is_empty() {
            return self.leaf(&colours);
        }
        for vertex in alike {
            let mut colours = colours.clone();
            colours[vertex] = mix(!colours[vertex]);
            self.path.push(vertex);
            let resumed = self.visit(colours);
            self.path.pop();
            if resumed < depth {
                return resumed;
            }
        }
        depth
    }

    /// A second path to the same colours shows a symmetry of the puzzle. It maps the branch where
    /// the two paths part to one that is done, so the rest of that branch holds nothing new.
    fn leaf(&mut self, colours: &Colours) -> usize {
        let (shape, size) = (self.puzzle.shape(), self.size);
        let rows = order(&colours[..size], shape.box_height());
        let columns = order(&colours[size..2 * size], shape.box_width());
        let mut labels = [0; 64];
        (1..).zip(order(&colours[2 * size..], 1)).for_each(|(new, old)| labels[old + 1] = new);
        let source = |row: usize, column: usize| rows[row] * size + columns[column];
        let leaf = disguise(self.puzzle, shape, source, |value| labels[usize::from(value)]);
        let leaf = (total(colours), leaf);
        match self.leaves.iter().find(|(known, _)| *known == leaf) {
            Some((_, path)) => path.iter().zip(&self.path).take_while(|(a, b)| a == b).count(),
            None => {
                self.leaves.push((leaf, self.path.clone()));
                self.path.len()
            }
        }
    }

    /// Recolours until that tells no more vertices apart, and gives a set of several
    /// that are still alike, if there is one.
    fn refine(&self, colours: &mut Colours) -> Vec<usize> {
        let size = self.size;
        let vertices =
            (0..3).flat_map(|kind| members(self.joined[kind]).map(move |at| kind * size + at));
        let (mut vertices, mut classes) = (vertices.collect::<Vec<_>>(), 0);
        loop {
            self.recolour(colours);
            self.recolour(colours);
            vertices.sort_unstable_by_key(|&vertex| colours[vertex]);
            let sets = || vertices.chunk_by(|&a, &b| colours[a] == colours[b]);
            let before = std::mem::replace(&mut classes, sets().count());
            if classes <= before || classes == vertices.len() {
                // The kinds take turns: in a full grid, rows alone tell nothing apart.
                let wait = |set: &[usize]| (set[0] / size + 2 * self.path.len()) % 3;
                let smallest =
                    sets().filter(|set| set.len() > 1).min_by_key(|set| (wait(set), set.len()));
                return smallest.unwrap_or_default().to_vec();
            }
        }
    }

    /// Gives each vertex the colours of its edges, and each line those of its band or stack.
    fn recolour(&self, colours: &mut Colours) {
        let (shape, size, mut sums) = (self.puzzle.shape(), self.size, [[0u64; 64]; 3]);
        for Edge { vertices, colour } in &self.edges {
            let ends = [0, 1, 2].map(|kind| colours[kind * size + usize::from(vertices[kind])]);
            let colour = mix(colour
                ^ ends[0].rotate_left(8)
                ^ ends[1].rotate_left(24)
                ^ ends[2].rotate_left(48));
            for (sums, &vertex) in sums.iter_mut().zip(vertices) {
                sums[usize::from(vertex)] = sums[usize::from(vertex)].wrapping_add(colour);
            }
        }
        let groups = [shape.box_height(), shape.box_width(), 1];
        for ((colours, sums), group) in colours.chunks_mut(size).zip(&sums).zip(groups) {
            for (colours, sums) in colours.chunks_mut(group).zip(sums.chunks(group)) {
                colours.iter_mut().zip(sums).for_each(|(own, sum)| *own = mix(*own ^ sum));
                let shared = if group > 1 { mix(total(colours)) } else { 0 };
                colours.iter_mut().for_each(|own| *own ^= shared);
            }
        }
    }
}

fn total(colours: &[u64]) -> u64 {
    colours.iter().copied().fold(0, u64::wrapping_add)
}

/// The vertices by colour, with each group of so many neighbours kept together.
fn order(colours: &[u64], group: usize) -> Vec<usize> {
    let mut keyed = Vec::with_capacity(colours.len());
    for (number, colours) in colours.chunks(group).enumerate() {
        let shared = total(colours);
        keyed.extend(
            colours.iter().zip(number * group..).map(|(&own, at)| (shared, number, own, at)),
        );
    }
    keyed.sort_unstable();
    keyed.into_iter().map(|(.., at)| at).collect()
}
