//! `solve`: each puzzle's verdict and solutions.
//!
//! `run` hands each puzzle from the reader to `solve`. There a [`Solve`] request has
//! `quadrille_sudoku::Solver` reduce the puzzle to a matrix and search it, and a [`Listing`]
//! writes what comes back.

mod fast_path;

use std::io::Write;
use std::path::PathBuf;

use quadrille_api::{Operation, Outcome, Solve, Wanted, Workspace, vouch};
use quadrille_formats::{Format, Piece};
use quadrille_sudoku::{Grid, Verdict};
use quadrille_terminal::solutions::Listing;

use crate::args::{InputArgs, OutputArgs, SearchArgs, TagArgs, formats};
use crate::input::Job;
use crate::pipeline::{BatchReport, jobs};
use crate::status::{Error, Result, Status};
use crate::terminal::Level;
use crate::{progress, proof};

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
    #[arg(long, group = "how_many", conflicts_with = "keep_tags")]
    all: bool,

    /// Write NAME.cnf and NAME.drat, with which another program can check that there is no solution
    /// but the one shown, or none
    #[arg(long, value_name = "NAME", group = "how_many", help_heading = "Output")]
    proof: Option<PathBuf>,

    /// The format to write, by any name that convert --to takes [default: the extension of --output, or that of the input]
    #[arg(long, value_name = "FORMAT", value_parser = formats(), hide_possible_values = true, help_heading = "Output")]
    to: Option<Format>,

    /// Print one JSON object for each puzzle
    #[arg(long, conflicts_with = "to", help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    tags: TagArgs,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let format = args.output.puzzle_format(args.to, args.json)?;
    let (output, mut inputs) = (args.output.open(&args.input.paths())?, args.input.open());
    if let Some(name) = &args.proof {
        if inputs.has_several() {
            return Err(Error::Usage("--proof takes one puzzle, but the input has several".into()));
        }
        proof::remove_old(name, &args.input.paths())?;
    }
    let keeps_lines = args.to.is_none() && matches!(format, None | Some(Format::Line));
    let plain_lines = keeps_lines && !args.tags.keep_tags && !output.screen.is_terminal;
    let two = !args.first && !args.all && args.limit.is_none() && args.proof.is_none();
    let is_plain = plain_lines && two && args.search.limits.is_unlimited();
    let pipeline = args.search.pipeline(output, "Solving");
    pipeline.each_part(
        inputs,
        || args.search.workspace(),
        |workspace, part, report| {
            let batch_plan = if is_plain { fast_path::plan(workspace) } else { None };
            let mut general =
                |job: &Job, report: &mut BatchReport| solve(args, format, workspace, job, report);
            match (&part.piece, batch_plan) {
                (Ok(Piece::Lines(lines)), Some(plan)) => {
                    fast_path::solve(plan, lines, &part.file, report, |at, report| {
                        general(&part.job(at, lines.entry(at)), report)
                    });
                }
                _ => jobs(part, report, general),
            }
        },
    )
}

fn solve(
    args: &Args,
    format: Option<Format>,
    workspace: &mut Workspace,
    job: &Job,
    report: &mut BatchReport,
) {
    // An extension that names the input's own format leaves its style as it is.
    let to = format.filter(|&it| args.to.is_some() || args.json || it != job.entry.style.format);
    let limits = args.search.limits.start();
    let (vouched, refusal) = match vouch(&job.entry, workspace, &limits) {
        Ok(record) => (record, None),
        Err(fault) => (None, Some(fault)),
    };
    let Some((mut listing, puzzle)) = Listing::open(report, job, to, refusal) else { return };
    let keeps_tags = args.tags.keep_tags || (listing.has_place_for_tags() && !args.all);
    let request = Solve(match (args.first, args.all) {
        (true, _) => Wanted::First,
        (_, true) => Wanted::UpTo(u64::MAX),
        _ => Wanted::UpTo(args.limit.unwrap_or(2)),
    });
    let mut list = |outcome, grid: Grid| {
        listing.add(report, outcome, &grid);
        if !keeps_tags {
            report.spill();
        }
        progress::add_solutions((args.all || args.limit.is_some()).into());
    };
    if args.proof.is_some()
        && let Err(error) = puzzle.check_matrix_size(proof::MAX_NODES)
    {
        return report.fail(&Error::Usage(format!("--proof: {error}")));
    }
    let proved = args.proof.as_ref().map(|name| {
        let solver = workspace.solver();
        let prove = |formula: &mut dyn Write, proof: &mut dyn Write| {
            solver.prove(puzzle, &limits, formula, proof)
        };
        let verdict = proof::write(name, &args.input.paths(), prove, |it| {
            matches!(it, Verdict::Multiple(..))
        });
        verdict.map(|verdict| Solve::replay(puzzle, verdict, solver.stats(), &mut list))
    });
    let mut record = match (proved, vouched) {
        (Some(Ok(record)), _) => record,
        (Some(Err(error)), _) => return report.fail(&error),
        (None, Some(mut record)) => {
            let found = record.solutions.replace(Vec::new()).unwrap_or_default();
            found.into_iter().for_each(|only| list(Outcome::Unique, only));
            record
        }
        (None, None) => request.stream(puzzle, workspace, &limits, list),
    };
    request.annotate(&mut record, &job.entry);
    report.totals.is_partial |= record.stop.is_some() && (args.all || args.limit.is_some());
    listing.end(report, &record, args.search.stats);
    let shows_two = !args.all && args.limit.is_none() && record.verdict == Some(Outcome::Multiple);
    if shows_two && report.screen.is_terminal {
        let advice = "--all shows every solution, and quadrille count counts them";
        report.messages += &Level::Note.line(format_args!("there may be more than two; {advice}"));
    }
    if keeps_tags {
        listing.attach_tags(report);
    }
}
