//! Rows of cells, and whole puzzles on a line.

use quadrille_sudoku::{Candidates, Shape};

use super::cells::Spelling;
use super::draft::Draft;
use super::map;
use crate::alphabet::is_any_blank;
use crate::classify::{Layout, Row, are_labels};
use crate::entry::Note;
use crate::fault::{Problem, Result};
use crate::format::Format;
use crate::passage::Token;
use crate::remark::{self, Remark};
use crate::split::{Rows, is_map};

fn spelling(row: &Row) -> Spelling {
    if row.layout == Layout::Packed { Spelling::Packed } else { Spelling::Free }
}

/// The format that rows are nearest to.
pub(super) fn format(Rows { rows, .. }: &Rows) -> Format {
    match (rows[0].layout, rows.iter().any(|row| !row.bars.is_empty())) {
        (Layout::Delimited('|' | '&'), _) | (Layout::Spaced, true) => Format::Grid,
        (Layout::Delimited(_), _) => Format::Csv,
        (Layout::Spaced, false) => Format::Spaced,
        (Layout::Packed, false) => Format::Sdk,
        (Layout::Packed, true) => Format::Ss,
    }
}

/// A grid of rows, which must be square once any labels are dropped.
pub(super) fn rows(Rows { mut size, mut rows, borders, mut notes }: Rows) -> Result<Draft> {
    if let Some(misfit) = rows.iter().take(size).find(|row| row.width() != size) {
        return Err(misfit.wrong_width(size));
    } else if let Some(surplus) = rows.get(size) {
        return Err(surplus.line.fault(Problem::SurplusRow { expected: size }));
    }
    let labels =
        usize::from(rows.len() + 1 == size && are_labels(rows.iter().map(|row| &row.cells[0])));
    if labels > 0 {
        rows.iter_mut().for_each(|row| drop(row.cells.remove(0)));
        notes.push(Note::RowLabels);
        size -= 1;
    } else if rows.len() < size {
        let problem = Problem::TooFewRows { expected: size, found: rows.len() };
        return Err(rows[rows.len() - 1].line.fault(problem));
    }
    let bars = rows[0].bars.iter().map(|bar| bar - labels).filter(|&bar| bar > 0).collect();
    let (framed, spelling) = (framed_shape(size, bars, &borders), spelling(&rows[0]));
    let whole = Token::new(&rows[0].line, &rows[0].line.text);
    let remarks = beside_rows(&rows);
    let cells = rows.into_iter().flat_map(|row| row.cells).collect();
    Ok(Draft { framed, notes, remarks, ..Draft::new(cells, spelling, &whole)? })
}

/// What stands after the rows' cells: prose in a column of its own, or clues in the margin.
fn beside_rows(rows: &[Row]) -> Vec<Remark> {
    let tags = || rows.iter().flat_map(|row| &row.tag);
    let Some(first) = tags().next() else { return Vec::new() };
    let text = tags().map(Token::text).collect::<Vec<_>>().join(" ");
    let are_numbers = tags().all(|tag| tag.text().parse::<u16>().is_ok());
    if are_numbers && !are_labels(tags()) && tags().any(|tag| tag.text() != first.text()) {
        return vec![Remark::opaque(remark::lines(&text), first.clone())];
    }
    Remark::of_text(first.spelled(text)).into_iter().collect()
}

/// The box shape that the inner bars and borders show.
fn framed_shape(size: usize, bars: Vec<usize>, borders: &[usize]) -> Option<Shape> {
    let step = |cuts: &[usize]| {
        let step = *cuts.first().filter(|&&step| step > 1 && size.is_multiple_of(step))?;
        cuts.iter().copied().eq((step..size).step_by(step)).then_some(step)
    };
    let height = step(&bars).map(|width| size / width).or(step(borders))?;
    // Some programs rule every third line, whatever the size: borders that disagree say nothing.
    let is_ruled_throughout = borders.len() + 1 == size;
    let agreed = is_ruled_throughout || borders.iter().all(|border| border % height == 0);
    Shape::new(height, size / height).ok().filter(|_| agreed)
}

/// A whole puzzle on a line. Another field may hold its solution, or map its regions.
pub(super) fn line(mut row: Row, note: Option<Note>) -> Result<Draft> {
    let is_packed = row.layout == Layout::Packed;
    if !is_packed
        && row.cells.last().is_some_and(|cell| cell.text().is_empty())
        && row.width().isqrt().pow(2) + 1 == row.width()
    {
        row.cells.pop(); // After a closing comma.
    }
    let mut whole = Token::new(&row.line, row.line.text.trim());
    if let [first, .., last] = &row.cells[..]
        && first.passage.line == last.passage.line
    {
        whole = first.clone();
        whole.span.end = last.span.end.max(first.span.end);
    }
    let spelling = spelling(&row);
    let mut draft = one_line(row.cells, spelling, &whole)?;
    draft.notes.extend(note);

    for field in row.tag.iter().filter(|field| field.text().len() == draft.cells.len()) {
        let labels: Vec<_> = field.unpacked().collect();
        if labels.len() == draft.cells.len()
            && is_map(&labels.iter().map(Token::text).collect::<Vec<_>>())
        {
            draft.rules.push(map::regions(&labels, field));
            draft.notes.push(Note::Map);
        } else if !labels.iter().any(|label| draft.size < 10 && is_any_blank(label.text())) {
            draft.solution = labels;
        }
    }
    Ok(draft)
}

/// The draft of cells with no rows. If they are 729 characters, nine to a cell, each its own digit
/// or a blank, they are the pencil marks of a 9×9.
pub(super) fn one_line(cells: Vec<Token>, spelling: Spelling, whole: &Token) -> Result<Draft> {
    let digit = |(cell, own): (&Token, u8)| match cell.text().as_bytes() {
        [b'.' | b'0'] => Some(0),
        [digit] => (*digit == b'0' + own).then_some(own),
        _ => None,
    };
    let marks = cells.chunks(9).map(|cell| cell.iter().zip(1..).map(digit).collect());
    let marks: Option<Vec<Candidates>> = (cells.len() == 729).then(|| marks.collect()).flatten();
    // With no digit at all, they are an empty 27×27.
    let Some(marks) = marks.filter(|marks| marks.iter().any(|marks| !marks.is_empty())) else {
        return Draft::new(cells, spelling, whole);
    };
    let clue = |marks: &Candidates| {
        marks.iter().next().filter(|_| marks.len() == 1).map_or(0, usize::from)
    };
    let draft = Draft::of_values(&marks.iter().map(clue).collect::<Vec<_>>(), whole)?;
    Ok(Draft {
        marks: marks.into_iter().enumerate().filter(|(_, marks)| marks.len() != 1).collect(),
        ..draft
    })
}
