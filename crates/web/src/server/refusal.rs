//! Replies: JSON, or a status that says why not.

use std::fmt::Display;

use crate::routes;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use quadrille_logic::GenerateError;
use quadrille_sudoku::Stop;
use serde::Serialize;
use serde_json::json;

pub(super) type Reply = Result<Response, Refusal>;

pub(super) fn reply(body: &impl Serialize) -> Response {
    let json = serde_json::to_string(body).expect("records have strings for keys");
    ([(header::CONTENT_TYPE, "application/json")], json + "\n").into_response()
}

/// Why a request has no answer.
#[derive(Debug)]
pub(super) struct Refusal {
    status: StatusCode,
    reason: String,
    verdict: Option<&'static str>,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, reason: impl Display) -> Self {
        Self { status, reason: reason.to_string(), verdict: None }
    }

    pub(super) fn bad_request(reason: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, reason)
    }

    pub(super) fn bad_puzzle(reason: impl Display) -> Self {
        Self { verdict: Some("bad"), ..Self::bad_request(reason) }
    }

    pub(super) fn unavailable(reason: &str) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, reason)
    }
}

impl From<Stop> for Refusal {
    fn from(stop: Stop) -> Self {
        Self { verdict: Some("undecided"), ..Self::new(StatusCode::UNPROCESSABLE_ENTITY, stop) }
    }
}

impl From<GenerateError> for Refusal {
    fn from(error: GenerateError) -> Self {
        routes::Refusal::from(error).into()
    }
}

impl From<routes::Refusal> for Refusal {
    fn from(refusal: routes::Refusal) -> Self {
        match refusal {
            routes::Refusal::NoRoute => Self::new(StatusCode::NOT_FOUND, refusal),
            routes::Refusal::Request(reason) => Self::bad_request(reason),
            routes::Refusal::Puzzle(reason) => Self::bad_puzzle(reason),
            routes::Refusal::Impossible(why) => Self::new(StatusCode::UNPROCESSABLE_ENTITY, why),
            routes::Refusal::Stopped(stop) => stop.into(),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut body = json!({ "reason": self.reason });
        if let Some(verdict) = self.verdict {
            body["verdict"] = verdict.into();
        }
        let mut response = (self.status, reply(&body)).into_response();
        if self.status == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from(1));
        }
        response
    }
}
