//! Signals, and the one flag that tells all work to stop.
//!
//! Ctrl-C is handled from when the flag is first asked for. A command that must tidy up before it
//! ends asks for [`end_requests`] instead.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::SIGINT;

use crate::progress;
use crate::status::{Error, Result, Status, exit_code};

/// How long work has to notice Ctrl-C. A thread that is waiting for input never will.
const GRACE: Duration = Duration::from_millis(400);
const POLL: Duration = Duration::from_millis(100);

static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let (flag, was_pressed) = (Arc::default(), Arc::<AtomicBool>::default());
    let watched = Arc::clone(&was_pressed);
    let watchdog = thread::Builder::new().spawn(move || {
        while !watched.load(Ordering::Relaxed) {
            thread::sleep(POLL);
        }
        thread::sleep(GRACE);
        progress::clear();
        std::process::exit(exit_code(Status::Interrupted).into());
    });
    // Without a handler, Ctrl-C still ends the program.
    if watchdog.is_ok() {
        let _ = signal_hook::flag::register(SIGINT, Arc::clone(&flag));
        let _ = signal_hook::flag::register(SIGINT, was_pressed);
    }
    flag
});

/// The flag, for `Limits::with_cancel`.
pub(crate) fn flag() -> Arc<AtomicBool> {
    Arc::clone(&FLAG)
}

/// Tells all work to stop.
pub(crate) fn stop() {
    FLAG.store(true, Ordering::Relaxed);
}

pub(crate) fn is_stopping() -> bool {
    FLAG.load(Ordering::Relaxed)
}

/// Fails once work has been told to stop.
pub(crate) fn check() -> Result<()> {
    if is_stopping() { Err(Error::Interrupted) } else { Ok(()) }
}

/// Installs the handler now.
pub(crate) fn watch() {
    LazyLock::force(&FLAG);
}

/// A flag that Ctrl-C, SIGTERM and SIGQUIT set, in place of ending the program.
#[cfg(any(feature = "play", feature = "serve"))]
pub(crate) fn end_requests() -> Result<Arc<AtomicBool>> {
    let flag = Arc::default();
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&flag))
            .map_err(|error| Error::io("cannot handle signals", error))?;
    }
    Ok(flag)
}
