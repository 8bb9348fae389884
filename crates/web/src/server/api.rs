//! The routes under `/api`. Each replies with the record that its command prints for `--json`.

use std::sync::Arc;

use crate::routes::read_first;
use axum::Router;
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, get, post};
use quadrille_api::{
    Check, Extent, GradePuzzle, Hint, Operation, PuzzleSpec, Record, Solve, Variety, Workspace,
};
use quadrille_formats::{Format, write_puzzle};
use quadrille_sudoku::{Limits, Shape};
use serde::{Deserialize, Serialize};

use super::guard::{Parameters, Upload};
use super::refusal::{Refusal, Reply, reply};
use super::shared::{App, Shared};
use super::work::Lane;

pub(super) fn routes() -> Router<Arc<Shared>> {
    Router::new()
        .route("/api/puzzle", get(puzzle))
        .route("/api/solve", ask(Solve::default()))
        .route("/api/check", ask(Check::default()))
        .route("/api/grade", ask(GradePuzzle { with_solutions: true }))
        .route("/api/hint", ask(Hint(Extent::Placement)))
}

/// The query of a request for a new puzzle.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wanted {
    size: Option<usize>,
    #[serde(rename = "box")]
    shape: Option<String>,
    difficulty: Option<String>,
    rules: Option<String>,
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
    fn spec(&self) -> Result<PuzzleSpec, Refusal> {
        let variety: Variety =
            self.rules.as_deref().unwrap_or("classic").parse().map_err(Refusal::bad_request)?;
        let shape = match (parse_shape(self.shape.as_deref())?, self.size) {
            (Some(shape), Some(size)) if shape.size() != size => {
                return Err(Refusal::bad_request(format!(
                    "a {shape} box does not give size {size}"
                )));
            }
            (Some(shape), _) => shape,
            (None, size) => variety.shape(size.unwrap_or(9)).map_err(Refusal::bad_request)?,
        };
        let level = self.difficulty.as_deref().map(str::parse).transpose();
        let level = level.map_err(|error| Refusal::bad_request(format!("difficulty: {error}")))?;
        let spec = PuzzleSpec::new(shape, level, variety);
        Ok(PuzzleSpec { seed: self.seed.unwrap_or(spec.seed), ..spec })
    }
}

fn parse_shape(text: Option<&str>) -> Result<Option<Shape>, Refusal> {
    text.map(str::parse).transpose().map_err(Refusal::bad_request)
}

async fn puzzle(app: App, Parameters(wanted): Parameters<Wanted>) -> Reply {
    let spec = wanted.spec()?;
    let job = move |limits: &Limits| {
        let puzzle = spec.generate(limits)?;
        match wanted.format {
            Some(Written::Sized) => Ok(write_puzzle(&puzzle, Format::Sized)
                .map_err(Refusal::bad_request)?
                .into_response()),
            _ => finished(&spec.request().record(&puzzle, &mut Workspace::default(), limits)),
        }
    };
    app.workers.run(spec.shape, job).await
}

/// The query of a question about a puzzle.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Given {
    #[serde(rename = "box")]
    shape: Option<String>,
    rules: Option<String>,
}

fn ask(request: impl Operation + Copy + Send + Sync + 'static) -> MethodRouter<Arc<Shared>> {
    post(async move |app: App, Parameters(given): Parameters<Given>, body: Upload| {
        let job = move |_: &Limits| {
            Ok(read_first(&body.0, given.shape.as_deref(), given.rules.as_deref())?)
        };
        let (entry, shape, has_more) = app.workers.run(Lane::Quick, job).await?;
        if has_more {
            return Err(Refusal::bad_request("a request takes one puzzle, but this body has more"));
        }
        let job = move |limits: &Limits| {
            finished(
                &request
                    .on_entry(&entry, &mut Workspace::default(), limits)
                    .map_err(Refusal::bad_puzzle)?,
            )
        };
        app.workers.run(shape, job).await
    })
}

/// The reply with a record, unless a limit cut its work short.
fn finished(record: &Record<impl Serialize>) -> Reply {
    record.stop.map_or_else(|| Ok(reply(record)), |stop| Err(stop.into()))
}
