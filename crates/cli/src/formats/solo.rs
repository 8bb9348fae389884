//! Game IDs from Solo, in Simon Tatham's collection: `2x3:6_2d5g…`.
//!
//! After the box shape come the cells: a number is a clue, a letter is a run of blanks (`a` for
//! one), and `_` parts two clues.

use std::fmt::Write;
use std::rc::Rc;

use quadrille_sudoku::{Grid, Shape, Symbols};

use super::Format;
use super::draft::Draft;
use super::fault::BadPuzzle;
use super::row::{Cell, MAX_CELLS, offset_in};
use super::source::Passage;

/// Reads a line that is a game ID.
pub(super) fn read(line: &Rc<Passage>) -> Option<Result<Draft, Box<BadPuzzle>>> {
    let (head, body) = line.text.trim().split_once([':', '#'])?;
    let (height, rest) = number(head)?;
    let (width, flags) =
        rest.strip_prefix('x').and_then(number).map_or((None, rest), |(w, rest)| (Some(w), rest));
    let tidy = |text: &str| text.bytes().all(|b| b.is_ascii_alphanumeric() || b"_,".contains(&b));
    if body.is_empty()
        || !tidy(body)
        || !tidy(flags)
        || (width.is_none() && !flags.starts_with(['j', 'x', 'k']))
    {
        return None;
    }
    let rules = [('k', "killer"), ('j', "jigsaw"), ('x', "diagonal")];
    if let Some((_, rules)) = rules.iter().find(|(flag, _)| flags.contains(*flag)) {
        return Some(Err(BadPuzzle::other_rules(line.line, rules)));
    } else if line.text.contains('#') {
        let fault = BadPuzzle::in_line(line, "this is a random seed for Solo, and holds no cells");
        return Some(Err(fault.help("copy the game ID instead, from Solo's Game > Specific")));
    }
    let shape =
        Shape::new(height, width?).map_err(|error| BadPuzzle::in_line(line, error.to_string()));
    Some(shape.and_then(|shape| cells(line, body, shape)))
}

fn number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse::<u16>().ok()?.into(), rest))
}

fn cells(line: &Rc<Passage>, mut rest: &str, shape: Shape) -> Result<Draft, Box<BadPuzzle>> {
    let mut cells = Vec::new();
    while let Some(first) = rest.bytes().next().filter(|_| cells.len() < MAX_CELLS) {
        let at = offset_in(&line.text, rest);
        let length = rest.bytes().take_while(u8::is_ascii_digit).count().max(1);
        match first {
            b'_' => {}
            b'a'..=b'z' => cells.extend((b'a'..=first).map(|_| Cell::new("", line, at))),
            _ => cells.push(Cell::new(&rest[..length], line, at)),
        }
        rest = &rest[length..];
    }
    if cells.len() != shape.cell_count() {
        let message =
            format!("found {} cells; {shape} boxes need {}", cells.len(), shape.cell_count());
        return Err(BadPuzzle::in_line(line, message));
    }
    let symbols = Some(Symbols::numbers(shape.size()));
    Ok(Draft { shape: Some(shape), symbols, ..Draft::new(cells, Format::Solo) })
}

pub(super) fn push(out: &mut String, grid: &Grid) {
    let _ = write!(out, "{}:", grid.shape());
    for run in grid.values().chunk_by(|a, b| (*a == 0) == (*b == 0)) {
        if run[0] == 0 {
            out.extend(run.chunks(26).map(|blanks| char::from(b'a' - 1 + blanks.len() as u8)));
        } else {
            out.push_str(&run.iter().map(u8::to_string).collect::<Vec<_>>().join("_"));
        }
    }
    out.push('\n');
}
