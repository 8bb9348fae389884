//! Branch and bound on the linear relaxation (Land and Doig, 1960).
//!
//! A *node* is the problem with some options chosen or refused. It is over if its relaxation has
//! no solution, or none that is cheap enough. Otherwise it is split on an option that the
//! relaxation chose in part. The search follows one branch to its end, and then takes up the
//! waiting node that has the lowest bound.

use std::collections::BinaryHeap;
use std::sync::Arc;

use quadrille_dlx::{Limits, Matrix, OptionId, Stop};

use super::branching::History;
use super::cuts::WHOLE;
use super::node::{Decision, Node};
use super::remainders::Remainders;
use super::root::{Rounds, relax};
use super::simplex::{Simplex, Status};
use super::taxes::{SCALE, Taxes, least_cost};
use crate::engine::{Engine, Rationale};
use crate::prepare::{Assignment, Presolved};
use crate::searcher::{Searcher, Turn};
use crate::task::Task;

/// Once the waiting nodes take about so many bytes, the search goes depth first and adds no more.
const MOST_WAITING: usize = 128 << 20;
/// The search begins with a *dive*: depth first, to find any solution soon. After this many dead
/// ends, that has failed. It is then worth looking for an argument by remainders, and for the
/// cheapest the dive ends.
const DIVE_DEAD_ENDS: u64 = 10;
/// A relaxation that takes so many iterations for each of its rows has gone astray.
const MOST_ITERATIONS_PER_ROW: u64 = 200;

#[derive(Debug)]
enum Phase {
    /// It only wants a solution, and goes depth first with no care for the size of the tree. For
    /// the cheapest that soon ends, and it goes back to this relaxation of the root.
    Diving(Option<Box<Simplex>>),
    /// It is tightening the root.
    Cutting(Rounds),
    /// It is proving that nothing is cheaper, with a tree that is as small as it can make it.
    Proving,
}

#[derive(Debug)]
pub(crate) struct Tree {
    problem: Arc<Presolved>,
    simplex: Simplex,
    /// The node being searched, and its options.
    current: Option<Node>,
    assignment: Assignment,
    /// The iteration at which its relaxation was begun.
    begun: u64,
    /// The waiting nodes. Those on the stack go first.
    stack: Vec<Node>,
    heap: BinaryHeap<Node>,
    history: History,
    /// The taxes at the root, and the cutoff to which they were last applied.
    root_taxes: Option<Arc<Taxes>>,
    cutoff: Option<i128>,
    phase: Phase,
    dead_ends: u64,
    /// An argument by remainders, while one is being sought.
    remainders: Option<Remainders>,
    /// Whether a relaxation that passes the ceiling has always proved to be too dear.
    trusts_ceiling: bool,
    solution: Vec<OptionId>,
    /// The steps and the work that the simplex method has not counted.
    steps: u64,
    work: u64,
}

impl Tree {
    pub(crate) fn new(problem: Arc<Presolved>, task: &Task) -> Self {
        Self {
            simplex: relax(&problem, task),
            current: Some(Node::ROOT),
            assignment: Assignment::new(&problem),
            begun: 0,
            stack: Vec::new(),
            heap: BinaryHeap::new(),
            history: History::new(problem.items.len()),
            root_taxes: None,
            cutoff: None,
            phase: Phase::Diving(None),
            dead_ends: 0,
            remainders: None,
            trusts_ceiling: true,
            solution: Vec::new(),
            steps: 0,
            work: 0,
            problem,
        }
    }

    /// With a lower cutoff, the root's taxes may rule out so many options that it pays to begin
    /// again without them. Returns false if they rule out every solution.
    fn apply_cutoff(&mut self, task: &Task) -> bool {
        let Some(taxes) = self.root_taxes.as_ref().filter(|_| self.cutoff != task.cutoff) else {
            return true;
        };
        self.cutoff = task.cutoff;
        let mut root = Assignment::new(&self.problem);
        self.work += 10 * self.problem.items.size() as u64;
        if !rule_out(&self.problem, &mut root, taxes, task.cutoff) {
            return false;
        }
        if 2 * root.trail.len() > root.values.len() {
            let mut smaller = Self::new(self.problem.restricted(&root).into(), task);
            (smaller.steps, smaller.work) = (self.steps(), self.work());
            if !self.is_diving() {
                smaller.phase = Phase::Cutting(Rounds::new(&smaller.problem));
            }
            *self = smaller;
        }
        true
    }

    fn is_diving(&self) -> bool {
        matches!(self.phase, Phase::Diving(_))
    }

    /// Ends the first dive for the cheapest, if it has done its work.
    fn review_dive(&mut self) {
        let is_done = !self.solution.is_empty() || self.dead_ends >= DIVE_DEAD_ENDS;
        if let Phase::Diving(saved) = &mut self.phase
            && let Some(mut root) = saved.take_if(|_| is_done)
        {
            (root.iterations, root.work) = (self.simplex.iterations, self.simplex.work);
            self.simplex = *root;
            self.phase = Phase::Cutting(Rounds::new(&self.problem));
            self.return_to_root();
        }
    }

