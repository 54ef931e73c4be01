//! The signals that a program on a Unix terminal acts on, caught and kept until it has time.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;

use nix::sys::signal::{SigSet, SigmaskHow, Signal};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

use super::News;

/// Each signal and what it means, the most pressing first.
const MEANINGS: [(Signal, News); 7] = [
    (Signal::SIGHUP, News::End),
    (Signal::SIGINT, News::End),
    (Signal::SIGQUIT, News::End),
    (Signal::SIGTERM, News::End),
    (Signal::SIGCONT, News::Continued),
    (Signal::SIGTSTP, News::Stop),
    (Signal::SIGWINCH, News::Resized),
];

/// Keeps these signals from the calling thread, and returns the mask that it had.
pub fn block() -> io::Result<SigSet> {
    let signals = SigSet::from_iter(MEANINGS.map(|(signal, _)| signal));
    Ok(signals.thread_swap_mask(SigmaskHow::SIG_BLOCK)?)
}

/// Catches signals for as long as it lives. It polls as readable when there are some to collect.
pub(super) struct Signals {
    delivery: SignalDelivery<UnixStream, SignalOnly>,
    /// The news that has been collected and not yet taken.
    waiting: Vec<News<'static>>,
    usual_mask: SigSet,
}

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let (read, write) = UnixStream::pair()?;
        let caught = MEANINGS.map(|(signal, _)| signal as i32);
        // SIGSTOP can put the job in the background between any two steps. A read or a write must
        // not then stop it again, deaf to the signal that was meant to end it.
        let stops = Signal::SIGTTIN | Signal::SIGTTOU;
        Ok(Self {
            delivery: SignalDelivery::with_pipe(read, write, SignalOnly, caught)?,
            waiting: Vec::new(),
            usual_mask: stops.thread_swap_mask(SigmaskHow::SIG_BLOCK)?,
        })
    }

    /// Notes the signals that have come.
    pub fn collect(&mut self) {
        for number in self.delivery.pending() {
            let meaning = MEANINGS.iter().find(|(signal, _)| *signal as i32 == number);
            self.waiting.extend(meaning.map(|&(_, news)| news));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn has(&self, news: News) -> bool {
        self.waiting.contains(&news)
    }

    pub fn forget(&mut self, news: News) {
        self.waiting.retain(|&other| other != news);
    }

    /// Takes the most pressing news.
    pub fn take(&mut self) -> Option<News<'static>> {
        let &(_, news) = MEANINGS.iter().find(|&&(_, news)| self.has(news))?;
        self.forget(news);
        Some(news)
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        // A mask that the thread has had cannot be refused.
        let _ = self.usual_mask.thread_set_mask();
    }
}

impl AsFd for Signals {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.delivery.get_read().as_fd()
    }
}
