//! The matrix as logic.
//!
//! Each option is a variable, and each item a *group* of variables of which exactly one is true.
//! A secondary item gets one more variable, which says that it is not covered.
//!
//! Further variables for the options that two items share, such as a row and a box, would cut
//! conflicts by a fifth, but they cost more time than that saves.

use std::ops::Not;

use crate::lists::Lists;
use crate::residue::Residue;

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

#[derive(Debug)]
pub(crate) struct Formula {
    /// The options are the first so many variables. They decide all the others.
    pub(crate) options: usize,
    /// The last variable is only padding, and is always false.
    pub(crate) variables: usize,
    /// The variables of each group, as positive literals. The last group is only padding.
    pub(crate) members: Lists<Literal>,
    /// The members again, and the groups of each variable, in padded blocks. Most lists are then
    /// one block, and a loop of constant length is never mispredicted.
    pub(crate) member_blocks: Lists<[Literal; 8]>,
    pub(crate) group_blocks: Lists<[u32; 4]>,
}

impl Formula {
    pub(crate) fn new(residue: &Residue) -> Self {
        let (options, items) = (residue.items.len(), residue.options.len());
        let variables = options + (items - residue.primary) + 1;
        let literal = |variable: usize| Literal::new(variable, true);
        let (mut members, mut member_blocks, mut group_blocks) =
            (Lists::new(), Lists::new(), Lists::new());
        for (item, its_options) in residue.options.iter().enumerate() {
            let idle = item.checked_sub(residue.primary).map(|secondary| options + secondary);
            members
                .push(its_options.iter().map(|&option| option as usize).chain(idle).map(literal));
            member_blocks.push(blocks(&members[item], literal(variables - 1)));
        }
        members.push([]);
        member_blocks.push([]);
        residue.items.iter().for_each(|groups| group_blocks.push(blocks(groups, items as u32)));
        (residue.primary..items)
            .for_each(|item| group_blocks.push(blocks(&[item as u32], items as u32)));
        group_blocks.push([]);
        Self { options, variables, members, member_blocks, group_blocks }
    }
}

fn blocks<T: Copy, const N: usize>(list: &[T], padding: T) -> impl Iterator<Item = [T; N]> {
    list.chunks(N)
        .map(move |chunk| std::array::from_fn(|at| chunk.get(at).copied().unwrap_or(padding)))
}
