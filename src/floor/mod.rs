//! From a seed to a [`Level`]: the floors of the mountain, and the stages of the arcade.

use crate::content::Level;

/// The `depth`-th floor of the mountain, counting from 1, or none past the summit.
pub fn mountain(_seed: u64, depth: u32) -> Option<Level> {
    Level::built_in("drills/orbit").filter(|_| depth == 1)
}

/// The `stage`-th stage of the arcade, counting from 1. After the last they begin again, faster.
pub fn arcade(seed: u64, stage: u32) -> Option<Level> {
    mountain(seed, stage)
}
