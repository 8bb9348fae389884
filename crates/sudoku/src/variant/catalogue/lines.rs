//! Rules about the cells along a line.

use super::{Definition, each_once, entropy_groups, groups_in_words, kind, remainder_groups};
use crate::variant::constraint::Automaton;
use crate::variant::translate::{Done, Translator, all_pairs};
use crate::variant::validate::{all_different, require};
use crate::{Candidates, Cell, Decoration, Rgb, Rule, Spot};

const PALE: Rgb = [0.8; 3];
const GREY: Rgb = [0.6; 3];
const PURPLE: Rgb = [0.9, 0.68, 0.95];
const GREEN: Rgb = [0.5, 0.87, 0.55];
const BLUE: Rgb = [0.55, 0.8, 0.98];
const PALE_BLUE: Rgb = [0.72, 0.85, 0.92];
const DARK_BLUE: Rgb = [0.35, 0.45, 0.85];
const YELLOW: Rgb = [0.93, 0.85, 0.4];
const PEACH: Rgb = [1.0, 0.78, 0.64];
const TEAL: Rgb = [0.35, 0.78, 0.78];
const LILAC: Rgb = [0.72, 0.66, 0.93];
const BROWN: Rgb = [0.78, 0.64, 0.5];
const OLIVE: Rgb = [0.7, 0.75, 0.4];
const PINK: Rgb = [0.85, 0.45, 0.65];

pub(super) fn define(rule: &Rule) -> Option<Definition<'_>> {
    use Rule::*;
    Some(match rule {
        Arrow { bulb, line } => kind("arrow", "arrow")
            .says("The values along an arrow sum to the number in its bulb.")
            .on(&[&bulb[..], line].concat())
            .means(|to, _| arrow(to, bulb, line)),
        DoubleArrow { line } => kind("double-arrow", "double arrow")
            .says("The values on a pink line have the same sum as the two circles at its ends.")
            .along(line, 0.07, PINK)
            .spots(ends(line), Spot::Ring, PINK)
            .means(|to, cells| {
                require(cells.len() > 2, "a cell between its ends")?;
                let last = cells.len() - 1;
                to.equal_sums(vec![vec![cells[0], cells[last]], cells[1..last].to_vec()])
            }),
        Thermometer { line } => kind("thermometer", "thermometer")
            .says("Values rise along a thermometer from its bulb.")
            .along(line, 0.28, PALE)
            .spots(line.first(), Spot::Disc, PALE)
            .means(|to, cells| to.line(cells, |a, b| a < b)),
        SlowThermometer { line } => kind("slow-thermometer", "slow thermometer")
            .says("Values rise or stay the same along a pale blue thermometer from its bulb.")
            .along(line, 0.28, PALE_BLUE)
            .spots(line.first(), Spot::Disc, PALE_BLUE)
            .means(|to, cells| to.line(cells, |a, b| a <= b)),
        Palindrome { line } => kind("palindrome", "palindrome")
            .says("A grey line reads the same both ways.")
            .along(line, 0.16, [0.7; 3])
            .means(|to, cells| opposites(cells).try_for_each(|pair| to.line(&pair, |a, b| a == b))),
        Zipper { line } => kind("zipper", "zipper line")
            .says(
                "Cells equally far from the middle of a lilac line have one sum, which a middle \
                 cell holds.",
            )
            .along(line, 0.2, LILAC)
            .means(|to, cells| {
                let mut lists: Vec<_> = opposites(cells).map(Vec::from).collect();
                if cells.len() % 2 == 1 {
                    lists.push(vec![cells[cells.len() / 2]]);
                }
                to.equal_sums(lists)
            }),
        BetweenLine { line } => kind("between-line", "between line")
            .says(
                "The values on a line between two circles lie strictly between those in the \
                 circles.",
            )
            .along(line, 0.07, GREY)
            .spots(ends(line), Spot::Ring, GREY)
            .means(|to, cells| {
                let last = cells.len() - 1;
                (1..last).try_for_each(|at| {
                    to.automaton(vec![cells[0], cells[at], cells[last]], Automaton::Monotone)
                })
            }),
        Lockout { line, difference } => kind("lockout", "lockout line")
            .says(format!(
                "Two diamonds on a line differ by at least {difference}, and its other values lie \
                 outside the range that they span."
            ))
            .along(line, 0.07, DARK_BLUE)
            .spots(ends(line), Spot::Diamond, DARK_BLUE)
            .drawn(note(line, *difference, 4))
            .means(|to, cells| lockout(to, cells, *difference)),
        Renban { line } => kind("renban", "renban line")
            .says("A purple line holds a run of consecutive values, in any order.")
            .along(line, 0.26, PURPLE)
            .means(|to, cells| {
                to.distinct(each_once(cells))?;
                to.automaton(each_once(cells), Automaton::Run)
            }),
        Nabner { line } => kind("nabner", "nabner line")
            .says("No two values on a yellow line are equal or consecutive.")
            .along(line, 0.24, YELLOW)
            .means(|to, cells| {
                all_pairs(&each_once(cells))
                    .try_for_each(|pair| to.line(&pair, |a, b| a.abs_diff(b) > 1))
            }),
        Whispers { line, difference } => kind("whispers", "whispers line")
            .says(
                "Neighbours on a green line differ by at least half the grid's size, or by the \
                 number on it.",
            )
            .along(line, 0.2, GREEN)
            .means(|to, cells| to.line(cells, |a, b| a.abs_diff(b) >= *difference)),
        Sequence { line } => kind("sequence", "sequence line")
            .says("The values along an olive line change by equal steps, which may be 0.")
            .along(line, 0.16, OLIVE)
            .means(|to, cells| {
                to.read(cells, (0, 0), |&(last, step), place, value| {
                    let value = i16::from(value);
                    (place < 2 || value - last == step).then_some((value, value - last))
                })
            }),
        EntropicLine { line, groups } => kind("entropic-line", "entropic line")
            .says(match groups.len() {
                0 => "Any three cells in a row on a peach line hold a low, a middle and a high \
                      value."
                    .into(),
                count => format!(
                    "Any {count} cells in a row on a peach line hold one each of {}.",
                    groups_in_words(groups)
                ),
            })
            .along(line, 0.24, PEACH)
            .means(|to, cells| cycle(to, cells, &entropy_groups(groups, to)?)),
        ModularLine { line, modulus } => kind("modular-line", "modular line")
            .says(
                "Any N cells in a row on a teal line leave different remainders when divided by \
                 N, which is 3 or the number on it.",
            )
            .along(line, 0.2, TEAL)
            .drawn(note(line, *modulus, 3))
            .means(|to, cells| {
                require(*modulus > 0, "a modulus of at least 1")?;
                cycle(to, cells, &remainder_groups(*modulus, to.size()))
            }),
        RegionSumLine { line } => kind("region-sum-line", "region sum line")
            .says("The thick borders cut a blue line into pieces that have equal sums.")
            .along(line, 0.16, BLUE)
            .means(|to, cells| to.equal_sums(to.pieces(cells))),
        SumLine { line, sum } => kind("sum-line", "sum line")
            .says(
                "A brown line can be cut into pieces that each sum to 10, or to the number on it.",
            )
            .along(line, 0.16, BROWN)
            .drawn(note(line, *sum, 10))
            .means(|to, cells| sum_line(to, cells, (*sum).into())),
        _ => return None,
    })
}

