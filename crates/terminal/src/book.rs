//! `print`: what a book says of each puzzle.

use quadrille_api::{Grade, Operation, Outcome, Solve, Workspace};
use quadrille_formats::quote;
use quadrille_print::{Entry, can_print};
use quadrille_sudoku::Limits;

use crate::{Job, Level, Report, Status};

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
        let made = if self.grades || self.sections {
            let made =
                Grade { with_solutions: self.answers }.on_entry(&job.entry, workspace, limits);
            made.map(|record| (record.verdict, record.reason, record.solutions, record.detail.0))
        } else if self.answers {
            let made = Solve::default().on_entry(&job.entry, workspace, limits);
            made.map(|record| (record.verdict, record.reason, record.solutions, None))
        } else {
            job.entry.puzzle.as_ref().map(|_| (None, None, None, None)).map_err(Box::clone)
        };
        let (Ok((verdict, reason, solutions, grade)), Ok(puzzle)) =
            (report.read(job, false, made), &job.entry.puzzle)
        else {
            return false;
        };
        if let Some(at) = puzzle.unread().iter().position(|matter| !can_print(matter)) {
            let quote = quote(&puzzle.unread()[at..]);
            let advice = "--rules as-read prints the puzzle without it";
            report.say(
                Level::Error,
                job,
                format_args!("a page cannot show {quote}, which may state a rule; {advice}"),
            );
            report.raise(Status::BadInput);
            return false;
        }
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
        // A setter's title is part of the puzzle. `Grid 07` in a collection is not.
        let tags = &job.entry.tags;
        let is_set = puzzle.has_rules()
            || puzzle.extras().matter().next().is_some()
            || tags.iter().any(|(key, _)| key == "author");
        entry.caption = match self.tags {
            true => tags.to_string(),
            false => tags.heading().filter(|_| is_set).unwrap_or_default(),
        };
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
