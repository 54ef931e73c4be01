//! What each pattern of attack does when its moment comes.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::flight::SHORT_OF_WALL;
use super::shot::fan_out;
use super::{
    Cause, Enemy, Event, HERO_RADIUS, Means, Shot, Side, World, aim, arrival, damage, fan, mortar,
};
use crate::content::{Attack, Heal, Laser, Pattern};
use crate::geom::{first_touch, heading, turned};

/// How far an enemy is allowed to have moved since the grid placed it, at the start of the tick.
const STRAYED: f32 = 8.0;

/// What changes from one volley of an attack to the next. Each enemy keeps its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Twist {
    /// Degrees by which the volley is turned.
    turn: f32,
    /// The phase of a wave, in degrees.
    phase: f32,
}

impl Twist {
    pub fn first(attack: &Attack) -> Self {
        Self {
            turn: attack.offset,
            phase: 0.0,
        }
    }

    pub fn next(self, attack: &Attack) -> Self {
        let (turn, phase) = match &attack.pattern {
            Pattern::Spread(spread) => (spread.step, 0.0),
            Pattern::Wave(wave) => (0.0, wave.step),
            _ => (0.0, 0.0),
        };
        Self {
            turn: (self.turn + turn + attack.spin) % 360.0,
            phase: (self.phase + phase) % 360.0,
        }
    }

    /// The direction of the volley, for an enemy that faces along `facing`.
    pub fn aim(self, facing: Vec2) -> Vec2 {
        turned(facing, self.turn)
    }
}

/// Makes one volley of an attack.
pub(super) fn execute(world: &mut World, enemy: &Enemy, attack: &Attack, twist: Twist) {
    let ahead = twist.aim(enemy.facing);
    let cause = |means| Cause::by(enemy.kind, means);
    let ring = |world: &mut World, count, arc, radius: f32| {
        for degrees in fan_out(count, arc) {
            let outward = turned(ahead, degrees);
            shoot(world, enemy, attack, outward * radius, outward);
        }
    };
    match &attack.pattern {
        Pattern::Suicide(_) | Pattern::Ram => {}
        Pattern::Front | Pattern::Spread(_) => shoot(world, enemy, attack, Vec2::ZERO, ahead),
        Pattern::Target(target) => {
            let (offset, speed) = (world.hero.at - enemy.at, attack.speed * world.pace());
            let led = aim::lead(offset, world.hero.velocity, speed, target.lead);
            let direction = twist.aim(led.normalize_or(enemy.facing));
            shoot(world, enemy, attack, Vec2::ZERO, direction);
        }
        Pattern::Orbit(orbit) => ring(world, orbit.count, 360.0, orbit.radius),
        Pattern::Angle(angle) => ring(world, angle.count, angle.arc, angle.radius),
        Pattern::Wave(wave) => {
            let middle = wave.amplitude * heading(twist.phase).y;
            for side in [middle - wave.gap, middle + wave.gap] {
                shoot(world, enemy, attack, ahead.perp() * side, ahead);
            }
        }
        Pattern::Laser(laser) => beam(world, enemy, attack, laser, ahead),
        Pattern::Sector(swing) => {
            let sector = swing.sector(enemy.at, ahead);
            world.events.push(Event::Slash(sector));
            if fan::meets(&world.tiles, &sector, world.hero.at, HERO_RADIUS) {
                damage::hurt(world, attack.damage, cause(Means::Swing));
            }
        }
        Pattern::Mortar(shells) => mortar::lob(world, shells, attack.damage, cause(Means::Shell)),
        Pattern::Summon(summon) => arrival::summon(world, enemy, summon),
        Pattern::Heal(heal) => mend(world, enemy, heal),
    }
    if attack.pattern.shots() > 0 {
        world.events.push(Event::Volley { enemy: enemy.id });
    }
}

fn beam(world: &mut World, enemy: &Enemy, attack: &Attack, laser: &Laser, direction: Vec2) {
    let (from, width, hero) = (enemy.at, laser.width, world.hero.at);
    let mut to = beam_end(world, from, direction, laser);
    if let Some(share) = first_touch(from, to - from, hero, width / 2.0 + HERO_RADIUS)
        && world.tiles.sees(from.lerp(to, share * SHORT_OF_WALL), hero)
        && damage::hurt(world, attack.damage, Cause::by(enemy.kind, Means::Beam))
    {
        to = from.lerp(to, share);
    }
    world.events.push(Event::Beam { from, to, width });
}

/// Where a laser ends if the hero is not in its way.
pub(super) fn beam_end(world: &World, from: Vec2, direction: Vec2, laser: &Laser) -> Vec2 {
    world.tiles.ray_end(from, direction * laser.length)
}

fn shoot(world: &mut World, enemy: &Enemy, attack: &Attack, offset: Vec2, mut direction: Vec2) {
    if attack.scatter > 0.0 {
        let stray = world.dice.between(-attack.scatter, attack.scatter);
        direction = turned(direction, stray);
    }
    let side = Side::Hostile {
        owner: enemy.id,
        kind: enemy.kind,
    };
    let shot = Shot::of_attack(attack, side, world.pace());
    world.launch_from_muzzle(shot, enemy.at, offset, direction);
}

fn mend(world: &mut World, healer: &Enemy, heal: &Heal) {
    let World { grid, enemies, .. } = world;
    grid.each_touching(healer.at, heal.radius + STRAYED, |body| {
        let other = &mut enemies[body.index];
        if other.is_alive() && other.at.distance(healer.at) <= heal.radius + other.radius {
            other.hp = (other.hp + heal.amount).min(other.max_hp);
        }
        true
    });
    world.events.push(Event::Mended {
        at: healer.at,
        radius: heal.radius,
    });
}
