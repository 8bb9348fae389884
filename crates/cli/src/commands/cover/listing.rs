//! Writing the solutions of an exact-cover problem as they come.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::time::{Duration, Instant};

use quadrille_dlx::OptionId;
use quadrille_dlx::text::Document;
use quadrille_learn::{Engine, Unproved};
use serde_json::{Value, json};
use tempfile::SpooledTempFile;

use crate::output::Output;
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
    /// Whether the solutions are samples, which say nothing of how many there are.
    are_samples: bool,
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
        Self {
            document,
            output,
            json,
            count: 0,
            are_samples: false,
            text,
            numbers,
            written: Instant::now(),
        }
    }

    pub(super) fn output(&mut self) -> &mut Output {
        self.output
    }

    pub(super) fn len(&self) -> u64 {
        self.count
    }

    /// Says that samples are to come.
    pub(super) fn begin_samples(&mut self, is_uniform: bool) {
        self.are_samples = true;
        if !is_uniform && !self.json {
            self.text += "| Not uniform: the solutions could not be counted, so some are likelier than others.\n";
        }
    }

    pub(super) fn add(&mut self, options: &[OptionId]) -> Result<()> {
        self.count += 1;
        if self.count == 2 && !self.json && !self.are_samples {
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

    /// Writes what is held, and the verdict if there is one. JSON also gets these `fields`.
    pub(super) fn finish(
        &mut self,
        outcome: Option<Outcome>,
        engine: Engine,
        fields: &[(&str, Value)],
    ) -> Result<()> {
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
            self.text += &format!("],\"verdict\":{verdict},\"engine\":\"{engine}\"");
            for (name, value) in fields {
                self.text += &format!(",\"{name}\":{}", json_text(value));
            }
            self.text += "}\n";
        } else if let Some(outcome @ (Outcome::Unsolvable | Outcome::Undecided)) = outcome {
            let gap = if self.count > 0 { "\n" } else { "" };
            self.text += &format!("{gap}{}\n", outcome.words());
        }
        self.output.write(&self.text)
    }

    /// Writes the cheapest solutions, or the dearest. Each stands by itself.
    pub(super) fn write_best(&mut self, best: &[(i128, Vec<OptionId>)]) -> Result<()> {
        let blocks =
            Vec::from_iter(best.iter().map(|(cost, options)| self.priced(*cost, "", options)));
        self.output.write(blocks.join("\n") + if self.json { "\n" } else { "" })
    }

    /// Writes what was known when a limit came. In JSON that is one record, which has no `cost` of
    /// its own, so that it cannot pass for the answer.
    pub(super) fn write_unproved(&mut self, unproved: &Unproved, is_dearest: bool) -> Result<()> {
        let Unproved { best, bound, .. } = unproved;
        let priced =
            |(cost, options): &(i128, Vec<OptionId>)| self.priced(*cost, ", unproved", options);
        let mut blocks = Vec::from_iter(best.iter().map(priced));
        if self.json {
            let (verdict, best) = (Outcome::Undecided.name(), blocks.join(","));
            return self.output.write(format!(
                "{{\"verdict\":\"{verdict}\",\"bound\":{bound},\"best\":[{best}]}}\n"
            ));
        }
        let side = if is_dearest { "more" } else { "less" };
        blocks.push(format!(
            "No solution costs {side} than {bound}.\n{}\n",
            Outcome::Undecided.words()
        ));
        self.output.write(blocks.join("\n"))
    }

    fn priced(&self, cost: i128, remark: &str, options: &[OptionId]) -> String {
        let (numbers, options) = (self.places(options), self.spell(options));
        match self.json {
            true => format!("{{\"cost\":{cost},\"options\":{options},\"numbers\":{numbers}}}"),
            false => format!("Cost {cost}{remark}\n{options}"),
        }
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
    fn places(&self, options: &[OptionId]) -> Value {
        options.iter().map(|&option| self.document.place(option)).collect()
    }
}

fn unheld(error: io::Error) -> Error {
    Error::io("cannot hold the options' numbers in a temporary file", error)
}
