//! A spinner on standard error, for work that takes a while, when that is a terminal.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar};

/// Quick work shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
static PUZZLES: AtomicU64 = AtomicU64::new(0);
static SOLUTIONS: AtomicU64 = AtomicU64::new(0);
static PERCENT: AtomicU64 = AtomicU64::new(0);
/// How far the search of an exact-cover problem has come.
static SEARCH: Mutex<Option<quadrille_learn::Progress>> = Mutex::new(None);

fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows the spinner for as long as it lives.
#[derive(Debug)]
pub(crate) struct Progress(Option<(mpsc::Sender<()>, JoinHandle<()>)>);

impl Progress {
    /// `doing` is a word such as "Solving".
    pub(crate) fn start(doing: &'static str) -> Self {
        if !io::stderr().is_terminal() {
            return Self(None);
        }
        let (sender, receiver) = mpsc::channel();
        let start = Instant::now();
        let ticker = thread::Builder::new().spawn(move || {
            let mut wait = DELAY;
            while receiver.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout) {
                let mut bar = bar();
                let bar = bar.get_or_insert_with(ProgressBar::new_spinner);
                bar.set_message(message(doing, start));
                bar.tick();
                wait = TICK;
            }
        });
        Self(ticker.ok().map(|ticker| (sender, ticker)))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((sender, ticker)) = self.0.take() {
            drop(sender);
            let _ = ticker.join();
            clear();
        }
    }
}

fn message(doing: &str, start: Instant) -> String {
    let counts = [(&PUZZLES, " done"), (&PERCENT, "% of the input"), (&SOLUTIONS, " solutions")];
    let counts = counts.map(|(count, what)| (count.load(Relaxed), what));
    let shown = counts.iter().filter(|(count, _)| *count > 0);
    let mut counts: String =
        shown.map(|(count, what)| format!("{}{what}, ", HumanCount(*count))).collect();
    if let Some(search) = &*SEARCH.lock().unwrap_or_else(PoisonError::into_inner) {
        counts += &describe(search);
    }
    format!("{doing}: {counts}{} s (Ctrl-C stops)", start.elapsed().as_secs())
}

fn describe(search: &quadrille_learn::Progress) -> String {
    let mut text = match (search.best, search.bound) {
        (Some(best), Some(bound)) => format!("best so far {best}, bound {bound}, "),
        (None, Some(bound)) => format!("no solution yet, bound {bound}, "),
        _ if search.solutions == 0 => String::new(),
        _ => format!("{} solutions, ", search.solutions),
    };
    if let Some(percent) = search.share.map(|share| 100.0 * share).filter(|&it| it > 0.0) {
        let figure =
            if percent < 0.01 { format!("{percent:.1e}") } else { format!("{percent:.2}") };
        text += &format!("{figure}% of the tree, ");
    }
    text
}

pub(crate) fn add_puzzles(count: u64) {
    PUZZLES.fetch_add(count, Relaxed);
}

pub(crate) fn add_solutions(count: u64) {
    SOLUTIONS.fetch_add(count, Relaxed);
}

/// Records how much of the input has been read. Once all is read, the figure is no longer shown.
pub(crate) fn set_percent(percent: u64) {
    PERCENT.store(if percent < 100 { percent } else { 0 }, Relaxed);
}

pub(crate) fn set_search(search: quadrille_learn::Progress) {
    *SEARCH.lock().unwrap_or_else(PoisonError::into_inner) = Some(search);
}

/// Takes the spinner off the screen while `write` writes there.
pub(crate) fn suspend<T>(write: impl FnOnce() -> T) -> T {
    match &*bar() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

pub(crate) fn clear() {
    // The lock may be held by a write that is blocked, and Ctrl-C must not wait for that.
    if let Some(bar) = BAR.try_lock().ok().and_then(|mut bar| bar.take()) {
        bar.finish_and_clear();
    }
}
