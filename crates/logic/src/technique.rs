//! The techniques' names and ratings.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::Rating;
use crate::name::{UnknownName, by_id};

macro_rules! techniques {
    ($($variant:ident $tenths:literal $id:literal $name:literal $doc:literal)*) => {
        /// A named way to make progress. `Display` gives its name in prose; `FromStr` reads its
        /// [`id`](Self::name). Easier techniques compare as less.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = $doc] $variant,)*
        }

        impl Technique {
            /// Every technique: the classic ones from the easiest up, then those of variants, and
            /// then the players' names for [special cases](Self::general).
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its rating; for chains, that of the shortest.
            pub fn rating(self) -> Rating {
                Rating(match self { $(Self::$variant => $tenths,)* })
            }

            /// Its name for flags and JSON, such as `x-wing`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $id,)* }
            }
        }

        impl fmt::Display for Technique {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $name,)* })
            }
        }
    };
}

techniques! {
    LastCell 10 "last-cell" "Last cell" "A unit has one blank left."
    HiddenSingleBox 12 "hidden-single-box" "Hidden single in a box" "A value has one place in a box."
    HiddenSingleLine 15 "hidden-single-line" "Hidden single in a line" "A value has one place in a row or column."
    DirectPointing 17 "direct-pointing" "Direct pointing" "Pointing that at once yields a hidden single."
    DirectClaiming 19 "direct-claiming" "Direct claiming" "Claiming that at once yields a hidden single."
    DirectHiddenPair 20 "direct-hidden-pair" "Direct hidden pair" "A hidden pair that at once yields a hidden single."
    NakedSingle 23 "naked-single" "Naked single" "A cell has one candidate."
    DirectHiddenTriple 25 "direct-hidden-triple" "Direct hidden triple" "A hidden triple that at once yields a hidden single."
    Pointing 26 "pointing" "Pointing" "A value's places in a box all lie in one line."
    Claiming 28 "claiming" "Claiming" "A value's places in a line all lie in one box."
    NakedPair 30 "naked-pair" "Naked pair" "Two cells of a unit have two candidates between them."
    XWing 32 "x-wing" "X-Wing" "A value's places in two lines lie in two crossing lines."
    HiddenPair 34 "hidden-pair" "Hidden pair" "Two values have two places in a unit between them."
    NakedTriple 36 "naked-triple" "Naked triple" "Three cells of a unit have three candidates between them."
    Swordfish 38 "swordfish" "Swordfish" "A value's places in three lines lie in three crossing lines."
    HiddenTriple 40 "hidden-triple" "Hidden triple" "Three values have three places in a unit between them."
    XyWing 42 "xy-wing" "XY-Wing" "A cell with candidates xy sees cells with xz and yz."
    XyzWing 44 "xyz-wing" "XYZ-Wing" "A cell with candidates xyz sees cells with xz and yz."
    UniqueRectangle 45 "unique-rectangle" "Unique rectangle" "Four cells in two boxes must not be left with the same two values."
    UniqueLoop 46 "unique-loop" "Unique loop" "The same, for six cells or more."
    NakedQuad 50 "naked-quad" "Naked quad" "Four cells of a unit have four candidates between them."
    Jellyfish 52 "jellyfish" "Jellyfish" "A value's places in four lines lie in four crossing lines."
    HiddenQuad 54 "hidden-quad" "Hidden quad" "Four values have four places in a unit between them."
    Bug 56 "bug" "BUG" "The blank cells must not all be left with two candidates: a bivalue universal grave."
    AlignedPair 62 "aligned-pair" "Aligned pair exclusion" "Two cells must not take every candidate of a cell that sees both."
    XChain 65 "x-chain" "X-chain" "A chain of inferences about one value."
    XyLoop 65 "xy-loop" "XY-loop" "A ring of cells with two candidates."
    Aic 70 "aic" "Alternating inference chain" "A chain of inferences about any values."
    AlignedTriple 75 "aligned-triple" "Aligned triple exclusion" "Three cells must not take every candidate of a cell that sees them all."
    Nishio 75 "nishio" "Nishio" "A candidate leaves no way to place the rest of its value."
    MultipleChain 80 "multiple-chain" "Multiple forcing chain" "Chains from one candidate rule out every candidate of a cell, or every place of a value."
    DynamicChain 85 "dynamic-chain" "Dynamic forcing chain" "A supposition is followed through all the singles that it leads to."
    DynamicChainPlus 90 "dynamic-chain-plus" "Dynamic forcing chain with patterns" "The same, with pointing, claiming, pairs and X-Wings on the way."
    NestedChain 95 "nested-chain" "Nested forcing chain" "The same, with other chains on the way."
    HiddenSingleExtra 15 "hidden-single-extra" "Hidden single in an extra unit" "A value has one place in a diagonal, a window or another unit that a rule adds."
    CageCombination 24 "cage-combination" "Cage combination" "A candidate is in no combination that makes its cage's sum."
    RuleCandidates 24 "rule-candidates" "Candidates against a rule" "A candidate leaves no way to keep a line, a dot or another rule."
    CommonPeer 29 "common-peer" "Common peer" "A cell must differ from every place for a value in a unit, or in a cage that needs it."
    InniesOuties 31 "innies-outies" "Innies and outies" "The few cells that some units and their cages do not share have a known sum."
    ExtraSubset 37 "extra-subset" "Subset in an extra unit" "A naked or hidden pair or triple in a unit that a rule adds."
    ShortContradiction 60 "short-contradiction" "Short contradiction" "A candidate leads through the rules to a contradiction in a few inferences."
    Skyscraper 66 "skyscraper" "Skyscraper" "An X-chain on two parallel lines, joined by a crossing line."
    TwoStringKite 66 "two-string-kite" "Two-string kite" "An X-chain on a row and a column, joined by a box."
    WWing 71 "w-wing" "W-Wing" "A chain that joins two cells with the same two candidates through a value's two places in a unit."
    XyChain 70 "xy-chain" "XY-chain" "A chain through cells with two candidates."
}

