//! Ctrl-C. Once it has come, all work stops, and no further row is given.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Without this, Ctrl-C ends the process at once.
pub fn catch_interruption() {
    crate::platform::on_interruption(|| IS_INTERRUPTED.store(true, Ordering::Relaxed));
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}
