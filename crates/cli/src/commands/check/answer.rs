//! `check --answer`.

use quadrille::formats::{Options, push_json_fields};
use quadrille_sudoku::explain::{Fault, check_answer};
use quadrille_sudoku::{Grid, Puzzle};
use serde_json::{Value, json};

use super::{Findings, json_cells, json_repeat, sound_puzzle, write_headline};
use crate::input::{Inputs, Job};
use crate::report::Report;
use crate::search::{cell_names, describe_repeat};
use crate::status::Status;
use crate::terminal::{self, FAULT, Level};

/// Checks the next of `answers` against the job's puzzle.
pub(super) fn check(answers: &mut Inputs, job: &Job, report: &mut Report, json: bool) {
    // An answer is written in its puzzle's symbols, so nothing about it need be guessed.
    let known = job.entry.puzzle.as_ref().ok();
    let (shape, symbols) = known.map(|puzzle| (puzzle.shape(), puzzle.symbols().clone())).unzip();
    answers.set_options(Options { from: None, shape, symbols, answers: true });
    let answer = answers.next_entry();
    let Some(puzzle) = sound_puzzle(report, job, json) else { return };
    let answer = match answer {
        Ok(Some((file, entry))) => entry.puzzle.map_err(|mut bad| {
            bad.help = None; // No flag applies to the answer.
            report.messages += &terminal::describe(&file, &bad);
            (Status::BadInput, format!("the answer cannot be read: {bad}"))
        }),
        Ok(None) => Err((Status::WrongAnswer, "there is no answer for this puzzle".into())),
        Err(error) => {
            report.messages += &Level::Error.line(error);
            return report.raise(Status::Failure);
        }
    };
    let mut findings = Findings::default();
    let (status, grid) = match answer.and_then(|answer| in_symbols_of(puzzle, &answer)) {
        Ok(grid) => (describe(puzzle, &grid, &mut findings), Some(grid)),
        Err((status, reason)) => {
            findings.headline = format!("Not checked: {reason}.");
            findings.fields.push(("reason", reason.into()));
            (status, None)
        }
    };
    let is_right = status == Status::Success;
    report.raise(status);
    report.tally(if is_right { "right" } else { "wrong" }, 1);
    match (json, grid) {
        (true, _) => {
            // No search is made, so the record has no verdict.
            report.text += &format!("{{\"index\":{},", job.index);
            push_json_fields(&mut report.text, puzzle);
            report.field("correct", is_right);
            findings.close_record(report);
        }
        (false, Some(grid)) => findings.write(report, job, puzzle, &grid, FAULT),
        (false, None) => write_headline(report, job, &findings.headline),
    }
}

/// The answer's cells as the puzzle's values. An answer may declare the symbols in another order.
fn in_symbols_of(puzzle: &Puzzle, answer: &Puzzle) -> Result<Grid, (Status, String)> {
    let value = |&value: &u8| match value {
        0 => Some(0),
        _ => {
            let name = answer.symbols().name(value);
            let same_letter =
                || puzzle.symbols().iter().position(|own| own.eq_ignore_ascii_case(name));
            puzzle.symbols().value(name).or_else(|| Some(same_letter()? as u8 + 1))
        }
    };
    let values = answer.clues().values().iter().map(value).collect::<Option<_>>();
    let grid = values.and_then(|values| Grid::from_values(puzzle.shape(), values).ok());
    grid.ok_or_else(|| {
        (Status::WrongAnswer, "the answer has another size or other symbols than the puzzle".into())
    })
}

fn describe(puzzle: &Puzzle, answer: &Grid, findings: &mut Findings) -> Status {
    let name =
        |grid: &Grid, cell: usize| grid.get(cell).map_or("", |value| puzzle.symbols().name(value));
    let (mut blanks, mut faults) = (Vec::new(), Vec::<Value>::new());
    for fault in check_answer(puzzle, answer) {
        let (kind, cell, problem) = match fault {
            Fault::Blank(cell) => {
                blanks.push(cell);
                continue;
            }
            Fault::Repeat(repeat) => {
                findings.details.push(describe_repeat(puzzle, &repeat) + ".");
                findings.marked.extend(&repeat.cells);
                let mut fault = json_repeat(puzzle, &repeat);
                fault["fault"] = "repeat".into();
                faults.push(fault);
                continue;
            }
            Fault::ChangedClue(cell) => (
                "changed_clue",
                cell,
                format!("the clue there is '{}'", name(puzzle.clues(), cell)),
            ),
            Fault::OutsideMarks(cell) => {
                ("outside_marks", cell, "its pencil marks rule that out".into())
            }
            _ => ("other", 0, "the answer does not fit the puzzle".into()),
        };
        let place = puzzle.shape().cell_name(cell);
        findings.details.push(format!("{place} is '{}', but {problem}.", name(answer, cell)));
        findings.marked.push(cell);
        faults.push(json!({"fault": kind, "cells": json_cells(puzzle, &[cell])}));
    }
    let unfinished = faults.is_empty();
    if !blanks.is_empty() {
        findings.details.push(format!("Still blank: {}.", cell_names(puzzle, &blanks)));
        faults.push(json!({"fault": "blank", "cells": json_cells(puzzle, &blanks)}));
    }
    let (headline, status) = match (faults.is_empty(), unfinished) {
        (true, _) => ("Right: the answer keeps every clue and breaks no rule.", Status::Success),
        (false, true) => ("Wrong: the answer is not finished.", Status::WrongAnswer),
        (false, false) => ("Wrong: the answer is not a solution.", Status::WrongAnswer),
    };
    findings.headline = headline.into();
    findings.fields.push(("faults", faults.into()));
    status
}
