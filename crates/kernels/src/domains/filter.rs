//! Sums and layered graphs: constraints that would be too many clauses.
//!
//! Both keep the values that lie on a path from a start to an end. For a sum the nodes are the
//! partial sums, so a whole layer is one bit set, and a value moves it by a shift.
//!
//! Both explain a removal only when asked. With the removed values put back as the variable's only
//! ones there is no path. Going forward, each other variable gets back every value that still opens
//! no path, and the values that it cannot have back are the explanation.

use super::model::Edge;
use super::trail::{Conflict, Literal, Reason, Trail, bits};

#[derive(Debug)]
pub(super) struct Filter<'a> {
    pub(super) variables: Vec<usize>,
    kind: Kind<'a>,
    // Room to work in.
    domains: Vec<u64>,
    sums: Vec<u128>,
    marks: Vec<u8>,
}

#[derive(Debug)]
enum Kind<'a> {
    /// What each variable adds for bit 0 and for each further bit, and the total. No value adds
    /// less than 0.
    Sum(Vec<(i32, i32)>, u32),
    Graph(&'a [Vec<Edge>]),
}

// What is known of a graph's node.
const REACHED: u8 = 1;
const FINISHES: u8 = 2;

fn amount((base, step): (i32, i32), bit: usize) -> u32 {
    (base + step * bit as i32) as u32
}

impl<'a> Filter<'a> {
    /// The numbers of the variables' bits, each times its weight, add up to `total`. `None` if the
    /// partial sums do not fit a bit set.
    pub(super) fn sum(terms: &[(usize, i64)], total: i64, trail: &Trail) -> Option<Self> {
        [1, -1].into_iter().find_map(|sign| {
            let top = |variable: usize| i64::from(trail.roots[variable].max(1).ilog2());
            let step = |&(variable, weight): &(usize, i64)| {
                let weight = sign * weight;
                ((-weight).max(0) * top(variable), weight)
            };
            let total = sign * total + terms.iter().map(|term| step(term).0).sum::<i64>();
            let steps = terms.iter().map(step).map(|(base, step)| (base as i32, step as i32));
            let variables = terms.iter().map(|&(variable, _)| variable).collect();
            let fits = (0..128).contains(&total) && !terms.is_empty();
            fits.then(|| Self::new(variables, Kind::Sum(steps.collect(), total as u32), 0))
        })
    }

    pub(super) fn graph(cells: &[usize], layers: &'a [Vec<Edge>]) -> Self {
        let end = layers.last().and_then(|layer| layer.first()).map_or(0, |edge| edge.to);
        Self::new(cells.to_vec(), Kind::Graph(layers), end as usize + 1)
    }

    fn new(variables: Vec<usize>, kind: Kind<'a>, nodes: usize) -> Self {
        let (domains, sums) = (vec![0; variables.len()], vec![0; variables.len()]);
        Self { variables, kind, domains, sums, marks: vec![0; nodes] }
    }

    /// Whether one run leaves nothing for a second. A graph may read one cell twice.
    pub(super) fn is_idempotent(&self) -> bool {
        matches!(self.kind, Kind::Sum(..))
    }

    /// Removes the values that lie on no path.
    pub(super) fn propagate(&mut self, trail: &mut Trail, reason: Reason) -> Result<(), Conflict> {
        let Self { variables, domains, sums, marks, .. } = self;
        domains.iter_mut().zip(&*variables).for_each(|(copy, &v)| *copy = trail.domains[v]);
        match &self.kind {
            Kind::Sum(steps, total) => {
                let mut reached = 1_u128;
                for ((before, &domain), &step) in sums.iter_mut().zip(&*domains).zip(steps) {
                    *before = std::mem::take(&mut reached);
                    bits(domain).for_each(|bit| reached |= before.unbounded_shl(amount(step, bit)));
                }
                let mut finishes = 1_u128 << total;
                for place in (0..variables.len()).rev() {
                    let (after, mut kept) = (std::mem::take(&mut finishes), 0);
                    for bit in bits(domains[place]) {
                        let from = after.unbounded_shr(amount(steps[place], bit)) & sums[place];
                        finishes |= from;
                        kept |= u64::from(from != 0) << bit;
                    }
                    trail.restrict(variables[place], kept, reason)?;
                }
            }
            Kind::Graph(layers) => {
                mark_finishers(layers, domains, marks);
                marks[0] |= REACHED;
                for (place, layer) in layers.iter().enumerate() {
                    let mut kept = 0;
                    for &Edge { from, value, to } in layer {
                        let has = (domains[place] >> (value - 1)) as u8;
                        let used = marks[from as usize] & (marks[to as usize] / FINISHES) & has & 1;
                        marks[to as usize] |= used;
                        kept |= u64::from(used) << (value - 1);
                    }
                    trail.restrict(variables[place], kept, reason)?;
                }
            }
        }
        Ok(())
    }

    /// Adds to `causes` false literals that ruled out `lost`, in the event at `time`.
    pub(super) fn explain(
        &mut self,
        lost: Literal,
        time: usize,
        trail: &Trail,
        causes: &mut Vec<Literal>,
    ) {
        let Self { variables, domains, sums, marks, .. } = self;
        for (domain, &variable) in domains.iter_mut().zip(&*variables) {
            *domain = if variable == lost.variable {
                lost.set
            } else {
                trail.domain_before(variable, time)
            };
        }
        let widest =
            |variable| if variable == lost.variable { lost.set } else { trail.roots[variable] };
        match &self.kind {
            Kind::Sum(steps, total) => {
                let mut finishes = 1_u128 << total;
                for ((after, &domain), &step) in sums.iter_mut().zip(&*domains).zip(steps).rev() {
                    *after = std::mem::take(&mut finishes);
                    bits(domain).for_each(|bit| finishes |= after.unbounded_shr(amount(step, bit)));
                }
                let mut reached = 1_u128;
                for ((&variable, &after), &step) in variables.iter().zip(&*sums).zip(steps) {
                    let (before, mut set) = (std::mem::take(&mut reached), 0);
                    for bit in bits(widest(variable)) {
                        match before.unbounded_shl(amount(step, bit)) {
                            to if to & after == 0 => reached |= to,
                            _ => set |= 1 << bit,
                        }
                    }
                    causes.extend((set != 0).then_some(Literal { variable, set }));
                }
            }
            Kind::Graph(layers) => {
                mark_finishers(layers, domains, marks);
                marks[0] |= REACHED;
                for (&variable, layer) in variables.iter().zip(*layers) {
                    let opens = |edge: &&Edge| {
                        marks[edge.from as usize] & (marks[edge.to as usize] / FINISHES) != 0
                    };
                    let set =
                        layer.iter().filter(opens).fold(0, |set, edge| set | 1 << (edge.value - 1));
                    let (set, back) = (set & widest(variable), !set & widest(variable));
                    for &Edge { from, value, to } in layer {
                        marks[to as usize] |=
                            marks[from as usize] & (back >> (value - 1)) as u8 & REACHED;
                    }
                    causes.extend((set != 0).then_some(Literal { variable, set }));
                }
            }
        }
    }
}

/// Marks the nodes from which the domains leave a path to the end, and clears all other marks.
fn mark_finishers(layers: &[Vec<Edge>], domains: &[u64], marks: &mut [u8]) {
    marks.fill(0);
    marks[marks.len() - 1] = FINISHES;
    for (layer, domain) in layers.iter().zip(domains).rev() {
        for &Edge { from, value, to } in layer {
            marks[from as usize] |= marks[to as usize] * ((domain >> (value - 1)) as u8 & 1);
        }
    }
}
