//! Multiplicities on primary items: Knuth's Algorithm 7.2.2.1M, which includes Algorithm C.
//!
//! An item that wants several options is not covered when it is chosen. Its `k`th branch says "take
//! the `k`th option in its list, and none of the earlier ones", so each option, once tried, is
//! *withdrawn* until the level is left: that way no set of options is found twice. If the item
//! already has enough, a last branch *skips* it.

use crate::colours::Colours;
use crate::limits::Meter;
use crate::links::Links;
use crate::observer::{Detail, Event, Observer, tell, tell_choice};
use crate::path::{Heading, Level, Path};
use crate::{Branching, ItemId, Matrix, Outcome, Stop};

/// How many more times a primary item may and must be covered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quota {
    /// The most.
    pub(crate) room: u32,
    /// The most less the least, which never changes.
    slack: u32,
}

impl Quota {
    /// The quotas of all primary items at the start.
    pub(crate) fn all(matrix: &Matrix) -> Vec<Self> {
        let times = (0..matrix.primary_count()).map(|item| matrix.multiplicity(ItemId::new(item)));
        times.map(|times| Self { room: *times.end(), slack: times.end() - times.start() }).collect()
    }

    /// The least.
    #[inline]
    pub(crate) fn need(self) -> u32 {
        self.room.saturating_sub(self.slack)
    }

    /// The ways to go on with so many options: each that leaves enough behind it, or to skip.
    #[inline]
    pub(crate) fn branches(self, options: u32) -> u32 {
        (options + 1).saturating_sub(self.need())
    }
}

/// What a search needs beyond the links when there are colours or multiplicities.
#[derive(Debug)]
pub(crate) struct Extended {
    quotas: Vec<Quota>,
    colours: Colours,
    /// A node of each withdrawn option, in order.
    withdrawn: Vec<u32>,
}

impl Extended {
    /// `None` for a plain matrix. An item that may not be covered at all is full from the start.
    #[inline]
    pub(crate) fn if_needed(matrix: &Matrix, links: &mut Links<'_>) -> Option<Box<Self>> {
        if !matrix.has_colours() && !matrix.has_multiplicities() {
            return None;
        }
        let quotas = Quota::all(matrix);
        for (item, quota) in (0..).zip(&quotas) {
            if quota.room == 0 {
                links.cover(item, &mut ());
            }
        }
        Some(Box::new(Self { quotas, colours: Colours::new(matrix), withdrawn: Vec::new() }))
    }

    pub(crate) fn algorithm_m<O: Observer>(
        &mut self,
        links: &mut Links<'_>,
        path: &mut Path<'_>,
        rule: Branching,
        meter: &mut Meter<'_>,
        observer: &mut O,
    ) -> Result<Outcome, Stop> {
        while path.heading != Heading::Finished {
            meter.check(path.steps)?;
            let level = if path.heading == Heading::Down {
                path.heading = Heading::Back;
                let branches = |item: u32| self.quotas[item as usize].branches(links.length(item));
                let Some(item) = rule.scan(links, branches) else {
                    tell(observer, Detail::Choices, || Event::Solution);
                    return Ok(Outcome::Solution);
                };
                tell_choice(observer, item, branches(item));
                Level { item, node: item, done: 0, branches: branches(item) }
            } else {
                let Some(level) = path.back_up::<O>() else { break };
                tell(observer, Detail::Choices, || undo_event(links, level.node));
                self.give_back(links, level, observer);
                Level { done: level.done + 1, ..level }
            };
            self.try_branch(links, path, level, observer);
        }
        Ok(Outcome::Exhausted)
    }

    /// Goes down by the level's next branch or, if none is left, restores its options.
    fn try_branch(
        &mut self,
        links: &mut Links<'_>,
        path: &mut Path<'_>,
        mut level: Level,
        observer: &mut impl Observer,
    ) {
        let item = level.item;
        while level.done < level.branches {
            path.steps += 1;
            level.node = links.down(item);
            let option = links.owner(level.node);
            tell(observer, Detail::Choices, || {
                option.map_or(Event::Skip(ItemId(item)), Event::Try)
            });
            if option.is_some() {
                self.withdraw(links, level.node, observer);
            }
            if !observer.prune() {
                match option {
                    Some(_) => self.take(links, level.node, observer),
                    None => links.cover(item, observer),
                }
                path.push(level);
                path.heading = Heading::Down;
                return;
            }
            tell(observer, Detail::Choices, || undo_event(links, level.node));
            level.done += 1;
        }
        let skipped = u32::from(self.quotas[item as usize].need() == 0);
        let start = self.withdrawn.len() - (level.branches - skipped) as usize;
        for node in self.withdrawn.drain(start..).rev() {
            links.unhide(node, observer);
            links.relink(node, observer);
        }
        tell(observer, Detail::Choices, || Event::Leave(ItemId(item)));
    }

    pub(crate) fn assume(&mut self, links: &mut Links<'_>, node: u32) {
        self.withdraw(links, node, &mut ());
        self.take(links, node, &mut ());
    }

    fn withdraw(&mut self, links: &mut Links<'_>, node: u32, observer: &mut impl Observer) {
        links.hide(node, observer);
        links.unlink(node, observer);
        self.withdrawn.push(node);
    }

    /// Counts a withdrawn option against each of its items, and covers those that are full.
    fn take(&mut self, links: &mut Links<'_>, first: u32, observer: &mut impl Observer) {
        let mut node = first;
        loop {
            let item = links.item(node);
            if let Some(quota) = self.quotas.get_mut(item as usize) {
                quota.room -= 1;
                if quota.room == 0 {
                    links.cover(item, observer);
                }
            } else {
                self.colours.commit(links, node, observer);
            }
            node = links.right(node);
            if node == first {
                return;
            }
        }
    }

    /// Undoes the level's `take` or skip. Its option stays withdrawn.
    fn give_back(&mut self, links: &mut Links<'_>, level: Level, observer: &mut impl Observer) {
        if level.node == level.item {
            return links.uncover(level.item, observer);
        }
        let mut node = level.node;
        loop {
            node = links.left(node);
            let item = links.item(node);
            if let Some(quota) = self.quotas.get_mut(item as usize) {
                if quota.room == 0 {
                    links.uncover(item, observer);
                }
                quota.room += 1;
            } else {
                self.colours.revoke(links, node, observer);
            }
            if node == level.node {
                return;
            }
        }
    }
}

fn undo_event(links: &Links<'_>, node: u32) -> Event {
    links.owner(node).map_or(Event::Unskip(ItemId(node)), Event::Undo)
}
