//! `generate`: new puzzles.

mod given;

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use quadrille_api::{Generate, NotMade, Variety, Workspace, read_pattern};
use quadrille_formats::{Entry, Format, Options, Style, parse_symbols};
use quadrille_logic::{GenerateError, Level, Recipe, Symmetry, Technique};
use quadrille_sudoku::{Grid, Puzzle, Shape, Stop, Symbols};
use quadrille_terminal::{Job, Placed, Report};

use self::given::Rules;
use crate::args::{LimitArgs, OutputArgs, ThreadArgs, formats, named};
use crate::status::{Error, Result, Status};
use crate::terminal;

/// Make puzzles that have exactly one solution
///
/// By default a puzzle has half-turn symmetry, can be solved with singles, and has lost every pair
/// of clues that it can. The same flags and seed give the same puzzles on any machine.
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("timeout", |arg| arg.default_value("60").help("Give up on a puzzle after this long")),
    after_help = "\
Examples:
  quadrille generate
  quadrille generate --size 16 --symbols 0-9A-F --difficulty hard
  quadrille generate --count 1000 --minimal --to line -o minimal.sdm
  quadrille generate --rules killer | quadrille print -o killer.pdf
  quadrille generate --rules my-lines.json --difficulty hard
  quadrille generate --require x-wing --seed 7
  quadrille generate --clues 20
  quadrille generate --difficulty easy,medium,hard --count 20 -o book.txt"
)]
pub(crate) struct Args {
    /// The number of rows, from 4 to 36 [default: 9, or as --box or --symbols implies]
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    /// The height and width of a box, such as 2x3 [default: the squarest]
    #[arg(long = "box", value_name = "HxW")]
    shape: Option<Shape>,

    /// The symbols in order, such as 0-9A-F or "red green blue gold" [default: numbers from 1]
    #[arg(long, value_parser = parse_symbols)]
    symbols: Option<Symbols>,

    /// Make a variant: any of jigsaw, killer, thermometer, kropki, arrow, odd-even, diagonal and
    /// the other names that solve --rules takes, with commas between them. Or add clues to the
    /// rules in a file
    #[arg(long, value_name = "NAMES|FILE", value_parser = Rules::parse)]
    rules: Vec<Rules>,

    /// How many puzzles to make, of each level
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,

    /// The level that grade must give; or several, with commas between them, for a book
    #[arg(long, visible_alias = "level", value_name = "LEVEL", value_delimiter = ',', value_parser = named(Level::ALL, Level::name))]
    difficulty: Vec<Level>,

    /// Let no two puzzles share a solution, even in disguise; several levels imply this
    #[arg(long)]
    distinct: bool,

    /// The symmetry of the clues [default: half-turn, or none with --minimal or --clues]
    #[arg(long, value_parser = named(Symmetry::ALL, Symmetry::name))]
    symmetry: Option<Symmetry>,

    /// Leave no clue that could be removed
    #[arg(long)]
    minimal: bool,

    /// Give exactly so many clues, or any number in a range such as 30-35
    #[arg(long, value_name = "N|RANGE", value_parser = parse_range)]
    clues: Option<RangeInclusive<usize>>,

    /// Put the clues where this puzzle has its own, and keep its rules; or where this drawing of x and . has an x
    #[arg(long, value_name = "FILE", conflicts_with_all = ["clues", "symmetry"])]
    pattern: Option<PathBuf>,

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

    /// The format to write, by any name that convert --to takes [default: the extension of
    /// --output, or sized]
    #[arg(
        long,
        value_name = "FORMAT",
        value_parser = formats(),
        hide_possible_values = true,
        help_heading = "Output"
    )]
    to: Option<Format>,

    /// Print one JSON object for each puzzle, with its solution, seed and grade
    #[arg(long, conflicts_with = "to", help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,
}

/// Reads `30` or `30-35`.
fn parse_range(text: &str) -> std::result::Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a number, or a range such as 30-35"),
    }
}

