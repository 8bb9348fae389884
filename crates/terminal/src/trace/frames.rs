//! A search as an animation: a grid that is filled and rubbed out, or lists that shrink and grow.

use anstyle::Style;
use quadrille_sudoku::Puzzle;
use quadrille_teach::{Action, Family, Labelled, TraceEvent};
use unicode_width::UnicodeWidthStr;

use super::SOLVED;
use crate::columns::{padded, widest};
use crate::{BLANK, CLUE, FAULT, FILLED, HIGHLIGHT, draw, escape, paint};

/// A list of options is cut short at this column, and the items at this many.
const SCREEN: usize = 79;
const MOST_ITEMS: usize = 40;

/// One move of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnimationFrame {
    /// The state of the search, in whole lines.
    pub picture: String,
    /// The line of the picture on which something happens.
    pub focus: usize,
    /// What happens, in whole lines.
    pub words: String,
    /// How long it is shown, as a multiple of the delay. A forced move has 1.
    pub beats: u32,
}

/// The frames of a trace. Without a puzzle, the events must include those of the links.
pub fn frames(
    labelled: &Labelled,
    puzzle: Option<&Puzzle>,
    events: impl Iterator<Item = TraceEvent>,
    color: bool,
) -> impl Iterator<Item = AnimationFrame> {
    let covered = vec![false; labelled.items.len()];
    let hidden = vec![false; labelled.options.len()];
    let mut stage = Stage { labelled, color, covered, hidden, path: Vec::new(), item: None };
    let mut solution = None;
    events.filter_map(move |event| {
        let (style, beats) = stage.follow(&event.action)?;
        match event.action {
            Action::Solution { .. } => solution = Some(stage.path.clone()),
            // A finished search has taken everything back. End on what it found.
            Action::End(_) => {
                if let Some(path) = solution.take() {
                    stage.path = path;
                    stage.covered.fill(true);
                }
            }
            _ => {}
        }
        let (picture, focus) = match puzzle {
            Some(puzzle) => stage.grid(puzzle, &event.action, style),
            None => stage.lists(style),
        };
        let text = paint(escape(&event.text), style, color);
        let meaning = paint(escape(event.sudoku.as_deref().unwrap_or("")), FILLED, color);
        Some(AnimationFrame {
            picture,
            focus,
            words: format!("Step {}. {text}\n{meaning}\n", event.step),
            beats,
        })
    })
}

/// The state of a search, as its events reveal it.
struct Stage<'a> {
    labelled: &'a Labelled,
    color: bool,
    covered: Vec<bool>,
    hidden: Vec<bool>,
    /// The options that have been chosen.
    path: Vec<usize>,
    /// The item that has just been chosen.
    item: Option<usize>,
}

impl Stage<'_> {
    /// Keeps up with an action. If that deserves a frame, gives its style and its beats.
    fn follow(&mut self, action: &Action) -> Option<(Style, u32)> {
        self.item = None;
        match *action {
            Action::Choose { item, branches, .. } => {
                self.item = Some(item);
                return Some((
                    if branches == 0 { FAULT } else { HIGHLIGHT },
                    if branches == 1 { 1 } else { 2 },
                ));
            }
            Action::Try { option } => self.path.push(option),
            Action::Undo { .. } => _ = self.path.pop(),
            Action::Cover { item, .. } => self.covered[item] = true,
            Action::Uncover { item, .. } => self.covered[item] = false,
            Action::Hide { option } => self.hidden[option] = true,
            Action::Unhide { option } => self.hidden[option] = false,
            _ => {}
        }
        match action {
            Action::Try { .. } | Action::Undo { .. } | Action::Skip { .. } => Some((HIGHLIGHT, 1)),
            Action::Solution { .. } => Some((SOLVED, 6)),
            Action::End(_) => Some((CLUE, 0)),
            _ => None,
        }
    }

    fn grid(&self, puzzle: &Puzzle, action: &Action, style: Style) -> (String, usize) {
        let Labelled { items, options, .. } = self.labelled;
        let mut grid = puzzle.clues().clone();
        for option in self.path.iter().map(|&option| &options[option]) {
            if let Some(cell) = option.cell {
                grid.set(cell, option.value);
            }
        }
        let marked = match *action {
            Action::Choose { item, .. } => &items[item].cells[..],
            Action::Try { option } | Action::Undo { option } => options[option].cell.as_slice(),
            _ => &[],
        };
        let width = puzzle.symbols().iter().map(|name| escape(name).width()).max().unwrap_or(1);
        let mut picture = String::new();
        draw(&mut picture, puzzle, self.color, |cell| {
            let name = grid.get(cell).map_or(".", |value| puzzle.symbols().name(value));
            let name = " ".repeat(width.saturating_sub(escape(name).width())) + name;
            match (marked.contains(&cell), self.color) {
                (true, true) => (name, style.invert()),
                (true, false) => (format!("[{name}]"), style),
                (false, false) => (format!(" {name} "), style),
                _ if puzzle.clues().get(cell).is_some() => (name, CLUE),
                _ => (name, if grid.get(cell).is_some() { FILLED } else { BLANK }),
            }
        });
        let cell = marked.get(marked.len() / 2).copied().unwrap_or(0);
        let focus = cell * picture.lines().count() / puzzle.shape().cell_count();
        (picture, focus)
    }

    /// The options chosen, and each primary item with the options that are still in its list.
    fn lists(&self, style: Style) -> (String, usize) {
        let Labelled { items, options, .. } = self.labelled;
        let names = |all: &mut dyn Iterator<Item = &usize>, room: usize| {
            let mut line = String::new();
            for name in all.map(|&option| escape(&options[option].name)) {
                if !line.is_empty() && line.width() + name.width() + 3 > room {
                    return line + " …";
                }
                line.extend([" ", &name]);
            }
            line
        };
        let chosen = names(&mut self.path.iter().rev(), SCREEN - 21);
        let mut picture =
            format!("{}{chosen}\n\n", paint("Chosen, latest first:", CLUE, self.color));
        // Items keep their lines while they all fit. Of many, only those that are left are shown.
        let primary =
            &items[..items.iter().take_while(|item| item.family == Family::Primary).count()];
        let left =
            (0..primary.len()).filter(|&item| primary.len() <= MOST_ITEMS || !self.covered[item]);
        let left: Vec<_> = left.collect();
        let place = left.iter().position(|&item| Some(item) == self.item).unwrap_or(0);
        let first = place.saturating_sub(MOST_ITEMS / 2).min(left.len().saturating_sub(MOST_ITEMS));
        let width = widest(primary.iter().map(|item| &item.name));
        for &item in left[first..].iter().take(MOST_ITEMS) {
            let mut live = items[item].options.iter().filter(|&&option| !self.hidden[option]);
            let list = format!(
                "{:>3}{}",
                live.clone().count(),
                names(&mut live, SCREEN.saturating_sub(width + 6))
            );
            let (mark, list, style) = match self.covered[item] {
                true => (' ', "    covered".into(), BLANK),
                false if Some(item) == self.item => ('›', list, style),
                false => (' ', list, Style::new()),
            };
            picture += &paint(
                format!("{mark} {} {list}", padded(&items[item].name, width)),
                style,
                self.color,
            );
            picture.push('\n');
        }
        if left.len() > MOST_ITEMS {
            picture += &format!("  and {} more items\n", left.len() - MOST_ITEMS);
        }
        (picture + "\n", 2 + place - first)
    }
}
