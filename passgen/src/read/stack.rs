//! Gives the readers that recurse more stack than a thread usually has.

use std::{panic, thread};

/// It holds the deepest input that the limits admit, even in a debug build. Only the pages in use
/// cost memory.
const STACK_BYTES: usize = 128 << 20;

/// Calls `run` on a thread with a large stack. `None` if the system cannot start the thread.
pub fn on_large_stack<T: Send>(run: impl FnOnce() -> T + Send) -> Option<T> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        let thread = thread.spawn_scoped(scope, run).ok()?;
        Some(thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}
