//! The only source of chance for the simulation, the floors that it is played on, and the bots.

use glam::Vec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::heading;

/// A named generator, whose stream no update of `rand` will change.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// Dice that always fall the same way for the same seed.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number from `low` up to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    /// True with a chance from 0 to 1.
    pub fn chance(&mut self, chance: f32) -> bool {
        self.between(0.0, 1.0) < chance
    }

    /// A whole number that is `average` on average.
    pub fn about(&mut self, average: f32) -> u32 {
        (average + self.between(0.0, 1.0)) as u32
    }

    /// One of the choices, each as likely as any other, unless there are none.
    pub fn pick<T>(&mut self, choices: impl Iterator<Item = T> + Clone) -> Option<T> {
        let index = self.between(0.0, choices.clone().count() as f32) as usize;
        choices.take(index + 1).last()
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.pick(0..=last).unwrap_or(last));
        }
    }

    /// An error of up to `most` either way, and more often small than large.
    pub fn error(&mut self, most: f32) -> f32 {
        (self.between(0.0, 1.0) - self.between(0.0, 1.0)) * most
    }

    /// Such an error along each axis.
    pub fn offset(&mut self, most: f32) -> Vec2 {
        Vec2::new(self.error(most), self.error(most))
    }

    /// A unit vector.
    pub fn direction(&mut self) -> Vec2 {
        heading(self.between(0.0, 360.0))
    }

    /// A point of a disc, each as likely as any other.
    pub fn within(&mut self, centre: Vec2, radius: f32) -> Vec2 {
        centre + self.direction() * radius * self.between(0.0, 1.0).sqrt()
    }
}
