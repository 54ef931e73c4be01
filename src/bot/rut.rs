//! Noticing that walking gets the hero nowhere, and trying another way for a moment.

use glam::Vec2;

use crate::content::Seconds;
use crate::geom::Dice;
use crate::sim::World;

/// A bot is in a rut when it has walked for this long, and stayed within this many units.
const PATIENCE: u32 = Seconds(2.5).ticks();
const WIDTH: f32 = 7.0;
/// How long it then walks at random.
const ESCAPE: u32 = Seconds(0.6).ticks();

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rut {
    centre: Vec2,
    /// Ticks spent walking round the centre.
    walked: u32,
    /// The way out, and the tick until which it is tried.
    escape: (Vec2, u64),
}

impl Rut {
    /// Notes that the bot means to walk somewhere for the next `ticks`.
    pub fn walk(&mut self, world: &World, ticks: u32) {
        if self.centre.distance(world.hero.at) > WIDTH {
            (self.centre, self.walked) = (world.hero.at, 0);
        }
        self.walked += ticks;
    }

    /// The way to walk instead, while it is getting out.
    pub fn escape(&mut self, world: &World, dice: &mut Dice) -> Option<Vec2> {
        if self.walked > PATIENCE {
            self.walked = 0;
            let way = dice.offset(1.0).normalize_or_zero();
            self.escape = (way, world.tick + u64::from(ESCAPE));
        }
        let (way, until) = self.escape;
        (world.tick < until).then_some(way)
    }
}
