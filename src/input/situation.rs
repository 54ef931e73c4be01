//! What the controls need to know about the game.

use glam::Vec2;

use super::Ranged;
use crate::sim::World;

/// The few facts of the game that bear on what a key means.
#[derive(Clone, Copy, Debug, Default)]
pub struct Situation {
    /// From the hero to the place under [`Controls::pointer`](super::Controls::pointer), in units.
    pub to_pointer: Option<Vec2>,
    /// The state of the ranged weapon.
    pub ranged: Ranged,
    /// Whether there is a hostile enemy to fire at.
    pub has_target: bool,
}

impl Situation {
    /// How things stand in a world, with the mouse over a place in it if it has been seen.
    pub fn of(world: &World, pointer: Option<Vec2>) -> Self {
        let hero = &world.hero;
        let bow = world.kit.weapon().filter(|weapon| weapon.draw.is_some());
        Self {
            to_pointer: pointer.map(|place| place - hero.at),
            ranged: match hero.draw {
                Some(1.0..) => Ranged::Drawn,
                _ if bow.is_some_and(|bow| hero.ammo >= bow.ammo) => Ranged::Drawable,
                _ => Ranged::Instant,
            },
            has_target: world.weapon_target().is_some(),
        }
    }
}
