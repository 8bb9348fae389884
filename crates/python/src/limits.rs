//! Searching without the GIL, within the caller's limits, and until Ctrl-C.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;
use quadrille_dlx::{Limits, Stop};

pyo3::create_exception!(
    quadrille,
    LimitReached,
    PyException,
    "A search ran out of time or steps, so its answer is not known.\n\n\
     From `cheapest` or `dearest`, `best` has the best pairs of a cost and a solution so far, and \
     no solution is better than `bound`. From `Problem.count`, `count` has the number so far."
);

/// How long work may go on before Python is asked about signals.
pub(crate) const POLL: Duration = Duration::from_millis(50);
/// Work that takes no longer than this is not worth a thread.
const BRIEF: Duration = Duration::from_millis(2);

/// The caller's `timeout` in seconds and `max_steps`.
pub(crate) type Given = (Option<f64>, Option<u64>);

pub(crate) fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// The caller's limits, for work that starts now.
pub(crate) struct Budget {
    pub deadline: Option<Instant>,
    pub steps: u64,
}

impl Budget {
    pub(crate) fn start((timeout, steps): Given) -> PyResult<Self> {
        if timeout.is_some_and(|seconds| seconds.is_nan() || seconds < 0.0) {
            return Err(invalid("a timeout is a number of seconds, from 0 up"));
        }
        let timeout = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Ok(Self {
            deadline: timeout.and_then(|it| Instant::now().checked_add(it)),
            steps: steps.unwrap_or(u64::MAX),
        })
    }

    /// The limits for one slice of time.
    pub(crate) fn slice(&self, length: Duration) -> Limits {
        let end = Instant::now() + length;
        Limits::new()
            .with_max_steps(self.steps)
            .with_deadline(self.deadline.map_or(end, |it| it.min(end)))
    }

    /// Passes over the end of a slice, and raises any other stop.
    pub(crate) fn go_on(&self, stop: Stop) -> PyResult<()> {
        let is_slice = stop == Stop::Deadline && self.deadline.is_none_or(|it| Instant::now() < it);
        if is_slice { Ok(()) } else { Err(LimitReached::new_err(stop.to_string())) }
    }
}

/// Runs work that cannot be paused. If it is not over at once, it starts again on a thread of its
/// own, while this one looks out for signals.
pub(crate) fn run<T: Send>(
    py: Python<'_>,
    given: Given,
    mut work: impl FnMut(&Limits) -> Result<T, Stop> + Send,
) -> PyResult<T> {
    let budget = Budget::start(given)?;
    match py.detach(|| work(&budget.slice(BRIEF))) {
        Ok(result) => return Ok(result),
        Err(stop) => budget.go_on(stop)?,
    }
    let cancel = Arc::new(AtomicBool::new(false));
    let limits = Limits::new().with_max_steps(budget.steps).with_cancel(Arc::clone(&cancel));
    let limits = budget.deadline.into_iter().fold(limits, Limits::with_deadline);
    py.detach(|| {
        std::thread::scope(|scope| {
            let (done, waiting) = mpsc::channel::<()>();
            let worker = scope.spawn(move || (work(&limits), drop(done)).0);
            while waiting.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals())
                    .inspect_err(|_| cancel.store(true, Ordering::Relaxed))?;
            }
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            result.map_err(|stop| LimitReached::new_err(stop.to_string()))
        })
    })
}
