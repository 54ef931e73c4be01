//! A Unix terminal: its settings, its bytes and its signals, all behind one wait.

use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::time::Duration;

use mio::unix::SourceFd;
use mio::{Events, Interest, Poll, Token};
use ratatui::layout::Size;
use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::process::{self, Signal};
use rustix::termios::{self, OptionalActions, Termios};

use super::signals::Signals;
use super::{News, Stop};

const INPUT: Token = Token(0);
const SIGNALS: Token = Token(1);
const OUTPUT: Token = Token(2);

pub struct Tty {
    /// The settings to go back to, while the terminal is raw.
    usual: Option<Termios>,
    signals: Signals,
    /// Neither of these blocks while the terminal is raw.
    input: OwnedFd,
    output: OwnedFd,
    poll: Poll,
    events: Events,
    /// Whether input may be waiting. The poll tells of it only as it comes.
    unread: bool,
    gone: bool,
    buffer: [u8; 4096],
}

impl Tty {
    /// Catches signals, and then makes the terminal raw.
    pub fn open() -> io::Result<Self> {
        let mut tty = Self {
            usual: None,
            signals: Signals::catch()?,
            input: reopen(io::stdin(), OFlags::RDONLY)?,
            output: reopen(io::stdout(), OFlags::WRONLY)?,
            poll: Poll::new()?,
            events: Events::with_capacity(3),
            unread: false,
            gone: false,
            buffer: [0; _],
        };
        tty.watch(&tty.signals, SIGNALS, Interest::READABLE)?;
        // macOS cannot poll /dev/tty.
        tty.watch(&tty.input, INPUT, Interest::READABLE)
            .map_err(|cause| {
                io::Error::other(format!(
                    "its input cannot be polled ({cause}): do not redirect it from /dev/tty"
                ))
            })?;
        tty.make_raw()?;
        Ok(tty)
    }

    /// Makes the terminal raw once this job is in the foreground, unless it is ended first.
    pub fn make_raw(&mut self) -> io::Result<()> {
        // Until then the settings are the shell's, and must be neither changed nor remembered.
        while self.is_in_background() {
            // Only this thread takes signals, so all that came during a stop are caught by now.
            self.signals.collect();
            if self.signals.has(News::End) {
                return Ok(());
            }
            self.stop(Stop::Process)?;
        }
        let mut settings = termios::tcgetattr(io::stdin())?;
        self.usual.get_or_insert_with(|| settings.clone());
        settings.make_raw();
        termios::tcsetattr(io::stdin(), OptionalActions::Now, &settings)?;
        self.set_nonblocking(true)?;
        self.unread = true;

        // Any stop is over by now, so the signal that ended it is old news.
        self.signals.collect();
        self.signals.forget(News::Continued);
        Ok(())
    }

    pub fn restore(&mut self) {
        if let Some(usual) = self.usual.take() {
            // These fail only once the terminal has gone, and then nobody minds.
            let _ = self.set_nonblocking(false);
            if !self.is_in_background() {
                let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &usual);
            }
        }
    }

    /// Whether another job has the terminal. Its input and its settings are then that job's.
    pub fn is_in_background(&self) -> bool {
        termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group != process::getpgrp())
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
        match rustix::io::write(&self.output, bytes) {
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
        let has_news = self.unread || !self.signals.is_empty();
        let timeout = if has_news {
            Some(Duration::ZERO)
        } else {
            timeout
        };
        if writing {
            self.watch(&self.output, OUTPUT, Interest::WRITABLE)?;
        }
        let polled = self.poll.poll(&mut self.events, timeout);
        if writing {
            let output = self.output.as_raw_fd();
            self.poll.registry().deregister(&mut SourceFd(&output))?;
        }
        let interrupted = match polled {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => true,
            other => other.map(|()| false)?,
        };

        let woke = |token| self.events.iter().any(|event| event.token() == token);
        self.unread |= woke(INPUT);
        if interrupted || woke(SIGNALS) {
            self.signals.collect();
        }
        Ok(match self.signals.take() {
            Some(news) => news,
            None if self.unread => self.read(),
            None => News::Nothing,
        })
    }

    fn watch(&self, stream: impl AsFd, token: Token, interest: Interest) -> io::Result<()> {
        let stream = stream.as_fd().as_raw_fd();
        (self.poll.registry()).register(&mut SourceFd(&stream), token, interest)
    }

    fn set_nonblocking(&self, on: bool) -> Result<(), Errno> {
        ioctl_fionbio(&self.input, on).and(ioctl_fionbio(&self.output, on))
    }

    fn read(&mut self) -> News<'_> {
        let read = rustix::io::read(&self.input, &mut self.buffer);
        self.unread = matches!(read, Ok(1..) | Err(Errno::INTR));
        match read {
            Ok(count @ 1..) => News::Bytes(&self.buffer[..count]),
            Err(Errno::AGAIN | Errno::INTR) => News::Nothing,
            Err(Errno::IO) if self.is_in_background() => News::Nothing,
            Ok(0) | Err(_) => {
                self.gone = true;
                News::End
            }
        }
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        self.restore();
    }
}

/// Opens a stream's terminal afresh, since the shell shares the stream's flags. After `su` that is
/// not allowed, and the flags are shared until the terminal is restored.
fn reopen(stream: impl AsFd, access: OFlags) -> io::Result<OwnedFd> {
    let flags = access | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
    termios::ttyname(&stream, [])
        .and_then(|name| rustix::fs::open(name, flags, Mode::empty()))
        .or_else(|_| stream.as_fd().try_clone_to_owned())
}
