//! A Windows console, which hands over events rather than bytes, and has no signals or jobs.

use std::io::{self, Write};
use std::time::Duration;

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use crossterm::{execute, terminal};
use ratatui::layout::Size;

use super::{News, Stop};

pub struct Tty {
    raw: bool,
    gone: bool,
    latest: Option<Event>,
}

impl Tty {
    pub fn open() -> io::Result<Self> {
        // Asking is what turns escape sequences on.
        #[cfg(windows)]
        if !crossterm::ansi_support::supports_ansi() {
            return Err(io::Error::other(
                "this console has no escape sequences: use Windows Terminal",
            ));
        }
        let mut tty = Self {
            raw: false,
            gone: false,
            latest: None,
        };
        tty.make_raw()?;
        Ok(tty)
    }

    pub fn make_raw(&mut self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        self.raw = true;
        execute!(io::stdout(), EnableMouseCapture)
    }

    pub fn restore(&mut self) {
        if std::mem::take(&mut self.raw) {
            // These fail only once the console has gone, and then nobody minds.
            let _ = execute!(io::stdout(), DisableMouseCapture);
            let _ = terminal::disable_raw_mode();
        }
    }

    pub fn is_raw(&self) -> bool {
        self.raw
    }

    pub fn is_in_background(&self) -> bool {
        false
    }

    pub fn is_gone(&self) -> bool {
        self.gone
    }

    pub fn size(&self) -> Size {
        terminal::size().map_or(Size::ZERO, Size::from)
    }

    pub fn has_shell(&self) -> bool {
        false
    }

    pub fn stop(&self, _: Stop) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Writes all the bytes: a console keeps no queue in which frames could grow old.
    pub fn write(&mut self, bytes: &[u8]) -> usize {
        let mut stdout = io::stdout().lock();
        self.gone |= stdout
            .write_all(bytes)
            .and_then(|()| stdout.flush())
            .is_err();
        bytes.len()
    }

    /// Sleeps until there is news or the timeout passes.
    pub fn wait(&mut self, timeout: Option<Duration>, _writing: bool) -> io::Result<News<'_>> {
        if self.gone {
            return Ok(News::End);
        }
        if !timeout.map_or(Ok(true), event::poll)? {
            return Ok(News::Nothing);
        }
        Ok(match self.latest.insert(event::read()?) {
            Event::Resize(..) => News::Resized,
            event => News::Event(event),
        })
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        self.restore();
    }
}
