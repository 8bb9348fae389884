//! The everyday ways to run a search: for all its solutions, or to see if there is just one.

use std::iter::FusedIterator;

use bumpalo::Bump;

use crate::{Limits, Matrix, OptionId, Outcome, Search, Stop};

/// What is known after looking for two solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uniqueness<S> {
    /// There is no solution.
    None,
    /// There is exactly one.
    Unique(S),
    /// There are these two, and perhaps more.
    Multiple(S, S),
}

impl<S> Uniqueness<S> {
    /// The same verdict, with each solution converted.
    pub fn map<T>(self, mut convert: impl FnMut(S) -> T) -> Uniqueness<T> {
        match self {
            Self::None => Uniqueness::None,
            Self::Unique(only) => Uniqueness::Unique(convert(only)),
            Self::Multiple(first, second) => Uniqueness::Multiple(convert(first), convert(second)),
        }
    }

    fn of(solutions: impl IntoIterator<Item = S>) -> Self {
        let mut solutions = solutions.into_iter().fuse();
        match (solutions.next(), solutions.next()) {
            (None, _) => Self::None,
            (Some(only), None) => Self::Unique(only),
            (Some(first), Some(second)) => Self::Multiple(first, second),
        }
    }
}

/// The solutions of a search, found one at a time as they are asked for. Each lists its options
/// in the order they were added to the matrix.
///
/// There are no limits here, since `None` would confuse "finished" with "gave up". For those,
/// use [`Search::advance`].
#[derive(Debug)]
pub struct Solutions<'a>(Search<'a>);

impl Iterator for Solutions<'_> {
    type Item = Vec<OptionId>;

    fn next(&mut self) -> Option<Self::Item> {
        (self.0.advance(&Limits::new(), &mut ()) == Outcome::Solution).then(|| {
            let mut options: Vec<_> = self.0.solution().collect();
            options.sort_unstable();
            options
        })
    }
}

impl FusedIterator for Solutions<'_> {}

impl<'a> IntoIterator for Search<'a> {
    type Item = Vec<OptionId>;
    type IntoIter = Solutions<'a>;

    fn into_iter(self) -> Solutions<'a> {
        Solutions(self)
    }
}

impl Matrix {
    /// All solutions, lazily.
    pub fn solutions(&self) -> Solutions<'static> {
        self.search().into_iter()
    }

    /// Whether there is no solution, one, or more. The search stops at the second.
    pub fn uniqueness(&self) -> Uniqueness<Vec<OptionId>> {
        Uniqueness::of(self.solutions())
    }
}

/// Solves one matrix after another in the same arena. Once it has met the largest, it allocates
/// nothing more, unless there are colours or multiplicities.
#[derive(Debug, Default)]
pub struct Solver {
    arena: Bump,
    found: [Vec<OptionId>; 2],
}

impl Solver {
    /// A solver with an empty arena.
    pub fn new() -> Self {
        Self::default()
    }

    /// The bytes that the arena holds.
    pub fn arena_bytes(&self) -> usize {
        self.arena.allocated_bytes()
    }

    /// Starts a search in the arena.
    pub fn search(&mut self, matrix: &Matrix) -> Search<'_> {
        matrix.search_in(clear(&mut self.arena, matrix))
    }

    /// As [`Matrix::uniqueness`], within limits. Options are in the order they were chosen.
    pub fn uniqueness(
        &mut self,
        matrix: &Matrix,
        limits: &Limits,
    ) -> Result<Uniqueness<&[OptionId]>, Stop> {
        let mut search = matrix.search_in(clear(&mut self.arena, matrix));
        let mut count = 0;
        for solution in &mut self.found {
            match search.advance(&limits.after(search.steps()), &mut ()) {
                Outcome::Solution => count += 1,
                Outcome::Exhausted => break,
                Outcome::Paused(stop) => return Err(stop),
            }
            solution.clear();
            solution.extend(search.solution());
        }
        Ok(Uniqueness::of(self.found[..count].iter().map(Vec::as_slice)))
    }
}

/// Empties the arena, and makes sure that the matrix fits in one piece of it.
fn clear<'a>(arena: &'a mut Bump, matrix: &Matrix) -> &'a Bump {
    arena.reset();
    if arena.chunk_capacity() < matrix.arena_bytes() {
        *arena = Bump::with_capacity(matrix.arena_bytes());
    }
    arena
}
