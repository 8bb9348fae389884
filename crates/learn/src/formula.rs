//! The matrix as logic.
//!
//! Each option is a variable, and each item a *group* of literals of which exactly one is true.
//!
//! Where two items share several options, as a row and a box do, one more variable says "it is
//! one of those". It stands for them in both groups, and a third group defines it:
//!
//! ```text
//!   {a, b, c} {a, b, d, e}   becomes   {s, c} {s, d, e} {a, b, not s}
//! ```
//!
//! Now ruling out c rules out d and e, which a Sudoku player knows as pointing or claiming; and
//! a learned clause can say `s` where it would have said `a or b`.

use std::ops::Not;

use crate::lists::Lists;
use crate::residue::Residue;
use crate::tuning::LEAST_SHARED;

/// A variable or its negation: twice the variable, plus one if it is negated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(pub(crate) u32);

impl Literal {
    #[inline(always)]
    pub(crate) fn new(variable: usize, value: bool) -> Self {
        Self(2 * variable as u32 + u32::from(!value))
    }

    #[inline(always)]
    pub(crate) fn variable(self) -> usize {
        self.index() / 2
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Debug)]
pub(crate) struct Formula {
    /// The options are the first so many variables. They decide all the others.
    pub(crate) options: usize,
    pub(crate) variables: usize,
    /// The literals of each group.
    pub(crate) members: Lists<Literal>,
    /// The groups of each literal.
    pub(crate) groups: Lists<u32>,
}

impl Formula {
    pub(crate) fn new(residue: &Residue) -> Self {
        let options = residue.items.len();
        let (shared, of_item) = shared_sets(residue);
        let mut variables = options + shared.len();
        let mut members = Lists::new();
        let literal = |option: &u32| Literal::new(*option as usize, true);
        for (set, options_in_set) in shared.iter().enumerate() {
            let none = Literal::new(options + set, false);
            members.push(options_in_set.iter().map(literal).chain([none]));
        }
        let mut taken = vec![false; options];
        for (item, its_options) in residue.options.iter().enumerate() {
            // A secondary item may stay uncovered, so it gets a variable that says so.
            let idle = (item >= residue.primary).then(|| Literal::new(variables, true));
            variables += usize::from(idle.is_some());
            // Sets that overlap cannot stand in one group, so the item may need several.
            let mut sets = of_item[item].to_vec();
            loop {
                let mut group = Vec::from_iter(idle);
                sets.retain(|&set| {
                    let inside = &shared[set as usize];
                    let overlaps = inside.iter().any(|&option| taken[option as usize]);
                    if !overlaps {
                        inside.iter().for_each(|&option| taken[option as usize] = true);
                        group.push(Literal::new(options + set as usize, true));
                    }
                    overlaps
                });
                let alone =
                    its_options.iter().filter(|&&o| !std::mem::take(&mut taken[o as usize]));
                group.extend(alone.map(literal));
                members.push(group);
                if sets.is_empty() {
                    break;
                }
            }
        }
        let groups = Lists::gather(2 * variables, members.pairs().map(|(g, l)| (l.index(), g)));
        Self { options, variables, members, groups }
    }
}

/// The sets of options that two items share, and for each item the sets that lie in it.
fn shared_sets(residue: &Residue) -> (Lists<u32>, Lists<u32>) {
    let (mut shared, mut owners) = (Lists::new(), Vec::new());
    let mut neighbours: Vec<(u32, u32)> = Vec::new();
    // With longer options the sets are many, and overlap too much to pay.
    if residue.items.iter().all(|items| items.len() <= 4) {
        for (item, options) in (0..).zip(residue.options.iter()) {
            neighbours.clear();
            for &option in options {
                let later = residue.items[option as usize].iter().filter(|&&other| other > item);
                neighbours.extend(later.map(|&other| (other, option)));
            }
            neighbours.sort_unstable();
            for run in
                neighbours.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() >= LEAST_SHARED)
            {
                owners.extend([item, run[0].0].map(|owner| (owner as usize, shared.len() as u32)));
                shared.push(run.iter().map(|&(_, option)| option));
            }
        }
    }
    (shared, Lists::gather(residue.options.len(), owners.into_iter()))
}
