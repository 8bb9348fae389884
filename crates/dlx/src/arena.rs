//! A search together with the arena that holds its nodes.
//!
//! All the nodes of a search are made at its start and dropped at its end, so they come from one
//! block of memory, which the next search can use again.

use bumpalo::Bump;

use crate::branching::Chooser;
use crate::links::Links;
use crate::path::{self, Heading, Path};
use crate::search::Dance;
use crate::{Branching, Error, ItemId, Limits, Matrix, Observer, OptionId, Outcome};

self_cell::self_cell! {
    /// An arena, and the algorithm's state that borrows from it.
    struct InArena {
        owner: Bump,
        #[covariant]
        dependent: Dance,
    }
    impl {Debug}
}

/// A search in progress, which can be paused, watched and moved to another thread.
///
/// ```
/// use quadrille_dlx::{ItemId, Limits, Matrix, Outcome, Stop};
///
/// let [a, b] = [0, 1].map(ItemId::new);
/// let mut matrix = Matrix::new(2, 0)?;
/// let (first, second) = (matrix.push(&[a])?, matrix.push(&[b])?);
/// matrix.push(&[a, b])?;
///
/// let mut search = matrix.search();
/// search.assume(first)?;
/// assert_eq!(search.advance(&Limits::new().with_max_steps(0), &mut ()), Outcome::Paused(Stop::Steps));
/// assert_eq!(search.advance(&Limits::new(), &mut ()), Outcome::Solution);
/// assert!(search.solution().eq([first, second]));
/// assert_eq!(search.advance(&Limits::new(), &mut ()), Outcome::Exhausted);
/// # Ok::<(), quadrille_dlx::Error>(())
/// ```
#[derive(Debug)]
pub struct Search(InArena);

impl Matrix {
    /// Starts a search in a new arena.
    pub fn search(&self) -> Search {
        self.search_in(Bump::new())
    }

    /// Starts a search in an arena that has been used before, as from [`Search::into_arena`].
    pub fn search_in(&self, mut arena: Bump) -> Search {
        arena.reset();
        if arena.chunk_capacity() < self.arena_bytes() {
            arena = Bump::with_capacity(self.arena_bytes());
        }
        Search(InArena::new(arena, |arena| Dance::new(self, arena)))
    }

    /// The room that a search needs in its arena.
    pub fn arena_bytes(&self) -> usize {
        Links::bytes(self) + Path::bytes(self) + Chooser::bytes(self)
    }
}

impl Search {
    /// Searches until the next solution, the end, or a limit. The limit on steps is for this
    /// call alone. Pass `&mut ()` for no observer.
    pub fn advance(&mut self, limits: &Limits, observer: &mut impl Observer) -> Outcome {
        self.change(|dance| dance.advance_while(limits, observer, || false))
    }

    /// Restricts the search to solutions that hold `option`. If it clashes with an earlier
    /// assumption, there are none.
    pub fn assume(&mut self, option: OptionId) -> Result<(), Error> {
        self.change(|dance| dance.assume(option))
    }

    /// Restricts the search to solutions without `option`.
    pub fn forbid(&mut self, option: OptionId) -> Result<(), Error> {
        self.change(|dance| dance.forbid(option))
    }

    /// Sets the rule by which items are chosen from here on.
    pub fn set_branching(&mut self, rule: Branching) {
        self.change(|dance| dance.rule = rule);
    }

    /// The options on the current path, assumptions first. After [`Outcome::Solution`] they are
    /// that solution.
    pub fn solution(&self) -> impl Iterator<Item = OptionId> {
        self.dance().solution()
    }

    /// The branches tried so far.
    pub fn steps(&self) -> u64 {
        self.dance().path.steps
    }

    /// For each primary item that the current path leaves to be covered, how many options it has.
    pub fn remaining(&self) -> impl Iterator<Item = (ItemId, usize)> {
        let links = &self.dance().links;
        links.open_items().map(|item| (ItemId(item), links.length(item) as usize))
    }

    /// The options that are left to one of those items.
    pub(crate) fn options_of(&self, item: ItemId) -> impl Iterator<Item = OptionId> {
        let links = &self.dance().links;
        links.list(item.0).map(|node| links.option(node))
    }

    /// The share of the search tree that is done, from 0 to 1. It takes sibling branches to be
    /// equally large, so it never goes back but need not move evenly.
    pub fn progress(&self) -> f64 {
        let path = &self.dance().path;
        let levels = path.levels().iter().map(|level| (level.done, level.branches));
        match path.heading {
            Heading::Down => path::share(levels),
            Heading::Back => path::share(levels.chain([(1, 1)])),
            Heading::Finished => 1.0,
        }
    }

    /// Ends the search, and hands back its arena for [`Matrix::search_in`].
    pub fn into_arena(self) -> Bump {
        self.0.into_owner()
    }

    fn dance(&self) -> &Dance<'_> {
        self.0.borrow_dependent()
    }

    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Dance<'_>) -> T) -> T {
        self.0.with_dependent_mut(|_, dance| change(dance))
    }
}
