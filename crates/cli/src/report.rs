//! What a command says about its puzzles: results, messages and the outcome.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use quadrille::formats::{BadPuzzle, Format, Style, push_json_fields};
use quadrille_sudoku::{Puzzle, Stats, Stop};

use crate::input::Job;
use crate::output::Screen;
use crate::status::Status;
use crate::terminal::{self, Level, escape};

/// The results of a run of puzzles, which are written out when their turn comes.
#[derive(Debug, Default)]
pub(crate) struct Report {
    /// For the output.
    pub text: String,
    /// What the output is, to decide on drawing and colour.
    pub screen: Screen,
    /// For standard error.
    pub(crate) messages: String,
    /// For standard error, unless they have been said before.
    pub(crate) notes: Vec<String>,
    /// Whether `text` belongs inside an OpenSudoku document.
    pub(crate) is_xml: bool,
    pub(crate) totals: Totals,
    /// The file and line of the puzzle at hand, if its record is to name them.
    place: Option<(String, usize)>,
}

/// The sum of some outcomes.
#[derive(Debug, Default)]
pub(crate) struct Totals {
    pub status: Status,
    /// How many puzzles had each verdict.
    pub verdicts: BTreeMap<&'static str, u64>,
    /// The steps that each engine took, where they were counted.
    pub steps: BTreeMap<&'static str, Option<u64>>,
}

impl Totals {
    pub(crate) fn add(&mut self, other: Self) {
        self.status = self.status.max(other.status);
        other
            .verdicts
            .into_iter()
            .for_each(|(name, count)| *self.verdicts.entry(name).or_default() += count);
        other.steps.into_iter().for_each(|(engine, steps)| self.add_steps(engine, steps));
    }

    pub(crate) fn add_steps(&mut self, engine: &'static str, steps: Option<u64>) {
        let sum = self.steps.entry(engine).or_insert(Some(0));
        *sum = sum.zip(steps).map(|(sum, steps)| sum.saturating_add(steps));
    }
}

/// What became of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Unique,
    /// It has a solution, and nobody asked whether there are more.
    Solved,
    Multiple,
    Unsolvable,
    Bad,
    Undecided,
}

impl Outcome {
    /// Its name in JSON, the line that announces it in other output, and its status.
    const fn parts(self) -> (&'static str, &'static str, Status) {
        match self {
            Self::Unique => ("unique", "", Status::Success),
            Self::Solved => ("solved", "", Status::Success),
            Self::Multiple => ("multiple", "Multiple Solutions", Status::Multiple),
            Self::Unsolvable => ("unsolvable", "Unsolvable", Status::Unsolvable),
            Self::Bad => ("bad", "Bad Puzzle", Status::BadInput),
            Self::Undecided => ("undecided", "Undecided", Status::Undecided),
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        self.parts().0
    }

    pub(crate) const fn words(self) -> &'static str {
        self.parts().1
    }

    pub(crate) const fn status(self) -> Status {
        self.parts().2
    }
}

impl Report {
    pub(crate) fn new(screen: Screen) -> Self {
        Self { screen, ..Self::default() }
    }

    /// Makes the exit code at least this.
    pub(crate) fn raise(&mut self, status: Status) {
        self.totals.status = self.totals.status.max(status);
    }

    /// Counts `count` puzzles with this outcome, and raises the exit code to match.
    pub(crate) fn record(&mut self, outcome: Outcome, count: u64) {
        if count > 0 {
            self.tally(outcome.name(), count);
            self.raise(outcome.status());
        }
    }

    /// Counts puzzles for `--stats`, and leaves the exit code alone.
    pub(crate) fn tally(&mut self, name: &'static str, count: u64) {
        *self.totals.verdicts.entry(name).or_default() += count;
    }

    pub(crate) fn record_search(&mut self, stats: Stats) {
        self.totals.add_steps(stats.engine.name(), Some(stats.steps));
    }

    /// Says something about a puzzle on standard error, after its file and line.
    pub(crate) fn say(&mut self, level: Level, job: &Job, message: impl Display) {
        self.messages +=
            &level.line(format_args!("{}, line {}: {message}", job.file, job.entry.line));
    }

    /// Says something on standard error, but only once in the whole run.
    pub(crate) fn note(&mut self, note: &str) {
        if !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.into());
        }
    }

    /// The job's puzzle. If it is bad, this records that and says why on standard error; with
    /// `json`, it also writes the record.
    pub(crate) fn puzzle<'j>(
        &mut self,
        job: &'j Job,
        json: bool,
    ) -> Result<&'j Puzzle, &'j BadPuzzle> {
        job.entry.notes.iter().for_each(|note| self.note(note));
        self.place = (json && job.among_files).then(|| (job.file.into(), job.entry.line));
        job.entry.puzzle.as_ref().map_err(|bad| {
            self.record(Outcome::Bad, 1);
            self.messages += &terminal::describe(job.file, bad);
            if json {
                self.open_record(job.index, Outcome::Bad, None);
                self.field("reason", bad.to_string());
                self.close_record();
            }
            &**bad
        })
    }

    /// Records that the work on a puzzle was cut short, and says why.
    pub(crate) fn gave_up(&mut self, job: &Job, stop: Stop) {
        self.record(Outcome::Undecided, 1);
        self.say(Level::Note, job, stop);
    }

    /// The style for writing `puzzle` in `format`. If the format cannot hold it, this says so and
    /// makes that a usage error.
    pub(crate) fn style(
        &mut self,
        puzzle: &Puzzle,
        format: Format,
        job: Option<&Job>,
    ) -> Option<Style> {
        let style = Style::holding(puzzle, format);
        let shape = puzzle.shape();
        match (&style, job) {
            (Err(error), Some(job)) => self.say(Level::Error, job, error),
            (Err(error), None) => self.messages += &Level::Error.line(error),
            (Ok(_), _) if format == Format::Sized && shape.box_height() != shape.box_width() => {
                self.note(&format!(
                    "the sized format does not record the box shape; read it with --box {shape}"
                ));
            }
            (Ok(_), _) => {}
        }
        style.inspect_err(|_| self.raise(Status::Usage)).ok()
    }

    /// Begins the text for the puzzle at `index`: an empty line parts grids, and XML is enclosed.
    pub(crate) fn begin(&mut self, index: u64, style: Style) {
        self.is_xml |= style.format == Format::OpenSudoku;
        if index > 1 && !style.is_one_line() {
            self.text.push('\n');
        }
    }

    /// Writes the original text of a bad puzzle, made safe if it is bound for a terminal.
    pub(crate) fn echo(&mut self, text: &str) {
        for line in text.lines().flat_map(|line| line.split('\r')) {
            self.text += &if self.screen.is_terminal { escape(line) } else { line.into() };
            self.text.push('\n');
        }
    }

    /// Starts a line of JSON with the fields that every record has.
    pub(crate) fn open_record(&mut self, index: u64, outcome: Outcome, puzzle: Option<&Puzzle>) {
        let _ = write!(self.text, "{{\"index\":{index},\"verdict\":\"{}\"", outcome.name());
        if let Some(puzzle) = puzzle {
            self.text.push(',');
            push_json_fields(&mut self.text, puzzle);
        }
    }

    /// Adds a field to the open record.
    pub(crate) fn field(&mut self, key: &str, value: impl Into<serde_json::Value>) {
        let _ = write!(self.text, ",\"{key}\":{}", value.into());
    }

    pub(crate) fn close_record(&mut self) {
        if let Some((file, line)) = self.place.take() {
            self.field("file", file);
            self.field("line", line);
        }
        self.text.push_str("}\n");
    }
}
