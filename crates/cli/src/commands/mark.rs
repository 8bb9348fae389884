//! `mark`: judges what students' solvers wrote.

mod class;
mod files;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use quadrille_api::{Key, Mark, Outcome, PuzzleNames, Workspace};
use quadrille_formats::Entry;
use quadrille_sudoku::words::counted;
use quadrille_terminal::marks::Marksheet;
use quadrille_terminal::reference;

use self::class::{Student, is_readme, mark_file};
use self::files::HandedIn;
use crate::args::{InputArgs, LimitArgs, OutputArgs};
use crate::input::Inputs;
use crate::interrupt;
use crate::progress::Progress;
use crate::status::{Error, Result, Status};
use crate::terminal::{self, Severity, advice};

/// Judge what students' solvers wrote, for one puzzle or for a folder of them
///
/// An output is right if it has the true verdict, and any solutions that it shows are valid. In a
/// student's folder or zip, the output for p1.txt is the file that is named after it, such as
/// p1.out, solved_p1.txt or output/p1.txt.
#[derive(Debug, clap::Args)]
#[command(
    override_usage = "quadrille mark [OPTIONS] <PUZZLE> <OUTPUT>...\n       quadrille mark [OPTIONS] <PUZZLE> --reference <FOLDER>",
    mut_arg("files", |arg| arg.required(true).help("A file or folder of puzzles; then a file or folder of output for each student")),
    mut_arg("puzzle", |arg| arg.hide(true)),
    after_help = "\
Examples:
  quadrille mark puzzle.txt outputs/*.txt
  quadrille mark puzzles class --strict -o marks.csv
  quadrille mark puzzles --reference answers"
)]
pub(crate) struct Args {
    /// Count as wrong a right output that is not in the prescribed form: the solution alone, or
    /// the puzzle, its verdict and each solution
    #[arg(long)]
    strict: bool,
    /// Mark nothing, but write the prescribed output for each puzzle into this folder
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["strict", "to", "json", "output"], help_heading = "Output")]
    reference: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    /// The format [default: the extension of --output, or text]
    #[arg(long, value_name = "FORMAT", help_heading = "Output")]
    to: Option<Format>,
    /// Print one JSON object for each mark
    #[arg(long, conflicts_with = "to", help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let ([set, students @ ..], []) = (&args.input.files[..], &args.input.puzzle[..]) else {
        return Err(Error::Usage("give the puzzle, or its file, as the first argument".into()));
    };
    let mut paths = vec![set.clone()];
    if set.is_dir() {
        let action = format!("cannot read {}", set.display());
        paths = files::within(set).map_err(|error| Error::io(action, error))?;
        paths.retain(|path| path.is_file());
    }
    match (&args.reference, students) {
        (None, []) => {
            Err(Error::Usage("after the puzzle, give the outputs or their folders".into()))
        }
        (None, _) => mark(args, set, paths, students),
        (Some(folder), []) => write_references(args, set, paths, folder),
        (Some(_), _) => Err(Error::Usage("--reference takes the puzzles, and no outputs".into())),
    }
}

fn mark(args: &Args, set: &Path, paths: Vec<PathBuf>, students: &[PathBuf]) -> Result<Status> {
    let format = args.output.listed_format(args.json.then_some(Format::Json).or(args.to))?;
    let names = PuzzleNames::new(&paths);
    let students = class::students(students, &names, set.is_dir());
    // Whatever is in a student's folder is theirs, whether or not it is marked.
    let theirs = || students.iter().flat_map(Student::files);
    let inputs: Vec<_> = paths.iter().chain(theirs().map(|file| &file.path)).cloned().collect();
    let mut output = args.output.open(&inputs)?;
    let progress = Progress::start("Marking");
    let named = theirs().filter_map(|file| names.find(&file.name));
    let answered: Vec<usize> = named.flat_map(|(_, places)| places).collect();
    let keys = keys(args, set, &paths, |at| answered.contains(&at))?;
    // `-o class/*.txt`, with the sheet's name left out, makes the first student's file the output.
    // An earlier sheet in JSON would pass for an answer, since it gives the true verdicts.
    if let Some(path) = args.output.output.as_ref().filter(|path| path.is_file())
        && format != Some(Format::Json)
        && keys.iter().any(|(_, key)| mark_file(key, &HandedIn::loose(path)).correct == Some(true))
    {
        let path = path.display();
        return Err(Error::Usage(format!(
            "{path} holds a student's answer; write to another file"
        )));
    }
    let names = PuzzleNames::new(&keys.iter().map(|(path, _)| path).collect::<Vec<_>>());
    let mut rows = Vec::new();
    for student in &students {
        interrupt::check()?;
        let mut row = student.mark(&keys, &names);
        if args.strict {
            row.marks = row.marks.into_iter().map(Mark::strict).collect();
        }
        rows.push(row);
    }
    let sheet = Marksheet::new(&keys, rows);
    drop(progress);
    output.write(match format {
        Some(Format::Csv) => sheet.csv(),
        Some(Format::Json) => sheet.json(),
        _ => sheet.text(output.screen.color),
    })?;
    output.finish(sheet.status())
}

/// Writes `p1.out` for `p1.txt`, and so on.
fn write_references(args: &Args, set: &Path, paths: Vec<PathBuf>, folder: &Path) -> Result<Status> {
    if same_file::is_same_file(set, folder).unwrap_or(false) {
        return Err(Error::Usage(
            "among the puzzles, outputs would pass for puzzles; give another folder".into(),
        ));
    }
    let progress = Progress::start("Solving");
    let keys = keys(args, set, &paths, |at| !files::has_extension(&paths[at], &["md", "pdf"]))?;
    drop(progress);
    let action = format!("cannot write {}", folder.display());
    fs::create_dir_all(folder).map_err(|error| Error::io(action, error))?;
    let (mut status, mut written) = (Status::Success, 0);
    for (path, key) in &keys {
        let tell =
            |note| terminal::tell(&Severity::Note.line(format_args!("{}: {note}", path.display())));
        let is_undecided = key.cases().iter().any(|case| case.verdict == Outcome::Undecided);
        if is_undecided || key.refusals().next().is_some() {
            tell("there is no verdict, so no output was written");
            status = Status::Undecided;
            continue;
        }
        let shares_stem =
            keys.iter().any(|(it, _)| it != path && it.file_stem() == path.file_stem());
        let name = if shares_stem { path.file_name() } else { path.file_stem() };
        let mut name = name.filter(|_| path.exists()).unwrap_or("puzzle".as_ref()).to_owned();
        name.push(".out");
        let mut output = OutputArgs { output: Some(folder.join(name)) }.open(&paths)?;
        output.write(reference::text(key))?;
        output.finish(Status::Success)?;
        written += 1;
    }
    let note = format_args!("wrote {} to {}", counted(written, "output"), folder.display());
    terminal::tell(&Severity::Note.line(note));
    Ok(status)
}

/// The key to each file. One that holds no sound puzzle is left out of a folder's, unless it
/// `is_meant` as a Bad Puzzle: otherwise every student would lose a mark for a stray file.
fn keys(
    args: &Args,
    set: &Path,
    paths: &[PathBuf],
    is_meant: impl Fn(usize) -> bool,
) -> Result<Vec<(PathBuf, Key)>> {
    let mut keys = Vec::new();
    for (at, path) in paths.iter().enumerate() {
        let entries = Inputs::new(vec![path.clone()], &[], args.input.options()).all()?;
        let is_stray = set.is_dir()
            && entries.iter().all(|(_, entry)| entry.puzzle.is_err())
            && (is_readme(path) || !is_meant(at));
        if is_stray {
            let note = "is left out: it is not a sound puzzle, and no output is named after it";
            terminal::tell(&Severity::Note.line(format_args!("{} {note}", path.display())));
        } else {
            keys.push((path.clone(), key(args, entries)));
        }
        interrupt::check()?;
    }
    if keys.is_empty() {
        let set = set.display();
        return Err(Error::Usage(format!("the puzzles come first, but {set} holds no puzzle")));
    }
    Ok(keys)
}

fn key(args: &Args, entries: Vec<(Arc<str>, Entry)>) -> Key {
    for (file, entry) in &entries {
        let bad = entry.puzzle.as_ref().err().map(|fault| format!("a Bad Puzzle, at {fault}"));
        let notes = bad.into_iter().chain(advice::notes(entry));
        notes.for_each(|note| terminal::tell(&Severity::Note.line(format_args!("{file}: {note}"))));
    }
    let file = entries.first().map(|(file, _)| Arc::clone(file)).unwrap_or_default();
    let entries = entries.into_iter().map(|(_, entry)| entry).collect();
    let key = Key::new(entries, &mut Workspace::default(), || args.limits.start());
    for fault in key.refusals() {
        terminal::tell(&terminal::describe(&file, fault, advice::fault(fault)));
    }
    if key.cases().iter().any(|it| it.verdict == Outcome::Multiple && !it.has_all_solutions) {
        let note = "its solutions are too many or too hard to list, so two of them will do";
        terminal::tell(&Severity::Note.line(format_args!("{file}: {note}")));
    }
    key
}
