//! Rules about one cell, two neighbours, or a patch of cells.

use super::{Definition, in_ratio, kind};
use crate::variant::constraint::Automaton;
use crate::variant::translate::{Done, Translator};
use crate::variant::validate::{Flaw, all_different, require};
use crate::{Cell, Decoration, Rule, Spot};

pub(super) fn define(rule: &Rule) -> Option<Definition<'_>> {
    use Rule::*;
    Some(match rule {
        ExtraRegion { cells } => kind("extra-region", "extra region")
            .says("No value repeats in a shaded region.")
            .on(cells)
            .means(|to, _| no_repeat(to, cells)),
        Cage { cells, sum } => kind("cage", "cage")
            .says("The values in a cage do not repeat, and sum to the number in its corner.")
            .on(cells)
            .means(move |to, numbers| {
                no_repeat(to, cells)?;
                match *sum {
                    None => Ok(()),
                    // Sets of values say more than sums do, but a large cage has too many of them.
                    Some(sum) if to.size() <= 9 || cells.len() <= 3 => {
                        to.automaton(numbers.to_vec(), Automaton::Combination(sum.into()))
                    }
                    Some(sum) => to.sum(numbers, &[], sum),
                }
            }),
        LookAndSay { cells, counts } => kind("look-and-say", "look-and-say cage")
            .says("A clue such as 2×3 in a cage says that the cage holds exactly two 3s.")
            .on(cells)
            .drawn([Decoration::Cage(cells.clone(), counts_in_words(counts))])
            .means(|to, numbers| {
                all_different(cells)?;
                to.require_values(counts.iter().map(|[_, value]| value))?;
                counts.iter().try_for_each(|&[count, counted]| {
                    to.tally(numbers, count.into(), |_, value| (value == counted).into())
                })
            }),
        Quadruple { cells, values } => kind("quadruple", "quadruple")
            .says("The values in a circle all occur in the cells around it.")
            .on(cells)
            .means(move |to, numbers| {
                require(cells.len() <= 4, "one to four cells")?;
                require(values.len() <= cells.len(), "no more values than cells")?;
                to.require_values(values)?;
                all_different(cells)?;
                to.automaton(numbers.to_vec(), Automaton::Includes(values.clone()))
            }),
        Clones { cells, copy } => kind("clone", "clone")
            .says("Grey shapes that are alike hold the same values in the same places.")
            .on(&[&cells[..], copy].concat())
            .spots(cells.iter().chain(copy), Spot::Shade, [0.85; 3])
            .means(|to, numbers| {
                require(cells.len() == copy.len(), "a copy with as many cells")?;
                let (cells, copy) = numbers.split_at(cells.len());
                cells.iter().zip(copy).try_for_each(|(&a, &b)| to.line(&[a, b], |a, b| a == b))
            }),
        SameValues { lists } => kind("same-values", "set of like areas")
            .says("Areas marked = hold the same values as their partners, in any order.")
            .on(&lists.concat())
            .drawn(lists.iter().map(|list| Decoration::Cage(list.clone(), partner_mark(lists))))
            .means(|to, _| same_values(to, lists)),

        Difference { cells, difference } => kind("difference", "white dot")
            .says(match difference {
                1 => "Values joined by a white dot differ by 1.",
                _ => "If a white dot has a number on it, its two values differ by that number.",
            })
            .on(cells)
            .means(|to, _| pair(to, cells, |a, b| a.abs_diff(b) == *difference)),
        Ratio { cells, ratio } => kind("ratio", "black dot")
            .says(match ratio {
                2 => "Of two values joined by a black dot, one is twice the other.",
                _ => "If a black dot has a number on it, one value is that many times the other.",
            })
            .on(cells)
            .means(|to, _| {
                require(*ratio > 0, "a ratio of at least 1")?;
                pair(to, cells, |a, b| in_ratio(a, b, *ratio))
            }),
        Xv { cells, sum } => kind("xv", if *sum == 5 { "V" } else { "X" })
            .says("Values joined by an X sum to 10, and by a V to 5.")
            .on(cells)
            .means(|to, _| {
                require([5, 10].contains(sum), "a sum of 5 or 10")?;
                pair(to, cells, |a, b| a + b == *sum)
            }),
        GreaterThan { cells } => kind("greater-than", "greater-than sign")
            .says("A sign between two cells points at the smaller value.")
            .on(cells)
            .drawn([Decoration::Chevron(*cells)])
            .means(|to, _| pair(to, cells, |a, b| a > b)),

        Odd { cell } => kind("odd", "odd cell")
            .says("A grey circle holds an odd value.")
            .on(&[*cell])
            .means(|to, cells| to.among(cells[0], |value| value % 2 == 1)),
        Even { cell } => kind("even", "even cell")
            .says("A grey square holds an even value.")
            .on(&[*cell])
            .means(|to, cells| to.among(cells[0], |value| value % 2 == 0)),
        Maximum { cell } => kind("maximum", "maximum")
            .says(
                "A cell with arrowheads that point out is greater than the cells that they point \
                 to.",
            )
            .on(&[*cell])
            .means(|to, _| to.extreme(*cell, |cell| Maximum { cell }, |a, b| a > b)),
        Minimum { cell } => kind("minimum", "minimum")
            .says(
                "A cell with arrowheads that point in is less than the cells that they point from.",
            )
            .on(&[*cell])
            .means(|to, _| to.extreme(*cell, |cell| Minimum { cell }, |a, b| a < b)),
        RowIndexer { cell } => kind("row-indexer", "row indexer")
            .says("A green cell in row R gives the row in which its column has R.")
            .on(&[*cell])
            .spots([cell], Spot::Shade, [0.78, 0.91, 0.78])
            .means(|to, cells| indexer(to, cells[0], Some(to.size() + cell.column))),
        ColumnIndexer { cell } => kind("column-indexer", "column indexer")
            .says("A red cell in column C gives the column in which its row has C.")
            .on(&[*cell])
            .spots([cell], Spot::Shade, [0.96, 0.8, 0.8])
            .means(|to, cells| indexer(to, cells[0], Some(cell.row))),
        BoxIndexer { cell } => kind("box-indexer", "box indexer")
            .says("A blue cell at place P of its box gives the place at which that box has P.")
            .on(&[*cell])
            .spots([cell], Spot::Shade, [0.8, 0.82, 0.96])
            .means(|to, cells| {
                let mut units = to.units.iter();
                let region =
                    units.position(|(unit, all)| unit.is_region() && all.contains(&cells[0]));
                indexer(to, cells[0], region)
            }),
        _ => return None,
    })
}

