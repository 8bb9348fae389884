//! The formats that are only cells: in a line, in rows, in a frame, or for a spreadsheet.

use std::fmt::Write;

use quadrille_sudoku::words::FORMULA_STARTS;
use quadrille_sudoku::{Candidates, Grid, Puzzle, Shape, Symbols};
use unicode_width::UnicodeWidthStr;

use super::frame::Frame;
use crate::alphabet::listed;
use crate::format::{Format, Style};

pub(super) fn push(out: &mut String, style: Style, grid: &Grid, symbols: &Symbols) {
    let (shape, size) = (grid.shape(), grid.shape().size());
    let mut blank = [0; 4];
    let mut names = [&*style.blank.encode_utf8(&mut blank); Shape::MAX_SIZE + 1];
    names[1..].iter_mut().zip(symbols.iter()).for_each(|(slot, name)| *slot = name);
    let name = |value: &u8| names[usize::from(*value)];
    let width = || symbols.iter().map(str::width).max().unwrap_or(1).max(1);
    let aligned = |out: &mut String, value: &u8, width: usize| {
        pad(out, width.saturating_sub(name(value).width()));
        out.push_str(name(value));
    };
    push_declarations(out, style, shape, symbols);
    match style.format {
        Format::Sized | Format::Spaced => {
            let mut width = width();
            if style.format == Format::Sized {
                let _ = writeln!(out, "{size}\n{}", listed(symbols));
                width = 0;
            }
            for (cell, value) in grid.values().iter().enumerate() {
                aligned(out, value, width);
                out.push(if (cell + 1) % size == 0 { '\n' } else { ' ' });
            }
        }
        Format::Grid | Format::Marks => {
            let width = width();
            Frame::ASCII
                .draw(out, shape, width, |out, cell| aligned(out, &grid.values()[cell], width));
        }
        Format::Sdk | Format::Ss => {
            let (height, width) = match style.format {
                Format::Ss => (shape.box_height(), shape.box_width()),
                _ => (size, size),
            };
            for (at, row) in grid.values().chunks(size).enumerate() {
                if at > 0 && at % height == 0 {
                    let _ = writeln!(out, "{}", "-".repeat(size + size / width - 1));
                }
                for cells in row.chunks(width) {
                    push_packed(out, cells, &names[..=size]);
                    out.push('|');
                }
                out.pop();
                out.push('\n');
            }
        }
        Format::Csv => {
            let field = |value: &u8| if *value == 0 { String::new() } else { as_text(name(value)) };
            let rows = grid.values().chunks(size).map(|row| row.iter().map(field).collect());
            push_csv(out, rows, csv::QuoteStyle::Necessary);
        }
        _ => {
            push_packed(out, grid.values(), &names[..=size]);
            out.push('\n');
        }
    }
}

/// Nine characters to a cell, each its own digit or a dot.
pub(super) fn push_marks_line(out: &mut String, puzzle: &Puzzle) {
    for marks in (0..puzzle.shape().cell_count()).map(|cell| possible(puzzle, cell)) {
        let name = |value| if marks.contains(value) { puzzle.symbols().name(value) } else { "." };
        out.extend((1..=puzzle.shape().size() as u8).map(name));
    }
    out.push('\n');
}

/// A framed grid with `<5>` for a clue, and `128`, or `1/12/16` beyond the nine digits, for marks.
pub(super) fn push_marks(out: &mut String, style: Style, puzzle: &Puzzle) {
    let (shape, symbols) = (puzzle.shape(), puzzle.symbols());
    let are_digits = symbols.iter().all(|name| matches!(name.as_bytes(), [b'1'..=b'9']));
    let text = |cell| {
        let names: Vec<_> =
            possible(puzzle, cell).iter().map(|value| symbols.name(value)).collect();
        match names[..] {
            [name] if puzzle.clues().get(cell).is_some() => format!("<{name}>"),
            [name] => format!("{name}/"),
            [] => "/".into(),
            _ => names.join(if are_digits { "" } else { "/" }),
        }
    };
    push_declarations(out, style, shape, symbols);
    let cells: Vec<_> = (0..shape.cell_count()).map(text).collect();
    let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(1);
    Frame::ASCII.draw(out, shape, width, |out, cell| {
        out.push_str(&cells[cell]);
        pad(out, width - cells[cell].width());
    });
}

/// The values that a cell's clue and pencil marks allow.
pub(super) fn possible(puzzle: &Puzzle, cell: usize) -> Candidates {
    let marks = puzzle.marks(cell);
    puzzle.clues().get(cell).map_or(marks, |clue| marks & Candidates::only(clue))
}

fn push_declarations(out: &mut String, style: Style, shape: Shape, symbols: &Symbols) {
    let is_oblong = shape.box_height() != shape.box_width();
    let has_box =
        (style.declares || (style.format == Format::Sized && is_oblong)) && shape.box_height() > 1;
    let lines = [
        has_box.then(|| format!("# box: {shape}")),
        style.declares.then(|| format!("# symbols: {}", listed(symbols))),
    ];
    lines
        .into_iter()
        .flatten()
        .for_each(|line| push_remark(out, &line, style.format == Format::Csv));
}

/// Appends a line that is not cells. In a spreadsheet it is one field.
pub(super) fn push_remark(out: &mut String, line: &str, is_csv: bool) {
    match is_csv {
        true => push_csv(out, [vec![line.into()]].into_iter(), csv::QuoteStyle::Always),
        false => out.extend([line, "\n"]),
    }
}

/// Appends the names of `values` with nothing between them. `names[0]` is the blank.
fn push_packed(out: &mut String, values: &[u8], names: &[&str]) {
    let mut bytes = [0; 256];
    let one_byte = |(name, byte): (&&str, &mut u8)| {
        *byte = name.as_bytes()[0];
        name.len() == 1
    };
    if names.iter().zip(&mut bytes).all(one_byte) {
        let text: Vec<u8> = values.iter().map(|&value| bytes[usize::from(value)]).collect();
        out.push_str(str::from_utf8(&text).expect("a one-byte name is ASCII"));
    } else {
        out.extend(values.iter().map(|&value| names[usize::from(value)]));
    }
}

fn pad(out: &mut String, spaces: usize) {
    out.extend(std::iter::repeat_n(' ', spaces));
}

/// A symbol that a spreadsheet would take for a formula gets an apostrophe before it. So does one
/// that starts with an apostrophe, since the reader drops the first.
fn as_text(name: &str) -> String {
    if name.starts_with(FORMULA_STARTS) || name.starts_with('\'') {
        format!("'{name}")
    } else {
        name.into()
    }
}

fn push_csv(out: &mut String, rows: impl Iterator<Item = Vec<String>>, quotes: csv::QuoteStyle) {
    let mut csv = csv::WriterBuilder::new().quote_style(quotes).from_writer(Vec::new());
    // Writing to memory cannot fail.
    rows.for_each(|row| drop(csv.write_record(row)));
    out.push_str(&String::from_utf8_lossy(&csv.into_inner().unwrap_or_default()));
}
