//! A set of 128 suppositions, one bit each, for the searches that follow many chains at once. As
//! two aligned halves, each operation is one vector instruction.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use crate::bits::members;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(16))]
pub(crate) struct Batch([u64; 2]);

impl Batch {
    pub(crate) const SIZE: usize = 128;
    pub(crate) const EMPTY: Self = Self([0; 2]);

    pub(crate) fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    pub(crate) fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    pub(crate) fn members(self) -> impl Iterator<Item = usize> {
        members(self.0[0]).chain(members(self.0[1]).map(|member| member + 64))
    }
}

impl BitAnd for Batch {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

impl BitOr for Batch {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl BitOrAssign for Batch {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Not for Batch {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}
