//! `trace`: a search told line by line, animated, or compared under each rule.

mod frames;
mod narration;

use anstyle::{AnsiColor, Style};
use quadrille_teach::{Labelled, Summary, TraceVerdict};

pub use self::frames::{AnimationFrame, frames};
pub use self::narration::Narration;
use crate::{CLUE, Status, paint};

const SOLVED: Style = AnsiColor::Green.on_default().bold();

impl From<Summary> for Status {
    fn from(summary: Summary) -> Self {
        match summary.verdict {
            _ if summary.stopped => Self::Undecided,
            TraceVerdict::Multiple => Self::Multiple,
            TraceVerdict::Unsolvable => Self::Unsolvable,
            _ => Self::Success,
        }
    }
}

/// A table of the steps that each rule needed.
pub fn comparison(labelled: &Labelled, summaries: &[Summary], color: bool) -> String {
    let row = |rule: &str, takes: &str, steps: &str, verdict: &str| {
        format!("{rule:<10}{takes:<38}{steps:>12}  {verdict}")
    };
    let mut out = paint(row("--choose", "branches on", "steps", "verdict"), CLUE, color) + "\n";
    for &Summary { rule, steps, verdict, stopped, .. } in summaries {
        let steps = if stopped { format!("over {steps}") } else { steps.to_string() };
        out += &(row(rule.name(), rule.description(labelled), &steps, verdict.name()) + "\n");
    }
    out
}
