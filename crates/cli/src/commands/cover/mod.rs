//! `cover`: any exact-cover problem, written in Knuth's format.

mod args;
mod explanation;
mod listing;
mod shards;
mod task;

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Instant;

use quadrille_dlx::text::{self, Document, ReadError};
use quadrille_learn::{Engine, Stats};
use serde_json::json;

pub(crate) use self::args::Args;
use self::listing::Listing;
use self::task::Task;
use crate::output::Output;
use crate::progress::Progress;
use crate::proof;
use crate::status::{Error, Result, Status};
use crate::terminal::{self, Severity};

pub(crate) fn run(args: &mut Args) -> Result<Status> {
    args.json = args.output.is_json(args.json)?;
    if args.shard.is_some() && !args.count && !args.all {
        return Err(Error::Usage("a shard has no verdict of its own: add --count or --all".into()));
    } else if args.estimate && !matches!(args.search.engine, Engine::Auto | Engine::Dlx) {
        return Err(Error::Usage("--estimate needs --engine dlx".into()));
    } else if args.proof.is_some() && !matches!(args.search.engine, Engine::Auto | Engine::Learn) {
        return Err(Error::Usage("--proof needs --engine learn".into()));
    }
    let inputs = args.inputs();
    let mut output = args.output.open(&inputs)?;
    if args.merge.is_some() {
        match shards::merge(&inputs)? {
            Ok(count) if args.json => {
                output.write(format!("{{\"count\":{count},\"complete\":true}}\n"))?
            }
            Ok(count) => output.write(format!("{count}\n"))?,
            Err(reason) => return refuse(args, output, &reason),
        }
        return output.finish(Status::Success);
    }
    if let Some(name) = &args.proof {
        proof::remove_old(name, &inputs)?;
    }
    let document = match read(&inputs[0])? {
        Ok(document) => document,
        Err(reason) => return refuse(args, output, &reason),
    };
    let (progress, start) = (Progress::start("Searching"), Instant::now());
    let mut task = Task::new(args, &document)?;
    let mut listing = Listing::new(&document, &mut output, args.json);
    let status = if args.count {
        task.count(listing.output())?
    } else if args.estimate {
        task.estimate(listing.output())?
    } else if args.cheapest || args.dearest {
        task.best(&mut listing)?
    } else if args.random {
        task.sample(&mut listing)?
    } else if args.explain {
        task.explain(&mut listing)?
    } else {
        task.list(&mut listing)?
    };
    drop(progress);
    if args.search.stats {
        let stats = task.solver.stats();
        let work = if stats == Stats::default() { String::new() } else { format!("{stats}; ") };
        terminal::tell(&format!("{work}{:.3} s\n", start.elapsed().as_secs_f64()));
    }
    // A part of a count or of a list must not pass for the whole. The cheapest solution so far may
    // be written, since it is labelled as unproved.
    let is_list = args.all || (args.limit.is_some() && !args.cheapest && !args.dearest);
    let is_partial = status == Status::Undecided && (args.count || is_list);
    if is_partial { output.abandon(status) } else { output.finish(status) }
}

/// Says what is wrong with the input. The output file is written only with `--json`, which has a
/// record for this.
fn refuse(args: &Args, mut output: Output, reason: &str) -> Result<Status> {
    terminal::tell(&Severity::Error.line(reason));
    if !args.json {
        return Ok(Status::BadInput);
    }
    output.write(terminal::json_text(&json!({"verdict": "bad", "reason": reason})) + "\n")?;
    output.finish(Status::BadInput)
}

/// Reads a problem from a file, or from standard input for `-`. The inner error is what is wrong
/// with the text, and where.
pub(crate) fn read(path: &Path) -> Result<std::result::Result<Document, String>> {
    let (name, result) = if path == Path::new("-") {
        ("standard input".to_owned(), text::read(io::stdin().lock()))
    } else {
        let file = File::open(path).map_err(ReadError::from);
        (path.display().to_string(), file.and_then(text::read))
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
                terminal::tell(&Severity::Note.line(warning));
            }
            Ok(Ok(document))
        }
        Err(ReadError::Io(error)) => Err(Error::io(format!("cannot read {name}"), error)),
        Err(error) => Ok(Err(format!("{name}: {error}"))),
    }
}
