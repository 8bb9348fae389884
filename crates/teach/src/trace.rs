//! Running the solver's search a step at a time, and listening to it.

use std::collections::VecDeque;

use quadrille_dlx::{self as dlx, Limits, OptionId, Outcome, Search};

use crate::narrate::Narrator;
use crate::{Action, Heuristic, Labelled, Summary, TraceEvent, TraceVerdict, Verbosity};

/// What to trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TraceSettings {
    /// How items are chosen.
    pub rule: Heuristic,
    /// How much is told.
    pub detail: Verbosity,
    /// Stop at this many solutions. The default, 2, is enough for a verdict.
    pub solutions: u64,
}

impl Default for TraceSettings {
    fn default() -> Self {
        Self { rule: Heuristic::default(), detail: Verbosity::default(), solutions: 2 }
    }
}

/// The events of a search, ending with [`Action::End`]. It searches only as far as it is read.
#[derive(Debug)]
pub struct Trace<'a> {
    labelled: &'a Labelled,
    settings: TraceSettings,
    limits: Limits,
    search: Search,
    /// What the search has reported, and we have not yet told.
    heard: VecDeque<dlx::Event>,
    /// How the search ended. It is told after all that was heard.
    ending: Option<Summary>,
    finished: bool,
    step: u64,
    solutions: u64,
    /// The branches taken; `None` is a skip.
    path: Vec<Option<usize>>,
    hidden: Vec<bool>,
    /// The options hidden by each cover that is still in force.
    covers: Vec<Vec<usize>>,
}

impl<'a> Trace<'a> {
    /// Starts a search. `limits` are for the whole of it.
    pub fn new(labelled: &'a Labelled, settings: TraceSettings, limits: Limits) -> Self {
        Self {
            labelled,
            settings,
            limits,
            search: settings.rule.search(labelled),
            heard: VecDeque::new(),
            ending: None,
            finished: false,
            step: 0,
            solutions: 0,
            path: Vec::new(),
            hidden: vec![false; labelled.options.len()],
            covers: Vec::new(),
        }
    }

    /// Passes over the steps before this one, at nearly full speed. Of their events, only those
    /// that have not been undone are told, with the path's branches as the latest steps.
    #[must_use]
    pub fn starting_at(mut self, step: u64) -> Self {
        let mut in_force = Vec::new();
        while self.ending.is_none() && self.search.steps() < step {
            self.listen();
            for event in self.heard.drain(..).filter(|&event| event != dlx::Event::Solution) {
                if undoes(event, None) {
                    let done = in_force.iter().rposition(|&done| undoes(event, Some(done)));
                    in_force.remove(done.expect("only what was done is undone"));
                } else {
                    in_force.push(event);
                }
            }
        }
        let is_branch = |it: &&dlx::Event| matches!(it, dlx::Event::Try(_) | dlx::Event::Skip(_));
        self.step = self.search.steps() - in_force.iter().filter(is_branch).count() as u64;
        Self { heard: in_force.into(), ..self }
    }

    /// Lets the search take one more step.
    fn listen(&mut self) {
        let outcome = match self.limits.check(self.search.steps()) {
            Err(stop) => Outcome::Paused(stop),
            Ok(()) => {
                let mut observer = |event| self.heard.push_back(event);
                match self.search.advance(&Limits::new().with_max_steps(1), &mut observer) {
                    Outcome::Paused(_) => return,
                    outcome => outcome,
                }
            }
        };
        self.solutions += u64::from(outcome == Outcome::Solution);
        self.ending = ending(self.settings, &self.search, self.solutions, outcome);
    }

    /// Keeps up with one event, and adds what a reader would otherwise have to work out.
    fn follow(&mut self, event: dlx::Event) -> Option<Action> {
        use dlx::Event as Heard;
        let index = |option: Option<OptionId>| option.map(OptionId::index);
        Some(match event {
            Heard::Choose { item, branches, .. } => {
                let all = self.labelled.items[item.index()].options.iter().copied();
                let options = all.filter(|&option| !self.hidden[option]).collect();
                Action::Choose { item: item.index(), options, branches }
            }
            Heard::Try(option) => {
                self.go_down(Some(option.index()));
                Action::Try { option: option.index() }
            }
            Heard::Skip(item) => {
                self.go_down(None);
                Action::Skip { item: item.index() }
            }
            Heard::Undo(option) => {
                self.path.pop();
                Action::Undo { option: option.index() }
            }
            Heard::Unskip(item) => {
                self.path.pop();
                Action::Unskip { item: item.index() }
            }
            Heard::Leave(item) => Action::Leave { item: item.index() },
            Heard::Solution => {
                let options = self.path.iter().flatten().copied().collect();
                Action::Solution { number: self.solutions, options }
            }
            Heard::Cover(item) => Action::Cover { item: item.index(), options: self.hiding() },
            Heard::Uncover(item) => {
                Action::Uncover { item: item.index(), options: self.unhiding() }
            }
            Heard::Purify(item, colour) => {
                let colour = self.labelled.colours[colour.0 as usize].clone();
                Action::Purify { item: item.index(), colour, options: self.hiding() }
            }
            Heard::Unpurify(item) => {
                Action::Unpurify { item: item.index(), options: self.unhiding() }
            }
            Heard::Hide(option) => {
                self.hidden[option.index()] = true;
                Action::Hide { option: option.index() }
            }
            Heard::Unhide(option) => {
                self.hidden[option.index()] = false;
                Action::Unhide { option: option.index() }
            }
            Heard::Unlink { item, option, above, below, .. } => {
                let (above, below) = (index(above), index(below));
                Action::Unlink { item: item.index(), option: option.index(), above, below }
            }
            Heard::Relink { item, option, above, below, .. } => {
                let (above, below) = (index(above), index(below));
                Action::Relink { item: item.index(), option: option.index(), above, below }
            }
            _ => return None,
        })
    }

