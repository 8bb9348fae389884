//! What stands under a grid and belongs to it: the rest of its frame, its rules, maps of its
//! regions and cages, and the unread matter that we wrote there.

use std::collections::HashMap;

use super::chunk::{Body, Found, MapText, Trailer};
use super::window::Window;
use crate::classify::{Class, Declaration, Line, Map, Row};
use crate::fault::Problem;
use crate::format::Format;
use crate::passage::{MAX_CELLS, Token};

/// Fills in the trailer of the grid that ends before the window, and gives its number of lines.
pub(super) fn split(window: &mut Window, size: usize, trailer: &mut Trailer) -> usize {
    let is_frame = |line: &Line| matches!(line.class, Class::Frame) && line.by_position.is_none();
    let mut end = usize::from(window.get(0).is_some_and(|line| is_frame(&line)));
    while let Some((index, line)) = window.next_filled(end) {
        let is_adjacent = index == end;
        end = match &line.class {
            Class::Declaration(Declaration::Rules(names))
                if trailer.rules.is_none()
                    && (is_adjacent || !grid_follows(window, index, size))
                    && !heads_grid(window, index) =>
            {
                trailer.rules = Some(names.clone());
                index + 1
            }
            Class::Declaration(Declaration::Map(kind)) if trailer.maps.len() < 4 => {
                let (rows, end) = map_rows(window, index + 1, size, false);
                push_map(window, trailer, Some(*kind), &line, rows, end)
            }
            Class::Declaration(Declaration::Unread(text)) if is_adjacent => {
                trailer.unread.push(text.clone());
                index + 1
            }
            _ if trailer.maps.len() < 2 && starts_map(window, index, size) => {
                let (rows, end) = map_rows(window, index, size, true);
                push_map(window, trailer, None, &line, rows, end)
            }
            _ => break,
        };
    }
    end
}

/// Whether cells come straight after the line at `index`, and are not a map.
fn heads_grid(window: &mut Window, index: usize) -> bool {
    window.get(index + 1).is_some_and(|line| matches!(line.class, Class::Cells | Class::Puzzles(_)))
}

/// Whether anything but a map comes after the line at `index`.
fn grid_follows(window: &mut Window, index: usize, size: usize) -> bool {
    window.next_filled(index + 1).is_some_and(|(index, line)| {
        !matches!(line.class, Class::Declaration(Declaration::Map(_)))
            && !starts_map(window, index, size)
    })
}

/// The heading of a map with no grid above it. If a map does follow, it is a fault.
pub(super) fn without_grid(window: &mut Window) -> Found {
    let size = window.next_filled(1).map_or(0, |(_, line)| labels(&line, 0).len());
    let (Some(heading), (rows, end)) = (window.raw(0), map_rows(window, 1, size, false)) else {
        return Found::Nothing(1);
    };
    if rows.len() < 4 {
        return Found::Stray(None);
    }
    let fault = heading.fault(Problem::Expected("a grid of clues above this map"));
    Found::one(Body::Fault(fault, Format::Spaced), end)
}

/// The labels on a line: its words, or if there are not `size` of those, its characters.
fn labels(line: &Line, size: usize) -> Vec<Token> {
    let words = line.text().split([' ', '\t', ',', ';', '|']).filter(|word| !word.is_empty());
    let words: Vec<_> =
        words.take(MAX_CELLS).map(|word| Token::new(&line.row.line, word)).collect();
    let is_packed =
        words.len() != size && words.iter().all(|word| word.text().len() > 2 || words.len() < 4);
    if is_packed { words.iter().flat_map(Token::unpacked).take(MAX_CELLS).collect() } else { words }
}

