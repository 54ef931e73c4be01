//! A place in a replay, which steps and seeks, and which no change of the rules can lead astray.

use std::sync::Arc;

use super::{Error, Replay};
use crate::run::Run;

/// A replay being played.
///
/// Under other rules the commands stop giving what was recorded. The game is then put right at
/// the next snapshot, so it is never wrong for more than a few seconds and it ends as it did.
#[derive(Debug)]
pub struct Playback {
    replay: Arc<Replay>,
    run: Run,
    /// Kept apart from the game's own count, which stops if a drifting hero dies too soon.
    tick: u64,
    adrift: bool,
    first_drift: Option<u64>,
}

impl Playback {
    /// Stands at the first tick.
    pub fn new(replay: impl Into<Arc<Replay>>) -> Result<Self, Error> {
        let replay: Arc<Replay> = replay.into();
        let tick = *replay.ticks().start();
        Ok(Self {
            run: replay.snapshot_before(tick)?,
            replay,
            tick,
            adrift: false,
            first_drift: None,
        })
    }

    /// What it plays.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The game at the present tick. Its world has the events of the last step.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The present tick.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Whether no tick is left.
    pub fn is_over(&self) -> bool {
        self.tick == self.replay.last_tick()
    }

    /// The first tick that was seen to differ from the recording, if any has.
    pub fn first_drift(&self) -> Option<u64> {
        self.first_drift
    }

    /// Plays the next tick, if there is one.
    pub fn step(&mut self) -> Result<(), Error> {
        if self.is_over() {
            return Ok(());
        }
        let as_recorded = self.replay.play(self.tick, &mut self.run);
        self.tick += 1;
        if !as_recorded {
            self.adrift = true;
            self.first_drift.get_or_insert(self.tick);
        }
        if self.adrift && self.replay.has_snapshot_at(self.tick) {
            self.load(self.tick)?;
        }
        Ok(())
    }

    /// Goes to a tick, or as near as the replay reaches, by way of the snapshot before it.
    pub fn seek(&mut self, tick: u64) -> Result<(), Error> {
        let tick = tick.clamp(*self.replay.ticks().start(), self.replay.last_tick());
        if !(self.replay.snapshot_tick(tick)..=tick).contains(&self.tick) {
            self.load(tick)?;
        }
        (self.tick..tick).try_for_each(|_| self.step())
    }

    fn load(&mut self, tick: u64) -> Result<(), Error> {
        self.run = self.replay.snapshot_before(tick)?;
        (self.tick, self.adrift) = (self.run.ticks(), false);
        Ok(())
    }
}
