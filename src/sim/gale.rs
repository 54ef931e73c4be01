//! The gale: turned shots charge it, and it clears the air.

use super::damage::{self, Blow};
use super::{Event, Refusal, World};
use crate::content::{Seconds, Stat, Trigger};

/// The charge at which the gale is ready.
pub const GALE_CHARGE: f32 = 40.0;
/// How far it throws an enemy of ordinary weight.
const THROW: f32 = 12.0;
/// How long it keeps the hero safe.
const SHELTER: u32 = Seconds(0.6).ticks();

impl World {
    /// Whether the gale can be called, by its charge or by a bomb.
    pub fn gale_ready(&self) -> bool {
        self.hero.gale >= GALE_CHARGE || self.hero.bombs > 0
    }
}

pub(super) fn charge(world: &mut World, amount: f32) {
    let before = world.hero.gale;
    world.hero.gale = (before + amount).clamp(0.0, GALE_CHARGE);
    if before < GALE_CHARGE && world.hero.gale >= GALE_CHARGE {
        world.events.push(Event::GaleReady);
    }
}

/// Only a fresh press counts, or a held key would spend every bomb at once.
pub(super) fn call(world: &mut World) {
    if !world.hero.presses.gale.is_fresh() {
        return;
    }
    if world.hero.gale >= GALE_CHARGE {
        world.hero.gale = 0.0;
    } else if world.hero.bombs > 0 {
        world.hero.bombs -= 1;
    } else {
        world.events.push(Event::Refused(Refusal::NoCharge));
        return;
    }
    blow(world);
    world.occur_at_hero(Trigger::Gale);
}

/// Clears every hostile shot in sight, and throws the enemies there back.
pub(super) fn blow(world: &mut World) {
    let sight = world.sight();
    world.dispel(|at| sight.contains(at));
    world.hero.mercy = world.hero.mercy.max(SHELTER);
    world.events.push(Event::Gale);
    let damage = world.kit.stat(Stat::GaleDamage);
    for index in 0..world.enemies.len() {
        let enemy = &world.enemies[index];
        if enemy.is_hostile() && sight.contains(enemy.at) {
            let direction = -world.towards_hero(enemy.at, enemy.facing);
            let blow = Blow::indirect(damage).pushing(direction, THROW);
            damage::strike(world, index, blow);
        }
    }
}
