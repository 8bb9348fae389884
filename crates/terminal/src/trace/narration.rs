//! A trace as lines of text.

use anstyle::Style;
use quadrille_teach::{Action, Labelled, TraceEvent, TraceSettings, Verbosity};
use unicode_width::UnicodeWidthStr;

use super::SOLVED;
use crate::matrix::glossary;
use crate::{BLANK, CLUE, FAULT, FILLED, HIGHLIGHT, escape, paint};

/// A Sudoku meaning that would pass this column goes on a line of its own.
const SCREEN: usize = 80;
/// Guesses that are nested deeper than this are indented no further.
const MOST_INDENTED: usize = 12;

/// Tells the events of one trace, in order.
#[derive(Debug)]
pub struct Narration {
    /// Said before the first event.
    opening: Option<String>,
    detail: Verbosity,
    color: bool,
    /// For each item that is being branched on, whether that is a guess. Only guesses indent.
    guesses: Vec<bool>,
}

impl Narration {
    /// Begins on a trace with these settings.
    pub fn new(labelled: &Labelled, settings: TraceSettings, color: bool) -> Self {
        let (items, options) = (labelled.items.len(), labelled.options.len());
        let rule = settings.rule.description(labelled);
        let opening = format!("Items: {items}. Options: {options}. Rule: choose {rule}.\n")
            + &glossary(labelled);
        Self { opening: Some(opening), detail: settings.detail, color, guesses: Vec::new() }
    }

    /// The lines for the next event. The margin numbers the steps.
    pub fn tell(&mut self, event: &TraceEvent) -> String {
        let opening = self.opening.take().unwrap_or_default();
        let action = &event.action;
        if let Action::End(_) = action {
            return format!("{opening}{}\n", paint(&event.text, CLUE, self.color));
        }
        let was_forced =
            matches!(action, Action::Leave { .. }) && self.guesses.pop() == Some(false);
        if was_forced && self.detail == Verbosity::Choices {
            return opening;
        }
        let nesting = self.guesses.iter().filter(|&&guess| guess).count().min(MOST_INDENTED);
        if let Action::Choose { branches, .. } = action {
            self.guesses.push(*branches > 1);
        }
        let (inset, style) = match action {
            Action::Choose { branches: 0, .. } => (0, FAULT),
            Action::Choose { branches: 2.., .. } => (0, HIGHLIGHT),
            Action::Solution { .. } => (0, SOLVED),
            Action::Unlink { .. } | Action::Relink { .. } => (3, BLANK),
            Action::Hide { .. } | Action::Unhide { .. } => (2, BLANK),
            _ => (usize::from(action.detail() == Verbosity::Covers), Style::new()),
        };
        let is_step = matches!(action, Action::Try { .. } | Action::Skip { .. });
        let number = if is_step { event.step.to_string() } else { String::new() };
        let indent = "│ ".repeat(nesting) + &"  ".repeat(inset);
        let text = escape(&event.text);
        let mut out = format!("{opening}{number:>4}  {indent}{}", paint(&text, style, self.color));
        if let Some(meaning) = &event.sudoku {
            let meaning = format!("[{}]", escape(meaning));
            if 7 + indent.width() + text.width() + meaning.width() > SCREEN {
                out += &format!("\n      {indent} ");
            }
            out += &format!(" {}", paint(meaning, FILLED, self.color));
        }
        out + "\n"
    }
}
