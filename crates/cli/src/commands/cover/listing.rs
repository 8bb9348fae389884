//! Writing the solutions of an exact-cover problem as they come.

use std::time::{Duration, Instant};

use quadrille_dlx::OptionId;
use quadrille_dlx::text::Document;
use quadrille_sudoku::Engine;
use serde_json::json;

use crate::output::Output;
use crate::progress;
use crate::report::Outcome;
use crate::status::Result;
use crate::terminal::{escape, json_text};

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
}

impl<'a> Listing<'a> {
    pub(super) fn new(document: &'a Document, output: &'a mut Output, json: bool) -> Self {
        let text = if json { r#"{"solutions":["# } else { "" }.to_owned();
        Self { document, output, json, count: 0, text, written: Instant::now() }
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
        let (gap, options) = (if self.count > 0 { "\n" } else { "" }, self.spell(options));
        self.count += 1;
        self.output.write(match self.json {
            true => format!("{{\"cost\":{cost},\"options\":{options}}}\n"),
            false => format!("{gap}Cost {cost}\n{options}"),
        })
    }

    /// The options' lines, in the order of the file.
    fn spell(&self, options: &[OptionId]) -> String {
        let mut options = options.to_vec();
        options.sort_unstable();
        let lines = self.document.problem.labels(options);
        match self.json {
            true => json_text(&json!(lines)),
            false if lines.is_empty() => "| no options\n".into(),
            false => lines.iter().map(|line| format!("{}\n", escape(line))).collect(),
        }
    }
}
