//! Grids in CSV, pasted spreadsheet cells, and Markdown or LaTeX tables.
//!
//! Here an empty field is a blank, so an empty row or column may be part of a grid or only padding
//! around it. Where both readings are possible, the grid is refused.

use std::ops::Range;

use super::chunk::{Body, Found, Rows};
use super::run::Run;
use super::trailer;
use super::window::{MAX_AHEAD, Window};
use crate::alphabet::is_size;
use crate::classify::{Class, Layout, Line, Row, are_labels};
use crate::entry::Note;
use crate::fault::{Problem, Result};
use crate::format::Format;

/// Splits the table that starts the window into its grids.
pub(super) fn split(window: &mut Window) -> Option<Found> {
    let first = window.get(0).filter(|line| matches!(line.row.layout, Layout::Delimited(_)))?;
    if first.by_position.is_some() && Run::new(window).is_ok_and(|run| run.by_position) {
        return None;
    }
    let (mut rows, mut ends) = gather(window, &first);
    let end = ends.last().copied().unwrap_or(1);
    let used = rows.iter().filter(|row| !row.is_empty()).count();
    if used == 0 && rows.len() != first.row.width() {
        return Some(Found::Nothing(end));
    } else if rows.len() < 3 && !rows.iter().all(|row| row.width() > 8 && used == 2) {
        return Some(Found::Stray(Some(first.raw.fault(Problem::LoneRow(first.row.width())))));
    }

    let mut notes = Vec::new();
    let width = even_out(&mut rows);
    ends.drain(..drop_labels(&mut rows, width, &mut notes));
    let known = window.options.shape.map(|shape| shape.size());
    let size =
        match drop_margins(&mut rows, width - usize::from(notes.contains(&Note::RowLabels)), known)
        {
            // The labels may have been the only column.
            Ok(size) => size.max(1),
            Err(fault) => return Some(Found::one(Body::Fault(fault, Format::Csv), end)),
        };
    let filled: Vec<_> = (0..rows.len()).filter(|&at| !rows[at].is_empty()).collect();
    if filled.len() == size && (size..2 * size - 1).contains(&(filled[size - 1] - filled[0])) {
        notes.push(Note::Gaps);
        rows.retain(|row| !row.is_empty());
        return Some(Found::one(Body::Rows(Rows { size, rows, notes, ..Rows::default() }), end));
    }

    let mut places = places(&rows, size);
    let is_cut_off = end >= MAX_AHEAD && places.len() > 1;
    places.truncate(places.len() - usize::from(is_cut_off));
    let count = places.len();
    let entry = |(number, place): (usize, Place)| {
        let end = if number == count && !is_cut_off { end } else { ends[place.rows.end - 1] };
        let (rows, notes) = (rows[place.rows].to_vec(), notes.clone());
        let first = rows.iter().find(|row| !row.is_empty()).filter(|_| !place.is_clear);
        match first.map(|row| row.line.fault(Problem::UnclearMargin("rows"))) {
            Some(fault) => (Body::Fault(fault, Format::Csv), end),
            None => (Body::Rows(Rows { size, rows, notes, ..Rows::default() }), end),
        }
    };
    Some(Found::Entries((1..).zip(places).map(entry).collect()))
}

