//! How a game looks.

use quadrille_print::Transparencies;
use quadrille_sudoku::{Cell, Decoration, Matter, Puzzle, Rule};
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
        "written": game.has_writing(),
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
    let drawing = (puzzle.has_rules() || puzzle.extras().matter().next().is_some()).then(|| {
        let Transparencies { under, over, dots, has_margin, .. } = Transparencies::new(puzzle);
        json!({ "under": under, "over": over, "dots": dots, "margin": has_margin })
    });
    json!({
        "box": [shape.box_height(), shape.box_width()],
        "symbols": puzzle.symbols().iter().collect::<Value>(),
        "regions": (0..shape.cell_count()).map(|cell| puzzle.region(cell)).collect::<Value>(),
        "statements": statements,
        "unread": !puzzle.unread().is_empty(),
        "captions": captions,
        "prose": puzzle.extras().prose().count(),
        "corners": cage_corners(puzzle),
        "drawing": drawing,
    })
}

/// The first cell of each cage, whose corner may hold a sum that pencil marks must keep clear of.
fn cage_corners(puzzle: &Puzzle) -> Vec<usize> {
    let shape = puzzle.shape();
    // A setter's own cages are only drawings, so any cell may have a sum.
    let is_cages =
        |matter: &Matter| matches!(matter, Matter::Field { field, .. } if &**field == "cage");
    if puzzle.extras().matter().any(is_cages) {
        return (0..shape.cell_count()).collect();
    }
    let mut corners: Vec<Cell> = Vec::new();
    for rule in puzzle.rules() {
        if let Rule::Cage { cells, .. } = rule {
            corners.extend(cells.iter().min());
        }
        for decoration in rule.decorations() {
            if let Decoration::Cage(cells, _) = decoration {
                corners.extend(cells.iter().min());
            }
        }
    }
    corners.iter().map(|cell| cell.row * shape.size() + cell.column).collect()
}
