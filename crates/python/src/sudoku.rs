//! Sudoku: the one reader, and the records of `quadrille-api` as JSON.

use std::collections::BTreeSet;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use quadrille_api::{
    Check, CountSolutions, Extent, Generate, GradePuzzle, Hint, NotMade, Operation, Outcome, Solve,
    Variety, Wanted, Workspace,
};
use quadrille_formats::{
    Fault, Options, Problem, json_text, parse_symbols, quote, read_puzzles, write_tagged,
};
use quadrille_logic::{GenerateError, Recipe};
use quadrille_sudoku::{Grid, Puzzle, Rule, Symbols, batch};

use crate::limits::{self, Given, invalid};

pyo3::create_exception!(
    quadrille,
    BadPuzzle,
    PyValueError,
    "Text that should have been a puzzle. The message gives the place."
);

fn bad_puzzle(fault: &Fault) -> PyErr {
    BadPuzzle::new_err(match fault.problem {
        Problem::Unread { .. } | Problem::NamedRules(_) => {
            format!(
                "{fault}; Puzzle(…, rules=\"as-read\") says that the rules read are all of them"
            )
        }
        _ => fault.to_string(),
    })
}

/// What the reader guessed or left unread.
fn notes(entry: &quadrille_formats::Entry) -> Vec<String> {
    let mut notes: Vec<_> = entry.notes.iter().map(ToString::to_string).collect();
    if let Some(unread @ [_, ..]) = entry.puzzle.as_ref().ok().map(Puzzle::unread) {
        notes
            .push(format!("not read, so results are for the other rules alone: {}", quote(unread)));
    }
    notes
}

/// So many 9×9 puzzles take the kernel a small part of a second, however hard they are.
const BATCH: usize = 1024;

/// A sound puzzle, as the reader gave it.
#[pyclass(frozen, module = "quadrille._native")]
pub(crate) struct Entry {
    entry: quadrille_formats::Entry,
    puzzle: Puzzle,
}

impl Entry {
    fn new(entry: quadrille_formats::Entry) -> PyResult<Self> {
        let puzzle = entry.puzzle.clone().map_err(|fault| bad_puzzle(&fault))?;
        Ok(Self { entry, puzzle })
    }

    fn ask(
        &self,
        py: Python<'_>,
        request: impl Operation + Sync,
        given: Given,
        threads: usize,
    ) -> PyResult<String> {
        let mut workspace = Workspace::default();
        workspace.expect(Some(threads));
        let json = limits::run(py, given, |limits| {
            match request.on_entry(&self.entry, &mut workspace, limits) {
                Ok(record) => record.stop.map_or_else(|| Ok(Ok(json_text(&record))), Err),
                Err(fault) => Ok(Err(fault)),
            }
        });
        json?.map_err(|fault| bad_puzzle(&fault))
    }
}

#[pymethods]
impl Entry {
    fn solve(&self, py: Python<'_>, most: u64, limits: Given, threads: usize) -> PyResult<String> {
        self.ask(py, Solve(Wanted::UpTo(most)), limits, threads)
    }

    fn count(
        &self,
        py: Python<'_>,
        limit: Option<u64>,
        limits: Given,
        threads: usize,
    ) -> PyResult<String> {
        self.ask(py, CountSolutions { limit }, limits, threads)
    }

    fn check(&self, py: Python<'_>, explain: bool, limits: Given) -> PyResult<String> {
        self.ask(py, Check { explain }, limits, 1)
    }

    fn grade(&self, py: Python<'_>, limits: Given) -> PyResult<String> {
        self.ask(py, GradePuzzle { with_solutions: true }, limits, 1)
    }

    fn hint(&self, py: Python<'_>, whole: bool, limits: Given) -> PyResult<String> {
        self.ask(py, Hint(if whole { Extent::Whole } else { Extent::Placement }), limits, 1)
    }

    /// What the reader guessed or left unread.
    fn notes(&self) -> Vec<String> {
        notes(&self.entry)
    }

    fn write(&self, format: &str) -> PyResult<String> {
        write_tagged(&self.puzzle, &self.entry.tags, format.parse().map_err(invalid)?)
            .map_err(invalid)
    }

    fn draw(&self) -> String {
        quadrille_print::picture(&self.puzzle)
    }
}

/// Every puzzle in `text`. A rule is a name, or a JSON object.
#[pyfunction]
pub(crate) fn read(
    text: &[u8],
    shape: Option<&str>,
    symbols: Option<&str>,
    rules: Vec<String>,
) -> PyResult<Vec<Entry>> {
    let mut options = Options::default();
    options.shape = shape.map(str::parse).transpose().map_err(invalid)?;
    options.symbols = symbols.map(parse_symbols).transpose().map_err(invalid)?;
    for text in &rules {
        match text.starts_with('{') {
            true => options.rules.push(rule(text)?),
            false => options.add_rule(text).map_err(invalid)?,
        }
    }
    read_puzzles(text, &options).map(Entry::new).collect()
}

