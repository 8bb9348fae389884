//! Each event in two vocabularies: that of exact cover, and that of Sudoku.

use quadrille_dlx::ItemId;
use quadrille_sudoku::words::{counted, joined};

use crate::{Action, Family, Heuristic, ItemLabel, Labelled, PuzzleLabel, Summary, TraceVerdict};

/// A longer list of names is cut short.
const MOST_NAMES: usize = 9;

pub(crate) struct Narrator<'a> {
    pub(crate) labelled: &'a Labelled,
    pub(crate) rule: Heuristic,
    /// How many solutions the search stops at.
    pub(crate) solutions: u64,
    pub(crate) depth: usize,
}

impl Narrator<'_> {
    /// The event in the words of exact cover.
    pub(crate) fn text(&self, action: &Action) -> String {
        let item = |item: &usize| self.labelled.items[*item].name.as_str();
        let option = |option: &usize| self.labelled.options[*option].name.as_str();
        let node = |node: &Option<usize>| node.as_ref().map_or("the head", option);
        let all = |options: &[usize]| list(options.iter().map(option));
        match action {
            Action::Choose { item, options, branches } => {
                self.choice(*item, options.len(), *branches)
            }
            Action::Try { option: o } if self.labelled.board.is_some() => {
                let items = list(self.labelled.options[*o].items.iter().map(item));
                format!("Try {}, which covers {items}.", option(o))
            }
            Action::Try { option: o } => format!("Try {}.", option(o)),
            Action::Undo { option: o } => format!("Take back {}.", option(o)),
            Action::Skip { item: i } => {
                format!("Take no further option for {}: it has been covered often enough.", item(i))
            }
            Action::Unskip { item: i } => format!("Let {} take options again.", item(i)),
            Action::Leave { item: i } if self.depth == 0 => {
                format!("Nothing more to try for {}, and no choice before it.", item(i))
            }
            Action::Leave { item: i } => format!("Nothing more to try for {}: back up.", item(i)),
            Action::Solution { number, options } => {
                let found = match self.labelled.board {
                    Some(_) => "every item is covered".into(),
                    None => all(options),
                };
                let next = match number {
                    _ if *number >= self.solutions => "",
                    1 => " Go on, to learn whether it is the only one.",
                    _ => " Go on to the next.",
                };
                format!("Solution {number}: {found}.{next}")
            }
            Action::Cover { item: i, options } => {
                format!("Cover {}, hiding {}.", item(i), all(options))
            }
            Action::Uncover { item: i, options } => {
                format!("Uncover {}, restoring {}.", item(i), all(options))
            }
            Action::Purify { item: i, colour, options } => {
                let (item, options) = (item(i), all(options));
                format!("Give {item} the colour {colour}, hiding what disagrees: {options}.")
            }
            Action::Unpurify { item: i, options } => {
                format!("Take the colour from {}, restoring {}.", item(i), all(options))
            }
            Action::Hide { option: o } => format!("Hide {} from its other items.", option(o)),
            Action::Unhide { option: o } => format!("Restore {} to its other items.", option(o)),
            Action::Unlink { item: i, option: o, above, below } => {
                let now = match (above, below) {
                    (None, None) => "the list is empty".into(),
                    _ => format!("{} and {} point to each other", node(above), node(below)),
                };
                format!("Unlink {} from {}: {now}.", option(o), item(i))
            }
            Action::Relink { item: i, option: o, above, below } => {
                let place = match (above, below) {
                    (None, None) => "alone under the head".into(),
                    _ => format!("between {} and {}", node(above), node(below)),
                };
                format!("Relink {} into {}, {place}.", option(o), item(i))
            }
            Action::End(summary) => end(summary),
        }
    }

    fn choice(&self, item: usize, options: usize, branches: usize) -> String {
        let ItemLabel { name, times, .. } = &self.labelled.items[item];
        let left = counted(options, "option");
        let why = match self.rule {
            Heuristic::First => "the first item left",
            Heuristic::Cell if self.labelled.board.is_some() => "no cell has fewer",
            _ if self.labelled.matrix.has_multiplicities() => "no item has fewer ways to go on",
            _ => "no item has fewer",
        };
        let once = self.labelled.matrix.multiplicity(ItemId::new(item)) == (1..=1);
        match branches {
            0 if options == 0 => format!("Dead end: {name} has no option left."),
            0 => format!("Dead end: {name} has only {left} left, but must be covered {times}."),
            _ if once => format!("Choose {name}, with {left}: {why}."),
            _ => format!("Choose {name}, which must be covered {times}, and has {left} left."),
        }
    }

    /// The event in the words of Sudoku, if it means something on the grid.
    pub(crate) fn sudoku(&self, action: &Action) -> Option<String> {
        let board = self.labelled.board.as_ref()?;
        let placed = |option: usize| self.placement(board, option);
        let serves_rule = |item: &usize| {
            matches!(self.labelled.items[*item].family, Family::Rule | Family::Secondary)
        };
        let says = |option: &usize| self.labelled.options[*option].meaning.as_deref();
        Some(match action {
            Action::Choose { item, options, .. } if serves_rule(item) => {
                let meaning = self.labelled.items[*item].meaning.as_deref()?;
                match options.len() {
                    0 => format!("No option is left for the demand that {meaning}."),
                    1 => format!("Forced: one option is left for the demand that {meaning}."),
                    left => {
                        format!("A guess: {left} options are left for the demand that {meaning}.")
                    }
                }
            }
            Action::Try { option } if says(option).is_some() => {
                format!("Suppose that {}.", says(option)?)
            }
            Action::Undo { option } if says(option).is_some() => {
                format!("No longer suppose that {}.", says(option)?)
            }
            Action::Cover { item, .. } | Action::Uncover { item, .. } if serves_rule(item) => {
                let state =
                    if matches!(action, Action::Cover { .. }) { "Settled" } else { "Open again" };
                format!("{state}: {}.", self.labelled.items[*item].meaning.as_deref()?)
            }
            Action::Choose { item, options, .. } => self.sudoku_choice(board, *item, options)?,
            Action::Try { option } => {
                let (cell, symbol) = placed(*option)?;
                format!("Write {symbol} in {cell}.")
            }
            Action::Undo { option } => {
                let (cell, symbol) = placed(*option)?;
                format!("Rub out the {symbol} in {cell}.")
            }
            Action::Solution { .. } => "The grid is full, and breaks no rule.".into(),
            Action::Cover { item, .. } | Action::Uncover { item, .. } => {
                let item = &self.labelled.items[*item];
                let covering = matches!(action, Action::Cover { .. });
                let symbol = item.value.map(|value| board.symbol(value));
                match (item.unit.zip(symbol), covering) {
                    (Some((unit, symbol)), true) => format!("No second {symbol} in {unit}."),
                    (Some((unit, symbol)), false) => {
                        format!("{symbol} is missing from {unit} again.")
                    }
                    (None, true) => format!("No second symbol in {}.", item.name),
                    (None, false) => format!("{} is empty again.", item.name),
                }
            }
            _ => return None,
        })
    }

    /// An item with one option is a single: naked if it is a cell, and otherwise hidden.
    fn sudoku_choice(&self, board: &PuzzleLabel, item: usize, options: &[usize]) -> Option<String> {
        let item = &self.labelled.items[item];
        let placements = options.iter().map(|&option| self.placement(board, option));
        let (cells, symbols): (Vec<_>, Vec<_>) = placements.collect::<Option<_>>()?;
        let Some((unit, value)) = item.unit.zip(item.value) else {
            let (cell, clue) = (&item.name, board.clues[item.cells[0]]);
            return Some(match symbols[..] {
                [] if clue != 0 => {
                    format!("The clue {} in {cell} contradicts the puzzle.", board.symbol(clue))
                }
                [] => format!("No symbol fits in {cell}."),
                [symbol] => format!("Naked single: only {symbol} fits in {cell}."),
                _ => format!("A guess: the candidates of {cell} are {}.", list(symbols)),
            });
        };
        let symbol = board.symbol(value);
        Some(match cells[..] {
            [] => format!("There is no place for {symbol} in {unit}."),
            [cell] => format!("Hidden single: in {unit}, {symbol} fits only in {cell}."),
            _ => format!("A guess: the places for {symbol} in {unit} are {}.", list(cells)),
        })
    }

    /// The names of an option's cell and symbol. Its first item is its cell.
    fn placement<'a>(
        &'a self,
        board: &'a PuzzleLabel,
        option: usize,
    ) -> Option<(&'a str, &'a str)> {
        let option = &self.labelled.options[option];
        Some((&self.labelled.items[option.items[0]].name, board.symbol(option.value?)))
    }
}

