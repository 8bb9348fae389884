//! Further items that every solution satisfies, but that the relaxation's solution breaks.
//!
//! The relaxation can pair off three people by halves. A *cut* says what it missed: of those three
//! pairs, one at most. Floating point only picks which cuts to try. Each is derived from the items
//! in whole numbers, so it is true whatever was picked.

use crate::prepare::Presolved;

/// A value this close to 0 or 1 is whole.
pub(super) const WHOLE: f64 = 1e-6;
/// A cut is of use only if the relaxation breaks it by so much.
const LEAST_VIOLATION: f64 = 0.05;
/// Elimination takes time as the cube of this.
const MOST_FRACTIONAL: usize = 1500;

/// An item. An option that counts twice towards it is listed twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cut {
    pub(super) options: Vec<u32>,
    pub(super) times: (u32, u32),
}

/// Cuts that these `values` break, the deepest first, and about the nanoseconds that they took.
pub(super) fn separate(problem: &Presolved, values: &[f64]) -> (Vec<Cut>, u64) {
    let mut fractional = Vec::from_iter(
        (0..problem.items.len() as u32).filter(|&o| distance(values[o as usize]) > WHOLE),
    );
    fractional.sort_by(|&a, &b| values[b as usize].total_cmp(&values[a as usize]));
    if fractional.len() > MOST_FRACTIONAL {
        return (Vec::new(), 0);
    }
    let mut finder = Finder { problem, values, fractional, cuts: Vec::new(), work: 0 };
    finder.cliques();
    finder.halves(Side::Most);
    finder.halves(Side::Least);
    finder.cuts.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.options.cmp(&b.1.options)));
    finder.cuts.dedup_by(|a, b| a.1 == b.1);
    (finder.cuts.into_iter().map(|(_, cut)| cut).collect(), finder.work)
}

/// How far a value is from being whole.
fn distance(value: f64) -> f64 {
    value.min(1.0 - value)
}

/// Which bound of the items is added up.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Least,
    Most,
}

struct Finder<'a> {
    problem: &'a Presolved,
    values: &'a [f64],
    /// The options that are chosen in part, the largest part first.
    fractional: Vec<u32>,
    /// Each with its depth: its distance from the relaxation's solution.
    cuts: Vec<(f64, Cut)>,
    work: u64,
}

/// A sum of some items, as far as it matters modulo 2.
#[derive(Clone)]
struct Parity {
    /// A bit for each fractional option that it holds an odd number of times.
    options: Vec<u64>,
    /// A bit for each of the nearly tight items that it is the sum of.
    items: Vec<u64>,
    /// Whether the sum of their bounds, less the options that are wholly chosen, is odd.
    is_odd: bool,
    slack: f64,
}