impl Args {
    fn variety(&self) -> Variety {
        self.rules.iter().fold(Variety::default(), |all, rules| all.and(rules.variety))
    }

    fn shape(&self, of_rules: Option<Shape>, of_pattern: Option<Shape>) -> Result<Shape> {
        let usual = |size: Option<usize>| {
            size.map(|size| self.variety().shape(size))
                .transpose()
                .map_err(|error| Error::Usage(error.to_string()))
        };
        let of_symbols = usual(self.symbols.as_ref().map(Symbols::size))?;
        let given = [
            ("--box", self.shape),
            ("--rules", of_rules),
            ("--pattern", of_pattern),
            ("--size", usual(self.size)?),
            ("--symbols", of_symbols),
        ];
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
        let packed = matches!(self.to, Some(Format::Line | Format::Sdk | Format::Ss));
        let characters = ('0'..='9').chain('A'..='Z').skip(usize::from(size < Shape::MAX_SIZE));
        let characters = Symbols::new(characters.take(size).map(String::from)).ok();
        let default = characters.filter(|_| packed).unwrap_or_else(|| Symbols::numbers(size));
        self.symbols.clone().unwrap_or(default)
    }

    /// How to read a file of rules, or a pattern.
    fn options(&self) -> Options {
        let mut options = Options::default();
        options.shape = self.shape.or(self.size.and_then(|size| self.variety().shape(size).ok()));
        options.as_read = self.rules.iter().any(|rules| rules.as_read);
        options
    }

    fn pattern(&self) -> Result<Option<Puzzle>> {
        let Some(path) = &self.pattern else { return Ok(None) };
        let name = path.display().to_string();
        let text =
            std::fs::read(path).map_err(|error| Error::io(format!("cannot read {name}"), error))?;
        read_pattern(&text, &self.options()).map(Some).map_err(|fault| {
            terminal::tell(&terminal::describe(&name, &fault, None));
            Error::Reported(Status::BadInput)
        })
    }

    /// A series of puzzles for each level.
    fn requests(&self, setters: Option<&Puzzle>, seed: u64) -> Result<Vec<Generate>> {
        let pattern = self.pattern()?;
        let shape = self.shape(setters.map(Puzzle::shape), pattern.as_ref().map(Puzzle::shape))?;
        let mut recipe = Recipe::new(shape);
        if self.minimal {
            recipe = recipe.minimal();
        }
        if let [level] = self.difficulty[..] {
            recipe = recipe.with_level(level);
        }
        if let Some(symmetry) = self.symmetry {
            recipe = recipe.with_symmetry(symmetry);
        }
        if let Some(counts) = &self.clues {
            recipe = recipe.with_clues_in(counts.clone());
        }
        if let Some(technique) = self.require {
            recipe = recipe.require(technique);
        }
        let mut given = setters.cloned();
        if let Some(pattern) = pattern {
            recipe = recipe.with_pattern(pattern.clues());
            let start = given.unwrap_or_else(|| Puzzle::new(Grid::empty(shape)));
            let mut rules = start.rules().to_vec();
            rules.extend(pattern.rules().iter().filter(|it| !start.rules().contains(it)).cloned());
            given = Some(start.with_rules(rules).map_err(|error| Error::Usage(error.to_string()))?);
        }
        let symbols = match setters {
            Some(puzzle) if self.symbols.is_none() => puzzle.symbols().clone(),
            _ => self.symbols(shape.size()),
        };
        let request = Generate { recipe, variety: self.variety(), given, symbols, seed };
        let requests = match self.difficulty[..] {
            [] | [_] => vec![request],
            _ => self.difficulty.iter().map(|&level| request.chapter(level)).collect(),
        };
        let checked = requests.iter().try_for_each(|request| request.maker().map(drop));
        checked.map(|()| requests).map_err(|error| Error::Usage(error.to_string()))
    }
}

