//! What is right or wrong with a puzzle.

use quadrille_sudoku::words::joined;
use quadrille_sudoku::{Grid, Limits, Placement, Puzzle, Rule, Solver, Stop, explain};
use serde::Serialize;

use crate::operation::Operation;
use crate::record::{Outcome, Record};
use crate::solve::Solve;
use crate::unread::scope;
use crate::wording::{Broken, Placed, Repeated, cell_names};
use crate::workspace::Workspace;

/// Checks a puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Check {
    /// Also find the clues that conflict, are missing or are redundant, which takes many searches.
    pub explain: bool,
}

/// What a check found, for people.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Findings {
    /// The main thing, in a sentence.
    pub headline: String,
    /// Further sentences.
    pub details: Vec<String>,
    /// The cells to point out in a drawing.
    pub cells: Vec<usize>,
}

/// What a check found.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Checked {
    clues: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    already_solved: Option<bool>,
    repeats: Vec<Repeated>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    broken: Vec<Broken>,
    #[serde(skip_serializing_if = "Option::is_none")]
    differences: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    corrections: Vec<Placed>,
    #[serde(flatten)]
    explanation: Option<Explanation>,
    /// The same in words.
    #[serde(skip)]
    pub findings: Findings,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum Explanation {
    Conflict(Vec<String>),
    Redundant(Vec<String>),
    Missing(Vec<Placed>),
    /// Always false: a limit came first.
    Explained(bool),
}

impl Operation for Check {
    type Detail = Checked;

    fn on(&self, puzzle: &Puzzle, workspace: &mut Workspace, limits: &Limits) -> Record<Checked> {
        let solved = Solve::default().on(puzzle, workspace, limits);
        let mut checked = describe(&solved);
        let mut stop = solved.stop;
        if let Some(verdict) = solved.verdict
            && self.explain
        {
            let explained = explain(verdict, puzzle, workspace.solver(), limits, &mut checked);
            checked.explanation = explained.unwrap_or_else(|limit| {
                checked.findings.details.push(format!("No explanation: {limit}."));
                stop = Some(limit);
                Some(Explanation::Explained(false))
            });
        }
        Record { stop, ..solved.map(|()| checked) }
    }
}

/// What one search shows.
fn describe(solved: &Record<()>) -> Checked {
    let (puzzle, clues) = (&solved.puzzle, solved.puzzle.clues());
    let mut checked = Checked { clues: clues.filled(), ..Checked::default() };
    let (findings, reason) = (&mut checked.findings, solved.reason.as_deref().unwrap_or_default());
    findings.headline = match (solved.stop, solved.solutions.as_deref().unwrap_or_default()) {
        (Some(stop), _) => format!("Undecided: {stop}."),
        (_, [_]) if clues.is_full() => {
            checked.already_solved = Some(true);
            format!("Already solved{}: the grid is full, and breaks no rule.", scope(puzzle))
        }
        (_, [_]) => {
            checked.already_solved = Some(false);
            let (scope, clues) = (scope(puzzle), checked.clues);
            format!("Unique{scope}: the puzzle has exactly one solution, and {clues} clues.")
        }
        (_, [first, second, ..]) => {
            let (shape, cells) = (puzzle.shape(), first.differences(second));
            let name = |grid: &Grid, cell: usize| puzzle.symbols().name(grid.values()[cell]);
            let choice = |&cell: &usize| {
                format!(
                    "{} is {} or {}",
                    shape.cell_name(cell),
                    name(first, cell),
                    name(second, cell)
                )
            };
            let rows = cells.chunk_by(|a, b| shape.row(*a) == shape.row(*b));
            findings.details.extend(
                rows.map(|row| row.iter().map(choice).collect::<Vec<_>>().join("; ") + "."),
            );
            checked.differences = Some(cell_names(puzzle, &cells));
            findings.cells = cells;
            format!("Multiple Solutions: two of them differ in {} cells.", findings.cells.len())
        }
        (_, []) => {
            let (repeats, breaches) = (puzzle.repeats(clues), explain::breaches(puzzle, clues));
            checked.repeats = repeats.iter().map(|repeat| Repeated::new(puzzle, repeat)).collect();
            checked.broken = breaches.iter().map(|breach| Broken::new(puzzle, breach)).collect();
            let sentences = checked
                .repeats
                .iter()
                .map(Repeated::words)
                .chain(checked.broken.iter().map(Broken::words));
            findings.details.extend(sentences.map(|words| words + "."));
            let cells = repeats
                .into_iter()
                .flat_map(|repeat| repeat.cells)
                .chain(breaches.into_iter().flat_map(|breach| breach.cells));
            findings.cells = cells.chain(solved.culprit).collect();
            match (checked.repeats.len(), checked.broken.len()) {
                (0, 0) => format!("Unsolvable: {reason}."),
                (0, _) => "Unsolvable: a rule is broken.".into(),
                _ => "Unsolvable: clues are repeated.".into(),
            }
        }
    };
    checked
}

