//! `generate`: new puzzles.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use quadrille::formats::{Format, parse_symbols};
use quadrille_logic::{GenerateError, Generator, Level, Recipe, Symmetry, Technique, UnknownName};
use quadrille_sudoku::{Grid, Puzzle, Shape, Stop, Symbols};

use super::grade::Grader;
use crate::args::{LimitArgs, OutputArgs, ThreadArgs};
use crate::pipeline::Pipeline;
use crate::report::Report;
use crate::status::{Error, Result, Status};
use crate::terminal;

/// Make puzzles that have exactly one solution
///
/// By default a puzzle has half-turn symmetry, can be solved with singles, and has lost every pair
/// of clues that it can. Every puzzle is at least 40% blank. The same flags and seed give the same
/// puzzles on any machine.
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("timeout", |arg| arg.default_value("60").help("Give up on a puzzle after this long")),
    after_help = "\
Examples:
  quadrille generate
  quadrille generate --size 16 --symbols 0-9A-F --difficulty hard
  quadrille generate --count 1000 --minimal --to line -o minimal.sdm
  quadrille generate --require x-wing --seed 7"
)]
pub(crate) struct Args {
    /// The number of rows, from 4 to 36 [default: 9, or as --box or --symbols implies]
    #[arg(long, value_name = "N", value_parser = parse_size)]
    size: Option<Shape>,

    /// The height and width of a box, such as 2x3 [default: the squarest]
    #[arg(long = "box", value_name = "HxW")]
    shape: Option<Shape>,

    /// The symbols in order, such as 0-9A-F or "red green blue gold" [default: numbers from 1]
    #[arg(long, value_parser = parse_symbols)]
    symbols: Option<Symbols>,

    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,

    /// The level that grade must give
    #[arg(long, visible_alias = "level", value_name = "LEVEL", value_parser = named(Level::ALL, Level::name))]
    difficulty: Option<Level>,

    /// The symmetry of the clues [default: half-turn, or none with --minimal]
    #[arg(long, value_parser = named(Symmetry::ALL, Symmetry::name))]
    symmetry: Option<Symmetry>,

    /// Leave no clue that could be removed
    #[arg(long)]
    minimal: bool,

    /// A technique that the easiest path must use
    #[arg(long, value_name = "TECHNIQUE", value_parser = named(Technique::ALL, Technique::name))]
    require: Option<Technique>,

    /// Fixes the puzzles [default: a new one, reported on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Sum up the puzzles and the time on standard error
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    limits: LimitArgs,

    /// The format to write, by any name that convert --to takes
    #[arg(
        long,
        value_name = "FORMAT",
        default_value = "sized",
        hide_possible_values = true,
        help_heading = "Output"
    )]
    to: Format,

    /// Print one JSON object for each puzzle, with its solution, seed and grade
    #[arg(long, conflicts_with = "to", help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,
}

