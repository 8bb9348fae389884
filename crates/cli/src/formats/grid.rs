//! The tolerant grid reader: finds the rows of one grid among borders, gaps and other text.

use quadrille_sudoku::{Shape, Symbols};

use super::draft::Draft;
use super::fault::BadPuzzle;
use super::row::{Cell, Kind, Row};
use super::source::{Cursor, Source};
use super::{Format, MAX_SIZE, is_size};

/// How many lines are looked at for one grid: enough for two of the largest, fully ruled.
const MAX_LINES: usize = 400;

/// What the lines at the reader's place turn out to be.
pub(super) enum Found {
    Grid(Draft),
    Bad(Box<BadPuzzle>, Format),
    /// The first line only looks like a row. The fault is reported if no puzzle is ever found.
    Stray(Option<Box<BadPuzzle>>),
}

/// A line that holds something, and what lies between it and the one before.
struct Seen {
    row: Row,
    gap: bool,
    border: bool,
    end: Cursor,
}

/// The lines ahead, split only when they are asked for.
struct Ahead<'a, 'b> {
    source: &'a mut Source<'b>,
    symbols: Option<&'a Symbols>,
    cursor: Cursor,
    seen: Vec<Seen>,
}

impl Ahead<'_, '_> {
    fn get(&mut self, index: usize) -> Option<&mut Seen> {
        let (mut gap, mut border) = (false, false);
        while self.seen.len() <= index && self.cursor.line - self.source.at.line < MAX_LINES {
            let row = Row::new(self.source.line(&mut self.cursor)?, self.symbols);
            if matches!(row.kind, Kind::Empty | Kind::Border) {
                gap = true;
                border |= row.kind == Kind::Border;
            } else {
                self.seen.push(Seen { row, gap, border, end: self.cursor });
                (gap, border) = (false, false);
            }
        }
        self.seen.get_mut(index)
    }

    /// The width that most of the first rows have, and which dash, if any, they use for a blank.
    fn survey(&mut self) -> Option<(usize, String)> {
        let (mut widths, mut dashes, mut spaced_dashes) = (Vec::new(), String::new(), None);
        let mut index = 0;
        while widths.len() < 5
            && index < MAX_SIZE + 5
            && let Some(Seen { row, .. }) = self.get(index)
            && row.width() <= 64
            && row.kind != Kind::Text
        {
            if row.kind == Kind::Cells {
                widths.push(row.width());
                let texts = row.cells.iter().map(|cell| &cell.text[..]);
                dashes.extend(texts.filter(|text| matches!(*text, "-" | "_" | "*" | "+")));
            } else if !row.packed {
                spaced_dashes.get_or_insert(row.width());
            }
            index += 1;
        }
        let votes =
            |width: &usize| (widths.iter().filter(|w| *w == width).count(), is_size(*width));
        Some((widths.iter().copied().rev().max_by_key(votes).or(spaced_dashes)?, dashes))
    }

    /// Like `get`, once the size is known: dashes become a row or a border, and comments go.
    fn row(&mut self, index: usize, size: usize, dashes: &str) -> Option<&mut Seen> {
        let (mut gap, mut border) = (false, false);
        loop {
            let Seen { row, gap: own_gap, border: own_border, .. } = self.get(index)?;
            *own_gap |= gap;
            *own_border |= border;
            let fits = row.fit(size);
            if row.kind == Kind::Dashes {
                let blank = row.cells.iter().all(|cell| dashes.contains(&cell.text));
                if fits
                    && (blank
                        || (!row.packed
                            && (row.bars.is_empty()
                                || (dashes.is_empty() && row.cells[0].text == "-"))))
                {
                    row.kind = Kind::Cells;
                    break;
                }
                (gap, border) = (true, true);
            } else if row.is_comment()
                && !(fits && row.line.text.trim().len() < 3 * size && is_terse(row))
            {
                (gap, border) = (true, *own_border);
            } else {
                break;
            }
            self.seen.remove(index);
        }
        self.seen.get_mut(index)
    }

    /// How many rows of this size follow one another from `start`, with no gap before any.
    fn adjoining(&mut self, start: usize, size: usize, dashes: &str) -> usize {
        let adjoins =
            |seen: &mut Seen| !seen.gap && seen.row.kind == Kind::Cells && seen.row.width() == size;
        (start..start + size)
            .take_while(|&at| self.row(at, size, dashes).is_some_and(adjoins))
            .count()
    }
}

