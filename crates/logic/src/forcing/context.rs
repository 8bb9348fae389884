//! What the runs of one search share: the graph, the count of work, and answers worth keeping.

use std::collections::HashMap;

use quadrille_sudoku::{Candidates, Limits, Stop};

use super::graph::Graph;

/// The work that one path or grade may spend on forcing chains. A unit is about one visit to a
/// node. When it is spent, the techniques have run out.
const ALLOWANCE: u64 = 3_000_000_000;

/// The work between two looks at the caller's limits, and the work that counts as one of its steps.
const STEP: u64 = 10_000;

/// The most answers that are kept. Beyond that, all are forgotten.
const MAX_ANSWERS: usize = 1 << 17;

/// What outlasts a search.
#[derive(Debug, Default)]
pub(super) struct Memory {
    work: u64,
    /// By a requirement's domains, followed by its index: the digits that it keeps in each cell.
    /// Most suppositions put the same few questions to a rule.
    answers: HashMap<Box<[u64]>, Box<[u64]>>,
}

impl Memory {
    pub(super) fn is_spent(&self) -> bool {
        self.work >= ALLOWANCE
    }
}

pub(super) struct Context<'a> {
    pub(super) graph: &'a Graph<'a>,
    memory: &'a mut Memory,
    limits: &'a Limits,
    next_check: u64,
    /// The limit that was reached, if one was.
    pub(super) stop: Option<Stop>,
    question: Vec<u64>,
}

impl<'a> Context<'a> {
    pub(super) fn new(graph: &'a Graph<'a>, memory: &'a mut Memory, limits: &'a Limits) -> Self {
        Self { graph, next_check: memory.work, memory, limits, stop: None, question: Vec::new() }
    }

    pub(super) fn spend(&mut self, work: usize) {
        self.memory.work += work as u64;
    }

    pub(super) fn must_stop(&mut self) -> bool {
        if self.stop.is_none() && self.memory.work >= self.next_check {
            self.next_check = self.memory.work + STEP;
            self.stop = self.limits.check(self.memory.work / STEP).err();
        }
        self.stop.is_some() || self.memory.is_spent()
    }

    /// The digits that a requirement keeps in each of its cells, given those of the blank ones.
    pub(super) fn narrow(&mut self, index: usize, digits: impl Fn(usize) -> u64) -> &[u64] {
        let Some(extras) = self.graph.extras else { return &[] };
        let (cells, grid) = (extras.cells_of(index), self.graph.board.grid());
        self.question.clear();
        for (at, &cell) in cells.iter().enumerate() {
            self.question.push(grid.get(cell).map_or_else(|| digits(at), |value| 1 << (value - 1)));
        }
        self.question.push(index as u64);
        self.memory.work += 20;
        let (answers, question) = (&mut self.memory.answers, &self.question[..]);
        if !answers.contains_key(question) {
            if answers.len() == MAX_ANSWERS {
                answers.clear();
            }
            let domains = question[..cells.len()].iter().map(|&set| Candidates::from_bits(set));
            let mut domains: Vec<Candidates> = domains.collect();
            extras.narrow(index, &mut domains);
            answers.insert(question.into(), domains.iter().map(|kept| kept.bits()).collect());
            self.memory.work += (cells.len().pow(2) * 3 * self.graph.board.size()) as u64;
        }
        &answers[question]
    }
}
