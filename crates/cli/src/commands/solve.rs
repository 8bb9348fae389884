//! `solve`: each puzzle's verdict and solutions.
//!
//! `run` reads the input, and hands each puzzle to `solve`. There [`Solve::stream`] asks
//! `quadrille_sudoku::Solver` for the solutions, and a [`Listing`] writes each as it comes. To follow
//! the puzzle further, go on to `solver.rs` in `quadrille-sudoku`.

mod fast_path;

use std::path::{Path, PathBuf};

use quadrille_api::{Operation, Outcome, Record, Solve, Wanted, Workspace, solve_if_unread};
use quadrille_formats::{Format, Piece};
use quadrille_sudoku::{Grid, Limits, Puzzle, Verdict};
use quadrille_terminal::solutions::Listing;

use crate::args::{InputArgs, OutputArgs, SearchArgs, TagArgs, formats};
use crate::input::Job;
use crate::pipeline::{BatchReport, jobs};
use crate::status::{Error, Result, Status};
use crate::terminal::Severity;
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

impl Args {
    fn wanted(&self) -> Wanted {
        if self.first {
            Wanted::First
        } else if self.all {
            Wanted::UpTo(u64::MAX)
        } else {
            Wanted::UpTo(self.limit.unwrap_or(2))
        }
    }

    /// Whether a list of solutions was asked for, and not only a verdict.
    fn wants_list(&self) -> bool {
        self.all || self.limit.is_some()
    }

    /// Whether the flags ask for no more than [`fast_path`] does: a verdict on each line.
    fn allow_fast_path(&self, format: Option<Format>) -> bool {
        let writes_lines = self.to.is_none() && matches!(format, None | Some(Format::Line));
        let wants_verdict = !self.first && !self.wants_list() && self.proof.is_none();
        writes_lines && wants_verdict && !self.tags.keep_tags && self.search.limits.is_unlimited()
    }
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let format = args.output.puzzle_format(args.to, args.json)?;
    let output = args.output.open(&args.input.paths())?;
    let mut inputs = args.input.open();
    if let Some(name) = &args.proof {
        if inputs.has_several() {
            return Err(Error::Usage("--proof takes one puzzle, but the input has several".into()));
        }
        proof::remove_old(name, &args.input.paths())?;
    }
    let may_be_fast = args.allow_fast_path(format) && !output.screen.is_terminal;

    // The pipeline shares the input among the threads in parts, and keeps the output in order.
    let pipeline = args.search.pipeline(output, "Solving");
    let new_workspace = || args.search.workspace();
    pipeline.each_part(inputs, new_workspace, |workspace, part, report| {
        if may_be_fast
            && let Ok(Piece::Lines(lines)) = &part.piece
            && let Some(plan) = fast_path::plan(workspace)
        {
            fast_path::solve(plan, lines, &part.file, report, |at, report| {
                solve(args, format, workspace, &part.job(at, lines.entry(at)), report);
            });
        } else {
            jobs(part, report, |job, report| solve(args, format, workspace, job, report));
        }
    })
}

/// Solves the one puzzle of a `job`, and writes the result to the `report`.
fn solve(
    args: &Args,
    format: Option<Format>,
    workspace: &mut Workspace,
    job: &Job,
    report: &mut BatchReport,
) {
    let request = Solve(args.wanted());
    let limits = args.search.limits.start();

    // A file may hold rules that could not be read. Such a puzzle is solved at once, to see whether
    // it can have a verdict at all.
    let (solved, refusal) = match solve_if_unread(&job.entry, workspace, &limits) {
        Ok(record) => (record, None),
        Err(fault) => (None, Some(fault)),
    };
    // An extension that names the input's own format leaves its style as it is.
    let to = format.filter(|&it| args.to.is_some() || args.json || it != job.entry.style.format);
    // If the puzzle is bad, this says so, and nothing is left to do.
    let Some((mut listing, puzzle)) = Listing::open(report, job, to, refusal) else { return };

    let keeps_tags = args.tags.keep_tags || (listing.has_place_for_tags() && !args.all);
    let mut write = |outcome, grid: Grid| {
        listing.add(report, outcome, &grid);
        // Tags are added to the finished text, so with them none of it can go out early.
        if !keeps_tags {
            report.spill();
        }
        if args.wants_list() {
            progress::add_solutions(1);
        }
    };
    let mut record = match (&args.proof, solved) {
        // The usual case.
        (None, None) => request.stream(puzzle, workspace, &limits, write),
        (None, Some(mut record)) => {
            for only in record.solutions.replace(Vec::new()).unwrap_or_default() {
                write(Outcome::Unique, only);
            }
            record
        }
        (Some(name), _) => match prove(args, name, puzzle, workspace, &limits, write) {
            Ok(record) => record,
            Err(error) => return report.fail(&error),
        },
    };

    request.annotate(&mut record, &job.entry);
    report.totals.is_partial |= record.stop.is_some() && args.wants_list();
    listing.end(report, &record, args.search.stats);
    let shows_two = !args.wants_list() && record.verdict == Some(Outcome::Multiple);
    if shows_two && report.screen.is_terminal {
        let advice = "--all shows every solution, and quadrille count counts them";
        report.messages +=
            &Severity::Note.line(format_args!("there may be more than two; {advice}"));
    }
    if keeps_tags {
        listing.attach_tags(report);
    }
}

/// Solves a puzzle, and writes the two files of `--proof NAME` as it does so.
fn prove(
    args: &Args,
    name: &Path,
    puzzle: &Puzzle,
    workspace: &mut Workspace,
    limits: &Limits,
    write: impl FnMut(Outcome, Grid),
) -> Result<Record<()>> {
    if let Err(error) = puzzle.check_matrix_size(proof::MAX_NODES) {
        return Err(Error::Usage(format!("--proof: {error}")));
    }
    let solver = workspace.solver();
    let verdict = proof::write(
        name,
        &args.input.paths(),
        |formula, proof| solver.prove(puzzle, limits, formula, proof),
        |verdict| matches!(verdict, Verdict::Multiple(..)),
    )?;
    Ok(Solve::replay(puzzle, verdict, solver.stats(), write))
}
