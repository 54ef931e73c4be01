//! A model of the link, learned from replies: its own delay, its speed, and what is still on it.
//!
//! Times are on the sender's clock with the link's own delay taken out, so a parcel that is
//! "done" at some moment is answered one base round trip later.

use std::collections::VecDeque;
use std::time::Duration;

use super::modes::ASK_STATUS;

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
    /// When it should be done with all that has been sent.
    free_at: Duration,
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
            free_at: Duration::ZERO,
            lag: None,
        }
    }

    /// Drops what was learned of the speed for a fresh guess.
    pub fn guess(&mut self, bytes_per_second: f64) {
        (self.busy_seconds, self.busy_bytes) = (GUESS_WEIGHT / bytes_per_second, GUESS_WEIGHT);
        self.forecast();
    }

    pub fn sent(&mut self, bytes: usize, kind: Kind, now: Duration) {
        let parcel = Parcel {
            sent: now,
            bytes: bytes + PACKET_OVERHEAD,
            kind,
        };
        self.free_at = self.carry(self.free_at, &parcel);
        self.flight.push_back(parcel);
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
        self.forecast();
    }

    /// Ticks off the oldest question, when the time that its answer took says nothing of the link.
    pub fn dismiss(&mut self) {
        if let Some(at) = self.oldest_question() {
            self.flight.drain(..=at);
            self.forecast();
        }
    }

    /// Notes that everything sent has arrived.
    pub fn emptied(&mut self) {
        self.flight.clear();
        self.forecast();
    }

    /// What was sent last, unless it has arrived.
    pub fn newest(&self) -> Option<Kind> {
        self.flight.back().map(|parcel| parcel.kind)
    }

    /// The link's own delay, there and back. Even the least round trip is longer, by the time that
    /// its question took to send, and on a slow link that error would grow with each baseline.
    pub fn base(&self) -> Duration {
        let least = self.least.into_iter().flatten().min().unwrap_or_default();
        least.saturating_sub(self.time_for(PACKET_OVERHEAD + ASK_STATUS.len()))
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
        self.free_at
    }

    /// When the next answer should come, if any is owed.
    pub fn answer_due(&self) -> Option<Duration> {
        Some(self.done_with(self.oldest_question()? + 1) + self.base())
    }

    /// Works `free_at` out afresh from what is now known.
    fn forecast(&mut self) {
        self.free_at = self.done_with(self.flight.len());
    }

    fn done_with(&self, parcels: usize) -> Duration {
        let parcels = self.flight.iter().take(parcels);
        parcels.fold(self.done_at, |free_at, parcel| self.carry(free_at, parcel))
    }

    /// When a link that is free from some moment will be done with a parcel.
    fn carry(&self, free_at: Duration, parcel: &Parcel) -> Duration {
        free_at.max(parcel.sent) + self.time_for(parcel.bytes)
    }

    fn oldest_question(&self) -> Option<usize> {
        self.flight
            .iter()
            .position(|parcel| parcel.kind != Kind::Frame)
    }
}