/// What many searches show.
fn explain(
    verdict: Outcome,
    puzzle: &Puzzle,
    solver: &mut Solver,
    limits: &Limits,
    checked: &mut Checked,
) -> Result<Option<Explanation>, Stop> {
    let findings = &mut checked.findings;
    let mut tell = |cells: Option<Vec<usize>>, lead: &str, none: &str| {
        let cells = cells.unwrap_or_default();
        let names = cell_names(puzzle, &cells);
        findings.details.push(if names.is_empty() {
            none.into()
        } else {
            format!("{lead}: {}.", joined(&names, "and"))
        });
        findings.cells = if cells.is_empty() { std::mem::take(&mut findings.cells) } else { cells };
        names
    };
    Ok(Some(match verdict {
        Outcome::Unsolvable => {
            let cells = explain::conflict(solver, puzzle, limits)?.unwrap_or_default();
            let rules = conflicting_rules(puzzle, &cells, solver, limits)?;
            let none = match rules.is_empty() {
                true => "The pencil marks conflict by themselves.",
                false => "The rules conflict by themselves, whatever the clues.",
            };
            let lead = match cells.len() {
                1 => "This clue leaves no solution by itself",
                _ => "These clues conflict, and none can be left out",
            };
            let names = tell(Some(cells.clone()), lead, none);
            if !rules.is_empty() {
                findings.details.push(format!("The rules involved: {}.", joined(&rules, "and")));
            }
            match corrections(puzzle, &cells, solver, limits) {
                Ok(found) => checked.suggest(puzzle, &found),
                Err(stop) => findings.details.push(format!("No mistyped clue was found: {stop}.")),
            }
            Explanation::Conflict(names)
        }
        Outcome::Unique => {
            let cells = explain::redundant_clues(solver, puzzle, limits)?;
            Explanation::Redundant(tell(
                cells,
                "Any one of these clues is redundant",
                "No clue is redundant.",
            ))
        }
        Outcome::Multiple => {
            let clues = explain::missing_clues(solver, puzzle, limits)?.unwrap_or_default();
            let placed: Vec<_> = clues.iter().map(|&clue| Placed::new(puzzle, clue)).collect();
            let list: Vec<_> =
                placed.iter().map(|clue| format!("{} at {}", clue.symbol, clue.cell)).collect();
            findings.details.push(format!("To make it unique, add {}.", joined(&list, "and")));
            findings.cells = clues.iter().map(|clue| clue.cell).collect();
            Explanation::Missing(placed)
        }
        _ => return Ok(None),
    }))
}

/// The changes to a single clue that leave exactly one solution. Such a clue is in every set that
/// conflicts, so only the `suspects` of one set are tried.
fn corrections(
    puzzle: &Puzzle,
    suspects: &[usize],
    solver: &mut Solver,
    limits: &Limits,
) -> Result<Vec<Placement>, Stop> {
    let mut found = Vec::new();
    for &cell in suspects {
        let mut count_with = |value: Option<u8>, most: u64| {
            let mut clues = puzzle.clues().clone();
            clues.set(cell, value);
            solver.count(&puzzle.clone().with_clues(clues), Some(most), limits)
        };
        if count_with(None, 1)? == 0 {
            continue;
        }
        for value in 1..=puzzle.shape().size() as u8 {
            if count_with(Some(value), 2)? == 1 {
                found.push(Placement { cell, value });
            }
        }
    }
    Ok(found)
}

impl Checked {
    /// Puts the corrections, if there are any, before the other details, and points to their cells.
    fn suggest(&mut self, puzzle: &Puzzle, corrections: &[Placement]) {
        if corrections.is_empty() {
            return;
        }
        self.corrections = corrections.iter().map(|&each| Placed::new(puzzle, each)).collect();
        let changes = self.corrections.iter().map(|it| format!("{} to {}", it.cell, it.symbol));
        let changes = joined(&changes.collect::<Vec<_>>(), "or");
        let advice =
            format!("One clue may be mistyped. To make the puzzle unique, change {changes}.");
        self.findings.details.insert(0, advice);
        self.findings.cells = corrections.iter().map(|each| each.cell).collect();
        self.findings.cells.dedup();
    }
}

/// The rules that take part in the conflict of these clues. Each rule is dropped in turn, and stays
/// out if the clues still conflict without it.
fn conflicting_rules(
    puzzle: &Puzzle,
    cells: &[usize],
    solver: &mut Solver,
    limits: &Limits,
) -> Result<Vec<String>, Stop> {
    let mut clues = Grid::empty(puzzle.shape());
    cells.iter().for_each(|&cell| clues.set(cell, puzzle.clues().get(cell)));
    let mut core = puzzle.clone().with_clues(clues);
    // Without a jigsaw the boxes would come back, and without a dot a negative rule would apply.
    let only_forbids = |rule: &Rule| match rule {
        Rule::Jigsaw { .. } => false,
        Rule::Difference { .. } | Rule::Ratio { .. } | Rule::Xv { .. } => !(puzzle.rules().iter())
            .any(|it| matches!(it, Rule::NonConsecutive | Rule::NegativeRatio | Rule::NegativeXv)),
        _ => !matches!(rule, Rule::Maximum { .. } | Rule::Minimum { .. }),
    };
    for at in (0..puzzle.rules().len()).rev().filter(|&at| only_forbids(&puzzle.rules()[at])) {
        let mut rules = core.rules().to_vec();
        rules.remove(at);
        if let Ok(fewer) = core.clone().with_rules(rules)
            && solver.count(&fewer, Some(1), limits)? == 0
        {
            core = fewer;
        }
    }
    Ok(core.rules().iter().map(Rule::to_string).collect())
}
