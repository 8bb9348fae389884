//! Rules that apply to the whole grid.

use std::collections::BTreeSet;

use super::{Definition, entropy_groups, groups_in_words, in_ratio, kind, remainder_groups};
use crate::variant::translate::{CORNERS, Done, KNIGHT, Translator};
use crate::variant::validate::require;
use crate::{Candidates, Rule, Unit};

pub(super) fn define(rule: &Rule) -> Option<Definition<'_>> {
    use Rule::*;
    Some(match rule {
        // Its regions are in place before any rule is translated.
        Jigsaw { .. } => {
            kind("jigsaw", "jigsaw").says("Each outlined region holds every value once.")
        }
        Diagonal => kind("diagonal", "diagonal rule")
            .says("Both long diagonals hold every value once.")
            .means(|to, _| falling(to).and_then(|()| rising(to))),
        FallingDiagonal => kind("falling-diagonal", "falling diagonal")
            .says("The diagonal from the top left holds every value once.")
            .means(|to, _| falling(to)),
        RisingDiagonal => kind("rising-diagonal", "rising diagonal")
            .says("The diagonal from the bottom left holds every value once.")
            .means(|to, _| rising(to)),
        Windoku => kind("windoku", "windoku rule")
            .says("Each shaded window holds every value once.")
            .means(|to, _| windows(to)),
        DisjointGroups => kind("disjoint-groups", "disjoint-groups rule")
            .says("Cells at the same place in their boxes differ.")
            .means(|to, _| {
                (0..to.size()).try_for_each(|place| {
                    let regions = to.units.iter().filter(|(unit, _)| unit.is_region());
                    let cells = regions.map(|(_, cells)| cells[place]).collect();
                    to.group(Unit::Group(place), cells)
                })
            }),
        AntiKnight => kind("anti-knight", "anti-knight rule")
            .says("Cells a knight's move apart differ.")
            .means(|to, _| to.apart(KNIGHT)),
        AntiKing => kind("anti-king", "anti-king rule")
            .says("Cells a king's move apart differ.")
            .means(|to, _| to.apart(CORNERS)),
        NonConsecutive => kind("non-consecutive", "non-consecutive rule")
            .says("Cells that share an edge and no dot are not consecutive.")
            .means(|to, _| to.unmarked(is_dot, |a, b| a.abs_diff(b) != 1)),
        NegativeRatio => kind("negative-ratio", "negative-ratio rule")
            .says("Cells that share an edge and no dot are not in a black dot's ratio.")
            .means(|to, _| {
                let ratios = ratios_in_use(to.rules);
                to.unmarked(is_dot, |a, b| !ratios.iter().any(|&ratio| in_ratio(a, b, ratio)))
            }),
        NegativeXv => kind("negative-xv", "negative-XV rule")
            .says("Cells that share an edge and no X or V sum to neither 10 nor 5.")
            .means(|to, _| {
                to.unmarked(|rule| matches!(rule, Xv { .. }), |a, b| a + b != 5 && a + b != 10)
            }),
        GlobalEntropy { groups } => kind("global-entropy", "global entropy rule")
            .says(match groups.is_empty() {
                true => "Each 2×2 square holds a low, a middle and a high value.".into(),
                false => format!("Each 2×2 square holds one each of {}.", groups_in_words(groups)),
            })
            .means(|to, _| squares_hold(to, &entropy_groups(groups, to)?)),
        GlobalModular => kind("global-modular", "global modular rule")
            .says("The values in each 2×2 square leave all three remainders when divided by 3.")
            .means(|to, _| squares_hold(to, &remainder_groups(3, to.size()))),
        _ => return None,
    })
}

fn falling(to: &mut Translator) -> Done {
    let size = to.size();
    to.group(Unit::FallingDiagonal, (0..size).map(|row| row * size + row).collect())
}

fn rising(to: &mut Translator) -> Done {
    let size = to.size();
    to.group(Unit::RisingDiagonal, (0..size).map(|row| row * size + size - 1 - row).collect())
}

fn windows(to: &mut Translator) -> Done {
    let (shape, side) = (to.shape, to.shape.box_width());
    require(shape.box_height() == side, "a grid with square boxes")?;
    (0..(side - 1).pow(2)).try_for_each(|window| {
        let [top, left] = [window / (side - 1), window % (side - 1)].map(|k| k * (side + 1) + 1);
        let cells = shape.cells_of(Unit::Box(0)).map(|cell| cell + top * shape.size() + left);
        to.group(Unit::Window(window), cells.collect())
    })
}

fn is_dot(rule: &Rule) -> bool {
    matches!(rule, Rule::Difference { .. } | Rule::Ratio { .. })
}

/// The ratios of the black dots, or 2 if there is none.
fn ratios_in_use(rules: &[Rule]) -> BTreeSet<u8> {
    let ratio =
        |rule: &Rule| if let Rule::Ratio { ratio, .. } = rule { Some(*ratio) } else { None };
    let ratios: BTreeSet<u8> = rules.iter().filter_map(ratio).collect();
    if ratios.is_empty() { [2].into() } else { ratios }
}

/// Each 2×2 square has a value from every group.
fn squares_hold(to: &mut Translator, groups: &[Candidates]) -> Done {
    let size = to.size();
    let mut corners = (0..size * (size - 1)).filter(|cell| cell % size < size - 1);
    corners.try_for_each(|corner| {
        let square = [corner, corner + 1, corner + size, corner + size + 1];
        // The state has a bit for each group that has been met.
        to.read(&square, 0_u64, |&met, place, value| {
            let group = groups.iter().position(|group| group.contains(value));
            let met = met | group.map_or(0, |group| 1 << group);
            (met.count_ones() as usize + 3 - place >= groups.len()).then_some(met)
        })
    })
}
