//! The matrix in a terminal: drawn whole if it is small, and summed up.

use std::fmt::Write;

use anstyle::Style;
use quadrille_sudoku::Puzzle;
use quadrille_sudoku::words::counted;
use quadrille_teach::{Family, Fate, ItemLabel, Labelled};
use unicode_width::UnicodeWidthStr;

use crate::columns::{padded, widest};
use crate::{BLANK, CLUE, FILLED, draw_grid, escape, paint};

/// The most items and options that are drawn: those of an empty 4×4, which fill 80 columns.
const MOST_DRAWN: usize = 64;
const SCREEN: usize = 80;

/// `whole` is the matrix before the clues, and `shown` the one to draw.
pub fn report(puzzle: Option<&Puzzle>, whole: &Labelled, shown: &Labelled, color: bool) -> String {
    let mut out = String::new();
    if let Some(puzzle) = puzzle.filter(|puzzle| puzzle.shape().size() <= 9) {
        draw_grid(&mut out, puzzle, puzzle.clues(), (&[], CLUE), color);
        out.push('\n');
    }
    let is_small = shown.items.len().max(shown.options.len()) <= MOST_DRAWN;
    if is_small && !shown.items.is_empty() {
        draw(&mut out, shown, color);
        if shown.options.iter().any(|option| option.fate != Fate::Kept) {
            out += "C is a clue, x is ruled out, and 1 is left for the search.\n";
        }
        out.push('\n');
    }
    if puzzle.is_some() {
        reduction(&mut out, whole, color);
    } else {
        let families = whole.families();
        let items =
            families.map(|(kind, items)| counted(items.len(), &format!("{} item", kind.name())));
        let items: String = items.map(|items| items + ", ").collect();
        let _ = writeln!(out, "{items}{}.", counted(whole.options.len(), "option"));
    }
    out += &glossary(whole);
    if !is_small {
        out += "Too large to draw here: try --show NAME, or -o FILE.pdf.\n";
    }
    out
}

/// The notes on the kinds of item that a classic Sudoku does not have, in lines that fit the screen.
pub(crate) fn glossary(labelled: &Labelled) -> String {
    let mut out = String::new();
    for note in labelled.glossary() {
        let mut line = String::new();
        for word in escape(&note).split(' ') {
            if !line.is_empty() && line.width() + word.width() >= SCREEN {
                out += &(std::mem::take(&mut line) + "\n");
            }
            line += if line.is_empty() { "" } else { " " };
            line += word;
        }
        out += &(line + "\n");
    }
    out
}

/// A row for each option and a column for each item, whose name is written downwards.
fn draw(out: &mut String, matrix: &Labelled, color: bool) {
    let margin = widest(matrix.options.iter().map(|option| &option.name));
    let letters = |item: &ItemLabel| escape(&item.name).chars().map(String::from).collect();
    let names: Vec<Vec<String>> = matrix.items.iter().map(letters).collect();
    let width = widest(names.iter().flatten());
    let spaced = margin + 2 * matrix.families().count() + names.len() * (width + 1) <= SCREEN;
    let width = width + usize::from(spaced);
    let bar = if spaced { "│ " } else { "│" };
    let line = |out: &mut String, label: String, cell: &dyn Fn(usize) -> String| {
        let family = |(_, items): (_, std::ops::Range<_>)| items.map(cell).collect::<String>();
        let families: Vec<_> = matrix.families().map(family).collect();
        let _ = writeln!(out, "{}", format!("{label} {bar}{}", families.join(bar)).trim_end());
    };

    let heading = |(family, items): (Family, std::ops::Range<usize>)| {
        let room = items.len() * width;
        let name = [family.name(), &family.name()[..3]].into_iter().find(|name| name.len() <= room);
        format!("{bar}{:room$}", name.unwrap_or(""))
    };
    let headings: String = matrix.families().map(heading).collect();
    let _ = writeln!(out, "{} {}", padded("", margin), headings.trim_end());
    for at in 0..names.iter().map(Vec::len).max().unwrap_or(0) {
        line(out, padded("", margin), &|item| {
            let letter = padded(names[item].get(at).map_or("", String::as_str), width);
            let removed = matrix.items[item].fate == Fate::Removed;
            paint(letter, if removed { BLANK } else { Style::new() }, color)
        });
    }
    let rule = |(_, items): (_, std::ops::Range<usize>)| {
        format!("┼{}", "─".repeat(items.len() * width + usize::from(spaced)))
    };
    let _ = writeln!(
        out,
        "{}{}",
        "─".repeat(margin + 1),
        matrix.families().map(rule).collect::<String>()
    );
    for option in &matrix.options {
        let (mark, style) = match option.fate {
            Fate::Kept => ("1", FILLED.bold()),
            Fate::Clue => ("C", CLUE),
            Fate::Removed => ("x", BLANK),
        };
        line(out, paint(padded(&option.name, margin), style, color), &|item| {
            let (mark, style) =
                if option.items.contains(&item) { (mark, style) } else { ("·", BLANK) };
            paint(padded(mark, width), style, color)
        });
    }
}

/// The four families, and what the clues leave of them.
fn reduction(out: &mut String, whole: &Labelled, color: bool) {
    let row = |name: &str, example: &str, all: &str, left: &str| {
        format!("{name:<17}{}{all:>10}{left:>13}", padded(example, 37))
    };
    let _ = writeln!(
        out,
        "{}",
        paint(row("", "for example", "empty grid", "this puzzle"), CLUE, color)
    );
    let mut items_left = 0;
    for (family, items) in whole.families() {
        let items = &whole.items[items];
        let kept = || items.iter().filter(|item| item.fate == Fate::Kept);
        let example = kept().next().unwrap_or(&items[0]);
        // The meaning of a rule's item is too long for the table, and `--show` gives it.
        let example = match (family, &example.meaning) {
            (Family::Rule | Family::Secondary, _) | (_, None) => example.name.clone(),
            (_, Some(meaning)) => format!("{}: {meaning}", example.name),
        };
        let (name, left) = (format!("{} items", family.name()), kept().count());
        let _ =
            writeln!(out, "{}", row(&name, &example, &items.len().to_string(), &left.to_string()));
        items_left += left;
    }
    let with = |fate| whole.options.iter().filter(move |option| option.fate == fate);
    let [left, clues, removed] = [Fate::Kept, Fate::Clue, Fate::Removed].map(|f| with(f).count());
    let example = with(Fate::Kept).next().map_or("", |option| &option.name);
    let _ = writeln!(
        out,
        "{}",
        row("options", example, &whole.options.len().to_string(), &left.to_string())
    );
    let _ = writeln!(
        out,
        "\nSettled by {}: {} covered, and {} ruled out.",
        counted(clues, "clue"),
        counted(whole.items.len() - items_left, "item"),
        counted(removed, "other option")
    );
    let is_stuck = |item: &&ItemLabel| {
        item.fate == Fate::Kept && item.options.iter().all(|&o| whole.options[o].fate != Fate::Kept)
    };
    // A secondary item needs no option.
    let primary = &whole.items[..whole.matrix().primary_count()];
    if let Some(item) = primary.iter().find(is_stuck) {
        let name = escape(&item.name);
        let _ = writeln!(out, "No option is left to cover {name}, so there is no solution.");
    } else if primary.iter().all(|item| item.fate != Fate::Kept) {
        *out += "Nothing is left to cover: the grid is solved.\n";
    }
}