/// The table's rows, without a Markdown header, and the number of lines up to the end of each.
fn gather(window: &mut Window, first: &Line) -> (Vec<Row>, Vec<usize>) {
    let (layout, width) = (first.row.layout, first.row.width());
    let is_row = |line: &Line| {
        matches!(line.class, Class::Cells | Class::Dashes) && line.row.layout == layout
    };
    let is_rule = |line: &Line| {
        matches!(line.class, Class::Frame) || (matches!(line.class, Class::Dashes) && !is_row(line))
    };
    let (mut rows, mut ends, mut borders) = (Vec::<Row>::new(), Vec::new(), Vec::new());
    // How many rows there were before each gap.
    let mut gaps = Vec::new();
    for index in 0.. {
        let Some(line) = window.get(index) else { break };
        let is_unfinished = rows.len() % width != 0 || rows.len() < width;
        let is_damaged_row = |window: &mut Window| {
            let is_inside = ends.last() == Some(&index)
                && window.get(index + 1).is_some_and(|next| is_row(&next));
            let is_torn =
                line.text().contains([',', ';', '|']) && !line.text().contains(char::is_alphabetic);
            match line.class {
                Class::Prose => rows.len() < width && is_inside && !rows.iter().all(Row::is_empty),
                Class::Cells | Class::Numbers(_) | Class::Frame | Class::Dashes => {
                    (is_inside && is_unfinished)
                        || (is_torn && ends.last() == Some(&index) && line.row.width() < width)
                }
                _ => false,
            }
        };
        if rows.len() == width && trailer::starts_map(window, index, width) {
            break;
        } else if is_rule(&line) && !line.text().starts_with([',', ';']) {
            borders.push(rows.len());
        } else if matches!(line.class, Class::Blank) && rows.len() < width {
            gaps.push(rows.len());
        } else if is_row(&line) || is_damaged_row(window) {
            rows.push(line.row.clone());
            ends.push(index + 1);
        } else if !(line.is_comment() && rows.len() < width) {
            break;
        }
    }
    let has_header = |rows: &[Row]| {
        layout == Layout::Delimited('|')
            && borders.first() == Some(&1)
            && borders.get(1) != Some(&2)
            && (rows.len() > width || rows[0].is_empty() || are_labels(&rows[0].cells))
    };
    // Gaps may part the bands of one grid. If the rows overrun it, they part two tables.
    let spare = 1 + usize::from(!rows.is_empty() && has_header(&rows));
    if rows.iter().filter(|row| !row.is_empty()).count() > width + 1
        || rows.len() > width + width / 2 + spare
    {
        gaps.retain(|&gap| !rows[..gap].iter().all(Row::is_empty));
        rows.truncate(gaps.last().copied().unwrap_or(rows.len()));
        ends.truncate(rows.len());
    }
    if rows.len() > 1 && has_header(&rows) {
        rows.remove(0);
        ends.remove(0);
    }
    (rows, ends)
}

/// The width that most rows have. Others are brought to it, if only empty fields differ.
fn even_out(rows: &mut [Row]) -> usize {
    let mut widths: Vec<_> = rows.iter().map(Row::width).collect();
    widths.sort_unstable();
    let width = widths[widths.len() / 2];
    let is_open_ended = |row: &Row| row.cells.last().is_some_and(|cell| cell.text().is_empty());
    let last = rows.len() - 1;
    let closing_commas = rows.iter().take_while(|row| is_open_ended(row)).count();
    for (at, row) in rows.iter_mut().enumerate() {
        while row.width() > width && is_open_ended(row) {
            row.cells.pop();
        }
        // The last row of a list has no closing comma.
        let ends_list =
            row.width() + 1 == width && at == last && closing_commas >= last && last + 2 == width;
        if let Some(cell) = row.cells.first()
            && (row.is_empty() || ends_list)
        {
            row.cells.resize(width, cell.spelled(""));
        }
    }
    width
}

/// Drops a first row and a first column that only number the others. Gives the rows dropped.
fn drop_labels(rows: &mut Vec<Row>, width: usize, notes: &mut Vec<Note>) -> usize {
    let used = rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
    let corner = are_labels(rows[0].cells.iter().skip(1)) && !are_labels(&rows[0].cells);
    let body = &rows[usize::from(corner).min(used)..used];
    let side =
        body.len() + 1 == width && are_labels(body.iter().filter_map(|row| row.cells.first()));
    let top = if side {
        corner
    } else {
        rows.len() > width
            && used <= width + 1
            && are_labels(&rows[0].cells)
            && (used == width + 1 || rows[0].cells[0].text() != "1")
    };
    if top {
        rows.remove(0);
        notes.push(Note::ColumnLabels);
    }
    if side {
        rows.iter_mut().for_each(|row| drop(row.cells.drain(..row.width().min(1))));
        notes.push(Note::RowLabels);
    }
    usize::from(top)
}

