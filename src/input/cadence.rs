//! Telling repeats from presses by their timing, and learning the terminal's delay and rate.

use std::time::Duration;

use super::{Key, Motion};

/// Strokes this close arrived in one read, which says nothing about how they were typed.
const BUNCHED: Duration = Duration::from_millis(5);
/// No finger taps twice in this time.
const QUICKER_THAN_FINGERS: Duration = Duration::from_millis(60);
/// The slowest repeats that are told from tapping.
const SLOWEST_RATE: Duration = Duration::from_millis(120);
/// A second press within this time is a double tap.
const DOUBLE_TAP: Duration = Duration::from_millis(300);
/// The delay to allow for until the real one is known: X11's default, the longest in common use.
const ASSUMED_DELAY: Duration = Duration::from_millis(660);
/// Strokes further apart than this have nothing to do with one another.
const LONGEST_DELAY: Duration = Duration::from_millis(1100);
/// How far a first repeat may stray from the learned delay.
const JITTER: Duration = Duration::from_millis(50);
/// A stream of repeats has ended after a silence of three of them, kept within these bounds.
const SILENCE: (Duration, Duration) = (Duration::from_millis(70), Duration::from_millis(100));
/// It takes this many quick strokes in a row to be sure that they are the terminal's.
const CONVINCING: u32 = 3;

/// The terminal's key repeat, as far as it has shown itself.
#[derive(Clone, Debug, Default)]
pub struct Cadence {
    /// The latest delays, newest first.
    delays: [Option<Duration>; 3],
    interval: Option<Duration>,
    streak: Option<Streak>,
}

/// Strokes of one key with no other between them.
#[derive(Clone, Copy, Debug)]
struct Streak {
    key: Key,
    at: Duration,
    motion: Motion,
    strokes: u32,
    /// How many of the latest strokes came at the pace of repeats.
    quick: u32,
    /// The wait between a press and those quick strokes.
    wait: Option<Duration>,
}

impl Cadence {
    /// The time from a press to its first repeat, once a key has been held.
    pub fn delay(&self) -> Option<Duration> {
        self.delays.into_iter().flatten().max()
    }

    /// The time between repeats, once a key has been held.
    pub fn interval(&self) -> Option<Duration> {
        self.interval
    }

    /// How long after a press its first repeat may still come.
    pub(super) fn patience(&self) -> Duration {
        self.delay().unwrap_or(ASSUMED_DELAY) + JITTER
    }

    /// How long after a repeat the next may still come.
    pub(super) fn silence(&self) -> Duration {
        let (least, most) = SILENCE;
        self.interval.map_or(most, |interval| {
            (interval * 3).clamp(least, most).max(interval * 9 / 8)
        })
    }

    /// Forgets the streak, since its key is known to be up.
    pub(super) fn interrupt(&mut self) {
        self.streak = None;
    }

    /// Judges a stroke that may be a press or a repeat.
    pub(super) fn hear(&mut self, key: Key, now: Duration) -> Motion {
        let fresh = Streak {
            key,
            at: now,
            motion: Motion::Press,
            strokes: 1,
            quick: 0,
            wait: None,
        };
        let related = |last: &Streak| last.key == key && now <= last.at + LONGEST_DELAY;
        let Some(last) = self.streak.replace(fresh).filter(related) else {
            return Motion::Press;
        };

        let gap = now.saturating_sub(last.at);
        let motion = self.judge(&last, gap);
        let (quick, wait) = if gap <= SLOWEST_RATE && motion == Motion::Repeat {
            (last.quick + 1, last.wait)
        } else {
            // A gap in the midst of repeats is the link's doing, and no delay.
            (0, (last.quick == 0 && gap > SLOWEST_RATE).then_some(gap))
        };
        if let (CONVINCING, Some(wait)) = (quick, wait) {
            self.delays.rotate_right(1);
            self.delays[0] = Some(wait);
        }
        if quick >= CONVINCING && gap > BUNCHED {
            self.interval = Some((self.interval.unwrap_or(gap) * 3 + gap) / 4);
        }
        self.streak = Some(Streak {
            motion,
            strokes: last.strokes + 1,
            quick,
            wait,
            ..fresh
        });
        motion
    }

    fn judge(&self, last: &Streak, gap: Duration) -> Motion {
        let repeating = last.motion == Motion::Repeat;
        let repeat = if gap < BUNCHED {
            repeating
        } else if gap <= SLOWEST_RATE {
            gap <= QUICKER_THAN_FINGERS || last.strokes > 1
        } else {
            !repeating
                && self
                    .delay()
                    .is_some_and(|delay| gap.abs_diff(delay) <= JITTER)
        };
        match repeat {
            true => Motion::Repeat,
            false if gap <= DOUBLE_TAP => Motion::DoubleTap,
            false => Motion::Press,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hear(cadence: &mut Cadence, times: &[u64]) -> Vec<Motion> {
        let motions = times
            .iter()
            .map(|&t| cadence.hear('d'.into(), Duration::from_millis(t)));
        motions.collect()
    }

    #[test]
    fn one_held_key_teaches_the_delay_and_the_rate() {
        let mut cadence = Cadence::default();
        hear(&mut cadence, &[0, 400, 440, 480, 520, 560]);
        assert_eq!(cadence.delay(), Some(Duration::from_millis(400)));
        assert_eq!(cadence.interval(), Some(Duration::from_millis(40)));
        let motions = hear(&mut cadence, &[5000, 5400]);
        assert_eq!(motions, [Motion::Press, Motion::Repeat]);
    }

    #[test]
    fn tapping_teaches_nothing() {
        let mut cadence = Cadence::default();
        hear(&mut cadence, &[0, 200, 310, 500, 900, 1010, 1200]);
        assert_eq!((cadence.delay(), cadence.interval()), (None, None));
    }

    #[test]
    fn a_hiccup_of_the_link_is_not_taken_for_the_delay() {
        let mut cadence = Cadence::default();
        hear(
            &mut cadence,
            &[0, 300, 330, 360, 390, 990, 1020, 1050, 1080],
        );
        assert_eq!(cadence.delay(), Some(Duration::from_millis(300)));
    }
}
