//! Lines that look like cells and cannot be a Sudoku: a map, a table of dots, a list of cages.
//!
//! They are told from a damaged grid by their content. Damage spoils a row or two, while here most
//! rows repeat a digit, hold numbers too large for them, or are not rows at all.

use std::collections::HashSet;
use std::sync::Arc;

use super::chunk::Last;
use super::sized;
use super::trailer::is_map;
use super::window::Window;
use crate::alphabet::is_any_blank;
use crate::classify::{Class, Layout, Line, Row, are_labels, is_comment};

/// The most lines that are judged at once.
const MAX_LINES: usize = 200;

/// How many lines of such data start the window.
pub(super) fn length(window: &mut Window, last: Last) -> Option<usize> {
    let first = window.get(0)?;
    // Half of a 4×4 on a line is shorter than any other torn puzzle.
    let is_torn_puzzle = first.row.layout == Layout::Packed
        && matches!(last, Last::Line(cells) if first.row.width() > 11.min(cells / 2));
    let is_header = matches!(&first.class, Class::Numbers(numbers) if numbers.len() < 3)
        && !matches!(last, Last::Grid(_));
    if is_header
        || window.symbols().is_some()
        || window.options.answers
        || window.options.from.is_some()
        || is_torn_puzzle
    {
        return None;
    }
    let (mut lines, mut end) = (Vec::<Arc<Line>>::new(), 0);
    for index in 0..MAX_LINES {
        let Some(line) = window.get(index) else { break };
        // The last rows of one grid and the first of the next may look like a third.
        let is_inside =
            (1..first.row.width()).contains(&lines.len()) && line.row.width() == first.row.width();
        match line.class {
            Class::Frame if index > 0 => continue,
            Class::Cells | Class::Numbers(_) | Class::Dashes
                if !is_inside && starts_grid(window, index) =>
            {
                break;
            }
            Class::Cells | Class::Numbers(_) => lines.push(line),
            Class::Dashes if index > 0 => continue,
            Class::Prose if is_numbers_in_words(&line) => lines.push(line),
            _ => break,
        }
        end = index + 1;
    }
    let odd = lines.iter().filter(|line| !could_be_row(line)).count();
    let cells = lines.iter().flat_map(|line| &line.row.cells).map(|cell| cell.text());
    let cells: Vec<_> = cells.collect();
    let is_pattern = odd > 1 && is_pattern(&cells, first.row.width());
    let is_enough = lines.len() > 2 || (odd == 2 && lines.iter().all(|line| is_lone_data(line)));
    if !is_enough || !(2 * odd > lines.len() || is_pattern) {
        return None;
    }
    // Any other square is a puzzle, however hopeless, and so is one that stands alone.
    let size = lines.len();
    let is_square = lines.iter().all(|line| line.row.width() == size);
    if is_square && !is_pattern {
        return None;
    }
    let is_above_grid = |window: &mut Window| {
        let next = (end..end + 4).find(|&index| starts_grid(window, index));
        next.and_then(|index| window.get(index)).is_some_and(|line| line.row.width() == size)
    };
    let is_beside_puzzle = last == Last::Grid(size) || last == Last::Line(size * size);
    (!is_square || is_beside_puzzle || is_above_grid(window)).then_some(end)
}

/// Whether the first line, which is as long as a puzzle, is a map of the one above or below it.
pub(super) fn is_map_on_a_line(window: &mut Window, row: &Row, last: Last) -> bool {
    let labels: Vec<_> = row.cells.iter().map(|cell| cell.text()).collect();
    let is_puzzle = |(_, line): (_, Arc<Line>)| matches!(&line.class, Class::Puzzles(rows) if rows[0].width() == row.width());
    !window.options.answers
        && !labels.contains(&".")
        && is_map(&labels)
        && (last == Last::Line(row.width()) || window.next_filled(1).is_some_and(is_puzzle))
}

