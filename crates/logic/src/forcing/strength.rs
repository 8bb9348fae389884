//! The levels of the implication engine, and how their proofs are rated.

use crate::rating::tenths_for_length;
use crate::{Rating, Technique};

/// Which implications may be followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    /// Only the links that the board has before the supposition, until they clash.
    Chain,
    /// Hidden singles of the supposed value.
    Nishio,
    /// As `Chain`, but emptying a group is also a contradiction. Read backwards, that is a chain
    /// from each of the group's nodes.
    Multiple,
    /// As `Dynamic`, for a few rounds.
    Short,
    /// All singles, and the requirements of variant rules.
    Dynamic,
    /// Also pointing, claiming, pairs and X-Wings.
    Plus,
    /// Also what a second supposition refutes, at the strengths that `inner` gives.
    NestedChain,
    NestedMultiple,
    NestedDynamic,
    NestedTwice,
}

/// The largest proof that counts as a short contradiction, in inferences.
pub(super) const SHORT_SIZE: usize = 18;

impl Strength {
    /// The strengths that make up a technique, weakest first.
    pub(super) fn of(technique: Technique, has_rules: bool) -> &'static [Self] {
        match technique {
            Technique::ShortContradiction => &[Self::Short],
            Technique::Nishio => &[Self::Nishio],
            Technique::MultipleChain => &[Self::Multiple],
            Technique::DynamicChain => &[Self::Dynamic],
            Technique::DynamicChainPlus => &[Self::Plus],
            Technique::NestedChain if has_rules => &[Self::NestedDynamic, Self::NestedTwice],
            Technique::NestedChain => {
                &[Self::NestedChain, Self::NestedMultiple, Self::NestedDynamic, Self::NestedTwice]
            }
            _ => &[],
        }
    }

    /// The strengths of a second supposition. Each is tried only if those before it find nothing.
    pub(super) fn inner(self, has_rules: bool) -> &'static [Self] {
        match self {
            Self::NestedDynamic if has_rules => &[Self::Dynamic],
            Self::NestedTwice if has_rules => &[Self::Dynamic, Self::NestedDynamic],
            Self::NestedChain => &[Self::Chain],
            Self::NestedMultiple => &[Self::Chain, Self::Multiple],
            Self::NestedDynamic => &[Self::Chain, Self::Multiple, Self::Dynamic],
            Self::NestedTwice => &[Self::Chain, Self::Multiple, Self::Dynamic, Self::NestedDynamic],
            _ => &[],
        }
    }

    /// Whether a node found false stays out of its groups, so that inferences add up.
    pub(super) fn is_dynamic(self) -> bool {
        !matches!(self, Self::Chain | Self::Multiple)
    }

    /// Where the groups that count begin, among a node's. Nishio skips the cell.
    pub(super) fn first_membership(self) -> usize {
        usize::from(self == Self::Nishio)
    }

    pub(super) fn max_rounds(self) -> usize {
        if self == Self::Short { 7 } else { usize::MAX }
    }

    /// The rating of a proof with so many inferences.
    pub(super) fn rating(self, size: usize) -> Rating {
        let base = match self {
            Self::Short => Technique::ShortContradiction.rating().0,
            Self::Chain => 70,
            Self::Nishio => 75,
            Self::Multiple => 80,
            Self::Dynamic => 85,
            Self::Plus => 90,
            Self::NestedChain => 95,
            Self::NestedMultiple => 100,
            Self::NestedDynamic => 105,
            Self::NestedTwice => 110,
        };
        Rating(base + tenths_for_length(size.saturating_sub(2)))
    }
}
