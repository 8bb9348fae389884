//! Whether an answer is right, and if not, which of its entries cannot be. Any solution is right.

use quadrille_formats::Fault;
use quadrille_sudoku::words::joined;
use quadrille_sudoku::{Candidates, Grid, Limits, Puzzle, Solver, Stop, Verdict, explain};
use serde::Serialize;

use crate::check::Findings;
use crate::flaws::{Kind, flaws};
use crate::marking::judge::judge;
use crate::marking::script::{Said, Submission};
use crate::unread::scope;
use crate::wording::cell_names;
use crate::{Operation, Outcome, Record, Solve, Workspace};

/// The steps of the search for an answer's wrong entries, unless the caller sets a limit. It can be
/// short, since it takes no search to see that the answer is wrong.
const STEPS: u64 = 200_000;

/// Checks an answer: a grid, or a verdict in words with any solutions. The record has no verdict.
#[derive(Clone, Copy, Debug)]
pub struct Answer<'a>(pub &'a Submission);

/// What is wrong with an answer.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Marked {
    /// Whether nothing is.
    pub correct: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    faults: Option<Vec<Kind>>,
    /// The entries that are in no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    wrong: Option<Vec<String>>,
    /// Entries that are each in some solution, but not all in one.
    #[serde(skip_serializing_if = "Option::is_none")]
    conflict: Option<Vec<String>>,
    /// The answer in the puzzle's values, if it could be read so.
    #[serde(skip)]
    pub grid: Option<Grid>,
    /// Why it could not be read at all.
    #[serde(skip)]
    pub unreadable: Option<Box<Fault>>,
    /// The same in words.
    #[serde(skip)]
    pub findings: Findings,
}

impl Operation for Answer<'_> {
    type Detail = Marked;

    fn on(&self, puzzle: &Puzzle, workspace: &mut Workspace, limits: &Limits) -> Record<Marked> {
        let (mut record, said) = (Record::new(puzzle, Marked::default()), &self.0.0);
        let last = said.last().map(|last| (&last.said, last.grid(puzzle)));
        let (lead, reason) = match last {
            _ if said.iter().any(|statement| statement.verdict().is_some()) => {
                let solved = Solve::default().on(puzzle, workspace, limits);
                let truth = solved.verdict.unwrap_or(Outcome::Undecided);
                let mark = judge(&puzzle.clone().into(), truth, self.0);
                record.stop = solved.stop.filter(|_| mark.correct.is_none());
                record.detail.correct = mark.correct == Some(true);
                record.detail.faults = mark.correct.map(|_| Vec::new());
                (
                    mark.correct.map_or("Not checked", |it| if it { "Right" } else { "Wrong" }),
                    mark.reason,
                )
            }
            Some((_, Some(grid))) => {
                return Record::new(puzzle, mark(puzzle, grid, workspace, limits));
            }
            Some((Said::Unreadable(fault), _)) => {
                record.detail.unreadable = Some(fault.clone());
                ("Not checked", format!("the answer cannot be read: {fault}"))
            }
            Some(_) => (
                "Not checked",
                "the answer has another size or other symbols than the puzzle".into(),
            ),
            None => ("Not checked", "there is no answer for this puzzle".into()),
        };
        record.detail.findings.headline = format!("{lead}{}: {reason}.", scope(puzzle));
        Record { reason: (!record.detail.correct).then_some(reason), ..record }
    }
}

