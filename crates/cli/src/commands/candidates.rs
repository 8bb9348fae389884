//! `candidates`: what each blank cell can hold.

use std::fmt::Write;

use anstyle::Style;
use quadrille::formats::{Format, Frame};
use quadrille_logic::{Board, Deduction, Finding, GradeError, Placement, Reasoner, Technique};
use quadrille_sudoku::{Puzzle, Symbols};
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::generate::named;
use super::grade::refuse;
use crate::args::{InputArgs, LimitArgs, OutputArgs, ThreadArgs};
use crate::input::Job;
use crate::pipeline::Pipeline;
use crate::report::Report;
use crate::status::{Result, Status};
use crate::terminal::{self, escape, paint};

/// Draw the grid with what each blank cell can hold
///
/// A cell's candidates are the symbols that its row, column and box lack, and that its pencil
/// marks allow. Clues are drawn as <5>.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille candidates puzzle.txt
  quadrille candidates puzzle.txt --prune
  quadrille candidates 25x25.txt --prune=claiming --list")]
pub(crate) struct Args {
    /// First remove the candidates that techniques rule out, up to this one [default: hidden-triple]
    #[arg(
        long,
        value_name = "TECHNIQUE",
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "hidden-triple",
        value_parser = named(&Technique::ALL[Technique::Pointing as usize..], Technique::name),
    )]
    prune: Option<Technique>,

    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    limits: LimitArgs,

    /// Print a line for each blank cell, which suits large grids
    #[arg(long, group = "look", help_heading = "Output")]
    list: bool,

    /// Write a puzzle with the candidates as its pencil marks: marks, line or json
    #[arg(
        long,
        value_name = "FORMAT",
        group = "look",
        hide_possible_values = true,
        help_heading = "Output"
    )]
    to: Option<Format>,

    /// Print one JSON object for each puzzle
    #[arg(long, group = "look", help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    input: InputArgs,
}

/// The largest grid whose candidates fit across a usual terminal.
pub(super) const MAX_DRAWN: usize = 9;

pub(crate) fn run(args: &Args) -> Result<Status> {
    let output = args.output.open(&args.input.paths())?;
    let pipeline =
        Pipeline { output, threads: args.threads.count(), doing: "Pruning", stats: false };
    pipeline.each_puzzle(args.input.open(), Reasoner::new, |reasoner, job, report| {
        candidates(args, reasoner, job, report);
    })
}

fn candidates(args: &Args, reasoner: &mut Reasoner, job: &Job, report: &mut Report) {
    let Ok(puzzle) = report.puzzle(job, args.json) else { return };
    let (shape, symbols) = (puzzle.shape(), puzzle.symbols());
    let blanks = || (0..shape.cell_count()).filter(|&cell| puzzle.clues().get(cell).is_none());
    let pruned = args.prune.map(|up_to| reasoner.prune(puzzle, up_to, &args.limits.start()));
    let (board, mut broken) = match pruned {
        None => (Board::new(puzzle), !puzzle.clues().repeats().is_empty()),
        Some(Ok(path)) => (path.board, path.solutions == Finding::Unsolvable),
        Some(Err(stop)) => return give_up(report, job, puzzle, stop.into(), args.json),
    };
    broken |= blanks().any(|cell| board.candidates(cell).is_empty());
    if broken {
        refuse(report, job, puzzle, GradeError::Unsolvable);
    } else {
        report.tally("listed", 1);
    }

    let names = |cell| board.candidates(cell).iter().map(|value| symbols.name(value));
    if args.json {
        // No verdict was asked for, so the record has none.
        let _ = write!(report.text, "{{\"index\":{},", job.index);
        quadrille::formats::push_json_fields(&mut report.text, puzzle);
        let cell =
            |cell| puzzle.clues().get(cell).map_or_else(|| names(cell).collect(), |_| Value::Null);
        let row = |row| (0..shape.size()).map(|column| cell(row * shape.size() + column)).collect();
        report.field("candidates", (0..shape.size()).map(row).collect::<Vec<Value>>());
        report.close_record();
    } else if let Some(format) = args.to {
        let mut marked = puzzle.clone();
        blanks().for_each(|cell| marked.set_marks(cell, board.candidates(cell)));
        if let Some(style) = report.style(&marked, format, Some(job)) {
            report.begin(job.index, style);
            style.push_puzzle(&mut report.text, &marked);
        }
    } else {
        report.begin(job.index, Format::Marks.into());
        if args.list {
            list(&mut report.text, &board, symbols, blanks());
        } else {
            draw(&mut report.text, &board, symbols, None, report.screen.color);
            if report.screen.is_terminal && shape.size() > MAX_DRAWN {
                report.note("if the grid is too wide, use --list or a pager such as less -S");
            }
        }
    }
}

