//! Grids of plain or framed rows, and the small puzzles that could be taken for their rows.

use std::ops::Range;
use std::sync::Arc;

use super::chunk::{Body, Found, Last, Rows};
use super::run::{Member, Run, is_apart};
use super::window::{MAX_AHEAD, Window};
use crate::alphabet::{is_any_blank, is_small, repeats};
use crate::classify::{Class, Layout, Line, Row, are_labels};
use crate::fault::Problem;
use crate::format::Format;

/// Splits off the grid that starts the window, or several that have nothing between them.
pub(super) fn split(window: &mut Window, last: Last, is_after_gap: bool) -> Found {
    let mut run = match Run::new(window) {
        Ok(run) => run,
        Err(frame) => return Found::Nothing(frame.max(1)),
    };
    let size = run.size;
    if run.get(0).is_none_or(|first| first.index > 0) {
        return Found::Stray(None);
    } else if is_heading(&mut run) || is_before_others(&mut run) {
        return alone(&mut run, last, is_after_gap);
    }
    let length = if run.is_whole(0) { Some(size) } else { run.damaged_length() };
    match length {
        Some(1 | 2) if last != Last::Grid(size) || !run.members[0].fits => {
            alone(&mut run, last, is_after_gap)
        }
        Some(length) => Found::Entries(vec![entry(&run, 0..length)]),
        None => undivided(&mut run),
    }
}

/// Splits off a grid whose first row has so few numbers that it passes for a header: `12 04`.
pub(super) fn starts_with_numbers(window: &mut Window, last: Last) -> Option<Found> {
    let mut run = Run::new(window).ok()?;
    let is_row = run.get(0).is_some_and(|first| first.index == 0 && first.fits) && run.is_whole(0);
    is_row.then(|| split(window, last, true))
}

fn entry(run: &Run, range: Range<usize>) -> (Body, usize) {
    let members = &run.members[range];
    let end = members[members.len() - 1].index + 1;
    let mut rows: Vec<Row> = Vec::new();
    let mut borders = Vec::new();
    for (at, Member { row, title, is_after_border, .. }) in members.iter().enumerate() {
        if at > 0 {
            rows.extend(title.as_ref().map(|line| line.row.clone()));
            if *is_after_border {
                borders.push(at);
            }
        }
        rows.push(row.clone());
    }
    (Body::Rows(Rows { size: run.size, rows, borders, notes: vec![] }), end)
}

/// Grids with nothing between them. If rows are missing there is no telling where, so each grid's
/// place gets a fault.
fn undivided(run: &mut Run) -> Found {
    let (size, mut rows) = (run.size, run.adjoining(0, MAX_AHEAD));
    let is_cut_off = run.members[rows - 1].index + 1 >= MAX_AHEAD;
    if is_cut_off || run.members[rows / size * size..rows].iter().all(|member| !member.fits) {
        rows -= rows % size;
    }
    let count = (rows + size / 2) / size;
    let grid = |number: usize| match rows % size {
        0 => entry(run, number * size..(number + 1) * size),
        _ => {
            let fault =
                run.members[number * size].row.line.fault(Problem::Undivided { rows, size });
            let last = if number + 1 == count { rows } else { (number + 1) * size };
            (Body::Fault(fault, Format::Spaced), run.members[last - 1].index + 1)
        }
    };
    Found::Entries((0..count).map(grid).collect())
}

/// Whether the first line is a number, a name or the columns' labels, and not a first row.
fn is_heading(run: &mut Run) -> bool {
    let size = run.size;
    if run.get(1).is_none() {
        return false;
    }
    let (first, second) = (&run.members[0], &run.members[1]);
    let labels = are_labels(&first.row.cells);
    let width = first.row.width();
    let apart = is_apart(second);
    if !first.fits {
        let is_far = apart && width.abs_diff(size) > 2;
        let follow = |run: &mut Run| (1..size).all(|at| run.get(at).is_some_and(|row| row.fits));
        return is_far || run.is_whole(1) || (labels && width + 1 == size && follow(run));
    }
    let is_outside_frame =
        second.is_after_border && first.row.bars.is_empty() && !second.row.bars.is_empty();
    let letters = |member: &Member| {
        member.row.cells.iter().filter(|cell| cell.text().starts_with(char::is_alphabetic)).count()
    };
    let is_lettered = letters(first) == size && size < 10 && letters(second) == 0;
    ((labels && (is_outside_frame || is_lettered)) || (apart && !run.is_whole(0)))
        && run.is_whole(1)
}

/// Whether the first line has only small puzzles, or something else apart from it, below it.
fn is_before_others(run: &mut Run) -> bool {
    let is_misfit = !run.members[0].fits;
    match run.get(1).map(|second| (second.index, is_apart(second) && !second.fits)) {
        Some((index, is_other)) => {
            is_other || (is_misfit && small_puzzles(run.window, index, Last::Other).is_some())
        }
        None => false,
    }
}

