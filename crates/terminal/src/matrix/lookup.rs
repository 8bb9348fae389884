//! `matrix --show`: one item or option, by name.

use std::fmt::Write;

use anstyle::Style;
use quadrille_sudoku::words::counted;
use quadrille_teach::{Fate, ItemLabel, Labelled, OptionLabel};

use crate::columns::{padded, widest};
use crate::{BLANK, escape, paint};

/// Describes what has this name, or says what names there are. It looks in the matrix before the
/// clues, so that what they remove can be found too.
pub fn describe(whole: &Labelled, name: &str, color: bool) -> Result<String, String> {
    let (name, braced) = (name.trim(), format!("{{{}}}", name.trim()));
    for same in [|a: &str, b: &str| a == b, str::eq_ignore_ascii_case] {
        if let Some(item) = whole.items.iter().position(|item| same(&item.name, name)) {
            return Ok(describe_item(whole, item, color));
        }
        let is_named =
            |option: &&OptionLabel| same(&option.name, name) || same(&option.name, &braced);
        if let Some(option) = whole.options.iter().find(is_named) {
            return Ok(describe_option(whole, option));
        }
    }
    let items = whole.families().map(|(_, items)| whole.items[items.end - 1].name.as_str());
    let examples: Vec<_> = items.chain(whole.options.last().map(|o| o.name.as_str())).collect();
    let examples = examples.join(", ");
    Err(format!("no item or option is named '{name}'; some that exist are {examples}"))
}

fn describe_item(whole: &Labelled, index: usize, color: bool) -> String {
    let item = &whole.items[index];
    let title = format!("Item {}: {}. It {}.", item.name, meaning(item), standing(whole, index));
    let mut out = format!("{}\n", escape(&title));
    let options: Vec<_> = item.options.iter().map(|&option| &whole.options[option]).collect();
    let row = |option: &&OptionLabel| {
        let items = option.items.iter().map(|&item| format!(" {}", whole.items[item].name));
        let items: String = items.filter(|_| whole.board.is_some()).collect();
        format!("{} {items}", padded(&option.name, widest(options.iter().map(|o| &o.name))))
    };
    let rows: Vec<_> = match whole.board {
        Some(_) => options.iter().map(row).collect(),
        None => options.iter().map(|option| option.name.clone()).collect(),
    };
    let width = widest(rows.iter());
    for (option, row) in options.iter().zip(&rows) {
        let line = format!("  {}  {}", padded(row, width), escape(&fate(whole, option)));
        let style = if option.fate == Fate::Removed { BLANK } else { Style::new() };
        let _ = writeln!(out, "{}", paint(line.trim_end(), style, color));
    }
    out
}

fn describe_option(whole: &Labelled, option: &OptionLabel) -> String {
    let fate = Some(fate(whole, option)).filter(|fate| !fate.is_empty());
    let title =
        format!("Option {}: {}.", option.name, fate.as_deref().unwrap_or("left for the search"));
    let mut out = format!("{} Its items:\n", escape(&title));
    let items = || option.items.iter().map(|&item| &whole.items[item]);
    let names = widest(items().map(|item| &item.name));
    let meanings: Vec<_> = items().map(meaning).collect();
    let width = widest(meanings.iter());
    for ((&index, item), meaning) in option.items.iter().zip(items()).zip(&meanings) {
        let (meaning, standing) = (padded(meaning, width), standing(whole, index));
        let _ = writeln!(out, "  {}  {meaning}  {}", padded(&item.name, names), escape(&standing));
    }
    out
}

/// What an item says of the grid; or, if there is none, how often it is to be covered.
fn meaning(item: &ItemLabel) -> String {
    item.meaning.clone().unwrap_or_else(|| format!("to be covered {}", item.times))
}

/// What the clues leave of an item.
fn standing(whole: &Labelled, item: usize) -> String {
    let options = whole.items[item].options.iter();
    let left = options.filter(|&&option| whole.options[option].fate == Fate::Kept).count();
    match whole.clue_over(item) {
        Some(clue) => format!("is covered by the clue {}", clue.name),
        None => format!("has {} left", counted(left, "option")),
    }
}

/// Why an option is not left for the search; nothing, if it is.
fn fate(whole: &Labelled, option: &OptionLabel) -> String {
    let clue = option.items.iter().find_map(|&item| whole.clue_over(item));
    let given = whole.board.as_ref().zip(option.cell).map_or(0, |(board, cell)| board.clues[cell]);
    match (option.fate, clue) {
        (Fate::Kept, _) => String::new(),
        (Fate::Clue, _) => "a clue".into(),
        (_, Some(clue)) if option.value == Some(given) => {
            format!("a clue that clashes with {}", clue.name)
        }
        (_, Some(clue)) => format!("ruled out by the clue {}", clue.name),
        _ if given != 0 && option.value != Some(given) => {
            "ruled out by the clue in its cell".into()
        }
        _ => "ruled out by pencil marks".into(),
    }
}
