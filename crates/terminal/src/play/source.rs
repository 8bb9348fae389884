//! New puzzles, from the generator or from `quadrille serve`.

use std::time::Duration;

use quadrille_api::PuzzleSpec;
use quadrille_formats::{Options, read_puzzles};
use quadrille_sudoku::{Limits, Puzzle, Symbols};

/// Where new puzzles come from.
#[derive(Clone, Debug)]
pub struct Source {
    /// The address of a server; without one, they are made here.
    pub server: Option<String>,
    /// The symbols to write them in, where the size allows.
    pub symbols: Option<Symbols>,
}

impl Source {
    /// Makes or fetches a puzzle, or says why it cannot.
    pub(super) fn get(&self, spec: &PuzzleSpec, limits: &Limits) -> Result<Puzzle, String> {
        let puzzle = match &self.server {
            None => spec.generate(limits).map_err(|error| error.to_string())?,
            Some(url) => {
                let reply = fetch(url, spec).map_err(|error| error.to_string())?;
                let entry = read_puzzles(&reply, &Options::default()).next();
                let puzzle = entry.ok_or("the server sent nothing")?.puzzle;
                puzzle.map_err(|bad| format!("the server sent no puzzle: {bad}"))?
            }
        };
        let renamed = self.symbols.clone().and_then(|it| puzzle.clone().with_symbols(it).ok());
        Ok(renamed.unwrap_or(puzzle))
    }
}

/// Why a server gave no puzzle.
#[derive(Debug, thiserror::Error)]
enum FetchError {
    /// The URL has a scheme other than `http`.
    #[error("a server's address starts with http://")]
    Scheme,
    /// There was no whole reply.
    #[error("cannot reach the server: {0}")]
    Unreachable(String),
    /// The reply was a refusal: its status, and its reason.
    #[error("the server answered {0}: {1}")]
    Refused(u16, String),
}

/// Asks a server for a puzzle, and returns the text of its reply.
fn fetch(server: &str, spec: &PuzzleSpec) -> Result<Vec<u8>, FetchError> {
    let server = server.strip_prefix("http://").unwrap_or(server).trim_end_matches('/');
    if server.contains("://") {
        return Err(FetchError::Scheme);
    }
    let mut url = match spec.shape.box_height() {
        1 => format!("http://{server}/api/puzzle?size={}&seed={}", spec.shape.size(), spec.seed),
        _ => format!("http://{server}/api/puzzle?box={}&seed={}", spec.shape, spec.seed),
    };
    url.extend(spec.level.map(|level| format!("&difficulty={level}")));
    if spec.variety.names().next().is_some() {
        url += &format!("&rules={}", spec.variety);
    }
    let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
    let config = config.max_redirects(0).timeout_global(Some(Duration::from_secs(60)));
    let unreachable = |error: ureq::Error| FetchError::Unreachable(error.to_string());
    let mut reply = config.build().new_agent().get(url).call().map_err(unreachable)?;
    let body = reply.body_mut().with_config().limit(1 << 20).read_to_vec().map_err(unreachable)?;
    if reply.status().is_success() {
        return Ok(body);
    }
    let refusal: serde_json::Value = serde_json::from_slice(&body).unwrap_or_default();
    let reason = refusal["reason"].as_str().unwrap_or("it may not be a Quadrille server");
    let reason = reason.chars().filter(|c| !c.is_control()).take(200).collect();
    Err(FetchError::Refused(reply.status().as_u16(), reason))
}
