//! Decides when the next frame may go, so that no old frame ever waits in a buffer.
//!
//! Megabytes of buffer can lie between a program and a screen, so a blocked write comes far too
//! late. Instead, frames are followed by a question, and the answers show what has really arrived.

use std::time::Duration;

use super::gauge::{Gauge, Kind};
use super::modes::{ASK_ATTRIBUTES, ASK_STATUS};
use super::{Reply, Route};

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// How long a frame may expect to queue. It keeps the link busy, and rides out jitter.
const ALLOWANCE: Duration = ms(30);
/// The allowance shrinks by the time that a frame takes to send, divided by this. Frames that take
/// long are late enough already, and a short gap between them wastes little of the link.
const ALLOWANCE_DECAY: u32 = 8;
/// With an answer this late, frames are held back.
const LATE: Duration = ms(120);
/// After this long a stall, the terminal is taken to have stopped answering.
const GIVE_UP: Duration = ms(10_000);
/// The gap between questions while the link is stalled.
const STALLED_PROBES: Duration = ms(1000);
/// How often a busy link is left to empty so that its own delay can be timed, and for how long.
const BASELINES: Duration = ms(2000);
const BASELINE_GAP: Duration = ms(8);

/// How long the first frame waits behind the first question, so that they are not sent as one packet.
const HEAD_START: Duration = ms(20);

/// The shares of the link that sixty frames a second would take, at which effects go and return.
const STRAINED_LOAD: f64 = 0.8;
const EASY_LOAD: f64 = 0.5;
const STRAIN_LINGERS: Duration = ms(1500);
const FULL_RATE: f64 = 60.0;
const FRAMES_AVERAGED: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// No answer has come yet.
    Greeting {
        since: Duration,
    },
    /// The terminal has never answered, so frames go out at a guessed rate.
    Mute,
    Measuring,
    /// Answers have stopped. Some may be lost, so only one to a different question ends this.
    Stalled {
        since: Duration,
    },
    /// As stalled, but frames go out at a guessed rate, in case only the answers have stopped.
    Abandoned,
}

#[derive(Debug)]
pub struct Pacer {
    route: Route,
    state: State,
    gauge: Gauge,
    asked_at: Duration,
    baseline_at: Duration,
    /// When the link will be free by the guessed rate.
    guessed_free_at: Duration,
    /// A moving average of the bytes in a frame.
    usual_frame: f64,
    strained_at: Option<Duration>,
}

impl Pacer {
    /// Starts pacing, with a first question at the end of `out`.
    pub fn new(route: Route, now: Duration, out: &mut Vec<u8>) -> Self {
        let mut pacer = Self {
            route,
            state: State::Mute,
            gauge: Gauge::new(route.guesses().at_first),
            asked_at: now,
            baseline_at: now,
            guessed_free_at: now,
            usual_frame: 0.0,
            strained_at: None,
        };
        if route != Route::Console {
            pacer.state = State::Greeting { since: now };
            pacer.ask_baseline(now, out);
        }
        pacer
    }

    /// When to try a frame, or none while that depends on an answer.
    pub fn ready_at(&self, now: Duration) -> Option<Duration> {
        let allowance = ALLOWANCE.saturating_sub(self.frame_time() / ALLOWANCE_DECAY);
        let room_at = self.gauge.free_at().saturating_sub(allowance);
        match self.state {
            State::Greeting { since } if self.route == Route::Remote => {
                Some(room_at.max(since + HEAD_START))
            }
            State::Greeting { .. } => Some(room_at),
            State::Mute | State::Abandoned => Some(self.guessed_free_at.saturating_sub(ALLOWANCE)),
            State::Stalled { .. } => None,
            State::Measuring if self.gauge.answer_due().is_some_and(|due| now > due + LATE) => None,
            State::Measuring if self.needs_baseline(now) => {
                Some(self.gauge.free_at() + BASELINE_GAP)
            }
            State::Measuring if self.is_timing_baseline() => Some(self.baseline_at + BASELINE_GAP),
            State::Measuring => Some(room_at),
        }
    }

    /// Whether a waiting frame may go now. A question may be appended to go in its place.
    pub fn admit(&mut self, now: Duration, out: &mut Vec<u8>) -> bool {
        if self.ready_at(now).is_none_or(|at| at > now) {
            return false;
        }
        if self.state == State::Measuring && self.needs_baseline(now) {
            self.ask_baseline(now, out);
            return false;
        }
        true
    }

    /// Accounts for the frame that fills `out`, and may append a question to it.
    pub fn sent(&mut self, now: Duration, out: &mut Vec<u8>) {
        self.usual_frame += (out.len() as f64 - self.usual_frame) / FRAMES_AVERAGED;
        match self.state {
            State::Greeting { .. } | State::Measuring => self.measure(now, out),
            State::Mute | State::Abandoned | State::Stalled { .. } => {
                let takes = Duration::from_secs_f64(out.len() as f64 / self.route.guesses().mute);
                self.guessed_free_at = self.guessed_free_at.max(now) + takes;
                if self.state == State::Abandoned {
                    self.ask_after_stall(now, out);
                }
            }
        }
    }