pub(crate) fn run(args: &mut Args) -> Result<Status> {
    args.to = args.output.puzzle_format(args.to, args.json)?;
    // A new seed is short enough to type, and exact as a JSON number.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 24);
    let files: Vec<PathBuf> = args.rules.iter().flat_map(|rules| rules.files.clone()).collect();
    let setters = given::read(&files, args.options())?;
    let requests = args.requests(setters.as_ref().and_then(|it| it.puzzle.as_ref().ok()), seed)?;
    let output = args.output.open(&[&files, args.pattern.as_slice()].concat())?;
    if args.seed.is_none() {
        terminal::tell(&terminal::Severity::Note.line(format_args!("using --seed {seed}")));
    }
    let is_distinct = args.distinct || requests.len() > 1;
    let is_shared = requests[0].can_be_shared() && !is_distinct;
    let mut pipeline = args.threads.pipeline(output, "Generating");
    pipeline.threads =
        (pipeline.threads as u64).min(if is_shared { args.count } else { 1 }) as usize;
    pipeline.stats = args.stats;

    let (failed, mut begun) = (AtomicBool::new(false), 0);
    let next = |most: usize| {
        let first = begun + 1;
        let request = requests.get((begun / args.count) as usize)?;
        let start = begun % args.count;
        let length = (args.count - start).min(most as u64);
        begun += length;
        (!failed.load(Ordering::Relaxed)).then_some((first, request, start..start + length))
    };
    let checked = "the recipe has been checked";
    let start =
        || (requests[0].maker().expect(checked).distinct(is_distinct), Workspace::default());
    pipeline.each_batch(next, start, |(maker, workspace), (first, request, batch), report| {
        maker.turn_to(request).expect(checked);
        let series = Series { args, request, setters: setters.as_ref() };
        let mut made = (first..).zip(maker.make(batch, || args.limits.start()));
        if !made.all(|(index, puzzle)| series.write(index, puzzle, workspace, report)) {
            report.raise(Status::Undecided);
            report.totals.is_partial = true;
            failed.store(true, Ordering::Relaxed);
        }
    })
}

/// What the puzzles of one level have in common.
struct Series<'a> {
    args: &'a Args,
    request: &'a Generate,
    /// The setter's file, whose title and author go with each puzzle.
    setters: Option<&'a Entry>,
}

impl Series<'_> {
    /// Writes one puzzle, or says why it cannot.
    fn write(
        &self,
        index: u64,
        puzzle: std::result::Result<Puzzle, NotMade>,
        workspace: &mut Workspace,
        report: &mut Report,
    ) -> bool {
        let mut fail = |why: String| {
            let message = format!("puzzle {index} was not {why}");
            report.messages += &terminal::Severity::Error.line(message);
            false
        };
        let puzzle = match puzzle {
            Ok(puzzle) => puzzle,
            Err(error @ NotMade::Generator(GenerateError::Stopped(Stop::Deadline))) => {
                let advice = "allow more with --timeout, or ask for a smaller or less rare puzzle";
                return fail(format!("made: {error}; {advice}"));
            }
            Err(error) => return fail(format!("made: {error}")),
        };
        let usual = || Style::from(Format::Sized).suited_to(&puzzle).format;
        let format = self.args.to.unwrap_or_else(usual);
        let is_written = if self.args.to == Some(Format::Json) {
            let mut record = self.request.record(&puzzle, workspace, &self.args.limits.start());
            if let Some(entry) = self.setters {
                record.describe(entry);
            }
            if let Some(reason) = &record.reason {
                return fail(format!("graded: {reason}"));
            }
            report.line(terminal::json_text(&Placed::at(index, record)));
            true
        } else if let Some(entry) = self.setters.cloned() {
            let job = Job { index, file: "", alone: true, among_files: false, entry };
            report.rewrite(&job, &puzzle, Some(format), format.into(), false)
        } else {
            report.write(&puzzle, format, index, None)
        };
        if is_written {
            report.tally("made", 1);
        }
        is_written
    }
}
