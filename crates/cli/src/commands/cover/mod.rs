//! `cover`: any exact-cover problem, written in Knuth's format.

mod listing;
mod task;

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::time::Instant;

use quadrille_dlx::text::{self, Document, ReadError};
use quadrille_dlx::{Census, Shard};
use quadrille_sudoku::Engine;
use serde_json::json;

use self::listing::Listing;
use self::task::Task;
use crate::args::{OutputArgs, SearchArgs};
use crate::progress::Progress;
use crate::status::{Error, Result, Status};
use crate::terminal::{self, Level};

/// Solve any exact-cover problem, written in Knuth's DLX format
///
/// The first line names the items, with a bar before the secondary ones. Each later line is an
/// option. Colours (x:red), multiplicities (2:3|name) and costs (|5) are understood.
///
/// A unique solution is printed alone, one option to a line. Otherwise the first line is
/// "Multiple Solutions", with two of them below it, or "Unsolvable" or "Undecided".
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille cover problem.dlx
  quadrille cover --count --shard 3/100 problem.dlx
  quadrille cover --cheapest --limit 5 problem.dlx")]
pub(crate) struct Args {
    /// The problem [default: standard input]
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,

    /// Print the number of solutions
    #[arg(long, group = "task")]
    count: bool,

    /// Print every solution
    #[arg(long, group = "task", conflicts_with = "limit")]
    all: bool,

    /// Print any one solution, without asking whether it is the only one
    #[arg(long, group = "task", conflicts_with = "limit")]
    first: bool,

    /// Print one solution, chosen by --seed
    #[arg(long, group = "task", conflicts_with_all = ["limit", "shard"])]
    random: bool,

    /// Print the cheapest solution, or with --limit so many of the cheapest
    #[arg(long, group = "task", conflicts_with = "shard")]
    cheapest: bool,

    /// Guess the size of the search, and the number of solutions, from random probes
    #[arg(long, group = "task", conflicts_with_all = ["limit", "shard"])]
    estimate: bool,

    /// Stop at this many solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// How many probes --estimate makes
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..))]
    probes: u32,

    /// Count or list only part I of N, from 1; the parts add up to the whole
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// The most memory for remembering subproblems while counting; 0 for none
    #[arg(long, value_name = "MIB", default_value_t = Census::DEFAULT_MEMORY >> 20)]
    memory: usize,

    /// Print JSON
    #[arg(long, help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    if args.shard.is_some() && !args.count && !args.all {
        return Err(Error::Usage("a shard has no verdict of its own: add --count or --all".into()));
    } else if (args.cheapest || args.estimate || args.random)
        && !matches!(args.search.engine, Engine::Auto | Engine::Dlx)
    {
        return Err(Error::Usage("--cheapest, --estimate and --random need --engine dlx".into()));
    }
    let path = args.file.clone().unwrap_or_else(|| "-".into());
    let mut output = args.output.open(std::slice::from_ref(&path))?;
    let document = match read(&path)? {
        Ok(document) => document,
        Err(reason) => {
            terminal::tell(&Level::Error.line(&reason));
            if args.json {
                output.write(format!(
                    "{}\n",
                    terminal::json_text(&json!({"verdict": "bad", "reason": reason}))
                ))?;
                return output.finish(Status::BadInput);
            }
            return Ok(Status::BadInput);
        }
    };
    let (progress, start) = (Progress::start("Searching"), Instant::now());
    let mut task = Task::new(args, document.problem.matrix());
    let mut listing = Listing::new(&document, &mut output, args.json);
    let status = if args.count {
        task.count(listing.output())?
    } else if args.estimate {
        task.estimate(listing.output())?
    } else if args.cheapest {
        task.cheapest(&mut listing)?
    } else {
        task.list(&mut listing)?
    };
    drop(progress);
    if args.search.stats {
        let steps = task.steps.map(|steps| format!("{steps} steps of {}, ", task.engine));
        terminal::tell(&format!(
            "{}{:.3} s\n",
            steps.unwrap_or_default(),
            start.elapsed().as_secs_f64()
        ));
    }
    output.finish(status)
}

/// Reads a problem from a file, or from standard input for `-`. The inner error is what is wrong
/// with the text, and where.
pub(crate) fn read(path: &Path) -> Result<std::result::Result<Document, String>> {
    let (name, result) = if path == Path::new("-") {
        ("standard input".to_owned(), text::read(io::stdin().lock()))
    } else {
        let file = File::open(path).map_err(ReadError::from);
        (path.display().to_string(), file.and_then(|file| text::read(BufReader::new(file))))
    };
    match result {
        Ok(document) => {
            if let [first, rest @ ..] = &document.dropped_lines[..] {
                let others = if rest.is_empty() {
                    String::new()
                } else {
                    format!(", and {} more like it", rest.len())
                };
                let warning = format!(
                    "{name}: line {first}: an option with no primary item is left out{others}"
                );
                terminal::tell(&Level::Note.line(warning));
            }
            Ok(Ok(document))
        }
        Err(ReadError::Io(error)) => Err(Error::io(format!("cannot read {name}"), error)),
        Err(error) => Ok(Err(format!("{name}: {error}"))),
    }
}
