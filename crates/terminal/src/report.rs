//! What a command says about its puzzles: results, messages and the outcome.

use std::collections::BTreeMap;
use std::fmt::Display;

use quadrille_api::{Bad, Outcome, Record};
use quadrille_formats::{Entry, Fault, Format, Problem, escape, json_text};
use quadrille_sudoku::{Puzzle, Rationale};
use serde::Serialize;

use crate::advice;
use crate::message::{Severity, describe};
use crate::status::Status;
use crate::style::Screen;

/// One puzzle, or one piece of bad input, and where it came from.
#[derive(Clone, Debug)]
pub struct Job<'a> {
    /// Its place among all the puzzles, from 1.
    pub index: u64,
    /// The name of its file. Not escaped.
    pub file: &'a str,
    /// Whether it is the only one.
    pub alone: bool,
    /// Whether there are several inputs, so that its index does not say where it is.
    pub among_files: bool,
    /// What the reader made of it.
    pub entry: Entry,
}

/// The results of a run of puzzles, which are written out when their turn comes.
#[derive(Debug, Default)]
pub struct Report {
    /// For the output.
    pub text: String,
    /// What the output is, to decide on drawing and colour.
    pub screen: Screen,
    /// For standard error.
    pub messages: String,
    /// For standard error, unless they have been said before.
    pub notes: Vec<String>,
    /// The formats of the first puzzle in the text and of the last, for joining it to other text.
    pub formats: Option<(Format, Format)>,
    /// The outcomes so far.
    pub totals: Totals,
}

/// The sum of some outcomes.
#[derive(Debug, Default)]
pub struct Totals {
    /// The worst of them, which decides the exit code.
    pub status: Status,
    /// Whether the output is only a part of what was asked for, or the input held no puzzle.
    pub is_partial: bool,
    /// How many puzzles had each verdict.
    pub verdicts: BTreeMap<&'static str, u64>,
    /// The steps that each engine took, where they were counted.
    pub steps: BTreeMap<&'static str, Option<u64>>,
    /// Why each engine was first chosen.
    pub reasons: BTreeMap<&'static str, Rationale>,
}

impl Totals {
    /// Takes in another sum.
    pub fn add(&mut self, other: Self) {
        self.status = self.status.max(other.status);
        self.is_partial |= other.is_partial;
        for (name, count) in other.verdicts {
            *self.verdicts.entry(name).or_default() += count;
        }
        for (engine, why) in other.reasons {
            self.reasons.entry(engine).or_insert(why);
        }
        for (engine, steps) in other.steps {
            self.add_steps(engine, steps);
        }
    }

    /// Takes in an engine's steps. If any went uncounted, so does their sum.
    pub fn add_steps(&mut self, engine: &'static str, steps: Option<u64>) {
        let sum = self.steps.entry(engine).or_insert(Some(0));
        *sum = sum.zip(steps).map(|(sum, steps)| sum.saturating_add(steps));
    }
}

/// A record, with its place among the inputs and the steps that `--stats` asks for.
#[derive(Debug, Serialize)]
pub struct Placed<'a, R> {
    index: u64,
    #[serde(flatten)]
    record: R,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
}

impl<'a, R> Placed<'a, R> {
    /// The record of a puzzle that came from no input.
    pub fn at(index: u64, record: R) -> Self {
        Self { index, record, steps: None, file: None, line: None }
    }

    /// The record of a job.
    pub fn new(job: &Job<'a>, record: R) -> Self {
        let (file, line) = job.among_files.then_some((job.file, job.entry.line)).unzip();
        Self { file, line, ..Self::at(job.index, record) }
    }

    pub(crate) fn with_steps(self, steps: Option<u64>) -> Self {
        Self { steps, ..self }
    }
}

impl Report {
    /// An empty report for this output.
    pub fn new(screen: Screen) -> Self {
        Self { screen, ..Self::default() }
    }

    /// Makes the exit code at least this.
    pub fn raise(&mut self, status: Status) {
        self.totals.status = self.totals.status.max(status);
    }

