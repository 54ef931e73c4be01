//! Smooth randomness, for shores, thickets and patches.

use glam::{FloatExt, Vec2};

use crate::geom::Dice;

/// The random heights repeat after this many in each direction.
const PERIOD: usize = 32;

/// Random heights on a lattice, blended between its points.
pub(super) struct Noise([[f32; PERIOD]; PERIOD]);

impl Noise {
    pub fn new(dice: &mut Dice) -> Self {
        Self([[0.0; PERIOD]; PERIOD].map(|row| row.map(|_| dice.between(-1.0, 1.0))))
    }

    /// The height, from -1 to 1, at a point of the map, where bumps are about `grain` units across.
    pub fn at(&self, point: Vec2, grain: f32) -> f32 {
        // Shearing the lattice keeps its rows and columns from showing in the land.
        let point = Vec2::new(point.x + point.y * 0.4, point.y + point.x * 0.2) / grain;
        let corner = point.as_uvec2();
        let part = point - corner.as_vec2();
        let blend = part * part * (3.0 - 2.0 * part);
        let across = |y: u32| {
            let row = &self.0[y as usize % PERIOD];
            let x = corner.x as usize;
            row[x % PERIOD].lerp(row[(x + 1) % PERIOD], blend.x)
        };
        across(corner.y).lerp(across(corner.y + 1), blend.y)
    }
}
