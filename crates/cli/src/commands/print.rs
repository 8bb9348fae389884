//! `print`: a book of puzzles, as PDF or SVG.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use quadrille_api::Workspace;
use quadrille_print::{Book, Font, Length, Paper, PerPage, TitlePage, Unprintable};
use quadrille_terminal::book::Contents;
use quadrille_terminal::{Job, Level, Report};

use crate::args::{InputArgs, LimitArgs, OutputArgs, TagArgs};
use crate::progress::{self, Progress};
use crate::status::{Error, Result, Status};
use crate::{interrupt, terminal};

/// Lay puzzles out as a PDF booklet or as SVG
///
/// Each puzzle has its number and grade, and the answers are at the back. A grid that would be too
/// small to write in gets more room than --per-page allows it.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille print puzzle.txt -o puzzle.svg --no-answers
  quadrille generate --count 24 | quadrille print --per-page 6 --title Holiday -o book.pdf
  quadrille print all.txt --paper 6x9in --gutter 0.25in --title-page --sections -o book.pdf")]
pub(crate) struct Args {
    /// The title, which heads each page
    #[arg(long, value_name = "TEXT", default_value = "Sudoku")]
    title: String,
    /// Begin with a title page, and with the contents if there are sections
    #[arg(long)]
    title_page: bool,
    /// A subtitle; it implies --title-page
    #[arg(long, value_name = "TEXT")]
    subtitle: Option<String>,
    /// The author; it implies --title-page
    #[arg(long, value_name = "TEXT")]
    author: Option<String>,
    /// Group the puzzles by level, easiest first, under headings
    #[arg(long)]
    sections: bool,
    /// Leave out the answers
    #[arg(long)]
    no_answers: bool,
    /// Leave out the grades
    #[arg(long)]
    no_grades: bool,
    #[command(flatten)]
    limits: LimitArgs,
    /// The trim size: a3 to a6, b5, letter, legal, tabloid, or the likes of 6x9in and 148x210mm
    #[arg(long, value_name = "SIZE", default_value = "a4", help_heading = "Pages")]
    paper: Paper,
    /// The margin on every side, such as 0.5in or 12mm [default: 14mm, or less on small paper]
    #[arg(long, value_name = "LENGTH", help_heading = "Pages")]
    margin: Option<Length>,
    /// What to add to the inner margin, for the binding
    #[arg(long, value_name = "LENGTH", default_value = "0", help_heading = "Pages")]
    gutter: Length,
    /// The most puzzles to a page [default: 4, or fewer on small paper or for one or two puzzles]
    #[arg(long, value_name = "N", value_parser = per_page(), help_heading = "Pages")]
    per_page: Option<PerPage>,
    /// Set everything in 16 points or more, with bold symbols
    #[arg(long, help_heading = "Pages")]
    large_print: bool,
    /// A TrueType or OpenType font to use wherever it has the letters; repeat it for more
    #[arg(long, value_name = "FILE", help_heading = "Pages")]
    font: Vec<PathBuf>,
    /// The format to write [default: by the extension of --output]
    #[arg(long, value_name = "FORMAT", help_heading = "Output")]
    to: Option<Kind>,
    /// Write each bare grid to a file: -o p.svg gives p-1.svg, p-1-answer.svg and so on
    #[arg(long, requires = "output", help_heading = "Output", conflicts_with_all = ["paper", "margin", "gutter", "per_page", "title_page", "subtitle", "author", "keep_tags"])]
    split: bool,
    #[command(flatten)]
    tags: TagArgs,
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

fn per_page() -> impl TypedValueParser<Value = PerPage> {
    PossibleValuesParser::new(["1", "2", "4", "6"]).map(|count| match &*count {
        "1" => PerPage::One,
        "2" => PerPage::Two,
        "4" => PerPage::Four,
        _ => PerPage::Six,
    })
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let advice = "say what to write: -o FILE.pdf, -o FILE.svg, or --to pdf or svg";
    let kind = args.output.listed_format(args.to)?.ok_or(Error::Usage(advice.into()))?;
    let inputs = [args.input.paths(), args.font.clone()].concat();
    let mut output = args.output.open(&inputs)?;
    if kind == Kind::Pdf && output.screen.is_terminal {
        return Err(Error::Usage("a PDF cannot be shown on a terminal; use -o FILE.pdf".into()));
    }
    let mut book = Book::new(&args.title, Vec::new());
    book.fonts = args.font.iter().map(|path| font(path)).collect::<Result<_>>()?;
    (book.paper, book.margin, book.gutter) = (args.paper, args.margin, args.gutter);
    (book.per_page, book.large_print) = (args.per_page, args.large_print);
    if args.title_page || args.subtitle.is_some() || args.author.is_some() {
        let [subtitle, author] =
            [&args.subtitle, &args.author].map(|it| it.clone().unwrap_or_default());
        book.title_page = Some(TitlePage { subtitle, author });
    }
    let status = read(args, &mut book)?;
    let refuse = |error| match error {
        Unprintable::Character(_) => Error::Usage(format!("{error}; --font FILE adds a font")),
        _ => Error::Usage(error.to_string()),
    };
    if let Some(path) = args.output.output.as_deref().filter(|_| args.split) {
        let (ending, files) = match kind {
            Kind::Svg => ("svg", book.to_svgs()),
            Kind::Pdf => ("pdf", book.to_pdfs().map_err(refuse)?),
        };
        for (name, bytes) in files {
            let stem = path.file_stem().unwrap_or_default().display();
            let output = Some(path.with_file_name(format!("{stem}-{name}.{ending}")));
            let mut output = OutputArgs { output }.open(&inputs)?;
            output.write(bytes).and_then(|()| output.finish(status))?;
        }
        return Ok(status);
    }
    let bytes = if kind == Kind::Pdf { book.to_pdf() } else { book.to_svg().map(Vec::from) };
    output.write(bytes.map_err(refuse)?)?;
    book.cramped().into_iter().for_each(|note| terminal::tell(&Level::Note.line(note)));
    output.finish(status)
}

fn font(path: &Path) -> Result<Font> {
    let action = format!("cannot use the font {}", path.display());
    let bytes = std::fs::read(path).map_err(|error| Error::io(&action, error))?;
    Font::new(bytes).map_err(|error| Error::Usage(format!("{action}: {error}")))
}

/// All the puzzles. A book with one missing would be worse than none, so bad input is an error.
fn read(args: &Args, book: &mut Book) -> Result<Status> {
    let (mut inputs, mut workspace) = (args.input.open(), Workspace::default());
    let (answers, grades, sections) = (!args.no_answers, !args.no_grades, args.sections);
    let (tags, ranked) = (args.tags.keep_tags, Vec::new());
    let mut contents = Contents { answers, grades, sections, tags, ranked };
    let (mut report, mut is_sound, mut progress) = (Report::default(), true, None);
    while let Some((file, entry)) = inputs.next_entry()? {
        progress.get_or_insert_with(|| Progress::start("Grading"));
        let job = Job { index: 1, file: &file, alone: false, among_files: false, entry };
        is_sound &= contents.add(&mut report, &job, &mut workspace, &args.limits.start());
        interrupt::check()?;
        progress::add_puzzles(1);
        terminal::tell(&std::mem::take(&mut report.messages));
    }
    drop(progress);
    book.entries = contents.into_entries();
    report.notes.extend((!is_sound).then(|| "nothing was printed".into()));
    report.notes.iter().for_each(|note| terminal::tell(&Level::Note.line(note)));
    is_sound.then_some(report.totals.status).ok_or(Error::Reported(Status::BadInput))
}
