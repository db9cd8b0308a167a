//! Following and stopping long work from another thread.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// Shared between long work, which reports to it, and whoever waits, who may cancel.
#[derive(Debug, Default)]
pub struct Progress {
    share_bits: AtomicU32,
    cancelled: AtomicBool,
}

impl Progress {
    /// Records that `done` of `total` parts are finished.
    pub fn report(&self, done: usize, total: usize) {
        self.share_bits.store((done as f32 / total.max(1) as f32).min(1.0).to_bits(), Relaxed);
    }

    /// How much is finished, from 0 to 1.
    pub fn share(&self) -> f32 {
        f32::from_bits(self.share_bits.load(Relaxed))
    }

    /// Asks the work to stop.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether the work should stop.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}
