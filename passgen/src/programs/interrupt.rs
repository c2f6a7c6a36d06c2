//! Lets an interrupt stop the programs that passgen has started, and then passgen.
//!
//! While a program runs, the signal is only noted. Each run then fails, so that its callers return
//! and remove their temporary files. At any other time the signal ends passgen at once.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

/// Which of the signals has arrived, counted from 1.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static RUNS: Mutex<usize> = Mutex::new(0);

/// Holds interrupts back for as long as it lives.
pub(super) struct Running;

impl Running {
    pub fn new() -> Self {
        count(|runs| runs + 1);
        Self
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        count(|runs| runs - 1);
    }
}

fn count(change: fn(usize) -> usize) {
    let mut runs = RUNS.lock().unwrap_or_else(PoisonError::into_inner);
    *runs = change(*runs);
    IS_IDLE.store(*runs == 0, SeqCst);
}

pub(super) fn has_arrived() -> bool {
    SIGNAL.load(SeqCst) != 0
}

/// Does `job`. After an interrupt, the process then ends as that signal would have ended it.
#[cfg(feature = "cli")]
pub fn after<T>(job: impl FnOnce() -> T) -> T {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::{flag, low_level};

    let signals = [SIGINT, SIGTERM];
    for (signal, number) in signals.into_iter().zip(1..) {
        // With no handler, the signal still ends passgen.
        let _ = flag::register_conditional_default(signal, IS_IDLE.clone())
            .and_then(|_| flag::register_usize(signal, SIGNAL.clone(), number));
    }
    let result = job();
    if let Some(position) = SIGNAL.load(SeqCst).checked_sub(1) {
        let _ = low_level::emulate_default_handler(signals[position]);
    }
    result
}
