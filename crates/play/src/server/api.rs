//! The routes under `/api`. Their fields are those of the commands' `--json`.

use std::sync::Arc;

use axum::Router;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use quadrille_logic::{Deduction, End, Finding, GradeError, Placement, Reasoner};
use quadrille_sudoku::{Engine, Grid, Limits, Puzzle, Shape, Solver, Stop, Verdict};
use serde::Deserialize;
use serde_json::{Value, json};

use super::guard::{Parameters, Upload, check_symbols};
use super::refusal::{Refusal, Reply, reply};
use super::work::Lane;
use super::{App, Formats, Shared};
use crate::Order;

type Question = fn(&Puzzle, &Limits) -> Result<Value, Stop>;

pub(super) fn routes() -> Router<Arc<Shared>> {
    let ask = |question: Question| post(move |app, query, body| answer(app, query, body, question));
    Router::new()
        .route("/api/puzzle", get(puzzle))
        .route("/api/solve", ask(solve))
        .route("/api/check", ask(check))
        .route("/api/grade", ask(grade))
        .route("/api/hint", ask(hint))
}

/// The query of a request for a new puzzle.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wanted {
    size: Option<usize>,
    #[serde(rename = "box")]
    shape: Option<String>,
    difficulty: Option<String>,
    seed: Option<u64>,
    format: Option<Written>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Written {
    Json,
    Sized,
}

impl Wanted {
    pub(super) fn order(&self) -> Result<Order, Refusal> {
        let shape = match (parse_shape(self.shape.as_deref())?, self.size) {
            (Some(shape), Some(size)) if shape.size() != size => {
                return Err(Refusal::bad_request(format!(
                    "a {shape} box does not give size {size}"
                )));
            }
            (Some(shape), _) => shape,
            (None, size) => Shape::for_size(size.unwrap_or(9)).map_err(Refusal::bad_request)?,
        };
        let level = self.difficulty.as_deref().map(str::parse).transpose();
        let level = level.map_err(|error| Refusal::bad_request(format!("difficulty: {error}")))?;
        let order = Order::new(shape, level);
        Ok(Order { seed: self.seed.unwrap_or(order.seed), ..order })
    }
}

pub(super) fn parse_shape(text: Option<&str>) -> Result<Option<Shape>, Refusal> {
    text.map(str::parse).transpose().map_err(Refusal::bad_request)
}

async fn puzzle(app: App, Parameters(wanted): Parameters<Wanted>) -> Reply {
    let (order, formats) = (wanted.order()?, app.formats);
    let job = move |limits: &Limits| {
        let puzzle = order.generate(limits)?;
        if wanted.format == Some(Written::Sized) {
            return Ok((formats.sized)(&puzzle).map_err(Refusal::bad_request)?.into_response());
        }
        let mut fields = grade(&puzzle, limits)?;
        fields["seed"] = order.seed.into();
        Ok(reply(&record(formats, &puzzle, fields)))
    };
    app.workers.run(order.shape, job).await
}

/// The query of a question about a puzzle.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Given {
    #[serde(rename = "box")]
    shape: Option<String>,
}

async fn answer(app: App, given: Parameters<Given>, body: Upload, question: Question) -> Reply {
    let (shape, formats) = (parse_shape(given.0.shape.as_deref())?, app.formats);
    let read = move |_: &Limits| (formats.read)(&body.0, shape).map_err(Refusal::bad_puzzle);
    let reading = app.workers.run(Lane::Quick, read).await?;
    check_symbols(&reading.puzzle)?;
    if reading.has_more {
        return Err(Refusal::bad_request("a request takes one puzzle, but this body has more"));
    }
    let shape = reading.puzzle.shape();
    let job = move |limits: &Limits| {
        let mut fields = question(&reading.puzzle, limits)?;
        if !reading.notes.is_empty() {
            fields["notes"] = reading.notes.into();
        }
        Ok(reply(&record(formats, &reading.puzzle, fields)))
    };
    app.workers.run(shape, job).await
}

/// Adds the puzzle's own fields to an object.
fn record(formats: Formats, puzzle: &Puzzle, mut fields: Value) -> Value {
    let own: serde_json::Map<_, _> =
        serde_json::from_str(&(formats.json)(puzzle)).expect("the writer gives a JSON object");
    own.into_iter().for_each(|(key, value)| fields[key] = value);
    fields
}

