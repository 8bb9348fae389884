//! Work counted against the caller's limits.

use quadrille_sudoku::{Limits, Stop};

/// A step here is one deduction sought or one clue tried. The engines count their own steps.
#[derive(Debug)]
pub(crate) struct Meter<'a> {
    pub(crate) limits: &'a Limits,
    steps: u64,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(limits: &'a Limits) -> Self {
        Self { limits, steps: 0 }
    }

    /// Counts a cheap step. Reading the clock would cost as much, so that is done now and then.
    pub(crate) fn tick(&mut self) -> Result<(), Stop> {
        self.steps += 1;
        if self.steps % 16 == 1 { self.check() } else { Ok(()) }
    }

    pub(crate) fn check(&self) -> Result<(), Stop> {
        self.limits.check(self.steps)
    }
}
