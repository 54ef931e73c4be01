//! Shares the processor out. When it is short, frames go and ticks stay.
//!
//! A visit takes turns: in each it reads input, runs every tick that is due, and draws once. Drawing
//! is most of the cost, so turns that are further apart cost less, and the game goes just as fast.

use std::sync::Mutex;
use std::time::Duration;

use tokio::time::Instant;
use tracing::info;

use super::lock;

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// Each frame rate, with the least time from one turn to the next. The longest is well within what a
/// game catches up on, and a timer's own millisecond is left out.
const GEARS: [(u32, Duration); 4] = [(60, ms(3)), (30, ms(32)), (20, ms(49)), (15, ms(65))];
/// A visit waits this many times as long as its last turn took, so none has much of a core.
const THRIFT: u32 = 4;

/// How long lateness is averaged over.
const WINDOW: Duration = ms(500);
/// Turns that start this late on average lower the rate.
const LATE: Duration = ms(10);
/// It goes up again once they have been this prompt for this long.
const PROMPT: Duration = ms(4);
const RECOVERY: Duration = ms(3000);

#[derive(Debug, Default)]
pub struct Governor(Mutex<Load>);

#[derive(Debug, Default)]
struct Load {
    gear: usize,
    since: Option<Instant>,
    turns: u32,
    lateness: Duration,
    prompt_for: Duration,
}

impl Governor {
    /// Takes note of a turn, and says when the same visit may have its next.
    pub fn next_turn(&self, due: Instant, started: Instant, ended: Instant) -> Instant {
        let gear = lock(&self.0).note(started - due, ended);
        let [.., (_, longest)] = GEARS;
        let thrifty = started + ((ended - started) * THRIFT).min(longest);
        thrifty.max(due + GEARS[gear].1)
    }
}

impl Load {
    fn note(&mut self, lateness: Duration, now: Instant) -> usize {
        // One turn that the system held up for long must not count for a whole window's worth.
        self.lateness += lateness.min(LATE * 4);
        self.turns += 1;
        let elapsed = now - *self.since.get_or_insert(now);
        if elapsed >= WINDOW {
            self.shift(self.lateness / self.turns, elapsed);
            (self.since, self.turns, self.lateness) = (Some(now), 0, Duration::ZERO);
        }
        self.gear
    }

    fn shift(&mut self, lateness: Duration, elapsed: Duration) {
        self.prompt_for = match lateness < PROMPT {
            true => self.prompt_for + elapsed,
            false => Duration::ZERO,
        };
        let gear = if lateness > LATE {
            (self.gear + 1).min(GEARS.len() - 1)
        } else if self.prompt_for >= RECOVERY {
            self.prompt_for = Duration::ZERO;
            self.gear.saturating_sub(1)
        } else {
            self.gear
        };
        if std::mem::replace(&mut self.gear, gear) != gear {
            info!(parent: None, ?lateness, "the frame rate is now {}", GEARS[gear].0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs turns that are all equally late for some seconds, and gives the last wait between two.
    fn gap(governor: &Governor, clock: &mut Instant, late: Duration, seconds: u32) -> Duration {
        let gaps = (0..seconds * 100).map(|_| {
            *clock += ms(10);
            governor.next_turn(*clock, *clock + late, *clock + late) - *clock
        });
        gaps.fold(Duration::ZERO, |_, gap| gap)
    }

    #[test]
    fn late_turns_lower_the_frame_rate_and_prompt_ones_bring_it_back() {
        let (governor, clock) = (Governor::default(), &mut Instant::now());
        assert_eq!(gap(&governor, clock, ms(1), 5), ms(3));
        assert_eq!(gap(&governor, clock, ms(20), 5), ms(65));
        assert_eq!(gap(&governor, clock, ms(6), 20), ms(65));
        assert_eq!(gap(&governor, clock, ms(1), 10), ms(3));
    }

    #[test]
    fn a_costly_visit_waits_longer_but_never_so_long_that_its_game_slows() {
        let (governor, now) = (Governor::default(), Instant::now());
        assert_eq!(governor.next_turn(now, now, now + ms(5)), now + ms(20));
        assert_eq!(governor.next_turn(now, now, now + ms(40)), now + ms(65));
    }
}
