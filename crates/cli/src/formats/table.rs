//! Grids in CSV, pasted spreadsheet cells and Markdown tables.
//!
//! Here an empty field is a blank, so an empty row or column may be part of the grid or only
//! padding around it. Where both readings are possible, the grid is refused.

use quadrille_sudoku::Symbols;

use super::draft::Draft;
use super::fault::BadPuzzle;
use super::grid::{Found, are_labels};
use super::row::{Kind, Row};
use super::source::Source;
use super::{Format, is_size};

fn is_empty(row: &Row) -> bool {
    row.cells.iter().all(|cell| cell.text.is_empty())
}

/// Reads the table that starts at `source.at`, which may hold several grids.
pub(super) fn read(
    source: &mut Source,
    symbols: Option<&Symbols>,
    size: Option<usize>,
) -> Vec<Found> {
    let mut rows = gather(source, symbols);
    let format = if rows.first().is_some_and(|row| row.delimiter == Some('|')) {
        Format::Grid
    } else {
        Format::Csv
    };
    let used = rows.iter().filter(|row| !is_empty(row)).count();
    let Some(first) = rows.first() else { return vec![] };
    if used == 0 && rows.len() != first.width() {
        return vec![];
    } else if rows.len() < 3 {
        return vec![Found::Stray(Some(first.too_few_rows(first.width(), rows.len())))];
    }
    let mut notes = Vec::new();
    let grids = even_out(&mut rows).and_then(|()| {
        drop_labels(&mut rows, &mut notes);
        drop_margins(&mut rows, size)?;
        split(rows, &mut notes)
    });
    let found = |rows: Vec<Row>| {
        let cells = rows.into_iter().flat_map(|row| row.cells).collect();
        Found::Grid(Draft { notes: notes.clone(), ..Draft::new(cells, format) })
    };
    grids.map_or_else(
        |bad| vec![Found::Bad(bad, format)],
        |grids| grids.into_iter().map(found).collect(),
    )
}

/// The table's rows, without a Markdown header.
fn gather(source: &mut Source, symbols: Option<&Symbols>) -> Vec<Row> {
    let (mut rows, mut borders) = (Vec::<Row>::new(), Vec::new());
    let mut cursor = source.at;
    while let Some(line) = source.line(&mut cursor) {
        let row = Row::new(line, symbols);
        let (width, delimiter) =
            rows.first().map_or((0, row.delimiter), |first| (first.width(), first.delimiter));
        let ruled =
            row.kind == Kind::Border || (row.kind == Kind::Dashes && delimiter == Some('|'));
        let unfinished = rows.len() < width && rows.iter().any(|row| !is_empty(row));
        let is_row = row.delimiter == delimiter && row.kind == Kind::Cells;
        let is_puzzle = row.kind == Kind::Cells && row.packed && row.width() > width;
        if ruled {
            borders.push(rows.len());
        } else if row.kind == Kind::Empty && rows.len() < width {
            continue;
        } else if is_row || (unfinished && !is_puzzle && !row.is_comment()) {
            // Text inside a grid is a fault. Ending the table there could leave a grid that lacks a row.
            rows.push(row);
        } else if !(row.is_comment() && unfinished) {
            break;
        }
        source.at = cursor;
        if width > 0 && (rows.len() >= 64 * width.min(64) || borders.len() > 10_000) {
            break;
        }
    }
    if let [header, body @ ..] = &rows[..]
        && header.delimiter == Some('|')
        && borders == [1]
        && (body.len() >= header.width() || is_empty(header))
    {
        rows.remove(0);
    }
    rows
}

/// Makes every row as wide as most are. Only empty fields may be cut off.
fn even_out(rows: &mut [Row]) -> Result<(), Box<BadPuzzle>> {
    let mut widths: Vec<_> = rows.iter().map(Row::width).collect();
    widths.sort_unstable();
    let width = widths[widths.len() / 2];
    let open_ended = |row: &&Row| row.cells.last().is_some_and(|cell| cell.text.is_empty());
    let (last, closing_commas) = (rows.len() - 1, rows.iter().take_while(open_ended).count());
    for (at, row) in rows.iter_mut().enumerate() {
        while row.width() > width && row.cells.last().is_some_and(|cell| cell.text.is_empty()) {
            row.cells.pop();
        }
        if let Some(cell) = row.cells.first().filter(|_| is_empty(row)) {
            row.cells.resize(width, cell.clone());
        } else if row.width() + 1 == width
            && at == last
            && closing_commas >= last
            && (last + 2 == width)
        {
            // The last row of a list has no closing comma.
            let mut empty = row.cells[0].clone();
            empty.text.clear();
            row.cells.push(empty);
        }
        if row.width() != width {
            return Err(row.wrong_width(width));
        }
    }
    Ok(())
}

