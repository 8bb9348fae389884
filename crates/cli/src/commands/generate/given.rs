//! What `generate --rules` is given: names of kinds, or a setter's file.

use std::path::{Path, PathBuf};

use quadrille_api::Variety;
use quadrille_formats::{Doubt, Entry, Options};

use crate::argument::is_puzzle;
use crate::input::Inputs;
use crate::status::{Error, Result, Status};
use crate::terminal::{self, advice};

/// One value of `--rules`.
#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    pub(super) variety: Variety,
    pub(super) files: Vec<PathBuf>,
    /// Whether the file's rules are all of them, whatever its prose or its drawings say.
    pub(super) as_read: bool,
}

impl Rules {
    pub(super) fn parse(text: &str) -> std::result::Result<Self, String> {
        let mut rules = Self::default();
        // A file's name may have a comma in it, and so may a puzzle that stands in place of a file.
        let is_given = |text: &str| is_puzzle(text, &Options::default());
        let is_one_file =
            Path::new(text).is_file() || (is_given(text) && !text.ends_with(",as-read"));
        for part in text.split(|character| character == ',' && !is_one_file) {
            match part.parse::<Variety>() {
                _ if part.trim() == "as-read" => rules.as_read = true,
                Ok(variety) => rules.variety = rules.variety.and(variety),
                Err(_) if part == "-" || Path::new(part).exists() || is_given(part) => {
                    rules.files.push(part.into())
                }
                Err(error) => return Err(format!("{error}, and no file has that name")),
            }
        }
        Ok(rules)
    }
}

/// The setter's unfinished puzzle, if a file was named.
pub(super) fn read(files: &[PathBuf], options: Options) -> Result<Option<Entry>> {
    if files.is_empty() {
        return Ok(None);
    }
    let mut inputs = Inputs::new(files.to_vec(), &[], options);
    let (file, entry) = inputs.next_entry()?.ok_or(Error::Reported(Status::BadInput))?;
    let fault = match &entry.puzzle {
        Err(fault) => Some(fault.clone()),
        Ok(puzzle) if !puzzle.unread().is_empty() => Some(entry.refusal(Doubt::Clues)),
        Ok(puzzle) if !puzzle.has_rules() => {
            return Err(Error::Usage(format!("{file} has no variant rules to add clues to")));
        }
        Ok(_) => None,
    };
    if let Some(fault) = fault {
        terminal::tell(&terminal::describe(&file, &fault, advice::fault(&fault)));
        return Err(Error::Reported(Status::BadInput));
    }
    if let Some((file, second)) = inputs.next_entry()? {
        let line = second.line;
        let message = format!("--rules takes one puzzle, but {file} has another at line {line}");
        return Err(Error::Usage(message));
    }
    Ok(Some(entry))
}
