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

    /// Give the steps up to the first that fills a cell
    #[arg(long, conflicts_with = "steps")]
    place: bool,

    #[command(flatten)]
    each: EachArgs,
}

pub(crate) fn run(args: &mut Args) -> Result<Status> {
    args.each.json = args.each.output.is_json(args.each.json)?;
    let request = Hint(match (args.steps, args.place) {
        (true, _) => Extent::Whole,
        (_, true) => Extent::Placement,
        _ => Extent::Step,
    });
    args.each.run(request, "Reasoning", false, |report, job, record| {
        let Some(record) = record else { return };
        hint::write(report, job, &record, args.steps, args.each.json);
    })
}
