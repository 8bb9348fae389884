//! What every request passes through.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, FromRequestParts, Query, Request};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use tracing::Instrument;

use super::refusal::Refusal;
use super::shared::App;

/// How long a client may take over its headers, and again over its body.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);

/// The most bytes in a body. The largest saved game takes about a third of this.
const MAX_BODY: usize = 1 << 20;

/// The page may load only its own files, so text that did become markup could still not run. The
/// drawing of a variant's rules comes as data.
const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

pub(super) async fn guard(app: App, request: Request, next: Next) -> Response {
    // The path is logged in quotes and escaped, so it cannot forge a line.
    let target: String = request.uri().to_string().chars().take(200).collect();
    let span = tracing::info_span!("request", method = %request.method(), path = ?target);
    let answer = async {
        let mut entry = LogEntry { start: Instant::now(), status: None };
        let mut response = match check_sender(request.headers(), app.is_loopback) {
            Ok(()) => next.run(request).await,
            Err(reason) => Refusal::new(StatusCode::FORBIDDEN, reason).into_response(),
        };
        entry.status = Some(response.status());
        let headers = response.headers_mut();
        headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
        headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
        drop(entry);
        response
    };
    answer.instrument(span).await
}

/// Logs a request when it ends, which it may do by being dropped.
struct LogEntry {
    start: Instant,
    status: Option<StatusCode>,
}

impl Drop for LogEntry {
    fn drop(&mut self) {
        let ms = self.start.elapsed().as_millis();
        match self.status {
            Some(status) => tracing::info!(status = status.as_u16(), ms, "answered"),
            None => tracing::info!(ms, "the client went away"),
        }
    }
}

/// Keeps other sites' pages from using a visitor's browser to reach this server: by pointing a
/// name of their own at loopback (the Host gives that away), or by posting to it (the Origin does).
fn check_sender(headers: &HeaderMap, is_loopback: bool) -> Result<(), &'static str> {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    if is_loopback && !names_loopback(host) {
        return Err("the Host header must be localhost or a loopback address");
    }
    match text(header::ORIGIN).map(|origin| origin.split_once("://")) {
        None => Ok(()),
        Some(Some((_, origin))) if origin.eq_ignore_ascii_case(host) => Ok(()),
        Some(_) => Err("pages of other sites may not use this server"),
    }
}

fn names_loopback(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        let is_address = name.parse::<IpAddr>().is_ok_and(|ip| ip.to_canonical().is_loopback());
        !host.contains('@') && (is_address || name.eq_ignore_ascii_case("localhost"))
    })
}

/// A request's body, within the limits on size and time.
pub(super) struct Upload(pub Bytes);

impl<S: Sync> FromRequest<S> for Upload {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        let read = tokio::time::timeout(PATIENCE, read_body(request.into_body())).await;
        read.map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the body took too long"))?
    }
}

async fn read_body(mut body: Body) -> Result<Upload, Refusal> {
    let mut bytes = Vec::new();
    // The size hint comes from Content-Length, so a body that is too long is usually refused before
    // it is read.
    while body.size_hint().lower().saturating_add(bytes.len() as u64) <= MAX_BODY as u64 {
        match std::future::poll_fn(|cx| std::pin::Pin::new(&mut body).poll_frame(cx)).await {
            Some(Ok(frame)) => bytes.extend_from_slice(&frame.into_data().unwrap_or_default()),
            Some(Err(_)) => return Err(Refusal::bad_request("the body was cut short")),
            None => return Ok(Upload(bytes.into())),
        }
    }
    Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, format!("a body is at most {MAX_BODY} bytes")))
}

/// A request's query string, refused in JSON as everything else is.
pub(super) struct Parameters<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Parameters<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let query = Query::try_from_uri(&parts.uri);
        query.map(|query| Self(query.0)).map_err(|error| Refusal::bad_request(error.body_text()))
    }
}
