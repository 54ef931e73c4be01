//! Shots in the air: how they move, and what they meet on the way.

use glam::Vec2;

use super::damage::{self, Blow, Landing};
use super::{Cause, Flight, HERO_RADIUS, Means, Shot, Side, Source, World};
use crate::content::TICK;
use crate::geom::{Impact, first_touch, turn_towards, turned};

/// The id under which the hero stands in a shot's list of pierced bodies.
const HERO_ID: u32 = 0;
/// How far a homing shot of the hero's looks for an enemy.
const HOMING_RANGE: f32 = 24.0;
/// How far from a wall a rebounding shot is set, so that it does not meet the same face again.
const REBOUND_GAP: f32 = 0.01;
/// A body is looked for from this share of the way to it, since the way may end in a wall.
pub(super) const SHORT_OF_WALL: f32 = 0.99;
/// The speed of a shot that a shield sends back: slow enough to answer.
const REFLECTED_SPEED: f32 = 22.0;
/// It has no warning, so from close by it flies slower, and takes this many seconds to arrive.
const REFLECTED_FLIGHT: f32 = 0.7;
const SLOWEST_REFLECTED: f32 = 5.0;

/// Moves every shot by one tick.
pub(super) fn fly(world: &mut World) {
    let mut shots = std::mem::take(&mut world.shots);
    shots.enemy.retain(|shot| advance(world, shot));
    shots.hero.retain(|shot| advance(world, shot));
    world.shots = shots;
}

/// Returns whether the shot keeps its slot.
fn advance(world: &mut World, shot: &mut Shot) -> bool {
    match shot.flight {
        Flight::Loaded => true,
        Flight::Spent => {
            shot.left = shot.left.saturating_sub(1);
            if shot.left == 0 {
                shot.pierced.retire(&mut world.long_lists);
            }
            shot.left > 0
        }
        Flight::Flying => {
            steer(world, shot);
            travel(world, shot);
            true
        }
    }
}

fn steer(world: &World, shot: &mut Shot) {
    let quirks = &shot.quirks;
    shot.speed += quirks.acceleration * TICK;
    if quirks.curve != 0.0 {
        shot.direction = turned(shot.direction, quirks.curve * TICK);
    }
    if quirks.homing > 0.0
        && let Some(prey) = prey(world, shot)
    {
        shot.direction = turn_towards(shot.direction, prey - shot.at, quirks.homing * TICK);
    }
}

/// Where a homing shot is bound: the hero, or the nearest enemy that it has not pierced.
fn prey(world: &World, shot: &Shot) -> Option<Vec2> {
    if shot.is_threat() {
        return Some(world.hero.at);
    }
    let mut nearest = (f32::INFINITY, None);
    world.grid.each_touching(shot.at, HOMING_RANGE, |body| {
        let enemy = &world.enemies[body.index];
        let distance = body.at.distance_squared(shot.at);
        if distance < nearest.0 && enemy.is_hostile() && !shot.pierced.has(enemy.id) {
            nearest = (distance, Some(body.at));
        }
        true
    });
    nearest.1
}

fn travel(world: &mut World, shot: &mut Shot) {
    let step = shot.velocity() * TICK;
    let wall = world.tiles.cast(shot.at, step);
    let motion = step * wall.map_or(1.0, |impact| impact.share);
    let stopped = match shot.side {
        Side::Hostile { kind, .. } => meet_hero(world, shot, motion, kind),
        Side::Hero(source) => meet_enemies(world, shot, motion, source),
        Side::Scattered => false,
    };
    if stopped {
        return;
    }
    shot.at += motion;
    shot.left = shot.left.saturating_sub(1);
    match wall {
        _ if shot.left == 0 => finish(world, shot),
        Some(Impact { normal, .. }) if shot.quirks.bounces > 0 && normal != Vec2::ZERO => {
            shot.quirks.bounces -= 1;
            shot.direction = shot.direction.reflect(normal);
            shot.at += normal * REBOUND_GAP;
        }
        Some(Impact { normal, .. }) => {
            shot.at += normal * REBOUND_GAP;
            finish(world, shot);
        }
        None => {}
    }
}

fn finish(world: &mut World, shot: &mut Shot) {
    shot.spend();
    burst(world, shot, shot.at);
}

fn burst(world: &mut World, shot: &Shot, at: Vec2) {
    if shot.quirks.blast > 0.0 {
        damage::blast(world, at, shot.quirks.blast, shot.damage, shot.quirks.push);
    }
}

/// Returns whether the shot was stopped.
fn meet_hero(world: &mut World, shot: &mut Shot, motion: Vec2, kind: usize) -> bool {
    // Seen from the hero, who has also moved, so that neither can step over the other.
    let walked = world.hero.velocity * TICK;
    let reach = shot.radius + HERO_RADIUS;
    let Some(share) = first_touch(shot.at, motion - walked, world.hero.at - walked, reach) else {
        return false;
    };
    let at = shot.at + motion * share;
    if shot.pierced.has(HERO_ID) || !world.tiles.sees(at, world.hero.at) {
        return false;
    }
    if !damage::hurt(world, shot.damage as u32, Cause::by(kind, Means::Shot)) {
        return false;
    }
    if shot.pierce {
        shot.pierced.add(HERO_ID, &mut world.long_lists);
        return false;
    }
    shot.at = at;
    shot.spend();
    true
}

/// Strikes the enemies along `motion` in order, and returns whether one stopped the shot.
fn meet_enemies(world: &mut World, shot: &mut Shot, motion: Vec2, source: Source) -> bool {
    while let Some((share, index)) = first_enemy(world, shot, motion) {
        let at = shot.at + motion * share;
        let (owner, kind) = (world.enemies[index].id, world.enemies[index].kind);
        let direction = motion.normalize_or(shot.direction);
        let blow = Blow {
            source,
            damage: shot.damage,
            direction,
            push: shot.quirks.push,
        };
        match damage::strike(world, index, blow) {
            Landing::Hurt if shot.pierce => {
                burst(world, shot, at);
                shot.pierced.add(owner, &mut world.long_lists);
                shot.damage *= 1.0 + shot.quirks.gain;
                continue;
            }
            Landing::Reflected => {
                let back = world.towards_hero(at, -direction);
                let speed = at.distance(world.hero.at) / REFLECTED_FLIGHT;
                let speed = speed.clamp(SLOWEST_REFLECTED, REFLECTED_SPEED);
                shot.change_side(Side::Hostile { owner, kind }, back, speed);
                (shot.at, shot.damage) = (at, 1.0);
            }
            Landing::Hurt | Landing::Stopped => {
                shot.at = at;
                finish(world, shot);
            }
        }
        return true;
    }
    false
}

/// The share of `motion` at which the shot first touches a new enemy, and that enemy's index.
fn first_enemy(world: &World, shot: &Shot, motion: Vec2) -> Option<(f32, usize)> {
    let mut first: Option<(f32, usize)> = None;
    let span = motion.length() / 2.0 + shot.radius;
    let middle = shot.at + motion / 2.0;
    world.grid.each_touching(middle, span, |body| {
        let enemy = &world.enemies[body.index];
        if let Some(share) = first_touch(shot.at, motion, body.at, body.radius + shot.radius)
            && first.is_none_or(|first| (share, body.index) < first)
            && enemy.is_alive()
            && !shot.pierced.has(enemy.id)
            && world
                .tiles
                .sees(shot.at + motion * share * SHORT_OF_WALL, body.at)
        {
            first = Some((share, body.index));
        }
        true
    });
    first
}
