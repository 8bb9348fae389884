//! Writing the solutions of an exact-cover problem as they come.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::time::{Duration, Instant};

use quadrille_dlx::OptionId;
use quadrille_dlx::text::Document;
use quadrille_learn::Engine;
use serde_json::json;
use tempfile::SpooledTempFile;

use crate::output::Output;
use crate::progress;
use crate::status::{Error, Result};
use crate::terminal::{escape, json_text};
use quadrille_terminal::Outcome;

/// Text is held back until there is this much, or the last write was this long ago.
const MOST_HELD: usize = 1 << 16;
const LONGEST_HELD: Duration = Duration::from_millis(50);

pub(super) struct Listing<'a> {
    document: &'a Document,
    output: &'a mut Output,
    json: bool,
    count: u64,
    /// What is not yet written. The first solution waits here, since a second one changes the
    /// line above it.
    text: String,
    written: Instant,
    /// In JSON the options' numbers follow all the solutions, so they wait here.
    numbers: BufWriter<SpooledTempFile>,
}

impl<'a> Listing<'a> {
    pub(super) fn new(document: &'a Document, output: &'a mut Output, json: bool) -> Self {
        let text = if json { r#"{"solutions":["# } else { "" }.to_owned();
        let numbers = BufWriter::new(SpooledTempFile::new(MOST_HELD << 8));
        Self { document, output, json, count: 0, text, numbers, written: Instant::now() }
    }

    pub(super) fn output(&mut self) -> &mut Output {
        self.output
    }

    pub(super) fn len(&self) -> u64 {
        self.count
    }

    pub(super) fn add(&mut self, options: &[OptionId]) -> Result<()> {
        self.count += 1;
        progress::add_solutions(1);
        if self.count == 2 && !self.json {
            self.text.insert_str(0, &format!("{}\n\n", Outcome::Multiple.words()));
        }
        if self.count > 1 {
            self.text.push(if self.json { ',' } else { '\n' });
        }
        self.text += &self.spell(options);
        if self.json {
            let comma = if self.count > 1 { "," } else { "" };
            let places = self.places(options);
            write!(self.numbers, "{comma}{places}").map_err(unheld)?;
        }
        if self.count > 1 && (self.text.len() > MOST_HELD || self.written.elapsed() > LONGEST_HELD)
        {
            self.output.write(std::mem::take(&mut self.text))?;
            self.written = Instant::now();
        }
        Ok(())
    }

    /// Writes what is held, and the verdict if there is one.
    pub(super) fn finish(&mut self, outcome: Option<Outcome>, engine: Engine) -> Result<()> {
        if self.json {
            self.output.write(std::mem::take(&mut self.text) + r#"],"numbers":["#)?;
            self.numbers.rewind().map_err(unheld)?;
            let mut held = BufReader::new(self.numbers.get_mut());
            while let piece @ [_, ..] = held.fill_buf().map_err(unheld)? {
                let length = piece.len();
                self.output.write(piece)?;
                held.consume(length);
            }
            let verdict = json!(outcome.map(Outcome::name));
            self.text += &format!("],\"verdict\":{verdict},\"engine\":\"{engine}\"}}\n");
        } else if let Some(outcome @ (Outcome::Unsolvable | Outcome::Undecided)) = outcome {
            let gap = if self.count > 0 { "\n" } else { "" };
            self.text += &format!("{gap}{}\n", outcome.words());
        }
        self.output.write(&self.text)
    }

    /// Writes one of the cheapest solutions, which stands by itself.
    pub(super) fn add_priced(&mut self, cost: u128, options: &[OptionId]) -> Result<()> {
        let gap = if self.count > 0 { "\n" } else { "" };
        let (numbers, options) = (self.places(options), self.spell(options));
        self.count += 1;
        self.output.write(match self.json {
            true => format!("{{\"cost\":{cost},\"options\":{options},\"numbers\":{numbers}}}\n"),
            false => format!("{gap}Cost {cost}\n{options}"),
        })
    }

    /// The options' lines. Solutions come in the order of the file.
    fn spell(&self, options: &[OptionId]) -> String {
        let lines = self.document.problem.labels(options.iter().copied());
        match self.json {
            true => json_text(&json!(lines)),
            false if lines.is_empty() => "| no options\n".into(),
            false => lines.iter().map(|line| format!("{}\n", escape(line))).collect(),
        }
    }

    /// The options' places in the file, from 1.
    fn places(&self, options: &[OptionId]) -> serde_json::Value {
        options.iter().map(|&option| self.document.place(option)).collect()
    }
}

fn unheld(error: io::Error) -> Error {
    Error::io("cannot hold the options' numbers in a temporary file", error)
}
