//! What `solve` writes for one puzzle: a lone solution, or else the puzzle, its verdict in words,
//! and any solutions. Solutions are written as they come, so that there can be any number.

use std::fmt::Write;

use quadrille::formats::{BadPuzzle, Format, Style, push_ipuz, push_json_grid};
use quadrille_sudoku::{Grid, Puzzle};

use crate::input::Job;
use crate::report::{Outcome, Report};
use crate::terminal::{self, HIGHLIGHT};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    /// For a terminal.
    Drawn,
    /// A record, which is left open for further fields.
    Json,
    Text(Style),
}

#[derive(Debug)]
pub(super) struct Listing<'a> {
    index: u64,
    puzzle: &'a Puzzle,
    look: Look,
    /// The verdict, once it has been written.
    outcome: Option<Outcome>,
}

impl<'a> Listing<'a> {
    pub(super) fn new(index: u64, puzzle: &'a Puzzle, look: Look) -> Self {
        Self { index, puzzle, look, outcome: None }
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Writes a solution, after the verdict if it is the first.
    pub(super) fn add(&mut self, report: &mut Report, outcome: Outcome, grid: &Grid) {
        let is_first = self.begin(report, outcome);
        let (puzzle, color, out) = (self.puzzle, report.screen.color, &mut report.text);
        match self.look {
            Look::Drawn => terminal::draw_grid(out, puzzle, grid, (&[], HIGHLIGHT), color),
            Look::Json => {
                out.extend((!is_first).then_some(','));
                push_json_grid(out, grid, puzzle.symbols());
            }
            Look::Text(style) if style.format == Format::Ipuz => {
                let words = Some(outcome.words()).filter(|words| !words.is_empty());
                push_ipuz(out, puzzle.clues(), puzzle.symbols(), Some(grid), words);
            }
            Look::Text(style) if style.format == Format::Line => {
                out.extend((outcome == Outcome::Multiple).then_some('\t'));
                style.push_grid(out, grid, puzzle.symbols());
                out.pop();
            }
            Look::Text(style) => {
                // A sized grid has its header to set it apart.
                out.extend(
                    (!is_first && !style.is_one_line() && style.format != Format::Sized)
                        .then_some('\n'),
                );
                style.push_grid(out, grid, puzzle.symbols());
            }
        }
    }

    /// Ends the listing, which begins here if there was no solution.
    pub(super) fn end(&mut self, report: &mut Report, outcome: Outcome) {
        let is_empty = self.begin(report, outcome);
        let (puzzle, out) = (self.puzzle, &mut report.text);
        match self.look {
            Look::Json => out.push(']'),
            Look::Text(style) if style.format == Format::Line => out.push('\n'),
            Look::Text(style) if style.format == Format::Ipuz && is_empty => {
                push_ipuz(out, puzzle.clues(), puzzle.symbols(), None, Some(outcome.words()));
            }
            _ => {}
        }
    }

    /// Writes what comes before the solutions. False if that has been done.
    fn begin(&mut self, report: &mut Report, outcome: Outcome) -> bool {
        if self.outcome.replace(outcome).is_some() {
            return false;
        }
        let (puzzle, words) = (self.puzzle, outcome.words());
        match self.look {
            Look::Json => {
                report.open_record(self.index, outcome, Some(puzzle));
                report.text.push_str(",\"solutions\":[");
            }
            Look::Drawn => {
                report.begin(self.index, Format::Grid.into());
                if !words.is_empty() {
                    let color = report.screen.color;
                    terminal::draw_grid(
                        &mut report.text,
                        puzzle,
                        puzzle.clues(),
                        (&[], HIGHLIGHT),
                        color,
                    );
                    let _ = writeln!(report.text, "{}", terminal::paint(words, HIGHLIGHT, color));
                }
            }
            Look::Text(style) => {
                report.begin(self.index, style);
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
pub(super) fn bad(report: &mut Report, job: &Job, bad: &BadPuzzle, format: Format) {
    report.begin(job.index, format.into());
    let words = Outcome::Bad.words();
    match format {
        Format::Json => {}
        Format::OpenSudoku => push_words(&mut report.text, format, words),
        Format::Ipuz => report.text += &format!("{{\"verdict\":\"bad\",\"notes\":\"{words}\"}}\n"),
        Format::Line => {
            // One line for each puzzle, in which only the first field is the original.
            let lines: Vec<_> =
                bad.text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).collect();
            let is_line = job.entry.style.format == Format::Line;
            let own = if is_line { &lines[lines.len().saturating_sub(1)..] } else { &lines };
            report.echo(&(own.join(" ").replace('\t', " ") + "\t" + words));
        }
        _ => {
            let is_first = job.index == 1;
            report.echo(if is_first {
                &bad.text
            } else {
                bad.text.trim_start_matches(['\n', '\r'])
            });
            push_words(&mut report.text, format, words);
        }
    }
}