    fn go_down(&mut self, branch: Option<usize>) {
        self.step += 1;
        self.path.push(branch);
    }

    /// The options that the cover just heard goes on to hide. A search never pauses within one.
    fn hiding(&mut self) -> Vec<usize> {
        let mut options = Vec::new();
        for event in &self.heard {
            match event {
                dlx::Event::Hide(option) => options.push(option.index()),
                dlx::Event::Unlink { .. } => {}
                _ => break,
            }
        }
        self.covers.push(options.clone());
        options
    }

    fn unhiding(&mut self) -> Vec<usize> {
        self.covers.pop().into_iter().flatten().rev().collect()
    }

    fn tell(&self, action: Action) -> TraceEvent {
        let depth = match action {
            Action::Try { .. } | Action::Skip { .. } => self.path.len() - 1,
            _ => self.path.len(),
        };
        let narrator = Narrator {
            labelled: self.labelled,
            rule: self.settings.rule,
            solutions: self.settings.solutions,
            depth,
        };
        let (text, sudoku) = (narrator.text(&action), narrator.sudoku(&action));
        TraceEvent { action, step: self.step, depth, text, sudoku }
    }
}

impl Iterator for Trace<'_> {
    type Item = TraceEvent;

    fn next(&mut self) -> Option<TraceEvent> {
        while !self.finished {
            if let Some(event) = self.heard.pop_front() {
                let action = self.follow(event);
                if let Some(action) = action.filter(|a| a.detail() <= self.settings.detail) {
                    return Some(self.tell(action));
                }
            } else if let Some(summary) = self.ending {
                self.finished = true;
                return Some(self.tell(Action::End(summary)));
            } else {
                self.listen();
            }
        }
        None
    }
}

/// Whether an event undoes this one; or, given none, whether it undoes any.
fn undoes(event: dlx::Event, done: Option<dlx::Event>) -> bool {
    use dlx::Event::*;
    match (event, done) {
        (Undo(_) | Unskip(_) | Leave(_) | Uncover(_) | Unpurify(_) | Unhide(_), None) => true,
        (Relink { .. }, None) => true,
        (Undo(a), Some(Try(b))) | (Unhide(a), Some(Hide(b))) => a == b,
        (Unskip(a), Some(Skip(b))) | (Leave(a), Some(Choose { item: b, .. })) => a == b,
        (Uncover(a), Some(Cover(b))) | (Unpurify(a), Some(Purify(b, _))) => a == b,
        (Relink { item, option, .. }, Some(Unlink { item: i, option: o, .. })) => {
            (item, option) == (i, o)
        }
        _ => false,
    }
}

/// The work that each of [`Heuristic::all`] needs for a verdict. Each gets the whole limit on steps.
pub fn compare(labelled: &Labelled, limits: &Limits) -> Vec<Summary> {
    let measure = |&rule: &Heuristic| {
        TraceSettings { rule, ..TraceSettings::default() }.measure(labelled, limits)
    };
    Heuristic::all(labelled).iter().map(measure).collect()
}

impl TraceSettings {
    /// How a trace with these settings would end, found at full speed with nobody listening.
    pub fn measure(self, labelled: &Labelled, limits: &Limits) -> Summary {
        let (mut search, mut solutions) = (self.rule.search(labelled), 0);
        loop {
            let outcome = search.advance(&limits.after(search.steps()), &mut ());
            solutions += u64::from(outcome == Outcome::Solution);
            if let Some(summary) = ending(self, &search, solutions, outcome) {
                return summary;
            }
        }
    }
}

/// How the search has ended, unless it should go on.
fn ending(
    settings: TraceSettings,
    search: &Search,
    solutions: u64,
    last: Outcome,
) -> Option<Summary> {
    let verdict = match (last, solutions) {
        (Outcome::Solution, _) if solutions < settings.solutions => return None,
        (_, 2..) => TraceVerdict::Multiple,
        (Outcome::Exhausted, 1) => TraceVerdict::Unique,
        (Outcome::Exhausted, _) => TraceVerdict::Unsolvable,
        (Outcome::Solution, _) => TraceVerdict::Solved,
        (Outcome::Paused(_), _) => TraceVerdict::Undecided,
    };
    let (exhausted, stopped) = (last == Outcome::Exhausted, matches!(last, Outcome::Paused(_)));
    let nodes = search.steps() + 1;
    Some(Summary { rule: settings.rule, verdict, solutions, nodes, exhausted, stopped })
}
