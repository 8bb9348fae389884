//! `dedupe`: a collection without the puzzles that are others in disguise.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, PoisonError};

use quadrille_api::Identity;
use quadrille_terminal::Place;

use crate::args::{InputArgs, OutputArgs, ThreadArgs};
use crate::pipeline::jobs;
use crate::status::{Result, Status};

/// Drop the puzzles that are earlier ones in disguise
///
/// Two puzzles are the same if one becomes the other by relabelling its symbols, transposing it,
/// and permuting its bands, its stacks and the lines within them. The first of each is kept, as it
/// was written.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille dedupe old.sdm new.sdm -o all.sdm
  quadrille dedupe --pairs collection.sdm")]
pub(crate) struct Args {
    /// Print no puzzles, but a line for each repeat: its place, and that of the first
    #[arg(long)]
    pairs: bool,

    /// Print the pairs, as one JSON object each
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Sum up the puzzles kept and dropped, and the time, on standard error
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: &mut Args) -> Result<Status> {
    let mut to = None;
    if args.pairs || args.json {
        args.json = args.output.is_json(args.json)?;
    } else {
        to = args.output.puzzle_format(None, false)?;
    }
    let mut pipeline = args.threads.pipeline(args.output.open(&args.input.paths())?, "Comparing");
    pipeline.stats = args.stats;
    let (mut inputs, firsts) = (args.input.open(), Mutex::new(HashMap::new()));
    let writes_puzzles = !args.pairs && !args.json;
    pipeline.each_batch(
        |most| inputs.next_parts(most),
        || (),
        |(), parts, report| {
            let mut batch = Vec::new();
            for part in &parts {
                jobs(part, report, |job, _| {
                    let place = Place {
                        index: job.index,
                        file: Arc::clone(&part.file),
                        line: job.entry.line,
                    };
                    batch.push((
                        job.entry.puzzle.as_ref().ok().map(Identity::of),
                        place,
                        job.clone(),
                    ));
                });
            }
            report.await_turn();
            let mut firsts = firsts.lock().unwrap_or_else(PoisonError::into_inner);
            for (identity, place, job) in batch {
                let _ = report.puzzle(&job, false);
                match identity.map(|identity| firsts.entry(identity)) {
                    Some(Entry::Occupied(first)) => {
                        report.tally("dropped", 1);
                        if !writes_puzzles {
                            report.pair(&place, first.get(), args.json);
                        }
                        continue;
                    }
                    Some(Entry::Vacant(slot)) => {
                        report.tally("kept", 1);
                        slot.insert(place);
                    }
                    None => {}
                }
                match (&job.entry.puzzle, to) {
                    (Ok(puzzle), Some(format)) if format != job.entry.style.format => {
                        report.rewrite(&job, puzzle, to, job.entry.style, true);
                    }
                    _ if writes_puzzles => report.copy(&job),
                    _ => {}
                }
            }
        },
    )
}
