//! Writing JSON and ipuz. Collections pass through here, so no tree of values is built.

use std::fmt::Write;

use quadrille_sudoku::{Candidates, Grid, Puzzle, Shape, Symbols};

use crate::formats::MAX_SIZE;

fn push_json_string(out: &mut String, text: &str) {
    if text.bytes().any(|byte| matches!(byte, b'"' | b'\\')) {
        let _ = write!(out, "{}", serde_json::Value::from(text));
    } else {
        out.push('"');
        out.push_str(text);
        out.push('"');
    }
}

fn push_list<T>(
    out: &mut String,
    items: impl IntoIterator<Item = T>,
    mut push: impl FnMut(&mut String, T),
) {
    out.push('[');
    for item in items {
        push(out, item);
        out.push(',');
    }
    if out.ends_with(',') {
        out.pop();
    }
    out.push(']');
}

pub(in crate::formats) fn push_json_header(out: &mut String, shape: Shape, symbols: &Symbols) {
    let _ = write!(out, "\"box\":[{},{}],\"symbols\":", shape.box_height(), shape.box_width());
    push_list(out, symbols.iter(), push_json_string);
    out.push_str(",\"puzzle\":");
}

/// Appends the fields `box`, `symbols`, `puzzle` and, if there are any, `marks`, without braces.
pub fn push_json_fields(out: &mut String, puzzle: &Puzzle) {
    let (shape, symbols) = (puzzle.shape(), puzzle.symbols());
    push_json_header(out, shape, symbols);
    push_json_grid(out, puzzle.clues(), symbols);
    if puzzle.has_marks() {
        let size = shape.size();
        out.push_str(",\"marks\":");
        push_list(out, 0..size, |out, row| {
            push_list(
                out,
                (0..size).map(|column| puzzle.marks(row * size + column)),
                |out, marks| {
                    if marks == Candidates::all(size) {
                        out.push_str("null");
                    } else {
                        push_list(
                            out,
                            marks.iter().map(|value| symbols.name(value)),
                            push_json_string,
                        );
                    }
                },
            );
        });
    }
}

/// Appends a grid as a JSON list of rows, with a string for a symbol and `null` for a blank.
pub fn push_json_grid(out: &mut String, grid: &Grid, symbols: &Symbols) {
    // Where every symbol is one plain character, a cell is four bytes, just as `null` is.
    let mut short = [*b"null,"; MAX_SIZE + 1];
    let all_short = symbols.iter().zip(&mut short[1..]).all(|(name, slot)| match name.as_bytes() {
        &[byte] if byte != b'"' && byte != b'\\' => {
            *slot = [b'"', byte, b'"', b',', 0];
            true
        }
        _ => false,
    });
    let rows = grid.values().chunks(grid.shape().size());
    push_list(out, rows, |out, row| {
        if all_short {
            let (mut text, mut end) = ([b'['; 5 * MAX_SIZE + 1], 1);
            for &value in row {
                text[end..end + 5].copy_from_slice(&short[usize::from(value)]);
                end += 4 + usize::from(value == 0);
            }
            text[end - 1] = b']';
            out.push_str(str::from_utf8(&text[..end]).unwrap_or_default());
        } else {
            push_list(out, row, |out, &value| match value {
                0 => out.push_str("null"),
                _ => push_json_string(out, symbols.name(value)),
            });
        }
    });
}

/// Appends an ipuz document, on one line.
pub fn push_ipuz(
    out: &mut String,
    clues: &Grid,
    symbols: &Symbols,
    solution: Option<&Grid>,
    notes: Option<&str>,
) {
    out.push_str(
        r#"{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/sudoku#1"],"boxes":true"#,
    );
    let charset = Some(symbols.iter().collect::<String>())
        .filter(|all| all.chars().count() == symbols.size());
    for (key, text) in [("charset", charset.as_deref()), ("notes", notes)] {
        if let Some(text) = text {
            let _ = write!(out, ",\"{key}\":");
            push_json_string(out, text);
        }
    }
    for (key, grid) in [("puzzle", Some(clues)), ("solution", solution)] {
        let Some(grid) = grid else { continue };
        let _ = write!(out, ",\"{key}\":");
        push_list(out, grid.values().chunks(symbols.size()), |out, row| {
            push_list(out, row, |out, &value| match value {
                0 => out.push('0'),
                _ if symbols.name(value) == value.to_string() => out.push_str(symbols.name(value)),
                _ => push_json_string(out, symbols.name(value)),
            });
        });
    }
    out.push_str("}\n");
}
