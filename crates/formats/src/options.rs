//! What the caller knows about the input.

use quadrille_sudoku::{Rule, Shape, Symbols};

use crate::format::Format;

/// What the caller knows about the input. Anything left out is worked out from the content.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The format. Text in other formats is then passed over.
    pub from: Option<Format>,
    /// The box shape.
    pub shape: Option<Shape>,
    /// The symbols.
    pub symbols: Option<Symbols>,
    /// Rules to add to every puzzle. With them, a title that names such a rule is no fault.
    pub rules: Vec<Rule>,
    /// The rules that are read are all of them: nothing counts as unread matter, and a title may
    /// name what it likes.
    pub as_read: bool,
    /// Read answers: where a puzzle comes with its solution, the solution, and no rules.
    pub answers: bool,
}

impl Options {
    /// Takes in the name of a rule that needs no data; or `as-read`, which sets [`Self::as_read`],
    /// and may be spelled `classic`.
    ///
    /// # Errors
    /// The name is none of those.
    pub fn add_rule(&mut self, name: &str) -> Result<(), quadrille_sudoku::Error> {
        match name.trim() {
            "as-read" | "classic" => self.as_read = true,
            name => self.rules.push(name.parse()?),
        }
        Ok(())
    }

    /// Whether the input may be in one of these formats.
    pub(crate) fn allows(&self, formats: &[Format]) -> bool {
        self.from.is_none_or(|from| formats.contains(&from))
    }

    /// Whether the input may be lines of cells.
    pub(crate) fn allows_cells(&self) -> bool {
        use Format::{Csv, Grid, Line, Marks, Sdk, Spaced, Ss};
        self.allows(&[Line, Spaced, Grid, Sdk, Ss, Marks, Csv])
    }
}
