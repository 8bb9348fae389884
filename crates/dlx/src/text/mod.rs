//! Knuth's text format, as read by his programs DLX1, DLX2, DLX3 and DLX5.
//!
//! ```text
//! | A comment. The first line that is not one names the items: primary | secondary.
//! a b 1:2|c | x
//! a c x:red |5
//! b x:red
//! ```
//!
//! Each later line is an option. `1:2|c` is covered once or twice, and `2|c` would be covered
//! exactly twice. `x:red` gives `x` a colour, and `|5` is a cost. Beyond what his programs read, a
//! cost may be negative, as in `|-5`, and a multiplicity may be 0.
//!
//! [`read()`] also takes a table of 0s and 1s, spaced or as CSV, with a row for each option. Above it
//! may stand the number of columns, or their names as on the item line. Rows may begin with a name.
//! A list of lists, as Python and NumPy print it, will do as well.
//!
//! ```
//! use quadrille_dlx::text;
//!
//! let file = text::read("a b | x \n a x:red \n b x:blue \n b x:red".as_bytes())?;
//! assert_eq!(file.problem.solutions().collect::<Vec<_>>(), [["a x:red", "b x:red"]]);
//! # Ok::<(), text::ReadError>(())
//! ```

mod document;
mod knuth;
mod list;
mod read;
mod table;
mod write;

pub use document::{
    Document, LineFault, MAX_LINE_BYTES, MAX_LINES, MAX_NODES, MAX_TEXT_BYTES, ReadError,
};
pub use read::read;
pub use write::write;
