//! `matrix`: a puzzle's reduction to exact cover, shown or exported.

use quadrille_sudoku::Limits;
use quadrille_teach::{Labelled, export, picture};
use quadrille_terminal::{escape, json_text, matrix};
use serde_json::json;

use super::subject::{SubjectArgs, write_picture};
use crate::args::OutputArgs;
use crate::interrupt;
use crate::output::stream;
use crate::status::{Error, Result, Status};

/// Show a puzzle as an exact-cover matrix, or export it
///
/// The option r1c2=3 puts 3 in row 1, column 2. It covers four items: r1c2 (that cell is filled),
/// r1#3 (row 1 has its 3), c2#3 (column 2 has its 3) and b1#3 (box 1 has its 3). A small matrix is
/// drawn whole, and a larger one is summed up.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille matrix puzzle.txt
  quadrille matrix puzzle.txt --show r1c2=3
  quadrille matrix puzzle.txt --full -o matrix.pdf
  quadrille matrix puzzle.txt --to dlx | quadrille cover")]
pub(crate) struct Args {
    /// Take the matrix before the clues: that of the empty grid
    #[arg(long)]
    full: bool,
    /// Look at one cell or item (r1c2, r1#3, c2#3, b1#3) or one option (r1c2=3)
    #[arg(long, value_name = "NAME", conflicts_with_all = ["to", "json"])]
    show: Option<String>,
    /// The format [default: the extension of --output, or text]
    #[arg(long, value_name = "FORMAT", help_heading = "Output")]
    to: Option<Format>,
    /// Print the items and options as one JSON object
    #[arg(long, conflicts_with = "to", help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    subject: SubjectArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Format {
    /// A drawing and a summary
    Text,
    /// Knuth's format, which cover solves
    Dlx,
    /// A table of 0s and 1s
    Csv,
    /// DIMACS, for a SAT solver
    Cnf,
    /// A picture
    Svg,
    /// The same picture, as PDF
    Pdf,
    /// The same as --json
    Json,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let format = match args.show {
        Some(_) => args.output.format(None, |_| None)?,
        None => args.output.listed_format(args.json.then_some(Format::Json).or(args.to))?,
    };
    let mut output = args.output.open(&args.subject.input.paths())?;
    let limits = Limits::new().with_cancel(interrupt::flag());
    let (left, puzzle) = args.subject.read(&limits)?;
    let needs_whole = args.full || matches!(format, None | Some(Format::Text));
    let whole =
        puzzle.as_ref().filter(|_| needs_whole).map(|it| Labelled::before_clues(it, &limits));
    let whole = whole.transpose()?;
    let whole = whole.as_ref().unwrap_or(&left);
    if let Some(name) = &args.show {
        output.write(matrix::describe(whole, name, output.screen.color).map_err(Error::Usage)?)?;
        return output.finish(Status::Success);
    }
    let shown = if args.full { whole } else { &left };
    let refuse = |error: export::ExportError| Error::Usage(error.to_string());
    match format.unwrap_or(Format::Text) {
        Format::Text => {
            output.write(matrix::report(puzzle.as_ref(), whole, shown, output.screen.color))
        }
        Format::Dlx => {
            let text = export::dlx(shown).map_err(refuse)?;
            let is_terminal = output.screen.is_terminal;
            let safe = |line| if is_terminal { escape(line) } else { line.into() };
            stream(&mut output, text.lines().map(|line| format!("{}\n", safe(line))))
        }
        Format::Csv => stream(&mut output, export::csv(shown)),
        Format::Cnf => stream(&mut output, export::cnf(shown).map_err(refuse)?),
        Format::Svg => write_picture(&mut output, picture::matrix(shown), false),
        Format::Pdf => write_picture(&mut output, picture::matrix(shown), true),
        Format::Json => output.write(json_text(&json!(shown)) + "\n"),
    }?;
    output.finish(Status::Success)
}
