//! `convert`: puzzles in another format.

use quadrille_api::{Workspace, canonical};
use quadrille_formats::{Format, Style, parse_symbols};
use quadrille_sudoku::Symbols;

use crate::args::{InputArgs, OutputArgs, TagArgs, ThreadArgs, formats};
use crate::status::{Error, Result, Status};
use crate::terminal::Severity;

/// Rewrite puzzles in another format
///
/// What is written is read back as the same puzzle. A format that cannot hold a puzzle's size, box
/// shape, symbols, pencil marks, rules or unread matter says so.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille convert puzzle.txt --to csv -o puzzle.csv
  quadrille convert 16x16.txt --relabel 0-9A-F --to line
  quadrille convert collection.sdm --canonical")]
pub(crate) struct Args {
    /// The format to write [default: the extension of --output]
    #[arg(long, value_name = "FORMAT", value_parser = formats(), help_heading = "Output")]
    to: Option<Format>,

    /// The same as --to json
    #[arg(long, conflicts_with = "to", help_heading = "Output")]
    json: bool,

    /// Write the one form that a puzzle shares with all its disguises: up to 9×9, the least line
    #[arg(long, help_heading = "Output")]
    canonical: bool,

    /// Write the puzzles in these symbols, such as 1-9A-G
    #[arg(long, value_name = "SYMBOLS", value_parser = parse_symbols, help_heading = "Output")]
    relabel: Option<Symbols>,

    #[command(flatten)]
    tags: TagArgs,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    threads: ThreadArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let to = args.output.puzzle_format(args.to, args.json)?;
    if to.is_none() && !args.canonical {
        return Err(Error::Usage(
            "say what to write: --to FORMAT, or the likes of -o FILE.csv".into(),
        ));
    }
    let pipeline = args.threads.pipeline(args.output.open(&args.input.paths())?, "Converting");
    // Canonical forms are compared as text, and by custom have 0 for a blank.
    let usual = Style::from(Format::Line).with_blank('0');
    pipeline.each_puzzle(args.input.open(), Workspace::default, |_, job, report| {
        let Ok(puzzle) = report.puzzle(job, false) else { return };
        let puzzle = if args.canonical { canonical(puzzle) } else { puzzle.clone() };
        let symbols = args.relabel.as_ref().unwrap_or(puzzle.symbols()).clone();
        match puzzle.with_symbols(symbols) {
            Ok(puzzle) => {
                let is_usual = |to| args.canonical && to == usual.suited_to(&puzzle).format;
                let to = to.filter(|&to| !is_usual(to));
                if report.rewrite(job, &puzzle, to, usual, args.tags.keep_tags) {
                    report.tally("converted", 1);
                }
            }
            Err(error) => {
                report.say(
                    Severity::Error,
                    job,
                    format!("--relabel does not fit this puzzle: {error}"),
                );
                report.raise(Status::Usage);
            }
        }
    })
}
