//! The tests are one crate, so that they link once.

mod game;
mod marking;
mod typos;
