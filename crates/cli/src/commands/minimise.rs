//! `minimise`: puzzles with no clue to spare.

use quadrille_api::Minimise;
use quadrille_formats::Format;
use quadrille_logic::Symmetry;

use crate::args::{TagArgs, formats, named};
use crate::each::EachArgs;
use crate::status::{Result, Status};

/// Remove clues from puzzles or full grids until none can go
///
/// The result has the same one solution, and would have more without any one of its clues. Above
/// 16×16 that takes very long, so give a --timeout: the puzzle is then written as far as it has got.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille minimise puzzle.txt
  quadrille minimise solution.txt --symmetry half-turn --seed 2")]
pub(crate) struct Args {
    /// Keep this symmetry, by removing each clue together with its images
    #[arg(long, default_value = "none", value_parser = named(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// Fixes the order in which clues are tried, and so the result
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// The format to write, by any name that convert --to takes [default: that of the input]
    #[arg(long, value_name = "FORMAT", value_parser = formats(), conflicts_with = "json", hide_possible_values = true, help_heading = "Output")]
    to: Option<Format>,

    #[command(flatten)]
    tags: TagArgs,

    #[command(flatten)]
    each: EachArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let to = args.each.output.puzzle_format(args.to, args.each.json)?;
    let request = Minimise { symmetry: args.symmetry, seed: args.seed };
    args.each.run(request, "Minimising", false, |report, job, record| {
        let Some(record) = record else { return };
        report.count(&record);
        report.explain(job, &record);
        if record.detail.is_none() && !args.symmetry.holds_for(record.puzzle.clues()) {
            report.raise(Status::Usage);
        }
        if args.each.json {
            report.json(job, &record);
        } else if record.detail.is_some() {
            report.rewrite(job, &record.puzzle, to, job.entry.style, args.tags.keep_tags);
        }
    })
}
