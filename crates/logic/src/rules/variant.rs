//! The techniques that variant rules bring.

use quadrille_sudoku::{Candidates, Constraint, Rule as SudokuRule};

use super::template::{Rule, Scope};
use crate::bits::{find_tight, first, is_single, members};
use crate::board::placement;
use crate::extras::Extras;
use crate::{Board, Deduction, Placement, Reason, Technique};

/// A technique that [is for variants](Technique::is_variant).
pub(super) struct Variant(pub(super) Technique);

impl Rule for Variant {
    /// These patterns have little in common, so each is worked out in full where it is found.
    type Pattern = Deduction;

    fn scope(&self) -> Scope {
        Scope::Board
    }

    fn find(
        &self,
        board: &Board,
        _: usize,
        derive: impl Fn(Deduction) -> Option<Deduction>,
    ) -> Option<Deduction> {
        let extras = board.layout.extras.as_ref()?;
        let search = Search { technique: self.0, board, extras, offer: &derive };
        match self.0 {
            Technique::HiddenSingleExtra => search.hidden_single(),
            Technique::CageCombination => search.narrow(true),
            Technique::RuleCandidates => search.narrow(false),
            Technique::CommonPeer => search.common_peer().or_else(|| search.cage_needs()),
            Technique::InniesOuties => search.innies_and_outies(),
            _ => search.subset::<2>().or_else(|| search.subset::<3>()),
        }
    }

    fn derive(&self, _: Technique, _: &Board, found: Deduction) -> Option<Deduction> {
        Some(found)
    }
}

struct Search<'a> {
    technique: Technique,
    board: &'a Board,
    extras: &'a Extras,
    /// A callback for each step that is found. It ends the search by returning the step.
    offer: &'a dyn Fn(Deduction) -> Option<Deduction>,
}

