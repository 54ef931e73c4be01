//! How a host adds one service to a program, with all else passed through.

use std::time::Duration;

use crossterm::event::Event;

use super::{Notice, Program, Request};
use crate::view::Surface;

/// Something round a program that serves it. The whole is a [`Program`] too.
pub trait Wrapper: Send {
    /// The program inside.
    fn inner(&self) -> &dyn Program;

    /// The same, to be changed.
    fn inner_mut(&mut self) -> &mut dyn Program;

    /// Does its own work that is due by `now`, before the program does.
    fn work(&mut self, _now: Duration) {}

    /// When it next has work of its own.
    fn work_at(&self) -> Option<Duration> {
        None
    }

    /// Carries out a request of the program's, or else gives it back for the host.
    fn serve(&mut self, request: Request) -> Option<Request> {
        Some(request)
    }
}

impl<W: Wrapper> Program for W {
    fn event(&mut self, event: &Event, now: Duration) {
        self.inner_mut().event(event, now);
    }

    fn notice(&mut self, notice: Notice, now: Duration) {
        self.inner_mut().notice(notice, now);
    }

    fn advance(&mut self, now: Duration) {
        self.work(now);
        self.inner_mut().advance(now);
    }

    fn wake_at(&self) -> Option<Duration> {
        self.inner()
            .wake_at()
            .into_iter()
            .chain(self.work_at())
            .min()
    }

    fn changed(&self) -> bool {
        self.inner().changed()
    }

    fn draw(&mut self, surface: &mut dyn Surface) {
        self.inner_mut().draw(surface);
    }

    fn request(&mut self) -> Option<Request> {
        loop {
            let request = self.inner_mut().request()?;
            if let Some(request) = self.serve(request) {
                return Some(request);
            }
        }
    }
}
