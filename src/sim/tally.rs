//! The score, and the chain of kills that multiplies it.

use serde::{Deserialize, Serialize};

use crate::content::Seconds;

/// How long a chain waits for the next kill.
const CHAIN_TIME: u32 = Seconds(3.0).ticks();
/// Kills in a chain for each step of the multiplier.
const KILLS_PER_STEP: u32 = 5;
const MAX_MULTIPLIER: u32 = 8;

/// Counts that run through a whole game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    /// Points.
    pub score: u64,
    /// Enemies killed.
    pub kills: u32,
    /// Shots sent back.
    pub turned: u32,
    /// Hits taken.
    pub hits: u32,
    /// Kills in the present chain. A hit, or three seconds without a kill, ends it.
    pub chain: u32,
    /// The longest chain.
    pub best_chain: u32,
    chain_left: u32,
}

impl Tally {
    /// What the chain multiplies the score of a kill by.
    pub fn multiplier(&self) -> u32 {
        (1 + self.chain / KILLS_PER_STEP).min(MAX_MULTIPLIER)
    }

    /// The share of its time, from 1 down to 0, that the chain has left.
    pub fn chain_share(&self) -> f32 {
        self.chain_left as f32 / CHAIN_TIME as f32
    }

    /// Counts a kill, and returns the points that it earned.
    pub(super) fn count_kill(&mut self, score: f32) -> u64 {
        let earned = score as u64 * u64::from(self.multiplier());
        self.score = self.score.saturating_add(earned);
        self.kills += 1;
        self.chain += 1;
        self.chain_left = CHAIN_TIME;
        self.best_chain = self.best_chain.max(self.chain);
        earned
    }

    pub(super) fn count_hit(&mut self) {
        self.hits += 1;
        (self.chain, self.chain_left) = (0, 0);
    }

    pub(super) fn pass_time(&mut self) {
        self.chain_left = self.chain_left.saturating_sub(1);
        if self.chain_left == 0 {
            self.chain = 0;
        }
    }
}
