//! Work that is too heavy for the async thread.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::routes::Effort;
use axum::http::StatusCode;
use quadrille_sudoku::{Limits, Shape};
use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::{Semaphore, watch};

use super::refusal::Refusal;

/// How to serve.
#[derive(Clone, Copy, Debug)]
pub struct ServerSettings {
    /// How long one request may search.
    pub timeout: Duration,
    /// How many steps one search may take.
    pub max_steps: u64,
    /// How many searches run at once on grids up to 9×9, and how many more on larger ones.
    pub searches: usize,
}

/// How long a request waits for its turn before it is told to come back.
const QUEUE: Duration = Duration::from_secs(5);

/// How many requests are read at once. Reading a large variant can take a second or two, and cannot
/// be cancelled, so there must be threads to spare for small ones.
const READERS: usize = 8;

/// How often a long search is logged.
const PROGRESS: Duration = Duration::from_secs(1);

/// How long an idle thread is kept.
const KEEP_ALIVE: Duration = Duration::from_secs(24 * 60 * 60);

/// Each lane has threads of its own, so slow work never holds up quick work.
#[derive(Clone, Copy, Debug)]
pub(super) enum Lane {
    /// Reading a puzzle or making a move: no search.
    Quick,
    /// A search on a grid up to 9×9.
    Small,
    /// A search on a larger one.
    Large,
}

impl From<Shape> for Lane {
    fn from(shape: Shape) -> Self {
        if shape.size() <= 9 { Self::Small } else { Self::Large }
    }
}

impl From<Effort> for Lane {
    fn from(effort: Effort) -> Self {
        match effort {
            Effort::Quick => Self::Quick,
            Effort::Grid(shape) => shape.into(),
            Effort::Problem => Self::Large,
        }
    }
}

/// A lane's threads. An allocator keeps memory for each thread that has needed it, so it matters
/// that the large searches always run on the same few.
#[derive(Debug)]
struct Pool {
    runtime: Handle,
    places: Arc<Semaphore>,
}

#[derive(Debug)]
pub(super) struct Workers {
    lanes: Vec<Pool>,
    settings: ServerSettings,
    closed: watch::Sender<bool>,
}

/// Cancels a search when its request is dropped, as it is when the client goes away.
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Workers {
    /// Also returns the runtimes that own the threads, which must be dropped outside async code.
    pub(super) fn new(settings: &ServerSettings) -> io::Result<(Self, Vec<Runtime>)> {
        let (mut lanes, mut runtimes) = (Vec::new(), Vec::new());
        // In the order of `Lane`.
        for threads in [READERS, settings.searches, settings.searches] {
            let mut builder = Builder::new_current_thread();
            let runtime =
                builder.max_blocking_threads(threads).thread_keep_alive(KEEP_ALIVE).build()?;
            lanes.push(Pool {
                runtime: runtime.handle().clone(),
                places: Arc::new(Semaphore::new(threads)),
            });
            runtimes.push(runtime);
        }
        let closed = watch::Sender::new(false);
        Ok((Self { lanes, settings: *settings, closed }, runtimes))
    }

    /// Stops all work, present and future.
    pub(super) fn close(&self) {
        self.closed.send_replace(true);
    }

    /// Waits for [`Self::close`].
    pub(super) async fn closed(&self) {
        let _ = self.closed.subscribe().wait_for(|&closed| closed).await;
    }

    /// Runs a job on another thread, within the limits that it is handed.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        lane: impl Into<Lane>,
        job: impl FnOnce(&Limits) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        tokio::select! {
            result = self.queue(lane.into(), job) => result,
            () = self.closed() => Err(Refusal::unavailable("the server is shutting down")),
        }
    }

    async fn queue<T: Send + 'static>(
        &self,
        lane: Lane,
        job: impl FnOnce(&Limits) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let pool = &self.lanes[lane as usize];
        let turn = Arc::clone(&pool.places).acquire_owned();
        let Ok(Ok(permit)) = tokio::time::timeout(QUEUE, turn).await else {
            return Err(Refusal::unavailable("the server is busy; try again shortly"));
        };
        let (start, cancel) = (Instant::now(), CancelOnDrop(Arc::default()));
        let mut limits = Limits::new()
            .with_max_steps(self.settings.max_steps)
            .with_cancel(Arc::clone(&cancel.0));
        if let Some(deadline) = start.checked_add(self.settings.timeout) {
            limits = limits.with_deadline(deadline);
        }
        // The thread holds the permit, so the lane is free only once the search has really ended.
        let mut task = pool.runtime.spawn_blocking(move || {
            let _permit = permit;
            job(&limits)
        });
        loop {
            match tokio::time::timeout(PROGRESS, &mut task).await {
                Ok(Ok(result)) => return result,
                Ok(Err(_)) => {
                    return Err(Refusal::new(
                        StatusCode::INTERNAL_SERVER_ERROR,
                        "the search failed",
                    ));
                }
                Err(_) => {
                    let (seconds, limit) = (start.elapsed().as_secs(), self.settings.timeout);
                    tracing::info!(seconds, ?limit, "still searching");
                }
            }
        }
    }
}