    /// Takes an answer, and may append a question.
    pub fn hear(&mut self, reply: Reply, now: Duration, out: &mut Vec<u8>) {
        match (self.state, reply) {
            (State::Stalled { .. } | State::Abandoned, Reply::Status) => self.gauge.dismiss(),
            (State::Stalled { .. } | State::Abandoned, Reply::Attributes) => {
                self.gauge.emptied();
                self.state = State::Measuring;
            }
            // It answers after all, and nothing is known of the frames that were sent meanwhile.
            (State::Mute, Reply::Status) => {
                self.gauge.dismiss();
                self.begin_stall(now, out);
            }
            (State::Greeting { .. }, Reply::Status) => {
                self.gauge.answered(now);
                self.gauge.guess(self.route.guesses().answering);
                self.state = State::Measuring;
            }
            (State::Measuring, Reply::Status) => self.gauge.answered(now),
            _ => {}
        }
    }

    /// When [`check`](Self::check) has work, unless an answer comes first.
    pub fn deadline(&self) -> Option<Duration> {
        match self.state {
            State::Greeting { since } => Some(since + self.route.patience()),
            State::Measuring => Some(self.gauge.answer_due()? + self.route.stall()),
            State::Stalled { .. } => Some(self.asked_at + STALLED_PROBES),
            State::Mute | State::Abandoned => None,
        }
    }

    /// Deals with answers that have not come, and says whether a stall has just begun.
    pub fn check(&mut self, now: Duration, out: &mut Vec<u8>) -> bool {
        if self.deadline().is_none_or(|deadline| deadline > now) {
            return false;
        }
        match self.state {
            State::Measuring => {
                self.begin_stall(now, out);
                return true;
            }
            State::Stalled { since } if now < since + GIVE_UP => self.ask_after_stall(now, out),
            State::Stalled { .. } => self.state = State::Abandoned,
            _ => self.state = State::Mute,
        }
        false
    }

    /// Asks a last question, if the terminal answers them, so that its answer marks the end of input.
    pub fn finish(&mut self, now: Duration, out: &mut Vec<u8>) {
        if matches!(self.state, State::Measuring | State::Stalled { .. }) {
            self.ask_baseline(now, out);
        }
    }

    /// The time by which every answer owed should have come, if any is owed.
    pub fn settled_by(&self) -> Option<Duration> {
        self.gauge.answer_due()?;
        match self.state {
            State::Greeting { .. } => self.deadline(),
            State::Mute | State::Abandoned => None,
            _ => Some(self.gauge.free_at() + self.gauge.base() + self.route.stall()),
        }
    }

    pub fn lag(&self) -> Option<Duration> {
        self.gauge.lag().filter(|_| self.state == State::Measuring)
    }

    /// Whether the link is short of room for every frame.
    pub fn is_strained(&self, now: Duration) -> bool {
        self.strained_at.is_some_and(|at| now < at + STRAIN_LINGERS)
    }

    /// How long the link takes over a usual frame.
    fn frame_time(&self) -> Duration {
        self.gauge.time_for(self.usual_frame as usize)
    }

    fn measure(&mut self, now: Duration, out: &mut Vec<u8>) {
        let queue = self.gauge.free_at().saturating_sub(now);
        let load = self.frame_time().as_secs_f64() * FULL_RATE;
        let pressed = if self.is_strained(now) {
            load > EASY_LOAD
        } else {
            load > STRAINED_LOAD && queue > ALLOWANCE / 2
        };
        if pressed && self.state == State::Measuring {
            self.strained_at = Some(now);
        }

        let busy = queue + self.gauge.time_for(out.len()) > ALLOWANCE / 4;
        if busy || now >= self.asked_at + self.route.relaxed_probes() {
            self.ask(ASK_STATUS, now, out);
            self.gauge.sent(out.len(), Kind::ProbedFrame, now);
        } else {
            self.gauge.sent(out.len(), Kind::Frame, now);
        }
    }

    /// A round trip well over the base may be a queue or a longer route, and only a baseline tells.
    fn needs_baseline(&self, now: Duration) -> bool {
        let is_long = |lag| lag > self.gauge.base() + ALLOWANCE;
        now >= self.baseline_at + BASELINES && self.gauge.lag().is_some_and(is_long)
    }

    /// Whether the last thing sent was a baseline, which a frame on its heels would delay.
    fn is_timing_baseline(&self) -> bool {
        self.gauge.newest() == Some(Kind::Baseline)
    }

    fn ask_baseline(&mut self, now: Duration, out: &mut Vec<u8>) {
        self.ask(ASK_STATUS, now, out);
        self.gauge.sent(out.len(), Kind::Baseline, now);
        self.baseline_at = now;
    }

    fn begin_stall(&mut self, now: Duration, out: &mut Vec<u8>) {
        self.state = State::Stalled { since: now };
        self.ask(ASK_ATTRIBUTES, now, out);
    }

    fn ask_after_stall(&mut self, now: Duration, out: &mut Vec<u8>) {
        if now >= self.asked_at + STALLED_PROBES {
            self.ask(ASK_ATTRIBUTES, now, out);
        }
    }

    fn ask(&mut self, question: &[u8], now: Duration, out: &mut Vec<u8>) {
        out.extend_from_slice(question);
        self.asked_at = now;
    }
}
