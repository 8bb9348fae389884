//! *Lapses*: the ways in which a right output departs from the prescribed form: the solution alone;
//! or else the puzzle, its verdict in words, and each solution.

use quadrille_formats::Format;

use super::case::Case;
use super::echo;
use super::script::{Said, Statement, Submission};
use crate::Outcome;

/// Each lapse of a claim that is right. `output` is all of the text.
pub(super) fn lapses(case: &Case, claim: &Submission, output: &str) -> Vec<String> {
    let mut lapses = Vec::new();
    let is_grid = |statement: &&Statement| matches!(statement.said, Said::Grid(_));
    let grids: Vec<_> = claim.0.iter().filter(is_grid).collect();
    let has_verdict = claim.0.iter().any(|statement| statement.verdict().is_some());
    if has_verdict && !echo::is_repeated(&case.entry, claim, output) {
        let what = if case.entry.puzzle.is_ok() { "the puzzle" } else { "all of the bad text" };
        lapses.push(format!("it does not repeat {what} first"));
    } else if !has_verdict && grids.len() > 1 {
        lapses.push("it shows more than the solution".into());
    }

    let (shown, due) = (grids.iter().filter(|it| it.is_full()).count(), case.solutions.len());
    if case.verdict == Outcome::Multiple && shown < due {
        let shown = if shown == 0 { "none".into() } else { shown.to_string() };
        lapses.push(match case.has_all_solutions {
            true => format!("it shows {shown} of the {due} solutions"),
            false => format!("it shows {shown} of the solutions, and {due} are due"),
        });
    }

    if case.entry.style.format == Format::Sized {
        if case.entry.puzzle.is_ok() && grids.iter().any(|it| it.format != Some(Format::Sized)) {
            lapses.push("a grid lacks its size and symbol rows".into());
        }
        let words = case.verdict.words();
        if case.verdict != Outcome::Undecided && !output.contains(words) {
            lapses.push(format!("its verdict is not in the words {words}"));
        }
    }
    lapses
}
