//! The verdict, and the solutions behind it.

use std::ops::ControlFlow::{Break, Continue};

use quadrille_formats::{Entry, Fault};
use quadrille_sudoku::{Grid, Limits, Puzzle, Solver, Stats, Stop, Verdict};

use crate::operation::Operation;
use crate::record::{Outcome, Record};
use crate::unread::vouch;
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
        let (solver, mut verdict) = (workspace.solver(), None);
        let result = search(self.0, solver, puzzle, limits, |outcome, grid| {
            verdict = Some(outcome);
            visit(outcome, grid);
        });
        record(puzzle, solver.stats(), verdict, result.err())
    }

    /// As [`Solve::stream`], for a verdict that has been reached some other way, as with a proof.
    pub fn replay(
        puzzle: &Puzzle,
        verdict: Result<Verdict, Stop>,
        stats: Stats,
        visit: impl FnMut(Outcome, Grid),
    ) -> Record<()> {
        let stop = verdict.as_ref().err().copied();
        record(puzzle, stats, verdict.ok().and_then(|verdict| show(verdict, 2, visit)), stop)
    }
}

impl Operation for Solve {
    type Detail = ();

    fn on(&self, puzzle: &Puzzle, workspace: &mut Workspace, limits: &Limits) -> Record<()> {
        let mut solutions = Vec::new();
        let record = self.stream(puzzle, workspace, limits, |_, grid| solutions.push(grid));
        Record { solutions: Some(solutions), ..record }
    }

    /// The search that vouches for a puzzle is this very one, and is not made twice.
    fn on_entry(
        &self,
        entry: &Entry,
        workspace: &mut Workspace,
        limits: &Limits,
    ) -> Result<Record<()>, Box<Fault>> {
        let mut record = match vouch(entry, workspace, limits)? {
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

/// The record of a search that gave solutions with this `verdict`, or gave none.
fn record(
    puzzle: &Puzzle,
    stats: Stats,
    verdict: Option<Outcome>,
    stop: Option<Stop>,
) -> Record<()> {
    let mut record =
        Record { stats: Some(stats), solutions: Some(Vec::new()), ..Record::new(puzzle, ()) };
    match stop {
        None => record.decide(verdict.unwrap_or(Outcome::Unsolvable)),
        Some(stop) => record.give_up(stop),
    }
    Record { verdict: verdict.or(record.verdict), ..record }
}

/// Visits up to `most` of a verdict's solutions, and gives their outcome if there are any.
fn show(verdict: Verdict, most: u64, mut visit: impl FnMut(Outcome, Grid)) -> Option<Outcome> {
    let (outcome, first, second) = match verdict {
        Verdict::Unsolvable => return None,
        Verdict::Unique(only) => (Outcome::Unique, only, None),
        Verdict::Multiple(first, second) => (Outcome::Multiple, first, Some(second)),
    };
    [first].into_iter().chain(second.filter(|_| most > 1)).for_each(|grid| visit(outcome, grid));
    Some(outcome)
}

fn search(
    wanted: Wanted,
    solver: &mut Solver,
    puzzle: &Puzzle,
    limits: &Limits,
    mut visit: impl FnMut(Outcome, Grid),
) -> Result<(), Stop> {
    match wanted {
        Wanted::First => {
            solver
                .find(puzzle, 1, limits)?
                .into_iter()
                .for_each(|grid| visit(Outcome::Solved, grid));
        }
        Wanted::UpTo(most @ ..=2) => {
            show(solver.solve(puzzle, limits)?, most, visit);
        }
        Wanted::UpTo(most) => {
            // The first is held back until the search shows whether it is the only one.
            let (mut held, mut count) = (None, 0);
            solver.for_each(puzzle, limits, |grid| {
                count += 1;
                match count {
                    1 => held = Some(grid.clone()),
                    _ => held
                        .take()
                        .into_iter()
                        .chain([grid.clone()])
                        .for_each(|grid| visit(Outcome::Multiple, grid)),
                }
                if count < most { Continue(()) } else { Break(()) }
            })?;
            held.into_iter().for_each(|only| visit(Outcome::Unique, only));
        }
    }
    Ok(())
}
