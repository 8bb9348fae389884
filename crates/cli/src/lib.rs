//! The file formats of the `quadrille` program.
//!
//! This library exists so that the readers can be tested and fuzzed. It is not a public interface,
//! and may change in any release.

#[doc(hidden)]
pub mod formats;

/// Runs the Rust in the guide to embedding.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
struct Embedding;
