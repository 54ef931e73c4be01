//! Runs a program on this process's terminal, and puts the terminal back however it ends.

mod crash;
#[cfg(unix)]
pub(super) mod signals;
mod survey;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "console.rs")]
mod tty;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use super::environment::Environment;
use crate::app::{Notice, Program, Request};
use crate::wire::{Connection, Route, modes};
pub use survey::Survey;
use tty::Tty;

/// How long a job in the background tries to put the screen back.
const LONGEST_SLIP: Duration = Duration::from_secs(1);

/// Why the terminal cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Input or output is a file or a pipe.
    #[error("this needs a terminal, and standard {0} is not one (over SSH, use `ssh -t`)")]
    Redirected(&'static str),
    /// The terminal cannot move its cursor.
    #[error("this needs a terminal that can move its cursor, and TERM is \"dumb\"")]
    Dumb,
    /// A signal came, or the terminal went away, while it was being asked questions.
    #[error("interrupted")]
    Interrupted,
    /// The system refused.
    #[error("cannot use the terminal")]
    Io(#[from] io::Error),
}

/// Says why [`run`] would refuse to start, if it would.
pub fn check() -> Result<(), Error> {
    if !io::stdout().is_terminal() {
        Err(Error::Redirected("output"))
    } else if !io::stdin().is_terminal() {
        Err(Error::Redirected("input"))
    } else if std::env::var_os("TERM").is_some_and(|term| term == "dumb") {
        Err(Error::Dumb)
    } else {
        Ok(())
    }
}

/// Runs the program until it asks to quit, a signal ends it, or the terminal goes away.
///
/// In each case the program gets [`Notice::Closing`], and its last requests are taken. Requests that
/// are not about the terminal are dropped: to carry them out, wrap the program in another that
/// takes them first. A panic goes on unwinding once the terminal is back and its message shown.
pub fn run(program: &mut dyn Program) -> Result<(), Error> {
    check()?;
    let route = Environment::detect().route;
    let tty = Tty::open()?;
    let connection = Connection::open(route, tty.size(), program, Duration::ZERO);
    let mut terminal = Terminal {
        tty,
        connection,
        route,
        start: Instant::now(),
        ending: false,
    };

    let outcome = crash::catch(|| {
        let outcome = terminal.play(program);
        program.notice(Notice::Closing, terminal.now());
        while program.request().is_some() {}
        outcome
    });
    terminal.leave();
    drop(terminal);
    Ok(outcome.unwrap_or_else(|crash| crash.resume())?)
}

/// What a wait on the terminal brought.
#[derive(Clone, Copy, PartialEq)]
#[expect(dead_code, reason = "each platform has only some of these")]
enum News<'a> {
    /// From a Unix terminal.
    Bytes(&'a [u8]),
    /// From a Windows console.
    Event(&'a crossterm::event::Event),
    Resized,
    /// Told to stop, as by `kill -TSTP`.
    Stop,
    /// Running again after a stop that could not be caught.
    Continued,
    /// Told to end, or the terminal has gone.
    End,
    Nothing,
}

/// Who is stopped along with this process.
#[derive(Clone, Copy)]
enum Stop {
    /// The whole job, as Ctrl-Z does, so that a script around the game hands back the shell too.
    Job,
    Process,
}

struct Terminal {
    tty: Tty,
    connection: Connection,
    route: Route,
    start: Instant,
    /// Told to end. That may happen while the terminal is being handed back for a stop.
    ending: bool,
}

impl Terminal {
    fn now(&self) -> Duration {
        self.start.elapsed()
    }

    fn play(&mut self, program: &mut dyn Program) -> io::Result<()> {
        while !self.ending {
            self.connection.advance(program, self.now());
            while let Some(request) = program.request() {
                match request {
                    Request::Quit => return Ok(()),
                    Request::Suspend => self.suspend(Stop::Job, program)?,
                    _ => {}
                }
            }
            self.flush();
            self.connection.draw(program, self.now());
            self.flush();

            let now = self.now();
            let timeout = self
                .connection
                .wake_at(program, now)
                .map(|at| at.saturating_sub(now));
            let news = self
                .tty
                .wait(timeout, !self.connection.output().is_empty())?;
            let now = self.start.elapsed();
            match news {
                News::Bytes(bytes) => self.connection.receive(bytes, program, now),
                News::Event(event) => program.event(event, now),
                News::Resized => self.connection.resize(self.tty.size(), program, now),
                News::Stop => self.suspend(Stop::Process, program)?,
                News::Continued => {
                    // The shell has had the terminal, and may have changed any of its settings.
                    self.tty.make_raw()?;
                    self.leave();
                    self.enter(program)?;
                }
                News::End => self.ending = true,
                News::Nothing => {}
            }
        }
        Ok(())
    }

    /// Writes as much as the terminal will take at once.
    fn flush(&mut self) {
        if !self.connection.output().is_empty() {
            let count = self.tty.write(self.connection.output());
            self.connection.wrote(count, self.now());
        }
    }

    fn suspend(&mut self, stop: Stop, program: &mut dyn Program) -> io::Result<()> {
        program.notice(Notice::Suspended, self.now());
        if !self.tty.has_shell() {
            program.notice(Notice::Resumed, self.now());
            return Ok(());
        }
        while program.request().is_some() {}
        self.leave();
        if !self.ending {
            self.tty.stop(stop)?;
        }
        self.enter(program)
    }

    fn enter(&mut self, program: &mut dyn Program) -> io::Result<()> {
        if !self.ending {
            self.tty.make_raw()?;
        }
        if self.tty.is_raw() {
            program.notice(Notice::Resumed, self.now());
            self.connection = Connection::open(self.route, self.tty.size(), program, self.now());
        }
        Ok(())
    }

    /// Puts the terminal back.
    fn leave(&mut self) {
        if !self.tty.is_raw() {
            return;
        }
        if self.tty.is_in_background() {
            self.slip_away();
        } else {
            self.say_goodbye();
        }
        self.tty.restore();
    }

    /// Closes the connection, and waits for the answers still owed so that the shell gets none.
    fn say_goodbye(&mut self) {
        self.connection.close(self.now());
        self.flush();
        while let Some(until) = self.connection.closing_until(self.now())
            && !self.tty.is_gone()
        {
            let writing = !self.connection.output().is_empty();
            if self.linger(until, writing).is_err() {
                break;
            }
            self.flush();
        }
    }

    /// Puts the screen back and asks nothing, since another job would get the answer.
    fn slip_away(&mut self) {
        let (mut unsent, until) = (modes::LEAVE, self.now() + LONGEST_SLIP);
        while !unsent.is_empty()
            && self.now() < until
            && !self.tty.is_gone()
            && self.linger(until, true).is_ok()
        {
            unsent = &unsent[self.tty.write(unsent)..];
        }
    }

    /// Waits once on the way out, when input is no longer for the program.
    fn linger(&mut self, until: Duration, writing: bool) -> io::Result<()> {
        let timeout = until.saturating_sub(self.now());
        match self.tty.wait(Some(timeout), writing)? {
            News::Bytes(bytes) => self.connection.discard(bytes, self.start.elapsed()),
            News::End => self.ending = true,
            _ => {}
        }
        Ok(())
    }
}
