//! `check`: what is right or wrong with a puzzle, or with an answer to it.

use std::path::{Path, PathBuf};
use std::{fs, io, iter};

use quadrille_api::{Answer, Check, Operation, Script};
use quadrille_terminal::{Job, check};

use crate::args::{InputArgs, OutputArgs, SearchArgs};
use crate::argument::is_puzzle;
use crate::status::{Error, Result, Status};
use crate::terminal::{self, Severity};

/// Say what is right or wrong with puzzles, or with answers to them
///
/// Names repeated clues, broken rules, and the cells in which two solutions differ. A cell is named by
/// its row and column: r2c7 is in row 2 and column 7.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille check puzzle.txt --explain
  quadrille check homework/*
  quadrille check puzzle.txt --answer mine.txt")]
pub(crate) struct Args {
    /// Also find the clues that conflict, are missing or are redundant, which takes many searches
    #[arg(long)]
    explain: bool,
    /// Check the answers in this file, one for each puzzle, and name the entries that cannot be right
    #[arg(long, value_name = "FILE", conflicts_with = "explain")]
    answer: Option<PathBuf>,
    /// Print one JSON object for each puzzle
    #[arg(long, help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: &mut Args) -> Result<Status> {
    args.json = args.output.is_json(args.json)?;
    let paths = args.input.paths();
    let output = args.output.open(&[&paths[..], args.answer.as_slice()].concat())?;
    let (pipeline, mut inputs) = (args.search.pipeline(output, "Checking"), args.input.open());
    let (start, limits) = (|| args.search.workspace(), || args.search.limits.start());
    let Some(path) = &args.answer else {
        return pipeline.each_puzzle(inputs, start, |workspace, job, report| {
            let made = Check { explain: args.explain }.on_entry(&job.entry, workspace, &limits());
            check::puzzle(report, job, args.json, made);
        });
    };
    if path.as_os_str() == "-" && paths.contains(path) {
        let reason = "the puzzle and the answer cannot both come from standard input";
        return Err(Error::Usage(reason.into()));
    }
    let ((name, mut script), mut index) = (answers(path)?, 0);
    let (alone, among_files) = (!inputs.has_several(), paths.len() + args.input.puzzle.len() > 1);
    let mut puzzles = iter::from_fn(|| inputs.next_entry().transpose()).peekable();
    let next = |_| {
        Some(puzzles.next()?.map(|(file, entry)| {
            let next = puzzles.peek().and_then(|next| Some(&next.as_ref().ok()?.1));
            index += 1;
            (script.claim(&entry, next), index, file, entry)
        }))
    };
    let status = pipeline.each_batch(next, start, |workspace, batch, report| match batch {
        Err(error) => report.fail(&error),
        Ok((claim, index, file, entry)) => {
            let job = Job { index, file: &file, alone, among_files, entry };
            let made = Answer(&claim).on_entry(&job.entry, workspace, &limits());
            check::answer(report, &job, args.json, &name, made);
        }
    })?;
    let surplus = |line| format!("{name}, line {line}: this answer has no puzzle");
    script
        .surplus()
        .into_iter()
        .for_each(|line| terminal::tell(&Severity::Note.line(surplus(line))));
    Ok(status)
}

/// The answers, after the name of their source. Like a puzzle, one may be given in place of a file.
fn answers(path: &Path) -> Result<(String, Script)> {
    let (name, mut bytes) = (path.display().to_string(), Vec::new());
    let (name, read) = match &*name {
        "-" => ("standard input", io::copy(&mut io::stdin(), &mut bytes).map(|_| bytes)),
        text if path.exists() || !is_puzzle(text, &Default::default()) => (text, fs::read(path)),
        text => ("the command line", Ok(text.into())),
    };
    let bytes = read.map_err(|error| Error::io(format!("cannot read {name}"), error))?;
    // Bytes that are not text go to the reader as they are, and it says what is wrong with them.
    let text = quadrille_formats::decode(&bytes).unwrap_or(String::from_utf8_lossy(&bytes).into());
    Ok((name.into(), Script::new(&text)))
}
