//! Marking what somebody's solver wrote.
//!
//! | Module | From | To |
//! |---|---|---|
//! | `words`, `parts` | text | verdicts, and the text between them |
//! | `script` | those parts | a claim about each puzzle |
//! | `judge` | a claim, and the truth | a `mark`: right or wrong, and why |

pub(crate) mod judge;
mod mark;
mod parts;
pub(crate) mod script;
mod words;

use std::path::Path;

use quadrille_formats::{Entry, Fault, Problem};
use quadrille_sudoku::Limits;

use self::judge::judge;
pub use self::mark::Mark;
use self::script::Script;
use crate::{Operation, Outcome, Solve, Workspace};

/// The puzzles of one file, and their true verdicts.
#[derive(Clone, Debug)]
pub struct Key(Vec<(Entry, Outcome)>);

impl Key {
    /// Solves the puzzles, each under fresh limits.
    pub fn new(
        entries: Vec<Entry>,
        workspace: &mut Workspace,
        limits: impl Fn() -> Limits,
    ) -> Self {
        let solve = |mut entry: Entry| {
            let solved = Solve::default().on_entry(&entry, workspace, &limits());
            let verdict = match solved {
                Ok(record) => record.verdict.unwrap_or(Outcome::Undecided),
                Err(fault) => {
                    entry.puzzle = Err(fault);
                    Outcome::Bad
                }
            };
            (entry, verdict)
        };
        Self(entries.into_iter().map(solve).collect())
    }

    /// Why each puzzle that has unread matter has no verdict, if it has none.
    pub fn refusals(&self) -> impl Iterator<Item = &Fault> {
        let faults = self.0.iter().filter_map(|(entry, _)| entry.puzzle.as_ref().err());
        faults.map(|fault| &**fault).filter(|fault| matches!(fault.problem, Problem::Unread { .. }))
    }

    /// The verdict, if there is just one puzzle.
    pub fn verdict(&self) -> Option<Outcome> {
        if let [(_, verdict)] = self.0[..] { Some(verdict) } else { None }
    }

    /// Whether a file is named as an output for a puzzle's file: `p1.out` or `P1.txt.log` for `p1.txt`.
    pub fn pairs(puzzle: &Path, output: &Path) -> bool {
        let stem = output.file_stem().unwrap_or_default();
        let mut names = puzzle.file_stem().into_iter().chain(puzzle.file_name());
        names.any(|name| name.eq_ignore_ascii_case(stem))
    }

    /// The most bytes that an output may have: 2 MiB, or more for a large collection.
    pub fn longest_output(&self) -> usize {
        let puzzles = self.0.iter().filter_map(|(entry, _)| entry.puzzle.as_ref().ok());
        puzzles.map(|puzzle| 64 * puzzle.shape().cell_count()).sum::<usize>().max(2 << 20)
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
        let mark = |(at, (entry, verdict)): (usize, &(Entry, Outcome))| {
            let next = self.0.get(at + 1).map(|(next, _)| next);
            let mut claim = script.claim(entry, next);
            if next.is_none() {
                script.add_rest(&mut claim);
            }
            judge(entry, *verdict, &claim)
        };
        let marks: Vec<_> = self.0.iter().enumerate().map(mark).collect();
        let Some((at, worst)) = marks.iter().enumerate().min_by_key(|(_, mark)| mark.rank()) else {
            return Mark::absent("there is no puzzle");
        };
        let (count, right) =
            (marks.len(), marks.iter().filter(|it| it.correct == Some(true)).count());
        let reason = match count {
            1 => return worst.clone(),
            _ if right == count => format!("all {count} puzzles are right"),
            _ => format!("{right} of {count} are right; for puzzle {}, {}", at + 1, worst.reason),
        };
        let is_silent = marks.iter().all(|mark| mark.is_silent);
        Mark { correct: worst.correct, claimed: None, reason, is_silent }
    }
}
