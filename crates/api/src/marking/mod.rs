//! Marking what somebody's solver wrote.
//!
//! | Module | From | To |
//! |---|---|---|
//! | `words`, `parts` | text | verdicts, and the text between them |
//! | `script` | those parts | a claim about each puzzle |
//! | `case` | a puzzle | the truth |
//! | `judge`, `echo` | a claim, and the truth | a `mark`: right or wrong, and why |
//! | `lapses` | a right claim | where it departs from the prescribed form |
//! | `names` | the name of a file | the puzzle that it answers |

mod case;
mod echo;
pub(crate) mod judge;
mod lapses;
mod mark;
mod names;
mod parts;
pub(crate) mod script;
mod words;

use quadrille_formats::{Entry, Fault, Problem};
use quadrille_sudoku::Limits;

pub use self::case::Case;
use self::judge::judge;
use self::lapses::lapses;
pub use self::mark::Mark;
pub use self::names::{Naming, PuzzleNames};
use self::script::Script;
use crate::{Outcome, Workspace};

/// An answer key: the puzzles of one file, and their true verdicts.
#[derive(Clone, Debug)]
pub struct Key(Vec<Case>);

impl Key {
    /// Solves the puzzles, each under fresh limits.
    pub fn new(
        entries: Vec<Entry>,
        workspace: &mut Workspace,
        limits: impl Fn() -> Limits,
    ) -> Self {
        Self(entries.into_iter().map(|entry| Case::new(entry, workspace, &limits)).collect())
    }

    /// The puzzles, in order.
    pub fn cases(&self) -> &[Case] {
        &self.0
    }

    /// Why each puzzle that has unread matter has no verdict, if it has none.
    pub fn refusals(&self) -> impl Iterator<Item = &Fault> {
        let faults = self.0.iter().filter_map(|case| case.entry.puzzle.as_ref().err());
        faults.map(|fault| &**fault).filter(|fault| matches!(fault.problem, Problem::Unread { .. }))
    }

    /// The verdict, if there is just one puzzle.
    pub fn verdict(&self) -> Option<Outcome> {
        if let [only] = &self.0[..] { Some(only.verdict) } else { None }
    }

    /// The most bytes that an output may have: 2 MiB, or more for many puzzles or solutions.
    pub fn longest_output(&self) -> usize {
        let room = |case: &Case| {
            let cells = case.entry.puzzle.as_ref().map_or(0, |puzzle| puzzle.shape().cell_count());
            64 * cells * case.solutions.len().max(1)
        };
        self.0.iter().map(room).sum::<usize>().max(2 << 20)
    }

    /// Judges an output, which may be any bytes at all. It is right if it is right about every puzzle.
    pub fn mark(&self, output: &[u8]) -> Mark {
        if output.len() > self.longest_output() {
            return Mark::absent(format!("the file is over {} MiB", self.longest_output() >> 20));
        }
        let text = match quadrille_formats::decode(output) {
            Ok(text) if text.trim().is_empty() => return Mark::absent("the file is empty"),
            Ok(text) => text,
            Err(fault) if fault.problem == Problem::Binary => {
                return Mark::absent("the file is not text");
            }
            Err(fault) => return Mark::absent(fault.to_string()),
        };
        let mut script = Script::new(&text);
        let mark = |(at, case): (usize, &Case)| {
            let next = self.0.get(at + 1).map(|next| &next.entry);
            let mut claim = script.claim(&case.entry, next);
            if next.is_none() {
                script.add_rest(&mut claim);
            }
            let mut mark = judge(&case.entry, case.verdict, &claim);
            if mark.correct == Some(true) {
                mark.lapses = lapses(case, &claim, &text);
            }
            mark
        };
        let marks: Vec<_> = self.0.iter().enumerate().map(mark).collect();
        let Some((at, worst)) = marks.iter().enumerate().min_by_key(|(_, mark)| mark.rank()) else {
            return Mark::absent("there is no puzzle");
        };
        let count = marks.len();
        let right = marks.iter().filter(|it| it.correct == Some(true)).count();
        let reason = match count {
            1 => return worst.clone(),
            _ if right == count => format!("all {count} puzzles are right"),
            _ => format!("{right} of {count} are right; for puzzle {}, {}", at + 1, worst.reason),
        };
        let is_silent = marks.iter().all(|mark| mark.is_silent);
        let mut lapses = Vec::new();
        if right == count {
            for (number, mark) in (1..).zip(&marks) {
                lapses.extend(
                    mark.lapses.iter().map(|lapse| format!("for puzzle {number}, {lapse}")),
                );
            }
        }
        Mark { correct: worst.correct, claimed: None, reason, lapses, is_silent }
    }
}
