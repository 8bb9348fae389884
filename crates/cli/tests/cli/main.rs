//! Tests of the real program. They are one crate, so that they link once.

mod common;
mod cover;
mod docs;
mod files;
mod logic;
mod mark;
mod play;
mod program;
mod serve;
mod setting;
mod teaching;
mod unread;
