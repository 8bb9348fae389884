//! Ctrl-C, and the one flag that tells all work to stop.
//!
//! The handler is installed when the flag is first asked for. A command that never asks for it,
//! nor opens an `Output`, is free to handle the signal itself.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use crate::progress;
use crate::status::{Error, Result, Status};

/// How long work has to notice the flag. A thread that is waiting for input never will.
const GRACE: Duration = Duration::from_millis(400);

static UNFINISHED: Mutex<Option<PathBuf>> = Mutex::new(None);

static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    // Without a handler, Ctrl-C still ends the program.
    let _ = ctrlc::set_handler(|| {
        stop();
        std::thread::sleep(GRACE);
        progress::clear();
        if let Ok(Some(path)) = UNFINISHED.lock().as_deref() {
            let _ = std::fs::remove_file(path);
        }
        std::process::exit(Status::Interrupted.code().into());
    });
    Arc::default()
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

/// Names a temporary file that must not outlive an interruption.
pub(crate) fn remove_on_exit(path: PathBuf) {
    if let Ok(mut unfinished) = UNFINISHED.lock() {
        *unfinished = Some(path);
    }
}