/// Whether a line that was taken for text is still mostly digits and dots: a damaged row.
fn is_terse(row: &Row) -> bool {
    let plain = |cell: &&Cell| cell.text.chars().all(|c| c.is_ascii_digit() || ".-_".contains(c));
    3 * row.cells.iter().filter(plain).count() >= 2 * row.width()
}

/// Reads the grid that starts at `source.at`. `last_size` is that of the puzzle before it.
pub(super) fn read(source: &mut Source, symbols: Option<&Symbols>, last_size: usize) -> Found {
    let mut ahead = Ahead { cursor: source.at, source, symbols, seen: vec![] };
    let Some((size, dashes)) = ahead.survey() else {
        if let [.., last] = &ahead.seen[..]
            && last.row.kind == Kind::Dashes
        {
            ahead.source.at = last.end; // Nothing but rules.
        }
        return Found::Stray(None);
    };
    let first_line = ahead.source.at.line;
    if ahead.row(0, size, &dashes).is_none_or(|first| first.row.line.line != first_line) {
        return Found::Stray(None);
    }
    let mut count = 0;
    while count < size
        && let Some(Seen { row, gap, .. }) = ahead.row(count, size, &dashes)
        && (row.kind == Kind::Cells || (row.width() == size && (!*gap || is_terse(row))))
        && row.width() <= size.min(MAX_SIZE) + MAX_SIZE
    {
        count += 1;
    }
    if count == 0 || is_title(&mut ahead, size, &dashes) {
        return Found::Stray(None);
    }

    let mut surplus = if count == size { ahead.adjoining(size, size, &dashes) } else { 0 };
    let gaps: Vec<_> = (1..count).filter(|&at| ahead.seen[at].gap).collect();
    let band = gaps.first().copied().unwrap_or(size);
    if surplus == band && gaps.iter().all(|gap| gap % band == 0) && size % band == 0 && band > 1 {
        surplus = 0; // The next grid starts at once.
    } else if let Some(&gap) = gaps.last().filter(|&&gap| size - gap < surplus) {
        (count, surplus) = (gap, 0); // A short grid, which must not borrow rows from the next.
    }
    let seen = &ahead.seen[..count + surplus];
    let last = &seen[seen.len() - 1];
    let misfit = seen.iter().find(|seen| seen.row.width() != size);
    let labelled =
        misfit.is_none() && count + 1 == size && are_labels(seen.iter().map(|s| &s.row.cells[0]));
    let fault = if let Some(misfit) = misfit {
        Some(misfit.row.wrong_width(size))
    } else if surplus > 0 {
        Some(BadPuzzle::in_line(
            &seen[size].row.line,
            format!("expected {size} rows, but here is another"),
        ))
    } else {
        (count < size && !labelled).then(|| last.row.too_few_rows(size, count))
    };
    if count < 3 && size != last_size {
        return Found::Stray(fault);
    }
    ahead.source.at = last.end;
    let format = match (seen[0].row.packed, seen.iter().any(|seen| !seen.row.bars.is_empty())) {
        (true, false) => Format::Sdk,
        (true, true) => Format::Ss,
        (false, false) => Format::Spaced,
        (false, true) => Format::Grid,
    };
    if let Some(fault) = fault {
        return Found::Bad(fault, format);
    }
    let (shape, packed) = (framed_shape(seen, usize::from(labelled)), seen[0].row.packed);
    let rows = ahead.seen.into_iter().take(count);
    let cells = rows.flat_map(|seen| seen.row.cells.into_iter().skip(labelled.into())).collect();
    let mut draft = Draft { packed, shape, ..Draft::new(cells, format) };
    draft.notes.extend(labelled.then(|| "the first column is read as the rows' labels".into()));
    Found::Grid(draft)
}

