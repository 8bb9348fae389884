//! `trace`: the dancing-links search, told step by step.

use std::path::Path;

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use quadrille_teach::picture::{self, Picture, View};
use quadrille_teach::{Action, Heuristic, Trace, TraceSettings, Tree, Verbosity};
use quadrille_terminal::trace::{AnimationFrame, Narration, comparison, frames};
use serde_json::json;

use super::subject::{SubjectArgs, write_picture};
use crate::args::{LimitArgs, OutputArgs};
use crate::interrupt;
use crate::output::{Output, stream};
use crate::progress::Progress;
use crate::status::{Error, Result, Status};
use crate::terminal::{self, Severity, json_text};

/// The steps that are told, and that are compared, unless the user sets a limit.
const STEPS_TOLD: u64 = 1000;
const STEPS_COMPARED: u64 = 1_000_000;

/// Tell what dancing links does, step by step, and what that means on the grid
///
/// A step is one option tried. Without --max-steps or --timeout, a trace stops after 1000 steps,
/// and --compare gives each rule a million. For the names of items and options, see `matrix`.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille trace puzzle.txt
  quadrille trace puzzle.txt --compare
  quadrille trace puzzle.txt --watch --choose first
  quadrille trace problem.dlx --detail links
  quadrille trace problem.dlx -o tree.pdf
  quadrille trace problem.dlx --frames links -o slides.pdf")]
pub(crate) struct Args {
    /// Which item to branch on
    #[arg(long, value_name = "RULE", default_value = "item", value_parser = rules())]
    choose: Heuristic,
    /// How much to tell
    #[arg(long, value_name = "LEVEL", default_value = "covers", value_parser = details())]
    detail: Verbosity,
    /// Stop at this many solutions
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    /// Go on to the last solution
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    /// Count the steps that each rule needs
    #[arg(long, group = "view", conflicts_with_all = ["choose", "detail"])]
    compare: bool,
    /// Animate the search; Space pauses, the arrows step, and + and - change the speed
    #[arg(long, group = "view", conflicts_with_all = ["json", "detail"])]
    watch: bool,
    /// How long --watch shows each move
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 300, requires = "watch")]
    delay: u64,
    /// Draw the links as they are after N covers and uncovers
    #[arg(long, value_name = "N", group = "view", conflicts_with_all = ["json", "detail"])]
    links: Option<u64>,
    /// Draw a page for each event that --detail tells, with its words below the picture
    #[arg(long, value_name = "PICTURE", group = "view", conflicts_with = "json", value_parser = views())]
    frames: Option<View>,
    /// Write each frame to a file: -o f.svg gives f-01.svg, f-02.svg and so on
    #[arg(long, requires = "frames", requires = "output", help_heading = "Output")]
    split: bool,
    #[command(flatten)]
    limits: LimitArgs,
    /// The format [default: the extension of --output, or text]
    #[arg(long, value_name = "FORMAT", conflicts_with_all = ["compare", "watch"], help_heading = "Output")]
    to: Option<Format>,
    /// Print one JSON object for each event; with --compare, for each rule
    #[arg(long, conflicts_with = "to", help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    subject: SubjectArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The narration
    Text,
    /// The search tree, for Graphviz
    Dot,
    /// A picture: the search tree, or what --links or --frames asks for
    Svg,
    /// The same picture, as PDF
    Pdf,
    /// The same as --json
    Json,
}

fn rules() -> impl TypedValueParser<Value = Heuristic> {
    choices([
        (Heuristic::First, "first", "The first empty cell, or first item: plain backtracking"),
        (Heuristic::Cell, "cell", "The cell with the fewest candidates"),
        (Heuristic::Item, "item", "The leftmost item with the fewest options: Knuth's rule"),
        (Heuristic::Solver, "solver", "As item, but with ties broken as the solver breaks them"),
    ])
}

fn details() -> impl TypedValueParser<Value = Verbosity> {
    choices([
        (Verbosity::Choices, "choices", "Items chosen, and options tried and taken back"),
        (Verbosity::Covers, "covers", "Also each item covered and uncovered"),
        (Verbosity::Links, "links", "Also each node unlinked and relinked"),
    ])
}

fn views() -> impl TypedValueParser<Value = View> {
    choices([
        (View::Matrix, "matrix", "The matrix, as it is crossed out and restored"),
        (View::Links, "links", "The links, as they dance"),
        (View::Tree, "tree", "The search tree, as it grows"),
    ])
}