/// Writes the verdict in the place of a result that could not be had.
pub(super) fn give_up(
    report: &mut Report,
    job: &Job,
    puzzle: &Puzzle,
    error: GradeError,
    json: bool,
) {
    let outcome = refuse(report, job, puzzle, error);
    if json {
        report.open_record(job.index, outcome, Some(puzzle));
        report.field("reason", error.to_string());
        report.close_record();
    } else {
        report.begin(job.index, Format::Marks.into());
        let _ = writeln!(report.text, "{}", outcome.words());
    }
}

/// Appends a line for each cell: its name, then its candidates.
pub(super) fn list(
    out: &mut String,
    board: &Board,
    symbols: &Symbols,
    cells: impl Iterator<Item = usize>,
) {
    for cell in cells {
        let _ = write!(out, "{}:", board.shape().cell_name(cell));
        for value in board.candidates(cell).iter() {
            let _ = write!(out, " {}", escape(symbols.name(value)));
        }
        out.push('\n');
    }
}

/// Appends the grid with its candidates. A step's cells and the candidates that it removes stand
/// out; without colour, the cells are in brackets and the candidates in parentheses.
pub(super) fn draw(
    out: &mut String,
    board: &Board,
    symbols: &Symbols,
    step: Option<&Deduction>,
    color: bool,
) {
    let pattern = step.map(Deduction::cells).unwrap_or_default();
    let removed = step.map_or(&[][..], |step| &step.eliminations);
    let joint = if symbols.iter().all(|name| name.chars().count() == 1) { "" } else { "," };
    let spans = |cell: usize| -> Vec<(String, Style)> {
        if let Some(value) = board.grid().get(cell) {
            return vec![(format!("<{}>", escape(symbols.name(value))), terminal::CLUE)];
        }
        let marked = pattern.contains(&cell);
        let plain = if marked { terminal::HIGHLIGHT } else { terminal::FILLED };
        let candidates = board.candidates(cell).iter().enumerate().map(|(index, value)| {
            let (name, joint) = (escape(symbols.name(value)), if index == 0 { "" } else { joint });
            match removed.contains(&Placement { cell, value }) {
                true if color => (format!("{joint}{name}"), terminal::FAULT.underline()),
                true => (format!("{joint}({name})"), plain),
                false => (format!("{joint}{name}"), plain),
            }
        });
        let mut spans: Vec<_> = candidates.collect();
        if spans.is_empty() {
            spans.push(("!".into(), terminal::FAULT));
        } else if marked && !color {
            spans.insert(0, ("[".into(), plain));
            spans.push(("]".into(), plain));
        }
        spans
    };
    let cells: Vec<_> = (0..board.shape().cell_count()).map(spans).collect();
    let width_of = |spans: &Vec<(String, Style)>| spans.iter().map(|(text, _)| text.width()).sum();
    let width: usize = cells.iter().map(width_of).max().unwrap_or(1);
    Frame::UNICODE.draw(out, board.shape(), width, |out, cell| {
        out.extend(cells[cell].iter().map(|(text, style)| paint(text, *style, color)));
        out.push_str(&" ".repeat(width - width_of(&cells[cell])));
    });
}
