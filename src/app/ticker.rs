//! The fixed step: when each tick of the simulation falls due.

use std::time::Duration;

/// The length of a tick at full speed.
const STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// After a longer sleep than this the rest is forgotten, since nobody saw what it would replay.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);

/// A schedule of 60 ticks a second that a key press may run ahead of by one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ticker {
    next: Duration,
    step: Duration,
    hurried: bool,
}

impl Ticker {
    /// A schedule whose first tick is due at `now`.
    pub fn new(now: Duration) -> Self {
        Self {
            next: now,
            step: STEP,
            hurried: false,
        }
    }

    /// The same schedule at a share of full speed, from a sixty-fourth to 64 times.
    #[must_use]
    pub fn at_speed(self, share: f32) -> Self {
        Self {
            step: STEP.div_f32(share.clamp(1.0 / 64.0, 64.0)),
            ..self
        }
    }

    /// When the next tick is due.
    pub fn due_at(&self) -> Duration {
        self.next
    }

    /// Lets the next tick run at once. The one after keeps its time, so the rate stays the same.
    pub fn hurry(&mut self) {
        self.hurried = true;
    }

    /// The time from one tick to the next.
    pub fn step(&self) -> Duration {
        self.step
    }

    /// Whether a tick is due by `now`. If so it counts as run: call this until it says no.
    pub fn take(&mut self, now: Duration) -> bool {
        // A tick that ran early left the next more than a step away, so only one can be borrowed.
        let early = std::mem::take(&mut self.hurried) && self.next <= now + self.step;
        let due = early || self.next <= now;
        if due {
            self.next = self.next.max(now.saturating_sub(LONGEST_CATCH_UP)) + self.step;
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(ticker: &mut Ticker, millis: u64) -> usize {
        std::iter::from_fn(|| ticker.take(Duration::from_millis(millis)).then_some(())).count()
    }

    #[test]
    fn a_press_runs_the_next_tick_early() {
        let mut ticker = Ticker::new(Duration::ZERO);
        assert_eq!(ticks(&mut ticker, 0), 1);
        assert_eq!(ticks(&mut ticker, 2), 0);
        ticker.hurry();
        assert_eq!(ticks(&mut ticker, 2), 1);
        assert_eq!(ticks(&mut ticker, 33), 0);
        assert_eq!(ticks(&mut ticker, 34), 1);
    }

    #[test]
    fn a_press_every_millisecond_leaves_the_rate_at_sixty() {
        let mut ticker = Ticker::new(Duration::ZERO);
        let pressing = (0..9_990).map(|millis| {
            ticker.hurry();
            ticks(&mut ticker, millis)
        });
        assert_eq!(pressing.sum::<usize>(), 601);
    }

    #[test]
    fn half_speed_is_thirty_ticks_a_second() {
        let mut ticker = Ticker::new(Duration::ZERO).at_speed(0.5);
        assert_eq!((0..990).map(|t| ticks(&mut ticker, t)).sum::<usize>(), 30);
    }

    #[test]
    fn a_long_sleep_is_not_played_back() {
        let mut ticker = Ticker::new(Duration::ZERO);
        assert_eq!(ticks(&mut ticker, 60_000), 7);
    }
}
