//! A whole search as slides: a page for each event, with its narration below the picture.

use quadrille_print::page::{Anchor, Picture, grey};

use super::canvas::{Canvas, DARK, FAINT, width};
use super::matrix::Shading;
use super::state::State;
use super::{links, matrix, tree};
use crate::{Action, Fate, Labelled, TraceEvent, Tree, Verbosity};

/// The most marks on all the pages together. Each takes about 100 bytes of memory.
const MOST_MARKS: usize = 3_000_000;
/// The most events that are held while a tree is laid out.
const MOST_CHOICES: usize = 10_000;
/// A page is at least this wide, to leave room for its narration.
const LEAST_WIDTH: f32 = 480.0;
const LINE: f32 = 17.0;

/// What the frames of a search show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// The matrix, as it is crossed out and restored.
    Matrix,
    /// The links, as they dance.
    Links,
    /// The search tree, as it grows.
    Tree,
}

/// The frames would not fit in memory.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("this search is too large to draw frame by frame")]
pub struct TooManyFrames;

/// Draws the state before a search, and then after each event of this `detail`. Finer events are
/// not shown one by one, but their effects are, so `events` must be told at [`Verbosity::Links`].
pub fn frames(
    labelled: &Labelled,
    events: impl Iterator<Item = TraceEvent>,
    view: View,
    detail: Verbosity,
) -> Result<Picture, TooManyFrames> {
    let mut slides = Slides::default();
    if view == View::Tree {
        // The tree changes only at a choice. It is laid out whole, so that no box moves later.
        let is_choice = |event: &TraceEvent| event.action.detail() == Verbosity::Choices;
        let events: Vec<_> = events.filter(is_choice).take(MOST_CHOICES + 1).collect();
        if events.len() > MOST_CHOICES {
            return Err(TooManyFrames);
        }
        let layout = tree::Layout::of(&Tree::of(labelled, events.iter().cloned()));
        let mut grown = Tree::new(labelled);
        slides.add(tree::draw(&grown, &layout, None), None)?;
        for event in &events {
            grown.add(event);
            slides.add(tree::draw(&grown, &layout, Some(grown.current)), Some(event))?;
        }
        return Ok(slides.finish());
    }

    let draw = |state: &State, event: Option<&TraceEvent>| {
        let action = event.map(|event| &event.action);
        match view {
            View::Links => links::draw(labelled, state, action),
            _ => matrix::draw(labelled, &shading(labelled, state, action, detail)),
        }
    };
    let (mut state, mut latest) = (State::default(), None);
    for event in events {
        let has_frame = event.action.detail() <= detail;
        // The latest event's frame is drawn only now, when all that it set off has happened.
        if has_frame {
            slides.add(draw(&state, latest.as_ref()), latest.as_ref())?;
        }
        state.apply(labelled, &event.action);
        if has_frame {
            latest = Some(event);
        }
    }
    slides.add(draw(&state, latest.as_ref()), latest.as_ref())?;
    Ok(slides.finish())
}

fn shading(
    labelled: &Labelled,
    state: &State,
    action: Option<&Action>,
    detail: Verbosity,
) -> Shading {
    let mut items = vec![Fate::Kept; labelled.items.len()];
    let mut options = vec![Fate::Kept; labelled.options.len()];
    for &item in state.covered.keys() {
        items[item] = Fate::Removed;
    }
    for &option in &state.hidden {
        options[option] = Fate::Removed;
    }
    // The search covers an item as soon as it chooses it. Where covers are not told, the item and
    // its options stay in the picture until one of those is tried.
    let is_choosing = matches!(action, Some(Action::Choose { .. } | Action::Undo { .. }));
    if let Some((item, its_options)) = state.choices.last()
        && (is_choosing && detail == Verbosity::Choices && state.covered.contains_key(item))
    {
        items[*item] = Fate::Kept;
        for &option in its_options {
            options[option] = Fate::Kept;
        }
    }
    for &option in &state.chosen {
        options[option] = Fate::Clue;
    }
    let current = action.and_then(Action::item);
    Shading { items, options, current, legend: " Black: chosen. Pale: crossed out." }
}

/// The frames so far, each with the lines that go below it.
#[derive(Default)]
struct Slides {
    frames: Vec<(Canvas, Vec<String>)>,
    marks: usize,
}

impl Slides {
    fn add(&mut self, canvas: Canvas, event: Option<&TraceEvent>) -> Result<(), TooManyFrames> {
        self.marks += canvas.page.marks.len();
        if self.marks > MOST_MARKS {
            return Err(TooManyFrames);
        }
        let room = canvas.size.0.max(LEAST_WIDTH) - 24.0;
        let mut lines = match event {
            Some(event) => wrap(&format!("Step {}. {}", event.step, event.text), room),
            None => vec!["The search has not begun.".into()],
        };
        if let Some(meaning) = event.and_then(|event| event.sudoku.as_ref()) {
            lines.extend(wrap(meaning, room));
        }
        self.frames.push((canvas, lines));
        Ok(())
    }

    /// All the pictures have one size, and each page gets room for the longest narration.
    fn finish(self) -> Picture {
        let (across, down) = self.frames[0].0.size;
        let most_lines = self.frames.iter().map(|(_, lines)| lines.len()).max().unwrap_or(0);
        let size = (across.max(LEAST_WIDTH), down + 16.0 + most_lines as f32 * LINE);
        let mut pages = Vec::new();
        for (mut canvas, lines) in self.frames {
            canvas.line(&[(12.0, down), (size.0 - 12.0, down)], grey(FAINT));
            for (at, line) in lines.iter().enumerate() {
                canvas.text((12.0, down + 15.0 + at as f32 * LINE), Anchor::Start, DARK, line);
            }
            pages.push(canvas.page);
        }
        Picture { title: "A search, frame by frame".into(), size, pages }
    }
}

/// Breaks a text between words, into lines that fit this much room.
fn wrap(text: &str, room: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}")) <= room => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
