//! The verdict, and the solutions behind it.

use std::ops::ControlFlow::{Break, Continue};

use quadrille_formats::{Entry, Fault};
use quadrille_sudoku::{Grid, Limits, Puzzle, Solver, Stats, Stop, Verdict};

use crate::operation::Operation;
use crate::record::{Outcome, Record};
use crate::unread::solve_if_unread;
use crate::workspace::Workspace;

/// Solves a puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Solve(pub Wanted);

/// How many solutions to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Any one, without asking whether it is the only one.
    First,
    /// Up to so many, with the verdict.
    UpTo(u64),
}

impl Default for Wanted {
    fn default() -> Self {
        Self::UpTo(2)
    }
}

impl Solve {
    /// As much of the record as is known when the first solution is streamed.
    pub fn opening(puzzle: &Puzzle, verdict: Outcome) -> Record<()> {
        Record { verdict: Some(verdict), solutions: Some(Vec::new()), ..Record::new(puzzle, ()) }
    }

    /// Hands each solution to `visit` as soon as the verdict is known, and keeps none. If a limit
    /// cuts a long list short, the record has both its verdict and its `stop`.
    pub fn stream(
        &self,
        puzzle: &Puzzle,
        workspace: &mut Workspace,
        limits: &Limits,
        mut visit: impl FnMut(Outcome, Grid),
    ) -> Record<()> {
        let solver = workspace.solver();
        let mut verdict = None;
        let result = search(self.0, solver, puzzle, limits, |outcome, grid| {
            verdict = Some(outcome);
            visit(outcome, grid);
        });
        Record::of_search(puzzle, solver.stats(), verdict, result.err())
    }

    /// As [`Solve::stream`], for a verdict that has been reached some other way, as with a proof.
    pub fn replay(
        puzzle: &Puzzle,
        verdict: Result<Verdict, Stop>,
        stats: Stats,
        visit: impl FnMut(Outcome, Grid),
    ) -> Record<()> {
        match verdict {
            Ok(verdict) => Record::of_search(puzzle, stats, show(verdict, 2, visit), None),
            Err(stop) => Record::of_search(puzzle, stats, None, Some(stop)),
        }
    }
}

impl Operation for Solve {
    type Detail = ();

    fn on(&self, puzzle: &Puzzle, workspace: &mut Workspace, limits: &Limits) -> Record<()> {
        let mut solutions = Vec::new();
        let record = self.stream(puzzle, workspace, limits, |_, grid| solutions.push(grid));
        Record { solutions: Some(solutions), ..record }
    }

    /// A puzzle with unread matter is solved in order to check it, and is not solved again.
    fn on_entry(
        &self,
        entry: &Entry,
        workspace: &mut Workspace,
        limits: &Limits,
    ) -> Result<Record<()>, Box<Fault>> {
        let mut record = match solve_if_unread(entry, workspace, limits)? {
            Some(record) => record,
            None => self.on(entry.puzzle.as_ref().map_err(Box::clone)?, workspace, limits),
        };
        self.annotate(&mut record, entry);
        Ok(record)
    }

    /// Also says where in the text an unsolvable puzzle goes wrong.
    fn annotate(&self, record: &mut Record<()>, entry: &Entry) {
        record.describe(entry);
        if let (Some(reason), Some(Outcome::Unsolvable)) = (&mut record.reason, record.verdict) {
            *reason = match record.culprit.map(|cell| entry.place(cell)) {
                Some((line, cell)) => format!("line {line}, cell {cell}: {reason}"),
                None => format!("line {}: {reason}", entry.line),
            };
        }
    }
}

/// Visits up to `most` of a verdict's solutions, and gives their outcome if there are any.
fn show(verdict: Verdict, most: u64, mut visit: impl FnMut(Outcome, Grid)) -> Option<Outcome> {
    let (outcome, first, second) = match verdict {
        Verdict::Unsolvable => return None,
        Verdict::Unique(only) => (Outcome::Unique, only, None),
        Verdict::Multiple(first, second) => (Outcome::Multiple, first, Some(second)),
    };
    visit(outcome, first);
    if most > 1
        && let Some(second) = second
    {
        visit(outcome, second);
    }
    Some(outcome)
}

/// Puts to the solver the question that gives the solutions that are `wanted`.
fn search(
    wanted: Wanted,
    solver: &mut Solver,
    puzzle: &Puzzle,
    limits: &Limits,
    mut visit: impl FnMut(Outcome, Grid),
) -> Result<(), Stop> {
    match wanted {
        Wanted::First => {
            if let Some(grid) = solver.find(puzzle, 1, limits)?.pop() {
                visit(Outcome::Solved, grid);
            }
        }
        Wanted::UpTo(most @ ..=2) => {
            show(solver.solve(puzzle, limits)?, most, visit);
        }
        Wanted::UpTo(most) => {
            // The first is held back until the search shows whether it is the only one.
            let (mut held, mut count) = (None, 0);
            solver.for_each(puzzle, limits, |grid| {
                count += 1;
                if count == 1 {
                    held = Some(grid.clone());
                } else {
                    if let Some(first) = held.take() {
                        visit(Outcome::Multiple, first);
                    }
                    visit(Outcome::Multiple, grid.clone());
                }
                if count < most { Continue(()) } else { Break(()) }
            })?;
            if let Some(only) = held {
                visit(Outcome::Unique, only);
            }
        }
    }
    Ok(())
}
