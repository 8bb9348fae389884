//! The matrix as logic.
//!
//! Each option is a variable, and each item a *group* of variables of which exactly one is true.
//! A secondary item gets one more variable, which says that it is not covered. An item with any
//! other multiplicity is left to `sums.rs`.
//!
//! A variable has *seats* in at most four groups, and a group has at most sixteen *places*, so that
//! all of a variable's rivals are the bits of one number. A hard Sudoku fits that as it is. Longer
//! items and options are cut up, and joined by helper variables.

use std::collections::VecDeque;
use std::ops::Not;

use crate::lists::Lists;
use crate::prepare::Presolved;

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
    pub(crate) fn is_positive(self) -> bool {
        self.0 & 1 == 0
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

/// The most members that a group has.
pub(crate) const PLACES: usize = 16;

/// A group's *word* counts its open members in this unit, and below that has a bit for each.
pub(crate) const ONE: u32 = 1 << PLACES;

/// The groups of a variable, and what it adds to the word of each while it is open. A seat that
/// it does not need adds nothing to group 0, which is only padding.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Seats {
    pub(crate) groups: [u32; 4],
    pub(crate) shares: [u32; 4],
}

#[derive(Debug)]
pub(crate) struct Formula {
    /// The options are the first so many variables. They decide all the others.
    pub(crate) options: usize,
    /// The others are helpers. Each is true just when none of some earlier variables is: these.
    pub(crate) helpers: Lists<Literal>,
    /// By variable.
    pub(crate) seats: Vec<Seats>,
    /// By group: the members as positive literals, and how many there are.
    pub(crate) places: Vec<[Literal; PLACES]>,
    pub(crate) sizes: Vec<u8>,
    /// The items that are no groups: their options, and the least and most of them to choose.
    pub(crate) multiplicities: Vec<(Vec<u32>, u32, u32)>,
}

impl Formula {
    pub(crate) fn new(presolved: &Presolved) -> Self {
        let (options, items) = (presolved.items.len(), presolved.options.len());
        let (places, sizes) = (Vec::with_capacity(items + 1), Vec::with_capacity(items + 1));
        let formula = Self {
            options,
            helpers: Lists::new(),
            seats: vec![Seats::default(); options],
            places,
            sizes,
            multiplicities: Vec::new(),
        };
        let mut builder = Builder { formula, taken: vec![0; options] };
        builder.group([]);
        // For each option, the variable that stands for it now, and how many items are to come.
        let is_group = |item: usize| presolved.times[item].1 == 1;
        let groups_of =
            |items: &[u32]| items.iter().filter(|&&item| is_group(item as usize)).count();
        let mut delegates = Vec::from_iter(presolved.items.iter().map(groups_of).enumerate());
        let mut members = VecDeque::new();
        for (item, its_options) in presolved.options.iter().enumerate() {
            if !is_group(item) {
                let (least, most) = presolved.times[item];
                builder.formula.multiplicities.push((its_options.to_vec(), least, most));
                continue;
            }
            for &option in its_options {
                let (delegate, to_come) = &mut delegates[option as usize];
                // The last seat goes to a link with an equal variable, which takes over.
                if builder.taken[*delegate] == 3 && *to_come > 1 {
                    let opposite = builder.opposite(*delegate);
                    *delegate = builder.opposite(opposite);
                }
                *to_come -= 1;
                members.push_back(*delegate);
            }
            if item >= presolved.exact {
                members.push_back(builder.none_of(members.iter().copied()));
            }
            // Some members become a group of their own, and one variable says "one of those".
            while members.len() > PLACES {
                let none_of_these = builder.none_of(members.range(..PLACES - 1).copied());
                builder.group(members.drain(..PLACES - 1).chain([none_of_these]));
                members.push_back(builder.opposite(none_of_these));
            }
            builder.group(members.drain(..));
        }
        builder.formula
    }

    #[inline(always)]
    pub(crate) fn members(&self, group: usize) -> &[Literal] {
        &self.places[group][..usize::from(self.sizes[group])]
    }
}

struct Builder {
    formula: Formula,
    /// By variable: how many groups it is in so far.
    taken: Vec<u8>,
}

impl Builder {
    /// A new helper. It is for the groups to give it this meaning.
    fn none_of(&mut self, others: impl IntoIterator<Item = usize>) -> usize {
        self.formula.helpers.push(others.into_iter().map(|other| Literal::new(other, true)));
        self.formula.seats.push(Seats::default());
        self.taken.push(0);
        self.taken.len() - 1
    }

    /// A new variable that is true just when this one is false.
    fn opposite(&mut self, variable: usize) -> usize {
        let opposite = self.none_of([variable]);
        self.group([variable, opposite]);
        opposite
    }

    fn group(&mut self, members: impl IntoIterator<Item = usize>) {
        let (mut places, mut size) = ([Literal::default(); PLACES], 0);
        for variable in members {
            let (seats, taken) = (&mut self.formula.seats[variable], &mut self.taken[variable]);
            seats.groups[usize::from(*taken)] = self.formula.places.len() as u32;
            seats.shares[usize::from(*taken)] = ONE | 1 << size;
            *taken += 1;
            places[size] = Literal::new(variable, true);
            size += 1;
        }
        self.formula.places.push(places);
        self.formula.sizes.push(size as u8);
    }
}
