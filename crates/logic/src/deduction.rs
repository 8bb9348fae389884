//! One step of reasoning, as data. The `wording` module puts it into words.

use quadrille_sudoku::{Candidates, Rule, Unit};

use crate::{Branch, ExactlyOne, Link, Placement, Rating, Technique};

/// A pattern on the board, and what follows from it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deduction {
    /// The technique that found it.
    pub technique: Technique,
    /// What players call this special case of the technique, if they have a name for it.
    pub alias: Option<Technique>,
    /// How hard it is: the technique's rating, or more for a long chain or a subtler BUG.
    pub rating: Rating,
    /// Why it holds.
    pub reason: Reason,
    /// The value that it puts in a cell, if any.
    pub placement: Option<Placement>,
    /// The candidates that it rules out. A step with a placement has none.
    pub eliminations: Vec<Placement>,
}

/// The pattern behind a [`Deduction`]. A few patterns serve all the techniques.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The placed cell is the last blank of this unit.
    LastCell(Unit),
    /// The placed value has no other place in this unit.
    OnlyPlace(Unit),
    /// The placed cell has no other candidate.
    OnlyValue,
    /// In the `bases`, the value can go only where they meet as many `covers`, so it goes nowhere
    /// else in the covers. With one base this is pointing or claiming; with more, a fish.
    #[non_exhaustive]
    Confined {
        /// The value.
        value: u8,
        /// The units that must each hold it.
        bases: Vec<Unit>,
        /// The units that it is confined to.
        covers: Vec<Unit>,
        /// Its places in the bases.
        cells: Vec<usize>,
    },
    /// Some cells of a unit hold as many values between them.
    #[non_exhaustive]
    Subset {
        /// The unit.
        unit: Unit,
        /// The cells.
        cells: Vec<usize>,
        /// The values.
        values: Candidates,
        /// Whether the values have no other places; if not, the cells have no other candidates.
        hidden: bool,
    },
    /// The eliminations of another pattern leave the placed value one place in a unit.
    #[non_exhaustive]
    Direct {
        /// The other pattern.
        first: Box<Reason>,
        /// The unit.
        unit: Unit,
    },
    /// Whatever the pivot holds, it or one of the pincers holds the value.
    #[non_exhaustive]
    Wing {
        /// The cell that sees both pincers.
        pivot: usize,
        /// Two cells, each with the value that it is left with unless it takes `value`.
        pincers: [Placement; 2],
        /// The value that both pincers can hold.
        value: u8,
    },
    /// But for the guards, these cells could be filled in two ways or none, so in a puzzle with
    /// one solution a guard is true.
    #[non_exhaustive]
    Deadly {
        /// A rectangle's corners or a loop's cells; for a BUG, the cells with guards.
        cells: Vec<usize>,
        /// The candidates that break the pattern.
        guards: Vec<Placement>,
        /// Cells that make a naked subset with the guards, if the step uses one.
        partners: Vec<usize>,
        /// A unit, and a value that it has room for only in the guards' two cells, if the step
        /// uses one.
        locked: Option<(Unit, u8)>,
    },
    /// If the first candidate is false the second is true, so the third is false, and so on to
    /// the last, which is true.
    #[non_exhaustive]
    Chain {
        /// An even number of candidates.
        nodes: Vec<Placement>,
        /// For each two of them in turn, the choice that has no other candidates.
        strong: Vec<ExactlyOne>,
        /// Whether the two ends exclude each other, which makes the chain a loop.
        closed: bool,
    },
    /// With what is removed in the first cell, each way to fill the others takes every candidate
    /// of an excluder, or repeats a value in a unit.
    #[non_exhaustive]
    Aligned {
        /// Two or three cells.
        cells: Vec<usize>,
        /// Cells that see them all.
        excluders: Vec<usize>,
    },
    /// What is removed leads to a contradiction, or is false in each case of a choice.
    #[non_exhaustive]
    Forcing {
        /// The choice, if the proof goes by cases.
        cases: Option<ExactlyOne>,
        /// One for each case; or just one, which supposes what is removed.
        branches: Vec<Branch>,
    },
    /// No way to fill these cells from their candidates keeps the rule and uses what is removed.
    #[non_exhaustive]
    Rule {
        /// The rule.
        rule: Rule,
        /// The cells: all of the rule's, or some.
        cells: Vec<usize>,
    },
    /// A unit has the value in one of these cells, so no cell that must differ from them all does.
    #[non_exhaustive]
    UnitNeeds {
        /// The unit.
        unit: Unit,
        /// The value.
        value: u8,
        /// Its places.
        cells: Vec<usize>,
    },
    /// The same, for a rule that cannot be kept without the value.
    #[non_exhaustive]
    RuleNeeds {
        /// The rule.
        rule: Rule,
        /// The value.
        value: u8,
        /// Its places.
        cells: Vec<usize>,
    },
    /// Some units and their cages differ by a few cells, whose sum is therefore known.
    #[non_exhaustive]
    Leftover {
        /// The units.
        units: Vec<Unit>,
        /// The cells.
        cells: Vec<usize>,
        /// Their sum.
        sum: i64,
        /// Whether they are outies, in the cages but not the units; if not, they are innies.
        outside: bool,
    },
}

