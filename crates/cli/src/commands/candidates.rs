//! `candidates`: what each blank cell can hold.

use quadrille_api::ListCandidates;
use quadrille_formats::Format;
use quadrille_logic::Technique;
use quadrille_terminal::candidates;

use crate::args::{formats, named};
use crate::each::EachArgs;
use crate::status::{Result, Status};

/// Draw the grid with what each blank cell can hold
///
/// A cell's candidates are the symbols that its row, column and box lack, and that its pencil
/// marks allow. Clues are drawn as <5>.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille candidates puzzle.txt
  quadrille candidates puzzle.txt --prune
  quadrille candidates draft.txt --exact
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

    /// Show only the symbols that a cell has in some solution
    #[arg(long, conflicts_with = "prune")]
    exact: bool,

    /// Print a line for each blank cell, which suits large grids
    #[arg(long, group = "look", conflicts_with = "json", help_heading = "Output")]
    list: bool,

    /// Write a puzzle with the candidates as its pencil marks: marks, line or json
    #[arg(
        long,
        value_name = "FORMAT",
        value_parser = formats(),
        group = "look", conflicts_with = "json",
        hide_possible_values = true,
        help_heading = "Output"
    )]
    to: Option<Format>,

    #[command(flatten)]
    each: EachArgs,
}

pub(crate) fn run(args: &mut Args) -> Result<Status> {
    if args.list {
        args.each.output.format(None::<()>, |_| None)?;
    } else {
        match args.each.output.puzzle_format(args.to, args.each.json)? {
            Some(Format::Json) if args.to.is_none() => args.each.json = true,
            format => args.to = format,
        }
    }
    let request = ListCandidates { prune: args.prune, exact: args.exact };
    args.each.run(request, "Pruning", false, |report, job, record| {
        let Some(record) = record else { return };
        report.count(&record);
        report.explain(job, &record);
        match (&record.detail, args.to) {
            (Some(listed), Some(format)) => {
                report.write(&listed.as_marks(&record.puzzle), format, job.index, Some(job));
            }
            _ if args.each.json => report.json(job, &record),
            _ => candidates::write(report, job, &record, args.list),
        }
    })
}
