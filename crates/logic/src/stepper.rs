//! Tries the techniques from the easiest up.

use quadrille_sudoku::Stop;

use crate::meter::Meter;
use crate::rules::{self, Show, Stale};
use crate::{Board, Rating, Technique};

/// A board, and for each technique the parts of it that may hold something new.
#[derive(Debug)]
pub(crate) struct Stepper {
    pub(crate) board: Board,
    stale: [Stale; Technique::ALL.len()],
    /// The techniques that it may use.
    rungs: &'static [Technique],
}

impl Stepper {
    pub(crate) fn new(board: Board) -> Self {
        let rungs = if board.layout.extras.is_some() {
            Technique::under_rules()
        } else {
            Technique::CLASSIC
        };
        Self { board, stale: Default::default(), rungs }
    }

    /// Leaves out the techniques that are rated above the ceiling.
    pub(crate) fn up_to(self, ceiling: Rating) -> Self {
        let count = self.rungs.partition_point(|each| each.rating() <= ceiling);
        Self { rungs: &self.rungs[..count], ..self }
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
        // Changes are handed up a rung at a time, so that a single pays for no rung above it.
        let mut changes = self.board.take_changes();
        for (rung, &technique) in self.rungs.iter().enumerate() {
            changes = self.stale[rung].receive(changes);
            if technique == Technique::Aic {
                meter.check()?;
            }
            if allow(technique)
                && rules::step(technique, &mut self.board, &mut self.stale[rung], show)
            {
                if let Some(next) = self.stale.get_mut(rung + 1) {
                    next.defer(changes);
                }
                return Ok(Some(technique));
            }
        }
        Ok(None)
    }
}