impl Deduction {
    /// The cells of the pattern, in reading order: those to look at to see why the step holds.
    pub fn cells(&self) -> Vec<usize> {
        let mut cells = self.reason.cells();
        cells.extend(self.placement.map(|placed| placed.cell));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The name to show: the technique's, after the alias if there is one.
    pub fn title(&self) -> String {
        match self.alias {
            Some(alias) => format!("{alias} ({})", self.technique),
            None => self.technique.to_string(),
        }
    }

    /// The links of a chain, in order, without those of any chains nested in it.
    pub fn links(&self) -> Vec<Link> {
        match &self.reason {
            Reason::Chain { nodes, closed, .. } => {
                let count = nodes.len() - usize::from(!closed);
                let link = |at: usize| Link {
                    from: nodes[at],
                    to: nodes[(at + 1) % nodes.len()],
                    strong: at.is_multiple_of(2),
                };
                (0..count).map(link).collect()
            }
            Reason::Forcing { branches, .. } => branches
                .iter()
                .flat_map(|branch| &branch.inferences)
                .filter_map(|it| Some(Link { from: it.from?, to: it.candidate, strong: it.holds }))
                .collect(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn placing(technique: Technique, reason: Reason, candidate: Placement) -> Self {
        let rating = technique.rating();
        Self {
            technique,
            alias: None,
            rating,
            reason,
            placement: Some(candidate),
            eliminations: Vec::new(),
        }
    }

    /// A deduction if there is anything to eliminate. Most patterns have nothing, so the reason
    /// is built only on demand.
    pub(crate) fn eliminating(
        technique: Technique,
        mut eliminations: Vec<Placement>,
        reason: impl FnOnce() -> Reason,
    ) -> Option<Self> {
        if eliminations.is_empty() {
            return None;
        }
        eliminations.sort_unstable();
        eliminations.dedup();
        let rating = technique.rating();
        Some(Self {
            technique,
            alias: None,
            rating,
            reason: reason(),
            placement: None,
            eliminations,
        })
    }
}

impl Reason {
    fn cells(&self) -> Vec<usize> {
        match self {
            Self::LastCell(_) | Self::OnlyPlace(_) | Self::OnlyValue => Vec::new(),
            Self::Confined { cells, .. } | Self::Subset { cells, .. } => cells.clone(),
            Self::Rule { cells, .. } | Self::Leftover { cells, .. } => cells.clone(),
            Self::UnitNeeds { cells, .. } | Self::RuleNeeds { cells, .. } => cells.clone(),
            Self::Direct { first, .. } => first.cells(),
            Self::Wing { pivot, pincers: [a, b], .. } => vec![*pivot, a.cell, b.cell],
            Self::Deadly { cells, partners, .. } => [&cells[..], partners].concat(),
            Self::Aligned { cells, excluders } => [&cells[..], excluders].concat(),
            Self::Forcing { branches, .. } => {
                let inferences = branches.iter().flat_map(|branch| &branch.inferences);
                inferences.map(|inference| inference.candidate.cell).collect()
            }
            Self::Chain { nodes, .. } => nodes.iter().map(|node| node.cell).collect(),
        }
    }
}
