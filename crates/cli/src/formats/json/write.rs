//! Writing JSON and ipuz. Collections pass through here, so no tree of values is built.

use std::fmt::Write;

use quadrille_sudoku::{Candidates, Grid, Puzzle, Shape, Symbols};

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
    if shape == Shape::NINE && *symbols == Symbols::numbers(9) {
        return out
            .push_str(r#""box":[3,3],"symbols":["1","2","3","4","5","6","7","8","9"],"puzzle":"#);
    }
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
    let size = grid.shape().size();
    let rows = grid.values().chunks(size);
    // Where every symbol is one plain character, each cell is a copy from a table.
    let mut cells = [*b"null,   "; 64];
    let is_short = |(name, cell): (&str, &mut [u8; 8])| {
        let byte = name.as_bytes()[0];
        cell[..4].copy_from_slice(&[b'"', byte, b'"', b',']);
        name.len() == 1 && byte != b'"' && byte != b'\\'
    };
    if !symbols.iter().zip(&mut cells[1..]).all(is_short) {
        return push_list(out, rows, |out, row| {
            push_list(out, row, |out, &value| match value {
                0 => out.push_str("null"),
                _ => push_json_string(out, symbols.name(value)),
            });
        });
    }
    let (mut text, mut end) = (vec![b'['; size * (5 * size + 2) + 10], 2);
    for row in rows {
        for &value in row {
            text[end..end + 8].copy_from_slice(&cells[usize::from(value % 64)]);
            end += 4 + usize::from(value == 0);
        }
        text[end - 1..end + 2].copy_from_slice(b"],[");
        end += 2;
    }
    text[end - 2] = b']';
    out.push_str(str::from_utf8(&text[..end - 1]).expect("a one-byte name is ASCII"));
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