/// Drops empty columns that cannot be part of the grid, and gives the width that is left.
fn drop_margins(rows: &mut [Row], width: usize, size: Option<usize>) -> Result<usize> {
    let filled: Vec<_> = (0..rows.len()).filter(|&at| !rows[at].is_empty()).collect();
    let holds = |row: &Row, column: usize| {
        row.cells.get(column).is_some_and(|cell| !cell.text().is_empty())
    };
    let used: Vec<_> =
        (0..width).filter(|&column| rows.iter().any(|row| holds(row, column))).collect();
    let (Some(&left), Some(&right)) = (used.first(), used.last()) else { return Ok(width) };
    let height = filled[filled.len() - 1] - filled[0] + 1;
    let is_square = |size: usize| is_size(size) && size.isqrt().pow(2) == size;
    if size == Some(width) || (size.is_none() && is_square(width)) {
        return Ok(width);
    }
    // Blanks are written out, so no empty field is a cell.
    let is_solid = filled.iter().all(|&row| used.iter().all(|&at| holds(&rows[row], at)));
    let span = right - left + 1;
    let keep: Vec<_> = if is_solid && is_size(used.len()) && filled.len() % used.len() == 0 {
        used
    } else if is_size(span)
        && ((span == height && rows.len() < width) || (is_square(span) && span <= height))
    {
        (left..=right).collect()
    } else if rows.len() >= width && is_size(width) {
        return Ok(width);
    } else {
        let size = size.unwrap_or(if is_square(height) { height } else { rows.len() });
        if !is_size(size) || size < span || size >= width || (!is_square(size) && is_size(width)) {
            return Ok(width);
        }
        let (earliest, latest) = ((right + 1).saturating_sub(size), left.min(width - size));
        if earliest < latest {
            return Err(rows[filled[0]].line.fault(Problem::UnclearMargin("columns")));
        }
        (latest..latest + size).collect()
    };
    for row in rows.iter_mut().filter(|row| row.width() == width) {
        row.cells = keep.iter().map(|&at| row.cells[at].clone()).collect();
    }
    Ok(keep.len())
}

/// The rows of one entry.
struct Place {
    rows: Range<usize>,
    /// False if the grid could as well start at another row.
    is_clear: bool,
}

/// Where the grids are. If one stride fits them all, that settles which empty rows are theirs.
fn places(rows: &[Row], size: usize) -> Vec<Place> {
    let filled: Vec<_> = (0..rows.len()).filter(|&at| !rows[at].is_empty()).collect();
    let (Some(&first), Some(&last)) = (filled.first(), filled.last()) else {
        return vec![Place { rows: 0..rows.len(), is_clear: true }];
    };
    let fits = |&(start, stride): &(usize, usize)| {
        let end = start + (last - start) / stride * stride + size;
        end <= rows.len() && filled.iter().all(|row| (row - start) % stride < size)
    };
    // Clues that fit in one grid are not shared out among two, however many empty rows follow.
    let (reach, spare) = if last - first < size { (last, 0) } else { (first, 3) };
    let (starts, strides) = (reach.saturating_sub(size - 1)..=first, size..=size + spare);
    let layouts = strides.flat_map(|stride| starts.clone().map(move |start| (start, stride)));
    if let [(start, stride)] = layouts.filter(fits).collect::<Vec<_>>()[..] {
        let place = |start| Place { rows: start..start + size, is_clear: true };
        return (start..=last).step_by(stride).map(place).collect();
    }

    if last - first >= size && filled.len() <= size + size / 2 && last - first < 2 * size - 2 {
        return vec![Place { rows: first..last + 1, is_clear: true }]; // One grid, with rows to spare.
    }

    // Otherwise each grid must be placed by itself, with an empty row after it if there are any.
    let gap = usize::from(filled.len() < last - first + 1);
    let is_boundary = |at: usize| gap == 0 || rows.get(at).is_none_or(Row::is_empty);
    let (mut places, mut floor) = (Vec::new(), 0);
    while let Some(&first) = filled.get(filled.partition_point(|&row| row < floor)) {
        let can_start = |&start: &usize| start + size <= rows.len() && is_boundary(start + size);
        let reach = filled[filled.partition_point(|&row| row < first + size) - 1];
        let starts = floor.max(first.saturating_sub(size - 1))..=first;
        let starts: Vec<_> = starts
            .filter(|start| can_start(start) && (start + size > reach || start + size + 1 == reach))
            .collect();
        let (start, end, is_clear) = match starts[..] {
            // With no empty rows to go by, there is no telling where a row is missing.
            _ if gap == 0
                && !(rows.len() - first).is_multiple_of(size)
                && filled.len() % size != 0
                && reach + 1 - first == size
                && last > reach =>
            {
                (first, last + 1, true)
            }
            [start] => (start, start + size, true),
            [.., start] => (start, start + size, false),
            [] => {
                let ends = (first + 1..=last + 1).take(2 * size).filter(|&end| is_boundary(end));
                (first, ends.min_by_key(|end| end.abs_diff(first + size)).unwrap_or(last + 1), true)
            }
        };
        places.push(Place { rows: start..end, is_clear });
        floor = end + gap;
    }
    places
}