/// Parses a name into its value, given each value with its name and help.
fn choices<T: Copy + Send + Sync + 'static, const N: usize>(
    all: [(T, &'static str, &'static str); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.map(|(_, name, help)| PossibleValue::new(name).help(help)))
        .try_map(move |given| {
            all.iter().find(|each| each.1 == given).map(|each| each.0).ok_or("unknown")
        })
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let needs_picture = args.links.is_some() || args.frames.is_some();
    let can_write = |format: &Format| match format {
        _ if needs_picture => matches!(format, Format::Svg | Format::Pdf),
        _ if args.watch => *format == Format::Text,
        Format::Text | Format::Json => true,
        Format::Dot | Format::Svg | Format::Pdf => !args.compare,
    };
    if args.to.is_some_and(|format| !can_write(&format)) {
        return Err(Error::Usage("--links and --frames draw pictures: use --to svg or pdf".into()));
    }
    let asked = args.json.then_some(Format::Json).or(args.to);
    let format =
        args.output.format(asked, |name| Format::from_str(name, false).ok().filter(can_write))?;
    let is_pdf = format == Some(Format::Pdf);
    let mut output = args.output.open(&args.subject.input.paths())?;
    let (labelled, puzzle) = args.subject.read(&args.limits.start())?;
    if puzzle.is_none() && args.choose == Heuristic::Cell {
        return Err(Error::Usage("--choose cell needs a Sudoku's grid".into()));
    }
    let (solutions, color) = (if args.all { u64::MAX } else { args.limit }, output.screen.color);
    let shows_links = args.frames.is_some() || (args.watch && puzzle.is_none());
    let detail = if shows_links { Verbosity::Links } else { args.detail };
    let settings = TraceSettings { rule: args.choose, detail, solutions };
    let limits = |steps| match args.limits.is_unlimited() {
        true => args.limits.start().with_max_steps(steps),
        false => args.limits.start(),
    };
    if let Some(covers) = args.links {
        let picture = picture::links_after(&labelled, settings, limits(STEPS_TOLD), covers);
        let ends = |seen| Error::Usage(format!("the trace ends after {seen} covers and uncovers"));
        interrupt::check()?;
        write_picture(&mut output, picture.map_err(ends)?, is_pdf)?;
        return output.finish(Status::Success);
    } else if args.compare {
        let progress = Progress::start("Comparing");
        let measure =
            |&rule| TraceSettings { rule, ..settings }.measure(&labelled, &limits(STEPS_COMPARED));
        let all: Vec<_> = Heuristic::all(&labelled).iter().map(measure).collect();
        drop(progress);
        interrupt::check()?;
        output.write(match format {
            Some(Format::Json) => all.iter().map(|it| json_text(&json!(it)) + "\n").collect(),
            _ => comparison(&labelled, &all, color),
        })?;
        // Any rule that finishes has the verdict.
        return output.finish(all.into_iter().map(Status::from).min().unwrap_or(Status::Undecided));
    }

    // An animation can be watched for as long as one likes.
    let is_live = args.watch && output.screen.is_terminal && args.output.output.is_none();
    let (mut end, steps) = (None, if is_live { u64::MAX } else { STEPS_TOLD });
    let events = Trace::new(&labelled, settings, limits(steps)).inspect(|event| {
        if let Action::End(summary) = event.action {
            end = Some(summary);
        }
    });
    match (args.frames, format.unwrap_or(Format::Text)) {
        (Some(view), _) => {
            let advice = "--max-steps N or --detail choices gives fewer frames";
            let frames = picture::frames(&labelled, events, view, args.detail)
                .map_err(|error| Error::Usage(format!("{error}; {advice}")))?;
            interrupt::check()?;
            match args.output.output.as_deref().filter(|_| args.split) {
                Some(path) => write_each_page(args, path, frames, is_pdf),
                None => write_picture(&mut output, frames, is_pdf),
            }
        }
        _ if args.watch => {
            let frames = frames(&labelled, puzzle.as_ref(), events, color);
            watch(&mut output, frames, is_live.then_some(args.delay))
        }
        (_, Format::Text) => {
            let mut narration = Narration::new(&labelled, settings, color);
            stream(&mut output, events.map(|event| narration.tell(&event)))
        }
        (_, Format::Json) => {
            stream(&mut output, events.map(|event| json_text(&json!(event)) + "\n"))
        }
        (_, Format::Dot) => output.write(Tree::of(&labelled, events).dot()),
        (_, Format::Svg | Format::Pdf) => {
            write_picture(&mut output, picture::tree(&Tree::of(&labelled, events)), is_pdf)
        }
    }?;
    interrupt::check()?;
    if end.is_some_and(|end| end.stopped) && args.limits.is_unlimited() {
        let note = format!("a trace stops after {STEPS_TOLD} steps; --max-steps N goes further");
        terminal::tell(&Severity::Note.line(note));
    }
    let status = end.map_or(Status::Undecided, Status::from);
    if args.split {
        // The frames have files of their own, and the one that --output names is left alone.
        Ok(status)
    } else if args.all && status == Status::Undecided {
        output.abandon(status)
    } else {
        output.finish(status)
    }
}

/// Writes the pages to files that are named after `path`, and numbered so that they sort in order.
fn write_each_page(args: &Args, path: &Path, frames: Picture, is_pdf: bool) -> Result<()> {
    let Picture { title, size, pages } = frames;
    let stem = path.file_stem().unwrap_or_default().display();
    let (digits, ending) = (pages.len().to_string().len(), if is_pdf { "pdf" } else { "svg" });
    for (number, page) in (1..).zip(pages) {
        let file = path.with_file_name(format!("{stem}-{number:0digits$}.{ending}"));
        let mut output = OutputArgs { output: Some(file) }.open(&args.subject.input.paths())?;
        let picture = Picture { title: title.clone(), size, pages: vec![page] };
        write_picture(&mut output, picture, is_pdf)?;
        output.finish(Status::Success)?;
    }
    Ok(())
}

/// Plays the frames with this delay; or, with none, writes them one after another.
fn watch(
    out: &mut Output,
    frames: impl Iterator<Item = AnimationFrame>,
    delay: Option<u64>,
) -> Result<()> {
    match delay.map(std::time::Duration::from_millis) {
        #[cfg(feature = "play")]
        Some(delay) => {
            match quadrille_terminal::play::watch(frames, delay, &*interrupt::end_requests()?) {
                Ok(true) => Ok(()),
                Ok(false) => Err(Error::Interrupted),
                Err(error) => Err(Error::io("cannot use the terminal", error)),
            }
        }
        _ => stream(out, frames.map(|frame| frame.picture + &frame.words)),
    }
}
