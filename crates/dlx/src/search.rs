//! Algorithm X: the search for exact covers.
//!
//! If every primary item is covered, the options on the path are a solution. Otherwise choose an
//! item, and try each of its options in turn: cover the option's items, search what is left, and
//! uncover them again. The labels X2 to X8 are the steps of Knuth's Algorithm 7.2.2.1X.

use bumpalo::Bump;

use crate::audit::audit;
use crate::branching::{Branching, Chooser};
use crate::limits::Meter;
use crate::links::Links;
use crate::multiplicities::Extended;
use crate::observer::{Detail, Event, Observer, tell, tell_choice};
use crate::path::{Heading, Level, Path};
use crate::{Error, ItemId, Limits, Matrix, OptionId, Outcome, Stop};

/// The state of the algorithm. Its nodes are in the arena of the [`Search`](crate::Search) that
/// holds it.
#[derive(Debug)]
pub(crate) struct Dance<'a> {
    pub(crate) links: Links<'a>,
    pub(crate) path: Path<'a>,
    chooser: Chooser<'a>,
    pub(crate) rule: Branching,
    /// The step from which a debug build audits the links again.
    next_audit: u64,
    started: bool,
    /// Present only if the matrix has colours or multiplicities.
    extended: Option<Box<Extended>>,
}

impl<'a> Dance<'a> {
    pub(crate) fn new(matrix: &Matrix, arena: &'a Bump) -> Self {
        let mut links = Links::new(matrix, arena);
        let extended = Extended::if_needed(matrix, &mut links);
        Self {
            chooser: Chooser::new(&links, arena),
            links,
            path: Path::new(matrix, arena),
            rule: Branching::default(),
            next_audit: 0,
            started: false,
            extended,
        }
    }

    /// Searches until the next solution, the end, or a limit. It passes over each solution at
    /// which `go_on` says so.
    pub(crate) fn advance_while(
        &mut self,
        limits: &Limits,
        observer: &mut impl Observer,
        mut go_on: impl FnMut() -> bool,
    ) -> Outcome {
        self.started = true;
        let mut meter = Meter::new(limits, self.path.steps, self.links.node_count());
        let outcome = loop {
            let outcome = match &mut self.extended {
                None => self.algorithm_x(&mut meter, observer),
                Some(extended) => extended.algorithm_m(
                    &mut self.links,
                    &mut self.path,
                    self.rule,
                    &mut meter,
                    observer,
                ),
            };
            if outcome != Ok(Outcome::Solution) || !go_on() {
                break outcome;
            }
        };
        if cfg!(debug_assertions) && self.path.steps >= self.next_audit {
            assert_eq!(audit(&self.links), Ok(()));
            self.next_audit = self.path.steps + self.links.node_count() as u64 / 16;
        }
        outcome.unwrap_or_else(Outcome::Paused)
    }

    fn algorithm_x<O: Observer>(
        &mut self,
        meter: &mut Meter<'_>,
        observer: &mut O,
    ) -> Result<Outcome, Stop> {
        while self.path.heading != Heading::Finished {
            meter.check(self.path.steps)?;
            let level = if self.path.heading == Heading::Down {
                // X2, X3: report a solution, or choose an item.
                self.path.heading = Heading::Back;
                let Some(item) = self.chooser.choose(&self.links, self.rule) else {
                    tell(observer, Detail::Choices, || Event::Solution);
                    return Ok(Outcome::Solution);
                };
                // X4: cover it.
                let branches = self.links.length(item);
                tell_choice(observer, item, branches);
                if branches == 0 {
                    tell(observer, Detail::Choices, || Event::Leave(ItemId(item)));
                    continue;
                }
                self.links.cover(item, &mut self.chooser.beside(observer));
                Level { item, node: self.links.down(item), done: 0, branches }
            } else {
                // X8: return to the level above.
                self.chooser.turn_back();
                let Some(level) = self.path.back_up::<O>() else { break };
                // X6: take its option back, and move on to the next.
                tell(observer, Detail::Choices, || Event::Undo(self.links.option(level.node)));
                self.uncover_others(level.node, observer);
                Level { node: self.links.down(level.node), done: level.done + 1, ..level }
            };
            self.try_option(level, observer);
        }
        Ok(Outcome::Exhausted)
    }

    /// X5: goes down by the level's option. X7: if none is left, uncovers the item.
    #[inline]
    fn try_option(&mut self, mut level: Level, observer: &mut impl Observer) {
        while level.node != level.item {
            self.path.steps += 1;
            tell(observer, Detail::Choices, || Event::Try(self.links.option(level.node)));
            if !observer.prune() {
                self.cover_others(level.node, observer);
                self.path.push(level);
                self.path.heading = Heading::Down;
                return;
            }
            tell(observer, Detail::Choices, || Event::Undo(self.links.option(level.node)));
            (level.node, level.done) = (self.links.down(level.node), level.done + 1);
        }
        self.links.uncover(level.item, observer);
        tell(observer, Detail::Choices, || Event::Leave(ItemId(level.item)));
    }

    #[inline]
    fn cover_others(&mut self, node: u32, observer: &mut impl Observer) {
        let mut other = self.links.right(node);
        while other != node {
            self.links.cover(self.links.item(other), &mut self.chooser.beside(observer));
            other = self.links.right(other);
        }
    }

    #[inline]
    fn uncover_others(&mut self, node: u32, observer: &mut impl Observer) {
        let mut other = self.links.left(node);
        while other != node {
            self.links.uncover(self.links.item(other), observer);
            other = self.links.left(other);
        }
    }

    /// Restricts the search to solutions that hold `option`. If it clashes with an earlier
    /// assumption, there are none.
    pub(crate) fn assume(&mut self, option: OptionId) -> Result<(), Error> {
        let node = self.live_node(option)?;
        if let Some(node) = node {
            let item = self.links.item(node);
            if let Some(extended) = &mut self.extended {
                extended.assume(&mut self.links, node);
            } else {
                self.links.cover(item, &mut self.chooser.beside(&mut ()));
                self.cover_others(node, &mut ());
            }
            self.path.push_assumption(item, node);
        } else if !self.solution().any(|assumed| assumed == option) {
            self.path.heading = Heading::Finished;
        }
        Ok(())
    }

    /// Restricts the search to solutions without `option`.
    pub(crate) fn forbid(&mut self, option: OptionId) -> Result<(), Error> {
        if let Some(node) = self.live_node(option)? {
            self.links.hide(node, &mut self.chooser.beside(&mut ()));
            self.links.unlink(node, &mut self.chooser.beside(&mut ()));
        } else if self.solution().any(|assumed| assumed == option) {
            self.path.heading = Heading::Finished;
        }
        Ok(())
    }

    /// A node by which `option` can still be reached from an open item, before the start.
    fn live_node(&self, option: OptionId) -> Result<Option<u32>, Error> {
        let (links, mut nodes) = (&self.links, self.links.nodes_of(option));
        if nodes.is_empty() {
            return Err(Error::UnknownOption);
        } else if self.started {
            return Err(Error::AlreadyStarted);
        }
        // A hidden option stays only in the list of the item that hid it, which is not open.
        let node = nodes.find(|&node| links.is_open(links.item(node)));
        Ok(node.filter(|&node| links.list(links.item(node)).any(|listed| listed == node)))
    }

    /// The options on the current path, assumptions first.
    pub(crate) fn solution(&self) -> impl Iterator<Item = OptionId> {
        self.path.levels().iter().filter_map(|level| self.links.owner(level.node))
    }
}
