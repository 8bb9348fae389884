//! The search tree, put together from a trace's events.

use std::fmt::Write;

use quadrille_sudoku::words::visible;

use crate::{Action, Labelled, TraceEvent};

/// A search tree. Each node is an item that was chosen, and each edge an option that was tried.
#[derive(Debug)]
pub struct Tree {
    /// In the order of the search, so a parent comes before its children.
    pub(crate) nodes: Vec<Node>,
    current: usize,
    labels: (Vec<String>, Vec<String>),
}

#[derive(Debug, Default)]
pub(crate) struct Node {
    /// The root is its own parent.
    pub(crate) parent: usize,
    pub(crate) depth: usize,
    /// The option that leads here.
    pub(crate) edge: String,
    pub(crate) label: String,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The search stopped on arriving here.
    #[default]
    Unexplored,
    Forced,
    Guess,
    DeadEnd,
    Solution,
}

impl Kind {
    pub(crate) fn fill(self) -> &'static str {
        match self {
            Self::Unexplored => "#eeeeee",
            Self::Forced => "#ffffff",
            Self::Guess => "#ffe9a8",
            Self::DeadEnd => "#ffc9c2",
            Self::Solution => "#bfe8c5",
        }
    }
}

impl Tree {
    /// The root alone.
    pub fn new(labelled: &Labelled) -> Self {
        let items = labelled.items.iter().map(|item| item.name.clone()).collect();
        let options = labelled.options.iter().map(|option| option.name.clone()).collect();
        let root = Node { label: "…".into(), ..Node::default() };
        Self { nodes: vec![root], current: 0, labels: (items, options) }
    }

    /// The tree of a whole trace.
    pub fn of(labelled: &Labelled, events: impl Iterator<Item = TraceEvent>) -> Self {
        let mut tree = Self::new(labelled);
        events.for_each(|event| tree.add(&event));
        tree
    }

    /// Grows the tree by the next event of a trace of the same matrix.
    pub fn add(&mut self, event: &TraceEvent) {
        let (node, (items, options)) = (&mut self.nodes[self.current], &self.labels);
        match event.action {
            Action::Choose { item, branches: 0, .. } => {
                (node.label, node.kind) = (format!("{}: dead end", items[item]), Kind::DeadEnd);
            }
            Action::Choose { item, branches, .. } => {
                node.label = items[item].clone();
                node.kind = if branches == 1 { Kind::Forced } else { Kind::Guess };
            }
            Action::Solution { number, .. } => {
                (node.label, node.kind) = (format!("solution {number}"), Kind::Solution);
            }
            Action::Try { option } => self.descend(options[option].clone()),
            Action::Skip { .. } => self.descend("no more".into()),
            Action::Undo { .. } | Action::Unskip { .. } => self.current = node.parent,
            _ => {}
        }
    }

    fn descend(&mut self, edge: String) {
        let (parent, depth) = (self.current, self.nodes[self.current].depth + 1);
        self.current = self.nodes.len();
        self.nodes.push(Node { parent, depth, edge, label: "…".into(), kind: Kind::Unexplored });
    }

    /// The tree in Graphviz's language. Node `n` is the one that step `n` reached.
    pub fn dot(&self) -> String {
        let quoted = |text: &str| {
            visible(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
        };
        let mut out = String::from("digraph search {\n  ordering=out\n");
        out += "  node [shape=box, style=\"rounded,filled\", fontname=Helvetica]\n";
        out += "  edge [fontname=Helvetica]\n";
        for (n, node) in self.nodes.iter().enumerate() {
            let (label, fill) = (quoted(&node.label), node.kind.fill());
            let _ = writeln!(out, "  {n} [label=\"{label}\", fillcolor=\"{fill}\"]");
            if n > 0 {
                let _ =
                    writeln!(out, "  {} -> {n} [label=\" {}\"]", node.parent, quoted(&node.edge));
            }
        }
        out + "}\n"
    }
}