fn no_repeat(to: &mut Translator, cells: &[Cell]) -> Done {
    all_different(cells)?;
    require(cells.len() <= to.size(), "no more cells than a row has")?;
    to.distinct(to.numbers(cells))
}

fn pair(to: &mut Translator, cells: &[Cell; 2], holds: impl Fn(u8, u8) -> bool) -> Done {
    all_different(cells)?;
    to.line(&to.numbers(cells), holds)
}

fn counts_in_words(counts: &[[u8; 2]]) -> String {
    Vec::from_iter(counts.iter().map(|[count, value]| format!("{count}×{value}"))).join(" ")
}

/// Shapes that belong together share a mark, which comes from the first cell of the first shape.
fn partner_mark(lists: &[Vec<Cell>]) -> String {
    lists.iter().flatten().next().map(|cell| format!("={cell}")).unwrap_or_default()
}

fn same_values(to: &mut Translator, lists: &[Vec<Cell>]) -> Done {
    let length = lists[0].len();
    require(lists.iter().all(|list| list.len() == length), "lists of one length")?;
    for neighbours in lists.windows(2) {
        let cells = to.numbers(&neighbours.concat());
        if length == 1 {
            to.line(&cells, |a, b| a == b)?;
            continue;
        }
        for counted in 1..=to.size() as u8 {
            let sign = |place| if place < length { 1 } else { -1 };
            to.tally(&cells, 0, |place, value| sign(place) * i32::from(value == counted))?;
        }
    }
    Ok(())
}

/// The cell's value is the place at which a unit has the number of the cell's own place in it.
fn indexer(to: &mut Translator, cell: usize, unit: Option<usize>) -> Done {
    let cells = to.units[unit.ok_or(Flaw::Needs("a cell that is in a region"))?].1.clone();
    let own_place = cells.iter().take_while(|&&other| other != cell).count() + 1;
    points_at(to, cell, &cells, own_place as u8)
}

/// The value of `pointer` is the place, from 1, at which a whole unit has `value`.
pub(super) fn points_at(to: &mut Translator, pointer: usize, unit: &[usize], value: u8) -> Done {
    (1..).zip(unit).try_for_each(|(place, &cell): (u8, _)| {
        to.line(&[pointer, cell], |a, b| (a == place) == (b == value))
    })
}