fn mark(puzzle: &Puzzle, answer: Grid, workspace: &mut Workspace, limits: &Limits) -> Marked {
    let (mut marked, mut kinds, mut blanks) = (Marked::default(), Vec::new(), None);
    for flaw in flaws(puzzle, &answer) {
        match &flaw.kind {
            Kind::Blank { cells } => {
                blanks = Some(format!("Still blank: {}.", joined(cells, "and")))
            }
            _ => marked.findings.details.push(flaw.words + "."),
        }
        marked.findings.cells.extend(flaw.cells);
        kinds.push(flaw.kind);
    }
    let mut is_sound = marked.findings.details.is_empty();
    if !kinds.is_empty() {
        let has_limit = limits.max_steps() < u64::MAX;
        let limits = if has_limit { limits.clone() } else { limits.at_most(STEPS) };
        let found = mistakes(puzzle, &answer, workspace.solver(), &limits);
        let list = |cells: &[usize]| joined(&cell_names(puzzle, cells), "and");
        marked.findings.details.extend(match &found {
            Err(stop) => Some(format!("The search for wrong entries {stop}.")),
            Ok(Mistakes::Puzzle) => Some("The puzzle itself has no solution.".into()),
            Ok(Mistakes::Each(cells)) => match cells.len() {
                0 => is_sound.then(|| "No entry so far is wrong.".into()),
                1 => Some(format!("The entry in {} cannot be right.", list(cells))),
                _ => Some(format!("The entries in {} cannot be right.", list(cells))),
            },
            Ok(Mistakes::Together(cells)) => {
                Some(format!("The entries in {} cannot all be right.", list(cells)))
            }
        });
        if let Ok(found @ (Mistakes::Each(cells) | Mistakes::Together(cells))) = &found {
            let names = Some(cell_names(puzzle, cells));
            (marked.wrong, marked.conflict) = match found {
                Mistakes::Each(_) => (names, None),
                _ => (Some(Vec::new()), names),
            };
            is_sound &= cells.is_empty();
            marked.findings.cells.extend(cells);
        }
    }
    let (lead, reason) = match (is_sound, blanks.is_some()) {
        (true, false) => ("Right", "the answer keeps every clue and breaks no rule"),
        (true, true) => ("Wrong", "the answer is not finished"),
        (false, _) => ("Wrong", "the answer is not a solution"),
    };
    marked.findings.headline = format!("{lead}{}: {reason}.", scope(puzzle));
    marked.findings.details.extend(blanks);
    Marked { correct: kinds.is_empty(), faults: Some(kinds), grid: Some(answer), ..marked }
}

/// Why no solution has all of an answer's entries.
enum Mistakes {
    /// It has none at all.
    Puzzle,
    /// These entries, if any, are in no solution.
    Each(Vec<usize>),
    /// Every entry is in some solution, but these are not in one together, and none can be spared.
    Together(Vec<usize>),
}

fn mistakes(
    puzzle: &Puzzle,
    answer: &Grid,
    solver: &mut Solver,
    limits: &Limits,
) -> Result<Mistakes, Stop> {
    let (clues, shape) = (puzzle.clues(), puzzle.shape());
    let is_entry = |&cell: &usize| clues.get(cell).is_none() && answer.get(cell).is_some();
    let entries: Vec<_> = (0..shape.cell_count()).filter(is_entry).collect();
    let with = |cells: &[usize], mut grid: Grid| {
        cells.iter().for_each(|&cell| grid.set(cell, answer.get(cell)));
        puzzle.clone().with_clues(grid)
    };
    if solver.count(&with(&entries, clues.clone()), Some(1), limits)? == 1 {
        return Ok(Mistakes::Each(Vec::new()));
    }
    let (mut doubtful, mut wrong) = (entries.clone(), Vec::new());
    match solver.solve(puzzle, limits)? {
        Verdict::Unsolvable => return Ok(Mistakes::Puzzle),
        Verdict::Unique(only) => {
            wrong.extend(doubtful.drain(..).filter(|&cell| only.get(cell) != answer.get(cell)))
        }
        Verdict::Multiple(..) => {}
    }
    while let Some(&cell) = doubtful.first() {
        match solver.solve(&with(&[cell], clues.clone()), limits)? {
            Verdict::Unsolvable => wrong.push(doubtful.remove(0)),
            // Every entry that agrees with this solution can be right.
            Verdict::Unique(grid) | Verdict::Multiple(grid, _) => {
                doubtful.retain(|&cell| grid.get(cell) != answer.get(cell))
            }
        }
    }
    if !wrong.is_empty() {
        return Ok(Mistakes::Each(wrong));
    }
    // As pencil marks the clues stay in force, so the conflict is sought among the entries alone.
    let mut position = with(&entries, Grid::empty(shape));
    for (cell, clue) in (0..shape.cell_count()).filter_map(|cell| Some((cell, clues.get(cell)?))) {
        position.set_marks(cell, Candidates::only(clue));
    }
    Ok(Mistakes::Together(explain::conflict(solver, &position, limits)?.unwrap_or_default()))
}