fn rule(text: &str) -> PyResult<Rule> {
    // An error from a value names no line and column, which the caller never saw.
    serde_json::from_str(text)
        .and_then(serde_json::from_value)
        .map_err(|error| invalid(format!("cannot read the rule {text}: {error}")))
}

/// A string, or the bytes of a file.
#[derive(FromPyObject)]
pub(crate) enum Text {
    Str(PyBackedStr),
    Bytes(PyBackedBytes),
}

impl Text {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Str(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

/// A verdict, and up to two solutions on a line each.
type Answer = (&'static str, Vec<String>);

/// Each puzzle's answer, and all the reader's notes.
#[pyfunction]
pub(crate) fn solve_many(
    py: Python<'_>,
    puzzles: Vec<Text>,
) -> PyResult<(Vec<Answer>, BTreeSet<String>)> {
    let plain = |text: &Text| {
        let cells: [u8; 81] = text.bytes().trim_ascii().try_into().ok()?;
        cells
            .iter()
            .all(|&cell| cell == b'.' || cell.is_ascii_digit())
            .then(|| cells.map(|cell| cell.saturating_sub(b'0')))
    };
    let (mut answers, mut workspace) = (Vec::with_capacity(puzzles.len()), Workspace::default());
    let mut said = BTreeSet::new();
    while let Some(next) = puzzles.get(answers.len()) {
        py.check_signals()?;
        let nines: Vec<_> = puzzles[answers.len()..].iter().take(BATCH).map_while(plain).collect();
        if !nines.is_empty() {
            let line =
                |grid: &[u8; 81]| grid.iter().map(|&value| char::from(b'0' + value)).collect();
            let verdict = |count: usize| {
                [Outcome::Unsolvable, Outcome::Unique, Outcome::Multiple][count].name()
            };
            py.detach(|| {
                batch::solve(&nines, |_, grids| {
                    answers.push((verdict(grids.len()), grids.iter().map(line).collect()))
                })
            });
            continue;
        }
        let mut entries = read_puzzles(next.bytes(), &Options::default());
        let entry = entries.next().filter(|_| entries.next().is_none());
        said.extend(entry.iter().flat_map(notes));
        answers.push(match entry {
            None => (Outcome::Bad.name(), vec![]),
            Some(entry) => limits::run(py, (None, None), |limits| {
                let Ok(record) = Solve::default().on_entry(&entry, &mut workspace, limits) else {
                    return Ok((Outcome::Bad.name(), vec![]));
                };
                let lines = record
                    .solutions
                    .iter()
                    .flatten()
                    .map(|grid| line(grid, record.puzzle.symbols()))
                    .collect();
                record
                    .stop
                    .map_or(Ok((record.verdict.unwrap_or(Outcome::Undecided).name(), lines)), Err)
            })?,
        });
    }
    Ok((answers, said))
}

fn line(grid: &Grid, symbols: &Symbols) -> String {
    let joint = if symbols.iter().all(|name| name.chars().count() == 1) { "" } else { " " };
    grid.values().iter().map(|&value| symbols.name(value)).collect::<Vec<_>>().join(joint)
}

/// The first puzzle that `quadrille generate` makes from this seed.
#[pyfunction]
pub(crate) fn generate(
    py: Python<'_>,
    shape: (usize, Option<String>),
    rules: &str,
    recipe: (Option<String>, Option<String>, bool),
    seed: u64,
    limits: Given,
) -> PyResult<Entry> {
    let ((size, shape), (level, symmetry, minimal)) = (shape, recipe);
    let variety: Variety = rules.parse().map_err(invalid)?;
    let shape =
        shape.map_or_else(|| variety.shape(size), |shape| shape.parse()).map_err(invalid)?;
    let recipe = if minimal { Recipe::new(shape).minimal() } else { Recipe::new(shape) };
    let recipe = level
        .map(|name| name.parse())
        .transpose()
        .map_err(invalid)?
        .into_iter()
        .fold(recipe, Recipe::with_level);
    let recipe = symmetry
        .map(|name| name.parse())
        .transpose()
        .map_err(invalid)?
        .into_iter()
        .fold(recipe, Recipe::with_symmetry);
    let request =
        Generate { recipe, variety, given: None, symbols: Symbols::numbers(shape.size()), seed };
    let made = limits::run(py, limits, |limits| {
        let made = request
            .maker()
            .map_err(NotMade::from)
            .and_then(|mut maker| maker.make(0..1, || limits.clone()).remove(0));
        if let Err(NotMade::Generator(GenerateError::Stopped(stop))) = made {
            Err(stop)
        } else {
            Ok(made)
        }
    });
    Entry::new(made?.map_err(invalid)?.into())
}