fn end(summary: &Summary) -> String {
    let (steps, found) = (counted(summary.steps, "step"), counted(summary.solutions, "solution"));
    match summary.verdict {
        TraceVerdict::Unique => {
            format!("Unique: the whole search, of {steps}, finds one solution.")
        }
        TraceVerdict::Unsolvable => {
            format!("Unsolvable: the whole search, of {steps}, finds no solution.")
        }
        TraceVerdict::Solved => format!("Solved in {steps}. There may be other solutions."),
        TraceVerdict::Undecided => {
            format!("Undecided: cut short after {steps}, with {found} so far.")
        }
        TraceVerdict::Multiple if summary.exhausted => {
            format!("Multiple: the whole search, of {steps}, finds {found}.")
        }
        TraceVerdict::Multiple if summary.stopped => {
            format!("Multiple: cut short after {steps}, with {found} so far.")
        }
        TraceVerdict::Multiple => {
            format!("Multiple: {found} in {steps}, so there is no need to go on.")
        }
    }
}

/// `a, b and c`; or the first few, and how many more.
fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.into_iter().collect();
    match &names[..] {
        [] => "nothing".into(),
        _ if names.len() > MOST_NAMES => {
            let shown = MOST_NAMES - 1;
            format!("{} and {} more", names[..shown].join(", "), names.len() - shown)
        }
        _ => joined(&names, "and"),
    }
}
