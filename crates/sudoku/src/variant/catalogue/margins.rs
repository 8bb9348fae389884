//! Clues that stand outside the grid.

use super::areas::points_at;
use super::{Definition, kind};
use crate::variant::constraint::Automaton;
use crate::variant::translate::{Done, Translator};
use crate::variant::validate::{Flaw, require};
use crate::{Candidates, Cell, Decoration, Direction, Rule, Spot};

pub(super) fn define(rule: &Rule) -> Option<Definition<'_>> {
    use Rule::*;
    Some(match *rule {
        LittleKiller { first, direction, sum } => kind("little-killer", "little killer")
            .says("A number with an arrow outside the grid is the sum of that diagonal.")
            .on(&[first])
            .means(move |to, _| {
                let (down, right) = direction.step();
                require(down * right != 0, "to look along a diagonal")?;
                to.sum(&seen(to, first, direction)?, &[], sum)
            }),
        Sandwich { first, direction, sum } => kind("sandwich", "sandwich")
            .says(
                "A number beside a row or column is the sum of what lies between its least and \
                 greatest values.",
            )
            .beside(first, direction, sum, None)
            .means(move |to, _| {
                to.automaton(line(to, first, direction)?, Automaton::Sandwich(sum.into()))
            }),
        XSum { first, direction, sum } => kind("x-sum", "X-sum")
            .says(
                "A circled number beside a row or column is the sum of its first X values, where \
                 X is the first of them.",
            )
            .beside(first, direction, sum, Some(Spot::Ring))
            .means(move |to, _| x_sum(to, &line(to, first, direction)?, sum)),
        Skyscraper { first, direction, count } => kind("skyscraper", "skyscraper clue")
            .says(
                "A number in a square beside a row or column counts the values there that are \
                 greater than all before them.",
            )
            .beside(first, direction, count.into(), Some(Spot::Square))
            .means(move |to, _| skyscrapers(to, &line(to, first, direction)?, count)),
        NumberedRoom { first, direction, value } => kind("numbered-room", "numbered room")
            .says(
                "A number in a diamond beside a row or column is its Xth value, where X is the \
                 first.",
            )
            .beside(first, direction, value.into(), Some(Spot::Diamond))
            .means(move |to, cells| {
                to.require_values([&value])?;
                points_at(to, cells[0], &line(to, first, direction)?, value)
            }),
        _ => return None,
    })
}

impl Definition<'_> {
    fn beside(self, first: Cell, direction: Direction, number: u32, frame: Option<Spot>) -> Self {
        self.on(&[first]).drawn([Decoration::Margin(first, direction, number, frame)])
    }
}

/// The cells that a clue looks along.
fn seen(to: &Translator, first: Cell, direction: Direction) -> Result<Vec<usize>, Flaw> {
    let (down, right) = direction.step();
    require(first.moved(to.shape, (-down, -right)).is_none(), "to start at the margin")?;
    Ok(first.ray(to.shape, direction).map(|cell| cell.index(to.shape)).collect())
}

/// The row or column that a clue looks along.
fn line(to: &Translator, first: Cell, direction: Direction) -> Result<Vec<usize>, Flaw> {
    let (down, right) = direction.step();
    require(down * right == 0, "to look along a row or a column")?;
    seen(to, first, direction)
}

fn x_sum(to: &mut Translator, line: &[usize], total: u32) -> Done {
    // The state is X, the sum so far, and in a small grid the values used, which cannot come again.
    let size = to.size() as u32;
    let remembers_values = size <= 9;
    to.read(line, (0, 0, Candidates::NONE), |&(x, sum, mut used), place, value| {
        let x = if place == 0 { usize::from(value) } else { x };
        if place >= x {
            return Some((0, 0, Candidates::NONE));
        }
        let sum = sum + u32::from(value);
        // The values still to come differ, which bounds what they can add.
        let left = (x - place - 1) as u32;
        let (least, most) = (left * (left + 1) / 2, left * (2 * size + 1 - left) / 2);
        let fits = !used.contains(value) && (sum + least..=sum + most).contains(&total);
        if remembers_values {
            used.insert(value);
        }
        fits.then_some((x, sum, used))
    })
}

fn skyscrapers(to: &mut Translator, line: &[usize], count: u8) -> Done {
    to.read(line, (0, 0), |&(tallest, visible), place, value| {
        let (next, visible) = (value.max(tallest), visible + u8::from(value > tallest));
        // The values differ, so the tallest never comes again, and is at least their number.
        let is_possible = value != tallest && usize::from(next) > place;
        let fits = if usize::from(next) == line.len() { visible == count } else { visible < count };
        (is_possible && fits).then_some((next, visible))
    })
}
