//! Going through all solutions: what the caller can ask for, and what the library chooses.

mod bits;
mod frame;
mod job;
mod memo;
mod number;
mod split;

use std::fmt;
use std::ops::ControlFlow;

pub use number::Count;
pub use split::Shard;

use self::frame::Table;
use self::job::Job;
use crate::{Error, Limits, Matrix, OptionId, Stop};

/// The bit-set engine is chosen if its sets take at most this, and can be asked for up to that.
const BITS_PREFERRED: usize = 32 << 20;
const BITS_ALLOWED: usize = 512 << 20;

/// Parts differ greatly in size, so each thread needs many if they are to finish together.
const PARTS_PER_THREAD: usize = 64;

/// How a [`Census`] searches. The solutions are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Dancing links, in memory proportional to the matrix.
    Links,
    /// Bit sets, with a memo of subproblems. It is several times faster, but its memory grows
    /// with the square of the number of options.
    Bits,
}

/// A plan to count or list every solution of a matrix, or of one shard of it.
///
/// ```
/// use quadrille_dlx::{Limits, Problem, Shard};
///
/// // Pair off eight people.
/// let mut builder = Problem::builder();
/// builder.primary(0..8)?;
/// for (a, b) in (0..8).flat_map(|a| (0..a).map(move |b| (a, b))) {
///     builder.option((), [a, b])?;
/// }
/// let problem = builder.build();
///
/// let mut total = problem.matrix().census().with_shard(Shard::new(1, 2)?).count(&Limits::new())?;
/// total += &problem.matrix().census().with_shard(Shard::new(2, 2)?).count(&Limits::new())?;
/// assert_eq!(total, 7 * 5 * 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Census<'a> {
    matrix: &'a Matrix,
    method: Method,
    memory: usize,
    shard: Shard,
    threads: usize,
    on_progress: Option<Box<dyn FnMut(f64) + Send + 'a>>,
    steps: u64,
}

impl Matrix {
    /// The number of solutions, on one thread.
    pub fn count(&self) -> Count {
        self.census().count(&Limits::new()).expect("there are no limits")
    }

    /// A plan to count or list all solutions, with the method that suits this matrix.
    pub fn census(&self) -> Census<'_> {
        Census {
            matrix: self,
            method: if Table::bytes(self) <= BITS_PREFERRED { Method::Bits } else { Method::Links },
            memory: Census::DEFAULT_MEMORY,
            shard: Shard::WHOLE,
            threads: 1,
            on_progress: None,
            steps: 0,
        }
    }
}

impl<'a> Census<'a> {
    /// The bytes that the memo may take unless [`Census::with_memory`] says otherwise: 256 MiB.
    pub const DEFAULT_MEMORY: usize = 256 << 20;

    /// Overrides the choice of method. Bit sets are refused if they would take over 512 MiB.
    pub fn with_method(self, method: Method) -> Result<Self, Error> {
        if method == Method::Bits && Table::bytes(self.matrix) > BITS_ALLOWED {
            return Err(Error::Unsupported("a matrix this large"));
        }
        Ok(Self { method, ..self })
    }

    /// Sets the bytes that the memo may take, on all threads together. 0 means no memo. It grows
    /// only as needed, and is dropped if it saves fewer steps than are taken.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Restricts the census to one shard.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Counts on all threads of the current rayon pool. A limit on steps is then for each thread.
    #[cfg(feature = "parallel")]
    #[must_use]
    pub fn parallel(self) -> Self {
        Self { threads: rayon::current_num_threads(), ..self }
    }

    /// Calls `report` from time to time with the share of the search tree that is done, as
    /// [`Search::progress`](crate::Search::progress) reckons it.
    #[must_use]
    pub fn on_progress(self, report: impl FnMut(f64) + Send + 'a) -> Self {
        Self { on_progress: Some(Box::new(report)), ..self }
    }

    /// The method in use.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The steps that the last count or listing took.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Counts the solutions.
    pub fn count(&mut self, limits: &Limits) -> Result<Count, Stop> {
        let mut parts = self.shard.parts(self.matrix, limits)?;
        let (threads, memory) = (self.threads, self.memory / self.threads);
        if threads > 1 {
            parts = split::split(self.matrix, parts, threads * PARTS_PER_THREAD, limits)?;
        }
        let job = Job::new(self, parts, limits);
        let results = job.work_on(threads, memory);
        drop(job);
        self.steps = results.iter().map(|(_, steps)| steps).sum();
        results.into_iter().map(|(count, _)| count).sum()
    }

    /// Shows each solution to `visit`, on one thread, until that says to stop.
    pub fn for_each(
        &mut self,
        limits: &Limits,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let parts = self.shard.parts(self.matrix, limits)?;
        let (result, steps) = Job::new(self, parts, limits).work(0, Some(&mut visit));
        self.steps = steps;
        result.map(drop)
    }
}

impl fmt::Debug for Census<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Census");
        fields.field("method", &self.method).field("shard", &self.shard).finish_non_exhaustive()
    }
}
