//! What the page was given: a file or a game, read as a puzzle or as an exact-cover problem.

use base64::prelude::{BASE64_STANDARD, Engine};
use quadrille_dlx::text::{self, Document};
use quadrille_formats::{Entry, Fault, Options, Problem, read_puzzles};
use quadrille_sudoku::{Limits, Puzzle, Shape};
use serde::Deserialize;

use super::refusal::Refusal;
use quadrille_api::{Game, Saved, Workspace, solve_if_unread};

/// The most bytes in a symbol. A reply repeats each many times, so this bounds its size.
const MAX_SYMBOL: usize = 64;

/// The first entry of a text, which must be a puzzle, its shape, and whether more entries follow.
/// `shape` and `rules` are written as for `--box` and `--rules`.
///
/// # Errors
/// One of the three is not what it should be.
pub fn read_first(
    text: &[u8],
    shape: Option<&str>,
    rules: Option<&str>,
) -> Result<(Entry, Shape, bool), Refusal> {
    let mut options = Options::default();
    options.shape = shape.map(str::parse).transpose().map_err(Refusal::request)?;
    for name in rules.into_iter().flat_map(|names| names.split(',')) {
        options.add_rule(name).map_err(Refusal::request)?;
    }
    let mut entries = read_puzzles(text, &options);
    let entry = entries.next().ok_or_else(|| Refusal::puzzle("there is no puzzle"))?;
    let puzzle = entry.puzzle.as_ref().map_err(|fault| refusal(fault))?;
    check_symbols(puzzle)?;
    let shape = puzzle.shape();
    Ok((entry, shape, entries.next().is_some()))
}

/// The refusal for a fault. The page looks at how the message ends, to see whether to offer its
/// button for going on.
fn refusal(fault: &Fault) -> Refusal {
    const WAY_ON: &str = "If it has no further rule, it can be opened with the rules as-read";
    match &fault.problem {
        Problem::Unread { .. } => Refusal::puzzle(format!("{}. {WAY_ON}", fault.problem)),
        Problem::NamedRules(_) => Refusal::puzzle(format!("{fault}. {WAY_ON}")),
        _ => Refusal::puzzle(fault),
    }
}

/// Refuses a puzzle that unread matter leaves with no verdict.
pub(super) fn check_unread(puzzle: &Puzzle, limits: &Limits) -> Result<(), Refusal> {
    let solved = solve_if_unread(&puzzle.clone().into(), &mut Workspace::default(), limits);
    match solved.map_err(|fault| refusal(&fault))?.and_then(|solved| solved.stop) {
        Some(stop) => Err(stop.into()),
        None => Ok(()),
    }
}

fn check_symbols(puzzle: &Puzzle) -> Result<(), Refusal> {
    if puzzle.symbols().iter().any(|name| name.len() > MAX_SYMBOL) {
        return Err(Refusal::request(format!("a symbol is at most {MAX_SYMBOL} bytes")));
    }
    Ok(())
}

pub(super) fn resume(saved: Saved) -> Result<Game, Refusal> {
    let game = Game::try_from(saved).map_err(Refusal::request)?;
    check_symbols(game.puzzle())?;
    Ok(game)
}

/// A file, and how to read it; or a game.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Source {
    game: Option<Saved>,
    /// In base 64, so that the reader gets the bytes and can work out their encoding.
    file: String,
    name: String,
    #[serde(rename = "box")]
    shape: Option<String>,
    rules: Option<String>,
    /// Without one, the text shows which it is.
    kind: Option<Kind>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Sudoku,
    Cover,
}

impl Source {
    /// Whether it is a saved game. Its puzzle was checked when the game began, and is not refused
    /// now.
    pub(super) fn is_game(&self) -> bool {
        self.game.is_some()
            || self.bytes().is_ok_and(|it| serde_json::from_slice::<Saved>(&it).is_ok())
    }

    /// The game, and what the reader guessed or left unread.
    pub(super) fn game(&self) -> Result<(Game, Vec<String>), Refusal> {
        if let Some(saved) = &self.game {
            return Ok((resume(saved.clone())?, Vec::new()));
        }
        let bytes = self.bytes()?;
        if let Ok(saved) = serde_json::from_slice(&bytes) {
            return Ok((resume(saved)?, Vec::new()));
        }
        let (entry, _, has_more) =
            read_first(&bytes, self.shape.as_deref(), self.rules.as_deref())?;
        let puzzle = entry.puzzle.map_err(Refusal::puzzle)?;
        let mut notes: Vec<_> = entry.notes.iter().map(ToString::to_string).collect();
        if !puzzle.unread().is_empty() {
            let note = "Conflicts and hints follow only the rules that were read.";
            notes.push(format!("{note} The setter's words and drawings may give others."));
        }
        if has_more {
            notes.push("This is the first of several puzzles.".into());
        }
        let title = entry.tags.heading().unwrap_or_else(|| self.name.clone());
        Ok((Game::new(puzzle, &title).with_tags(entry.tags), notes))
    }

    fn bytes(&self) -> Result<Vec<u8>, Refusal> {
        BASE64_STANDARD.decode(&self.file).map_err(Refusal::request)
    }
}

/// Something that has a matrix.
pub(super) enum Subject {
    Puzzle(Puzzle, Vec<String>),
    Problem(Box<Document>),
}

impl Subject {
    pub(super) fn read(source: Source) -> Result<Self, Refusal> {
        let puzzle =
            || source.game().map(|(game, notes)| Self::Puzzle(game.puzzle().clone(), notes));
        let problem = || text::read(&source.bytes()?[..]).map(Box::new).map_err(Refusal::puzzle);
        let is_named = source.name.to_ascii_lowercase().ends_with(".dlx");
        match source.kind.or(is_named.then_some(Kind::Cover)) {
            Some(Kind::Sudoku) => puzzle(),
            Some(Kind::Cover) => problem().map(Self::Problem),
            None => puzzle().or_else(|fault| match problem() {
                // Any line of words reads as a problem with no options, so such a problem is no
                // sign that one was meant.
                Ok(read) if read.problem.matrix().options().next().is_none() => Err(fault),
                Ok(read) => Ok(Self::Problem(read)),
                Err(other) => Err(Refusal::puzzle(format!(
                    "as a Sudoku, {fault}.\nAs an exact-cover problem, {other}"
                ))),
            }),
        }
    }

    pub(super) fn puzzle(&self) -> Option<&Puzzle> {
        if let Self::Puzzle(puzzle, _) = self { Some(puzzle) } else { None }
    }

    /// What the reader guessed or left unread.
    pub(super) fn notes(&self) -> Vec<String> {
        let document = match self {
            Self::Puzzle(_, notes) => return notes.clone(),
            Self::Problem(document) => document,
        };
        let dropped = document.dropped_lines.first().map(|line| {
            let count = document.dropped_lines.len();
            format!("Options with no primary item are left out: {count}, from line {line} on.")
        });
        dropped.into_iter().collect()
    }
}