/// Up to `size` rows of labels from `index` on, and the index after them. If `exact`, they stop at
/// the first that could not be a row of a map.
fn map_rows(window: &mut Window, mut index: usize, size: usize, exact: bool) -> (Vec<Row>, usize) {
    let (mut rows, mut end) = (Vec::new(), index);
    while let Some(line) = window.get(index)
        && index < end + 4
    {
        index += 1;
        match line.class {
            Class::Frame if rows.len() == size => return (rows, index),
            _ if rows.len() == size => break,
            Class::Blank | Class::Frame => {}
            Class::Cells | Class::Prose | Class::Numbers(_) | Class::Dashes
                if sums(&line).is_none_or(|_| {
                    labels(&line, size).len() == size && !line.text().contains(['=', ':'])
                }) =>
            {
                let row = Row { cells: labels(&line, size), ..Row::empty(&line.row.line) };
                if exact
                    && (row.width() != size || row.cells.iter().any(|label| label.text() == "."))
                {
                    break;
                }
                rows.push(row);
                end = index;
            }
            _ => break,
        }
    }
    (rows, end)
}

/// Whether a map with no heading starts at `index`.
pub(super) fn starts_map(window: &mut Window, index: usize, size: usize) -> bool {
    let (rows, _) = map_rows(window, index, size, true);
    let labels: Vec<_> = rows.iter().flat_map(|row| &row.cells).map(Token::text).collect();
    rows.len() == size && is_map(&labels)
}

/// Whether a square of labels is a map: no label fills much more than a row's worth of cells, as
/// a blank would, and many neighbours are alike, as no two clues are.
pub(crate) fn is_map(labels: &[&str]) -> bool {
    let (size, mut counts) = (labels.len().isqrt(), HashMap::<&str, usize>::new());
    labels.iter().for_each(|label| *counts.entry(label).or_default() += 1);
    let Some((commonest, most)) =
        counts.into_iter().max_by_key(|&(label, count)| (count, label == "0", label))
    else {
        return false;
    };
    let is_pair = |a: usize, b: usize| labels[a] != commonest && labels.get(b) == Some(&labels[a]);
    let pairs = |cell| {
        usize::from(cell % size + 1 < size && is_pair(cell, cell + 1))
            + usize::from(is_pair(cell, cell + size))
    };
    2 * most <= 3 * size && 4 * (0..labels.len()).map(pairs).sum::<usize>() >= labels.len()
}

/// Adds a map that ends at `end`, with the sums under it, and gives the index after those.
fn push_map(
    window: &mut Window,
    trailer: &mut Trailer,
    kind: Option<Map>,
    first: &Line,
    rows: Vec<Row>,
    mut end: usize,
) -> usize {
    let mut map = MapText { kind, first_line: first.raw.clone(), rows, sums: Vec::new() };
    while kind != Some(Map::Regions)
        && let Some((index, line)) = window.next_filled(end)
    {
        let is_heading = line.text().trim_matches(['#', ':', ' ']).eq_ignore_ascii_case("sums");
        let Some(sums) = is_heading.then(Vec::new).or_else(|| sums(&line)) else { break };
        let is_label = |label: &Token| {
            map.rows.iter().flat_map(|row| &row.cells).any(|cell| cell.text() == label.text())
        };
        if !line.text().contains(['=', ':'])
            && !sums.iter().all(|(label, _)| {
                is_label(label) && !label.text().starts_with(char::is_numeric)
                    || sums.len() == 1 && is_label(label)
            })
        {
            break;
        }
        map.sums.extend(sums);
        end = index + 1;
    }
    trailer.maps.push(map);
    end
}

/// The sums on a line: `a=3 b=15`, `a: 3, b: 15` or `a 3`.
fn sums(line: &Line) -> Option<Vec<(Token, Token)>> {
    let text = line.text().trim_matches('"');
    let words = text.split([' ', '\t', ',', ';', '=', ':']).filter(|word| !word.is_empty());
    let words: Vec<_> =
        words.take(MAX_CELLS).map(|word| Token::new(&line.row.line, word)).collect();
    let (pairs, []) = words.as_chunks::<2>() else { return None };
    let is_sum = |[label, sum]: &[Token; 2]| {
        label.text().len() < 5 && sum.text().starts_with(char::is_numeric) && sum.text().len() < 8
    };
    let is_sums = !pairs.is_empty() && pairs.iter().all(is_sum) && !line.is_comment();
    is_sums.then(|| pairs.iter().map(|[label, sum]| (label.clone(), sum.clone())).collect())
}
