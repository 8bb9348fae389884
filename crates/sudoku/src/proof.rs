//! A verdict with evidence that another program can check.

use std::io::Write;

use quadrille_dlx::{OptionId, Uniqueness};
use quadrille_learn::ProofError;

use crate::{Grid, Limits, Placement, Puzzle, Reduction, Solver, Verdict};

impl Solver {
    /// Looks for two solutions by clause learning. Unless it finds them, it writes a `formula` in
    /// DIMACS that says "the puzzle has a solution, other than the one returned", and a DRAT
    /// `proof` that refutes it. After two solutions or an error, what was written is of no use.
    ///
    /// The formula is that of the empty grid's matrix, with a unit clause for each clue and for
    /// each value that pencil marks rule out. Under variant rules it is that of the puzzle's own
    /// [`Reduction`].
    pub fn prove(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
        formula: impl Write,
        proof: impl Write,
    ) -> Result<Verdict, ProofError> {
        let (mut clues, mut ruled_out) = (Vec::new(), Vec::new());
        let reduction = if puzzle.has_rules() {
            Reduction::new(puzzle)
        } else {
            let whole = Reduction::new(&Puzzle::new(Grid::empty(puzzle.shape())));
            for option in whole.matrix().options() {
                let Some(Placement { cell, value }) = whole.choice(option).placement() else {
                    continue;
                };
                if puzzle.clues().get(cell) == Some(value) {
                    clues.push(option);
                }
                if !puzzle.marks(cell).contains(value) {
                    ruled_out.push(option);
                }
            }
            whole
        };
        let mut solver = self.solver_of(&reduction).with_assumptions(&clues, &ruled_out)?;
        let found = solver.prove(limits, formula, proof);
        self.stats = solver.stats();
        Ok(match found?.map(|options: Vec<OptionId>| reduction.grid(options)) {
            Uniqueness::None => Verdict::Unsolvable,
            Uniqueness::Unique(only) => Verdict::Unique(only),
            Uniqueness::Multiple(first, second) => Verdict::Multiple(first, second),
        })
    }
}
