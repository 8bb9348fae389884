//! Framed rows that leave their blanks empty, as in `| 5 3   |   7   |`, and are read by position.

use std::sync::Arc;

use super::row::{Layout, Row};
use crate::passage::{Passage, Token};
use crate::text::offset_in;

/// The line as such a row, if its boxes are equally wide and hold nothing but clues.
pub(super) fn by_position(line: &Arc<Passage>) -> Option<Row> {
    let text = &line.text;
    let only_clues = text.bytes().all(|b| b.is_ascii_alphanumeric() || b" |".contains(&b));
    if !only_clues || !text.contains('|') || text.len() > 400 {
        return None;
    }
    let closed = text.trim().strip_prefix('|').and_then(|text| text.strip_suffix('|'));
    let boxes: Vec<&str> = closed.unwrap_or(text).split('|').collect();
    // In an open frame, the outer boxes may have gained or lost spaces.
    let inner = if closed.is_some() { &boxes[..] } else { &boxes[1..boxes.len() - 1] };
    let width = inner.first().unwrap_or(&boxes[0]).len();
    if !(2..=6).contains(&boxes.len()) || inner.iter().any(|part| part.len() != width) {
        return None;
    }
    let across = cells_across(width, boxes.len(), closed.is_some())?;

    let mut row = Row { layout: Layout::Spaced, ..Row::empty(line) };
    for (number, part) in boxes.iter().enumerate() {
        let first = row.cells.len();
        if number > 0 {
            row.bars.push(first);
        }
        row.cells.resize(first + across, Token::new(line, part).spelled("_"));
        let clues = part.split(' ').filter(|clue| !clue.is_empty());
        let pieces = |clue| Token::new(line, clue);
        let clues: Vec<Token> = match width == across {
            true => clues.flat_map(|clue| pieces(clue).unpacked().collect::<Vec<_>>()).collect(),
            false => clues.map(pieces).collect(),
        };
        for clue in clues {
            let mut start = clue.span.start - offset_in(text, part);
            if number == 0 {
                start = (start + width).checked_sub(part.len())?;
            }
            // A clue belongs to the share of the box in which its middle lies.
            let place = (2 * start + clue.span.len()) * across / (2 * width);
            let cell = row.cells.get_mut(first + place).filter(|cell| cell.text() == "_")?;
            *cell = Some(clue).filter(|clue| clue.span.len() < 3 && clue.text() != "0")?;
        }
    }
    Some(row)
}

/// How many cells a box of this width has, where a row has so many boxes.
fn cells_across(width: usize, boxes: usize, is_closed: bool) -> Option<usize> {
    let fits = |cells: &usize| match width.checked_sub(*cells) {
        Some(0) => true,
        Some(_) => (2..=4).any(|stride| (stride * cells).abs_diff(width) <= 1),
        None => false,
    };
    // The usual layout puts one space around each cell, or in an open frame only between them.
    let usual = if is_closed { width.checked_sub(1)? / 2 } else { width.div_ceil(2) };
    let usual = Some(usual)
        .filter(|&cells| width % 2 == 1 && width != boxes && cells > 1 && cells * boxes <= 9);
    usual.or([boxes, boxes + 1].into_iter().find(fits))
}
