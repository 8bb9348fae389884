//! A grid in the middle of being narrowed, and what each kind of rule makes of it.

use super::groups::{ALL, Allowed, Groups, MOST, Packed, SIZE, SUM_OF};
use crate::domains::model::{Graph, Model};
use crate::domains::trail::{Conflict, bits};

pub(super) const CELLS: usize = SIZE * SIZE;
/// The most groups in a sum.
pub(super) const MOST_GROUPS: usize = 32;
/// Each change takes a value from a cell, so there is room for them all.
const MOST_CHANGES: usize = (CELLS * (SIZE + 1)).next_power_of_two();

/// The values that each cell has left.
pub(super) type Domains = [u16; CELLS];
/// A part of a sum: cells that differ, and their weight.
pub(super) type Term = (Vec<u8>, i32);

/// For each domain: its lowest value, and its highest with the order of the values reversed.
static ENDS: [[u16; 2]; 512] = {
    let (mut ends, mut domain) = ([[0; 2]; 512], 1usize);
    while domain < 512 {
        ends[domain] = [1 << domain.trailing_zeros(), 1 << (SIZE as u32 - 1 - domain.ilog2())];
        domain += 1;
    }
    ends
};

#[derive(Debug)]
pub(super) struct Board {
    pub(super) domains: Domains,
    /// The first `changes` of these are the cells that have changed.
    pub(super) changed: [u8; MOST_CHANGES],
    pub(super) changes: usize,
    /// How many times a rule has been applied. A large one counts several times.
    pub(super) applied: u64,
    /// By cell: a bit for each cell that must differ from it.
    peers: [u128; CELLS],
    groups: Groups,
    /// Room for [`Self::follow`] to work in.
    marks: Vec<u8>,
}

impl Board {
    /// With every cell counted as changed.
    pub(super) fn new(model: &Model) -> Self {
        let mut peers = [0; CELLS];
        for group in &model.distinct {
            let members = group.iter().fold(0, |set, cell| set | 1 << cell);
            group.iter().for_each(|&cell| peers[cell] |= members & !(1 << cell));
        }
        Self {
            domains: std::array::from_fn(|cell| {
                model.domains.get(cell).map_or(1, |&set| set as u16)
            }),
            changed: std::array::from_fn(|cell| cell as u8),
            changes: model.domains.len(),
            applied: 0,
            peers,
            groups: Groups::new(),
            marks: Vec::new(),
        }
    }

    /// Removes a cell's values outside `set`. That it may have none left is noticed later.
    #[inline(always)]
    pub(super) fn restrict(&mut self, cell: u8, set: u16) {
        let domain = &mut self.domains[usize::from(cell)];
        // Always writes the cell, but counts it only if it changed. That is quicker than an `if`,
        // which the processor could not predict.
        self.changed[self.changes % MOST_CHANGES] = cell;
        self.changes += usize::from(*domain & !set != 0);
        *domain &= set;
    }

    /// About the nanoseconds that it has taken.
    pub(super) fn work(&self) -> u64 {
        40 * self.applied + 150 * self.groups.misses
    }

    /// Places each value that has only one place in a unit.
    #[inline(always)]
    pub(super) fn place_singles(&mut self, cells: &[u8]) -> Result<(), Conflict> {
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for domain in cells.iter().map(|&cell| self.domains[usize::from(cell)]) {
            twice |= once & domain;
            once |= domain;
            placed |= if domain & domain.wrapping_sub(1) == 0 { domain } else { 0 };
        }
        if once != (1 << cells.len()) - 1 {
            return Err(Conflict);
        }
        let singles = once & !twice & !placed;
        for &cell in cells.iter().filter(|_| singles != 0) {
            match self.domains[usize::from(cell)] & singles {
                0 => {}
                value if value.is_power_of_two() => self.restrict(cell, value),
                _ => return Err(Conflict),
            }
        }
        Ok(())
    }

    /// Keeps a group to the `allowed` sets. A value that they all have leaves the cells that see
    /// every place that it has in the group.
    #[inline(always)]
    pub(super) fn keep_to(&mut self, cells: &[u8], allowed: Allowed) -> Result<(), Conflict> {
        // Settled cells only shift a sum. Leaving them out makes more look-ups hit the cache.
        let (mut open, mut count, mut domains, mut settled) = ([0; 16], 0, 0 as Packed, 0);
        for &cell in cells {
            let domain = self.domains[usize::from(cell)];
            let is_open = domain & domain.wrapping_sub(1) != 0 || matches!(allowed, Allowed::Runs);
            open[count % 16] = cell;
            count += usize::from(is_open);
            settled |= if is_open { 0 } else { domain };
        }
        let open = &open[..count];
        open.iter().for_each(|&cell| {
            domains = domains << SIZE | Packed::from(self.domains[usize::from(cell)])
        });
        let allowed = match allowed {
            Allowed::Sums(least, most) => {
                let taken = SUM_OF[usize::from(settled & ALL)];
                let least = least.saturating_sub(taken);
                let left = most.checked_sub(taken).ok_or(Conflict)?;
                if count == 0 {
                    return if least == 0 { Ok(()) } else { Err(Conflict) };
                }
                Allowed::Sums(least, if most == MOST { MOST } else { left })
            }
            Allowed::Runs => allowed,
        };
        let outlook = self.groups.outlook(domains, allowed);
        if outlook.domains == 0 {
            return Err(Conflict);
        }
        let (mut domains, mut required) = (outlook.domains, outlook.required);
        for &cell in open.iter().rev() {
            let domain = domains as u16 & ALL;
            self.restrict(cell, domain);
            required &= if domain & domain.wrapping_sub(1) == 0 { !domain } else { !0 };
            domains >>= SIZE;
        }
        for value in bits(required.into()).map(|bit| 1 << bit) {
            let sees = |&cell: &u8| {
                let has = self.domains[usize::from(cell)] & value != 0;
                if has { self.peers[usize::from(cell)] } else { !0 }
            };
            let onlookers = open.iter().map(sees).fold((1 << CELLS) - 1, |all, set| all & set);
            bits(onlookers as u64).for_each(|cell| self.restrict(cell as u8, !value));
            bits((onlookers >> 64) as u64).for_each(|cell| self.restrict(64 + cell as u8, !value));
            self.applied += 1;
        }
        Ok(())
    }

