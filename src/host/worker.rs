//! Threads that work beside the one that has the terminal.

use std::io;
use std::thread::{Builder, JoinHandle};

/// Starts a thread that leaves the terminal's signals to the thread that acts on them.
///
/// A signal sent to a stopped process goes to whichever thread wakes first. Were that a worker, the
/// game could miss that it had been killed, and stop again for good.
pub fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<JoinHandle<T>> {
    // A thread starts with the mask of the one that made it.
    #[cfg(unix)]
    let usual = super::terminal::signals::block()?;
    let thread = Builder::new().name(name.into()).spawn(work);
    #[cfg(unix)]
    usual.thread_set_mask()?;
    thread
}
