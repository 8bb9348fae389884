//! `count`: how many solutions each puzzle has.

use std::fmt::Write;
use std::ops::ControlFlow;

use crate::args::{InputArgs, OutputArgs, SearchArgs};
use crate::input::Job;
use crate::progress;
use crate::report::{Outcome, Report};
use crate::search::Searcher;
use crate::status::{Result, Status};
use crate::terminal::Level;

/// Count the solutions of puzzles
///
/// Prints one line for each puzzle. A grid with few clues has more solutions than can ever be
/// counted, so give such a puzzle a --limit or a --timeout.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille count puzzle.txt
  quadrille count --limit 1000 collection.txt")]
pub(crate) struct Args {
    /// Stop counting a puzzle's solutions at this many
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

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

/// How many solutions go by between two words to the spinner.
const PROGRESS_STEP: u64 = 4096;

pub(crate) fn run(args: &Args) -> Result<Status> {
    let pipeline = args.search.pipeline(args.output.open(&args.input.paths())?, "Counting");
    pipeline.each_puzzle(args.input.open(), Searcher::default, |searcher, job, report| {
        count(args, searcher, job, report);
    })
}

fn count(args: &Args, searcher: &mut Searcher, job: &Job, report: &mut Report) {
    let Ok(puzzle) = report.puzzle(job, args.json) else {
        if !args.json {
            let _ = writeln!(report.text, "{}", Outcome::Bad.words());
        }
        return;
    };
    let solver = searcher.solver(&args.search, job, puzzle);
    let mut count = 0;
    let result = solver.for_each(puzzle, &args.search.limits.start(), |_| {
        count += 1;
        if count % PROGRESS_STEP == 0 {
            progress::add_solutions(PROGRESS_STEP);
        }
        if Some(count) == args.limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    report.record_search(solver.stats());
    let complete = result.is_ok() && Some(count) != args.limit;
    let outcome = match count {
        _ if result.is_err() => Outcome::Undecided,
        0 => Outcome::Unsolvable,
        1 if complete => Outcome::Unique,
        1 => Outcome::Solved,
        _ => Outcome::Multiple,
    };
    // No verdict was asked for, so only giving up changes the exit code.
    report.tally(outcome.name(), 1);
    if let Err(stop) = result {
        report.say(Level::Note, job, format_args!("{stop}, with {count} counted"));
        report.raise(Status::Undecided);
    } else if !complete {
        report.note(
            "a count that reaches --limit stops there, and the puzzle may have more solutions",
        );
    }

    if args.json {
        report.open_record(job.index, outcome, Some(puzzle));
        report.field("count", count);
        report.field("complete", complete);
        report.field("engine", solver.stats().engine.name());
        report.close_record();
    } else if result.is_ok() {
        let _ = writeln!(report.text, "{count}");
    } else {
        let _ = writeln!(report.text, "{}", outcome.words());
    }
}
