//! `mark`: judges what students' solvers wrote.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use quadrille_api::{Key, Mark, Workspace};
use quadrille_formats::Entry;
use quadrille_terminal::marks::Marksheet;

use crate::args::{InputArgs, LimitArgs, OutputArgs};
use crate::input::Inputs;
use crate::interrupt;
use crate::progress::Progress;
use crate::status::{Error, Result, Status};
use crate::terminal::{self, Level, advice};

/// Judge what students' solvers wrote, for one puzzle or for a folder of them
///
/// An output is right if it has the true verdict, and any solutions that it shows are valid. In a
/// student's folder, the output for p1.txt is the file with the same stem, such as p1.out.
#[derive(Debug, clap::Args)]
#[command(
    override_usage = "quadrille mark [OPTIONS] <PUZZLE> <OUTPUT>...",
    mut_arg("files", |arg| arg.required(true).help("A file or folder of puzzles; then a file or folder of output for each student")),
    mut_arg("puzzle", |arg| arg.hide(true)),
    after_help = "\
Examples:
  quadrille mark puzzle.txt outputs/*.txt
  quadrille mark puzzles class/* -o marks.csv"
)]
pub(crate) struct Args {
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
    let paths = if set.is_dir() { within(set, Path::is_file) } else { Ok(vec![set.clone()]) };
    let paths =
        paths.map_err(|error| Error::io(format!("cannot read {}", set.display()), error))?;
    if students.is_empty() {
        return Err(Error::Usage("after the puzzle, give the outputs or their folders".into()));
    }
    let format = args.output.listed_format(args.json.then_some(Format::Json).or(args.to))?;
    // A lone folder that holds folders, and no output, is the whole class.
    let is_output = |file: &PathBuf| paths.iter().any(|puzzle| Key::pairs(puzzle, file));
    let is_class = students.len() == 1
        && within(&students[0], Path::is_file).is_ok_and(|all| !all.iter().any(is_output));
    let class = within(&students[0], Path::is_dir).ok().filter(|all| is_class && !all.is_empty());
    let students = class.as_deref().unwrap_or(students);
    // Whatever is in a student's folder is theirs, whether or not it is marked.
    let theirs: Vec<_> =
        students.iter().flat_map(|it| within(it, Path::is_file).unwrap_or_default()).collect();
    let mut output = args.output.open(&[&paths, students, &theirs].concat())?;
    let progress = Progress::start("Marking");
    let mut keys = Vec::new();
    for path in paths {
        let entries = Inputs::new(vec![path.clone()], &[], args.input.options()).all()?;
        // Such as the README beside the puzzles, for which every student would lose a mark.
        let is_stray = set.is_dir()
            && entries.iter().all(|(_, entry)| entry.puzzle.is_err())
            && !theirs.iter().any(|file| Key::pairs(&path, file));
        if is_stray {
            let note = "is left out: it is not a sound puzzle, and no student has an output for it";
            terminal::tell(&Level::Note.line(format_args!("{} {note}", path.display())));
        } else {
            keys.push((path, key(args, entries)));
        }
    }
    if keys.is_empty() {
        return Err(Error::Usage(format!(
            "the puzzles come first, but {} holds no puzzle",
            set.display()
        )));
    }
    // `-o class/*.txt`, with the sheet's name left out, makes the first student's file the output.
    // An earlier sheet in JSON would pass for an answer, since it gives the true verdicts.
    if let Some(path) = args.output.output.as_ref().filter(|path| path.is_file())
        && format != Some(Format::Json)
        && keys.iter().any(|(_, key)| read(key, path).correct == Some(true))
    {
        let path = path.display();
        return Err(Error::Usage(format!(
            "{path} holds a student's answer; write to another file"
        )));
    }
    let row = |student: &PathBuf| {
        let files = (set.is_dir() || student.is_dir()).then(|| within(student, Path::is_file));
        let mark = |(puzzle, key): &(PathBuf, Key)| match &files {
            None => read(key, student),
            Some(Err(error)) => Mark::from(error),
            Some(Ok(files)) => {
                let files = files.iter().filter(|file| Key::pairs(puzzle, file));
                Mark::of_files(files.map(|file| (&**file, read(key, file))).collect())
            }
        };
        interrupt::check().map(|()| keys.iter().map(mark).collect())
    };
    let sheet = Marksheet::new(&keys, students, students.iter().map(row).collect::<Result<_>>()?);
    drop(progress);
    output.write(match format {
        Some(Format::Csv) => sheet.csv(),
        Some(Format::Json) => sheet.json(),
        _ => sheet.text(output.screen.color),
    })?;
    output.finish(sheet.status())
}

/// The files or the folders in a folder, in order, less those that are hidden.
fn within(folder: &Path, is_wanted: fn(&Path) -> bool) -> io::Result<Vec<PathBuf>> {
    let mut all = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    all.retain(|it| !it.file_name().as_encoded_bytes().starts_with(b".") && is_wanted(&it.path()));
    all.sort_by_key(fs::DirEntry::file_name);
    Ok(all.iter().map(fs::DirEntry::path).collect())
}

fn key(args: &Args, entries: Vec<(Arc<str>, Entry)>) -> Key {
    for (file, entry) in &entries {
        let bad = entry.puzzle.as_ref().err().map(|fault| format!("a Bad Puzzle, at {fault}"));
        let notes = bad.into_iter().chain(advice::notes(entry));
        notes.for_each(|note| terminal::tell(&Level::Note.line(format_args!("{file}: {note}"))));
    }
    let file = entries.first().map(|(file, _)| Arc::clone(file)).unwrap_or_default();
    let entries = entries.into_iter().map(|(_, entry)| entry).collect();
    let key = Key::new(entries, &mut Workspace::default(), || args.limits.start());
    for fault in key.refusals() {
        terminal::tell(&terminal::describe(&file, fault, advice::fault(fault)));
    }
    key
}

fn read(key: &Key, path: &Path) -> Mark {
    let (mut bytes, most) = (Vec::new(), key.longest_output() as u64 + 1);
    let read = match path == Path::new("-") {
        true => io::stdin().take(most).read_to_end(&mut bytes),
        false => File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)),
    };
    read.map_or_else(|error| Mark::from(&error), |_| key.mark(&bytes))
}