/// A line that is part of no grid. It is a fault if it plainly holds cells, and otherwise text.
fn alone(run: &mut Run, last: Last, is_after_gap: bool) -> Found {
    let row = run.members[0].row.clone();
    let count = |is: fn(&str) -> bool| row.cells.iter().filter(|cell| is(cell.text())).count();
    let (dots, blanks) = (count(|text| matches!(text, "." | "_")), count(is_any_blank));
    let digits = count(|text| text.starts_with(char::is_numeric));
    let next = run.window.next_filled(1);
    let among_lines = matches!(last, Last::Line(_))
        || next.is_some_and(|(index, line)| {
            matches!(line.class, Class::Puzzles(_))
                || small_puzzles(run.window, index, Last::Other).is_some()
        });
    let is_cells = (digits > 0 && dots + digits + 1 >= row.width())
        && match last {
            _ if among_lines => (dots > 1 && row.width() > 5) || (row.width() >= 16 && blanks > 0),
            // One stray line straight after a complete grid is dropped.
            Last::Grid(_) if !is_after_gap => row.width() > 11 && dots > 2,
            _ => (row.width() > 7 && dots > 1) || (row.width() >= 24 && 3 * blanks > row.width()),
        };
    let is_line = row.width() > 36 || (among_lines && row.layout == Layout::Packed);
    match (is_cells, is_line) {
        (true, true) => Found::one(Body::Line(row, None), 1),
        (true, false) => {
            Found::one(Body::Fault(row.line.fault(Problem::LoneRow(row.width())), Format::Line), 1)
        }
        (false, _) => {
            let rows = run.adjoining(0, 3);
            let problem = match rows {
                1 => Problem::LoneRow(row.width()),
                _ => Problem::TooFewRows { expected: run.size, found: rows },
            };
            Found::Stray((row.width() > 3).then(|| run.members[rows - 1].row.line.fault(problem)))
        }
    }
}

/// Splits off lines of 16 or 36 cells that are small puzzles, and not the rows of a large one.
/// They are rows if they need more symbols than a small puzzle has.
pub(super) fn small_puzzles(window: &mut Window, start: usize, last: Last) -> Option<Found> {
    let first = window.get(start).filter(|line| matches!(line.class, Class::Cells))?;
    let options = &window.options;
    let known = options.shape.map(|shape| shape.size()).or(window.symbols().map(|all| all.size()));
    if options.from == Some(Format::Line) {
        return Some(Found::one(Body::Line(first.row.clone(), None), 1));
    }
    if !options.allows(&[Format::Csv]) || first.row.is_empty() {
        return None;
    }
    // A line of 25 or 49 cells is a row, unless the caller expects a 5×5 or a 7×7.
    let mut widths = [16, 36].into_iter().chain(options.shape.map(|shape| shape.cell_count()));
    let width = widths.find(|&width| width < 50 && width.abs_diff(first.row.width()) <= 3)?;
    let follows = matches!(last, Last::Line(cells) if cells.abs_diff(width) <= 3);

    // Lines, in groups that gaps divide. The groups are one run if they could be a grid's bands.
    let (mut groups, mut count) = (vec![vec![]], 0);
    for index in start..start + 4 * width {
        let Some(line) = window.get(index).filter(|_| count < width + 2) else { break };
        match line.class {
            Class::Cells if line.row.bars.is_empty() != first.row.bars.is_empty() => break,
            Class::Cells if line.row.width().abs_diff(width) <= 3 => {
                groups.last_mut()?.push((index, line));
                count += 1;
            }
            Class::Blank | Class::Frame | Class::Dashes => groups.push(vec![]),
            _ => break,
        }
    }
    groups.retain(|group| !group.is_empty());
    let is_puzzle =
        |(_, line): &(usize, Arc<Line>)| repeats(&line.row.cells) && is_small(&line.row.cells);
    let starts_with_puzzles = groups.first().is_some_and(|group| group.iter().all(is_puzzle));
    if starts_with_puzzles || groups.iter().any(|group| group.len() > groups[0].len() + 1) {
        groups.truncate(1);
    }
    let lines = groups.concat();
    let exact: Vec<&Row> =
        lines.iter().map(|(_, line)| &line.row).filter(|row| row.width() == width).collect();
    let small = exact.iter().filter(|row| is_small(&row.cells)).count();
    // A row of a large grid repeats no symbol, and a small puzzle nearly always does.
    let could_be_grid = lines.len() + 1 >= width
        && !follows
        && (lines.len() <= width + 1 || !exact.iter().all(|row| repeats(&row.cells)));
    let are_puzzles = match known.filter(|&size| size == width || size * size == width) {
        _ if 2 * exact.len() < lines.len() && !follows => false,
        Some(size) => size != width,
        None if exact.is_empty() => follows,
        None => {
            small == exact.len()
                || (2 * small >= exact.len() && !could_be_grid)
                || (follows && lines.len() < 3)
        }
    };
    let entry =
        |(index, line): &(usize, Arc<Line>)| (Body::Line(line.row.clone(), None), index + 1);
    are_puzzles.then(|| Found::Entries(lines.iter().map(entry).collect()))
}