impl Search<'_> {
    /// A blank cell's candidates, or a filled cell's value.
    fn values(&self, cell: usize) -> Candidates {
        self.board.grid().get(cell).map_or(self.board.candidates(cell), Candidates::only)
    }

    /// The positions among these cells where a digit can go.
    fn places(&self, cells: &[usize], digit: usize) -> u64 {
        (0..)
            .zip(cells)
            .fold(0, |set, (at, &cell)| set | u64::from(self.board.has(cell, digit)) << at)
    }

    fn open_digits(&self, cells: &[usize]) -> u64 {
        cells.iter().fold(0, |set, &cell| set | self.board.digits(cell))
    }

    fn rule(&self, constraint: &Constraint) -> &SudokuRule {
        &self.extras.puzzle.rules()[constraint.rule()]
    }

    /// The constraints that are more than "no repeat", have a blank cell, and are or are not cages.
    fn constraints(&self, cages: bool) -> impl Iterator<Item = &Constraint> {
        self.extras.puzzle.constraints().iter().filter(move |each| {
            !each.is_distinct()
                && matches!(self.rule(each), SudokuRule::Cage { .. }) == cages
                && self.open_digits(each.cells()) != 0
        })
    }

    /// Removes from each of some cells all but what it keeps.
    fn keep(
        &self,
        cells: &[usize],
        kept: &[Candidates],
        reason: impl FnOnce() -> Reason,
    ) -> Option<Deduction> {
        let lost = cells.iter().zip(kept).flat_map(|(&cell, &kept)| {
            (self.board.candidates(cell) - kept).iter().map(move |value| Placement { cell, value })
        });
        Deduction::eliminating(self.technique, lost.collect(), reason).and_then(self.offer)
    }

    fn hidden_single(&self) -> Option<Deduction> {
        self.extras.extra_units().iter().find_map(|(unit, cells)| {
            let lone =
                members(self.open_digits(cells)).filter(|&d| is_single(self.places(cells, d)));
            lone.map(|digit| placement(cells[first(self.places(cells, digit))], digit))
                .map(|single| Deduction::placing(self.technique, Reason::OnlyPlace(*unit), single))
                .find_map(self.offer)
        })
    }

    fn narrow(&self, cages: bool) -> Option<Deduction> {
        let mut kept = Vec::new();
        self.constraints(cages).find_map(|constraint| {
            let cells = constraint.cells();
            kept.clear();
            kept.extend(cells.iter().map(|&cell| self.values(cell)));
            constraint.narrow(&mut kept);
            self.keep(cells, &kept, || Reason::Rule {
                rule: self.rule(constraint).clone(),
                cells: cells.to_vec(),
            })
        })
    }

    /// The candidates for a digit that see all its places among some cells, and those places.
    fn seen(&self, cells: &[usize], digit: usize) -> (Vec<Placement>, Vec<usize>) {
        let places: Vec<usize> = members(self.places(cells, digit)).map(|at| cells[at]).collect();
        let sees_all = |&&cell: &&usize| {
            self.board.has(cell, digit)
                && places[1..].iter().all(|&place| self.extras.sees(cell, place))
        };
        let losers = self.extras.peers[places[0]].iter().filter(sees_all);
        (losers.map(|&cell| placement(cell, digit)).collect(), places)
    }

    fn common_peer(&self) -> Option<Deduction> {
        self.extras.units.iter().find_map(|&(unit, ref cells)| {
            members(self.open_digits(cells)).find_map(|digit| {
                let ((lost, cells), value) = (self.seen(cells, digit), digit as u8 + 1);
                Deduction::eliminating(self.technique, lost, || Reason::UnitNeeds {
                    unit,
                    value,
                    cells,
                })
                .and_then(self.offer)
            })
        })
    }

    /// The same, for a value without which a cage cannot make its sum.
    fn cage_needs(&self) -> Option<Deduction> {
        self.constraints(true).find_map(|cage| {
            members(self.open_digits(cage.cells())).find_map(|digit| {
                let ((lost, cells), value) = (self.seen(cage.cells(), digit), digit as u8 + 1);
                lost.first()?;
                let without =
                    cage.cells().iter().map(|&cell| self.values(cell) - Candidates::only(value));
                let mut without: Vec<_> = without.collect();
                cage.narrow(&mut without);
                without.iter().find(|values| values.is_empty())?;
                let reason = || Reason::RuleNeeds { rule: self.rule(cage).clone(), value, cells };
                Deduction::eliminating(self.technique, lost, reason).and_then(self.offer)
            })
        })
    }

    fn innies_and_outies(&self) -> Option<Deduction> {
        let mut open =
            self.extras.leftovers.iter().filter(|each| self.open_digits(&each.cells) != 0);
        open.find_map(|leftover| {
            let cells = &leftover.cells;
            let mut kept: Vec<Candidates> = cells.iter().map(|&cell| self.values(cell)).collect();
            self.extras.narrow_sum(cells, leftover.sum, &mut kept);
            self.keep(cells, &kept, || Reason::Leftover {
                units: leftover.units.clone(),
                cells: cells.clone(),
                sum: leftover.sum,
                outside: leftover.outside,
            })
        })
    }

    fn subset<const N: usize>(&self) -> Option<Deduction> {
        self.extras.extra_units().iter().find_map(|&(unit, ref all)| {
            let derive = |positions: u64, digits: u64, hidden: bool| {
                let kept = (0..all.len()).map(|at| {
                    Candidates::from_bits(if positions >> at & 1 == 1 { digits } else { !digits })
                });
                let cells = members(positions).map(|at| all[at]);
                let values = Candidates::from_bits(digits);
                self.keep(all, &kept.collect::<Vec<_>>(), || Reason::Subset {
                    unit,
                    cells: cells.collect(),
                    values,
                    hidden,
                })
            };
            let every = (1 << all.len()) - 1;
            find_tight::<N, _>(
                every,
                |at| self.board.digits(all[at]),
                |at, digits| derive(at, digits, false),
            )
            .or_else(|| {
                find_tight::<N, _>(
                    every,
                    |digit| self.places(all, digit),
                    |digits, at| derive(at, digits, true),
                )
            })
        })
    }
}
