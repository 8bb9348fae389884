//! A hint, as steps that can each be drawn on the grid.

use quadrille_logic::{Board, Deduction, Link, Placement};
use quadrille_sudoku::Limits;
use serde_json::{Value, json};

use super::refusal::Refusal;
use quadrille_api::{Advice, Game};

/// The hint, and the help that the player has had once it is counted.
pub(super) fn hint(mut game: Game, limits: &Limits) -> Result<Value, Refusal> {
    let advice = game.hint(limits)?;
    game.count_hint(&advice);
    let steps = match &advice.steps[..] {
        [] => vec![json!({
            "title": advice.title,
            "text": advice.lines.join(" "),
            "cells": advice.cells,
            "candidates": [],
            "eliminations": [],
            "links": [],
        })],
        _ => reasoned(&game, &advice),
    };
    Ok(json!({ "steps": steps, "move": advice.action, "help": game.help() }))
}

/// Each step, with the candidates that it reasons from: those that the steps before it leave.
fn reasoned(game: &Game, advice: &Advice) -> Vec<Value> {
    let board = Board::new(&game.puzzle().clone().with_clues(game.grid()));
    let mut left = Vec::from_iter((0..game.shape().cell_count()).map(|at| board.candidates(at)));
    advice.known.iter().for_each(|it| left[it.cell].remove(it.value));
    let pair = |it: &Placement| json!([it.cell, it.value]);
    let draw = |step: &Deduction| {
        let touched = step.cells().into_iter().chain(step.eliminations.iter().map(|it| it.cell));
        let candidates = |cell: usize| json!([cell, left[cell].iter().collect::<Value>()]);
        let link =
            |it: &Link| json!({ "from": pair(&it.from), "to": pair(&it.to), "strong": it.strong });
        let drawn = json!({
            "title": step.title(),
            "eureka": step.eureka(game.shape(), game.puzzle().symbols()),
            "links": step.links().iter().map(link).collect::<Value>(),
            "text": step.explain(game.shape(), game.puzzle().symbols()),
            "cells": step.cells(),
            "candidates": touched.map(candidates).collect::<Value>(),
            "eliminations": step.eliminations.iter().map(pair).collect::<Value>(),
        });
        step.eliminations.iter().for_each(|it| left[it.cell].remove(it.value));
        drawn
    };
    advice.steps.iter().map(draw).collect()
}
