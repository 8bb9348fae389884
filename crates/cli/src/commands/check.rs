//! `check`: what is right or wrong with a puzzle, or with an answer to it.

mod answer;

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anstyle::Style;
use quadrille::formats::{Options, push_json_grid};
use quadrille_sudoku::{Grid, Limits, Placement, Puzzle, Repeat, Solver, Stop, Verdict, explain};
use serde_json::{Value, json};

use crate::args::{InputArgs, OutputArgs, SearchArgs};
use crate::input::{Inputs, Job};
use crate::report::{Outcome, Report};
use crate::search::{Searcher, cell_names, describe_repeat, in_words, why_unsolvable};
use crate::status::{Error, Result, Status};
use crate::terminal::{self, CLUE, FAULT, HIGHLIGHT, Level, escape};

/// Say what is right or wrong with puzzles, or with answers to them
///
/// Names the cells of repeated clues, and those in which two solutions differ. A cell is named by
/// its row and column: r2c7 is in row 2 and column 7.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille check puzzle.txt --explain
  quadrille check homework/*
  quadrille check puzzle.txt --answer mine.txt")]
pub(crate) struct Args {
    /// Also find the clues that conflict, are missing or are redundant, which takes many searches
    #[arg(long)]
    explain: bool,

    /// Check the answers in this file, one for each puzzle; any valid solution is right
    #[arg(long, value_name = "FILE", conflicts_with = "explain")]
    answer: Option<PathBuf>,

    /// Print one JSON object for each puzzle
    #[arg(long, help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let paths = args.input.paths();
    let output = args.output.open(&[&paths[..], args.answer.as_slice()].concat())?;
    let mut pipeline = args.search.pipeline(output, "Checking");
    let Some(path) = &args.answer else {
        return pipeline.each_puzzle(
            args.input.open(),
            Searcher::default,
            |searcher, job, report| {
                check(args, searcher, job, report);
            },
        );
    };
    if path.as_os_str() == "-" && paths.contains(path) {
        return Err(Error::Usage(
            "the puzzle and the answer cannot both come from standard input".into(),
        ));
    }
    // The answers are read in step with the puzzles, and checking them takes no search.
    pipeline.threads = 1;
    let answers = Mutex::new(Inputs::new(vec![path.clone()], &[], Options::default()));
    let answers = || answers.lock().unwrap_or_else(PoisonError::into_inner);
    let status = pipeline.each_puzzle(
        args.input.open(),
        || (),
        |(), job, report| {
            answer::check(&mut answers(), job, report, args.json);
        },
    )?;
    if let Ok(Some((file, surplus))) = answers().next_entry() {
        let line = surplus.line;
        terminal::tell(
            &Level::Note.line(format_args!("{file}, line {line}: this answer has no puzzle")),
        );
    }
    Ok(status)
}

/// What there is to say about a puzzle, for people and for programs.
#[derive(Debug, Default)]
struct Findings {
    headline: String,
    details: Vec<String>,
    fields: Vec<(&'static str, Value)>,
    /// The cells to point out in a drawing.
    marked: Vec<usize>,
}

impl Findings {
    /// Adds a sentence that ends in some cells, and points them out.
    fn add_cells(&mut self, puzzle: &Puzzle, key: &'static str, lead: &str, cells: Vec<usize>) {
        self.details.push(format!("{lead}: {}.", cell_names(puzzle, &cells)));
        self.fields.push((key, json_cells(puzzle, &cells)));
        self.marked = cells;
    }

    /// Writes the sentences, after a drawing of `grid` if this is a terminal.
    fn write(&self, report: &mut Report, job: &Job, puzzle: &Puzzle, grid: &Grid, style: Style) {
        let screen = report.screen;
        if screen.is_terminal && !self.marked.is_empty() {
            terminal::draw_grid(
                &mut report.text,
                puzzle,
                grid,
                (&self.marked, style),
                screen.color,
            );
        }
        write_headline(report, job, &self.headline);
        for detail in &self.details {
            let _ = writeln!(report.text, "  {}", escape(detail));
        }
    }

    /// Ends an open JSON record.
    fn close_record(self, report: &mut Report) {
        self.fields.into_iter().for_each(|(key, value)| report.field(key, value));
        report.close_record();
    }
}

fn write_headline(report: &mut Report, job: &Job, headline: &str) {
    if !job.alone {
        let _ = write!(report.text, "{}, line {}: ", escape(job.file), job.entry.line);
    }
    let _ =
        writeln!(report.text, "{}", terminal::paint(escape(headline), CLUE, report.screen.color));
}

/// The job's puzzle, or else nothing, once it has been reported as bad.
fn sound_puzzle<'j>(report: &mut Report, job: &'j Job, json: bool) -> Option<&'j Puzzle> {
    let puzzle = report.puzzle(job, json);
    if let (Err(bad), false) = (puzzle, json) {
        write_headline(report, job, &format!("{}: {bad}", Outcome::Bad.words()));
    }
    puzzle.ok()
}

fn json_cells(puzzle: &Puzzle, cells: &[usize]) -> Value {
    cells.iter().map(|&cell| puzzle.shape().cell_name(cell).to_string()).collect()
}

fn json_repeat(puzzle: &Puzzle, repeat: &Repeat) -> Value {
    let symbol = puzzle.symbols().name(repeat.value);
    json!({"unit": repeat.unit.to_string(), "symbol": symbol, "cells": json_cells(puzzle, &repeat.cells)})
}

fn check(args: &Args, searcher: &mut Searcher, job: &Job, report: &mut Report) {
    let Some(puzzle) = sound_puzzle(report, job, args.json) else { return };
    let (solver, limits) = (searcher.solver(&args.search, job, puzzle), args.search.limits.start());
    let verdict = solver.solve(puzzle, &limits);
    let stats = solver.stats();
    report.record_search(stats);
    let mut findings = Findings::default();
    let (outcome, solutions) = describe(puzzle, &verdict, &mut findings);
    report.record(outcome, 1);
    if args.explain
        && let Err(stop) = add_explanation(solver, puzzle, &limits, outcome, &mut findings)
    {
        findings.details.push(format!("No explanation: {stop}."));
        findings.fields.push(("explained", false.into()));
        report.raise(Status::Undecided);
    }

    if args.json {
        report.open_record(job.index, outcome, Some(puzzle));
        report.text.push_str(",\"solutions\":[");
        for (at, solution) in solutions.into_iter().enumerate() {
            report.text.extend((at > 0).then_some(','));
            push_json_grid(&mut report.text, solution, puzzle.symbols());
        }
        report.text.push(']');
        report.field("engine", stats.engine.name());
        report.field("clues", puzzle.clues().filled());
        findings.close_record(report);
    } else {
        let style = if outcome == Outcome::Unsolvable { FAULT } else { HIGHLIGHT };
        findings.write(report, job, puzzle, puzzle.clues(), style);
    }
}

/// What one search shows.
fn describe<'v>(
    puzzle: &Puzzle,
    verdict: &'v std::result::Result<Verdict, Stop>,
    findings: &mut Findings,
) -> (Outcome, Vec<&'v Grid>) {
    let (shape, clues) = (puzzle.shape(), puzzle.clues());
    match verdict {
        Ok(Verdict::Unique(only)) => {
            findings.headline = match clues.filled() {
                _ if clues.is_full() => {
                    "Already solved: the grid is full, and breaks no rule.".into()
                }
                count => format!("Unique: the puzzle has exactly one solution, and {count} clues."),
            };
            findings.fields.push(("already_solved", clues.is_full().into()));
            (Outcome::Unique, vec![only])
        }
        Ok(Verdict::Multiple(first, second)) => {
            let cells = first.differences(second);
            let name =
                |grid: &Grid, cell: usize| puzzle.symbols().name(grid.values()[cell]).to_owned();
            let choice = |&cell: &usize| {
                format!(
                    "{} is {} or {}",
                    shape.cell_name(cell),
                    name(first, cell),
                    name(second, cell)
                )
            };
            findings.headline =
                format!("Multiple Solutions: two of them differ in {} cells.", cells.len());
            for row in cells.chunk_by(|a, b| shape.row(*a) == shape.row(*b)) {
                findings.details.push(row.iter().map(choice).collect::<Vec<_>>().join("; ") + ".");
            }
            findings.fields.push(("differences", json_cells(puzzle, &cells)));
            findings.marked = cells;
            (Outcome::Multiple, vec![first, second])
        }
        Ok(Verdict::Unsolvable) => {
            let (repeats, (why, cell)) = (clues.repeats(), why_unsolvable(puzzle));
            let short = if repeats.is_empty() { &why } else { "clues are repeated" };
            findings.headline = format!("Unsolvable: {short}.");
            findings
                .details
                .extend(repeats.iter().map(|repeat| describe_repeat(puzzle, repeat) + "."));
            findings.marked =
                repeats.iter().flat_map(|repeat| repeat.cells.clone()).chain(cell).collect();
            findings.fields.push(("reason", why.into()));
            findings.fields.push((
                "repeats",
                repeats.iter().map(|repeat| json_repeat(puzzle, repeat)).collect(),
            ));
            (Outcome::Unsolvable, vec![])
        }
        Err(stop) => {
            findings.headline = format!("Undecided: {stop}.");
            findings.fields.push(("reason", stop.to_string().into()));
            (Outcome::Undecided, vec![])
        }
    }
}

/// What many searches show.
fn add_explanation(
    solver: &mut Solver,
    puzzle: &Puzzle,
    limits: &Limits,
    outcome: Outcome,
    findings: &mut Findings,
) -> std::result::Result<(), Stop> {
    let none = |findings: &mut Findings, key, sentence: &str| {
        findings.details.push(sentence.into());
        findings.fields.push((key, json!([])));
    };
    match outcome {
        Outcome::Unsolvable => match explain::conflict(solver, puzzle, limits)?.unwrap_or_default()
        {
            cells if cells.is_empty() => {
                none(findings, "conflict", "The pencil marks conflict by themselves.")
            }
            cells => findings.add_cells(
                puzzle,
                "conflict",
                "These clues conflict, and none can be left out",
                cells,
            ),
        },
        Outcome::Unique => {
            match explain::redundant_clues(solver, puzzle, limits)?.unwrap_or_default() {
                cells if cells.is_empty() => none(findings, "redundant", "No clue is redundant."),
                cells => findings.add_cells(
                    puzzle,
                    "redundant",
                    "Any one of these clues is redundant",
                    cells,
                ),
            }
        }
        Outcome::Multiple => {
            let clues = explain::missing_clues(solver, puzzle, limits)?.unwrap_or_default();
            let named = || {
                clues.iter().map(|&Placement { cell, value }| {
                    (puzzle.shape().cell_name(cell), puzzle.symbols().name(value))
                })
            };
            let list =
                in_words(named().map(|(cell, symbol)| format!("{symbol} at {cell}")).collect());
            findings.details.push(format!("To make it unique, add {list}."));
            findings.fields.push((
                "missing",
                named().map(|(cell, symbol)| json!({"cell": cell, "symbol": symbol})).collect(),
            ));
            findings.marked = clues.iter().map(|clue| clue.cell).collect();
        }
        _ => {}
    }
    Ok(())
}
