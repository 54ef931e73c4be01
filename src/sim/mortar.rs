//! Shells: ground that is marked, and bursts a moment later.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Cause, Event, HERO_RADIUS, World, damage};
use crate::content::Mortar;

/// A marked circle of ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shell {
    /// Its centre.
    pub at: Vec2,
    /// Its radius.
    pub radius: f32,
    /// Ticks until it bursts.
    pub left: u32,
    /// Ticks for which it is marked in all.
    pub fuse: u32,
    damage: u32,
    cause: Cause,
}

pub(super) fn lob(world: &mut World, mortar: &Mortar, damage: u32, cause: Cause) {
    let fuse = mortar.fuse.ticks().max(1);
    for index in 0..mortar.count {
        let hero = world.hero.at;
        let at = if index == 0 {
            hero
        } else {
            world.dice.within(hero, mortar.range)
        };
        world.shells.push(Shell {
            at,
            radius: mortar.radius,
            left: fuse,
            fuse,
            damage,
            cause,
        });
    }
}

pub(super) fn fall(world: &mut World) {
    let mut shells = std::mem::take(&mut world.shells);
    shells.retain_mut(|shell| {
        shell.left = shell.left.saturating_sub(1);
        if shell.left == 0 {
            burst(world, shell);
        }
        shell.left > 0
    });
    world.shells = shells;
}

fn burst(world: &mut World, shell: &Shell) {
    world.events.push(Event::Blast {
        at: shell.at,
        radius: shell.radius,
        hostile: true,
    });
    if shell.at.distance(world.hero.at) <= shell.radius + HERO_RADIUS {
        damage::hurt(world, shell.damage, shell.cause);
    }
}
