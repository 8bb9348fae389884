#![doc = include_str!("../README.md")]
//!
//! # How it reads
//!
//! | Stage | From | To |
//! |---|---|---|
//! | `decode` | bytes | lines |
//! | `classify` | a line | blank, frame, declaration, prose, cells, or the start of a document |
//! | `split` | lines | the text of each entry, at boundaries that hold even if it is damaged |
//! | `parse` | an entry's text, and the declarations in force | a puzzle or a [`Fault`] |
//!
//! Three invariants follow, and the property tests hold them.
//!
//! - **Everything is accounted for.** Text that looks like cells ends up in a puzzle or a fault.
//! - **Damage stays put.** One damaged entry gives one fault in its place, and changes no other.
//! - **Meaning is never dropped.** A rule is applied, or refused by name. Whatever else may state
//!   one is kept as the puzzle's [unread matter](quadrille_sudoku::Puzzle::unread), and is written
//!   with it. Each guess is stated in a [`Note`].

mod alphabet;
mod classify;
mod declarations;
mod decode;
mod entry;
mod f_puzzles;
mod fault;
mod foreign;
mod format;
mod heading;
mod iss;
mod lz_string;
mod nine_lines;
mod options;
mod parse;
mod passage;
mod reader;
mod remark;
mod rule_names;
mod solo_edges;
mod split;
mod tags;
mod text;
#[cfg(feature = "workbooks")]
mod workbook;
mod write;

pub use alphabet::parse_symbols;
pub use decode::decode;
pub use entry::{Entry, Note, quote};
pub use fault::{Doubt, Fault, MAX_DOCUMENT, Problem};
pub use foreign::Foreign;
pub use format::{Format, Style, UnknownFormat};
pub use nine_lines::NineLines;
pub use options::Options;
pub use reader::Piece;
pub use reader::{Reader, read_puzzles};
pub use tags::Tags;
pub use text::{escape, json_text};
pub use write::{
    CannotHold, Caveat, Frame, JsonGrid, JsonPuzzle, Loss, write_puzzle, write_tagged,
};
