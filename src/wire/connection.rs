//! One terminal's whole conversation with a program: bytes and time in, bytes and a wake time out.

use std::time::Duration;

use crossterm::event::Event;
use ratatui::layout::{Rect, Size};

use super::meter::Meter;
use super::pacer::Pacer;
use super::{Decoder, Encoder, Input, Route, modes};
use crate::app::{Link, Notice, Program};
use crate::view::Frame;

/// What a terminal that reports no size is taken to be, and the most that one is believed to be.
const USUAL_SIZE: Size = Size::new(80, 24);
const LARGEST_SIZE: Size = Size::new(1000, 500);

/// The longest that a goodbye may take, however slow the link.
const LONGEST_FAREWELL: Duration = Duration::from_secs(3);

/// Connects a [`Program`] to a terminal, without doing any I/O.
///
/// Each time a host wakes, it:
///
/// 1. passes on what came, with [`receive`](Self::receive) and [`resize`](Self::resize);
/// 2. calls [`advance`](Self::advance), and carries out the program's requests;
/// 3. calls [`draw`](Self::draw);
/// 4. writes what it can of [`output`](Self::output) without blocking, and says how much it
///    [`wrote`](Self::wrote);
/// 5. sleeps until input comes, output can be written, or [`wake_at`](Self::wake_at).
///
/// To end, it calls [`close`](Self::close), and goes on writing and passing input to
/// [`discard`](Self::discard) for as long as [`closing_until`](Self::closing_until) says.
pub struct Connection {
    route: Route,
    decoder: Decoder,
    encoder: Encoder,
    pacer: Pacer,
    meter: Meter,
    picture: Frame,
    /// The screen needs a frame even if the program has not changed.
    damaged: bool,
    output: Vec<u8>,
    /// Since when output has been waiting with none of it taken.
    blocked_at: Option<Duration>,
    strained: bool,
    closed_at: Option<Duration>,
}

impl Connection {
    /// Sets the terminal up, and tells the program its size.
    pub fn open(route: Route, size: Size, program: &mut dyn Program, now: Duration) -> Self {
        let mut output = modes::ENTER.to_vec();
        let mut connection = Self {
            route,
            decoder: Decoder::default(),
            encoder: Encoder::default(),
            pacer: Pacer::new(route, now, &mut output),
            meter: Meter::default(),
            picture: Frame::default(),
            damaged: true,
            output,
            blocked_at: None,
            strained: false,
            closed_at: None,
        };
        connection.resize(size, program, now);
        connection
    }

    /// Takes bytes from the terminal.
    pub fn receive(&mut self, bytes: &[u8], program: &mut dyn Program, now: Duration) {
        self.decode(bytes, now, |input| match input {
            Input::Event(event) => program.event(&event, now),
            Input::Spelling(coming) => program.notice(Notice::Releases { coming }, now),
            Input::Reply(_) => {}
        });
    }

    /// Takes a size from the terminal. Even the same size repaints: it may have been another between.
    pub fn resize(&mut self, size: Size, program: &mut dyn Program, now: Duration) {
        let size = if size.width == 0 || size.height == 0 {
            USUAL_SIZE
        } else {
            size
        };
        let (width, height) = (
            size.width.min(LARGEST_SIZE.width),
            size.height.min(LARGEST_SIZE.height),
        );
        self.picture.resize(Rect::new(0, 0, width, height));
        self.repaint();
        program.event(&Event::Resize(width, height), now);
    }

    /// Makes the next frame paint every cell.
    pub fn repaint(&mut self) {
        self.encoder.forget();
        self.damaged = true;
    }

    /// Does all that is due by `now`, the program's ticks included.
    pub fn advance(&mut self, program: &mut dyn Program, now: Duration) {
        if let Some(event) = self.decoder.expire(now) {
            program.event(&event, now);
        }
        let blocked = self
            .blocked_at
            .take_if(|at| now >= *at + self.route.stall());
        if self.pacer.check(now, &mut self.output) || blocked.is_some() {
            program.notice(Notice::Stalled, now);
        }
        program.advance(now);
    }

    /// Encodes the newest picture, if there is one and the link has room for it.
    pub fn draw(&mut self, program: &mut dyn Program, now: Duration) {
        if !self.has_frame(program) || !self.pacer.admit(now, &mut self.output) {
            return;
        }
        self.damaged = false;
        program.draw(&mut self.picture);
        self.encoder.encode(&self.picture, &mut self.output);
        if !self.output.is_empty() {
            self.pacer.sent(now, &mut self.output);
        }

        let strained = self.pacer.is_strained(now);
        if self.meter.count(self.output.len(), now) || strained != self.strained {
            self.strained = strained;
            program.notice(Notice::Link(self.link()), now);
        }
    }

    /// How the pictures are getting through.
    pub fn link(&self) -> Link {
        Link {
            frames_per_second: self.meter.frames_per_second,
            bytes_per_second: self.meter.bytes_per_second,
            lag: self.pacer.lag(),
            strained: self.strained,
        }
    }

    /// Queues bytes that leave the picture, the pen and the cursor alone, such as a bell.
    pub fn send(&mut self, bytes: &[u8]) {
        self.output.extend_from_slice(bytes);
    }

    /// The bytes to write. No frame is drawn while any wait.
    pub fn output(&self) -> &[u8] {
        &self.output
    }

    /// Drops the first `count` bytes of the output.
    pub fn wrote(&mut self, count: usize, now: Duration) {
        self.output.drain(..count);
        if self.output.is_empty() {
            self.blocked_at = None;
        } else if count > 0 || self.blocked_at.is_none() {
            self.blocked_at = Some(now);
        }
    }

    /// When there is next work, unless input brings some sooner.
    pub fn wake_at(&self, program: &dyn Program, now: Duration) -> Option<Duration> {
        let frame = self
            .has_frame(program)
            .then(|| self.pacer.ready_at(now))
            .flatten();
        let blocked = self.blocked_at.map(|at| at + self.route.stall());
        let times = [
            program.wake_at(),
            frame,
            blocked,
            self.decoder.deadline(),
            self.pacer.deadline(),
        ];
        times.into_iter().flatten().min()
    }

    /// Puts the terminal back as it was.
    pub fn close(&mut self, now: Duration) {
        self.output.extend_from_slice(modes::LEAVE);
        self.pacer.finish(now, &mut self.output);
        self.closed_at = Some(now);
    }

    /// Takes bytes that come after [`close`](Self::close), so that they never reach the shell.
    pub fn discard(&mut self, bytes: &[u8], now: Duration) {
        self.decode(bytes, now, drop);
    }

    /// How long to go on waiting after [`close`](Self::close), or none once the goodbye is over.
    pub fn closing_until(&self, now: Duration) -> Option<Duration> {
        let limit = self.closed_at? + LONGEST_FAREWELL;
        let until = if self.output.is_empty() {
            self.pacer.settled_by()?.min(limit)
        } else {
            limit
        };
        (now < until).then_some(until)
    }

    fn has_frame(&self, program: &dyn Program) -> bool {
        self.output.is_empty() && (self.damaged || program.changed())
    }

    fn decode(&mut self, bytes: &[u8], now: Duration, mut deliver: impl FnMut(Input)) {
        self.decoder.feed(bytes, now, |input| match input {
            Input::Reply(reply) => self.pacer.hear(reply, now, &mut self.output),
            input => deliver(input),
        });
    }
}