fn rows(puzzle: &Puzzle, grid: &Grid) -> Value {
    let row = |row: &[u8]| row.iter().map(|&value| puzzle.symbols().name(value)).collect::<Value>();
    grid.values().chunks(puzzle.shape().size()).map(row).collect()
}

fn names(puzzle: &Puzzle, cells: Vec<usize>) -> Value {
    cells.into_iter().map(|cell| puzzle.shape().cell_name(cell)).collect()
}

/// The verdict's fields, and the solutions behind them.
fn judge(puzzle: &Puzzle, limits: &Limits) -> Result<(Value, Vec<Grid>), Stop> {
    let mut solver = Solver::new(Engine::Auto);
    let (verdict, grids) = match solver.solve(puzzle, limits)? {
        Verdict::Unsolvable => ("unsolvable", vec![]),
        Verdict::Unique(grid) => ("unique", vec![grid]),
        Verdict::Multiple(first, second) => ("multiple", vec![first, second]),
    };
    Ok((json!({ "verdict": verdict, "engine": solver.stats().engine.name() }), grids))
}

fn solve(puzzle: &Puzzle, limits: &Limits) -> Result<Value, Stop> {
    let (mut fields, grids) = judge(puzzle, limits)?;
    fields["solutions"] = grids.iter().map(|grid| rows(puzzle, grid)).collect();
    Ok(fields)
}

fn check(puzzle: &Puzzle, limits: &Limits) -> Result<Value, Stop> {
    let (mut fields, grids) = judge(puzzle, limits)?;
    let repeats = puzzle.clues().repeats().into_iter().map(|repeat| {
        let (unit, symbol) = (repeat.unit.to_string(), puzzle.symbols().name(repeat.value));
        json!({ "unit": unit, "symbol": symbol, "cells": names(puzzle, repeat.cells) })
    });
    fields["repeats"] = repeats.collect();
    fields["clues"] = puzzle.clues().filled().into();
    if let [first, second] = &grids[..] {
        fields["differences"] = names(puzzle, first.differences(second));
    }
    Ok(fields)
}

fn grade(puzzle: &Puzzle, limits: &Limits) -> Result<Value, Stop> {
    let ungraded = |verdict| json!({ "verdict": verdict, "rating": null, "level": null });
    match Reasoner::new().grade(puzzle, limits) {
        Ok(grade) => Ok(json!({
            "verdict": "unique",
            "rating": grade.rating().map(f64::from),
            "level": grade.level().name(),
            "techniques": grade.techniques().map(|(each, uses)| (each.name(), uses)).collect::<Value>(),
        })),
        Err(GradeError::Unsolvable) => Ok(ungraded("unsolvable")),
        Err(GradeError::Multiple) => Ok(ungraded("multiple")),
        Err(GradeError::Stopped(stop)) => Err(stop),
    }
}

fn hint(puzzle: &Puzzle, limits: &Limits) -> Result<Value, Stop> {
    let (shape, symbols) = (puzzle.shape(), puzzle.symbols());
    let path = Reasoner::new().next_placement(puzzle, limits)?;
    let candidate = |each: &Placement| json!({ "cell": shape.cell_name(each.cell), "symbol": symbols.name(each.value) });
    let step = |step: &Deduction| {
        json!({
            "technique": step.technique.name(),
            "rating": f64::from(step.rating),
            "text": step.explain(shape, symbols),
            "cells": names(puzzle, step.cells()),
            "placement": step.placement.as_ref().map(candidate),
            "eliminations": step.eliminations.iter().map(candidate).collect::<Value>(),
        })
    };
    let verdict = match path.solutions {
        Finding::Unsolvable => "unsolvable",
        Finding::Unique => "unique",
        Finding::Multiple => "multiple",
        Finding::Undecided => "undecided",
    };
    let end = match path.end {
        End::Solved => "solved",
        End::Stuck => "stuck",
        _ => "unfinished",
    };
    let steps: Value = path.steps.iter().map(step).collect();
    Ok(json!({ "verdict": verdict, "steps": steps, "end": end }))
}
