//! Forcing chains: one engine for implications, at several strengths.
//!
//! A candidate is false if supposing it leads to a contradiction, or if it is false whichever
//! candidate of some cell, or place of some value, is supposed.
//!
//! | File | Job |
//! |---|---|
//! | `graph` | The board as nodes and groups |
//! | `strength` | Which implications each level may follow, and its rating |
//! | `run`, `patterns` | What follows from one supposition |
//! | `batch` | Which of many suppositions fail, without the proofs |
//! | `trace` | The part of a run that a conclusion needs |
//! | `search` | The smallest proofs on a board |

mod batch;
#[cfg(test)]
pub(crate) mod checker;
mod context;
mod graph;
mod patterns;
mod run;
mod search;
mod strength;
#[cfg(test)]
mod tests;
mod trace;

use quadrille_sudoku::{Grid, Limits, Stop};

use self::context::{Context, Memory};
use self::graph::Graph;
use self::search::Search;
use self::strength::Strength;
use crate::{Board, Deduction, Placement, Rating, Technique};

/// What the engine remembers from one step of a path to the next.
#[derive(Debug, Default)]
pub(crate) struct Forcing {
    memory: Memory,
    /// A solution, if one is known. No proof uses it: it only spares some suppositions that
    /// cannot fail.
    pub(crate) solution: Option<Grid>,
    /// The highest rating that it has given, in tenths.
    hardest: u8,
    /// Under variant rules a search is slow, so the other candidates that it refuted are kept, and
    /// tried first the next time. The smallest proof comes last.
    leads: Vec<(Strength, Placement)>,
}

impl Forcing {
    /// The smallest step that a technique has. If `several` are wanted, it comes with the others
    /// that would not raise the puzzle's rating.
    pub(crate) fn find(
        &mut self,
        technique: Technique,
        board: &Board,
        several: bool,
        limits: &Limits,
    ) -> Result<Vec<Deduction>, Stop> {
        if self.memory.is_spent() {
            return Ok(Vec::new());
        }
        let graph = Graph::new(board);
        let has_rules = graph.extras.is_some();
        let enough = Rating(if several || has_rules { self.hardest } else { 0 });
        for &strength in Strength::of(technique, has_rules) {
            let context = Context::new(&graph, &mut self.memory, limits);
            let mut search = Search::new(context, strength, enough);
            let mut is_found = false;
            while !is_found && let Some(at) = self.leads.iter().rposition(|it| it.0 == strength) {
                let node = graph.find(self.leads.remove(at).1);
                is_found = node.is_some_and(|node| search.suppose(node, false))
                    && search.proofs()[0].rating <= enough;
            }
            if !is_found {
                search.try_all(self.solution.as_ref());
            }
            if let Some(stop) = search.context.stop {
                return Err(stop);
            }
            let mut proofs = search.proofs();
            if !several && proofs.len() > 1 {
                let others = proofs.drain(1..).rev().filter(|_| has_rules);
                self.leads.extend(others.map(|proof| (strength, graph.candidates[proof.target])));
            }
            if let Some(last) = proofs.last() {
                self.hardest = self.hardest.max(last.rating.0);
                return Ok(proofs.iter().map(|proof| search.deduction(technique, proof)).collect());
            }
        }
        Ok(Vec::new())
    }
}
