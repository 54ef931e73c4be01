//! Holds a panic's message back until there is a screen on which it can be read.

use std::any::Any;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;

/// A panic that has been caught but not yet reported.
pub struct Crash {
    report: String,
    payload: Box<dyn Any + Send>,
}

/// Runs `work`, keeping what any panic in it would have printed.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Crash> {
    let (sender, reports) = mpsc::channel();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let backtrace = Backtrace::capture();
        let _ = sender.send(match backtrace.status() {
            BacktraceStatus::Captured => format!("ironfan {info}\n{backtrace}\n"),
            _ => format!("ironfan {info}\n"),
        });
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(usual_hook);
    outcome.map_err(|payload| Crash {
        report: reports.try_iter().collect(),
        payload,
    })
}

impl Crash {
    /// Prints the message and goes on unwinding.
    pub fn resume(self) -> ! {
        let _ = io::stderr().write_all(self.report.as_bytes());
        panic::resume_unwind(self.payload)
    }
}
