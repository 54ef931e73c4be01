//! A connection, a program and a terminal, joined by a simulated link with an endless buffer.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use crossterm::event::Event;
use ironfan::app::{Link, Notice, Program, Request};
use ironfan::view::Surface;
use ironfan::wire::{Connection, Route};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};
use ratatui::layout::Size;
use ratatui::style::Color;

const TICK: Duration = Duration::from_nanos(16_666_667);
const PACKET_OVERHEAD: usize = 36;

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// Sixty ticks a second of shots that cross a small screen, about 400 bytes a frame.
#[derive(Default)]
pub struct Storm {
    pub ticks: u32,
    drawn: u32,
    pub paused: bool,
    pub stalls: Vec<Duration>,
    pub link: Link,
}

impl Program for Storm {
    fn event(&mut self, _: &Event, _: Duration) {}

    fn notice(&mut self, notice: Notice, now: Duration) {
        match notice {
            Notice::Stalled => self.stalls.push(now),
            Notice::Link(link) => self.link = link,
            _ => {}
        }
    }

    fn advance(&mut self, now: Duration) {
        while self.wake_at().is_some_and(|at| at <= now) {
            self.ticks += 1;
        }
    }

    fn wake_at(&self) -> Option<Duration> {
        (!self.paused).then(|| TICK * self.ticks)
    }

    fn changed(&self) -> bool {
        self.drawn != self.ticks
    }

    fn draw(&mut self, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        self.drawn = self.ticks;
        let mut random = Random::seed_from_u64(self.ticks.into());
        buffer
            .content
            .iter_mut()
            .for_each(|cell| _ = cell.set_symbol(" ").set_bg(Color::Indexed(233)));
        for _ in 0..random.random_range(25..50) {
            let at = random.random_range(0..buffer.content.len());
            buffer.content[at]
                .set_symbol("▀")
                .set_fg(Color::Indexed(208));
        }
    }

    fn request(&mut self) -> Option<Request> {
        None
    }
}

/// What the link is like. It can change between runs.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub bytes_per_second: f64,
    pub round_trip: Duration,
    /// The most that a reply is delayed at random.
    pub jitter: Duration,
    pub answers: bool,
}

impl Conditions {
    pub fn new(bytes_per_second: f64, round_trip: Duration) -> Self {
        Self {
            bytes_per_second,
            round_trip,
            jitter: Duration::ZERO,
            answers: true,
        }
    }
}

pub struct Frame {
    pub drawn: Duration,
    /// How long it took to arrive, beyond the link's own delay.
    pub lag: Duration,
    /// How much of that it spent waiting for its turn.
    pub queued: Duration,
    pub bytes: usize,
}

pub struct Simulation {
    pub conditions: Conditions,
    pub program: Storm,
    pub connection: Connection,
    pub now: Duration,
    pub frames: Vec<Frame>,
    pub bytes: usize,
    pub wake_ups: usize,
    free_at: Duration,
    replies: VecDeque<(Duration, &'static [u8])>,
    random: Random,
}

impl Simulation {
    pub fn new(route: Route, conditions: Conditions) -> Self {
        let mut program = Storm::default();
        Self {
            conditions,
            connection: Connection::open(route, Size::new(40, 12), &mut program, Duration::ZERO),
            program,
            now: Duration::ZERO,
            frames: Vec::new(),
            bytes: 0,
            wake_ups: 0,
            free_at: Duration::ZERO,
            replies: VecDeque::new(),
            random: Random::seed_from_u64(0),
        }
    }

    /// Nothing gets through for this long, from now.
    pub fn stall(&mut self, length: Duration) {
        self.free_at = self.free_at.max(self.now) + length;
    }

    pub fn run_until(&mut self, end: Duration) {
        while self.now < end {
            while let Some((_, reply)) = self.reply_by(self.now) {
                self.connection.receive(reply, &mut self.program, self.now);
            }
            self.connection.advance(&mut self.program, self.now);
            self.transmit();
            let drawn = self.program.drawn;
            self.connection.draw(&mut self.program, self.now);
            let queued = self.free_at.saturating_sub(self.now);
            let bytes = self.transmit();
            if self.program.drawn != drawn {
                self.frames.push(Frame {
                    drawn: self.now,
                    lag: self.free_at - self.now,
                    queued,
                    bytes,
                });
            }

            let times = [
                self.connection.wake_at(&self.program, self.now),
                self.replies.front().map(|reply| reply.0),
            ];
            let next = times.into_iter().flatten().fold(end, Duration::min);
            assert!(next > self.now, "the host would spin at {next:?}");
            self.now = next;
            self.wake_ups += 1;
        }
    }

    /// Closes, and returns how many replies were still on their way when the goodbye was over.
    pub fn close(&mut self) -> usize {
        self.connection.close(self.now);
        self.transmit();
        while let Some(until) = self.connection.closing_until(self.now) {
            let reply = self.reply_by(until);
            self.now = reply.map_or(until, |(at, _)| at);
            self.connection
                .discard(reply.map_or(b"", |(_, reply)| reply), self.now);
        }
        self.replies.len()
    }

    pub fn frames_in(&self, span: Range<Duration>) -> Vec<&Frame> {
        self.frames
            .iter()
            .filter(|frame| span.contains(&frame.drawn))
            .collect()
    }

    fn reply_by(&mut self, time: Duration) -> Option<(Duration, &'static [u8])> {
        self.replies.front().filter(|(at, _)| *at <= time)?;
        self.replies.pop_front()
    }

    fn transmit(&mut self) -> usize {
        let output = self.connection.output();
        let bytes = output.len();
        if bytes == 0 {
            return 0;
        }
        let Conditions {
            bytes_per_second,
            round_trip,
            jitter,
            answers,
        } = self.conditions;
        let takes = Duration::from_secs_f64((bytes + PACKET_OVERHEAD) as f64 / bytes_per_second);
        self.free_at = self.free_at.max(self.now) + takes;

        let dialogue: [(&[u8], &[u8]); 2] = [(b"\x1b[5n", b"\x1b[0n"), (b"\x1b[c", b"\x1b[?62c")];
        if let Some((_, reply)) = dialogue
            .iter()
            .find(|(question, _)| answers && output.ends_with(question))
        {
            let at = self.free_at + round_trip + jitter.mul_f64(self.random.random());
            self.replies
                .push_back((self.replies.back().map_or(at, |last| at.max(last.0)), reply));
        }
        self.connection.wrote(bytes, self.now);
        self.bytes += bytes;
        bytes
    }
}
