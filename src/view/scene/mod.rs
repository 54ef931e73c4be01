//! Everything that stands or moves on the ground, painted from the bottom up.

mod enemies;
mod fan;
mod flourishes;
mod hero;
mod shots;
mod sites;
mod warnings;

use super::aftermath::Effects;
use super::canvas::Canvas;
use super::gallery::Gallery;
use super::paint::Paints;
use super::terrain::Terrain;
use crate::sim::{Loot, World};

/// Ticks for which each frame of a sprite shows.
const FRAME_TICKS: u64 = 14;

/// All that a picture is made from.
#[derive(Clone, Copy)]
pub(super) struct Scene<'s> {
    pub world: &'s World,
    pub terrain: Terrain<'s>,
    pub paints: &'s Paints,
    pub gallery: &'s Gallery,
    pub effects: &'s Effects,
    /// Whether the link is so slow that each byte counts.
    pub strained: bool,
}

impl<'s> Scene<'s> {
    pub fn paint(self, canvas: &mut Canvas) {
        sites::zones(self, canvas);
        warnings::paint(self, canvas);
        sites::props(self, canvas);
        sites::loot(self, canvas);
        sites::arrivals(self, canvas);
        shots::spent(self, canvas);
        fan::sweep(self, canvas);
        flourishes::under_bodies(self, canvas);
        enemies::paint(self, canvas);
        flourishes::over_bodies(self, canvas);
        shots::friendly(self, canvas);
    }

    /// The hero and then hostile shots come last, over whatever else is painted.
    pub fn paint_vitals(self, canvas: &mut Canvas) {
        hero::paint(self, canvas);
        shots::hostile(self, canvas);
    }

    /// The loot that is not in a secret room.
    pub fn loot(self) -> impl Iterator<Item = &'s Loot> {
        let loot = self.world.loot.iter();
        loot.filter(move |loot| !self.terrain.hides(loot.at))
    }

    /// The frame that an idle animation has reached. Each `id` is out of step with the next.
    fn frame(self, id: u32) -> u64 {
        match self.effects.calm {
            true => 0,
            false => (self.world.tick + u64::from(id) * 5) / FRAME_TICKS,
        }
    }
}
