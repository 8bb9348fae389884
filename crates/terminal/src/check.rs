//! `check`: findings about a puzzle, or about an answer to it.

use anstyle::Style;
use quadrille_api::{Checked, Findings, Marked, Outcome, Record};
use quadrille_formats::{Fault, escape};
use quadrille_sudoku::Grid;
use serde::Serialize;

use crate::{CLUE, FAULT, HIGHLIGHT, Job, Report, Status, describe, draw_grid, paint};

/// Writes what was found of a puzzle.
pub fn puzzle(
    report: &mut Report,
    job: &Job,
    json: bool,
    made: Result<Record<Checked>, Box<Fault>>,
) {
    let Some(record) = read(report, job, json, made) else { return };
    report.count(&record);
    let style = if record.verdict == Some(Outcome::Unsolvable) { FAULT } else { HIGHLIGHT };
    write(report, job, json, &record, &record.detail.findings, (record.puzzle.clues(), style));
}

/// Writes what was found of an answer, which came from `file`.
pub fn answer(
    report: &mut Report,
    job: &Job,
    json: bool,
    file: &str,
    made: Result<Record<Marked>, Box<Fault>>,
) {
    let Some(record) = read(report, job, json, made) else { return };
    let marked = &record.detail;
    let (status, word) = match &marked.unreadable {
        _ if marked.correct => (Status::Success, "right"),
        _ if record.stop.is_some() => (Status::Undecided, "undecided"),
        None => (Status::WrongAnswer, "wrong"),
        Some(fault) => {
            // No flag applies to the answer, so there is no advice.
            report.messages += &describe(file, fault, None);
            (Status::BadInput, "wrong")
        }
    };
    report.raise(status);
    report.tally(word, 1);
    let grid = marked.grid.as_ref().unwrap_or(record.puzzle.clues());
    write(report, job, json, &record, &marked.findings, (grid, FAULT));
}

/// What was made of the job's puzzle, or else nothing, once it has been reported as bad.
fn read<T>(report: &mut Report, job: &Job, json: bool, made: Result<T, Box<Fault>>) -> Option<T> {
    let made = report.read(job, json, made);
    if let (Err(fault), false) = (&made, json) {
        write_headline(report, job, &format!("{}: {fault}", Outcome::Bad.words()));
    }
    made.ok()
}

/// Writes the record; or the sentences, after a drawing of the grid if this is a terminal.
fn write(
    report: &mut Report,
    job: &Job,
    json: bool,
    record: &Record<impl Serialize>,
    findings: &Findings,
    (grid, style): (&Grid, Style),
) {
    let screen = report.screen;
    if json {
        return report.json(job, record);
    } else if screen.is_terminal && !findings.cells.is_empty() {
        draw_grid(&mut report.text, &record.puzzle, grid, (&findings.cells, style), screen.color);
    }
    write_headline(report, job, &findings.headline);
    findings.details.iter().for_each(|detail| report.line(format!("  {}", escape(detail))));
}

fn write_headline(report: &mut Report, job: &Job, headline: &str) {
    if !job.alone {
        report.text += &format!("{}, line {}: ", escape(job.file), job.entry.line);
    }
    report.line(paint(escape(headline), CLUE, report.screen.color));
}