    /// Makes a round of cuts, now that the root's relaxation is solved.
    fn cut(&mut self, task: &Task) {
        let ceiling = self.ceiling(task);
        if let Phase::Cutting(rounds) = &mut self.phase
            && !rounds.next(&mut self.problem, &mut self.simplex, ceiling, task)
        {
            self.phase = Phase::Proving;
        }
        self.return_to_root();
    }

    fn return_to_root(&mut self) {
        self.work += 3 * self.assignment.visits;
        self.assignment = Assignment::new(&self.problem);
        self.stack.clear();
        // The root's new taxes are to be applied to the cutoff, once there are any.
        (self.root_taxes, self.cutoff) = (None, None);
        self.enter(Node::ROOT);
    }

    /// Takes up the next waiting node, and says whether there was one.
    fn next_node(&mut self, task: &Task) -> bool {
        self.dead_ends += 1;
        if self.dead_ends == DIVE_DEAD_ENDS && task.known.is_empty() {
            self.remainders = Remainders::new(&self.problem);
        }
        while let Some(node) = self.stack.pop().or_else(|| self.heap.pop()) {
            if is_too_dear(node.floor, task.cutoff) {
                continue;
            }
            self.assignment.undo(&self.problem, 0);
            for decision in
                std::iter::successors(node.decisions.as_deref(), |it| it.above.as_deref())
            {
                self.assignment.set(&self.problem, decision.option, decision.chosen);
            }
            let is_sound = match &self.root_taxes {
                Some(taxes) => rule_out(&self.problem, &mut self.assignment, taxes, task.cutoff),
                None => self.assignment.propagate(&self.problem).is_ok(),
            };
            if is_sound {
                if let Some((basis, ..)) = &node.parent {
                    self.simplex.set_basis(basis);
                }
                self.enter(node);
                return true;
            }
        }
        false
    }

    /// Makes this the current node. The assignment is already its own.
    fn enter(&mut self, node: Node) {
        for (option, value) in self.assignment.values.iter().enumerate() {
            let bounds = value
                .map_or((0.0, 1.0), |chosen| (u8::from(chosen).into(), u8::from(chosen).into()));
            self.simplex.set_bounds(option, bounds);
        }
        self.work += 3 * self.assignment.values.len() as u64;
        self.begun = self.simplex.iterations;
        self.current = Some(node);
    }

    /// The objective above which the relaxation is surely too dear.
    fn ceiling(&self, task: &Task) -> f64 {
        let room = |cutoff: i128| (cutoff - self.problem.base_cost) as f64;
        task.cutoff
            .filter(|_| self.trusts_ceiling)
            .map_or(f64::INFINITY, |cutoff| room(cutoff) + 0.01 + 1e-6 * room(cutoff).abs())
    }

    /// Checks what the relaxation says of a node, and says whether the node is still worth having.
    fn bound(&mut self, node: &mut Node, status: &Status, task: &mut Task) -> bool {
        self.work += 2 * self.problem.items.size() as u64;
        if let Status::Infeasible(weights) = status {
            return !Taxes::refute(&self.problem, &self.assignment, weights);
        } else if !task.has_costs() {
            return true;
        }
        if let (Some(decision), Some((_, objective, value))) = (&node.decisions, node.parent.take())
        {
            self.history.note(
                decision.option,
                decision.chosen,
                value,
                self.simplex.objective() - objective,
            );
        }
        let taxes = Arc::new(Taxes::new(&self.problem, &self.assignment, &self.simplex.prices()));
        node.floor = node.floor.max(taxes.floor);
        if self.root_taxes.is_none() && self.assignment.trail.is_empty() {
            self.root_taxes = Some(Arc::clone(&taxes));
            if self.is_diving() {
                self.phase = Phase::Diving(Some(self.simplex.clone().into()));
            }
            task.floor = task.floor.max(least_cost(taxes.floor));
            task.taxes =
                task.presolved_so_far().map(|whole| taxes.widened(&self.problem, whole).into());
        }
        rule_out(&self.problem, &mut self.assignment, &taxes, task.cutoff)
    }

