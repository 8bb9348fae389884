//! Entering a puzzle. A *draft* is a game on an empty grid whose entries are to become the clues,
//! so it is typed, undone and saved as any game is.

use quadrille_sudoku::{Extras, Grid, Limits, Puzzle, Rule, Shape};
use serde::Deserialize;
use serde_json::{Value, json};

use super::refusal::Refusal;
use super::source::resume;
use quadrille_api::{Check, Game, Move, Operation, Outcome, Saved, Workspace};

/// The steps that a check may take. It is made after every key, so it must be brief.
const MAX_STEPS: u64 = 200_000;

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Start {
    /// With the clues and the rules of a game.
    From { game: Box<Saved> },
    Empty {
        #[serde(rename = "box")]
        shape: (usize, usize),
        rules: Vec<String>,
    },
}

impl Start {
    pub(super) fn draft(self) -> Result<Game, Refusal> {
        let from = match self {
            Self::From { game } => resume(*game)?,
            Self::Empty { shape: (height, width), rules } => {
                let shape = Shape::new(height, width).map_err(Refusal::request)?;
                let rules: Result<Vec<Rule>, _> = rules.iter().map(|name| name.parse()).collect();
                let rules = rules.map_err(Refusal::request)?;
                let puzzle = Puzzle::new(Grid::empty(shape)).with_rules(rules);
                Game::new(puzzle.map_err(Refusal::request)?, "Your puzzle")
            }
        };
        // Other clues may have another solution.
        let extras = Extras { solution: None, ..from.puzzle().extras().clone() };
        let empty = from.puzzle().clone().with_extras(extras).with_clues(Grid::empty(from.shape()));
        let mut draft = Game::new(empty, from.title()).with_tags(from.tags().clone());
        let clues = from.puzzle().clues();
        for (cell, &value) in clues.values().iter().enumerate().filter(|(_, value)| **value != 0) {
            draft.play(Move::Enter { cell, value }).map_err(Refusal::request)?;
        }
        Ok(draft)
    }
}

/// The game that a draft makes: a new one, or the one that it `mends` with its entries kept.
pub(super) fn finish(draft: &Game, mends: Option<Game>) -> Game {
    let puzzle = draft.puzzle().clone().with_clues(draft.grid());
    match mends {
        Some(game) if game.puzzle().clues() == puzzle.clues() => game,
        Some(game) => game.mended(puzzle),
        None => Game::new(puzzle, draft.title()).with_tags(draft.tags().clone()),
    }
}

/// The verdict on a draft; and if it has no solution, which clues are to blame.
pub(super) fn check(draft: &Game, limits: &Limits) -> Value {
    let (game, mut workspace) = (finish(draft, None), Workspace::default());
    let limits = limits.clone().with_max_steps(MAX_STEPS.min(limits.max_steps()));
    let mut record = match Check::default().on_entry(
        &game.puzzle().clone().into(),
        &mut workspace,
        &limits,
    ) {
        Ok(record) => record,
        Err(fault) => {
            return json!({ "verdict": Outcome::Bad, "lines": [fault.problem.to_string()], "cells": [] });
        }
    };
    let is_unsolvable = record.verdict == Some(Outcome::Unsolvable);
    if is_unsolvable && draft.conflicts().is_empty() && game.shape().size() <= 9 {
        record = Check { explain: true }.on(game.puzzle(), &mut workspace, &limits);
    }
    let findings = record.detail.findings;
    let (lines, cells) = match is_unsolvable {
        true if findings.details.is_empty() => (vec![findings.headline], findings.cells),
        true => (findings.details, findings.cells),
        false => Default::default(),
    };
    json!({ "verdict": record.verdict, "lines": lines, "cells": cells })
}
