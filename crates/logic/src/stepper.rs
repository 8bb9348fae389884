//! Tries the techniques from the easiest up.

use std::collections::HashSet;

use quadrille_sudoku::{Grid, Limits, Stop};

use crate::forcing::Forcing;
use crate::meter::Meter;
use crate::rules::{self, Show, Stale};
use crate::{Board, Deduction, Grade, Rating, Technique};

/// A board, and for each technique the parts of it that may hold something new.
#[derive(Debug)]
pub(crate) struct Stepper {
    pub(crate) board: Board,
    stale: [Stale; Technique::ALL.len()],
    /// The techniques that it may use.
    rungs: &'static [Technique],
    pub(crate) forcing: Forcing,
    /// Whether a search for forcing chains may yield several steps.
    in_bulk: bool,
}

impl Stepper {
    pub(crate) fn new(board: Board) -> Self {
        let rungs = if board.layout.extras.is_some() {
            Technique::under_rules()
        } else {
            Technique::CLASSIC
        };
        Self {
            board,
            stale: [Stale::default(); Technique::ALL.len()],
            rungs,
            forcing: Forcing::default(),
            in_bulk: true,
        }
    }

    /// Takes forcing chains one at a time, as a person would, where a grade takes them in bulk.
    pub(crate) fn one_at_a_time(self) -> Self {
        Self { in_bulk: false, ..self }
    }

    /// The steps that the board has now, easiest first, with one for each outcome. Forcing chains
    /// abound, so they are listed only if there is nothing else, and then only the easiest.
    pub(crate) fn available(
        &mut self,
        meter: &Meter,
        allow: impl Fn(Technique) -> bool,
    ) -> Result<Vec<Deduction>, Stop> {
        let mut steps = Vec::new();
        for &technique in self.rungs.iter().filter(|&&each| allow(each)) {
            meter.check()?;
            if !technique.is_forcing() {
                steps.extend(rules::all(technique, &self.board));
            } else if steps.is_empty() {
                steps = self.forcing.find(technique, &self.board, true, meter.limits)?;
            }
        }
        steps.sort_by_key(|step| step.rating);
        let mut outcomes = HashSet::new();
        steps.retain(|step| outcomes.insert((step.placement, step.eliminations.clone())));
        Ok(steps)
    }

    fn force(&mut self, with: Technique, meter: &Meter, show: Show<'_>) -> Result<bool, Stop> {
        let steps = self.forcing.find(with, &self.board, self.in_bulk, meter.limits)?;
        for step in &steps {
            self.board.apply(step);
            show(step);
        }
        Ok(!steps.is_empty())
    }

    /// Leaves out the techniques that are rated above the ceiling.
    pub(crate) fn up_to(self, ceiling: Rating) -> Self {
        let count = self.rungs.partition_point(|each| each.rating() <= ceiling);
        Self { rungs: &self.rungs[..count], ..self }
    }

    /// Takes the easiest step again and again, until there is none or the grid is as wanted.
    pub(crate) fn grade_until(
        &mut self,
        is_done: impl Fn(&Grid) -> bool,
        limits: &Limits,
    ) -> Result<Grade, Stop> {
        let (mut meter, mut grade) = (Meter::new(limits), Grade::new());
        while !is_done(self.board.grid()) {
            if self.step(&mut meter, |_| true, &mut |step| grade.record(step))?.is_none() {
                break;
            }
        }
        grade.finished = self.board.is_full();
        Ok(grade)
    }

    /// Takes the easiest step that is allowed, if there is one, and returns its technique.
    pub(crate) fn step(
        &mut self,
        meter: &mut Meter,
        allow: impl Fn(Technique) -> bool,
        show: Show<'_>,
    ) -> Result<Option<Technique>, Stop> {
        meter.tick()?;
        if self.board.is_full() {
            return Ok(None);
        }
        // Each technique passes the board's changes to the next harder one only when that is tried.
        // So finding a single takes no time for the techniques above it.
        let mut changes = self.board.take_changes();
        for (rung, &technique) in self.rungs.iter().enumerate() {
            changes = self.stale[rung].receive(changes);
            if technique == Technique::Aic {
                meter.check()?;
            }
            let is_taken = allow(technique)
                && match technique.is_forcing() {
                    true => self.force(technique, meter, show)?,
                    false => rules::step(technique, &mut self.board, &mut self.stale[rung], show),
                };
            if is_taken {
                if let Some(next) = self.stale.get_mut(rung + 1) {
                    next.defer(changes);
                }
                return Ok(Some(technique));
            }
        }
        Ok(None)
    }
}
