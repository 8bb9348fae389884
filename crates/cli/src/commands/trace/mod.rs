//! `trace`: the dancing-links search, told step by step.

mod narration;
mod watch;

use std::fmt::Write;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use quadrille_sudoku::Limits;
use quadrille_teach::{
    Action, Detail, Event, Labelled, Rule, Settings, Summary, Trace, Tree, Verdict, picture,
};
use serde_json::json;

use self::narration::Narration;
use super::matrix::subject::SubjectArgs;
use super::matrix::{format_of, stream};
use crate::args::{LimitArgs, OutputArgs};
use crate::interrupt;
use crate::output::Output;
use crate::progress::Progress;
use crate::status::{Error, Result, Status};
use crate::terminal::{self, Level, json_text, paint};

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
  quadrille trace puzzle.txt --to dot | dot -Tpdf > tree.pdf")]
pub(crate) struct Args {
    /// Which item to branch on
    #[arg(long, value_name = "RULE", default_value = "item", value_parser = rules())]
    choose: Rule,

    /// How much to tell
    #[arg(long, value_name = "LEVEL", default_value = "covers", value_parser = details())]
    detail: Detail,

    /// Stop at this many solutions
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,

    /// Go on to the last solution
    #[arg(long, conflicts_with = "limit")]
    all: bool,

    /// Count the nodes that each rule needs
    #[arg(long, group = "view", conflicts_with_all = ["choose", "detail"])]
    compare: bool,

    /// Animate the grid
    #[arg(long, group = "view", conflicts_with_all = ["json", "detail"])]
    watch: bool,

    /// How long --watch shows each move
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 300, requires = "watch")]
    delay: u64,

    /// Draw the links as SVG, as they are after N covers and uncovers
    #[arg(long, value_name = "N", group = "view", conflicts_with_all = ["json", "detail"])]
    links: Option<u64>,

    #[command(flatten)]
    limits: LimitArgs,

    /// The format [default: the extension of --output, or text]
    #[arg(long, value_name = "FORMAT", group = "view", help_heading = "Output")]
    to: Option<Format>,

    /// Print one JSON object for each event; with --compare, for each rule
    #[arg(long, conflicts_with = "to", help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    subject: SubjectArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The narration
    Text,
    /// The search tree, for Graphviz
    Dot,
    /// The search tree as a picture
    Svg,
    /// The same as --json
    Json,
}

fn rules() -> impl TypedValueParser<Value = Rule> {
    choices([
        (Rule::First, "first", "The first empty cell, or first item: plain backtracking"),
        (Rule::Cell, "cell", "The cell with the fewest candidates"),
        (Rule::Item, "item", "The item with the fewest options: Knuth's rule"),
    ])
}

fn details() -> impl TypedValueParser<Value = Detail> {
    choices([
        (Detail::Choices, "choices", "Items chosen, and options tried and taken back"),
        (Detail::Covers, "covers", "Also each item covered and uncovered"),
        (Detail::Links, "links", "Also each node unlinked and relinked"),
    ])
}

