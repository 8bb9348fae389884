//! Running the solver's search a step at a time, and narrating its events.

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
    /// The events that the search has reported, and that the iterator has not yet given.
    pending: VecDeque<dlx::Event>,
    /// How the search ended. It is given after the pending events.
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
            pending: VecDeque::new(),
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
    /// that have not been undone are told: they rebuild the state that the search is then in.
    #[must_use]
    pub fn starting_at(mut self, step: u64) -> Self {
        let mut in_force = Vec::new();
        while self.ending.is_none() && self.search.steps() < step {
            self.take_step();
            for event in self.pending.drain(..).filter(|&event| event != dlx::Event::Solution) {
                if is_undoing(event) {
                    let done = in_force.iter().rposition(|&done| undoes(event, done));
                    in_force.remove(done.expect("only what was done is undone"));
                } else {
                    in_force.push(event);
                }
            }
        }
        let is_branch = |it: &&dlx::Event| matches!(it, dlx::Event::Try(_) | dlx::Event::Skip(_));
        self.step = self.search.steps() - in_force.iter().filter(is_branch).count() as u64;
        Self { pending: in_force.into(), ..self }
    }

    /// Lets the search take one more step.
    fn take_step(&mut self) {
        let outcome = match self.limits.check(self.search.steps()) {
            Err(stop) => Outcome::Paused(stop),
            Ok(()) => {
                let mut observer = |event| self.pending.push_back(event);
                match self.search.advance(&Limits::new().with_max_steps(1), &mut observer) {
                    Outcome::Paused(_) => return,
                    outcome => outcome,
                }
            }
        };
        self.solutions += u64::from(outcome == Outcome::Solution);
        self.ending = ending(self.settings, &self.search, self.solutions, outcome);
    }

    /// Updates the path and the hidden options by one event, and adds to the event what a reader
    /// would otherwise have to work out.
    fn follow(&mut self, event: dlx::Event) -> Option<Action> {
        use dlx::Event;
        let index = |option: Option<OptionId>| option.map(OptionId::index);
        Some(match event {
            Event::Choose { item, branches, .. } => {
                let all = self.labelled.items[item.index()].options.iter().copied();
                let options = all.filter(|&option| !self.hidden[option]).collect();
                Action::Choose { item: item.index(), options, branches }
            }
            Event::Try(option) => {
                self.go_down(Some(option.index()));
                Action::Try { option: option.index() }
            }
            Event::Skip(item) => {
                self.go_down(None);
                Action::Skip { item: item.index() }
            }
            Event::Undo(option) => {
                self.path.pop();
                Action::Undo { option: option.index() }
            }
            Event::Unskip(item) => {
                self.path.pop();
                Action::Unskip { item: item.index() }
            }
            Event::Leave(item) => Action::Leave { item: item.index() },
            Event::Solution => {
                let options = self.path.iter().flatten().copied().collect();
                Action::Solution { number: self.solutions, options }
            }
            Event::Cover(item) => Action::Cover { item: item.index(), options: self.hiding() },
            Event::Uncover(item) => {
                Action::Uncover { item: item.index(), options: self.unhiding() }
            }
            Event::Purify(item, colour) => {
                let colour = self.labelled.colours[colour.0 as usize].clone();
                Action::Purify { item: item.index(), colour, options: self.hiding() }
            }
            Event::Unpurify(item) => {
                Action::Unpurify { item: item.index(), options: self.unhiding() }
            }
            Event::Hide(option) => {
                self.hidden[option.index()] = true;
                Action::Hide { option: option.index() }
            }
            Event::Unhide(option) => {
                self.hidden[option.index()] = false;
                Action::Unhide { option: option.index() }
            }
            Event::Unlink { item, option, above, below, .. } => {
                let (above, below) = (index(above), index(below));
                Action::Unlink { item: item.index(), option: option.index(), above, below }
            }
            Event::Relink { item, option, above, below, .. } => {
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

    /// The options that the latest cover goes on to hide. A search never pauses within one.
    fn hiding(&mut self) -> Vec<usize> {
        let mut options = Vec::new();
        for event in &self.pending {
            match event {
                dlx::Event::Hide(option) => options.push(option.index()),
                dlx::Event::Unlink { .. } => {}
                _ => break,
            }
        }
        self.covers.push(options.clone());
        options
    }

    /// The options that the latest cover hid, in the order in which they come back.
    fn unhiding(&mut self) -> Vec<usize> {
        let mut options = self.covers.pop().unwrap_or_default();
        options.reverse();
        options
    }

    fn narrate(&self, action: Action) -> TraceEvent {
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
            if let Some(event) = self.pending.pop_front() {
                let action = self.follow(event);
                if let Some(action) = action.filter(|a| a.detail() <= self.settings.detail) {
                    return Some(self.narrate(action));
                }
            } else if let Some(summary) = self.ending {
                self.finished = true;
                return Some(self.narrate(Action::End(summary)));
            } else {
                self.take_step();
            }
        }
        None
    }
}

/// Whether an event undoes an earlier one.
fn is_undoing(event: dlx::Event) -> bool {
    use dlx::Event::*;
    matches!(
        event,
        Undo(_) | Unskip(_) | Leave(_) | Uncover(_) | Unpurify(_) | Unhide(_) | Relink { .. }
    )
}

/// Whether an event undoes this earlier one.
fn undoes(event: dlx::Event, earlier: dlx::Event) -> bool {
    use dlx::Event::*;
    match (event, earlier) {
        (Undo(a), Try(b)) | (Unhide(a), Hide(b)) => a == b,
        (Unskip(a), Skip(b)) | (Leave(a), Choose { item: b, .. }) => a == b,
        (Uncover(a), Cover(b)) | (Unpurify(a), Purify(b, _)) => a == b,
        (Relink { item, option, .. }, Unlink { item: i, option: o, .. }) => {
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
    /// How a trace with these settings would end, found at full speed with no events.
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
    let (rule, steps) = (settings.rule, search.steps());
    Some(Summary { rule, verdict, solutions, steps, tree_size: steps + 1, exhausted, stopped })
}
