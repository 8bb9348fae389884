//! Counts of any size.

use std::fmt;
use std::iter::Sum;
use std::ops::AddAssign;

use num_bigint::BigUint;

use crate::random::Random;

/// An exact number of solutions, however large. It prints in decimal.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count {
    /// How often `low` has overflowed, unless that is never. Most counts then need no heap.
    high: Option<Box<BigUint>>,
    low: u64,
}

impl Count {
    /// The count, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.high.is_none().then_some(self.low)
    }

    /// The count that these decimal digits spell, if that is what they are.
    pub fn from_decimal(digits: &str) -> Option<Self> {
        let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse().ok().filter(|_| is_plain).map(Self::from_big)
    }

    pub(super) fn times(self, factor: u64) -> Self {
        match self.to_u64().and_then(|count| count.checked_mul(factor)) {
            Some(product) => product.into(),
            None => Self::from_big(self.to_big() * factor),
        }
    }

    /// Takes `other` away, unless that is larger, and says whether it did.
    #[inline]
    pub(super) fn take(&mut self, other: &Self) -> bool {
        if *self < *other {
            return false;
        }
        match self.high {
            None => self.low -= other.low,
            Some(_) => *self = Self::from_big(self.to_big() - other.to_big()),
        }
        true
    }

    /// A smaller number, with each equally likely. The count must not be 0.
    pub(super) fn random_below(&self, random: &mut Random) -> Self {
        let bound = self.to_big();
        let words = bound.bits().div_ceil(64);
        loop {
            let drawn = (0..words).fold(BigUint::ZERO, |drawn, _| (drawn << 64u32) + random.word());
            let drawn = drawn >> (64 * words - bound.bits());
            if drawn < bound {
                return Self::from_big(drawn);
            }
        }
    }

    fn to_big(&self) -> BigUint {
        (self.high.as_deref().cloned().unwrap_or_default() << 64u32) + self.low
    }

    fn from_big(whole: BigUint) -> Self {
        let (low, high) = (whole.iter_u64_digits().next().unwrap_or(0), whole >> 64u32);
        Self { high: (high != BigUint::ZERO).then(|| Box::new(high)), low }
    }

    #[cold]
    fn add_high(&mut self, other: &Self, carry: bool) {
        let high = self.high.get_or_insert_default();
        **high += u32::from(carry);
        if let Some(other) = &other.high {
            **high += &**other;
        }
    }
}

impl From<u64> for Count {
    #[inline]
    fn from(low: u64) -> Self {
        Self { high: None, low }
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl PartialOrd<u64> for Count {
    fn partial_cmp(&self, other: &u64) -> Option<std::cmp::Ordering> {
        Some(self.cmp(&Self::from(*other)))
    }
}

impl AddAssign<&Self> for Count {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        let carry;
        (self.low, carry) = self.low.overflowing_add(other.low);
        if carry || other.high.is_some() {
            self.add_high(other, carry);
        }
    }
}

impl Sum for Count {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        let mut total = Self::default();
        counts.for_each(|count| total += &count);
        total
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.high {
            None => self.low.fmt(f),
            Some(_) => self.to_big().fmt(f),
        }
    }
}
