//! The simulation's only source of chance.

use glam::Vec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::geom::heading;

/// A named generator, whose stream no update of `rand` will change.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number from `low` up to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    pub fn chance(&mut self, chance: f32) -> bool {
        self.between(0.0, 1.0) < chance
    }

    /// A whole number that is `average` on average.
    pub fn about(&mut self, average: f32) -> u32 {
        (average + self.between(0.0, 1.0)) as u32
    }

    pub fn direction(&mut self) -> Vec2 {
        heading(self.between(0.0, 360.0))
    }

    /// A point of a disc, each as likely as any other.
    pub fn within(&mut self, centre: Vec2, radius: f32) -> Vec2 {
        centre + self.direction() * radius * self.between(0.0, 1.0).sqrt()
    }
}
