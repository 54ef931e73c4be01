//! How the hero gets about: walking, dashing, and the ground underfoot.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Cause, Event, Hero, World, damage};
use crate::content::{Hazard, Stat, TICK, Trigger, VentStage};
use crate::geom::Tile;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct DashState {
    /// The motion of each tick of the dash.
    step: Vec2,
    /// Ticks of motion that are left.
    left: u32,
    /// Ticks of safety that are left.
    safe: u32,
    /// Ticks until the next dash.
    pub cooldown: u32,
    /// Whether this dash has already passed through something.
    pub dodged: bool,
}

impl Hero {
    /// Whether they are in the motion of a dash.
    pub fn is_dashing(&self) -> bool {
        self.dash.left > 0
    }

    /// Whether a dash is carrying them through harm.
    pub fn is_dodging(&self) -> bool {
        self.dash.safe > 0
    }

    /// Ticks until they can dash.
    pub fn dash_wait(&self) -> u32 {
        self.dash.cooldown
    }
}

/// Moves the hero by one tick: with the dash that they are in, or else as they `walk`.
pub(super) fn walk(world: &mut World, walk: Vec2) {
    let hero = &mut world.hero;
    hero.facing = walk.normalize_or(hero.facing);
    hero.dash.safe = hero.dash.safe.saturating_sub(1);
    hero.dash.cooldown = hero.dash.cooldown.saturating_sub(1);
    if hero.dash.cooldown == 0 && hero.presses.dash.take() {
        begin_dash(world);
    }

    let dashing = world.hero.is_dashing();
    let motion = if dashing {
        world.hero.dash.step
    } else {
        footing(world, walk) * TICK
    };
    let hero = &mut world.hero;
    let to = if motion == Vec2::ZERO {
        hero.at
    } else {
        world.tiles.slide(hero.at, motion)
    };
    hero.velocity = (to - hero.at) / TICK;
    hero.at = to;
    if dashing {
        hero.dash.left -= 1;
        if !hero.is_dashing() {
            world.occur_at_hero(Trigger::Land);
        }
    }
}

fn begin_dash(world: &mut World) {
    let (dash, hero) = (&world.hero_kind.dash, &mut world.hero);
    let ticks = dash.time.ticks().max(1);
    let distance = dash.distance * world.kit.stat(Stat::DashDistance);
    let cooldown = dash.cooldown.ticks() as f32 / world.kit.stat(Stat::DashHaste);
    hero.dash = DashState {
        step: hero.facing * distance / ticks as f32,
        left: ticks,
        safe: dash.safe.ticks(),
        cooldown: ticks.saturating_add(cooldown.round() as u32),
        dodged: false,
    };
    hero.fan.cut_recovery();
    world.events.push(Event::Dashed);
    world.occur_at_hero(Trigger::Dash);
}

/// The velocity that a walk gives on the ground underfoot. Erupting ground also hurts.
fn footing(world: &mut World, walk: Vec2) -> Vec2 {
    let speed = world.hero_speed();
    let wanted = walk * speed;
    if world.tiles.under(world.hero.at) != Tile::Hazard {
        return wanted;
    }
    match &world.level.hazard {
        Hazard::Mire(mire) => wanted * mire.pace,
        Hazard::Current(current) => wanted + current.flow,
        Hazard::Ice(ice) => {
            let sliding = world.hero.velocity.clamp_length_max(speed);
            sliding.move_towards(wanted, ice.grip * TICK)
        }
        Hazard::Vents(vents) => {
            if vents.stage(world.tick) == VentStage::Erupting {
                damage::hurt(world, vents.damage, Cause::GROUND);
            }
            wanted
        }
    }
}

impl World {
    /// How fast the hero walks on plain ground, in units a second.
    pub fn hero_speed(&self) -> f32 {
        self.hero_kind.speed * self.kit.stat(Stat::Speed)
    }
}
