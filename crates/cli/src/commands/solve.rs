//! `solve`: each puzzle's verdict and solutions.

mod lane;
mod listing;

use std::ops::ControlFlow;

use quadrille::formats::{Format, Piece, Style};
use quadrille_sudoku::{Engine, Grid, Limits, Puzzle, Shape, Solver, Stop, Verdict};

use self::listing::{Listing, Look};
use crate::args::{InputArgs, OutputArgs, SearchArgs};
use crate::input::{Job, Part};
use crate::pipeline::{Sheet, jobs};
use crate::progress;
use crate::report::Outcome;
use crate::search::{Searcher, why_unsolvable};
use crate::status::{Result, Status};
use crate::terminal::Level;

/// Solve puzzles, and say whether each has one solution, several or none
///
/// A unique solution is printed alone, in the format and symbols of the input. Any other puzzle is
/// printed back, followed by "Multiple Solutions" and two of them, "Unsolvable", "Bad Puzzle" or
/// "Undecided". On a terminal the grids are drawn.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille solve puzzle.txt
  quadrille solve collection.sdm -o answers.txt
  quadrille solve --json .4.22........231")]
pub(crate) struct Args {
    /// Print any one solution, without asking whether it is the only one
    #[arg(long, group = "how_many")]
    first: bool,

    /// Print up to this many solutions [default: 2]
    #[arg(long, value_name = "N", group = "how_many", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// Print every solution
    #[arg(long, group = "how_many")]
    all: bool,

    /// The format to write, by any name that convert --to takes [default: that of the input]
    #[arg(long, value_name = "FORMAT", hide_possible_values = true, help_heading = "Output")]
    to: Option<Format>,

    /// Print one JSON object for each puzzle
    #[arg(long, conflicts_with = "to", help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let output = args.output.open(&args.input.paths())?;
    let plain_lines = args.to.is_none() && !args.json && !output.screen.is_terminal;
    let two = !args.first && !args.all && args.limit.is_none();
    let has_lane = plain_lines && two && args.search.limits.is_unlimited();
    let engine = |part: &Part| match part.is_alone() {
        true => args.search.engine,
        false => args.search.engine.for_collection(Shape::NINE),
    };
    let pipeline = args.search.pipeline(output, "Solving");
    pipeline.each_part(args.input.open(), Searcher::default, |searcher, part, sheet| {
        let mut general = |job: &Job, sheet: &mut Sheet| solve(args, searcher, job, sheet);
        match &part.piece {
            Ok(Piece::Lines(lines)) if has_lane && engine(part) == Engine::Bits => {
                lane::solve(lines, &part.file, sheet, |at, sheet| {
                    general(&part.job(at, lines.entry(at)), sheet)
                });
            }
            _ => jobs(part, sheet, general),
        }
    })
}

fn solve(args: &Args, searcher: &mut Searcher, job: &Job, sheet: &mut Sheet) {
    let drawn = sheet.screen.is_terminal && args.to.is_none() && !args.json;
    let format = if args.json { Format::Json } else { args.to.unwrap_or(job.entry.style.format) };
    let puzzle = match sheet.puzzle(job, format == Format::Json && !drawn) {
        Ok(puzzle) => puzzle,
        Err(bad) => {
            return listing::bad(sheet, job, bad, if drawn { Format::Grid } else { format });
        }
    };
    // Pencil marks bind the search whatever the format; the solutions have none to lose.
    let loses_marks =
        |format: &Format| puzzle.has_marks() && Style::holding(puzzle, *format).is_err();
    let unmarked = args.to.filter(loses_marks).and_then(|format| {
        sheet.note(&format!(
            "the {format} format cannot hold pencil marks; solutions still obey them"
        ));
        Puzzle::new(puzzle.clues().clone()).with_symbols(puzzle.symbols().clone()).ok()
    });
    let shown = unmarked.as_ref().unwrap_or(puzzle);
    let look = match args.to {
        _ if drawn => Look::Drawn,
        _ if format == Format::Json => Look::Json,
        None => Look::Text(job.entry.style),
        Some(format) => match sheet.style(shown, format, Some(job)) {
            Some(style) => Look::Text(style),
            None => return,
        },
    };

    let solver = searcher.solver(&args.search, job, puzzle);
    let mut listing = Listing::new(job.index, shown, look);
    let result = search(args, solver, puzzle, &args.search.limits.start(), &mut listing, sheet);
    // A search that stops after two solutions has a verdict, but not the whole list.
    let outcome = listing.outcome().unwrap_or(if result.is_ok() {
        Outcome::Unsolvable
    } else {
        Outcome::Undecided
    });
    listing.end(sheet, outcome);

    let mut reason = None;
    match result {
        Err(stop) => {
            sheet.gave_up(job, stop);
            reason = Some(stop.to_string());
        }
        Ok(()) => sheet.record(outcome, 1),
    }
    if outcome == Outcome::Unsolvable {
        let (why, cell) = why_unsolvable(puzzle);
        let place = cell.map(|cell| job.entry.place(cell));
        let place = place.map_or(format!("line {}", job.entry.line), |(line, cell)| {
            format!("line {line}, cell {cell}")
        });
        sheet.messages += &Level::Note.line(format_args!("{}, {place}: {why}", job.file));
        reason = Some(format!("{place}: {why}"));
    } else if result.is_ok() && puzzle.clues().is_full() {
        sheet.say(Level::Note, job, "this grid is already solved");
    }
    let stats = solver.stats();
    sheet.record_search(stats);
    if look == Look::Json {
        sheet.text.extend([",\"engine\":\"", stats.engine.name(), "\""]);
        reason.into_iter().for_each(|reason| sheet.field("reason", reason));
        if args.search.stats {
            sheet.field("steps", stats.steps);
        }
        sheet.close_record();
    }
}

/// Finds as many solutions as were asked for, and lists each as soon as the verdict is known.
fn search(
    args: &Args,
    solver: &mut Solver,
    puzzle: &Puzzle,
    limits: &Limits,
    listing: &mut Listing,
    sheet: &mut Sheet,
) -> std::result::Result<(), Stop> {
    if args.first {
        return solver.for_each(puzzle, limits, |grid| {
            listing.add(sheet, Outcome::Solved, grid);
            ControlFlow::Break(())
        });
    }
    let most = if args.all { u64::MAX } else { args.limit.unwrap_or(2) };
    if most <= 2 {
        match solver.solve(puzzle, limits)? {
            Verdict::Unsolvable => {}
            Verdict::Unique(only) => listing.add(sheet, Outcome::Unique, &only),
            Verdict::Multiple(first, second) => {
                [first, second]
                    .iter()
                    .take(most as usize)
                    .for_each(|grid| listing.add(sheet, Outcome::Multiple, grid));
            }
        }
        return Ok(());
    }
    let (mut held, mut count) = (None::<Grid>, 0);
    solver.for_each(puzzle, limits, |grid| {
        count += 1;
        if count == 1 {
            held = Some(grid.clone());
        } else {
            held.take()
                .iter()
                .chain([grid])
                .for_each(|grid| listing.add(sheet, Outcome::Multiple, grid));
            sheet.spill();
        }
        progress::add_solutions(1);
        if count < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    held.iter().for_each(|only| listing.add(sheet, Outcome::Unique, only));
    Ok(())
}