/// A parser for the names of techniques, levels or symmetries, which help and completions list.
pub(super) fn named<T>(
    all: &[T],
    id: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + Send + Sync + FromStr<Err = UnknownName> + 'static,
{
    PossibleValuesParser::new(all.iter().copied().map(id)).try_map(|name| name.parse())
}

fn parse_size(text: &str) -> std::result::Result<Shape, String> {
    let size = text.parse().map_err(|_| "expected a number from 4 to 36, such as 16")?;
    Shape::for_size(size).map_err(|error| error.to_string())
}

impl Args {
    fn shape(&self) -> Result<Shape> {
        let of_symbols =
            self.symbols.as_ref().and_then(|symbols| Shape::for_size(symbols.size()).ok());
        let given = [("--box", self.shape), ("--size", self.size), ("--symbols", of_symbols)];
        let mut given = given.into_iter().filter_map(|(flag, shape)| Some((flag, shape?)));
        let Some((flag, shape)) = given.next() else { return Ok(Shape::NINE) };
        match given.find(|(_, other)| other.size() != shape.size()) {
            None => Ok(shape),
            Some((other_flag, other)) => Err(Error::Usage(format!(
                "{flag} gives a grid of size {}, but {other_flag} one of size {}",
                shape.size(),
                other.size()
            ))),
        }
    }

    /// Numbers, unless the format has one character for each cell and they do not fit.
    fn symbols(&self, size: usize) -> Symbols {
        let packed = matches!(self.to, Format::Line | Format::Sdk | Format::Ss);
        let characters = ('0'..='9').chain('A'..='Z').skip(usize::from(size < Shape::MAX_SIZE));
        let characters = Symbols::new(characters.take(size).map(String::from)).ok();
        let default = characters.filter(|_| packed).unwrap_or_else(|| Symbols::numbers(size));
        self.symbols.clone().unwrap_or(default)
    }

    fn recipe(&self, shape: Shape) -> Recipe {
        let recipe = if self.minimal { Recipe::new(shape).minimal() } else { Recipe::new(shape) };
        let recipe = self.difficulty.into_iter().fold(recipe, Recipe::with_level);
        let recipe = self.symmetry.into_iter().fold(recipe, Recipe::with_symmetry);
        self.require.into_iter().fold(recipe, Recipe::require)
    }
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let shape = args.shape()?;
    let recipe = args.recipe(shape);
    Generator::new(recipe).map_err(|error| Error::Usage(error.to_string()))?;
    let output = args.output.open(&[])?;
    let seed = args.seed.unwrap_or_else(|| {
        // Short enough to type, and exact as a JSON number.
        let seed = RandomState::new().hash_one(()) >> 24;
        terminal::tell(&terminal::Level::Note.line(format_args!("using --seed {seed}")));
        seed
    });
    // Only at 4×4 are there so few puzzles that they repeat. One worker remembers them all.
    let repeats = shape.size() == 4;
    let threads = if repeats {
        1
    } else {
        args.threads.count().min(args.count.try_into().unwrap_or(usize::MAX))
    };

    let (failed, mut begun) = (AtomicBool::new(false), 0);
    let next = |most: usize| {
        let start = begun;
        begun += (args.count - start).min(most as u64);
        (start < begun && !failed.load(Ordering::Relaxed)).then_some(start..begun)
    };
    let start = || Worker {
        args,
        seed,
        symbols: args.symbols(shape.size()),
        generator: Generator::new(recipe).expect("the recipe has been checked"),
        grader: Grader::default(),
        seen: repeats.then(HashSet::new),
        skipped: 0,
    };
    let pipeline = Pipeline { output, threads, doing: "Generating", stats: args.stats };
    let status = pipeline.each_batch(next, start, |worker, batch, report| {
        let mut made = batch.clone().zip(worker.make(batch));
        if let Err(why) = made.try_for_each(|(index, clues)| worker.write(index, clues, report)) {
            // Fewer puzzles than were asked for must not replace a file.
            report.raise(Status::Failure);
            failed.store(true, Ordering::Relaxed);
            why.iter().for_each(|why| report.messages += &terminal::Level::Error.line(why));
        }
    })?;
    Ok(if status == Status::Failure { Status::Undecided } else { status })
}

/// So many repeats in a row mean that next to no new puzzles are left.
const MAX_REPEATS: usize = 10_000;

struct Worker<'a> {
    args: &'a Args,
    seed: u64,
    symbols: Symbols,
    generator: Generator,
    grader: Grader,
    /// The puzzles so far, where they might repeat, and how many repeats have been passed over.
    seen: Option<HashSet<Grid>>,
    skipped: u64,
}

impl Worker<'_> {
    /// Writes one puzzle. An error holds its message, unless that has been reported.
    fn write(
        &mut self,
        index: u64,
        clues: Made,
        report: &mut Report,
    ) -> std::result::Result<(), Option<String>> {
        let failure = |why| Some(format!("puzzle {} was not made: {why}", index + 1));
        let puzzle = Puzzle::new(clues.map_err(failure)?);
        let puzzle =
            puzzle.with_symbols(self.symbols.clone()).map_err(|error| error.to_string())?;
        if self.args.json || self.args.to == Format::Json {
            let (limits, length) = (self.args.limits.start(), report.text.len());
            let graded =
                self.grader.write_record(report, index + 1, &puzzle, &limits, Some(self.seed));
            if let Err(error) = graded {
                report.text.truncate(length);
                return Err(Some(format!("puzzle {} was not graded: {error}", index + 1)));
            }
        } else {
            let style = report.style(&puzzle, self.args.to, None).ok_or(None)?;
            report.begin(index + 1, style);
            style.push_puzzle(&mut report.text, &puzzle);
        }
        report.tally("made", 1);
        Ok(())
    }

    /// The puzzles of a batch, up to the first that cannot be made.
    fn make(&mut self, batch: Range<u64>) -> Vec<Made> {
        let (generator, limits) = (&mut self.generator, || self.args.limits.start());
        let Some(seen) = &mut self.seen else {
            let made = generator.generate_many(self.seed, batch, limits);
            return through_first_failure(made.map(|made| Ok(made.map_err(advise)?.clues)));
        };
        through_first_failure(batch.map(|index| {
            let limits = limits();
            for _ in 0..MAX_REPEATS {
                let made = generator.generate(self.seed, index + self.skipped, &limits);
                let clues = made.map_err(advise)?.clues;
                if seen.insert(clues.clone()) {
                    return Ok(clues);
                }
                self.skipped += 1;
            }
            Err(format!("only {index} different puzzles of this kind were found"))
        }))
    }
}

/// A puzzle, or why there is none.
type Made = std::result::Result<Grid, String>;

fn through_first_failure(mut puzzles: impl Iterator<Item = Made>) -> Vec<Made> {
    let mut kept = Vec::new();
    while kept.last().is_none_or(Made::is_ok)
        && let Some(made) = puzzles.next()
    {
        kept.push(made);
    }
    kept
}

fn advise(error: GenerateError) -> String {
    match error {
        GenerateError::Stopped(Stop::Deadline) => {
            format!("{error}; allow more with --timeout, or ask for a smaller or less rare puzzle")
        }
        _ => error.to_string(),
    }
}
