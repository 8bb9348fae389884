//! Which formats hold which rules, and the rules under a grid of text.

use quadrille_sudoku::{Cell, Matter, Puzzle, Rule, Shape, Unit};

use super::rows::push_remark;
use crate::format::Format;
use crate::text::{escape, letters};

/// Whether a format has a place for this kind of rule.
pub(super) fn can_hold(format: Format, rule: &Rule, size: usize) -> bool {
    use Rule::{Cage, Diagonal, ExtraRegion, Jigsaw, Windoku};
    match format {
        Format::Json | Format::FPuzzles | Format::Link | Format::SudokuPad => true,
        Format::Line | Format::OpenSudoku => false,
        Format::Iss | Format::IssLink => super::iss::items(rule, size).is_some(),
        Format::Solo => match rule {
            // Solo opens no killer above 9×9, and none with a cage of one cell.
            Cage { cells, sum } => sum.is_some() && cells.len() > 1 && size <= 9,
            _ => matches!(rule, Diagonal | Jigsaw { .. }),
        },
        Format::Ipuz => {
            matches!(rule, Diagonal | Windoku | Jigsaw { .. } | Cage { .. } | ExtraRegion { .. })
        }
        _ => Rule::PLAIN.contains(rule) || matches!(rule, Jigsaw { .. } | Cage { .. }),
    }
}

/// Whether a format has a place for a piece of unread matter.
pub(super) fn can_hold_matter(format: Format, matter: &Matter) -> bool {
    match format {
        Format::Json => true,
        Format::FPuzzles | Format::Link | Format::SudokuPad => crate::f_puzzles::can_hold(matter),
        Format::Line | Format::OpenSudoku | Format::Solo | Format::Iss | Format::IssLink => false,
        _ => matches!(matter, Matter::Text(_)),
    }
}

/// The windows of windoku, as the extra regions that they are.
pub(super) fn windows(puzzle: &Puzzle) -> impl Iterator<Item = Rule> {
    let windows = puzzle.units().into_iter().filter(|(unit, _)| matches!(unit, Unit::Window(_)));
    let shape = puzzle.shape();
    windows.map(move |(_, cells)| Rule::ExtraRegion {
        cells: cells.into_iter().map(|cell| Cell::at(shape, cell)).collect(),
    })
}

/// A rule that a copy lacks or has changed, whichever way each is spelled.
pub(super) fn lost(puzzle: &Puzzle, copy: &Puzzle) -> Option<Rule> {
    let spelled_out = |puzzle: &Puzzle| -> Vec<Rule> {
        let spell = |rule: &Rule| match rule.clone() {
            Rule::Diagonal => vec![Rule::FallingDiagonal, Rule::RisingDiagonal],
            Rule::Windoku => windows(puzzle).collect(),
            Rule::Jigsaw { .. } => vec![],
            Rule::Cage { mut cells, sum } => {
                cells.sort_unstable();
                vec![Rule::Cage { cells, sum }]
            }
            rule => vec![rule],
        };
        puzzle.rules().iter().flat_map(spell).collect()
    };
    // A region is known by its first cell.
    let regions = |puzzle: &Puzzle| -> Vec<_> {
        let regions: Vec<_> =
            (0..puzzle.shape().cell_count()).map(|cell| puzzle.region(cell)).collect();
        regions
            .iter()
            .map(|region| region.and(regions.iter().position(|other| other == region)))
            .collect()
    };
    let (own, copied) = (spelled_out(puzzle), spelled_out(copy));
    let is_faithful =
        regions(puzzle) == regions(copy) && copied.iter().all(|rule| own.contains(rule));
    let missing = own.into_iter().find(|rule| !copied.contains(rule));
    missing.or_else(|| puzzle.rules().first().filter(|_| !is_faithful).cloned())
}

/// For each cell, the last of these cages that holds it.
pub(super) fn cage_numbers<'a>(
    shape: Shape,
    cages: impl Iterator<Item = &'a [Cell]>,
) -> Vec<Option<usize>> {
    let mut numbers = vec![None; shape.cell_count()];
    for (number, cells) in cages.enumerate() {
        cells.iter().for_each(|cell| numbers[cell.index(shape)] = Some(number));
    }
    numbers
}

/// The cells and the sum of each cage.
pub(super) fn cages(puzzle: &Puzzle) -> impl Iterator<Item = (&[Cell], Option<u32>)> {
    puzzle.rules().iter().filter_map(|rule| match rule {
        Rule::Cage { cells, sum } => Some((&cells[..], *sum)),
        _ => None,
    })
}

/// Appends the names of the rules that need no data, maps of the regions and the cages, and any
/// unread text.
pub(super) fn push(out: &mut String, puzzle: &Puzzle, is_csv: bool) {
    let shape = puzzle.shape();
    let push_map = |out: &mut String, heading: &str, numbers: Vec<Option<usize>>| {
        push_remark(out, heading, is_csv);
        let labels: Vec<_> =
            numbers.into_iter().map(|number| number.map_or(".".into(), letters)).collect();
        let width = if is_csv { 0 } else { labels.iter().map(String::len).max().unwrap_or(1) };
        for row in labels.chunks(shape.size()) {
            let row: Vec<_> = row.iter().map(|label| format!("{label:>width$}")).collect();
            out.extend([&row.join(if is_csv { "," } else { " " }), "\n"]);
        }
    };
    let plain = puzzle.rules().iter().filter(|rule| Rule::PLAIN.contains(rule));
    let names: Vec<_> = plain.map(Rule::name).collect();
    if !names.is_empty() {
        push_remark(out, &format!("# rules: {}", names.join(", ")), is_csv);
    }
    if puzzle.rules().iter().any(|rule| matches!(rule, Rule::Jigsaw { .. })) {
        push_map(
            out,
            "# regions:",
            (0..shape.cell_count()).map(|cell| puzzle.region(cell)).collect(),
        );
    }
    let sums: Vec<_> = (0..)
        .zip(cages(puzzle))
        .map(|(number, (_, sum))| format!("{}={}", letters(number), sum.unwrap_or(0)))
        .collect();
    if !sums.is_empty() {
        push_map(out, "# cages:", cage_numbers(shape, cages(puzzle).map(|(cells, _)| cells)));
        sums.chunks(13).for_each(|sums| push_remark(out, &sums.join(" "), is_csv));
    }
    for matter in puzzle.unread().iter().filter(|matter| matches!(matter, Matter::Text(_))) {
        push_remark(out, &format!("# unread: {}", escape(&matter.to_string())), is_csv);
    }
}