/// Drops a first row and a first column that only number the others.
fn drop_labels(rows: &mut Vec<Row>, notes: &mut Vec<String>) {
    let width = rows[0].width();
    let used = rows.iter().rposition(|row| !is_empty(row)).map_or(0, |last| last + 1);
    let corner = are_labels(rows[0].cells.iter().skip(1)) && !are_labels(rows[0].cells.iter());
    let body = &rows[usize::from(corner).min(used)..used];
    let side = body.len() + 1 == width && are_labels(body.iter().map(|row| &row.cells[0]));
    let top = if side { corner } else { used == width + 1 && are_labels(rows[0].cells.iter()) };
    if top {
        rows.remove(0);
        notes.push("the first row is read as the columns' labels".into());
    }
    if side {
        rows.iter_mut().for_each(|row| drop(row.cells.remove(0)));
        notes.push("the first column is read as the rows' labels".into());
    }
}

/// Drops empty columns that cannot be part of the grid.
fn drop_margins(rows: &mut [Row], size: Option<usize>) -> Result<(), Box<BadPuzzle>> {
    let width = rows[0].width();
    let used_rows: Vec<_> = (0..rows.len()).filter(|&at| !is_empty(&rows[at])).collect();
    let in_use = |column: &usize| rows.iter().any(|row| !row.cells[*column].text.is_empty());
    let used: Vec<_> = (0..width).filter(in_use).collect();
    let (Some(&left), Some(&right)) = (used.first(), used.last()) else { return Ok(()) };
    let height = used_rows[used_rows.len() - 1] - used_rows[0] + 1;
    let is_square = |size: usize| is_size(size) && size.isqrt().pow(2) == size;
    if size == Some(width) || (size.is_none() && is_square(width)) {
        return Ok(());
    }
    // Blanks are written out, so no empty field is a cell.
    let solid =
        used_rows.iter().all(|&row| used.iter().all(|&at| !rows[row].cells[at].text.is_empty()));
    let span = right - left + 1;
    let keep: Vec<_> = if solid && is_size(used.len()) && used_rows.len() % used.len() == 0 {
        used
    } else if is_size(span) && span == height && (is_square(span) || rows.len() < width) {
        (left..=right).collect()
    } else if rows.len() >= width && is_size(width) {
        return Ok(());
    } else {
        let size = size.unwrap_or(if is_square(height) { height } else { rows.len() });
        if !is_size(size) || size < span || size >= width || (!is_square(size) && is_size(width)) {
            return Ok(());
        }
        let (earliest, latest) = ((right + 1).saturating_sub(size), left.min(width - size));
        if earliest < latest {
            return Err(unclear(&rows[used_rows[0]], "columns"));
        }
        (latest..latest + size).collect()
    };
    for row in rows {
        row.cells = keep.iter().map(|&at| row.cells[at].clone()).collect();
    }
    Ok(())
}

/// Divides the rows into grids, and drops the empty rows between them.
fn split(mut rows: Vec<Row>, notes: &mut Vec<String>) -> Result<Vec<Vec<Row>>, Box<BadPuzzle>> {
    let size = rows[0].width();
    if rows.len() == size {
        return Ok(vec![rows]);
    }
    let used: Vec<_> = (0..rows.len()).filter(|&at| !is_empty(&rows[at])).collect();
    if used.len() == size
        && used[size - 1] - used[0] >= size
        && used[size - 1] - used[0] < 2 * size - 1
    {
        notes.push("empty rows inside the grid are read as gaps, and not as rows of blanks".into());
        rows.retain(|row| !is_empty(row));
    }
    let mut grids = Vec::new();
    while let Some(first) = rows.iter().position(|row| !is_empty(row)) {
        let last = rows.iter().take(first + size).rposition(|row| !is_empty(row)).unwrap_or(first);
        if rows.len() < size {
            let surplus = || {
                BadPuzzle::in_line(
                    &rows[first].line,
                    format!("expected {size} rows, but here is another"),
                )
            };
            return Err(if grids.is_empty() {
                rows[rows.len() - 1].too_few_rows(size, rows.len())
            } else {
                surplus()
            });
        }
        let (earliest, latest) = ((last + 1).saturating_sub(size), first.min(rows.len() - size));
        if earliest < latest {
            return Err(unclear(&rows[first], "rows"));
        }
        grids.push(rows.drain(..latest + size).skip(latest).collect());
    }
    Ok(grids)
}

fn unclear(row: &Row, lines: &str) -> Box<BadPuzzle> {
    let message = format!("cannot tell which of the empty {lines} around this grid belong to it");
    BadPuzzle::in_line(&row.line, message)
        .help(format!("delete the spare {lines}, or write 0 in the blank cells"))
}
