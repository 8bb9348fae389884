//! How a game looks.

use quadrille_print::Transparencies;
use quadrille_sudoku::{Puzzle, Rule};
use serde_json::{Value, json};

use quadrille_api::Game;

/// The game to keep, and all that the page needs to draw it.
pub(super) fn view(game: &Game) -> Value {
    let conflicts = game.conflicts();
    let cell = |cell| {
        let (value, author) = game.value(cell).unzip();
        json!({
            "value": value.unwrap_or(0),
            "author": author,
            "marks": game.marks(cell).iter().collect::<Value>(),
            "conflict": conflicts.contains(&cell),
        })
    };
    json!({
        "game": game.saved(),
        "layout": layout(game.puzzle()),
        "cells": (0..game.shape().cell_count()).map(cell).collect::<Value>(),
        "complete": game.is_complete(),
        "assisted": game.is_assisted(),
        "canUndo": game.can_undo(),
        "canRedo": game.can_redo(),
    })
}

/// The empty grid: its regions, and its rules both drawn and in words.
pub(super) fn layout(puzzle: &Puzzle) -> Value {
    let shape = puzzle.shape();
    let mut statements: Vec<String> = puzzle.extras().prose().map(String::from).collect();
    let mut captions = vec![Vec::new(); shape.cell_count()];
    for rule in puzzle.rules() {
        statements.extend(Some(rule.statement()).filter(|it| !statements.contains(it)));
        for cell in rule.cells() {
            captions[cell.row * shape.size() + cell.column].push(rule.to_string());
        }
    }
    let drawing = (puzzle.has_rules() || puzzle.extras().matter().next().is_some())
        .then(|| Transparencies::new(puzzle))
        .map(
            |drawn| json!({ "under": drawn.under, "over": drawn.over, "margin": drawn.has_margin }),
        );
    json!({
        "box": [shape.box_height(), shape.box_width()],
        "symbols": puzzle.symbols().iter().collect::<Value>(),
        "regions": (0..shape.cell_count()).map(|cell| puzzle.region(cell)).collect::<Value>(),
        "statements": statements,
        "unread": !puzzle.unread().is_empty(),
        "captions": captions,
        "caged": puzzle.rules().iter().any(|rule| matches!(rule, Rule::Cage { .. })),
        "drawing": drawing,
    })
}
