//! Which options are chosen, refused or still open, and what follows from that.
//!
//! Two rules draw the consequences. An item that has no room left refuses its open options. An
//! item that has no option to spare chooses them.

use super::Presolved;

/// How an item stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    /// How many more options it can take.
    pub(crate) room: i32,
    /// How many more options it can lose.
    pub(crate) spare: i32,
    /// Its most less its least, which never changes.
    slack: i32,
}

impl Standing {
    /// How many more options it must take, which is negative if it has more than enough.
    #[inline]
    pub(crate) fn need(self) -> i32 {
        self.room - self.slack
    }
}

/// An item that has too many options chosen, or too few left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Broken(pub(crate) u32);

/// A partial solution of a [`Presolved`] problem, which every call is given.
#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    /// By option: whether it is chosen, or `None` while it is open.
    pub(crate) values: Vec<Option<bool>>,
    pub(crate) items: Vec<Standing>,
    /// The options that are not open, oldest first.
    pub(crate) trail: Vec<u32>,
    /// The items to which a rule may apply.
    waiting: Vec<u32>,
    /// The entries of the matrix that it has visited.
    pub(crate) visits: u64,
}

impl Assignment {
    /// With every option open. Call [`Assignment::propagate`] next.
    pub(crate) fn new(problem: &Presolved) -> Self {
        let standing = |(&(least, most), options): (&(u32, u32), &[u32])| {
            let (least, most) = (least as i32, most as i32);
            Standing { room: most, spare: options.len() as i32 - least, slack: most - least }
        };
        let items = Vec::from_iter(problem.times.iter().zip(problem.options.iter()).map(standing));
        let is_tight = |&item: &u32| items[item as usize].room.min(items[item as usize].spare) <= 0;
        Self {
            values: vec![None; problem.items.len()],
            waiting: (0..items.len() as u32).filter(is_tight).collect(),
            items,
            trail: Vec::new(),
            visits: 0,
        }
    }

    /// Chooses or refuses an open option.
    #[inline]
    pub(crate) fn set(&mut self, problem: &Presolved, option: u32, chosen: bool) {
        debug_assert!(self.is_open(option));
        self.values[option as usize] = Some(chosen);
        self.trail.push(option);
        let items = &problem.items[option as usize];
        self.visits += items.len() as u64 + 2;
        for &item in items {
            let standing = &mut self.items[item as usize];
            let is_tight = if chosen {
                standing.room -= 1;
                standing.room <= 0
            } else {
                standing.spare -= 1;
                standing.spare <= 0 && standing.need() > 0
            };
            if is_tight {
                self.waiting.push(item);
            }
        }
    }

    /// Applies the two rules until nothing more follows.
    pub(crate) fn propagate(&mut self, problem: &Presolved) -> Result<(), Broken> {
        let mut next = 0;
        while let Some(&item) = self.waiting.get(next) {
            next += 1;
            let standing = self.items[item as usize];
            if standing.room < 0 || standing.spare < 0 {
                self.waiting.clear();
                return Err(Broken(item));
            } else if standing.spare + standing.need() == 0 {
                continue; // None of its options is open.
            }
            let options = &problem.options[item as usize];
            self.visits += options.len() as u64 / 2;
            for &option in options {
                if self.is_open(option) {
                    self.set(problem, option, standing.room > 0);
                }
            }
        }
        self.waiting.clear();
        Ok(())
    }

    /// Opens the latest options again, until the trail has this `length`.
    pub(crate) fn undo(&mut self, problem: &Presolved, length: usize) {
        self.waiting.clear();
        for option in self.trail.drain(length..) {
            let items = &problem.items[option as usize];
            if self.values[option as usize].take() == Some(true) {
                items.iter().for_each(|&item| self.items[item as usize].room += 1);
            } else {
                items.iter().for_each(|&item| self.items[item as usize].spare += 1);
            }
        }
    }

    #[inline]
    pub(crate) fn is_open(&self, option: u32) -> bool {
        self.values[option as usize].is_none()
    }

    /// The open options, in order.
    pub(crate) fn open(&self) -> impl Iterator<Item = u32> {
        (0..self.values.len() as u32).filter(|&option| self.is_open(option))
    }

    /// The chosen options, oldest first.
    pub(crate) fn chosen(&self) -> impl Iterator<Item = u32> {
        self.trail.iter().copied().filter(|&option| self.values[option as usize] == Some(true))
    }
}
