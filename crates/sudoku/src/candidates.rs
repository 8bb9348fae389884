//! Sets of values.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of values, such as those that a cell may hold. Values outside 1 to 64 are never in it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Candidates(u64);

impl Candidates {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The values from 1 to `size`.
    #[inline]
    pub const fn all(size: usize) -> Self {
        Self(if size >= 64 { u64::MAX } else { (1 << size) - 1 })
    }

    /// The set of one value.
    #[inline]
    pub const fn only(value: u8) -> Self {
        Self(1u64.unbounded_shl(value.wrapping_sub(1) as u32))
    }

    /// The set that has `value` if bit `value - 1` is set.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The inverse of [`Candidates::from_bits`].
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Whether `value` is in the set.
    #[inline]
    pub const fn contains(self, value: u8) -> bool {
        self.0 & Self::only(value).0 != 0
    }

    /// Adds a value.
    #[inline]
    pub fn insert(&mut self, value: u8) {
        *self |= Self::only(value);
    }

    /// Removes a value.
    #[inline]
    pub fn remove(&mut self, value: u8) {
        *self -= Self::only(value);
    }

    /// The number of values.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are no values.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The values, from the smallest.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let value = (bits != 0).then(|| bits.trailing_zeros() as u8 + 1)?;
            bits &= bits - 1;
            Some(value)
        })
    }
}

macro_rules! operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $Op for Candidates {
            type Output = Self;

            #[inline]
            fn $op(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl $Assign for Candidates {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = $Op::$op(*self, other);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl FromIterator<u8> for Candidates {
    fn from_iter<T: IntoIterator<Item = u8>>(values: T) -> Self {
        values.into_iter().fold(Self::NONE, |set, value| set | Self::only(value))
    }
}

impl fmt::Debug for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
