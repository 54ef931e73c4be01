//! A Unix terminal: its settings, its bytes and its signals, all behind one `poll`.

use std::io;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use ratatui::layout::Size;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_getfl, fcntl_setfl};
use rustix::io::Errno;
use rustix::process::{self, Signal};
use rustix::termios::{self, OptionalActions, Termios};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

use super::{News, Stop};

const ENDING_SIGNALS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
const OTHER_SIGNALS: [i32; 3] = [SIGCONT, SIGTSTP, SIGWINCH];
/// How long a job in the background waits before it stops. An ending signal that came with the one
/// that woke it may be caught on another thread, and so be noted a moment later.
const GRACE: Duration = Duration::from_millis(500);
/// How often it looks meanwhile.
const GLANCE: Duration = Duration::from_millis(10);

pub struct Tty {
    /// The settings to go back to, while the terminal is raw.
    usual: Option<Termios>,
    signals: SignalDelivery<UnixStream, SignalOnly>,
    /// Signals that have come and are not yet passed on.
    pending: Vec<i32>,
    gone: bool,
    input: [u8; 4096],
}

impl Tty {
    /// Catches signals, and then makes the terminal raw.
    pub fn open() -> io::Result<Self> {
        let (read, write) = UnixStream::pair()?;
        let caught = ENDING_SIGNALS.iter().chain(&OTHER_SIGNALS);
        let mut tty = Self {
            usual: None,
            signals: SignalDelivery::with_pipe(read, write, SignalOnly, caught)?,
            pending: Vec::new(),
            gone: false,
            input: [0; _],
        };
        tty.make_raw()?;
        Ok(tty)
    }

    /// Makes the terminal raw once this job is in the foreground, unless it is ended first.
    pub fn make_raw(&mut self) -> io::Result<()> {
        let mut woke = Instant::now();
        // Until then the settings are the shell's, and must be neither changed nor remembered.
        while termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group != process::getpgrp()) {
            self.take_signals();
            if self
                .pending
                .iter()
                .any(|signal| ENDING_SIGNALS.contains(signal))
            {
                return Ok(());
            }
            if woke.elapsed() < GRACE {
                std::thread::sleep(GLANCE);
            } else {
                self.stop(Stop::Process)?;
                woke = Instant::now();
            }
        }
        let mut settings = termios::tcgetattr(io::stdin())?;
        self.usual.get_or_insert_with(|| settings.clone());
        settings.make_raw();
        termios::tcsetattr(io::stdin(), OptionalActions::Now, &settings)?;

        // Any stop is over by now, so the signal that ended it is old news.
        self.take_signals();
        self.pending.retain(|&signal| signal != SIGCONT);
        Ok(())
    }

    pub fn restore(&mut self) {
        if let Some(usual) = self.usual.take() {
            // This fails only once the terminal has gone, and then nobody minds.
            let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &usual);
        }
    }

    pub fn is_raw(&self) -> bool {
        self.usual.is_some()
    }

    pub fn is_gone(&self) -> bool {
        self.gone
    }

    pub fn size(&self) -> Size {
        termios::tcgetwinsize(io::stdout())
            .map_or(Size::ZERO, |size| Size::new(size.ws_col, size.ws_row))
    }

    /// Whether a shell could bring a stopped game back. A job of its own has a group of its own.
    pub fn has_shell(&self) -> bool {
        process::getsid(None).is_ok_and(|session| session != process::getpgrp())
    }

    /// Stops, and returns once continued.
    pub fn stop(&self, stop: Stop) -> io::Result<()> {
        Ok(match stop {
            Stop::Job => process::kill_current_process_group(Signal::STOP),
            Stop::Process => process::kill_process(process::getpid(), Signal::STOP),
        }?)
    }

    /// Writes what the terminal will take without blocking, and says how much that was.
    pub fn write(&mut self, bytes: &[u8]) -> usize {
        if !self.is_raw() {
            return 0;
        }
        match write_at_once(bytes) {
            Ok(count) => count,
            Err(Errno::AGAIN | Errno::INTR) => 0,
            Err(_) => {
                self.gone = true;
                0
            }
        }
    }

    /// Sleeps until there is news, the timeout passes or, if `writing`, there is room to write.
    pub fn wait(&mut self, timeout: Option<Duration>, writing: bool) -> io::Result<News<'_>> {
        // Once the terminal is back as it was, what is typed is for the shell.
        if self.gone || !self.is_raw() {
            return Ok(News::End);
        }
        let (stdin, stdout) = (io::stdin(), io::stdout());
        let mut watched = [
            PollFd::new(&stdin, PollFlags::IN),
            PollFd::new(self.signals.get_read(), PollFlags::IN),
            PollFd::new(&stdout, PollFlags::OUT),
        ];
        let timeout = if self.pending.is_empty() {
            timeout
        } else {
            Some(Duration::ZERO)
        };
        let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
        let interrupted = match poll(&mut watched[..2 + usize::from(writing)], timeout.as_ref()) {
            Err(Errno::INTR) => true,
            other => other.map(|_| false)?,
        };

        let [readable, signalled, _] = watched.map(|watched| !watched.revents().is_empty());
        if interrupted || signalled {
            self.take_signals();
        }
        Ok(match self.pending.pop() {
            Some(SIGWINCH) => News::Resized,
            Some(SIGTSTP) => News::Stop,
            Some(SIGCONT) => News::Continued,
            Some(_) => News::End,
            None if readable => self.read(),
            None => News::Nothing,
        })
    }

    fn read(&mut self) -> News<'_> {
        match rustix::io::read(io::stdin(), &mut self.input) {
            Ok(count @ 1..) => News::Bytes(&self.input[..count]),
            Err(Errno::AGAIN | Errno::INTR) => News::Nothing,
            Ok(0) | Err(_) => {
                self.gone = true;
                News::End
            }
        }
    }

    fn take_signals(&mut self) {
        self.pending.extend(self.signals.pending());
        // The last is passed on first, and an ending outranks the rest.
        self.pending
            .sort_by_key(|signal| ENDING_SIGNALS.contains(signal));
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        self.restore();
    }
}

/// The shell shares this file's flags, so it is non-blocking only for the one call.
fn write_at_once(bytes: &[u8]) -> Result<usize, Errno> {
    let stdout = io::stdout();
    let flags = fcntl_getfl(&stdout)?;
    fcntl_setfl(&stdout, flags | OFlags::NONBLOCK)?;
    let written = rustix::io::write(&stdout, bytes);
    fcntl_setfl(&stdout, flags)?;
    written
}
