//! `grade`: how hard each puzzle is for a person.

use quadrille_api::{GradePuzzle, Outcome};
use quadrille_terminal::grade;

use crate::args::TagArgs;
use crate::each::EachArgs;
use crate::status::{Result, Status};

/// Rate puzzles by the techniques that a person needs for them
///
/// The rating is that of the hardest step when the easiest is always taken, on Sudoku Explainer's
/// scale. The levels are easy (up to 1.5), medium (2.5), hard (4.0), expert (6.9) and extreme.
///
/// Prints a line for each puzzle: the rating, the level and how often each technique was used,
/// with tabs between them. The rating is - if the techniques do not finish the puzzle.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille grade puzzle.txt
  quadrille grade --stats collection.sdm -o grades.tsv
  quadrille grade --with-puzzle collection.sdm | sort -k2,2n | cut -f1")]
pub(crate) struct Args {
    /// Sum up the levels and the time on standard error
    #[arg(long)]
    stats: bool,

    /// Begin each line with its puzzle, so that the lines can be sorted or filtered
    #[arg(long, conflicts_with = "json")]
    with_puzzle: bool,

    #[command(flatten)]
    tags: TagArgs,

    #[command(flatten)]
    each: EachArgs,
}

pub(crate) fn run(args: &mut Args) -> Result<Status> {
    args.each.json = args.each.output.is_json(args.each.json)?;
    let (json, request) = (args.each.json, GradePuzzle { with_solutions: args.each.json });
    let columns = grade::GradeColumns { puzzle: args.with_puzzle, tags: args.tags.keep_tags };
    args.each.run(request, "Grading", args.stats, |report, job, record| match record {
        Some(record) => grade::write(report, job, &record, columns, json),
        None if json => {}
        None if columns.puzzle => report.line(format!("-\t{}", Outcome::Bad.words())),
        None => report.line(Outcome::Bad.words()),
    })
}