/// Whether the first line is a date, a number or the columns' labels, and not a damaged first row.
fn is_title(ahead: &mut Ahead, size: usize, dashes: &str) -> bool {
    let width = ahead.seen[0].row.width();
    let labels = are_labels(ahead.seen[0].row.cells.iter());
    let (bare, apart) =
        (ahead.seen[0].row.bars.is_empty(), ahead.seen.get(1).is_some_and(|s| s.gap));
    let Some(second) = ahead.seen.get(1) else { return false };
    if width == size {
        let framed = second.border && bare && !second.row.bars.is_empty();
        let lettered = |row: &Row| {
            row.cells.iter().filter(|c| c.text.starts_with(char::is_alphabetic)).count()
        };
        let digits = ahead.seen[1..].iter().take(size - 1).all(|seen| lettered(&seen.row) == 0);
        let grid_follows = second.gap && (1 + ahead.adjoining(2, size, dashes)) == size;
        let letters = lettered(&ahead.seen[0].row) == size && digits && size < 10;
        return (labels && (framed || letters)) || (grid_follows && !labels);
    }
    let is_row = |seen: &mut Seen| seen.row.kind == Kind::Cells;
    let following =
        (1..=size).take_while(|&at| ahead.row(at, size, dashes).is_some_and(is_row)).count();
    // A grid that lacks its first row would take its last from beyond a gap.
    let whole = following == size && (!ahead.seen[size].gap || ahead.seen[size - 1].gap);
    whole
        || (labels && following + 1 == size && width == following)
        || (apart && width.abs_diff(size) > 2)
}

/// Whether cells count up from `0`, `1` or `A`, with or without a prefix such as `r`.
pub(super) fn are_labels<'a>(cells: impl Iterator<Item = &'a Cell>) -> bool {
    let number = |cell: &Cell| match cell.text.trim_end_matches(':').as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(100 + usize::from(letter.to_ascii_uppercase() - b'A'))
        }
        _ => cell.text.trim_start_matches(char::is_alphabetic).trim_end_matches(':').parse().ok(),
    };
    let Some(mut numbers) = cells.map(number).collect::<Option<Vec<usize>>>() else { return false };
    if let [.., 107, last @ 109] = &mut numbers[..] {
        *last = 108; // Forums go from H to J.
    }
    numbers.len() >= 4
        && matches!(numbers[0], 0 | 1 | 100)
        && numbers.iter().enumerate().all(|(at, &number)| number == numbers[0] + at)
}

/// The box shape that the inner borders show.
fn framed_shape(rows: &[Seen], labels: usize) -> Option<Shape> {
    let size = rows.len();
    let step = |cuts: Vec<usize>| {
        let step = *cuts.first().filter(|&&step| step > 1 && size.is_multiple_of(step))?;
        cuts.iter().copied().eq((step..size).step_by(step)).then_some(step)
    };
    let width =
        step(rows[0].row.bars.iter().map(|bar| bar - labels).filter(|&bar| bar > 0).collect());
    let height = step((1..size).filter(|&at| rows[at].border).collect());
    let height = width.map(|width| size / width).or(height)?;
    // Some programs rule every third line, whatever the size: borders that disagree say nothing.
    let agreed = rows.iter().enumerate().skip(1).all(|(at, seen)| !seen.border || at % height == 0);
    Shape::new(height, size / height).ok().filter(|_| agreed)
}

/// The cells after a box size, if there are exactly as many as it needs, however they are wrapped.
pub(super) fn wrapped(source: &mut Source, mut cursor: Cursor, box_size: usize) -> Option<Draft> {
    let wanted = box_size.pow(4);
    let (mut cells, mut end) = (Vec::new(), cursor);
    for _ in 0..2 * wanted {
        let Some(line) = source.line(&mut cursor) else { break };
        let tokens = line.text.split_whitespace().take(wanted + 1);
        let is_cell = |token: &str| {
            token.chars().count() == 1 || token.parse::<i8>().is_ok() && token.len() == 2
        };
        if !tokens.clone().all(is_cell) || line.text.contains('|') {
            break;
        } else if cells.is_empty() && tokens.clone().count() == box_size * box_size {
            return None; // Plain rows, for which the grid reader has better errors.
        }
        cells.extend(
            tokens.map(|token| Cell::new(token, &line, super::row::offset_in(&line.text, token))),
        );
        if cells.len() > wanted {
            return None;
        }
        end = cursor;
    }
    (cells.len() == wanted).then(|| {
        source.at = end;
        Draft::new(cells, Format::Spaced)
    })
}
