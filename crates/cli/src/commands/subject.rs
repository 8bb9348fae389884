//! What `matrix` and `trace` share: one puzzle or problem to read, and pictures to write.

use quadrille_sudoku::{Limits, Puzzle};
use quadrille_teach::Labelled;
use quadrille_teach::picture::Picture;

use crate::args::InputArgs;
use crate::commands::cover;
use crate::output::Output;
use crate::status::{Error, Result, Status};
use crate::terminal::{self, Severity};

#[derive(Debug, clap::Args)]
pub(crate) struct SubjectArgs {
    #[command(flatten)]
    pub input: InputArgs,
    /// Read an exact-cover problem in Knuth's format [default: if FILE ends in .dlx]
    #[arg(long, conflicts_with_all = ["puzzle", "from", "shape", "symbols", "rules"], help_heading = "Input")]
    cover: bool,
}

impl SubjectArgs {
    /// The matrix that the solver would search, and the puzzle if there is one.
    pub(crate) fn read(&self, limits: &Limits) -> Result<(Labelled, Option<Puzzle>)> {
        let paths = self.input.paths();
        let named = |path: &std::path::PathBuf| {
            path.extension().is_some_and(|end| end.eq_ignore_ascii_case("dlx"))
        };
        if !self.cover && (self.input.from.is_some() || !paths.iter().any(named)) {
            let puzzle = self.input.one().inspect_err(|error| {
                if Status::from(error) == Status::BadInput && self.input.puzzle.is_empty() {
                    terminal::tell(&Severity::Note.line("to read Knuth's format, add --cover"));
                }
            })?;
            return Ok((Labelled::new(&puzzle, limits)?, Some(puzzle)));
        }
        let ([path], []) = (&paths[..], &self.input.puzzle[..]) else {
            return Err(Error::Usage("this command takes one problem".into()));
        };
        let document = cover::read(path)?.map_err(|reason| {
            terminal::tell(&Severity::Error.line(reason));
            Error::Reported(Status::BadInput)
        })?;
        Ok((Labelled::from_document(&document), None))
    }
}

/// Writes a picture as PDF, or else as SVG.
pub(super) fn write_picture(output: &mut Output, picture: Picture, is_pdf: bool) -> Result<()> {
    if !is_pdf {
        return output.write(picture.into_svg());
    } else if output.screen.is_terminal {
        return Err(Error::Usage("a PDF cannot be shown on a terminal; use -o FILE.pdf".into()));
    }
    let refuse = |error| Error::Usage(format!("{error}; an SVG can have any character"));
    output.write(picture.into_pdf().map_err(refuse)?)
}
