//! The fast path for files of plain 9×9 lines, where the kernel is so quick that parsing and
//! printing would otherwise take most of the time. It writes just what the general path would.

use std::fmt::Write;

use quadrille_api::{NO_PLAIN_REASON, Outcome, Workspace, has_plain_fault};
use quadrille_formats::{Format, NineLines};
use quadrille_sudoku::{Engine, Grid, Plan, Puzzle, Question, Shape, batch};

use crate::pipeline::BatchReport;
use crate::terminal::Severity;

/// The plan for a classic 9×9 puzzle, if that is to use the kernel.
pub(super) fn plan(workspace: &mut Workspace) -> Option<Plan> {
    let plan = workspace.solver().plan(&Puzzle::new(Grid::empty(Shape::NINE)), Question::Find);
    (plan.engine == Engine::Nine).then_some(plan)
}

/// Solves the lines, and leaves to `general` those that need a message of their own.
pub(super) fn solve(
    plan: Plan,
    lines: &NineLines,
    file: &str,
    report: &mut BatchReport,
    mut general: impl FnMut(usize, &mut BatchReport),
) {
    report.begin(1, Format::Line);
    let puzzles = lines.values();
    let mut text = Vec::with_capacity(82 * puzzles.len());
    let (mut unique, mut multiple, mut unsolvable) = (0, 0, 0);
    let note = Severity::Note.line(format_args!("{file}, line "));
    batch::solve(&puzzles, |at, solutions| match solutions {
        [only] if *only != puzzles[at] => {
            push_digits(&mut text, only, b'\n');
            unique += 1;
        }
        [first, second] => {
            text.extend_from_slice(&lines.text(at));
            for part in ["\t", Outcome::Multiple.words(), "\t"] {
                text.extend_from_slice(part.as_bytes());
            }
            push_digits(&mut text, first, b'\t');
            push_digits(&mut text, second, b'\n');
            multiple += 1;
        }
        [] if !has_plain_fault(&puzzles[at]) => {
            text.extend_from_slice(&lines.text(at));
            for part in ["\t", Outcome::Unsolvable.words(), "\n"] {
                text.extend_from_slice(part.as_bytes());
            }
            report.messages += note.trim_end_matches('\n');
            let _ = write!(report.messages, "{}", lines.line(at));
            report.messages.extend([": ", NO_PLAIN_REASON, "\n"]);
            unsolvable += 1;
        }
        _ => {
            flush(&mut text, report);
            general(at, report);
        }
    });
    flush(&mut text, report);
    report.record(Outcome::Unique, unique);
    report.record(Outcome::Multiple, multiple);
    report.record(Outcome::Unsolvable, unsolvable);
    report.totals.add_steps(plan.engine.name(), None);
    report.totals.reasons.entry(plan.engine.name()).or_insert(plan.reason);
}

fn push_digits(text: &mut Vec<u8>, values: &[u8; 81], end: u8) {
    let mut line = [end; 82];
    line.iter_mut().zip(values).for_each(|(byte, value)| *byte = value | b'0');
    text.extend_from_slice(&line);
}

fn flush(text: &mut Vec<u8>, report: &mut BatchReport) {
    report.text.push_str(str::from_utf8(text).expect("the fast path writes only ASCII"));
    text.clear();
}
