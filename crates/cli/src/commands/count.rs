//! `count`: how many solutions each puzzle has.

use quadrille_api::{CountSolutions, Operation, Outcome, Workspace};

use crate::args::{InputArgs, OutputArgs, SearchArgs};
use crate::input::Job;
use crate::status::{Result, Status};
use crate::terminal::Severity;
use quadrille_terminal::Report;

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

pub(crate) fn run(args: &mut Args) -> Result<Status> {
    // A count on each line is CSV as it stands.
    let is_json = |name: &str| ["json", "csv"].contains(&name).then_some(name == "json");
    args.json = args.output.format(args.json.then_some(true), is_json)? == Some(true);
    let pipeline = args.search.pipeline(args.output.open(&args.input.paths())?, "Counting");
    pipeline.each_puzzle(
        args.input.open(),
        || args.search.workspace(),
        |workspace, job, report| {
            count(args, workspace, job, report);
        },
    )
}

fn count(args: &Args, workspace: &mut Workspace, job: &Job, report: &mut Report) {
    let request = CountSolutions { limit: args.limit };
    let made = request.on_entry(&job.entry, workspace, &args.search.limits.start());
    let Ok(record) = report.read(job, args.json, made) else {
        if !args.json {
            report.line(Outcome::Bad.words());
        }
        return;
    };
    // No verdict was asked for, so only giving up changes the exit code.
    if let Some(verdict) = record.verdict {
        report.tally(verdict.name(), 1);
    }
    report.count_search(&record);
    let count = &record.detail.count;
    if let Some(stop) = record.stop {
        report.say(Severity::Note, job, format_args!("{stop}, with {count} counted"));
    } else if !record.detail.complete {
        report.note(
            "a count that reaches --limit stops there, and the puzzle may have more solutions",
        );
    }
    match record.stop {
        _ if args.json => report.json(job, &record),
        Some(_) => report.line(Outcome::Undecided.words()),
        None => report.line(count.to_string()),
    }
}
