//! `print`: what a book says of each puzzle.

use quadrille_api::{Grade, Operation, Outcome, Solve, Workspace};
use quadrille_print::Entry;
use quadrille_sudoku::Limits;

use crate::{Job, Level, Report};

/// Gathers the entries of a book.
#[derive(Debug)]
pub struct Contents {
    /// Whether the book has answers.
    pub answers: bool,
    /// Whether each puzzle shows its grade.
    pub grades: bool,
    /// Whether the puzzles are grouped by level.
    pub sections: bool,
    /// Whether each puzzle shows the ID, name and rating that it came with.
    pub tags: bool,
    /// The entries so far, each after the rank of its section.
    pub ranked: Vec<(u8, Entry)>,
}

impl Contents {
    /// Solves and grades the job's puzzle, as far as the book needs. False if it is bad.
    pub fn add(
        &mut self,
        report: &mut Report,
        job: &Job,
        workspace: &mut Workspace,
        limits: &Limits,
    ) -> bool {
        let Ok(puzzle) = report.puzzle(job, false) else { return false };
        let (verdict, reason, solutions, grade) = if self.grades || self.sections {
            let record = Grade { with_solutions: self.answers }.on(puzzle, workspace, limits);
            (record.verdict, record.reason, record.solutions, record.detail.0)
        } else if self.answers {
            let record = Solve::default().on(puzzle, workspace, limits);
            (record.verdict, record.reason, record.solutions, None)
        } else {
            Default::default()
        };
        let mut entry = Entry::from(puzzle.clone());
        entry.answer = solutions.filter(|all| all.len() == 1).and_then(|mut only| only.pop());
        let level = grade.as_ref().map(|grade| grade.level());
        let (initial, rest) = level.map_or("ungraded", |level| level.name()).split_at(1);
        let heading = initial.to_uppercase() + rest;
        if let Some(grade) = grade.filter(|_| self.grades) {
            entry.note = grade.rating().map_or(heading.clone(), |it| format!("{heading} ({it})"));
        }
        if let Some(verdict) = verdict.filter(|&verdict| verdict != Outcome::Unique) {
            report.record(verdict, 1);
            let reason = reason.as_deref().unwrap_or("the puzzle has more than one solution");
            report.say(Level::Note, job, reason);
            // Whoever holds the paper should know before starting. Our giving up is no news to them.
            entry.note = if verdict == Outcome::Undecided { "" } else { verdict.words() }.into();
        }
        entry.caption = if self.tags { job.entry.tags.to_string() } else { String::new() };
        entry.section = if self.sections { heading } else { String::new() };
        self.ranked.push((level.filter(|_| self.sections).map_or(u8::MAX, |it| it as u8), entry));
        true
    }

    /// The entries, easiest section first, and otherwise in the order that they came.
    pub fn into_entries(mut self) -> Vec<Entry> {
        self.ranked.sort_by_key(|(rank, _)| *rank);
        self.ranked.into_iter().map(|(_, entry)| entry).collect()
    }
}
