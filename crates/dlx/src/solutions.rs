//! The everyday ways to run a search: for all its solutions, or to see if there is just one.

use std::iter::FusedIterator;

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

    /// The verdict on these solutions, of which it takes two at most.
    pub fn of(solutions: impl IntoIterator<Item = S>) -> Self {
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
pub struct Solutions(Search);

impl Iterator for Solutions {
    type Item = Vec<OptionId>;

    fn next(&mut self) -> Option<Self::Item> {
        (self.0.advance(&Limits::new(), &mut ()) == Outcome::Solution).then(|| {
            let mut options: Vec<_> = self.0.solution().collect();
            options.sort_unstable();
            options
        })
    }
}

impl FusedIterator for Solutions {}

impl IntoIterator for Search {
    type Item = Vec<OptionId>;
    type IntoIter = Solutions;

    fn into_iter(self) -> Solutions {
        Solutions(self)
    }
}

impl Matrix {
    /// All solutions, lazily.
    pub fn solutions(&self) -> Solutions {
        self.search().into_iter()
    }

    /// Whether there is no solution, one, or more. The search stops at the second.
    pub fn uniqueness(&self) -> Uniqueness<Vec<OptionId>> {
        Uniqueness::of(self.solutions())
    }
}

/// Solves one matrix after another in the same arena.
#[derive(Debug, Default)]
pub struct Solver {
    last: Option<Search>,
    found: [Vec<OptionId>; 2],
}

impl Solver {
    /// A solver that has no arena yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a search in the arena of the last one.
    pub fn search(&mut self, matrix: &Matrix) -> &mut Search {
        search_after(&mut self.last, matrix)
    }

    /// As [`Matrix::uniqueness`], within limits. Options are in the order they were chosen.
    pub fn uniqueness(
        &mut self,
        matrix: &Matrix,
        limits: &Limits,
    ) -> Result<Uniqueness<&[OptionId]>, Stop> {
        let search = search_after(&mut self.last, matrix);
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

/// Puts a new search in the place of the `last` one, and in its arena.
pub(crate) fn search_after<'a>(last: &'a mut Option<Search>, matrix: &Matrix) -> &'a mut Search {
    let arena = last.take().map(Search::into_arena).unwrap_or_default();
    last.insert(matrix.search_in(arena))
}
