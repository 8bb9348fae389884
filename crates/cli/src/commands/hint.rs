//! `hint`: the next step that a person could take, or all of them.

use quadrille_api::{Extent, Hint};
use quadrille_terminal::hint;

use crate::each::EachArgs;
use crate::status::{Result, Status};

/// Explain the easiest next step, and mark its cells
///
/// Cells are named by row and column: r2c7 is in row 2 and column 7. Two cells see each other if
/// they share a row, a column or a box. For a game in progress, give the grid as far as you have
/// filled it.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille hint puzzle.txt
  quadrille hint puzzle.txt --steps")]
pub(crate) struct Args {
    /// Give every step, until the grid is full or the techniques run out
    #[arg(long)]
    steps: bool,

    /// List the steps that can be taken now, easiest first
    #[arg(long, conflicts_with_all = ["steps", "place"])]
    all: bool,

    /// Give the first step that fills a cell, after those that it depends on
    #[arg(long, conflicts_with = "steps")]
    place: bool,

    #[command(flatten)]
    each: EachArgs,
}

pub(crate) fn run(args: &mut Args) -> Result<Status> {
    args.each.json = args.each.output.is_json(args.each.json)?;
    let extent = match (args.steps, args.place, args.all) {
        (true, _, _) => Extent::Whole,
        (_, true, _) => Extent::Placement,
        (_, _, true) => Extent::Available,
        _ => Extent::Step,
    };
    args.each.run(Hint(extent), "Reasoning", false, |report, job, record| {
        let Some(record) = record else { return };
        hint::write(report, job, &record, extent, args.each.json);
    })
}
