//! The tests are one crate, so that they link once.

mod canonical;
mod generating;
mod reasoning;
mod variants;
