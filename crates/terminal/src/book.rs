//! `print`: what a book says of each puzzle, and the order of its puzzles.

use quadrille_api::{GradePuzzle, Operation, Outcome, Solve, Workspace};
use quadrille_formats::quote;
use quadrille_print::{BookEntry, Section, Words, can_print, is_classic, kind};
use quadrille_sudoku::words::capitalised;
use quadrille_sudoku::{Limits, Matter};

use crate::{Job, Report, Severity, Status};

/// Makes the entries of a book.
#[derive(Clone, Copy, Debug)]
pub struct Editor<'a> {
    /// Whether the book has answers.
    pub answers: bool,
    /// Whether each puzzle shows its level.
    pub grades: bool,
    /// Whether it shows its rating too.
    pub ratings: bool,
    /// Whether the puzzles are put in order of difficulty.
    pub sorted: bool,
    /// Whether each puzzle shows the ID, name and rating that it came with.
    pub tags: bool,
    /// Whether the book is in black ink alone.
    pub black_only: bool,
    /// The book's language.
    pub words: &'a Words,
}

/// A puzzle of a book, and how hard it is.
#[derive(Debug)]
pub struct Candidate {
    entry: BookEntry,
    /// The English for its level.
    level: String,
    /// Its rating, the ratings of all its steps summed, and its blank cells. Each breaks a tie in
    /// the one before.
    difficulty: (u32, usize, usize),
}

impl Editor<'_> {
    /// Solves and grades the job's puzzle, as far as the book needs. `None` if it is bad.
    pub fn read(
        self,
        report: &mut Report,
        job: &Job,
        workspace: &mut Workspace,
        limits: &Limits,
    ) -> Option<Candidate> {
        let made = if self.grades || self.sorted {
            let made = GradePuzzle { with_solutions: self.answers }
                .on_entry(&job.entry, workspace, limits);
            made.map(|record| (record.verdict, record.reason, record.solutions, record.detail.0))
        } else if self.answers {
            let made = Solve::default().on_entry(&job.entry, workspace, limits);
            made.map(|record| (record.verdict, record.reason, record.solutions, None))
        } else {
            job.entry.puzzle.as_ref().map(|_| (None, None, None, None)).map_err(Box::clone)
        };
        let (verdict, reason, solutions, grade) = report.read(job, false, made).ok()?;
        let puzzle = job.entry.puzzle.as_ref().ok()?;
        if let Some(at) = puzzle.unread().iter().position(|matter| !can_print(matter)) {
            let quote = quote(&puzzle.unread()[at..]);
            let advice = "--rules as-read prints the puzzle without it";
            let why = format!("a page cannot show {quote}, which may state a rule; {advice}");
            report.say(Severity::Error, job, why);
            report.raise(Status::BadInput);
            return None;
        }
        let has_drawings = puzzle.extras().matter().any(|it| matches!(it, Matter::Field { .. }));
        if self.black_only && has_drawings {
            let check = "its setter's colours become greys and patterns: check that its rules can \
                         still be followed";
            report.say(Severity::Note, job, check);
        }

        let mut entry = BookEntry::from(puzzle.clone());
        entry.answer = solutions.filter(|all| all.len() == 1).and_then(|mut only| only.pop());
        entry.caption = self.caption(job);
        let level = capitalised(grade.as_ref().map_or("ungraded", |it| it.level().name()));
        let rating = grade.as_ref().and_then(|grade| grade.rating());
        if let Some(verdict) = verdict.filter(|&verdict| verdict != Outcome::Unique) {
            report.record(verdict, 1);
            let reason = reason.as_deref().unwrap_or("the puzzle has more than one solution");
            report.say(Severity::Note, job, reason);
            // Whoever holds the paper should know before starting. That our search gave up says
            // nothing about the puzzle, so it is not printed.
            if verdict != Outcome::Undecided {
                entry.note = self.words.say(verdict.words());
            }
        } else if self.grades {
            entry.note = self.words.say(&level);
            if let Some(rating) = rating
                && self.ratings
            {
                entry.note += &format!(" ({rating})");
            }
        }
        let steps = grade.iter().flat_map(|grade| grade.techniques());
        let effort = steps.map(|(each, uses)| each.rating().tenths() as usize * uses).sum();
        let hardest = match (&grade, rating) {
            (_, Some(rating)) => rating.tenths(),
            (Some(_), None) => u32::MAX - 1,
            (None, None) => u32::MAX,
        };
        let blanks = puzzle.shape().cell_count() - puzzle.clues().filled();
        Some(Candidate { entry, level, difficulty: (hardest, effort, blanks) })
    }

    /// A setter's title is part of the puzzle. `Grid 07` in a collection is not.
    fn caption(self, job: &Job) -> String {
        let (tags, puzzle) = (&job.entry.tags, job.entry.puzzle.as_ref());
        let is_set = puzzle.is_ok_and(|it| it.has_rules() || it.extras().matter().next().is_some())
            || tags.iter().any(|(key, _)| key == "author");
        match self.tags {
            true => tags.to_string(),
            false => tags.heading().filter(|_| is_set).unwrap_or_default(),
        }
    }

    /// Puts puzzles into a section. If they are sorted, those of one kind go together, classic
    /// ones first, and rise in difficulty. A sorted section with no title then becomes several:
    /// one for each level of classic puzzle, and one for each variant.
    pub fn arrange(self, section: Section, candidates: Vec<Candidate>) -> Vec<Section> {
        let entries = |candidates: Vec<Candidate>| candidates.into_iter().map(|it| it.entry);
        if !self.sorted || candidates.is_empty() {
            return vec![Section { entries: entries(candidates).collect(), ..section }];
        }
        let mut kinds: Vec<(String, Vec<Candidate>)> = Vec::new();
        for candidate in candidates {
            let name = kind(&candidate.entry.puzzle, self.words);
            match kinds.iter_mut().find(|(known, _)| *known == name) {
                Some((_, alike)) => alike.push(candidate),
                None => kinds.push((name, vec![candidate])),
            }
        }
        for (_, alike) in &mut kinds {
            alike.sort_by_key(|candidate| candidate.difficulty);
        }
        kinds.sort_by_key(|(_, alike)| {
            let puzzle = &alike[0].entry.puzzle;
            if is_classic(puzzle) { puzzle.shape().size() } else { usize::MAX }
        });
        if !section.title.is_empty() {
            let entries = kinds.into_iter().flat_map(|(_, alike)| entries(alike)).collect();
            return vec![Section { entries, ..section }];
        }

        let is_one_kind = kinds.len() == 1;
        let mut sections: Vec<Section> = Vec::new();
        for (name, alike) in kinds {
            for Candidate { entry, level, .. } in alike {
                let title = match (is_one_kind, is_classic(&entry.puzzle)) {
                    (true, true) => self.words.say(&level),
                    (true, false) | (false, true) => format!("{name} · {}", self.words.say(&level)),
                    (false, false) => name.clone(),
                };
                match sections.last_mut().filter(|last| last.title == title) {
                    Some(last) => last.entries.push(entry),
                    None => {
                        sections.push(Section { title, text: String::new(), entries: vec![entry] })
                    }
                }
            }
        }
        sections[0].text = section.text;
        sections
    }
}