    /// Says why a piece of work could not be done, and raises the exit code to match.
    pub fn fail(&mut self, error: impl Display + Into<Status> + Copy) {
        self.messages += &Severity::Error.line(error);
        self.raise(error.into().max(Status::Failure));
    }

    /// Counts `count` puzzles with this outcome, and raises the exit code to match.
    pub fn record(&mut self, outcome: Outcome, count: u64) {
        if count > 0 {
            self.tally(outcome.name(), count);
            self.raise(outcome.into());
        }
    }

    /// Counts puzzles for `--stats`, and leaves the exit code alone.
    pub fn tally(&mut self, name: &'static str, count: u64) {
        *self.totals.verdicts.entry(name).or_default() += count;
    }

    /// Counts the verdict and the search of a record.
    pub fn count<D>(&mut self, record: &Record<D>) {
        if let Some(verdict) = record.verdict {
            self.record(verdict, 1);
        }
        self.count_search(record);
    }

    /// Counts the search of a record. One that was cut short raises the exit code.
    pub fn count_search<D>(&mut self, record: &Record<D>) {
        if let Some(stats) = record.stats {
            self.totals.add_steps(stats.engine.name(), Some(stats.steps));
            self.totals.reasons.entry(stats.engine.name()).or_insert(stats.reason);
        }
        if record.stop.is_some() {
            self.raise(Status::Undecided);
        }
    }

    /// Says on standard error why a record has no result, if that is so.
    pub fn explain<D>(&mut self, job: &Job, record: &Record<D>) {
        if let Some(reason) = &record.reason {
            self.say(Severity::Note, job, reason);
        }
    }

    /// Writes a line of JSON.
    pub fn json(&mut self, job: &Job, record: &impl Serialize) {
        self.line(json_text(&Placed::new(job, record)));
    }

    /// Writes a line.
    pub fn line(&mut self, text: impl AsRef<str>) {
        self.text.extend([text.as_ref(), "\n"]);
    }

    /// Says something about a puzzle on standard error, after its file and line.
    pub fn say(&mut self, severity: Severity, job: &Job, message: impl Display) {
        self.messages +=
            &severity.line(format_args!("{}, line {}: {message}", job.file, job.entry.line));
    }

    /// Says something on standard error, but only once in the whole run.
    pub fn note(&mut self, note: &str) {
        if !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.into());
        }
    }

    /// Passes on the reader's notes, and what was made of the job's entry. If that is bad, this
    /// records it and says why on standard error; with `json`, it also writes the record.
    pub fn read<T>(
        &mut self,
        job: &Job,
        json: bool,
        made: Result<T, Box<Fault>>,
    ) -> Result<T, Box<Fault>> {
        match &made {
            Ok(_) => advice::notes(&job.entry).iter().for_each(|note| self.note(note)),
            Err(fault) => {
                self.record(Outcome::Bad, 1);
                let holds_none = matches!(fault.problem, Problem::NoPuzzle | Problem::Seems(_));
                self.totals.is_partial |= job.index == 1 && !job.among_files && holds_none;
                self.messages += &describe(job.file, fault, advice::fault(fault));
                if json {
                    self.json(job, &Bad::from(&**fault));
                }
            }
        }
        made
    }

    /// The job's puzzle, as [`Self::read`] passes it on.
    pub fn puzzle<'j>(&mut self, job: &'j Job, json: bool) -> Result<&'j Puzzle, Box<Fault>> {
        self.read(job, json, job.entry.puzzle.as_ref().map_err(Box::clone))
    }

    /// Begins the text for the puzzle at `index`, apart from the one before it.
    pub fn begin(&mut self, index: u64, format: Format) {
        let (first, last) = self.formats.unwrap_or((format, format));
        self.formats = Some((first, format));
        if last != format {
            self.text += &Format::seam(Some(last), Some(format));
        }
        if index > 1 && !format.is_one_line() {
            self.text.push('\n');
        }
    }

    /// Writes the original text of a bad puzzle, made safe if it is bound for a terminal.
    pub fn echo(&mut self, text: &str) {
        for line in text.lines().flat_map(|line| line.split('\r')) {
            self.text += &if self.screen.is_terminal { escape(line) } else { line.into() };
            self.text.push('\n');
        }
    }
}
