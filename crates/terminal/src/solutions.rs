//! What `solve` writes for one puzzle: a lone solution, or else the puzzle, its verdict in words,
//! and any solutions. Solutions are written as they come, so that there can be any number.

use std::borrow::Cow;
use std::fmt::Write;

use quadrille_api::{Outcome, Record, Solve};
use quadrille_formats::{Fault, Format, JsonGrid, Style, json_text};
use quadrille_sudoku::{Grid, Puzzle};

use crate::grid::draw_grid;
use crate::message::Severity;
use crate::report::{Job, Placed, Report};
use crate::style::{HIGHLIGHT, paint};

/// The text after which a JSON record has its solutions. It cannot occur inside a string, where its
/// quotes would be escaped.
const SOLUTIONS: &str = "\"solutions\":[";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Look {
    /// For a terminal.
    Drawn,
    Json,
    Text(Style),
}

/// The solutions of one puzzle, on their way to a report.
#[derive(Debug)]
pub struct Listing<'a> {
    job: &'a Job<'a>,
    /// The puzzle, less what the format has no place for.
    puzzle: Cow<'a, Puzzle>,
    look: Look,
    has_begun: bool,
    /// Where its text starts in the report.
    start: usize,
}

impl<'a> Listing<'a> {
    /// A listing in the format `to`, or else in the job's own, and the puzzle to solve for it.
    /// If there is none, or it has met a `refusal`, or the format cannot hold it, this reports why.
    pub fn open(
        report: &mut Report,
        job: &'a Job<'a>,
        to: Option<Format>,
        refusal: Option<Box<Fault>>,
    ) -> Option<(Self, &'a Puzzle)> {
        let drawn = report.screen.is_terminal && to.is_none();
        let format = if drawn { Format::Grid } else { to.unwrap_or(job.entry.style.format) };
        if format == Format::Json {
            report.begin(job.index, format);
        }
        let puzzle = match refusal {
            Some(fault) => Err(fault),
            None => job.entry.puzzle.as_ref().map_err(Box::clone),
        };
        let puzzle = report.read(job, format == Format::Json, puzzle);
        let puzzle = puzzle.inspect_err(|fault| bad(report, job, fault, format)).ok()?;
        // The search obeys pencil marks and rules whatever the format. If the format cannot hold
        // them, only the puzzle that is printed back goes without: a solution has none.
        let is_lost = |&format: &Format| {
            (puzzle.has_marks() || puzzle.has_rules() || !puzzle.unread().is_empty())
                && Style::holding(puzzle, format).is_err()
        };
        let bare = to.filter(is_lost).and_then(|format| {
            if puzzle.has_rules() || puzzle.has_marks() {
                let what = if puzzle.has_rules() { "these rules" } else { "pencil marks" };
                report.note(&format!(
                    "the {format} format cannot hold {what}; solutions still obey them"
                ));
            }
            Puzzle::new(puzzle.clues().clone()).with_symbols(puzzle.symbols().clone()).ok()
        });
        let shown = bare.map_or(Cow::Borrowed(puzzle), Cow::Owned);
        let look = match to {
            _ if drawn => Look::Drawn,
            _ if format == Format::Json => Look::Json,
            None => Look::Text(job.entry.style),
            Some(format) if shown.shape().box_height() == 1 => Look::Text(format.into()),
            Some(format) => Look::Text(report.style(&shown, format, job.index, Some(job))?),
        };
        Some((Self { job, puzzle: shown, look, has_begun: false, start: 0 }, puzzle))
    }

    /// Whether its format has fields for tags, which are then written without `--keep-tags`.
    pub fn has_place_for_tags(&self) -> bool {
        matches!(self.look, Look::Text(style) if style.format.has_place_for_tags())
    }

    /// Writes a solution, after the verdict if it is the first.
    pub fn add(&mut self, report: &mut Report, outcome: Outcome, grid: &Grid) {
        let is_first = self.begin(report, outcome);
        let (puzzle, color, out) = (&*self.puzzle, report.screen.color, &mut report.text);
        let remark = Some(outcome.words()).filter(|words| !words.is_empty());
        match self.look {
            Look::Drawn => draw_grid(out, puzzle, grid, (&[], HIGHLIGHT), color),
            Look::Json => {
                if !is_first {
                    out.push(',');
                }
                out.push_str(&json_text(&JsonGrid::new(grid, puzzle.symbols())));
            }
            Look::Text(style) if style.format == Format::Line => {
                if remark.is_some() {
                    out.push('\t');
                }
                style.push_solution(out, puzzle, Some(grid), None);
                out.pop();
            }
            Look::Text(style) => {
                // A sized grid has its header to set it apart.
                let is_apart =
                    is_first || style.format.is_one_line() || style.format == Format::Sized;
                if !is_apart {
                    out.push('\n');
                }
                style.push_solution(out, puzzle, Some(grid), remark);
            }
        }
    }

