//! The tests are one crate, so that they link once.

mod book;
mod common;
#[cfg(feature = "pdf")]
mod pdf;
