//! An output, read as one claim about each puzzle in turn.
//!
//! A claim is what `solve` writes: a solution; or a verdict in words, which for Multiple Solutions
//! may be followed by some. The puzzle itself may come first.

use std::io::Cursor;

use quadrille_formats::{Entry, Fault, Format, Options, Problem, Reader, read_puzzles};
use quadrille_sudoku::explain::check_answer;
use quadrille_sudoku::{Grid, Puzzle};

use super::parts::{Content, Part, cut};
use crate::Outcome;

/// One thing in an output.
#[derive(Clone, Debug)]
pub(crate) enum Said {
    Verdict(Outcome),
    /// A grid, in the symbols that it was written in.
    Grid(Puzzle),
    /// Text that looks like cells, and is no grid of the right size and symbols.
    Unreadable(Box<Fault>),
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub(crate) said: Said,
    pub(crate) line: usize,
    /// The format of its grid, if it has one.
    pub(crate) format: Option<Format>,
    record: Option<usize>,
}

/// All that an output says about one puzzle, in order.
#[derive(Clone, Debug, Default)]
pub struct Submission(pub(crate) Vec<Statement>);

/// An output that is being read.
#[derive(Debug)]
pub struct Script {
    parts: Vec<Part>,
    /// The part that is being read, its reader, and how many entries that has given.
    at: usize,
    reader: Option<Reader<'static>>,
    given: usize,
    /// The puzzle whose shape and symbols the reader expects.
    terms: Option<Puzzle>,
    ahead: Option<Statement>,
}

impl Statement {
    pub(crate) fn verdict(&self) -> Option<Outcome> {
        if let Said::Verdict(verdict) = self.said { Some(verdict) } else { None }
    }

    /// Its grid as a puzzle's values. An answer may declare the symbols in another order.
    pub(crate) fn grid(&self, puzzle: &Puzzle) -> Option<Grid> {
        let Said::Grid(own) = &self.said else { return None };
        let value = |&value: &u8| {
            let Some(name) = (value > 0).then(|| own.symbols().name(value)) else { return Some(0) };
            let same_letter =
                || puzzle.symbols().iter().position(|it| it.eq_ignore_ascii_case(name));
            puzzle.symbols().value(name).or_else(|| Some(same_letter()? as u8 + 1))
        };
        let values = own.clues().values().iter().map(value).collect::<Option<_>>()?;
        Grid::from_values(puzzle.shape(), values).ok()
    }

    pub(crate) fn is_full(&self) -> bool {
        matches!(&self.said, Said::Grid(own) if own.clues().is_full())
    }

    /// Whether it is the puzzle, written back. Pencil marks may have been lost, or become clues.
    pub(crate) fn is_echo(&self, puzzle: &Puzzle) -> bool {
        self.grid(puzzle).is_some_and(|grid| {
            let is_settled =
                |cell| grid.get(cell).is_some_and(|value| puzzle.marks(cell).iter().eq([value]));
            grid.differences(puzzle.clues()).into_iter().all(is_settled)
        })
    }

    /// Whether it is a grid of any size, or text with half a grid's worth of symbols in rows. Timings and
    /// counts are neither.
    pub(super) fn is_attempt(&self, puzzle: &Puzzle) -> bool {
        let Said::Unreadable(fault) = &self.said else { return self.verdict().is_none() };
        let (shape, symbols) = (puzzle.shape(), String::from_iter(puzzle.symbols().iter()));
        let cells = |line: &str| {
            let own = line.chars().filter(|&c| symbols.contains(c)).count();
            let others =
                line.chars().filter(|&c| c.is_alphanumeric() && !symbols.contains(c)).count();
            if own >= 3 * others && own + others >= shape.size() - 1 { own } else { 0 }
        };
        // One short line might be a number that only happens to read as a 4×4.
        let is_other_size = || {
            (fault.text.trim().lines().count() >= 4 || fault.text.len() >= 81)
                && read_puzzles(fault.text.as_bytes(), &Options::default())
                    .any(|it| it.puzzle.is_ok())
        };
        2 * fault.text.lines().map(cells).sum::<usize>() >= shape.cell_count() || is_other_size()
    }

    fn solves(&self, entry: &Entry) -> bool {
        let Ok(puzzle) = &entry.puzzle else { return false };
        self.grid(puzzle).is_some_and(|grid| check_answer(puzzle, &grid).is_empty())
    }

    /// The share of a puzzle's clues that it keeps.
    fn likeness(&self, entry: &Entry) -> f32 {
        let Ok(puzzle) = &entry.puzzle else { return 0.0 };
        let (Some(grid), clues) = (self.grid(puzzle), puzzle.clues()) else { return 0.0 };
        let lost = grid.differences(clues).into_iter().filter(|&cell| clues.get(cell).is_some());
        1.0 - lost.count() as f32 / clues.filled().max(1) as f32
    }
}

/// A claim that is being gathered, and what it has so far.
#[derive(Default)]
struct Draft {
    statements: Vec<Statement>,
    verdict: Option<Outcome>,
    solutions: usize,
}