impl Finder<'_> {
    fn sum(&self, options: &[u32]) -> f64 {
        options.iter().map(|&option| self.values[option as usize]).sum()
    }

    fn keep_if_broken(&mut self, mut options: Vec<u32>, times: (u32, u32)) {
        options.sort_unstable();
        let sum = self.sum(&options);
        let violation = (sum - f64::from(times.1)).max(f64::from(times.0) - sum);
        // An item that nothing can satisfy is left for the search to find out.
        if violation > LEAST_VIOLATION && times.0 <= times.1 {
            // Only the options that are in play count towards the length.
            let length =
                options.iter().filter(|&&option| self.values[option as usize] > WHOLE).count();
            self.cuts.push((
                violation / (length as f64 + 0.1 * options.len() as f64).sqrt(),
                Cut { options, times },
            ));
        }
    }

    /// Of options that all clash with each other, at most one is chosen. Each fractional option
    /// begins such a *clique*, to which others are added greedily.
    fn cliques(&mut self) {
        let problem = self.problem;
        let exclusive = |option: u32| {
            problem.items[option as usize]
                .iter()
                .filter(|&&item| problem.times[item as usize].1 == 1)
        };
        let mut is_taken = vec![false; problem.times.len()];
        let mut keep_rivals = |candidates: &mut Vec<u32>, member: u32, work: &mut u64| {
            *work += 10 * candidates.len() as u64;
            exclusive(member).for_each(|&item| is_taken[item as usize] = true);
            candidates.retain(|&other| {
                other != member
                    && problem.items[other as usize].iter().any(|&item| is_taken[item as usize])
            });
            exclusive(member).for_each(|&item| is_taken[item as usize] = false);
        };
        let mut is_in_cut = vec![false; problem.items.len()];
        for first in self.fractional.clone() {
            if is_in_cut[first as usize] {
                continue;
            }
            let mut clique = Vec::new();
            let mut candidates = self.fractional.clone();
            let mut next = Some(first);
            while let Some(member) = next {
                clique.push(member);
                keep_rivals(&mut candidates, member, &mut self.work);
                next = candidates.first().copied();
            }
            if self.sum(&clique) <= 1.0 + LEAST_VIOLATION {
                continue;
            }
            // Options that are not in play now make the cut last when they come into play.
            candidates.extend(exclusive(first).flat_map(|&item| &problem.options[item as usize]));
            candidates.sort_unstable();
            candidates.dedup();
            for &member in &clique {
                is_in_cut[member as usize] = true;
                keep_rivals(&mut candidates, member, &mut self.work);
            }
            while let Some(member) = candidates.pop() {
                clique.push(member);
                keep_rivals(&mut candidates, member, &mut self.work);
            }
            self.keep_if_broken(clique, (0, 1));
        }
    }

    /// Add up some items' bounds, halve, and round (Caprara and Fischetti, 1996). That gains
    /// something if the items are tight, their bounds add up to an odd number, and the fractional
    /// options all count an even number of times. Elimination modulo 2 finds such sums (Koster,
    /// Zymolka and Kutschka, 2009).
    fn halves(&mut self, side: Side) {
        let (tight, mut rows) = self.parities(side);
        let mut order = Vec::from_iter(0..self.fractional.len());
        let gap = |column: usize| distance(self.values[self.fractional[column] as usize]);
        order.sort_by(|&a, &b| gap(b).total_cmp(&gap(a)));
        let mut pivots = Vec::new();
        for column in order {
            let has = |row: &Parity| row.options[column / 64] >> (column % 64) & 1 == 1;
            let holders = (0..rows.len()).filter(|&at| has(&rows[at]));
            let Some(at) = holders.min_by(|&a, &b| rows[a].slack.total_cmp(&rows[b].slack)) else {
                continue;
            };
            let pivot = rows.swap_remove(at);
            for row in
                rows.iter_mut().chain(&mut pivots).filter(|row| has(row) && pivot.slack < WHOLE)
            {
                row.options.iter_mut().zip(&pivot.options).for_each(|(word, other)| *word ^= other);
                row.items.iter_mut().zip(&pivot.items).for_each(|(word, other)| *word ^= other);
                row.is_odd ^= pivot.is_odd;
            }
            pivots.push(pivot);
        }
        self.work += 4 * (tight.len() * self.fractional.len()) as u64;
        let loss = |row: &Parity| row.slack + ones(&row.options).map(gap).sum::<f64>();
        rows.extend(pivots);
        rows.retain(|row| row.is_odd && loss(row) < 1.0 - 2.0 * LEAST_VIOLATION);
        rows.sort_by_key(|row| ones(&row.items).count());
        for row in rows.iter().take(50) {
            self.halve(ones(&row.items).map(|at| tight[at]), side);
        }
    }

    /// The items that are nearly tight and have a fractional option, each also as a row.
    fn parities(&self, side: Side) -> (Vec<usize>, Vec<Parity>) {
        let mut columns = vec![None; self.problem.items.len()];
        self.fractional
            .iter()
            .enumerate()
            .for_each(|(column, &option)| columns[option as usize] = Some(column));
        let (mut tight, mut rows) = (Vec::new(), Vec::new());
        for (item, options) in self.problem.options.iter().enumerate() {
            let bound = self.bound(item, side);
            let slack = (f64::from(bound) - self.sum(options)).abs();
            if slack > 0.9 || (bound == 0 && side == Side::Least) {
                continue;
            }
            let mut row = Parity {
                options: vec![0; self.fractional.len().div_ceil(64)],
                items: Vec::new(),
                is_odd: bound % 2 == 1,
                slack,
            };
            for &option in options {
                row.is_odd ^= self.values[option as usize] > 0.5;
                if let Some(column) = columns[option as usize] {
                    row.options[column / 64] ^= 1 << (column % 64);
                }
            }
            if row.options.iter().any(|&word| word != 0) {
                tight.push(item);
                rows.push(row);
            }
        }
        for (at, row) in rows.iter_mut().enumerate() {
            row.items.resize(tight.len().div_ceil(64), 0);
            row.items[at / 64] = 1 << (at % 64);
        }
        (tight, rows)
    }

    fn bound(&self, item: usize, side: Side) -> u32 {
        let (least, most) = self.problem.times[item];
        if side == Side::Least { least } else { most }
    }

    /// The cut from half the sum of these items. An odd count of an option is made even by adding
    /// "it is at least 0" or "it is at most 1", whichever is nearer to being tight.
    fn halve(&mut self, items: impl Iterator<Item = usize>, side: Side) {
        let (mut counts, mut bound) = (vec![0i64; self.problem.items.len()], 0);
        for item in items {
            self.problem.options[item].iter().for_each(|&option| counts[option as usize] += 1);
            bound += i64::from(self.bound(item, side));
            self.work += 2 * self.problem.options[item].len() as u64;
        }
        let outwards = if side == Side::Most { 1 } else { -1 };
        let mut options = Vec::new();
        for (option, mut count) in (0..).zip(counts) {
            if count % 2 == 1 && self.values[option as usize] > 0.5 {
                (count, bound) = (count + outwards, bound + outwards);
            } else if count % 2 == 1 {
                count -= outwards;
            }
            options.extend(std::iter::repeat_n(option, count as usize / 2));
        }
        self.work += 3 * self.problem.items.len() as u64;
        let length = options.len() as i64;
        let (least, most) = if side == Side::Most {
            (0, length.min(bound / 2))
        } else {
            ((bound + 1).max(0) / 2, length)
        };
        if let (Ok(least), Ok(most)) = (u32::try_from(least), u32::try_from(most)) {
            self.keep_if_broken(options, (least, most));
        }
    }
}

/// The bits that are set, in order.
fn ones(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(at, &word)| {
        let rest = |bits: &u64| Some(bits & (bits - 1)).filter(|&bits| bits != 0);
        let all = std::iter::successors(Some(word).filter(|&bits| bits != 0), rest);
        all.map(move |bits| 64 * at + bits.trailing_zeros() as usize)
    })
}
