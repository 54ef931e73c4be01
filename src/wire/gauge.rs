//! A model of the link, learned from replies: its own delay, its speed, and what is still on it.
//!
//! Times are on the sender's clock with the link's own delay taken out, so a parcel that is
//! "done" at some moment is answered one base round trip later.

use std::collections::VecDeque;
use std::time::Duration;

/// What SSH and TCP add to each write.
const PACKET_OVERHEAD: usize = 40;
/// The share of what was learned about the speed that survives each reply.
const MEMORY: f64 = 0.8;
/// The first guess at the speed weighs as much as a parcel this long.
const GUESS_WEIGHT: f64 = 64.0;

/// One write that is not known to have arrived.
#[derive(Clone, Copy, Debug)]
struct Parcel {
    sent: Duration,
    bytes: usize,
    kind: Kind,
}

/// What a write holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A frame alone. The next reply covers it too.
    Frame,
    /// A frame, and then a question.
    ProbedFrame,
    /// A question sent into an empty link, which times the link's own delay.
    Baseline,
}

#[derive(Debug)]
pub struct Gauge {
    flight: VecDeque<Parcel>,
    /// The least round trip since each of the last few baselines, so that a longer route is noticed.
    least: [Option<Duration>; 3],
    /// Fading sums, whose ratio is the time that a byte takes.
    busy_seconds: f64,
    busy_bytes: f64,
    /// When the link was done with the last parcel answered.
    done_at: Duration,
    lag: Option<Duration>,
}

impl Gauge {
    pub fn new(bytes_per_second: f64) -> Self {
        Self {
            flight: VecDeque::new(),
            least: [None; 3],
            busy_seconds: GUESS_WEIGHT / bytes_per_second,
            busy_bytes: GUESS_WEIGHT,
            done_at: Duration::ZERO,
            lag: None,
        }
    }

    /// Drops what was learned of the speed for a fresh guess.
    pub fn guess(&mut self, bytes_per_second: f64) {
        (self.busy_seconds, self.busy_bytes) = (GUESS_WEIGHT / bytes_per_second, GUESS_WEIGHT);
    }

    pub fn sent(&mut self, bytes: usize, kind: Kind, now: Duration) {
        self.flight.push_back(Parcel {
            sent: now,
            bytes: bytes + PACKET_OVERHEAD,
            kind,
        });
    }

    /// Learns from the answer to the oldest question.
    pub fn answered(&mut self, now: Duration) {
        let Some(at) = self.oldest_question() else {
            return;
        };
        let Parcel { sent, bytes, kind } = self.flight[at];
        let all_bytes: usize = self.flight.drain(..=at).map(|parcel| parcel.bytes).sum();

        let round_trip = now.saturating_sub(sent);
        if kind == Kind::Baseline {
            self.least = [None, self.least[0], self.least[1]];
        }
        self.least[0] = Some(self.least[0].map_or(round_trip, |least| least.min(round_trip)));
        self.lag = Some(round_trip);

        let done_at = now.saturating_sub(self.base());
        if kind == Kind::ProbedFrame {
            let (start, bytes) = if self.done_at > sent {
                (self.done_at, all_bytes)
            } else {
                (sent, bytes)
            };
            self.busy_seconds =
                self.busy_seconds * MEMORY + done_at.saturating_sub(start).as_secs_f64();
            self.busy_bytes = self.busy_bytes * MEMORY + bytes as f64;
        }
        self.done_at = done_at;
    }

    /// Ticks off the oldest question, when the time that its answer took says nothing of the link.
    pub fn dismiss(&mut self) {
        if let Some(at) = self.oldest_question() {
            self.flight.drain(..=at);
        }
    }

    /// Notes that everything sent has arrived.
    pub fn emptied(&mut self) {
        self.flight.clear();
    }

    /// What was sent last, unless it has arrived.
    pub fn newest(&self) -> Option<Kind> {
        self.flight.back().map(|parcel| parcel.kind)
    }

    /// The round trip of an empty link.
    pub fn base(&self) -> Duration {
        self.least.into_iter().flatten().min().unwrap_or_default()
    }

    /// The latest round trip.
    pub fn lag(&self) -> Option<Duration> {
        self.lag
    }

    pub fn time_for(&self, bytes: usize) -> Duration {
        Duration::from_secs_f64(bytes as f64 * self.busy_seconds / self.busy_bytes)
    }

    /// When the link will be done with all that has been sent.
    pub fn free_at(&self) -> Duration {
        self.done_with(self.flight.len())
    }

    /// When the next answer should come, if any is owed.
    pub fn answer_due(&self) -> Option<Duration> {
        Some(self.done_with(self.oldest_question()? + 1) + self.base())
    }

    fn done_with(&self, parcels: usize) -> Duration {
        let carry =
            |free: Duration, parcel: &Parcel| free.max(parcel.sent) + self.time_for(parcel.bytes);
        self.flight.iter().take(parcels).fold(self.done_at, carry)
    }

    fn oldest_question(&self) -> Option<usize> {
        self.flight
            .iter()
            .position(|parcel| parcel.kind != Kind::Frame)
    }
}
