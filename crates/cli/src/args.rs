//! The flags that commands share. A command takes a group with `#[command(flatten)]`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use quadrille_api::Workspace;
use quadrille_formats::{Format, Options, parse_symbols};
use quadrille_sudoku::{Engine, Limits, Shape, Symbols};
use quadrille_terminal::advice::JSON_RULES;

use crate::interrupt;

/// Where the puzzles are, and how to read them.
#[derive(Clone, Debug, Args)]
pub(crate) struct InputArgs {
    /// Files of puzzles, in any format, or puzzles themselves [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// A puzzle, given here and not in a file
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Input")]
    pub puzzle: Vec<String>,

    /// The format of the input, by any name that convert --to takes [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = formats(), hide_possible_values = true, help_heading = "Input")]
    pub from: Option<Format>,

    /// The height and width of a box, such as 2x3
    #[arg(long = "box", value_name = "HxW", help_heading = "Input")]
    pub shape: Option<Shape>,

    /// The symbols in order, such as 0-9A-F or "red green blue gold" [default: detected]
    #[arg(long, value_parser = parse_symbols, help_heading = "Input")]
    pub symbols: Option<Symbols>,

    /// Add rules such as diagonal,anti-knight; as-read says that the rules read are all of them
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = rules(), hide_possible_values = true, long_help = RULES_HELP, help_heading = "Input")]
    pub rules: Vec<String>,
}

const RULES_HELP: &str = "\
Add rules to every puzzle, with commas between them: diagonal, falling-diagonal, rising-diagonal, \
windoku, disjoint-groups, anti-knight, anti-king, non-consecutive, negative-ratio, negative-xv, \
global-entropy, global-modular. \
as-read (or classic) says that the rules read are all of them, whatever a title, prose or a drawing \
may add. Cages, lines and dots come with the \
puzzle: see docs/variants.md.";

fn rules() -> impl TypedValueParser<Value = String> {
    let check = |name: String| match Options::default().add_rule(&name) {
        Ok(()) => Ok(name),
        Err(error) => {
            Err(format!("{error}\nCages, lines and dots come with the puzzle, as {JSON_RULES}"))
        }
    };
    clap::builder::StringValueParser::new().try_map(check)
}

/// A parser for the names of formats.
pub(crate) fn formats() -> impl TypedValueParser<Value = Format> {
    let value = |format: &Format| {
        PossibleValue::new(format.name()).aliases(format.aliases()).help(format.about())
    };
    PossibleValuesParser::new(Format::ALL.iter().map(value)).try_map(|name| name.parse::<Format>())
}

/// A parser for the names of engines, techniques and the like, which help and completions list.
pub(crate) fn named<T>(
    all: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + Send + Sync + FromStr<Err: std::error::Error + Send + Sync> + 'static,
{
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(|name| name.parse::<T>())
}

impl InputArgs {
    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        (options.from, options.shape, options.symbols) =
            (self.from, self.shape, self.symbols.clone());
        for name in &self.rules {
            // `play` also takes the names of kinds that it generates, which are no rules.
            let _ = options.add_rule(name);
        }
        options
    }
}

/// Where the results go.
#[derive(Clone, Debug, Default, Args)]
pub(crate) struct OutputArgs {
    /// Write to this file, which is replaced only by a complete result
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
}

/// Whether tags go with a puzzle.
#[derive(Clone, Debug, Args)]
pub(crate) struct TagArgs {
    /// Write each puzzle's ID, name and rating with it; JSON, ipuz and links always have them
    #[arg(long, help_heading = "Output")]
    pub keep_tags: bool,
}

/// How many cores to use.
#[derive(Clone, Debug, Args)]
pub(crate) struct ThreadArgs {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadArgs {
    pub(crate) fn count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.map_or_else(cores, usize::from)
    }
}

/// When to give up on a puzzle.
#[derive(Clone, Debug, Args)]
pub(crate) struct LimitArgs {
    /// Give up on a puzzle after this long [default: never]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,

    /// Give up on a search after this many steps, which are the same on any machine
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
}

impl LimitArgs {
    /// The limits for work that starts now. They include Ctrl-C.
    pub(crate) fn start(&self) -> Limits {
        let limits = Limits::new()
            .with_cancel(interrupt::flag())
            .with_max_steps(self.max_steps.unwrap_or(u64::MAX));
        match self.timeout.and_then(|timeout| Instant::now().checked_add(timeout)) {
            Some(deadline) => limits.with_deadline(deadline),
            None => limits,
        }
    }

    pub(crate) fn is_unlimited(&self) -> bool {
        self.timeout.is_none() && self.max_steps.is_none()
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .filter(|time| !time.is_zero())
        .ok_or("expected a number of seconds above 0, such as 2.5")
}

/// How to search: the engine, the threads and the limits.
#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct SearchArgs {
    /// How to search; auto takes whichever suit the problem
    #[arg(long, default_value = "auto", value_parser = named(Engine::ALL, Engine::name))]
    pub engine: Engine,

    #[command(flatten)]
    pub threads: ThreadArgs,

    #[command(flatten)]
    pub limits: LimitArgs,

    /// Seed the engines' random choices; the verdict does not depend on them
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,

    /// Sum up the verdicts, the steps and the time on standard error
    #[arg(long)]
    pub stats: bool,
}

impl SearchArgs {
    pub(crate) fn workspace(&self) -> Workspace {
        Workspace::new(self.engine, self.seed)
    }
}