    /// Keeps each group to the sums that the others leave room for.
    #[inline(always)]
    pub(super) fn balance(&mut self, groups: &[Term], total: i32) -> Result<(), Conflict> {
        let mut ranges = [(0u8, 0u8); MOST_GROUPS];
        // By how much the sum can fall short of the total, and exceed it.
        let (mut short, mut over) = (total, -total);
        for ((cells, weight), range) in groups.iter().zip(&mut ranges) {
            *range = self.extremes(cells)?;
            let ends = [range.0, range.1].map(|sum| weight * i32::from(sum));
            short -= ends[0].min(ends[1]);
            over += ends[0].max(ends[1]);
        }
        self.applied += groups.len() as u64 / 2;
        if short < 0 || over < 0 {
            return Err(Conflict);
        }
        for ((cells, weight), &(least, most)) in groups.iter().zip(&ranges) {
            let (rise, fall) = if *weight > 0 { (short, over) } else { (over, short) };
            let [rise, fall] =
                [rise, fall].map(|room| if weight.abs() == 1 { room } else { room / weight.abs() });
            // One cell's value changes a sum by less than `SIZE`, so more room rules nothing out.
            let span = i32::from(most - least).min(SIZE as i32 - 1);
            if rise >= span && fall >= span {
                continue;
            }
            let top = if rise < span { least + rise as u8 } else { MOST };
            let bottom = if fall < span { most - fall as u8 } else { 0 };
            match cells[..] {
                [cell] => self.restrict(cell, (((2u64 << top) - (1 << bottom)) >> 1) as u16),
                _ => self.keep_to(cells, Allowed::Sums(bottom, top))?,
            }
        }
        Ok(())
    }

    /// Bounds on the sum of cells that differ. For the least, each cell takes the first free value from
    /// its own lowest upwards, and the order of the cells makes no difference to the set that is taken.
    #[inline(always)]
    fn extremes(&self, cells: &[u8]) -> Result<(u8, u8), Conflict> {
        let mut taken = [0u16; 2];
        for &cell in cells {
            let ends = ENDS[usize::from(self.domains[usize::from(cell)] & ALL)];
            // The carry of the addition runs up to the first free value.
            taken = [0, 1].map(|end| taken[end] | taken[end].wrapping_add(ends[end]));
        }
        let [low, high] = taken.map(|set| SUM_OF[usize::from(set & ALL)]);
        let most = ((SIZE + 1) * cells.len()) as u8 - high;
        if taken[0] | taken[1] > ALL || low > most { Err(Conflict) } else { Ok((low, most)) }
    }

    /// Keeps the values that lie on a path through a layered graph.
    pub(super) fn follow(&mut self, (cells, layers): Graph) -> Result<(), Conflict> {
        const REACHED: u8 = 1;
        const FINISHES: u8 = 2;
        let end = layers.last().and_then(|layer| layer.first()).ok_or(Conflict)?.to as usize;
        let mut marks = std::mem::take(&mut self.marks);
        marks.clear();
        marks.resize(end + 1, 0);
        (marks[0], marks[end]) = (REACHED, FINISHES);
        for (layer, &cell) in layers.iter().zip(cells) {
            let domain = self.domains[cell];
            for edge in layer {
                marks[edge.to as usize] |=
                    marks[edge.from as usize] & (domain >> (edge.value - 1)) as u8 & REACHED;
            }
            self.applied += layer.len() as u64 / 8;
        }
        for (layer, &cell) in layers.iter().zip(cells).rev() {
            let (domain, mut kept) = (self.domains[cell], 0);
            for edge in layer {
                let is_used = marks[edge.from as usize]
                    & (marks[edge.to as usize] / FINISHES)
                    & (domain >> (edge.value - 1)) as u8
                    & 1;
                marks[edge.from as usize] |= is_used * FINISHES;
                kept |= u16::from(is_used) << (edge.value - 1);
            }
            self.restrict(cell as u8, kept);
        }
        self.marks = marks;
        Ok(())
    }
}