/// Parses a name into its value, given each value with its name and help.
fn choices<T: Copy + Send + Sync + 'static>(
    all: [(T, &'static str, &'static str); 3],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.map(|(_, name, help)| PossibleValue::new(name).help(help)))
        .try_map(move |given| {
            all.iter().find(|each| each.1 == given).map(|each| each.0).ok_or("unknown")
        })
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let mut output = args.output.open(&args.subject.input.paths())?;
    let (labelled, puzzle) = args.subject.read()?;
    if puzzle.is_none() && (args.watch || args.choose == Rule::Cell) {
        return Err(Error::Usage("--watch and --choose cell need a Sudoku's grid".into()));
    }
    let solutions = if args.all { u64::MAX } else { args.limit };
    let settings = Settings { rule: args.choose, detail: args.detail, solutions };
    let limits = |steps| match args.limits.is_unlimited() {
        true => args.limits.start().with_max_steps(steps),
        false => args.limits.start(),
    };
    let format = args.json.then_some(Format::Json).or(args.to).or(format_of(&args.output));
    let format = format.unwrap_or(Format::Text);

    if let Some(covers) = args.links {
        output.write(links(&labelled, settings, limits(STEPS_TOLD), covers)?)?;
        return output.finish(Status::Success);
    } else if args.compare {
        let json = format == Format::Json;
        let status = compare(&mut output, &labelled, settings, || limits(STEPS_COMPARED), json)?;
        return output.finish(status);
    }

    // An animation can be watched for as long as one likes.
    let steps = if args.watch && output.screen.is_terminal { u64::MAX } else { STEPS_TOLD };
    let mut end = None;
    let events = Trace::new(&labelled, settings, limits(steps)).inspect(|event| {
        if let Action::End(summary) = event.action {
            end = Some(summary);
        }
    });
    match (puzzle.filter(|_| args.watch), format) {
        (Some(puzzle), _) => {
            watch::play(&mut output, &puzzle, &labelled, events, Duration::from_millis(args.delay))
        }
        (_, Format::Text) => {
            let mut narration = Narration::new(&labelled, settings, output.screen.color);
            stream(&mut output, events.map(|event| narration.tell(&event)))
        }
        (_, Format::Json) => {
            stream(&mut output, events.map(|event| json_text(&json!(event)) + "\n"))
        }
        (_, Format::Dot | Format::Svg) => {
            let mut tree = Tree::new(&labelled);
            events.for_each(|event| tree.add(&event));
            output.write(if format == Format::Dot { tree.dot() } else { picture::tree(&tree) })
        }
    }?;
    interrupt::check()?;
    if end.is_some_and(|end| end.stopped) && args.limits.is_unlimited() {
        let note = format!("a trace stops after {STEPS_TOLD} steps; --max-steps N goes further");
        terminal::tell(&Level::Note.line(note));
    }
    output.finish(end.map_or(Status::Undecided, status))
}

fn status(summary: Summary) -> Status {
    match summary.verdict {
        _ if summary.stopped => Status::Undecided,
        Verdict::Multiple => Status::Multiple,
        Verdict::Unsolvable => Status::Unsolvable,
        _ => Status::Success,
    }
}

/// The picture of the links just before the cover or uncover that follows so many `covers`.
fn links(labelled: &Labelled, settings: Settings, limits: Limits, covers: u64) -> Result<String> {
    let mut seen = 0;
    let events = Trace::new(labelled, Settings { detail: Detail::Links, ..settings }, limits);
    let events = events.take_while(|event: &Event| {
        seen += u64::from(matches!(event.action, Action::Cover { .. } | Action::Uncover { .. }));
        seen <= covers
    });
    let picture = picture::links(labelled, events);
    interrupt::check()?;
    if seen < covers {
        return Err(Error::Usage(format!("the trace ends after {seen} covers and uncovers")));
    }
    Ok(picture)
}

/// Runs the search under each rule, and tabulates the nodes. Any rule that finishes has the verdict.
fn compare(
    output: &mut Output,
    labelled: &Labelled,
    settings: Settings,
    limits: impl Fn() -> Limits,
    json: bool,
) -> Result<Status> {
    let progress = Progress::start("Comparing");
    let measure = |&rule: &Rule| Settings { rule, ..settings }.measure(labelled, &limits());
    let summaries: Vec<_> = Rule::all(labelled).iter().map(measure).collect();
    drop(progress);
    interrupt::check()?;

    let row = |rule: &str, takes: &str, nodes: &str, verdict: &str| {
        format!("{rule:<10}{takes:<36}{nodes:>14}  {verdict}")
    };
    let mut out = String::new();
    if !json {
        let heading = row("--choose", "branches on", "nodes", "verdict");
        let _ = writeln!(out, "{}", paint(heading, terminal::CLUE, output.screen.color));
    }
    for summary @ &Summary { rule, nodes, verdict, stopped, .. } in &summaries {
        let nodes = if stopped { format!("over {}", nodes - 1) } else { nodes.to_string() };
        let line = row(rule.name(), rule.description(labelled), &nodes, verdict.name());
        let _ = writeln!(out, "{}", if json { json_text(&json!(summary)) } else { line });
    }
    output.write(out)?;
    Ok(summaries.into_iter().map(status).min().unwrap_or(Status::Undecided))
}