/// Whether rows of this width, some with repeats, are a map or have only a few kinds of mark.
pub(crate) fn is_pattern(cells: &[&str], width: usize) -> bool {
    let symbols: HashSet<_> = cells.iter().filter(|text| !is_any_blank(text)).collect();
    let is_mark = |text: &&&str| !text.starts_with(|c| ('4'..='9').contains(&c));
    let has_few_marks = width > 4 && 3 * symbols.len() <= width + 1 && symbols.iter().all(is_mark);
    has_few_marks || (cells.len() == width * width && is_map(cells))
}

/// Whether a line that is part of no grid holds data, such as the sums along a margin.
pub(super) fn is_lone_data(line: &Line) -> bool {
    let words = line.text().split([' ', '\t', ',', ';', '|', ':', '=', '[', ']', '(', ')']);
    let numbers = words.filter(|word| word.len() < 3 && word.parse::<u8>().is_ok()).count();
    let least = if matches!(line.class, Class::Cells) { 4 } else { 6 };
    let cells = &line.row.cells;
    let is_labels = are_labels(cells) || are_labels(cells.iter().skip(1));
    numbers >= least && !is_comment(line.text()) && !is_labels
}

/// Whether a line of text is mostly numbers, as `cage 15: (0,0) (0,1)` is.
fn is_numbers_in_words(line: &Line) -> bool {
    let text = line.text();
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).count();
    numbers >= 3
        && text.matches(char::is_alphabetic).count() <= 3 * numbers + 4
        && !line.is_comment()
}

/// Whether a sized puzzle starts at `index`, or as many sound rows as the first is wide.
fn starts_grid(window: &mut Window, index: usize) -> bool {
    let Some(size) = window.get(index).map(|line| line.row.width()) else { return false };
    if size < 4 {
        return sized::starts_at(window, index);
    }
    let lines = (index..index + 3 * size).map_while(|index| window.get(index));
    let rows = lines.filter(|line| match line.class {
        Class::Blank | Class::Frame => false,
        Class::Dashes => line.row.width() == size,
        _ => true,
    });
    rows.take(size).take_while(|line| line.row.width() == size && could_be_row(line)).count()
        == size
}

fn could_be_row(line: &Line) -> bool {
    match line.class {
        _ if line.by_position.as_ref().is_some_and(|row| !repeats_clue(row)) => true,
        Class::Dashes => true,
        Class::Cells => {
            let width = line.row.width();
            let is_marks = |text: &str| width < 10 && text.as_bytes().is_sorted_by(|a, b| a < b);
            let is_odd = |text: &str| match text.parse::<usize>() {
                Ok(number) => number > width.max(9) + 2 && !is_marks(text) && text.len() == 2,
                Err(_) if width >= 16 || is_any_blank(text) => false,
                Err(_) => {
                    let is_word =
                        text.len() > 2 && text.bytes().all(|byte| byte.is_ascii_lowercase());
                    is_word || matches!(text, "<" | ">" | "^" | "=" | ":")
                }
            };
            let is_odd = line.row.cells.iter().any(|cell| is_odd(cell.text()));
            let numbers_after = line.row.tag.iter().filter(|tag| tag.text().parse::<u8>().is_ok());
            width >= 4 && !is_odd && numbers_after.count() < 2 && !repeats_clue(&line.row)
        }
        _ => false,
    }
}

/// Whether a digit or a letter stands twice in a row. A first field may be a label, and `o` a blank.
fn repeats_clue(row: &Row) -> bool {
    let is_clue = |text: &&str| {
        let is_symbol = text.len() == 1 && text.starts_with(char::is_alphanumeric);
        is_symbol && !is_any_blank(text) && !text.eq_ignore_ascii_case("o")
    };
    let labels = usize::from(matches!(row.layout, Layout::Delimited(_)) || !row.bars.is_empty());
    let mut seen = HashSet::new();
    !row.cells
        .iter()
        .skip(labels)
        .map(|cell| cell.text())
        .filter(is_clue)
        .all(|text| seen.insert(text))
}