impl Draft {
    fn push(&mut self, statement: Statement, entry: &Entry) {
        // A full grid that is the puzzle itself, and breaks a rule, is still only the puzzle.
        let is_echo = || entry.puzzle.as_ref().is_ok_and(|puzzle| statement.is_echo(puzzle));
        self.solutions +=
            usize::from(statement.is_full() && (!is_echo() || statement.solves(entry)));
        self.verdict = self.verdict.or(statement.verdict());
        self.statements.push(statement);
    }

    /// Whether `statement` goes on about this puzzle, and does not begin on the next.
    fn goes_on(&self, statement: &Statement, entry: &Entry, next: Option<&Entry>) -> bool {
        let (Some(last), &Self { verdict, solutions, .. }) = (self.statements.last(), self) else {
            return true;
        };
        if statement.record.is_some() && statement.record == last.record {
            return true;
        }
        let is_open = verdict == Some(Outcome::Multiple) || (verdict.is_none() && solutions == 0);
        let Some(next) = next else { return is_open || statement.verdict().is_some() };
        match statement.said {
            _ if !is_open || (last.record.is_some() && solutions > 0) => false,
            Said::Verdict(_) => verdict.is_none(),
            // The text of a bad puzzle, written back, may read as several pieces.
            _ if !statement.is_full() => entry.puzzle.is_err() && statement.likeness(next) < 1.0,
            _ if statement.solves(entry) => solutions < 2 || !statement.solves(next),
            _ => statement.likeness(entry) > statement.likeness(next).max(0.5),
        }
    }
}

impl Script {
    /// Begins on an output. Any text will do.
    pub fn new(text: &str) -> Self {
        Self { parts: cut(text), at: 0, reader: None, given: 0, terms: None, ahead: None }
    }

    /// What is said about a puzzle. The `next` puzzle helps to tell where that ends.
    pub fn claim(&mut self, entry: &Entry, next: Option<&Entry>) -> Submission {
        self.expect(entry.puzzle.as_ref().ok());
        let mut draft = Draft::default();
        while let Some(statement) = self.next() {
            if !draft.goes_on(&statement, entry, next) {
                self.ahead = Some(statement);
                break;
            }
            draft.push(statement, entry);
        }
        Submission(draft.statements)
    }

    /// The line of anything that is left after the last claim.
    pub fn surplus(&mut self) -> Option<usize> {
        self.next().map(|statement| statement.line)
    }

    /// Adds all that is left to the last claim, so that it is marked too.
    pub(crate) fn add_rest(&mut self, claim: &mut Submission) {
        claim.0.extend(std::iter::from_fn(|| self.next()));
    }

    /// An answer is read with its puzzle's shape and symbols, so that nothing need be guessed.
    fn options(&self) -> Options {
        let mut options = Options::default();
        (options.shape, options.symbols) =
            self.terms.as_ref().map(|it| (it.shape(), it.symbols().clone())).unzip();
        options.answers = true;
        options
    }

    /// Reads on with the shape and symbols of another puzzle. A grid that has been read ahead is
    /// read again.
    fn expect(&mut self, puzzle: Option<&Puzzle>) {
        fn terms(puzzle: &Puzzle) -> impl PartialEq {
            (puzzle.shape(), puzzle.symbols())
        }
        if puzzle.map(terms) == self.terms.as_ref().map(terms) {
            return;
        }
        if self.ahead.take_if(|ahead| ahead.verdict().is_none()).is_some() {
            let passed = self.given - 1;
            (self.reader, self.given) = (None, 0);
            (0..passed).for_each(|_| drop(self.entry()));
        }
        self.terms = puzzle.cloned();
        let options = self.options();
        self.reader.iter_mut().for_each(|reader| reader.set_options(options.clone()));
    }

    /// The next entry of the part that is being read, if that is text.
    fn entry(&mut self) -> Option<Entry> {
        let Content::Text(text) = &self.parts[self.at].content else { return None };
        let options = self.options();
        let open = || Reader::new(Cursor::new(text.clone()), options);
        let reader = self.reader.get_or_insert_with(open);
        self.given += 1;
        reader.next()?.ok()
    }

    fn next(&mut self) -> Option<Statement> {
        while self.ahead.is_none() && self.at < self.parts.len() {
            let entry = self.entry();
            let format = entry.as_ref().map(|entry| entry.style.format);
            let Part { ref content, line, record } = self.parts[self.at];
            let (said, line) = match (entry.map(|it| (it.puzzle, line + it.line - 1)), content) {
                (Some((Ok(grid), line)), _) => (Said::Grid(grid), line),
                (Some((Err(fault), _)), _)
                    if fault.problem == Problem::NoPuzzle && self.parts.len() > 1 =>
                {
                    continue;
                }
                (Some((Err(mut fault), start)), _) => {
                    fault.line += line - 1;
                    (Said::Unreadable(fault), start)
                }
                (None, content) => {
                    (self.at, self.reader, self.given) = (self.at + 1, None, 0);
                    let &Content::Verdict(verdict) = content else { continue };
                    (Said::Verdict(verdict), line)
                }
            };
            self.ahead = Some(Statement { said, line, format, record });
        }
        self.ahead.take()
    }
}
