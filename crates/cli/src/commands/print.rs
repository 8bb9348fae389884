//! `print`: a book of puzzles, as PDF or SVG.

mod design;

use std::path::{Path, PathBuf};

use quadrille_api::Workspace;
use quadrille_print::{Book, Font, Paper, Section, TitlePage, Unprintable, Words};
use quadrille_sudoku::words::counted;
use quadrille_terminal::book::Editor;
use quadrille_terminal::{Job, Report, Severity};

use self::design::Design;
use crate::args::{InputArgs, LimitArgs, OutputArgs};
use crate::input::Inputs;
use crate::progress::{self, Progress};
use crate::status::{Error, Result, Status};
use crate::{interrupt, terminal};

/// Lay puzzles out as a PDF book or as SVG
///
/// Each puzzle has its number and grade, and the answers are at the back. A grid gets more room
/// than --per-page allows if it would be too small to write in, or have type under 7 points.
///
/// In place of puzzles, FILE may be a book file, whose name ends in .toml. It has these flags as
/// its keys, and sections with their own titles, text and puzzles: see docs/setting.md.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille print puzzle.txt -o puzzle.svg --no-answers
  quadrille generate --count 24 | quadrille print --per-page 6 --title Holiday -o book.pdf
  quadrille print all.txt --paper 6x9in --gutter 0.25in --title-page --sections -o book.pdf
  quadrille print book.toml -o book.pdf")]
