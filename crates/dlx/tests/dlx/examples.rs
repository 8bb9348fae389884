//! The examples have tests of their own, which run here so that there is one program to link.
#![allow(dead_code)]

#[path = "../../examples/langford.rs"]
mod langford;
#[path = "../../examples/pentominoes.rs"]
mod pentominoes;
#[path = "../../examples/queens.rs"]
mod queens;
#[path = "../../examples/roster.rs"]
mod roster;
#[path = "../../examples/word_square.rs"]
mod word_square;
