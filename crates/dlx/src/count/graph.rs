//! Whether two vertices of a graph are alike, by individualisation and refinement (McKay, 1981).
//!
//! Each vertex has a *shade*, which is a hash of all that is known to set it apart. The literature
//! calls that its colour, but here colours belong to items. Hashes only guide the search: a map is
//! checked edge by edge before it is believed. So a collision, or giving up, can lose a symmetry
//! but never invent one.

/// The shade of each vertex.
pub(super) type Shades = Vec<u64>;

#[derive(Debug, Default)]
pub(super) struct Graph {
    /// By vertex: what a symmetry must keep, and its neighbours in rising order.
    kinds: Vec<u64>,
    neighbours: Vec<Vec<u32>>,
    /// The vertices and twice the edges: the effort of one pass.
    size: u64,
}

impl Graph {
    pub(super) fn add_vertex(&mut self, kind: u64) -> u32 {
        self.kinds.push(kind);
        self.neighbours.push(Vec::new());
        self.size += 8;
        self.kinds.len() as u32 - 1
    }

    pub(super) fn add_edge(&mut self, a: u32, b: u32) {
        for (from, to) in [(a, b), (b, a)] {
            let list = &mut self.neighbours[from as usize];
            list.insert(list.partition_point(|&other| other < to), to);
        }
        self.size += 2;
    }

    /// The shades that the graph alone gives. Like the methods below, it subtracts its work from
    /// `effort`, and gives up if that runs out.
    pub(super) fn shades(&self, effort: &mut u64) -> Option<Shades> {
        self.refine(self.kinds.iter().copied().map(mix).collect(), effort)
    }

    /// The shades once a vertex is singled out.
    pub(super) fn marked(&self, shades: &Shades, vertex: u32, effort: &mut u64) -> Option<Shades> {
        *effort = effort.checked_sub(self.size)?;
        let mut shades = shades.clone();
        shades[vertex as usize] = mix(!shades[vertex as usize]);
        self.refine(shades, effort)
    }

    /// Mixes each vertex's neighbours into its shade, until that sets no more vertices apart.
    fn refine(&self, mut shades: Shades, effort: &mut u64) -> Option<Shades> {
        let mut classes = 0;
        loop {
            *effort = effort.checked_sub(self.size)?;
            let around = |list: &Vec<u32>| sum(list.iter().map(|&other| shades[other as usize]));
            let both = shades.iter().zip(&self.neighbours);
            shades = both.map(|(own, list)| mix(own.rotate_left(1) ^ around(list))).collect();
            let mut distinct = shades.clone();
            distinct.sort_unstable();
            distinct.dedup();
            if std::mem::replace(&mut classes, distinct.len()) >= distinct.len() {
                return Some(shades);
            }
        }
    }

    /// A symmetry that takes each vertex to one whose shade in `to` is its own in `from`.
    pub(super) fn symmetry(
        &self,
        from: &Shades,
        to: &Shades,
        effort: &mut u64,
    ) -> Option<Vec<u32>> {
        if sum(from.iter().copied()) != sum(to.iter().copied()) {
            return None;
        }
        *effort = effort.checked_sub(2 * self.size)?;
        let [sources, targets] = [from, to].map(|shades| {
            let mut order = Vec::from_iter(shades.iter().copied().zip(0u32..));
            order.sort_unstable();
            order
        });
        let mut map = vec![0; sources.len()];
        sources.iter().zip(&targets).for_each(|(from, to)| map[from.1 as usize] = to.1);
        if self.keeps_edges(&map) {
            return Some(map);
        }
        // Single out a vertex of the largest class, and try each that it might go to.
        let class = sources.chunk_by(|a, b| a.0 == b.0).max_by_key(|class| class.len());
        let &(shade, vertex) = class?.get(1)?;
        let from = self.marked(from, vertex, effort)?;
        let mut images = targets.iter().filter(|target| target.0 == shade);
        images
            .find_map(|&(_, image)| self.symmetry(&from, &self.marked(to, image, effort)?, effort))
    }

    /// Whether a search that ended with so much `effort` left may have given up for lack of it.
    pub(super) fn may_have_run_out(&self, effort: u64) -> bool {
        effort < 2 * self.size
    }

    fn keeps_edges(&self, map: &[u32]) -> bool {
        (self.neighbours.iter().zip(&self.kinds).zip(map)).all(|((list, &kind), &image)| {
            let theirs = &self.neighbours[image as usize];
            (kind, list.len()) == (self.kinds[image as usize], theirs.len())
                && list.iter().all(|&other| theirs.binary_search(&map[other as usize]).is_ok())
        })
    }
}

fn sum(shades: impl Iterator<Item = u64>) -> u64 {
    shades.fold(0, u64::wrapping_add)
}

fn mix(word: u64) -> u64 {
    let product = u128::from(word ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
