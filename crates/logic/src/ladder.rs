//! Tries the techniques from the easiest up.

use quadrille_sudoku::Stop;

use crate::meter::Meter;
use crate::rules::{self, Stale};
use crate::{Board, Deduction, Rating, Technique};

/// A board, and for each technique the parts of it that may hold something new.
#[derive(Debug)]
pub(crate) struct Ladder {
    pub(crate) board: Board,
    stale: [Stale; Technique::ALL.len()],
    ceiling: Rating,
}

impl Ladder {
    pub(crate) fn new(board: Board) -> Self {
        Self { board, stale: Default::default(), ceiling: Rating(u8::MAX) }
    }

    /// Leaves out the techniques that are rated above the ceiling.
    pub(crate) fn up_to(self, ceiling: Rating) -> Self {
        Self { ceiling, ..self }
    }

    /// Takes the easiest step, if there is one. `allow` is asked only about techniques that are
    /// reached, so a caller can put off proving uniqueness until that matters.
    pub(crate) fn step(
        &mut self,
        meter: &mut Meter,
        mut allow: impl FnMut(Technique) -> Result<bool, Stop>,
    ) -> Result<Option<Deduction>, Stop> {
        meter.tick()?;
        if self.board.is_full() {
            return Ok(None);
        }
        // Changes are handed up a rung at a time, so that a single pays for no rung above it.
        let mut changes = self.board.take_changes();
        for (rung, &technique) in Technique::ALL.iter().enumerate() {
            if technique.rating() > self.ceiling {
                break;
            }
            changes = self.stale[rung].receive(changes);
            if technique == Technique::Aic {
                meter.check()?;
            }
            if !allow(technique)? {
                continue;
            }
            let step = rules::step(technique, &mut self.board, &mut self.stale[rung]);
            if step.is_some() {
                if let Some(next) = self.stale.get_mut(rung + 1) {
                    next.defer(changes);
                }
                return Ok(step);
            }
        }
        Ok(None)
    }
}
