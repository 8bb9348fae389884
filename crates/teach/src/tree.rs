//! The search tree, put together from a trace's events.

use quadrille_sudoku::words::visible;

use crate::{Action, Labelled, TraceEvent};

/// A search tree. Each box is a call of the recursive search, and shows the item that it chose.
/// Each branch is an option that was tried.
#[derive(Debug)]
pub struct Tree<'a> {
    labelled: &'a Labelled,
    /// In the order of the search, so a parent comes before its children.
    pub(crate) calls: Vec<Call>,
    /// The call that the search is in.
    pub(crate) current: usize,
}

#[derive(Debug)]
pub(crate) struct Call {
    /// The first call is its own parent.
    pub(crate) parent: usize,
    pub(crate) depth: usize,
    /// The option that leads here.
    pub(crate) branch: String,
    pub(crate) label: String,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The search has only just arrived here.
    Unexplored,
    Forced,
    Guess,
    DeadEnd,
    Solution,
}

impl Call {
    fn unexplored(parent: usize, depth: usize, branch: &str) -> Self {
        Self { parent, depth, branch: branch.into(), label: "…".into(), kind: Kind::Unexplored }
    }
}

impl Kind {
    /// Its colour, as six hexadecimal digits.
    pub(crate) fn fill(self) -> u32 {
        match self {
            Self::Unexplored => 0xeeeeee,
            Self::Forced => 0xffffff,
            Self::Guess => 0xffe9a8,
            Self::DeadEnd => 0xffc9c2,
            Self::Solution => 0xbfe8c5,
        }
    }
}

impl<'a> Tree<'a> {
    /// The first call alone.
    pub(crate) fn new(labelled: &'a Labelled) -> Self {
        Self { labelled, calls: vec![Call::unexplored(0, 0, "")], current: 0 }
    }

    /// The tree of a whole trace of this matrix.
    pub fn of(labelled: &'a Labelled, events: impl Iterator<Item = TraceEvent>) -> Self {
        let mut tree = Self::new(labelled);
        for event in events {
            tree.add(&event);
        }
        tree
    }

    /// Grows the tree by the next event.
    pub(crate) fn add(&mut self, event: &TraceEvent) {
        let (call, Labelled { items, options, .. }) =
            (&mut self.calls[self.current], self.labelled);
        match event.action {
            Action::Choose { item, branches: 0, .. } => {
                call.label = format!("{}: dead end", items[item].name);
                call.kind = Kind::DeadEnd;
            }
            Action::Choose { item, branches, .. } => {
                call.label = items[item].name.clone();
                call.kind = if branches == 1 { Kind::Forced } else { Kind::Guess };
            }
            Action::Solution { number, .. } => {
                call.label = format!("solution {number}");
                call.kind = Kind::Solution;
            }
            Action::Try { option } => self.descend(&options[option].name),
            Action::Skip { .. } => self.descend("no more"),
            Action::Undo { .. } | Action::Unskip { .. } => self.current = call.parent,
            _ => {}
        }
    }

    fn descend(&mut self, branch: &str) {
        let depth = self.calls[self.current].depth + 1;
        self.calls.push(Call::unexplored(self.current, depth, branch));
        self.current = self.calls.len() - 1;
    }

    /// The tree in Graphviz's language. Each box is numbered by the step that reached it.
    pub fn dot(&self) -> String {
        let quoted = |text: &str| {
            visible(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
        };
        let mut out = String::from("digraph search {\n  ordering=out\n");
        out += "  node [shape=box, style=\"rounded,filled\", fontname=Helvetica]\n";
        out += "  edge [fontname=Helvetica]\n";
        for (step, call) in self.calls.iter().enumerate() {
            let (label, fill) = (quoted(&call.label), call.kind.fill());
            out += &format!("  {step} [label=\"{label}\", fillcolor=\"#{fill:06x}\"]\n");
            if step > 0 {
                let (parent, branch) = (call.parent, quoted(&call.branch));
                out += &format!("  {parent} -> {step} [label=\" {branch}\"]\n");
            }
        }
        out + "}\n"
    }
}