pub(crate) struct Args {
    /// Group the puzzles by level and by kind, under headings, easiest first
    #[arg(long)]
    sections: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    design: Design,
    /// The format to write [default: by the extension of --output]
    #[arg(long, value_name = "FORMAT", help_heading = "Output")]
    to: Option<Kind>,
    /// Write each bare grid to a file: -o p.svg gives p-1.svg, p-1-answer.svg and so on
    #[arg(long, requires = "output", help_heading = "Output", conflicts_with_all = ["paper", "margin", "gutter", "per_page", "title_page", "subtitle", "author", "keep_tags"])]
    split: bool,
    /// Print no book, but our own phrases in it, as a table for a book file to translate
    #[arg(long, help_heading = "Output", conflicts_with_all = ["to", "output"])]
    list_words: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Kind {
    Pdf,
    Svg,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let design = design(args)?;
    let puzzles = design.section.iter().flat_map(|part| part.puzzles.clone()).collect();
    let inputs = [args.input.paths(), design.font.clone(), puzzles].concat();
    let mut output = args.output.open(&inputs)?;
    let kind = match args.output.listed_format(args.to)? {
        _ if args.list_words => Kind::Svg,
        Some(Kind::Pdf) if output.screen.is_terminal => {
            return Err(Error::Usage(
                "a PDF cannot be shown on a terminal; use -o FILE.pdf".into(),
            ));
        }
        Some(kind) => kind,
        None => {
            let advice = "say what to write: -o FILE.pdf, -o FILE.svg, or --to pdf or svg";
            return Err(Error::Usage(advice.into()));
        }
    };
    let mut book = empty_book(&design)?;
    let status = add_sections(args, &design, &mut book)?;
    if let Some(path) = args.output.output.as_deref()
        && args.split
    {
        write_apart(&book, kind, path, &inputs, status)?;
        return Ok(status);
    }
    let bytes = if kind == Kind::Pdf { book.to_pdf() } else { book.to_svg().map(Vec::from) };
    let bytes = bytes.map_err(refusal)?;
    if args.list_words {
        output.write(words_table(&book.words))?;
    } else {
        output.write(bytes)?;
        tell_notes(&book, !design.words.is_empty());
    }
    output.finish(status)
}

/// The flags, with those of a book file if that is the input.
fn design(args: &Args) -> Result<Design> {
    let is_book =
        |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
    match &args.input.files[..] {
        files if !files.iter().any(is_book) => Ok(args.design.clone()),
        [file] if args.input.puzzle.is_empty() => Ok(args.design.clone().over(Design::read(file)?)),
        _ => Err(Error::Usage("a book file names its own puzzles, so give nothing else".into())),
    }
}

fn empty_book(design: &Design) -> Result<Book> {
    let mut book = Book::new(design.title.as_deref().unwrap_or("Sudoku"), Vec::new());
    book.fonts = design.font.iter().map(|path| font(path)).collect::<Result<_>>()?;
    book.paper = design.paper.unwrap_or(Paper::A4);
    book.margin = design.margin;
    book.gutter = design.gutter.unwrap_or_default();
    book.per_page = design.per_page;
    book.large_print = design.large_print;
    book.black_only = design.black_only;
    book.words =
        Words::new(design.words.clone()).map_err(|error| Error::Usage(error.to_string()))?;
    if design.title_page || design.subtitle.is_some() || design.author.is_some() {
        book.title_page = Some(TitlePage {
            subtitle: design.subtitle.clone().unwrap_or_default(),
            author: design.author.clone().unwrap_or_default(),
        });
    }
    Ok(book)
}

fn font(path: &Path) -> Result<Font> {
    let action = format!("cannot use the font {}", path.display());
    let bytes = std::fs::read(path).map_err(|error| Error::io(&action, error))?;
    Font::new(bytes).map_err(|error| Error::Usage(format!("{action}: {error}")))
}

/// Reads all the puzzles. A book with one missing would be worse than none, so bad input is an error.
fn add_sections(args: &Args, design: &Design, book: &mut Book) -> Result<Status> {
    let mut parts = Vec::new();
    for part in &design.section {
        let section =
            Section { title: part.title.clone(), text: part.text.clone(), entries: Vec::new() };
        let inputs = Inputs::new(part.puzzles.clone(), &[], args.input.options());
        parts.push((section, inputs, !part.keep_order));
    }
    if parts.is_empty() {
        parts.push((Section::default(), args.input.open(), args.sections));
    }

    let (mut report, mut workspace) = (Report::default(), Workspace::default());
    let (mut sections, mut is_sound, mut progress) = (Vec::new(), true, None);
    for (section, mut inputs, sorted) in parts {
        let editor = Editor {
            answers: !design.no_answers,
            grades: !design.no_grades,
            ratings: design.ratings,
            sorted,
            tags: design.keep_tags,
            black_only: design.black_only,
            words: &book.words,
        };
        let mut candidates = Vec::new();
        while let Some((file, entry)) = inputs.next_entry()? {
            progress.get_or_insert_with(|| Progress::start("Grading"));
            let job = Job { index: 1, file: &file, alone: false, among_files: false, entry };
            match editor.read(&mut report, &job, &mut workspace, &args.limits.start()) {
                Some(candidate) => candidates.push(candidate),
                None => is_sound = false,
            }
            interrupt::check()?;
            progress::add_puzzles(1);
            terminal::tell(&std::mem::take(&mut report.messages));
        }
        sections.extend(editor.arrange(section, candidates));
    }
    drop(progress);
    book.sections = sections;
    for note in &report.notes {
        terminal::tell(&Severity::Note.line(note));
    }
    if !is_sound {
        terminal::tell(&Severity::Note.line("nothing was printed"));
        return Err(Error::Reported(Status::BadInput));
    }
    Ok(report.totals.status)
}

fn refusal(error: Unprintable) -> Error {
    match error {
        Unprintable::Character(_) => Error::Usage(format!("{error}; --font FILE adds a font")),
        _ => Error::Usage(error.to_string()),
    }
}

/// Writes each grid to a file of its own, named after `path`.
fn write_apart(
    book: &Book,
    kind: Kind,
    path: &Path,
    inputs: &[PathBuf],
    status: Status,
) -> Result<()> {
    let (ending, files) = match kind {
        Kind::Svg => ("svg", book.to_svgs()),
        Kind::Pdf => ("pdf", book.to_pdfs().map_err(refusal)?),
    };
    for (name, bytes) in files {
        let stem = path.file_stem().unwrap_or_default().display();
        let output = Some(path.with_file_name(format!("{stem}-{name}.{ending}")));
        let mut output = OutputArgs { output }.open(inputs)?;
        output.write(bytes)?;
        output.finish(status)?;
    }
    Ok(())
}

/// The phrases that were used, with the translations that they have so far.
fn words_table(words: &Words) -> String {
    let mut table = String::from("[words]\n");
    for (english, translation) in words.used() {
        // A JSON string is a TOML string too, and is always on one line.
        let [key, value] =
            [&english, translation.as_ref().unwrap_or(&english)].map(terminal::json_text);
        table += &format!("{key} = {value}\n");
    }
    table
}

fn tell_notes(book: &Book, is_translated: bool) {
    let mut untranslated = book.words.used();
    untranslated.retain(|(_, translation)| translation.is_none());
    if let Some((first, _)) = untranslated.first()
        && is_translated
    {
        let count = counted(untranslated.len(), "phrase");
        let note = format!("left in English: {count}, such as {first:?}; --list-words lists them");
        terminal::tell(&Severity::Note.line(note));
    }
    if let Some(cramped) = book.cramped() {
        terminal::tell(&Severity::Note.line(cramped));
    }
}