impl Ord for Technique {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.rating(), *self as usize).cmp(&(other.rating(), *other as usize))
    }
}

impl PartialOrd for Technique {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Technique {
    /// The techniques of classic Sudoku, easiest first.
    pub(crate) const CLASSIC: &[Self] = Self::ALL.split_at(Self::HiddenSingleExtra as usize).0;

    /// Whether only variant rules call for it. The ratings of these are our own.
    pub fn is_variant(self) -> bool {
        !Self::CLASSIC.contains(&self.general())
    }

    /// The technique of which this is a special case, as a skyscraper is an X-chain; or else
    /// itself. A step has the general technique, and the special one as its
    /// [`alias`](crate::Deduction::alias).
    pub fn general(self) -> Self {
        match self {
            Self::Skyscraper | Self::TwoStringKite => Self::XChain,
            Self::WWing | Self::XyChain => Self::Aic,
            _ => self,
        }
    }

    /// Whether it follows what a supposition implies.
    pub(crate) fn is_forcing(self) -> bool {
        let classic = Self::Nishio as usize..=Self::NestedChain as usize;
        classic.contains(&(self as usize)) || self == Self::ShortContradiction
    }

    /// The techniques that are used under rules, easiest first.
    pub(crate) fn under_rules() -> &'static [Self] {
        static SORTED: LazyLock<Vec<Technique>> = LazyLock::new(|| {
            let mut sound = Technique::ALL.to_vec();
            sound.retain(|&each| !each.needs_uniqueness() && each.general() == each);
            // These two know nothing of rules, and a dynamic chain finds all that they do.
            sound.retain(|each| !matches!(each, Technique::Nishio | Technique::MultipleChain));
            sound.sort_unstable();
            sound
        });
        &SORTED
    }

    /// Whether its steps fill a cell. If not, they remove candidates.
    pub(crate) fn places(self) -> bool {
        self < Self::Pointing && !matches!(self, Self::CageCombination | Self::RuleCandidates)
    }

    /// Whether it is sound only in a puzzle that has one solution.
    pub fn needs_uniqueness(self) -> bool {
        matches!(self, Self::UniqueRectangle | Self::UniqueLoop | Self::Bug)
    }
}

impl FromStr for Technique {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        by_id(name, Self::ALL, Self::name)
    }
}