    /// Ends the listing, which begins here if there was no solution, and counts its verdict.
    pub fn end(&mut self, report: &mut Report, record: &Record<()>, with_steps: bool) {
        let outcome = record.verdict.unwrap_or(Outcome::Undecided);
        let is_empty = self.begin(report, outcome);
        match self.look {
            Look::Json => {
                let steps = record.stats.filter(|_| with_steps).map(|stats| stats.steps);
                let json = json_text(&Placed::new(self.job, record).with_steps(steps));
                report.line(json.split_once(SOLUTIONS).map_or("]}", |(_, rest)| rest));
            }
            Look::Text(style) if style.format == Format::Line => report.line(""),
            Look::Text(style) if is_empty => {
                style.push_solution(&mut report.text, &self.puzzle, None, Some(outcome.words()))
            }
            _ => {}
        }
        report.count(record);
        match (&record.reason, outcome) {
            // The reason starts with its own place.
            (Some(reason), Outcome::Unsolvable) => {
                report.messages += &Severity::Note.line(format_args!("{}, {reason}", self.job.file))
            }
            (None, _) if self.puzzle.clues().is_full() => {
                report.say(Severity::Note, self.job, "this grid is already solved")
            }
            _ => report.explain(self.job, record),
        }
    }

    /// Adds the job's tags to a listing that has ended, and is still whole in the report.
    pub fn attach_tags(&self, report: &mut Report) {
        let format = match self.look {
            Look::Json => return,
            Look::Drawn => Format::Grid,
            Look::Text(style) => style.format,
        };
        self.job.entry.tags.attach(&mut report.text, self.start, format);
    }

    /// Writes what comes before the solutions. False if that has been done.
    fn begin(&mut self, report: &mut Report, outcome: Outcome) -> bool {
        if std::mem::replace(&mut self.has_begun, true) {
            return false;
        }
        let (puzzle, words, color) = (&*self.puzzle, outcome.words(), report.screen.color);
        match self.look {
            Look::Json => {
                let json = json_text(&Placed::new(self.job, Solve::opening(puzzle, outcome)));
                report.text.extend([json.split(SOLUTIONS).next().unwrap_or_default(), SOLUTIONS]);
            }
            Look::Drawn => {
                report.begin(self.job.index, Format::Grid);
                self.start = report.text.len();
                if !words.is_empty() {
                    draw_grid(&mut report.text, puzzle, puzzle.clues(), (&[], HIGHLIGHT), color);
                    report.line(paint(words, HIGHLIGHT, color));
                }
            }
            Look::Text(style) => {
                report.begin(self.job.index, style.format);
                self.start = report.text.len();
                if !words.is_empty() && style.format != Format::Ipuz {
                    style.push_puzzle(&mut report.text, puzzle);
                    push_words(&mut report.text, style.format, words);
                }
            }
        }
        true
    }
}

/// Appends a verdict to a puzzle's text. A line is left open, for its solutions.
fn push_words(out: &mut String, format: Format, words: &str) {
    let _ = match format {
        Format::Line => {
            out.pop();
            write!(out, "\t{words}")
        }
        Format::OpenSudoku => writeln!(out, "  <!-- {words} -->"),
        _ => writeln!(out, "{words}"),
    };
}

/// Writes the original text of a bad puzzle, as far as the format allows, and then its verdict.
fn bad(report: &mut Report, job: &Job, bad: &Fault, format: Format) {
    report.begin(job.index, format);
    let words = Outcome::Bad.words();
    match format {
        Format::Json => {}
        Format::OpenSudoku => push_words(&mut report.text, format, words),
        Format::Ipuz => report.line(format!("{{\"verdict\":\"bad\",\"notes\":\"{words}\"}}")),
        Format::Line => {
            // One line for each puzzle, in which only the first field is the original.
            let lines: Vec<_> = bad.text.lines().filter(|line| !line.trim().is_empty()).collect();
            let is_line = job.entry.style.format == Format::Line;
            let own = if is_line { &lines[lines.len().saturating_sub(1)..] } else { &lines };
            report.echo(&(own.join(" ").replace('\t', " ") + "\t" + words));
        }
        _ => {
            report.echo(if job.index == 1 { &bad.text } else { bad.text.trim_start_matches('\n') });
            push_words(&mut report.text, format, words);
        }
    }
}
