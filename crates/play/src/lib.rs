#![doc = include_str!("../README.md")]

mod game;
mod order;
#[cfg(feature = "server")]
pub mod server;
#[cfg(feature = "terminal")]
pub mod terminal;

pub use game::{Author, Game, Hint, Move, MoveError, SaveError, Saved, Solved};
pub use order::Order;
