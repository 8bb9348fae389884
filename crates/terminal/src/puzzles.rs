//! Puzzles written out again: in a format, or as they came.

use std::sync::Arc;

use quadrille_formats::{Format, Style, escape, json_text};
use quadrille_sudoku::Puzzle;
use serde::Serialize;

use crate::advice;
use crate::message::Severity;
use crate::report::{Job, Report};
use crate::status::Status;

/// Where a puzzle stands in the input.
#[derive(Debug, Serialize)]
pub struct Place {
    /// Its place among all the puzzles, from 1.
    pub index: u64,
    /// The name of its file.
    pub file: Arc<str>,
    /// The line that it starts on.
    pub line: usize,
}

impl Report {
    /// The style for writing `puzzle`, the one at `index`, in `format`. If the format cannot hold
    /// it, this says so and makes that a usage error.
    pub fn style(
        &mut self,
        puzzle: &Puzzle,
        format: Format,
        index: u64,
        job: Option<&Job>,
    ) -> Option<Style> {
        let style = Style::holding(puzzle, format);
        match (style.as_ref().map_err(advice::cannot_hold), job) {
            (Err(error), Some(job)) => self.say(Severity::Error, job, error),
            (Err(error), None) => self.messages += &Severity::Error.line(error),
            (Ok(_), _) => format
                .caveat(puzzle.shape().size(), index == 1)
                .iter()
                .for_each(|caveat| self.note(&caveat.to_string())),
        }
        style.inspect_err(|_| self.raise(Status::Usage)).ok()
    }

    /// Writes a puzzle in a format, if that can hold it.
    pub fn write(
        &mut self,
        puzzle: &Puzzle,
        format: Format,
        index: u64,
        job: Option<&Job>,
    ) -> bool {
        let Some(style) = self.style(puzzle, format, index, job) else { return false };
        self.begin(index, format);
        style.push_puzzle(&mut self.text, puzzle);
        true
    }

    /// Writes a puzzle that came from a job, in the format `to` or else in a style like `usual`.
    /// A format with fields for the job's tags always has them.
    pub fn rewrite(
        &mut self,
        job: &Job,
        puzzle: &Puzzle,
        to: Option<Format>,
        usual: Style,
        keep_tags: bool,
    ) -> bool {
        let style = match to {
            Some(format) => self.style(puzzle, format, job.index, Some(job)),
            None => Some(usual.suited_to(puzzle)),
        };
        let Some(style) = style else { return false };
        self.begin(job.index, style.format);
        let start = self.text.len();
        style.push_puzzle(&mut self.text, puzzle);
        if keep_tags || style.format.has_place_for_tags() {
            job.entry.tags.attach(&mut self.text, start, style.format);
        }
        true
    }

    /// Writes an entry, sound or not, as it was written or as nearly so as keeps its meaning.
    pub fn copy(&mut self, job: &Job) {
        let style = job.entry.style;
        let text = match (&job.entry.puzzle, job.entry.text()) {
            (Ok(puzzle), None) => {
                self.rewrite(job, puzzle, None, style, true);
                return;
            }
            (Ok(_), Some(text)) => text,
            (Err(fault), _) => fault.text.trim_start_matches('\n').into(),
        };
        self.begin(job.index, style.format);
        self.echo(&text);
    }

    /// Writes that one puzzle is the same as another.
    pub fn pair(&mut self, place: &Place, same_as: &Place, json: bool) {
        #[derive(Serialize)]
        struct Pair<'a> {
            #[serde(flatten)]
            place: &'a Place,
            same_as: &'a Place,
        }
        let shown = |place: &Place| format!("{}:{}", escape(&place.file), place.line);
        self.line(match json {
            true => json_text(&Pair { place, same_as }),
            false => format!("{}\t{}", shown(place), shown(same_as)),
        });
    }
}
