//! `play`: a game in the terminal.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use quadrille_api::{PuzzleSpec, Variety};
use quadrille_formats::Options;
use quadrille_logic::Level;
use quadrille_sudoku::Shape;
use quadrille_terminal::play::{self, Collection, Ending, PlaySettings, SaveFile, Source, Start};

use crate::args::{InputArgs, named};
use crate::input::sound;
use crate::interrupt;
use crate::status::{Error, Result, Status};

/// Play a puzzle in the terminal
///
/// With no file and no flags, it goes on with your last game, or starts a 9×9 if that is finished.
/// The game is saved after every move. Press ? for the keys.
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("files", |arg| arg.help("A file with a puzzle or a collection, in any format, or the puzzle itself")),
    mut_arg("rules", |arg| arg.value_parser(|name: &str| name.parse::<Variety>().map(|_| name.to_owned())).long_help(None).help("Rules to add to the puzzle; for a new one, also jigsaw and killer")),
    after_help = "\
Examples:
  quadrille play
  quadrille play puzzle.txt
  quadrille play collection.sdm --number 12
  quadrille play --size 16 --difficulty hard
  quadrille play --rules killer
  quadrille play --server http://localhost:8036"
)]
pub(crate) struct Args {
    /// Start afresh, even if the saved game is unfinished
    #[arg(long)]
    new: bool,
    /// Open the saved game, and fail if there is none
    #[arg(long, conflicts_with_all = ["new", "files", "puzzle", "shape", "rules", "spec"])]
    resume: bool,
    /// Which puzzle of a collection to play [default: the one that you have reached]
    #[arg(long, value_name = "N", requires = "files")]
    number: Option<usize>,
    #[command(flatten)]
    spec: SpecArgs,
    /// Where the game is saved [default: quadrille/game.json in your data folder]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Debug, clap::Args)]
#[group(id = "spec", conflicts_with_all = ["files", "puzzle"])]
struct SpecArgs {
    /// The number of rows of a new puzzle, from 4 to 36 [default: 9]
    #[arg(long, value_name = "N", conflicts_with = "shape")]
    size: Option<usize>,
    /// The level of a new puzzle
    #[arg(long, value_name = "LEVEL", value_parser = named(Level::ALL, Level::name))]
    difficulty: Option<Level>,
    /// Fixes the new puzzle, as it does for generate
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Get new puzzles from this quadrille server
    #[arg(long, value_name = "URL")]
    server: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let file = args.save.clone().map(SaveFile::at).or_else(SaveFile::usual);
    let file =
        file.ok_or(Error::Usage("you have no data folder; name a file with --save".into()))?;
    if args.save.is_some() {
        // The usual file is ours, even if it is damaged. Any other may be someone's work.
        let action = format!("cannot use {} (--save names another file)", file.path().display());
        file.load().map_err(|error| Error::io(action, error))?;
    }
    let lock = io::stdout().is_terminal().then(|| file.lock()).transpose();
    let action = || format!("cannot open {} (--save names another file)", file.path().display());
    let _lock = lock.map_err(|error| Error::io(action(), error))?;
    let has_input = !args.input.files.is_empty() || !args.input.puzzle.is_empty();
    let entries = if has_input { args.input.open().all()? } else { Vec::new() };
    let collection = Collection { entries };
    let start = if has_input { pick(args, &collection, &file) } else { start(args, &file) }?;
    if !io::stdout().is_terminal() {
        return Err(Error::Usage("play needs a terminal; solve and hint work without one".into()));
    }
    let color = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    let source = Source { server: args.spec.server.clone(), symbols: args.input.symbols.clone() };
    let ending = play::run(
        start,
        &PlaySettings { file, source, collection, color },
        &*interrupt::end_requests()?,
    )
    .map_err(|error| Error::io("cannot play", error))?;
    let words = match ending {
        Ending::Interrupted => return Ok(Status::Interrupted),
        Ending::Complete => "Solved.",
        Ending::Unfinished if args.save.is_some() => "Saved. The same --save goes on with it.",
        Ending::Unfinished => "Saved. Run quadrille play to go on.",
    };
    let _ = writeln!(io::stdout(), "{words}");
    Ok(Status::Success)
}

/// The names in `--rules` that ask for cages, regions, lines or dots to be made at random.
fn made_kinds(args: &Args) -> impl Iterator<Item = &str> {
    let names = args.input.rules.iter().map(|name| name.trim());
    names.filter(|name| Options::default().add_rule(name).is_err())
}

fn pick(args: &Args, collection: &Collection, file: &SaveFile) -> Result<Start> {
    if let Some(name) = made_kinds(args).next() {
        let advice = "is for a new puzzle; a file must hold such rules itself";
        return Err(Error::Usage(format!("--rules {name} {advice}")));
    }
    let saved = if args.new { None } else { file.load().ok().flatten() };
    let number = args.number.unwrap_or_else(|| collection.usual_number(saved.as_ref()));
    if let Some((file, entry)) = collection.entries.get(number.wrapping_sub(1)) {
        sound(file, entry)?;
    }
    collection.start(number, saved).map_err(|error| Error::Usage(error.to_string()))
}

fn start(args: &Args, file: &SaveFile) -> Result<Start> {
    if let Some(name) = made_kinds(args).find(|name| !["jigsaw", "killer"].contains(name)) {
        let advice = "puzzles; play them on the page of quadrille serve";
        return Err(Error::Usage(format!("a terminal cannot show {name} {advice}")));
    }
    let (input, wanted) = (&args.input, &args.spec);
    let variety: Variety = input.rules.join(",").parse().unwrap_or_default();
    let shape = match (wanted.size, &input.symbols) {
        _ if input.shape.is_some() => Ok(input.shape),
        (Some(size), _) => variety.shape(size).map(Some),
        (None, symbols) => symbols.as_ref().map(|each| variety.shape(each.size())).transpose(),
    };
    let shape = shape.map_err(|error| Error::Usage(error.to_string()))?;
    if let Some((shape, symbols)) = shape.zip(input.symbols.as_ref())
        && shape.size() != symbols.size()
    {
        return Err(Error::Usage(format!("this size takes {} symbols", shape.size())));
    }
    let is_specified =
        wanted.difficulty.is_some() || wanted.seed.is_some() || wanted.server.is_some();
    if !args.new && !is_specified && input.rules.is_empty() && shape.is_none() {
        let action = format!("cannot resume {} (--new starts afresh)", file.path().display());
        match file.load().map_err(|error| Error::io(&action, error))? {
            Some(game) if args.resume || !game.is_complete() => return Ok(Start::Resume(game)),
            None if args.resume => {
                return Err(Error::io(action, io::Error::other("no game is saved there")));
            }
            _ => {}
        }
    }
    let spec = PuzzleSpec::new(shape.unwrap_or(Shape::NINE), wanted.difficulty, variety);
    Ok(Start::Generate(PuzzleSpec { seed: wanted.seed.unwrap_or(spec.seed), ..spec }))
}
