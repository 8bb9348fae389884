//! What every operation gives.

use quadrille_formats::{Entry, Fault, JsonGrid, JsonPuzzle, Tags};
use quadrille_sudoku::{Grid, Puzzle, Stats, Stop};
use serde::{Serialize, Serializer};

/// What became of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It has one solution.
    Unique,
    /// It has a solution, and nobody asked whether there are more.
    Solved,
    /// It has several.
    Multiple,
    /// It has none.
    Unsolvable,
    /// It could not be read.
    Bad,
    /// A limit came first.
    Undecided,
}

impl Outcome {
    const fn parts(self) -> (&'static str, &'static str) {
        match self {
            Self::Unique => ("unique", ""),
            Self::Solved => ("solved", ""),
            Self::Multiple => ("multiple", "Multiple Solutions"),
            Self::Unsolvable => ("unsolvable", "Unsolvable"),
            Self::Bad => ("bad", "Bad Puzzle"),
            Self::Undecided => ("undecided", "Undecided"),
        }
    }

    /// Its name in JSON.
    pub const fn name(self) -> &'static str {
        self.parts().0
    }

    /// The line that announces it in other output. A solution needs none.
    pub const fn words(self) -> &'static str {
        self.parts().1
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A puzzle, what is known of it, and the `detail` that one operation adds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<D> {
    /// The verdict, unless none was sought.
    pub verdict: Option<Outcome>,
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The solutions that were found, unless none were sought.
    pub solutions: Option<Vec<Grid>>,
    /// What the search took, if there was one.
    pub stats: Option<Stats>,
    /// The operation's own fields.
    pub detail: D,
    /// Why the puzzle is unsolvable or undecided, or why there is no result.
    pub reason: Option<String>,
    /// The cell that the reason is about.
    pub culprit: Option<usize>,
    /// The limit that cut the work short.
    pub stop: Option<Stop>,
    /// What the reader guessed.
    pub notes: Vec<String>,
    /// The ID, name or rating that came with the puzzle.
    pub tags: Tags,
}

impl<D> Record<D> {
    pub(crate) fn new(puzzle: &Puzzle, detail: D) -> Self {
        Self {
            verdict: None,
            puzzle: puzzle.clone(),
            solutions: None,
            stats: None,
            detail,
            reason: None,
            culprit: None,
            stop: None,
            notes: Vec::new(),
            tags: Tags::default(),
        }
    }

    /// The same record with another operation's fields.
    pub(crate) fn map<E>(self, detail: impl FnOnce(D) -> E) -> Record<E> {
        let Self { verdict, puzzle, solutions, stats, reason, culprit, stop, notes, tags, .. } =
            self;
        let detail = detail(self.detail);
        Record { verdict, puzzle, solutions, stats, detail, reason, culprit, stop, notes, tags }
    }

    /// Takes in what the reader says of the puzzle.
    pub fn describe(&mut self, entry: &Entry) {
        self.notes = entry.notes.iter().map(ToString::to_string).collect();
        self.tags.clone_from(&entry.tags);
    }

    /// Gives the verdict, and for an unsolvable puzzle the reason.
    pub(crate) fn decide(&mut self, verdict: Outcome) {
        self.verdict = Some(verdict);
        if verdict == Outcome::Unsolvable {
            let (reason, culprit) = crate::unsolvable::why_unsolvable(&self.puzzle);
            (self.reason, self.culprit) = (Some(reason), culprit);
        }
    }

    /// Records that a limit came before any verdict.
    pub(crate) fn give_up(&mut self, stop: Stop) {
        (self.verdict, self.stop) = (Some(Outcome::Undecided), Some(stop));
        self.reason = Some(stop.to_string());
    }
}

impl Record<()> {
    /// The record of a search. `verdict` is `None` if it found no solution, and `stop` is the limit
    /// that ended it, if one did. The solutions are left for the caller to fill in.
    pub(crate) fn of_search(
        puzzle: &Puzzle,
        stats: Stats,
        verdict: Option<Outcome>,
        stop: Option<Stop>,
    ) -> Self {
        let mut record =
            Self { stats: Some(stats), solutions: Some(Vec::new()), ..Self::new(puzzle, ()) };
        match stop {
            None => record.decide(verdict.unwrap_or(Outcome::Unsolvable)),
            Some(stop) => record.give_up(stop),
        }
        // A limit that cuts a list short does not take back the verdict.
        Self { verdict: verdict.or(record.verdict), ..record }
    }
}

impl<D: Serialize> Serialize for Record<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a, D> {
            #[serde(skip_serializing_if = "Option::is_none")]
            verdict: Option<Outcome>,
            #[serde(flatten)]
            puzzle: JsonPuzzle<'a>,
            #[serde(skip_serializing_if = "Option::is_none")]
            solutions: Option<Vec<JsonGrid<'a>>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            engine: Option<&'static str>,
            #[serde(flatten)]
            detail: &'a D,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<&'a str>,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            notes: &'a [String],
            #[serde(skip_serializing_if = "Tags::is_empty")]
            tags: &'a Tags,
        }
        let grid = |grid| JsonGrid::new(grid, self.puzzle.symbols());
        let fields = Fields {
            verdict: self.verdict,
            puzzle: JsonPuzzle::new(&self.puzzle),
            solutions: self.solutions.as_ref().map(|all| all.iter().map(grid).collect()),
            engine: self.stats.map(|stats| stats.engine.name()),
            detail: &self.detail,
            reason: self.reason.as_deref(),
            notes: &self.notes,
            tags: &self.tags,
        };
        fields.serialize(serializer)
    }
}

/// The record of an entry that is not a puzzle.
#[derive(Clone, Debug, Serialize)]
pub struct Bad {
    verdict: Outcome,
    reason: String,
}

impl From<&Fault> for Bad {
    fn from(fault: &Fault) -> Self {
        Self { verdict: Outcome::Bad, reason: fault.to_string() }
    }
}
