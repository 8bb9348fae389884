//! The matrix and the search, for the page to play back.

use quadrille_sudoku::Limits;
use quadrille_teach::{
    Action, Heuristic, LabelError, Labelled, Trace, TraceSettings, Verbosity, list_solutions,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::refusal::Refusal;
use super::source::Subject;
use super::view::layout;

/// The page fetches a search in *stretches* of consecutive steps. A step may unlink every node, so
/// a stretch has `STRETCH / nodes` steps.
const STRETCH: u64 = 100_000;

/// The most nodes in a puzzle's matrix. The reply has about 90 bytes for each.
const MAX_NODES: usize = 600_000;

/// The most bytes of events in a stretch. Only options with very many items come near it.
const MAX_BYTES: usize = 64 << 20;

/// The most steps in a search that is not played back, and the most steps times nodes.
const MAX_STEPS: u64 = 1_000_000;
const MAX_WORK: u64 = 2_000_000_000;

/// The most solutions that are listed.
const MAX_SOLUTIONS: usize = 100;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Query {
    /// For `matrix`: give the empty grid's, with what the clues do to it.
    full: bool,
    /// For `trace`.
    rule: Heuristic,
    /// For `trace`: the step that is wanted; without one, or beyond the end, the last.
    step: Option<u64>,
}

/// The subject's matrix; with `full`, a puzzle's before its clues.
fn label(subject: &Subject, full: bool, limits: &Limits) -> Result<Labelled, Refusal> {
    let puzzle = match subject {
        Subject::Puzzle(puzzle, _) => puzzle,
        Subject::Problem(document) => return Ok(Labelled::from_document(document)),
    };
    let label = if full { Labelled::before_clues } else { Labelled::new };
    let fits = puzzle.check_matrix_size(MAX_NODES).map_err(LabelError::from);
    fits.and_then(|()| label(puzzle, limits)).map_err(|error| match error {
        LabelError::Stopped(stop) => stop.into(),
        LabelError::TooLarge(error) => Refusal::Impossible(error.to_string()),
    })
}

/// The 1s of the matrix; never 0, so that it can be divided by.
fn nodes(labelled: &Labelled) -> u64 {
    labelled.options.iter().map(|option| option.items.len() as u64).sum::<u64>().max(1)
}

pub(super) fn matrix(subject: &Subject, query: Query, limits: &Limits) -> Result<String, Refusal> {
    let labelled = label(subject, query.full, limits)?;
    let describe = |rule: &Heuristic| json!([rule, rule.description(&labelled)]);
    let rules: Value = Heuristic::all(&labelled).iter().map(describe).collect();
    let (layout, notes) = (json!(subject.puzzle().map(layout)), json!(subject.notes()));
    let (matrix, glossary) = (text(&labelled), text(&labelled.glossary()));
    Ok(format!(
        r#"{{"matrix":{matrix},"layout":{layout},"rules":{rules},"notes":{notes},"glossary":{glossary}}}"#
    ))
}

pub(super) fn compare(subject: &Subject, _: Query, limits: &Limits) -> Result<String, Refusal> {
    let labelled = label(subject, false, limits)?;
    Ok(text(&quadrille_teach::compare(&labelled, &bounded(&labelled, limits))))
}

pub(super) fn solutions(subject: &Subject, _: Query, limits: &Limits) -> Result<String, Refusal> {
    let labelled = label(subject, false, limits)?;
    let listing = list_solutions(&labelled, MAX_SOLUTIONS, &bounded(&labelled, limits));
    limits.check(0)?;
    Ok(text(&listing))
}

pub(super) fn colouring(subject: &Subject, _: Query, limits: &Limits) -> Result<String, Refusal> {
    let labelled = label(subject, false, limits)?;
    Ok(text(&quadrille_teach::colouring(&labelled, &bounded(&labelled, limits))?))
}

/// The limits for a search whose end the page waits for.
fn bounded(labelled: &Labelled, limits: &Limits) -> Limits {
    let steps = MAX_STEPS.min(MAX_WORK / nodes(labelled)).min(limits.max_steps());
    limits.clone().with_max_steps(steps)
}

/// The events of the steps `from` up to `until`, after those of earlier steps that are still in
/// force. So a stretch can be played by itself, and a search of any length needs little memory.
pub(super) fn trace(subject: &Subject, query: Query, limits: &Limits) -> Result<String, Refusal> {
    let labelled = label(subject, false, limits)?;
    let settings =
        TraceSettings { rule: query.rule, detail: Verbosity::Links, ..TraceSettings::default() };
    let length = (STRETCH / nodes(&labelled)).clamp(1, 256);
    let wanted = query.step.unwrap_or(u64::MAX).min(limits.max_steps());
    let reached = settings.measure(&labelled, &limits.clone().with_max_steps(wanted)).steps;
    let from = reached / length * length;
    let until = from + length;

    // The events go straight into text, since a tree of values would be many times their size.
    let mut events = String::new();
    let mut solution = None;
    let trace = Trace::new(&labelled, settings, limits.clone()).starting_at(from);
    for mut event in trace.take_while(|event| event.step < until) {
        match event.action {
            Action::End(summary) if summary.solutions > 0 => {
                solution = first_solution(&labelled, settings, limits);
            }
            _ if event.step < from => {
                event.text = String::new();
                event.sudoku = None;
            }
            _ => {}
        }
        events += &text(&event);
        events.push(',');
        if events.len() > MAX_BYTES {
            return Err(Refusal::Impossible("one step of this search is too long to show".into()));
        }
    }
    events.pop();
    // A limit on steps ends the search at the same place each time, but a deadline would not.
    limits.check(0)?;
    let solution = json!(solution);
    Ok(format!(r#"{{"from":{from},"until":{until},"solution":{solution},"events":[{events}]}}"#))
}

/// The options of the first solution, which a search has long taken back by the time that it ends.
fn first_solution(
    labelled: &Labelled,
    settings: TraceSettings,
    limits: &Limits,
) -> Option<Vec<usize>> {
    let settings = TraceSettings { solutions: 1, detail: Verbosity::Choices, ..settings };
    let step = settings.measure(labelled, limits).steps;
    let mut trace = Trace::new(labelled, settings, limits.clone()).starting_at(step);
    trace.find_map(|event| match event.action {
        Action::Solution { options, .. } => Some(options),
        _ => None,
    })
}

fn text(data: &impl serde::Serialize) -> String {
    serde_json::to_string(data).expect("labels and events are plain data")
}
