//! From a seed to a [`Level`]: the floors of the mountain, and the stages of the arcade.

mod canvas;
mod deck;
mod land;
mod layout;
mod mountain;
mod muster;
mod noise;
mod place;

pub use mountain::mountain;

use crate::content::Level;

/// The `stage`-th stage of the arcade, counting from 1. After the last they begin again, faster.
pub fn arcade(seed: u64, stage: u32) -> Option<Level> {
    mountain(seed, stage)
}