    /// Splits a node, and goes on with one branch. Says whether that has reached a solution.
    fn branch(&mut self, mut node: Node, task: &Task) -> bool {
        let values = &self.simplex.values;
        let is_whole = |value: f64| value.min(1.0 - value) < WHOLE;
        let fractional =
            Vec::from_iter(self.assignment.open().filter(|&o| !is_whole(values[o as usize])));
        let (basis, objective): (Arc<[u32]>, _) =
            (self.simplex.basis().into(), self.simplex.objective());

        // If the relaxation is a solution, follow it to the end, with the chosen options first.
        let mut path =
            Vec::from_iter(self.assignment.open().map(|o| (o, values[o as usize] > 0.5)));
        path.sort_by_key(|&(_, chosen)| !chosen);
        if let Some(&largest) =
            fractional.iter().max_by(|&&a, &&b| values[a as usize].total_cmp(&values[b as usize]))
        {
            let ceiling = self.ceiling(task);
            let option = if self.is_diving() {
                largest
            } else {
                self.history.choose(&mut self.simplex, &fractional, ceiling)
            };
            path = vec![(option, true)];
        }
        for (option, chosen) in path {
            if !self.assignment.is_open(option) {
                continue;
            }
            let child = |chosen: bool| Node {
                depth: node.depth + 1,
                decisions: Some(Arc::new(Decision {
                    option,
                    chosen,
                    above: node.decisions.clone(),
                })),
                parent: Some((Arc::clone(&basis), objective, self.simplex.values[option as usize])),
                ..node
            };
            let (other, next) = (child(!chosen), child(chosen));
            let is_full = self.heap.len() * (200 + 4 * basis.len()) > MOST_WAITING;
            if self.is_diving() || is_full {
                self.stack.push(other)
            } else {
                self.heap.push(other)
            }
            node = next;
            self.assignment.set(&self.problem, option, chosen);
            if self.assignment.propagate(&self.problem).is_err() {
                return false;
            }
        }
        if self.assignment.trail.len() < self.assignment.values.len() {
            self.enter(node);
            return false;
        }
        self.solution = self.problem.expand(&Vec::from_iter(self.assignment.chosen()));
        true
    }

    /// Whether the relaxation's solution still agrees with the options that are settled.
    fn is_solved(&self) -> bool {
        let mut pairs = self.assignment.values.iter().zip(&self.simplex.values);
        pairs.all(|(settled, value)| {
            settled.is_none_or(|chosen| (f64::from(u8::from(chosen)) - value).abs() < WHOLE)
        })
    }

    /// Tells the task the lowest bound of any node that is left.
    fn publish_floor(&self, task: &mut Task) {
        let nodes = self.current.iter().chain(&self.stack).chain(self.heap.peek());
        if let Some(floor) =
            nodes.map(|node| node.floor).min().filter(|_| self.root_taxes.is_some())
        {
            task.floor = task.floor.max(least_cost(floor));
        }
    }
}

/// Settles the options that the taxes leave no choice about, and draws the consequences. Says
/// whether a solution within the cutoff is still possible.
fn rule_out(
    problem: &Presolved,
    assignment: &mut Assignment,
    taxes: &Taxes,
    cutoff: Option<i128>,
) -> bool {
    if is_too_dear(taxes.floor, cutoff) {
        return false;
    }
    let gap = cutoff.map_or(i128::MAX, |cutoff| cutoff * SCALE - taxes.floor);
    for (option, &net) in (0..).zip(&taxes.net).filter(|(_, net)| net.abs() > gap) {
        match assignment.values[option as usize] {
            None => assignment.set(problem, option, net < 0),
            Some(chosen) if chosen != (net < 0) => return false,
            Some(_) => {}
        }
    }
    assignment.propagate(problem).is_ok()
}

fn is_too_dear(floor: i128, cutoff: Option<i128>) -> bool {
    cutoff.is_some_and(|cutoff| floor > cutoff * SCALE)
}

impl Searcher for Tree {
    fn advance(&mut self, _: &Matrix, task: &mut Task, limits: &Limits) -> Result<Turn, Stop> {
        let end = self.steps().saturating_add(limits.max_steps());
        while self.steps() < end {
            limits.check(0)?;
            self.steps += 1;
            if let Some(remainders) = &mut self.remainders {
                let is_possible = remainders.step(&self.problem);
                self.work += std::mem::take(&mut remainders.work);
                match is_possible {
                    Some(false) => return Ok(Turn::Exhausted),
                    Some(true) => self.remainders = None,
                    None => continue,
                }
            }
            if !self.apply_cutoff(task) {
                return Ok(Turn::Exhausted);
            }
            self.review_dive();
            if self.current.is_none() && !self.next_node(task) {
                return Ok(Turn::Exhausted);
            }
            let status = self.simplex.solve(32, self.ceiling(task));
            let most = MOST_ITERATIONS_PER_ROW * (10 + self.problem.times.len() as u64);
            let has_gone_astray = self.simplex.iterations - self.begun > most;
            let Some(mut node) =
                self.current.take_if(|_| status != Status::Paused || has_gone_astray)
            else {
                continue;
            };
            let settled = self.assignment.trail.len();
            if !self.bound(&mut node, &status, task) {
                continue;
            } else if status == Status::TooDear {
                self.trusts_ceiling = false;
                self.enter(node);
            } else if matches!(self.phase, Phase::Cutting(_)) {
                self.cut(task);
            } else if self.assignment.trail.len() > settled && !self.is_solved() {
                self.enter(node);
            } else if self.branch(node, task) {
                return Ok(Turn::Solution);
            }
        }
        self.publish_floor(task);
        Ok(Turn::Paused)
    }

    fn solution(&self) -> Vec<OptionId> {
        self.solution.clone()
    }

    fn identity(&self) -> (Engine, Rationale) {
        (Engine::Linear, Rationale::Outran)
    }

    fn steps(&self) -> u64 {
        self.steps + self.simplex.iterations
    }

    fn work(&self) -> u64 {
        self.work + self.simplex.work + 3 * self.assignment.visits
    }
}
