//! The routes of the page, for the worker of the static site. `build-site` beside this crate's
//! manifest puts the two together.
#![cfg(feature = "routes")]

use quadrille_sudoku::Limits;
use quadrille_web::routes::PageRequest;
use wasm_bindgen::prelude::wasm_bindgen;

/// Answers a request. It needs no limits, since the page cancels one by ending its worker.
///
/// # Errors
/// The reason for a refusal, which JavaScript catches as a string.
#[wasm_bindgen]
pub fn answer(route: &str, body: &str) -> Result<String, String> {
    let job = PageRequest::read(route, body.as_bytes());
    job.and_then(|job| job.run(&Limits::new())).map_err(|refusal| refusal.to_string())
}