fn ends(line: &[Cell]) -> impl Iterator<Item = &Cell> {
    line.first().into_iter().chain(line.last())
}

/// A number at the start of a line, unless it is the usual one.
fn note(line: &[Cell], number: u8, usual: u8) -> Option<Decoration> {
    let first = *line.first().filter(|_| number != usual)?;
    Some(Decoration::Note([first, *line.get(1).unwrap_or(&first)], number.to_string()))
}

/// The pairs of cells that are equally far from the two ends.
fn opposites(cells: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    (0..cells.len() / 2).map(|at| [cells[at], cells[cells.len() - 1 - at]])
}

fn arrow(to: &mut Translator, bulb: &[Cell], line: &[Cell]) -> Done {
    require((1..=4).contains(&bulb.len()), "a bulb of one to four cells")?;
    let leaves_bulb = line.len() > 1 && bulb.contains(&line[0]);
    require(leaves_bulb, "a line that starts in its bulb and has a further cell")?;
    all_different(bulb)?;
    let digits: Vec<_> = to.numbers(bulb).into_iter().rev().zip([1, 10, 100, 1000]).collect();
    to.sum(&to.numbers(&line[1..]), &digits, 0)
}

fn lockout(to: &mut Translator, cells: &[usize], difference: u8) -> Done {
    require(cells.len() > 1, "two ends")?;
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    to.line(&[first, last], |a, b| a.abs_diff(b) >= difference)?;
    cells[1..cells.len() - 1].iter().try_for_each(|&inner| {
        to.read(&[first, last, inner], (u8::MAX, 0), |&(low, high), place, value| match place {
            0 => Some((value, value)),
            1 => (low.abs_diff(value) >= difference).then_some((low.min(value), high.max(value))),
            _ => (value < low || value > high).then_some((0, 0)),
        })
    })
}

/// The line goes through all the groups, again and again in one order.
fn cycle(to: &mut Translator, cells: &[usize], groups: &[Candidates]) -> Done {
    let group = |value| groups.iter().position(|group| group.contains(value));
    let grouped = groups.iter().fold(Candidates::NONE, |all, &group| all | group);
    for (at, &cell) in cells.iter().enumerate() {
        if grouped.len() < to.size() {
            to.among(cell, |value| grouped.contains(value))?;
        }
        for (gap, &later) in (1..=groups.len()).zip(&cells[at + 1..]) {
            to.line(&[cell, later], |a, b| (group(a) == group(b)) == (gap == groups.len()))?;
        }
    }
    Ok(())
}

fn sum_line(to: &mut Translator, cells: &[usize], total: usize) -> Done {
    require(total > 0, "a sum of at least 1")?;
    // The state is the sum of the piece so far. On a loop, the last piece runs on into the first.
    let cut = |to: &mut Translator, cells: &[usize], carried: usize| {
        to.read(cells, carried, |&sum, place, value| {
            let sum = Some(sum + usize::from(value)).filter(|&sum| sum <= total)? % total;
            (place + 1 < cells.len() || sum == carried).then_some(sum)
        })
    };
    match cells {
        [first, rest @ ..] if rest.last() == Some(first) => {
            to.any_of(total, |to, carried| cut(to, rest, carried))
        }
        _ => cut(to, cells, 0),
    }
}
