//! Pictures of the matrix, the links and the search tree. Each can be written as SVG or as PDF.

mod canvas;
mod frames;
mod links;
mod matrix;
mod state;
mod tree;

pub use frames::{TooManyFrames, View, frames};
pub use links::links_after;
pub use matrix::matrix;
pub use quadrille_print::page::Picture;
pub use tree::tree;
