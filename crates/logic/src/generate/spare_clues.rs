//! Clues that a puzzle does not need, given back so that an easy puzzle looks easy.

use std::ops::RangeInclusive;

use quadrille_sudoku::{Limits, Puzzle, Solver, Stop};

use super::outcome::Generated;
use super::random::Random;
use super::recipe::{Recipe, SMALL};
use crate::Level;

/// The clues that a level usually has among so many cells. The hardest levels need all the blanks
/// that they can get.
fn usual_clues(level: Level, cells: usize) -> Option<RangeInclusive<usize>> {
    let [least, most] = match level {
        Level::Easy => [34, 40],
        Level::Medium => [31, 34],
        Level::Hard => [28, 31],
        Level::Expert | Level::Extreme => return None,
    };
    let scaled = |of_81: usize| (of_81 * cells + 40) / 81;
    Some(scaled(least)..=scaled(most))
}

/// If a level was asked for, adds whole orbits of clues until there are as many as it usually has.
/// A clue is passed over if it would change the level, or make the puzzle's rules needless.
pub(super) fn give_back(
    made: &mut Generated,
    recipe: Recipe,
    orbits: &[Vec<usize>],
    random: &mut Random,
    limits: &Limits,
) -> Result<(), Stop> {
    let usual = recipe.level.and_then(|level| usual_clues(level, recipe.shape.cell_count()));
    let Some(usual) = usual else { return Ok(()) };
    // Cages, lines and dots are clues too, so a count of the filled cells would mean little.
    let has_drawn_rules = made.rules.iter().any(|rule| !rule.cells().is_empty());
    if recipe.minimal || recipe.target.is_some() || has_drawn_rules {
        return Ok(());
    }
    let wanted = usual.start() + random.below(usual.clone().count());
    let mut blank: Vec<_> = orbits.iter().filter(|it| made.clues.get(it[0]).is_none()).collect();
    random.shuffle(&mut blank);
    let puzzle = made.puzzle();
    for orbit in blank {
        if made.clues.filled() >= wanted {
            break;
        }
        let mut clues = made.clues.clone();
        for &cell in orbit {
            clues.set(cell, made.solution.get(cell));
        }
        let are_rules_needless = puzzle.has_rules()
            && recipe.shape.size() <= SMALL
            && Solver::default().count(&Puzzle::new(clues.clone()), Some(2), limits)? == 1;
        if clues.filled() <= *usual.end()
            && !are_rules_needless
            && recipe.has_grade(&puzzle.clone().with_clues(clues.clone()), limits)?
        {
            made.clues = clues;
        }
    }
    Ok(())
}
